"""`solve_many` and `tables` on this process's threads."""

import inspect
import pickle
import sys
import tracemalloc
from itertools import cycle, islice

import numpy as np
import pytest

import belot
from belot.solver import tables as batch

DEALS = list(belot.deals(5, seed=1))
STRAINS = ["C", "D", "H", "S", "NT", "AT"]


def late(deal, strain, cards=16):
    position = belot.Position(deal, strain)
    for _ in range(cards):
        position = position.play(position.legal_cards[0])
    return position


POSITIONS = [late(deal, strain) for deal in DEALS for strain in STRAINS]


@pytest.fixture(scope="module")
def solved():
    return belot.tables(DEALS, leader="E", rules="official")


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_margins_are_those_of_solve_in_order_across_chunks(threads):
    margins = belot.solve_many(islice(cycle(POSITIONS), 3900), threads=threads)
    assert margins.tolist() == [belot.solve(position).margin for position in POSITIONS] * 130


@pytest.mark.parametrize("threads", [1, 3])
def test_tables_are_those_of_table_across_chunks(threads, monkeypatch):
    monkeypatch.setattr(batch, "DEALS_PER_THREAD", 1)
    found = belot.tables(map(str, DEALS), leader="E", rules="official", threads=threads)
    assert list(found) == [belot.table(deal, leader="E", rules="official") for deal in DEALS]


def test_arrays_hold_the_numbers_of_the_tables(solved):
    assert solved.margins.tolist() == [[t[s].margin for s in STRAINS] for t in solved]
    assert solved.points.tolist() == [[list(t[s].points) for s in STRAINS] for t in solved]


def test_each_deal_may_have_its_own_leader():
    found = belot.tables(DEALS[:3], leader=cycle("NW"))
    assert list(found) == [belot.table(d, leader=s) for d, s in zip(DEALS, "NWN", strict=False)]


def test_empty_batches_keep_their_shapes_and_types(solved):
    assert belot.solve_many([]).shape == (0,)
    assert belot.tables([]).margins.shape == (0, 6)
    assert belot.tables([]).to_pandas().shape == (0, 12)
    assert belot.tables([]).to_pandas().dtypes.equals(solved.to_pandas().dtypes)


def test_the_frame_has_a_row_for_each_deal_and_strain(solved):
    frame = solved.to_pandas()
    assert frame["margin"].tolist() == solved.margins.ravel().tolist()
    assert frame["capot"].notna().any()
    for line in frame.itertuples():
        table = solved[line.deal]
        row = table[line.strain]
        assert (line.hands, line.leader) == (str(table.deal), "E")
        assert (line.ns_points, line.ew_points) == row.points
        assert str(line.capot) == str(row.capot or "nan")
        assert (line.ns_declares_ns, line.ns_declares_ew) == (
            row.ns_declares.ns,
            row.ns_declares.ew,
        )
        assert (line.ew_declares_ns, line.ew_declares_ew) == (
            row.ew_declares.ns,
            row.ew_declares.ew,
        )


def test_the_frame_can_give_each_seats_suits(solved):
    plain, frame = solved.to_pandas(), solved.to_pandas(suits=True)
    assert frame[plain.columns].equals(plain)
    seats, suits = ("north", "east", "south", "west"), ("spades", "hearts", "diamonds", "clubs")
    assert list(frame)[12:] == [f"{seat}_{suit}" for seat in seats for suit in suits]
    for _, line in frame.iterrows():
        hands = {seat: ".".join(line[f"{seat}_{suit}"] for suit in suits) for seat in seats}
        assert belot.Deal(hands) == DEALS[line["deal"]]
    assert frame["north_hearts"].str.len()[::6].tolist() == [len(d["N"]["H"]) for d in DEALS]
    assert belot.tables([]).to_pandas(suits=True).dtypes.equals(frame.dtypes)


def test_only_the_chosen_strains_are_solved_in_bidding_order(solved):
    terms = {"leader": "E", "rules": "official", "strains": ["AT", "♥", "H"]}
    some = belot.tables(DEALS, **terms)
    assert some.strains == (belot.Strain("H"), belot.Strain("AT"))
    assert some.points.tolist() == solved.points[:, [2, 5]].tolist()
    assert list(some) == [belot.table(deal, **terms) for deal in DEALS]
    assert list(some[1].values()) == [solved[1]["H"], solved[1]["AT"]]
    assert belot.Tables([*some[:2], *some[2:]]) == some
    assert str(some).splitlines()[2].split() == ["Deal", "Leader", "♥", "AT"]
    frame = solved.to_pandas().query("strain in ['H', 'AT']").reset_index(drop=True)
    assert some.to_pandas().equals(frame)
    assert belot.tables([], strains="H") != belot.tables([], strains="S")


def test_a_missing_pandas_is_named(solved, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"to_pandas\(\) needs pandas.*pip install pandas"):
        solved.to_pandas()


def test_tables_are_a_value(solved):
    copies = [
        pickle.loads(pickle.dumps(solved)),
        eval(repr(solved), {"Tables": belot.Tables, "Table": belot.Table}),
        belot.Tables([*solved[:2], *solved[2:]]),
    ]
    assert all(copy == solved and hash(copy) == hash(solved) for copy in copies)
    assert solved[1:] != solved
    assert solved[-1] == solved[np.int64(4)] == solved[::-1][0]
    for array in (solved.margins, solved.points):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 0


def test_a_long_batch_prints_its_two_ends(solved):
    many = belot.Tables([*solved] * 40)
    lines = str(many).splitlines()
    assert lines[0] == "Margins, NS-EW, of 200 deals. Rules: official."
    assert [line.split()[0] for line in lines[7:10]] == ["4", "...", "195"]
    assert [int(word) for word in lines[-1].split()[-6:]] == solved.margins[-1].tolist()
    assert many._repr_html_().count("<tr ") == 12
    assert repr(many) == "<Tables of 200 deals>"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: belot.solve_many([*POSITIONS, "JH"]), r"positions\[30\]: .*must be a Position"),
        (lambda: belot.solve_many(iter([late(DEALS[0], "H", 32)])), r"positions\[0\]: .*finished"),
        (lambda: belot.solve_many(late(d, "?") for d in DEALS), r"positions\[0\]: '\?' is not"),
        (lambda: belot.solve_many(POSITIONS[0]), "positions must be a list or an iterator"),
        (lambda: belot.tables(iter([DEALS[0], "N:AJ9"])), r"deals\[1\]: 'N:AJ9' is not a deal"),
        (lambda: belot.tables([DEALS[0], None]), r"deals\[1\]: .*not None"),
        (lambda: belot.tables(DEALS[0]), "deals must be a list or an iterator, not a Deal"),
        (lambda: belot.tables(str(DEALS[0])), "deals must be a list or an iterator"),
        (lambda: belot.tables([], leader="Q"), "'Q' is not a seat"),
        (lambda: belot.tables(DEALS[:2], leader=["S", 1]), r"leader\[1\]: "),
        (lambda: belot.tables(DEALS, leader=["S"]), "1 leader for 5 deals"),
        (lambda: belot.tables(DEALS, leader=iter("S")), r"deals\[1\] has no leader"),
        (lambda: belot.tables([], threads=0), "threads must be at least 1"),
        (lambda: belot.tables([], executor="dask"), "executor must be"),
        (lambda: belot.tables([], max_pending=0), "max_pending must be at least 1"),
        (lambda: belot.tables([], progress="yes"), "progress must be True or False"),
        (lambda: belot.Tables(DEALS), r"tables\[0\] must be a Table"),
        (lambda: belot.Tables([belot.table(DEALS[0])], rules="official"), "has the rules 'basic'"),
        (lambda: belot.tables(DEALS, strains=[]), "strains is empty"),
        (lambda: belot.tables(DEALS, strains=["H", "X"]), "'X' is not a strain"),
        (lambda: belot.Tables([belot.table(DEALS[0], strains=s) for s in "HS"]), "in S, not in H"),
        (lambda: belot.Tables(bytes(92)), "not packed tables"),
        (lambda: belot.Tables(b"x"), "not packed tables"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(belot.BelotError, match=message):
        call()


@pytest.mark.parametrize(
    "name",
    [
        "solve_many",
        "solve_array",
        "solve_cards_array",
        "deal_masks",
        "tables",
        "study",
        "study_cards",
    ],
)
def test_a_batch_function_lists_its_options_and_refuses_others(name):
    function = getattr(belot, name)
    parameters = inspect.signature(function).parameters
    assert [*parameters][-4:] == ["threads", "executor", "max_pending", "progress"]
    with pytest.raises(TypeError, match=rf"^{name.removesuffix('_cards')}\(\) .* 'thread'"):
        function({}, thread=1)


def test_a_bad_item_keeps_the_class_of_its_error():
    with pytest.raises(belot.NotationError):
        belot.tables(["N:AJ9"])
    with pytest.raises(TypeError):
        belot.solve_many([7])


def test_a_list_is_checked_before_any_of_it_is_solved(monkeypatch):
    monkeypatch.setattr(batch, "_solve", lambda *_: pytest.fail("solving began"))
    with pytest.raises(belot.BelotError, match=r"deals\[5000\]"):
        belot.tables([*DEALS * 1000, "nonsense"])


def test_memory_beside_the_results_does_not_grow_with_the_batch():
    def peak(count):
        fresh_positions = (POSITIONS[0].play(POSITIONS[0].legal_cards[0]) for _ in range(count))
        tracemalloc.start()
        try:
            margins = belot.solve_many(fresh_positions, threads=1)
            return tracemalloc.get_traced_memory()[1] - margins.nbytes
        finally:
            tracemalloc.stop()

    assert peak(22_000) < 1.2 * peak(2_200)
