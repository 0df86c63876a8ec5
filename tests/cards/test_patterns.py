"""Hand patterns in `deals`, `deal_masks` and `belot deal`."""

from collections import Counter

import numpy as np
import pytest

import belot
from command import run

PATTERN = {"S": "J9x.Ax..", "N": "xx..."}


def test_an_x_is_drawn_before_the_rest_of_the_hand():
    masks = belot.deal_masks(20_000, seed=1, hands={"S": "J9x.AKQ.A."})
    # One place is left, for one of 25 cards, of which 5 are spades.
    lengths = Counter((int(mask) >> 24).bit_count() for mask in masks[:, 0])
    assert lengths.keys() == {3, 4}
    assert lengths[4] / len(masks) == pytest.approx(5 / 25, abs=0.01)
    spades = Counter(int(mask) >> 24 for mask in masks[:, 0] if (int(mask) >> 24).bit_count() == 3)
    assert len(spades) == 6
    assert max(spades.values()) < 1.15 * min(spades.values())


@pytest.mark.parametrize("where", [None, lambda deal: len(deal["E"]["S"]) == 2])
def test_deals_and_masks_agree(where):
    deals = list(belot.deals(300, seed=2, hands=PATTERN, where=where))
    assert all(len(deal["S"]["H"]) >= 2 and len(deal["N"]["S"]) >= 2 for deal in deals)
    masks = belot.deal_masks(300, seed=2, hands=PATTERN, where=where)
    assert np.array_equal(masks, [deal.masks for deal in deals])


@pytest.mark.parametrize("text", ["J9X.AX..", "♠J9x ♥Ax", "♥ A x ♠ J 9 x", "J9\u0445.A\u0445.-.-"])
def test_a_pattern_has_several_spellings(text):
    assert list(belot.deals(3, seed=1, hands={"S": text})) == list(
        belot.deals(3, seed=1, hands={"S": "J9x.Ax.."})
    )


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ({"S": "J9xx.Axx.xx."}, "South's pattern has 9 cards"),
        ({"S": "J9xxx...", "N": "Axxx..."}, "6 x in spades, but at most 5"),
        ({"S": "J9x...", "N": "Jx..."}, "JS is in both"),
        ({"S": "JJx..."}, "JS is given twice"),
        ({"S": "J9x.Ax"}, "not a hand pattern"),
    ],
)
def test_an_impossible_pattern_is_refused(hands, cause):
    for call in (belot.deals, belot.deal_masks):
        with pytest.raises(belot.NotationError, match=cause):
            call(1, hands=hands)
    with pytest.raises(belot.NotationError, match=cause):
        belot.study(hands)


def test_the_command_takes_patterns():
    out = run("deal", "-n", 3, "--seed", 2, "--hand", "S:J9x.Ax..", "--hand", "N=xx...").out
    assert out.splitlines() == list(map(str, belot.deals(3, seed=2, hands=PATTERN)))
