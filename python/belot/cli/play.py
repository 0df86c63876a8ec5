"""`belot play`."""

from pathlib import Path

import click

from belot import _core
from belot.arguments import check_seed
from belot.bots.built_in import BOT_NAMES, bot
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.cli import common
from belot.cli.terminal_game.dialogue import Dialogue
from belot.game.match import Match
from belot.rules.presets import Rules
from belot.sitting.saving import SavedMatch
from belot.sitting.sitting import Sitting, recorded_bot

_BOT = click.Choice(BOT_NAMES, case_sensitive=False)
# The streams from 0 up shuffle the rounds.
_DEALER_STREAM, _THINKING_STREAM = 1 << 62, 1 << 63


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
        dealer = Seat("W") if deal else SEATS[_core.random_word(seed, _DEALER_STREAM) % len(SEATS)]
        match, saved = Match(rules or Rules(), dealer=dealer), SavedMatch.new(record)
    elif record is not None or rules is not None:
        raise click.UsageError("--resume keeps the match's own file and rules")
    else:
        match, saved = SavedMatch.resume(resume)
    thinking = _core.random_word(seed, _THINKING_STREAM)
    partner, opponents = partner or _seated(match, "N"), opponents or _seated(match, "E")
    names = {"N": partner, "E": opponents, "W": opponents}
    bots = {Seat(seat): bot(name, seed=thinking) for seat, name in names.items()}
    Dialogue(Sitting(match, bots, saved, seed, deal), hint_seed=thinking).run()


def _seated(match: Match, seat: str) -> str:
    """The bot that a resumed match has at a seat; the default for a new one."""
    name = recorded_bot(match, Seat(seat))
    return name if name in BOT_NAMES else "solver"
