"""Checks, before anything in it runs, that a user's file keeps to the subset of Python that can be proved."""

import ast
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter

from regelwerk.errors import OutsideSubset
from regelwerk.text import unknown

BUILTINS = ("abs", "all", "any", "enumerate", "len", "max", "min", "range", "sum", "tuple", "zip")
# A file may use these names for its own purposes instead.
_ALSO_BUILT_IN = ("bool", "frozenset", "int", "isinstance", "next", "reversed", "set", "sorted")
_METHODS = ("_replace", "count", "index")
_LIBRARIES = ("__future__", "typing", "itertools", "regelwerk.vocabulary")

_ALLOWED = (
    *(ast.Return, ast.Assign, ast.If, ast.For, ast.Expr, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.IfExp),
    *(ast.Compare, ast.Call, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Name, ast.Tuple),
    *(ast.GeneratorExp, ast.comprehension, ast.keyword, ast.expr_context, ast.boolop, ast.cmpop),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Not, ast.USub),
    *(ast.Set, ast.SetComp, ast.BitOr, ast.BitAnd, ast.Starred, ast.AugAssign, ast.AnnAssign),
)
_CALLED: dict[type, str] = {
    ast.While: "a while loop (use for, over a range)",
    ast.List: "a list (use a tuple)",
    ast.ListComp: "a list comprehension (use a generator)",
    **dict.fromkeys((ast.Dict, ast.DictComp), "a dictionary inside a function (make it a constant)"),
    **dict.fromkeys((ast.Break, ast.Continue), "leaving a loop (use return, any or all)"),
    ast.Match: "match (use if, and isinstance)",
    ast.Yield: "yield (return a tuple)",
    ast.Lambda: "a lambda (use def)",
    ast.JoinedStr: "an f-string (use a constant)",
    ast.Div: "division with / (use //)",
    ast.FunctionDef: "a function inside a function (move it out)",
    ast.ClassDef: "a class",
    ast.NamedExpr: "the operator := (assign on a line of its own)",
    ast.Pow: "the operator ** (use *)",
}


def _outside(node: ast.AST, message: str) -> OutsideSubset:
    return OutsideSubset(message, line=getattr(node, "lineno", 1))


class Checker:
    """Checks a module's syntax.

    `words` may be imported from `vocabulary`; `attributes` may follow a dot; `strings` may be compared.
    """

    def __init__(
        self, vocabulary: str, words: Collection[str], attributes: Collection[str], strings: Collection[str]
    ) -> None:
        self.vocabulary, self.words, self.attributes, self.strings = vocabulary, words, attributes, strings

    def check(self, module: ast.Module) -> None:
        names, by_star = [*BUILTINS], set[str]()
        for statement in module.body:
            is_star = isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"
            for name in self._defined_by(statement, names):
                # The vocabulary grows, and a new word must not take a name that an older file uses.
                if name in names and name not in by_star:
                    raise _outside(statement, f"the name {name} is taken already")
                names.append(name)
                (by_star.add if is_star else by_star.discard)(name)
        self._check_functions(module, names, "the rule that it replaces is standard.{}")

    def check_game_file(self, module: ast.Module, names: list[str]) -> None:
        """Checks a game's own file, which has run and defined `names`. Its constants may be any Python."""
        defined: set[str] = set()
        for statement in module.body:
            match statement:
                case ast.ImportFrom(level=1) | ast.Expr(value=ast.Constant()):
                    pass
                case ast.Import() | ast.ImportFrom():
                    imported = {getattr(statement, "module", None) or alias.name for alias in statement.names}
                    if not imported <= set(_LIBRARIES):
                        known = ", ".join(_LIBRARIES[1:])
                        raise _outside(statement, f"a game imports only from {known} and its own files")
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    if name in defined:
                        raise _outside(statement, f"the name {name} is taken already; choose another")
                    defined.add(name)
                    if isinstance(statement, ast.ClassDef):
                        _check_class(statement)
                    for node in ast.walk(statement):
                        if isinstance(node, ast.Assign | ast.Return) and isinstance(
                            node.value, ast.GeneratorExp
                        ):
                            raise _outside(node, "a generator is kept for later; make a tuple of it")
                case ast.Assign() | ast.AnnAssign():
                    pass
                case _:
                    raise _outside(
                        statement,
                        "the top level has only imports, constants, types and functions; "
                        "compute a constant in one expression",
                    )
        self._check_functions(module, [*BUILTINS, *names], "use a for loop over a range")

    def _check_functions(self, module: ast.Module, names: list[str], for_recursion: str) -> None:
        functions = [statement for statement in module.body if isinstance(statement, ast.FunctionDef)]
        for function in functions:
            self._check_function(function, names)
        _forbid_recursion(functions, for_recursion)

    def _defined_by(self, statement: ast.stmt, names: list[str]) -> Iterator[str]:
        match statement:
            case ast.Expr(value=ast.Constant(value=str())) | ast.ImportFrom(module="__future__"):
                return
            case ast.ImportFrom(module=self.vocabulary, level=0):
                for alias in statement.names:
                    if alias.name == "*":
                        yield from (word for word in self.words if word not in names)
                    elif alias.name not in self.words:
                        raise _outside(alias, unknown("word", alias.name, self.words))
                    else:
                        yield alias.asname or alias.name
            case ast.ImportFrom(module=str() as other) if other.endswith(".vocabulary"):
                raise _outside(statement, f"{other} is for another game; this one has {self.vocabulary}")
            case ast.Import() | ast.ImportFrom():
                raise _outside(
                    statement, f"the only import allowed here is 'from {self.vocabulary} import …'"
                )
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                is_notation = isinstance(value, ast.Call) and ast.unparse(value.func).startswith("parse_")
                self._check_code(value, names, any_string=is_notation)
                yield name
            case ast.FunctionDef(name=name):
                yield name
            case _:
                raise _outside(statement, "only imports, constants and functions may stand at the top level")

    def _check_function(self, function: ast.FunctionDef, names: list[str]) -> None:
        given = function.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs or given.defaults:
            raise _outside(function, "only plain parameters, with no defaults, are in the subset")
        for decorator in function.decorator_list:
            self._check_code(decorator, names, any_string=True)
        for annotation in filter(
            None, [function.returns, *(parameter.annotation for parameter in given.args)]
        ):
            if any(isinstance(node, ast.Call) for node in ast.walk(annotation)):
                raise _outside(annotation, "a call in an annotation is outside the subset")
        if not _always_returns(function.body):
            raise _outside(function, f"{function.name} can reach its end without returning a value")
        assigned = [
            n.id for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        ]
        for statement in function.body:
            known = [*names, *assigned, *(parameter.arg for parameter in given.args)]
            self._check_code(statement, known, any_string=function.name == "pieces")

    def _check_code(
        self, node: ast.AST, names: list[str], place: ast.AST | None = None, *, any_string: bool = False
    ) -> None:
        place = node if hasattr(node, "lineno") or place is None else place
        if not isinstance(node, _ALLOWED):
            called = _CALLED.get(type(node), f"'{type(node).__name__.lower()}'")
            raise _outside(place, f"{called} is outside the subset")
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                return
            case ast.Expr():
                raise _outside(node, "this value is computed and never used; is a return missing?")
            case ast.Return(value=None):
                raise _outside(node, "a return needs a value")
            case ast.AugAssign(op=ast.BitOr() | ast.BitAnd()):
                raise _outside(node, "this could change a set in place; write x = x | y")
            case ast.For(orelse=[_, *_]):
                raise _outside(node, "an else after a for is outside the subset")
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                raise _outside(node, "nothing can be changed in place; only a name can be assigned")
            case ast.Attribute(attr=name) if name not in (*self.attributes, *_METHODS):
                raise _outside(node, unknown("attribute", name, self.attributes))
            case ast.Name(id=name) if name not in (*names, *_ALSO_BUILT_IN):
                raise _outside(
                    node,
                    unknown("name", name, [*names, *self.words])
                    if name not in self.words
                    else f"{name} must be imported from {self.vocabulary}",
                )
            case ast.Call(func=ast.Name(id=name)) if (
                name.startswith("parse_") and name in self.words and not any_string
            ):
                raise _outside(node, f"{name} reads text, so it makes a constant: NAME = {name}(…)")
            case ast.Constant(value=str() as word) if not any_string and word not in self.strings:
                raise _outside(node, unknown("word", word, self.strings))
            case ast.Constant(value=value) if not isinstance(value, int | str | None):
                raise _outside(node, f"{value!r} is outside the subset, which has only whole numbers")
        for child in ast.iter_child_nodes(node):
            self._check_code(child, names, place, any_string=any_string)


def _check_class(node: ast.ClassDef) -> None:
    if [ast.unparse(base).split(".")[-1] for base in node.bases] != ["NamedTuple"] or node.decorator_list:
        raise _outside(node, f"the only classes are named tuples; write class {node.name}(NamedTuple)")
    for statement in node.body:
        if not isinstance(statement, ast.AnnAssign | ast.Expr | ast.Pass):
            raise _outside(statement, "a class has only fields; write a function outside it")


def _always_returns(body: list[ast.stmt]) -> bool:
    return any(
        isinstance(statement, ast.Return)
        or (
            isinstance(statement, ast.If)
            and _always_returns(statement.body)
            and _always_returns(statement.orelse)
        )
        for statement in body
    )


def names_used(function: ast.FunctionDef) -> set[str]:
    """The names that a function takes from its module."""
    names = [
        node for statement in function.body for node in ast.walk(statement) if isinstance(node, ast.Name)
    ]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)} | {
        a.arg for a in function.args.args
    }
    return {name.id for name in names} - local


def _forbid_recursion(functions: list[ast.FunctionDef], remedy: str) -> None:
    by_name = {function.name: function for function in functions}
    try:
        TopologicalSorter({name: names_used(function) for name, function in by_name.items()}).prepare()
    except CycleError as cycle:
        name = cycle.args[1][0]
        raise _outside(by_name[name], f"{name} calls itself; {remedy.format(name)}") from None
