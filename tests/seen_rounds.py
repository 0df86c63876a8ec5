"""Rounds stopped at any moment, and rounds that look the same from one seat."""

from hypothesis import strategies as st

import belot
import strategies


@st.composite
def rounds(draw, quiet=True):
    """Rounds of random legal moves. If `quiet`, some declarations and belots are withheld."""
    random, deal = draw(strategies.randoms), draw(strategies.deals())
    round = belot.Round(
        draw(strategies.seats),
        deal=deal,
        rules=draw(strategies.rules),
        hanging=draw(st.sampled_from([0, 11])),
    )
    moves = random.randrange(45)
    while moves and round.is_bidding:
        round = round.call("pass" if random.random() < 0.6 else random.choice(round.legal_calls))
        moves -= 1
    if round.contract is None:
        return round
    if quiet:
        round = _keeping_quiet(round, random)
    return strategies.play_randomly(round, min(moves, 32), random)


def _keeping_quiet(round, random):
    for seat, declarations in round.position.declarations.items():
        round = round.declare(seat, *(one for one in declarations if random.random() < 0.7))
    for suit in belot_suits(round.deal, round.contract.strain):
        if random.random() < 0.3:
            round = round.withhold_belot(suit)
    return round


def belot_suits(deal, strain):
    """The trump suits whose king and queen are in one hand."""
    return [
        suit
        for suit in "CDHS"
        if str(strain) in (suit, "AT")
        and any("K" + suit in hand and "Q" + suit in hand for hand in deal.values())
    ]


def replayed(view, deal):
    """The view's calls, cards and announcements, made again on another deal."""
    fives = {seat: list(hand)[:5] for seat, hand in deal.items()}
    if view.contract is None:
        fives[view.seat] = view.hand
    round = belot.Round(
        view.dealer, deal=deal, bidding_hands=fives, rules=view.rules, hanging=view.hanging
    ).call(view.calls)
    if view.contract is None:
        return round
    for seat, declarations in view.declarations.items():
        round = round.declare(seat, *(declarations or view.heard[seat]))
    announced = {str(card.suit) for _, card in view.belots}
    for suit in sorted(set(belot_suits(deal, view.contract.strain)) - announced):
        round = round.withhold_belot(suit)
    return round.play(view.played)
