"""Where one round of a record ends and the next begins.

A blank line should tell, but people leave it out and put extra ones in. So a round ends when one
of its tags comes again, and blank lines only settle where the tags in between belong.
"""

from collections.abc import Iterable, Iterator

from belot.game.tags import Field
from belot.records.sources import Source
from belot.records.syntax import Tag

MAX_ROUND_TAGS = 500
MAX_ROUND_CHARACTERS = 100_000

_CARD_FIELDS = frozenset(
    {Field.DEAL, Field.BIDDING_HANDS, Field.AUCTION, Field.DECLARED, Field.QUIET_BELOTS, Field.PLAY}
)
_BODY_FIELDS = _CARD_FIELDS | {Field.TALLY}
_OPENING_FIELDS = frozenset({Field.DEALER, Field.DEAL, Field.TALLY})

# A tally stands in for the cards, so the two cannot share a round.
_RIVALS = {field: {field} for field in Field}
_RIVALS |= {field: {field, Field.TALLY} for field in _CARD_FIELDS}
_RIVALS[Field.TALLY] = set(_BODY_FIELDS)


def split_rounds(source: Source, tags: Iterable[Tag]) -> Iterator[list[Tag]]:
    """The tags of each round in turn."""
    pending: list[Tag] = []
    fields: set[Field | None] = set()
    size = 0
    for tag in tags:
        pending.append(tag)
        size += tag_size(tag.name, tag.value)
        if tag.field is not None and not fields.isdisjoint(_RIVALS[tag.field]):
            start = _next_round_start(source, pending)
            yield _within_limits(source, pending[:start])
            del pending[:start]
            fields = {kept.field for kept in pending}
            size = sum(tag_size(kept.name, kept.value) for kept in pending)
        fields.add(tag.field)
        # `pending` may hold one whole round and the head of the next.
        if len(pending) > 2 * MAX_ROUND_TAGS or size > 2 * MAX_ROUND_CHARACTERS:
            _within_limits(source, pending)
    if pending:
        yield _within_limits(source, pending)


def tag_size(name: str, value: str) -> int:
    """What a tag counts towards `MAX_ROUND_CHARACTERS`."""
    return len(name) + len(value)


def excess(tags: int, characters: int) -> str | None:
    """What is wrong with a round of this size, if anything."""
    if tags > MAX_ROUND_TAGS:
        return f"the round has more than {MAX_ROUND_TAGS} tags"
    if characters > MAX_ROUND_CHARACTERS:
        return f"the round's tags hold more than {MAX_ROUND_CHARACTERS:,} characters"
    return None


def _within_limits(source: Source, tags: list[Tag]) -> list[Tag]:
    if cause := excess(len(tags), sum(tag_size(tag.name, tag.value) for tag in tags)):
        raise source.error(tags[0].line, cause)
    return tags


def _next_round_start(source: Source, tags: list[Tag]) -> int:
    """Where to cut `tags`, the last of which cannot share a round with an earlier one."""
    *earlier, repeat = tags
    assert repeat.field is not None
    rival = max(i for i, tag in enumerate(earlier) if tag.field in _RIVALS[repeat.field])
    body = [i for i, tag in enumerate(earlier) if tag.field in _BODY_FIELDS]
    body_before_blank = [i for i in body if tags[i + 1].blank_lines_before]
    places = range(max([rival, *(body_before_blank or body)]) + 1, len(tags))

    widest = max(tags[i].blank_lines_before for i in places)
    starts = [i for i in places if tags[i].blank_lines_before == widest]
    if not widest and repeat.field not in _OPENING_FIELDS and repeat.field != tags[0].field:
        raise source.error(
            repeat.line,
            f"this round already has a {tags[rival].name} tag, on line {tags[rival].line}",
        )
    for place in range(starts[0], starts[-1]):
        tag = tags[place]
        opens = tag.field in _OPENING_FIELDS or tag.name.casefold() == tags[0].name.casefold()
        if opens and place in starts:
            return place
        if tag.field is not None:
            raise source.error(
                tag.line,
                f"{tag.name} could belong to the round above or below; "
                "leave blank lines between rounds, and only there",
            )
    return starts[-1]
