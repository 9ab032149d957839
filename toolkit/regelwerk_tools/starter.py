"""Copies the game that a new one starts from."""

import json
import re
import unicodedata
from pathlib import Path

from regelwerk import BadInput
from regelwerk.registry import entry_points
from regelwerk.shipped import ROOT
from regelwerk.text import plain, quoted
from regelwerk_tools.files import make_folder, write_file

STARTER = ROOT / "examples" / "noughts"
_FILES = ("rules.toml", "rules.py", "theorems.py", "scenarios.toml")


def write_game(folder: Path) -> tuple[str, list[Path]]:
    """Gives the game's name, and its files. Nothing is ever overwritten."""
    title = re.sub(r"[-_\s]+", " ", folder.resolve().name).strip()
    letters = unicodedata.normalize("NFKD", plain(title).casefold()).encode("ascii", "ignore").decode()
    name = "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))
    if not name[:1].isalpha() or not title.isprintable():
        raise BadInput(
            f"the game is named after its folder, so {quoted(title)} must begin with a letter from a to z"
        )
    if name in entry_points():
        raise BadInput(f"a game called {name} is installed already; choose another name for the folder")
    make_folder(folder)
    if any(not file.name.startswith(".") for file in folder.iterdir()):
        raise BadInput(f"{quoted(str(folder), 200)} is not empty; choose a new or empty folder")
    head = f'game = "{name}"\ntitle = {json.dumps(title[0].upper() + title[1:], ensure_ascii=False)}'
    for file in _FILES:
        text = (STARTER / file).read_text(encoding="utf-8")
        write_file(folder / file, re.sub(r"^game = .*\ntitle = .*", lambda _: head, text, flags=re.MULTILINE))
    return name, [folder / file for file in _FILES]
