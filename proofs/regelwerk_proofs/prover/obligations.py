"""What must be shown of a theorem, one case at a time, and the replay of examples on the running model."""

from collections.abc import Collection, Mapping
from functools import cached_property
from traceback import walk_tb
from typing import Any, NamedTuple

from regelwerk import BadInput, InvalidGame, InvalidHouseRules
from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Function, Position
from regelwerk.language.source import is_ours
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.proof import Proof
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.prover.world import World
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Result, meaning_of
from regelwerk_proofs.symbolic.terms import Bool, all_of, any_of, not_
from regelwerk_proofs.symbolic.values import Value, equal

START, POSITION = "start", "position"


class Example(NamedTuple):
    """Real values, checked on the running model. `fault` is what the theorem's code raised, if it did."""

    readings: dict[str, str]
    board: str | None
    position: Position
    action: Action | None = None
    is_start: bool = False
    unknowns: Mapping[str, Any] = {}
    fault: str = ""

    @property
    def cause(self) -> str:
        """The fault, without the position and the action."""
        return self.fault.partition("\n")[0]


class Played(NamedTuple):
    """A game from the real start that ends in a counterexample."""

    start: Position
    actions: tuple[Action, ...]
    end: Example


def cases_of(problem: Problem, theorem: Theorem) -> list[str]:
    """Lists the cases of a proof: the start, any position, or the kinds of action."""
    if theorem.about == "start":
        return [START]
    kinds = [POSITION] if theorem.about == "positions" else list(theorem.on or problem.session.world.actions)
    return [*kinds, START] if theorem.about == "invariant" or theorem.at_start else kinds


def wanted(function: Function, offered: Mapping[str, Value]) -> dict[str, Value]:
    code = meaning_of(function).__code__
    return {name: offered[name] for name in code.co_varnames[: code.co_argcount]}


def asks_for(function: Function, name: str) -> bool:
    code = meaning_of(function).__code__
    return name in code.co_varnames[: code.co_argcount]


def offered(game: AnyGame, world: World) -> dict[str, Any]:
    """What a theorem may ask for in a real game, whatever the position."""
    return {
        "setting": game.setting,
        "rules": game.rules,
        "world": world,
        "players": len(game.colours),
        "first": game.first,
    }


def _premises(theorem: Theorem, at_start: bool) -> list[Function]:
    if at_start and theorem.about != "start":
        return []
    return [f for f in (theorem.when, theorem.holds if theorem.about == "invariant" else None) if f]


def _claim(
    theorem: Theorem, at_start: bool, values: Mapping[str, Value]
) -> tuple[Function, dict[str, Value]]:
    if at_start:
        return theorem.at_start or theorem.holds, {}
    return theorem.holds, {"position": values["after"]} if theorem.about == "invariant" else {}


def run_plainly(theorem: Theorem, real: Mapping[str, Any], at_start: bool = False) -> tuple[bool | None, str]:
    """Runs a theorem on real values. Gives its truth (None if they miss its premises), and any error."""
    try:
        if not all(function(*wanted(function, real).values()) for function in _premises(theorem, at_start)):
            return None, ""
    except Exception as error:
        return (False, _described(error)) if theorem.source else (None, "")
    function, changed = _claim(theorem, at_start, real)
    try:
        return bool(function(*wanted(function, {**real, **changed}).values())), ""
    except Exception as error:
        return False, _described(error)


def _described(error: Exception) -> str:
    """Names the line of a user's file, if the error came from one."""
    if isinstance(error, InvalidGame | InvalidHouseRules):
        return str(error)
    frames = [(f, line) for f, line in walk_tb(error.__traceback__) if not is_ours(f.f_code.co_filename)]
    place = f"{frames[-1][0].f_code.co_filename}, line {frames[-1][1]}: " if frames else ""
    return f"{place}{type(error).__name__}: {error}"


class Obligation:
    """One case of a theorem: `premises` must imply `claim`. `values` are what its functions may ask for.

    `assumed` names the world's assumptions that are among the premises.
    """

    def __init__(self, problem: Problem, theorem: Theorem, case: str, assumed: Collection[str]) -> None:
        self.problem, self.theorem, self.case = problem, theorem, case
        self.session, self.rules = session, rules = problem.session, problem.rules
        self.world = world = session.world
        self.unknowns = dict(theorem.unknowns(world)) if theorem.unknowns else {}
        self.assumed = assumed
        self.values = {"setting": world.setting, "position": world.position, "rules": rules, "world": world}
        self.values |= self.unknowns
        self.is_legal_only = case in world.actions and theorem.about != "actions"
        # Where the model faults, an example cannot be replayed. That it never does is a theorem of its own.
        self.runs: Bool = True
        self.begins: Bool = True
        self.context: list[Bool] = []
        if case == START:
            function, args = world.start(rules.code)
            start = session.call(function, *args)
            self.values["position"] = world.position if start.value is None else start.value
            self.begins = not_(start.fault)
            self.values["players"], self.values["first"] = world.seating(
                lambda it: (len(it.colours), it.first)
            )
        else:
            self.context.append(session.valid(assumed))
        if case in world.actions:
            self._act(world.actions[case])
        self.conditions = [
            self.ask(it).holds if it is theorem.holds else session.assumed(self.ask(it))
            for it in _premises(theorem, case == START)
        ]

    @cached_property
    def claim(self) -> Bool:
        """The formula to prove. It is built on demand: some can be built only on a real board."""
        function, changed = _claim(self.theorem, self.case == START, self.values)
        premises = _premises(self.theorem, self.case == START) if self.theorem.source else ()
        answered = [not_(self.ask(it).fault) for it in premises if it is self.theorem.when]
        return all_of((self.begins, self.ask(function, **changed).holds, *answered))

    def _act(self, action: Value) -> None:
        refusal = self.session.refusal(self.rules, action)
        self.values |= {"action": action, "refusal": refusal.value}
        if self.is_legal_only:
            after = self.session.successor(self.rules, action)
            self.values["after"] = after.value
            self.context.append(equal(refusal.value, None))
            self.runs = not_(any_of((refusal.fault, after.fault)))
            if after.value is None:
                self.values["after"] = self.world.position

    def ask(self, function: Function, **changed: Value) -> Result:
        """Runs a function in the language on the values that its parameters name."""
        return self.session.call(function, *wanted(function, self.values | changed).values())

    def in_scope(self, but_for: str = "") -> Bool:
        """Builds the formula that each open reading has a value for which the theorem is stated."""
        return all_of(
            any_of(equal(self.world.reading(name), value) for value in values)
            for name, values in self.theorem.only.items()
            if name not in self.world.fixed and name != but_for
        )

    @property
    def premises(self) -> list[Bool]:
        return [*self.context, *self.conditions, self.in_scope()]

    def of_case(self, case: str) -> "Obligation":
        return Obligation(self.problem, self.theorem, case, self.assumed)

    def queries(self) -> list[list[Bool]]:
        """Lists of formulas. If none of them can be satisfied, this case is proved."""
        if self.is_legal_only and self.case in self.world.never_legal:
            return [[equal(self.values["refusal"], None)]]
        proof, steps = Proof(self), self.theorem.proof
        shown = steps(proof) if steps and self.case != START else ()
        parts = proof.open_parts(self.claim)
        for part in parts if self.theorem.split else [all_of(parts)]:
            proof.have(part, *self.premises, *shown)
        return proof.queries

    def replayed(self, values: Assignment, *, holds: bool) -> Example | None:
        """Gives the solution as an example, if plain Python agrees on the premises and on `holds`."""
        real = {
            name: values(value) for name, value in self.values.items() if name not in ("after", "refusal")
        }
        setting, position, code = real["setting"], real["position"], self.rules.code
        try:
            if self.case == START:
                function, args = self.world.start(code)
                with self.rules.blamed():
                    if function(*values(args)) != position:
                        return None
            elif not all(
                it.holds(setting, position) for it in self.world.conditions if it.id in self.assumed
            ):
                return None
        except BadInput:
            if self.case == START:
                self.problem.load().start()  # this names a house rule that is to blame
            raise
        except Exception:
            return None
        try:
            if "action" in real and (self.is_legal_only or self._asks_for("refusal")):
                real["refusal"] = code.refusal(setting, position, real["action"])
            if self.is_legal_only:
                if real["refusal"] is not None:
                    return None
                real["after"] = code.successor(setting, position, real["action"])
        except Exception:
            return None
        outcome, fault = run_plainly(self.theorem, real, self.case == START)
        if outcome != holds:
            return None
        readings = dict(zip(self.world.reading_values(), setting.readings, strict=True))
        unknowns = {name: real[name] for name in self.unknowns}
        return Example(
            readings, self.problem.board, position, real.get("action"), self.case == START, unknowns, fault
        )

    def _asks_for(self, name: str) -> bool:
        return any(asks_for(it, name) for it in (self.theorem.holds, *_premises(self.theorem, False)))
