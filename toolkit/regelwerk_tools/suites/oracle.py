"""Asks the model about a position under all mixes at once, and words its answers as vectors."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.mixes import Mix, Outcome, Watched
from regelwerk.game.play import Ending
from regelwerk.text import in_words
from regelwerk_tools.suites.derived_hints import hints_of
from regelwerk_tools.suites.hints import Feature, VectorHints
from regelwerk_tools.suites.vector import STUDY, Kind, Vector


class Finding(NamedTuple):
    """What one action comes to. `broken` has the refusing rule first, and is empty if the action is legal."""

    broken: tuple[str, ...]
    after: Any
    features: tuple[Feature, ...]
    # It breaks more rules than it takes to break the first.
    tests_order: bool = False
    ending: Ending = Ending(None)


class Oracle:
    """Gives the expected answers for one game on one board."""

    def __init__(self, game: AnyGame, board: str | None) -> None:
        self.game, self.board = game, board
        self.code, self.mixes = game.rules.code, game.plugin.mixes
        self.hints: VectorHints = hints_of(game.plugin)
        self.end_rule = game.plugin.id("end")
        self.setup_rule, self.has_own_hints = game.spec.start, game.plugin.has("vector_hints")

    def outcomes(self, ask: Callable[[Any], Outcome], among: int) -> dict[Outcome, int]:
        return self.mixes.outcomes(self.game.setting, ask, among)

    def validity(self, state: Any) -> tuple[int, int]:
        """The mixes under which the position is a real one, and those under which it is only valid."""

        def ask(setting: Any) -> bool | None:
            return self.hints.is_real(setting, state) if self.game.is_valid(setting, state) else None

        found = self.outcomes(ask, self.mixes.every)
        return found.get(True, 0), found.get(False, 0)

    def examine(self, setting: Any, state: Any, action: Any) -> Finding:
        rule = self.code.refusal(setting, state, action)
        if rule is None:
            after = self.code.successor(setting, state, action)
            features = tuple(self.hints.features(setting, state, action, after))
            return Finding((), after, features, ending=self.game.ending(setting, after))
        _, *others = dict.fromkeys((rule, *self.hints.broken(setting, state, action)))
        needless = len(others) > 1 or bool(set(others) - set(self.hints.companions(setting, rule)))
        features = tuple(self.hints.features(setting, state, action, None))
        return Finding((rule, *others), None, features, needless)

    def findings(self, state: Any, action: Any, among: int) -> Iterator[tuple[Finding, int]]:
        """Each finding, with a product of mixes under which it holds."""
        found = self.outcomes(lambda at: self.examine(at, state, action), among)
        return ((finding, box) for finding, some in found.items() for box in self.mixes.products(some))

    def widened(self, state: Any, action: Any, finding: Finding, box: int) -> Iterator[int]:
        """The widest products that cover `box`, under which the action comes to the same by any branch."""

        def agrees(setting: Any) -> bool:
            return self.examine(setting, state, action)._replace(features=finding.features) == finding

        alike = self.outcomes(agrees, self.validity(state)[0])[True]
        return (wide for wide in self.mixes.products(alike) if wide & box)

    def legal_sets(self, state: Any, among: int) -> Iterator[tuple[tuple[Any, ...], int]]:
        """Each set of legal actions, with a product of mixes under which it holds."""
        if not self.has_own_hints:  # its `actions_to_try` may ask the readings
            lists = self.outcomes(
                lambda at: (tuple(self.code.legal_actions(at, state)), self.code.ending(at, state)), among
            )
            return ((found, box) for (found, _), some in lists.items() for box in self.mixes.products(some))
        endings = self.outcomes(lambda at: self.code.ending(at, state), among)
        setting, groups = self.game.setting, {some: list[Any]() for some in endings.values()}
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
        return self.outcomes(lambda at: self.code.refusal(at, state, action), among).get(None, 0)

    def rules_of(self, state: Any, action: Any, finding: Finding) -> list[str]:
        noted = (feature.rule for feature in reversed(finding.features) if feature.rule)
        acting = () if finding.broken else self.hints.acting(state, action, finding.after)
        return list(
            finding.broken or dict.fromkeys((*noted, *self.hints.basic_rules(state, action), *acting))
        )

    def widest_vector(self, state: Any, action: Any, mix: Mix) -> Vector:
        """Makes the vector of an action, or for None of the legal set, under `mix` and all that agree."""
        own, (real, study) = self.mixes.matching(mix), self.validity(state)
        among = real if real & own else study
        if action is None:
            vector = self.legal_vector(
                state, *next(it for it in self.legal_sets(state, among) if it[1] & own)
            )
        else:
            found = next(it for it in self.findings(state, action, among) if it[1] & own)
            boxes = found[1:] if self.has_own_hints else self.widened(state, action, *found)
            vector = self.action_vector(state, action, found[0], next(it for it in boxes if it & own))
        return vector if among == real else vector._replace(tags=[STUDY, *vector.tags])

    def action_vector(self, state: Any, action: Any, finding: Finding, box: int) -> Vector:
        text, mover = self.game.format_action(action), self.game.turn(state).title()
        told = in_words([feature.text for feature in finding.features if feature.role == "told"])
        tried = text + (f", which {told}" if told else "")
        rules, tags = self.rules_of(state, action, finding), ["order"] if finding.tests_order else []
        if finding.broken:
            sentence = f"{mover} may not play {tried}. That breaks {in_words(rules)}."
            vector = self.vector("illegal", state, text, sentence, rules, box, tags)
            return vector._replace(action=text, illegal=rules[0])
        vector = self.vector("result", state, text, f"{mover} plays {tried}.", rules, box, tags)
        return vector._replace(
            action=text, result=self.game.format_position(finding.after), **finding.ending.data()
        )

    def legal_vector(
        self, state: Any, actions: Sequence[Any], box: int, about: Sequence[str] = (), focus: Any = None
    ) -> Vector:
        """Makes the vector of a legal set, which was chosen for the rules `about` and the action `focus`."""
        setting = self.game.setting._replace(readings=Watched(self.mixes.first(box)))
        ending, mover = self.game.ending(setting, state), self.game.turn(state).title()
        count = "one legal action" if len(actions) == 1 else f"{len(actions)} legal actions"
        if focus is not None:
            count += f"; {self.game.format_action(focus)} is {'' if focus in actions else 'not '}on the list"
        won = in_words([it.title() for it in ending.winners]) + (
            " have won" if ending.partners else " has won"
        )
        over = won if ending.winner else "The game is drawn" if ending.draw else ""
        sentence = f"{over}, so no action is legal." if over else f"{mover} has {count}."
        basic = (rule for action in actions for rule in self.hints.basic_rules(state, action))
        rules = [self.end_rule] if over else list(dict.fromkeys((*about, *basic))) or [self.end_rule]
        vector = self.vector("legal", state, "", sentence, rules, box, [])
        return vector._replace(actions=list(map(self.game.format_action, actions)), **ending.data())

    def vector(
        self, kind: Kind, state: Any, asked: str, sentence: str, rules: list[str], box: int, tags: list[str]
    ) -> Vector:
        """Makes a vector whose id comes from its question alone, and so never changes."""
        position = self.game.format_position(state)
        question = (self.board or "", position, asked, *self.mixes.first(box).values())
        digest = sha256("|".join(question).encode()).hexdigest()[:10]
        topic = rules[0] if kind in ("result", "illegal") else f"{self.game.name}.{kind}"
        return Vector(
            f"{topic}.{digest}", kind, sentence, rules, tags, self.mixes.lists(box), position, self.board
        )
