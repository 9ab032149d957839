"""Lets a run take the processor back from a job that has had its share of the time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_END: ContextVar[float | None] = ContextVar("end", default=None)


class SliceOver(BaseException):
    """The job is to be done again later, with more time. It is no error, so no handler of errors takes it."""


@contextmanager
def slice_of(seconds: float | None) -> Iterator[None]:
    token = _END.set(seconds and time.monotonic() + seconds)
    try:
        yield
    finally:
        _END.reset(token)


def seconds_left() -> float | None:
    """What is left of the slice, or None if there is no limit. Raises SliceOver if nothing is."""
    if (end := _END.get()) is None:
        return None
    if (left := end - time.monotonic()) <= 0:
        raise SliceOver
    return left
