"""Bulgarian Belot: the rules, an exact double-dummy solver, and advice from one seat's cards.

The names in `__all__` are the public interface. The submodules are private and may change.
"""

_modules: dict[str, str] = {}


def __getattr__(name: str) -> object:
    """Load a name of `__init__.pyi` on first use, which keeps `import belot` fast."""
    from importlib import import_module

    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if not _modules:
        _modules.update(_read_stub())
    if name == "__all__":
        return sorted(_modules)
    if name not in _modules:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_modules[name], __name__), name)
    if not isinstance(value, type):
        value.__module__ = __name__  # A pickle then refers to the function by its public name.
    return value


def _read_stub() -> dict[str, str]:
    """The module of each public name. Loading `ast` would add a fifth to a first solve."""
    with open(f"{__file__}i", encoding="utf-8") as stub:  # noqa: PTH123 (pathlib is slow to load)
        imports = stub.read().split("\nfrom ")[1:]
    return {
        rest.split()[0].rstrip(","): text.split()[0]
        for text in imports
        for rest in text.split(" as ")[1:]
    }


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
