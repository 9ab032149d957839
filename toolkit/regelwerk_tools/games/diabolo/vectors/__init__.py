"""What the vectors of Diabolo should show, and how the mutator measures them.

It may import Diabolo's rules, `suites` and `mutation`.
"""

from collections.abc import Iterator

from regelwerk.games.diabolo.pieces import BLUE, COLOURS, START, VIOLET, Action, Position, Setting
from regelwerk.games.diabolo.terms import is_playing, with_figures
from regelwerk.language.subset import replace_one
from regelwerk_tools.games.diabolo.vectors import boards, broken_rules, features, situations
from regelwerk_tools.mutation.mutants import MutationHints
from regelwerk_tools.suites.hints import VectorHints


def is_real(setting: Setting, position: Position) -> bool:
    """No figure and no stone is missing."""
    dealt = sum(setting.board.stones for fields in position.figures if fields)
    full = all(len(fields) == setting.board.figures for fields in position.figures if fields)
    return full and len(position.stones) + sum(position.hands) == dealt


def simpler(setting: Setting, position: Position) -> Iterator[Position]:
    """Takes players away, or puts a figure back on start."""
    for colour in (VIOLET, BLUE):
        if is_playing(position, colour):
            fewer = with_figures(position, colour, ())
            fewer = fewer._replace(hands=tuple(0 if c == colour else position.hands[c] for c in COLOURS))
            surplus = setting.board.stones - position.hands[colour]
            for at in range(len(position.stones) - surplus + 1):
                yield fewer._replace(stones=position.stones[:at] + position.stones[at + surplus :])
    for colour, fields in enumerate(position.figures):
        for field in dict.fromkeys(it for it in fields if it != START):
            yield with_figures(position, colour, replace_one(fields, field, START))


def acting(position: Position, action: Action, after: Position) -> list[str]:
    others = (colour for colour in COLOURS if colour != position.turn)
    acts = {
        "diabolo.faces": action.kind == "roll",
        "diabolo.send-back": any(after.figures[colour] != position.figures[colour] for colour in others),
        "diabolo.next-player": after.phase == "roll",
        "diabolo.wins": after.phase == "over",
    }
    return [rule for rule, does in acts.items() if does]


HINTS = VectorHints(
    tries=18_000,
    is_real=is_real,
    situation=situations.situation,
    tour=situations.tour,
    attempt=situations.attempt,
    broken=broken_rules.broken,
    companions=broken_rules.companions,
    features=features.features,
    basic_rules=features.basic_rules,
    simpler=simpler,
    acting=acting,
    boards=boards.BOARDS,
)


MUTATION_HINTS = MutationHints(
    twins=(("source", "target"), ("ring", "number")),
    usually_enough=(
        "seating",
        "figures-on-board",
        "off-bare-green",
        "crossed-are-free-bridges",
        "throw-fits-phase",
    ),
    # Of its board, a start depends on the numbers of figures and stones alone.
    boards=[{"figures": figures, "stones": stones} for figures in (1, 2, 3, 4) for stones in (1, 2, 3)],
)
