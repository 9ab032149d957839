"""Where the folders without code are: beside the packages in a checkout, and inside this one in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent.parent
SPEC = ROOT / "spec"
