"""Our side of the engine protocol: one JSON request a line, and one answer to each."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from regelwerk import BadInput, IllegalAction, MalformedText, load
from regelwerk.game.boards import load_board, shipped_boards
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import readings_by_game
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.game.user_code import files_by_game
from regelwerk.text import PROTOCOL_LINE, choose, plain, quoted, unknown

PROTOCOL = 1


class _Unsupported(Exception):
    """A game, reading or board that this engine lacks."""


class Engine:
    """Answers requests about some games.

    `readings` and `choices` (board, players, first) stand in where a request is silent. Each option concerns
    the games that have it. Without `positions` it plays a port that can only start a game and play on.
    """

    def __init__(
        self,
        plugins: Sequence[Plugin],
        readings: Mapping[str, str] | None = None,
        without: tuple[str, ...] = (),
        house_rules: Sequence[Path] = (),
        positions: bool = True,
        **choices: Any,
    ) -> None:
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._positions = positions
        # The last request's game and history, and where they lead. The next mostly goes on from there.
        self._latest: tuple[AnyGame | None, list[str], Any] = (None, [], None)
        own = readings_by_game(readings or {}, plugins)
        self._options: dict[Plugin, Any] = {it: {"readings": own[it.name], "without": []} for it in plugins}
        owners = {rule: plugin for plugin in plugins for rule in plugin.spec.rules}
        for owner, files in files_by_game(house_rules, plugins).items() if house_rules else ():
            self._options[owner]["house_rules"] = files
            owners |= dict.fromkeys(rules_in_force(owner, (), files).spec.rules, owner)
        for rule in without:
            # The game's name may be left out where only one game has the rule.
            whole = [id for id in owners if id.partition(".")[2] == plain(rule)]
            rule = whole[0] if len(whole) == 1 else rule
            self._options[owners[choose("rule", rule, owners)]]["without"].append(rule)
        for option, value in choices.items():
            for plugin in [plugin for plugin in plugins if option in plugin.choices] or plugins:
                self._options[plugin][option] = value
        for plugin, options in self._options.items():
            if plugin.entry is None or any(value not in (None, [], {}, ()) for value in options.values()):
                load(plugin, **options)  # a bad option is refused now, and not in an answer
        self._game = lru_cache(maxsize=512)(self._load)

    def answer(self, line: bytes) -> dict[str, Any]:
        try:
            PROTOCOL_LINE.check(line)
            request = _decoded(line)
        except BadInput as failure:
            return {"id": None, "error": str(failure)}
        try:
            return {"id": request.get("id"), **self._serve(request)}
        except _Unsupported as failure:
            return {"id": request.get("id"), "unsupported": str(failure)}
        except BadInput as failure:
            return {"id": request.get("id"), "error": str(failure)}

    def _serve(self, request: dict[str, Any]) -> dict[str, Any]:
        op = choose("op", _needed(request, "op"), ("hello", "start", "legal", "apply"))
        if op == "hello":
            return {"protocol": PROTOCOL, "name": "regelwerk", "games": list(self._plugins)} | (
                {} if self._positions else {"positions": False}
            )
        has_history = op == "legal" and request.get("history") is not None
        if not (self._positions or has_history):
            raise _Unsupported("this engine answers only 'legal', with a history")
        keys = (
            ("readings", "board", "players", "first")
            if op == "start" or has_history
            else ("readings", "board")
        )
        chosen = {key: request[key] for key in keys if request.get(key) is not None}
        game = self._game(plain(_needed(request, "game")), json.dumps(chosen))
        if op == "start":
            return {"position": game.format_position(game.start())}
        if has_history and request.get("position") is not None:
            raise MalformedText("a request has a position or a history, and not both")
        state = (
            self._after(game, request["history"])
            if has_history
            else game.parse_position(_needed(request, "position"))
        )
        if op == "legal":
            return {
                "actions": list(map(game.format_action, game.legal_actions(state))),
                **game.ending(game.setting, state).data(),
            }
        action = game.parse_action(_needed(request, "action"))
        if rule := game.refusal(state, action):
            return {"illegal": rule}
        return {"position": game.format_position(game.successor(state, action))}

    def _after(self, game: AnyGame, history: object) -> Any:
        if not isinstance(history, list) or not all(isinstance(text, str) for text in history):
            raise MalformedText("a history is a list of actions, as text")
        latest, played, state = self._latest
        if latest is not game or history[: len(played)] != played:
            played, state = [], game.start()
        for number, text in enumerate(history[len(played) :], len(played) + 1):
            try:
                state = game.apply(state, game.parse_action(text))
            except IllegalAction as refusal:
                raise MalformedText(f"action {number} of the history: {refusal}") from None
        self._latest = game, history, state
        return state

    def _load(self, name: str, chosen_as_json: str) -> AnyGame:
        if name not in self._plugins:
            raise _Unsupported(unknown("game", name, self._plugins))
        plugin, chosen = self._plugins[name], json.loads(chosen_as_json)
        readings, board = chosen.get("readings", {}), chosen.get("board")
        if not isinstance(readings, dict) or not all(isinstance(value, str) for value in readings.values()):
            raise MalformedText("readings must be an object whose values are text")
        try:
            plugin.spec.mix(readings)
        except MalformedText as failure:
            raise _Unsupported(str(failure)) from None
        shipped = shipped_boards(plugin)  # a request never makes us read another file
        if isinstance(board, str) and plugin.default_board and plain(board) not in shipped:
            raise _Unsupported(unknown("board", board, shipped))
        options = self._options[plugin]
        if plugin.terms.board and board is not None:
            load_board(plugin.original, board if isinstance(board, dict) else None)
            try:
                load_board(plugin, board)
            except BadInput as failure:
                raise _Unsupported(str(failure)) from None
        return load(plugin, **(options | chosen | {"readings": options["readings"] | readings}))


def request_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Reads the lines that are not blank. One over the limit is cut, but stays over it."""
    while line := stream.readline(PROTOCOL_LINE.size + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(PROTOCOL_LINE.size)
        if line.strip():
            yield line.rstrip(b"\r\n") if rest is line or len(line) <= PROTOCOL_LINE.size else line


def _decoded(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line.decode("utf-8-sig"))
        json.dumps(request, allow_nan=False)  # its id must be fit to send back
    except (ValueError, RecursionError):
        raise MalformedText(f"the line is not JSON: {quoted(line[:100].decode(errors='replace'))}") from None
    if not isinstance(request, dict):
        raise MalformedText("a request is a JSON object")
    return request


def _needed(request: dict[str, Any], key: str) -> str:
    value = request.get(key)
    if not isinstance(value, str):
        raise MalformedText(f"the request needs '{key}', as text")
    return value
