"""Writing and serving. A few files stand in for the site, which other tests build in full."""

import json
import os
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from regelwerk import BadInput
from regelwerk_tools.common import extras
from regelwerk_tools.site import build, folder
from regelwerk_tools.site.folder import MANIFEST, write_site
from regelwerk_tools.site.links import broken_links


def builder(files):
    def write(site):
        for path, text in files.items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_text(text)

    return write


def content(top):
    found = (file for file in top.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(top).as_posix(): file.read_text() for file in found}


OLD = {"index.html": "old", "gone/index.html": "old"}
NEW = {"index.html": "new", "more/index.html": "new"}


@pytest.mark.parametrize("place", [".", "new", "deep/and/new"])
def test_writes_into_a_new_or_empty_folder(tmp_path, place):
    write_site(tmp_path / place, builder(NEW))
    assert content(tmp_path / place) == NEW
    assert not list(tmp_path.rglob("*.part"))


def test_replaces_its_own_files_and_keeps_all_others(tmp_path):
    theirs = {"CNAME": "theirs", ".git/HEAD": "theirs", "more/notes.txt": "theirs"}
    write_site(tmp_path, builder(OLD))
    builder(theirs)(tmp_path)
    write_site(tmp_path, builder(NEW))
    assert content(tmp_path) == NEW | theirs
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("theirs", ["more/index.html", "more"])
def test_never_overwrites_a_users_file(tmp_path, theirs):
    write_site(tmp_path, builder(OLD))
    builder({theirs: "theirs"})(tmp_path)
    with pytest.raises(BadInput, match="would overwrite"):
        write_site(tmp_path, builder(NEW))
    assert content(tmp_path) == OLD | {theirs: "theirs"}


def test_a_manifest_counts_only_within_its_folder(tmp_path):
    builder({"beside": "theirs", f"site/{MANIFEST}": json.dumps({"format": 1, "files": ["../beside"]})})(
        tmp_path
    )
    write_site(tmp_path / "site", builder(NEW))
    assert (tmp_path / "beside").read_text() == "theirs"


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"format": 2, "files": []}'])
def test_refuses_a_folder_that_is_not_ours(cli, tmp_path, manifest):
    builder({"index.html": "theirs"} | ({} if manifest is None else {MANIFEST: manifest}))(tmp_path)
    refused = cli("docs", "--out", tmp_path)
    assert (refused.status, refused.out) == (2, "")
    assert "not empty" in refused.err
    assert content(tmp_path) == {"index.html": "theirs"}


@pytest.mark.parametrize(("place", "cause"), [("file", "not a folder"), ("file/site", "cannot write")])
def test_refuses_a_file(cli, tmp_path, place, cause):
    (tmp_path / "file").write_text("theirs")
    refused = cli("docs", "--out", tmp_path / place)
    assert refused.status == 2
    assert cause in refused.err


@pytest.mark.parametrize("earlier", [{}, OLD])
def test_an_interrupted_build_changes_nothing(tmp_path, earlier):
    def interrupted(site):
        builder(NEW)(site)
        raise KeyboardInterrupt

    if earlier:
        write_site(tmp_path / "site", builder(earlier))
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(KeyboardInterrupt):
        write_site(tmp_path / "site", interrupted)
    assert sorted(tmp_path.rglob("*")) == before
    assert content(tmp_path / "site") == earlier


def test_an_interruption_waits_until_all_files_are_in_place(tmp_path, monkeypatch):
    move_in = folder._move_in
    write_site(tmp_path, builder(OLD))
    monkeypatch.setattr(
        folder, "_move_in", lambda *given: (signal.raise_signal(signal.SIGINT), move_in(*given))
    )
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            write_site(tmp_path, builder(NEW))
    finally:
        signal.signal(signal.SIGINT, usual)
    assert content(tmp_path) == NEW


def test_says_how_to_get_the_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    refused = cli("docs", "--out", tmp_path)
    assert refused.status == 2
    assert "[docs]" in refused.err


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        refused = cli("docs", "--port", port)
    assert refused.status == 2
    assert f"port {port}" in refused.err


def test_serves_until_it_is_stopped(tmp_path):
    script = """
from regelwerk_tools.cli.main import main
from regelwerk_tools.site import build
build.build = lambda site, **_: (site.mkdir(), (site / "main.mjs").write_text("served"))
main()
"""
    command = [sys.executable, "-c", script, "docs", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as server:
        try:
            (url,) = (
                word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:")
            )
            with build_opener(ProxyHandler({})).open(url + "main.mjs", timeout=30) as answer:
                assert (answer.read(), answer.headers["Content-Type"]) == (b"served", "text/javascript")
        finally:
            server.terminate()
        assert server.stderr.read() == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<a href="../b/#here"></a><a href="../play/#v=1"></a><a href="https://example.org/"></a>', None),
        ('<a href="../c/"></a>', "no file"),
        ('<a href="../b/#elsewhere"></a>', "no anchor"),
        ('<a href="#here"></a>', "no anchor"),
        ('<a href="../b/#v=1"></a>', "no anchor"),
        ('<a href="/b/"></a>', "out of the site"),
        ('<a href="../../b/"></a>', "out of the site"),
        ('<script src="//example.org/a.js"></script>', "another host"),
    ],
)
def test_broken_links_are_found(tmp_path, html, fault):
    builder({"a/index.html": html, "b/index.html": '<p id="here">', "play/index.html": ""})(tmp_path)
    assert [fault in found for found in broken_links(tmp_path)] == ([True] if fault else [])


def test_a_broken_link_fails_the_build(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "installed_games", lambda **_: [])
    monkeypatch.setattr(build, "cores", lambda: 1)
    monkeypatch.setattr(build, "findings_with_charts", dict)
    monkeypatch.setattr(build, "LANGUAGES", ("en",))
    monkeypatch.setattr(build, "files_of", lambda *_: {"index.md": "# Home\n\n[Lost](nowhere.md)"})
    failed = cli("docs", "--out", tmp_path / "site")
    assert failed.status == 2
    assert "nowhere.md" in failed.err
    assert list(tmp_path.iterdir()) == []
