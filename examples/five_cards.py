"""How often do five given cards make each strain? `docs/study.md` discusses the result.

It needs the extras: pip install ".[pandas,plot]"
"""

import argparse

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import belot

LEADERS = ("S", "E")
Z_95 = 1.96


def study(hand: belot.Hand, count: int, seed: int) -> pd.DataFrame:
    """A row for each leader and strain, with South holding the hand and declaring."""
    frames = [
        belot.tables(belot.deals(count, seed=seed, hands={"S": hand}), leader=leader).to_pandas()
        for leader in LEADERS
    ]
    results = pd.concat(frames).assign(
        made=lambda row: row.margin > 0,
        written=lambda row: row.ns_declares_ns - row.ns_declares_ew,
    )
    return results.groupby(["leader", "strain"], observed=True).agg(
        made=("made", "mean"),
        made_95=("made", lambda made: Z_95 * made.sem()),
        written=("written", "mean"),
        written_95=("written", lambda written: Z_95 * written.sem()),
    )


def plot(summary: pd.DataFrame, title: str) -> Figure:
    """Two bars for each strain: one for each leader."""
    figure = Figure(figsize=(8, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    strains = [belot.Strain(strain).name for strain in summary.index.unique("strain")]
    for leader, shift in zip(LEADERS, (-0.2, 0.2), strict=True):
        rows, places = summary.loc[leader], [place + shift for place in range(len(strains))]
        label = f"{belot.Seat(leader).name} leads"
        bars = axes.bar(places, rows.made, 0.38, yerr=rows.made_95, label=label)
        axes.bar_label(bars, fmt="{:.0%}", padding=2)
    axes.set_xticks(range(len(strains)), strains)
    axes.set(title=title, ylabel="Deals made with open cards", ylim=(0, 1.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def main() -> None:
    """Print the summary and save the plot."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hand", nargs="?", default="J9.J.AT.", help="South's cards")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", default="five_cards.png", help="where to save the plot")
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("an interval needs at least 2 deals")
    try:
        hand = belot.Hand(options.hand)
    except belot.BelotError as error:
        parser.error(str(error))

    summary = study(hand, options.deals, options.seed)
    print(summary.round(3))
    title = f"South declares on {' '.join(map(str, hand))}: {options.deals:,} deals"
    plot(summary, title).savefig(options.plot)


if __name__ == "__main__":
    main()
