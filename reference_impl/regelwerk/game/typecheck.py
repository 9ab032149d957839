"""Runs the type check on the rules in force, from each function that the tools call."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from regelwerk.errors import InvalidGame, InvalidHouseRules
from regelwerk.game.definition import Definition
from regelwerk.game.house_rules import HouseRules
from regelwerk.game.judges import Question
from regelwerk.game.move_lists import MoveLists
from regelwerk.game.state import State
from regelwerk.language.core import core_of
from regelwerk.language.flow import Inference
from regelwerk.language.refusals import Refusals
from regelwerk.language.signatures import at_index
from regelwerk.language.trees import own_nodes
from regelwerk.language.types import (
    BOOL,
    NEVER,
    NONE,
    STR,
    Type,
    fixed,
    items_of,
    join,
    joined,
    kinds_of,
    of_hint,
    one,
)

Function = Callable[..., Any]

_OF_A_POSITION = ("winner", "is_draw", "is_chance", "playing", "actions_to_try")


class Types:
    """The types of one set of rules."""

    def __init__(
        self,
        game: Definition,
        written: Mapping[str, Function],
        lists: MoveLists,
        position_type: Any,
        states: Sequence[State],
        declared: HouseRules | None,
    ) -> None:
        self.game, self.written, self.lists, self.states, self.declared = (
            game,
            written,
            lists,
            states,
            declared,
        )
        self.inference, self.setting, self.position = (
            Inference(),
            of_hint(game.setting_type),
            of_hint(position_type),
        )
        self.kinds = {it.type: of_hint(it.type) for it in self.game.kinds.values()}
        self._is_done = False

    def check(self) -> None:
        """Raises an error with all that is refused in the game's files and the house rules."""
        declared = self.declared
        refusals = Refusals()
        for found in (
            self.game.refusals,
            declared.refusals if declared else Refusals(),
            self.inferred().refusals,
        ):
            refusals.include(found)
        for function in declared.answering if declared else ():
            self._expect_yes_or_no(function, refusals)
        files = [it.file.name for it in declared.codes] if declared else []
        refusals.raise_as(
            InvalidHouseRules if any(file in files for file, _ in refusals.places) else InvalidGame
        )

    def inferred(self) -> Inference:
        """The types of all that the tools can call."""
        if not self._is_done:
            self._is_done = True
            self._infer()
        return self.inference

    def check_more(self, functions: Iterable[tuple[Function, Iterable[type]]], refusals: Refusals) -> None:
        """Adds what is refused in theorems or claims. Each comes with its kinds of action."""
        inference = self.inferred()
        outer, inference.refusals = inference.refusals, Refusals()
        try:
            for function, kinds in functions:
                if function.__code__.co_argcount == 2:
                    self._call(function, self.setting, self.position)
                for kind in kinds if function.__code__.co_argcount == 4 else ():
                    last = STR | NONE if function.__code__.co_varnames[3] == "refusal" else self.position
                    self._call(function, self.setting, self.position, self.kinds[kind], last)
                self._require_an_answer(function, inference.refusals)
            refusals.include(inference.refusals)
        finally:
            inference.refusals = outer

    def _call(self, function: Function | None, *arguments: Type) -> Type:
        try:
            return self.inference.call(function, *arguments) if function else NEVER
        except TypeError:  # the check of its parameters reports that
            return NEVER
        except RecursionError:
            assert function
            code = function.__code__
            self.inference.refusals.add(
                code.co_filename, code.co_firstlineno, "the code is nested too deeply"
            )
            return NEVER

    def _infer(self) -> None:
        written, names, setting = self.written, self.game.file.names, self.setting
        hooks = {name: written.get(name) for name in self.game.hooks}
        if self.game.spec.board:
            board = of_hint(names["Board"])
            board = join(board, self._call(hooks.get("board_of"), of_hint(names.get("BoardFile"))))
            self._call(hooks.get("file_of"), board)
            board = join(board, self._call(hooks.get("board_in_play"), board))
            setting = self.setting = fixed((at_index(setting, 0), board), self.game.setting_type)
        self._call(
            hooks.get("read_position"), setting, one("dict", None, STR, STR, labels=frozenset({"parameter"}))
        )
        self._call(hooks.get("read_action"), STR)
        position, actions = self.position, joined(self.kinds.values())
        self._call(hooks.get("write_position"), setting, position)
        seats = (one("tuple", None, STR), STR) if self.game.spec.all_seatings()[0] else ()
        self._require_order(written["start"], self._call(written["start"], setting, *seats))
        for name in _OF_A_POSITION:
            self._call(written.get(name), setting, position)
        self._call(written.get("pieces"), position)
        for function in (
            *(written[it.__name__] for it in self.game.conditions),
            *(self.declared.conditions if self.declared else ()),
        ):
            self._call(function, setting, position)
        self._ask(self.lists, setting, position)
        for action in (*self.kinds.values(), NONE):
            self._call(hooks.get("end"), setting, position, action)
        for action in self.kinds.values():
            self._call(hooks.get("write_action"), action)
            self._call(hooks.get("meanings"), setting, position, action)
            self._require_order(
                written["successor"], self._call(written["successor"], setting, position, action)
            )
        for it in self.states:
            self._call(it.update, setting, position, actions, position)

    def _require_order(self, function: Function, position: Type) -> None:
        def has_unordered(type: Type) -> bool:
            return any(
                it.is_unordered or any(map(has_unordered, it.parts)) for it in type if it.kind == "tuple"
            )

        if has_unordered(position):
            code = getattr(function, "unchecked", function).__code__
            said = "the position that it gives has a tuple in the order of a set, which has none; use sorted"
            self.inference.refusals.add(code.co_filename, code.co_firstlineno, said)

    def _ask(self, lists: MoveLists, setting: Type, position: Type) -> None:
        def ask() -> None:
            self._call(lists.to_try, setting, position)
            for kind, questions in lists.judges.by_kind.items():
                for question in questions:
                    self._put(question, setting, position, self.kinds[kind])

        self.inference.search((lists, setting, position), ask)

    def _put(self, question: Question, setting: Type, position: Type, action: Type) -> None:
        pairs = items_of(self._call(question.function, setting, position, action))
        for _, rule in question.of_steps:
            self._call(rule, setting, at_index(pairs, 0), at_index(pairs, 1))

    # The signatures of the words that ask the rules again.

    def can_move(
        self, lists: MoveLists, site: Any, setting: Type, position: Type, kind: Type = NEVER
    ) -> Type:
        if any(getattr(it.of, "__name__", "") == "Position" for it in setting):
            site.refuse("can_move and any_move take (setting, position) first")
        else:
            self._ask(lists, setting, position)
        return BOOL

    def any_move(self, lists: MoveLists, site: Any, setting: Type, position: Type, test: Type) -> Type:
        self.can_move(lists, site, setting, position)
        moves = getattr(self.game.plugin.vocabulary, "MOVES", object)
        for kind, action in self.kinds.items():
            if issubclass(kind, moves):
                site.called(test, setting, position, action)
        return BOOL

    def refusal(self, lists: MoveLists, site: Any, setting: Type, position: Type, action: Type) -> Type:
        def ask() -> None:
            for name in ("winner", "is_draw"):
                self._call(self.written.get(name), setting, position)
            for shape in action:
                for question in lists.judges.by_kind.get(shape.of, ()):
                    self._put(question, setting, position, frozenset({shape}))

        self.inference.search((lists, setting, position, action), ask)
        return STR | NONE

    def _require_an_answer(self, function: Function, refusals: Refusals) -> None:
        if (syntax := core_of(function).syntax) in self.inference.open_ended:
            said = (
                f"{function.__name__} can reach its end without returning; end it with return True or False"
            )
            refusals.add(function.__code__.co_filename, syntax.lineno, said)

    def _expect_yes_or_no(self, function: Function, refusals: Refusals) -> None:
        """Finds a house rule that evidently gives something else. Format 1 took that as true or false."""
        assert self.declared
        self._require_an_answer(function, refusals)
        for node in own_nodes(core_of(function).syntax.body):
            if isinstance(node, ast.Return) and node.value:
                if isinstance(node.value, ast.Tuple) and node.value.elts:
                    said = f"{function.__name__} gives a tuple, which is always true; is there a stray comma?"
                    refusals.add(function.__code__.co_filename, node.lineno, said)
                elif kinds_of(self.inference.types.get(node.value, NEVER)) - {"bool"}:
                    self.declared.warn_of_answer(function, node.lineno)
