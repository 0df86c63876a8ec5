"""Deals as they come to the board: pasted, in a file, or picked card by card."""

import io
import threading
import warnings
from itertools import islice

from belot.board import limits
from belot.board.fields import Fields, error_context
from belot.board.studies import read_terms, study_of
from belot.cards.deal import Deal
from belot.cards.dealing import deals
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError, Message
from belot.game.round import Round
from belot.records.deal_lists import read_with_standings
from belot.records.standings import InMatch
from belot.rules.presets import Rules

_ONE_READER = threading.Lock()  # Warnings are caught for the whole process.


def picked(fields: Fields) -> dict[str, object]:
    """The deal with the cards that each seat was given, and any others shuffled."""
    with error_context("text"):
        deal = next(deals(1, hands={seat: fields[str(seat)] or () for seat in SEATS}))
    return shelf_of(Round(deal=deal, **read_terms(fields)))


def pasted(fields: Fields) -> dict[str, object]:
    """One deal in any notation, or the text of a record."""
    text, terms = fields["text"], read_terms(fields)
    with error_context("text"):
        if "[" in text:
            contents = text.encode(errors="replace")
            return read_file(contents, "…", terms["rules"], "utf-8", terms["dealer"])
        return shelf_of(Round(deal=Deal(text), **terms))


def uploaded(contents: bytes, fields: Fields) -> dict[str, object]:
    """A file's own bytes, so that the package's reader can tell their encoding."""
    terms = read_terms(fields)
    return read_file(contents, fields["name"], terms["rules"], dealer=terms["dealer"])


def shelf_of(round: Round) -> dict[str, object]:
    """The same form as `read_file`, for one round."""
    return {"rounds": [_entry(1, round)], "warnings": []}


def read_file(
    contents: bytes,
    name: str,
    rules: Rules | None,
    encoding: str | None = None,
    dealer: Seat | str = "W",
) -> dict[str, object]:
    """The rounds of a record or a list of deals, numbered as its score sheet has them.

    The `rules` and the `dealer` are for the deals that name none.
    """
    stream = io.BytesIO(contents)
    stream.name = name
    with _ONE_READER, warnings.catch_warnings(record=True, action="always") as doubts:
        found = read_with_standings(stream, rules=rules, encoding=encoding)
        items = list(islice(found, limits.ROUNDS + 1))
    if len(items) > limits.ROUNDS:
        text = f"{name} has more than the {limits.ROUNDS:,} rounds that a board takes"
        raise BelotError(Message(text, "too_many_rounds", most=limits.ROUNDS))
    rounds = []
    for number, item in enumerate(items, start=1):
        if isinstance(item, InMatch):
            rounds.append(_entry(number, item.round, item.totals))
        elif isinstance(item, Deal):
            rounds.append(_entry(number, Round(dealer, deal=item, rules=rules or Rules())))
        elif isinstance(item, Round):
            rounds.append(_entry(number, item))
    if not rounds:
        raise BelotError(Message(f"{name} holds no deals", "no_deals"))
    return {"rounds": rounds, "warnings": [str(doubt.message) for doubt in doubts]}


def _entry(number: int, round: Round, totals: Pair | None = None) -> dict[str, object]:
    summary = {"number": number, "contract": round.contract, "score": round.score}
    return summary | {"study": study_of(round, totals)}
