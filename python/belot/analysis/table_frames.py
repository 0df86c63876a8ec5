"""Tables as flat rows, one for each deal and strain: the columns of a data frame or a CSV file."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from belot.analysis.table import TableRow
from belot.cards.contracts import STRAINS, SUITS
from belot.cards.deal import Deal, holding_text
from belot.cards.seats import SEATS, TEAMS, WRITTEN_SEATS, Seat
from belot.extras import importing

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


def tables_frame(
    starts: list[tuple[Deal, Seat]], strains: int, rows: list[TableRow], places: NDArray[np.intp]
) -> "pd.DataFrame":
    """The frame of deals with their leaders, in so many strains. `places` picks each line's row."""
    with importing("pandas", for_="to_pandas()"):
        import pandas as pd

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
    parts = by_deal.take(np.arange(len(starts)).repeat(strains)), by_ending.take(places)
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def suits_frame(masks: NDArray[np.uint32]) -> "pd.DataFrame":
    """A row for each deal and a column for each seat and suit, in the order of a deal's text."""
    import pandas as pd

    holdings = pd.CategoricalDtype([holding_text(ranks) for ranks in range(256)])
    return pd.DataFrame(
        {
            f"{seat.name.lower()}_{suit.name}": pd.Categorical.from_codes(
                masks[:, int(seat)] >> 8 * int(suit) & 0xFF, dtype=holdings
            )
            for seat in WRITTEN_SEATS
            for suit in reversed(SUITS)
        }
    )
