"""What is worth testing in a game that brings no hints, from its types and the branches of its rules."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any

from regelwerk import InvalidGame, load
from regelwerk.chance import Chance
from regelwerk.game import AnyGame
from regelwerk.plugin import Plugin
from regelwerk_tools.coverage.branches import Tracer
from regelwerk_tools.coverage.steering import Ply, Steering, branches_of
from regelwerk_tools.vectors.hints import Feature, VectorHints

# The tour's positions from play, its changed ones, and the most whose actions it lists for their own sake.
PLIES, CHANGES, MOST_LISTS = 6000, 4000, 400
_TRIES_FOR_AN_ATTEMPT, _LONGEST_SITUATION = 12, 150


@cache
def hints_of(plugin: Plugin) -> VectorHints:
    if plugin.has("vector_hints"):
        hints: VectorHints = plugin.part("vector_hints")
        return hints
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


class _Derived:
    def __init__(self, plugin: Plugin) -> None:
        self.game, self.definition = load(plugin), plugin.definition
        self.code, self.tracer = self.game.rules.code, Tracer(self.game.rules)
        self.end_rule = f"{plugin.name}.end"
        self.rules = [
            (rule.id, self.definition.judged_by(self.definition.file.functions[rule.function_name]))
            for rule in plugin.spec.rules.values()
            if rule.refuses and rule.id != self.end_rule
        ]
        self._features: dict[Hashable, Feature] = {}

    def tour(self, setting: Any, chance: Chance) -> Iterator[tuple[Any, Any]]:
        """Yields what is met for the first time: branches, ways to end, and actions on a list."""
        listed, ends, lists = set[Hashable](), set[Hashable](), 0
        for _, _, state, legal, news in self._plies(chance):
            for action, trace in news:
                yield state, action
                # A port is asked who has won only together with the legal actions.
                ending = {it for it in trace.branches if it[0] in ("winner", "is_draw")}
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
            remarkable += [ply] * bool(ply.news)
            yield ply
        for _ in range(CHANGES):
            game, state = chance.pick(steering.games), chance.pick(remarkable).state
            for _ in range(chance.pick((1, 2, 4))):
                state = self.definition.positions.changed(state, chance)
            # That rules fail in a position which no game may reach is for `prove` to report.
            with suppress(InvalidGame):
                if not game.broken_condition(state):
                    tried = steering.tried(game, state, game.legal_actions(state))
                    news = [it for it in tried if steering.is_new(game, *it)]
                    remarkable += [ply := Ply(game, (), state, (), news)] * bool(news)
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
        wanted, judged = chance.pick([*self.rules, (None, tuple(it.type for it in kinds))])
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
        yield from [self.end_rule] * (not self.code.end(setting, state, action))
        yield from self._broken_rules(setting, state, action)

    def _broken_rules(self, setting: Any, state: Any, action: Any) -> Iterator[str]:
        for id, kinds in self.rules:
            with suppress(Exception):  # a rule may rely on those before it
                if isinstance(action, kinds) and not self.game.rules.function(id)(setting, state, action):
                    yield id

    def features(self, setting: Any, state: Any, action: Any, after: Any) -> Iterator[Feature]:
        trace = self.tracer.trace(setting, state, action)
        for branch in branches_of(action, trace):
            yield self._features.setdefault(branch, Feature(str(len(self._features)), None, "detail"))
        yield from (Feature(rule, rule, "detail") for rule in trace.rules)

    def basic_rules(self, state: Any, action: Any) -> list[str]:
        """The rules that judge this kind of action, the most particular first."""
        judging = sorted(
            (it for it in reversed(self.rules) if isinstance(action, it[1])), key=lambda it: len(it[1])
        )
        return [id for id, _ in judging] or [self.end_rule]
