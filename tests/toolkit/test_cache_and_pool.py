"""The disk cache and the process pool, which several commands share."""

import os
import subprocess
import sys

import pytest

from regelwerk import BadInput
from regelwerk_proofs.pool import Pool
from regelwerk_tools.common import cache
from regelwerk_tools.common.cache import Cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REGELWERK_CACHE", str(tmp_path))
    return tmp_path


def test_the_cache_keeps_to_its_bound_and_drops_what_was_used_longest_ago(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    (folder / "notes.cache").write_text("not ours" * 1000)
    entries = Cache("test")
    for age, key in enumerate("abc"):
        entries.add(key, b"x" * 1000)
        os.utime(entries.path(key), (age, age))
    assert list(entries.read("a")) == [b"x" * 1000]
    Cache("other").add("d", b"x" * 1000)
    assert [key for key in "abc" if entries.has(key)] == ["a", "c"]
    assert (folder / "notes.cache").exists()


def test_an_entry_of_another_key_is_a_miss():
    entries = Cache("test")
    entries.add("a", b"1")
    entries.path("a").rename(entries.path("b"))
    assert list(entries.read("b")) == []


def test_a_killed_worker_is_an_error_with_a_cause():
    with pytest.raises(BadInput, match="stopped from outside"), Pool(2) as pool:
        pool.submit(os._exit, 1).result()


def test_a_script_needs_no_guard_against_being_run_again(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from regelwerk_proofs.pool import Pool\nwith Pool(2) as pool:\n    print(*pool.map(abs, [-1, -2]))"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1 2\n", "")


def test_the_first_worker_of_a_process_starts_with_ctrl_c_held():
    script = (
        "import signal\nfrom regelwerk_proofs.pool import Pool\nwith Pool(2) as pool:\n"
        "    assert signal.SIGINT in pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result()"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
