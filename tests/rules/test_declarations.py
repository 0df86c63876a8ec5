"""Runs and fours."""

import pytest
from hypothesis import given, settings

import belot
import oracle
import strategies


@settings(max_examples=200)
@given(strategies.deals(), strategies.strains, strategies.rules)
def test_points_follow_the_oracle(deal, strain, rules):
    expected = oracle.Play.start(deal, str(strain), "S", rules).points
    assert belot.declaration_points(deal, strain, rules=rules) == expected
    assert belot.Position(deal, strain, rules=rules).points == expected


def test_a_card_serves_once():
    deal = next(belot.deals(1, seed=1, hands={"S": "K8.K.AKQ.K7"}))
    assert [item.name for item in belot.Position(deal, "H").declarations["S"]] == ["four kings"]
    others_quiet = {seat: [] for seat in "NEW"}
    assert belot.Position(deal, "H", declarations=others_quiet).points == (100, 0)


@pytest.mark.parametrize(
    ("text", "kind", "points", "name"),
    [
        ("♥J109", "tierce", 20, "tierce to J♥"),
        ("7C 8C 9C TC", "fifty", 50, "fifty to 10♣"),
        ("AKQJT9...", "hundred", 100, "hundred to A♠"),
        ("Q.Q.Q.Q", "four", 100, "four queens"),
        ("9.9.9.9", "four", 150, "four nines"),
        ("J.J.J.J", "four", 200, "four jacks"),
    ],
)
def test_kinds(text, kind, points, name):
    declaration = belot.Declaration(text)
    assert (declaration.kind, declaration.points, declaration.name) == (kind, points, name)
    assert belot.Declaration(declaration.cards) == declaration


@pytest.mark.parametrize("text", ["8.8.8.8", "KH QH", "7H 8H TH", "KC AC 7D", "987.A..", "..."])
def test_other_cards_are_no_declaration(text):
    with pytest.raises(belot.NotationError, match="not a declaration"):
        belot.Declaration(text)
