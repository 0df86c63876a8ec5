"""Libraries that only some users install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing(library: str, *, for_: str) -> Iterator[None]:
    """Around the import of an optional library: if it is missing, say how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != library:
            raise
        message = f"{for_} needs {library}, which is optional: pip install {library}"
        raise ModuleNotFoundError(message, name=library) from None
