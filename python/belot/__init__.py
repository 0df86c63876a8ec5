"""Bulgarian Belot: the rules, an exact double-dummy solver, and advice from one seat's cards.

The names in `__all__` are the public interface. The submodules are private and may change.
"""

_load = None


def __getattr__(name: str) -> object:
    """Load a name of `__init__.pyi` on first use, so a program pays only for what it needs."""
    global _load, __all__
    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    if _load is None:  # Reading the list takes longer than all the rest of `import belot`.
        from lazy_loader import attach

        _load, _, __all__ = attach(__name__, submod_attrs=_names_by_module())
    return __all__ if name == "__all__" else _load(name)


def _names_by_module() -> dict[str, list[str]]:
    """The stub's imports. `attach_stub` would load `ast`, which adds a fifth to a first solve."""
    with open(f"{__file__}i", encoding="utf-8") as stub:  # noqa: PTH123 (pathlib is slow to load)
        imports = stub.read().split("\nfrom .")[1:]
    return {
        text.split()[0]: [rest.split()[0].rstrip(",") for rest in text.split(" as ")[1:]]
        for text in imports
    }


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
