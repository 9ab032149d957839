"""Writes the files from which a new game or edition starts."""

import json
import os
import re
import textwrap
import unicodedata
from pathlib import Path

from regelwerk import BadInput, load
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import entry_points, find_game
from regelwerk.shipped import ROOT
from regelwerk.text import plain, quoted
from regelwerk_tools.common.files import make_folder, write_file

STARTER = ROOT / "examples" / "noughts"
_EDITION = """format = 1
name = "{name}"
game = {game}
title = {title}
house-rules = ["house_rules.py"]
{board}# claims = ["claims.py"]
# scenarios = "scenarios.toml"
# Theorems that the house rules break on purpose. `regelwerk prove` names them.
gives-up = []
{readings}"""
_HOUSE_RULES = '''"""House rules. To redefine a rule, write a function with one of these names:

{rules}
"""

from {vocabulary} import rule


@rule("house.my-rule"{on})
def my_rule(setting, position, action):
    """This rule allows everything so far. Say here what it forbids.

    de: Diese Regel erlaubt bisher alles.
    """
    return True
'''


def write_game(
    folder: Path, edition_of: str | None = None, copy_of: str | None = None
) -> tuple[str, list[Path]]:
    """Writes a copy of a game, or an edition of one. Gives its name and its files. Nothing is overwritten."""
    if edition_of is not None and copy_of is not None:
        raise BadInput("--from makes a game of its own, and --edition-of an edition; give one of them")
    original = None if edition_of is None else load(find_game(edition_of, editions=False)).plugin
    model = original or load(STARTER if copy_of is None else copy_of).plugin
    if model.original is not model:
        raise BadInput(f"{model.name} is an edition, which is its own folder; copy that, or name its game")
    title = re.sub(r"[-_\s]+", " ", Path(os.path.realpath(folder)).name).strip()
    letters = unicodedata.normalize("NFKD", plain(title).casefold()).encode("ascii", "ignore").decode()
    name = "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))
    if not name[:1].isalpha() or not title.isprintable():
        raise BadInput(
            f"the game is named after its folder, so {quoted(title)} must begin with a letter from a to z"
        )
    if name in (*entry_points(), original and original.name):
        raise BadInput(f"a game called {name} exists already; choose another name for the folder")
    make_folder(folder)
    if any(not file.name.startswith(".") for file in folder.iterdir()):
        raise BadInput(f"{quoted(str(folder), 200)} is not empty; choose a new or empty folder")
    title = json.dumps(title[0].upper() + title[1:], ensure_ascii=False)
    files = _edition(folder, original, name, title) if original else _copy(model, name, title)
    for file, text in files.items():
        write_file(folder / file, text)
    return name, [folder / file for file in files]


def _copy(game: Plugin, name: str, title: str) -> dict[str, str | bytes]:
    """The game's files under another name, with those in its folder that its constants read."""
    texts = {Path(it.name).name: it.text for it in game.contents.files}
    texts |= {f"boards/{Path(it.name).name}": it.text for it in game.contents.boards}
    texts.pop(game.manifest.words or "", None)
    ids = [*game.spec.rules, *re.findall(r"""(?m)^id\s*=\s*["']([\w.-]+)""", texts.get("scenarios.toml", ""))]
    whole = "|".join(re.escape(it.partition(".")[2]) for it in ids if it.startswith(game.id("")))
    renamed = re.compile(rf"""(?<=["'`]){re.escape(game.id(""))}(?=({whole})["'`])""")
    texts = {file: renamed.sub(f"{name}.", text) for file, text in texts.items()}
    # Only the keys before the first table are the game's own.
    head, *tables = re.split(r"(?m)^(?=\s*\[\[?[\w.]+\]\]?\s*(?:#.*)?$)", texts["rules.toml"], maxsplit=1)
    keys = f'game = "{name}"\ntitle = {title}' + (
        f"\nfiles = {json.dumps(game.manifest.files)}" if game.manifest.files else ""
    )
    head = re.sub(
        r"(?mi)^\s*game\s*=.*", lambda _: keys, re.sub(r"(?mi)^[ \t]*title\s*=.*\n", "", head), count=1
    )
    texts["rules.toml"] = "".join((head, *tables))
    read = {Path(path).resolve(): it for path, it in game.opened.items()}
    return {
        **texts,
        **{
            str(path.relative_to(game.folder)): it
            for path, it in read.items()
            if path.is_relative_to(game.folder)
        },
    }


def _edition(folder: Path, original: Plugin, name: str, title: str) -> dict[str, str | bytes]:
    """An edition that plays as its original does, with a house rule that waits to be written."""
    game = original.entry or Path(os.path.relpath(original.folder, folder.resolve())).as_posix()
    readings = "".join(
        f'# {it.id} = "{it.default}"  # or {", ".join([*it.values][1:])}\n'
        for it in original.spec.readings.values()
    )
    board, kinds = original.default_board, [*original.definition.kinds]
    values = {
        "name": name,
        "game": json.dumps(game, ensure_ascii=False),
        "title": title,
        "board": f'# board = "{board}"\n' if board else "",
        "readings": f"\n# Take the # from a reading to settle it.\n[readings]\n{readings}"
        if readings
        else "",
        "vocabulary": original.vocabulary_name,
        "on": "" if "move" in kinds else f', on="{kinds[0]}"',
        "rules": textwrap.fill(", ".join(vars(original.vocabulary.standard)) + ".", 100),
    }
    return {"edition.toml": _EDITION.format(**values), "house_rules.py": _HOUSE_RULES.format(**values)}
