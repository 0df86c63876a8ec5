"""Describes the solver's results: a solution, card margins, tables and par."""

from typing import TYPE_CHECKING

from belot import CardMargins, Score, Solution
from belot.cards.card import symbol
from belot.display import blocks, positions
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.text import signed
from belot.errors import counted
from belot.solver.table import OpenAuction, Par, Table

if TYPE_CHECKING:
    from belot.solver.tables import Tables

_ROWS_AT_EACH_END = 5
_ROW = "margin points capot ns_declares ew_declares"
_GOAL_HEADINGS = {"margin": "Margin NS-EW", "makes": "Makes", "score": "Written NS-EW"}
_TABLE_HEADINGS = (
    ("", "NS", "EW", "Margin", "If NS declare,", "If EW declare,", ""),
    ("Strain", "points", "points", "NS-EW", "written NS:EW", "written NS:EW", ""),
)


def describe_solution(solution: Solution) -> Blocks:
    """The position, its margin and best card, and the play along a best line."""
    position, margin = solution.position, solution.margin
    names = "goal margin best line points score"
    yield Fields(lambda: positions.position_json(position) | attributes(solution, names))
    ahead = "North-South" if margin > 0 else "East-West"
    lead = f"{ahead} are ahead by {abs(margin)}" if margin else "the teams are level"
    yield Text(positions.position_heading(position), "strong")
    yield positions.cards_left(position, solution.best)
    play = "best play for the score" if solution.goal == "score" else "best play"
    yield f"Margin {signed(margin)}: {lead} with {play}. Best card: {symbol(solution.best)}."
    yield positions.play_so_far(solution.end, show_points=True)
    if solution.score != solution.end.score:
        yield f"With the points that hung before, {solution.score}."


def describe_card_margins(margins: CardMargins) -> Blocks:
    """Each card's value. HTML has the cards in a row, with the cost of each."""
    best = next(iter(margins.values()), 0)
    rows: list[tuple[Block, ...]] = [("Card", _GOAL_HEADINGS[margins.goal], "Cost")]
    for card, margin in margins.items():
        cost = abs(margin - best)
        value = ("yes" if margin else "no") if margins.goal == "makes" else signed(margin)
        rows.append((blocks.Face(card, "plain" if cost else "chosen"), value, cost or ""))
    across = Grid(list(zip(*rows, strict=True)), "<" + "^" * len(margins), bold=[1])
    yield blocks.ByFormat(Grid([row[:2] for row in rows], ">>"), across)


def describe_table(table: Table) -> Blocks:
    """The deal, and a row for each strain."""
    start = {"deal": str(table.deal), **attributes(table, "leader rules")}
    yield Fields(lambda: start | {"strains": {s: attributes(table[s], _ROW) for s in table}})
    yield blocks.Compass(table.deal.masks, {table.leader: "leads"})
    yield _strains(table)


def _strains(table: Table, hanging: int = 0) -> Blocks:
    rows: list[list[Block]] = []
    for strain, row in table.items():
        sign = blocks.ByFormat(html=symbol(strain) if strain.is_suit else "")
        name: Block = [sign, strain.name.capitalize()]
        scores = _written(row.ns_declares), _written(row.ew_declares)
        capot = Text(f"{row.capot} capot" if row.capot else "", "muted")
        rows.append([name, *row.points, Text(signed(row.margin), "strong"), *scores, capot])
    settings = f"{table.leader.name} leads. Rules: {table.rules}."
    settings += f" The scores count {hanging} hanging." if hanging else ""
    yield Text(f"Best play with open cards. {settings}", "strong")
    yield Grid([*_TABLE_HEADINGS, *rows], "<>>><<<", headings=2)


def _written(score: Score) -> list[Block]:
    outcome = f"{score.hanging} hang" if score.hanging else str(score.outcome)
    return [f"{score.ns:>2}:{score.ew:<2} ", Text(outcome, "muted")]


def describe_tables(tables: "Tables") -> Blocks:
    """Each deal's margins. The middle of a long batch is left out."""

    def row(index: int) -> list[str]:
        table = tables[index]
        margins = [signed(result.margin) for result in table.values()]
        return [str(index), str(table.deal), str(table.leader), *margins]

    indexes, end = range(len(tables)), _ROWS_AT_EACH_END
    deals = counted(len(tables), "deal")
    yield Text(f"Margins, NS-EW, of {deals}. Rules: {tables.rules}.", "strong")
    heading = ["", "Deal", "Leader", *map(symbol, tables.strains)]
    rows = [heading, *map(row, indexes[:end])]
    if len(tables) > 2 * end:
        rows.append(["...", *[""] * (len(heading) - 1)])
    yield Grid([*rows, *map(row, indexes[end:][-end:])], "><<" + ">" * len(tables.strains))


def describe_par(par: Par) -> Blocks:
    """The deal, its table, the auction and the result. HTML puts the result first."""
    start = {"deal": str(par.table.deal), "rules": par.table.rules}
    start |= attributes(par.auction, "dealer calls")
    yield Fields(lambda: start | attributes(par, "hanging contract points score"))
    result: Block = Text("Par: the deal is thrown in.", "strong")
    if par.score is not None:
        before = f", with {par.hanging} hanging from before" if par.hanging else ""
        title = Text(f"Par: {par.contract}{before}.", "strong")
        result = Lines([title, f"Written score, {par.score}."])
    hands = blocks.Compass(par.table.deal.masks, {par.auction.dealer: "deals"})
    calls = positions.auction_grid(par.auction)
    strains = _strains(OpenAuction(par.table, par.hanging).table(), par.hanging)
    for_html: Block = [result, blocks.Beside([hands, calls]), strains]
    yield blocks.ByFormat([hands, strains, calls, result], for_html)
