"""Makes a game's suite: its scenarios, starts, a tour of the board, chosen situations, and whole games."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

from regelwerk.spec import read_data
from regelwerk_tools.vectors.asking import Finding, Oracle
from regelwerk_tools.vectors.chance import Chance
from regelwerk_tools.vectors.choosing import Candidate, Coverage, Trait, fewest, traits_of
from regelwerk_tools.vectors.games import game_vector, start_of, start_vector
from regelwerk_tools.vectors.mixes import DEFAULT, mixes_of
from regelwerk_tools.vectors.part import part_of
from regelwerk_tools.vectors.vector import KINDS, Suite, Vector


def generate(game: str, seed: int = 0, count: int = 0, advance: Callable[[], None] = lambda: None) -> Suite:
    """`count` more vectors are drawn at random. `advance` is called `steps(game, count)` times."""
    maker = _Maker(game, seed, advance)
    vectors: dict[str, Vector] = {}
    for vector in (*maker.scenarios(), *maker.starts(), *maker.situations(), *maker.games()):
        vectors.setdefault(vector.id, vector)
    extras = (vector for vector in maker.extras() if vector.id not in vectors)
    for vector in islice(extras, count):
        vectors[vector.id] = vector
        advance()
    ordered = sorted(vectors.values(), key=lambda vector: (KINDS.index(vector.kind), vector.id))
    return Suite(game, maker.suite.boards, ordered, {"seed": seed, "count": count})


def steps(game: str, count: int) -> int:
    return part_of(game).TRIES + count


class _Maker:
    def __init__(self, game: str, seed: int, advance: Callable[[], None]) -> None:
        self.game, self.seed, self.advance = game, seed, advance
        self.part, self.mixes = part_of(game), mixes_of(game)
        self.suite = Suite(game, self.part.boards(), [])
        names: list[str | None] = [*self.suite.boards] or [None]
        self.oracles = {name: Oracle(self.suite.model(name), name) for name in names}
        self.usual, *others = self.oracles.values()
        # The usual board gets a third of all tries, since many ports know no other.
        self.rota = [self.usual] * (len(others) // 2 or 1) + others

    def scenarios(self) -> Iterator[Vector]:
        for scenario in read_data(self.game, "scenarios.toml")["scenarios"]:
            oracle = self.oracles[scenario.get("board")]
            game = oracle.game.with_readings(scenario.get("readings", {}))
            state, action = game.parse_position(scenario["position"]), game.parse_action(scenario["action"])
            own, (real, study) = self.mixes.matching(game.readings), oracle.footing(state)
            found = oracle.findings(state, action, real if real & own else study)
            finding, box = next(pair for pair in found if pair[1] & own)
            vector = oracle.action_vector(state, action, finding, box, study=not real & own)
            if any(getattr(vector, key) != scenario.get(key) for key in ("result", "illegal", "winner")):
                raise AssertionError(f"the model contradicts the scenario {scenario['id']}")
            rules = vector.rules if vector.illegal else list(dict.fromkeys((scenario["rule"], *vector.rules)))
            yield vector._replace(id=scenario["id"], sentence=scenario["sentence"]["en"], rules=rules)

    def starts(self) -> Iterator[Vector]:
        for oracle in self.oracles.values():
            yield from (start_vector(oracle, seating) for seating in self.part.seatings())
            yield from self._legal_vectors(oracle, start_of(oracle, self.part.seatings()[0]))

    def situations(self) -> Iterator[Vector]:
        chance, seen = Chance(self.game, "situations", self.seed), Coverage()
        candidates: list[Candidate] = []
        for oracle in self.oracles.values():
            for state, action in self.part.tour(oracle.game.setting, chance):
                if action is None:
                    yield from self._legal_vectors(oracle, state)
                else:
                    candidates += self._candidates(oracle, state, action, seen)
        for oracle, state, action in self._scenario_situations():
            candidates += self._candidates(oracle, state, action, seen)
        for oracle in islice(cycle(self.rota), self.part.TRIES):
            mix = chance.pick(self.mixes.all)
            setting = self.suite.model(oracle.board, mix).setting
            state, action = self.part.situation(setting, chance)
            traits = self._traits(oracle, oracle.examine(setting, state, action))
            if seen.lacks(traits, self.mixes.matching(mix)):
                candidates += self._candidates(oracle, state, action, seen)
            self.advance()
        chosen = fewest(candidates, Coverage())
        yield from (one.oracle.action_vector(one.state, one.action, one.finding, one.box) for one in chosen)
        yield from self._legal_sets_for(chosen)

    def games(self) -> Iterator[Vector]:
        """Games that hold under every mix, games by the default readings, and one for each other value."""
        chance, seatings = Chance(self.game, "games", self.seed), self.part.seatings()
        values = [(name, value) for name, having in self.mixes.having.items() for value in list(having)[1:]]
        singles = [self.mixes.matching(self.mixes.all[0] | {name: value}) for name, value in values]
        plans = [(oracle, self.mixes.every) for oracle in (self.usual, *self.oracles.values())][:4]
        plans += [(oracle, DEFAULT) for oracle in (self.usual, *self.oracles.values())]
        plans += zip(cycle(self.rota), singles)
        for index, (oracle, among) in enumerate(plans):
            seating = seatings[index * 2 % len(seatings)]
            colours = oracle.game.colours_in(start_of(oracle, seating))
            yield game_vector(oracle, seating, colours[index % len(colours)], among, chance)

    def extras(self) -> Iterator[Vector]:
        """Endless. It takes a situation's action, or now and then its legal set, under a random mix."""
        chance = Chance(self.game, "extras", self.seed)
        for oracle in cycle(self.rota):
            mix = chance.pick(self.mixes.all)
            state, action = self.part.situation(self.suite.model(oracle.board, mix).setting, chance)
            own, (real, _) = self.mixes.matching(mix), oracle.footing(state)
            if chance.one_in(4):
                yield from (
                    oracle.legal_vector(state, *it) for it in oracle.legal_sets(state, real) if it[1] & own
                )
                continue
            for finding, box in oracle.findings(state, action, real):
                if box & own and not finding.tests_order:
                    yield oracle.action_vector(state, action, finding, box)

    def _scenario_situations(self) -> Iterator[tuple[Oracle, Any, Any]]:
        for scenario in read_data(self.game, "scenarios.toml")["scenarios"]:
            oracle = self.oracles[scenario.get("board")]
            game = self.suite.model(oracle.board, oracle.game.spec.mix(scenario.get("readings", {})))
            yield oracle, game.parse_position(scenario["position"]), game.parse_action(scenario["action"])

    def _traits(self, oracle: Oracle, finding: Finding) -> list[Trait]:
        return traits_of(oracle.board, oracle is self.usual, finding)

    def _candidates(self, oracle: Oracle, state: Any, action: Any, seen: Coverage) -> Iterator[Candidate]:
        for finding, box in oracle.findings(state, action, oracle.footing(state)[0]):
            traits = self._traits(oracle, finding)
            seen.add(traits, box)
            yield Candidate(oracle, state, action, finding, box, traits)

    def _legal_vectors(self, oracle: Oracle, state: Any) -> Iterator[Vector]:
        for actions, box in oracle.legal_sets(state, oracle.footing(state)[0]):
            yield oracle.legal_vector(state, actions, box)

    def _legal_sets_for(self, chosen: list[Candidate]) -> Iterator[Vector]:
        """A port may list actions by other code than it judges them by, so legal sets show traits again."""
        plain = [one._replace(traits=self._traits_for_legal_set(one)) for one in chosen]
        coverage = Coverage()
        for oracle, state, action, finding, among, traits in fewest(plain, Coverage()):
            about = oracle.rules_of(state, action, finding)
            for actions, box in oracle.legal_sets(state, oracle.footing(state)[0]):
                if coverage.lacks(traits, box & among):
                    coverage.add(traits, box & among)
                    yield oracle.legal_vector(state, actions, box, about, action)

    def _traits_for_legal_set(self, one: Candidate) -> list[Trait]:
        oracle, finding = one.oracle, one.finding
        if finding.tests_order:
            return []
        # No list of actions is ever in danger of having one that is far from legal.
        near = not finding.broken or one.action in oracle.code.actions_to_try(oracle.game.setting, one.state)
        told = [note.text for note in finding.notes if note.role == "told"] if near else []
        places = [*told, ""] if oracle is self.usual else [oracle.board] * near
        return [(finding.broken[:1], place) for place in places]
