"""A port as a child process that is asked one line at a time, and may misbehave in any way."""

import json
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, Literal, Self, cast

from regelwerk import BadInput
from regelwerk.text import PROTOCOL_LINE, printable, quoted
from regelwerk_tools.conformance.engine import PROTOCOL

Message = dict[str, Any]
Ask = Callable[[Message], Message]
Cause = Literal["crash", "hang", "garbage", "flood", "wrong-id", "protocol"]

# Seconds. A short timeout is meant for answers, and must not fail a port for the time that it takes to load.
LEAST_TO_START = 3.0
_TO_EXIT, _FOR_A_BANNER = 1.0, 0.3
_FLUSH = "; does it end each answer with a newline, and flush it?"
_KEPT_BYTES, _KEPT_LINES = 4096, 12
# Enough reads to empty a pipe, but not to be held by a port that logs without end.
_PIPEFULS = 20


class Breakdown(Exception):
    """The port broke the protocol, and has been stopped. `stderr` is the end of what it logged."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause, self.stderr, self.at_start = cause, "", False


class Port:
    """The engine under test. It starts a command when it is needed, and again after each breakdown."""

    def __init__(self, command: Sequence[str] | Callable[[Message], Message], timeout: float) -> None:
        self._answer = command if callable(command) else None
        command = [getattr(command, "__name__", type(command).__name__)] if callable(command) else command
        if os.name != "posix" and not self._answer:
            raise BadInput("conform needs process groups: run it on Linux or macOS, or on Windows under WSL")
        self.command, self.timeout = list(map(os.fspath, command)), timeout
        self.name = ""
        self.games: list[str] = []
        self.loads_positions = True
        self._process: _Process | _Function | None = None
        self._id = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._stop(gently=kind is None)

    @property
    def stderr(self) -> str:
        return self._process.log() if self._process else ""

    def start(self) -> None:
        if self._process is not None:
            return
        try:
            self._process = _Function(self._answer) if self._answer else _Process(self.command)
        except (OSError, ValueError) as failure:
            cause = f"cannot run {quoted(self.command[0], 200)}: {getattr(failure, 'strerror', failure)}"
            if not self._id:
                raise BadInput(cause) from None
            raise _at_start(Breakdown("crash", cause)) from None
        try:
            self._greet(self._exchange({"op": "hello"}, max(self.timeout, LEAST_TO_START)))
        except Breakdown as breakdown:
            raise _at_start(self._ended_by(self._explained(breakdown))) from None

    def _explained(self, breakdown: Breakdown) -> Breakdown:
        """Adds what usually goes wrong before the first answer."""
        if breakdown.cause == "hang":
            silence, flush = str(breakdown).removesuffix(_FLUSH), _FLUSH.replace(";", ",")
            return Breakdown(
                "hang",
                f"{silence}; if it is slow to start, give a longer --timeout. If not{flush}",
            )
        if breakdown.cause == "garbage" and isinstance(self._process, _Process):
            advice = "A banner must go to standard error, or be turned off, as by npm start --silent"
            return Breakdown(
                "garbage", f"{breakdown}. Its output begins {_excerpt(self._process.banner())}. {advice}"
            )
        return breakdown

    def restart(self) -> None:
        """Has the next request go to a fresh process."""
        self._stop(gently=False)

    def ask(self, request: Message) -> Message:
        self.start()
        try:
            return self._exchange(request, self.timeout)
        except Breakdown as breakdown:
            raise self._ended_by(breakdown) from None

    def _greet(self, answer: Message) -> None:
        games = answer.get("games")
        if answer.get("protocol") is True or answer.get("protocol") != PROTOCOL:
            raise Breakdown("protocol", f'its answer lacks "protocol": {PROTOCOL}: {shown(answer)}')
        if not isinstance(games, list) or not all(isinstance(game, str) for game in games):
            raise Breakdown("protocol", f"its answer lacks a list of games: {shown(answer)}")
        if not isinstance(answer.get("positions", True), bool):
            raise Breakdown("protocol", f'its "positions" is neither true nor false: {shown(answer)}')
        self.loads_positions = answer.get("positions", True)
        self.name, self.games = str(answer.get("name") or self.command[0])[:100], games

    def _exchange(self, request: Message, timeout: float) -> Message:
        assert self._process
        self._id += 1
        line = self._process.exchange(json.dumps({"id": self._id, **request}).encode() + b"\n", timeout)
        try:
            answer = json.loads(line.decode())
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise Breakdown("garbage", f"it wrote {_excerpt(line)}, which is no JSON object in UTF-8")
        unreadable = answer.get("id") is None and "error" in answer
        if (answer.get("id") != self._id or answer["id"] is True) and not unreadable:
            raise Breakdown("wrong-id", f"request {self._id} got an answer with id {shown(answer.get('id'))}")
        if self._process.unread:
            raise Breakdown("flood", f"it wrote more than its answer: {_excerpt(self._process.unread)}")
        return answer

    def _ended_by(self, breakdown: Breakdown) -> Breakdown:
        breakdown.stderr = self._stop(gently=False)
        return breakdown

    def _stop(self, *, gently: bool) -> str:
        process, self._process = self._process, None
        return process.stop(gently=gently) if process else ""


class _Function:
    """A port in this process: it is called with each request, and gives the answer. It has no time limit."""

    unread = b""

    def __init__(self, answer: Callable[[Message], Message]) -> None:
        self._answer = answer

    def exchange(self, request: bytes, timeout: float) -> bytes:
        asked = json.loads(request)
        try:
            answer = self._answer(dict(asked))
            return json.dumps({"id": asked["id"], **answer} if isinstance(answer, dict) else answer).encode()
        except Exception as failure:
            raise Breakdown(
                "crash", printable(f"it raised {type(failure).__name__}: {failure}"[:300])
            ) from None

    def log(self) -> str:
        return ""

    def stop(self, *, gently: bool) -> str:
        return ""


class _Process:
    """A child process. One loop writes, reads and drains standard error, so that no pipe can block it."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        # A session of its own makes it and all that it starts one process group, to be ended together.
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        self._pipes = cast(list[IO[bytes]], [self._child.stdin, self._child.stdout, self._child.stderr])
        self._in, self._out, self._err = (end.fileno() for end in self._pipes)
        self._selector = selectors.DefaultSelector()
        for end in (self._in, self._out, self._err):
            os.set_blocking(end, False)
        for end in (self._out, self._err):
            self._selector.register(end, selectors.EVENT_READ)
        self.unread = self._logged = self._first = b""

    def exchange(self, request: bytes, timeout: float) -> bytes:
        deadline, unsent = time.monotonic() + timeout, self._send(request)
        while (end := self.unread.find(b"\n")) < 0 and len(self.unread) <= PROTOCOL_LINE.size:
            if self._out not in self._selector.get_map():
                raise Breakdown(
                    "crash", self._last_words(self._ending(_TO_EXIT) or "it closed standard output")
                )
            left = deadline - time.monotonic()
            if left <= 0:
                if ending := self._ending(0):
                    raise Breakdown("crash", self._last_words(ending))
                raise Breakdown("hang", self._last_words(f"it gave no answer within {timeout:g} s") + _FLUSH)
            self._read(min(left, 0.002 if unsent else 1))
            unsent = unsent and self._send(unsent)
        if not 0 <= end <= PROTOCOL_LINE.size:
            raise Breakdown("flood", f"it wrote a line of more than {PROTOCOL_LINE.label}")
        line, self.unread = self.unread[:end], self.unread[end + 1 :]
        if unsent:
            raise Breakdown("garbage", f"it wrote {_excerpt(line)} before it had read the request")
        return line

    def banner(self) -> bytes:
        """The first words on standard output. A launcher may begin with an empty line, and go on later."""
        deadline = time.monotonic() + _FOR_A_BANNER
        while time.monotonic() < deadline and self._first.strip().count(b"\n") < 2:
            self._read(0.02)
        return b" ".join(self._first.split())

    def log(self) -> str:
        for _ in range(_PIPEFULS):
            self._read(0)
        return "\n".join(self._logged.decode(errors="replace").rstrip().splitlines()[-_KEPT_LINES:])

    def stop(self, *, gently: bool) -> str:
        """Gives the end of standard error. A gentle stop gives the port time to leave by itself."""
        try:
            self._pipes[0].close()
            if gently:
                self._ending(_TO_EXIT)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()
            self._child.wait()
        log = self.log()
        self._selector.close()
        for end in self._pipes:
            end.close()
        return log

    def _send(self, data: bytes) -> bytes:
        """What the pipe had no room for."""
        try:
            return data[os.write(self._in, data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            return b""  # its output or its silence will tell more

    def _read(self, timeout: float) -> None:
        for key, _ in self._selector.select(timeout):
            data = os.read(key.fd, 1 << 16)
            if not data:
                self._selector.unregister(key.fd)
            elif key.fd == self._err:
                self._logged = (self._logged + data)[-_KEPT_BYTES:]
            elif len(self.unread) <= PROTOCOL_LINE.size:
                self.unread += data
                self._first += data[: _KEPT_BYTES - len(self._first)]

    def _ending(self, patience: float) -> str | None:
        deadline = time.monotonic() + patience
        while (status := self._child.poll()) is None:
            if time.monotonic() >= deadline:
                return None
            self._read(0.002)
        if status < 0:
            return f"it was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"it exited with status {status}"

    def _last_words(self, what: str) -> str:
        return what + (f", after the unfinished line {_excerpt(self.unread)}" if self.unread else "")


def _at_start(breakdown: Breakdown) -> Breakdown:
    breakdown.at_start = True
    return breakdown


def _excerpt(data: bytes) -> str:
    return quoted(data[:400].decode(errors="replace"), 100)


def shown(value: object) -> str:
    """A part of an answer, short and safe to print."""
    try:
        text = json.dumps(value)
    except RecursionError:
        return "something nested too deeply"
    return text if len(text) <= 200 else text[:200] + "…"
