"""Finds the mistakes in a game's files that show without running its rules."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import FunctionType
from typing import Any

from regelwerk import vocabulary
from regelwerk.errors import InvalidGame, MalformedText
from regelwerk.game import notation
from regelwerk.game.boards import shipped_boards
from regelwerk.game.definition import MOST_LISTED, Definition
from regelwerk.game.linking import holds_functions
from regelwerk.game.plugin import Plugin
from regelwerk.game.rule_files import RuleFiles
from regelwerk.game.spec import python_name
from regelwerk.language.constants import within
from regelwerk.language.data import form_of
from regelwerk.language.domains import Literals
from regelwerk.language.refusals import Refusals
from regelwerk.language.syntax import Known, Syntax, functions_in, words_made_in
from regelwerk.language.trees import free_names, stored_names
from regelwerk.text import dashed, in_words, nearest, plain, quoted, unknown

_LIBRARIES = ("typing", "itertools", "collections.abc", "regelwerk.vocabulary")

_OF_A_POSITION, _OF_AN_ACTION = "setting, position", "setting, position, action"
_REQUIRED = {"start": "setting", "successor": _OF_AN_ACTION, "winner": _OF_A_POSITION}
_OPTIONAL = dict.fromkeys(("is_draw", "is_chance", "playing", "actions_to_try"), _OF_A_POSITION)
_OPTIONAL |= {"pieces": "position"}
_HOOKS = {"read_action": "text", "write_action": "action", "meanings": _OF_AN_ACTION}
_HOOKS |= {"read_position": "setting, values", "write_position": _OF_A_POSITION, "end": _OF_AN_ACTION}
_HOOKS |= {"board_of": "file", "file_of": "board", "board_in_play": "board"}
_DERIVED = ("end", "ending", "status", "shown", "placed", "refusal", "legal_actions", "can_move", "any_move")


def checked_definition(plugin: Plugin) -> Definition:
    """Raises InvalidGame if the game cannot be defined. The message then has what its syntax shows too."""
    try:
        game = Definition(plugin)
        for check in (_check_functions, _check_conditions, _check_literals, _check_places, _check_boards):
            check(game)
        _check_words(game)
        game.refusals = refusals_in(game, game.file)
    except InvalidGame:
        refusals = Refusals()
        with suppress(SyntaxError, InvalidGame, RecursionError, MemoryError):
            files = {it: ast.parse(plugin.required_file(it).text) for it in plugin.contents.rule_files}
            _check_syntax(plugin, files, None, refusals)
        with refusals.before_other_errors(InvalidGame):
            raise
    return game


def refusals_in(game: Definition, files: RuleFiles) -> Refusals:
    """What is refused in the syntax and the constants of the rules, or of the theorems."""
    refusals = Refusals()
    known = known_to(game, files)
    _check_syntax(game.plugin, files.syntax, (known, files), refusals)
    used = set().union(*(free_names(it) for one in files.syntax.values() for it in functions_in(one)))
    for file, syntax in files.syntax.items():
        odd = _odd_constants(game, files, syntax, used)
        for line, message in (*odd, *odd_readings(game.plugin, syntax)):
            refusals.add(str(game.plugin.folder / file), line, message)
    return refusals


def known_to(game: Definition, *more: RuleFiles) -> Known:
    """The attributes and words that a game's code may use."""
    readings, files = game.spec.readings, dict.fromkeys((game.file, *more))
    attributes = ["readings", *(["board"] if game.spec.board else []), *map(python_name, readings)]
    values = [it for one in files for it in one.names.values()]
    for kind in (it for it in values if isinstance(it, type) and hasattr(it, "_fields")):
        attributes += (name for name in (*kind._fields, *vars(kind)) if not name.startswith("_"))
    words = [*game.spec.colours, *game.spec.rules, *(it for one in readings.values() for it in one.values)]
    words += (it.partition(".")[2] for it in game.spec.rules)
    words += sorted(word for one in files for it in one.syntax.values() for word in words_made_in(it))
    words += sorted({it for value in values for it in within(value) if isinstance(it, str)})
    words += (
        word for it in game.domains if isinstance(it, Literals) for word in it.options if type(word) is str
    )
    attributes += (
        ("pairwise", "product", "combinations", "permutations") if "itertools" in game.file.names else ()
    )
    return Known(
        (), dict.fromkeys(attributes), dict.fromkeys(words), "regelwerk.vocabulary", vocabulary.__all__
    )


class _Anything(frozenset[str]):
    """Stands for what is not known, since the files have not run."""

    def __contains__(self, item: object) -> bool:
        return True


def _has_another_mark(node: ast.FunctionDef, function: object) -> bool:
    """A mark of ours may have been imported under another name, which shows once the file has run."""
    if getattr(function, "__dict__", {}).keys() & {"is_condition", "theorem_when", "asks"}:
        return False
    return any(free_names(it).isdisjoint(("condition", "theorem", "asks")) for it in node.decorator_list)


def _check_syntax(
    plugin: Plugin, files: Mapping[str, ast.Module], run: tuple[Known, RuleFiles] | None, refusals: Refusals
) -> None:
    """A constant may be computed by any Python, so only the functions are held to the language."""
    for file, module in files.items():
        if run:
            known = run[0]._replace(names=vars(run[1].modules[file]))
        else:
            imported = (it.asname or it.name for node in module.body for it in getattr(node, "names", ()))
            names = {*stored_names(module.body), *(getattr(it, "name", "") for it in module.body), *imported}
            known = Known(_Anything() if "*" in names else names, _Anything(), _Anything(), "", ())
        syntax, defined = Syntax(str(plugin.folder / file), known, refusals), set[str]()
        for statement in module.body:
            match statement:
                case ast.ImportFrom(level=1) | ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
                    pass
                case ast.Import() | ast.ImportFrom():
                    named = {getattr(statement, "module", None) or alias.name for alias in statement.names}
                    if not named <= {*_LIBRARIES}:
                        said = f"a game imports only from {', '.join(_LIBRARIES)}"
                        syntax.refuse(
                            statement, f"{said}, and from a file beside it as 'from .NAME import …'"
                        )
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    if name in defined:
                        syntax.refuse(statement, f"the name {name} is taken already; choose another")
                    defined.add(name)
                    if isinstance(statement, ast.ClassDef):
                        syntax.check_class(statement)
                    elif _has_another_mark(statement, run[1].names[name] if run else None):
                        syntax.refuse(statement, "a function has no mark but @condition, @theorem or @asks")
                case ast.Assign() | ast.AnnAssign():
                    for function in (it for it in ast.walk(statement) if isinstance(it, ast.Lambda)):
                        if run and any(map(callable, _values_of(statement, run[1].names))):
                            syntax.check(
                                function,
                                {it.arg for it in ast.walk(statement) if isinstance(it, ast.arg)}
                                | {
                                    it.id
                                    for it in ast.walk(statement)
                                    if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
                                },
                            )
                case _:
                    said = "the top level has only imports, constants, types and functions"
                    syntax.refuse(
                        statement, f"{said}; compute a constant in one expression, or in a function"
                    )
        syntax.check_functions(functions_in(module), "use a loop, with a list of what is left to do")


def _values_of(statement: ast.stmt, names: Mapping[str, Any]) -> Iterator[Any]:
    return (it for name in stored_names([statement]) & names.keys() for it in within(names[name]))


def _odd_constants(
    game: Definition, files: RuleFiles, module: ast.Module, used: set[str]
) -> Iterator[tuple[int, str]]:
    """Finds what is wrong with the constants that functions use."""
    kinds = tuple(kind.type for kind in game.kinds.values())
    for node in (it for it in module.body if isinstance(it, ast.ClassDef)):
        members, defaults = (
            getattr(files.names[node.name], it, {}) for it in ("__dict__", "_field_defaults")
        )
        constants = [defaults.get(it, members.get(it)) for it in stored_names(_assignments(node))]
        if holds_functions(constants):
            yield (
                node.lineno,
                f"a constant or default of {node.name} holds a function; put it outside the class",
            )
    for statement in _assignments(module):
        for name in stored_names([statement]) & used & files.names.keys():
            for value in within(files.names[name]):
                # While the file ran, actions of two kinds with equal fields were still taken for one.
                keys: Iterable[Any] = (
                    within(tuple(value)) if isinstance(value, frozenset | set | Mapping) and kinds[1:] else ()
                )
                if isinstance(value, float | complex | bytes):
                    yield (
                        statement.lineno,
                        f"{name} has {value!r}, but rules have only whole numbers; scale it up, or use //",
                    )
                elif isinstance(value, Iterator) or type(value).__name__.startswith("dict_"):
                    yield statement.lineno, f"{name} has an iterator or a view; make a tuple of it"
                elif any(isinstance(key, kinds) for key in keys):
                    yield statement.lineno, f"{name} has actions in a set or as keys; use a tuple of them"


def _assignments(node: ast.Module | ast.ClassDef) -> list[ast.stmt]:
    return [it for it in node.body if isinstance(it, ast.Assign | ast.AnnAssign)]


def odd_readings(plugin: Plugin, module: ast.Module) -> Iterator[tuple[int, str]]:
    """Finds each comparison of a reading with a word that is none of its values."""
    values = {python_name(it.id): [*it.values] for it in plugin.original.spec.readings.values()}
    for node in (it for it in ast.walk(module) if isinstance(it, ast.Compare)):
        sides = [node.left, *node.comparators]
        words = [
            it.value for side in sides for it in getattr(side, "elts", [side]) if isinstance(it, ast.Constant)
        ]
        for side in sides:
            match side:
                case ast.Attribute(value=ast.Attribute(attr="readings"), attr=name) if name in values:
                    known = in_words([*map(repr, values[name])], "or")
                    for word in (it for it in words if it not in values[name]):
                        yield node.lineno, f"the reading {name} is never {word!r}; it is {known}"


def _check_functions(game: Definition) -> None:
    file, spec, functions = game.file, game.spec, game.file.functions
    for name in spec.files:
        game.plugin.required_file(name)
    hooks = {name: it for name, it in _HOOKS.items() if name in game.hooks}
    for name in (functions.keys() & _DERIVED) - hooks.keys():
        raise file.error(name, f"{name} follows from winner and the rules, so no function may be called so")
    wanted = _REQUIRED | {name: it for name, it in _OPTIONAL.items() if name in functions} | hooks
    wanted |= {"start": "setting, colours, first"} if spec.all_seatings()[0] else {}
    wanted |= {"playing": _OF_A_POSITION} if len(spec.seatings) > 1 else {}
    for pair in (("read_action", "write_action"), ("read_position", "write_position")):
        wanted |= {name: _HOOKS[name] for name in pair if hooks.keys() & pair}
    for name, signature in wanted.items():
        if name not in functions:
            typed = nearest(name, functions.keys() - wanted.keys(), 0.85)
            hint = f"; is {typed} meant?" if typed else ""
            raise file.error(typed or name, f"it needs a function {name}({signature}){hint}")
        file.require(functions[name], signature)
    keys = file.names.get("POSITION_KEYS")
    if "read_position" in hooks and not (
        isinstance(keys, tuple) and all(it == plain(str(it)) for it in keys)
    ):
        raise file.error("read_position", "it needs POSITION_KEYS, a tuple of the keys in lower case")
    refusing = {
        it.id.partition(".")[2]: it for it in spec.rules.values() if it.refuses and it.function_name != "end"
    }
    for id, asker in game.askers.items():
        if id not in refusing:
            raise file.error(asker.__name__, unknown("rule that refuses", str(id), refusing))
        file.require(asker, _OF_AN_ACTION)
    for id, rule in refusing.items():
        name = rule.function_name
        if name in (*_REQUIRED, *_OPTIONAL, *_DERIVED) or not name.isidentifier():
            said = f"no rule that refuses can be called {name}; choose another id"
            raise game.plugin.error("rules.toml", said, spec.lines.get(id))
        if name not in functions:
            remedy = f"write {name}({_OF_AN_ACTION}) in rules.py, or add refuses = false"
            raise game.plugin.error(
                "rules.toml", f"the rule {rule.id} has no function; {remedy}", spec.lines.get(id)
            )
        file.require(functions[name], _OF_AN_ACTION)
        if game.is_of_a_step(game.asked_for(rule)):
            if "each_step" not in functions:
                raise file.error(name, f"{name} judges a Step, so write each_step({_OF_AN_ACTION})")
            file.require(functions["each_step"], _OF_AN_ACTION)
            wanted["each_step"] = _OF_AN_ACTION
        game.judged_by(game.asked_for(rule))
    known = {*wanted, *(rule.function_name for rule in spec.rules.values()), *file.used}
    known |= vars(file.modules[words]).keys() if (words := game.plugin.manifest.words) else set()
    for name, function in functions.items():
        if (
            name not in known
            and not hasattr(function, "is_condition")
            and function not in game.askers.values()
        ):
            _check_unused(game, function)
    if not game.is_listable and "actions_to_try" not in functions:
        raise file.error(
            "Action",
            f"there are {game.actions.size:,} actions, and at most {MOST_LISTED:,} are listed. "
            f"Split a turn into smaller actions, or write actions_to_try({_OF_A_POSITION})",
        )


def _check_unused(game: Definition, function: FunctionType) -> None:
    """Refuses a function that nothing calls, if it was evidently meant to count."""
    name, code, file = function.__name__, function.__code__, game.file
    if meant := nearest(name, _OPTIONAL.keys() - file.functions.keys(), 0.85):
        raise file.error(name, f"is {name} meant to be {meant}? If not, rename it")
    if hasattr(function, "theorem_when"):
        raise file.error(name, f"{name} is a theorem, so it belongs in theorems.py")
    if hasattr(function, "asks"):
        raise file.error(name, f"another function asks {vars(function)['asks']} too; keep one")
    if name in _HOOKS and name != "meanings":
        raise file.error(name, f"{name} counts only in a game whose rules.toml has files, or a board")
    if code.co_varnames[:1] == ("setting",) and code.co_argcount in (2, 3):
        remedy = f'give it a [[rules]] entry in rules.toml, with id = "{dashed(name)}" and its text'
        remedy = remedy if code.co_argcount == 3 else "mark it with @condition if valid positions meet it"
        raise file.error(name, f"nothing uses {name}; {remedy}, or remove it")


def _check_conditions(game: Definition) -> None:
    ids, rules = (
        {"representable", "colours-at-the-table", "same-players"},
        [it.partition(".")[2] for it in game.spec.rules],
    )
    for condition in game.conditions:
        game.file.require(condition, _OF_A_POSITION)
        game.file.require_words(condition)
        if (id := dashed(condition.__name__)) in ids:
            raise game.file.error(condition.__name__, f"there is a condition {id} already; rename this one")
        ids.add(id)
        for named in vars(condition)["is_condition"]:
            if not isinstance(named, tuple | None):
                raise game.file.error(
                    condition.__name__, 'kept_by and restates take a tuple of ids: ("capture",)'
                )
            for id in (it for it in named or () if it not in rules):
                raise game.file.error(condition.__name__, unknown("rule", str(id), rules))


def _check_literals(game: Definition) -> None:
    """Checks that the notation can tell all values apart."""
    records = [] if "read_position" in game.hooks else [game.positions]
    for record in records + ([] if "read_action" in game.hooks else [*game.kinds.values()]):
        joints = notation.IN_POSITIONS if record is game.positions else notation.IN_ACTIONS
        for name, part in zip(record.names, record.parts, strict=True):
            if notation.depth(part) > len(joints):
                raise game.file.error(record.type.__name__, f"{name} nests too many lists", name)
            for domain in part.nested():
                texts = [str(it) for it in getattr(domain, "options", ()) if it is not None]
                spellings: dict[str, list[str]] = {}
                for text in texts:
                    spellings.setdefault(plain(text), []).append(text)
                for text in texts:
                    alike = spellings[plain(text)]
                    is_told_apart = len(alike) == len({*alike}) and len({*map(str.lower, alike)}) == 1
                    if not re.fullmatch(r"[\w'*+.-]*\w[\w'*+]*", text) or not is_told_apart:
                        said = f"{quoted(text)} cannot be written in a position"
                        remedy = "use letters, digits and dashes, and let no two values be written alike"
                        raise game.file.error(record.type.__name__, f"{said}; {remedy}", name)
    try:
        _ = "read_action" in game.hooks or game.notation.templates
    except MalformedText as failure:
        raise game.plugin.error(
            "rules.toml", f"notation: {failure}", game.spec.lines.get("notation")
        ) from None


def _check_words(game: Definition) -> None:
    for table, what, given, known in (
        ("fields", "field", game.spec.fields, game.position_keys),
        ("actions", "kind of action", game.spec.actions, game.kinds),
    ):
        for name in given:
            if name not in known:
                said = f"{table}: {unknown(what, name, known)}"
                raise game.plugin.error("rules.toml", said, game.spec.lines.get(table))


def _check_places(game: Definition) -> None:
    def is_point(at: object) -> bool:
        return isinstance(at, tuple) and len(at) == 2 and all(type(n) is int and abs(n) <= 100 for n in at)

    def is_line(line: object) -> bool:
        return isinstance(line, tuple) and all(place in [*places] for place in line)

    places, file = game.places, game.file
    if not isinstance(places, dict) or not all(map(is_point, places.values())):
        raise file.error("PLACES", 'PLACES gives each place a whole x and y up to 100: {"a1": (1, 1)}')
    if len(set(places.values())) < len(places):
        raise file.error("PLACES", "two of the PLACES have the same x and y; move one")
    if bool(places) != ("pieces" in file.functions):
        raise file.error("PLACES" if places else "pieces", "a board needs PLACES and pieces(position)")
    if places and not (isinstance(game.lines, tuple) and all(map(is_line, game.lines))):
        raise file.error("LINES", 'LINES is a tuple of lines, each a tuple of PLACES: (("a1", "a4"),)')


def _check_boards(game: Definition) -> None:
    file, usual = game.file, game.spec.board
    if not usual:
        return
    name = "BoardFile" if "BoardFile" in file.names else "Board"
    for it in ("Board", name):
        if "name" not in getattr(file.names.get(it), "_fields", ()):
            raise file.error(it, f"rules.toml names a board, so {it} must be a NamedTuple with a field name")
    if ("board_of" in game.hooks) != (name == "BoardFile"):
        raise file.error(name, "board_of(file) makes a Board of a BoardFile; write both, or only Board")
    try:
        form_of(file.names[name])
    except (TypeError, NameError, RecursionError) as failure:
        raise file.error(name, f"{name}: {failure}") from None
    if usual not in shipped_boards(game.plugin):
        raise game.plugin.error(
            "rules.toml", f"it names the board {usual}, and there is no boards/{usual}.toml"
        )
