import pytest

from regelwerk.game.registry import installed_games
from regelwerk_tools.site.results import REFRESH, STORES


@pytest.fixture(scope="session")
def site(tmp_path_factory, installed):
    """The site, built once, by the installed wheel. Tests that use it are in the xdist group "site"."""
    stale = [store.path(it).name for store in STORES for it in installed_games() if store.shipped(it) is None]
    if stale:
        pytest.fail(f"stale: {', '.join(stale)}; run: {REFRESH}", pytrace=False)
    folder = tmp_path_factory.mktemp("site") / "out"
    installed("regelwerk", "docs", "--out", folder)
    return folder
