"""Names by which any process can find what is to be proved."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from regelwerk.rules_in_force import RulesInForce
from regelwerk.user_code import UserFile
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import About, Function, Theorem, by_name, theorems_of


class Name(NamedTuple):
    """Names what is to be proved, in a form that can be sent to another process.

    That is a theorem; that play keeps a condition of validity; that a rule changes nothing; or a claim in
    `file`. A claim that is shown by induction may assume those in `given`, which hold throughout every game.
    """

    kind: Literal["theorem", "inductive theorem", "condition", "redundancy", "claim", "inductive claim"]
    id: str
    file: UserFile | None = None
    given: tuple[str, ...] = ()

    def resolve(self, problem: Problem) -> Theorem:
        if self.kind in ("theorem", "inductive theorem"):
            theorem = theorems_of(problem.plugin, problem.rules)[self.id]
            return theorem if self.kind == "theorem" else replace(theorem, about="invariant")
        if self.kind == "condition":
            session = problem.session
            supports = None if session.world.supports is None else session.world.supports.get(self.id, ())
            return Theorem(self.id, session.conditions[self.id].holds, "invariant", assumes=supports)
        if self.file:
            return _claim(self, claims_in(problem.rules, self.file))
        return _redundancy(self.id, problem.dropping([self.id]).rules)


@lru_cache(maxsize=16)
def claims_in(rules: RulesInForce, file: UserFile) -> dict[str, Function]:
    """The file's claims in its order, each under its function's name with dashes."""
    code = rules.load(file)
    claims: dict[str, Function] = {}
    for name, function in code.functions.items():
        if not hasattr(function, "is_claim"):
            if name not in code.helpers and file not in rules.files:
                raise code.error(function, f"nothing uses {name}; to make it a claim, mark it with @claim")
        elif function.__code__.co_argcount in (2, 4):
            claims[name.replace("_", "-")] = function
        else:
            raise code.error(
                function, "a claim takes (setting, position), or (setting, position, action, after)"
            )
    if not claims:
        raise file.error(None, "the file has no function marked with @claim")
    return claims


def _claim(name: Name, claims: dict[str, Function]) -> Theorem:
    claim, lemmas = claims[name.id], tuple(claims[id] for id in name.given)

    def given(setting: Any, position: Any) -> bool:
        return all(lemma(setting, position) for lemma in lemmas)

    about: About = "positions" if name.kind == "claim" else "invariant"
    about = "legal actions" if claim.__code__.co_argcount == 4 else about
    return Theorem(name.id, by_name(claim, about), about, when=given)


def _redundancy(rule: str, lax: RulesInForce) -> Theorem:
    def changes_nothing(setting: Any, position: Any, action: Any, refusal: str | None) -> bool:
        """Whatever the rule refuses, another refuses too."""
        return (refusal is None) == (lax.code.refusal(setting, position, action) is None)

    return Theorem(rule, changes_nothing, "actions")
