"""The solver against plain minimax, and the properties that any exact solver has."""

import pytest
from hypothesis import given, settings, strategies as st

import belot
import oracle
import strategies
from strategies import STRAINS

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
TIED, TIED_STRAIN = "N:KT..AQT8.A8 E:AJ7.T97.J.J S:98.AQJ.7.KQ W:Q.K8.K9.T97", "C"
ONE_SUIT_EACH = "N:AKQJT987... E:.AKQJT987.. S:..AKQJT987. W:...AKQJT987"


def assert_equals_minimax(position):
    expected = oracle.mirror(position).card_margins()
    margins = belot.solve_cards(position)
    assert margins == expected
    north_south = position.turn.team == belot.Team("NS")
    assert list(margins.values()) == sorted(expected.values(), reverse=north_south)
    assert belot.solve(position).margin == next(iter(margins.values()))


@pytest.mark.parametrize("strain", STRAINS)
@settings(max_examples=40)
@given(data=st.data())
def test_endings_equal_minimax(strain, data):
    assert_equals_minimax(data.draw(strategies.endings(strains=st.just(belot.Strain(strain)))))


@settings(max_examples=60)
@given(strategies.positions(min_played=19))
def test_late_positions_equal_minimax(position):
    assert_equals_minimax(position)


def with_capot_open(strain, rules, random):
    """A position with three tricks to go, in which one team has taken the first five."""
    while True:
        deal = next(belot.deals(1, seed=random.getrandbits(64)))
        position = belot.Position(deal, strain, leader=random.choice("SENW"), rules=rules)
        position = strategies.play_randomly(position, 20, random)
        if len({trick.winner.team for trick in position.tricks}) == 1:
            return position


@pytest.mark.parametrize("strain", STRAINS)
@settings(max_examples=25)
@given(rules=strategies.rules, random=strategies.randoms)
def test_open_capots_equal_minimax(strain, rules, random):
    assert_equals_minimax(with_capot_open(strain, rules, random))


@given(strategies.positions() | strategies.endings(max_size=7))
def test_the_line_gives_the_margin(position):
    solution = belot.solve(position)
    end = position.play(*solution.line)
    assert end.is_over
    assert end == solution.end
    assert end.points == solution.points
    assert end.points.ns - end.points.ew == solution.margin
    assert end.score == solution.score
    assert solution.best == solution.line[0]


@settings(max_examples=40)
@given(strategies.positions(min_played=8))
def test_every_card_of_the_line_is_best(position):
    solution = belot.solve(position)
    for card in solution.line:
        assert belot.solve_cards(position)[card] == solution.margin
        position = position.play(card)


def moved(position, seat_of=lambda seat: seat, suit_of=lambda suit: suit):
    """The same position with its seats and suits renamed."""

    def rename(cards):
        return [card.rank + suit_of(str(card.suit)) for card in cards]

    return belot.Position(
        {seat_of(seat): rename(hand) for seat, hand in position.deal.items()},
        suit_of(str(position.strain)),
        leader=seat_of(position.leader),
        rules=position.rules,
        played=rename(position.played),
    )


@settings(max_examples=50)
@given(strategies.positions(max_played=12))
def test_turning_the_seats_changes_only_the_sign(position):
    margin = belot.solve(position).margin
    assert belot.solve(moved(position, seat_of=lambda seat: seat.partner)).margin == margin
    assert belot.solve(moved(position, seat_of=lambda seat: seat.next)).margin == -margin


@settings(max_examples=50)
@given(strategies.positions(max_played=12), st.permutations("CDHS"))
def test_swapping_suits_changes_nothing(position, suits):
    swaps = dict(zip("CDHS", suits, strict=True))
    swapped = moved(position, suit_of=lambda suit: swaps.get(suit, suit))
    assert belot.solve(swapped).margin == belot.solve(position).margin


@settings(max_examples=15)
@given(strategies.deals(), strategies.randoms)
def test_the_order_of_solving_changes_nothing(deal, random):
    # The same cards in other strains and under other rules are the likeliest to be confused.
    positions = [
        strategies.play_randomly(belot.Position(deal, strain, rules=rules), 6, random)
        for strain in ("H", "NT", "AT")
        for rules in ("basic", belot.Rules(last_trick=0, no_trumps_doubles_capot=True))
    ]

    def answers(order):
        return {item: (belot.solve_cards(item), belot.solve(item).line) for item in order}

    assert answers(positions) == answers(random.sample(positions, len(positions)))


@given(strategies.positions(min_played=4))
def test_makes_agrees_with_the_solution(position):
    assert belot.makes(position) == (belot.solve(position).score.outcome == "made")


@pytest.mark.parametrize("declarer", "NE")
def test_a_tie_is_not_made(declarer):
    position = belot.Position(TIED, belot.Contract(TIED_STRAIN, declarer))
    assert belot.solve(position).margin == 0
    assert not belot.makes(position)


def test_aces_and_tens_are_not_interchangeable():
    ending = belot.Position.ending("N:...87 E:7.7.. S:AT... W:..87.", "H", leader="S")
    assert list(belot.solve_cards(ending).items()) == [
        (belot.Card("AS"), -9),
        (belot.Card("TS"), -11),
    ]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("basic", 350),
        (belot.Rules(no_trumps_doubles_capot=True), 440),
        (belot.Rules(last_trick=0), 330),
    ],
)
def test_the_solver_honours_the_rules(rules, points):
    assert belot.solve(belot.Position(ONE_SUIT_EACH, "NT", rules=rules)).margin == points


def test_what_is_kept_quiet_is_not_counted():
    loud = belot.solve(belot.Position(DEAL, "S")).margin
    assert belot.solve(belot.Position(DEAL, "S", declarations={"W": []})).margin == loud + 50
    assert belot.solve(belot.Position(DEAL, "S", quiet_belots="S")).margin == loud + 20


def test_a_bare_strain_has_no_written_score():
    assert belot.solve(belot.Position(DEAL, "H")).score is None


def test_card_margins_take_text():
    margins = belot.solve_cards(belot.Position(DEAL, "H").play("JD"))
    assert margins["7♦"] == margins[belot.Card("7D")]
    assert "8D" in margins
    assert "AH" not in margins
    assert margins.get("AH") is None


@settings(max_examples=12)
@given(strategies.deals(), strategies.seats, strategies.rules)
def test_a_table_is_six_solutions(deal, leader, rules):
    table = belot.table(deal, leader=leader, rules=rules)
    assert list(map(str, table)) == STRAINS
    for strain, row in table.items():
        for declarer, score in (("N", row.ns_declares), ("W", row.ew_declares)):
            contract = belot.Contract(strain, declarer)
            solution = belot.solve(belot.Position(deal, contract, leader=leader, rules=rules))
            assert (row.strain, row.margin, row.points) == (
                strain,
                solution.margin,
                solution.points,
            )
            assert row.capot == solution.end.capot
            assert score == belot.solve(solution.position, goal="score").score


def test_a_tied_strain_hangs_whoever_declares():
    row = belot.table(TIED)[TIED_STRAIN]
    assert row.ns_declares.outcome == row.ew_declares.outcome == "hanging"
    assert (row.ns_declares.ns, row.ew_declares.ew) == (0, 0)
    assert row.ns_declares.hanging == row.ew_declares.hanging > 0


def test_the_drawing_of_card_margins_marks_every_best_card():
    drawing = belot.CardMargins({"AS": -9, "KS": -9, "TS": 11})._repr_html_()
    marks = [face.partition("title=")[0] for face in drawing.split("<span")[1:]]
    assert ["#ffeaa0" in mark for mark in marks] == [True, True, False]
    assert ">+11<" in drawing
    assert ">20<" in drawing
