"""Makes a game's suite: its scenarios, starts, a tour of the board, chosen situations, and whole games."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from operator import ne
from typing import Any

from regelwerk.game.boards import shipped_boards
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import read_data
from regelwerk.language.chance import Chance
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.suites.choosing import Candidate, Coverage, Trait, fewest, traits_of
from regelwerk_tools.suites.derived_hints import hints_of
from regelwerk_tools.suites.games import game_vector, play_to_win, played_games, start_of, start_vectors
from regelwerk_tools.suites.oracle import Finding, Oracle
from regelwerk_tools.suites.scenarios import agreed_scenarios, scenarios_of
from regelwerk_tools.suites.vector import KINDS, Suite, Vector

# After so many drawn vectors in a row that the suite has already, a small game is taken to have no more.
MOST_REPEATS = 2000


def generate(plugin: Plugin, seed: int = 0, count: int = 0, reporter: Reporter = SILENT) -> Suite:
    """Makes a game's suite, with `count` more vectors that are drawn at random."""
    steps = hints_of(plugin).tries + count
    with reporter.progress(f"Making vectors for {plugin.name}", steps or None) as advance:
        maker, vectors = _Maker(plugin, seed, advance), dict[str, Vector]()
        for vector in (*maker.scenarios(), *maker.starts(), *maker.situations(), *maker.games()):
            vectors.setdefault(vector.id, vector)
        wanted, repeats, extras = len(vectors) + count, 0, maker.extras()
        while len(vectors) < wanted and repeats < MOST_REPEATS:
            vector = next(extras)
            repeats = repeats + 1 if vector.id in vectors else 0
            vectors.setdefault(vector.id, vector)
            advance(not repeats)
        if len(vectors) < wanted:
            reporter.note(
                f"{plugin.name} is small: only {count - wanted + len(vectors):,} more vectors turned up"
            )
    ordered = sorted(vectors.values(), key=lambda vector: (KINDS.index(vector.kind), vector.id))
    return Suite(plugin, maker.suite.boards, ordered, {"seed": seed, "count": count})


class _Maker:
    def __init__(self, plugin: Plugin, seed: int, advance: Callable[[], None]) -> None:
        self.plugin, self.game, self.seed, self.advance = plugin, plugin.name, seed, advance
        self.hints, self.mixes = hints_of(plugin), plugin.mixes
        # Boards are given as their files have them: with spaces in the rings, and without optional keys.
        boards = shipped_boards(plugin)
        self.suite = Suite(plugin, boards | {board["name"]: board for board in self.hints.boards}, [])
        names: list[str | None] = [*self.suite.boards] or [None]
        self.oracles = {name: Oracle(self.suite.model(name), name) for name in names}
        self.usual, *others = self.oracles.values()
        # The usual board gets a third of all tries, since many ports know no other.
        self.rota = [self.usual] * (len(others) // 2 or 1) + others

    def scenarios(self) -> Iterator[Vector]:
        for scenario in agreed_scenarios(self.plugin):
            vector = self.oracles[scenario.board].widest_vector(
                scenario.state, scenario.action, scenario.game.readings
            )
            rules = vector.rules if vector.illegal else list(dict.fromkeys((scenario.rule, *vector.rules)))
            yield vector._replace(id=scenario.id, sentence=scenario.sentence["en"], rules=rules)

    def starts(self) -> Iterator[Vector]:
        for oracle in self.oracles.values():
            for seating in self.plugin.spec.all_seatings():
                yield from start_vectors(oracle, seating)
            yield from self._legal_vectors(oracle, start_of(oracle, self.plugin.spec.all_seatings()[0]))

    def situations(self) -> Iterator[Vector]:
        chance, seen = Chance(self.game, "situations", self.seed), Coverage()
        candidates: list[Candidate] = []
        for oracle in self.oracles.values():
            for state, action in self.hints.tour(oracle.game.setting, chance):
                if action is None:
                    yield from self._legal_vectors(oracle, state)
                else:
                    candidates += self._candidates(oracle, state, action, seen)
        for scenario in scenarios_of(self.plugin):
            candidates += self._candidates(
                self.oracles[scenario.board], scenario.state, scenario.action, seen
            )
        for oracle in islice(cycle(self.rota), self.hints.tries):
            mix = chance.pick(self.mixes.all)
            setting = self.suite.model(oracle.board, mix).setting
            state, action = self.hints.situation(setting, chance)
            traits = self._traits(oracle, oracle.examine(setting, state, action))
            if seen.lacks(traits, self.mixes.matching(mix)):
                candidates += self._candidates(oracle, state, action, seen)
            self.advance()
        chosen = fewest(candidates, Coverage())
        for oracle, state, action, finding, box, _ in chosen:
            boxes = [box] if oracle.has_own_hints else oracle.widened(state, action, finding, box)
            yield from (oracle.action_vector(state, action, finding, it) for it in boxes)
        yield from self._legal_sets_for(chosen)

    def games(self) -> Iterator[Vector]:
        """Seed 0 has the games that are written down. Another plays new ones under the same conditions."""
        chance = Chance(self.game, "games", self.seed)
        if not self.plugin.is_shipped:
            yield from played_games(self.usual, chance)
            return
        for index, written in enumerate(read_data(self.plugin.data / "games.toml")["games"]):
            oracle, readings = self.oracles[written.get("board")], written.get("readings")
            seating = {key: written[key] for key in ("players", "first") if key in written}
            among = self.mixes.matching({} if readings is None else self.plugin.spec.mix(readings))
            if self.seed == 0:
                actions = list(map(oracle.game.parse_action, written["actions"].split()))
            else:
                actions = play_to_win(oracle, seating, index, among, chance)
            yield game_vector(oracle, seating, actions, among)

    def extras(self) -> Iterator[Vector]:
        """Draws vectors without end: a situation's action, or now and then its legal set, under any mix."""
        chance = Chance(self.game, "extras", self.seed)
        for oracle in cycle(self.rota):
            mix = chance.pick(self.mixes.all)
            state, action = self.hints.situation(self.suite.model(oracle.board, mix).setting, chance)
            vector = oracle.widest_vector(state, None if chance.one_in(4) else action, mix)
            yield from [] if vector.tags else [vector]

    def _traits(self, oracle: Oracle, finding: Finding) -> list[Trait]:
        return traits_of(oracle.board, oracle is self.usual, finding, any_order=not oracle.has_own_hints)

    def _candidates(self, oracle: Oracle, state: Any, action: Any, seen: Coverage) -> Iterator[Candidate]:
        findings = list(oracle.findings(state, action, oracle.validity(state)[0]))
        for finding, box in findings:
            traits = self._traits(oracle, finding)
            if not self.plugin.has("vector_hints") and not finding.tests_order:
                # Where readings decide an action, each side of that is wanted, whichever branches it takes.
                others = (
                    it for it, _ in findings if (it.after, it.ending) != (finding.after, finding.ending)
                )
                traits += [
                    (finding.broken, it.broken, it.ending, self._changed(finding, it)) for it in others
                ]
            seen.add(traits, box)
            yield Candidate(oracle, state, action, finding, box, traits)

    @staticmethod
    def _changed(one: Finding, other: Finding) -> tuple[bool, ...]:
        """For each field, whether two results differ in it."""
        return tuple(map(ne, one.after or (), other.after or ()))

    def _legal_vectors(self, oracle: Oracle, state: Any) -> Iterator[Vector]:
        for actions, box in oracle.legal_sets(state, oracle.validity(state)[0]):
            yield oracle.legal_vector(state, actions, box)

    def _legal_sets_for(self, chosen: list[Candidate]) -> Iterator[Vector]:
        """Shows the traits again in legal sets: a port may list actions by other code than judges them."""
        plain = [one._replace(traits=self._traits_for_legal_set(one)) for one in chosen]
        coverage = Coverage()
        for oracle, state, action, finding, among, traits in fewest(plain, Coverage()):
            about = oracle.rules_of(state, action, finding)
            for actions, box in oracle.legal_sets(state, oracle.validity(state)[0]):
                if coverage.lacks(traits, box & among):
                    coverage.add(traits, box & among)
                    yield oracle.legal_vector(state, actions, box, about, action)

    def _traits_for_legal_set(self, one: Candidate) -> list[Trait]:
        oracle, finding = one.oracle, one.finding
        if finding.tests_order:
            return []
        # No list of actions is ever in danger of having one that is far from legal.
        near = not finding.broken or one.action in oracle.code.actions_to_try(oracle.game.setting, one.state)
        told = [feature.text for feature in finding.features if feature.role == "told"] if near else []
        places = [*told, ""] if oracle is self.usual else [oracle.board] if near else []
        return [(finding.broken[:1], place) for place in places]
