"""Lemmas as text: expressions about `setting` and `position`, in the words of a file of claims."""

import ast
import linecache
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Function

_NUMBERS = count(1)


@lru_cache(maxsize=4096)
def compiled(plugin: Plugin, claim: Function, expression: str) -> Function:
    """Makes a function that gives the expression's value, as it would beside this claim."""
    name, source = f"<lemma {next(_NUMBERS)}>", f"def lemma(setting, position):\n    return {expression}\n"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    namespace = {word: plugin.words[word] for word in _missing(plugin, claim, expression)} | claim.__globals__
    exec(compile(source, name, "exec"), namespace, made := dict[str, Function]())
    return made["lemma"]


def pasted(plugin: Plugin, claim: Function, expressions: Sequence[str]) -> list[str]:
    """Writes each expression as a claim for this claim's file, after any import that it needs."""
    imported, texts = set[str](), []
    names = (name for n in count(1) if (name := f"{claim.__name__}_lemma_{n}") not in claim.__globals__)
    for expression, name in zip(expressions, names, strict=False):
        words = sorted(
            (_missing(plugin, claim, expression) | ({"claim"} - claim.__globals__.keys())) - imported
        )
        head = f"from {plugin.vocabulary_name} import {', '.join(words)}\n\n" if words else ""
        texts.append(f"{head}@claim\ndef {name}(setting, position):\n    return {expression}\n")
        imported.update(words)
    return texts


def _missing(plugin: Plugin, claim: Function, expression: str) -> set[str]:
    names = {node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)}
    return names.intersection(plugin.words) - claim.__globals__.keys()
