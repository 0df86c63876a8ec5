"""The lines of a file or stream, whatever encoding and line ends it was saved with."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from belot.errors import BelotError, IllegalMoveError, NotationError, echo, printable, wrong_type

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

MAX_LINE_CHARACTERS = 20_000

_CHUNK = 1 << 16
_MAX_BYTES_PER_CHARACTER = 4
_LINE_END = re.compile(r"\r\n?|\n")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENT_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rt", b"%PDF")
# An accented Latin letter comes out of Windows-1251 as a Cyrillic one inside a Latin word.
# Ranks typed in both alphabets, as in "аkq", are not such a word.
_LATIN_PAIR = r"(?![AKQJTakqjt]{2})[A-Za-z][a-z]"
_WESTERN_WORD = re.compile(rf"{_LATIN_PAIR}[а-я]|[А-я]{_LATIN_PAIR}")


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
        return NotationError(f"{self.name}, line {line}: {cause}")

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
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
        raise BelotError(f"{echo(name)} is not a file's name; wrap text in io.StringIO")
    return Path(name)


def _checked_encoding(encoding: str | None) -> str | None:
    if encoding is None:
        return None
    if not isinstance(encoding, str):
        raise wrong_type("encoding", "the name of an encoding", encoding)
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise BelotError(f"{echo(encoding)} is not a text encoding") from None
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
    while len(head) < 4 and (more := next(chunks, b"")):
        head += more
    if head.startswith(_DOCUMENT_MARKS):
        raise NotationError("this is a document, workbook or archive; save it as plain text or CSV")
    chunks = chain([head], chunks)
    if encoding := encoding or _wide_encoding(head):
        return _split(codecs.iterdecode(chunks, encoding))
    # Latin-1 maps bytes to characters one to one, so lines are found before they are decoded.
    lines = _split(codecs.iterdecode(chunks, "latin-1"))
    return _decode_utf8_or_cyrillic(line.encode("latin-1") for line in lines)


def _chunks(stream: IO[Any]) -> Iterator[Any]:
    read = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill up
    while chunk := read(_CHUNK):
        yield chunk


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or by the zero halves of ASCII characters."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:512:2].count(0), head[1:512:2].count(0)
    if abs(odd - even) * 16 <= len(head[:512]):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _split(chunks: Iterable[str]) -> Iterator[str]:
    pending, after_return = "", False
    for chunk in chunks:
        fresh = chunk.removeprefix("\n") if after_return else chunk
        after_return = chunk.endswith("\r")
        first, *others = _LINE_END.split(fresh)
        *complete, pending = pending + first, *others
        yield from complete
        if len(pending) > MAX_LINE_CHARACTERS * _MAX_BYTES_PER_CHARACTER:
            raise _too_long()
    if pending:
        yield pending


def _decode_utf8_or_cyrillic(lines: Iterable[bytes]) -> Iterator[str]:
    """The first line beyond ASCII settles the encoding of the whole file."""
    encoding = None
    for line in lines:
        if encoding is None and not line.isascii():
            encoding = "utf-8" if _is_utf8(line) else "cp1251"
        text = line.decode(encoding or "ascii")
        if encoding == "cp1251" and (word := _WESTERN_WORD.search(text)):
            raise NotationError(
                f"the file is not UTF-8, and {echo(word[0])} does not look like Windows-1251 "
                "either; save it as UTF-8 or name its encoding"
            )
        yield text


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True
