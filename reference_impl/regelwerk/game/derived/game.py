"""A game of one file, behind the interface that all games share."""

from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from regelwerk.errors import MalformedText
from regelwerk.game.derived import notation
from regelwerk.game.derived.definition import Definition
from regelwerk.game.derived.play import blaming
from regelwerk.game.derived.space import fields_read
from regelwerk.game.game import Explanation, Game
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.spec import python_name
from regelwerk.language.subset import Condition
from regelwerk.text import dashed


class Setting(NamedTuple):
    """What is agreed before the game, and stays so."""

    readings: Any


class DerivedGame(Game[Any, Any]):
    setting_type = Setting
    start_function = "start"

    @property
    def start_arguments(self) -> tuple[Any, ...]:
        return (self.colours, self.first) if self.spec.all_seatings()[0] else ()

    @property
    def can_be_drawn(self) -> bool:
        return hasattr(self.rules.code, "is_draw")

    def legal_actions(self, state: Any) -> Sequence[Any]:
        actions: list[Any] = self._listed(self.setting, state)
        return actions

    def turn(self, state: Any) -> str:
        return str(state.turn)

    def colours_in(self, state: Any) -> tuple[str, ...]:
        if not hasattr(self.rules.code, "playing"):
            return self.colours
        playing = blaming(self._definition, self.rules.code.playing)(self.setting, state)
        if not isinstance(playing, tuple | frozenset | set):
            raise self.plugin.wrong_result(self.rules.code.playing, playing, "a tuple or a set of colours")
        seatings = (seats for seats in self.spec.seatings.values() if set(seats) == set(playing))
        return next(seatings, self.colours)

    def is_chance(self, state: Any) -> bool:
        return bool(self.rules.code.is_chance(self.setting, state))

    def pieces(self, state: Any) -> tuple[tuple[Any, Any], ...]:
        """Each piece as its place, and its colour or a label."""
        places, pieces = self._definition.places, self.rules.code.placed(state)
        return tuple(sorted(pieces, key=lambda piece: (places[piece[0]], str(piece[1]))))

    def places_in(self, action: Any, fields: Container[str] | None = None) -> tuple[Any, ...]:
        """The places that an action names, in all its fields or in some."""
        kind, places, named = self._template(action).kind, self._definition.places, list[Any]()
        for name in self._definition.place_fields(kind):
            if fields is None or name in fields:
                value = getattr(action, name)
                named += [value] if value in places or not isinstance(value, tuple) else value
        return tuple(it for it in named if it in places)

    def explain(self, state: Any, action: Any, rule: str) -> Explanation:
        """Marks the last of the action's places that the rule looks at."""
        judges = (it.allows for it in self.rules.code.judges if it.id == rule)
        read = [name for allows in judges for name in fields_read(allows, action._fields)]
        return super().explain(state, action, rule)._replace(places=self.places_in(action, read)[-1:])

    def sample_texts(self) -> Sequence[str]:
        return self._definition.sample_texts

    def _write_position(self, state: Any) -> str:
        return notation.format_position(self._definition.positions, self._definition.own_fields(state))

    def parse_action(self, text: str) -> Any:
        return notation.parse_action(self._definition.templates, text)

    def format_action(self, action: Any) -> str:
        return _written(self._definition, self._template(action), action)

    def _read_position(self, text: str) -> Any:
        return notation.parse_position(self._definition.positions, text)

    def _template(self, action: Any) -> notation.Template:
        return next(it for it in self._definition.templates if it.kind.type is type(action))

    def _bind(self) -> None:
        self._definition: Definition = self.plugin.definition
        super()._bind()
        self._listed = self._guarded(self.rules.code.legal_actions)

    # These cannot be stored, since they do not pickle.

    @property
    def action_type(self) -> Any:  # type: ignore[override]
        return self._definition.file.names["Action"]

    @property
    def readings_type(self) -> Any:
        return _readings_type(self.plugin.original)

    @classmethod
    def conditions_under(cls, rules: RulesInForce) -> tuple[Condition, ...]:
        return _conditions(rules.plugin, rules.code)

    def input_conditions(self) -> tuple[Condition, ...]:
        """An author's conditions do not say which rules keep them, so any changed rule waives them all."""
        return self.conditions[:1] if self.rules.changed else self.conditions


@lru_cache(maxsize=1 << 15)
def _written(game: Definition, template: notation.Template, action: Any) -> str:
    text = template.format(action)
    try:
        again = notation.parse_action(game.templates, text)
    except MalformedText:
        again = None
    if again != action:
        message = f"notation: {text} stands for {action}, but is read as {again}; choose forms that differ"
        raise game.plugin.error("rules.toml", message, game.spec.lines.get("notation"))
    return text


@cache
def _readings_type(plugin: Plugin) -> Any:
    literal: Any = Literal
    fields = [(python_name(it.id), literal[tuple(it.values)]) for it in plugin.spec.readings.values()]
    return NamedTuple("Readings", fields)


def _conditions(plugin: Plugin, code: Any) -> tuple[Condition, ...]:
    game, seatings = plugin.definition, (*plugin.spec.seatings.values(),)
    playing = getattr(code, "playing", None)

    def seating(setting: Any, position: Any) -> bool:
        """The colours are ones that play together, and include the one on turn."""
        colours = seatings[0] if playing is None else playing(setting, position)
        return position.turn in colours and any(frozenset(colours) == frozenset(it) for it in seatings)

    def checked(function: Any) -> Any:
        def holds(setting: Any, position: Any) -> bool:
            answer = function(setting, position)
            if not isinstance(answer, bool):
                raise plugin.wrong_result(function, answer, "True or False")
            return answer

        guarded = blaming(game, holds)
        guarded.__doc__ = function.__doc__
        return guarded

    own = [Condition(dashed(it.__name__), checked(getattr(code, it.__name__))) for it in game.conditions]
    return (Condition("colours-at-the-table", checked(seating)), *own)
