"""The syntax of records: `[Name "value"]` tags and comments, grouped into rounds.

A blank line should end a round, but people leave it out and put extra ones in. So a round ends
when one of its tags comes again, and blank lines only settle where the tags in between belong.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from belot.errors import Message, NotationError, short_repr
from belot.game.context import FORMAT_VERSION, TAG_NAME, Field, field_named
from belot.records.fields import check_title, parse_version
from belot.records.sources import MAX_HEAD_LINES, MAX_LINE_CHARACTERS, QUOTES, Line, Source

COMMENT = re.compile(r"\s*+(?:#++|%++|;++|//++)")
CARD_FIELDS = frozenset(
    {Field.DEAL, Field.BIDDING_HANDS, Field.AUCTION, Field.DECLARED, Field.QUIET_BELOTS, Field.PLAY}
)

_MAX_TAGS, _MAX_CHARACTERS, _MAX_WRAPPED_WORDS = 500, 100_000, 500
_OPENING = re.compile(rf'\[\s*+({TAG_NAME.pattern}|"{TAG_NAME.pattern}")\s*+[:=]?\s*+')
_TWO_WORD_OPENING = re.compile(r"\[\s*+(\w++\s++\w++)\s*+[:=]?\s*+")
_CLEAN_TAG = re.compile(r'\[([A-Za-z]++) "([^"\\]*+)"\]')
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"[,;\s]*+|([^",;\t]++)[,;\s]*+')
_QUOTED_ROW = re.compile(rf'[,;\s]*+(?="[\[#{{])(?:{_QUOTED_CELL.pattern})++')
_EXACT_VALUE = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*+\]')
_TYPED_VALUE = re.compile(rf"[{QUOTES}](.*?)[{QUOTES}]\s*+\]|(?![{QUOTES}])([^\[\]]*+)\]")
_BETWEEN_TAGS = re.compile(r"[\s,]*+(?:;[\s;]*+(?=\[|$))?")
_BROKEN_TAG = re.compile(rf"({TAG_NAME.pattern})(?:\s*+[:=\"“„]|\s++[{QUOTES}])")
_BODY_FIELDS = CARD_FIELDS | {Field.TALLY}
_OPENING_FIELDS = frozenset({Field.DEALER, Field.DEAL, Field.TALLY, Field.RESULT})
# The fields that cannot share a round with each: itself, and a tally with any cards.
_CONFLICTS = {field: {field, Field.TALLY} if field in CARD_FIELDS else {field} for field in Field}
_CONFLICTS[Field.TALLY] = set(_BODY_FIELDS)


class Tag(NamedTuple):
    """One tag of a record, or one cell of a table. A free tag has no `field`.

    `gap` counts the blank lines above it. `version` is what the file says, if it does, and the
    tag after that one `opens_file`. A name in quotes is always a free tag's.
    """

    name: str
    value: str
    field: Field | None
    line: int
    comments: list[str]
    opens_file: bool = False
    gap: int = 0
    version: int | None = None


def opens_tag(text: str) -> bool:
    """Whether a line begins as a tag does."""
    return _OPENING.match(re.sub(r"^(?:\{[^{}]*+\}\s*+)++", "", _as_typed(text))) is not None


def excess(texts: list[str], rounds: int = 1) -> Message | None:
    """What is wrong with these tags for so many rounds, if they are too many or too long."""
    if len(texts) > rounds * _MAX_TAGS:
        return Message(f"the round has more than {_MAX_TAGS} tags", "large_round")
    if sum(map(len, texts)) > rounds * _MAX_CHARACTERS:
        return Message(f"its tags hold more than {_MAX_CHARACTERS:,} characters", "large_round")
    return None


def read_record(source: Source, lines: Iterable[Line]) -> Iterator[list[Tag]]:
    """The tags of each round in turn."""
    pending: list[Tag] = []
    fields: set[Field | None] = set()
    for tag in _tags(source, _pieces(source, ((n, _as_typed(text)) for n, text in lines))):
        pending.append(tag)
        if tag.field is not None and not fields.isdisjoint(_CONFLICTS[tag.field]):
            start = _next_round_start(source, pending)
            yield _within_limits(source, pending[:start])
            del pending[:start]
            fields = {kept.field for kept in pending}
        elif tag.field is None:  # `pending` may hold one whole round and the head of the next.
            _within_limits(source, pending, rounds=2)
        fields.add(tag.field)
    if pending:
        yield _within_limits(source, pending)


def _within_limits(source: Source, tags: list[Tag], rounds: int = 1) -> list[Tag]:
    if cause := excess([tag.name + tag.value for tag in tags], rounds):
        raise source.error(tags[0].line, cause)
    return tags


def _next_round_start(source: Source, tags: list[Tag]) -> int:
    """Where to cut `tags`, the last of which cannot share a round with an earlier one."""
    *earlier, repeat = tags
    assert repeat.field is not None
    conflict = max(i for i, tag in enumerate(earlier) if tag.field in _CONFLICTS[repeat.field])
    body = [i for i, tag in enumerate(earlier) if tag.field in _BODY_FIELDS]
    body_before_blank = [i for i in body if tags[i + 1].gap > 0]
    places = range(max([conflict, *(body_before_blank or body)]) + 1, len(tags))
    widest = max(tags[i].gap for i in places)
    starts = [i for i in places if tags[i].gap == widest]
    if widest <= 0 and repeat.field not in _OPENING_FIELDS and repeat.field != tags[0].field:
        cause = f"this round already has a {tags[conflict].name} tag, on line {tags[conflict].line}"
        raise source.error(repeat.line, Message(cause, "twice", name=tags[conflict].name))
    for place, tag in enumerate(tags[starts[0] : starts[-1]], starts[0]):
        opens = tag.field is not Field.RESULT and tag.field in _OPENING_FIELDS
        if place in starts and (opens or tag.name.casefold() == tags[0].name.casefold()):
            return place
        if tag.field is not None:
            cause = f"{tag.name} could belong to the round above or below; "
            cause += "leave blank lines between rounds, and only there"
            raise source.error(tag.line, Message(cause, "which_round", tag=tag.name))
    return starts[-1]


def _tags(source: Source, pieces: Iterator[tuple[int, str | None, str]]) -> Iterator[Tag]:
    """Each tag but `Version`. A comment goes with the tag above, or after a blank line below."""
    title, above = list[Line](), list[str]()
    last, version, opens_file, gap = None, None, False, 0
    for line, name, text in pieces:
        gap += not (name or text)
        if not name and text:
            title += [(line, text)] if name is None else []
            is_stray = name is None and (last or version or _is_broken_tag(text))
            # ";[Tally" could be a comment, or a spreadsheet's row whose first cell is empty.
            if is_stray or (not version and text.startswith(";[") and _hides_a_field(text)):
                raise _not_a_tag(source, line, text)
            comments = above if last is None or gap or opens_file else last.comments
            comments.append(text if name is None else COMMENT.sub("", text, 1))
            if len(title) > MAX_HEAD_LINES:
                break
        elif name and field_named(name) is Field.VERSION:
            version, opens_file, title = source.at(line, parse_version, text), True, []
        elif name:
            while title:
                source.at(title[0][0], check_title, title.pop(0)[1])
            field = field_named(name, version or FORMAT_VERSION)
            yield (last := Tag(name, text, field, line, above, opens_file, gap, version))
            above, opens_file, gap = [], False, 0
    if title:
        raise _not_a_tag(source, *title[0])
    if last:
        last.comments.extend(above)


def _pieces(source: Source, lines: Iterator[Line]) -> Iterator[tuple[int, str | None, str]]:
    """The line, name and value of each tag. A comment's name is empty, and a title's `None`."""
    for number, text in lines:
        if not text:
            yield number, "", ""
        while text:
            line = number
            if text[0] == "[":
                name, value, number, text = _tag_at(source, number, text, lines)
                yield line, name, value
            elif text[0] == "{":
                text = text[1:]
                while "}" not in text:
                    yield number, "", f"# {text}"
                    number, text = next(lines, (0, ""))
                    if not number or opens_tag(text):
                        cause = Message("the comment does not end in }", "unclosed", mark="}")
                        raise source.error(line, cause)
                words, _, text = text.partition("}")
                yield number, "", f"# {words}"
                text = text.lstrip(",; \t")
            else:
                yield line, "" if COMMENT.match(text) else None, text
                break


def _tag_at(
    source: Source, number: int, text: str, later: Iterator[Line]
) -> tuple[str, str, int, str]:
    """The name and value that `text` begins with, the line on which they end, and its rest."""
    if clean := _CLEAN_TAG.fullmatch(text):
        return clean[1], clean[2], number, ""
    if (opening := _opening(text)) is None:
        raise _not_a_tag(source, number, text)
    name, line, text = opening[1], number, text[opening.end() :]
    while not (found := _EXACT_VALUE.match(text) or _TYPED_VALUE.match(text)):
        number, more = next(later, (0, "["))  # A value may run on, as with a trick to a line.
        fits = len(text) + len(more) < MAX_LINE_CHARACTERS and text.count(" ") < _MAX_WRAPPED_WORDS
        if not fits or text.endswith("]") or more.startswith("[") or number > line + 1000:
            break
        text = f"{text} {more}".lstrip()
    if found and found.re is _EXACT_VALUE:
        value = re.sub(r'\\(["\\])', r"\1", found[1])
    elif not found or _hides_a_field(value := (found[1] or found[2] or "").strip()):
        cause = f'the tag {short_repr(name)} does not end in "]'
        raise source.error(line, Message(cause, "unclosed", mark='"]'))
    return name, value, number, _BETWEEN_TAGS.sub("", text[found.end() :], count=1)


def _as_typed(text: str) -> str:
    """A line without its margins, or the quotes and empty cells that a spreadsheet adds."""
    text = text.strip()
    if text[-2:] != '"]' and _QUOTED_ROW.fullmatch(text):
        cells = _QUOTED_CELL.findall(text.lstrip(",; \t"))
        return " ".join(quoted.replace('""', '"') + bare for quoted, bare in cells).strip()
    return text if text.strip(",;") else ""


def _opening(text: str) -> re.Match[str] | None:
    """A tag's bracket and name. Only a field's name may be two words, as in `[Quiet Belots`."""
    two_words = _TWO_WORD_OPENING.match(text)
    return two_words if two_words and field_named(two_words[1]) else _OPENING.match(text)


def _hides_a_field(text: str) -> bool:
    """Whether a tag that the rules read opens anywhere in the text."""
    openings = (_opening(text[found.start() :]) for found in _OPENING.finditer(text))
    return any(opening and field_named(opening[1], 1) for opening in openings)


def _is_broken_tag(text: str) -> bool:
    """Whether a line that looks like a title is a tag whose loss would change the result."""
    if start := _BROKEN_TAG.match(text):
        return text.endswith(('"]', "”]")) or field_named(start[1], 1) is not None
    return _hides_a_field(text)


def _not_a_tag(source: Source, line: int, text: str) -> NotationError:
    cause = f'{short_repr(text)} is not a tag such as [Dealer "W"], a deal or the heading of a '
    cause += "score sheet; a comment starts with #"
    return source.error(line, Message(cause, "not_a_tag", text=short_repr(text)))
