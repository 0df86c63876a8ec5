"""The club player's lead: the first habit that applies, in the order a club would teach them."""

from belot.bots.heuristic.outlook import Outlook
from belot.bots.heuristic.ranking import SUIT_MASKS, numbers_of, suit_mask

_SAFE = 0.6


def lead(outlook: Outlook) -> int:
    """The card to open a trick with."""
    habits = (
        (_draw_trumps, _cash_a_master, _give_a_ruff)
        if outlook.ranking.ruffs
        else (_run_a_suit, _establish_a_suit, _cash_a_master)
    )
    for habit in habits:
        card = habit(outlook)
        if card is not None:
            return card
    return max(outlook.legal, key=lambda card: _merit_of_exit(outlook, card))


def _draw_trumps(outlook: Outlook) -> int | None:
    """Declarers pull the opponents' trumps; defenders only do so when they have the upper hand."""
    trumps = outlook.ranking.strongest_first(outlook.hand & outlook.ranking.ruffs)
    against = (outlook.theirs & outlook.ranking.ruffs).bit_count()
    if not trumps or not against:
        return None
    is_declaring = outlook.declarer in (outlook.seat, outlook.partner)
    if outlook.is_master(trumps[0]):
        return trumps[0] if is_declaring or len(trumps) >= against else None
    if outlook.declarer == outlook.seat and len(trumps) >= 3 and against >= 2:
        return trumps[-1]
    is_first_round = not any(led & outlook.ranking.ruffs for led in outlook.led)
    if outlook.declarer == outlook.partner and is_first_round:
        return trumps[-1]
    return None


def _cash_a_master(outlook: Outlook) -> int | None:
    """Take a side master that is unlikely to be ruffed, the best supported first."""
    masters = [
        card
        for card in numbers_of(outlook.hand & ~outlook.ranking.ruffs)
        if outlook.is_master(card) and _chance_to_stand(outlook, card) >= _SAFE
    ]

    def order(card: int) -> tuple[float, int, int]:
        length = (outlook.hand & suit_mask(card)).bit_count()
        return _chance_to_stand(outlook, card), length, outlook.ranking.points[card]

    return max(masters, key=order, default=None)


def _give_a_ruff(outlook: Outlook) -> int | None:
    """Lead a suit that the partner has shown out of, while the partner may have trumps."""
    partners = outlook.possible[outlook.partner]
    if outlook.holds_any(outlook.partner, outlook.ranking.ruffs) < _SAFE:
        return None
    for suit in SUIT_MASKS:
        holding = outlook.hand & suit & ~outlook.ranking.ruffs
        if holding and not partners & suit and outlook.possible[outlook.opponents[1]] & suit:
            return outlook.ranking.strongest_first(holding)[-1]
    return None


def _run_a_suit(outlook: Outlook) -> int | None:
    """Play from the top a suit with two masters, a long one, or one that nobody else can stop."""
    for cards in _holdings_longest_first(outlook):
        masters = sum(map(outlook.is_master, cards))
        out = (outlook.theirs & suit_mask(cards[0])).bit_count()
        if masters >= 2 or (masters and (len(cards) >= 4 or out <= 1)):
            return cards[0]
    return None


def _establish_a_suit(outlook: Outlook) -> int | None:
    """Drive out the one card that stops a suit, while the other suits still have their masters."""
    if outlook.hand.bit_count() <= 3:
        return None
    for cards in _holdings_longest_first(outlook):
        stronger = [(outlook.ranking.above[card] & outlook.out).bit_count() for card in cards]
        if stronger[:2] == [1, 1]:
            return cards[stronger.count(1) - 1]
        if stronger[0] == 1 and len(cards) >= 2:
            return cards[-1]
    return None


def _merit_of_exit(outlook: Outlook, card: int) -> float:
    """With nothing to cash, lead what costs least, towards the partner if possible."""
    suit, ranks = suit_mask(card), outlook.ranking
    stands = _chance_to_stand(outlook, card)
    master = ranks.strongest_first((outlook.out | outlook.hand) & suit)[0]
    ours = stands + (1 - stands) * outlook.holds_any(outlook.partner, 1 << master)
    merit = (2 * ours - 1) * (ranks.points[card] + 12) - outlook.cost_of_spending(card)

    holding = ranks.strongest_first(outlook.hand & suit)
    if len(holding) > 1 and (ranks.above[holding[0]] & outlook.out).bit_count() == 1:
        merit -= 2  # A guarded second-best card does better when somebody else leads its suit.
    if len(holding) == 1 and outlook.hand & ranks.ruffs & ~suit and outlook.out & suit:
        merit += 3  # The next round can be ruffed.
    if suit & ranks.ruffs:
        merit -= 8  # Trumps that are not worth drawing are kept for ruffing.
    if outlook.led[outlook.partner] & suit:
        merit += 3
    if outlook.shed[outlook.partner] & suit:
        merit -= 5  # The partner threw this suit away, and so has nothing in it.
    return merit


def _chance_to_stand(outlook: Outlook, card: int) -> float:
    first, second = (outlook.overtakes(seat, card, suit_mask(card)) for seat in outlook.opponents)
    return (1 - first) * (1 - second)


def _holdings_longest_first(outlook: Outlook) -> list[list[int]]:
    holdings = (outlook.ranking.strongest_first(outlook.hand & suit) for suit in SUIT_MASKS)
    return sorted(filter(None, holdings), key=len, reverse=True)
