"""An auction, a round and its itemised score as text. The notebook draws the same rows."""

from collections.abc import Mapping, Sequence

from belot.bidding import Auction
from belot.contracts import Call
from belot.display.diagrams import columns, hands_diagram, paragraphs
from belot.display.positions import announcements_text, tricks_text
from belot.errors import printable
from belot.game.round import Round
from belot.game.round_score import RoundScore
from belot.scoring import Outcome
from belot.seats import SEATS, TEAMS, Pair

_DOUBLINGS = {2: "doubled by the contra", 4: "times four for the recontra"}


def call_text(call: Call) -> str:
    """A call as it stands in an auction's grid."""
    return call.strain._symbol if call.strain else str(call)


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}."


def auction_rows(auction: Auction) -> list[list[str]]:
    """The seats from the first to call, then a row for each turn around the table."""
    first = auction.leader._index
    cells = [call_text(call) for call in auction.calls] + ["?"] * (not auction.is_over)
    cells += [""] * (-len(cells) % 4)
    rows = [cells[start : start + 4] for start in range(0, len(cells), 4)]
    return [[seat.name for seat in SEATS[first:] + SEATS[:first]], *rows]


def auction_status(auction: Auction) -> str:
    """The contract, or whose call it is."""
    if auction.turn is not None:
        return f"{auction.turn.name} to call."
    return sentence(str(auction.contract or "thrown in"))


def auction_text(auction: Auction) -> str:
    """The calls in a grid, and where they lead."""
    return paragraphs(columns(auction_rows(auction), "<<<<"), auction_status(auction))


def tag_lines(tags: Mapping[str, str]) -> list[str]:
    """A line for each tag, with nothing in it that a terminal would obey."""
    return [
        printable(f"{name}: {line}") for name, value in tags.items() for line in value.split("\n")
    ]


def round_heading(round: Round) -> str:
    """The dealer, any unusual terms, the contract and whose turn it is."""
    parts = [f"Dealer {round.dealer.name}."]
    if round.rules._as_option():
        parts.append(f"Rules: {round.rules}.")
    if round.hanging:
        parts.append(f"Hanging: {round.hanging}.")
    parts.append(auction_status(round.auction))
    if round.turn is not None and not round.is_bidding:
        parts.append(f"{round.turn.name} to {'play' if len(round.played) % 4 else 'lead'}.")
    return " ".join(parts)


def round_text(round: Round) -> str:
    """The hands as dealt so far, the auction, the tricks and the score."""
    position, score = round.position, round.score
    return paragraphs(
        "\n".join([*tag_lines(round.tags), round_heading(round)]),
        hands_diagram(round._setting.fives if position is None else round.deal._masks),
        columns(auction_rows(round.auction), "<<<<"),
        tricks_text(position.tricks) if position else "",
        score_text(score) if score else announcements_text(position) if position else "",
    )


def score_rows(score: RoundScore) -> list[Sequence[object]]:
    """The teams, each item that anybody scored, and what is written."""
    items = {
        "Last trick": score.last_trick,
        "Belots": score.belots,
        "Declarations": score.declarations,
        "Capot": score.capot,
    }
    rows: dict[str, Pair] = {"Cards": score.cards}
    rows |= {name: points for name, points in items.items() if any(points)}
    rows["Points"] = score.points
    if score.contract.multiplier == 1 and score.outcome is not Outcome.INSIDE:
        rows["Rounded to tens"] = score.rounded
    if any(score.collected):
        rows["Hanging collected"] = score.collected
    rows["Written"] = Pair(score.ns, score.ew)
    return [["", *(team.name for team in TEAMS)], *([name, *pair] for name, pair in rows.items())]


def verdict(score: RoundScore) -> list[str]:
    """Sentences that lead from the points to what is written."""
    declarers = score.contract.declarer.team
    own, theirs = score.points[declarers._index], score.points[declarers.opponents._index]
    lines = [f"{declarers.name} declared and have {own} against {theirs}: {score.outcome}."]
    doubling = _DOUBLINGS.get(score.contract.multiplier)
    pot = f"the pot of {score.pot} ({own + theirs} points in tens"
    if doubling and any(score.capot) and not score._position.rules.contra_multiplies_capot:
        doubling += ", all but the capot"
    pot += f", {doubling})" if doubling else ")"

    if score.outcome is Outcome.INSIDE:
        lines.append(f"{declarers.opponents.name} write {pot}.")
    elif score.outcome is Outcome.HANGING:
        share = "All" if doubling else f"{declarers.name}'s share"
        lines.append(f"{share} of {pot} hangs.")
        earlier = f", with {score.hanging_before} from before" if score.hanging_before else ""
        lines.append(f"Left hanging: {score.hanging}{earlier}.")
    elif doubling:
        lines.append(f"{declarers.name} write {pot}.")
    elif _rounds_on_a_tie(score):
        rounds_up = score._position.rules.rounds_up
        lines.append(f"Both end in {own % 10}, so the team with {rounds_up} points rounds up.")
    return lines


def _rounds_on_a_tie(score: RoundScore) -> bool:
    """Whether the teams' points end alike but were rounded in opposite directions."""
    ns, ew = (10 * tens - points for tens, points in zip(score.rounded, score.points, strict=True))
    return abs(ns - ew) == 10


def score_text(score: RoundScore) -> str:
    """Every announcement and item, and the reasons for the written score."""
    return paragraphs(
        announcements_text(score._position),
        columns(score_rows(score), "<>>"),
        "\n".join(verdict(score)),
    )
