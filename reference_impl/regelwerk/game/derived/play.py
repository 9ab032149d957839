"""Makes the functions that play a game from those of its `rules.py`.

They check what the author's functions give. All but `legal_actions` are in the subset, so the prover reads
these very checks.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from regelwerk import vocabulary
from regelwerk.errors import BadInput, InvalidGame
from regelwerk.game.derived import notation
from regelwerk.game.derived.definition import MOST_LISTED, MOST_SIFTED, Definition
from regelwerk.game.derived.judges import Judge, judges_of
from regelwerk.game.derived.space import Sieve
from regelwerk.game.game import UNDECIDED, Ending
from regelwerk.game.rules_in_force import substitute
from regelwerk.language.domains import Bags, Integers, Tuples, domain_of
from regelwerk.language.subset import AddedRule, any_move, are_distinct
from regelwerk.text import in_words, printable

Function = Callable[..., Any]
_PIECES = "a tuple of pairs: one of the PLACES, and a colour or a label"


def completed(
    game: Definition,
    written: Mapping[str, Function],
    namespaces: Iterable[dict[str, Any]],
    added: Iterable[AddedRule] = (),
    position_type: Any = None,
) -> dict[str, Any]:
    """Adds the derived functions, and `judges`, to the `written` ones.

    Their `namespaces` get this game's `can_move`.
    """
    plugin, spec, judges = game.plugin, game.spec, judges_of(game, written, added)
    positions: Any = (
        game.positions if position_type in (None, game.positions.type) else domain_of(position_type)
    )
    end_id, colours, places = f"{spec.game}.end", tuple(spec.colours), tuple(game.places)
    any_winner = f"{', '.join(map(repr, colours))} or None; or a tuple of colours, each once"
    first_position, next_position, who_has_won = (written[name] for name in ("start", "successor", "winner"))
    is_drawn, die_acts, pieces = map(written.get, ("is_draw", "is_chance", "pieces"))
    to_try: Any = written.get("actions_to_try")
    actions = game.actions

    def answer_of(function: Function, answer: Any) -> bool:
        if not isinstance(answer, bool):
            raise plugin.wrong_result(function, answer, "True or False")
        return answer

    def position_of(function: Function, position: Any) -> Any:
        if not positions.contains(position):
            raise _outgrown(game, positions, function, position)
        return position

    def start(*arguments: Any) -> Any:
        return position_of(first_position, first_position(*arguments))

    def successor(setting: Any, position: Any, action: Any) -> Any:
        return position_of(next_position, next_position(setting, position, action))

    vars(start)["unchecked"], vars(successor)["unchecked"] = first_position, next_position

    def ending(setting: Any, position: Any) -> Ending:
        winner = who_has_won(setting, position)
        if isinstance(winner, tuple):
            if not all(it in colours for it in winner) or not are_distinct(winner):
                raise plugin.wrong_result(who_has_won, winner, any_winner)
            if winner:
                return Ending(winner[0], False, winner[1:])
        elif winner in colours:
            return Ending(winner, False)
        elif winner is not None:
            raise plugin.wrong_result(who_has_won, winner, any_winner)
        return Ending(None, is_drawn is not None and answer_of(is_drawn, is_drawn(setting, position)))

    def end(setting: Any, position: Any, action: Any) -> bool:
        """Once the game is won or drawn, no action is legal."""
        return ending(setting, position) == UNDECIDED

    def is_chance(setting: Any, position: Any) -> bool:
        return die_acts is not None and answer_of(die_acts, die_acts(setting, position))

    def status(setting: Any, position: Any) -> tuple[Ending, bool]:
        stands = ending(setting, position)
        return stands, stands == UNDECIDED and is_chance(setting, position)

    def shown(setting: Any, position: Any) -> Any:
        """All that the tools ask about a position, so that the prover can show that asking never fails."""
        stands = status(setting, position)
        is_listed = to_try is not None and stands[0] == UNDECIDED
        return stands, placed(position), offered(setting, position) if is_listed else ()

    def offered(setting: Any, position: Any) -> Any:
        tried = to_try(setting, position)
        if not isinstance(tried, tuple) or not all(actions.contains(it) for it in tried):
            raise plugin.wrong_result(to_try, tried, "a tuple of actions within their types")
        return tried

    vars(offered)["unchecked"] = to_try

    def placed(position: Any) -> Any:
        if pieces is None:
            return ()
        found = pieces(position)
        if not isinstance(found, tuple) or not all(is_piece(it) for it in found):
            raise plugin.wrong_result(pieces, found, _PIECES)
        return found

    def is_piece(piece: Any) -> bool:
        return isinstance(piece, tuple) and len(piece) == 2 and piece[0] in places

    def broken_rule(
        setting: Any, position: Any, action: Any, asked: tuple[Judge, ...] = judges
    ) -> str | None:
        for id, kinds, is_kept in asked:
            if isinstance(action, kinds) and not answer_of(is_kept, is_kept(setting, position, action)):
                return id
        return None

    moves = _Moves(game, judges, broken_rule, offered if to_try else None)

    def refusal(setting: Any, position: Any, action: Any) -> str | None:
        return broken_rule(setting, position, action) if end(setting, position, action) else end_id

    def legal_actions(setting: Any, position: Any) -> list[Any]:
        return moves.allowed(setting, position) if end(setting, position, None) else []

    derived = (
        start,
        successor,
        ending,
        end,
        is_chance,
        status,
        shown,
        placed,
        refusal,
        legal_actions,
        moves.actions_to_try,
    )
    searches = {vocabulary.can_move: moves.can_move(), any_move: moves.any_move()}
    for namespace in namespaces:
        substitute(namespace, searches)
    found = {it.__name__: it for it in (*searches.values(), broken_rule)}
    return {**written, **found, "judges": judges} | {it.__name__: blaming(game, it) for it in derived}


class _Moves:
    """Lists what the rules allow, `end` aside."""

    def __init__(
        self, game: Definition, judges: tuple[Judge, ...], broken_rule: Function, to_try: Function | None
    ) -> None:
        self.game, self.judges, self.broken_rule, self.to_try = game, judges, broken_rule, to_try
        self._every = () if to_try or game.actions.size > MOST_SIFTED else game.all_actions
        self.types = [kind.type for kind in game.kinds.values()]
        domains = dict(zip(self.types, game.kinds.values(), strict=True))
        self.sieve = cache(
            lambda it: Sieve(domains[it], [rule.allows for rule in judges if it in rule.kinds])
        )
        # A win, the list of actions and the refusal of the chosen one all ask about the same position.
        self.latest: dict[type, tuple[Any, Any, list[Any]]] = {}

    def actions_to_try(self, setting: Any, position: Any) -> Iterable[Any]:
        return self.to_try(setting, position) if self.to_try else self.game.all_actions

    def allowed(self, setting: Any, position: Any) -> list[Any]:
        actions = []
        for kind in self.types:
            actions += self._of_kind(kind, setting, position)
        return actions

    def can_move(self) -> Function:
        def can_move(setting: Any, position: Any, kind: Any = object) -> bool:
            for it in self.types:  # noqa: SIM110, since a generator is slower
                if issubclass(it, kind) and self._of_kind(it, setting, position):
                    return True
            return False

        def meaning(setting: Any, position: Any, kind: Any = object) -> bool:
            tried = every if to_try is None else to_try(setting, position)
            # An unknown action may be of several kinds, and a rule about another one may be the caller.
            asked = tuple(judge for judge, some in sampled if any(isinstance(it, kind) for it in some))
            return None in tuple(
                broken_rule(setting, position, it, asked) for it in tried if isinstance(it, kind)
            )

        def plainly(setting: Any, position: Any, kind: Any = object) -> bool:
            tried = every if to_try is None else to_try(setting, position)
            return any(isinstance(it, kind) and broken_rule(setting, position, it) is None for it in tried)

        broken_rule, to_try, every = self.broken_rule, self.to_try, self._every
        samples = [kind.nth(0) for kind in self.game.kinds.values()]
        sampled = tuple(
            (it, tuple(one for one in samples if isinstance(one, it.kinds))) for it in self.judges
        )
        return self._standing_for(can_move, meaning, plainly)

    def any_move(self) -> Function:
        def any_move(setting: Any, position: Any, test: Function) -> bool:
            return any(test(setting, position, it) for it in self.allowed(setting, position))

        def meaning(setting: Any, position: Any, test: Function) -> bool:
            tried = every if to_try is None else to_try(setting, position)
            return any(
                broken_rule(setting, position, it) is None and test(setting, position, it) for it in tried
            )

        broken_rule, to_try, every = self.broken_rule, self.to_try, self._every
        return self._standing_for(any_move, meaning, meaning)

    def _standing_for(self, fast: Function, meaning: Function, plainly: Function) -> Function:
        """Tells the prover and the compiler what to read in place of a fast search."""
        unproved = f"under changed rules, {fast.__name__} is proved only of {MOST_LISTED:,} actions or fewer"
        is_provable = self.game.is_listable or self.to_try
        vars(fast).update(meaning=meaning if is_provable else unproved, plainly=plainly)
        return fast

    def _of_kind(self, kind: type, setting: Any, position: Any) -> list[Any]:
        latest = self.latest.get(kind)
        if latest and latest[1] is position and latest[0] is setting:
            return latest[2]
        try:
            actions = self.sieve(kind).allowed(setting, position) if self._every else None
        except (BadInput, RecursionError):
            raise
        except Exception:
            actions = None
        if actions is None:
            tried = (it for it in dict.fromkeys(self.actions_to_try(setting, position)) if type(it) is kind)
            actions = [action for action in tried if self.broken_rule(setting, position, action) is None]
        if isinstance(setting.readings, tuple):  # a stand-in for the readings must see each of them read
            self.latest[kind] = setting, position, actions
        return actions


def blaming(game: Definition, function: Function) -> Function:
    """Makes a failure in the author's code a message with its line, its position and its action."""

    def guarded(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as failure:
            if isinstance(failure, BadInput) and type(failure) is not InvalidGame:
                raise
            where = _where(game, arguments)
            if isinstance(failure, InvalidGame):
                raise (failure if "\n" in str(failure) else InvalidGame(f"{failure}{where}")) from None
            with game.plugin.blamed(
                f"{where}\nMend that line, or let an earlier rule or a @condition exclude this."
            ):
                raise

    vars(guarded)["meaning"] = function
    return guarded


def _where(game: Definition, arguments: tuple[Any, ...]) -> str:
    said = ""
    for value in arguments:
        if type(value).__name__ == "Position" and game.positions.contains(own := game.own_fields(value)):
            said += f"\nPosition: {notation.format_position(game.positions, own)}"
        said += "".join(f"\nAction:   {it.format(value)}" for it in game.templates if it.kind.contains(value))
    return said


def _outgrown(game: Definition, positions: Tuples, function: Function, position: Any) -> InvalidGame:
    if not isinstance(position, positions.type):
        return game.plugin.wrong_result(function, position, "a Position")
    fields = zip(positions.names, positions.parts, position, strict=True)
    name, part, value = next(field for field in fields if not field[1].contains(field[2]))
    bounds = f"is not from {part.low} to {part.high}" if isinstance(part, Integers) else "is outside its type"
    if isinstance(part, Bags):
        bounds += ", a sorted bag"
    remedies = ("widen the type", f"mend {function.__name__}", "let a rule or a @condition exclude this")
    where = f"{function.__name__}, line {function.__code__.co_firstlineno},"
    said = f"{where} gave {name}={printable(repr(value)[:200])}, which {bounds}; {in_words(remedies, 'or')}"
    return game.file.error(positions.type.__name__, said, name)
