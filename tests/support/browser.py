"""Real Chromium for tests: launching it, serving a folder to it, and watching what a page does."""

import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

import pytest
from playwright.sync_api import sync_playwright

from regelwerk.shipped import ROOT

SUB_PATH = "/some/sub-path/"
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 375, "height": 560}, "has_touch": True, "is_mobile": True}
SCREENS = {"desktop": DESKTOP, "phone": PHONE}

# The shell without windows takes half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


@contextmanager
def chromium():
    """A running browser. Only one can be open at a time, so keep it in a fixture of module scope."""
    with sync_playwright() as playwright:
        names = (*_PROGRAMS, playwright.chromium.executable_path)
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            pytest.fail(f"Chromium is missing: none of {', '.join(_PROGRAMS)} is on PATH", pytrace=False)
        # Emulating a graphics card costs more than drawing without one.
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


class _UnderSubPath(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {**SimpleHTTPRequestHandler.extensions_map, ".mjs": "text/javascript"}

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404, "outside the site's sub-path")
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(SUB_PATH))

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A page that closes in mid-download is no fault. What a page misses shows in its console."""


@contextmanager
def served(folder):
    """Serves the folder on loopback, under a sub-path. Gives its URL, which ends in a slash."""
    with _Server(("127.0.0.1", 0), partial(_UnderSubPath, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def watched_page(browser, site_url, screen="desktop", **options):
    """A fresh page. On leaving, fails if it logged an error or asked for anything outside the site.

    A request to another host is stopped before it leaves. `options` go to Playwright's `new_context`.
    """
    context = browser.new_context(**SCREENS[screen] | options)
    context.set_default_timeout(30_000)
    errors, foreign = [], []

    def stop(route):
        foreign.append(route.request.url)
        route.abort()

    context.route(re.compile(f"^(?!{re.escape(site_url)})"), stop)
    context.on(
        "console", lambda entry: entry.type == "error" and errors.append(f"{entry.text} {entry.location}")
    )
    context.on("weberror", lambda failure: errors.append(failure.error.stack))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not foreign, f"requests outside the site: {foreign}"
    assert not errors, f"errors in the console: {errors}"


def serious_findings(page):
    """What axe-core finds serious or critical on the page, one line each."""
    if not _AXE.exists():
        pytest.fail("axe-core is missing: run `npm ci`", pytrace=False)
    if page.evaluate("typeof axe") == "undefined":
        page.add_script_tag(path=_AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
    return [
        f"{finding['id']}: {node['target']}: {node['failureSummary']}"
        for finding in found
        for node in finding["nodes"]
        if finding["impact"] in ("serious", "critical")
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
