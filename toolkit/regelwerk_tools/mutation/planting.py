"""Puts a mutant in the place of its function, so that rules, conditions and theorems all see it."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from regelwerk.game.edition import edition_with
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.game.user_code import UserFile
from regelwerk_proofs.prover.problem import forget_rules
from regelwerk_tools.faults.mutants import Mutant, model_functions, mutants, mutants_of


def mutants_in_force(plugin: Plugin) -> list[Mutant]:
    """The mutants of an edition's house rules, if it has any, or else of the game's own rules."""
    if declared := rules_in_force(plugin, (), ()).declared:
        functions = (
            it for code in declared.codes for it in code.functions.values() if not hasattr(it, "is_claim")
        )
        return [mutant for it in functions for mutant in mutants_of(plugin, it)]
    return [*mutants(plugin)]


@contextmanager
def planted(mutant: Mutant) -> Iterator[Plugin]:
    """Gives the game that has the fault. Within the block, no other game of this process can be trusted."""
    plugin = mutant.plugin
    if plugin.terms.house_rules:
        yield edition_with_fault(mutant)
        forget_rules()
        return
    function = model_functions(plugin)[mutant.function]
    before, function.__code__ = function.__code__, mutant.compiled()
    forget_rules()
    try:
        yield plugin
    finally:
        function.__code__ = before
        forget_rules()


def edition_with_fault(mutant: Mutant) -> Plugin:
    def edited(file: UserFile) -> UserFile:
        module = ast.parse(file.text)
        for function in module.body:
            if isinstance(function, ast.FunctionDef) and function.name == mutant.function:
                # The old body is never reached. It keeps each helper in use, as a file must.
                function.body[:0] = ast.parse(mutant.source).body[0].body  # type: ignore[attr-defined]
        return UserFile(f"{file.name}, mutant {crc32(mutant.id.encode()):08x}", ast.unparse(module) + "\n")

    terms = mutant.plugin.terms
    files = tuple(edited(file) if file.name == mutant.file else file for file in terms.house_rules)
    return edition_with(mutant.plugin.original, terms._replace(house_rules=files))
