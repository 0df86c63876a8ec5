"""Writing to whatever terminal the user has: any encoding, and errors on one line."""

import codecs
import errno
import io
import sys
from contextlib import suppress

import click

from belot.errors import printable

LONGEST_ERROR = 500
_STAND_INS = dict(zip("♣♦♥♠−–—×·→…─━│", "CDHS---x.>.--|", strict=True)) | {"±": "+/-"}


def prepare_streams() -> None:
    """Make output spell what its encoding lacks, such as ♠, instead of failing on it."""
    codecs.register_error("belot-spell", _spell)
    sys.stdout = sys.stdout or io.StringIO()  # it is None if the caller has closed it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="belot-spell")


def drop_unwritable_output() -> None:
    """Keep Python from reporting a full disk a second time as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def is_closed_pipe_on_windows(error: Exception) -> bool:
    """Windows calls a write to one an invalid argument, as it does a bad name for a file."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid and sys.platform == "win32"


def _spell(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(letter) or _escape(letter) for letter in missing), error.end


def _escape(letter: str) -> str:
    return letter.encode("unicode_escape").decode("ascii")


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """Print a warning as one line, without Python's account of where it was raised."""
    click.echo(f"belot: warning: {printable(str(message))}", err=True)


def describe_error(error: Exception) -> str:
    """The cause as one short line, whatever the user's own words in it held."""
    if isinstance(error, click.ClickException):
        text = error.format_message()
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = str(error)
    # The first note says whose error it is, as when a user's bot raised it.
    notes = [note for note in getattr(error, "__notes__", [])[:1] if "\n" not in note]
    return ". ".join(map(_short_line, [text, *notes]))


def _short_line(text: str) -> str:
    if len(text) > LONGEST_ERROR:
        text = f"{text[: LONGEST_ERROR // 2]} ... {text[-LONGEST_ERROR // 2 :]}"
    return printable(" ".join(text.split()))
