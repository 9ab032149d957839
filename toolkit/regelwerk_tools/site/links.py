"""Finds broken links in a built site. MkDocs sees neither raw HTML nor links between the languages."""

import posixpath
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: set[tuple[str, str]] = set()
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id" and value:
                self.anchors.add(value)
            elif name in ("href", "src") and value:
                self.links.add((tag, value))


def broken_links(site: Path) -> list[str]:
    """Lists broken links, those that would break under a sub-path, and what would load from another host."""
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    pages = {path: _Page(site / path) for path in files if path.endswith(".html")}

    def fault(page: str, tag: str, link: str) -> str | None:
        scheme, host, path, _, anchor = urlsplit(link)
        if scheme or host:
            return None if tag == "a" or scheme == "data" else "loads from another host"
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path))) if path else page
        if target.startswith(("/", "..")):
            return "leads out of the site"
        if target not in files:
            target = posixpath.normpath(f"{target}/index.html")
        if target not in files:
            return "leads to no file"
        is_game = anchor.startswith("v=") and target.endswith("play/index.html")
        if anchor and not is_game and target in pages and unquote(anchor) not in pages[target].anchors:
            return "leads to no anchor"
        return None

    found = ((path, link, fault(path, tag, link)) for path, page in pages.items() for tag, link in page.links)
    return sorted({f"{path}: {link} {why}" for path, link, why in found if why})
