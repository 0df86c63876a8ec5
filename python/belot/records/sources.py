"""The lines of a file or stream, whatever encoding and line ends it was saved with."""

import codecs
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from belot.arguments import check_type
from belot.errors import (
    BelotError,
    IllegalMoveError,
    Message,
    NotationError,
    printable,
    short_repr,
    wrong_type,
)

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

MAX_LINE_CHARACTERS = 20_000

_CHUNK = 1 << 16
_LINE_END = re.compile(r"\r\n?|\n")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")
_DOCUMENT_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rt", b"%PDF")


class _IllegalRecordError(NotationError, IllegalMoveError):
    """A record with a move against the rules, which makes it an impossible record too."""


class Line(NamedTuple):
    """A line without its end; the first is number 1."""

    number: int
    text: str


class Source:
    """A path or an open stream to read once, and the name that messages give it."""

    def __init__(self, source: PathOrStream, encoding: str | None = None) -> None:
        if isinstance(source, str | os.PathLike):
            self._source: Path | IO[Any] = as_path(source)
            name = str(self._source)
        elif hasattr(source, "read"):
            # The bytes of standard input are a file's, not necessarily in the locale's encoding.
            self._source = getattr(source, "buffer", source) if source is sys.stdin else source
            name = getattr(source, "name", None) or "<stream>"
        else:
            raise wrong_type("the source", "a path or an open file", source)
        self.name = printable(str(name))
        self._encoding = _checked_encoding(encoding)

    def error(self, line: int, cause: object) -> NotationError:
        """An error that names this file, the line and the cause."""
        text = f"{self.name}, line {line}: {cause}"
        return NotationError(Message(text, "at_line", file=self.name, line=line, cause=cause))

    def warn(self, line: int, doubt: str) -> None:
        """Tell of a line that may not have been read as it was meant."""
        warnings.warn(f"{self.name}, line {line}: {doubt}", UserWarning, stacklevel=2)

    @contextmanager
    def error_context(self, line: int) -> Iterator[None]:
        """Put this file and line in front of any of our errors that the block raises."""
        try:
            yield
        except IllegalMoveError as error:
            raise _IllegalRecordError(*self.error(line, error).args) from None
        except BelotError as error:
            raise self.error(line, error) from None

    def lines(self) -> Iterator[Line]:
        """Every line, read a piece at a time. A stream is left open."""
        if isinstance(self._source, Path):
            with self._source.open("rb") as stream:
                yield from self._lines_of(stream)
        else:
            yield from self._lines_of(self._source)

    def _lines_of(self, stream: IO[Any]) -> Iterator[Line]:
        number = 1
        try:
            for text in _decoded_lines(stream, self._encoding):
                yield Line(number, _checked_line(text))
                number += 1
        except NotationError as error:
            raise self.error(number, error) from None
        except UnicodeError as error:
            encoding = getattr(error, "encoding", self._encoding)
            raise self.error(number, f"the text from here on is not valid {encoding}") from None


def as_path(path: str | os.PathLike[str]) -> Path:
    """A file's name as a `Path`; the contents of a file, given by mistake, are refused."""
    name = os.fsdecode(path)
    if not name or "\n" in name or "\0" in name:
        raise BelotError(f"{short_repr(name)} is not a file's name; wrap text in io.StringIO")
    return Path(name)


def _checked_encoding(encoding: str | None) -> str | None:
    if encoding is None:
        return None
    check_type(encoding, str, "encoding", "the name of an encoding")
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise BelotError(f"{short_repr(encoding)} is not a text encoding") from None
    return encoding


def _checked_line(text: str) -> str:
    if "\0" in text:
        raise NotationError("this is binary data, not text")
    if len(text) > MAX_LINE_CHARACTERS:
        raise _too_long()
    return text.lstrip("\ufeff")  # files joined end to end have a mark at each seam


def _too_long() -> NotationError:
    return NotationError(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters")


def _decoded_lines(stream: IO[Any], encoding: str | None) -> Iterator[str]:
    chunks = _chunks(stream)
    head = next(chunks, "")
    if isinstance(head, str):
        return _split(chain([head], chunks))
    head = _filled(head, chunks, max(map(len, _DOCUMENT_MARKS)))
    if head.startswith(_DOCUMENT_MARKS):
        raise NotationError("this is a document, workbook or archive; save it as plain text or CSV")
    chunks = chain([head], chunks)
    return _split(codecs.iterdecode(chunks, encoding) if encoding else _decoded(chunks))


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """Plain ASCII streams through as it comes. The first stretch beyond it settles the encoding."""
    for chunk in chunks:
        if chunk.isascii() and b"\0" not in chunk:
            yield chunk.decode()
            continue
        import chardet

        sample = _filled(chunk, chunks, len(chunk) + _CHUNK)
        found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="cp1251")
        yield from codecs.iterdecode(chain([sample], chunks), found["encoding"] or "utf-8")


def _filled(head: bytes, chunks: Iterator[bytes], size: int) -> bytes:
    while len(head) < size and (more := next(chunks, b"")):
        head += more
    return head


def _chunks(stream: IO[Any]) -> Iterator[Any]:
    read = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill up
    while chunk := read(_CHUNK):
        yield chunk


def _split(chunks: Iterable[str]) -> Iterator[str]:
    pending, after_return = "", False
    for chunk in chunks:
        fresh = chunk.removeprefix("\n") if after_return else chunk
        after_return = chunk.endswith("\r")
        first, *others = _LINE_END.split(fresh)
        *complete, pending = pending + first, *others
        yield from complete
        if len(pending) > MAX_LINE_CHARACTERS:
            raise _too_long()
    if pending:
        yield pending
