"""The `heuristic` bot: it bids by a point count, and plays by rules of thumb with no search.

Its rules are in `src/styles/`, where rollouts use them too. It is the baseline for the other bots,
so its choices must never change.
"""

from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.game.view import View, info_set_of, seen_play
from belot.rules.bidding import stages


def choose(view: View) -> Call | Card:
    """The move of the seat on turn. It uses no randomness."""
    if view.is_bidding:
        return CALLS[info_set_of(view).heuristic_move(stages(), None)]
    return CARDS[info_set_of(view).heuristic_move(stages(), seen_play(view).knowledge.possible)]
