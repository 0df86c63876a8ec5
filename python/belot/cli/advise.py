"""`belot advise`, `review`, `report` and `puzzle`: decisions judged from what one seat knows."""

import sys
from contextlib import suppress
from itertools import islice
from textwrap import fill
from typing import Any

import click

from belot import BelotError, Hand, NotationError, Rules, Seat, View, review
from belot.advice.advise import DEFAULT_SAMPLES, advise
from belot.advice.explanations import move_name
from belot.advice.puzzles import GRADES, Puzzle, puzzles
from belot.advice.report import DEFAULT_SAMPLES as REPORT_SAMPLES, report
from belot.cli import inputs, options
from belot.cli.inputs import Input
from belot.cli.options import Output
from belot.display.reviews import answer_text
from belot.errors import listed, short_repr
from belot.game.context import seats_named
from belot.records.fields import parse_declared, parse_suits

# A command receives `facts`, the keywords of `View` that were given.
view_facts = options.bundle(
    "facts",
    lambda **facts: {name: fact for name, fact in facts.items() if fact is not None},
    click.option("--seat", type=Seat, help="Whose hand it is.  [default: S]"),
    options.dealer,
    click.option("--calls", metavar="CALLS", help='The calls so far: "pass H pass".'),
    options.played,
    click.option(
        "--declared",
        "declarations",
        type=parse_declared,
        metavar="TEXT",
        help='Runs and fours announced: "E: tierce; W: 9C TC JC".',
    ),
    click.option("--belots", metavar="CARDS", help='The cards played with a belot: "QH".'),
    click.option(
        "--quiet-belots", type=parse_suits, metavar="SUITS", help="Belots that were not announced."
    ),
    options.hanging,
)


@inputs.argument("HAND|FILE|-", inputs.only, inputs.after)
@view_facts
@options.totals
@click.option(
    "--holds",
    type=(Seat, Hand),
    multiple=True,
    metavar="SEAT CARDS",
    help='Suppose that a seat was dealt these cards: N "JH 9H".',
)
@click.option("--explain", metavar="MOVE", help="Compare a card or call with the best.")
@click.option("--bluffs", is_flag=True, help="Also show the bids that would mislead partner.")
@options.sampling("How many deals to try.  [default: most for a call and the lead]")
@click.option("--seconds", type=float, metavar="S", help="Sample for this long, not a count.")
@options.progress
@options.output
def advise_command(
    source: Input, facts: dict[str, Any], holds: Any, explain: Any, out: Output, **keywords: Any
) -> None:
    """Rank the calls or cards of one seat, from what that seat knows.

    HAND is as dealt: five cards in the auction and eight after it, with those already played.
    FILE is a record: the advice is for the seat on turn, from that seat's view, where the last
    round stops or where --round and --after say.

    Example:
      belot advise J9.A.T7.
      belot advise T87.QT.J9.K --calls "pass H pass pass pass"
      belot advise evening.belot --round 3 --after 8
    """
    totals = keywords.pop("totals")
    if inputs.is_file(text := " ".join(source.words)):
        if facts:
            raise click.UsageError("a record gives the seat, the calls and the play itself")
        view = source._replace(words=(text,)).view(totals=totals)
    elif (source.only, source.after) != (None, None):
        raise BelotError(f"--round and --after need a record, and {short_repr(text)} is no file")
    else:
        try:
            hand = Hand(text)
        except NotationError as error:
            raise NotationError(f"{error} (and there is no file of that name)") from None
        facts = {"seat": "S", "rules": source.rules or Rules(), **facts}
        view = View(hand=hand, totals=totals, **facts)
    hands = {seat: [c for s, cards in holds if s is seat for c in cards] for seat, _ in holds}
    advice = advise(view, hands=hands, **keywords)
    if explain is None:
        out.show(advice)
    else:
        explanation = advice.explain(explain)
        out.show(advice, footer=explanation, explanation=explanation)


@inputs.argument("FILE|-", inputs.only)
@options.players
@options.totals
@options.sampling(f"How many deals to try for each decision.  [default: {DEFAULT_SAMPLES}]")
@options.progress
@options.output
def review_command(
    source: Input, seat: list[str], totals: tuple[int, int] | None, out: Output, **keywords: Any
) -> None:
    """Find the mistakes in a record, and separate them from bad luck.

    Each call and card gets two costs: from what its seat knew, and with all cards open.

    Example:
      belot review evening.belot --round 3 --seat S
    """
    entries, unseen = source.rounds(), set(seat)
    if totals is not None:
        if len(first := list(islice(entries, 2))) > 1:
            raise click.UsageError("--totals is the score before one round: choose it with --round")
        entries = iter(first)
    for number, round, is_bare, _ in entries:
        if is_bare:
            raise BelotError(f"round {number} is a bare deal, with no calls or cards to review")
        unseen -= {word for word in seat if seats_named(word, round)}
        seats = {each for word in seat for each in seats_named(word, round)}
        if seats or not seat:
            found = review(round, seats=seats or None, totals=totals or round.totals, **keywords)
            out.show(found, f"Round {number}", round=number)
    if unseen:
        raise BelotError(f"{short_repr(min(unseen))} is not a seat, a team or a player here")


@inputs.argument("FILE...")
@options.players
@options.sampling(f"Deals to try for a decision.  [default: {REPORT_SAMPLES}]")
@options.progress
@options.output
def report_command(source: Input, seat: Any, out: Output, **sampling: Any) -> None:
    """Show what each player's choices cost, and how much was luck.

    Example:
      belot report evening.belot --seat S
    """
    out.show(report(map(source.reader, source.words), seats=seat or None, **sampling))


@inputs.argument("[FILE]...")
@options.players
@click.option("--grade", type=click.Choice(GRADES), help="Only puzzles of this grade.")
@click.option("--count", type=options.POSITIVE, metavar="N", help="[default: all; 1 with --json]")
@options.seed
@options.output
def puzzle_command(source: Input, out: Output, **chosen: Any) -> None:
    """Try endings that the solver has proved, or your mistakes again.

    Example:
      belot puzzle --grade hard --json
    """
    seat, count, mistakes, results = chosen.pop("seat"), chosen.pop("count"), None, []
    if source.words:
        found = report(map(source.reader, source.words), seats=seat or None, seed=chosen["seed"])
        mistakes = sorted((d for p in found.players for d in p.mistakes), key=lambda d: -d.cost)
    elif seat:
        raise click.UsageError("--seat chooses whose mistakes to try again, so it needs a FILE")
    stream, puzzle = puzzles(mistakes, rules=source.rules or "basic", **chosen), None
    with suppress(EOFError):
        for puzzle in islice(stream, count or (1 if out.as_json else None)):
            out.show(puzzle)
            if not out.as_json:
                results.append(_ask(puzzle))
    if not out.as_json:
        print(f"\nSolved {sum(results)} of {len(results)}." if puzzle else "No mistakes to try.")


def _ask(puzzle: Puzzle) -> bool:
    """Whether the player finds an answer. Leaving raises `EOFError`."""
    legal, text = listed(map(move_name, puzzle.reasons), "or"), answer_text(puzzle)
    while True:
        print(f"Type {legal} (? for the answer, or quit): ", end="", flush=True)
        line = inputs.standard_input().readline().decode(sys.stdin.encoding, "replace")
        if not line or (answer := line.strip()).casefold() == "quit":
            raise EOFError
        with suppress(BelotError):
            move = None if answer == "?" else inputs.read_move(answer, puzzle.view)
            if move is None or move in puzzle.reasons:
                break
    if move in puzzle.answers:
        text = f"Right. {text}"
    elif move is not None:
        why = puzzle.reasons[move]
        text = f"Wrong. {text}" if why in text else f"Wrong. {text} {why}"
    print(fill(text, 80))
    return move in puzzle.answers
