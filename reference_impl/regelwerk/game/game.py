"""A game under one interpretation: what programs and our own tools play with."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from copy import deepcopy
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Generic, NamedTuple, Self, TypeVar

from regelwerk.errors import IllegalAction, InvalidHouseRules, InvalidPosition, MalformedText
from regelwerk.game import values
from regelwerk.game.boards import load_board
from regelwerk.game.definition import Definition
from regelwerk.game.play import UNDECIDED, Ending
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.spec import GameSpec, python_name
from regelwerk.game.state import read, shared, words
from regelwerk.game.values import Setting
from regelwerk.language.domains import why_outside
from regelwerk.language.subset import Condition
from regelwerk.text import ACTION, choose, dashed, in_words, keyed_values, plain, printable, quoted
from regelwerk.translations import Text

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)


class Explanation(NamedTuple):
    """What went wrong with one action, and the squares or fields where it did."""

    text: Text
    places: tuple[Any, ...] = ()


def explained(en: str, de: str, *places: object) -> Explanation:
    return Explanation(Text(en, de), places)


class Game(Generic[State, Action]):
    """A game under one interpretation. Get one from `regelwerk.load`."""

    # The latest position that was asked about, with its legal actions, and with how it stands.
    _listed: tuple[object, tuple[Action, ...]]
    _decided: tuple[object, Ending]

    def __init__(
        self, rules: RulesInForce, readings: Mapping[str, str], board: object, players: object, first: object
    ) -> None:
        self.rules, self.plugin, self.spec, self.name = rules, rules.plugin, rules.spec, rules.plugin.name
        self.readings = self.spec.mix(readings)
        self.colours, self.first = _seating(self.spec, players, first)
        # What was asked for stays fixed where a tool goes through all readings or seatings.
        self.fixed_readings = {name: self.readings[name] for name in map(plain, readings)}
        self.fixed_seating: dict[str, Any] = {
            "players": players and len(self.colours),
            "first": first and self.first,
        }
        (self.board, self.board_file), self.fixed_board = load_board(self.plugin, board), board is not None
        self._bind()

    def start(self) -> State:
        """The position in which a game begins."""
        if self.spec.start in self.rules.redefined:
            self._check_start()
        start: State = self.rules.code.start(self.setting, *self.start_arguments)
        return start

    def legal_actions(self, state: State) -> Sequence[Action]:
        """Every legal action, in a fixed order; none once the game is over."""
        actions: list[Action] = self._legal_actions(state)
        self._listed = state, (*actions,)
        return actions

    def apply(self, state: State, action: Action) -> State:
        """The position after the action. Raises IllegalAction if a rule refuses it."""
        position, legal = self._listed
        if position is not state or id(action) not in map(id, legal):
            if not isinstance(action, self._game.file.names["Action"]):
                said = f"this is no action of {self.spec.title}; get one from parse_action or legal_actions"
                raise MalformedText(said)
            if (rule := self.refusal(state, action)) is not None:
                why = self.explain(state, action, rule).text["en"]
                raise IllegalAction(rule, f"{self.format_action(action)} is illegal: {why}")
        return self._successor(self.setting, state, action)

    def winner(self, state: State) -> str | None:
        """The colour that has won, if one has. Of several, it is the one whose action ended the game."""
        return self.ending(self.setting, state).winner

    def winners(self, state: State) -> tuple[str, ...]:
        """All the colours that have won."""
        return self.ending(self.setting, state).winners

    def is_draw(self, state: State) -> bool:
        """Whether the game has ended without a winner."""
        return self.ending(self.setting, state).draw

    def parse_position(self, text: str) -> State:
        """Reads a position, and checks that it is valid. Raises MalformedText or InvalidPosition."""
        state = self.read_position(text)
        if why := self._why_invalid(state):
            raise InvalidPosition(f"invalid position: {why}")
        return state

    def format_position(self, state: State) -> str:
        """The canonical text."""
        text: str = self._hook(self._game.write_position)(self.setting, state)
        return text + words(self.rules.states, state)

    def parse_action(self, text: str) -> Action:
        """Reads an action, or raises MalformedText. Whether the action is legal is for `apply` to say."""
        ACTION.check(text)
        return _read_action(self._game, text)  # type: ignore[no-any-return]

    def format_action(self, action: Action) -> str:
        """The canonical text."""
        return _written(self._game, action)

    # The rest serves our own tools, and is not part of the public API.

    def read_position(self, text: str) -> State:
        """Reads a position that is within its bounds, valid or not."""
        states = self.rules.states
        state: State = (
            self.position_type(*read(states, text, self._read_position))
            if states
            else self._read_position(text)
        )
        if not self.rules.code.is_position(state):
            raise InvalidPosition(f"invalid position: {self._why_invalid(state)}")
        return state

    @property
    def start_arguments(self) -> tuple[Any, ...]:
        """Who plays and who begins, as `start` takes them."""
        return (self.colours, self.first) if self.spec.all_seatings()[0] else ()

    @property
    def position_type(self) -> Any:
        """A named tuple whose fields have bounds, so that it gives a domain."""
        return self.rules.position_type

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.rules.conditions

    @property
    def can_be_drawn(self) -> bool:
        """An `is_draw` that reads nothing of the position never says yes, or else always."""
        from regelwerk.language.reading import fields_read

        is_draw = self.rules.written.get("is_draw")
        return is_draw is not None and bool(fields_read(is_draw, 1, None) or self.is_draw(self.start()))

    def setting_for(self, readings: Any, board: Any) -> Any:
        if board is None:
            return self._game.setting_type(readings)
        if "board_in_play" in self._game.hooks:
            board = self._hook(self.rules.written["board_in_play"])(board)
        return self._game.setting_type(readings, board)

    def ending(self, setting: Setting, state: State) -> Ending:
        if setting is not self.setting:
            return self._ending(setting, state)
        if (decided := self._decided)[0] is not state:
            decided = self._decided = state, self._ending(setting, state)
        return decided[1]

    def why_stuck(self, state: State) -> Text | None:
        """Says so if the game is not over, and yet no action is legal."""
        if self.is_over(state) or self.legal_actions(state):
            return None
        wins = "wins" if self.plugin.id("wins") in self.spec.rules else "winner"
        return Text(
            f"No action is legal, but there is no result. The rules {wins} and is_draw set the result.",
            f"Keine Aktion ist erlaubt, aber es gibt weder Sieg noch Remis. Das regeln {wins} und is_draw.",
        )

    def status(self, state: State) -> tuple[Ending, bool]:
        """How the game stands, and whether a die acts next."""
        return self.ending(self.setting, state), not self.is_over(state) and self.is_chance(state)

    def is_over(self, state: State) -> bool:
        return any(self.ending(self.setting, state))

    def pieces(self, state: State) -> Sequence[tuple[Any, Any]]:
        """Each piece as its place, and its colour or a label."""
        places, pieces = self._game.places, self.rules.code.placed(state)
        return tuple(sorted(pieces, key=lambda piece: (places[piece[0]], str(piece[1]))))

    def places_in(self, action: Action, fields: Container[str] | None = None) -> tuple[Any, ...]:
        """The places that an action names, in all its fields or in some."""
        places, named = self._game.places, list[Any]()
        for name in self._game.place_fields(self._game.kinds[self.kind_of(action)]):
            if fields is None or name in fields:
                value = getattr(action, name)
                named += [value] if value in places or not isinstance(value, tuple) else value
        return tuple(it for it in named if it in places)

    def refusal(self, state: State, action: Action) -> str | None:
        rule = self._refusal(self.setting, state, action)
        if rule is None and not self._game.is_action(action):
            said = f"{action} is outside its type, and no rule refuses it; widen the type, or add a rule"
            raise self._game.file.error(type(action).__name__, said)
        return rule

    def successor(self, state: State, action: Action) -> State:
        return self._successor(self.setting, state, action)

    def legal_by_refusal(self, state: State) -> list[Action]:
        """What `legal_actions` means: the actions of the action space that no rule refuses."""
        tried = dict.fromkeys(self.rules.code.actions_to_try(self.setting, state))
        return [it for it in tried if self._refusal(self.setting, state, it) is None]

    @property
    def changed_readings(self) -> dict[str, str]:
        return self.spec.departures(self.readings)

    def with_readings(self, readings: Mapping[str, str]) -> Self:
        """The same game with some readings changed."""
        return self._with({"readings": self.spec.mix({**self.readings, **readings})})

    def on_board(self, board: Any) -> Self:
        """The same game on a board as the rules have it. Its file is not known."""
        return self._with({"board": board, "board_file": {}})

    def beside(self, left: "AnyGame", right: "AnyGame") -> Self:
        """This one of two games, with the state of both, so that they have the same positions."""
        rules = self.rules
        states = shared(rules.states, left.rules.states, right.rules.states)
        if states == rules.states:
            return self
        return self._with({"rules": RulesInForce(self.plugin, rules.without, rules.house, states)})

    def seated(self, players: int | None = None, first: str | None = None) -> Self:
        """The same game with other players, or another who begins."""
        colours, begins = _seating(self.spec, players, first)
        return self._with({"colours": colours, "first": begins})

    def open_seatings(self) -> list[dict[str, Any]]:
        """The choices of `players` and `first` that agree with what was asked for."""
        return self.spec.all_seatings(**self.fixed_seating)

    def explain(self, state: State, action: Action, rule: str) -> Explanation:
        """What is wrong with this very action, which `rule` refuses."""
        if rule == self.plugin.id("end") and not self.rules.is_standard and self.is_over(state):
            return explained("the game is over", "das Spiel ist aus")
        is_a_house_rule, title = self.spec.rules[rule].standing == ["house"], self.spec.rules[rule].title
        if self.plugin.has("explanations") and not is_a_house_rule:
            why: Explanation = self.plugin.part("explanations").explain(self, state, action, rule)
            return why
        places = self._places_read(action, rule)[-1:]
        if is_a_house_rule:
            return explained("a house rule forbids it", "eine Hausregel verbietet das", *places)
        return explained(
            f"it breaks the rule “{title['en']}”", f"das verletzt die Regel „{title['de']}“", *places
        )

    def _places_read(self, action: Action, rule: str) -> tuple[Any, ...]:
        from regelwerk.language.reading import fields_read

        judges = (it.allows for it in self.rules.code.judges if it.id == rule and self._game.places)
        return self.places_in(action, [name for it in judges for name in fields_read(it, 2, type(action))])

    def failing_places(self, state: State, action: Action | None) -> tuple[Any, ...]:
        """The places at which an action fails. A legal one has none."""
        rule = None if action is None else self.refusal(state, action)
        return () if action is None or rule is None else self.explain(state, action, rule).places

    def meanings(self, state: State, action: Action) -> Sequence[Action]:
        """The whole actions that a typed one may stand for: the legal ones, or else one to refuse."""
        if "meanings" not in self._game.hooks:
            return (action,)
        return [*self._hook(self.rules.written["meanings"])(self.setting, state, action)] or (action,)

    def sample_texts(self) -> Sequence[str]:
        """Actions as text, with each value of each field. A game's own notation is made for records."""
        return () if "read_action" in self._game.hooks else self._game.notation.sample_texts

    def why_dead(self, state: State) -> Text | None:
        """Why nobody can ever win from here, if a sound test shows it. None means only 'not shown'."""
        if not self.plugin.has("dead_positions") or self.is_over(state):
            return None
        why: Text | None = self.plugin.part("dead_positions")(self.setting, state, self.rules.changed)
        return why

    def board_content(self) -> dict[str, Any] | None:
        """The board file's content, for a game that has one."""
        return deepcopy(self.board_file) or None

    def input_conditions(self) -> Sequence[Condition]:
        """What a typed position must meet. Whatever play reaches can be typed in."""
        changed = self.rules.changed
        return [
            it for it in self.conditions if changed.isdisjoint(changed if it.kept_by is None else it.kept_by)
        ]

    def broken_condition(self, state: State, among: Sequence[Condition] | None = None) -> Condition | None:
        """The first of these conditions that the position breaks; or of all that no changed rule waives."""
        conditions = self.input_conditions() if among is None else among
        return next((it for it in conditions if not it.holds(self.setting, state)), None)

    def is_valid(self, setting: Setting, state: State) -> bool:
        return all(condition.holds(setting, state) for condition in self.conditions)

    def turn(self, state: State) -> str:
        """The colour that acts next."""
        turn: str | int = state.turn  # type: ignore[attr-defined]
        return turn if isinstance(turn, str) else self._seats[turn]

    def colours_in(self, state: State) -> tuple[str, ...]:
        """The colours that play in this position, in seat order."""
        if "playing" not in self.rules.written:
            return self.colours
        playing = self._hook(self.rules.written["playing"])(self.setting, state)
        if not isinstance(playing, tuple | list | frozenset | set):
            raise self.plugin.wrong_result(
                self.rules.written["playing"], playing, "a tuple or a set of colours"
            )
        return next(
            (seats for seats in self.spec.seatings.values() if set(seats) == set(playing)), self.colours
        )

    def is_chance(self, state: State) -> bool:
        """Whether the die acts next, with each legal action equally likely."""
        return bool(self.rules.code.is_chance(self.setting, state))

    def kind_of(self, action: Action) -> str:
        """The kind of an action, as `on=` names it."""
        return _kind_of(type(action))

    def _bind(self) -> None:
        code: Any = self.rules.code  # it is typed for any game, and this class for one
        self._game, self._hook = self.rules.game, self.rules.blaming
        self._refusal: Callable[[Any, State, Action], str | None] = code.refusal
        self._successor: Callable[[Any, State, Action], State] = code.successor
        self._ending: Callable[[Any, State], Ending] = code.ending
        self._listed, self._decided = (None, ()), (None, UNDECIDED)
        self._seats = tuple(self.spec.colours)
        readings = self._game.readings_type(**{python_name(name): it for name, it in self.readings.items()})
        self.setting = self.setting_for(readings, self.board)

    @cached_property
    def _legal_actions(self) -> Callable[[State], Any]:
        if self.plugin.has("tables") and self.rules.is_standard:
            return self.rules.code.lists.tables(self.setting).legal_actions  # type: ignore[no-any-return]
        if "end" in self._game.hooks:
            return partial(self.rules.code.legal_actions, self.setting)
        allowed, setting = self._hook(self.rules.code.lists.allowed), self.setting
        return lambda state: allowed(setting, state) if self.ending(setting, state) is UNDECIDED else []

    def _check_start(self) -> None:
        """Names the house rule, if it sets up a position that is not valid."""
        rules, declared = self.rules, self.rules.declared
        assert declared
        written = rules.written | rules.with_state(rules.written, rules.states)
        start = self._hook(written["start"])(self.setting, *self.start_arguments)
        if isinstance(start, self.position_type) and (why := self._why_invalid(start)):
            code = next(
                it.__code__
                for name, it in declared.redefined.items()
                if declared.ids[name] == self.spec.start
            )
            place = printable(f"{code.co_filename}, line {code.co_firstlineno}")
            raise InvalidHouseRules(f"{place}: the start is not valid: {why}")

    def _with(self, changes: dict[str, Any]) -> Self:
        game = object.__new__(type(self))
        game.__setstate__(self.__getstate__() | changes)
        return game

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out what `_bind` makes, since the functions in force do not pickle."""
        return {name: value for name, value in vars(self).items() if name[0] != "_" and name != "setting"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _why_invalid(self, state: State) -> str:
        """Empty if it is valid. Conditions may rely on the bounds, unless their game explains them."""
        is_within, is_explained = self.rules.code.is_position(state), self.plugin.has("explanations")
        condition = self.broken_condition(state) if is_within or is_explained else None
        if condition is None:
            return "" if is_within else printable(why_outside(self.rules.positions, state, "Position")[1])
        if is_explained and condition.id in (dashed(it.__name__) for it in self._game.conditions):
            return str(self.plugin.part("explanations").what_breaks(self.setting, condition, state))
        return condition.statement

    def _read_position(self, text: str) -> State:
        game = self._game
        if "read_position" not in game.hooks:
            return game.notation.read_position(text)  # type: ignore[no-any-return]
        given = {key: plain(it) for key, it in keyed_values(text, game.file.names["POSITION_KEYS"]).items()}
        reads = self.rules.written["read_position"]
        state: State = self._hook(reads)(self.setting, given)
        if not isinstance(state, game.positions.type):
            raise self.plugin.wrong_result(reads, state, "a Position")
        return state


@cache
def _kind_of(kind: type) -> str:
    return dashed(kind.__name__)


def _read_action(game: Definition, text: str) -> Any:
    if "read_action" not in game.hooks:
        return game.notation.read_action(text)
    with game.plugin.blamed():
        action = game.hooks["read_action"](plain(text))
    if not isinstance(action, game.file.names["Action"]):
        raise game.plugin.wrong_result(game.hooks["read_action"], action, f"an action for {quoted(text)}")
    return action


@lru_cache(maxsize=1 << 15)
def _written(game: Definition, action: Any) -> str:
    """Writes an action, and checks that the text is read as the same."""
    with game.plugin.blamed():
        text = game.write_action(action)
    try:
        again = _read_action(game, text)
    except MalformedText:
        again = None
    if again != action:
        said = f"{text} stands for {action}, but is read as {again}"
        if "read_action" in game.hooks:
            raise game.file.error("write_action", f"{said}; mend write_action or read_action")
        raise game.plugin.error(
            "rules.toml", f"notation: {said}; choose forms that differ", game.spec.lines.get("notation")
        )
    return text


# For code that never looks at a state or an action.
AnyGame = Game[values.Position, values.Action]


def _seating(spec: GameSpec, players: object, first: object) -> tuple[tuple[str, ...], str]:
    """The colours that play and the one that begins, as far as the game lets them be chosen."""
    count = next(iter(spec.seatings)) if players is None else players
    if type(count) is not int or count not in spec.seatings:
        raise MalformedText(f"{spec.title} is for {in_words([*map(str, spec.seatings)], 'or')} players")
    colours = spec.seatings[count]
    chosen = colours[0] if first is None else choose("colour", first, spec.colours)
    if chosen != colours[0] and not spec.anyone_begins:
        usual = spec.colours[colours[0]]["en"]
        raise MalformedText(f"{usual} always starts in {spec.title}; give a position with {chosen} on turn")
    if chosen not in colours:
        raise MalformedText(f"{chosen} cannot start: {count} players take {', '.join(colours)}")
    return colours, chosen
