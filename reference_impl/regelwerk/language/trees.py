"""Small questions about syntax trees, and ways to build them."""

import ast
from collections.abc import Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp

# The methods that change a collection.
CHANGING = ("append", "extend", "pop", "add", "discard", "remove")


def placed(node: Node, at: ast.AST) -> Node:
    """Gives new syntax the line of the author's that it stands for. Parts that have a place keep it."""
    is_parsed = hasattr(node, "lineno")
    for part in ast.walk(node):
        if is_parsed or not hasattr(part, "lineno"):
            ast.copy_location(part, at)
    return node


def hidden(name: str, *arguments: ast.expr) -> ast.Call:
    """A call of one of the functions in `runtime.BUILT_IN`."""
    called = ast.copy_location(ast.Name(f"__{name}__", ast.Load()), arguments[0])
    return ast.copy_location(ast.Call(called, [*arguments], []), arguments[0])


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and those within them, but for the insides of comprehensions and lambdas."""
    for node in nodes:
        yield node
        if not isinstance(node, Comprehension | ast.Lambda):
            yield from own_nodes(ast.iter_child_nodes(node))


def stored_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes assign."""
    names = set()
    for node in own_nodes(nodes):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
            names.add(node.name)
    return names


def changed_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names whose collections these nodes change, by a method or an assignment to an item."""
    changed = []
    for node in own_nodes(nodes):
        match node:
            case ast.Subscript(ctx=ast.Store(), value=owner):
                changed.append(root_of(owner))
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in CHANGING:
                changed.append(root_of(owner))
    return {it.id for it in changed if isinstance(it, ast.Name)}


def root_of(node: ast.expr) -> ast.expr:
    """`grid`, of `grid[x][y]`."""
    return root_of(node.value) if isinstance(node, ast.Subscript) else node


def parameters_of(node: ast.FunctionDef | ast.Lambda) -> list[str]:
    given = node.args
    return [it.arg for it in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs) if it]


def bound_in(node: Comprehension | ast.Lambda | ast.FunctionDef) -> set[str]:
    """The names that belong to a function or a comprehension. One that `:=` gives counts for the latter."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        return {*parameters_of(node)} | stored_names(
            node.body if isinstance(node.body, list) else [node.body]
        )
    return stored_names(ast.iter_child_nodes(node))


def free_names(node: ast.AST) -> set[str]:
    """The names that a function, a statement or an expression reads from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
        return (_free_in(body) - bound_in(node)) | _free_in(defaults)
    if isinstance(node, Comprehension):
        return (_free_in(ast.iter_child_nodes(node)) - bound_in(node)) | free_names(node.generators[0].iter)
    if isinstance(node, ast.AnnAssign):
        return _free_in(filter(None, (node.target, node.value)))
    return _free_in(ast.iter_child_nodes(node))


def _free_in(nodes: Iterable[ast.AST]) -> set[str]:
    return set().union(*map(free_names, nodes))


def grown_by(loop: ast.For) -> str | None:
    """The name of the list that a loop goes through, if the loop changes it too."""
    match loop.iter:
        case (
            ast.Name(id=name) | ast.Call(func=ast.Name(id="enumerate"), args=[ast.Name(id=name)], keywords=[])
        ):
            return name if name in changed_names(loop.body) else None
    return None


def touched_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes assign, or whose collections they change."""
    nodes = [*nodes]
    return stored_names(nodes) | changed_names(nodes)
