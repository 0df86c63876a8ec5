"""Writing to a terminal in any encoding, with each error on one line."""

import codecs
import errno
import io
import sys
from contextlib import suppress

import click

from belot.errors import printable

LONGEST_ERROR = 500
_ASCII = str.maketrans("♣♦♥♠−–—×·→…─━│", "CDHS---x.>.--|") | {ord("±"): "+/-"}


def prepare_streams() -> None:
    """Print a character that the encoding lacks, such as ♠, in ASCII instead of failing."""
    codecs.register_error("belot-ascii", _in_ascii)
    sys.stdout = sys.stdout or io.StringIO()  # It is None if the caller has closed it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="belot-ascii")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_ASCII)
    return missing.encode("ascii", "backslashreplace").decode(), error.end


def drop_unwritable_output() -> None:
    """Keep Python from reporting a full disk a second time as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def is_closed_pipe_on_windows(error: Exception) -> bool:
    """Windows raises EINVAL for a closed pipe, and also for a bad file name."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid and sys.platform == "win32"


def describe_error(error: Exception) -> str:
    """The error as one short line, whatever input it quotes."""
    if isinstance(error, click.ClickException):
        text = error.format_message()
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = str(error)
    # If a user's bot raised the error, the first note names the bot.
    notes = [note for note in getattr(error, "__notes__", [])[:1] if "\n" not in note]
    return ". ".join(map(_short_line, [text, *notes]))


def _short_line(text: str) -> str:
    if len(text) > LONGEST_ERROR:
        text = f"{text[: LONGEST_ERROR // 2]} ... {text[-LONGEST_ERROR // 2 :]}"
    return printable(" ".join(text.split()))
