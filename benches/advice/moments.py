"""Decisions from rounds that bots have played."""

from collections.abc import Iterator
from itertools import count, islice

import belot
from belot.bots.hosting import play_round
from belot.game.round import replay

# How many cards have been played at each stage; `None` is the auction.
Stage = range | None
STAGES: dict[str, Stage] = {
    "A call": None,
    "The lead": range(1),
    "Trick 1": range(1, 4),
    "Trick 2": range(4, 8),
    "Trick 4": range(12, 16),
    "Trick 6": range(20, 24),
}


def rounds(bot: str, seed: int) -> Iterator[belot.Round]:
    """Endless rounds with one bot in every seat."""
    player = belot.bot(bot)
    for number in count():
        yield play_round((player, player), belot.Round(seed=seed << 32 | number))


def choices(round: belot.Round, stage: Stage) -> list[belot.View]:
    """The views at one stage that have more than one legal move."""
    views = (moment.view(moment.turn) for moment, _ in replay(round) if moment.turn)
    return [
        view
        for view in views
        if len(view.legal_calls or view.legal_cards) > 1
        and (view.is_bidding if stage is None else view.contract and len(view.played) in stage)
    ]


def views(bot: str, stage: Stage, number: int, seed: int) -> list[belot.View]:
    """One choice from each of some rounds, at each turn of the table by turns."""
    found = filter(None, (choices(round, stage) for round in rounds(bot, seed)))
    return [some[turn % len(some)] for turn, some in enumerate(islice(found, number))]
