"""Inputs whose right answers come from outside this package: see cases/README.md."""

import csv
import json
from pathlib import Path

import pytest

import belot
import oracle
from strategies import PACK

CASES = Path(__file__).parent / "cases"
PUBLIC_LEGAL = Path(__file__).parents[2] / "shared" / "cases" / "public-legal.tsv"


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t"))
    assert found
    return found


def notation_cases():
    lines = (CASES / "notation.jsonl").read_text(encoding="utf-8").splitlines()
    return [(case["type"], case["text"], case["str"]) for case in map(json.loads, lines)]


@pytest.mark.parametrize(("kind", "text", "expected"), notation_cases())
def test_notation(kind, text, expected):
    build = getattr(belot, kind)
    if expected is None:
        with pytest.raises(belot.NotationError):
            build(text)
    else:
        assert str(build(text)) == expected


def test_every_cards_margin():
    for row in rows(CASES / "solve.tsv"):
        position = belot.Position(row["deal"], row["strain"], leader=row["leader"])
        position = position.play(row["played"])
        expected = {item[:2]: int(item[3:]) for item in row["margins"].split()}
        assert belot.solve_cards(position) == expected, row
        choose = max if position.turn.team == belot.Team("NS") else min
        assert belot.solve(position).margin == choose(expected.values()), row


def test_written_scores():
    for row in rows(CASES / "score.tsv"):
        contract = belot.Contract(row["strain"], row["declarer"], int(row["multiplier"]))
        points = int(row["points_ns"]), int(row["points_ew"])
        score = belot.score(contract, points, hanging=int(row["hanging"]), rules=row["rules"])
        expected = int(row["ns"]), int(row["ew"]), int(row["hanging_after"])
        assert (score.ns, score.ew, score.hanging) == expected, row


@pytest.mark.parametrize("preset", ["basic", "official"])
def test_declaration_points(preset):
    for row in rows(CASES / "declarations.tsv"):
        deal = belot.Deal(row["deal"])
        expected = int(row[f"{preset}_ns"]), int(row[f"{preset}_ew"])
        for strain in ("C", "S", "AT"):
            assert belot.declaration_points(deal, strain, rules=preset) == expected, row
        assert belot.declaration_points(deal, "NT", rules=preset) == (0, 0)


def deal_around(hand, trick, strain):
    """A deal in which South can start the trick and the next seat holds the hand's cards.

    It is an ending unless the hand has eight cards. Those who have played are given cards that
    allow what they played.
    """
    spare = [card for card in PACK if card not in hand and card not in trick]
    hands = {oracle.SEATS[len(trick)]: hand}

    def allowed(place):
        """The spare cards that this seat could hold beside the card it played."""
        if place > len(trick):
            return spare
        card, before = trick[place], tuple(trick[:place])
        return [
            other for other in spare if card in oracle.legal_cards({card, other}, before, strain)
        ]

    places = [place for place in range(4) if place != len(trick)]
    slots = [place for place in places for _ in range(len(hand) - (place < len(trick)))]
    choices = {place: allowed(place) for place in places}
    slot_of = {}

    def fill(slot, tried):
        for card in choices[slots[slot]]:
            if card not in tried:
                tried.add(card)
                if card not in slot_of or fill(slot_of[card], tried):
                    slot_of[card] = slot
                    return True
        return False

    assert all(fill(slot, set()) for slot in range(len(slots)))
    for place in places:
        held = [card for card, slot in slot_of.items() if slots[slot] == place]
        hands[oracle.SEATS[place]] = held + trick[place : place + 1]
    return hands


@pytest.mark.skipif(not PUBLIC_LEGAL.exists(), reason="these cases may not be redistributed")
def test_legal_cards_of_a_public_engine():
    for row in rows(PUBLIC_LEGAL):
        hand, trick = [str(card) for card in belot.Hand(row["hand"])], row["trick"].split()
        build = belot.Position if len(hand) == 8 else belot.Position.ending
        position = build(deal_around(hand, trick, row["strain"]), row["strain"], played=trick)
        assert set(map(str, position.legal_cards)) == set(row["legal"].split()), row
