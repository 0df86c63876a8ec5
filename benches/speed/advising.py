"""Advice and sampling on one thread."""

from collections.abc import Iterator
from itertools import cycle
from time import perf_counter

import belot

from . import peer
from .measuring import Figure, Runner, Workload, check, duration, race

_FEWEST_SAMPLES = 200
_SAMPLES = 1000


def advice(workload: Workload) -> Iterator[Figure]:
    """Default advice on a quarter of the deals, in units of colver's `solve_scores`."""
    deals = workload.deals("advice")
    dealt, bid = _rounds(deals)
    count = max(1, len(deals) // 4)
    on_lead, on_call = (
        Runner(_advise, [round.view("S") for round in rounds[:count]]) for rounds in (bid, dealt)
    )
    theirs = Runner(lambda game: game.solve_scores(), [peer.in_play(r.position) for r in bid])
    race(on_lead, on_call, theirs)

    for work, runner, rounds in (
        ("Advice on the opening lead", on_lead, bid),
        ("Advice on a first call", on_call, dealt),
    ):
        for round, found in zip(rounds[:count], runner.answers, strict=True):
            check(found.best in round.legal_calls + round.legal_cards, "a legal choice", round)
            samples = min(option.samples for option in found.options)
            check(samples >= _FEWEST_SAMPLES, f"{_FEWEST_SAMPLES} samples or more", round)
        times = duration(runner.each), f"colver {duration(theirs.each)}"
        yield Figure(work, *times, runner.each / theirs.each)


def deadline(workload: Workload) -> Iterator[Figure]:
    """How far `seconds=` is missed at worst, early or late, on leads and first calls."""
    dealt, bid = _rounds(workload.deals("deadline", max(1, workload.size // 40)))
    for seconds in (0.2, 1.0):
        taken = []
        for round in dealt + bid:
            view, started = round.view("S"), perf_counter()
            _advise(view, seconds=seconds)
            taken.append(perf_counter() - started)
        miss = 100 * max(abs(time / seconds - 1) for time in taken)
        span = f"{duration(min(taken))} to {duration(max(taken))}"
        yield Figure(f"Advice with seconds={seconds}", span, f"at worst {miss:.1f}% off")


def _rounds(deals: list[belot.Deal]) -> tuple[list[belot.Round], list[belot.Round]]:
    """Each deal with South to call first, and with South to lead against East's suit contract."""
    dealt = [belot.Round("W", deal=deal) for deal in deals]
    bids = zip(dealt, cycle(peer.SUITS))
    return dealt, [round.call("pass", suit, "pass", "pass", "pass") for round, suit in bids]


def _advise(view: "belot.View", **options: float) -> "belot.Advice":
    return belot.advise(view, seed=1, threads=1, progress=False, **options)


def kinds(workload: Workload) -> Iterator[Figure]:
    """1,000 unweighted samples after the lead, with a hundred heard and with nothing."""
    rounds = [
        belot.Round(deal=deal, calls="H pass pass pass", rules="official")
        for deal in workload.deals("kinds", 300 * workload.size)
        if [declaration.kind for declaration in deal["S"].declarations] == ["hundred"]
    ]
    if not rounds:
        return
    leads = [round.legal_cards[0] for round in rounds]
    pairs = list(zip(rounds, leads, strict=True))
    heard = Runner(_sample, [round.play(lead).view("E") for round, lead in pairs])
    silent = Runner(_sample, [round.declare("S").play(lead).view("E") for round, lead in pairs])
    race(heard, silent)

    for view, deal in zip(heard.inputs, heard.answers, strict=True):
        check(view.position(deal).declarations["S"][0].kind == "hundred", "a hundred", view)
    times = duration(heard.each), f"nothing {duration(silent.each)}"
    yield Figure("1,000 samples, a hundred heard", *times, heard.each / silent.each)


def _sample(view: belot.View) -> belot.Deal:
    return belot.sample(view, _SAMPLES, seed=1, weighted=False, progress=False)[-1]
