"""Values as plain data: card numbers, masks and JSON."""

import json

import numpy as np
import pytest

import belot
from belot.display.forms import to_json
from games import DEAL


def test_cards_hands_and_deals_as_numbers():
    assert [int(belot.Card(card)) for card in ("7C", "JH", "AS")] == [0, 20, 31]
    assert belot.Hand("A.J..7").mask == 1 << 31 | 1 << 20 | 1
    deal = belot.Deal(DEAL)
    assert deal.masks == tuple(deal[seat].mask for seat in "SENW")
    again = belot.Deal.from_masks(np.array(deal.masks, np.uint32))
    assert (again, str(again)) == (deal, DEAL)


@pytest.mark.parametrize(
    ("masks", "cause"),
    [
        ((0xFF, 0xFF00, 0xFF0000), "four masks"),
        ((0xFF, 0xFF, 0xFF0000, 0xFF000000), "in both"),
        ((0xFF, 0xFF00, 0xFF0000, -1), "at least 0"),
        ((0xFF, 0xFF00, 0xFF0000, 0xFF << 32), "at most"),
        ((255.0, 0xFF00, 0xFF0000, 0xFF000000), "whole number"),
    ],
)
def test_masks_that_are_no_deal_are_refused(masks, cause):
    with pytest.raises(belot.BelotError, match=cause):
        belot.Deal.from_masks(masks)


def test_a_view_and_an_auction_as_json():
    round = belot.Round(deal=DEAL, calls="H pass pass pass", played="JD")
    view, auction = json.loads(json.dumps(to_json([round.view("E"), round.auction])))
    assert (view["hand"], view["played"], view["legal_cards"]) == (
        "KQ.AJ9.87.A",
        ["JD"],
        ["7D", "8D"],
    )
    assert auction["calls"] == view["calls"] == ["H", "pass", "pass", "pass"]
    assert auction["contract"] == {"strain": "H", "declarer": "S", "multiplier": 1}
