"""`belot advise`."""

import os
from collections import deque
from typing import Any

import click

from belot.advice.advise import advise
from belot.cards.deal import Hand
from belot.cards.seats import Seat
from belot.cli import common, inputs
from belot.cli.common import Notation
from belot.errors import BelotError, NotationError, short_repr
from belot.game.round import Round, round_setup
from belot.game.view import View
from belot.records.fields import parse_declared, parse_suits
from belot.records.standings import InMatch
from belot.rules.presets import Rules

_ASSUMED_HAND = (
    "belot: the record has no BiddingHands tag, so this is advice for five of the eight cards, "
    "drawn at random"
)


@click.command("advise")
@click.argument("words", nargs=-1, required=True, metavar="HAND|FILE|-")
@click.option("--seat", type=Notation(Seat), help="Whose hand it is.  [default: S]")
@click.option("--dealer", type=Notation(Seat), help="The seat that dealt.  [default: W]")
@click.option("--calls", metavar="CALLS", help='The calls so far: "pass H pass".')
@click.option("--played", metavar="CARDS", help='The cards played so far: "JD 7D".')
@click.option(
    "--declared",
    "declarations",
    type=Notation(parse_declared),
    metavar="TEXT",
    help='Runs and fours announced: "E: tierce; W: 9C TC JC".',
)
@click.option("--belots", metavar="CARDS", help='The cards that came with a belot: "QH".')
@click.option(
    "--quiet-belots",
    type=Notation(parse_suits),
    metavar="SUITS",
    help="Suits whose belot was passed over in silence.",
)
@inputs.round_option
@inputs.after_option
@common.hanging_option
@inputs.totals_option
@common.rules_option
@click.option(
    "--holds",
    "hands",
    type=(Notation(Seat), Notation(Hand)),
    multiple=True,
    metavar="SEAT CARDS",
    help='Suppose that a seat was dealt these cards: N "JH 9H".',
)
@click.option("--explain", metavar="MOVE", help="Show how a card or call fares against the best.")
@click.option("--seconds", type=float, metavar="S", help="Sample for this long, not a count.")
@common.sampling_options("How many deals to try.  [default: most for a call and the lead]")
@common.json_option
@common.encoding_option
def command(
    words: tuple[str, ...],
    only: int | None,
    after: int | None,
    totals: tuple[int, int] | None,
    rules: Rules | None,
    hands: tuple[tuple[Seat, Hand], ...],
    explain: str | None,
    samples: int | None,
    seconds: float | None,
    weighted: bool,
    seed: int | None,
    threads: int | None,
    progress: bool | None,
    as_json: bool,
    encoding: str | None,
    **facts: Any,
) -> None:
    """Rank the calls or cards of one seat, from what that seat knows.

    HAND is as dealt: five cards in the auction and eight after it, with those already played.
    FILE is a record: the advice is for the seat on turn, from that seat's view, where the last
    round stops or where --round and --after say.

    \b
    Example:
      belot advise J9.A.T7.
      belot advise T87.QT.J9.K --calls "pass H pass pass pass"
      belot advise evening.belot --round 3 --after 8
    """
    facts = {name: fact for name, fact in facts.items() if fact is not None}
    text = " ".join(words)
    # Path.exists fails on text that is too long for a file's name.
    if text == "-" or os.path.exists(text):  # noqa: PTH110
        if facts:
            raise click.UsageError("a record tells the seat, the calls and the play itself")
        view = _recorded_view(text, only, after, totals, rules, encoding)
    elif only is not None or after is not None:
        raise click.UsageError(
            f"--round and --after need a record, and there is no file {short_repr(text)}"
        )
    else:
        view = View(
            hand=_typed_hand(text), rules=rules or Rules(), totals=totals, **{"seat": "S", **facts}
        )
    advice = advise(
        view,
        samples=samples,
        seconds=seconds,
        seed=seed,
        weighted=weighted,
        hands={seat: [c for s, cards in hands if s is seat for c in cards] for seat, _ in hands},
        threads=threads,
        progress=progress,
    )
    why = {} if explain is None else {"explanation": advice.explain(explain)}
    if as_json:
        common.print_json(advice, **why)
    else:
        print(advice, *why.values(), sep="\n\n")


def _typed_hand(text: str) -> Hand:
    inputs.refuse_path(text)
    try:
        return Hand(text)
    except NotationError as error:
        raise NotationError(f"{error} (and there is no file of that name)") from None


def _recorded_view(
    name: str,
    only: int | None,
    after: int | None,
    totals: tuple[int, int] | None,
    rules: Rules | None,
    encoding: str | None,
) -> View:
    items = inputs.read_rounds(name, rules=rules, encoding=encoding)
    (last,) = deque((item for _, item in inputs.numbered(items, only)) if only else items, 1)
    which = f"{f'round {only}' if only else 'the last round'} of {inputs.describe_file(name)}"
    last, recorded = last if isinstance(last, InMatch) else (last, None)
    if not isinstance(last, Round):
        raise BelotError(f"{which} is a bare deal or a tally")
    if after is not None:
        last = inputs.after_cards(last, after)
    if last.turn is None:
        raise BelotError(f"{which} is over: try belot review, or choose a moment with --after")
    if last.is_bidding and round_setup(last).fives_are_assumed:
        click.echo(_ASSUMED_HAND, err=True)
    return last.view(last.turn, totals=totals or recorded)
