"""The results of one move, and how it compares with the best in a typical deal."""

from dataclasses import dataclass, fields
from typing import Any

from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.deal import Deal
from belot.game.round import Round
from belot.game.view import View
from belot.values import Shown, public


@public
@dataclass(frozen=True, slots=True)
class Option:
    """The results of one call or card over the samples. "The team" is that of the seat on turn.

    Attributes:
        move: The call or the card.
        value: The expected written difference: what the team writes less the other team.
        low: The lower end of the 95% interval of `value`.
        high: Its upper end.
        cost: How much more the best option is worth. It is below zero for a move that scores more
            points but wins fewer matches, or that is a bluff, a swindle or unconventional.
        cost_low: The lower end of the 95% interval of `cost`. Both options use the same deals, so
            it is narrower than their own intervals suggest. Above zero, the move is clearly worse.
        cost_high: Its upper end.
        made: The chance that the declarers, whoever they turn out to be, make their contract.
        inside: The chance that they go inside.
        capot: The chance that either team takes every trick.
        samples: The number of deals that the move was tried on.
        declares: The chance that the team ends up declaring.
        makes: The chance that it declares and makes its contract.
        defeats: The chance that the other team declares and goes inside.
        own_capot: The chance that the team takes every trick.
        wins: The chance that the team wins the match; `None` if the view has no totals.
        wins_cost: How much likelier the best option is to win the match.
        wins_cost_low: The lower end of the 95% interval of `wins_cost`.
        wins_cost_high: Its upper end.
        is_natural: False for a bid that promises cards that the hand lacks. The other seats believe
            it in every sample, which overrates it, so it is never the best option.
        is_dominated: Whether another card is proved to be at least as good with open cards in every
            deal that fits. Such a card is never the best option.
    """

    move: Call | Card
    value: float
    low: float
    high: float
    cost: float
    cost_low: float
    cost_high: float
    made: float
    inside: float
    capot: float
    samples: int
    declares: float | None = None
    makes: float | None = None
    defeats: float | None = None
    own_capot: float | None = None
    wins: float | None = None
    wins_cost: float | None = None
    wins_cost_low: float | None = None
    wins_cost_high: float | None = None
    is_natural: bool = True
    is_dominated: bool = False

    @property
    def is_swindle(self) -> bool:
        """Whether the card is dominated, and outscores the best only as the opponents may slip."""
        return self.is_dominated and self.cost < 0 and (self.wins_cost or 0) <= 0


@public
@dataclass(frozen=True, slots=True)
class Explanation(Shown):
    """A move against the best one, with a deal that is typical of how they differ.

    Attributes:
        view: What the seat knew.
        move: The move that is explained.
        best: The best move.
        loses: The chance that `move` does worse than `best`: for the match if the view has totals,
            and otherwise in written points.
        gains: The chance that it does better. In the other deals the results are equal.
        deal: A deal in which `move` loses a typical amount; if it never loses, any deal.
        line: `move`, and the calls and cards that follow it in that deal.
        best_line: The same for `best`.
        bidding_hands: For a call, the five cards that each seat bids on in that deal, as text.
        reason: One sentence for why, which is true of the deals that were tried.
    """

    view: View
    move: Call | Card
    best: Call | Card
    loses: float
    gains: float
    deal: Deal
    line: tuple[Call | Card, ...]
    best_line: tuple[Call | Card, ...]
    bidding_hands: str | None = None
    reason: str = ""

    @property
    def round(self) -> Round:
        """The finished round after `line`."""
        return self._round_after(self.line)

    @property
    def best_round(self) -> Round:
        """The finished round after `best_line`."""
        return self._round_after(self.best_line)

    def _round_after(self, line: tuple[Call | Card, ...]) -> Round:
        view = self.view
        position = None if view.is_bidding else view.position(self.deal)
        return Round(
            view.dealer,
            deal=self.deal,
            bidding_hands=self.bidding_hands,
            rules=view.rules,
            hanging=view.hanging,
            calls=[*view.calls, *(move for move in line if isinstance(move, Call))],
            declarations=position.declarations if position else None,
            quiet_belots=position.quiet_belots if position else (),
            played=[*view.played, *(move for move in line if isinstance(move, Card))],
        )


def restore_fields(value: Any, state: list[object]) -> None:
    """Unpickle a frozen dataclass. A pickle from before a field was added gets its default."""
    for place, field in enumerate(fields(value)):
        object.__setattr__(value, field.name, state[place] if place < len(state) else field.default)


# Early releases of Python 3.11 replace a `__setstate__` that is written in the class.
Option.__setstate__ = Explanation.__setstate__ = restore_fields  # type: ignore[attr-defined]
