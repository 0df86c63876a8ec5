"""Declarations by kind and by name, and the rule that keeps their cards hidden."""

import json
import pickle
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

import belot
import strategies
from belot import BelotError, Declaration, IllegalMoveError, NotationError, Round, View
from belot.bots.protocol import view_from_json
from belot.bots.session import SavedMatch, Session
from belot.cli.play import Dialogue
from belot.display.forms import to_json
from command import run
from seen_rounds import rounds

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
HEARTS = "pass H pass pass pass"
FIRST_TRICK = "JD 7D AD QD"
# South cannot tell these apart by kinds, though the tierce that stands is North's and then West's.
TWINS = [
    "N:J8.AKQ.AT.9 E:A97.J7.87.A S:KT.T8.J9.K7 W:Q.9.KQ.QJT8",
    "N:987.AK.AT.9 E:AJ.QJ7.87.A S:KT.T8.J9.K7 W:Q.9.KQ.QJT8",
]


def north(declarations, played=FIRST_TRICK, hand="AJ9.K.AT.87", **options):
    return View("N", hand, calls=HEARTS, played=played, declarations=declarations, **options)


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("терца до дама каро", "TD JD QD"),
        ("Кварта до А♠", "JS QS KS AS"),
        ("сто до вале купа", "7H 8H 9H TH JH"),
        ("terca do 9 pika", "7S 8S 9S"),
        ("терца до 9-ка спатия", "7C 8C 9C"),
        ("fifty to QC", "9C TC JC QC"),
        ("50 to queen of clubs", "9C TC JC QC"),
        ("a tierce up to 10♥", "8H 9H TH"),
        ("каре валета", "JC JD JH JS"),
        ("каре от попове", "KC KD KH KS"),
        ("four 9s", "9C 9D 9H 9S"),
        ("four of a kind: aces", "AC AD AH AS"),
    ],
)
def test_a_name_gives_its_cards(name, cards):
    assert Declaration(name) == Declaration(cards) == Declaration(Declaration(cards).name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("терца", "is only a kind"),
        ("терца до дама", "with its top card"),
        ("терца от дама каро", "with its top card"),
        ("tierce to QH KH", "with its top card"),
        ("терца кварта", "with its top card"),
        ("fifty to 9H", "a run of 4 cannot end so low"),
        ("каре каро", "with its rank"),
        ("four eights", "is not a declaration"),
        ("tierse", "a kind is tierce"),
    ],
)
def test_half_a_name_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        Declaration(text)


def test_a_kind_is_heard_but_shows_no_cards():
    view = north({"W": ["кварта"]})
    assert (view.heard["W"], view.declarations["W"], view.heard["E"]) == (("fifty",), (), ())
    assert "West: fifty" in str(view).splitlines()
    assert north({"W": "fifty to QC"}).heard == view.heard
    assert north({"W": "fifty to QC"}).deal_count < view.deal_count < north({}).deal_count


def test_kinds_and_cards_mix_in_any_order():
    one, other = north({"W": ["9C TC JC", "терца"]}), north({"W": ["tierce", "tierce to JC"]})
    assert one == other == pickle.loads(pickle.dumps(one))
    assert one.heard["W"] == ("tierce", "tierce")
    assert one.declarations["W"] == (Declaration("9C TC JC"),)


def test_a_kind_stands_for_the_strongest_cards_of_a_known_hand():
    strongest = (Declaration("TC JC QC"),)
    assert north({"W": "tierce"}).position(DEAL).declarations["W"] == strongest
    round = Round(deal=DEAL, calls=HEARTS).declare("W", "терца").play(FIRST_TRICK)
    assert round.declarations["W"] == strongest
    own = View("W", round.hand("W"), "W", HEARTS, FIRST_TRICK, declarations={"W": "tierce"})
    assert own == round.view("W")
    with pytest.raises(IllegalMoveError, match="a hundred: its hand has fifty to Q♣"):
        Round(deal=DEAL, calls=HEARTS).declare("W", "hundred")
    with pytest.raises(BelotError, match="does not fit the view: East cannot declare a tierce"):
        north({"E": "tierce"}).position(DEAL)


def test_a_named_hundred_runs_as_far_down_as_a_known_hand():
    suits = "N:AKQJT987... E:.AKQJT987.. S:..AKQJT987. W:...AKQJT987"
    round = Round(deal=suits, calls=HEARTS).declare("E", "hundred to KH")
    assert round.position.declarations["E"] == (Declaration(".KQJT987.."),)


@pytest.mark.parametrize("rules", ["basic", "official"])
def test_four_jacks_name_themselves(rules):
    deal = "N:A9.K.AT.987 E:KQ.A9.87.AT S:T87.QT.9.KQ W:J.J87.KQJ.J"
    round = Round(deal=deal, calls=HEARTS, rules=rules, played="9D 7D AD QD")
    view = north({"W": "каре валета"}, "9D 7D AD QD", "A9.K.AT.987", rules=rules)
    assert view == round.view("N")
    assert view.heard["W"] == ("four jacks",)
    assert len(view.declarations["W"]) == (rules == "basic")


@pytest.mark.parametrize(
    ("declarations", "cause"),
    [
        ({"W": "four jacks"}, "West cannot have declared JC JD JH JS: JD was played by South"),
        ({"E": "four"}, "East cannot have declared a four: it can have been dealt only cards"),
        ({"W": ["hundred", "fifty"]}, "a hundred and a fifty: its hand has no room for that"),
        ({"W": ["tierce"] * 3}, "two declarations at most"),
        (
            {"S": "hundred", "E": "hundred", "W": "hundred"},
            "cannot have declared a hundred if East has a hundred and West has a hundred",
        ),
    ],
)
@pytest.mark.parametrize("rules", ["basic", "official"])
def test_a_kind_that_no_deal_fits_is_refused_with_its_cause(declarations, cause, rules):
    with pytest.raises(IllegalMoveError, match=re.escape(cause)):
        north(declarations, rules=rules)


def late_views():
    """Views with three tricks to go, in which another seat's kind was heard."""
    for seed in range(40):
        round = Round(seed=seed, rules="official", calls="AT pass pass pass")
        view = strategies.play_randomly(round, 20, Random(seed)).view("S")
        if any(view.heard[seat] for seat in "ENW"):
            yield view


def has_kinds(hand, kinds):
    """Whether the hand could declare these, by trying every set of its cards."""
    found = {kind: [] for kind in kinds}
    for size in (3, 4, 5):
        for cards in combinations(hand, size):
            if (one := declaration_or_none(cards)) is not None:
                kind = one.name if one.points > 100 else one.kind
                found.get(kind, []).append(set(cards))
    if len(kinds) < 2:
        return all(found.values())
    pairs = ((one, other) for one in found[kinds[0]] for other in found[kinds[1]])
    return any(not one & other and not declaration_or_none(one | other) for one, other in pairs)


def declaration_or_none(cards):
    is_alike = len({card.suit for card in cards}) == 1 or len({card.rank for card in cards}) == 1
    try:
        return Declaration(list(cards)) if is_alike else None
    except NotationError:
        return None


def test_samples_under_kinds_are_all_the_deals_that_fit_equally_often():
    narrowed = 0
    for view in late_views():
        deaf = View("S", view.hand, "W", view.calls, view.played, belots=view.belots)
        if deaf.deal_count > 100:
            continue
        every = set(belot.sample(deaf, 20 * deaf.deal_count, seed=1, weighted=False))
        assert len(every) == deaf.deal_count
        fitting = {d for d in every if all(has_kinds(d[s], view.heard[s]) for s in "ENW")}
        drawn = Counter(belot.sample(view, 200 * len(fitting), seed=1, weighted=False))
        assert (set(drawn), view.deal_count) == (fitting, len(fitting))
        assert all(135 < count < 265 for count in drawn.values())
        narrowed += 1 < len(fitting) < len(every)
    assert narrowed >= 3


def twins(rules):
    return [Round(deal=deal, calls=HEARTS, rules=rules, played=FIRST_TRICK) for deal in TWINS]


def test_official_views_tell_neither_the_cards_nor_whose_stand():
    one, other = twins("official")
    assert (one.position.points[0] - other.position.points[0]) == 20
    for form in (lambda view: view, pickle.dumps, repr, str, to_json, View._repr_html_):
        assert form(one.view("S")) == form(other.view("S"))
    assert one.view("S").heard == {"N": ("tierce",), "E": (), "S": (), "W": ("tierce",)}
    assert len({round.view("S") for round in twins("basic")}) == 2


def test_the_cards_are_shown_after_the_last_trick():
    last = strategies.play_randomly(twins("official")[0], 27, Random(1))
    assert last.view("S").declarations["W"] == ()
    assert last.play(last.legal_cards[0]).view("S").declarations == last.declarations


class Scripted:
    def __str__(self):
        return "scripted"

    def choose(self, view):
        return [*FIRST_TRICK.split(), "9C", "8C"][len(view.played)]


@pytest.mark.parametrize(("rules", "screens"), [("official", 1), ("basic", 2)])
def test_belot_play_shows_no_more_than_the_view(rules, screens, tmp_path, monkeypatch, capsys):
    shown = set()
    for deal in TWINS:
        bots = {belot.Seat(seat): Scripted() for seat in "NEW"}
        session = Session(belot.Match(rules), bots, SavedMatch.new(tmp_path / "match"), seed=1)
        session.round = Round(deal=deal, calls=HEARTS, rules=rules)
        answers = iter(["JD", "show", "?", "score", "review", "quit"])
        monkeypatch.setattr("builtins.input", lambda _, answers=answers: next(answers))
        Dialogue(session, hint_seed=1).run()
        shown.add(capsys.readouterr().out)
    assert len(shown) == screens
    assert all("Q♦  tierce" in screen and "West: tierce" in screen for screen in shown)


@given(rounds(), strategies.seats)
def test_a_view_is_rebuilt_from_its_json(round, seat):
    for view in (round.view(seat), round.view(seat, totals=(0, 120))):
        assert view_from_json(json.loads(json.dumps(to_json(view)))) == view


def test_the_command_line_takes_kinds_and_totals():
    facts = ("--seat", "N", "--calls", HEARTS, "--played", FIRST_TRICK, "--declared", "З: кварта")
    finished = run(
        "advise", "AJ9.K.AT.87", *facts, "--totals", 140, 120, "--samples", 3, "--seed", 1
    )
    advice = belot.advise(north({"W": "fifty"}, totals=(140, 120)), samples=3, seed=1)
    assert finished.out == f"{advice}\n"
