"""Decisions from rounds that bots have played."""

from collections.abc import Iterator
from itertools import count, islice

import belot
from belot.bots.hosting import play_round
from belot.game.moves import replay

# The trick of each stage; `None` is the auction.
STAGES = {"A call": None, "Trick 1": 1, "Trick 2": 2, "Trick 4": 4, "Trick 6": 6}


def rounds(bot: str, seed: int) -> Iterator[belot.Round]:
    """Endless rounds with one bot in every seat."""
    player = belot.bot(bot)
    for number in count():
        yield play_round((player, player), belot.Round(seed=seed << 32 | number))


def choices(round: belot.Round, trick: int | None) -> list[belot.View]:
    """The views in one trick, or in the auction, that have more than one legal move."""
    views = (moment.view(moment.turn) for moment, _ in replay(round) if moment.turn)
    return [
        view
        for view in views
        if len(view.legal_calls or view.legal_cards) > 1
        and trick == (None if view.is_bidding else len(view.played) // 4 + 1)
    ]


def views(bot: str, trick: int | None, number: int, seed: int) -> list[belot.View]:
    """One choice from each of some rounds, at each turn of the table by turns."""
    found = filter(None, (choices(round, trick) for round in rounds(bot, seed)))
    return [some[turn % len(some)] for turn, some in enumerate(islice(found, number))]
