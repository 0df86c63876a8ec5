"""The match score before each round, where a record is a match and no mere collection."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from belot.cards.deal import Deal
from belot.cards.seats import Pair
from belot.errors import BelotError
from belot.game.match import Match, check_agrees
from belot.game.round import Round, round_in_context
from belot.game.round_setup import context_of
from belot.records.reading import Entry, Item


class InMatch(NamedTuple):
    """A round with the points that its match leaves hanging, and the totals before it."""

    round: Round
    totals: Pair


_Run = list[tuple[Item, Match]]


def with_standings(entries: Iterable[Entry]) -> Iterator[Item | InMatch]:
    """Each item, with its totals if it is a round of a match.

    A match is what follows a `Totals` tag, or several rounds with the deal moving on. Those are
    held back until the match or the file ends, as one that does not follow makes them a collection.
    """
    held: _Run = []
    match: Match | None = None
    is_match = is_collection = is_stated = False
    try:
        for entry in entries:
            if entry.opening is not None:
                yield from _released(held, is_match=is_match)
                match, is_collection, is_stated = entry.opening, False, True
            elif held or is_stated:
                if match is None or not _follows(entry, match, any_dealer=is_stated):
                    yield from _released(held, is_match=False)
                    is_collection, is_stated = True, False
                is_match = not is_collection
            elif not isinstance(entry.item, Deal):
                match = Match(entry.item.rules, hanging=entry.item.hanging)
            if is_collection or match is None:
                is_collection = True
                yield entry.item
                continue
            held.append((entry.item, match))
            match = _after(match, entry.item)
            is_won = match is not None and match.is_over
            if is_stated or is_won:
                yield from _released(held, is_match=True)
            if is_won:
                match, is_match, is_stated = None, True, False
    except BelotError:
        yield from _released(held, is_match=is_match)  # A later fault does not cost these rounds.
        raise
    yield from _released(held, is_match=is_match)


def _follows(entry: Entry, match: Match, *, any_dealer: bool) -> bool:
    try:
        check_agrees(match, entry.rules, entry.hanging)
    except BelotError:
        return False
    return not isinstance(entry.item, Deal) and (any_dealer or entry.item.dealer == match.dealer)


def _after(match: Match, item: Item) -> Match | None:
    """The match with the item added; `None` if it leaves the score unknown."""
    try:
        return None if isinstance(item, Deal) else match.add(item)
    except BelotError:
        return None


def _released(held: _Run, *, is_match: bool) -> Iterator[Item | InMatch]:
    """Empty `held`."""
    while held:
        item, before = held.pop(0)
        if is_match and isinstance(item, Round):
            context = context_of(item)._replace(rules=before.rules, hanging=before.hanging)
            yield InMatch(round_in_context(item, context), before.totals)
        else:
            yield item
