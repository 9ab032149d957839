"""What a command is asked about: a game's name or a record, with the options laid over its headers."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import GAMES, BadInput, Game, IllegalAction, MalformedText, load
from regelwerk.records import Record, Typed, read_record, split_actions
from regelwerk.referee import Transcript
from regelwerk.spec import parse_readings
from regelwerk.text import plain, printable, quoted, unknown
from regelwerk_tools.cli.output import progress

_LONG_RECORD = 200_000


class Subject(NamedTuple):
    """`overridden` has the header, its value and the option's, wherever an option replaced a header."""

    game: Game[Any, Any]
    transcript: Transcript
    overridden: list[dict[str, str]]
    sources: list[str | Path | None]  # whatever may name a file that was read

    def patience(self) -> AbstractContextManager[object]:
        """Shows progress while a long record is played. A short one is done before a bar could load."""
        record = self.transcript.record
        return progress("Playing the record") if record and len(record.body) > _LONG_RECORD else nullcontext()

    def reached(self) -> Any:
        """The position after all the actions. Raises IllegalAction if they do not get there."""
        with self.patience():
            verdict = self.transcript.judge()
        if refused := verdict.refused:
            place = f"action {refused.number}" + (f" (line {refused.line})" if refused.line else "")
            why = self.game.explain(verdict.state, refused.action, refused.rule).text["en"]
            raise IllegalAction(
                refused.rule, f"{place}, {self.game.format_action(refused.action)}, is illegal: {why}"
            )
        return verdict.state


def subject_of(
    target: str, actions: Iterable[str] = (), position: str | None = None, **options: Any
) -> Subject:
    """`options` are those of `options.game_options`."""
    record = None if plain(target) in GAMES else _record_at(target)
    overridden: list[dict[str, str]] = []
    start = None if position is None else Typed(position)
    if record:
        options, overridden = _over_headers(record, options, position)
        start = start or record.headers.get("position")
    game = load(record.headers["game"].text if record else target, **options)
    transcript = Transcript(game, start, record, split_actions(" ".join(actions)))
    if start and (asked := options.get("players")) is not None:
        playing = len(game.colours_in(transcript.start(game)))
        if asked != playing:
            failure = MalformedText(f"{asked} players are asked for, but the position has {playing}")
            raise record.error(start.line, failure) if record else failure
    sources = [record.name if record else None, options["board"], options["house_rules"]]
    return Subject(game, transcript, overridden, sources)


def _record_at(target: str) -> Record:
    if target.isalpha() and len(target) < 100 and not Path(target).exists():
        raise MalformedText(unknown("game", target, GAMES) + ", and no record has that name")
    return read_record(Path(target))


def _over_headers(
    record: Record, options: dict[str, Any], position: str | None
) -> tuple[dict[str, Any], list[dict[str, str]]]:
    """Adds the headers one by one, and loads the game after each, so that an error names the right line."""
    merged: dict[str, Any] = {}
    readings = options["readings"]
    replaced: list[tuple[str, str, object]] = []
    for key in ("game", "readings", "board", "players", "first"):
        if key not in record.headers:
            if key == "players":
                merged[key] = options[key]  # who may begin depends on it
            continue
        text, line = record.headers[key]
        try:
            if key == "readings":
                written, given = parse_readings(text), options[key]
                load(record.headers["game"].text, written)
                replaced += [(name, written[name], given[name]) for name in written if name in given]
                readings = written | given
                continue
            if options.get(key) is not None:
                replaced.append((key, text, options[key]))
                merged[key] = options[key]
                continue
            if key != "game":
                merged[key] = _header_value(key, text, Path(record.name).parent)
            load(record.headers["game"].text, **merged)
        except BadInput as failure:
            raise record.error(line, failure) from None
    if position is not None and "position" in record.headers:
        replaced.append(("position", record.headers["position"].text, position))
    return options | merged | {"readings": readings}, [
        {"header": key, "record": printable(old), "option": printable(str(new))}
        for key, old, new in replaced
        if plain(old) != plain(str(new))
    ]


def _header_value(key: str, text: str, folder: Path) -> object:
    if key == "players":
        if not (text.isascii() and text.isdigit() and len(text) < 4):
            raise MalformedText(f"players: takes a number, not {quoted(text)}")
        return int(text)
    if key == "board":
        from regelwerk.diabolo.board_file import board_source

        return board_source(text, folder)
    return text
