"""Weighing sampled deals by what the other seats did."""

from statistics import fmean

import pytest

import belot
from games import play_round

HAND = "T87.QT.J9.K"


def share(view, holds, weighted=True, count=500):
    return fmean(map(holds, belot.sample(view, count, seed=1, weighted=weighted)))


@pytest.mark.parametrize(
    "view",
    [
        belot.View("N", "T87.QT..", calls="pass H"),
        belot.View("S", HAND, calls="pass H pass pass pass"),
    ],
)
def test_a_bidder_probably_holds_the_jack(view):
    def holds(deal):
        return "JH" in deal["E"]

    assert share(view, holds, weighted=False) < 0.4 < 0.6 < share(view, holds)


def test_a_seat_that_declared_nothing_probably_has_nothing():
    view = belot.View("S", HAND, calls="pass H pass pass pass", played="JD 7D AD QD")

    def could_declare(deal):
        return belot.declaration_points(deal, "H") != (0, 0)

    assert share(view, could_declare, weighted=False) > 0.3
    assert 0 < share(view, could_declare, count=3000) < 0.05  # It is about one deal in 170.


def test_a_king_without_a_belot_probably_has_no_queen():
    view = belot.View("S", "T87.87.J9.K", calls="pass pass H pass pass pass", played="7H KH")

    def holds(deal):
        return "QH" in deal["E"]

    assert share(view, holds) < 0.03 < 0.15 < share(view, holds, weighted=False)


def test_a_ten_thrown_under_the_opponents_ace_was_probably_bare():
    view = belot.View("S", "A7.QT.J9.K7", calls="NT pass pass pass", played="AS TS")

    def is_bare(deal):
        return sum(str(card.suit) == "S" for card in deal["E"]) == 1

    assert share(view, is_bare, weighted=False) < 0.2 < 0.6 < share(view, is_bare)


def test_weights_point_to_where_the_cards_really_are():
    placed = {True: [], False: []}
    player = belot.bot("heuristic")
    for seed in range(12):
        round = play_round((player, player), belot.Round(seed=seed))
        view = belot.Round(seed=seed).call(round.auction.calls)
        if round.contract:
            view = view.play(round.played[:12]).view("S")
            for weighted, counts in placed.items():
                for deal in belot.sample(view, 20, seed=1, weighted=weighted):
                    counts.append(len(set(deal["E"]) & set(round.deal["E"])))
    assert fmean(placed[True]) > fmean(placed[False]) + 0.2
