"""The core's list of every deal that fits."""

from itertools import combinations

import numpy as np
import pytest

from belot import _core

PACK = 2**32 - 1
ANYTHING = (PACK,) * 4
SILENT, TIERCE = ([], []), ([], [0])
# South has the clubs and East the diamonds. North and West share the hearts and spades.
FIXED = (0xFF, 0xFF00, 0, 0)


def splits():
    for cards in combinations(range(16, 32), 8):
        north = sum(1 << card for card in cards)
        yield (*FIXED[:2], north, 0xFFFF0000 - north)


def has_a_run(hand):
    return any(hand >> card & 7 == 7 for card in range(32) if card % 8 < 6)


def test_every_deal_is_listed_once():
    deals = _core.Sampler(FIXED, ANYTHING).all()
    assert (deals.shape, deals.dtype) == ((12_870, 4), np.uint32)
    assert sorted(map(tuple, deals.tolist())) == sorted(splits())


def test_an_announcement_heard_by_kind_narrows_the_list():
    sampler = _core.Sampler.with_announcements(FIXED, ANYTHING, [SILENT, SILENT, TIERCE, SILENT])
    expected = sorted(deal for deal in splits() if has_a_run(deal[2]))
    assert 0 < sampler.count == len(expected) < 12_870
    assert sorted(map(tuple, sampler.all().tolist())) == expected


def test_the_list_is_empty_when_no_deal_fits():
    four_jacks = ([], [5])
    by_kind = _core.Sampler.with_announcements(
        FIXED, ANYTHING, [SILENT, SILENT, four_jacks, SILENT]
    )
    assert by_kind.all().shape == _core.Sampler(FIXED, (0,) * 4).all().shape == (0, 4)


def test_too_many_deals_are_refused():
    with pytest.raises(ValueError, match="more than 33554432 deals fit"):
        _core.Sampler((0,) * 4, ANYTHING).all()
