import pickle
from collections import Counter

import pytest

import belot
from belot import BelotError, Card, Contract, Declaration, Hand, IllegalMoveError, Round, Seat
from games import DEAL, PLAY, RICH_DEAL, RICH_PLAY


@pytest.fixture
def rich():
    return Round(deal=RICH_DEAL, calls="AT pass pass pass")


def test_five_cards_then_eight():
    round = Round(dealer="W", seed=1)
    assert (round.position, round.contract, round.score, round.legal_cards) == (
        None,
        None,
        None,
        (),
    )
    assert round.is_bidding
    playing = round.call("H", "pass", "pass", "pass")
    for seat in "NESW":
        assert len(round.hand(seat)) == 5
        assert set(round.hand(seat)) < set(playing.hand(seat)) == set(round.deal[seat])
    assert playing.position == belot.Position(round.deal, Contract("H", "S"), leader="S")
    assert (playing.turn, playing.legal_calls, playing.is_over) == (Seat("S"), (), False)


def test_a_seed_gives_the_same_cards_in_every_release():
    round = Round(seed=1)
    assert round.deal == next(belot.deals(1, seed=1))
    assert round.hand("S") == Hand("JT7..A7.")
    assert Round().deal != Round().deal


def test_assumed_bidding_hands_depend_on_the_seats_own_cards_alone():
    assert Round(deal=DEAL).hand("S") == Hand("T87.Q.9.")
    others = belot.deals(20, seed=1, hands={"N": belot.Deal(DEAL)["S"]})
    assert {Round("E", deal=deal).hand("N") for deal in others} == {Hand("T87.Q.9.")}


@pytest.mark.parametrize("shuffled", [True, False])
def test_bidding_hands_favour_no_card(shuffled):
    count = 2000
    deals = enumerate(belot.deals(count, seed=2))
    rounds = (Round(seed=seed) if shuffled else Round(deal=deal) for seed, deal in deals)
    seen = Counter(card for r in rounds for hand in r.bidding_hands.values() for card in hand)
    deviation = (count * 5 / 8 * 3 / 8) ** 0.5
    assert len(seen) == 32
    assert all(abs(times - count * 5 / 8) < 4 * deviation for times in seen.values())


def test_a_thrown_in_deal():
    round = Round(seed=1).call("pass pass pass pass")
    assert (round.is_over, round.is_thrown_in, round.turn, round.score) == (True, True, None, None)
    assert len(round.hand("N")) == 5


def test_declarations_come_with_a_seats_first_card(rich):
    assert not any(rich.declarations.values())
    round = rich.play("9H QH")
    assert round.declarations["S"] == (Declaration("7S 8S 9S TS"), Declaration("8H 9H TH"))
    assert round.declarations["E"] == (Declaration("QS KS AS"),)
    assert round.declarations["N"] == ()
    assert round.belots == ((Seat("E"), Card("QH")),)


def test_the_score_is_itemised(rich):
    score = Round(deal=RICH_DEAL, calls="AT X pass pass pass", hanging=7, played=RICH_PLAY).score
    assert (score.cards, score.last_trick, score.capot) == ((248, 0), (10, 0), (90, 0))
    assert (score.belots, score.declarations, score.points) == ((0, 40), (270, 0), (618, 40))
    assert (score.rounded, score.pot, score.collected) == ((62, 4), 132, (7, 0))
    assert [(str(seat), run.name) for seat, run in score.cancelled_declarations] == [
        ("E", "tierce to A♠"),
        ("W", "tierce to A♦"),
    ]
    assert [run.points for _, run in score.counted_declarations] == [50, 20, 200]
    assert score.announced_belots == ((Seat("E"), Card("QH")), (Seat("W"), Card("QC")))
    plain = belot.Score(139, 0, 0, "made")
    assert score == plain
    assert plain == score
    assert hash(score) == hash(plain)
    assert score != rich.play(RICH_PLAY).score
    assert pickle.loads(pickle.dumps(score)).cards == (248, 0)


def test_a_quiet_seat_scores_nothing_and_cancels_nothing(rich):
    assert rich.declare("N").play(RICH_PLAY).score.declarations == (70, 0)
    assert rich.declare("N").declare("S").play(RICH_PLAY).score.declarations == (0, 40)
    only_east = rich.declare("S", "8H 9H TH").play("9H").declare("N").declare("W")
    assert only_east.play(RICH_PLAY[3:]).score.declarations == (0, 20)
    assert rich.withhold_belot("H").play(RICH_PLAY).score.belots == (0, 20)


def test_the_solver_leaves_out_what_was_kept_quiet(rich):
    def margin(round):
        return belot.solve(round.position).margin

    assert margin(rich.declare("N")) == margin(rich) - 200
    hearts = Round(deal=RICH_DEAL, calls="H pass pass pass")
    assert margin(hearts.withhold_belot("H")) == margin(hearts) + 20


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda r: r.play("9H").declare("S"), "South has played, and declares with the first card"),
        (lambda r: r.declare("N", "7S 8S 9S"), "North cannot declare 7S 8S 9S without"),
        (lambda r: r.play("9H QH").withhold_belot("H"), "too late to keep quiet: QH"),
        (lambda r: r.play(Card("JH")), "South is on turn and does not hold JH"),
        (lambda r: r.play("9H", "8C"), "East must follow suit"),
        (lambda r: r.play(RICH_PLAY).play(Card("7C")), "the last trick is over"),
        (lambda r: r.call("pass"), "the auction is over"),
        (lambda r: Round(seed=1).play(Card("JH")), "cannot play JH: South is still to call"),
        (lambda r: Round(seed=1).declare("S"), "cannot declare: South is still to call"),
        (lambda r: Round(calls="p p p p").play("JH"), "cannot play JH: the deal was thrown in"),
    ],
)
def test_an_illegal_move_gets_its_reason(rich, move, message):
    with pytest.raises(IllegalMoveError, match=message):
        move(rich)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deal": DEAL, "seed": 1}, "not both"),
        ({"bidding_hands": DEAL}, "needs the deal"),
        ({"deal": DEAL, "bidding_hands": DEAL}, "South's bidding hand has 8 cards, not 5"),
        ({"deal": DEAL, "bidding_hands": RICH_DEAL}, "which the deal does not give South"),
        ({"hanging": -1}, "hanging must be at least 0"),
        ({"seed": "1"}, "seed must be a whole number"),
        ({"dealer": None}, "a seat must be"),
        ({"quiet_belots": "H"}, "South is still to call"),
        ({"tags": {"two words": ""}}, "one word"),
        ({"tags": {"PLAY": ""}}, "reserved"),
        ({"tags": {"Table": 3}}, "must be text"),
        ({"tags": {"Note": "a\rb"}}, "cannot hold the character"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(BelotError, match=message):
        Round(**options)


def test_a_round_is_a_value():
    start = Round(deal=DEAL, tags={"Event": "Friday"}).call("pass H pass pass pass")
    round = start.play(PLAY).with_tags({"Site": "home"})
    assert start.played == ()
    assert round.tags == {"Event": "Friday", "Site": "home"}
    assert pickle.loads(pickle.dumps(round.tags)) == round.tags
    with pytest.raises(TypeError):
        round.tags["Site"] = "away"
    assert eval(repr(round), vars(belot) | {"Round": Round}) == round != start.play(PLAY)
    assert len({start, start.play(), Round(deal=DEAL, rules="basic"), Round(deal=DEAL)}) == 2
    with pytest.raises(AttributeError):
        round.hanging = 3
