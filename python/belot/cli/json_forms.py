"""The JSON objects that more than one command prints. `docs/cli.md` lists their fields."""

from typing import Any

from belot.contracts import Contract
from belot.scoring import Score


def contract_json(contract: Contract | None) -> dict[str, Any] | None:
    """A contract's three parts."""
    if contract is None:
        return None
    return {
        "strain": contract.strain,
        "declarer": contract.declarer,
        "multiplier": contract.multiplier,
    }


def score_json(score: Score | None) -> dict[str, Any] | None:
    """A written score."""
    if score is None:
        return None
    return {"ns": score.ns, "ew": score.ew, "hanging": score.hanging, "outcome": score.outcome}
