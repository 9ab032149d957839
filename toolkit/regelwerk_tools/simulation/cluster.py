"""Playing on the workers of a Dask scheduler. Needs the `cluster` extra."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

import distributed
from distributed.comm.core import CommClosedError

from regelwerk import BadInput
from regelwerk.text import printable, quoted
from regelwerk_tools.common.progress import Reporter

SECONDS_TO_CONNECT = 10


@contextmanager
def cluster_workers(address: str, if_lost: str, reporter: Reporter) -> Iterator[Executor]:
    # Dask and its libraries log tracebacks for what is told here in one line.
    logging.disable()
    try:
        with _connect(address) as client:
            if not client.nthreads():
                reporter.note("the scheduler has no workers yet; waiting for one")
            try:
                yield client.get_executor(pure=False)
            except Exception:
                if client.status != "running":  # what a closed client raises differs between versions
                    raise CommClosedError from None
                raise
    except (CancelledError, CommClosedError):
        raise BadInput(f"the connection to the scheduler was lost{if_lost}") from None
    except distributed.KilledWorker:
        raise BadInput(f"several workers died over the same games{if_lost}") from None
    except ImportError as failure:
        raise BadInput(
            f"a worker lacks regelwerk or its extras ({printable(str(failure))}){if_lost}"
        ) from None
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    client: Any = distributed.Client
    try:
        return client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False, direct_to_workers=False)
    except OSError:
        raise BadInput(
            f"no Dask scheduler answers at {quoted(address, 200)} within {SECONDS_TO_CONNECT} s"
        ) from None
    except (ValueError, TypeError, RuntimeError) as failure:
        raise BadInput(
            f"cannot use {quoted(address, 200)} as a scheduler's address, like tcp://HOST:8786: "
            + printable(str(failure))
        ) from None
