"""What a comparison knows of Diabolo."""

from collections.abc import Iterator

from regelwerk.diabolo.pieces import START, Colour, Field, Position, Setting
from regelwerk.subset import replace_one
from regelwerk_proofs.search.diabolo.routes import path_over

PIECES = "pieces, counting figures and stones"

# Facts that some interpretations keep from the start on. Each is proved before it is used.
LASTING_FACTS = ()


def plainer(setting: Setting, position: Position) -> Iterator[Position]:
    """Positions of the same size that are easier to read. Some may be invalid.

    They have a lower throw, one more figure on start, or the mover just behind the crossed bridges.
    """
    for throw in range(1, position.throw):
        yield position._replace(throw=throw)
    for colour, fields in enumerate(position.figures):
        if colour != position.turn or position.phase not in ("put", "shift"):
            yield from (_moved(position, colour, field, START) for field in sorted(set(fields) - {START}))
    mover = position.figures[position.turn]
    if position.crossed and position.crossed == position.stones:
        path = path_over(setting, position, len(position.crossed))
        if path and path[-1] not in mover:
            bridges = tuple(sorted(setting.board.greens.intersection(path)))
            yield _moved(position, position.turn, mover[0], path[-1])._replace(
                stones=bridges, crossed=bridges
            )


def _moved(position: Position, colour: Colour, source: Field, target: Field) -> Position:
    figures = list(position.figures)
    figures[colour] = replace_one(figures[colour], source, target)
    return position._replace(figures=tuple(figures))
