"""Fit the point count, what the lead and each bid are worth, and the bars, to the heuristic's play.

python benches/fit_bidding.py
"""

import json
from collections import defaultdict
from itertools import product

import click
import numpy as np
from numpy.typing import NDArray

import belot
from belot import Auction, Contract, Rules
from belot.analysis import evidence
from belot.analysis.models import calling, counting, fitted
from belot.analysis.models.calling import Bars
from belot.analysis.models.counting import HOLDINGS, Floats, Hands
from belot.analysis.models.ranking import (
    ALL_TRUMPS,
    KINDS,
    NO_TRUMPS,
    SUIT_MASKS,
    kind_of,
    numbers_of,
    ranking,
)
from belot.analysis.models.real_play import Numbers, Reals, Results, scored
from belot.bots.hosting import play_round
from belot.cards.contracts import STRAINS, Strain
from belot.rules.play import core_of
from belot.rules.possible_points import trick_points

STRAIN_OF = dict(zip(KINDS, (0, NO_TRUMPS, ALL_TRUMPS), strict=True))
SEED = 1001
GUESSES = 8
STEP = 10
PASSES = 6
LEAST_GAIN = 0.004


@click.command(help=__doc__)
@click.option("--deals", default=12_000, show_default=True)
def main(deals: int) -> None:
    """Play every deal in every strain, with South on lead."""
    dealt = list(belot.deals(deals, seed=SEED))
    outcomes = np.array([[play(deal, strain) for deal in dealt] for strain in STRAINS])
    fit(np.array([deal.masks for deal in dealt], np.uint32), outcomes)


def play(deal: belot.Deal, strain: Strain) -> tuple[int, int, bool, bool]:
    """A row as `outcome_rows` has them, when the seat with the best trumps declares."""
    points = ranking(int(strain)).points
    trumps = SUIT_MASKS[int(strain)] if strain.is_suit else 0
    strengths = [sum(10 + points[c] for c in numbers_of(hand & trumps)) for hand in deal.masks]
    calls = ["pass"] * strengths.index(max(strengths)) + [strain] + ["pass"] * 3
    player = belot.bot("heuristic")
    end = core_of(play_round((player, player), belot.Round(deal=deal, calls=calls)).position)
    return *end.points, end.capot == 0, end.capot == 1


def fit(hands: Hands, outcomes: Numbers) -> None:
    """Rewrite the four files of constants. Each deal is bid several times, on different cards."""
    fives = evidence.first_fives(hands, SEED, GUESSES).reshape(-1, 4)
    outcomes = np.tile(outcomes, (1, GUESSES, 1))
    margins = (outcomes[..., 0] - outcomes[..., 1]).astype(np.float64)
    counts, lead = fit_counts(fives, margins)
    save("counts", counts)
    save("auction", {"lead": lead, "shown": fit_shown(fives, margins, lead)})
    strengths = np.stack([counting.counts(five) for five in fives.T])
    save("four_counts", fit_four_counts(strengths, outcomes))
    save("bars", fit_bars(strengths, outcomes))


def fit_counts(fives: Hands, margins: Reals) -> tuple[object, dict[str, list[int]]]:
    """Regress each team's margin on the traits of one of its hands, and on who leads."""
    counts, lead = {}, {}
    for kind, strain in STRAIN_OF.items():
        roles = list(dict.fromkeys(counting.role_of(suit, strain) for suit in range(4)))
        rows = np.concatenate([describe(fives[:, seat], seat, strain, roles) for seat in range(4)])
        targets = np.concatenate([margins[strain] * (-1) ** seat for seat in range(4)])
        # Five cards always add up to five, so the penalty is what tells the cards from the lead.
        gram = (rows.T @ rows).astype(np.float64) + np.diag([0.1] * (rows.shape[1] - 4) + [1e4] * 4)
        points = iter(np.linalg.solve(gram, rows.T @ targets).tolist())
        for role in roles:
            counts[role] = {trait: round(next(points)) for trait in counting.traits(0, role)}
        lead[kind] = [round(next(points)) for _ in range(4)]
    return counts, lead


def describe(five: Hands, seat: int, strain: int, roles: list[str]) -> NDArray[np.float32]:
    """A row for each hand: the traits of each role, then the leader's place from this seat."""
    held = counting.holdings(five)
    blocks = []
    for role in roles:
        traits = np.array([list(counting.traits(h, role).values()) for h in range(HOLDINGS)], "f4")
        suits = [suit for suit in range(4) if counting.role_of(suit, strain) == role]
        blocks.append(traits[held[suits]].sum(axis=0))
    return np.hstack([*blocks, np.tile(np.eye(4, dtype="f4")[-seat % 4], (len(five), 1))])


def fit_shown(fives: Hands, margins: Reals, lead: dict[str, list[int]]) -> dict[str, int]:
    """How far South's opening bid moves the margin from what each other hand's count says."""
    opening = Auction(dealer="W")
    chosen = calling.choices(opening, counting.counts(fives[:, 0]))
    surprises: dict[str, list[float]] = {}
    for seat in (1, 2, 3):
        counts = counting.counts(fives[:, seat])
        for strain in range(len(STRAINS)):
            expected = (counts[strain] + lead[KINDS[kind_of(strain)]][-seat % 4]) * (-1) ** seat
            for place, call in enumerate(opening.legal_calls):
                if call.strain is not None:
                    surprise = (margins[strain] - expected)[chosen == place].mean()
                    surprises.setdefault(calling.relation(int(call), strain), []).append(surprise)
    return {relation: round(float(np.mean(found))) for relation, found in surprises.items()}


def fit_four_counts(counts: Floats, outcomes: Numbers) -> dict[str, object]:
    """Regress the margin on all four hands' counts, and find the usual extra points."""
    fits: dict[str, object] = {}
    for kind, strain in STRAIN_OF.items():
        leads = (counts[0] + counts[2] - counts[1] - counts[3])[strain]
        margins = outcomes[strain, :, 0] - outcomes[strain, :, 1]
        slope, lead = np.polyfit(leads, margins, 1).tolist()
        totals = Results.unpack(outcomes[strain], Contract(STRAINS[strain], "S"), Rules()).totals
        fits[kind] = {
            "slope": round(slope, 2),
            "lead": round(lead),
            "spread": round((margins - slope * leads).std()),
            "extras": round(round(totals.mean()) - trick_points(STRAINS[strain], Rules()), -1),
        }
    return fits


def fit_bars(counts: Floats, outcomes: Numbers) -> Bars:
    """Move each bar in turn while that gains against a team that leaves it where it is."""
    bars = fitted.constants("bars")
    for _ in range(PASSES):
        for occasion, kind, step in product(bars, KINDS, (STEP, -STEP)):
            moved = bars | {occasion: bars[occasion] | {kind: bars[occasion][kind] + step}}
            gain = lead_of(counts, outcomes, (moved, bars)) - lead_of(
                counts, outcomes, (bars, moved)
            )
            if gain > LEAST_GAIN:
                bars = moved
    return bars


def lead_of(counts: Floats, outcomes: Numbers, bars: tuple[Bars, Bars]) -> float:
    """What North-South write less what East-West do, on average, with each team's own bars."""
    reached = defaultdict(list)
    for contract, deals in calling.forecast(Auction(dealer="W"), counts, bars):
        if contract is not None:
            reached[contract].append(deals)
    return (
        sum(
            written_lead(contract, outcomes[int(contract.strain), np.concatenate(deals)])
            for contract, deals in reached.items()
        )
        / counts.shape[-1]
    )


def written_lead(contract: Contract, outcomes: Numbers) -> float:
    """North-South's total lead over these outcomes of a contract."""
    results = Results.unpack(outcomes, contract, Rules())
    return (-1) ** int(contract.declarer.team) * scored(results, contract, Rules(), 0)[0].sum()


def save(name: str, constants: object) -> None:
    """Replace one file of constants, for this process too."""
    text = json.dumps(constants, indent=2)
    (fitted.FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    for cached in (fitted.constants, counting.count_tables, calling.adjustments):
        cached.cache_clear()
    click.echo(f"{name}: {json.dumps(constants)}")


if __name__ == "__main__":
    main()
