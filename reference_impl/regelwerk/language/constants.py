"""Goes through the constants of a user's module, and writes them so that equal values have equal texts."""

import re
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any


def within(value: object) -> Iterator[object]:
    """A constant, and all that it holds."""
    yield value
    if isinstance(value, tuple | frozenset | list | set | Mapping):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from within(item)


def constants_text(namespace: Mapping[str, Any]) -> str:
    """All that a module has computed as it ran."""
    return _text({name: value for name, value in namespace.items() if not name.startswith("__")})


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        parts = [*map(_text, value.items())]
    elif isinstance(value, frozenset | set):
        parts = sorted(map(_text, value))
    elif isinstance(value, tuple | list):
        parts = [*map(_text, value)]
    elif isinstance(value, type) and hasattr(value, "_field_defaults"):
        parts = [value.__name__, _text(value.__annotations__), _text(value._field_defaults)]
    elif isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        known = (value.__code__.co_firstlineno, value.__defaults__, value.__annotations__, cells)
        parts = [value.__name__, _text(known)]
    else:
        return repr(value) if isinstance(value, str) else re.sub(" at 0x[0-9a-fA-F]+", "", repr(value))
    return f"{type(value).__name__}({', '.join(parts)})"
