"""Matches between bots that slip, and a plain check of puzzles. The benchmarks use them too."""

import random
from dataclasses import replace

import belot
import oracle
from belot.game.view import sampler_of

RATES = {"Ana": 0.0, "Boris": 0.05, "Vera": 0.15, "Georgi": 0.3}


def slipping_match(rates, seed, rules="basic"):
    """Four named `network` bots in random seats. Each makes a random move at its own rate."""
    chance, bot = random.Random(seed), belot.bot("network")
    names = dict(zip(("South", "East", "North", "West"), chance.sample([*rates], 4), strict=True))
    match = belot.Match(rules, dealer=chance.choice("SENW"))
    while not match.is_over:
        round = match.next_round(seed=seed, tags=names)
        while round.turn is not None:
            view = round.view(round.turn, totals=match.totals)
            slips = chance.random() < rates[names[round.turn.name]]
            legal = view.legal_calls or view.legal_cards
            round = round.move(chance.choice(legal) if slips else bot.choose(view))
        match = match.add(round)
    return match


def _written_lead(play, view, known):
    """North-South's written lead, by minimax with no pruning. `known` has the positions so far."""
    if any(play.hands):
        key = play.hands, play.turn, play.trick, play.points, play.tricks_won
        if key not in known:
            leads = (_written_lead(play.play(card), view, known) for card in play.legal())
            known[key] = min(leads) if play.turn % 2 else max(leads)
        return known[key]
    contract, is_ew = view.contract, str(view.contract.declarer) in "EW"
    points = play.points[::-1] if is_ew else play.points
    terms = contract.multiplier, 8 in play.tricks_won, view.hanging, view.rules
    own, theirs, _ = oracle.written_score(play.strain, *points, *terms)
    return theirs - own if is_ew else own - theirs


def plain_costs(view):
    """For each legal card, what it costs with open cards in each deal that fits."""
    costs, sign = {card: [] for card in view.legal_cards}, 1 if str(view.seat) in "NS" else -1
    known = {}
    for masks in sampler_of(view).all():
        position = view.position(belot.Deal.from_masks(masks))
        # The oracle declares everything, but here only what the seat has heard was declared.
        play = replace(oracle.mirror(position), points=tuple(position.points))
        values = {card: sign * _written_lead(play.play(str(card)), view, known) for card in costs}
        for card, value in values.items():
            costs[card].append(max(values.values()) - value)
    return costs


def is_proved(puzzle):
    """Whether the answers never cost, and each other card, of which there are some, can cost 2."""
    worst = {card: max(costs) for card, costs in plain_costs(puzzle.view).items()}
    others = [cost for card, cost in worst.items() if card not in puzzle.answers]
    return {worst[card] for card in puzzle.answers} == {0} and min(others, default=0) >= 2
