"""Whole matches, move by move, under both presets and each variant of the rules."""

import pickle

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import belot
import strategies
from belot import IllegalMoveError, Rules
from games import rounds_in, stream_of, text_of

CALLS = [belot.Call(call) for call in ["pass", *strategies.STRAINS, "X", "XX"]]
CARDS = [belot.Card(card) for card in strategies.PACK]
CARD_POINTS = {"NT": 240, "AT": 248}
RULES = [
    Rules("basic"),
    Rules("official"),
    Rules(rounds_up="fewer"),
    Rules(fours_cancel_runs=False),
    Rules(longer_hundred_wins=True),
    Rules(win_on_capot=False),
    Rules(no_trumps_doubles_capot=True),
    Rules(contra_multiplies_capot=False),
    Rules(last_trick=0),
    Rules(target=51),
]
tags = st.dictionaries(
    st.sampled_from(["Event", "note", "Място"]),
    st.text(st.characters(exclude_characters="\0\r", exclude_categories=["Cs"]), max_size=12),
    max_size=2,
)


def check_refusals(round):
    seat = round.turn.name
    move, moves, offered = (
        (round.call, CALLS, round.legal_calls)
        if round.is_bidding
        else (round.play, CARDS, round.legal_cards)
    )
    for choice in moves:
        try:
            move(choice)
        except IllegalMoveError as error:
            reason = str(error)
        else:
            reason = None
        assert (reason is None) == (choice in offered)
        if reason is not None:
            assert reason.startswith(seat)
            assert (choice.name if round.is_bidding else str(choice)) in reason


def check_survives_storage(round):
    for copy in (*rounds_in(text_of([round]).encode()), pickle.loads(pickle.dumps(round))):
        assert copy == round
        assert repr(copy) == repr(round)


def check_points_add_up(round):
    score, rules, strain = round.score, round.rules, str(round.contract.strain)
    double = 2 if strain == "NT" else 1
    assert sum(score.cards) == CARD_POINTS.get(strain, 152)
    assert sorted(score.last_trick) == [0, rules.last_trick * double]
    assert sum(score.belots) == 20 * len(round.belots)
    assert sum(score.declarations) == sum(run.points for _, run in score.counted_declarations)
    announced = {(seat, run) for seat, runs in round.declarations.items() for run in runs}
    assert announced == {*score.counted_declarations, *score.cancelled_declarations}
    winners = {trick.winner.team for trick in round.position.tricks}
    bonus = 90 * (double if rules.no_trumps_doubles_capot else 1)
    assert sum(score.capot) == (bonus if len(winners) == 1 else 0)

    items = score.cards, score.last_trick, score.belots, score.declarations, score.capot
    assert tuple(map(sum, zip(*items, strict=True))) == score.points
    assert sum(score.rounded) == (sum(score.points) + 5) // 10
    assert score.ns + score.ew + score.hanging == score.pot + round.hanging
    capot = len(winners) == 1
    assert score == belot.score(
        round.contract, score.points, hanging=round.hanging, capot=capot, rules=rules
    )


class WholeMatches(RuleBasedStateMachine):
    """One match after another. A step is several moves, so that a run reaches their ends."""

    def __init__(self, rules, finished):
        super().__init__()
        self.match, self.finished = belot.Match(rules), finished
        self.round = None

    @initialize(random=strategies.randoms)
    def shuffle(self, random):
        self.random = random
        self.round = self.match.next_round(seed=random.getrandbits(32))

    @rule(moves=st.integers(1, 40))
    def make_moves(self, moves):
        for _ in range(moves):
            self.move()

    @rule(deal=strategies.deals(), tags=tags)
    def finish_and_deal(self, deal, tags):
        count = len(self.match.rounds)
        while len(self.match.rounds) == count and self.move():
            pass
        self.round = self.match.next_round(deal=deal, tags=tags)

    def move(self):
        """Make one random move, and say whether the round goes on."""
        round, random = self.round, self.random
        if round.is_bidding:
            self.round = round.call(
                random.choice(round.legal_calls) if random.random() < 0.35 else "pass"
            )
        else:
            if len(round.played) < 4 and random.random() < 0.3:
                round = self.keep_quiet(round)
            self.round = round.play(random.choice(round.legal_cards))
        if not self.round.is_over:
            return True
        self.add_round()
        return False

    def keep_quiet(self, round):
        hand, strain = round.hand(round.turn), str(round.contract.strain)
        for suit in "CDHS":
            if strain in (suit, "AT") and f"K{suit}" in hand and f"Q{suit}" in hand:
                round = round.withhold_belot(suit)
        return round.declare(round.turn, *round.position.declarations[round.turn][1:])

    def add_round(self):
        before, round, rules = self.match, self.round, self.match.rules
        check_survives_storage(round)
        match = before.add(round)
        assert match.dealer == before.dealer.next
        if round.is_thrown_in:
            assert (match.totals, match.hanging) == (before.totals, before.hanging)
            may_end = False
        else:
            check_points_add_up(round)
            ns, ew = before.totals
            assert match.totals == (ns + round.score.ns, ew + round.score.ew)
            assert match.hanging == round.score.hanging
            may_end = rules.win_on_capot or not any(round.score.capot)
        ns, ew = match.totals
        is_won = may_end and max(ns, ew) >= rules.target and ns != ew
        assert match.winner == (belot.Team("NS" if ns > ew else "EW") if is_won else None)
        if is_won:
            assert list(belot.read_matches(stream_of(text_of(match)))) == [match]
            self.finished.append(match)
        self.match = belot.Match(rules, dealer=match.dealer) if is_won else match
        self.round = self.match.next_round(seed=self.random.getrandbits(32))

    @invariant()
    def offered_moves_are_accepted_and_others_refused(self):
        check_refusals(self.round)

    @invariant()
    def an_unfinished_round_survives_storage(self):
        check_survives_storage(self.round)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_whole_matches(rules):
    finished = []
    run_state_machine_as_test(
        lambda: WholeMatches(rules, finished),
        settings=settings(max_examples=6, stateful_step_count=30),
    )
    assert finished
