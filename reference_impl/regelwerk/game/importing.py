"""Lets `import` give the very modules that play an installed game."""

import sys
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType

from regelwerk.game.plugin import Plugin, plugin_at


@cache
def installed(package: str, name: str) -> Plugin:
    """The game in a package. From now on, its files of rules are run as any folder's are."""
    plugin = plugin_at(package, name)
    sys.meta_path.insert(0, _RuleImporter(plugin))
    return plugin


class _RuleImporter:
    """A finder and loader, as `importlib` defines them."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, stem = name.rpartition(".")
        # The manifest says which the files of rules are.
        if package != self.plugin.source or stem == "manifest":
            return None
        if f"{stem}.py" not in self.plugin.contents.rule_files:
            return None
        return ModuleSpec(name, self, loader_state=f"{stem}.py")  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.plugin.rule_modules[spec.loader_state]

    def exec_module(self, module: ModuleType) -> None:
        """It has run already."""
