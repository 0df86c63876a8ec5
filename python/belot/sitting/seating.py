"""Seating one person with three bots, for a new match or a saved one."""

from pathlib import Path

from belot import _core
from belot.bots.built_in import BOT_NAMES, bot
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.game.match import Match
from belot.rules.presets import Rules
from belot.sitting.saving import SavedMatch
from belot.sitting.sitting import Sitting, recorded_bot

PLAYER = Seat("S")

# The streams from 0 up shuffle the rounds.
_DEALER_STREAM, _THINKING_STREAM = 1 << 62, 1 << 63


def new_match(
    rules: Rules, seed: int, record: Path | None = None, *, player_calls_first: bool = False
) -> tuple[Match, SavedMatch]:
    """A match with a dealer drawn by lot, and the file that it will be saved in."""
    drawn = SEATS[_core.random_word(seed, _DEALER_STREAM) % len(SEATS)]
    dealer = PLAYER.partner.next if player_calls_first else drawn
    return Match(rules, dealer=dealer), SavedMatch.new(record)


def seated(
    match: Match,
    saved: SavedMatch,
    seed: int,
    *,
    partner: str | None = None,
    opponents: str | None = None,
    deal: Deal | None = None,
) -> Sitting:
    """The sitting with these bots; by default those of the match's record, or the strongest."""
    partner, opponents = partner or _recorded(match, "N"), opponents or _recorded(match, "E")
    names = {"N": partner, "E": opponents, "W": opponents}
    bots = {Seat(seat): bot(name, seed=thinking_seed(seed)) for seat, name in names.items()}
    return Sitting(match, bots, saved, seed, deal)


def thinking_seed(seed: int) -> int:
    """The seed of the bots and of hints, which tells nothing of the shuffles."""
    return _core.random_word(seed, _THINKING_STREAM)


def _recorded(match: Match, seat: str) -> str:
    name = recorded_bot(match, Seat(seat))
    return name if name in BOT_NAMES else "solver"
