"""Describes studies. Printing one solves all four of its results."""

from itertools import islice

from belot import Card, CardStudies, Estimate, Strain, Studies, Study
from belot.cards.card import symbol
from belot.display import blocks
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.text import capitalised, sentence

# The margin is solved first, as `makes` then follows from it.
_RESULTS = "margin score capot makes"
_SETUP = "known leader played rules play is_exact"
_FORMATS = {"makes": ".1%", "capot": ".1%", "score": "+z.2f", "margin": "+z.1f"}
_NAMES = {"makes": "Makes", "capot": "Capot", "score": "Written NS-EW", "margin": "Margin NS-EW"}
_MOST_ROWS = 40


def describe_study(study: Study) -> Blocks:
    """What was studied, and each result with its interval."""
    yield Fields(lambda: attributes(study, f"{_SETUP} contract card deal_count {_RESULTS}"))
    results = attributes(study, _RESULTS)
    yield _heading(study, str(study.contract), study.deal_count, study.card)
    rows = [[_NAMES[goal], f"{results[goal]:{spec}}"] for goal, spec in _FORMATS.items()]
    yield Grid(rows, "<<", headings=0)


def describe_studies(studies: Studies) -> Blocks:
    """A row for each study, the best card first. HTML adds a chart of how often each makes."""
    yield Fields(lambda: _studies_json(studies))
    first, is_split = next(iter(studies.values())), studies.is_split
    label, contracts = capitalised(studies.name), {each.contract for each in studies.values()}
    keys = studies.ranked if isinstance(studies, CardStudies) else [*islice(studies, _MOST_ROWS)]
    count = sum(each.deal_count for each in studies.values()) if is_split else first.deal_count
    contract = f"{first.contract.declarer.name} declares" if len(contracts) > 1 else first.contract
    yield _heading(first, str(contract), count, first.card if is_split else None)
    shares, sizes = studies.shares, ["Share", "Deals"] if is_split else []
    chart: list[list[Block]] = [[label, "Makes", ""]]
    rows: list[list[Block]] = [[label, *sizes, *_NAMES.values()]]
    for key in keys:
        results = {goal: getattr(studies[key], goal) for goal in _RESULTS.split()}
        name = symbol(key) if isinstance(key, Card | Strain) else str(key)
        size = [f"{shares[key]:.1%}", f"{studies[key].deal_count:,}"] if is_split else []
        rows.append([name, *size, *(_brief(results[goal], s) for goal, s in _FORMATS.items())])
        chart.append([name, f"{results['makes']:.1%}", blocks.Bar(*results["makes"])])
    yield Grid(rows, "<" + ">" * (len(rows[0]) - 1))
    if len(keys) < len(studies):
        yield f"And {len(studies) - len(keys):,} more: to_pandas() has them all."
    yield blocks.ByFormat(html=Grid(chart, "<><"))


def _heading(study: Study, contract: str, count: int, card: Card | None) -> Block:
    cards = [*study.played, card] if card else study.played
    deals = "1 deal" if count == 1 else f"{count:,} deals"
    deals = f"Exact over {deals}" if study.is_exact else f"{deals} drawn, with 95% intervals"
    play = "best play with open cards" if study.play == "solver" else "played by the networks"
    title = Text(f"{sentence(contract)} {study.leader.name} leads. Rules: {study.rules}.", "strong")
    played = f"Played: {' '.join(map(symbol, cards))}" if cards else ""
    return Lines([title, study.known and f"Known: {study.known}", played, f"{deals}; {play}."])


def _brief(estimate: Estimate, spec: str) -> str:
    """The value and its interval. That of a mean is symmetric, but that of a chance is not."""
    value, low, high = estimate
    error = format(high - value, spec).removeprefix("+")
    interval = f"({100 * low:.1f}–{100 * high:.1f})" if spec.endswith("%") else f"±{error}"
    return f"{value:{spec}}" if low == high else f"{value:{spec}} {interval}"


def _studies_json(studies: Studies) -> dict[str, object]:
    shares, first = studies.shares, next(iter(studies.values()))
    rows = {
        key: {"share": shares[key]} | attributes(study, f"contract deal_count {_RESULTS}")
        for key, study in studies.items()
    }
    best = {"best": studies.best} if isinstance(studies, CardStudies) else {}
    return attributes(first, _SETUP) | best | {"by": studies.name, "studies": rows}
