import pickle
import re
from random import Random

import pytest
from hypothesis import given, strategies as st

import belot
import strategies
from belot import BelotError, IllegalMoveError, NotationError, Round, View
from seen_rounds import replayed, rounds

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
HAND = "T87.QT.J9.K"
HEARTS = "pass H pass pass pass"
ALL_TRUMPS = "AT pass pass pass"


def south(played="", calls=HEARTS, hand=HAND, **options):
    return View("S", hand=hand, dealer="W", calls=calls, played=played, **options)


@given(rounds(), strategies.seats)
def test_a_view_agrees_with_its_round(round, seat):
    view, on_turn = round.view(seat), round.turn is seat
    assert (view.seat, view.hand) == (seat, round.hand(seat))
    for name in ("dealer", "auction", "contract", "turn", "played", "belots", "rules", "hanging"):
        assert getattr(view, name) == getattr(round, name), name
    assert (view.is_bidding, view.is_over) == (round.is_bidding, round.is_over)
    assert view.legal_calls == (round.legal_calls if on_turn else ())
    assert view.legal_cards == (round.legal_cards if on_turn else ())
    for other, declared in round.declarations.items():
        is_shown = round.rules.shows_declared_cards or round.is_over or other is seat
        assert set(view.declarations[other]) == set(declared if is_shown else ())
        assert len(view.heard[other]) == len(declared)
    if round.position:
        assert (view.tricks, view.cards_left) == (round.position.tricks, round.position.hands[seat])


@given(rounds(), strategies.seats)
def test_a_view_survives_repr_and_pickle(round, seat):
    view = round.view(seat)
    typed = eval(repr(view), {"View": View, "Rules": belot.Rules})
    assert typed == view == pickle.loads(pickle.dumps(view))
    assert hash(typed) == hash(view)
    assert pickle.dumps(typed) == pickle.dumps(view)
    assert (typed.deal_count, str(typed)) == (view.deal_count, str(view))


@given(rounds(quiet=False), strategies.seats)
def test_typing_in_what_was_heard_gives_the_round_s_view(round, seat):
    view = round.view(seat)
    typed = View(
        seat,
        round.hand(seat),
        round.dealer,
        round.auction.calls,
        round.played,
        declarations={
            other: declared if view.declarations[other] else view.heard[other]
            for other, declared in round.declarations.items()
        },
        belots=round.belots,
        rules=round.rules,
        hanging=round.hanging,
    )
    assert typed == view


@given(rounds(), strategies.seats, st.integers(0, 1000))
def test_hidden_cards_leave_no_trace_in_a_view(round, seat, seed):
    view = round.view(seat)
    (deal,) = belot.sample(view, 1, seed=seed, weighted=False)
    twin = replayed(view, deal).view(seat)
    assert twin == view
    assert pickle.dumps(twin) == pickle.dumps(view)
    assert (repr(twin), str(twin), twin._repr_html_()) == (
        repr(view),
        str(view),
        view._repr_html_(),
    )
    assert belot.sample(twin, 5, seed=1, weighted=False) == belot.sample(
        view, 5, seed=1, weighted=False
    )


@pytest.mark.parametrize("calls", ["", "pass H pass pass", HEARTS])
def test_hidden_cards_change_no_samples_advice_or_choice(calls):
    view = Round("W", deal=DEAL, calls=calls).view("S")
    one, other = (replayed(view, deal) for deal in belot.sample(view, 2, seed=1, weighted=False))
    assert one.deal != other.deal

    def answers(round):
        seen = round.view("S")
        choices = [
            belot.bot(name, seed=1).choose(seen) for name in ("random", "heuristic", "solver")
        ]
        return (
            belot.sample(seen, 20, seed=1),
            belot.advise(seen, samples=8, seed=1).options,
            choices,
        )

    assert answers(one) == answers(other)


@given(rounds(quiet=False))
def test_the_true_deal_gives_the_true_position(round):
    if round.position:
        for seat in "NESW":
            view = round.view(seat)
            assert view.position(round.deal) == round.position


def test_only_what_was_announced_scores_in_a_position():
    assert south("JD 7D AD").position(DEAL).points == (0, 50), "West may still declare"
    assert south("JD 7D AD QD").position(DEAL).declarations["W"] == ()
    quiet = south("JD 7D AD QD", ALL_TRUMPS).position(DEAL)
    assert quiet.quiet_belots == (belot.Strain("D"),)
    assert south("JD 7D AD QD", ALL_TRUMPS, belots="QD").position(DEAL).quiet_belots == ()


def test_the_seat_announces_all_it_can_unless_told_otherwise():
    hand = "AKQ.KQ.87.7"
    view = south("KH", hand=hand)
    assert view.declarations["S"] == (belot.Declaration("QS KS AS"),)
    assert view.belots == ((view.seat, belot.Card("KH")),)
    quiet = south("KH", hand=hand, declarations={"S": []}, quiet_belots="H")
    assert (quiet.declarations["S"], quiet.belots) == ((), ())
    assert south(hand=hand).declarations["S"] == (), "nothing is announced before the first card"


def test_the_seat_may_list_its_declarations_on_its_first_turn():
    round = Round("W", deal=DEAL, calls=HEARTS, played="JD 7D AD")
    unstated = round.view("W")

    def west(played, said):
        return View("W", round.hand("W"), "W", HEARTS, played, declarations={"W": said})

    def advised(view):
        return [(option.move, option.value) for option in belot.advise(view, samples=8, seed=1)]

    fifty, tierce = west(round.played, "fifty"), west(round.played, "tierce")
    assert west(round.played, []) == unstated
    assert fifty.heard["W"] == ("fifty",)
    assert pickle.loads(pickle.dumps(tierce)) == tierce
    assert fifty.position(DEAL) == round.position
    assert tierce.position(DEAL) == round.declare("W", "tierce").position
    assert (fifty.observation() == unstated.observation()).all()
    assert (tierce.observation() != unstated.observation()).any()
    assert advised(fifty) == advised(unstated)
    with pytest.raises(IllegalMoveError, match="its hand has fifty"):
        west(round.played, "hundred")
    with pytest.raises(IllegalMoveError, match="West has announced nothing yet"):
        west("JD 7D", "fifty")


def test_a_belot_whose_cards_were_both_seen_needs_no_listing():
    played = "JD 7D AD QD 9D 8D TD KD"
    assert south(played, ALL_TRUMPS) == south(played, ALL_TRUMPS, belots="QD")
    assert south(played, ALL_TRUMPS, quiet_belots="D").belots == ()


def test_empty_text_means_none_for_every_list():
    assert south(played="", belots="", quiet_belots="") == Round(deal=DEAL, calls=HEARTS).view("S")


def test_a_view_in_the_auction_has_five_cards():
    round = Round("W", seed=1).call("pass")
    view = round.view("E")
    assert view == View("E", hand=round.bidding_hands["E"], dealer="W", calls="pass")
    assert (len(view.hand), view.cards_left, view.tricks) == (5, view.hand, ())
    with pytest.raises(BelotError, match="no contract"):
        view.position(round.deal)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"hand": "T87.QT.."}, NotationError, "has 5 cards, but must have 8 after the auction"),
        ({"calls": "pass"}, NotationError, "has 8 cards, but must have 5 until the auction"),
        ({"calls": "H C"}, IllegalMoveError, "East cannot bid clubs"),
        ({"calls": "", "hand": "T87.QT..", "played": "TS"}, IllegalMoveError, "still being bid"),
        ({"played": "AS"}, IllegalMoveError, "trick 1: South is on turn and does not hold AS"),
        ({"played": "JD 7D 7D"}, IllegalMoveError, "North cannot play 7D: it has been played"),
        ({"played": "JD 9D"}, IllegalMoveError, "East is on turn, but 9D is in South's hand"),
        ({"played": "JD 7D 8D AD KD KC"}, IllegalMoveError, "trick 2: South must follow suit"),
        (
            {"played": "KC 7H 7C 8C AC"},
            IllegalMoveError,
            "with AC, East would have had to follow suit in trick 1 instead of playing 7H",
        ),
        ({"played": "KC 7D 8D 7H"}, BelotError, "no deal fits the view: .* nobody holds 7C, 8C"),
        (
            {"played": "KC 7D 8D", "declarations": {"E": "7D 8D 9D"}},
            IllegalMoveError,
            "East cannot have declared 7D 8D 9D: 8D was played by North",
        ),
        (
            {"played": "KC 7D 8D", "calls": "NT pass pass pass", "belots": "KC"},
            IllegalMoveError,
            "no belot can have come with KC",
        ),
        (
            {"played": "JD 7D 8D", "declarations": {"E": "7C 8C 9C", "N": "9C TC JC"}},
            IllegalMoveError,
            "North cannot have declared 9C TC JC: 9C was announced by another seat",
        ),
        (
            {"played": "JD 7D", "declarations": {"E": ["7C 8C 9C TC JC", "JS QS KS"]}},
            BelotError,
            "no deal fits the view: only East can hold .*, with 7 cards left to play",
        ),
        ({"declarations": {"W": "9C TC JC"}}, IllegalMoveError, "West has announced nothing yet"),
        ({"played": "JD", "declarations": {"S": "7S 8S 9S"}}, IllegalMoveError, "without 9S"),
        ({"played": "QH KH", "belots": "QH"}, IllegalMoveError, "South does not hold KH"),
        ({"played": "TH KH", "belots": "KH"}, IllegalMoveError, "QH is in South's hand"),
        ({"played": "TH KH", "belots": [("N", "KH")]}, IllegalMoveError, "is East's"),
        ({"played": "TH KH", "belots": "KH", "quiet_belots": "H"}, BelotError, "both announced"),
        ({"quiet_belots": "H"}, BelotError, "no belot in hearts has been passed over"),
        ({"quiet_belots": "NT"}, BelotError, "takes suits, not no trumps"),
        ({"hanging": -1}, BelotError, "hanging"),
        ({"belots": {"E": "H"}}, TypeError, "belots must be the kings and queens"),
        ({"declarations": "7C 8C 9C"}, TypeError, "declarations must be a mapping"),
        ({"played": "7C " * 100_000}, NotationError, "too many"),
    ],
)
def test_a_contradiction_is_refused_with_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        south(**options)


def test_no_card_follows_the_last_trick():
    round = Round("W", deal=DEAL, calls=HEARTS)
    played = strategies.play_randomly(round, 32, Random(1)).played
    with pytest.raises(IllegalMoveError, match="the last trick is over"):
        south([*played, "7C"])


def test_a_deal_that_does_not_fit_has_no_position():
    with pytest.raises(BelotError, match="does not fit the view: 8C was played by East"):
        south("KC 8C").position(DEAL)


def test_a_view_prints_what_the_seat_knows():
    text = str(Round("W", deal=DEAL, calls=HEARTS, played="JD 7D AD QD", hanging=9).view("S"))
    assert text.startswith("South's view. Hearts by East (9 hanging). North to lead.")
    assert "♠ 10 8 7  ♥ Q 10  ♦ 9  ♣ K" in text
    assert text.endswith("West: fifty to Q♣")
    assert text.count("Hearts by East") == 1


def test_a_view_draws_its_own_cards_and_those_played():
    view = Round("W", deal=DEAL, calls=HEARTS, played="JD 7D AD").view("W")
    drawn = map(belot.Card, re.findall(r'title="(..)"', view._repr_html_()))
    assert sorted(drawn) == sorted([*view.hand, *view.played])
