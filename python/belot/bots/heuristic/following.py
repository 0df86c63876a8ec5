"""The club player's second, third and fourth cards of a trick."""

from belot.bots.heuristic.outlook import Outlook
from belot.bots.heuristic.ranking import suit_mask

_POINTS_PER_CARD_TO_COME = 3
_WORTH_OF_THE_LEAD = 8


def follow(outlook: Outlook) -> int:
    """The card that gains most in this trick, less what the hand loses by parting with it.

    That wins as cheaply as is safe, fattens the partner's tricks, starves the opponents' and
    keeps masters and their guards.
    """
    cards = outlook.trick
    on_table = sum(outlook.ranking.points[card] for card in cards)
    stake = on_table + _WORTH_OF_THE_LEAD + _POINTS_PER_CARD_TO_COME * (3 - len(cards))

    def merit(card: int) -> tuple[float, int]:
        gain = (2 * _chance_of_trick(outlook, card) - 1) * (stake + outlook.ranking.points[card])
        return gain - outlook.cost_of_spending(card), outlook.ranking.above[card].bit_count()

    return max(outlook.legal, key=merit)


def _chance_of_trick(outlook: Outlook, card: int) -> float:
    """The chance that the team takes the trick after this card."""
    cards, best = outlook.trick, outlook.best
    led, is_ours = suit_mask(cards[0]), outlook.winner == outlook.partner
    if outlook.ranking.beaten_by[best] >> card & 1:
        best, is_ours = card, True
    if len(cards) == 3:
        return float(is_ours)

    next_seat = outlook.opponents[0]
    stands = 1 - outlook.overtakes(next_seat, best, led)
    if len(cards) == 2:
        return stands * is_ours
    partner_beats_it = outlook.overtakes(outlook.partner, best, led)
    # When both of the last two seats can beat the card, either may have the stronger one.
    contested = (1 - stands) * partner_beats_it * _share_of_contests(outlook, best, led)
    return stands * (1.0 if is_ours else partner_beats_it) + contested


def _share_of_contests(outlook: Outlook, best: int, led: int) -> float:
    stronger = (outlook.ranking.beaten_by[best] & outlook.out & led).bit_count()
    return 0.15 if stronger == 1 else 0.5
