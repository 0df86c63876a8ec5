"""How a move compares with the best: a typical deal, and one sentence that is true of the deals."""

from collections.abc import Iterator
from dataclasses import dataclass

from belot import Deal, Round, View, _core
from belot.advice.evaluate import move_of
from belot.cards.card import CARDS, Card, cards_from, symbol
from belot.cards.contracts import CALLS, SUITS, Call
from belot.cards.deal import deal_of, hands_text
from belot.cards.seats import SEATS
from belot.errors import Message
from belot.values import Shown, public

# Smaller gaps would be printed as 0.0.
_LEAST_LOSS = 0.05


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


def explanations_of(
    view: View, evaluation: _core.Evaluation, summaries: "list[_core._Summary]"
) -> Iterator[Explanation]:
    """The explanation of each move that has one of the summaries."""
    best, numbers = move_of(view, evaluation.best()), bytes(one["number"] for one in summaries)
    for summary, facts in zip(summaries, evaluation.explain(numbers), strict=True):
        move = move_of(view, summary["number"])
        line, best_line = (
            tuple[Call | Card, ...]((*map(CALLS.__getitem__, calls), *cards_from(cards)))
            for calls, cards in facts["lines"]
        )
        deal, reason = deal_of(tuple(facts["hands"])), _reason(move, best, facts, summary)
        fives = hands_text(tuple(facts["fives"])) if view.is_bidding else None
        chances = facts["loses"], facts["gains"]
        yield Explanation(view, move, best, *chances, deal, line, best_line, fives, reason)


def move_name(move: Call | Card) -> str:
    """A card with its suit's symbol, or a call in words."""
    return symbol(move) if isinstance(move, Card) else move.name


def percent(chance: float) -> str:
    """A chance in whole per cent, which is 0% or 100% only if that is exact."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _reason(
    move: Call | Card, best: Call | Card, facts: "_core._Explanation", own: "_core._Summary"
) -> Message:
    """The first of these that applies: a proof, the match, a fact that decides, the plain gap."""
    name, best_name, cost = move_name(move), move_name(best), own["cost"][0]
    subject, is_specific = name[0].upper() + name[1:], facts["condition"] or facts["is_constant"]
    if move is best:
        text = f"{subject} is the best choice, and is worth {own['value'][0]:+z.1f}."
        return Message(text, "why_best", move=move, value=own["value"][0])
    if not own["is_natural"]:
        text = f"{subject} is a bluff: partner would expect other cards."
        return Message(text, "why_bluff", move=move)
    if (number := facts["dominated_by"]) is not None:
        better, takes = CARDS[number], facts["takes_trick"]
        if takes is not None:
            fate, points = ("ours", "takes more") if takes else ("lost", "gives away fewer")
            text = f"This trick is {fate}, and {symbol(better)} {points} points than its equal"
            text += f" in strength, {name}."
            return Message(text, "why_gift", move=move, better=better, takes=takes)
        if cost < _LEAST_LOSS or not is_specific:
            text = (
                f"With open cards {symbol(better)} is never worse than {name}, and can be better."
            )
            return Message(text, "why_dominated", move=move, better=better)
    if facts["costs_the_match"]:
        wins, most = own["wins"], min(own["wins"] + own["wins_cost"][0], 1)
        text = f"The chance of the match is {wins:.1%} after {name}, and {most:.1%} after"
        return Message(f"{text} {best_name}.", "why_match", move=move, best=best, wins=[wins, most])
    if not facts["loses"] and not facts["gains"]:
        text = f"{subject} and {best_name} score the same in every deal tried."
        return Message(text, "why_same", move=move, best=best)
    if (loss := facts["loss"] if is_specific else cost) < _LEAST_LOSS:
        text = f"{subject} scores no less than {best_name} on average."
        return Message(text, "why_no_less", move=move, best=best)
    return _loss(move, best, loss, facts)


def _loss(
    move: Call | Card, best: Call | Card, loss: float, facts: "_core._Explanation"
) -> Message:
    always, is_ruffed, is_made = facts["is_constant"], facts["is_ruffed"], facts["is_made"]
    text = f"{move_name(move)} {'is ruffed and ' * is_ruffed}scores {loss:.{0 if always else 1}f}"
    text += f" less than {move_name(best)}{'' if always else ' on average'}"
    if is_made is not None:
        text += f", and the contract {'is made' if is_made else 'goes inside'}"
    if (condition := _condition(facts)) is not None:
        text = f"{condition}, {text}"
    outcome = {"loss": loss, "always": always, "ruffed": is_ruffed, "made": is_made}
    text = f"{text[0].upper()}{text[1:]}."
    return Message(text, "why_loses", move=move, best=best, condition=condition, **outcome)


def _condition(facts: "_core._Explanation") -> Message | None:
    if facts["condition"] is None:
        return None
    (number, is_void, which), chance = facts["condition"], facts["chance"]
    seat = SEATS[number]
    if is_void:
        text = f"If {seat.name} has no {SUITS[which].name} ({percent(chance)})"
        return Message(text, "if_void", seat=seat, suit=SUITS[which], chance=chance)
    text = f"If {seat.name} has {symbol(CARDS[which])} ({percent(chance)})"
    return Message(text, "if_holds", seat=seat, card=CARDS[which], chance=chance)
