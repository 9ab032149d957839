"""Every valid Diabolo board at once."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    MOST_FIELDS,
    MOST_FIGURES,
    MOST_RINGS,
    MOST_STONES,
    NOWHERE,
    OUTER_RING,
    START,
    Field,
)
from regelwerk.language.domains import domain_of
from regelwerk_proofs.symbolic.arithmetic import add, at_most, by_cases
from regelwerk_proofs.symbolic.terms import (
    Bool,
    Int,
    all_of,
    and_,
    any_of,
    application,
    implies,
    integer,
    not_,
    pick_bool,
    pick_int,
)
from regelwerk_proofs.symbolic.unknowns import unknown
from regelwerk_proofs.symbolic.values import Fault, Seq, Table, Value, equal, is_number, merge


def between(low: Int, value: Int, high: Int) -> Bool:
    return and_(at_most(low, value), at_most(value, high))


def _is_pair(value: Value) -> bool:
    return isinstance(value, tuple) and len(value) == 2


def _is_field(value: Value) -> bool:
    return _is_pair(value) and all(map(is_number, value))


def _some_fields(has: Callable[[Int, Int], Bool]) -> Table:
    def any_item(name: str) -> tuple[Bool, Value]:
        return has(*(field := unknown(domain_of(Field), name))), field

    return Table(lambda field: _is_field(field) and has(*field), any_item=any_item)


class AnyBoard:
    """An unknown board: it has the attributes of a `Board` that the rules use, over unknown functions.

    Whatever those functions are, the board is well formed around each field. Of what a board must meet as
    a whole, only `has_room` may be assumed: not an entry for each colour, nor a link to the centre.
    """

    def __init__(self) -> None:
        self.rings = integer("board.rings", 2, MOST_RINGS)
        self.figures = integer("board.figures", 1, MOST_FIGURES)
        self.stones = integer("board.stones", 1, MOST_STONES)
        self.sizes = Table(lookup=self._size_at)
        has, is_green = (
            by_cases(lambda *field: self._has(field)),
            by_cases(lambda *field: self._is_green(field)),
        )
        self.fields = _some_fields(has)
        self.greens = Table(lambda field: _is_field(field) and is_green(*field))
        self.links = Table(lambda pair: _is_pair(pair) and all(map(_is_field, pair)) and self._links(*pair))
        self.entries = Table(lambda pair: _is_pair(pair) and _is_field(pair[1]) and self._enters(*pair))
        self.gates = Table(
            lookup=lambda colour: (between(0, colour, 3), _some_fields(lambda *it: self._enters(colour, it)))
        )
        self.inward = Table(lookup=lambda ring: (True, Table(lookup=partial(self._link_at, ring))))
        # Fields off the outer ring: as many as the board must have, to take all pieces.
        self.inner = Seq(
            [
                (
                    at_most(n // len(COLOURS) + 1, add(self.figures, self.stones)),
                    unknown(domain_of(Field), f"inner.{n}"),
                )
                for n in range(len(COLOURS) * (MOST_FIGURES + MOST_STONES))
            ],
            "prefix",
        )

    def has_room(self) -> Bool:
        """That `inner` has distinct ring fields off the outer ring. Loading a board checks that."""
        slots = self.inner.slots
        apart = all_of(not_(equal(one, other)) for (_, one), (_, other) in combinations(slots, 2))
        are_inner = (
            implies(is_there, and_(self.is_ring_field(it), at_most(OUTER_RING + 1, it.ring)))
            for is_there, it in slots
        )
        return all_of((apart, *are_inner))

    def size(self, ring: Int) -> Int:
        return pick_int(between(1, ring, self.rings), application("board.size", [ring], (3, MOST_FIELDS)), 0)

    def _size_at(self, ring: Value) -> tuple[Bool, Int]:
        if not is_number(ring):
            raise Fault
        count = CENTRE.ring + 1
        return between(-count, ring, count - 1), self.size(pick_int(at_most(0, ring), ring, add(ring, count)))

    def is_ring_field(self, field: Value) -> Bool:
        ring, number = field
        size = application("board.size", [ring], (3, MOST_FIELDS))
        return and_(between(1, ring, self.rings), between(1, number, size))

    def _has(self, field: Value) -> Bool:
        return any_of((equal(field, START), equal(field, CENTRE), self.is_ring_field(field)))

    def _is_green(self, field: Value) -> Bool:
        # What is off the board may be green: no rule asks, and without sizes this is pure equality reasoning.
        on_a_ring = and_(not_(equal(field, START)), not_(equal(field, CENTRE)))
        return and_(on_a_ring, application("board.green", field))

    def _on_next_ring(self, here: Value) -> Value:
        return Field._make((add(here[0], 1), application("board.inward", here, (1, MOST_FIELDS))))

    def _inward(self, here: Value) -> Value:
        return merge(equal(here[0], self.rings), CENTRE, self._on_next_ring(here))

    def _link_at(self, ring: Int, number: Int) -> tuple[Bool, Value]:
        here = Field._make((ring, number))
        return self.is_ring_field(here), merge(
            self._links(here, self._inward(here)), self._inward(here), NOWHERE
        )

    def _links(self, here: Value, there: Value) -> Bool:
        next_ring = and_(equal(there, self._on_next_ring(here)), self.is_ring_field(there))
        arrives = pick_bool(equal(here[0], self.rings), equal(there, CENTRE), next_ring)
        return all_of((self.is_ring_field(here), application("board.linked", here), arrives))

    def _enters(self, colour: Value, field: Value) -> Bool:
        if not is_number(colour):
            return False
        yellow = and_(self.is_ring_field(field), not_(self._is_green(field)))
        listed = application("board.entry", [colour, field[1]])
        return all_of((between(0, colour, 3), equal(field[0], OUTER_RING), yellow, listed))
