"""Describes reports and puzzles."""

from collections.abc import Sequence

from belot.advice.puzzles import Puzzle
from belot.advice.reasons import move_name
from belot.advice.report import MatchReport, PlayerReport, Report
from belot.display.blocks import Block, Blocks, Fields, Folded, Grid, Lines, Text, attributes
from belot.display.reviews import DECISION_FIELDS, when
from belot.display.rounds import describe_view
from belot.errors import listed

_HEADINGS = "Player", "Deals", "Loss", "95% interval", "Calls", "Leads", "Play", "Mistakes"
_MATCH_HEADINGS = "From", "North-South", "East-West", "Deals", "Result", "Skill", "Luck"
_LOSS = "Loss: the written points a deal that a player's choices cost, given what the player knew."
_SKILL = "Result: North-South's lead. Skill: East-West's losses less theirs. Luck: the rest."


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
    rows: list[Sequence[Block]] = [_HEADINGS]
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
        text = f"{d.cost:4.1f}  {file and f'{file} '}round {number}, {when(d).lower()}: {d.reason}"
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
