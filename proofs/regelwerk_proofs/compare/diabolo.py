"""What a comparison knows of Diabolo."""

from collections.abc import Iterator

from regelwerk.diabolo.pieces import START, Position
from regelwerk.subset import replace_one

PIECES = "pieces, counting figures and stones"

# Facts that some interpretations keep from the start on. Each is proved before it is used.
LASTING_FACTS = ()


def plainer(position: Position) -> Iterator[Position]:
    """Positions of the same size with a lower throw, or one more figure on start. Some may be invalid."""
    for throw in range(1, position.throw):
        yield position._replace(throw=throw)
    for colour, fields in enumerate(position.figures):
        for field in sorted(set(fields) - {START}):
            figures = list(position.figures)
            figures[colour] = replace_one(fields, field, START)
            yield position._replace(figures=tuple(figures))
