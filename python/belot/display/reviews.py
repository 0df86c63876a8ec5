"""Describes judged moves: a review as an annotated round, reports and puzzles."""

from collections.abc import Sequence

from belot import Card, MatchReport, PlayerReport, Puzzle, Report
from belot.advice.explanations import move_name
from belot.advice.review import COLUMN_TYPES, Decision, Review
from belot.cards.seats import SEATS
from belot.display import blocks, positions
from belot.display.blocks import Block, Blocks, Fields, Folded, Grid, Lines, Text, attributes
from belot.display.rounds import describe_view, played_tricks, round_hands, round_heading
from belot.display.text import hand_line, render
from belot.errors import listed

_SIGNS = {"mistake": positions.MISTAKE_SIGN, "unclear": "?!", "bad luck": "~"}
_DECISION_HEADINGS = (
    ("", "", "", "", "Own view", "", "Open cards", ""),
    ("When", "Seat", "Move", "Verdict", "cost", "better", "cost", "better"),
)
_PLAYER_HEADINGS = "Player", "Deals", "Loss", "95% interval", "Calls", "Leads", "Play", "Mistakes"
_MATCH_HEADINGS = "From", "North-South", "East-West", "Deals", "Result", "Skill", "Luck"
_LOSS = "Loss: the written points a deal that a player's choices cost, given what the player knew."
_SKILL = "Result: North-South's lead. Skill: East-West's losses less theirs. Luck: the rest."
DECISION_FIELDS = " ".join(COLUMN_TYPES)


def describe_review(review: Review) -> Blocks:
    """The round with its costly moves marked, a row for each of them, and each seat's totals."""
    round, position, score = review.round, review.round.position, review.round.score
    rows = (attributes(decision, DECISION_FIELDS) for decision in review)
    yield Fields(lambda: attributes(round, "contract score") | {"decisions": [*rows]})
    marked = [decision for decision in review if decision.verdict in _SIGNS]
    calls = [decision for decision in marked if decision.trick is None]
    call_signs = {len(d.view.calls): _SIGNS[d.verdict] for d in calls}
    auction = positions.auction_grid(round.auction, call_signs)
    signs = {d.move: _SIGNS[d.verdict] for d in marked if isinstance(d.move, Card)}
    outcome: list[Block] = [positions.announcements(position)] if position else []
    if score:
        points, written = f"{score.points.ns}:{score.points.ew}", f"{score.ns}:{score.ew}"
        outcome.append(f"NS:EW points {points}, written {written}, {score.outcome}.")
    hands = blocks.ByFormat(blocks.Compass(round.deal.masks), round_hands(round))
    yield round_heading(round)
    yield blocks.Beside([hands, [auction, Lines(_bidding_hands(calls))]])
    tricks = positions.tricks_grid(played_tricks(round), signs)
    yield blocks.Beside([tricks, [outcome, _findings(review)]])


def findings_text(review: Review) -> str:
    """The review's costly moves and totals as text, without the round."""
    return render(_findings(review))


def _bidding_hands(calls: list[Decision]) -> Blocks:
    for seat, hand in {call.seat: call.view.hand for call in calls}.items():
        yield f"{seat.name} bid on  {hand_line(hand.mask)}"


def _findings(review: Review) -> Blocks:
    marked = [decision for decision in review if decision.verdict in _SIGNS]
    if any(decision.hand_is_assumed for decision in review):
        yield "The round does not say which five cards were bid on, so no call is judged."
    if not marked:
        yield "No decision cost anything worth noting."
        return
    mistakes = [row for row, d in enumerate(marked, start=2) if d.verdict == "mistake"]
    yield Grid([*_DECISION_HEADINGS, *map(_decision_row, marked)], "<<<<><><", 2, mistakes)
    reasons = (f"{_when(d)}, {d.seat.name}: {d.reason}" for d in review.mistakes if d.reason)
    yield Lines(Text(reason, wrap=True, indent="  ") for reason in reasons)
    yield _seat_totals(review)
    legend = ["Costs are in written difference; ± is the 95% interval."]
    if any(decision.view.totals is not None for decision in review):
        legend.append("Own view: a lost chance of the match counts as the points that it is worth.")
    legend += [
        "?  mistake: the seat could have known better.",
        "?! unclear: it may have been a mistake.",
        "~  bad luck: sound from the seat's view, but costly as the cards lay.",
    ]
    yield Lines(Text(line, "muted") for line in legend)


def _when(decision: Decision) -> str:
    """The number of the decision's trick or call."""
    return f"Trick {decision.trick}" if decision.trick else f"Call {len(decision.view.calls) + 1}"


def _decision_row(d: Decision) -> list[Block]:
    cost = f"{d.cost:.1f}" + (f" ± {d.cost_high - d.cost:.1f}" if d.cost_high > d.cost else "")
    own_view = ("", "") if d.best is d.move else (cost, positions.move_text(d.best))
    open_cards = d.open_cost, positions.move_text(d.open_best) if d.open_cost else ""
    return [_when(d), d.seat.name, positions.move_text(d.move), d.verdict, *own_view, *open_cards]


def _seat_totals(review: Review) -> Grid:
    rows: list[list[Block]] = [["Seat", "Choices", "Mistakes", "Their cost", "Lost to bad luck"]]
    for seat in SEATS:
        if choices := [d for d in review if d.seat is seat and d.samples]:
            costs = [d.cost for d in choices if d.verdict == "mistake"]
            bad_luck = sum(d.open_cost for d in choices if d.verdict == "bad luck")
            rows.append([seat.name, len(choices), len(costs), f"{sum(costs):.1f}", bad_luck])
    return Grid(rows, "<>>>>")


def describe_report(report: Report) -> Blocks:
    """The players, the matches, and each player's three costliest mistakes; ten if alone."""
    yield Fields(lambda: attributes(report, "players matches"))
    yield [_players(report.players), _matches(report.matches)]
    yield [_mistakes(player, 3 if len(report) > 1 else 10) for player in report.players]


def describe_player_report(player: PlayerReport) -> Blocks:
    """The player's losses and costliest mistakes."""
    pairs, columns = zip(player.mistakes, player.places, strict=True), f"{DECISION_FIELDS} view"
    mistakes = ({"file": file, "round": n} | attributes(d, columns) for d, (file, n) in pairs)
    names = "name deals loss loss_in mistake_count calls_not_judged"
    yield Fields(lambda: attributes(player, names) | {"mistakes": [*mistakes]})
    yield [_players([player]), _mistakes(player, 10)]


def _players(players: Sequence[PlayerReport]) -> Blocks:
    rows: list[Sequence[Block]] = [_PLAYER_HEADINGS]
    for p in players:
        loss, *stages = (f"{each.value:.1f}" for each in (p.loss, *p.loss_in.values()))
        interval = f"{p.loss.low:.1f} to {p.loss.high:.1f}"
        rows.append([p.name, p.deals, loss, interval, *stages, p.mistake_count])
    yield Grid(rows, "<>>>>>>>")
    yield Text(f"{_LOSS} Leads are the first cards of deals.", "muted", wrap=True)
    if count := sum(player.calls_not_judged for player in players):
        yield f"Calls not judged, as the five cards that were bid on are unknown: {count}."


def _matches(matches: Sequence[MatchReport]) -> Blocks:
    rows: list[Sequence[Block]] = [_MATCH_HEADINGS]
    for m in matches:
        teams = (", ".join(dict.fromkeys(team)) for team in (m.ns, m.ew))
        figures = (f"{figure:+z.0f}" for figure in (m.result, m.skill, m.luck))
        rows.append([f"{m.file} round {m.round}".strip(), *teams, m.deals, *figures])
    if matches:
        yield [Grid(rows, "<<<>>>>"), Text(_SKILL, "muted", wrap=True)]
    if count := sum(match.deals - match.reviewed for match in matches):
        yield f"Deals without cards, whose whole result counts as luck: {count}."


def _mistakes(player: PlayerReport, most: int) -> Block:
    lines = [Text(f"Costliest mistakes: {player.name}", "strong")]
    for d, (file, number) in zip(player.mistakes[:most], player.places, strict=False):
        text = f"{d.cost:4.1f}  {file and f'{file} '}round {number}, {_when(d).lower()}: {d.reason}"
        lines.append(Text(text, wrap=True, indent=" " * 6))
    return Lines(lines if player.mistakes else [])


def describe_puzzle(puzzle: Puzzle) -> Blocks:
    """The view and the question. HTML has the answer too, folded."""
    yield Fields(lambda: attributes(puzzle, "view grade answers reason reasons"))
    yield describe_view(view := puzzle.view)
    yield Text(f"Which {'call' if view.is_bidding else 'card'} is best? ({puzzle.grade})", "strong")
    yield Folded("Answer", answer_text(puzzle))


def answer_text(puzzle: Puzzle) -> str:
    """The right moves, and why."""
    return f"The answer is {listed(map(move_name, puzzle.answers), 'or')}. {puzzle.reason}"
