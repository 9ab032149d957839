"""Writes the files from which a new game or edition starts."""

import json
import os
import re
import textwrap
import unicodedata
from pathlib import Path

from regelwerk import BadInput, load
from regelwerk.game.folder import FILES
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


def write_game(folder: Path, edition_of: str | None = None) -> tuple[str, list[Path]]:
    """Writes a game, or an edition of one. Gives its name, and its files. Nothing is ever overwritten."""
    original = None if edition_of is None else load(find_game(edition_of, editions=False)).plugin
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
    files = _edition(folder, original, name, title) if original else _game(name, title)
    for file, text in files.items():
        write_file(folder / file, text)
    return name, [folder / file for file in files]


def _game(name: str, title: str) -> dict[str, str]:
    head = re.compile(r"^game = .*\ntitle = .*", re.MULTILINE)
    texts = {file: (STARTER / file).read_text(encoding="utf-8") for file in FILES}
    return {file: head.sub(lambda _: f'game = "{name}"\ntitle = {title}', it) for file, it in texts.items()}


def _edition(folder: Path, original: Plugin, name: str, title: str) -> dict[str, str]:
    """An edition that plays as its original does, with a house rule that waits to be written."""
    game = original.entry or Path(os.path.relpath(original.folder, folder.resolve())).as_posix()
    readings = "".join(
        f'# {it.id} = "{it.default}"  # or {", ".join([*it.values][1:])}\n'
        for it in original.spec.readings.values()
    )
    board, kinds = original.manifest.default_board, original.vocabulary.KINDS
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
