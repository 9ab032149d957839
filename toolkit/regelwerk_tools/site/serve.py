"""Serves the site to this computer alone."""

from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from regelwerk import BadInput
from regelwerk.shipped import DOCS

HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # Some systems do not know this ending, and browsers run no module of an unknown type.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".mjs": "text/javascript"}

    error_message_format = (DOCS / "templates" / "404.html").read_text("utf-8").replace("%", "%%")

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes in mid-download is no fault."""


def serve(port: int, build: Callable[[Path], None], ready: Callable[[str], None]) -> None:
    """Runs until it is interrupted. The port is taken first, so that nobody waits for a build in vain."""
    with TemporaryDirectory(prefix="regelwerk-site-") as scratch:
        site = Path(scratch, "site")
        try:
            server = _Server((HOST, port), partial(_Handler, directory=str(site)))
        except OSError as failure:
            raise BadInput(
                f"cannot serve on port {port}: {failure.strerror}; choose another with --port"
            ) from None
        with server:
            build(site)
            ready(f"http://{HOST}:{server.server_port}/")
            server.serve_forever()
