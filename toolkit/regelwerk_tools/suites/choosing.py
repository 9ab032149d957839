"""Picks, from many situations, a few that between them show every trait under every mix where it was seen."""

from collections.abc import Hashable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from regelwerk.game.values import Action, Position
from regelwerk_tools.suites.oracle import Oracle

Trait = Hashable


class Candidate(NamedTuple):
    oracle: Oracle
    state: Position
    action: Action
    box: int
    traits: Sequence[Trait]


class Coverage:
    """The mixes under which each trait has been shown."""

    def __init__(self) -> None:
        self._shown: dict[Trait, int] = {}

    def lacks(self, traits: Iterable[Trait], box: int) -> bool:
        return any(box & ~self._shown.get(trait, 0) for trait in traits)

    def gain(self, traits: Iterable[Trait], box: int) -> int:
        return sum((box & ~self._shown.get(trait, 0)).bit_count() for trait in traits)

    def add(self, traits: Iterable[Trait], box: int) -> None:
        for trait in traits:
            self._shown[trait] = self._shown.get(trait, 0) | box


def fewest(candidates: Sequence[Candidate], coverage: Coverage) -> list[Candidate]:
    """Solves the set cover greedily. A gain only ever falls, so only the leader's is worked out anew."""
    heap = [(-coverage.gain(one.traits, one.box), index) for index, one in enumerate(candidates)]
    heapify(heap)
    chosen = []
    while heap:
        _, index = heappop(heap)
        candidate = candidates[index]
        gain = coverage.gain(candidate.traits, candidate.box)
        if gain and heap and (-gain, index) > heap[0]:
            heappush(heap, (-gain, index))
        elif gain:
            coverage.add(candidate.traits, candidate.box)
            chosen.append(candidate)
    return chosen
