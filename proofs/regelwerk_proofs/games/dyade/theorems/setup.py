"""The start. It is reconstructed from the squares that it fills, which leave no choice."""

from collections.abc import Iterator

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade.pieces import SILVER, Position, Readings, Setting, Square
from regelwerk_proofs.games.dyade.theorems.predicates import Army, Chain, ends, golds, stands_on
from regelwerk_proofs.prover.theorem import theorem


def pairings(squares: frozenset[Square]) -> Iterator[list[Chain]]:
    """Every way to join all the squares in pairs of diagonal neighbours, each sorted."""
    if not squares:
        yield []
        return
    low = min(squares)
    for high in squares & {Square(low.rank + 1, low.file - 1), Square(low.rank + 1, low.file + 1)}:
        for rest in pairings(squares - {low, high}):
            yield [(low, high), *rest]


def home_squares(ranks: range, parity: int) -> frozenset[Square]:
    return frozenset(
        Square(rank, file) for rank in ranks for file in range(1, 9) if (rank + file) % 2 == parity
    )


def is_only_pairing(start: Position) -> bool:
    silver, black = (start.own, start.enemy) if start.turn == SILVER else (start.enemy, start.own)
    homes = ((silver, home_squares(range(1, 5), 0)), (black, home_squares(range(8, 12), 1)))
    return all(list(pairings(home)) == [sorted(map(ends, army))] for army, home in homes)


def fills_home(army: Army, ranks: range, parity: int) -> bool:
    squares = tuple(
        Square(rank, file) for rank in ranks for file in range(1, 9) if (rank + file) % 2 == parity
    )
    return len(army) == 8 and golds(army) == 0 and all(stands_on(army, square) for square in squares)


@theorem("start")
def the_start(position: Position) -> bool:
    """Silver begins. Eight plain dyades of Silver's fill its colour on ranks 1 to 4, and eight of Black's its
    colour on ranks 8 to 11. Each side has its spare gold."""
    is_filled = fills_home(position.own, range(1, 5), 0) and fills_home(position.enemy, range(8, 12), 1)
    return position.turn == SILVER and is_filled and position.own_spare and position.enemy_spare


@theorem("exhaustive")
def only_pairing(rules: RulesInForce) -> bool:
    """The set-up is the only way to fill each side's colour on its four home ranks with dyades."""
    mixes = (mix.values() for mix in rules.spec.all_mixes())
    return all(map(is_only_pairing, {rules.code.setup(Setting(Readings._make(mix))) for mix in mixes}))
