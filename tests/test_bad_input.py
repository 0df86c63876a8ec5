"""Bad input to the open-card interface gets one of our errors, short and naming the cause."""

import itertools

import numpy as np
import pytest

import belot
from belot import Contract, Position, Rules
from strategies import STRAINS

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
CONTRACT = Contract("H", "E")
START = Position(DEAL, CONTRACT)
END = belot.solve(START).end
ENDING = "N:...87 E:7.7.. S:AT... W:..87."

TEXT_ARGUMENTS = {
    "card": belot.Card,
    "hand": belot.Hand,
    "deal": belot.Deal,
    "seat": belot.Seat,
    "team": belot.Team,
    "strain": belot.Strain,
    "call": belot.Call,
    "declaration": belot.Declaration,
    "preset": Rules,
    "declarer": lambda bad: Contract("H", bad),
    "position's deal": lambda bad: Position(bad, "H"),
    "position's contract": lambda bad: Position(DEAL, bad),
    "leader": lambda bad: Position(DEAL, "H", leader=bad),
    "rules": lambda bad: Position(DEAL, "H", rules=bad),
    "declarations": lambda bad: Position(DEAL, "H", declarations={"W": bad}),
    "quiet_belots": lambda bad: Position(DEAL, "AT", quiet_belots=bad),
    "ending": lambda bad: Position.ending(bad, "H"),
    "play": START.play,
    "table": belot.table,
    "par": belot.par,
    "dealer": lambda bad: belot.par(DEAL, dealer=bad),
    "strains": lambda bad: belot.table(DEAL, strains=bad),
    "hand's suit": DEAL["N"].__getitem__,
    "hand's points": DEAL["N"].points,
    "table's row": belot.table(DEAL).__getitem__,
    "declaration_points": lambda bad: belot.declaration_points(DEAL, bad),
    "fixed hand": lambda bad: belot.deals(1, hands={"S": bad}),
}
OTHER_ARGUMENTS = {
    "multiplier": lambda bad: Contract("H", "E", bad),
    "target": lambda bad: Rules(target=bad),
    "flag": lambda bad: Rules(win_on_capot=bad),
    "solve": belot.solve,
    "solve_cards": belot.solve_cards,
    "makes": belot.makes,
    "score's contract": lambda bad: belot.score(bad, (86, 76)),
    "points": lambda bad: belot.score(CONTRACT, bad),
    "a team's points": lambda bad: belot.score(CONTRACT, (bad, 76)),
    "hanging": lambda bad: belot.score(CONTRACT, (86, 76), hanging=bad),
    "capot": lambda bad: belot.score(CONTRACT, (86, 76), capot=bad),
    "count": belot.deals,
    "seed": lambda bad: belot.deals(1, seed=bad),
    "hands": lambda bad: belot.deals(1, hands=bad),
    "where": lambda bad: belot.deals(1, where=bad),
    "solve_many": belot.solve_many,
    "tables": belot.tables,
    "leaders": lambda bad: belot.tables([DEAL], leader=bad),
    "deal_masks": belot.deal_masks,
    "masks": lambda bad: belot.solve_array(bad, "H"),
    "played": lambda bad: belot.solve_cards_array([DEAL.masks], "H", played=bad),
    "threads": lambda bad: belot.table(DEAL, threads=bad),
}
ARGUMENTS = TEXT_ARGUMENTS | OTHER_ARGUMENTS


@pytest.mark.parametrize("name", ARGUMENTS)
def test_wrong_types(name):
    for bad in (2.0, b"JH", object(), np.array(1.5)):
        with pytest.raises(belot.BelotError, match="must be") as caught:
            ARGUMENTS[name](bad)
        assert isinstance(caught.value, TypeError)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_huge_and_hostile_input_gets_a_short_plain_message(name):
    for bad in ("JH " * 350_000, "\x1b[2J\n" * 50, [None] * 10**5, itertools.repeat("JH")):
        with pytest.raises(belot.BelotError) as caught:
            ARGUMENTS[name](bad)
        assert len(str(caught.value)) < 300
        assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: START.play({"JD", "7D"}),
        lambda: Position(DEAL, "H", played=frozenset({"JD", "7D"})),
        lambda: belot.Auction("W").call({"pass", "H"}),
        lambda: belot.score(CONTRACT, {86, 76}),
        lambda: belot.tables([DEAL, DEAL], leader={"S", "N"}),
    ],
)
def test_a_set_is_refused_where_order_matters(attempt):
    with pytest.raises(belot.BelotError, match=r"in order, not a (frozen)?set"):
        attempt()


@pytest.mark.parametrize("name", TEXT_ARGUMENTS)
def test_a_megabyte_is_refused_by_its_length(name):
    with pytest.raises(belot.NotationError, match="1,000,000 characters are too many"):
        TEXT_ARGUMENTS[name]("A" * 10**6)


@pytest.mark.parametrize("solver", [belot.solve, belot.solve_cards, belot.makes])
def test_a_finished_position_cannot_be_solved(solver):
    with pytest.raises(belot.BelotError, match="the position is finished"):
        solver(END)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: END.play("JH"), "the last trick is over"),
        (lambda: START.play("JD 7"), "card 2 needs one rank and one suit"),
        (lambda: belot.makes(Position(DEAL, "H")), "needs to know who declares"),
        (lambda: Position(DEAL, "Z"), "'Z' is not a strain"),
        (lambda: Position(ENDING, "H"), "24 cards are missing"),
        (lambda: Position.ending(DEAL, "H"), "a whole deal, not an ending"),
        (lambda: Position.ending(ENDING[:-2] + ".", "H"), "equally long, not North 2, .* West 1"),
        (
            lambda: Position.ending(ENDING.replace("AT", "A7"), "H"),
            "7S is in both East's and South",
        ),
        (lambda: Position.ending("N:... ... ... ...", "H"), "at least one card"),
        (lambda: Position.ending(ENDING, CONTRACT), "a strain must be .* not a Contract"),
        (lambda: belot.Deal({"N": "AJ9.K.AT.87"}), "East's hand is missing"),
        (lambda: belot.Hand(["JH", "J♥"]), "JH is given twice"),
        (lambda: Contract("H", "E", 3), r"1, 2 \(contra\) or 4 \(recontra\), not 3"),
        (lambda: Contract("H", "E", True), "a whole number, not True"),
        (lambda: Contract("H", "E", 10**5000), "not a huge number"),
        (lambda: Rules("french"), "'french' is not a preset: use basic or official"),
        (lambda: Rules(last_trick=5), "10 or 0, not 5"),
        (lambda: Rules(rounds_up="less"), "'more' or 'fewer', not 'less'"),
        (lambda: Rules(target=0), "target must be at least 1"),
        (lambda: Rules(win_on_capot="no"), "True or False, not 'no'"),
        (lambda: belot.score(CONTRACT, (162,)), r"\(ns, ew\), but it has 1"),
        (lambda: belot.score(CONTRACT, (10**5000, 0)), "at most"),
        (lambda: belot.Table(DEAL, leader="S", points={"H": (86, 76)}), "lacks C, D, S, NT and AT"),
        (
            lambda: belot.Table(DEAL, leader="S", points=dict.fromkeys(STRAINS, (1, 1))),
            "impossible",
        ),
        (lambda: belot.Solution(START, margin=5).line, "margin is -104, not 5"),
        (lambda: belot.deals(-1), "at least 0"),
        (lambda: belot.table(DEAL, threads=0), "threads must be at least 1"),
    ],
)
def test_the_cause_is_named(attempt, cause):
    with pytest.raises(belot.BelotError, match=cause):
        attempt()


def test_numpy_scalars_are_good_input():
    contract = Contract(np.str_("H"), "E", np.int8(2))
    score = belot.score(contract, np.array([0, 252]), hanging=np.int64(1), capot=np.True_)
    assert score == belot.Score(0, 51, 0, "made")
    assert type(score.ew) is int
