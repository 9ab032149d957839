"""Reads TOML's values as typed data: named tuples of texts, whole numbers, truth values and lists."""

from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from regelwerk.errors import MalformedText
from regelwerk.language.subset import Between
from regelwerk.text import checked_table, dashed, in_words

# What a value must be. `kind` is text, number, truth, choice, list or table.
Form = dict[str, Any]


def form_of(hint: Any) -> Form:
    """Describes a type as plain data. Raises TypeError if no file can hold its values."""
    origin, args = get_origin(hint) or hint, get_args(hint)
    if hasattr(hint, "__metadata__"):
        ends = next((it for it in hint.__metadata__ if isinstance(it, Between)), None)
        return form_of(args[0]) | (ends._asdict() if ends else {})
    if hint in (str, int, bool):
        return {"kind": {str: "text", int: "number", bool: "truth"}[hint]}
    if origin is Literal:
        return {"kind": "choice", "options": args}
    if hasattr(hint, "_fields"):
        hints = get_type_hints(hint, include_extras=True)
        parts = [form_of(hints[name]) | {"key": dashed(name)} for name in hint._fields]
        return {
            "kind": "table",
            "type": hint,
            "parts": parts,
            "required": len(parts) - len(hint._field_defaults),
        }
    if (origin is tuple and args[1:] == (...,)) or (origin is frozenset and args):
        return {"kind": "list", "item": form_of(args[0]), "isSet": origin is frozenset}
    if origin is not tuple and len(args) == 2 and args[1] is NoneType:
        return form_of(args[0])
    raise TypeError(
        f"no file can hold a {hint}; use str, int, bool, Literal, tuple[X, ...], frozenset or NamedTuple"
    )


def read_as(hint: Any, value: object, name: str) -> Any:
    """Raises MalformedText, naming the key that is wrong. `name` is what a message calls the whole."""
    return _read(form_of(hint), value, name)


def _read(form: Form, value: Any, name: str) -> Any:
    if form["kind"] == "table" and isinstance(value, dict):
        keys = [it["key"] for it in form["parts"]]
        data = checked_table(f"{name} key", value, keys, keys[: form["required"]])
        fields = zip(form["type"]._fields, form["parts"], strict=True)
        return form["type"](
            **{at: _read(it, data[it["key"]], it["key"]) for at, it in fields if it["key"] in data}
        )
    if not _fits(form, value):
        raise MalformedText(f"{name} must be {_wanted(form)}")
    if form["kind"] != "list":
        return value
    items = (_read(form["item"], it, name) for it in value)
    return frozenset(items) if form["isSet"] else tuple(items)


def _fits(form: Form, value: Any) -> bool:
    match form["kind"]:
        case "list":
            return isinstance(value, list | tuple) and all(_fits(form["item"], it) for it in value)
        case "number":
            return type(value) is int and form.get("low", value) <= value <= form.get("high", value)
        case "choice":
            return not isinstance(value, bool) and value in form["options"]
    return isinstance(value, {"text": str, "truth": bool, "table": dict}[form["kind"]])


def _wanted(form: Form) -> str:
    match form["kind"]:
        case "list":
            return (
                "a list of texts in quotes"
                if form["item"]["kind"] == "text"
                else f"a list, each {_wanted(form['item'])}"
            )
        case "number":
            return "a whole number" + (f" from {form['low']} to {form['high']}" if "low" in form else "")
        case "choice":
            return in_words([*map(repr, form["options"])], "or")
        case "table":
            return f"a table with {', '.join(it['key'] for it in form['parts'])}"
    return "text in quotes" if form["kind"] == "text" else "true or false"


def written(value: Any) -> Any:
    """Typed data as a file has it, with the single values first. What is None is left out."""
    if hasattr(value, "_fields"):
        fields = sorted(value._asdict().items(), key=lambda field: isinstance(field[1], tuple | frozenset))
        return {dashed(name): written(it) for name, it in fields if it is not None}
    if isinstance(value, tuple | frozenset):
        return [written(it) for it in (value if isinstance(value, tuple) else sorted(value, key=repr))]
    return value
