"""What every game offers. A game's own package supplies its rules, notation and explanations."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from regelwerk.errors import IllegalAction, InvalidHouseRules, InvalidPosition, MalformedText
from regelwerk.game.boards import load_board
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.spec import GameSpec, python_name
from regelwerk.game.state import read, shared, words
from regelwerk.language.subset import Condition
from regelwerk.text import choose, in_words, located, plain
from regelwerk.translations import Text

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)


class Explanation(NamedTuple):
    """What went wrong with one action, and the squares or fields where it did."""

    text: Text
    places: tuple[Any, ...] = ()


class Ending(NamedTuple):
    """How a game stands: won by a colour and any `partners`, drawn, or neither."""

    winner: str | None
    draw: bool = False
    partners: tuple[str, ...] = ()

    @property
    def winners(self) -> tuple[str, ...]:
        return () if self.winner is None else (self.winner, *self.partners)

    def data(self) -> dict[str, Any]:
        """As JSON has it. `winners` is there only where several have won."""
        return {"winner": self.winner, "draw": self.draw} | (
            {"winners": [*self.winners]} if self.partners else {}
        )


UNDECIDED = Ending(None)


def explained(en: str, de: str, *places: object) -> Explanation:
    return Explanation(Text(en, de), places)


class Game(ABC, Generic[State, Action]):
    """A game under one interpretation. Get one from `regelwerk.load`."""

    readings_type: Any
    # What is agreed before the game, as the rule functions take it: the readings, and any board.
    setting_type: Any
    # Makes, for a setting, an object whose `legal_actions` is faster than asking each rule.
    tables_for: ClassVar[Callable[[Any], Any] | None] = None
    action_type: type
    # The rule function that gives the start, from the setting and `start_arguments`.
    start_function: ClassVar[str]
    # The action that may become legal when an added rule refuses all others.
    passing: ClassVar[Any] = None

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
        self.board, self.fixed_board = load_board(self.plugin, board), board is not None
        self._bind()

    def start(self) -> State:
        """The position in which a game begins."""
        start: State = self._guarded(getattr(self.rules.code, self.start_function))(
            self.setting, *self.start_arguments
        )
        if self.rules.declared and self.start_function in self.rules.declared.redefined:
            self._check_start(start)
        return start

    def legal_actions(self, state: State) -> Sequence[Action]:
        """Every legal action, in a fixed order; none once the game is over."""
        return self._legal_actions(state)

    def apply(self, state: State, action: Action) -> State:
        """The position after the action. Raises IllegalAction if a rule refuses it."""
        if not isinstance(action, self.action_type):
            raise MalformedText(
                f"this is no action of {self.spec.title}; get one from parse_action or legal_actions"
            )
        rule = self._refusal(self.setting, state, action)
        if rule is not None:
            text = self.format_action(action)
            raise IllegalAction(rule, f"{text} is illegal: {self.explain(state, action, rule).text['en']}")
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
        if condition := self.broken_condition(state, self.input_conditions()):
            raise InvalidPosition(f"invalid position: {self._what_breaks(condition, state)}")
        return state

    def format_position(self, state: State) -> str:
        """The canonical text."""
        return self._write_position(state) + words(self.rules.states, state)

    @abstractmethod
    def parse_action(self, text: str) -> Action:
        """Reads an action, or raises MalformedText. Whether the action is legal is for `apply` to say."""

    @abstractmethod
    def format_action(self, action: Action) -> str:
        """The canonical text."""

    # The rest serves our own tools, and is not part of the public API.

    def read_position(self, text: str) -> State:
        """Reads a position, valid or not."""
        if not self.rules.states:
            return self._read_position(text)
        state: State = self.position_type(*read(self.rules.states, text, self._read_position))
        return state

    @property
    def start_arguments(self) -> tuple[Any, ...]:
        """Who plays and who begins, as the start function takes them."""
        return ()

    @property
    def position_type(self) -> Any:
        """A named tuple whose fields have bounds, so that it gives a domain."""
        return self.rules.position_type

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.rules.conditions

    @classmethod
    def conditions_under(cls, rules: RulesInForce) -> tuple[Condition, ...]:
        """The conditions of validity, as they speak of these rules."""
        module = vars(rules.plugin.part("validity"))
        bound = rules.bound(module) if rules.redefined else module
        return tuple(it._replace(holds=bound[it.holds.__name__]) for it in module["CONDITIONS"])

    @property
    def can_be_drawn(self) -> bool:
        return self.plugin.id("is-draw") in self.rules.redefined

    def setting_for(self, readings: Any, board: Any) -> Any:
        return self.setting_type(readings)

    def ending(self, setting: Any, state: State) -> Ending:
        return self._ending(setting, state)

    def why_stuck(self, state: State) -> Text | None:
        """Says so if the game is not over, and yet no action is legal."""
        if self.is_over(state) or self.legal_actions(state):
            return None
        wins = "winner" if self.plugin.is_derived else "wins"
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
        """Each piece as its place, and its colour or a label. A game with a look of its own lists none."""
        return ()

    def refusal(self, state: State, action: Action) -> str | None:
        return self._refusal(self.setting, state, action)

    def successor(self, state: State, action: Action) -> State:
        return self._successor(self.setting, state, action)

    def legal_by_refusal(self, state: State) -> list[Action]:
        """What `legal_actions` means: the actions of the action space that no rule refuses."""
        return self._allowed(state, self.rules.code.actions_to_try(self.setting, state))

    @property
    def changed_readings(self) -> dict[str, str]:
        return self.spec.departures(self.readings)

    def with_readings(self, readings: Mapping[str, str]) -> Self:
        """The same game with some readings changed."""
        game = object.__new__(type(self))
        game.__setstate__(self.__getstate__() | {"readings": self.spec.mix({**self.readings, **readings})})
        return game

    def beside(self, left: "AnyGame", right: "AnyGame") -> Self:
        """This one of two games, with the state of both, so that they have the same positions."""
        rules = self.rules
        states = shared(rules.states, left.rules.states, right.rules.states)
        if states == rules.states:
            return self
        game = object.__new__(type(self))
        game.__setstate__(
            self.__getstate__() | {"rules": RulesInForce(self.plugin, rules.without, rules.house, states)}
        )
        return game

    def seated(self, players: int | None = None, first: str | None = None) -> Self:
        """The same game with other players, or another who begins."""
        colours, begins = _seating(self.spec, players, first)
        game = object.__new__(type(self))
        game.__setstate__(self.__getstate__() | {"colours": colours, "first": begins})
        return game

    def open_seatings(self) -> list[dict[str, Any]]:
        """The choices of `players` and `first` that agree with what was asked for."""
        return self.spec.all_seatings(**self.fixed_seating)

    def explain(self, state: State, action: Action, rule: str) -> Explanation:
        """What is wrong with this very action, which `rule` refuses."""
        if rule == self.plugin.id("end") and not self.rules.is_standard and self.is_over(state):
            return explained("the game is over", "das Spiel ist aus")
        if self.spec.rules[rule].standing == ["house"]:
            return explained("a house rule forbids it", "eine Hausregel verbietet das")
        if not self.plugin.has("explanations"):
            title = self.spec.rules[rule].title
            return explained(f"it breaks the rule “{title['en']}”", f"das verletzt die Regel „{title['de']}“")
        why: Explanation = self.plugin.part("explanations").explain(self, state, action, rule)
        return why

    def failing_places(self, state: State, action: Action | None) -> tuple[Any, ...]:
        """The places at which an action fails. A legal one has none."""
        rule = None if action is None else self.refusal(state, action)
        return () if action is None or rule is None else self.explain(state, action, rule).places

    def meanings(self, state: State, action: Action) -> Sequence[Action]:
        """The whole actions that a typed one may stand for: the legal ones, or else one to refuse."""
        return (action,)

    def sample_texts(self) -> Sequence[str]:
        """Actions as text, with each value of each field. A notation that is made for records needs none."""
        return ()

    def why_dead(self, state: State) -> Text | None:
        """Why nobody can ever win from here, if a sound test shows it. None means only 'not shown'."""
        return None

    def board_content(self) -> dict[str, Any] | None:
        """The board file's content, for a game that has one."""
        return None

    def input_conditions(self) -> Sequence[Condition]:
        """What a typed position must meet. Whatever play reaches can be typed in."""
        return [it for it in self.conditions if self.rules.changed.isdisjoint(it.kept_by)]

    def broken_condition(self, state: State, among: Sequence[Condition] | None = None) -> Condition | None:
        """The first of these conditions that the position breaks; or of all that no changed rule waives."""
        conditions = Game.input_conditions(self) if among is None else among
        return next((it for it in conditions if not self._guarded(it.holds)(self.setting, state)), None)

    def is_valid(self, setting: Any, state: State) -> bool:
        return all(condition.holds(setting, state) for condition in self.conditions)

    @abstractmethod
    def turn(self, state: State) -> str:
        """The colour that acts next."""

    def colours_in(self, state: State) -> tuple[str, ...]:
        """The colours that play in this position, in seat order."""
        return self.colours

    def is_chance(self, state: State) -> bool:
        """Whether the die acts next, with each legal action equally likely."""
        return False

    def _bind(self) -> None:
        code, guard = self.rules.code, self._guarded
        self._refusal: Callable[[Any, State, Action], str | None] = guard(code.refusal)
        self._successor: Callable[[Any, State, Action], State] = guard(code.successor)
        self._ending: Callable[[Any, State], Ending] = guard(code.ending)
        readings = self.readings_type(**{python_name(name): value for name, value in self.readings.items()})
        self.setting = guard(self.setting_for)(readings, self.board)

    def _guarded(self, function: Callable[..., Any]) -> Any:
        def guarded(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except Exception:
                with self.rules.blamed():
                    raise

        return guarded if self.rules.files else function

    def _check_start(self, start: State) -> None:
        function = self.rules.function(self.plugin.id(self.start_function))
        with located(
            f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}", InvalidHouseRules
        ):
            if condition := self.broken_condition(start):
                raise InvalidPosition(f"the start is not valid: {self._what_breaks(condition, start)}")

    @cached_property
    def _legal_actions(self) -> Callable[[State], Sequence[Action]]:
        """The tables hold the printed rules. Added rules only refuse more; any other change does without."""
        tables_for = type(self).tables_for
        if tables_for is None or self.rules.changed:
            return lambda state: self._allowed(state, self.worth_trying(state))
        printed: Callable[[State], Sequence[Action]] = tables_for(self.setting).legal_actions
        setting, added = self.setting, self.rules.added

        def filtered(state: State) -> list[Action]:
            actions = [it for it in printed(state) if it != self.passing]
            for rule in added:
                actions = [
                    it
                    for it in actions
                    if self.kind_of(it) not in rule.kinds or rule.allows(setting, state, it)
                ]
            return actions + self._allowed(state, [self.passing])

        return self._guarded(filtered) if added else printed

    def kind_of(self, action: Action) -> str:
        """The kind of an action, as `on=` names it."""
        raise NotImplementedError

    def _allowed(self, state: State, tried: Iterable[Action]) -> list[Action]:
        return [it for it in dict.fromkeys(tried) if self._refusal(self.setting, state, it) is None]

    def worth_trying(self, state: State) -> Iterable[Action]:
        """The action space, perhaps less some actions that are sure to be refused."""
        tried: Iterable[Action] = self.rules.code.actions_to_try(self.setting, state)
        return tried

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out what `_bind` makes, since copied rule functions do not pickle."""
        return {name: value for name, value in vars(self).items() if name[0] != "_" and name != "setting"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _what_breaks(self, condition: Condition, state: State) -> str:
        if not self.plugin.has("explanations"):
            return condition.statement
        return str(self.plugin.part("explanations").what_breaks(self.setting, condition, state))

    @abstractmethod
    def _read_position(self, text: str) -> State: ...

    @abstractmethod
    def _write_position(self, state: State) -> str: ...


# For code that never looks at a state or an action.
AnyGame = Game[Any, Any]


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
