"""Tables as flat rows, one for each deal and strain: the columns of a data frame or a CSV file."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from belot.analysis.strains import TableRow, table_row
from belot.cards import Deal
from belot.contracts import STRAINS
from belot.extras import importing
from belot.rules import Rules
from belot.seats import SEATS, TEAMS, Pair, Seat

if TYPE_CHECKING:
    import pandas as pd

DEAL_COLUMNS = ("deal", "hands", "leader")
STRAIN_COLUMNS = (
    *("strain", "margin", "ns_points", "ew_points", "capot"),
    *("ns_declares_ns", "ns_declares_ew", "ew_declares_ns", "ew_declares_ew"),
)


def strain_cells(row: TableRow) -> tuple[str | int | None, ...]:
    """The values under `STRAIN_COLUMNS`."""
    capot = None if row.capot is None else str(row.capot)
    written = (row.ns_declares.ns, row.ns_declares.ew, row.ew_declares.ns, row.ew_declares.ew)
    return (str(row.strain), row.margin, *row.points, capot, *written)


def tidy_frame(
    starts: list[tuple[Deal, Seat]], outcomes: NDArray[np.int32], rules: Rules
) -> "pd.DataFrame":
    """The frame of deals with their leaders and outcomes, as `_core.batch_tables` shapes them."""
    with importing("pandas", for_="to_pandas()"):
        import pandas as pd

    numbers, strains = np.indices(outcomes.shape[:2]).reshape(2, -1)
    # A million deals end in a few thousand ways, and each of those is scored once.
    keys = np.column_stack([strains, outcomes.reshape(-1, 3)])
    endings, ending_of_row = np.unique(keys, axis=0, return_inverse=True)
    rows = (
        table_row(STRAINS[strain], Pair(ns, ew), None if capot < 0 else TEAMS[capot], rules)
        for strain, ns, ew, capot in endings.tolist()
    )
    # Every type is stated, so that an empty batch has the same ones.
    by_ending = pd.DataFrame(map(strain_cells, rows), columns=STRAIN_COLUMNS).astype(
        {
            **dict.fromkeys(STRAIN_COLUMNS, np.int64),
            "strain": pd.CategoricalDtype([str(strain) for strain in STRAINS], ordered=True),
            "capot": pd.CategoricalDtype([str(team) for team in TEAMS]),
        }
    )
    by_deal = pd.DataFrame(
        [(number, str(deal), str(leader)) for number, (deal, leader) in enumerate(starts)],
        columns=DEAL_COLUMNS,
    ).astype(
        {
            "deal": np.int64,
            "hands": str,
            "leader": pd.CategoricalDtype([str(seat) for seat in SEATS]),
        }
    )
    parts = by_deal.take(numbers), by_ending.take(ending_of_row.ravel())
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)
