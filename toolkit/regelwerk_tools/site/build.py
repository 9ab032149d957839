"""Builds the site: one strict run of MkDocs for each language, so that each has its own menus and search."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2
import mkdocs.commands.build
import mkdocs.config
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin

from regelwerk import BadInput
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import installed_games
from regelwerk.shipped import DOCS
from regelwerk.translations import LANGUAGES
from regelwerk_proofs.pool import Pool, cores
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.site.charts import findings_with_charts
from regelwerk_tools.site.content import GameContent
from regelwerk_tools.site.links import broken_links
from regelwerk_tools.site.pages import MAIN, Files, files_of, files_of_one, folder_of, url_of, words_in
from regelwerk_tools.site.search import Search

_Sources = dict[str, tuple[Files, dict[str, Any]]]


class _Steps(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """Counts each page as it is read, and again as it is written."""

    def __init__(self, advance: Callable[[], None]) -> None:
        self.advance = advance

    def on_page_content(self, html: str, /, **_: Any) -> None:
        self.advance()

    def on_post_page(self, output: str, /, **_: Any) -> None:
        self.advance()


class _LinksUpward(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """Mends menu entries that lead out of a language's folder, which MkDocs shortens as if they did not."""

    def on_page_context(self, context: Any, /, *, config: Any, **_: Any) -> None:
        # The theme stores the choice of dark or light under this address, so all languages name the same.
        config.extra["scope"] = f"{context['base_url']}/{config.extra['root']}"

    def on_env(self, env: jinja2.Environment, /, **_: Any) -> jinja2.Environment:
        usual = env.filters["url"]

        @jinja2.pass_context
        def url(context: Any, link: str) -> str:
            return f"{context['base_url']}/{link}" if link.startswith("../") else str(usual(context, link))

        env.filters["url"] = url
        return env


def build(site: Path, commands: Sequence[object], reporter: Reporter = SILENT) -> None:
    """Builds our own site in a folder that does not exist yet. Any warning or broken link is an error."""
    with Pool(min(cores(), 2)) as pool:
        charts = pool.submit(findings_with_charts)
        games = {plugin.name: GameContent(plugin, reporter) for plugin in installed_games(having="pages")}
        sources: _Sources = {lang: (files_of(lang, games, commands, reporter), {}) for lang in LANGUAGES}
        _publish(site, games, sources, reporter, charts.result)


def build_one(site: Path, plugin: Plugin, reporter: Reporter = SILENT) -> None:
    """Builds a site for a single game, in the same way."""
    game = GameContent(plugin, reporter)
    if game.name in game.languages[1:] or (game.name == "play" and plugin.has("pages")):
        raise BadInput(f"the site has a page of its own with the name {game.name}; give the game another")
    sources = {lang: files_of_one(lang, game, reporter) for lang in game.languages}
    _publish(site, {game.name: game}, sources, reporter)


def _publish(
    site: Path,
    games: dict[str, GameContent],
    sources: _Sources,
    reporter: Reporter,
    late: Callable[[], Files] = dict,
) -> None:
    """Runs MkDocs on each language's files and settings. `late` gives more files for the main one."""
    urls = {
        lang: [url_of(path) for path in files if path.endswith(".md")] for lang, (files, _) in sources.items()
    }
    steps = 2 * sum(map(len, urls.values()))
    with reporter.progress("Building the site", steps) as advance, _warnings() as faults:
        for lang, (files, settings) in reversed(sources.items()):  # the main one last, since it may wait
            files = files | (late() if lang == MAIN else {})
            _run_mkdocs(lang, games, files, site.with_suffix(f".{lang}"), urls, settings, advance)
        for lang in sources:  # they were built apart, since MkDocs empties its folder
            site.with_suffix(f".{lang}").rename(site / folder_of(lang))
    if faults := faults or broken_links(site):
        raise BadInput("\n  ".join(["the site's sources have faults:", *faults]))


def unlisted(nav: Any, files: Files) -> list[str]:
    """The pages that the navigation does not name."""

    def listed(item: Any) -> set[str]:
        if isinstance(item, str):
            return {item}
        return {
            path for inner in (item.values() if isinstance(item, dict) else item) for path in listed(inner)
        }

    return sorted({path for path in files if path.endswith(".md")} - listed(nav))


def _run_mkdocs(
    lang: str,
    games: dict[str, GameContent],
    files: Files,
    site: Path,
    urls: dict[str, list[str]],
    settings: dict[str, Any],
    advance: Callable[[], None],
) -> None:
    with TemporaryDirectory(prefix="regelwerk-pages-") as pages:
        for path, content in files.items():
            file = Path(pages, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        config = mkdocs.config.load_config(
            str(DOCS / folder_of(lang) / "mkdocs.yml"), docs_dir=pages, site_dir=str(site), **settings
        )
        if strays := unlisted(config.nav, files):
            config["nav"].append({"More": strays})
        config.extra["root"] = "" if lang == MAIN else "../"
        config.extra["others"] = {other: (folder_of(other), urls[other]) for other in urls if other != lang}
        if settings:  # a few pages need no tabs
            config.theme["features"] = ["content.code.copy"]
        config.plugins["links-upward"] = _LinksUpward()
        config.plugins["players-search"] = Search(lang, games)
        config.plugins["steps"] = _Steps(advance)
        config.extra["words"] = words_in(lang)
        # The theme's 404 page and the sitemap need the site's address, which is for its publisher to choose.
        config.theme.static_templates.clear()
        mkdocs.commands.build.build(config)
        (site / "sitemap.xml").unlink(missing_ok=True)  # MkDocs has copied its template


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Collects what MkDocs would log."""
    found: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            found.append(record.getMessage())

    log, handler = logging.getLogger("mkdocs"), Collector(logging.WARNING)
    log.addHandler(handler)
    try:
        yield found
    except MkDocsException as failure:
        found.append(failure.format_message())
    finally:
        log.removeHandler(handler)
