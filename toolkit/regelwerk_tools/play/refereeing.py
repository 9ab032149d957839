"""Referees a game as it is typed: a game's name or a record, with options laid over its headers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import BadInput, IllegalAction, MalformedText, load
from regelwerk.game.boards import board_source
from regelwerk.game.game import AnyGame, Game
from regelwerk.game.play import Ending
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import entry_points, find_game, names_a_game
from regelwerk.game.spec import parse_readings
from regelwerk.records.records import Record, Typed, read_record, split_actions
from regelwerk.records.referee import Replay, Transcript
from regelwerk.records.titles import RESULT, colours_by_name, stated_result
from regelwerk.text import plain, printable, quoted, unknown
from regelwerk.translations import Text
from regelwerk_tools.common.progress import SILENT, Reporter

# A shorter record is played before a progress bar could load.
_LONG_RECORD = 200_000


class OpenGame(NamedTuple):
    """A game that is ready to be played through.

    `overridden` has the header, its value and the option's, wherever an option replaced a header.
    """

    game: Game[Any, Any]
    transcript: Transcript
    overridden: list[dict[str, str]]

    def check(self, reporter: Reporter = SILENT, *, try_readings: bool = True) -> Replay:
        is_long = self.transcript.record and len(self.transcript.record.body) > _LONG_RECORD
        with (reporter if is_long else SILENT).progress("Playing the record"):
            return self.transcript.replay(try_readings=try_readings)

    def warnings(self, replay: Replay) -> list[Text]:
        """What the record's notes say, and the game does not bear out."""
        game, notes, found = self.game, self.transcript.record.notes if self.transcript.record else {}, []
        colours, names = game.colours_in(replay.state), colours_by_name(game.spec)
        for label, (text, line) in notes.items():
            said = Text(f"Line {line} says {quoted(text)}", f"Zeile {line} nennt {quoted(text)}")
            but = None
            if label in names and names[label] not in colours:
                but = Text(
                    "that colour does not play; see players:", "diese Farbe spielt nicht mit; siehe players:"
                )
            elif label in RESULT and not replay.refused and not self.transcript.more:
                stated = stated_result(text, game.spec, colours, {key: it.text for key, it in notes.items()})
                but = _against(game, stated, game.ending(game.setting, replay.state))
            found += (
                [Text(f"{said['en']}, but {but['en']}.", f"{said['de']}, aber {but['de']}.")] if but else []
            )
        return found

    def reached(self, reporter: Reporter = SILENT) -> Any:
        """The position after all the actions. Raises IllegalAction if they do not get there."""
        state, _, refused = self.check(reporter, try_readings=False)
        if refused:
            place = f"action {refused.number}" + (f" (line {refused.line})" if refused.line else "")
            text = self.game.format_action(refused.action)
            raise IllegalAction(refused.rule, f"{place}, {text}, is illegal: {refused.why.text['en']}")
        return state


def _against(game: AnyGame, stated: Ending | None, real: Ending) -> Text | None:
    if stated and stated.draw == real.draw and stated.winner in (real.winners or (None,)):
        return None
    if stated is None:
        return Text("that names no winner or draw, and is not checked", "das lässt sich nicht prüfen")
    if real.winner:
        winner = game.spec.colours[real.winner]
        return Text(f"{winner['en']} has won", f"{winner['de']} hat gewonnen")
    if real.draw:
        return Text("the game is drawn", "die Partie endet unentschieden")
    return Text("by the rules the game is not over", "nach den Regeln ist die Partie nicht zu Ende")


def open_game(
    target: str,
    actions: Iterable[str] = (),
    position: str | None = None,
    game: str | None = None,
    **options: Any,
) -> OpenGame:
    """Opens the game or the record `target`. `game` names a record's game, and `options` are `load`'s."""
    plugin = None if game is None else find_game(game)
    overridden: list[dict[str, str]] = []
    start, record = None if position is None else Typed(position), None
    if names_a_game(target):
        if plugin not in (None, plugin := find_game(target)):
            raise MalformedText(f"--game names the game of a record, but {quoted(target)} is a game itself")
    elif target.isalpha() and len(target) < 100 and not Path(target).exists():
        raise MalformedText(unknown("game", target, entry_points()) + ", and no record has that name")
    else:
        record = read_record(Path(target), plugin)
        plugin = _game_of(record, plugin)
        options, overridden = _over_headers(plugin, record, options, position)
        start = start or record.headers.get("position")
    loaded = load(plugin, **options)
    transcript = Transcript(loaded, start, record, split_actions(" ".join(actions), loaded.plugin))
    if start and (asked := options.get("players")) is not None:
        playing = len(loaded.colours_in(transcript.start(loaded)))
        if asked != playing:
            failure = MalformedText(f"{asked} players are asked for, but the position has {playing}")
            raise record.error(start.line, failure) if record else failure
    return OpenGame(loaded, transcript, overridden)


def _game_of(record: Record, given: Plugin | None) -> Plugin:
    """A record names an installed game, or the given one. It never makes us run a folder."""
    name, line = record.headers["game"]
    known = {given.name: given} if given else entry_points()
    if plain(name) not in known:
        hint = (
            f"; --game names {given.name}"
            if given
            else "; for a game in a folder, or an edition, add --game FOLDER"
        )
        raise record.error(line, unknown("game", plain(name), known) + hint)
    return known[plain(name)]


def _over_headers(
    plugin: Plugin, record: Record, options: dict[str, Any], position: str | None
) -> tuple[dict[str, Any], list[dict[str, str]]]:
    """Adds the headers one by one, and loads the game after each, so that an error names the right line."""
    merged: dict[str, Any] = {}
    readings = options["readings"]
    replaced: list[tuple[str, str, object]] = []
    for key in ("readings", "board", "players", "first"):
        if key not in record.headers:
            if key == "players":
                merged[key] = options.get(key)  # who may begin depends on it
            continue
        text, line = record.headers[key]
        try:
            if key == "readings":
                written, given = parse_readings(text), options[key]
                load(plugin, written)
                replaced += [(name, written[name], given[name]) for name in written if name in given]
                readings = written | given
                continue
            if options.get(key) is not None:
                replaced.append((key, text, options[key]))
                merged[key] = options[key]
                continue
            merged[key] = _header_value(plugin, key, text, Path(record.name).parent)
            load(plugin, **merged)
        except BadInput as failure:
            raise record.error(line, failure) from None
    if position is not None and "position" in record.headers:
        replaced.append(("position", record.headers["position"].text, position))
    return options | merged | {"readings": readings}, [
        {"header": key, "record": printable(old), "option": printable(str(new))}
        for key, old, new in replaced
        if plain(old) != plain(str(new))
    ]


def _header_value(plugin: Plugin, key: str, text: str, folder: Path) -> object:
    if key == "players":
        if not (text.isascii() and text.isdigit() and len(text) < 4):
            raise MalformedText(f"players: takes a number, not {quoted(text)}")
        return int(text)
    return board_source(plugin, text, folder) if key == "board" else text
