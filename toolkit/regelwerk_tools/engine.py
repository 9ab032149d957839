"""Our side of the engine protocol: one JSON request a line, and one answer to each."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from regelwerk import GAMES, BadInput, Game, MalformedText, load
from regelwerk.diabolo.board_file import shipped_boards
from regelwerk.rules_in_force import RulesInForce
from regelwerk.spec import game_spec
from regelwerk.text import PROTOCOL_LINE, choose, plain, quoted, unknown
from regelwerk.user_code import UserFile

PROTOCOL = 1


class _Unsupported(Exception):
    """A game, reading or board that this engine lacks."""


class Engine:
    """`readings` and `defaults` (board, players, first) stand in where a request is silent.

    `readings`, `without` and `house_rules` each concern the game whose names they use.
    """

    def __init__(
        self,
        readings: Mapping[str, str] | None = None,
        without: tuple[str, ...] = (),
        house_rules: Path | None = None,
        **defaults: Any,
    ) -> None:
        house = UserFile.read(house_rules) if house_rules else None
        self._options: dict[str, dict[str, Any]] = {game: {"readings": {}, "without": []} for game in GAMES}
        owners = {name: game for game in GAMES for name in game_spec(game).readings}
        for name, value in (readings or {}).items():
            self._options[owners[choose("reading", name, owners)]]["readings"][name] = value
        owners = {rule: game for game in GAMES for rule in game_spec(game).rules}
        if house:
            self._options[house.game(GAMES)]["house_rules"] = house
            owners |= {
                rule.id: house.game(GAMES) for rule in RulesInForce(house.game(GAMES), (), house).added
            }
        for rule in without:
            self._options[owners[choose("rule", rule, owners)]]["without"].append(rule)
        for game, options in self._options.items():
            if load(game).board_content() is not None:
                options |= defaults
            load(game, **options)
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
            return {"protocol": PROTOCOL, "name": "regelwerk", "games": list(GAMES)}
        keys = ("readings", "board", "players", "first") if op == "start" else ("readings", "board")
        chosen = {key: request[key] for key in keys if request.get(key) is not None}
        game = self._game(plain(_needed(request, "game")), json.dumps(chosen))
        if op == "start":
            return {"position": game.format_position(game.start())}
        state = game.parse_position(_needed(request, "position"))
        if op == "legal":
            return {
                "actions": list(map(game.format_action, game.legal_actions(state))),
                "winner": game.winner(state),
            }
        action = game.parse_action(_needed(request, "action"))
        if rule := game.refusal(state, action):
            return {"illegal": rule}
        return {"position": game.format_position(game.successor(state, action))}

    def _load(self, name: str, chosen_as_json: str) -> Game[Any, Any]:
        if name not in GAMES:
            raise _Unsupported(unknown("game", name, GAMES))
        chosen = json.loads(chosen_as_json)
        readings, board = chosen.get("readings", {}), chosen.get("board")
        if not isinstance(readings, dict) or not all(isinstance(value, str) for value in readings.values()):
            raise MalformedText("readings must be an object whose values are text")
        try:
            game_spec(name).mix(readings)
        except MalformedText as failure:
            raise _Unsupported(str(failure)) from None
        if (
            isinstance(board, str) and plain(board) not in shipped_boards()
        ):  # a request never makes us read a file
            raise _Unsupported(unknown("board", board, shipped_boards()))
        options = self._options[name]
        return load(name, **(options | chosen | {"readings": options["readings"] | readings}))


def request_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line that is not blank. Of one over the limit, no more is kept than shows that it is."""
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
