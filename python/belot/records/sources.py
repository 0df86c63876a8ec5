"""The lines and rows of a file or stream: text in any usual encoding, or a workbook."""

import codecs
import csv
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from belot.arguments import check_count, check_flag, check_path_or_stream, check_type
from belot.errors import BelotError, IllegalMoveError, Message, NotationError, printable, short_repr

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
Line: TypeAlias = tuple[int, str]
Row: TypeAlias = tuple[int, str, list[str]]  # A line's number, its text and its cells.

MAX_LINE_CHARACTERS = 20_000
MAX_HELD_LINES, MAX_HELD_CHARACTERS = 100_000, 5_000_000
MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS = 20_000_000, 2_000_000
MAX_HEAD_LINES = 100  # Of a title, or of one row of a CSV file.

QUOTES = "\"“”„‟«»″'‘’‚"
REMARK = re.compile(r'[\s"]*+(?:#++(?:\s|$)|% |//)')  # In a table, a bare # may begin a cell.
RULED = re.compile(r'(?:[\s;,:|+="_]|-{3,}+)*+|sep=.|```\w*+')
TOO_MUCH = Message(
    f"a round with its comments, or a game of a sheet, has more than {MAX_HELD_LINES:,} lines or "
    f"{MAX_HELD_CHARACTERS:,} characters",
    "large_round",
)

_CHUNK = 1 << 16
_ZIP, _DOCUMENTS = b"PK\x03\x04", (b"\xd0\xcf\x11\xe0", b"{\\rt", b"%PDF")
_WORKBOOK_PARTS = r"(?i)^(?:xl/.*\.xml|xl/workbook\.bin|content\.xml)$"
_UNREADABLE = Message(
    "this is not text or a workbook that opens; save it as plain text or CSV, or as .xlsx", "format"
)


class _IllegalRecordError(NotationError, IllegalMoveError):
    """A record with a move against the rules, which makes it an impossible record too."""


class Source:
    """A path or an open stream to read once, with the options of `read` that concern its layout."""

    def __init__(
        self, source: PathOrStream, encoding: str | None, column: Any, running: bool | None
    ) -> None:
        file = check_path_or_stream(source, "the source", "read")
        name = file if isinstance(file, Path) else getattr(file, "name", None) or "<stream>"
        # The bytes of standard input are a file's, not necessarily in the locale's encoding.
        self._source = getattr(file, "buffer", file) if file is sys.stdin else file
        self.name, self._encoding = printable(str(name)), encoding
        is_number = column is not None and not isinstance(column, str)
        self.column = check_count(column, "column", minimum=1) if is_number else column
        self.running = None if running is None else check_flag(running, "running")
        self.is_table = self.has_worksheets = False
        self.held = 0, 0  # The lines and characters since the reader last got a round.
        if encoding is not None:
            check_type(encoding, str, "encoding", "the name of an encoding")
            try:
                "".encode(encoding)
            except (LookupError, ValueError):
                raise BelotError(f"{short_repr(encoding)} is not a text encoding") from None

    def error(self, line: int, cause: object) -> NotationError:
        """An error that names this file, the line and the cause."""
        kind = _IllegalRecordError if isinstance(cause, IllegalMoveError) else NotationError
        text = f"{self.name}, line {line}: {cause}"
        return kind(Message(text, "at_line", file=self.name, line=line, cause=cause))

    def at(self, line: int, function: Callable[[Any], Any], argument: object) -> Any:
        """The function's result, with this file and line in any error."""
        try:
            return function(argument)
        except BelotError as error:
            raise self.error(line, error) from None

    def parts(self) -> Iterator[Iterator[Line]]:
        """The numbered lines of a text, or those of each worksheet. A stream is left open."""
        source, name = self._source, self.name
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            read = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill
            head = read(_CHUNK)
            chunks: Iterator[Any] = iter(lambda: read(_CHUNK), head[:0])
            if isinstance(head, str):
                yield self._lines(chain([head], chunks))
            elif (head := _filled(head, chunks, len(_ZIP))).startswith(_DOCUMENTS):
                raise self.error(1, _UNREADABLE)
            elif head.startswith(_ZIP):
                sheets = self._worksheets(_filled(head, chunks, MAX_WORKBOOK_BYTES + 1))
                self.is_table, self.has_worksheets = True, len(sheets) > 1
                for title, rows in sheets:
                    self.name = f"{name}, sheet {short_repr(title)}" if sheets[1:] else name
                    yield self._lines(map(_row_text, rows))
            else:
                yield self._lines(_decoded(chain([head], chunks), self._encoding))

    def rows(self, lines: Iterable[Line], delimiter: str) -> Iterator[Row]:
        """The rows of a table. A blank or ruled line has no cells."""
        for number, text in (lines := iter(lines)):
            while (cells := _cells(text, delimiter)) is None:  # A quoted cell has a line break.
                more = next(lines, None) if text.count("\n") < MAX_HEAD_LINES else None
                if more is None:
                    cause = Message("the quotes of this row do not pair up", "open_quote")
                    raise self.error(number, cause)
                text += f"\n{more[1]}"
            cells = [cell.strip().strip(QUOTES).strip() for cell in cells]
            yield number, text, [] if RULED.fullmatch(text) else cells

    def top_rows(self, head: list[Line], delimiter: str) -> list[Row]:
        """The filled rows at the top of a file, as far as this delimiter can read them."""
        rows = list[Row]()
        with suppress(BelotError):
            rows.extend(row for row in self.rows(head, delimiter) if row[2])
        return rows

    def _lines(self, chunks: Iterable[str]) -> Iterator[Line]:
        number, pending = 1, ""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        try:
            for chunk in chain(chunks, ["\n"]):
                *lines, pending = (pending + newlines.decode(chunk)).split("\n")
                for text in [*lines, pending] if len(pending) > MAX_LINE_CHARACTERS else lines:
                    if "\0" in text:
                        raise self.error(number, Message("this is binary data, not text", "format"))
                    if len(text) > MAX_LINE_CHARACTERS:
                        cause = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters"
                        cause = Message(cause, "too_long", most=MAX_LINE_CHARACTERS)
                        raise self.error(number, cause)
                    self.held = self.held[0] + 1, self.held[1] + len(text)
                    if self.held[0] > MAX_HELD_LINES or self.held[1] > MAX_HELD_CHARACTERS:
                        raise self.error(number, TOO_MUCH)
                    yield number, text.lstrip("\ufeff")  # Joined files have a mark at each join.
                    number += 1
        except UnicodeError as error:
            encoding = getattr(error, "encoding", self._encoding or "text")
            cause = f"the text from here on is not valid {encoding}"
            raise self.error(number, Message(cause, "encoding")) from None

    def _worksheets(self, data: bytes) -> list[tuple[str, Iterator[list[Any]]]]:
        """The name and the rows of each visible worksheet that is not empty."""
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        try:
            _check_archive(data)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            visible = SheetVisibleEnum.Visible
            names = [each.name for each in book.sheets_metadata if each.visible == visible]
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        except BelotError as error:
            raise self.error(1, error) from None
        except Exception:  # A damaged file fails in zipfile, zlib, expat or calamine.
            raise self.error(1, _UNREADABLE) from None
        return [(each.name, each.iter_rows(preserve_errors=True)) for each in sheets if each.end]


def _cells(text: str, delimiter: str) -> list[str] | None:
    """The cells of a row; `None` if its quotes are still open."""
    try:
        split = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
        return text.split() if delimiter == " " else next(split, [])
    except csv.Error as error:
        is_open = "end of data" in str(error) and not REMARK.match(text)
        return None if is_open or "\n" in text else text.split(delimiter)


def cell_at(cells: list[str], place: int) -> str:
    """A cell, which is empty if the row is too short to have it."""
    return cells[place] if place < len(cells) else ""


def joined(cells: list[str]) -> str:
    """The filled cells of a row as one text."""
    return ", ".join(filter(None, cells))


def _filled(head: bytes, chunks: Iterator[bytes], size: int) -> bytes:
    data = bytearray(head)
    while len(data) < size and (more := next(chunks, b"")):
        data += more
    return bytes(data)


def _decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """ASCII streams through as it comes. The 64 kB that follow it settle the encoding."""
    for chunk in chunks:
        if encoding is None and chunk.isascii() and b"\0" not in chunk:
            yield chunk.decode()
            continue
        head = chunk if encoding else _filled(chunk, chunks, len(chunk) + _CHUNK)
        yield from codecs.iterdecode(chain([head], chunks), encoding or _encoding_of(head))


def _encoding_of(head: bytes) -> str:
    """Given whole files, the library misreads short ones, so it gets only what tells them apart."""
    from charset_normalizer import from_bytes

    if head.count(0) > len(head) / 20:  # Only UTF-16 and UTF-32 have so many zero bytes.
        sample, choices = head[: len(head) // 4 * 4], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    else:  # The last word of a long head may be cut. The library needs a few dozen bytes.
        words = re.findall(rb"[\w\x80-\xff]++", head)[: -1 if len(head) > _CHUNK else None]
        sample = b"".join(word + b" " for word in words if not word.isascii()) * 8
        choices = ["utf_8", "cp1251", "cp1252"]
    fitting = [match.encoding for match in from_bytes(sample, cp_isolation=choices, threshold=1e9)]
    return fitting[0] if fitting and "utf_8" not in fitting else "utf_8"


def _check_size(size: int, cells: int = 0) -> None:
    if size > MAX_WORKBOOK_BYTES or cells > MAX_WORKBOOK_CELLS:
        cause = f"the workbook unpacks to more than {MAX_WORKBOOK_BYTES:,} bytes or spans more "
        cause += f"than {MAX_WORKBOOK_CELLS:,} cells; delete far-away cells, or save it as CSV"
        raise BelotError(Message(cause, "large_workbook"))


def _check_archive(data: bytes) -> None:
    """Measure a workbook first: calamine copies repeated text, and fills in every empty cell."""
    from xml.etree.ElementTree import iterparse
    from zipfile import ZipFile

    _check_size(len(data))
    archive, shared, area = ZipFile(io.BytesIO(data)), list[int](), 0
    _check_size(size := sum(member.file_size for member in archive.infolist()))
    # The binary form has no XML to measure, and fails here like a damaged file.
    parts = [name for name in archive.namelist() if re.search(_WORKBOOK_PARTS, name)]
    for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
        row = height = width = in_row = 0
        for _, element in iterparse(archive.open(name)):
            _check_size(size, 10 * (in_row := in_row + 1))  # The parser holds a whole row.
            if (kind := element.tag.rpartition("}")[2]) == "si":
                shared.append(len("".join(element.itertext())))
                in_row = 0
            elif kind in ("table", "sheetData"):
                area, row, height, width = area + height * width, 0, 0, 0
            elif kind in ("row", "table-row"):
                rows = int(_attribute(element, "rows-repeated") or 1)
                row, column, in_row = int(element.get("r", row + rows)), 0, 0
                for cell in element:
                    columns = int(_attribute(cell, "columns-repeated") or 1)
                    letters, digits = re.findall("([A-Z]*)([0-9]*)", cell.get("r", "").upper())[0]
                    column = int(letters, 36) - 9 if letters else column + columns  # at most
                    if text := "".join(cell.itertext()) or _attribute(cell, "value-type"):
                        height, width = max(height, row, int(digits or 0)), max(width, column)
                        size += (rows * columns - 1) * len(text)
                        size += shared[int(text)] if cell.get("t") == "s" else 0
                _check_size(size, area + height * width)
                element.clear()


def _attribute(element: Any, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(name)), None)


def _row_text(row: list[Any]) -> str:
    """A worksheet's row as a line of CSV. An error in a cell comes as its text, such as #REF!."""
    cells = (str(getattr(cell, "value", cell)) for cell in row)
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerow(re.sub(r"^(-?\d+)\.0$", r"\1", c) for c in cells)
    return text.getvalue()
