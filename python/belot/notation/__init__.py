"""Every spelling that people use, read into the small integers of `_core`."""

from belot.notation.cards import parse_card, parse_cards, parse_hand
from belot.notation.deals import parse_hands
from belot.notation.names import parse_call, parse_calls, parse_seat, parse_strain, parse_team
from belot.notation.text import clean

__all__ = [
    "clean",
    "parse_call",
    "parse_calls",
    "parse_card",
    "parse_cards",
    "parse_hand",
    "parse_hands",
    "parse_seat",
    "parse_strain",
    "parse_team",
]
