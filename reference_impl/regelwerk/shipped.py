"""Where the folders without code are: beside the packages in a checkout, and inside this one in a wheel."""

import time
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IMPORTED_AT = time.time()
ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent.parent
SPEC, DOCS = ROOT / "spec", ROOT / "docs"
