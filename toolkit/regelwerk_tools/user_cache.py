"""Where results that can be worked out again are kept."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("REGELWERK_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("regelwerk", appauthor=False)
