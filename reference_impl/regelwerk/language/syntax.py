"""Checks that a file has only the language's constructs, and no slip in a name or a word."""

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from regelwerk.language.refusals import Refusals
from regelwerk.language.runnable import SEE_ORDER
from regelwerk.language.signatures import BUILT_IN_NAMES, METHOD_NAMES
from regelwerk.language.trees import (
    CHANGING,
    Comprehension,
    bound_in,
    free_names,
    own_nodes,
    root_of,
    touched_names,
)
from regelwerk.text import unknown

_ALLOWED = (
    *(ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.If, ast.For, ast.While, ast.Expr, ast.Pass),
    *(ast.Break, ast.Continue, ast.Raise, ast.Assert, ast.Match, ast.match_case, ast.Yield, ast.YieldFrom),
    *(ast.MatchValue, ast.MatchSingleton, ast.MatchClass, ast.MatchSequence, ast.MatchAs, ast.MatchOr),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Compare, ast.Call, ast.Constant, ast.NamedExpr),
    *(ast.Attribute, ast.Subscript, ast.Slice, ast.Name, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Starred),
    *(ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp, ast.comprehension, ast.keyword, ast.Lambda),
    *(ast.JoinedStr, ast.FormattedValue, ast.expr_context, ast.boolop, ast.cmpop),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Not, ast.USub, ast.BitOr, ast.BitAnd),
)
_REFUSED: dict[type, str] = {
    ast.Div: "/ gives a fraction, and rules have only whole numbers; use //",
    ast.Pow: "rules have no **; use *, or a constant table",
    ast.BitXor: "rules have no ^; of sets write (a | b) - (a & b), and of truth values a != b",
    **dict.fromkeys((ast.LShift, ast.RShift, ast.Invert), "rules have no bits; use a frozenset, or * and //"),
    ast.UAdd: "rules have no + before a number; leave it out",
    ast.FunctionDef: "rules have no function inside a function; move it out, or use a lambda",
    ast.ClassDef: "rules have no class inside a function; move it out",
    ast.Try: "rules have no try; test for the case with if",
    ast.Delete: "rules have no del; use pop",
    **dict.fromkeys((ast.Global, ast.Nonlocal), "a function changes no name outside it; return the value"),
    **dict.fromkeys((ast.Import, ast.ImportFrom), "an import belongs at the top of the file"),
    ast.MatchStar: "a pattern has no *; test the length with if",
    ast.MatchMapping: "a pattern matches no dictionary; use if, and in",
}
_FOR_FUNCTIONS = {
    "print": "leave it out, since other programs read what regelwerk prints",
    "iter": "for the first item, use min, or an index",
    "map": "write a comprehension",
    "filter": "write a comprehension with if",
    "type": "use isinstance",
    "getattr": "name the field, under if",
    "round": "use //",
    "ord": "use index, on a constant such as FILES = 'abcdefgh'",
    "chr": "use an index into a constant such as FILES = 'abcdefgh'",
}
_FOR_METHODS = {
    "copy": "use list(x), set(x) or dict(x)",
    "sort": "write x = sorted(x)",
    "reverse": "write x = x[::-1]",
    "insert": "write x = [*x[:at], item, *x[at:]]",
    "clear": "assign an empty one",
    "update": "use |=",
    "setdefault": "use get, and assign to the item",
    "union": "use |",
    "intersection": "use &",
    "difference": "use -",
    "issubset": "use <=",
    "issuperset": "use >=",
    "isdisjoint": "write not a & b",
    "popleft": "use pop(0), on a list",
    "isdigit": "use isdecimal",
    "swapcase": "use upper and lower",
    "format": "use an f-string",
    "_asdict": "name the fields",
}
_ERRORS = tuple(
    name for name, it in vars(builtins).items() if isinstance(it, type) and name.endswith("Error")
)


class Known(NamedTuple):
    """What a file may use: the `names` of its module, `attributes` after a dot, and `words` to compare with.

    `importable` are the names that `vocabulary` has for it.
    """

    names: Collection[str]
    attributes: Collection[str]
    words: Collection[str]
    vocabulary: str
    importable: Collection[str]


def functions_in(module: ast.Module) -> Iterator[ast.FunctionDef]:
    """A file's functions, and the methods of its classes."""
    for statement in module.body:
        inner = statement.body if isinstance(statement, ast.ClassDef) else [statement]
        yield from (it for it in inner if isinstance(it, ast.FunctionDef))


def words_made_in(module: ast.Module) -> set[str]:
    """The strings that a file has anywhere but in a comparison or a docstring."""
    nodes = [*ast.walk(module)]
    aside = {part for node in nodes for part in _compared(node)}
    aside |= {it.value for it in nodes if isinstance(it, ast.Expr)}
    constants = (it for it in nodes if isinstance(it, ast.Constant) and it not in aside)
    return {it.value for it in constants if isinstance(it.value, str)}


def _compared(node: ast.AST) -> Iterator[ast.expr]:
    """What a node tests for equality."""
    if isinstance(node, ast.MatchValue):
        yield node.value
    elif isinstance(node, ast.Compare):
        for op, left, right in zip(node.ops, [node.left, *node.comparators], node.comparators, strict=False):
            if isinstance(op, ast.Eq | ast.NotEq):
                yield from (left, right)
            elif isinstance(op, ast.In | ast.NotIn):
                yield from getattr(right, "elts", ())


def _changed_twice(node: ast.AST) -> str:
    """The name of a collection that may change between finding an item of it and changing that item."""
    match node:
        case ast.AugAssign(target=ast.Subscript() as item, value=value):
            meanwhile = [item.value, item.slice, value]
        case ast.Subscript(ctx=ast.Store()) as item:
            meanwhile = [item.value, item.slice] if isinstance(item.value, ast.Subscript) else []
        case ast.Call(func=ast.Attribute(value=ast.Subscript() as item, attr=name)) if name in CHANGING:
            meanwhile = [item, *node.args]
        case _:
            return ""
    name = getattr(root_of(item), "id", "")
    return name if name in touched_names(meanwhile) else ""


class Syntax:
    """Checks the code of one file."""

    def __init__(self, file: str, known: Known, refusals: Refusals) -> None:
        self.file, self.known, self.refusals = file, known, refusals

    def refuse(self, node: ast.AST, message: str) -> None:
        self.refusals.add(self.file, getattr(node, "lineno", 1), message)

    def check_functions(self, functions: Iterable[ast.FunctionDef], for_recursion: str) -> None:
        """`for_recursion` is the remedy, with a place for the function's name."""
        by_name = {}
        for function in functions:
            self._check_head(function)
            own = bound_in(function) | {it.name for it in function.body if isinstance(it, ast.FunctionDef)}
            for statement in function.body:
                self.check(statement, own)
            self._check_scopes(function)
            if function.col_offset == 0:
                by_name[function.name] = function
        calls = {name: free_names(it) & by_name.keys() for name, it in by_name.items()}
        while True:
            try:
                return TopologicalSorter(calls).prepare()
            except CycleError as cycle:
                name = min(cycle.args[1], key=lambda it: by_name[it].lineno)
                self.refuse(by_name[name], f"{name} calls itself; {for_recursion.format(name)}")
                calls[name] = set()

    def check_class(self, node: ast.ClassDef) -> None:
        if [ast.unparse(base).split(".")[-1] for base in node.bases] != ["NamedTuple"] or node.decorator_list:
            self.refuse(node, f"the only classes are named tuples; write class {node.name}(NamedTuple)")
        for statement in node.body:
            if isinstance(statement, ast.FunctionDef):
                if [*map(ast.unparse, statement.decorator_list)] not in ([], ["property"]):
                    self.refuse(statement, "a method has no mark but @property; write a function outside")
                if statement.name.startswith("__") or statement.name in (*CHANGING, "count", "index"):
                    self.refuse(statement, f"a method cannot be called {statement.name}; choose another name")
            elif not isinstance(statement, ast.AnnAssign | ast.Assign | ast.Expr | ast.Pass):
                self.refuse(statement, "a class has only fields, constants, methods and properties")

    def _check_head(self, function: ast.FunctionDef | ast.Lambda) -> None:
        given = function.args
        if given.vararg or given.kwarg:
            self.refuse(function, "a function takes no *arguments or **keywords; pass a tuple")
        if isinstance(function, ast.Lambda) and (given.defaults or given.kwonlyargs):
            self.refuse(function, "a lambda has only plain parameters; write a function with def")

    def _check_scopes(self, function: ast.FunctionDef) -> None:
        """In Python, a name that `:=` gives in a comprehension lasts beyond it. In the core it does not."""
        for inner in (it for it in ast.walk(function) if isinstance(it, Comprehension)):
            inside = set(ast.walk(inner))
            for named in own_nodes(ast.iter_child_nodes(inner)):
                if isinstance(named, ast.NamedExpr):
                    name = named.target.id
                    uses = [
                        it for it in ast.walk(function) if getattr(it, "id", getattr(it, "arg", "")) == name
                    ]
                    others = (it for it in ast.walk(function) if isinstance(it, Comprehension))
                    within = inside.union(*(ast.walk(it) for it in others if name in bound_in(it)))
                    if not within.issuperset(uses):
                        self.refuse(
                            named, f"{name} is given by := in a comprehension, and used outside; rename one"
                        )

    def check(self, node: ast.AST, own: Collection[str], place: ast.AST | None = None) -> None:
        """Checks a statement or an expression. `own` are the local names."""
        place = node if hasattr(node, "lineno") or place is None else place
        if not isinstance(node, _ALLOWED):
            said = f"rules have no {type(node).__name__.lower()}; write it with if, loops and functions"
            return self.refuse(place, _REFUSED.get(type(node), said))
        if message := self._mistake(node, own):
            self.refuse(place, message)
        for word in (it.value for it in _compared(node) if isinstance(it, ast.Constant)):
            if isinstance(word, str) and not self._is_known(word):
                known = [it for it in self.known.words if " " not in it]
                self.refuse(place, f"{unknown('word', word, known)}; if it is meant, put it in a constant")
        children: Iterable[ast.AST | None] = ast.iter_child_nodes(node)
        match node:
            case ast.Lambda() | ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                if isinstance(node, ast.Lambda):
                    self._check_head(node)
                    children = [node.body]
                own = {*own, *bound_in(node)}
                for it in ast.walk(node):
                    if isinstance(it, ast.Call) and getattr(it.func, "attr", "") in CHANGING:
                        self.refuse(it, "a comprehension or a lambda changes no collection; write a for loop")
            case ast.AnnAssign():
                children = (node.target, node.value)
            case ast.Expr(value=ast.Yield(value=item) | ast.YieldFrom(value=item)):
                children = [item]
            case ast.Raise(exc=ast.Name() as error) | ast.Raise(exc=ast.Call(func=ast.Name() as error)):
                children = [None if error.id in _ERRORS else error, *getattr(node.exc, "args", ())]
            case ast.Call(func=ast.Name(id=name)) if name in BUILT_IN_NAMES:
                kinds = name == "isinstance" and node.args[1:] and node.args[1]
                children = (*node.args, *node.keywords)
                if kinds and all(it in BUILT_IN_NAMES or it in self.known.names for it in free_names(kinds)):
                    children = node.args[:1]
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in CHANGING:
                children = (owner, *node.args, *node.keywords)
            case ast.MatchClass():
                children = (*node.patterns, *node.kwd_patterns)
                if getattr(node.cls, "id", "") not in BUILT_IN_NAMES:
                    children = (node.cls, *children)
        for child in filter(None, children):
            self.check(child, own, place)

    def _is_known(self, word: str) -> bool:
        """A word may also be a known one in another case, a single letter, or mere signs."""
        words = self.known.words
        return word in words or sum(map(str.isalnum, word)) < 2 or word.lower() in map(str.lower, words)

    def _mistake(self, node: ast.AST, own: Collection[str]) -> str:
        known = self.known
        if twice := _changed_twice(node):
            return f"this changes {twice} while it changes an item of it; make that two statements"
        match node:
            case ast.Expr(value=ast.Constant() | ast.Yield() | ast.YieldFrom()):
                pass
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name))) if name in (
                *CHANGING,
                *_FOR_METHODS,
            ):
                pass
            case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name in _FOR_FUNCTIONS:
                pass
            case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name in known.names:
                return (
                    f"what {name} gives is never used, and it can change nothing; assign or return its result"
                )
            case ast.Expr():
                return "this value is computed and never used; is a return missing?"
            case ast.Yield() | ast.YieldFrom():
                return "yield stands on a line of its own, and has no value"
            case ast.Raise(exc=ast.Name() | ast.Call(func=ast.Name(), keywords=[]), cause=None):
                pass
            case ast.Raise():
                return 'raise takes an error and a message, as in raise ValueError("no king")'
            case ast.Attribute(ctx=ast.Store()):
                return "a field is never changed; make a new tuple with _replace"
            case ast.Subscript(ctx=ast.Store(), slice=ast.Slice()):
                return "a slice is never assigned to; write x = x[:start] + items + x[stop:]"
            case ast.Attribute(attr=name) if name not in known.attributes and name not in (
                *METHOD_NAMES,
                "_replace",
            ):
                if name in CHANGING:
                    return f"{name} is only called, and never passed on; use a for loop"
                if name in _FOR_METHODS:
                    return f"rules have no .{name}; {_FOR_METHODS[name]}"
                return unknown("attribute", name, known.attributes)
            case ast.Name(id=name) if name not in own and name not in known.names:
                return self._unknown_name(name, own)
            case ast.keyword(arg=None):
                return "a call has no **; name each argument"
            case ast.Compare(ops=ops) if any(isinstance(it, ast.Is | ast.IsNot) for it in ops):
                sides = (node.left, *node.comparators)
                if not any(
                    isinstance(it, ast.Constant) and type(it.value) in (bool, type(None)) for it in sides
                ):
                    return "is compares only with None, True and False; use =="
            case ast.FormattedValue() if node.conversion != -1 or node.format_spec:
                return "an f-string has only plain values in its braces; leave out what follows ! or :"
            case ast.Constant(value=value) if not isinstance(value, int | str | None):
                return f"rules have only whole numbers and words, and so no {value!r}"
            case ast.Call(func=ast.Name(id=name)) if name.startswith("parse_") and name in known.importable:
                return f"{name} reads text, so it makes a constant: NAME = {name}(…)" if own else ""
        return ""

    def _unknown_name(self, name: str, own: Collection[str]) -> str:
        known = self.known
        if name in BUILT_IN_NAMES:
            return f"{name} is only called, and never passed on; use a lambda" if name in SEE_ORDER else ""
        if name in known.importable:
            return f"{name} must be imported from {known.vocabulary}"
        if hasattr(builtins, name):
            return f"rules cannot use {name}; {_FOR_FUNCTIONS.get(name, 'write what it does with a loop')}"
        return unknown("name", name, [*own, *known.names, *known.importable, *BUILT_IN_NAMES])
