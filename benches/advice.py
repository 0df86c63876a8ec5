"""Measure advice and reviews: `python -m benches.advice --help`."""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import ExitStack
from itertools import count, islice, pairwise
from statistics import NormalDist, fmean

import click
import numpy as np

import belot
from belot.game.view import sampler_of
from benches import jobs
from benches.against import Build, Worker, current, option as against_option

Turn = tuple[belot.View, belot.Call | belot.Card]
# How many cards have been played at each stage; `None` is the auction.
Stage = range | None
STAGES: dict[str, Stage] = {
    "A call": None,
    "The lead": range(1),
    "Trick 1": range(1, 4),
    "Trick 2": range(4, 8),
    "Trick 4": range(12, 16),
    "Trick 5": range(16, 20),
    "Trick 6": range(20, 24),
}
_MOST_DEALS_TO_PROVE = 30
_Z_95 = NormalDist().inv_cdf(0.975)


def played_rounds(
    bot: str, seed: int, **options: int | None
) -> Iterator[tuple[belot.Round, list[Turn]]]:
    """Endless rounds with one bot in every seat, each with the view and the move of every turn."""
    player = belot.bot(bot, seed=seed, threads=1, **options)
    for number in count():
        round, turns = belot.Round(seed=seed << 32 | number), []
        while round.turn is not None:
            view = round.view(round.turn)
            turns.append((view, move := player.choose(view)))
            round = round.move(move)
        yield round, turns


def views_at(stage: Stage, bot: str, number: int, seed: int) -> list[belot.View]:
    """One view with a choice of moves from each of some rounds, taking each turn in rotation."""

    def is_wanted(view: belot.View) -> bool:
        if stage is None:
            return len(view.legal_calls) > 1
        return len(view.legal_cards) > 1 and len(view.played) in stage

    rounds = ([v for v, _ in turns if is_wanted(v)] for _, turns in played_rounds(bot, seed))
    return [
        some[turn % len(some)] for turn, some in enumerate(islice(filter(None, rounds), number))
    ]


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Measure the soundness, bias, intervals and time of advice, and the fairness of reviews."""


@main.command()
@click.option("--rounds", default=2000)
@click.option("--samples", default=24, help="Samples for each piece of advice.")
@click.option("--bot-samples", type=int, help="The most samples for a decision of the bots.")
def bias(rounds: int, samples: int, bot_samples: int | None) -> None:
    """Advice on a call and on the lead, minus what four `solver` bots then score.

    The row "A call" has every seat's first call, so the luck of the deal cancels in it. The rows
    under it have one seat a round, and are grouped by the call that it made.
    """
    errors = defaultdict(list)
    played = played_rounds("solver", seed=2, samples=bot_samples)
    for number, (round, turns) in enumerate(islice(played, rounds)):
        calls, found = len(round.auction.calls), []
        for place, (view, move) in enumerate([*turns[:4], *turns[calls : calls + 1]]):
            option = belot.advise(view, samples=samples, seed=number, threads=1)[move]
            error = np.subtract((option.value, option.made, option.capot), _outcome(round, view))
            found.append(error)
            for group in _groups(view, move) if place in (number % 4, 4) else ():
                errors[group].append(error)
        errors["A call"].append(np.mean(found[:4], axis=0))
    click.echo(f"{'':36}Rounds  {'Value':>13}  {'Made, %':>13}  {'Capot, %':>13}")
    for group, found in sorted(errors.items()):
        scaled = np.array(found) * (1, 100, 100)
        widths = _Z_95 * scaled.std(axis=0) / len(found) ** 0.5
        cells = map("{:+6.1f} ± {:4.1f}".format, scaled.mean(axis=0), widths)
        click.echo(f"{group:36}{len(found):6}  {'  '.join(cells)}")


def _outcome(round: belot.Round, view: belot.View) -> tuple[int, bool, bool]:
    if (score := round.score) is None:
        return 0, False, False
    lead = (score.ns - score.ew) * (1 if str(view.seat.team) == "NS" else -1)
    return lead, score.outcome == "made", any(score.capot)


def _groups(view: belot.View, move: belot.Call | belot.Card) -> list[str]:
    if isinstance(move, belot.Call):
        return [f"A call: {_kind(move.strain) if move.strain else move.name}"]
    side = "declarers" if view.contract.declarer.team is view.seat.team else "defenders"
    return ["The lead", f"The lead: {_kind(view.contract.strain)}, {side}"]


def _kind(strain: belot.Strain) -> str:
    return "a suit" if strain.is_suit else strain.name


@main.command()
@click.option("--views", default=24, help="Views at each stage.")
@click.option("--truth", default=10_000, help="The samples behind the values to be covered.")
@click.option("--repeats", default=2, help="Seeds tried on each view.")
@click.option("--bot", default="heuristic", help="Who plays up to each view.")
def coverage(views: int, truth: int, repeats: int, bot: str) -> None:
    """How often the 95% intervals of default advice cover the value from far more samples."""
    click.echo("Stage    Options  Values   Costs")
    for name, stage in STAGES.items():
        values, costs = [], []
        for view in views_at(stage, bot, views, seed=1):
            exact = belot.advise(view, samples=truth, seed=0, threads=1, progress=False)
            for seed in range(1, repeats + 1):
                best, *others = advice = belot.advise(view, seed=seed, threads=1)
                values += [_covers(o.low, exact[o.move].value, o.high) for o in advice]
                for option in others:
                    cost = exact[best.move].value - exact[option.move].value
                    costs.append(_covers(option.cost_low, cost, option.cost_high))
        click.echo(f"{name:8} {len(values):7} {fmean(values):7.1%} {fmean(costs):7.1%}")


def _covers(low: float, value: float, high: float) -> bool:
    return low - 1e-9 <= value <= high + 1e-9


@main.command()
@click.option("--views", default=40, help="Views at each stage.")
@against_option
def time(views: int, against: Build | None) -> None:
    """The processor time of default advice on one thread, and the mean interval of `cost`.

    With --against, both versions advise on the same views in alternating turns.
    """
    compared = f"{'Other ms':>10}{'Cost ±':>8}{'Time ratio':>12}" if against else ""
    click.echo(f"{'Stage':8}{'ms':>8}{'Cost ±':>8}{compared}")
    with ExitStack() as cleanup:
        workers = [cleanup.enter_context(Worker(build)) for build in (current(), against) if build]
        for name, stage in STAGES.items():
            turns = [
                [worker.call(jobs.timed_advice, view) for worker in workers]
                for view in views_at(stage, "heuristic", 1 + views, seed=4)
            ]
            # The first turn loads the weights.
            (ms, width), *others = np.mean(turns[1:], axis=0) * (1000, 1)
            cells = (f"{its:10.1f}{its_width:8.2f}{ms / its:12.2f}" for its, its_width in others)
            click.echo(f"{name:8}{ms:8.1f}{width:8.2f}{''.join(cells)}")


@main.command()
@click.option("--hands", default=200)
def openings(hands: int) -> None:
    """How often the first seat is advised to bid without a jack, a nine or an ace."""
    views = (belot.Round(seed=seed).view("S") for seed in count())
    weak = islice((view for view in views if not {*str(view.hand)} & {*"J9A"}), hands)
    bids = sum(belot.advise(view, seed=1).best.strain is not None for view in weak)
    click.echo(f"{bids} of {hands} hands")


@main.command()
@click.option("--chances", default=2000, help="Views of each kind, from rounds of `network` bots.")
@click.option("--samples", type=int, help="Samples for advice and the bot, if not their defaults.")
def soundness(chances: int, samples: int | None) -> None:
    """How often advice and the `solver` bot choose a card that is provably no better than another.

    The proofs here use only the rules and `solve_cards`.
    """
    player = belot.bot("solver", seed=1, samples=samples, threads=1)
    for name, proved_no_better in ("Dominated", dominated_cards), ("Gifts", gifts):
        views = (view for _, turns in played_rounds("network", seed=5) for view, _ in turns)
        cases = ((view, proved_no_better(view)) for view in views if len(view.legal_cards) > 1)
        advised = chosen = 0
        for view, never in islice((case for case in cases if case[1]), chances):
            advised += belot.advise(view, samples=samples, seed=1, threads=1).best in never
            chosen += player.choose(view) in never
        click.echo(f"{name:10} advice {advised}, the bot {chosen}, in {chances} chances")


def dominated_cards(view: belot.View) -> set[belot.Card]:
    """If few deals fit, the cards that another scores as much as in all, and more than in some."""
    if len(view.played) < 16 or view.deal_count > _MOST_DEALS_TO_PROVE:
        return set()
    deals = map(belot.Deal.from_masks, sampler_of(view).all())
    solved = [belot.solve_cards(view.position(deal), goal="score") for deal in deals]
    sign = (1, -1)[int(view.seat.team)]
    scores = {card: sign * np.array([one[card] for one in solved]) for card in view.legal_cards}
    return {
        card
        for card, own in scores.items()
        if any((other >= own).all() and (other > own).any() for other in scores.values())
    }


def gifts(view: belot.View) -> set[belot.Card]:
    """Last to play to a lost trick, each card that has a poorer one with no live card between."""
    if len(view.played) % 4 != 3:
        return set()
    strain, left = view.contract.strain, {*view.cards_left}
    position = view.position(belot.sample(view, 1, seed=1, weighted=False)[0])
    losers = [c for c in view.legal_cards if position.play(c).turn.team is not view.seat.team]
    found = set()
    for suit in {card.suit for card in losers}:
        is_trump = strain is suit or str(strain) == "AT"
        ranks, worthless = ("78QKTA9J", "78") if is_trump else ("789JQKTA", "789")
        cards = [belot.Card(f"{rank}{suit}") for rank in ranks]
        if is_trump and {*cards[2:4]} <= left:
            continue  # A belot may depend on the choice.
        live = [card for card in cards if card not in view.played]
        pairs = (pair for pair in pairwise(live) if {*pair} <= {*losers})
        found |= {richer for _, richer in pairs if richer.rank not in worthless}
    return found


@main.command()
@click.option("--views", default=100, help="Views for each convention.")
def conventions(views: int) -> None:
    """How often the `solver` bot follows a convention when it could do otherwise.

    Where it does not, advice on a fresh seed says whether the convention costs beyond noise.
    """
    player = belot.bot("solver", seed=1, threads=1)
    for name, wanted in CONVENTIONS.items():
        turns = (turn for _, turns in played_rounds("network", seed=8) for turn in turns)
        cases = ((view, wanted(view)) for view, _ in turns if view.contract)
        open_cases = (case for case in cases if set() < case[1] < {*case[0].legal_cards})
        others = [
            case for case in islice(open_cases, views) if player.choose(case[0]) not in case[1]
        ]
        advised = ((belot.advise(view, seed=2, threads=1), cards) for view, cards in others)
        costly = sum(all(advice[card].cost_low > 0 for card in cards) for advice, cards in advised)
        click.echo(f"{name:40} {views - len(others)} of {views}; it would cost in {costly} more")


def _first_lead_in(view: belot.View, suits: Container[object]) -> set[belot.Card]:
    """The seat's cards in those suits, if this is its first lead."""
    has_led = any(trick.leader is view.seat for trick in view.tricks[: len(view.played) // 4])
    is_lead = len(view.played) % 4 == 0 and not has_led
    return {card for card in view.legal_cards if is_lead and card.suit in suits}


def _partners_suit(view: belot.View) -> set[belot.Card]:
    bids = {call.strain for seat, call in view.auction.history if seat is view.seat.partner}
    return set() if view.contract.strain.is_suit else _first_lead_in(view, bids)


def _trumps_for_partner(view: belot.View) -> set[belot.Card]:
    is_early = view.contract.declarer is view.seat.partner and len(view.played) < 12
    return _first_lead_in(view, {view.contract.strain}) if is_early else set()


def _asked_suit(view: belot.View) -> set[belot.Card]:
    rank = {"AT": "J", "NT": "A"}.get(str(view.contract.strain))
    for trick in view.tricks[: len(view.played) // 4]:
        card = trick.cards[(int(view.seat.partner) - int(trick.leader)) % 4]
        if card.rank == rank and card.suit is not trick.cards[0].suit:
            # A seat first cashes its winners, so only a lead that gives up the trick counts.
            has_winner = any(_is_master(view, own) for own in view.legal_cards)
            is_lead = len(view.played) % 4 == 0 and not has_winner
            return {own for own in view.legal_cards if is_lead and own.suit is card.suit}
    return set()


def _is_master(view: belot.View, card: belot.Card) -> bool:
    ranks = "78QKTA9J" if str(view.contract.strain) == "AT" else "789JQKTA"
    above = (belot.Card(f"{rank}{card.suit}") for rank in ranks.partition(card.rank)[2])
    return all(other in view.played for other in above)


CONVENTIONS = {
    "Leads the suit that partner bid": _partners_suit,
    "Leads trumps as the declarer's partner": _trumps_for_partner,
    "Leads the suit that partner asked for": _asked_suit,
}


@main.command()
@click.option("--views", default=500)
def seeds(views: int) -> None:
    """How often advice from the sixth trick on changes with the seed."""
    changes = sum(
        belot.advise(view, seed=1, threads=1) != belot.advise(view, seed=2, threads=1)
        for view in views_at(range(20, 28), "network", views, seed=6)
    )
    click.echo(f"{changes} of {views} views")


@main.command()
@click.option("--moves", default=1000, help="Moves with a choice.")
@click.option("--bot", default="solver", help="Who plays the rounds.")
def reviews(moves: int, bot: str) -> None:
    """How many of a bot's moves a review calls mistakes, and how many a second seed confirms."""
    choices = mistakes = confirmed = 0
    for round, _ in played_rounds(bot, seed=8):
        first = belot.review(round, seed=choices, threads=1, progress=False)
        for seat in {decision.seat for decision in first.mistakes}:
            second = belot.review(round, seats=seat, seed=choices + 1, threads=1, progress=False)
            confirmed += len({d.view for d in first.mistakes} & {d.view for d in second.mistakes})
        mistakes += len(first.mistakes)
        if (choices := choices + sum(decision.samples > 0 for decision in first)) >= moves:
            break
    click.echo(f"{mistakes} mistakes in {choices} moves; a second seed confirms {confirmed}")


if __name__ == "__main__":
    main()
