"""Translates the core's expressions into JavaScript."""

import ast
import inspect
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from types import FunctionType
from typing import Any, Protocol

from regelwerk.errors import OutsideLanguage
from regelwerk.language.core import MISSING, core_of, value_of
from regelwerk.language.signatures import LIBRARY, METHOD_NAMES
from regelwerk.language.trees import CHANGING, Comprehension, bound_in, parameters_of, stored_names
from regelwerk.language.types import NEVER, Type, kinds_of

# JavaScript takes these for true or false just as Python does.
_SCALARS = {"int", "bool", "str", "None"}
# Each of these reads an iterator to its end, so it may as well be given an array.
_READ_ALL = (tuple, list, set, frozenset, dict, sorted, sum, min, max)

_OPERATORS: dict[type, str] = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.FloorDiv: "div"}
_OPERATORS |= {ast.Mod: "mod", ast.BitOr: "union", ast.BitAnd: "common"}
_ORDER: dict[type, tuple[str, str]] = {ast.Lt: ("<", "less"), ast.LtE: ("<=", "atMost")}
_ORDER |= {ast.Gt: (">", "greater"), ast.GtE: (">=", "atLeast")}

# How tightly an expression binds.
_CHOICE, OR, AND, RELATION, _UNARY, _TIGHT = range(6)


class Code(str):
    """An expression, which knows how tightly it binds."""

    binds = _TIGHT

    def within(self, binds: int) -> str:
        return f"({self})" if self.binds < binds else self


def _code(text: str, binds: int = _TIGHT) -> Code:
    code = Code(text)
    code.binds = binds
    return code


class Names(Protocol):
    types: Mapping[ast.AST, Type]

    def reference(self, value: Any, name: str) -> str:
        """How the module refers to a value that a function knows by this name."""

    def note_keywords(self) -> None:
        """Notes that a function which is not known here is called with keywords."""


class Expressions:
    """JavaScript's own operators are used only where the types show that they mean what Python's do.

    `renamed` are the local names that would be taken for something else in JavaScript.
    """

    def __init__(
        self, function: FunctionType, names: Names, renamed: Collection[str], is_typed: bool
    ) -> None:
        self.function, self.core, self.names, self.renamed = function, core_of(function), names, renamed
        self.types = names.types if is_typed else {}
        self.locals, self.references = {*self.core.locals}, set[str]()
        # The names that surely have a value, where the types do not tell.
        self.bound = {*parameters_of(self.core.syntax)}
        self.temporaries = 0

    def local(self, name: str) -> str:
        return f"{name}$" if name in self.renamed else name

    def temporary(self) -> str:
        self.temporaries += 1
        return f"${self.temporaries}"

    def known(self, value: Any, name: str) -> Code:
        reference = self.names.reference(value, name)
        self.references.add(reference)
        return _code(reference, _UNARY if reference.startswith("-") else _TIGHT)

    def constant(self, node: ast.expr) -> Any:
        """The value of a name that is not local, or of an attribute of one; else MISSING."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            return value_of(self.function, node.id)
        if isinstance(node, ast.Attribute) and (owner := self.constant(node.value)) is not MISSING:
            return (
                MISSING
                if isinstance(owner, tuple | str | dict | list)
                else getattr(owner, node.attr, MISSING)
            )
        return MISSING

    def _is(self, node: ast.expr, kinds: Collection[str]) -> bool:
        if isinstance(node, ast.Constant):
            return ("None" if node.value is None else type(node.value).__name__) in kinds
        if isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not):
            return "bool" in kinds
        found = kinds_of(self.types.get(node, NEVER)) - {"unbound"}
        return bool(found) and all(it in kinds for it in found)

    def test(self, node: ast.expr) -> Code:
        """An expression of which only the truth counts."""
        if isinstance(node, ast.BoolOp):
            return self._junction(node, self.test)
        is_plain = self._is(node, _SCALARS) or (
            isinstance(node, ast.Call) and self.constant(node.func) in (isinstance, all, any)
        )
        return self.value(node) if is_plain else _code(f"py.truthy({self.value(node)})")

    def _junction(self, node: ast.BoolOp, part: Callable[[ast.expr], Code]) -> Code:
        sign, binds = (" && ", AND) if isinstance(node.op, ast.And) else (" || ", OR)
        return _code(sign.join(part(it).within(RELATION) for it in node.values), binds)

    def value(self, node: ast.expr) -> Code:
        if (known := self.constant(node)) is not MISSING:
            return self.known(known, getattr(node, "id", None) or getattr(node, "attr", ""))
        match node:
            case ast.Constant(value=value):
                return self.known(value, "")
            case ast.Name(id=name) if name in self.locals:
                is_bound = name in self.bound or (
                    node in self.types and "unbound" not in kinds_of(self.types[node])
                )
                return _code(self.local(name) if is_bound else f"py.bound({self.local(name)})")
            case ast.NamedExpr(target=target, value=value):
                return _code(f"({self.local(target.id)} = {self.value(value)})")
            case ast.Attribute(value=owner, attr=name):
                if self._surely_has(owner, name):
                    return _code(f"{self._tight(owner)}.{name}")
                return _code(f"py.field({self.value(owner)}, {json.dumps(name)})")
            case ast.Tuple(elts=items):
                return _code(f"[{self._listed(items)}]")
            case ast.List(elts=items) | ast.Set(elts=items):
                return _code(f"py.{'list' if isinstance(node, ast.List) else 'set'}([{self._listed(items)}])")
            case ast.Dict(keys=keys, values=values):
                pairs = (
                    f"[{self._listed([key, it])}]" if key else f"...py.entries({self.value(it)})"
                    for key, it in zip(keys, values, strict=True)
                )
                return _code(f"py.dict([{', '.join(pairs)}])")
            case ast.JoinedStr(values=parts):
                words = (
                    f"py.str({self.value(it.value)})"
                    if isinstance(it, ast.FormattedValue)
                    else self.value(it)
                    for it in parts
                )
                return _code(" + ".join(words) or '""', RELATION)
            case ast.Starred(value=items):
                return _code(f"...{self.value(items)}")
            case ast.Subscript(value=items, slice=ast.Slice(lower=lower, upper=upper, step=step)):
                ends = [it or ast.Constant(None) for it in (lower, upper, *([step] if step else []))]
                return _code(f"py.slice({self._listed([items, *ends])})")
            case ast.Subscript(value=items, slice=index):
                return _code(f"py.at({self._listed([items, index])})")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _code(f"!{self.test(operand).within(_UNARY)}", _UNARY)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
                return self.known(-number, "")
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _code(f"py.minus(0, {self.value(operand)})")
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _code(f"py.{self.operator(op)}({self._listed([left, right])})")
            case ast.BoolOp(values=[*first, _]) if all(self._is(it, _SCALARS) for it in first):
                return self._junction(node, self.value)
            case ast.BoolOp(op=op, values=[first, *rest]):
                later = self.value(ast.BoolOp(op, rest) if rest[1:] else rest[0])
                return _code(f"py.{type(op).__name__.lower()}({self.value(first)}, () => {later})")
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return _code(
                    f"{self.test(test).within(OR)} ? {self.value(then)} : {self.value(otherwise)}", _CHOICE
                )
            case ast.Compare():
                return self._comparison(node)
            case ast.GeneratorExp():
                return _code(self._generator(node))
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return _code(f"py.{type(node).__name__.lower()[:-4]}({self._array(node)})")
            case ast.Lambda():
                return self._lambda(node)
            case ast.Call():
                return self._call(node)
        raise self.outside(node)

    def operator(self, op: ast.operator) -> str:
        return _OPERATORS[type(op)]

    def _surely_has(self, owner: ast.expr, name: str) -> bool:
        """JavaScript fails by itself at an attribute of null."""
        shapes = [it for it in self.types.get(owner, NEVER) if it.kind not in ("None", "unbound")]
        is_own = not name.startswith("_") and name not in ("count", "index")
        return is_own and bool(shapes) and all(it.kind == "tuple" and hasattr(it.of, name) for it in shapes)

    def _tight(self, node: ast.expr) -> str:
        return self.value(node).within(_TIGHT)

    def _listed(self, nodes: Sequence[ast.expr]) -> str:
        return ", ".join(map(self.value, nodes))

    def _comparison(self, node: ast.Compare) -> Code:
        sides, parts = [node.left, *node.comparators], []
        left = self.value(node.left)
        for at, op in enumerate(node.ops, 1):
            right = again = self.value(sides[at])
            if at < len(node.ops) and not isinstance(sides[at], ast.Name | ast.Constant):
                again = _code(self.temporary())
                right = _code(f"({again} = {right})")
            parts.append(self._relation(sides[at - 1 : at + 1], op, left, right))
            left = again
        return _code(" && ".join(parts), AND) if parts[1:] else parts[0]

    def _relation(self, sides: list[ast.expr], op: ast.cmpop, one: Code, other: Code) -> Code:
        denial = "!" if isinstance(op, ast.NotEq | ast.NotIn | ast.IsNot) else ""
        if isinstance(op, ast.In | ast.NotIn):
            return _code(f"{denial}py.isIn({one}, {other})", _UNARY)
        if type(op) in _ORDER:
            sign, name = _ORDER[type(op)]
            if not all(self._is(it, ("int", "bool")) for it in sides):
                return _code(f"py.{name}({one}, {other})")
        # True equals 1 in Python, and tuples are equal by their items.
        elif (
            isinstance(op, ast.Is | ast.IsNot)
            or any(self._is(it, ("str", "None")) for it in sides)
            or any(all(self._is(it, (kind, "str", "None")) for it in sides) for kind in ("int", "bool"))
        ):
            sign = "!==" if denial else "==="
        else:
            return _code(f"{denial}py.equal({one}, {other})", _UNARY)
        return _code(f"{one.within(_UNARY)} {sign} {other.within(_UNARY)}", RELATION)

    def pattern(self, target: ast.expr, value: str) -> tuple[str, str]:
        """What stands on each side of `=`, to give the names of a target their parts of a value."""
        if isinstance(target, ast.Name):
            return self.local(target.id), value
        order = [ast.unparse(it) for it in leaves(target)]
        # A name may stand twice, as _ does. Python keeps the last.
        kept = ("" if name in order[at + 1 :] else self.local(name) for at, name in enumerate(order))
        return f"[{', '.join(kept)}]", f"py.unpack({value}, {outline(target)})"

    def _within(self, node: Comprehension | ast.Lambda, make: Callable[[], str]) -> str:
        outer, own = (self.locals, self.bound), bound_in(node)
        sure = (
            parameters_of(node) if isinstance(node, ast.Lambda) else stored_names([node.generators[0].target])
        )
        self.locals, self.bound = self.locals | own, (self.bound - own) | {*sure}
        try:
            return make()
        finally:
            self.locals, self.bound = outer

    def _lambda(self, node: ast.Lambda) -> Code:
        names = parameters_of(node)
        named = ", ".join(map(self.local, sorted(bound_in(node) - {*names})))
        body = self._within(node, lambda: self.value(node.body))
        text = f"({', '.join(map(self.local, names))}) => " + (
            f"{{ let {named}; return {body}; }}" if named else body
        )
        return _code(f"py.taking({json.dumps(names)}, {text})")

    def _item(self, node: Comprehension) -> Code:
        return self.value(ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt)

    def _is_simple(self, node: Comprehension) -> bool:
        """Whether each name gets its value once, before it is used, so that it can be a parameter."""
        targets = [stored_names([it.target]) for it in node.generators]
        if sum(map(len, targets)) != len(bound_in(node)):
            return False
        for at, clause in enumerate(node.generators):
            read = (it for part in ([clause.iter] if at else []) for it in ast.walk(part))
            tested = (it for part in clause.ifs for it in ast.walk(part))
            for nodes, later in ((read, targets[at:]), (tested, targets[at + 1 :])):
                if any(isinstance(it, ast.Name) and it.id in set().union(*later) for it in nodes):
                    return False
        return True

    def _head(self, clause: ast.comprehension, items: str) -> tuple[str, str]:
        """The items of a clause, and the head of a function for one of them."""
        self.bound = self.bound | stored_names([clause.target])
        names, _ = self.pattern(clause.target, "")
        items = (
            items
            if isinstance(clause.target, ast.Name)
            else f"py.unpacking({items}, {outline(clause.target)})"
        )
        return items, f"({names}) =>"

    def _array(self, node: Comprehension) -> str:
        def clauses(at: int, source: str) -> str:
            items, head = self._head(clause := node.generators[at], source)
            text = f"py.tuple({items})" + "".join(f".filter({head} {self.test(it)})" for it in clause.ifs)
            if node.generators[at + 1 :]:
                return f"{text}.flatMap({head} {clauses(at + 1, self.value(node.generators[at + 1].iter))})"
            is_same = isinstance(clause.target, ast.Name) and self._item(node) == self.local(clause.target.id)
            return text if is_same else f"{text}.map({head} {self._item(node)})"

        if not self._is_simple(node):
            return self._generator(node)
        first = self.value(node.generators[0].iter)
        return self._within(node, lambda: clauses(0, first))

    def _quantified(self, node: ast.GeneratorExp, is_any: bool) -> Code:
        """Stops at the first item that decides, as Python does."""

        def clauses(at: int, source: str) -> Code:
            items, head = self._head(clause := node.generators[at], source)
            tests = [self.test(it) for it in clause.ifs]
            guards = [it.within(RELATION) if is_any else f"!{it.within(_UNARY)}" for it in tests]
            later = node.generators[at + 1 :]
            inner = clauses(at + 1, self.value(later[0].iter)) if later else self.test(node.elt)
            test = (" && " if is_any else " || ").join([*guards, inner.within(RELATION) if guards else inner])
            return _code(f"py.{'some' if is_any else 'every'}({items}, {head} {test})")

        first = self.value(node.generators[0].iter)
        return _code(self._within(node, lambda: clauses(0, first)))

    def _generator(self, node: Comprehension) -> str:
        def body() -> str:
            text = f"let {', '.join(map(self.local, sorted(bound_in(node))))}; "
            for at, clause in enumerate(node.generators):
                items, _ = self._head(clause, self.value(clause.iter) if at else "$")
                text += f"for ({self.pattern(clause.target, '')[0]} of {items}) "
                text += "".join(f"if ({self.test(test)}) " for test in clause.ifs)
            return f"{text}yield {self._item(node)};"

        # The first clause's items are found outside, where its own name may still mean something else.
        first = self.value(node.generators[0].iter)
        return f"(function* ($) {{ {self._within(node, body)} }})(py.iterable({first}))"

    def _call(self, node: ast.Call) -> Code:
        called, args = self.constant(node.func), node.args
        named = {it.arg: it.value for it in node.keywords}
        match node.func, args:
            case ast.Attribute(value=owner, attr="_replace"), []:
                return _code(f"py.replace({self.value(owner)}, {self._options(named)})")
            case ast.Attribute(value=owner, attr=name), _ if name in CHANGING or (
                name in METHOD_NAMES
                and name not in ("values", "replace")
                and self._is(owner, ("str", "dict", "list", "range"))
            ):
                return _code(f"py.{name}({self._listed([owner, *args])})")
            case _, [ast.GeneratorExp() as items] if (called is any or called is all) and self._is_simple(
                items
            ):
                return self._quantified(items, called is any)
        is_built_in = callable(called) and called in LIBRARY
        given = [
            self._array(it)
            if isinstance(it, ast.GeneratorExp) and is_built_in and called in _READ_ALL
            else self.value(it)
            for it in args
        ]
        if (
            called is tuple
            and isinstance(args and args[0], ast.GeneratorExp)
            and given[0].startswith("py.tuple(")
        ):
            return _code(given[0])
        if named and not is_built_in and self._can_go_by_order(called, node):
            for name in [*inspect.signature(called).parameters][len(args) :]:
                given.append(self.value(named[name]) if name in named else "undefined")
            while given[-1] == "undefined":
                given.pop()
        elif named:
            if not is_built_in:
                self.names.note_keywords()
            return _code(f"py.call({self.value(node.func)}, [{', '.join(given)}], {self._options(named)})")
        return _code(f"{self._tight(node.func)}({', '.join(given)})")

    def _options(self, named: Mapping[str | None, ast.expr]) -> str:
        return "{ " + ", ".join(f"{name}: {self.value(value)}" for name, value in named.items()) + " }"

    def _can_go_by_order(self, called: Any, node: ast.Call) -> bool:
        """Keywords may be put in the order of the parameters, unless working one out changes something."""
        if not callable(called) or any(isinstance(it, ast.Starred) for it in node.args):
            return False
        parts = (it for keyword in node.keywords for it in ast.walk(keyword))
        return not any(isinstance(it, ast.NamedExpr) or getattr(it, "attr", "") in CHANGING for it in parts)

    def outside(self, node: ast.AST) -> OutsideLanguage:
        said = f"`{ast.unparse(node).splitlines()[0][:80]}` cannot be compiled to JavaScript"
        return OutsideLanguage(said, self.function.__code__.co_filename, getattr(node, "lineno", 0))


def leaves(target: ast.expr) -> list[ast.expr]:
    """The names and items that a target assigns, in order."""
    if isinstance(target, ast.Tuple | ast.List):
        return [leaf for part in target.elts for leaf in leaves(part)]
    return [target.value if isinstance(target, ast.Starred) else target]


def outline(target: ast.expr) -> str:
    """A target for `py.unpack`: 0 for a name, "*" for a starred one, and a number for so many names."""
    if not isinstance(target, ast.Tuple | ast.List):
        return '"*"' if isinstance(target, ast.Starred) else "0"
    parts = [*map(outline, target.elts)]
    return str(len(parts)) if set(parts) == {"0"} else f"[{', '.join(parts)}]"
