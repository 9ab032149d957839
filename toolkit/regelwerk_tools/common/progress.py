"""How long work lets its caller know how it is going, without printing anything itself."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext


class Reporter:
    """Hears of progress and of notes for the user, and ignores both. The command line has one that prints."""

    def progress(self, label: str, total: int | None = None) -> AbstractContextManager[Callable[..., None]]:
        """Covers one piece of work. The block gets `advance(steps=1)`."""
        return nullcontext(lambda steps=1: None)

    def note(self, text: str) -> None:
        pass


SILENT = Reporter()
