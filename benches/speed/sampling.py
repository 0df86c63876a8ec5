"""Drawing deals under a rare kind, against drawing them with nothing heard."""

from collections.abc import Iterator

import belot

from .measuring import Figure, Runner, Workload, check, duration, race

_SAMPLES = 1000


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
