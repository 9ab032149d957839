"""Names by which any process can find what is to be proved."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from regelwerk.game.claims import load_claims
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.spec import python_name
from regelwerk.game.user_code import UserCode, UserFile
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.source import misplaces
from regelwerk_proofs.prover.lemmas import compiled
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import About, Theorem, theorems_of


class Name(NamedTuple):
    """Names what is to be proved, in a form that can be sent to another process.

    That is a theorem; that play keeps a condition of validity; that a rule changes nothing; or a claim in
    `file`. A claim that is shown by induction may assume the claims and theorems in `given`, which hold
    throughout every game. Its `lemmas` are expressions, and are proved along with it.
    """

    kind: Literal["theorem", "inductive theorem", "condition", "redundancy", "claim", "inductive claim"]
    id: str
    file: UserFile | None = None
    given: tuple["Name", ...] = ()
    lemmas: tuple[str, ...] = ()

    def resolve(self, problem: Problem) -> Theorem:
        if self.kind in ("theorem", "inductive theorem"):
            theorem = theorems_of(problem.plugin, problem.rules)[self.id]
            return theorem if self.kind == "theorem" else replace(theorem, about="invariant")
        if self.kind == "condition":
            session = problem.session
            supports = None if session.world.supports is None else session.world.supports.get(self.id, ())
            return Theorem(self.id, session.conditions[self.id].holds, "invariant", assumes=supports)
        if self.file:
            return _claim(problem, self, claims_in(problem.rules, self.file)[self.id])
        return _redundancy(self.id, problem.dropping([self.id]).rules)


@lru_cache(maxsize=16)
def claims_code(rules: RulesInForce, file: UserFile) -> UserCode:
    return load_claims(rules, file)


@lru_cache(maxsize=16)
def claims_in(rules: RulesInForce, file: UserFile) -> dict[str, Function]:
    """The file's claims in its order, each under its function's name with dashes."""
    code = claims_code(rules, file)
    claims: dict[str, Function] = {}
    for name, function in code.functions.items():
        if not hasattr(function, "is_claim"):
            if name not in code.helpers and code not in rules.codes:
                raise code.error(function, f"nothing uses {name}; to make it a claim, mark it with @claim")
        elif function.__code__.co_argcount in (2, 4) and not misplaces(function, last="after"):
            claims[name.replace("_", "-")] = function
        else:
            raise code.error(
                function, "a claim takes (setting, position), or (setting, position, action, after)"
            )
    if not claims:
        raise file.error(None, "the file has no function marked with @claim")
    return claims


@lru_cache(maxsize=64)
def _claim(problem: Problem, name: Name, claim: Function) -> Theorem:
    facts = tuple(_as_a_fact(it.resolve(problem)) for it in name.given)
    lemmas = tuple(compiled(problem.plugin, claim, text) for text in name.lemmas)

    def given(setting: Setting, position: Position) -> bool:
        return all(fact(rules, setting, position) for fact in facts) and (
            is_of_positions or lemmas_hold(setting, position)
        )

    def lemmas_hold(setting: Setting, position: Position) -> bool:
        return all(lemma(setting, position) for lemma in lemmas)

    def answered(answer: Any) -> bool:
        """A collection of answers, as a stray comma makes one, would count as true."""
        if isinstance(answer, (tuple, list, set, frozenset)) and any(isinstance(it, bool) for it in answer):
            raise problem.plugin.wrong_result(claim, answer, "True or False")
        return bool(answer)

    def of_position(setting: Setting, position: Position) -> bool:
        return answered(claim(setting, position)) and lemmas_hold(setting, position)

    def of_action(setting: Setting, position: Position, action: Action, after: Position) -> bool:
        return answered(claim(setting, position, action, after)) and lemmas_hold(setting, after)

    rules, is_of_positions = problem.rules, claim.__code__.co_argcount == 2
    about: About = (
        ("positions" if name.kind == "claim" else "invariant") if is_of_positions else "legal actions"
    )
    holds: Function = of_position if is_of_positions else of_action
    holds.__doc__, vars(holds)["written"] = claim.__doc__, claim
    return Theorem(
        name.id, holds, about, when=given, at_start=lemmas_hold if lemmas and not is_of_positions else None
    )


def _as_a_fact(theorem: Theorem) -> Function:
    """What a proved theorem about positions says of one. It says nothing outside its premise and readings."""
    only = tuple((python_name(reading), values) for reading, values in theorem.only.items())
    when, holds = theorem.when and _by_position(theorem.when), _by_position(theorem.holds)

    def fact(rules: RulesInForce, setting: Setting, position: Position) -> bool:
        if any(setting.readings[setting.readings._fields.index(name)] not in values for name, values in only):
            return True
        return (when is not None and not when(rules, setting, position)) or holds(rules, setting, position)

    return fact


def _by_position(function: Function) -> Function:
    at = tuple(
        map(
            ("rules", "setting", "position").index,
            function.__code__.co_varnames[: function.__code__.co_argcount],
        )
    )

    def asked(*values: Any) -> object:
        return function(*tuple(values[it] for it in at))

    return asked


def _redundancy(rule: str, lax: RulesInForce) -> Theorem:
    def changes_nothing(setting: Setting, position: Position, action: Action, refusal: str | None) -> bool:
        """Whatever the rule refuses, another refuses too."""
        return (refusal is None) == (lax.code.refusal(setting, position, action) is None)

    return Theorem(rule, changes_nothing, "actions")
