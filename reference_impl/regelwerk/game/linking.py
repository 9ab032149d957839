"""Gives the names in some files the meanings that they have under one set of rules.

A function that can reach a changed one is made anew for those rules, from the same code. Others are shared.
"""

import sys
from collections.abc import Container, Iterable, Iterator, KeysView, Mapping
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeGuard

from regelwerk.game.values import Function
from regelwerk.language.constants import within
from regelwerk.language.runtime import HELPERS, MEMBERS, OWN_MEMBERS, Member

Namespace = dict[str, Any]


class Link:
    """`own` has the function to use for each one of the files: itself, unless it is among the `stale`."""

    def __init__(
        self, modules: Iterable[Namespace], stale: Container[Function], code: Mapping[Function, CodeType] = {}
    ) -> None:
        modules = [*modules]
        self.namespaces = [it.copy() for it in modules]
        self.own: dict[Any, Any] = {}
        self.members: dict[tuple[str, str], Member] = {}
        for module, namespace in zip(modules, self.namespaces, strict=True):
            for old in all_functions(module):
                self.own[old] = (
                    _made_anew(old, code.get(old, old.__code__), namespace) if old in stale else old
                )
            self.members |= {
                key: it._replace(function=self.own[it.function]) for key, it in members_of(module)
            }

    def bind(self, meanings: Mapping[Any, Any]) -> None:
        """Makes each name for a function mean what `meanings` has for it, or else its own new one."""
        meanings = self.own | dict(meanings)
        for namespace in self.namespaces:
            members: dict[Any, Member] = namespace[MEMBERS]
            bind(namespace, meanings, members | self.members)


def _made_anew(old: FunctionType, code: CodeType, namespace: Namespace) -> FunctionType:
    new = FunctionType(
        code, namespace, closure=tuple(CellType(it.cell_contents) for it in old.__closure__ or ())
    )
    new.__defaults__, new.__kwdefaults__, new.__doc__ = old.__defaults__, old.__kwdefaults__, old.__doc__
    new.__annotations__ = old.__annotations__
    vars(new).update(vars(old))
    return new


def registered(module: ModuleType, package: ModuleType) -> ModuleType:
    """Makes a module importable. If Python has imported it already, that one stays, and gets this code."""
    module.__spec__, module.__package__ = ModuleSpec(module.__name__, None), package.__name__
    known = sys.modules.setdefault(module.__name__, module)
    if known is not module:
        vars(known).update(HELPERS)
        olds, news = (
            sorted(all_functions(vars(it)), key=attrgetter("__code__.co_firstlineno"))
            for it in (known, module)
        )
        for old, new in zip(olds, news, strict=True):
            old.__code__ = new.__code__
    setattr(package, module.__name__.rpartition(".")[2], known)
    return known


def all_functions(module: Namespace) -> list[FunctionType]:
    """The functions that a module defines, in its classes and constants too."""
    return _functions_within((*module.values(), *(it.function for _, it in members_of(module))), module)


def bind(
    namespace: Namespace, meanings: Mapping[Any, Any], members: Mapping[tuple[str, str], Member]
) -> None:
    """Gives the functions that a file names their meanings, in its constants and defaults too."""
    for name, value in namespace.items():
        if not name.startswith("__"):
            namespace[name] = _meant(value, meanings)
    for function in _functions_within(namespace.values(), namespace):
        function.__defaults__ = _meant(function.__defaults__, meanings)
        function.__kwdefaults__ = _meant(function.__kwdefaults__, meanings)
        for cell in function.__closure__ or ():
            cell.cell_contents = _meant(cell.cell_contents, meanings)
    own = namespace.get(OWN_MEMBERS)
    namespace[MEMBERS] = own if members == own else members


def _meant(value: Any, meanings: Mapping[Any, Any]) -> Any:
    if isinstance(value, FunctionType):
        return meanings.get(value, value)
    if isinstance(value, SimpleNamespace):
        return SimpleNamespace(**_meant(vars(value), meanings))
    if not holds_functions(value):
        return value
    if isinstance(value, dict):
        return {_meant(key, meanings): _meant(it, meanings) for key, it in value.items()}
    items = (_meant(it, meanings) for it in value)
    return tuple.__new__(type(value), items) if isinstance(value, tuple) else type(value)(items)


_WITHOUT_FUNCTIONS: dict[int, object] = {}


def holds_functions(value: object) -> bool:
    """A table may be large, so each is looked through once."""
    if not isinstance(value, tuple | frozenset | list | set | dict):
        return False
    if id(value) not in _WITHOUT_FUNCTIONS and not any(isinstance(it, FunctionType) for it in within(value)):
        _WITHOUT_FUNCTIONS[id(value)] = value
    return id(value) not in _WITHOUT_FUNCTIONS


def _functions_within(values: Iterable[Any], module: Namespace) -> list[FunctionType]:
    """The functions of a module among some values, and in their items, defaults and closures."""
    found: dict[FunctionType, None] = {}
    waiting = [it for it in values if it is not module.get("__builtins__") and it is not module.get(MEMBERS)]
    for value in waiting:
        for it in within(value) if holds_functions(value) else [value]:
            if _is_written_in(it, module) and it not in found:
                found[it] = None
                waiting += (
                    it.__defaults__,
                    it.__kwdefaults__,
                    *(c.cell_contents for c in it.__closure__ or ()),
                )
    return [*found]


def functions_of(module: Namespace) -> dict[str, FunctionType]:
    """The functions that a module defines itself."""
    return {name: it for name, it in module.items() if _is_written_in(it, module)}


def _is_written_in(value: object, module: Namespace) -> TypeGuard[FunctionType]:
    """From 3.14 on, Python itself adds the function `__annotate__`."""
    return (
        isinstance(value, FunctionType) and value.__globals__ is module and value.__name__ != "__annotate__"
    )


def members_of(module: Namespace) -> Iterator[tuple[tuple[str, str], Member]]:
    """The methods and properties that a module defines, each by the names of its class and itself."""
    for kind in (it for it in module.values() if isinstance(it, type) and hasattr(it, "_fields")):
        for name, member in vars(kind).items():
            function = getattr(member, "fget", member)
            if _is_written_in(function, module):
                yield (kind.__name__, name), Member(function, isinstance(member, property))


def used_by(*functions: Function) -> list[Any]:
    """These functions, and all that they may call, however indirectly."""
    found = [*dict.fromkeys(functions)]
    for caller in found:
        found += (it for it in named_by(caller) if it not in found)
    return found


def named_by(caller: Function) -> list[FunctionType]:
    """The functions that one names itself. A search for a move names none."""
    if not isinstance(caller, FunctionType) or hasattr(caller, "is_search"):
        return []
    if hasattr(caller, "unchecked"):
        return [vars(caller)["unchecked"]]
    parts, module = [*_within(caller.__code__)], caller.__globals__
    names = names_in(caller)
    members = {*names, *(it for part in parts for it in part.co_consts if isinstance(it, str))}
    values = [module[it] for it in names & module.keys() if it != MEMBERS]
    values += [getattr(it, name, None) for it in values if isinstance(it, SimpleNamespace) for name in names]
    values += (it.function for (_, name), it in module.get(MEMBERS, {}).items() if name in members)
    values += (
        caller.__defaults__,
        caller.__kwdefaults__,
        *(it.cell_contents for it in caller.__closure__ or ()),
    )
    inner = (it for value in values for it in (within(value) if holds_functions(value) else [value]))
    return [*dict.fromkeys(it for it in inner if isinstance(it, FunctionType))]


def names_in(function: Function) -> KeysView[str]:
    """The global names and the attributes that a function reads, in its order."""
    return {name: None for it in _within(function.__code__) for name in it.co_names}.keys()


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)
