"""Card play: the rules against the oracle, known traps, and the reasons given for a refusal."""

import pytest
from hypothesis import given

import belot
import oracle
import strategies

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
RUNS = belot.Deal("N:AKQJT987... E:.AKQ.AKQ.AK S:.JT98.JT9.Q W:.7.87.JT987")


def texts(cards):
    return {str(card) for card in cards}


@given(strategies.positions(max_played=0), strategies.randoms)
def test_whole_deals_follow_the_oracle(position, random):
    expected = oracle.mirror(position)
    while not position.is_over:
        assert str(position.turn) == oracle.SEATS[expected.turn]
        assert texts(position.legal_cards) == expected.legal()
        assert position.score is None
        stranger = random.choice([card for card in strategies.PACK if card not in expected.legal()])
        with pytest.raises(belot.IllegalMoveError, match=stranger):
            position.play(stranger)
        card = random.choice(position.legal_cards)
        position, expected = position.play(card), expected.play(str(card))
        assert position.points == expected.points
    assert (position.turn, position.legal_cards) == (None, ())
    assert (position.capot is not None) == (8 in expected.tricks_won)


def test_a_trump_must_be_beaten_even_after_partners_lead():
    ending = belot.Position.ending("S:.98.. E:7...7 N:..8.Q W:AK...", "C", played="9H 7C")
    assert texts(ending.legal_cards) == {"QC"}


@pytest.mark.parametrize(
    ("hands", "strain", "played", "winner", "points"),
    [
        ("S:J... E:.7.. N:A... W:8...", "H", "JS 7H AS 8S", "E", 13),
        ("S:...8 E:..J. N:...7 W:9...", "AT", "8C JD 7C 9S", "S", 34),
    ],
)
def test_tricks(hands, strain, played, winner, points):
    (trick,) = belot.Position.ending(hands, strain, played=played).tricks
    assert (str(trick.leader), str(trick.winner), trick.points) == ("S", winner, points)
    assert " ".join(map(str, trick.cards)) == played


@pytest.mark.parametrize(
    ("strain", "lead", "belots"),
    [("AT", "7H", 1), ("AT", "7S", 0), ("H", "7S", 1), ("D", "7H", 0), ("NT", "7H", 0)],
)
def test_a_belot_needs_trumps_and_is_lost_on_a_discard(strain, lead, belots):
    ending = belot.Position.ending("S:7.7.. E:.KQ.. N:...87 W:...T9", strain, played=[lead, "KH"])
    assert ending.belots == ((belot.Seat("E"), belot.Card("KH")),) * belots
    assert ending.points == (0, 20 * belots)


def test_a_move_leaves_the_old_position_alone():
    start = belot.Position(DEAL, "H", leader="S")
    later = start.play("JD", "7D")
    assert (start.played, str(start.turn), start.hands["S"]) == ((), "S", DEAL["S"])
    assert (str(later.turn), str(later.hands["S"]), later.deal) == ("N", "T87.QT.9.K", DEAL)


@pytest.mark.parametrize(
    "cards",
    [("JD 7D",), ("J♦, 7♦",), (["JD", "7D"],), (belot.Card("JD"), "7d"), ("вале каро 7 каро",)],
)
def test_ways_to_give_cards(cards):
    start = belot.Position(DEAL, "H")
    assert start.play(*cards) == start.play("JD").play("7D")


def test_text_finds_a_card_among_legal_and_played_cards():
    position = belot.Position(DEAL, "H").play("JD")
    assert "7♦" in position.legal_cards
    assert "AH" not in position.legal_cards
    assert "JD" in position.played


@pytest.mark.parametrize(
    ("strain", "leader", "played", "message"),
    [
        ("H", "S", "JD AH", "East must follow suit: play 8D or 7D, not AH"),
        ("H", "N", "KH 8H QH", "South must follow suit with a higher card: play TH, not QH"),
        ("H", "N", "AS KD", "West must trump: play 8H or 7H, not KD"),
        ("H", "S", "AS", "South is on turn and does not hold AS"),
        ("H", "S", "JD JD", "East cannot play JD: it has been played already"),
    ],
)
def test_a_refusal_names_the_rule(strain, leader, played, message):
    with pytest.raises(belot.IllegalMoveError, match=message):
        belot.Position(DEAL, strain, leader=leader).play(played)


def test_a_refusal_names_the_duty_to_over_trump():
    ending = belot.Position.ending("N:...A98 W:...KQJ S:AK.Q.. E:.J97..", "H", leader="W")
    with pytest.raises(belot.IllegalMoveError, match="East must over-trump: play JH or 9H"):
        ending.play("KC QH 7H")


def test_a_seat_declares_all_it_can_unless_told_otherwise():
    declared = belot.Position(RUNS, "H").declarations
    assert [item.name for item in declared["S"]] == ["fifty to J♥", "tierce to J♦"]
    assert belot.Position(RUNS, "H").points == (170, 0)
    assert belot.Position(RUNS, "H", declarations={"N": []}).points == (0, 140)
    assert belot.Position(RUNS, "H", declarations={"S": "9H TH JH"}).points == (120, 0)


def test_declaring_the_default_in_any_order_is_the_same_position():
    chosen = {"S": ["9D TD JD", "8H 9H TH JH"]}
    assert belot.Position(RUNS, "H", declarations=chosen) == belot.Position(RUNS, "H")


@pytest.mark.parametrize(
    ("strain", "chosen", "message"),
    [
        ("NT", {"S": ["9D TD JD"]}, "South cannot declare in no trumps"),
        ("H", {"S": ["8D 9D TD JD"]}, "without 8D"),
        ("H", {"S": ["8H 9H TH", "9H TH JH"]}, "9H and TH can serve in one declaration only"),
        ("H", {"N": ["7S 8S 9S", "TS JS QS KS AS"]}, "one run counts once"),
        ("H", {"S": ["9D JD"]}, "9D JD is not a declaration"),
        ("H", {"S": [], "South": []}, "South is named twice"),
    ],
)
def test_impossible_declarations(strain, chosen, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.Position(RUNS, strain, declarations=chosen)


@pytest.mark.parametrize(
    ("strain", "suit", "message"),
    [("H", "S", "spades are not trumps"), ("H", "H", "no hand holds both"), ("AT", "NT", "suits")],
)
def test_only_a_real_belot_can_be_kept_quiet(strain, suit, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.Position(DEAL, strain, quiet_belots=[suit])
