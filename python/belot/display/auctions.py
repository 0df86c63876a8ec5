"""An auction as a grid of calls."""

from functools import partial

from belot.cards.card import symbol
from belot.cards.contracts import Call
from belot.cards.seats import SEATS
from belot.display.html import Html, coloured_row, figure, grid
from belot.display.json import attributes
from belot.display.text import columns, paragraphs, sentence
from belot.rules.bidding import Auction


def auction_text(auction: Auction) -> str:
    """The calls in a grid, and where they lead."""
    return paragraphs(columns(auction_rows(auction), "<<<<"), auction_status(auction))


def auction_html(auction: Auction) -> Html:
    """The calls in a grid, and where they lead."""
    return figure(auction_grid(auction), auction_status(auction))


def auction_grid(auction: Auction) -> Html:
    """A column for each seat, from the first to call."""
    return grid([coloured_row(row) for row in auction_rows(auction)], "^^^^")


def auction_rows(auction: Auction) -> list[list[str]]:
    """The seats from the first to call, then a row for each turn around the table."""
    first = int(auction.leader)
    cells = [call_text(call) for call in auction.calls] + ["?"] * (not auction.is_over)
    cells += [""] * (-len(cells) % 4)
    rows = [cells[start : start + 4] for start in range(0, len(cells), 4)]
    return [[seat.name for seat in SEATS[first:] + SEATS[:first]], *rows]


def auction_status(auction: Auction) -> str:
    """The contract, or whose call it is."""
    if auction.turn is not None:
        return f"{auction.turn.name} to call."
    return sentence(str(auction.contract or "thrown in"))


def call_text(call: Call) -> str:
    """A call as it stands in an auction's grid."""
    return symbol(call.strain) if call.strain else str(call)


auction_json = partial(attributes, names="dealer calls turn contract")


contract_json = partial(attributes, names="strain declarer multiplier")
