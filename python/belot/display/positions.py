"""A position as text: the hands left, the tricks in rows, and whose points are whose."""

from collections.abc import Callable, Sequence

from belot.cards import Card
from belot.declarations import settled
from belot.display.diagrams import columns, hands_diagram, paragraphs
from belot.play import Position, Trick
from belot.seats import SEATS, TEAMS

_SOURCES = ("Cards", "Last trick", "Belots", "Declarations", "Capot")


def position_text(position: Position) -> str:
    """The whole picture of a position, finished or not."""
    return paragraphs(
        heading(position),
        "" if position.is_over else hands_diagram(position._core.hands),
        tricks_text(position.tricks),
        announcements_text(position),
        result_text(position) if any(position.points) else "",
    )


def heading(position: Position) -> str:
    """The contract or strain, any rules but the default, and whose turn it is."""
    title = str(position.contract or position.strain.name)
    title = f"Ending in {title}" if position.deal is None else title[0].upper() + title[1:]
    if position.rules._as_option():
        title += f" (rules: {position.rules})"
    if position.turn is None:
        return f"{title}. Play is over."
    return f"{title}. {position.turn.name} to {'play' if len(position.played) % 4 else 'lead'}."


def tricks_text(
    tricks: Sequence[Trick], draw: Callable[[Card], str] = lambda card: card._symbol
) -> str:
    """A row for each trick, with each card under the seat that played it."""
    if not tricks:
        return ""
    rows: list[list[object]] = [["Trick", "Led by", *(s.name for s in SEATS), "Won by", "Points"]]
    for number, trick in enumerate(tricks, start=1):
        cards = [""] * len(SEATS)
        for place, card in enumerate(trick.cards):
            cards[(trick.leader._index + place) % 4] = draw(card)
        taken = [trick.winner.name, trick.points] if len(trick.cards) == 4 else ["", ""]
        rows.append([number, trick.leader.name, *cards, *taken])
    return columns(rows, "><>>>><>")


def announcements_text(position: Position) -> str:
    """A line for each declaration, and for each belot announced so far."""
    ns, ew = settled(position._start.declarations, position.rules)
    lines = [
        f"{seat.name}: {declaration.name}, "
        + (str(declaration.points) if declaration._mask in ns + ew else "cancelled")
        for seat, declarations in position.declarations.items()
        for declaration in declarations
    ]
    lines += [f"{seat.name}: belot with {card._symbol}" for seat, card in position.belots]
    return "\n".join(lines)


def points_rows(position: Position) -> list[Sequence[object]]:
    """A heading, each team's points by source, and the totals."""
    rows: list[Sequence[object]] = [["", *(team.name for team in TEAMS)]]
    sources = zip(_SOURCES, position._core.breakdown, strict=True)
    rows += [[source, *points] for source, points in sources if any(points)]
    rows.append(["Points" if position.is_over else "Points so far", *position.points])
    return rows


def result_text(position: Position) -> str:
    """Each team's points by source, and the written score if there is one."""
    written = "" if position.score is None else f"Written score, {position.score}."
    return paragraphs(columns(points_rows(position), "<>>"), written)
