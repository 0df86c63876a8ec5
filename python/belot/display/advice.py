"""Describes advice, and the explanation of one move."""

from dataclasses import asdict

from belot.advice.advise import Advice, Option, are_alike
from belot.advice.explanations import Explanation, move_name, percent
from belot.cards.card import Card, symbol
from belot.cards.contracts import SUITS
from belot.cards.deal import to_masks
from belot.cards.seats import SEATS, Seat
from belot.display import blocks
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.positions import tricks_grid
from belot.display.rounds import played_tricks, view_heading
from belot.display.text import NO_BREAK, hand_line
from belot.errors import counted, listed
from belot.game.round import Round
from belot.game.view import sampler_of

_SIGN = "*"
_LIKELY = 0.7


def describe_advice(advice: Advice) -> Blocks:
    """The hand, the best move, a row for each set of equal options, and who holds which cards."""
    yield Fields(lambda: _advice_json(advice))
    view, best = advice.view, advice.best
    hand = blocks.Fan(view.cards_left.mask, {best: "chosen"} if isinstance(best, Card) else {})
    yield Lines([Text(view_heading(view), "strong"), hand])
    yield Text(_recommendation(advice), wrap=True)
    rows = [_row(equals, advice) for equals in _equal_options(advice)]
    align = "<" + ">" * (len(rows[0]) - 1)
    yield Grid([list(rows[0]), *(list(row.values()) for row in rows)], align, bold=[1])
    if advice.holders:
        chances = blocks.Folded("Who holds the unseen cards", _holders(advice))
        yield blocks.ByFormat(Lines(_likely_cards(advice)), chances)
    yield Lines(Text(note, "muted", wrap=True) for note in _legend(advice))


def _advice_json(advice: Advice) -> dict[str, object]:
    options = [asdict(option) | attributes(option, "is_swindle") for option in advice]
    return (
        attributes(advice.view, "seat hand contract totals")
        | attributes(advice, "best samples is_exact just_as_good too_close_to_call")
        | {"options": options, "holders": advice.holders}
    )


def _equal_options(advice: Advice) -> list[list[Option]]:
    """The options to show, with adjacent cards grouped if their results are identical."""
    groups: list[list[Option]] = []
    for option in advice:
        if groups and are_alike(option, groups[-1][0]):
            groups[-1].append(option)
        elif option.is_natural or advice.shows_bluffs:
            groups.append([option])
    return groups


def _match_decides(advice: Advice) -> bool:
    """Whether a move that scores more than the best was passed over for the match."""
    rivals = (option for option in advice if option.is_natural and not option.is_dominated)
    return any(option.cost < 0 < (option.wins_cost_low or 0) for option in rivals)


def _recommendation(advice: Advice) -> str:
    if len(advice) == 1:
        return f"{move_name(advice.best)} is the only choice."
    equal, close = advice.just_as_good, advice.too_close_to_call
    groups = {"Best": [advice.best], "Just as good": equal, "Too close to call": close}
    named = {title: listed(map(move_name, moves)) for title, moves in groups.items() if moves}
    return " ".join(f"{title}: {moves}." for title, moves in named.items())


def _row(equals: list[Option], advice: Advice) -> dict[str, Block]:
    """The cells for a set of equal options, by heading."""
    option = equals[0]
    value = _with_error(f"{option.value:+z.1f}", option.high - option.value)
    cost = "" if option is advice.options[0] else _cost(option, _match_decides(advice))
    cells: dict[str, Block] = {"": [_label(equal) for equal in equals]}
    match = {} if option.wins is None else {"Match": f"{option.wins:.1%}"}
    first, last = (match, {"Value": value}) if _match_decides(advice) else ({"Value": value}, match)
    cells |= {**first, "Cost": cost, **last}
    return cells | {name: f"{chance:.0%}" for name, chance in _chances(option, advice).items()}


def _label(option: Option) -> Block:
    move, sign = option.move, _SIGN if option.is_swindle or not option.is_natural else ""
    return blocks.Face(move, sign=sign) if isinstance(move, Card) else move.name + sign


def _cost(option: Option, for_the_match: bool) -> str:
    """The loss against the best move, in the unit that decides."""
    if not for_the_match or option.wins_cost is None or option.wins_cost_high is None:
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
    """For each other seat, the cards above an eight that it has, and those that it probably has."""
    for seat in (seat for seat in SEATS if seat is not advice.view.seat):
        chances = {c: seats[seat] for c, seats in advice.holders.items() if c.rank not in "78"}
        # A card may be with one seat in every sample by chance, so only a deduction makes it known.
        known = [c for c in chances if chances[c] == 1 and _is_known(advice, seat, c)]
        likely = [c for c in chances if chances[c] >= _LIKELY and c not in known]
        likely.sort(key=lambda card: -chances[card])
        odds = (f"{symbol(card)}{NO_BREAK}{min(chances[card], 0.99):.0%}" for card in likely)
        parts = {"has": ", ".join(map(symbol, known)), "probably has": ", ".join(odds)}
        if text := ", and ".join(f"{verb} {cards}" for verb, cards in parts.items() if cards):
            yield Text(f"{seat.name} {text}.", wrap=True, indent="  ")


def _is_known(advice: Advice, seat: Seat, card: Card) -> bool:
    view, hands = advice.view, advice.supposed
    with_card = tuple(hands[int(other)] | (other is seat) << int(card) for other in SEATS)
    return advice.is_exact or sampler_of(view, with_card).count == sampler_of(view, hands).count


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
    deals = f"the same {counted(advice.samples, 'sampled deal')}"
    deals = f"every deal that fits ({advice.samples:,})" if advice.is_exact else deals
    notes = [value, f"Cost: against the best, over {deals}."]
    if advice.is_exact and advice.samples > 1:
        notes.append("Each deal is played twice: against perfect opponents, and ones who may slip.")
    if advice.options[0].wins is not None:
        ranks = ", which ranks the options here" if _match_decides(advice) else ""
        notes.append(f"Match: the chance that {team.name} win it{ranks}.")
    if advice.view.is_bidding:
        notes.append("We make: we declare and make it. They fail: they declare and go inside.")
    if advice.shows_bluffs and not all(option.is_natural for option in advice):
        notes.append(f"{_SIGN} A bluff, never advised: partner would expect other cards.")
    if any(option.is_swindle for option in advice):
        notes.append(f"{_SIGN} A swindle, never advised: it gains only if the opponents slip.")
    return notes


def describe_explanation(why: Explanation) -> Blocks:
    """How often a move loses against the best one, and a typical deal played after each."""
    names = "move best reason loses gains deal bidding_hands line best_line round best_round"
    yield Fields(lambda: attributes(why, names))
    yield Lines([Text(why.reason, "strong", wrap=True), Text(_comparison(why), wrap=True)])
    yield Lines([Text("A typical deal, as dealt:", "muted"), blocks.Compass(why.deal.masks)])
    if why.bidding_hands is not None:
        fives = zip(SEATS, to_masks(why.bidding_hands, "bidding hands"), strict=True)
        yield Lines(f"{seat.name:5} bids on  {hand_line(mask)}" for seat, mask in fives)
    lines = []
    for move, round in {why.best: why.best_round, why.move: why.round}.items():
        heading = Text(f"After {move_name(move)}: {_result(why, round)}.", wrap=True)
        lines.append(Lines([heading, tricks_grid(played_tricks(round))]))
    yield blocks.Beside(lines)


def _comparison(why: Explanation) -> str:
    move, best = move_name(why.move), move_name(why.best)
    if why.move is why.best:
        return "" if why.reason else f"The best choice is {best}."
    loses, gains = percent(why.loses), percent(why.gains)
    basis = " That goes by the chance of the match." if why.view.totals else ""
    return f"Against {best}, {move} loses in {loses} of deals and gains in {gains}.{basis}"


def _result(why: Explanation, round: Round) -> str:
    if (score := round.score) is None:
        return "the deal is thrown in"
    written = f"North-South write {score.ns} and East-West {score.ew}"
    if not why.view.is_bidding:
        return written
    calls = ", ".join(call.name for call in round.auction.calls[len(why.view.calls) + 1 :])
    return "; ".join(filter(None, [calls, str(round.contract), written]))
