"""Asks the model about a position under all mixes at once, and words its answers as vectors."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from regelwerk import BadInput, InvalidGame
from regelwerk.game.game import AnyGame
from regelwerk.game.mixes import Mix, Outcome, Watched
from regelwerk.game.play import Ending
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.values import Action, Position, Setting
from regelwerk.text import in_words
from regelwerk_tools.coverage.attempts import broken_rules, can_be_typed
from regelwerk_tools.coverage.branches import Tracer
from regelwerk_tools.faults.material import material_of
from regelwerk_tools.suites.vector import STUDY, Kind, Vector

_FEW_MIXES = 24


class Finding(NamedTuple):
    """What one action comes to. `broken` has the refusing rule first, and is empty if the action is legal."""

    broken: tuple[str, ...]
    after: Position | None
    # The rules that act in a legal action.
    acting: tuple[str, ...] = ()
    ending: Ending = Ending(None)


@cache
def tracer_of(rules: RulesInForce) -> Tracer:
    """A game whose vectors are stored has its branches covered, and only its house rules are new."""
    return Tracer(rules, house_only=bool(rules.plugin.original.stored("vectors")))


class Oracle:
    """Gives the expected answers for one game on one board."""

    def __init__(self, game: AnyGame, board: str | None) -> None:
        self.game, self.board = game, board
        self.code, self.mixes, self.material = game.rules.code, game.plugin.mixes, material_of(game.plugin)
        self.end_rule, self.setup_rule = game.plugin.id("end"), game.spec.start

    def outcomes(self, ask: Callable[[Any], Outcome], among: int) -> dict[Outcome, int]:
        return self.mixes.outcomes(self.game.setting, ask, among)

    def can_write(self, state: Position, action: Action | None = None) -> bool:
        """Whether both read back as they are. A game's types may allow more than its own notation."""
        game = self.game
        try:
            is_same = game.read_position(game.format_position(state)) == state
            return is_same and (action is None or can_be_typed(game, action))
        except BadInput:
            return False

    def validity(self, state: Position) -> tuple[int, int]:
        """The mixes under which the position is a real one, and those under which it is only valid."""

        def ask(setting: Setting) -> bool | None:
            return self.material.is_real(setting, state) if self.game.is_valid(setting, state) else None

        found = self.outcomes(ask, self.mixes.every)
        return found.get(True, 0), found.get(False, 0)

    def real_under(self, state: Position, mix: Mix) -> int:
        """The mixes under which a position is real, if play under `mix` has reached it.

        Play may break a condition that changed rules waive, but no other.
        """
        own, real = self.mixes.matching(mix), self.validity(state)[0]
        if not real & own and (broken := self.game.with_readings(mix).broken_condition(state)):
            said = f"play reaches a position that breaks the condition {broken.id}: {broken.statement}"
            raise InvalidGame(f"{said}\nPosition: {self.game.format_position(state)}")
        return real | own

    def examine(self, setting: Setting, state: Position, action: Action) -> Finding:
        if rule := self.code.refusal(setting, state, action):
            return Finding((*dict.fromkeys((rule, *broken_rules(self.game, setting, state, action))),), None)
        trace = tracer_of(self.game.rules).trace(setting, state, action)
        return Finding((), trace.after, trace.rules, trace.ending)

    def findings(self, state: Position, action: Action, among: int) -> Iterator[tuple[Finding, int]]:
        """Each finding, with a product of mixes under which it holds."""
        found = self.outcomes(lambda at: self.examine(at, state, action), among)
        return ((finding, box) for finding, some in found.items() for box in self.mixes.products(some))

    def legal_sets(self, state: Position, among: int) -> Iterator[tuple[tuple[Any, ...], int]]:
        """Each set of legal actions, with a product of mixes under which it holds."""
        watched = Watched(self.mixes.first(among or 1))
        tried = dict.fromkeys(self.code.actions_to_try(self.game.setting._replace(readings=watched), state))
        # Under many mixes it is quicker to ask about each action, since most look at no reading.
        if vars(watched) or among.bit_count() <= _FEW_MIXES:
            lists = self.outcomes(
                lambda at: (tuple(self.code.legal_actions(at, state)), self.code.ending(at, state)), among
            )
            return ((found, box) for (found, _), some in lists.items() for box in self.mixes.products(some))
        endings = self.outcomes(lambda at: self.code.ending(at, state), among)
        groups = {some: list[Any]() for some in endings.values()}
        for action in tried:
            legal = self.legal_under(state, action, among)
            groups = {
                half: [*actions, action] if half & legal else actions
                for some, actions in groups.items()
                for half in (some & legal, some & ~legal)
                if half
            }
        return ((tuple(found), box) for some, found in groups.items() for box in self.mixes.products(some))

    def legal_under(self, state: Position, action: Action, among: int) -> int:
        return self.outcomes(lambda at: self.code.refusal(at, state, action), among).get(None, 0)

    def rules_of(self, action: Action, finding: Finding) -> list[str]:
        """The rules that an action breaks. For a legal one: those that act, and then those that it keeps."""
        kept = [it for it in reversed(self.code.judges) if isinstance(action, it.kinds)]
        ids = (
            it.id for it in sorted(kept, key=lambda it: len(it.kinds)) if it.id not in self.game.rules.without
        )
        return [*(finding.broken or dict.fromkeys((*finding.acting, *ids)))] or [self.end_rule]

    def widest_vector(self, state: Position, action: Action | None, mix: Mix) -> Vector:
        """Makes the vector of an action, or for None of the legal set, under `mix` and all that agree."""
        own, study = self.mixes.matching(mix), self.validity(state)[1]
        among = study if study & own else self.real_under(state, mix)
        if action is None:
            vector = self.legal_vector(
                state, *next(it for it in self.legal_sets(state, among) if it[1] & own)
            )
        else:
            found = next(it for it in self.findings(state, action, among) if it[1] & own)
            vector = self.action_vector(state, action, *found)
        return vector._replace(tags=[STUDY, *vector.tags]) if study & own else vector

    def action_vector(self, state: Position, action: Action, finding: Finding, box: int) -> Vector:
        text, mover = self.game.format_action(action), self.game.turn(state).title()
        rules, tags = self.rules_of(action, finding), ["order"] if finding.broken[1:] else []
        if finding.after is None:
            sentence = f"{mover} may not play {text}. That breaks {in_words(rules)}."
            vector = self.vector("illegal", state, text, sentence, rules, box, tags)
            return vector._replace(action=text, illegal=rules[0])
        vector = self.vector("result", state, text, f"{mover} plays {text}.", rules, box, tags)
        return vector._replace(
            action=text, result=self.game.format_position(finding.after), **finding.ending.data()
        )

    def legal_vector(
        self,
        state: Position,
        actions: Sequence[Action],
        box: int,
        about: Sequence[str] = (),
        focus: Any = None,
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
        of_each_kind = {type(it): it for it in actions}.values()
        basic = (rule for action in of_each_kind for rule in self.rules_of(action, Finding((), None)))
        rules = [self.end_rule] if over else list(dict.fromkeys((*about, *basic))) or [self.end_rule]
        vector = self.vector("legal", state, "", sentence, rules, box, [])
        return vector._replace(actions=list(map(self.game.format_action, actions)), **ending.data())

    def vector(
        self,
        kind: Kind,
        state: Position,
        asked: str,
        sentence: str,
        rules: list[str],
        box: int,
        tags: list[str],
    ) -> Vector:
        """Makes a vector whose id comes from its question alone, and so never changes."""
        position = self.game.format_position(state)
        question = (self.board or "", position, asked, *self.mixes.first(box).values())
        digest = sha256("|".join(question).encode()).hexdigest()[:10]
        topic = rules[0] if kind in ("result", "illegal") else f"{self.game.name}.{kind}"
        return Vector(
            f"{topic}.{digest}", kind, sentence, rules, tags, self.mixes.lists(box), position, self.board
        )
