"""Infers the types of the core's expressions, within one call of a function."""

import ast
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import FunctionType, SimpleNamespace
from typing import Any, Protocol, get_type_hints

from regelwerk.language import ownership, signatures
from regelwerk.language.core import MISSING, Core, value_of
from regelwerk.language.ownership import Made, Names, Reads, either
from regelwerk.language.refusals import Refusals
from regelwerk.language.runtime import MEMBERS
from regelwerk.language.signatures import LIBRARY, METHODS, at_index, iterator
from regelwerk.language.source import is_toolkit
from regelwerk.language.trees import CHANGING, Comprehension, bound_in, free_names, root_of
from regelwerk.language.types import (
    BOOL,
    CHANGEABLE,
    CONSTANT,
    INT,
    NEVER,
    NONE,
    PARAMETER,
    SETS,
    SHARED,
    STR,
    UNBOUND,
    Labels,
    Shape,
    Type,
    fixed,
    is_unordered,
    items_of,
    join,
    joined,
    kinds_of,
    of_hint,
    one,
    reach,
    relabelled,
    shared,
    side_by_side,
)

_NUMBERS = {"int", "bool"}
_CALLABLE = {"function", "lambda", "method", "built-in method"}
_MADE_BY: dict[type, str] = {ast.Tuple: "tuple", ast.List: "list", ast.Set: "set"}
_MADE_BY |= {ast.ListComp: "list", ast.SetComp: "set", ast.DictComp: "dict"}
_ORDER = "this depends on the order of a set, which has none; use sorted, min or max"


class Calls(Protocol):
    """The whole inference, as one function sees it."""

    types: dict[ast.AST, Type]
    refusals: Refusals
    open_ended: set[ast.AST]

    def constant(self, value: Any) -> Type: ...

    def call(self, function: Callable[..., Any], /, *arguments: Type, **keywords: Type) -> Type: ...

    def call_lambda(self, made: Shape, arguments: Sequence[Type], keywords: Mapping[str, Type]) -> Type: ...


class Expressions:
    """`names` has the types of the local names, and `held` the labels of values that wait to be used."""

    def __init__(self, inference: Calls, function: Any, core: Core, names: Names) -> None:
        self.inference, self.function, self.core, self.names = inference, function, core, names
        self.locals = {*core.locals, *names}
        self.held: Labels = frozenset()
        self.node: ast.AST = core.syntax
        self.is_ours = is_toolkit(function.__code__.co_filename)
        self.is_in_a_set = False

    def refuse(self, message: str, node: ast.AST | None = None) -> None:
        line = getattr(node or self.node, "lineno", 0)
        self.inference.refusals.add(self.function.__code__.co_filename, line, message)

    def needs_order(self, type: Type, node: ast.AST | None = None) -> None:
        if is_unordered(type) and not self.is_ours:
            self.refuse(_ORDER, node)

    def new(self, kind: str, *parts: Type, is_unordered: bool = False) -> Type:
        labels: Labels = frozenset()
        if kind in (*SETS, "dict"):
            self._require_hashable(parts[0])
        if kind in CHANGEABLE:
            self.names, labels = ownership.aged(self.names, self.node), frozenset({Made(self.node)})
        return one(kind, None, *map(self.storable, parts), is_unordered=is_unordered, labels=labels)

    def _require_hashable(self, type: Type, node: ast.AST | None = None) -> None:
        if reach(frozenset(it for it in type if it.kind not in _CALLABLE)):
            said = "a list, a set or a dictionary is no key, and no item of a set; use a tuple or a frozenset"
            self.refuse(said, node)

    def storable(self, type: Type, node: ast.AST | None = None) -> Type:
        if "iterator" in kinds_of(type):
            self.refuse("an iterator is kept in a collection; make a tuple of it", node)
        if any(it.kind == "lambda" and it.parts for it in type):
            self.refuse(
                "a lambda that reads local names is kept in a collection; pass those as arguments", node
            )
        return type

    def local(self, name: str, node: ast.AST) -> Type:
        type = self.names.get(name, UNBOUND)
        for shape in type:
            if shape.kind == "stale" and shape.of:
                self.refuse(shape.of.format(name), node)
        return frozenset(it for it in type if it.kind != "stale")

    def value(self, node: ast.expr) -> Type:
        held, outer, self.node = self.held, self.node, node
        type: Type = getattr(self, f"on_{node.__class__.__name__}", lambda _: NEVER)(node)
        self.inference.types[node] = join(self.inference.types.get(node, NEVER), type)
        self.held, self.node = held | reach(type), outer
        return type - UNBOUND

    def test(self, node: ast.expr) -> tuple[Names | None, Names | None]:
        """The names if the test holds, and if it does not."""
        held, found = self.held, self._sides(node)
        self.held = held
        return found

    def _sides(self, node: ast.expr) -> tuple[Names | None, Names | None]:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            self.inference.types[node] = BOOL
            return self.test(node.operand)[::-1]
        if isinstance(node, ast.BoolOp):
            way = 1 if isinstance(node.op, ast.And) else -1
            going_on: Names | None = self.names
            decided = None
            for part in node.values:
                if going_on is not None:
                    self.names = dict(going_on)
                    going_on, stopped = self.test(part)[::way]
                    decided = either(decided, stopped)
            return (going_on, decided)[::way]  # type: ignore[return-value]
        self._require_truth(self.value(node), node)
        match node:
            case ast.Constant(value=value):
                return (self.names, None) if value else (None, self.names)
            case ast.Call(func=ast.Name(id="isinstance" | "__isinstance__"), args=[ast.Name(id=name), kinds]):
                return self._narrowed(name, self.inference.types.get(kinds, NEVER))
        return self.names, dict(self.names)

    def _narrowed(self, name: str, kinds: Type) -> tuple[Names, Names]:
        wanted = {it.of for it in kinds | items_of(kinds) if it.kind != "tuple"}
        if name not in self.names or not wanted or not all(hasattr(it, "_fields") for it in wanted):
            return self.names, dict(self.names)
        fitting = frozenset(it for it in self.names[name] if it.kind == "stale" or it.of in wanted)
        return self.names | {name: fitting}, dict(self.names)

    def _require_truth(self, type: Type, node: ast.expr) -> None:
        if type and kinds_of(type) <= _CALLABLE:
            self.refuse(f"{ast.unparse(node)} is a function, and so always true; call it", node)
        elif "iterator" in kinds_of(type):
            self.refuse(
                "an iterator is always true, even if it is empty; use any, or make a tuple of it", node
            )

    def assign(self, target: ast.expr, type: Type) -> None:
        match target:
            case ast.Name(id=name):
                if Reads(name) in self.held | reach(type):
                    self.refuse(f"{name} gets a new value before it is read; make a tuple first", target)
                self.names = ownership.after_assignment(self.names, name, target.lineno) | {name: type}
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                if parts[1:]:
                    self.needs_order(type, target)
                is_plain = not any(isinstance(it, ast.Starred) for it in parts)
                sequences = frozenset(it for it in type if it.is_fixed and is_plain)
                for at, part in enumerate(parts):
                    item = join(at_index(sequences, at), items_of(type - sequences))
                    if isinstance(part, ast.Starred):
                        self.node = part
                        part, item = part.value, self.new("list", item)
                    self.assign(part, item)
            case ast.Subscript(value=owner, slice=index):
                kinds = kinds_of(self.value(owner))
                key = self.value(index)
                if kinds == {"list"}:
                    self.needs_order(self.inference.types[owner], target)
                self.change(owner, target, key if "dict" in kinds else type, type, is_in_place=True)

    def change(
        self, owner: ast.expr, node: ast.AST, items: Type, values: Type, unordered: bool = False, **how: bool
    ) -> None:
        """Puts items into the collection `owner`, or keys and their values."""
        root, levels, path = root_of(owner), 0, owner
        while isinstance(path, ast.Subscript):
            levels, path = levels + 1, path.value
        if not isinstance(root, ast.Name) or root.id not in self.locals:
            said = "only a collection with a local name is changed; make a copy of this one, and change that"
            return self.refuse(said, node)
        whole, changed = self.local(root.id, node) - UNBOUND, set[Hashable]()
        twice = reach(whole) & (reach(items) | reach(values))

        def grown(type: Type, level: int) -> Type:
            if type and kinds_of(type) <= {"tuple", "frozenset", "str"}:
                remedy = "set" if "frozenset" in kinds_of(type) else "list"
                self.refuse(f"a {min(kinds_of(type))} cannot be changed; make a {remedy} of it first", node)
            return frozenset(shape_grown(it, level) if it.kind in CHANGEABLE else it for it in type)

        def shape_grown(shape: Shape, level: int) -> Shape:
            if level:
                return shape._replace(parts=(*shape.parts[:-1], grown(shape.parts[-1], level - 1)))
            changed.update(shape.labels)
            if shape.kind != "list":
                self._require_hashable(items, node)
            more = (items, values) if shape.kind == "dict" else (join(items, values),)
            parts = (join(old, self.storable(new, node)) for old, new in zip(shape.parts, more, strict=True))
            is_appended = shape.kind == "list" and items and not how.get("is_in_place")
            return shape._replace(
                parts=tuple(shared(it) if twice else it for it in parts),
                is_unordered=shape.is_unordered or bool(is_appended and (unordered or self.is_in_a_set)),
            )

        if levels and any(it.kind == "tuple" and reach(frozenset({it})) for it in whole):
            self.refuse(f"{root.id} is a tuple; to change what it holds, make it a list", node)
        self.names[root.id] = grown(whole, levels)
        labels = frozenset(changed)
        if why := ownership.why_unchangeable(root.id, labels):
            self.refuse(why, node)
        elif labels & (reach(items) | reach(values)) or (how.get("is_within") and labels & self.held):
            self.refuse(f"{root.id} is changed and used in one statement; make that two", node)
        self.names = ownership.after_change(
            self.names, root.id, labels - {SHARED}, getattr(node, "lineno", 0)
        )

    def on_Constant(self, node: ast.Constant) -> Type:
        return self.inference.constant(node.value)

    def on_JoinedStr(self, node: ast.JoinedStr) -> Type:
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                signatures.BUILT_IN[str](self, self.value(part.value))
        return STR

    def on_Name(self, node: ast.Name) -> Type:
        if node.id not in self.locals:
            found = value_of(self.function, node.id)
            return NEVER if found is MISSING else self.inference.constant(found)
        type = self.local(node.id, node)
        if "iterator" in kinds_of(type):
            self.names[node.id] = ownership.USED_UP
        return type

    def on_NamedExpr(self, node: ast.NamedExpr) -> Type:
        held, type = self.held, self.value(node.value)
        if "iterator" in kinds_of(type):
            self.refuse("an iterator can be read only once; give it its name on a line of its own")
        self.held = held
        self.assign(node.target, type)
        return type

    def on_Attribute(self, node: ast.Attribute) -> Type:
        owner = self.value(node.value)
        found = [self._member(shape, node.attr) for shape in owner]
        if found and all(it is None for it in found) and kinds_of(owner) != {"None"} and not self.is_ours:
            names = sorted({getattr(it.of, "__name__", it.kind) for it in owner} - {"None"})
            if "tuple" not in kinds_of(owner):
                self.refuse(f"a value of type {' or '.join(names)} has no .{node.attr} in rules")
        return joined(filter(None, found))

    def _member(self, shape: Shape, name: str) -> Type | None:
        whole, record = frozenset({shape}), shape.of if shape.kind == "tuple" else None
        if name in getattr(record, "_fields", ()):
            return shape.parts[record._fields.index(name)]  # type: ignore[union-attr]
        if member := self.function.__globals__.get(MEMBERS, {}).get((getattr(record, "__name__", ""), name)):
            method = one("method", member.function, whole)
            return self.called(method) if member.is_property else method
        if name in METHODS.get(shape.kind, ()) or (record and name == "_replace"):
            return one("built-in method", name, whole)
        if shape.kind == "object" and (isinstance(shape.of.value, SimpleNamespace) or self.is_ours):
            record = shape.of.value
        known = getattr(record, name, MISSING) if record else MISSING
        if shape.kind == "tuple" and isinstance(known, property | FunctionType):
            method = one("method", getattr(known, "fget", known), whole)
            return self.called(method) if isinstance(known, property) else method
        return None if known is MISSING else self.inference.constant(known)

    def on_Subscript(self, node: ast.Subscript) -> Type:
        owner = self.value(node.value)
        self.needs_order(frozenset(it for it in owner if it.kind != "dict"))
        if not isinstance(node.slice, ast.Slice):
            self.value(node.slice)
            return at_index(owner, _number(node.slice))
        ends = (node.slice.lower, node.slice.upper, node.slice.step)
        for end in filter(None, ends):
            self.value(end)
        numbers = [None if end is None else self._known_number(end) for end in ends]
        is_known = all(end is None or number is not None for end, number in zip(ends, numbers, strict=True))
        return joined(
            fixed(it.parts[slice(*numbers)])
            if it.is_fixed and is_known and numbers[2] != 0
            else frozenset({it})
            if it.kind in ("str", "range")
            else self.new(it.kind, joined(it.parts))
            for it in owner
            if it.kind in ("str", "range", "tuple", "list")
        )

    def _known_number(self, node: ast.expr) -> int | None:
        if isinstance(node, ast.Name) and node.id not in self.locals:
            found = value_of(self.function, node.id)
            return found if type(found) is int else None
        return _number(node)

    def on_Tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Type:
        parts, is_fixed, unordered = self._spread(node.elts)
        parts = [self.storable(it) for it in side_by_side(parts)]
        if is_fixed and isinstance(node, ast.Tuple):
            return fixed(parts)
        return self.new(
            _MADE_BY[type(node)], joined(parts), is_unordered=unordered and type(node) is not ast.Set
        )

    on_List = on_Set = on_Tuple

    def _spread(self, nodes: Sequence[ast.expr]) -> tuple[list[Type], bool, bool]:
        """The types of some items; whether their number is known; and whether a set gives their order."""
        parts, is_fixed, unordered = list[Type](), True, False
        for node in nodes:
            if not isinstance(node, ast.Starred):
                parts.append(self.value(node))
                continue
            spread = self.value(node.value)
            unordered |= is_unordered(spread)
            lengths = {len(it.parts) if it.is_fixed else None for it in spread}
            if len(lengths) == 1 and (length := lengths.pop()) is not None:
                parts += (at_index(spread, at) for at in range(length))
            else:
                parts, is_fixed = [*parts, items_of(spread)], False
        return parts, is_fixed, unordered

    def on_Dict(self, node: ast.Dict) -> Type:
        keys, values = list[Type](), list[Type]()
        for key, item in zip(node.keys, node.values, strict=True):
            named, type = None if key is None else self.value(key), self.value(item)
            keys.append(items_of(type) if named is None else named)
            values.append(at_index(type) if named is None else type)
        return self.new("dict", joined(keys), joined(side_by_side(values)))

    def on_UnaryOp(self, node: ast.UnaryOp) -> Type:
        if not isinstance(node.op, ast.Not):
            return INT if self.value(node.operand) else NEVER
        self.names = either(*self.test(node.operand)) or self.names
        return BOOL

    def on_BinOp(self, node: ast.BinOp) -> Type:
        return self.operation(node, self.value(node.left), self.value(node.right))

    def operation(self, node: ast.BinOp | ast.AugAssign, left: Type, right: Type) -> Type:
        self.node = node
        return joined(self._operation(node.op, a, b) for a in left for b in right)

    def _operation(self, op: ast.operator, a: Shape, b: Shape) -> Type:
        kinds, (one_side, other) = {a.kind, b.kind}, (frozenset({it}) for it in (a, b))
        is_bitwise, unordered = isinstance(op, ast.BitOr | ast.BitAnd), a.is_unordered or b.is_unordered
        if kinds <= _NUMBERS:
            if is_bitwise and kinds != {"bool"}:
                self.refuse("| and & are for sets and truth values; for a set of bits, use a frozenset")
            return BOOL if is_bitwise else INT
        if "view" in kinds and not isinstance(op, ast.Add):
            self.refuse("keys(), values() and items() can only be gone through; make a set or a tuple of it")
        if kinds <= {*SETS}:
            return self.new(a.kind, items_of(join(one_side, other)))
        if isinstance(op, ast.BitOr) and kinds == {"dict"}:
            return self.new("dict", *(joined(side_by_side(it)) for it in zip(a.parts, b.parts, strict=True)))
        if isinstance(op, ast.BitOr) and kinds <= {"function", "tuple"} and "function" in kinds:
            return one(
                "tuple",
                None,
                joined(it if "function" in kinds_of(it) else items_of(it) for it in (one_side, other)),
            )
        if isinstance(op, ast.Mod) and a.kind == "str":
            self.refuse("% does not format text in rules; use an f-string")
        if "str" in kinds:
            return STR
        if isinstance(op, ast.Add) and a.is_fixed and b.is_fixed and len(a.parts + b.parts) <= 4:
            return fixed(side_by_side(a.parts + b.parts))
        if isinstance(op, ast.Add) and kinds in ({"tuple"}, {"list"}):
            return self.new(
                a.kind, joined(side_by_side(map(items_of, (one_side, other)))), is_unordered=unordered
            )
        if isinstance(op, ast.Mult) and kinds & _NUMBERS and (kind := kinds & {"tuple", "list"}):
            return self.new(kind.pop(), shared(items_of(join(one_side, other))), is_unordered=unordered)
        return NEVER

    def on_BoolOp(self, node: ast.BoolOp) -> Type:
        found, decided = NEVER, None
        for part in node.values[:-1]:
            going_on, stopped = self.test(part)[:: 1 if isinstance(node.op, ast.And) else -1]
            found, decided = join(found, self._tested(part)), either(decided, stopped)
            self.names = dict(going_on or self.names)
        found = join(found, self.value(node.values[-1]))
        self.names = either(decided, self.names) or self.names
        return found

    def _tested(self, node: ast.expr) -> Type:
        if isinstance(node, ast.BoolOp):
            self.inference.types[node] = joined(map(self._tested, node.values))
        return self.inference.types.get(node, NEVER) - UNBOUND

    def on_IfExp(self, node: ast.IfExp) -> Type:
        found, ends, held = NEVER, None, self.held
        for names, side in zip(self.test(node.test), (node.body, node.orelse), strict=True):
            if names is not None:
                self.names, self.held = dict(names), held
                found, ends = join(found, self.value(side)), either(ends, self.names)
        self.names = ends or self.names
        return found

    def on_Compare(self, node: ast.Compare) -> Type:
        match node:
            case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[ast.Constant(value=None)]):
                vars(node.left)["is_only_tested"] = True
        left, before, skipped = self.value(node.left), node.left, None
        for at, (op, other) in enumerate(zip(node.ops, node.comparators, strict=True)):
            skipped = either(skipped, dict(self.names)) if at else None
            right = self.value(other)
            if isinstance(op, ast.In | ast.NotIn):
                if kinds_of(right) & {*SETS, "dict"}:
                    self._require_hashable(frozenset(it for it in left if it.kind != "set"))
                self._require_comparable(left, NEVER if "str" in kinds_of(right) else items_of(right))
                self._require_alike(before, other, items_of(right))
            elif not isinstance(op, ast.Is | ast.IsNot):
                self._require_comparable(left, right)
                self._require_alike(before, other, right)
                self._require_alike(other, before, left)
            left, before = right, other
        self.names = either(skipped, self.names) or self.names
        return BOOL

    def _require_alike(self, field: ast.expr, other: ast.expr, values: Type) -> None:
        """Judges a position's field against a constant. A local may be of another type in the next call."""
        if self.is_ours or not isinstance(field, ast.Attribute) or free_names(other) & self.locals:
            return
        for shape in self._tested(field.value):
            if getattr(shape.of, "__name__", "") == "Position" and field.attr in shape.of._fields:
                declared = kinds_of(of_hint(get_type_hints(shape.of)[field.attr])) - {"None"}
                if (declared, kinds_of(values)) == ({"int"}, {"str"}):
                    self.refuse(
                        f"{field.attr} is a number, and never equals a word; use a number, or its name"
                    )
                elif (declared, kinds_of(values)) == ({"str"}, {"int"}):
                    self.refuse(f"{field.attr} is a word, and never equals a number; use one of its words")

    def _require_comparable(self, left: Type, right: Type) -> None:
        kinds = [kinds_of(it) - {"None"} for it in (left, right)]
        if self.is_ours or not all(kinds):
            return
        classes = {it.of for it in left | right if it.kind == "tuple"}
        if any(getattr(it, "_without_state", it) in classes - {it} for it in classes):
            self.refuse("one of these positions has the state of house rules, and one not; compare fields")
        if odd := (kinds[0] | kinds[1]) & {"iterator", "view", "range", "lambda", "method"}:
            self.refuse(f"this compares {'an' if 'iterator' in odd else 'a'} {min(odd)}; make a tuple of it")
        elif kinds in ([{"list"}, {"tuple"}], [{"tuple"}, {"list"}]):
            self.refuse("a list never equals a tuple, and sorted gives a list; make a tuple of the list")
        elif all(it <= {"list", "tuple"} for it in kinds) and all(items_of(it) for it in (left, right)):
            has_one_item = any(shape.is_fixed and len(shape.parts) == 1 for shape in left | right)
            if not has_one_item:
                self.needs_order(join(left, right))

    def on_Lambda(self, node: ast.Lambda) -> Type:
        captured = tuple(sorted(free_names(node) & self.locals))
        seen = ownership.without_iterators(self.names)
        parts = [seen.get(it, UNBOUND) for it in captured]
        return one("lambda", (self.function, node, captured), *parts, labels=frozenset(map(Reads, captured)))

    def on_GeneratorExp(self, node: Comprehension) -> Type:
        first = self.value(node.generators[0].iter)
        outer, own, unordered = (self.names, self.locals), bound_in(node), False
        read = (_read_late(node) - own) & self.locals
        self.names = ownership.without_iterators(self.names) | dict.fromkeys(own, UNBOUND)
        self.locals = self.locals | own
        held, self.held = self.held, frozenset()
        for at, clause in enumerate(node.generators):
            items = self.value(clause.iter) if at else first
            unordered |= is_unordered(items)
            self.assign(clause.target, items_of(items))
            for test in clause.ifs:
                self.names = self.test(test)[0] or self.names
        parts = [
            self.value(it)
            for it in ((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))
        ]
        named: Labels = frozenset().union(*map(reach, self.names.values()))
        parts = [shared(it) if reach(it) & named else it for it in parts]
        # What the items' expressions make now is not what they have made before.
        for inner in ast.walk(node):
            if any(getattr(it, "node", None) is inner for part in parts for it in reach(part)):
                outer = ownership.aged(outer[0], inner), outer[1]
        (self.names, self.locals), self.held, self.node = outer, held, node
        if not isinstance(node, ast.GeneratorExp):
            return self.new(
                _MADE_BY[type(node)], *parts, is_unordered=unordered and type(node) is not ast.SetComp
            )
        late = one("names", labels=frozenset(map(Reads, read)))
        sources = (first, late, *(self.names.get(it, NEVER) for it in read))
        return iterator(self.storable(parts[0]), *sources, is_unordered=unordered)

    on_ListComp = on_SetComp = on_DictComp = on_GeneratorExp

    def on_Call(self, node: ast.Call) -> Type:
        if isinstance(node.func, ast.Attribute) and node.func.attr in CHANGING:
            return self._changing(node, node.func)
        function = self.value(node.func)
        arguments, is_fixed, unordered = self._spread(node.args)
        keywords = {it.arg or "": self.value(it.value) for it in node.keywords}
        self._check_particulars(node, function, arguments)
        if is_fixed:
            return self.called(function, *arguments, **keywords)
        if unordered:
            self.refuse(_ORDER)
        # It is not known how many there are, so each number is tried.
        results = (
            self._called(it, [joined(arguments)] * n, keywords) for it in function for n in range(1, 25)
        )
        found = joined(it for it in results if not isinstance(it, TypeError))
        return relabelled(_of_any_length(found) if function <= _ZIPPING else found, lambda it: it | {SHARED})

    def _check_particulars(self, node: ast.Call, function: Type, arguments: list[Type]) -> None:
        match node.args:
            case [ast.GeneratorExp(generators=clauses), *_] if any(it.ifs for it in clauses):
                pass  # the first that passes a test is often the only one
            case [_, ast.Constant(value=None)] if hasattr(node, "is_only_tested"):
                pass
            case [_, *_] if function == one("function", next):
                self.needs_order(arguments[0])
            case [_, _] if function == one("function", isinstance):
                self._check_instance(node, *arguments)

    def _check_instance(self, node: ast.Call, value: Type, kinds: Type) -> None:
        count, names = vars(node).get("fields_matched", (0, ()))
        for kind in (it.of for it in kinds | items_of(kinds) if hasattr(it.of, "_fields")):
            if count > len(kind._fields) or not {*names} <= {*kind._fields}:
                self.refuse(
                    f"a pattern names only fields, and {kind.__name__} has ({', '.join(kind._fields)})"
                )
            if any(getattr(it.of, "_without_state", None) is kind for it in value):
                self.refuse("with the state of house rules, a position is of another class; test its fields")
        if hasattr(node, "is_of_a_pattern") and "range" in kinds_of(value):
            self.refuse("this matches a range; make a tuple of it")

    def _changing(self, node: ast.Call, method: ast.Attribute) -> Type:
        held, owner = self.held, self.value(method.value)
        self.held = held
        given = [self.value(it) for it in node.args]
        kinds = {"append": "list", "extend": "list", "add": "set", "discard": "set", "remove": "list set"}
        wanted = kinds.get(method.attr, "list set dict").split()
        counts = (0, 1, 2) if method.attr == "pop" else (1,)
        if node.keywords or len(given) not in counts or any(isinstance(it, ast.Starred) for it in node.args):
            self.refuse(f"{method.attr} does not take these arguments")
            return NEVER
        if owner and not kinds_of(owner) & {*wanted, "tuple", "frozenset", "None"}:
            self.refuse(f"only a {' or a '.join(wanted)} has .{method.attr}")
        if method.attr != "pop":
            items = items_of(given[0]) if method.attr == "extend" else given[0]
            is_added = method.attr in ("append", "extend", "add")
            unordered = method.attr == "extend" and is_unordered(given[0])
            self.change(method.value, node, items if is_added else NEVER, NEVER, unordered)
            return NONE
        self.change(method.value, node, NEVER, NEVER, is_within=True)
        return joined((at_index(owner), *given[1:]))

    def called(self, function: Type, /, *arguments: Type, **keywords: Type) -> Type:
        found = NEVER
        for shape in function:
            result = self._called(shape, arguments, keywords)
            if not isinstance(result, TypeError):
                found = join(found, result)
            elif not self.is_ours:
                name = getattr(shape.of, "__name__", shape.of if isinstance(shape.of, str) else "the lambda")
                self.refuse(f"{name} cannot be called so in rules: {result}")
        return found

    def _called(
        self, shape: Shape, arguments: Sequence[Type], keywords: Mapping[str, Type]
    ) -> Type | TypeError:
        node, function = self.node, shape.of
        try:
            if shape.kind == "built-in method" and function == "_replace":
                return self._replaced(shape.parts[0], *arguments, **keywords)
            if shape.kind == "built-in method":
                methods = (METHODS[it.kind][function] for it in shape.parts[0])
                return joined(
                    _bound(method, self, frozenset({owner}), *arguments, **keywords)
                    for method, owner in zip(methods, shape.parts[0], strict=True)
                )
            if shape.kind == "function" and function in LIBRARY:
                return _bound(LIBRARY[function], self, *arguments, **keywords)
            if shape.kind == "function" and hasattr(function, "signature"):
                return _bound(function.signature, self, *arguments, **keywords)
            if shape.kind == "function" and hasattr(function, "_fields"):
                return self._record(function, arguments, keywords)
            if shape.kind == "lambda":
                result = self.inference.call_lambda(shape, arguments, keywords)
            elif isinstance(function, FunctionType):
                result = self.inference.call(function, *shape.parts, *arguments, **keywords)
            else:
                if shape.kind in ("function", "object") and not self.is_ours:
                    self.refuse(
                        f"rules cannot call {getattr(function, '__name__', 'this')}; use lists and loops"
                    )
                return NEVER
        except TypeError as failure:
            return failure
        finally:
            self.node = node
        defaults = (getattr(function, it, None) for it in ("__defaults__", "__kwdefaults__"))
        given = (*shape.parts, *arguments, *keywords.values(), *map(self.inference.constant, defaults))
        return self._from_a_call(result, given, shape.labels)

    def _from_a_call(self, result: Type, given: Iterable[Type], more: Labels) -> Type:
        """Gives a result the labels that it has here."""
        if not reach(result):
            return result
        outside: Labels = more.union(*map(reach, given))
        self.names = ownership.aged(self.names, self.node)

        def here(labels: Labels) -> Iterable[Hashable]:
            for it in labels:
                yield from (
                    outside if it == PARAMETER else [it if it in (CONSTANT, SHARED) else Made(self.node, it)]
                )

        return relabelled(result, here)

    def _record(self, kind: Any, arguments: Sequence[Type], keywords: Mapping[str, Type]) -> Type:
        defaults = {name: self.inference.constant(it) for name, it in kind._field_defaults.items()}
        left = {name: it for name, it in defaults.items() if name not in kind._fields[: len(arguments)]}
        try:
            parts = kind(*arguments, **left | dict(keywords))
        except TypeError:
            raise TypeError(f"it has the fields ({', '.join(kind._fields)})") from None
        return fixed(map(self.storable, side_by_side(parts)), kind)

    def _replaced(self, owner: Type, /, **changes: Type) -> Type:
        fitting = [it for it in owner if changes.keys() <= {*it.of._fields}]
        return joined(
            self._record(
                it.of, [changes.get(name, old) for name, old in zip(it.of._fields, it.parts, strict=True)], {}
            )
            for it in fitting
        )


_ZIPPING = frozenset(Shape("function", it) for it in LIBRARY if it.__name__ in ("zip", "product"))


def _of_any_length(rows: Type) -> Type:
    return frozenset(it._replace(parts=(one("tuple", None, items_of(it.parts[0])),)) for it in rows)


def _bound(signature: Callable[..., Type], /, *arguments: Any, **keywords: Any) -> Type:
    try:
        return signature(*arguments, **keywords)
    except TypeError:
        raise TypeError("it does not take these arguments") from None


def _number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(value=int() as number):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
            return -number
    return None


def _read_late(node: Comprehension) -> set[str]:
    """The names that a comprehension reads anywhere but in what its first loop goes through."""
    first, *others = node.generators
    parts = [*first.ifs, *others, *(it for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr))]
    return set().union(*map(free_names, parts))
