"""Deals as they come to the board: pasted, in a file, or picked card by card."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from belot.board import limits
from belot.board.fields import Fields, blaming
from belot.board.studies import read_terms, study_of
from belot.cards.deal import Deal
from belot.cards.dealing import deals
from belot.cards.seats import SEATS, Pair
from belot.errors import BelotError
from belot.game.match import opening
from belot.game.round import Round
from belot.game.tally import Tally
from belot.records.deal_lists import read_items
from belot.records.list_columns import InStrain
from belot.records.reading import read_matches
from belot.rules.presets import Rules

_ONE_READER = threading.Lock()  # Warnings are caught for the whole process.


def picked(fields: Fields) -> dict[str, object]:
    """The deal with the cards that each seat was given, and any others shuffled."""
    with blaming("text"):
        deal = next(deals(1, hands={seat: fields[str(seat)] or () for seat in SEATS}))
    return shelf_of(Round(deal=deal, **read_terms(fields)))


def pasted(fields: Fields) -> dict[str, object]:
    """One deal in any notation, or the text of a record."""
    text, terms = fields["text"], read_terms(fields)
    with blaming("text"):
        if "[" in text:
            return read_file(text.encode(errors="replace"), "the text", terms["rules"], "utf-8")
        return shelf_of(Round(deal=Deal(text), **terms))


def shelf_of(round: Round) -> dict[str, object]:
    """The same form as `read_file`, for one round."""
    return {"rounds": [_entry(1, round, None)], "warnings": []}


def read_file(
    contents: bytes, name: str, rules: Rules | None, encoding: str | None = None
) -> dict[str, object]:
    """The rounds of a record or a list of deals, numbered as its score sheet has them."""

    def stream() -> io.BytesIO:
        opened = io.BytesIO(contents)
        opened.name = name
        return opened

    with _ONE_READER, warnings.catch_warnings(record=True, action="always") as doubts:
        found = read_items(stream(), rules=rules, encoding=encoding)
        items = [i.item if isinstance(i, InStrain) else i for i in islice(found, limits.ROUNDS + 1)]
        if len(items) > limits.ROUNDS:
            raise BelotError(
                f"{name} has more than the {limits.ROUNDS:,} rounds that a board takes"
            )
        notes = [str(doubt.message) for doubt in doubts]
        totals = list(_totals_before(stream(), rules, encoding))
    rounds = [
        _entry(
            number,
            Round(deal=item, rules=rules or Rules()) if isinstance(item, Deal) else item,
            totals[number - 1] if number <= len(totals) else None,
        )
        for number, item in enumerate(items, start=1)
        if not isinstance(item, Tally)
    ]
    if not rounds:
        raise BelotError(f"{name} holds no deals")
    return {"rounds": rounds, "warnings": notes}


def _totals_before(stream: io.BytesIO, rules: Rules | None, encoding: str | None) -> Iterator[Pair]:
    """The match score before each round, for as long as the file's rounds make up matches."""
    with suppress(BelotError):
        for match in read_matches(stream, rules=rules, encoding=encoding):
            _, _, (ns, ew) = opening(match)
            for score in match.scores:
                yield Pair(ns, ew)
                ns, ew = (ns + score.ns, ew + score.ew) if score else (ns, ew)


def _entry(number: int, round: Round, totals: Pair | None) -> dict[str, object]:
    summary = {"number": number, "contract": round.contract, "score": round.score}
    return summary | {"study": study_of(round, totals)}
