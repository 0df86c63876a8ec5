"""Reports: sums of reviews, by player and by match."""

import gc
import io
import pickle
import tracemalloc
from itertools import count
from statistics import fmean, stdev

import pytest

import belot
from belot.advice import report as module
from belot.display.forms import to_json
from boards import AUCTION, DEAL, played_round
from slips import RATES, slipping_match

QUICK = {"samples": 4, "seed": 1}
SHORT = belot.Rules(target=41)
NAMES = {"South": "Иван", "East": "<b>Ed</b>", "North": "Ana", "West": "Bo\x1b[2J"}


@pytest.fixture(scope="module")
def match():
    return belot.Match(rounds=[played_round(seed, tags=NAMES) for seed in (1, 2, 3)])


@pytest.fixture(scope="module")
def report(match):
    return belot.report(match, **QUICK)


def recorded(*games):
    belot.write(text := io.StringIO(), games)
    return io.StringIO(text.getvalue())


def test_a_report_adds_up_the_reviews(match, report):
    decisions = [d for round in match.rounds for d in belot.review(round, **QUICK)]
    for seat, name in match.names.items():
        own, player = [d for d in decisions if d.seat is seat], report[name]
        stages = {
            "calls": [d.cost for d in own if d.trick is None],
            "leads": [d.cost for d in own if d.trick and not d.view.played],
            "play": [d.cost for d in own if d.view.played],
        }
        assert player.deals == 3
        assert player.loss.value == pytest.approx(sum(d.cost for d in own) / 3)
        assert 0 <= player.loss.low < player.loss.value < player.loss.high
        for stage, costs in stages.items():
            assert player.loss_in[stage].value == pytest.approx(sum(costs) / 3)
        mistakes = sorted((d for d in own if d.verdict == "mistake"), key=lambda d: -d.cost)
        assert (list(player.mistakes), player.mistake_count) == (mistakes, len(mistakes))
        for mistake, (_, number) in zip(player.mistakes, player.places, strict=True):
            assert set(mistake.view.hand) <= set(match.rounds[number - 1].deal[seat])
    (summed,) = report.matches
    gains = [d.cost if str(d.seat) in "EW" else -d.cost for d in decisions]
    assert summed.skill == pytest.approx(sum(gains))
    assert summed.result == match.totals.ns - match.totals.ew == summed.skill + summed.luck
    assert (summed.ns, summed.ew) == (("Иван", "Ana"), ("<b>Ed</b>", "Bo\x1b[2J"))
    losses = [player.loss.value for player in report.players]
    assert losses == sorted(losses)


def test_rounds_a_file_and_any_threads_give_the_same_report(match, report, tmp_path):
    assert belot.report(iter(match.rounds), threads=1, **QUICK) == report
    belot.write(path := tmp_path / "a.belot", match)
    both = belot.report([path, str(path)], threads=3, **QUICK)
    assert both.matches == (report.matches[0]._replace(file=str(path)),) * 2
    assert both["Ana"].deals == 6
    assert both["Ana"].loss.value == pytest.approx(report["Ana"].loss.value)


def test_a_file_of_several_matches_is_split():
    matches = [slipping_match(RATES, seed, SHORT) for seed in (1, 2)]
    first, second = belot.report(recorded(*matches), **QUICK).matches
    assert [first.result, second.result] == [m.totals.ns - m.totals.ew for m in matches]
    assert (first.round, second.round) == (1, len(matches[0].rounds) + 1)


def test_a_player_is_followed_across_seats_and_spellings():
    rounds = [played_round(1, tags={"South": "Мойра  Ли"}), played_round(2, tags={"W": "x"})]
    rounds.append(played_round(2, tags={"West": "МОИ\u0306РА ЛИ"}))
    report = belot.report(rounds, seats="мойра ли", **QUICK)
    assert {name: player.deals for name, player in report.items()} == {"Мойра  Ли": 2}
    assert [match.round for match in report.matches] == [1, 3]
    with pytest.raises(KeyError, match="the report has Мойра"):
        report["South"]
    with pytest.raises(belot.BelotError, match="'Ivo' is not a seat, a team or a player"):
        belot.report(rounds, seats=["S", "Ivo"])


@pytest.mark.parametrize("bad", [3, [3], [["S"]]])
def test_seats_must_be_names(bad):
    with pytest.raises(belot.BelotError, match="must be"):
        belot.report(played_round(1), seats=bad)


def test_players_without_names_are_their_seats():
    report = belot.report(played_round(1), seats=belot.Team("NS"), **QUICK)
    assert sorted(report) == ["North", "South"]
    assert report[belot.Seat("S")] is report["south"]


def test_an_unfinished_round_counts_for_the_players_alone():
    begun = belot.Round(seed=2, calls="pass H")
    report = belot.report(recorded(played_round(1), begun), **QUICK)
    assert {name: player.deals for name, player in report.items()} == {
        "South": 2,
        "East": 2,
        "North": 1,
        "West": 1,
    }
    assert [match.deals for match in report.matches] == [1]
    assert "Skill" not in str(belot.report(begun, **QUICK))


def test_a_deal_without_cards_counts_as_luck():
    alone = belot.Match(rounds=[played_round(1)])
    (before,) = belot.report(alone, **QUICK).matches
    report = belot.report(recorded(alone.add_written((10, 6))), **QUICK)
    (after,) = report.matches
    assert (after.deals, after.reviewed, after.skill) == (2, 1, before.skill)
    assert after.luck == before.luck + 4
    assert "counts as luck: 1." in str(report)


def test_calls_without_their_five_cards_are_counted_apart():
    report = belot.report(belot.Round(deal=DEAL, calls=AUCTION), **QUICK)
    assert (report["South"].calls_not_judged, report["South"].loss.value) == (2, 0)
    assert "are unknown: 5." in str(report)


@pytest.mark.parametrize("text", ["", DEAL, "ние вие\n10 6\n0 26\n"])
def test_a_file_without_moves_is_refused(text):
    with pytest.raises(belot.BelotError, match="no calls or cards to review"):
        belot.report(io.StringIO(text))


@pytest.mark.parametrize("bad", [None, 3, [3], b"a.belot", {"a": 1}])
def test_other_things_than_games_are_refused(bad):
    with pytest.raises(belot.BelotError, match="must be"):
        belot.report(bad)


def test_a_bad_file_is_refused_before_any_review(match, monkeypatch):
    monkeypatch.setattr(module, "review", lambda *_, **__: pytest.fail("a round was reviewed"))
    with pytest.raises(belot.NotationError, match="line 1"):
        belot.report([match, io.StringIO('[Deal "N:AJ9"]')])


def test_progress_counts_the_rounds(match, capsys):
    belot.report(match, progress=True, **QUICK)
    assert "3/3" in capsys.readouterr().err


def test_names_stay_text_in_every_form(report):
    assert "\x1b" not in str(report) + str(report["Bo\x1b[2J"])
    assert "&lt;b&gt;Ed" in report._repr_html_()
    assert "<b>Ed" not in report._repr_html_()
    assert report["Ana"].mistakes[0].reason in " ".join(str(report).split())
    shown = to_json(report)
    assert [player["name"] for player in shown["players"]] == [*report]
    assert shown["players"][0]["loss"] == report.players[0].loss._asdict()
    assert shown["matches"][0]["luck"] == report.matches[0].luck


def test_the_frame_and_the_pickle(report):
    frame = report.to_pandas().set_index("name")
    assert [*frame.index] == [*report]
    assert frame.loc["Ana", "play_high"] == report["Ana"].loss_in["play"].high
    assert frame.loc["Ana", "mistakes"] == len(report["Ana"].mistakes)
    opened = pickle.loads(pickle.dumps(report))
    assert (opened, hash(opened), str(opened)) == (report, hash(report), str(report))


def test_bots_that_slip_more_rank_lower():
    rates = {"Ana": 0.0, "Boris": 0.2, "Vera": 0.5, "Georgi": 1.0}
    matches = (slipping_match(rates, seed, belot.Rules(target=501)) for seed in range(3))
    assert [*belot.report(matches, **QUICK)] == [*rates]


def test_equal_bots_show_no_skill():
    matches = (slipping_match(dict.fromkeys(RATES, 0.1), seed, SHORT) for seed in range(12))
    skills = [match.skill for match in belot.report(matches, **QUICK).matches]
    assert abs(fmean(skills)) < 3 * stdev(skills) / 12**0.5


def test_a_report_tries_fewer_deals_than_a_review():
    round = played_round(1)
    (game,) = module.rounds_of(round)
    in_report = sum(d.samples for d in module.decisions_of(game, None, seed=1))
    assert in_report < sum(d.samples for d in belot.review(round, seed=1))


def test_memory_is_flat_and_the_costliest_mistakes_are_kept(match, monkeypatch):
    stored = pickle.dumps(belot.review(match.rounds[0], **QUICK))
    calls, sizes = count(1), []

    def review(*_, **__):
        if next(calls) in (12, 120):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
        return pickle.loads(stored)

    monkeypatch.setattr(module, "review", review)
    monkeypatch.setattr(module, "MAX_MISTAKES", 4)
    tracemalloc.start()
    report = belot.report([match] * 40, threads=1)
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 150_000  # Keeping the reviews would take megabytes.
    worst = max(pickle.loads(stored), key=lambda d: d.cost)
    player = report[match.names[worst.seat]]
    assert player.mistakes == (worst,) * 4
    assert player.mistake_count >= 120
