"""`belot play`."""

from pathlib import Path

import click

from belot.arguments import check_seed
from belot.bots.built_in import BOT_NAMES
from belot.bots.session import SavedMatch, new_match, seated, thinking_seed
from belot.cards.deal import Deal
from belot.cli import common
from belot.cli.terminal_game.dialogue import Dialogue
from belot.rules.presets import Rules

_BOT = click.Choice(BOT_NAMES, case_sensitive=False)


@click.command("play")
@click.option("--partner", type=_BOT, help="North's bot.  [default: solver]")
@click.option("--opponents", type=_BOT, help="East's and West's bot.  [default: solver]")
@common.rules_option
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to save the match in.  [default: belot-DATE.belot]",
)
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a match that this command saved; by default, with the same bots.",
)
@click.option(
    "--deal",
    type=common.Notation(Deal),
    metavar="DEAL",
    help="The cards of the first round. In a new match West then deals, and you call first.",
)
@common.seed_option
def command(
    partner: str | None,
    opponents: str | None,
    rules: Rules | None,
    record: Path | None,
    resume: Path | None,
    deal: Deal | None,
    seed: int | None,
) -> None:
    """Play a match as South, with a bot partner against two bots.

    Type ? for a hint at any turn, or undo to take a move back.
    The record is saved after every round.

    \b
    Example:
      belot play --opponents heuristic --record evening.belot
    """
    seed = check_seed(seed)
    if resume is None:
        match, saved = new_match(rules or Rules(), seed, record, player_calls_first=bool(deal))
    elif record is not None or rules is not None:
        raise click.UsageError("--resume keeps the match's own file and rules")
    else:
        match, saved = SavedMatch.resume(resume)
    session = seated(match, saved, seed, partner=partner, opponents=opponents, deal=deal)
    Dialogue(session, hint_seed=thinking_seed(seed)).run()
