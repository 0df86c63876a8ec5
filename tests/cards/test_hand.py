"""What a hand tells about itself."""

import numpy as np
import pytest
from hypothesis import given, settings

import belot
import strategies

HAND = belot.Hand("AJ9.K..QJT9")


def test_suits_are_hands():
    assert [str(HAND[suit]) for suit in "SHDC"] == ["AJ9...", ".K..", "...", "...QJT9"]
    assert HAND["купа"] == HAND[belot.Strain("H")] == belot.Hand("KH")
    assert HAND.shape == (3, 1, 0, 4)
    with pytest.raises(belot.BelotError, match="no trumps is not one"):
        HAND["NT"]


def test_points_depend_on_the_strain():
    assert [HAND.points(strain) for strain in strategies.STRAINS] == [64, 32, 32, 64, 64, 96]


@settings(max_examples=60)
@given(strategies.deals(), strategies.rules)
def test_declarations_are_those_of_a_position_under_any_rules(deal, rules):
    declared = belot.Position(deal, "H", rules=rules).declarations
    assert {seat: hand.declarations for seat, hand in deal.items()} == dict(declared)


def test_a_part_of_a_hand_has_declarations_too():
    assert HAND["C"].declarations == (belot.Declaration("9C TC JC QC"),)
    assert HAND["S"].declarations == ()


def test_suits_do_not_make_a_hand_a_sequence():
    hands = [HAND, HAND["S"]]
    assert np.array(hands).tolist() == hands
    assert np.random.default_rng(1).choice([HAND, HAND]) == HAND
    assert list(reversed(HAND)) == list(HAND)[::-1]
