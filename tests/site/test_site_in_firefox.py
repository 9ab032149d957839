"""Search and play in stock Firefox. Playwright cannot drive that, so `firefox.html` does."""

import json
import shutil
import subprocess
from pathlib import Path
from threading import Timer
from urllib.parse import unquote

import pytest

from browser import served

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("site")]


def test_the_main_uses_work_in_firefox(site, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.fail("Firefox is not on PATH")
    (tmp_path / "site").symlink_to(site)
    shutil.copy(Path(__file__).with_name("firefox.html"), tmp_path)
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text('user_pref("devtools.console.stdout.content", true);')
    with served(tmp_path) as url:
        command = [program, "--headless", "--no-remote", "--profile", profile, f"{url}firefox.html"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
            (limit := Timer(90, firefox.kill)).start()
            line = next((it for it in firefox.stdout if "seen " in it), None)
            limit.cancel()
            firefox.terminate()
    assert line, "the page did not finish"
    seen = json.loads(unquote(line.partition("seen ")[2].split()[0]))
    assert seen["hit"] == "#gold-capture"
    assert seen["lookingBack"].endswith("ahead=a3-c5,b9-b7,e3-g5")
    assert seen["text"].endswith("e3-e6 h9-h7") and "Line 3" in seen["illegal"]
    assert seen["dieEndsAt"] <= 560
    assert "no step leads outward" in seen["arrow"]
