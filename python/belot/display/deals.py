"""A deal as four hands around a table."""

from belot.cards.deal import Deal
from belot.display.html import Html, compass, figure
from belot.display.text import hands_diagram


def deal_text(deal: Deal) -> str:
    """What `Deal.diagram` gives."""
    return hands_diagram(deal.masks)


def deal_html(deal: Deal) -> Html:
    """Four hands around a table."""
    return figure(compass(deal.masks))


def deal_json(deal: Deal) -> dict[str, object]:
    """The deal whole, and hand by hand."""
    return {"deal": str(deal), "hands": dict(deal)}
