"""Describes the parts of a round: the deal, the auction, a position and the score."""

from collections.abc import Mapping, Sequence
from functools import partial

from belot import Auction, Call, Card, Contract, Deal, Outcome, Pair, RoundScore, Rules, Score, Seat
from belot.cards.card import mask_of, symbol
from belot.cards.seats import SEATS, TEAMS
from belot.display import blocks
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.text import capitalised, sentence
from belot.game.round_score import POINT_SOURCES
from belot.rules.declarations import settled
from belot.rules.play import Position, Trick, core_of, setup_of

MISTAKE_SIGN = "?"
_DOUBLINGS = {2: "doubled by the contra", 4: "times four for the recontra"}

contract_json = partial(attributes, names="strain declarer multiplier")
position_json = partial(attributes, names="hands strain contract leader rules played turn")


def describe_deal(deal: Deal) -> Blocks:
    """The four hands."""
    yield Fields(lambda: {"deal": str(deal), "hands": dict(deal)})
    yield blocks.Compass(deal.masks)


def describe_contract(contract: Contract) -> Blocks:
    """JSON only: a contract prints as its own `str`."""
    yield Fields(lambda: contract_json(contract))


def describe_auction(auction: Auction) -> Blocks:
    """The calls, and the contract or the seat to call."""
    yield Fields(lambda: attributes(auction, "dealer calls turn contract"))
    yield auction_grid(auction)
    yield auction_status(auction)


def auction_grid(auction: Auction, signs: Mapping[int, str] | None = None) -> Grid:
    """A column for each seat. Calls have `signs` by index, or else `?` marks the next call."""
    cells = [move_text(call) + (signs or {}).get(i, "") for i, call in enumerate(auction.calls)]
    if signs is None and not auction.is_over:
        cells.append("?")
    cells += [""] * (-len(cells) % 4)
    first = int(auction.leader)
    seats = [seat.name for seat in SEATS[first:] + SEATS[:first]]
    return Grid([seats, *(cells[i : i + 4] for i in range(0, len(cells), 4))], "<<<<")


def auction_status(auction: Auction) -> str:
    """The contract, or the seat to call."""
    if auction.turn is not None:
        return f"{auction.turn.name} to call."
    return sentence(str(auction.contract or "thrown in"))


def move_text(move: Call | Card) -> str:
    """A card or a call in short form, as in `10♠`, `♥` or `pass`."""
    if isinstance(move, Card):
        return symbol(move)
    return symbol(move.strain) if move.strain else str(move)


def describe_position(position: Position) -> Blocks:
    """The cards left, the tricks and the points."""
    yield Fields(lambda: position_json(position))
    yield Text(position_heading(position), "strong")
    if not position.is_over:
        yield cards_left(position)
    yield play_so_far(position, show_points=any(position.points))


def position_heading(position: Position) -> str:
    """The contract or strain, the rules unless they are the default, and the seat on turn."""
    title = str(position.contract or position.strain.name)
    title = f"Ending in {title}" if position.deal is None else capitalised(title)
    if position.rules != Rules():
        title += f" (rules: {position.rules})"
    return f"{title}. {turn_text(position.turn, position.played)}"


def turn_text(turn: Seat | None, played: Sequence[Card]) -> str:
    """The seat to lead or play, or that play is over."""
    if turn is None:
        return "Play is over."
    return f"{turn.name} to {'play' if len(played) % 4 else 'lead'}."


def cards_left(position: Position, best: Card | None = None) -> blocks.Compass:
    """The hands and the current trick, with illegal cards faded and `best` highlighted."""
    turn = position.turn
    assert turn is not None
    illegal = set(position.hands[turn]) - set(position.legal_cards)
    marks: dict[Card, blocks.Mark] = dict.fromkeys(illegal, "faded")
    if best is not None:
        marks[best] = "chosen"
    trick = cards_by_seat(position.tricks[-1]) if len(position.played) % 4 else {}
    notes = {turn: "to play" if trick else "to lead"}
    return blocks.Compass(core_of(position).hands, notes, marks, trick)


def play_so_far(position: Position, *, show_points: bool) -> blocks.Beside:
    """The tricks, announcements and points. HTML itemises the score of a finished contract."""
    result: Block = [announcements(position), points_by_source(position) if show_points else ""]
    if position.score is not None:
        itemised = describe_round_score(RoundScore(position))
        result = blocks.ByFormat([result, f"Written score, {position.score}."], itemised)
    return blocks.Beside([tricks_grid(position.tricks), result])


def tricks_grid(tricks: Sequence[Trick], signs: Mapping[Card, str] | None = None) -> Block:
    """A row for each trick, with each card under its seat and followed by its sign."""
    rows: list[list[Block]] = [["Trick", "Led by", *(s.name for s in SEATS), "Won by", "Points"]]
    for number, trick in enumerate(tricks, start=1):
        winner = trick.winner if len(trick.cards) == 4 else None
        faces: list[Block] = [""] * 4
        for seat, card in cards_by_seat(trick).items():
            sign = "" if signs is None else signs.get(card, "").ljust(2)
            mark: blocks.Mark = "chosen" if seat is winner else "plain"
            mark = "mistake" if sign.strip() == MISTAKE_SIGN else mark
            faces[int(seat)] = blocks.Face(card, mark, sign)
        taken = (winner.name, trick.points) if winner else ("", "")
        rows.append([number, trick.leader.name, *faces, *taken])
    return Grid(rows, "><^^^^<>") if tricks else ""


def cards_by_seat(trick: Trick) -> dict[Seat, Card]:
    """A trick's cards by the seat that played them, in the order of play."""
    return {SEATS[place % 4]: card for place, card in enumerate(trick.cards, int(trick.leader))}


def announcements(position: Position) -> Lines:
    """A line for each declaration, and for each belot announced so far."""
    ns, ew = settled(setup_of(position).declarations, position.rules)
    declared = [
        f"{seat.name}: {d.name}, {d.points if mask_of(d.cards) in ns + ew else 'cancelled'}"
        for seat, declarations in position.declarations.items()
        for d in declarations
    ]
    return Lines(declared + belot_lines(position.belots))


def belot_lines(belots: Sequence[tuple[Seat, Card]]) -> list[str]:
    """A line for each belot."""
    return [f"{seat.name}: belot with {symbol(card)}" for seat, card in belots]


def points_by_source(position: Position) -> Grid:
    """Each team's points by source, and their totals."""
    total = "Points" if position.is_over else "Points so far"
    return _points_grid(_sources(core_of(position).breakdown) | {total: position.points})


def _sources(points: object) -> dict[str, Pair]:
    pairs = {name.replace("_", " ").capitalize(): getattr(points, name) for name in POINT_SOURCES}
    return {name: pair for name, pair in pairs.items() if any(pair)}


def _points_grid(rows: Mapping[str, Pair]) -> Grid:
    totals = [i for i, name in enumerate(rows, start=1) if name.startswith(("Points", "Written"))]
    heading = ("", *(team.name for team in TEAMS))
    return Grid([heading, *((name, *pair) for name, pair in rows.items())], "<>>", bold=totals)


def describe_score(score: Score) -> Blocks:
    """JSON only: a score prints as its own `str`."""
    yield Fields(lambda: attributes(score, "ns ew hanging outcome"))


def describe_round_score(score: RoundScore) -> Blocks:
    """The announcements, the points by source, and how they give the written score."""
    yield from describe_score(score)
    rows = {"Cards": score.cards} | _sources(score) | {"Points": score.points}
    if score.multiplier == 1 and score.outcome is not Outcome.INSIDE:
        rows["Rounded to tens"] = score.rounded
    if any(score.collected):
        rows["Hanging collected"] = score.collected
    yield announcements(score.position)
    yield _points_grid(rows | {"Written": Pair(score.ns, score.ew)})
    yield Lines(_score_reasons(score))


def _score_reasons(score: RoundScore) -> Blocks:
    declarers, rules = score.contract.declarer.team, score.position.rules
    own, theirs = score.points[int(declarers)], score.points[int(declarers.opponents)]
    doubling = _DOUBLINGS.get(score.multiplier)
    if doubling and any(score.capot) and not rules.contra_multiplies_capot:
        doubling += ", all but the capot"
    pot = f"the pot of {score.pot} ({own + theirs} points in tens"
    pot += f", {doubling})" if doubling else ")"
    # These differ by ten when the points end in the same digit and round in opposite directions.
    ns, ew = (10 * tens - points for tens, points in zip(score.rounded, score.points, strict=True))

    yield f"{declarers.name} declared and have {own} against {theirs}: {score.outcome}."
    if score.outcome is Outcome.INSIDE:
        yield f"{declarers.opponents.name} write {pot}."
    elif score.outcome is Outcome.HANGING:
        yield f"All of {pot} hangs." if doubling else f"{declarers.name}'s share of {pot} hangs."
        earlier = f", with {score.hanging_before} from before" if score.hanging_before else ""
        yield f"Left hanging: {score.hanging}{earlier}."
    elif doubling:
        yield f"{declarers.name} write {pot}."
    elif abs(ns - ew) == 10:
        yield f"Both end in {own % 10}, so the team with {rules.rounds_up} points rounds up."
