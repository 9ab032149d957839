"""Gathers all that is refused in some files, so that one run names it all."""

from collections.abc import Iterator
from contextlib import contextmanager

from regelwerk.errors import BadInput
from regelwerk.text import printable

_MOST_SHOWN = 50


class Refusals:
    def __init__(self) -> None:
        self._found: dict[tuple[str, int], dict[str, None]] = {}

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, file: str, line: int, message: str) -> None:
        self._found.setdefault((file, line), {})[message] = None

    def include(self, others: "Refusals") -> None:
        """Adds what a later check has found. On a line that is refused already, it would only repeat that."""
        self._found = others._found | self._found

    @property
    def places(self) -> list[tuple[str, int]]:
        return [*self._found]

    @contextmanager
    def before_other_errors(self, error: type[BadInput]) -> Iterator[None]:
        """Puts the refusals in front of any message that the block ends with, unless it only echoes one."""
        try:
            yield
        except BadInput as failure:
            is_an_echo = any(
                str(failure).startswith(printable(f"{file}, line {line}:")) for file, line in self._found
            )
            self.raise_as(error, *([] if is_an_echo else [str(failure)]))
            raise

    def raise_as(self, error: type[BadInput], *more: str) -> None:
        """Raises one error with a line for each refusal, if there is any. `more` are further lines."""
        lines = [
            printable(f"{file}, line {line}: {message}")
            for (file, line), messages in sorted(self._found.items())
            for message in messages
        ]
        if lines[_MOST_SHOWN:]:
            lines[_MOST_SHOWN:] = [f"and {len(lines) - _MOST_SHOWN} more"]
        if lines:
            raise error("\n".join((*lines, *more))) from None
