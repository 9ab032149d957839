"""What is to be played: one setup for each row of the results."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import regelwerk
from regelwerk import BadInput, Game
from regelwerk.shipped import SPEC
from regelwerk.spec import GameSpec, format_readings, game_spec, parse_readings
from regelwerk.text import choose, plain, quoted
from regelwerk.user_code import UserFile
from regelwerk_tools.analysis.simulation.players import seats_named
from regelwerk_tools.analysis.simulation.tactics import Seat
from regelwerk_tools.per_game import part_for

# These say how work is shared out and shown. No game depends on them.
_NOT_IN_PLAY = frozenset(
    f"{name}.py" for name in ("cluster", "estimates", "executors", "plot", "results", "run", "tables")
)


class Setup(NamedTuple):
    """Everything that a numbered game depends on, as plain values that travel to any worker."""

    name: str
    readings: tuple[tuple[str, str], ...]
    board: str  # the board file's content, as JSON
    without: tuple[str, ...]
    house: UserFile | None
    position: str
    seats: tuple[Seat, ...]
    seed: int
    max_turns: int
    differences: bool

    def game(self) -> Game[Any, Any]:
        return _loaded(self.name, self.board, self.without, self.house).with_readings(dict(self.readings))

    def key(self) -> str:
        """Changes with the setup, and with the code that plays it."""
        said = self._replace(house=self.house and self.house._replace(name=""))
        borrowed = any(seat.kind == "mcts" for seat in self.seats)
        libraries = [version(name) for name in ("open_spiel", "numpy") if borrowed]
        return hashlib.sha256(json.dumps([said, code_digest(), libraries]).encode()).hexdigest()


@lru_cache(maxsize=16)
def _loaded(name: str, board: str, without: tuple[str, ...], house: UserFile | None) -> Game[Any, Any]:
    """Setups share one board object, since the model's tables are slow to find by an equal one."""
    return regelwerk.load(name, board=json.loads(board), without=without, house_rules=house)


@cache
def code_digest() -> str:
    here, model = Path(__file__).parent, Path(regelwerk.__file__).parent
    folders = [model, *(model / game for game in regelwerk.GAMES), here.parent / "openspiel"]
    files = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    files += [file for file in sorted(here.rglob("*.py")) if file.name not in _NOT_IN_PLAY]
    files += [SPEC / game / "rules.toml" for game in regelwerk.GAMES]
    # Read as text, so that line ends do not tell two machines apart.
    return hashlib.sha256("\0".join(file.read_text("utf-8") for file in files).encode()).hexdigest()


def mixes_named(spec: GameSpec, readings: Mapping[str, str], varied: Sequence[str]) -> list[dict[str, str]]:
    """The mix of `readings`, and then those that `--vary` adds."""
    base = spec.mix(readings)
    mixes = [base]
    for typed in varied:
        if "=" in typed or plain(typed) == "default":
            changes = parse_readings(typed)
            mixes.append(spec.mix({**base, **changes} if changes else {}))
            continue
        word = choose("choice for --vary", typed, [*spec.readings, "each", "all"])
        if word == "all":
            mixes += spec.all_mixes()
        else:
            names = spec.readings if word == "each" else [word]
            mixes += [base | {name: value} for name in names for value in spec.readings[name].values]
    return list({format_readings(mix): mix for mix in mixes}.values())


def plan(
    name: str,
    *,
    readings: Mapping[str, str],
    varied: Sequence[str],
    boards: Sequence[str],
    counts: Sequence[int],
    lineups: Sequence[str],
    position: str | None,
    first: str | None,
    without: Sequence[str],
    house_rules: Path | None,
    seed: int,
    max_turns: int,
    differences: bool,
) -> list[Setup]:
    """A setup for each board, number of players, line-up and mix. Bad input is found here, before play."""
    name = choose("game", name, regelwerk.GAMES)
    house = UserFile.read(house_rules) if house_rules else None
    mixes = mixes_named(game_spec(name), readings, varied)
    styles = part_for(__package__, name).TACTICS.styles
    setups = []
    usual: Sequence[Any] = [None]
    for board, count, lineup in product(boards or usual, counts or usual, lineups or ["greedy"]):
        seats = seats_named(lineup, styles)
        wanted = len(seats) if count is None and len(seats) > 1 else count
        game = regelwerk.load(
            name,
            board=board,
            players=wanted,
            first=first if position is None else None,
            without=without,
            house_rules=house,
        )
        if not game.rules.is_standard and any(seat.kind == "mcts" for seat in seats):
            raise BadInput("mcts plays the OpenSpiel games, which take no --without or --house-rules")
        if position is not None and first is not None:
            raise BadInput("a position says who is on turn, so --first cannot be given with --position")
        content, dropped = json.dumps(game.board_content()), tuple(sorted(game.rules.without))
        for mix in mixes:
            start = _start(game.with_readings(mix), position, named=mix is not mixes[0])
            playing = len(game.colours_in(start))
            if wanted not in (None, playing):
                raise BadInput(f"{wanted} players are asked for, but the position has {playing}")
            if len(seats) not in (1, playing):
                raise BadInput(f"--seats {quoted(lineup)} names {len(seats)} players, but {playing} play")
            seated, watched = seats * (playing // len(seats)), differences and mix is mixes[0]
            text, chosen = game.format_position(start), tuple(mix.items())
            setups.append(
                Setup(name, chosen, content, dropped, house, text, seated, seed, max_turns, watched)
            )
    return list(dict.fromkeys(setups))


def _start(game: Game[Any, Any], position: str | None, *, named: bool) -> Any:
    try:
        start = game.start() if position is None else game.parse_position(position)
    except BadInput as failure:
        if not named:
            raise
        raise BadInput(f"under {format_readings(game.changed_readings) or 'default'}: {failure}") from None
    if winner := game.winner(start):
        raise BadInput(f"there is nothing to play: {winner} has won in this position")
    return start
