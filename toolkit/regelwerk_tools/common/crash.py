"""How a command ends after an unexpected error."""

import sys
import traceback
from typing import NoReturn


def crash() -> NoReturn:
    """Prints the error and exits with 4. Python's own status, 1, would read as a verdict."""
    traceback.print_exc()
    sys.stderr.write("error: regelwerk has failed, and this is no verdict\n")
    raise SystemExit(4)
