"""What is worth testing where a game's hints do not say: from its types, and the branches of its rules."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any

from regelwerk import InvalidGame, InvalidHouseRules, load
from regelwerk.game.game import AnyGame
from regelwerk.game.judges import Judge
from regelwerk.game.plugin import Plugin
from regelwerk.language.chance import Chance
from regelwerk.language.domains import domain_of
from regelwerk_tools.coverage.branches import ENDING, Tracer
from regelwerk_tools.coverage.steering import Ply, Steering, branches_of
from regelwerk_tools.suites.hints import Feature, VectorHints

# The tour's positions from play, its changed ones, and the most whose actions it lists for their own sake.
PLIES, CHANGES, MOST_LISTS = 6000, 4000, 400
_TRIES_FOR_AN_ATTEMPT, _LONGEST_SITUATION = 12, 150


@cache
def hints_of(plugin: Plugin) -> VectorHints:
    if plugin.has("vector_hints"):
        hints: VectorHints = plugin.part("vector_hints")
        return hints if plugin.is_shipped else _Changed(plugin, hints).hints()
    it = _Derived(plugin)
    return VectorHints(
        0,
        is_real,
        it.situation,
        it.tour,
        it.attempt,
        it.broken,
        lambda *_: (),
        it.features,
        it.basic_rules,
    )


def is_real(setting: Any, position: Any) -> bool:
    """A game that says no more than which positions are valid has no studies."""
    return True


def variants_of(game: AnyGame, chance: Chance, most: int = 64) -> list[AnyGame]:
    """The game under mixes and seatings that are still open, the usual ones first."""
    mixes = game.plugin.mixes
    usual, *others = mixes.members(mixes.matching(game.fixed_readings))
    chosen, seatings = [usual, *chance.shuffled(others)][:most], game.open_seatings()
    count = max(len(chosen), len(seatings))
    return [
        game.with_readings(chosen[n % len(chosen)]).seated(**seatings[n % len(seatings)])
        for n in range(count)
    ]


class _Branches:
    """Makes features of the branches that an action takes."""

    def __init__(self, plugin: Plugin) -> None:
        self.game, self.end_rule = load(plugin), plugin.id("end")
        self.code, self.tracer = (
            self.game.rules.code,
            Tracer(self.game.rules, house_only=plugin.has("vector_hints")),
        )
        self._features: dict[Hashable, Feature] = {}

    def feature(self, branch: Hashable) -> Feature:
        return self._features.setdefault(branch, Feature(str(len(self._features)), None, "detail"))


class _Changed(_Branches):
    """Adapts a game's own hints to its house rules, and adds what play shows of those."""

    def __init__(self, plugin: Plugin, usual: VectorHints) -> None:
        super().__init__(plugin)
        rules, self.usual, self.count = self.game.rules, usual, len(plugin.position_type._fields)
        self.starts_otherwise = not rules.redefined.isdisjoint(rules.game.sets_up)
        # What the usual hints say of these rules may be wrong now. Passing and the end follow from others.
        self.changed = set(rules.changed)
        if not rules.is_standard:
            self.changed.update(map(plugin.id, ("end", "pass", "forfeit")))
        self.changed |= {plugin.id("die")} if plugin.id("faces") in rules.changed else set()
        self.own = self.changed.union(rule.id for rule in rules.added)

    def hints(self) -> VectorHints:
        usual = self.usual
        return usual._replace(
            tries=usual.tries // 3,
            is_real=is_real if self.starts_otherwise else usual.is_real,
            situation=self.situation,
            tour=self.tour,
            broken=lambda *asked: (it for it in usual.broken(*asked) if it not in self.changed),
            features=self.features,
            boards=() if self.starts_otherwise or self.game.plugin.terms.board else usual.boards,
        )

    @cached_property
    def plies(self) -> list[Ply]:
        chance = Chance(self.game.name, "play")
        steering = Steering(variants_of(self.game, chance), self.usual.attempt, chance, self.tracer)
        return [*islice(chain.from_iterable(iter(steering.next_game, None)), PLIES // 4)]

    @cached_property
    def states(self) -> dict[Hashable, list[tuple[Any, ...]]]:
        """The values of the house rules' state that play was seen to reach, by phase."""
        seen: dict[Hashable, dict[tuple[Any, ...], None]] = {}
        for ply in self.plies if self.game.rules.states else ():
            seen.setdefault(_phase(ply.state, self.count), {})[ply.state[self.count :]] = None
        return {phase: [*values] for phase, values in seen.items()}

    def lifted(self, state: Any, chance: Chance) -> Any:
        values = self.states.get(_phase(state, self.count), [()])
        return self.game.position_type(*state, *chance.pick(chance.pick((values, values[:1], values[-2:]))))

    def situation(self, setting: Any, chance: Chance) -> tuple[Any, Any]:
        for _ in range(_TRIES_FOR_AN_ATTEMPT):
            with suppress(IndexError):  # it may count on pieces that are not dealt
                state, action = self.usual.situation(setting, chance)
                if self.game.is_valid(setting, state := self.lifted(state, chance)):
                    return state, action
        state = self.code.start(setting, *self.game.start_arguments)
        return state, self.usual.attempt(setting, state, chance)

    def tour(self, setting: Any, chance: Chance) -> Iterator[tuple[Any, Any]]:
        yield from (
            (self.lifted(state, chance), action) for state, action in self.usual.tour(setting, chance)
        )
        if setting[1:] == self.game.setting[1:]:  # on the usual board
            for ply in self.plies:
                yield from (
                    (ply.state, action)
                    for action, _ in ply.news
                    if ply.game.refusal(ply.state, action) in (None, *self.own)
                )
                if not ply.legal and chance.one_in(4):
                    yield ply.state, None

    def features(self, setting: Any, state: Any, action: Any, after: Any) -> Iterator[Feature]:
        for feature in self.usual.features(setting, state, action, after):
            yield feature._replace(rule=None, role="detail") if feature.rule in self.changed else feature
        if after is None and self.code.refusal(setting, state, action) not in self.own:
            return
        trace, added = self.tracer.trace(setting, state, action), self.game.rules.added
        yield from map(self.feature, trace.branches)
        asked = [it.id for it in added if any(root == it.allows.__name__ for root, _ in trace.branches)]
        yield from (Feature(rule, rule, "detail") for rule in (*asked, *trace.rules))


def _phase(state: Any, count: int) -> Hashable:
    return tuple(
        it
        for name, it in zip(state._fields[:count], state, strict=False)
        if isinstance(it, str) and name != "turn"
    )


class _Derived(_Branches):
    def __init__(self, plugin: Plugin) -> None:
        super().__init__(plugin)
        self.definition, self.positions = plugin.definition, domain_of(self.game.position_type)
        self.rules: list[Judge] = [it for it in self.code.judges if it.id not in self.game.rules.without]

    def tour(self, setting: Any, chance: Chance) -> Iterator[tuple[Any, Any]]:
        """Yields what is met for the first time: branches, ways to end, and actions on a list."""
        listed, ends, lists = set[Hashable](), set[Hashable](), 0
        for _, _, state, legal, news in self._plies(chance):
            for action, trace in news:
                yield state, action
                # A port is asked who has won only together with the legal actions.
                ending = {it for it in trace.branches if it[0] in ENDING}
                if trace.refusal is None and not ending <= ends:
                    ends |= ending
                    yield trace.after, None
            # Long lists and short ones often come from different code.
            entries = {(action, len(legal).bit_length() // 2) for action in legal}
            if lists < MOST_LISTS and not entries <= listed:
                listed, lists = listed | entries, lists + 1
                yield state, None

    def _plies(self, chance: Chance) -> Iterator[Ply]:
        """Plays steered games. Then it changes remarkable positions, for what play seldom reaches."""
        steering, remarkable = Steering(variants_of(self.game, chance), self.attempt, chance), []
        for ply in islice(chain.from_iterable(iter(steering.next_game, None)), PLIES):
            if ply.news:
                remarkable.append(ply)
            yield ply
        for _ in range(CHANGES):
            game, state = chance.pick(steering.games), chance.pick(remarkable).state
            for _ in range(chance.pick((1, 2, 4))):
                state = self.positions.changed(state, chance)
            # That rules fail in a position which no game may reach is for `prove` to report.
            with suppress(InvalidGame, InvalidHouseRules):
                if not game.broken_condition(state):
                    tried = steering.tried(game, state, game.legal_actions(state))
                    news = [it for it in tried if steering.is_new(game, *it)]
                    ply = Ply(game, (), state, (), news)
                    if news:
                        remarkable.append(ply)
                    yield ply

    def situation(self, setting: Any, chance: Chance) -> tuple[Any, Any]:
        seated = self.game.seated(**chance.pick(self.game.spec.all_seatings()))
        state = self.code.start(setting, *seated.start_arguments)
        for _ in range(chance.pick(range(_LONGEST_SITUATION))):
            legal = self.code.legal_actions(setting, state)
            after = self.code.successor(setting, state, chance.pick(legal)) if legal else state
            if not self.code.end(setting, after, None) and not chance.one_in(10):
                break
            state = after
        return state, self.attempt(setting, state, chance)

    def attempt(self, setting: Any, state: Any, chance: Chance) -> Any:
        """Looks for an action that breaks one chosen rule alone. It settles for any other."""
        legal, kinds = self.code.legal_actions(setting, state), list(self.definition.kinds.values())
        wanted, judged, _ = chance.pick([*self.rules, (None, tuple(it.type for it in kinds), None)])
        kinds, best = [it for it in kinds if it.type in judged], None
        for _ in range(_TRIES_FOR_AN_ATTEMPT):
            kind = chance.pick(kinds)
            action = kind.drawn(chance)
            if legal and type(near := chance.pick(legal)) is kind.type and chance.one_in(2):
                action = kind.changed(near, chance)
            broken = list(self._broken_rules(setting, state, action))
            if broken == [wanted] or not (broken or legal):
                return action
            best = action if best is None or len(broken) == 1 else best
        return best

    def broken(self, setting: Any, state: Any, action: Any) -> Iterator[str]:
        if not self.code.end(setting, state, action):
            yield self.end_rule
        yield from self._broken_rules(setting, state, action)

    def _broken_rules(self, setting: Any, state: Any, action: Any) -> Iterator[str]:
        for id, kinds, allows in self.rules:
            with suppress(Exception):  # a rule may rely on those before it
                if isinstance(action, kinds) and not allows(setting, state, action):
                    yield id

    def features(self, setting: Any, state: Any, action: Any, after: Any) -> Iterator[Feature]:
        trace = self.tracer.trace(setting, state, action)
        yield from map(self.feature, branches_of(action, trace))
        yield from (Feature(rule, rule, "detail") for rule in trace.rules)

    def basic_rules(self, state: Any, action: Any) -> list[str]:
        """The rules that judge this kind of action, the most particular first."""
        judging = [it for it in reversed(self.rules) if isinstance(action, it.kinds)]
        return [it.id for it in sorted(judging, key=lambda it: len(it.kinds))] or [self.end_rule]
