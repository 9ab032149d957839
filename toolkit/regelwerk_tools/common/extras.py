"""The optional parts of the distribution."""

from importlib.util import find_spec

from regelwerk import BadInput

_MODULES = {
    "docs": ("mkdocs", "material", "matplotlib"),
    "analysis": ("numpy", "scipy", "matplotlib", "pyspiel"),
    "cluster": ("distributed",),
}


def require(extra: str) -> None:
    """Says how to get an extra that is not installed."""
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if missing:
        raise BadInput(
            f"this needs the '{extra}' extra ({', '.join(missing)} not found); "
            f"in a clone of regelwerk, run: pip install '.[{extra}]'"
        )
