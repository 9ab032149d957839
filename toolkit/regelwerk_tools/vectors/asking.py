"""Asks the model about a position under all mixes at once, and words its answers as vectors."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from regelwerk import Game
from regelwerk_tools.vectors.mixes import mixes_of
from regelwerk_tools.vectors.part import Note, part_of
from regelwerk_tools.vectors.vector import STUDY, Kind, Vector


class Finding(NamedTuple):
    """What one action comes to. `broken` has the refusing rule first, and is empty if the action is legal."""

    broken: tuple[str, ...]
    after: Any
    notes: tuple[Note, ...]
    # It breaks more rules than it takes to break the first.
    tests_order: bool = False


class Oracle:
    """Our model of one game on one board."""

    def __init__(self, game: Game[Any, Any], board: str | None) -> None:
        self.game, self.board = game, board
        self.code, self.part, self.mixes = game.rules.code, part_of(game.name), mixes_of(game.name)

    def footing(self, state: Any) -> tuple[int, int]:
        """The mixes under which the position is a real one, and those under which it is only valid."""

        def ask(setting: Any) -> bool | None:
            valid = all(condition.holds(setting, state) for condition in self.game.conditions)
            return self.part.is_real(setting, state) if valid else None

        found = self.mixes.outcomes(self.game.setting, ask, self.mixes.every)
        return found.get(True, 0), found.get(False, 0)

    def examine(self, setting: Any, state: Any, action: Any) -> Finding:
        rule = self.code.refusal(setting, state, action)
        if rule is None:
            after = self.code.successor(setting, state, action)
            return Finding((), after, tuple(self.part.notes(setting, state, action, after)))
        others = [other for other in dict.fromkeys(self.part.broken(setting, state, action)) if other != rule]
        needless = len(others) > 1 or bool(set(others) - set(self.part.companions(setting, rule)))
        notes = tuple(self.part.notes(setting, state, action, None))
        return Finding((rule, *others), None, notes, needless)

    def findings(self, state: Any, action: Any, among: int) -> Iterator[tuple[Finding, int]]:
        """Each finding, with a product of mixes under which it holds."""
        found = self.mixes.outcomes(self.game.setting, lambda at: self.examine(at, state, action), among)
        return ((finding, box) for finding, some in found.items() for box in self.mixes.products(some))

    def legal_sets(self, state: Any, among: int) -> Iterator[tuple[tuple[Any, ...], int]]:
        """Each set of legal actions, with a product of mixes under which it holds."""
        setting, groups = self.game.setting, {among: list[Any]()}
        for action in dict.fromkeys(self.code.actions_to_try(setting, state)):
            legal = self.legal_under(state, action, among)
            groups = {
                half: [*actions, action] if half & legal else actions
                for some, actions in groups.items()
                for half in (some & legal, some & ~legal)
                if half
            }
        return ((tuple(found), box) for some, found in groups.items() for box in self.mixes.products(some))

    def legal_under(self, state: Any, action: Any, among: int) -> int:
        refusals = self.mixes.outcomes(
            self.game.setting, lambda at: self.code.refusal(at, state, action), among
        )
        return refusals.get(None, 0)

    def rules_of(self, state: Any, action: Any, finding: Finding) -> list[str]:
        noted = (note.rule for note in reversed(finding.notes) if note.rule)
        return list(finding.broken or dict.fromkeys((*noted, *self.part.basic_rules(state, action))))

    def action_vector(
        self, state: Any, action: Any, finding: Finding, box: int, study: bool = False
    ) -> Vector:
        text, mover = self.game.format_action(action), self.game.turn(state).title()
        told = listing([note.text for note in finding.notes if note.role == "told"])
        tried = text + (f", which {told}" if told else "")
        rules, tags = self.rules_of(state, action, finding), [STUDY] * study + ["order"] * finding.tests_order
        if finding.broken:
            sentence = f"{mover} may not play {tried}. That breaks {listing(rules)}."
            vector = self.vector("illegal", state, text, sentence, rules, box, tags)
            return vector._replace(action=text, illegal=rules[0])
        vector = self.vector("result", state, text, f"{mover} plays {tried}.", rules, box, tags)
        result, winner = self.game.format_position(finding.after), self.game.winner(finding.after)
        return vector._replace(action=text, result=result, winner=winner)

    def legal_vector(
        self, state: Any, actions: Sequence[Any], box: int, about: Sequence[str] = (), focus: Any = None
    ) -> Vector:
        """`about` has the rules, and `focus` the action, for whose sake the position was chosen."""
        winner, mover = self.game.winner(state), self.game.turn(state).title()
        count = "one legal action" if len(actions) == 1 else f"{len(actions)} legal actions"
        if focus is not None:
            count += f"; {self.game.format_action(focus)} is {'not ' * (focus not in actions)}on the list"
        sentence = f"{winner.title()} has won, so no action is legal." if winner else f"{mover} has {count}."
        basic = (rule for action in actions for rule in self.part.basic_rules(state, action))
        rules = [self.part.END_RULE] if winner else list(dict.fromkeys((*about, *basic)))
        vector = self.vector("legal", state, "", sentence, rules, box, [])
        return vector._replace(actions=list(map(self.game.format_action, actions)), winner=winner)

    def vector(
        self, kind: Kind, state: Any, asked: str, sentence: str, rules: list[str], box: int, tags: list[str]
    ) -> Vector:
        """The id comes from the question alone, so it stays for as long as the question is in the suite."""
        position = self.game.format_position(state)
        question = (self.board or "", position, asked, *self.mixes.first(box).values())
        digest = sha256("|".join(question).encode()).hexdigest()[:10]
        topic = rules[0] if kind in ("result", "illegal") else f"{self.game.name}.{kind}"
        return Vector(
            f"{topic}.{digest}", kind, sentence, rules, tags, self.mixes.lists(box), position, self.board
        )


def listing(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
