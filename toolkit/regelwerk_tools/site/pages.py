"""The pages and files of each language, as MkDocs gets them."""

import html
import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import jinja2
from markupsafe import Markup, escape

from regelwerk.game.registry import installed_games
from regelwerk.game.spec import read_data, standings
from regelwerk.shipped import DOCS, ROOT, SPEC
from regelwerk.translations import LANGUAGES
from regelwerk_tools import diagrams
from regelwerk_tools.common.progress import Reporter
from regelwerk_tools.site import playground
from regelwerk_tools.site.content import GameContent
from regelwerk_tools.site.tiles import tiling

Files = dict[str, str | bytes]
MAIN = LANGUAGES[0]

# Prose that lives beside what it describes, by its path in the repository, with its place on the site.
_GUESTS = {"toolkit/javascript/README.md": "manual/javascript.md"}
_SCRIPTS = Path(__file__).with_name("assets")
_CODE_OR_LINK = re.compile(r"^ *(`{3,}).*?^ *\1|`[^`\n]+`|(?<=\]\()(?P<path>[^\s()#:]+)(?=[#)])", re.M | re.S)


def folder_of(lang: str) -> str:
    """Where a language lies, in `docs/` and on the site."""
    return "" if lang == MAIN else f"{lang}/"


def url_of(page: str) -> str:
    return re.sub(r"(^|/)(index|README)\.md$", r"\1", page).replace(".md", "/")


def files_of(
    lang: str, games: dict[str, GameContent], commands: Sequence[object], reporter: Reporter
) -> Files:
    """Makes one language's files of our own site. `commands` describes the command line, for its page."""
    render = partial(_render, lang, games, True)
    files = _of_the_games(lang, games, render, reporter)
    files["index.md"] = render("index.md", f"{folder_of(lang)}index.md")
    files |= {
        f"assets/{file.name}": file.read_bytes() for file in (DOCS / "assets").iterdir() if file.is_file()
    }
    if lang == MAIN:
        files["manual/commands.md"] = render("manual/commands.md", "templates/commands.md", commands=commands)
        for source in prose(games):
            files |= _with_its_files(source)
    return files


def files_of_one(lang: str, game: GameContent, reporter: Reporter) -> tuple[Files, dict[str, Any]]:
    """Makes one language's files of a site for a single game, and what MkDocs is to be told of it."""
    games, words = {game.name: game}, words_in(lang)
    render = partial(_render, lang, games, False)
    files = _of_the_games(lang, games, render, reporter) | {
        "index.md": render("index.md", "templates/game.md", game=game)
    }
    files |= {
        f"assets/{name}": (DOCS / "assets" / name).read_bytes()
        for name in ("logo.svg", "site.css", "print.css")
    }
    titles = {
        "index": "how_to_play",
        "rules": "rules",
        "questions": "open_questions" if game.open_readings else "questions",
        "proved": "see_proofs",
        "boards": "print_board",
    }
    nav = [{words[key]: path} for page, key in titles.items() if (path := f"{game.name}/{page}.md") in files]
    if lang != MAIN:
        nav.append({words["see_proofs"]: f"../{game.name}/proved/"})
    title = html.escape(game.spec.title, quote=False)
    about = {"site_description": html.escape(words["rules_title"].format(game.spec.title)), "copyright": ""}
    return files, {
        "site_name": title,
        "nav": [{words["overview"]: "index.md"}, *nav, {words["play"]: "play.md"}],
        **about,
    }


def _of_the_games(
    lang: str, games: dict[str, GameContent], render: Callable[..., str], reporter: Reporter
) -> Files:
    files: Files = {
        "assets/diagrams.css": diagrams.stylesheet(game.plugin for game in games.values()),
        **{it.relative_to(_SCRIPTS.parent).as_posix(): it.read_bytes() for it in _scripts()},
        "play.md": render("play.md", "templates/play.md"),
    }
    if lang == MAIN:
        files["404.html"] = (DOCS / "templates" / "404.html").read_bytes()
        assets = playground.assets([game.plugin for game in games.values()])
        files |= {f"assets/playground/{path}": content for path, content in assets.items()}
    for name, game in games.items():
        wanted = {
            "rules": True,
            "questions": game.spec.readings,
            "boards": game.boards,
            "proved": lang == MAIN,
        }
        templates = {page: f"templates/{page}.md" for page in filter(wanted.get, wanted)}
        if lesson := game.plugin.manifest.pages:
            templates["index"] = f"{folder_of(lang)}{lesson.name}/index.md"
        with reporter.progress(f"Writing the pages of {name} ({lang})", len(templates)) as advance:
            for page, template in templates.items():
                path = f"{name}/{page}.md"
                files[path] = render(path, template, game=game, trusted=_trusted(games.values()))
                advance()
        files |= {
            f"{name}/boards/{board}.svg": one.svg(lang, styled=True) for board, one in game.boards.items()
        }
    return files


def _scripts() -> list[Path]:
    """The site's own scripts, and the libraries that they use."""
    return [it for it in _SCRIPTS.rglob("*") if it.is_file()]


def _trusted(games: Iterable[GameContent]) -> Markup:
    """What the proofs take on trust: the manual's list, less its sentences on games that the site lacks."""
    text = (DOCS / "manual" / "proofs.md").read_text("utf-8")
    text = text.split("## What is trusted\n")[1].partition("\n## ")[0].strip()
    shown = {game.plugin for game in games}
    for other in (it for it in installed_games(having="pages") if it not in shown):
        text = re.sub(rf"(?<=[.*])\s[^.*]*\b{other.spec.title}\b[^.*]*\.", "", text)
    return Markup(text)


def prose(games: Iterable[str]) -> Iterator[Path]:
    """The pages that are plain Markdown, and read as well in the repository as on the site."""
    ours = {"index.md", "templates", "theme", *games, *LANGUAGES}
    yield from sorted(page for page in DOCS.rglob("*.md") if page.relative_to(DOCS).parts[0] not in ours)
    yield from sorted(SPEC.rglob("*.md"))
    yield from (ROOT / path for path in _GUESTS)


def place_of(path: str) -> str:
    """Where a file of the repository is on the site."""
    return _GUESTS.get(path, path.removeprefix("docs/"))


def _with_its_files(source: Path) -> Files:
    """A page whose links lead to the same things on the site, and the files that it links to."""
    path = source.relative_to(ROOT).as_posix()
    files: Files = {}

    def moved(found: re.Match[str]) -> str:
        if not found["path"]:
            return found[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found["path"]))
        is_shipped = target.startswith(("docs/", "spec/", "examples/", "toolkit/javascript/"))
        if is_shipped and not target.endswith(".md") and (ROOT / target).is_file():
            files[place_of(target)] = (ROOT / target).read_bytes()
        return posixpath.relpath(f"/{place_of(target)}", posixpath.dirname(f"/{place_of(path)}"))

    text = _CODE_OR_LINK.sub(moved, source.read_text(encoding="utf-8"))
    return files | {place_of(path): text}


def _render(
    lang: str, games: dict[str, GameContent], is_ours: bool, page: str, template: str, **values: Any
) -> str:
    """Fills a template. Only our own site has the findings and the manual to link to."""
    root = "../" * (folder_of(lang) + url_of(page)).count("/")
    values |= {"lang": lang, "games": games, "is_ours": is_ours, "root": root, "home": root + folder_of(lang)}
    values["owners"] = {id: game for game in games.values() for id in game.spec.rules}
    return _templates().get_template(template).render(values, words=words_in(lang))


@cache
def words_in(lang: str) -> dict[str, str]:
    return {key: text[lang] for key, text in read_data(DOCS / "templates" / "words.toml").items()}


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DOCS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(ticks=_ticks, md=_as_markdown, meta=_as_metadata)
    templates.globals.update(standings=standings(), embed=playground.embed, tiling=tiling, letter_of=_letter)
    return templates


def _letter(index: int) -> str:
    return ascii_uppercase[index] if index < len(ascii_uppercase) else str(index + 1)


def _as_markdown(text: str) -> Markup:
    """Text on one line, in which nothing is taken for Markdown or HTML."""
    escaped = html.escape(" ".join(text.split()), quote=False)
    return Markup(re.sub(r"[][\\`*_{}|#]", lambda found: f"&#{ord(found[0])};", escaped))


def _as_metadata(text: str) -> Markup:
    """Text as a YAML string, which the theme puts into HTML as it is."""
    return Markup(json.dumps(html.escape(text, quote=False), ensure_ascii=False))


def _ticks(text: str) -> Markup:
    """Text as HTML, with what stands in backticks, and each --option, set as code."""
    marked = re.sub(r"`([^`]+)`|(?<![\w-])(--[a-z][a-z-]*)", r"<code>\1\2</code>", str(escape(text)))
    return Markup(marked)
