"""`belot par`."""

import click

from belot.cards.deal import Deal
from belot.cards.seats import Seat
from belot.cli import common, inputs
from belot.display.text import paragraphs, tag_lines
from belot.game.round import Round
from belot.rules.presets import Rules
from belot.solver.par import par


@click.command("par")
@inputs.deals_argument
@click.option(
    "--dealer", type=common.Notation(Seat), help="Who dealt.  [default: as a record has it, else W]"
)
@common.hanging_option
@inputs.round_option
@common.rules_option
@common.json_option
@inputs.column_option
@common.encoding_option
@common.threads_option
def command(
    words: tuple[str, ...],
    dealer: Seat | None,
    hanging: int | None,
    only: int | None,
    rules: Rules | None,
    as_json: bool,
    column: str | None,
    encoding: str | None,
    threads: int | None,
) -> None:
    """Find the contract and score of best bidding and play with open cards.

    FILE is a list of deals, a CSV file or a record; - is standard input.

    \b
    Example:
      belot par "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --dealer W
    """
    hands = inputs.typed_hands(words)
    items = (
        inputs.read_files(words, column=column, rules=rules, encoding=encoding)
        if hands is None
        else [Deal(hands)]
    )
    for shown, (number, item) in enumerate(inputs.numbered(items, only)):
        round = Round(deal=item, rules=rules or Rules()) if isinstance(item, Deal) else item
        found = par(
            round.deal,
            dealer=dealer or round.auction.dealer,
            hanging=round.hanging if hanging is None else hanging,
            rules=round.rules,
            threads=threads,
        )
        if as_json:
            common.print_json(found, round=number, tags=round.tags)
        else:
            heading = [] if hands else [f"Round {number}", *tag_lines(round.tags)]
            print("\n" * bool(shown) + paragraphs("\n".join(heading), str(found)))
