"""Describes advice, and the explanation of one move."""

from dataclasses import asdict
from itertools import groupby

from belot.advice.advise import Advice
from belot.advice.options import Explanation, Option
from belot.cards.card import Card, symbol
from belot.cards.contracts import SUITS, Call
from belot.cards.deal import to_masks
from belot.cards.seats import SEATS
from belot.display.blocks import (
    Beside,
    Block,
    Blocks,
    ByFormat,
    Compass,
    Face,
    Fan,
    Fields,
    Folded,
    Grid,
    Lines,
    Text,
    attributes,
)
from belot.display.positions import tricks_grid
from belot.display.rounds import played_tricks, view_heading
from belot.display.text import NO_BREAK, hand_line
from belot.errors import counted, listed
from belot.game.round import Round

_BLUFF_SIGN = "*"
_LIKELY = 0.5


def describe_advice(advice: Advice) -> Blocks:
    """The hand, the best move, a row for each set of equal options, and who holds which cards."""
    yield Fields(lambda: _advice_json(advice))
    view, best = advice.view, advice.best
    hand = Fan(view.cards_left.mask, {best: "chosen"} if isinstance(best, Card) else {})
    yield Lines([Text(view_heading(view), "strong"), hand])
    yield Text(_recommendation(advice), wrap=True)
    rows = [_row(equals, advice) for equals in _equal_options(advice)]
    align = "<" + ">" * (len(rows[0]) - 1)
    yield Grid([list(rows[0]), *(list(row.values()) for row in rows)], align, bold=[1])
    if advice.holders:
        chances = Folded("Who holds the unseen cards", _holders(advice))
        yield ByFormat(Lines(_likely_cards(advice)), chances)
    yield Lines(Text(note, "muted", wrap=True) for note in _legend(advice))


def _advice_json(advice: Advice) -> dict[str, object]:
    equal, close = _alternatives(advice)
    return (
        attributes(advice.view, "seat hand contract totals")
        | attributes(advice, "best samples")
        | {"just_as_good": equal, "too_close_to_call": close}
        | {"options": [asdict(option) for option in advice], "holders": advice.holders}
    )


def move_name(move: Call | Card) -> str:
    """A card with its suit's symbol, or a call in words."""
    return symbol(move) if isinstance(move, Card) else move.name


def _equal_options(advice: Advice) -> list[list[Option]]:
    """The options in order, with adjacent cards grouped if their results are identical."""

    def results(option: Option) -> object:
        numbers = option.value, option.low, option.cost_high, option.wins, option.capot
        return numbers if isinstance(option.move, Card) else option.move

    return [list(equals) for _, equals in groupby(advice.options, results)]


def _alternatives(advice: Advice) -> tuple[list[Call | Card], list[Call | Card]]:
    """The moves with the same results as the best, and those within sampling error of it."""
    (_, *equals), *others = _equal_options(advice)
    close = [option.move for options in others for option in options if _is_close(option)]
    return [option.move for option in equals], close


def _is_close(option: Option) -> bool:
    """Compares match equity, or points if there is no match or the equity equals the best's."""
    if option.wins_cost_low is None or option.wins_cost_low == option.wins_cost_high == 0:
        return option.is_natural and option.cost_low <= 0
    return option.is_natural and option.wins_cost_low <= 0


def _recommendation(advice: Advice) -> str:
    if len(advice) == 1:
        return f"{move_name(advice.best)} is the only choice."
    equal, close = _alternatives(advice)
    groups = {"Best": [advice.best], "Just as good": equal, "Too close to call": close}
    names = {
        title: listed(map(move_name, moves), "and") for title, moves in groups.items() if moves
    }
    return " ".join(f"{title}: {moves}." for title, moves in names.items())


def _row(equals: list[Option], advice: Advice) -> dict[str, Block]:
    """The cells for a set of equal options, by heading."""
    option = equals[0]
    value = _with_error(f"{option.value:+z.1f}", option.high - option.value)
    cost = "" if option is advice.options[0] else _cost(option)
    cells: dict[str, Block] = {"": [_label(equal) for equal in equals]}
    if option.wins is None:
        cells |= {"Value": value, "Cost": cost}
    else:
        cells |= {"Match": f"{option.wins:.1%}", "Cost": cost, "Value": value}
    return cells | {name: f"{chance:.0%}" for name, chance in _chances(option, advice).items()}


def _label(option: Option) -> Block:
    move, sign = option.move, "" if option.is_natural else _BLUFF_SIGN
    return Face(move, sign=sign) if isinstance(move, Card) else move.name + sign


def _cost(option: Option) -> str:
    """The loss against the best move: in match equity if there is a match, and else in points."""
    if option.wins_cost is None or option.wins_cost_high is None:
        return _with_error(f"{option.cost:z.1f}", option.cost_high - option.cost)
    return _with_error(f"{option.wins_cost:z.1%}", 100 * (option.wins_cost_high - option.wins_cost))


def _with_error(number: str, error: float) -> str:
    return f"{number} ± {error:.1f}" if error else number


def _chances(option: Option, advice: Advice) -> dict[str, float]:
    """The chance of each outcome, named from the side of the advised seat."""
    declares, makes, defeats, ours = option.declares, option.makes, option.defeats, option.own_capot
    if declares is None or makes is None or defeats is None or ours is None:
        return {"Made": option.made, "Inside": option.inside, "Capot": option.capot}
    if advice.view.is_bidding:
        return {"We declare": declares, "We make": makes, "They fail": defeats}
    outcome = {"We make": makes} if declares else {"They fail": defeats}
    return outcome | {"Our capot": ours, "Their capot": max(0, option.capot - ours)}


def _likely_cards(advice: Advice) -> Blocks:
    """For each other seat, the cards above an eight that it probably holds."""
    for seat in (seat for seat in SEATS if seat is not advice.view.seat):
        chances = {c: seats[seat] for c, seats in advice.holders.items() if c.rank not in "78"}
        likely = sorted((c for c in chances if chances[c] > _LIKELY), key=lambda c: -chances[c])
        if cards := ", ".join(f"{symbol(card)}{NO_BREAK}{chances[card]:.0%}" for card in likely):
            yield Text(f"{seat.name} probably has {cards}.", wrap=True, indent="  ")


def _holders(advice: Advice) -> Blocks:
    """A table for each suit, with each other seat's chance of holding each unseen card."""
    seats = [seat for seat in SEATS if seat is not advice.view.seat]
    for suit in reversed(SUITS):
        if cards := [card for card in advice.holders if card.suit is suit]:
            rows = ([s.name, *(f"{advice.holders[c][s]:.0%}" for c in cards)] for s in seats)
            yield Grid([["", *map(symbol, cards)], *rows], "<" + ">" * len(cards))


def _legend(advice: Advice) -> list[str]:
    team = advice.view.seat.team
    value = f"Value: what {team.name} write less what {team.opponents.name} write."
    cost = f"Cost: against the best, over the same {counted(advice.samples, 'sampled deal')}."
    match = f"Match: the chance that {team.name} win it, which ranks the options."
    notes = [value, cost] if advice.options[0].wins is None else [match, cost, value]
    if advice.view.is_bidding:
        notes.append("We make: we declare and make it. They fail: they declare and go inside.")
    if not all(option.is_natural for option in advice):
        notes.append(f"{_BLUFF_SIGN} A bluff, never advised: partner would expect other cards.")
    return notes


def describe_explanation(why: Explanation) -> Blocks:
    """How often a move loses against the best one, and a typical deal played after each."""
    names = "move best loses gains deal bidding_hands line best_line round best_round"
    yield Fields(lambda: attributes(why, names))
    yield Text(_comparison(why), "strong", wrap=True)
    yield Lines([Text("A typical deal, as dealt:", "muted"), Compass(why.deal.masks)])
    if why.bidding_hands is not None:
        fives = zip(SEATS, to_masks(why.bidding_hands, "bidding hands"), strict=True)
        yield Lines(f"{seat.name:5} bids on  {hand_line(mask)}" for seat, mask in fives)
    lines = []
    for move, round in {why.best: why.best_round, why.move: why.round}.items():
        heading = Text(f"After {move_name(move)}: {_result(why, round)}.", wrap=True)
        lines.append(Lines([heading, tricks_grid(played_tricks(round))]))
    yield Beside(lines)


def _comparison(why: Explanation) -> str:
    move, best = move_name(why.move), move_name(why.best)
    if why.move is why.best:
        return f"The best choice is {best}."
    if why.loses or why.gains:
        loses, gains = ("under 1%" if 0 < p < 0.01 else f"{p:.0%}" for p in (why.loses, why.gains))
        text = f"Against {best}, {move} loses in {loses} of deals and gains in {gains}."
    else:
        text = f"In every likely deal tried, {move} and {best} come to the same."
    if why.view.totals is not None:
        text += " That goes by the chance of the match, not by points."
    return text


def _result(why: Explanation, round: Round) -> str:
    if (score := round.score) is None:
        return "the deal is thrown in"
    written = f"North-South write {score.ns} and East-West {score.ew}"
    if not why.view.is_bidding:
        return written
    calls = ", ".join(call.name for call in round.auction.calls[len(why.view.calls) + 1 :])
    return "; ".join(filter(None, [calls, str(round.contract), written]))
