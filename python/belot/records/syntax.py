"""The syntax of records: `[Name "value"]` tags, comments and a title."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from belot.errors import Message, short_repr
from belot.game.tags import TAG_NAME, Field, field_named
from belot.records.lookalikes import looks_like_data
from belot.records.sources import MAX_LINE_CHARACTERS, Line, Source

MAX_TITLE_LINES = 100
_MAX_WRAPPED_WORDS = 500

_COMMENT_MARKS = ("#", "%", ";", "//")
QUOTES = "\"“”„‟«»″'‘’‚"
_OPENING = re.compile(rf"\[\s*+({TAG_NAME.pattern})\s*+[:=]?\s*+")
_TWO_WORD_OPENING = re.compile(r"\[\s*+(\w++\s++\w++)\s*+[:=]?\s*+")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"[,;\s]*+')
_QUOTED_ROW = re.compile(rf'[,;\s]*+(?="[\[#])(?:{_QUOTED_CELL.pattern})++')
_BRACES = re.compile(r"\{[^{}]*+\}\s*+")
_EXACT_VALUE = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*+\]')
_TYPED_VALUE = re.compile(rf"[{QUOTES}](.*?)[{QUOTES}]\s*+\]")
_BARE_VALUE = re.compile(rf"(?![{QUOTES}])([^\[\]]*+)\]")
_BETWEEN_TAGS = re.compile(r"[\s,]*+(?:;[\s;]*+(?=\[|$))?")
_ESCAPE = re.compile(r'\\(["\\])')
_BROKEN_TAG = re.compile(rf"({TAG_NAME.pattern})(?:\s*+[:=\"“„]|\s++[{QUOTES}])")


class Tag(NamedTuple):
    """One tag of a file. `field` is `None` for a tag that means nothing to the rules."""

    name: str
    value: str
    field: Field | None
    line: int
    blank_lines_before: int
    follows_version: bool = False
    version: int | None = None


def format_tag(name: str, value: str) -> str:
    """The line that holds a tag."""
    quoted = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{quoted}"]'


def opens_tag(text: str) -> bool:
    """Whether a line begins as a tag does."""
    return _OPENING.match(_as_typed(text)) is not None


def is_comment(text: str) -> bool:
    """Whether a line is a comment."""
    return text.lstrip().startswith(_COMMENT_MARKS)


def pass_over(source: Source, line: Line) -> None:
    """Leave out a comment or a title, with a warning if it may have been meant to count."""
    if looks_like_data(line.text):
        warn_of_data(source, line)


def warn_of_data(source: Source, line: Line) -> None:
    """Tell that a line is left out which may have been meant to count."""
    source.warn(line.number, f"{short_repr(line.text)} is passed over, though it looks like data")


def read_tags(source: Source, lines: Iterable[Line]) -> Iterator[Tag]:
    """The tags of a file in order. Free text may come before the first of them."""
    lines = (Line(number, _as_typed(text)) for number, text in lines)
    title: list[Line] = []
    blank_lines, found_tag = 0, False
    for line in lines:
        text = _after_braces(source, line)
        if not line.text:
            blank_lines += 1
        elif text.startswith("["):
            for name, value, number in _tags_from(source, line._replace(text=text), lines):
                yield Tag(name, value, field_named(name), number, blank_lines)
                for heading in () if found_tag else title:
                    pass_over(source, heading)
                blank_lines, found_tag = 0, True
        elif not text or is_comment(text):
            pass_over(source, line._replace(text=text))
        else:
            title.append(line)
            if found_tag or _is_broken_tag(text):
                raise source.error(line.number, _not_a_tag(text))
            if len(title) > MAX_TITLE_LINES:
                break
    if title and not found_tag:
        raise source.error(title[0].number, _not_a_tag(title[0].text))


def _after_braces(source: Source, line: Line) -> str:
    """A line without the comments in braces that it begins with."""
    text = line.text
    while comment := _BRACES.match(text):
        pass_over(source, line._replace(text=comment[0].strip()))
        text = text[comment.end() :]
    return text


def _as_typed(text: str) -> str:
    """A line without its margins, or the quotes and empty cells that a spreadsheet adds."""
    text = text.strip()
    if _QUOTED_ROW.fullmatch(text):
        return " ".join(cell.replace('""', '"') for cell in _QUOTED_CELL.findall(text)).strip()
    return text if text.strip(",;") else ""


def _opening(text: str) -> re.Match[str] | None:
    """A tag's bracket and name. Only a field's name may be two words, as in `[Quiet Belots`."""
    two_words = _TWO_WORD_OPENING.match(text)
    return two_words if two_words and field_named(two_words[1]) else _OPENING.match(text)


def _hides_a_field(text: str) -> bool:
    """Whether a tag that the rules read opens anywhere in the text."""
    openings = (_opening(text[found.start() :]) for found in _OPENING.finditer(text))
    return any(opening and field_named(opening[1]) for opening in openings)


def _is_broken_tag(text: str) -> bool:
    """Whether what might pass for a title is really a tag whose loss would change the result."""
    if start := _BROKEN_TAG.match(text):
        return text.endswith(('"]', "”]")) or field_named(start[1]) is not None
    return _hides_a_field(text)


def _not_a_tag(text: str) -> str:
    message = f'{short_repr(text)} is not a tag such as [Dealer "W"]; a comment starts with #'
    return Message(message, "not_a_tag", text=short_repr(text))


def _tags_from(source: Source, line: Line, later: Iterator[Line]) -> Iterator[tuple[str, str, int]]:
    """Name, value and line of each tag on a line. The last value may run on into `later` lines."""
    number, text = line.number, line.text
    while text and not is_comment(text):
        opening = _opening(text)
        if opening is None:
            raise source.error(number, _not_a_tag(text))
        name, first_line, text = opening[1], number, text[opening.end() :]
        while (closed := _split_value(text)) is None:
            following = next(later, None)
            if following is None or not _continues(text, following.text):
                raise source.error(first_line, f'the tag {short_repr(name)} does not end in "]')
            number, text = following.number, f"{text} {following.text}".lstrip()
        value, text = closed
        yield name, value, first_line
        text = _after_braces(source, Line(number, text))
    pass_over(source, Line(number, text))


def _continues(value: str, text: str) -> bool:
    """Whether a line can carry on an unfinished value, as when each trick has a line."""
    fits = len(value) + len(text) < MAX_LINE_CHARACTERS and value.count(" ") < _MAX_WRAPPED_WORDS
    return fits and not value.endswith("]") and not text.startswith("[")


def _split_value(text: str) -> tuple[str, str] | None:
    """The value that `text` begins with and whatever follows its tag, if the tag is closed."""
    if found := _EXACT_VALUE.match(text):
        value = _ESCAPE.sub(r"\1", found[1])
    elif found := _TYPED_VALUE.match(text) or _BARE_VALUE.match(text):
        if _hides_a_field(found[1]):  # The value lacks its own end, and ran on into the next tag.
            return None
        value = found[1].strip()
    else:
        return None
    return value, _BETWEEN_TAGS.sub("", text[found.end() :], count=1)
