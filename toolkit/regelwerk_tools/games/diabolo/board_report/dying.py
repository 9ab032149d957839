"""Whether a real game can die. docs/manual/dead-positions.md gives the argument for "no" in full."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, product
from random import Random
from typing import NamedTuple

from regelwerk.games.diabolo.dead import walk
from regelwerk.games.diabolo.explain import DiaboloGame
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.diabolo.pieces import CENTRE, COLOUR_NAMES, RED, START, Colour, Field, Position
from regelwerk.games.diabolo.routes import routes_to
from regelwerk.games.diabolo.space import next_fields
from regelwerk.text import in_words
from regelwerk.translations import Text
from regelwerk_proofs.search import Line, game_reaching
from regelwerk_proofs.search.guide import Score

_WALKING_HOME = (
    "The one nearest the centre can then win with throws of one: it takes up each barrier by landing on it, "
    "no figure of its own is in its way, and every opponent has a throw that need not capture it. No "
    "reading forbids any of this."
)
_PLANS, _EFFORT = 3, 40_000
_FAR = 100  # in steps

Plan = dict[Colour, frozenset[Field]]


def seats_in(game: DiaboloGame) -> tuple[Colour, ...]:
    return tuple(map(COLOUR_NAMES.index, game.colours))


class Deadlock(NamedTuple):
    """Whether a game can die, or None if that is undecided. `line` is a game that ends in a dead position."""

    can_die: bool | None
    reason: str
    line: Line | None = None


def find_deadlock(game: DiaboloGame, seed: int = 0) -> Deadlock:
    # The argument counts on every move and throw that our rules allow, and on our way to win.
    changed = sorted((game.rules.changed - {"diabolo.deal"}).union(rule.id for rule in game.rules.added))
    if reason := _why_never(game):
        doubt = f"Under our rules no game could. That argument does not cover {in_words(changed)}."
        return Deadlock(None, doubt) if changed else Deadlock(False, reason)
    if line := _death_in_setup(game) or _death_in_play(game, seed):
        return Deadlock(True, (game.why_dead(line.after) or Text(""))["en"], line)
    return Deadlock(
        None,
        "Figures can come to fields from which they need a bridge, so the argument that somebody can always "
        "walk home fails; but no game was found that ends in a dead position.",
    )


def reachable_fields(game: DiaboloGame) -> set[Field]:
    """The fields that steps lead to from the players' starts, with a bridge wherever one may lie."""
    return set().union(*(walk(game.setting, colour, {START}, loose=2) for colour in seats_in(game)))


def _homeward(game: DiaboloGame, colour: Colour) -> set[Field]:
    """The fields from which a route over yellow fields alone leads to the centre."""
    board = game.setting.board
    routes = routes_to(board, {CENTRE}, closed=board.greens)
    return {field for field in board.fields if routes.exists(colour, field)}


def _free_colours(game: DiaboloGame) -> list[Colour]:
    """The colours that need no bridge from start."""
    return [colour for colour in seats_in(game) if START in _homeward(game, colour)]


def _why_never(game: DiaboloGame) -> str | None:
    """Shows that in every position some figure has a yellow route to the centre."""
    board, reachable = game.setting.board, reachable_fields(game)
    free = _free_colours(game)
    traps = sorted(reachable - _homeward(game, RED) - {START})
    if not traps:
        return (
            f"From start, and from each of the {len(reachable) - 2} ring fields that a figure can reach, "
            "a route over yellow fields alone leads to the centre, so every figure always has one. "
            + _WALKING_HOME
        )
    stacks = game.setting.readings.own_figure == "stacks"
    needed = len(free) * (1 if stacks else board.figures)
    if len(traps) < needed:
        return (
            "Of the fields that a figure can reach, all have a route over yellow fields to the centre but "
            f"{', '.join(map(format_field, traps))}. The figures that have such a route from start would "
            f"need {needed} fields to stand on, so one of them always has a route. {_WALKING_HOME}"
        )
    return None


def _death_in_setup(game: DiaboloGame) -> Line | None:
    """Puts each stone where it does the figures least good."""
    start = game.start()
    for loose in (0, 1):
        region = set().union(*(walk(game.setting, colour, {START}, loose=loose) for colour in seats_in(game)))
        edge, line = _edge(game, region), Line(start, (), start, start)
        while line.after.phase == "setup" and not game.why_dead(line.after):
            if not (puts := game.legal_actions(line.after)):
                break
            put = max(puts, key=lambda put: (put.target not in region, put.target not in edge, put.target))
            line = Line(start, (*line.actions, put), line.after, game.successor(line.after, put))
        if game.why_dead(line.after):
            return line
    return None


def _edge(game: DiaboloGame, region: set[Field] | frozenset[Field]) -> set[Field]:
    """The region, and the fields one step from it: a stone there can be reached."""
    board = game.setting.board
    return {*region, *(there for here in region - {START} for there in next_fields(board, RED, here))}


def _death_in_play(game: DiaboloGame, seed: int) -> Line | None:
    """Steers every figure into a pocket, and the stones out of the pockets' reach."""
    homeward = _homeward(game, RED) - {START}

    board = game.setting.board
    bridgeable = routes_to(board, {CENTRE})

    @cache
    def touches(colour: Colour, field: Field) -> frozenset[Field]:
        return frozenset(_edge(game, walk(game.setting, colour, {field})))

    def is_dead(position: Position) -> bool:
        # These tests only save time: a figure walks home, or gets to two stones and builds its way.
        placed = [(colour, field) for colour in seats_in(game) for field in position.figures[colour]]
        if position.phase != "roll" or any(CENTRE in touches(*figure) for figure in placed):
            return False
        loose = {stone for figure in placed for stone in touches(*figure).intersection(position.stones)}
        if len(loose) > 1 and any(bridgeable.exists(*figure) for figure in placed):
            return False
        return game.why_dead(position) is not None

    for plan in islice(_plans(game, homeward, Random(seed)), _PLANS):
        if line := game_reaching(game, is_dead, score=_toward(game, plan), seed=seed, effort=_EFFORT):
            return line
    return None


def _plans(game: DiaboloGame, homeward: set[Field], random: Random) -> Iterator[Plan]:
    """A pocket for each colour. They lie apart, since a captured figure would set out afresh."""
    board, stacks = game.setting.board, game.setting.readings.own_figure == "stacks"
    pockets: dict[frozenset[Field], None] = {}
    known: set[Field] = set()
    for field in sorted(reachable_fields(game) - homeward - board.greens - {START}):
        if field not in known:
            pocket = frozenset(walk(game.setting, RED, {field}))
            known |= {other for other in pocket if other.ring == field.ring}
            if stacks or len(pocket) >= board.figures:
                pockets[pocket] = None
    choices = []
    for colour in seats_in(game):
        own, stuck = walk(game.setting, colour, {START}, loose=2), walk(game.setting, colour, {START})
        near = [pocket for pocket in pockets if pocket <= own]
        random.shuffle(near)
        near.sort(key=lambda pocket: (pocket.isdisjoint(stuck), min(pocket).ring))  # the easiest to get to
        choices.append(([] if CENTRE in stuck else [frozenset(stuck)]) + near[:8])
    for choice in product(*choices):
        # Colours that never get far from start may meet, since a capture frees neither.
        if all(START in one & other or one.isdisjoint(other) for one, other in combinations(choice, 2)):
            yield dict(zip(seats_in(game), choice, strict=True))


def _toward(game: DiaboloGame, plan: Plan) -> Score:
    board = game.setting.board
    routes = {colour: routes_to(board, pocket, shun_green=True) for colour, pocket in plan.items()}
    edge = set().union(*(_edge(game, pocket) for pocket in plan.values()))

    @cache
    def way(colour: Colour, field: Field) -> tuple[int, frozenset[Field]]:
        ahead = routes[colour].of(colour, field)
        return (_FAR, frozenset()) if ahead is None else (len(ahead), board.greens.intersection(ahead))

    def gap(position: Position) -> float:
        ways = [way(colour, field) for colour in plan for field in position.figures[colour]]
        bridges = frozenset().union(*(greens for _, greens in ways))
        in_the_way = edge.intersection(position.stones) - bridges
        return (
            sum(steps for steps, _ in ways)
            + 25 * len(bridges.difference(position.stones))
            + 4 * len(in_the_way)
        )

    return gap
