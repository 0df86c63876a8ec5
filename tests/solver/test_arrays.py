"""Dealing and solving in arrays."""

import tracemalloc
from itertools import cycle

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import belot
import strategies
from belot.solver import arrays, tables as batch

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
LINE = [int(card) for card in belot.solve(belot.Position(DEAL, "H")).line]
MASKS = np.array([DEAL.masks] * 5, np.uint32)
PLAYED = np.array([LINE[:20]] * 5)


def padded(lines):
    played = np.full((len(lines), 33), -1)
    for row, line in zip(played, lines, strict=True):
        row[: len(line)] = [int(belot.Card(c) if isinstance(c, str) else c) for c in line]
    return played


def changed(array, row, column, value):
    array = array.astype(np.int64)
    array[row, column] = value
    return array


@settings(max_examples=60, deadline=None)
@given(st.lists(strategies.positions(), min_size=1, max_size=6), strategies.rules)
def test_arrays_agree_with_positions(drawn, rules):
    positions = [
        belot.Position(p.deal, p.strain, leader=p.leader, played=p.played, rules=rules)
        for p in drawn
    ]
    masks, strains = [p.deal.masks for p in positions], [int(p.strain) for p in positions]
    terms = {
        "leader": np.array([int(p.leader) for p in positions]),
        "played": padded([p.played for p in positions]),
        "rules": rules,
    }
    margins = belot.solve_array(masks, strains, **terms)
    assert margins.tolist() == [belot.solve(position).margin for position in positions]
    for row, position in zip(
        belot.solve_cards_array(masks, strains, **terms), positions, strict=True
    ):
        expected = {int(card): margin for card, margin in belot.solve_cards(position).items()}
        assert row.tolist() == [expected.get(number) for number in range(32)]


def test_declarations_and_belots_count():
    end = belot.solve(belot.Position(DEAL, "AT")).end
    assert end.belots
    assert any(belot.declaration_points(DEAL, "AT"))
    played = padded([end.played[:count] for count in range(32)])
    margins = belot.solve_array([DEAL.masks] * 32, "AT", played=played)
    assert margins.tolist() == [end.points.ns - end.points.ew] * 32


@pytest.mark.parametrize("threads", [1, 3])
def test_masks_are_those_of_deals_across_chunks(threads, monkeypatch):
    monkeypatch.setattr(arrays, "_DEALT_PER_THREAD", 300)
    terms = {"seed": -7, "hands": {"S": "J9..A."}}
    masks = belot.deal_masks(1000, **terms, threads=threads)
    assert (masks.dtype, masks.shape) == (np.uint32, (1000, 4))
    assert list(map(belot.Deal.from_masks, masks)) == list(belot.deals(1000, **terms))


@pytest.mark.parametrize("threads", [1, 3])
def test_results_keep_their_order_across_chunks(threads, monkeypatch):
    monkeypatch.setattr(arrays, "POSITIONS_PER_THREAD", 2)
    monkeypatch.setattr(batch, "DEALS_PER_THREAD", 2)
    masks = belot.deal_masks(9, seed=1)
    terms = {"strains": ["C", "AT"], "threads": threads}
    tables = belot.tables(masks, leader=cycle("NE"), **terms)
    assert tables == belot.tables(belot.deals(9, seed=1), leader=cycle("NE"), **terms)
    margins = belot.solve_array(masks, "AT", leader=cycle("NE"), threads=threads)
    assert margins.tolist() == tables.margins[:, 1].tolist()


def test_arrays_may_be_of_any_integer_type_and_layout():
    masks = belot.deal_masks(4, seed=2)
    expected = belot.solve_array(masks, [2, 5, 2, 5], leader="E").tolist()
    for same in (masks.astype(">u8"), np.asfortranarray(masks), masks.repeat(2, axis=0)[::2]):
        strains = np.array(["H", "AT", "♥", "AT"])
        assert belot.solve_array(same, strains, leader=[belot.Seat("E")] * 4).tolist() == expected


def test_an_array_of_text_is_still_a_list_of_deals():
    assert belot.tables(np.array([str(DEAL)])) == belot.tables(MASKS[:1])
    assert len(belot.tables(np.array([]))) == 0


def test_deals_take_their_leaders_from_an_array_as_masks_do():
    terms = {"leader": np.array([1, 2]), "strains": "H"}
    assert belot.tables([DEAL, DEAL], **terms) == belot.tables(MASKS[:2], **terms)
    with pytest.raises(belot.BelotError, match=r"leader\[1\]: 4 is not from 0 to 3"):
        belot.tables([DEAL, DEAL], leader=np.array([1, 4]))


def test_no_rows_give_no_results():
    masks = belot.deal_masks(0)
    assert belot.solve_array(masks, [], played=np.empty((0, 8), int)).shape == (0,)
    assert belot.solve_cards_array(masks, "H").mask.shape == (0, 32)
    assert belot.tables(masks).margins.shape == (0, 6)


@pytest.mark.parametrize("solve", [belot.solve_array, belot.solve_cards_array])
@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"masks": MASKS[0]}, r"masks must have the shape \(n, 4\), not \(4,\)"),
        ({"masks": MASKS.T}, r"masks must have the shape \(n, 4\), not \(4, 5\)"),
        ({"masks": MASKS / 1}, "masks must be an array of whole numbers .* not of float64"),
        ({"masks": [str(DEAL)]}, "masks must be an array of whole numbers .* not of text"),
        ({"masks": changed(MASKS, 3, 0, -5)}, r"masks\[3\]: -5 is not from 0 to"),
        ({"masks": changed(MASKS, 3, 0, DEAL.masks[0] + 2**32)}, r"masks\[3\]: \d+ is not from"),
        ({"masks": changed(MASKS, 3, 0, DEAL.masks[0] | 1)}, r"masks\[3\]: 7C is in both North's"),
        ({"masks": [[1, 2, 4, 8]], "played": None}, r"masks\[0\]: 28 cards are missing"),
        ({"strain": [2, 2, 2, 6, 2]}, r"strain\[3\]: 6 is not from 0 to 5"),
        ({"strain": list("HHHZH")}, r"strain\[3\]: 'Z' is not a strain"),
        ({"strain": [2, 2]}, "strain has 2 rows, but masks has 5"),
        ({"leader": np.zeros((5, 1), int)}, r"leader must have the shape \(n,\)"),
        ({"leader": np.zeros(5, bool)}, "not of bool"),
        ({"leader": ["S", "S"]}, "leader has 2 rows"),
        ({"leader": list("SSSES")}, r"played\[3\]: East is on turn and does not hold"),
        ({"played": PLAYED[0]}, r"played must have the shape \(n, k\)"),
        ({"played": PLAYED[:1]}, "played has 1 row, but masks has 5"),
        ({"played": [[1], [1], [1], [1, 2], [1]]}, r"played\[3\]: the rows differ"),
        ({"played": np.ma.masked_equal(PLAYED, LINE[19])}, "played has masked items"),
        ({"played": changed(PLAYED, 3, 19, 255)}, r"played\[3\]: 255 is not from -1 to 31"),
        ({"played": changed(PLAYED, 3, 4, -1)}, r"played\[3\]: a card follows the padding"),
        ({"played": changed(PLAYED, 3, 9, LINE[0])}, r"played\[3\]: .* played already"),
        ({"played": padded([[], [], [], ["JD", "AC"], []])}, r"played\[3\]: East must follow"),
        ({"played": padded([[], [], [], LINE, []])}, r"played\[3\]: the position is finished"),
        ({"played": padded([[], [], [], [*LINE, 0], []])}, r"played\[3\]: .*last trick is over"),
    ],
)
def test_bad_input_is_refused_with_its_row_before_any_solving(solve, wrong, message, monkeypatch):
    monkeypatch.setattr(arrays, "_CHECKED_AT_ONCE", 2)
    monkeypatch.setattr(arrays, "_solve", lambda *_: pytest.fail("solving began"))
    with pytest.raises(belot.BelotError, match=message):
        solve(**{"masks": MASKS, "strain": "H", "played": PLAYED} | wrong)


def test_a_bad_row_keeps_the_class_of_its_error():
    with pytest.raises(belot.IllegalMoveError):
        belot.solve_array(MASKS, "H", played=PLAYED[:, 1:].astype(np.uint8))
    with pytest.raises(belot.NotationError, match=r"masks\[4\]"):
        belot.tables(changed(MASKS, 4, 1, 0))


@pytest.mark.parametrize("solve", [belot.solve_array, belot.solve_cards_array])
def test_memory_beside_the_inputs_and_results_does_not_grow(solve):
    def peak(count):
        masks, played = MASKS[:1].repeat(count, axis=0), np.array([LINE[:28]] * count)
        tracemalloc.start()
        try:
            margins = solve(masks, "H", played=played, threads=1)
            return (
                tracemalloc.get_traced_memory()[1] - margins.nbytes - np.ma.getmask(margins).nbytes
            )
        finally:
            tracemalloc.stop()

    assert peak(200_000) < 1.1 * peak(20_000) + 1000


def test_progress_counts_rows(capsys):
    belot.solve_cards_array(MASKS, "H", played=PLAYED, progress=True)
    belot.tables(MASKS[:3], strains="H", progress=True)
    bars = capsys.readouterr().err
    assert "5/5" in bars
    assert "3/3" in bars


def test_more_hanging_points_than_a_cards_value_can_hold_are_refused():
    terms = {"played": PLAYED, "goal": "score"}
    contract = belot.Contract("H", "S", 4)
    assert abs(belot.solve_cards_array(MASKS, contract, hanging=30_000, **terms)).min() > 30_000
    with pytest.raises(belot.BelotError, match="hanging must be at most 30,000"):
        belot.solve_cards_array(MASKS, contract, hanging=30_001, **terms)
