"""Fit the point count, and what the lead and each bid are worth, to open-card margins.

python benches/fit_bidding.py
"""

import json

import click
import numpy as np
from numpy.typing import NDArray

from belot import Auction, Rules, _core
from belot.analysis import evidence
from belot.analysis.models import calling, counting, fitted
from belot.analysis.models.counting import HOLDINGS, Hands
from belot.analysis.models.ranking import KINDS, kind_of
from belot.analysis.models.real_play import Reals
from belot.contracts import STRAINS

SEED = 1001
GUESSES = 8


@click.command(help=__doc__)
@click.option("--deals", default=20_000, show_default=True)
def main(deals: int) -> None:
    """Solve the deals with South on lead, and rewrite the two files of constants."""
    packed = _core.random_deals(SEED, 0, deals, (0, 0, 0, 0))
    hands = np.frombuffer(packed, np.uint32).reshape(-1, 4)
    tables = np.frombuffer(_core.batch_tables(packed, bytes(deals), Rules()._core, 1), np.int32)
    points = tables.reshape(deals, len(STRAINS), 3)
    margins = np.tile(points[..., 0] - points[..., 1], (GUESSES, 1)).T.astype(np.float64)
    fives = evidence.first_fives(hands, SEED, GUESSES).reshape(-1, 4)

    counts, lead = fit_counts(fives, margins)
    save("counts", counts)
    save("auction", {"lead": lead, "shown": {}})
    save("auction", {"lead": lead, "shown": fit_shown(fives, margins, lead)})


def fit_counts(fives: Hands, margins: Reals) -> tuple[object, dict[str, list[int]]]:
    """Regress each team's margin on the traits of one of its hands, and on who leads."""
    counts, lead = {}, {}
    for kind, strain in zip(KINDS, (0, 4, 5), strict=True):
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
                    surprises.setdefault(calling.relation(call._index, strain), []).append(surprise)
    return {relation: round(float(np.mean(found))) for relation, found in surprises.items()}


def save(name: str, constants: object) -> None:
    """Replace one file of constants, for this process too."""
    text = json.dumps(constants, indent=2)
    (fitted.FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    fitted.constants.cache_clear()
    click.echo(f"{name}: {json.dumps(constants)}")


if __name__ == "__main__":
    main()
