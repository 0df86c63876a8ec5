"""Seeded deals, unweighted samples and the `heuristic` bot's choices never change."""

import hashlib
import json
from pathlib import Path

import pytest

import belot

EXPECTED = json.loads((Path(__file__).parent / "cases" / "seeded.json").read_text())
SEEDS = (0, 1, 2, -7, 2**70 + 3)
PRESETS = ("basic", "official")
BLOCKS = {"basic": range(6), "official": range(6, 10)}
ROUNDS_IN_A_BLOCK = 50


def dealt(seed):
    match = belot.Match()
    second = match.add_result(None).next_round(seed=seed)
    rounds = [belot.Round(seed=seed), match.next_round(seed=seed), second]
    rounds.append(belot.Round(deal=second.deal))
    deals = [
        *belot.deals(3, seed=seed),
        *belot.deals(2, seed=seed, hands={"S": "J9..A.", "W": "7C"}),
        *belot.deals(2, seed=seed, where=lambda deal: "JH" in deal["N"]),
        *(round.deal for round in rounds),
    ]
    return [*map(str, deals), *(" ".join(str(r.hand(seat)) for seat in "SENW") for r in rounds)]


def sampled(seed, rules):
    hearts = {"calls": "pass H pass pass pass", "rules": rules}
    fifty = {"W": ["9C TC JC QC"]}
    views = [
        belot.View("E", "J9.A.T7.", calls="pass", rules=rules),
        belot.View("S", "T87.QT.J9.K", **hearts),
        belot.View("N", "AJ9.K.AT.87", played="JD 7D AD QD", declarations=fifty, **hearts),
        belot.View("N", "AJ9.K.AT.87", played="JD 7D AD QD AS 7H 7S QS", **hearts),
        belot.View(
            "S",
            "T987.T98..9",
            calls="AT pass pass pass",
            played="7S QS JS AH",
            belots="QS",
            rules=rules,
        ),
    ]
    return [str(deal) for v in views for deal in belot.sample(v, 3, seed=seed, weighted=False)]


def told_every_declared_card(round):
    """The view of the seat on turn with all declared cards, even under rules that show less."""
    declared = {seat: cards for seat, cards in round.declarations.items() if cards}
    facts = (round.turn, round.hand(round.turn), round.dealer, round.auction.calls, round.played)
    return belot.View(
        *facts, declarations=declared, belots=round.belots, rules=round.rules, hanging=round.hanging
    )


def heuristic_digest(block, rules):
    """Every choice in a block of rounds. In each third round East's moves are arbitrary ones."""
    bot, digest = belot.bot("heuristic"), hashlib.sha256()
    for seed in range(block * ROUNDS_IN_A_BLOCK, (block + 1) * ROUNDS_IN_A_BLOCK):
        round = belot.Round("SENW"[seed % 4], seed=seed, rules=rules, hanging=seed % 5 * 4)
        while not round.is_over:
            view = round.view(round.turn) if rules == "basic" else told_every_declared_card(round)
            move = bot.choose(view)
            digest.update(f"{move} ".encode())
            if seed % 3 == 0 and str(round.turn) == "E":
                legal = sorted(round.legal_calls or round.legal_cards, key=str)
                move = legal[seed // 3 % len(legal)]
            round = round.call(move) if round.is_bidding else round.play(move)
    return digest.hexdigest()[:16]


CASES = {
    **{f"deals, seed {seed}": (dealt, seed) for seed in SEEDS},
    **{f"samples, {rules}, seed {n}": (sampled, n, rules) for rules in PRESETS for n in SEEDS},
    **{
        f"heuristic, {rules}, block {block}": (heuristic_digest, block, rules)
        for rules in PRESETS
        for block in BLOCKS[rules]
    },
}


@pytest.mark.parametrize("case", CASES)
def test_a_seed_always_gives_the_same_result(case):
    function, *arguments = CASES[case]
    assert function(*arguments) == EXPECTED[case]
