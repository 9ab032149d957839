"""Any game as an OpenSpiel game, which its MCTS bot can play. The model plays; this only translates."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partialmethod
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import IIGObserverForPublicInfoGame

import regelwerk
from regelwerk import BadInput, MalformedText
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import installed_games
from regelwerk.game.spec import python_name
from regelwerk.game.values import Action, Position
from regelwerk_tools.openspiel.encoding import Encoding

# OpenSpiel needs every game to end, and ours need not.
MAX_DECISIONS = 2000
EXPLORATION = 2.0
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


@cache
def register() -> None:
    for plugin in installed_games(having="openspiel_encoding"):
        # It must be a class: OpenSpiel lets go of it after Python has ended, and freeing a function aborts.
        members = {"__init__": partialmethod(SpielGame.__init__, plugin)}
        pyspiel.register_game(game_type(plugin), type(f"{plugin.name.title()}Game", (SpielGame,), members))


def _defaults(plugin: Plugin) -> dict[str, Any]:
    readings = {python_name(reading): value for reading, value in plugin.spec.mix({}).items()}
    return {**readings, **plugin.choices, "max_decisions": MAX_DECISIONS}


def game_type(plugin: Plugin) -> Any:
    kinds, encoding = pyspiel.GameType, plugin.part("openspiel_encoding")
    chance = (
        kinds.ChanceMode.EXPLICIT_STOCHASTIC if encoding.chance_outcomes else kinds.ChanceMode.DETERMINISTIC
    )
    return kinds(
        short_name=f"regelwerk_{plugin.name}",
        long_name=plugin.spec.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(plugin.spec.seatings),
        min_num_players=min(plugin.spec.seatings),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(plugin),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """An OpenSpiel game that `model` plays. Our own tools may hand a model in, in place of parameters."""

    def __init__(
        self, plugin: Plugin, params: Mapping[str, Any] | None = None, model: AnyGame | None = None
    ) -> None:
        given = {**_defaults(plugin), **(params or {})}
        if given["max_decisions"] < 1:
            raise BadInput("max_decisions must be at least 1")
        model = model or regelwerk.load(
            plugin,
            {reading: given[python_name(reading)] for reading in plugin.spec.readings},
            **{key: given[key] for key in plugin.choices},
        )
        encoding, players = plugin.part("openspiel_encoding")(model), len(model.colours)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.actions,
            max_chance_outcomes=encoding.chance_outcomes,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=given["max_decisions"],
        )
        super().__init__(game_type(plugin), info, dict(params or {}))
        self.model, self.encoding, self.max_decisions = model, encoding, given["max_decisions"]

    def new_initial_state(self, position: str | None = None) -> "SpielState":
        """The start, or a position in our notation."""
        model = self.model
        start = model.start() if position is None else model.parse_position(position)
        if model.colours_in(start) != model.colours:
            raise MalformedText(f"this game is for {', '.join(model.colours)}, and the position is not")
        return SpielState(self, start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is not None and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise BadInput("observations take no parameters")
        return _Observer(self.model, self.encoding)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)


def _load(text: str) -> Any:
    """Unpickles a game, also in a process that has not registered ours yet."""
    register()
    return pyspiel.load_game(text)


def _load_state(text: str) -> Any:
    register()
    return pyspiel.deserialize_game_and_state(text)[1]


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A `position` of the model. OpenSpiel copies and pickles attributes, so the game is none of them."""

    def __init__(self, game: SpielGame, position: Position) -> None:
        super().__init__(game)
        self.decisions = 0
        self._enter(game, position)

    def _enter(self, game: SpielGame, position: Position) -> None:
        self.position, model = position, game.model
        if model.winner(position) or self.decisions >= game.max_decisions:
            self._player = _TERMINAL
        else:
            self._player = _CHANCE if model.is_chance(position) else model.colours.index(model.turn(position))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_state, (pyspiel.serialize_game_and_state(self.get_game(), self),)

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def is_unfinished(self) -> bool:
        """Whether `max_decisions` stopped the game. That is no draw: the rules would play on."""
        return self.is_terminal() and self.get_game().model.winner(self.position) is None

    def returns(self) -> list[float]:
        model = self.get_game().model
        winner, losers = model.winner(self.position), len(model.colours) - 1
        return [
            0.0 if winner is None else 1.0 if colour == winner else -1 / losers for colour in model.colours
        ]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers = self._legal_actions(_CHANCE) if self._player == _CHANCE else []
        return [(number, 1 / len(numbers)) for number in numbers]

    def _legal_actions(self, player: int) -> list[int]:
        game = self.get_game()
        return sorted(map(game.encoding.number, game.model.legal_actions(self.position)))

    def _apply_action(self, number: int) -> None:
        game = self.get_game()
        if self.is_unfinished():
            raise BadInput(f"the game was stopped after max_decisions={game.max_decisions}")
        position = game.model.apply(self.position, self._action(number))
        self.decisions += self._player != _CHANCE
        self._enter(game, position)

    def _action_to_string(self, player: int, number: int) -> str:
        return str(self.get_game().model.format_action(self._action(number)))

    def _action(self, number: int) -> Any:
        encoding = self.get_game().encoding
        if not 0 <= number < encoding.actions:
            raise MalformedText(
                f"actions are numbered from 0 to {encoding.actions - 1}, and {number} is none"
            )
        return encoding.action(number)

    def __str__(self) -> str:
        text = self.get_game().model.format_position(self.position)
        return f"{text}\nunfinished" if self.is_unfinished() else str(text)


class _Observer:
    def __init__(self, model: AnyGame, encoding: Encoding) -> None:
        self._model, self._encoding = model, encoding
        self.tensor = np.zeros(np.prod(encoding.shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(encoding.shape)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor.fill(0)
        self._encoding.observe(state.position, self.dict["observation"])

    def string_from(self, state: SpielState, player: int) -> str:
        return self._model.format_position(state.position)


def mcts_player(
    model: AnyGame, seats: int, simulations: int, seed: int
) -> Callable[[Position, Sequence[Action]], Any]:
    """Makes a player that uses UCT with one random playout to a simulation."""
    game = _spiel_game(model.plugin, json.dumps(model.board_content()), seats, tuple(model.readings.items()))
    random = np.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = mcts.MCTSBot(game, EXPLORATION, simulations, evaluator, random_state=random)
    return lambda position, actions: game.encoding.action(bot.step(SpielState(game, position)))


@lru_cache(maxsize=4)
def _spiel_game(plugin: Plugin, board: str, seats: int, readings: tuple[tuple[str, str], ...]) -> SpielGame:
    return SpielGame(
        plugin, model=regelwerk.load(plugin, dict(readings), board=json.loads(board), players=seats)
    )
