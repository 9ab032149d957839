"""Makes the functions that play a game from those of its rules.

They check what the author's functions give. They are in the language, so the prover and the compiler read
these very checks.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from regelwerk.errors import InvalidGame
from regelwerk.game.definition import Definition
from regelwerk.game.judges import Judge, Judges
from regelwerk.game.move_lists import MoveLists
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.bounds import check_of
from regelwerk.language.domains import Tuples, why_outside
from regelwerk.language.subset import are_distinct, offers_only
from regelwerk.text import in_words

_PIECES = "a tuple of pairs: one of the PLACES, and a colour or a label"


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


UNDECIDED, DRAWN = Ending(None), Ending(None, True)


class Code(SimpleNamespace):
    """The functions that play a game: its own by their names, and those that `completed` adds."""

    refusal: Callable[..., str | None]
    successor: Function
    ending: Callable[..., Ending]
    status: Callable[..., tuple[Ending, bool]]
    judges: tuple[Judge, ...]
    lists: MoveLists


def completed(
    game: Definition, written: Mapping[str, Function], judges: Judges, positions: Tuples
) -> dict[str, Any]:
    """The `written` functions, with those that follow from them, the `judges` and the move `lists`."""
    plugin, spec = game.plugin, game.spec
    end_id, colours, places = f"{spec.game}.end", tuple(spec.colours), tuple(game.places)
    any_winner = f"{', '.join(map(repr, colours))} or None; or a tuple of colours, each once"
    first_position, next_position, who_has_won = (written[name] for name in ("start", "successor", "winner"))
    is_drawn, die_acts, pieces, to_try = map(
        written.get, ("is_draw", "is_chance", "pieces", "actions_to_try")
    )
    is_open = written["end"] if "end" in game.hooks else None
    is_position, is_action = check_of(positions), game.is_action
    lists = MoveLists(game, judges, to_try, positions.type)
    first_broken, by_kind, offered = judges.first_broken, tuple(judges.by_kind.items()), lists.offered

    def answer_of(function: Function, answer: Any) -> bool:
        if not isinstance(answer, bool):
            raise plugin.wrong_result(function, answer, "True or False")
        return answer

    def start(*arguments: Any) -> object:
        position = first_position(*arguments)
        if not is_position(position):
            raise _outgrown(game, positions, first_position, position)
        return position

    def successor(setting: Setting, position: Position, action: Action) -> object:
        after = next_position(setting, position, action)
        if not is_position(after):
            raise _outgrown(game, positions, next_position, after)
        return after

    vars(start)["unchecked"], vars(successor)["unchecked"] = first_position, next_position

    def ending(setting: Setting, position: Position) -> Ending:
        winner = who_has_won(setting, position)
        if isinstance(winner, tuple):
            if winner:
                if not all(it in colours for it in winner) or not are_distinct(winner):
                    raise plugin.wrong_result(who_has_won, winner, any_winner)
                return Ending(winner[0], False, winner[1:])
        elif winner is not None:
            if winner not in colours:
                raise plugin.wrong_result(who_has_won, winner, any_winner)
            return Ending(winner, False)
        return (
            DRAWN if is_drawn is not None and answer_of(is_drawn, is_drawn(setting, position)) else UNDECIDED
        )

    def end(setting: Setting, position: Position, action: Action | None) -> bool:
        """Once the game is won or drawn, no action is legal."""
        return (
            ending(setting, position) == UNDECIDED
            if is_open is None
            else bool(is_open(setting, position, action))
        )

    def is_chance(setting: Setting, position: Position) -> bool:
        return die_acts is not None and answer_of(die_acts, die_acts(setting, position))

    def status(setting: Setting, position: Position) -> tuple[Ending, bool]:
        stands = ending(setting, position)
        return stands, stands == UNDECIDED and is_chance(setting, position)

    def shown(setting: Setting, position: Position) -> object:
        """All that the tools ask about a position, so that the prover can show that asking never fails."""
        stands = status(setting, position)
        if (
            to_try is not None
            and stands[0] == UNDECIDED
            and not offers_only(to_try, setting, position, is_action)
        ):
            raise _not_offered(game, offered, setting, position)
        return stands, placed(position)

    def placed(position: Position) -> object:
        if pieces is None:
            return ()
        found = pieces(position)
        if found is None:
            raise plugin.wrong_result(pieces, found, _PIECES)
        found = tuple(found)
        if not all(isinstance(it, tuple) and len(it) == 2 and it[0] in places for it in found):
            raise plugin.wrong_result(pieces, found, _PIECES)
        return found

    def broken_rule(setting: Setting, position: Position, action: Action) -> str | None:
        for kind, questions in by_kind:
            if isinstance(action, kind):
                return first_broken(questions, setting, position, action)  # type: ignore[no-any-return]
        return None

    def refusal(setting: Setting, position: Position, action: Action) -> str | None:
        return broken_rule(setting, position, action) if end(setting, position, action) else end_id

    @cache
    def end_reads_the_action() -> bool:
        from regelwerk.language.reading import fields_read

        return is_open is not None and bool(fields_read(is_open, 2, None))

    def legal_actions(setting: Setting, position: Position) -> list[Any]:
        if is_open is not None and end_reads_the_action():
            return [it for it in lists.allowed(setting, position) if is_open(setting, position, it)]
        return lists.allowed(setting, position) if end(setting, position, None) else []

    can_move, any_move = lists.searches(getattr(plugin.vocabulary, "MOVES", object))
    made: tuple[Function, ...] = (
        start,
        successor,
        ending,
        end,
        is_chance,
        status,
        shown,
        placed,
        broken_rule,
        refusal,
        legal_actions,
        can_move,
        any_move,
        end_reads_the_action,
    )
    found = {it.__name__: it for it in made}
    found |= {"is_position": is_position, "actions_to_try": offered}
    return {**written, **found, "judges": judges.each, "lists": lists}


def _not_offered(game: Definition, offered: Function, setting: Setting, position: Position) -> InvalidGame:
    """Going through what is offered names what is wrong with it."""
    tuple(offered(setting, position))
    return game.file.error("actions_to_try", "actions_to_try must give only actions within their types")


def _outgrown(game: Definition, positions: Tuples, function: Function, position: Position) -> InvalidGame:
    if not isinstance(position, positions.type):
        return game.plugin.wrong_result(function, position, "a Position")
    function, (field, why) = getattr(function, "written", function), why_outside(positions, position)
    code, remedies = (
        function.__code__,
        ("widen the type", f"mend {function.__name__}", "let a rule or a @condition exclude this"),
    )
    where = f"{function.__name__}, line {code.co_firstlineno} of {Path(code.co_filename).name},"
    said = f"{where} gave a position in which {why}; {in_words(remedies, 'or')}"
    return game.file.error(positions.type.__name__, said, field)
