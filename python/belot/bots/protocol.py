"""Converts a view to and from the JSON object that a bot program receives."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from belot.cards.card import mask_of
from belot.cards.declarations import Declaration
from belot.game.view import View, seen_play
from belot.records.fields import parse_rules
from belot.rules.declarations import Announcement


def view_json(view: View) -> dict[str, object]:
    """Everything that the seat knows, and its legal moves, as JSON data."""
    contract, totals = view.contract, view.totals
    return {
        "seat": str(view.seat),
        "hand": str(view.hand),
        "dealer": str(view.dealer),
        "calls": _texts(view.calls),
        "played": _texts(view.played),
        "declarations": {str(seat): _texts(shown) for seat, shown in view.declarations.items()},
        "heard": {str(seat): _texts(kinds) for seat, kinds in view.heard.items()},
        "belots": [_texts(belot) for belot in view.belots],
        "quiet_belots": _texts(seen_play(view).quiet_belots() if contract else ()),
        "rules": str(view.rules),
        "hanging": view.hanging,
        "totals": totals and {"ns": totals.ns, "ew": totals.ew},
        "contract": contract
        and {
            "strain": str(contract.strain),
            "declarer": str(contract.declarer),
            "multiplier": contract.multiplier,
        },
        "turn": view.turn and str(view.turn),
        "legal_calls": _texts(view.legal_calls),
        "legal_cards": _texts(view.legal_cards),
    }


def _texts(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


def view_from_json(data: Mapping[str, Any]) -> View:
    """The inverse of `view_json`. The data is checked like any arguments of `View`."""
    declarations = {}
    for seat, shown in data["declarations"].items():
        known = Announcement.of(mask_of(Declaration(cards).cards) for cards in shown)
        unshown = Counter(data["heard"][seat]) - Counter(known.kinds)
        declarations[seat] = [*shown, *unshown.elements()]
    plain = "seat hand dealer calls played belots quiet_belots hanging"
    return View(
        **{name: data[name] for name in plain.split()},
        declarations=declarations,
        rules=parse_rules(data["rules"]),
        totals=data["totals"] and (data["totals"]["ns"], data["totals"]["ew"]),
    )
