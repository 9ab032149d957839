"""What is to be played: one setup for each row of the results."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import regelwerk
from regelwerk import BadInput
from regelwerk.game.fingerprint import texts_of
from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import GameSpec, format_readings, parse_readings
from regelwerk.game.user_code import UserFile, read_files
from regelwerk.game.values import Position
from regelwerk.text import choose, plain, quoted
from regelwerk_tools.simulation.seats import seats_named


class Setup(NamedTuple):
    """Everything that a numbered game depends on, as plain values that travel to any worker."""

    plugin: Plugin
    readings: tuple[tuple[str, str], ...]
    board: str  # the board file's content, as JSON
    without: tuple[str, ...]
    house: tuple[UserFile, ...]
    position: str
    seats: tuple[Seat, ...]
    seed: int
    max_turns: int
    differences: bool

    def game(self) -> AnyGame:
        return _loaded(self.plugin, self.board, self.without, self.house).with_readings(dict(self.readings))

    def key(self) -> str:
        """A text that changes with the setup and the code that plays it. A worker must have the same."""
        said = self._replace(house=tuple(file._replace(name="") for file in self.house))[1:]
        borrowed = any(seat.kind == "mcts" for seat in self.seats)
        libraries = [version(name) for name in ("open_spiel", "numpy") if borrowed]
        return json.dumps([said, texts_of(self.plugin), libraries])


@lru_cache(maxsize=16)
def _loaded(plugin: Plugin, board: str, without: tuple[str, ...], house: tuple[UserFile, ...]) -> AnyGame:
    """Setups share one board object, since the model's tables are slow to find by an equal one."""
    return regelwerk.load(plugin, board=json.loads(board), without=without, house_rules=house)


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
    plugin: Plugin,
    *,
    readings: Mapping[str, str],
    varied: Sequence[str],
    boards: Sequence[str],
    counts: Sequence[int],
    lineups: Sequence[str],
    position: str | None,
    first: str | None,
    without: Sequence[str],
    house_rules: Sequence[Path],
    seed: int,
    max_turns: int,
    differences: bool,
) -> list[Setup]:
    """Makes a setup for each board, number of players, line-up and mix. Bad input is found here."""
    house = read_files(house_rules)
    mixes = mixes_named(plugin.spec, readings, varied)
    styles = plugin.part("tactics").styles
    setups = []
    usual: Sequence[Any] = [None]
    for board, count, lineup in product(boards or usual, counts or usual, lineups or ["greedy"]):
        seats = seats_named(lineup, styles)
        wanted = len(seats) if count is None and len(seats) > 1 else count
        game = regelwerk.load(
            plugin,
            board=board,
            players=wanted,
            first=first if position is None else None,
            without=without,
            house_rules=house,
        )
        if not plugin.has("openspiel_encoding") and any(seat.kind == "mcts" for seat in seats):
            raise BadInput(f"mcts plays the OpenSpiel games, and {plugin.name} is none; try search")
        if not (game.rules.is_standard and plugin is plugin.original) and any(
            seat.kind == "mcts" for seat in seats
        ):
            raise BadInput(
                "mcts plays the OpenSpiel games, which take no --without or --house-rules, and no edition"
            )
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
                Setup(plugin, chosen, content, dropped, house, text, seated, seed, max_turns, watched)
            )
    return list(dict.fromkeys(setups))


def _start(game: AnyGame, position: str | None, *, named: bool) -> Position:
    try:
        start = game.start() if position is None else game.parse_position(position)
    except BadInput as failure:
        if not named:
            raise
        raise BadInput(f"under {format_readings(game.changed_readings) or 'default'}: {failure}") from None
    if winner := game.winner(start):
        raise BadInput(f"there is nothing to play: {winner} has won in this position")
    if game.is_draw(start):
        raise BadInput("there is nothing to play: this position is drawn")
    return start
