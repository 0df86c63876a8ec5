"""Replacing a file in one step, so that a failure never costs its old contents."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 stream whose text takes the place of `path` if the block ends without an error."""
    if path.exists() and not path.is_file():
        # A pipe or a device holds nothing to lose, and must not be replaced by a file.
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        return

    target = Path(os.path.realpath(path))  # a symbolic link keeps pointing at the record
    draft = target.with_name(f".belot-{secrets.token_hex(8)}.tmp")
    try:
        with _create(draft, path) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _create(draft: Path, path: Path) -> TextIO:
    """Open the draft with the owner and permissions of `path`, and blame `path` for a failure."""
    with suppress(FileNotFoundError):
        # Renaming would get past a file's write protection, or replace a loop of links.
        os.close(os.open(path, os.O_WRONLY))
    try:
        stream = draft.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    if path.exists():
        old = path.stat()
        with suppress(OSError, AttributeError):  # only root may give a file away; not on Windows
            os.fchown(stream.fileno(), old.st_uid, old.st_gid)
        with suppress(OSError):  # memory sticks and network drives may have no permissions
            shutil.copymode(path, draft)
    return stream
