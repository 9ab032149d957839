"""Joins a compiled game and the modules that it imports into one file, which needs nothing else."""

import posixpath
import re

from regelwerk.game.plugin import Plugin
from regelwerk.shipped import ROOT
from regelwerk_tools.javascript.game import compiled

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)
_LIBRARY = """
// What follows is the same for all rules: Python's operators, the notation, and the engine protocol.

function library(name) {
  library.made ??= {};
  return (library.made[name] ??= $modules()[name]());
}
"""


def bundled(plugin: Plugin) -> str:
    """One module. Run by Node, it speaks the engine protocol."""
    wanted: list[str] = []

    def linked(text: str, folder: str) -> str:
        def from_library(found: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(folder, found[3]))
            if path not in wanted:
                wanted.append(path)
            return f'const {found[1] or found[2].replace(" as ", ": ")} = library("{path}");'

        return _IMPORT.sub(from_library, text)

    main = 'import { serveIfRun } from "./main.mjs";\nserveIfRun(game, import.meta.url);\n'
    rules, modules = linked(f"{compiled(plugin, '.')}\n{main}", "compiled"), []
    for path in wanted:  # the list grows
        text = linked((ROOT / "toolkit" / path).read_text(encoding="utf-8"), posixpath.dirname(path))
        exports = ", ".join(name for _, name in _EXPORT.findall(text))
        body = _EXPORT.sub(r"\1", text)
        modules.append(f'\n"{path}"() {{\n{body}\nreturn {{ {exports} }};\n}},\n')
    return f"{rules}{_LIBRARY}\nfunction $modules() {{\nreturn {{\n{''.join(modules)}\n}};\n}}\n"
