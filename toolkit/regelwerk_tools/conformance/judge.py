"""Puts one vector to a port, and judges its answers by what they mean."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal, NamedTuple

from regelwerk import BadInput
from regelwerk.game.play import Ending
from regelwerk.text import printable, quoted
from regelwerk_tools.conformance.plan import Check
from regelwerk_tools.conformance.port import Ask, Breakdown, Message, shown
from regelwerk_tools.suites.oracle import Oracle

Status = Literal["passed", "failed", "skipped", "known"]
WRONG_ANSWER, WRONG_RULE = "wrong-answer", "wrong-rule"


class Outcome(NamedTuple):
    """How a check went. A pass with a `cause` is a warning; `rule` is the one to blame."""

    status: Status
    cause: str = ""
    got: str = ""
    expected: str = ""
    position: str | None = None
    action: str | None = None
    rule: str | None = None
    stderr: str = ""
    breakdown: Breakdown | None = None
    # Of a list of legal actions.
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()


PASSED = Outcome("passed")


class _Decided(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def judge(check: Check, ask: Ask, *, strict_rules: bool = False, send_readings: bool = True) -> Outcome:
    vector, exchange = check.vector, _Exchange(check, ask, send_readings)
    try:
        if vector.kind == "illegal":
            return exchange.illegal(vector.position, vector.action or "", vector.illegal or "", strict_rules)
        if vector.kind == "legal":
            exchange.legal(vector.position, vector.actions or [], vector.ending)
            return PASSED
        if vector.kind != "result":
            exchange.start()
        position = vector.position
        for ply in vector.played:
            exchange.result(position, ply["action"], ply["result"])
            position = ply["result"]
        if any(vector.ending):
            exchange.legal(position, [], vector.ending)
    except _Decided as decided:
        return decided.outcome
    return PASSED


def request_for(check: Check, op: str, readings: dict[str, str], **keys: Any) -> Message:
    request = {"op": op, "game": check.suite.game, "readings": readings, **keys}
    board = check.vector.board
    return request if board is None else request | {"board": check.suite.boards[board]}


class _Exchange:
    """Asks the port. Each method returns if its answer is right, and otherwise raises _Decided."""

    def __init__(self, check: Check, ask: Ask, send_readings: bool) -> None:
        self.check, self.ask, self.readings = check, ask, check.mix if send_readings else {}
        self.asked: tuple[str, str | None, str | None] = ("", None, None)
        # The port's legal actions and ours, if they differ.
        self.lists: tuple[list[str], list[str]] = ([], [])

    def start(self) -> None:
        vector = self.check.vector
        self.asked = (vector.position, vector.position, None)
        self._expect_position(self._answer("start", **self._seating()), vector.position)

    def _seating(self) -> dict[str, Any]:
        vector = self.check.vector
        return {} if vector.players is None else {"players": vector.players, "first": vector.first}

    def result(self, position: str, action: str, result: str) -> None:
        self.asked = (result, position, action)
        answer = self._answer("apply", position=position, action=action)
        if (rule := self._refusal(answer)) is not None:
            known = rule in self.check.model.spec.rules
            raise self._failure(WRONG_ANSWER, _refused(rule), rule=rule if known else None)
        self._expect_position(answer, result)

    def illegal(self, position: str, action: str, expected: str, strict: bool) -> Outcome:
        self.asked = (_refused(expected), position, action)
        answer = self._answer("apply", position=position, action=action)
        rule = self._refusal(answer)
        if rule is None:
            raise self._failure(WRONG_ANSWER, "accepted, with " + printable(self._position(answer)[:1000]))
        if rule == expected or not (rule or strict):
            return PASSED
        outcome = self._failure(WRONG_RULE, _refused(rule)).outcome
        return outcome if strict else outcome._replace(status="passed")

    def legal(self, position: str, expected: Sequence[str], ending: Ending) -> None:
        self.asked = (f"{_counted(expected)}, and {_won(ending)}", position, None)
        history = self.check.history
        where = {"position": position} if history is None else {"history": history, **self._seating()}
        answer = self._answer("legal", **where)
        if history is not None and answer.get("position") is not None:
            asked, self.asked = self.asked, (position, position, None)
            self._expect_position(answer, position)
            self.asked = asked
        actions = answer.get("actions")
        if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
            raise self._failure("garbage", f"an answer without a list of actions: {shown(answer)}")
        if "winner" not in answer or not isinstance(answer["winner"], str | None):
            raise self._failure("garbage", "an answer without a winner, which is a name or null")
        if not isinstance(answer.get("draw", False), bool):
            raise self._failure("garbage", "an answer whose draw is neither true nor false")
        winner, winners = answer["winner"] and answer["winner"].lower(), answer.get("winners") or []
        if not isinstance(winners, list) or not all(isinstance(name, str) for name in winners):
            raise self._failure("garbage", "an answer whose winners are no list of names")
        partners = {name.lower() for name in winners} - {winner}
        got = Ending(
            winner,
            answer.get("draw", False),
            ending.partners if partners == {*ending.partners} else (*sorted(partners),),
        )
        if sorted(actions) != sorted(expected):
            self.lists = list(map(self._canonical, actions)), list(map(self._canonical, expected))
        if got != ending:
            raise self._failure(WRONG_ANSWER, _won(got), rule=self.check.end_rule)
        self._compare(*self.lists)

    def _compare(self, actions: list[str], expected: list[str]) -> None:
        faults = {
            "not legal": set(actions) - set(expected),
            "missing": set(expected) - set(actions),
            "listed twice": {action for action, count in Counter(actions).items() if count > 1},
        }
        lists = {what: sorted(some, key=lambda it: (len(it), it)) for what, some in faults.items() if some}
        if lists:
            self.asked = (*self.asked[:2], next(iter(lists.values()))[0])
            told = "; ".join(f"{what}: {some_of(some)}" for what, some in lists.items())
            raise self._failure(WRONG_ANSWER, f"{_counted(actions)}; {told}")

    def _canonical(self, action: str) -> str:
        try:
            return self.check.model.format_action(self.check.model.parse_action(action))
        except BadInput as failure:
            raise self._failure("garbage", f"a malformed action: {failure}") from None

    def _answer(self, op: str, **keys: Any) -> Message:
        try:
            answer = self.ask(request_for(self.check, op, self.readings, **keys))
        except Breakdown as breakdown:
            outcome = self._failure(breakdown.cause, str(breakdown)).outcome
            raise _Decided(outcome._replace(stderr=breakdown.stderr, breakdown=breakdown)) from None
        if answer.get("error") is not None:
            raise self._failure("error", f"the error {shown(answer['error'])}")
        if answer.get("unsupported") is not None:
            raise _Decided(Outcome("skipped", "unsupported", f"unsupported: {shown(answer['unsupported'])}"))
        return answer

    def _refusal(self, answer: Message) -> str | None:
        rule: object = answer.get("illegal")
        if rule is None or (isinstance(rule, str) and answer.get("position") is None):
            return rule
        raise self._failure(
            "garbage", f"an answer that is neither a position nor a rule's id: {shown(answer)}"
        )

    def _position(self, answer: Message) -> str:
        position = answer.get("position")
        if not isinstance(position, str):
            raise self._failure("garbage", f"an answer without a position: {shown(answer)}")
        return position

    def _expect_position(self, answer: Message, expected: str) -> None:
        position = self._position(answer)
        if position == expected:
            return
        model = self.check.model
        try:
            got, wanted = (model.format_position(model.parse_position(it)) for it in (position, expected))
        except BadInput as failure:
            raise self._failure(
                WRONG_ANSWER, f"{printable(position[:1000])} ({failure})", self._effect()
            ) from None
        if got != wanted:
            keys = sorted({item.partition("=")[0] for item in set(got.split()) ^ set(wanted.split())})
            raise self._failure(WRONG_ANSWER, f"{got} (differs in {', '.join(keys)})", self._effect())

    def _effect(self) -> str | None:
        """What to blame for a wrong position: a rule that acts, or else the effect as a whole."""
        (suite, vector, _, history), (_, position, action) = self.check, self.asked
        model, rules = self.check.model, vector.rules
        if not (history or action):
            return model.spec.start
        if vector.kind == "result" and suite.plugin.original.stored("vectors"):
            return rules[0]  # the stored vectors say what each is about
        if history:
            *earlier, last = map(model.parse_action, history)
            start = model.seated(**self._seating()).start()
            rules = [
                *self._oracle().examine(model.setting, reduce(model.successor, earlier, start), last).acting
            ]
        elif vector.kind == "game" and suite.has_rules and position and action:
            asked = model.parse_position(position), model.parse_action(action)
            rules = [*self._oracle().examine(model.setting, *asked).acting]
        acting = (it for it in rules if not model.spec.rules[it].refuses and it != model.spec.start)
        return next(acting, f"{suite.game}.effect")

    def _oracle(self) -> Oracle:
        return Oracle(self.check.model, self.check.vector.board)

    def _failure(self, cause: str, got: str, rule: str | None = None) -> _Decided:
        expected, position, action = self.asked
        vector = self.check.vector
        if rule is None and position and action and vector.action is None and self.check.suite.has_rules:
            oracle, model = self._oracle(), self.check.model
            state, move = model.parse_position(position), model.parse_action(action)
            rule = oracle.rules_of(move, oracle.examine(model.setting, state, move))[0]
        theirs, ours = map(set, self.lists)
        outcome = Outcome("failed", cause, got, expected, position, action, rule or vector.rules[0])
        return _Decided(outcome._replace(missing=sorted(ours - theirs), extra=sorted(theirs - ours)))


def _refused(rule: str) -> str:
    return f"refused under {printable(rule[:100])}" if rule else "refused, with no rule named"


def _counted(actions: Sequence[str]) -> str:
    return "1 action" if len(actions) == 1 else f"{len(actions)} actions"


def _won(ending: Ending) -> str:
    if ending.winner is None:
        return "a draw" if ending.draw else "no winner"
    partners = "".join(f" with {quoted(name)}" for name in ending.partners[:4])
    return f"the winner {quoted(ending.winner)}{partners}" + (", and a draw" if ending.draw else "")


def some_of(items: Sequence[str], most: int = 4) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if items[most:] else "")
