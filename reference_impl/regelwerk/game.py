"""What every game offers. A game's own package supplies its rules, notation and explanations."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from regelwerk.errors import IllegalAction, InvalidPosition, MalformedText
from regelwerk.rules_in_force import RulesInForce
from regelwerk.spec import Text, python_name
from regelwerk.validity import Condition

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)


class Explanation(NamedTuple):
    """What went wrong with one action, and the squares or fields where it did."""

    text: Text
    places: tuple[Any, ...] = ()


def explained(en: str, de: str, *places: object) -> Explanation:
    return Explanation({"en": en, "de": de}, places)


class Game(ABC, Generic[State, Action]):
    """A game under one interpretation. Get one from `regelwerk.load`."""

    name: ClassVar[str]
    conditions: ClassVar[tuple[Condition, ...]]
    readings_type: ClassVar[Any]
    action_type: ClassVar[type]
    setting: Any
    colours: tuple[str, ...]

    def __init__(self, rules: RulesInForce, readings: Mapping[str, str]) -> None:
        self.rules = rules
        self.spec = rules.spec
        self.readings = self.spec.mix(readings)
        self._bind()

    @abstractmethod
    def start(self) -> State:
        """The position in which a game begins."""

    def legal_actions(self, state: State) -> Sequence[Action]:
        """Every legal action, in a fixed order; none once the game is over."""
        if self._is_standard:
            return self._legal_by_table(state)
        return self.legal_by_refusal(state)

    def apply(self, state: State, action: Action) -> State:
        """The position after the action. Raises IllegalAction if a rule refuses it."""
        if not isinstance(action, self.action_type):
            raise MalformedText(
                f"this is no action of {self.spec.title}; get one from parse_action or legal_actions"
            )
        rule = self._refusal(self.setting, state, action)
        if rule is not None:
            why = self.explain(state, action, rule).text["en"]
            raise IllegalAction(rule, f"{self.format_action(action)} is illegal: {why}")
        return self._successor(self.setting, state, action)

    @abstractmethod
    def winner(self, state: State) -> str | None:
        """The colour that has won, if one has."""

    def parse_position(self, text: str) -> State:
        """Raises MalformedText or InvalidPosition."""
        state = self._read_position(text)
        for condition in self.conditions:
            if self.rules.changed.isdisjoint(condition.kept_by) and not condition.holds(self.setting, state):
                raise InvalidPosition(f"invalid position: {self._what_breaks(condition, state)}")
        return state

    @abstractmethod
    def format_position(self, state: State) -> str:
        """The canonical text."""

    @abstractmethod
    def parse_action(self, text: str) -> Action:
        """Raises MalformedText. Whether the action is legal is for `apply` to say."""

    @abstractmethod
    def format_action(self, action: Action) -> str:
        """The canonical text."""

    # The rest serves our own tools, and is not part of the public API.

    def refusal(self, state: State, action: Action) -> str | None:
        return self._refusal(self.setting, state, action)

    def successor(self, state: State, action: Action) -> State:
        return self._successor(self.setting, state, action)

    def legal_by_refusal(self, state: State) -> list[Action]:
        """What `legal_actions` means: the actions of the action space that no rule refuses."""
        tried = self.rules.code.actions_to_try(self.setting, state)
        return [action for action in dict.fromkeys(tried) if self.refusal(state, action) is None]

    @property
    def changed_readings(self) -> dict[str, str]:
        return {
            name: value for name, value in self.readings.items() if value != self.spec.readings[name].default
        }

    def with_readings(self, readings: Mapping[str, str]) -> Self:
        """The same game with some readings changed."""
        game = copy(self)
        game.readings = self.spec.mix({**self.readings, **readings})
        game.setting = self.setting._replace(readings=game._readings_value())
        return game

    def explain(self, state: State, action: Action, rule: str) -> Explanation:
        """What is wrong with this very action, which `rule` refuses."""
        if rule in self.spec.rules and rule not in self.rules.redefined:
            return self._explain(state, action, rule)
        return explained("a house rule forbids it", "eine Hausregel verbietet das")

    def meanings(self, state: State, action: Action) -> Sequence[Action]:
        """The whole actions that a typed one may stand for: the legal ones, or else one to refuse."""
        return (action,)

    def why_dead(self, state: State) -> Text | None:
        """Why nobody can ever win from here, if a sound test shows it. None means only 'not shown'."""
        return None

    def board_content(self) -> dict[str, Any] | None:
        """The board file's content, for a game that has one."""
        return None

    @abstractmethod
    def turn(self, state: State) -> str:
        """The colour that acts next."""

    @abstractmethod
    def colours_in(self, state: State) -> tuple[str, ...]:
        """The colours that play in this position, in seat order."""

    @abstractmethod
    def is_chance(self, state: State) -> bool:
        """Whether the die acts next, with each legal action equally likely."""

    def _bind(self) -> None:
        rules, code = self.rules, self.rules.code
        guard: Callable[[Any], Any] = rules.house.blamed() if rules.house else lambda function: function
        self._refusal: Callable[[Any, State, Action], str | None] = guard(code.refusal)
        self._successor: Callable[[Any, State, Action], State] = guard(code.successor)
        self._is_standard = rules.is_standard

    def __getstate__(self) -> dict[str, Any]:
        """Copied rule functions do not pickle, so they are bound anew."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _readings_value(self) -> Any:
        return self.readings_type(**{python_name(name): value for name, value in self.readings.items()})

    @abstractmethod
    def _legal_by_table(self, state: State) -> Sequence[Action]: ...

    @abstractmethod
    def _read_position(self, text: str) -> State: ...

    @abstractmethod
    def _what_breaks(self, condition: Condition, state: State) -> str: ...

    @abstractmethod
    def _explain(self, state: State, action: Action, rule: str) -> Explanation: ...
