"""Lists the actions that the rules allow, `end` aside, and answers `can_move` and `any_move`."""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any

from regelwerk.errors import InvalidGame
from regelwerk.game.definition import MOST_LISTED, MOST_SIFTED, Definition
from regelwerk.game.judges import Judges, Question
from regelwerk.game.mixes import Watched
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.runtime import in_order
from regelwerk.language.subset import Asked, exists, offers_only

if TYPE_CHECKING:
    from regelwerk.game.sieve import Sieve


_MOST_KEPT = 256
# With more actions, the prover does not follow `actions_to_try`, but supposes a move that passes, or none.
_MOST_UNROLLED = 1000


class MoveLists:
    """What these mean is: the actions of `to_try`, or else of the types, that break no rule.

    For the kinds in `as_printed`, the game's own tables have those that its own rules allow. They get
    `followed`, the rules in force, if they follow a change in these.
    """

    def __init__(self, game: Definition, judges: Judges, to_try: Function | None, position_type: Any) -> None:
        self.game, self.judges, self.to_try, self.position_type = game, judges, to_try, position_type
        self.kinds = {kind.type: kind for kind in game.kinds.values()}
        self.as_printed: Collection[type] = ()
        self.followed: object = None
        self.offered = _checked(game, to_try) if to_try else lambda setting, position: game.all_actions
        self.has_witnesses = inspect.isgeneratorfunction(to_try) and game.actions.size > MOST_SIFTED
        self._added = {
            kind: tuple(it for it in questions if it.id and it.id not in game.spec.rules)
            for kind, questions in judges.by_kind.items()
        }
        self._sieve = cache(self._new_sieve)
        # A win, the list of actions and the refusal of the chosen one all ask about the same position.
        self._latest: dict[object, tuple[Any, Any, Any]] = {}
        self._tables: tuple[Any, Any] = (None, None)
        self._being_listed: set[type] = set()
        self._answers: dict[tuple[type, Function | None], tuple[Any, list[tuple[dict[str, str], bool]]]] = {}

    def allowed(self, setting: Setting, position: Position) -> list[Any]:
        actions = []
        for kind in self.kinds:
            actions += self.of_kind(kind, setting, position)
        return actions

    def of_kind(self, kind: type, setting: Setting, position: Position) -> list[Any]:
        latest = self._latest.get(kind)
        if latest and latest[1] is position and latest[0] is setting:
            return latest[2]  # type: ignore[no-any-return]
        is_real = isinstance(setting.readings, tuple)  # a stand-in must see each reading that is read
        # The tables list nothing once the printed game is over, and changed rules may play on.
        if (
            kind in self.as_printed
            and is_real
            and (printed := self._by_kind(self._printed, setting, position))
        ):
            actions = self._passing(self._added[kind], printed.get(kind, []), setting, position)
        else:
            try:
                actions = self._sieve(kind).allowed(setting, position)
            except RecursionError:
                raise
            except Exception:  # a rule may have failed only because it was asked out of turn
                tried = self._tried(kind, setting, position)
                actions = self._passing(self.judges.by_kind[kind], tried, setting, position)
        if is_real:
            self._latest[kind] = setting, position, actions
        return actions

    def _passing(self, questions: tuple[Question, ...], actions: list[Action], *asked: Any) -> list[Any]:
        first_broken = self.judges.first_broken
        return [it for it in actions if first_broken(questions, *asked, it) is None] if questions else actions

    def tables(self, setting: Setting) -> Any:
        if (latest := self._tables)[0] is not setting:
            latest = self._tables = setting, _tables(self.game.plugin.part("tables"), setting, self.followed)
        return latest[1]

    def _printed(self, setting: Setting, position: Position) -> Iterable[Any]:
        return self.tables(setting).legal_actions(position)  # type: ignore[no-any-return]

    def _by_kind(self, lists: Function, setting: Setting, position: Position) -> dict[type, list[Any]]:
        latest = self._latest.get(lists)
        if not (
            latest and latest[1] is position and latest[0] is setting and isinstance(setting.readings, tuple)
        ):
            found: dict[type, list[Any]] = {}
            for action in lists(setting, position):
                found.setdefault(type(action), []).append(action)
            latest = self._latest[lists] = setting, position, found
        return latest[2]

    def _tried(self, kind: type, setting: Setting, position: Position) -> list[Any]:
        if self.has_witnesses and not self.kinds[kind].names:
            return [kind()]
        if self.to_try is None:
            return [it for it in self.game.all_actions if type(it) is kind]
        return [*dict.fromkeys(self._by_kind(self.offered, setting, position).get(kind, ()))]

    def _new_sieve(self, kind: type) -> "Sieve":
        from regelwerk.game.sieve import Sieve  # a game that has tables seldom needs the front end

        is_offered = self.to_try or not self.game.all_actions
        tried = partial(self._tried, kind) if is_offered else None
        return Sieve(self.kinds[kind], self.judges, self.position_type, tried)

    def _has(self, kind: type, setting: Setting, position: Position, test: Function | None) -> bool:
        """Whether a move passes, as a search that stops at the first would find. Mostly the list tells."""
        if kind not in self._being_listed:
            self._being_listed.add(kind)
            try:
                if test is None and isinstance(setting.readings, tuple):
                    return bool(self.of_kind(kind, setting, position))
                return self._remembered(kind, setting, position, test)
            except Exception:
                pass
            finally:
                self._being_listed.discard(kind)
        questions, first_broken = self.judges.by_kind[kind], self.judges.first_broken
        return any(
            first_broken(questions, setting, position, it) is None
            and (test is None or test(setting, position, it))
            for it in self._one_by_one(kind, setting, position)
        )

    def _one_by_one(self, kind: type, setting: Setting, position: Position) -> Iterable[Any]:
        if self.has_witnesses and not self.kinds[kind].names:
            return [kind()]
        return (it for it in self.offered(setting, position) if type(it) is kind)

    def _remembered(self, kind: type, setting: Setting, position: Position, test: Function | None) -> bool:
        """Searches once for all the moves of a position that a rule judges, under all readings that agree."""
        if test and isinstance(setting.readings, tuple):
            latest = self._latest.get((kind, test))
            if not (latest and latest[1] is position and latest[0] is setting):
                if len(self._latest) > _MOST_KEPT:
                    self._latest.clear()
                found = any(test(setting, position, it) for it in self.of_kind(kind, setting, position))
                latest = self._latest[kind, test] = setting, position, found
            return bool(latest[2])
        if self._answers.get((kind, test), [None])[0] != (asked := (position, setting[1:])):
            if len(self._answers) > _MOST_KEPT:
                self._answers.clear()
            self._answers[kind, test] = asked, []
        answers = self._answers[kind, test][1]
        for read, answer in answers:
            if all(getattr(setting.readings, name) == value for name, value in read.items()):
                return answer
        noted = Watched(setting.readings)
        answers.append((vars(noted), self._search(kind, setting._replace(readings=noted), position, test)))
        return answers[-1][1]

    def _search(self, kind: type, setting: Setting, position: Position, test: Function | None) -> bool:
        """Stops at the first move. Few pass a test, so it is asked first."""
        questions, first_broken = self.judges.by_kind[kind], self.judges.first_broken
        if self.to_try is None and len(self.kinds[kind].names) > 1:
            return any(
                test is None or test(setting, position, it) for it in self.of_kind(kind, setting, position)
            )
        is_lazy = self.has_witnesses or not self.to_try
        return any(
            first_broken(questions, setting, position, it) is None
            for it in (self._one_by_one if is_lazy else self._tried)(kind, setting, position)
            if test is None or test(setting, position, it)
        )

    def searches(self, moves: Any) -> tuple[Function, Function]:
        """Makes `can_move`, and an `any_move` that goes through the kinds `moves`.

        Each names the function in the language that the prover reads in its place, and the one to compile.
        """
        has, kinds, first_broken = self._has, tuple(self.kinds), self.judges.first_broken
        # An action of each kind, for asking `isinstance`.
        judged = tuple((it.nth(0), kind, self.judges.by_kind[kind]) for kind, it in self.kinds.items())
        offered, has_witnesses = self.offered, self.has_witnesses
        every = () if self.to_try or self.game.actions.size > MOST_SIFTED else self.game.all_actions
        to_try: Any = self.to_try
        is_every, is_action = to_try is None, self.game.is_action

        def can_move(setting: Setting, position: Position, kind: Any = object) -> bool:
            for it in kinds:  # noqa: SIM110, since a generator is slower
                if issubclass(it, kind) and has(it, setting, position, None):
                    return True
            return False

        def any_move(setting: Setting, position: Position, test: Function) -> bool:
            return any(issubclass(it, moves) and has(it, setting, position, test) for it in kinds)

        def candidates(asked: Asked, position: Position) -> Iterable[Action]:
            return every if is_every else offered(asked.setting, position)

        def passes(asked: Asked, position: Position, action: Action) -> bool:
            setting, kind, test = asked
            for _, own, questions in judged:
                if own is kind and isinstance(action, own):
                    is_legal = first_broken(questions, setting, position, action) is None
                    return is_legal and (test is None or bool(test(setting, position, action)))
            return False

        def searched(
            setting: Setting, position: Position, wanted: Any, test: Any, is_by_witness: bool
        ) -> bool:
            for sample, kind, _ in judged:
                if isinstance(sample, wanted):
                    asked = Asked(setting, kind, test)
                    if has_witnesses and len(sample) == 0:
                        is_found = passes(asked, position, sample)
                    elif is_by_witness:
                        is_found = exists(passes, candidates, asked, position)
                    else:
                        is_found = any(passes(asked, position, it) for it in candidates(asked, position))
                    if is_found:
                        return True
            return False

        def searched_safely(
            setting: Setting, position: Position, wanted: Any, test: Any, is_by_witness: bool
        ) -> bool:
            """A witness takes the place of the list, which may fail in a position that a rule makes up."""
            if not offers_only(to_try, setting, position, is_action):
                raise InvalidGame("actions_to_try must give only actions within their types")
            return searched(setting, position, wanted, test, is_by_witness)

        def meanings(
            is_by_witness: bool, search: Callable[..., bool] = searched
        ) -> tuple[Function, Function]:
            def can_move(setting: Setting, position: Position, kind: Any = object) -> bool:
                return search(setting, position, kind, None, is_by_witness)

            def any_move(setting: Setting, position: Position, test: Function) -> bool:
                return search(setting, position, moves, test, is_by_witness)

            return can_move, any_move

        is_provable = self.game.is_listable or self.to_try
        is_long = has_witnesses or (not is_every and self.game.actions.size > _MOST_UNROLLED)
        for_the_prover = meanings(is_long, searched_safely if is_long and not is_every else searched)
        for fast, meaning, plainly in zip((can_move, any_move), for_the_prover, meanings(True), strict=True):
            unproved = (
                f"under changed rules, {fast.__name__} is proved only of {MOST_LISTED:,} actions or fewer"
            )
            vars(fast).update(meaning=meaning if is_provable else unproved, plainly=plainly)
        return can_move, any_move


@lru_cache(maxsize=_MOST_KEPT)
def _tables(make: Function, setting: Setting, followed: object) -> Any:
    return make(setting, followed)


def _checked(game: Definition, to_try: Function) -> Function:
    plugin, is_action = game.plugin, game.is_action

    def offered(setting: Setting, position: Position) -> Iterable[Action]:
        tried = to_try(setting, position)
        if tried is None or is_action(tried):
            raise plugin.wrong_result(to_try, tried, "a tuple of actions within their types")
        for action in in_order(tried):
            if not is_action(action):
                raise plugin.wrong_result(to_try, action, "only actions within their types")
            yield action

    return offered
