"""Writes random programs in the language of rules. Each has the type that its maker was asked for."""

from hypothesis import strategies as st

HEAD = """
from itertools import combinations, pairwise, product
from typing import NamedTuple

TABLE = (3, 0, 2, 5)
NAMES = {"left": 1, "right": 5, "Up": 2}
KNOWN = frozenset({8, 1, 3})
LISTED = [2, 1]


class Spot(NamedTuple):
    x: int
    y: int = 0

    @property
    def reach(self):
        return abs(self.x) + self.y

    def moved(self, by=1):
        return self._replace(x=self.x + by)


class Mark(NamedTuple):
    n: int


def scaled(value, by=2, *, plus=0):
    return value * by + plus


def halved(value):
    return value // 2


def shares(items, whole):
    for item in items:
        if item == 3:
            continue
        yield whole // item
    yield from TABLE[:1]


CHECKS = (scaled, halved, lambda it: 1 - it)

"""
PARAMETERS = ("a", "n", "flag", "word", "path", "bag", "some")

# By type: the names that have it, and forms in which each {type} stands for an expression of that type.
NAMES = {
    "int": ("a", "n", "total", "0", "1", "2", "-1", "3"),
    "bool": ("flag", "True", "False"),
    "word": ('(word or "Up")', '"left"', '"Up"'),
    "tuple": ("path", "bag", "TABLE", "()"),
    "list": ("list(row)", "LISTED", "[]"),
    "set": ("some", "KNOWN", "frozenset(seen)"),
    "dict": ("dict(table)", "{{1: 2}}"),
    "spot": ("Spot(a, n)", "Spot(1)"),
    "lazy": ("shares(path, 6)", "(6 // it for it in path)"),
}
FORMS = {
    "int": (
        *(
            "({int} + {int})",
            "({int} - {int})",
            "({int} * 2)",
            "({int} // {int})",
            "({int} % 3)",
            "abs({int})",
        ),
        *("({int} if {bool} else {int})", "len({items})", "sum({items})", "{tuple}[{int}]", "{list}[-1]"),
        *(
            "max({items}, default={int})",
            "min({row}, key=lambda it: it % 2, default=a)",
            "divmod({int}, 3)[{bool}]",
        ),
        *(
            "{row}.count({int})",
            "{row}.index({int})",
            "{dict}.get({int}, {int})",
            "{dict}[{int}]",
            "NAMES[{word}]",
        ),
        *(
            "next((it for it in {row} if it > {int}), 7)",
            "next({lazy}, 4)",
            "{spot}.reach",
            "{spot}.moved(by={int}).x",
        ),
        *(
            "scaled({int}, plus={int})",
            "sum(check({int}) for check in CHECKS)",
            "({int} and {int})",
            "len({word})",
        ),
    ),
    "bool": (
        *(
            "({int} < {int})",
            "({int} == {int})",
            "({int} <= {int} < {int})",
            "({bool} and {bool})",
            "(not {int})",
        ),
        *(
            "({bool} or {bool})",
            "({int} in {items})",
            "({int} in {lazy})",
            "({int} not in {dict})",
            "({set} <= {set})",
        ),
        *(
            "any(it > {int} for it in {row})",
            "all(it != {int} for it in {lazy})",
            "({list} == {list})",
            "bool({dict})",
        ),
        *(
            "({tuple} < {tuple})",
            "({dict} == {dict})",
            "{word}.islower()",
            '("e" in {word})',
            "({bool} | {bool})",
        ),
        *("({spot} == {spot})", "({word} == {word})", "any({lazy})", "isinstance({row}, list)"),
    ),
    "word": (
        "{word}.upper()",
        "{word}.lower()",
        "{word}[{int}]",
        "({word} if {bool} else {word})",
        'f"{{n}}{{flag}}"',
    ),
    "tuple": (
        *(
            "({int}, {int})",
            "tuple({row})",
            "({tuple} + {tuple})",
            "{tuple}[1:]",
            "{tuple}[:n]",
            "{tuple}[::-1]",
        ),
        *(
            "(*{row}, {int})",
            "tuple(range(0, n, 2))",
            "tuple(range(n, 0, -1))",
            "tuple({lazy})",
            "tuple({spot})",
        ),
        *("tuple({dict}.values())", "tuple(sorted({set}))", "({tuple} if {bool} else {tuple})"),
    ),
    "list": (
        *(
            "[{int}, {int}]",
            "[it + {int} for it in {row} if it != {int}]",
            "sorted({items})",
            "([{int}] * n)",
        ),
        *(
            "sorted({row}, key=lambda it: it % 2, reverse={bool})",
            "({list} + {list})",
            "list(reversed({row}))",
        ),
        *(
            "[at * it for at, it in enumerate({row})]",
            "[x - y for x, y in zip({row}, {lazy})]",
            "list({dict})",
        ),
        *("[x + y for x, y in pairwise({row})]", "list(range(n))"),
        *("[x * y for x, y in combinations(path, 2)]", "[x - y for x, y in product(LISTED, path)]"),
    ),
    "set": (
        "{{{int}, {int}}}",
        "({set} | {set})",
        "({set} & {set})",
        "({set} - {set})",
        "{{it % 3 for it in {items}}}",
    ),
    "dict": (
        *("{{{int}: {int}, {int}: {int}}}", "{{it: it + {int} for it in {row}}}", "({dict} | {dict})"),
        "{{value: key for key, value in {dict}.items()}}",
    ),
    "spot": ("Spot({int}, y={int})", "{spot}.moved()", "{spot}._replace(y={int})"),
    "lazy": ("shares({row}, {int})", "({int} // it for it in {row})", "(it for it in {lazy} if it != {int})"),
}
EITHER = {"row": ("tuple", "list"), "items": ("tuple", "list", "set")}

SIMPLE = (
    *(
        "total = {int}",
        "total += {int}",
        "row.append({int})",
        "row.extend({row})",
        "row += {row}",
        "row = {list} + []",
    ),
    *("row[{int}] = {int}", "row[0] -= {int}", "total = row.pop()", "total += row.pop(0) if row else 1"),
    *("row.remove({int})", "row[0], row[-1] = row[-1], row[0]", "seen.add({int})", "seen.discard({int})"),
    *("seen.remove({int})", "seen |= {set}", "seen -= {set}", "seen &= {set}", "total = seen.pop()"),
    *(
        "table[{int}] = {int}",
        "table[1] += {int}",
        "total = table.pop({int}, 0)",
        "grid[{int}].append({int})",
    ),
    *(
        "grid[{bool}][0] = {int}",
        "total, *row = {row}",
        "*row, total, _ = {row}",
        "assert {bool}",
        "total: int = {int}",
    ),
    "row = [twice for it in {row} if (twice := 2 * it) > {int}]",
    "if {bool} and (total := {int}) > 1: row.append(total)",
)
LEAVING = ("if {bool}: break", "if {bool}: continue")
RESULT = "total, row, sorted(seen), list(table.items()), grid"


class Writer:
    def __init__(self, random):
        self.random, self.loops = random, 0

    def filled(self, form, depth):
        writer = self

        class Parts(dict):
            def __missing__(self, type):
                return writer.expression(type, depth)

        return form.format_map(Parts())

    def expression(self, type, depth):
        type = self.random.choice(EITHER.get(type, (type,)))
        is_a_name = depth == 0 or self.random.random() < 0.3
        return self.filled(self.random.choice((NAMES if is_a_name else FORMS)[type]), depth - 1)

    def block(self, depth, is_in_a_loop):
        return [
            f"    {line}"
            for _ in range(self.random.randint(1, 2))
            for line in self.statement(depth, is_in_a_loop)
        ]

    def statement(self, depth, is_in_a_loop):
        choose, self.loops = self.random.choice, self.loops + 1
        kind, name = (
            choose(("simple",) * 4 + (("if", "for", "for", "while", "match", "grow") if depth else ())),
            f"i{self.loops}",
        )
        if kind == "simple":
            return [self.filled(choose(choose((SIMPLE, SIMPLE, LEAVING if is_in_a_loop else SIMPLE))), 2)]
        if kind == "if":
            then = choose((self.block(depth - 1, is_in_a_loop), [self.filled("    return {int}", 1)]))
            return [self.filled("if {bool}:", 2), *then, "else:", *self.block(depth - 1, is_in_a_loop)]
        if kind == "match":
            lines = [self.filled("match (Mark({int}) if {bool} else {spot}):", 1)]
            for pattern, names in self.random.sample(PATTERNS, 3):
                head = self.filled(f"    case {pattern}" + choose((":", " if {bool}:")), 1)
                lines += [head, f"        total = 3 * total + {names}"]
            return [
                *lines,
                *choose(([], ["    case _:", *(f"    {it}" for it in self.block(0, is_in_a_loop))])),
            ]
        if kind == "grow":
            return ["row = row[:2]", f"for {name} in row:", f"    if 0 < {name} < 3: row.append({name} - 1)"]
        head = [
            self.filled(f"for {name} in {{{choose(('items', 'lazy'))}}}:", 1),
            f"    total = 2 * total + {name}",
        ]
        if kind == "while":
            head = [f"{name} = n", self.filled(f"while {name} < 3 and {{bool}}:", 1), f"    {name} += 1"]
        return [*head, *self.block(depth - 1, True), *choose(([], ["else:", "    total -= 5"]))]

    def program(self):
        body = [line for _ in range(2) for line in self.block(2, False)]
        start = "    total, row, seen, table, grid = 0, [n, 1], set(some), {1: a}, [[0], [n]]"
        return "\n".join([f"def program({', '.join(PARAMETERS)}):", start, *body, f"    return {RESULT}", ""])


PATTERNS = (
    *(("Mark(0 | 1)", "1"), ("Mark(first)", "first"), ("Spot(first, second)", "first - second")),
    *(("Spot(y=0)", "2"), ("Spot(1, first) | Mark(first)", "first"), ("(first, 1)", "first")),
    ("Spot(x=2 | 3 as first)", "first"),
)

programs = st.randoms(use_true_random=True).map(lambda random: Writer(random).program())
