"""Agreement with colver, a solver of French Belote, whose play in a suit is the same as ours."""

from random import Random

import pytest

import belot
from strategies import SEATS, play_randomly

colver = pytest.importorskip("colver")

SUITS = "SHDC"
DEALER = SEATS.index("W")
NO_DECLARATIONS = {seat: [] for seat in SEATS}


def number(card):
    return 8 * SUITS.index(str(card.suit)) + "789JQKTA".index(card.rank)


def dealt(deal):
    return colver.Env.deal_with_hands(DEALER, [list(map(number, deal[seat])) for seat in SEATS])


def has_belot(deal, suit):
    return any("K" + suit in hand and "Q" + suit in hand for hand in deal.values())


def is_clear_of_capots(ns_points):
    """Its 0 may be a capot or a worthless trick, so only the points between are comparable."""
    return 0 < ns_points < 162


def test_full_deals():
    compared = 0
    for deal in belot.deals(12, seed=1):
        for suit, (ns, ew) in zip(SUITS, dealt(deal).solve_all_suits()["suits"], strict=True):
            if is_clear_of_capots(ns) and not has_belot(deal, suit):
                position = belot.Position(deal, suit, leader="S", declarations=NO_DECLARATIONS)
                assert belot.solve(position).points == (ns, ew), position
                compared += 1
    assert compared >= 25


def test_every_card_in_the_middle_of_play():
    random, compared = Random(2), 0
    for deal in belot.deals(200, seed=2):
        suit = random.choice(SUITS)
        if has_belot(deal, suit):
            continue
        position = belot.Position(deal, suit, leader="S", declarations=NO_DECLARATIONS)
        position = play_randomly(position, random.randrange(8, 24), random)
        peer = dealt(deal)
        peer.set_contract(SUITS.index(suit), 80, 0, 0)
        peer.set_phase_playing()
        for card in position.played:
            peer.step(number(card))
        theirs = dict(map(tuple, peer.solve_scores()["scores"]))
        ours = {number(card): margin for card, margin in belot.solve_cards(position).items()}
        assert ours.keys() == theirs.keys(), position
        for card, ns in theirs.items():
            if is_clear_of_capots(ns):
                assert ours[card] == 2 * ns - 162, position
                compared += 1
    assert compared >= 200
