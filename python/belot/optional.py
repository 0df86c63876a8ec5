"""The optional libraries, which load on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

DataFrame: TypeAlias = "pd.DataFrame"


@contextmanager
def importing(library: str, *, for_: str) -> Iterator[None]:
    """Wrap the import of an optional library, to say how to install it if it is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != library:
            raise
        message = f"{for_} needs {library}, which is optional: pip install {library}"
        raise ModuleNotFoundError(message, name=library) from None


def data_frame(*args: Any, **options: Any) -> DataFrame:
    """A data frame, for a `to_pandas` method."""
    with importing("pandas", for_="to_pandas()"):
        import pandas as pd

    return pd.DataFrame(*args, **options)
