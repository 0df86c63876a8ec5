"""`par`, its forms and its command."""

import re
from functools import cache
from pathlib import Path

import pytest

import belot
from command import run
from strategies import STRAINS

DEAL = belot.Deal("N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9")
# With no belot to lose, a score follows from the points that a table is given.
NO_BELOTS = "N:AJ9.K.AT.87 E:K8.AJ9.Q7.A S:QT7.QT.J9.K W:.87.K8.QJT9"
TIES = dict(zip(STRAINS, [(81, 81)] * 4 + [(130, 130), (129, 129)], strict=True))


def table_with(**points):
    return belot.Table(NO_BELOTS, leader="S", points=TIES | points)


def lead_by_bids(table, hanging):
    """North-South's lead, as a game of two teams who outbid each other, with no `Auction`."""

    @cache
    def lead(strain, team, multiplier):
        contract = belot.Contract(STRAINS[strain], "SE"[team], multiplier)
        position = belot.Position(table.deal, contract, leader=table.leader, rules=table.rules)
        score = belot.solve(position, goal="score", hanging=hanging).score
        return score.ns - score.ew

    @cache
    def value(seat, bid, passes):
        if passes == (3 if bid else 4):
            return lead(*bid) if bid else 0
        team, (strain, declarers, multiplier) = seat % 2, bid or (-1, None, None)
        bids = [(higher, team, 1) for higher in range(strain + 1, 6)]
        if multiplier == (2 if team == declarers else 1):
            bids.append((strain, declarers, 2 * multiplier))
        after = (seat + 1) % 4
        values = [value(after, bid, passes + 1), *(value(after, each, 0) for each in bids)]
        return min(values) if team else max(values)

    return value(int(table.leader), None, 0)


@pytest.mark.parametrize("seed", range(12))
def test_par_is_the_value_of_the_auction_and_scores_as_it_is_played(seed):
    deal, dealer, hanging = next(belot.deals(1, seed=seed)), "SENW"[seed % 4], 9 * (seed % 3)
    rules = "official" if seed > 5 else "basic"
    par = belot.par(deal, dealer=dealer, hanging=hanging, rules=rules)
    assert (str(par.auction.dealer), par.auction.is_over) == (dealer, True)
    assert par.score.ns - par.score.ew == lead_by_bids(par.table, hanging)

    position = belot.Position(deal, par.contract, leader=par.auction.leader, rules=rules)
    end = belot.solve(position, goal="score", hanging=hanging).end
    assert par.points == end.points
    assert par.score == belot.score(par.contract, end.points, hanging=hanging, rules=rules)


def test_no_call_is_idle():
    par = belot.Par(table_with(NT=(60, 200)))
    assert " ".join(map(str, par.auction.calls)) == "pass NT pass pass pass"
    assert (par.score.ns, par.score.ew) == (6, 20)


def test_a_deal_that_nobody_can_make_is_thrown_in():
    par = belot.Par(table_with())
    assert (par.contract, par.points, par.score) == (None, None, None)
    assert par.auction.is_thrown_in
    assert str(par).endswith("Par: the deal is thrown in.")
    assert "thrown in" in par._repr_html_()


def test_par_needs_every_strain():
    with pytest.raises(belot.BelotError, match="all six strains, not of 1"):
        belot.Par(belot.table(DEAL, strains="H"))


def test_a_table_is_of_the_deal_alone_and_par_prints_it_with_the_hanging_points():
    round = belot.Round(seed=1, hanging=30)
    par = belot.par(round)
    assert par.table == belot.table(round) == belot.table(round.deal)
    assert "The scores count 30 hanging." in str(par)
    for strain in par.table:
        (line,) = re.findall(f"^{strain.name.capitalize()} .*", str(par), re.MULTILINE)
        positions = (belot.Position(round.deal, belot.Contract(strain, seat)) for seat in "SE")
        scores = (belot.solve(position, goal="score", hanging=30).score for position in positions)
        assert re.findall(r"\d+:\d+", line) == [f"{score.ns}:{score.ew}" for score in scores]


def test_the_command_prints_par():
    par = belot.par(DEAL, dealer="N", hanging=8, rules="official")
    words = "par", DEAL, "--dealer", "N", "--hanging", 8, "--rules", "official"
    assert run(*words) == (0, f"{par}\n", "")
    assert f"Par: {par.contract}, with 8 hanging from before." in str(par)
    assert str(par.contract) in par._repr_html_()

    (line,) = run(*words, "--json").json_lines()
    assert belot.Auction(line["dealer"], line["calls"]) == par.auction
    assert belot.Contract(**line["contract"]) == par.contract
    assert (belot.Score(**line["score"]), belot.Pair(**line["points"])) == (par.score, par.points)
    assert (line["deal"], line["rules"], line["hanging"]) == (str(DEAL), "official", 8)


def test_the_command_takes_a_records_terms():
    path = Path(__file__).parents[1] / "released" / "evening.belot"
    rounds = [round for round in belot.read(path) if isinstance(round, belot.Round)]
    for round, line in zip(rounds, run("par", path, "--json").json_lines(), strict=True):
        terms = {"dealer": round.auction.dealer, "hanging": round.hanging, "rules": round.rules}
        par = belot.par(round.deal, **terms)
        assert belot.Auction(line["dealer"], line["calls"]) == par.auction
        assert belot.Score(**line["score"]) == par.score
    assert run("par", path, "--round", 2).out.startswith("Round 2\n")
