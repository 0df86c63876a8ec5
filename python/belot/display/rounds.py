"""Describes a round, one seat's view of it, a match and an arena result."""

from dataclasses import asdict
from itertools import pairwise
from typing import TYPE_CHECKING

from belot import Match, Round, RoundScore, Rules, Seat, Tally, Trick, View
from belot.bots.protocol import view_json
from belot.cards.card import symbol
from belot.cards.seats import TEAMS, WRITTEN_SEATS
from belot.display import blocks, positions
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.text import capitalised, tag_lines
from belot.errors import counted
from belot.game.match import opening, was_capot
from belot.game.round import before_play, round_setup
from belot.game.round_score import POINT_SOURCES
from belot.game.view import announcements_of
from belot.rules.declarations import KINDS

if TYPE_CHECKING:
    from belot.bots.arena import ArenaResult

_DOUBLINGS = {1: "", 2: " X", 4: " XX"}
_SHEET_HEADINGS = (
    ("", "", "", "Points", "", "NS", "EW", "NS", "EW"),
    ("#", "Dealer", "Contract", "NS:EW", "Outcome", "write", "write", "total", "total"),
)


def describe_round(round: Round) -> Blocks:
    """The hands dealt so far, the auction, the tricks and the score."""
    yield Fields(lambda: round_json(round))
    position, score = round.position, round.score
    result: Block = ""
    if score:
        result = positions.describe_round_score(score)
    elif position:
        points = positions.points_by_source(position) if any(position.points) else ""
        result = [positions.announcements(position), blocks.ByFormat(html=points)]
    yield round_heading(round)
    yield blocks.Beside([round_hands(round), positions.auction_grid(round.auction)])
    yield blocks.Beside([positions.tricks_grid(played_tricks(round)), result])


def describe_tally(tally: Tally) -> Blocks:
    """JSON only: a tally prints as its own `str`."""
    yield Fields(lambda: round_json(tally))


def round_json(round: Round | Tally) -> dict[str, object]:
    """A round's row on the score sheet. It reveals no cards."""
    score, points, items = round.score, round.points if isinstance(round, Tally) else None, None
    if isinstance(score, RoundScore):
        points = score.points
        items = attributes(score, f"{' '.join(POINT_SOURCES)} rounded collected")
    row = attributes(round, "dealer contract")
    if isinstance(round, Tally) and round.contract and round.by_team:
        row["contract"] = positions.contract_json(round.contract) | {"declarer": round.declarer}
    row |= {"points": points, "capot": was_capot(round), "items": items}
    return row | attributes(round, "score tags")


def round_heading(round: Round) -> Lines:
    """The tags, the dealer, any settings that are not the default, the contract and the turn."""
    parts = [f"Dealer {round.dealer.name}."]
    if round.rules != Rules():
        parts.append(f"Rules: {round.rules}.")
    if round.hanging:
        parts.append(f"Hanging: {round.hanging}.")
    parts.append(positions.auction_status(round.auction))
    if round.turn is not None and not round.is_bidding:
        parts.append(positions.turn_text(round.turn, round.played))
    if team := round.claimed_by:
        parts.append(f"{team.name} claimed the rest in trick {len(round.played) // 4 + 1}.")
    return Lines([_tags(round), Text(" ".join(parts), "strong")])


def _tags(round: Round | Tally) -> Lines:
    return Lines(Text(line, "muted") for line in tag_lines(round.tags))


def round_hands(round: Round) -> Block:
    """The hands dealt so far. During play, HTML shows the cards left instead."""
    position, contract, notes = round.position, round.contract, {round.dealer: "dealer"}
    if position is None or contract is None:
        return blocks.Compass(round_setup(round).fives, notes)
    notes[contract.declarer] = "declarer"
    dealt = blocks.Compass(round.deal.masks, notes, centre=contract.strain)
    return dealt if position.is_over else blocks.ByFormat(dealt, positions.cards_left(position))


def played_tricks(round: Round) -> tuple[Trick, ...]:
    """The tricks that were played, without those that were claimed."""
    position = (before_play(round).play(round.played) if round.claimed_by else round).position
    return position.tricks if position else ()


def describe_view(view: View) -> Blocks:
    """The seat's cards, the calls, the tricks and the announcements."""
    yield Fields(lambda: view_json(view))
    hand, legal = view.cards_left, view.legal_cards
    yield Text(f"{view.seat.name}'s view. {view_heading(view)}", "strong")
    if hand:
        yield blocks.Fan(hand.mask, {card: "faded" for card in hand if legal and card not in legal})
    grid = positions.auction_grid(view.auction)
    calls = grid if view.calls else blocks.ByFormat(html=grid)
    yield blocks.Beside([calls, positions.tricks_grid(view.tricks)])
    declared = [f"{s.name}: {name}" for s in WRITTEN_SEATS for name in declaration_names(view, s)]
    yield Lines(declared + positions.belot_lines(view.belots))


def view_heading(view: View) -> str:
    """The contract or dealer, any settings that are not the default, and the seat on turn."""
    settings = [f"rules: {view.rules}"] if view.rules != Rules() else []
    settings += [f"{view.hanging} hanging"] if view.hanging else []
    settings += [f"match: NS {view.totals.ns}, EW {view.totals.ew}"] if view.totals else []
    title = capitalised(str(view.contract or f"{view.dealer.name} deals"))
    title += f" ({'; '.join(settings)})" if settings else ""
    if view.contract:
        return f"{title}. {positions.turn_text(view.turn, view.played)}"
    return f"{title}. {f'{view.turn.name} to call' if view.turn else 'All four passed'}."


def declaration_names(view: View, seat: Seat) -> list[str]:
    """A seat's declarations, each by name, or by kind if its cards were not shown."""
    kinds = [KINDS[kind] for kind in announcements_of(view)[int(seat)].unshown]
    return [*(declaration.name for declaration in view.declarations[seat]), *kinds]


def describe_match(match: Match) -> Blocks:
    """The first round's tags, the settings, the score sheet and the result so far."""
    yield Fields(lambda: attributes(match, "rules totals hanging winner rounds"))
    _, hanging, (ns, ew) = opening(match)
    settings = f"Match to {match.rules.target}. Rules: {match.rules}."
    settings += f" Totals at the start: {ns}:{ew}." if ns or ew else ""
    settings += f" Hanging at the start: {hanging}." if hanging else ""
    yield Lines([*map(_tags, match.rounds[:1]), Text(settings, "strong")])
    rows = []
    for number, round in enumerate(match.rounds, start=1):
        if round.score:
            ns, ew = ns + round.score.ns, ew + round.score.ew
        rows.append((number, round.dealer.name, *_sheet_cells(round), ns, ew))
    if rows:
        yield Grid([*_SHEET_HEADINGS, *rows], "><<><>>>>", headings=2)
    yield Lines(_match_result(match))


def _sheet_cells(round: Round | Tally) -> list[Block]:
    """The contract, the points, the outcome and what each team writes."""
    if (score := round.score) is None:
        return ["—", "", "thrown in", "", ""]
    bid = ""
    if contract := round.contract:
        side = (isinstance(round, Tally) and round.declarer) or contract.declarer
        bid = f"{symbol(contract.strain)}{_DOUBLINGS[contract.multiplier]} by {side.name}"
    source = round if isinstance(round, Tally) else round.position
    points = ":".join(map(str, source.points or ())) if source else ""
    outcome = f"{score.outcome or 'written'}{', capot' if was_capot(round) else ''}"
    outcome += f", +{round.hanging} hanging" if round.hanging else ""
    outcome = f"{score.hanging} hanging" if score.hanging else outcome
    return [bid, points, outcome, score.ns, score.ew]


def _match_result(match: Match) -> Blocks:
    """The winner or the leader, and notes on a capot at the target and on dealing out of turn."""
    high, low = sorted(match.totals, reverse=True)
    ahead = TEAMS[match.totals.ew > match.totals.ns].name
    if match.is_over:
        yield Text(f"{ahead} win {high}:{low}.", "strong")
    else:
        state = f"Level at {high}:{low}" if high == low else f"{ahead} lead {high}:{low}"
        hanging = f", with {match.hanging} hanging" if match.hanging else ""
        yield Text(f"{state}{hanging}. {match.dealer.name} deals next.", "strong")
        if high >= match.rules.target and high != low:
            yield "Under these rules a match cannot end on a capot."
    for number, (before, round) in enumerate(pairwise(match.rounds), start=2):
        if round.dealer is not (due := before.dealer.next):
            yield f"Round {number} was dealt by {round.dealer.name}, on {due.name}'s turn."


def describe_arena_result(result: "ArenaResult") -> Blocks:
    """The first bot's win rate and points a deal, each with its interval."""
    yield Fields(lambda: asdict(result) | attributes(result, "win_rate interval"))
    (first, second), (low, high), points = result.names, result.interval, result.points_interval
    won = f"won {result.wins} of {result.matches} {'match' if result.matches == 1 else 'matches'}"
    sample = f"{counted(result.deals, 'deal')}, seed {result.seed}"
    yield Text(f"{first} against {second}: {won} ({sample}).", "strong")
    interval = f"{points[0]:+z.2f} to {points[1]:+z.2f}" if points else ""
    wins = "Win rate", f"{result.win_rate:.1%}", f"{low:.1%} to {high:.1%}"
    gain = "Written points a deal", f"{result.points_per_deal:+z.2f}", interval
    yield Grid([("", "", "95% interval"), wins, gain], "<>>")
