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
        from lazy_loader import attach_stub

        _load, _, __all__ = attach_stub(__name__, __file__)
    return __all__ if name == "__all__" else _load(name)


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
