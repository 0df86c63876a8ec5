"""A deal's par, under the table that it follows from."""

from belot.display.auctions import auction_grid, auction_rows
from belot.display.html import Html, beside, compass, figure, lines, strong
from belot.display.json import attributes
from belot.display.tables import table_grid, table_text
from belot.display.text import columns, paragraphs
from belot.solver.par import Par


def par_text(par: Par) -> str:
    """The table, the auction and the result."""
    auction = columns(auction_rows(par.auction), "<<<<")
    return paragraphs(table_text(par.table), auction, "\n".join(_result(par)))


def par_html(par: Par) -> Html:
    """The result, the deal beside the auction, and the table."""
    contract, *score = _result(par)
    hands = compass(par.table.deal.masks, notes={par.auction.dealer: "deals"})
    return figure(
        lines([strong(contract), *score]),
        beside(hands, auction_grid(par.auction)),
        table_grid(par.table),
    )


def par_json(par: Par) -> dict[str, object]:
    """The deal, its terms, the calls and the result."""
    return {
        "deal": str(par.table.deal),
        "rules": par.table.rules,
        **attributes(par.auction, "dealer calls"),
        **attributes(par, "hanging contract points score"),
    }


def _result(par: Par) -> list[str]:
    if par.score is None:
        return ["Par: the deal is thrown in."]
    before = f", with {par.hanging} hanging from before" if par.hanging else ""
    return [f"Par: {par.contract}{before}.", f"Written score, {par.score}."]
