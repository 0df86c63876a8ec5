"""Studies: their deals, their results beside the deals solved alone, and their forms."""

import os
import pickle
import random
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import belot
from command import run

SPADES = belot.Contract("S", declarer="S")
PATTERN = {"S": "J9x.Ax.."}
BOTH = {"S": "AJ9.K.AT.87", "N": "T87.QT.J9.K"}
NEARLY_ALL = BOTH | {"E": "KQ.AJ.."}
GOALS = ("makes", "capot", "score", "margin")


def deals_of(study):
    return [belot.Deal.from_masks(row) for row in study.masks]


def round_after(count, seed, strain, rules="basic"):
    rng, calls = (
        random.Random(seed),
        ["pass"] * (seed % 4) + [strain] + ["contra"] * (seed % 3 == 0),
    )
    round = belot.Round(seed=seed, rules=rules, hanging=seed % 2 * 9).call([*calls, *["pass"] * 3])
    for _ in range(count):
        round = round.play(rng.choice(round.legal_cards))
    return round


def assert_rows_are_solved_alone(study, position_of, hanging=0):
    frame = study.to_pandas()
    for row in frame.sample(min(len(frame), 25), random_state=1).itertuples():
        position = position_of(row.hands).play(study.card or "")
        score = belot.solve(position, goal="score", hanging=hanging).score
        assert (row.makes, row.margin) == (belot.makes(position), belot.solve(position).margin)
        assert row.score == score.ns - score.ew
    for goal in GOALS:
        mean = np.average(frame[goal], weights=frame.weight)
        assert getattr(study, goal).value == pytest.approx(mean)


def test_two_known_hands_are_solved_exactly():
    study = belot.study(BOTH, SPADES)
    assert (study.is_exact, study.deal_count) == (True, 12_870)
    assert len(np.unique(study.masks, axis=0)) == 12_870
    made = belot.solve_array(study.masks, SPADES, goal="makes").mean()
    assert study.makes == (made, made, made)


@pytest.mark.parametrize("strain", ["H", "NT", "AT"])
@pytest.mark.parametrize("hands", [PATTERN, NEARLY_ALL])
def test_each_row_is_that_deal_solved_alone(hands, strain):
    contract, terms = belot.Contract(strain, "E", 2), {"leader": "W", "rules": "official"}
    study = belot.study(hands, contract, samples=40 if hands is PATTERN else None, seed=1, **terms)
    assert_rows_are_solved_alone(study, lambda deal: belot.Position(deal, contract, **terms))


@pytest.mark.parametrize("seed", range(18))
def test_a_views_rows_follow_what_was_announced(seed):
    strain, rules = ["AT", "S", "AT"][seed % 3], ["basic", "official"][seed // 9]
    round = round_after([2, 7, 18, 21][seed % 4], seed, strain, rules)
    view, samples = round.view(round.turn), 20 if len(round.played) < 16 else None
    cards = belot.study_cards(view, samples=samples, seed=1)
    assert tuple(cards) == view.legal_cards
    for study in (cards[cards.best], belot.study(view, samples=samples, seed=1)):
        assert np.array_equal(study.masks, cards[cards.best].masks)
        assert study.deal_count == (samples or view.deal_count)
        assert_rows_are_solved_alone(study, view.position, view.hanging)
    pick = min if int(view.seat.team) else max
    assert cards[cards.best].score.value == pick(each.score.value for each in cards.values())


def test_a_capot_is_the_declarers_own():
    hands = {"S": "AJ9TKQ87...", "N": ".AKQ.AKQ.A"}
    assert belot.study(hands, "S", samples=20).capot.value == 1
    assert belot.study(hands, belot.Contract("S", "E"), samples=20).capot.value == 0


def test_played_cards_keep_the_deals_in_which_they_are_legal():
    legal = set()
    for deal in deals_of(belot.study(BOTH | {"E": "K.AJ.."}, SPADES)):
        try:
            belot.Position(deal, SPADES, played="JS QS 7S 7H")
            legal.add(deal)
        except belot.IllegalMoveError:
            pass
    study = belot.study(BOTH | {"E": "K.AJ.."}, SPADES, played="JS QS 7S 7H")
    assert set(deals_of(study)) == legal != set()
    played = "AD 7D JD QC"
    study = belot.study(PATTERN, SPADES, played=played, samples=30, seed=1)
    assert_rows_are_solved_alone(study, lambda deal: belot.Position(deal, SPADES, played=played))


@pytest.mark.parametrize("played", ["", "AD"])
def test_listed_patterns_are_weighted_as_they_are_drawn(played):
    hands = BOTH | {"E": "K.xx.x."}
    exact = belot.study(hands, SPADES, played=played).by(lambda deal: len(deal["E"]["H"]))
    drawn = belot.study(hands, SPADES, played=played, samples=8000, seed=1)
    assert exact[2].is_exact
    assert drawn.by(lambda deal: len(deal["E"]["H"])).shares == pytest.approx(
        exact.shares, abs=0.02
    )


def test_a_view_is_weighted_as_sample_weighs_it():
    round = round_after(20, 5, "H")
    view = round.view("S")
    exact, drawn = belot.study(view), belot.study(view, samples=4000, seed=1)
    sampled = np.array([deal.masks for deal in belot.sample(view, 4000, seed=1)])

    def holdings(masks, weights=None):
        return np.average(masks[:, 1, None] >> np.arange(32) & 1, axis=0, weights=weights)

    expected = holdings(exact.masks, exact.weights)
    assert holdings(sampled) == pytest.approx(expected, abs=0.05)
    assert holdings(drawn.masks, drawn.weights) == pytest.approx(expected, abs=0.05)
    assert holdings(exact.masks) != pytest.approx(expected, abs=0.05)
    assert len(set(belot.study(view, weighted=False).weights)) == 1


def test_intervals_cover_the_exact_value():
    """`BELOT_COVERAGE_CASES=200` runs the full check."""
    cases, covered = int(os.environ.get("BELOT_COVERAGE_CASES", "30")), dict.fromkeys(GOALS, 0)
    for case in range(cases):
        round = round_after(19 + case % 3, 100 + case, ["H", "NT", "AT"][case // 2 % 3])
        known = [round.view("S")]
        if case % 2:
            hands = {"S": round.deal["S"], "N": round.deal["N"], "E": list(round.deal["E"])[::3]}
            known = [hands, round.contract]
        exact, drawn = belot.study(*known), belot.study(*known, samples=150, seed=case)
        assert (exact.is_exact, drawn.is_exact) == (True, False)
        for goal in GOALS:
            _, low, high = getattr(drawn, goal)
            covered[goal] += low <= getattr(exact, goal).value <= high
    print(covered)
    assert min(covered.values()) >= 0.9 * cases


def test_by_splits_the_deals_and_their_results():
    study = belot.study(PATTERN, SPADES, samples=200, seed=1)
    parts = study.by(lambda deal: len(deal["N"]["S"]), "trumps")
    assert list(parts) == sorted(parts)
    assert sum(part.deal_count for part in parts.values()) == 200
    for length, part in parts.items():
        assert {len(deal["N"]["S"]) for deal in deals_of(part)} == {length}
        assert part.makes.value == belot.solve_array(part.masks, SPADES, goal="makes").mean()
    frame = parts.to_pandas()
    assert frame.index.name == "trumps"
    assert (frame.share * frame.score).sum() == pytest.approx(study.score.value)
    inner = parts[1].by(lambda deal: "AS" in deal["N"])
    assert all("AS" in deal["N"] and len(deal["N"]["S"]) == 1 for deal in deals_of(inner[True]))


def test_where_filters_listed_and_drawn_deals():
    def has_ace(deal):
        return "AC" in deal["W"]

    assert belot.study(BOTH, SPADES, where=has_ace).deal_count == 12_870 // 2
    drawn = belot.study(PATTERN, SPADES, where=has_ace, samples=3000, seed=1)
    assert np.array_equal(drawn.masks, belot.deal_masks(3000, seed=1, hands=PATTERN, where=has_ace))


def test_no_contract_gives_each_strain_on_the_same_deals():
    strains = belot.study(PATTERN, samples=30, seed=1)
    assert [str(strain) for strain in strains] == ["C", "D", "H", "S", "NT", "AT"]
    assert strains["NT"] == belot.study(PATTERN, belot.Contract("NT", "S"), samples=30, seed=1)
    bidding = belot.study(belot.View("E", "J9.J.AT.", calls="pass"), samples=30, seed=1)["S"]
    assert bidding.contract == belot.Contract("S", "E")
    assert all("JH" in deal["E"] for deal in deals_of(bidding))


@pytest.mark.parametrize("played", ["", "AD 7D"])
def test_the_networks_play_as_the_network_bot_does(played):
    contract, bot = belot.Contract("H", "E", 2), belot.bot("network")
    study = belot.study(BOTH, contract, played=played, play="network", samples=8, seed=1)
    for row in study.to_pandas().itertuples():
        round = belot.Round(deal=row.hands).call("pass H contra pass pass pass").play(played)
        while not round.is_over:
            round = round.play(bot.choose(round.view(round.turn)))
        points = round.score.points
        assert (row.margin, row.score) == (points.ns - points.ew, round.score.ns - round.score.ew)
        assert row.makes == (points.ew > points.ns)


def test_the_networks_play_each_card_from_a_view():
    round, bot = round_after(26, 4, "AT"), belot.bot("network")
    for card, study in belot.study_cards(round.view(round.turn), play="network").items():
        end = round.play(card)
        while not end.is_over:
            end = end.play(bot.choose(end.view(end.turn)))
        frame = study.to_pandas().set_index("hands")
        assert frame.score[str(round.deal)] == end.score.ns - end.score.ew


def test_threads_and_executors_give_the_same_result():
    def solved(**options):
        return [
            belot.study(hands, SPADES, samples=count, seed=1, **options) for hands, count in cases
        ]

    cases = [(PATTERN, 1100), (NEARLY_ALL, None)]
    expected = [study.makes for study in solved(threads=1)]
    assert [study.makes for study in solved(threads=3)] == expected
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert [study.makes for study in solved(executor=pool)] == expected
    with ThreadPoolExecutor(1) as pool:
        unsolved = solved(executor=pool)
    assert [study.makes for study in unsolved] == expected


def test_nothing_is_solved_before_it_is_asked_for_and_then_with_progress(capsys):
    study = belot.study(NEARLY_ALL, SPADES, progress=True)
    assert repr(study).startswith("<Study of 495 deals")
    assert "Solving" not in capsys.readouterr().err
    assert study.makes.low == study.makes.high
    assert "495/495" in capsys.readouterr().err


def test_long_lists_are_solved_in_sorted_chunks(monkeypatch):
    whole = belot.study_cards(NEARLY_ALL, SPADES)["KH"].to_pandas()
    monkeypatch.setattr("belot.solver.studies._LISTED_PER_THREAD", 100)
    assert belot.study_cards(NEARLY_ALL, SPADES)["KH"].to_pandas().equals(whole)


def test_a_pickle_keeps_what_was_solved(monkeypatch):
    cards = belot.study_cards(NEARLY_ALL, SPADES)
    parts = cards["JS"].by(lambda deal: "AC" in deal["E"])
    texts = str(cards), str(parts)
    monkeypatch.delattr(belot._core, "row_card_values")
    copies = pickle.loads(pickle.dumps((cards, parts)))
    assert copies == (cards, parts)
    assert tuple(map(str, copies)) == texts


def test_memory_beside_the_results_does_not_grow():
    def peak(samples):
        tracemalloc.start()
        study = belot.study({"S": "AJ9TKQ87..."}, SPADES, samples=samples, seed=1, threads=1)
        assert study.makes.value == 1
        kept, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most - kept

    peak(10)
    assert peak(100_000) < 1.2 * peak(10_000)


@pytest.mark.parametrize(
    ("known", "options", "cause"),
    [
        (PATTERN, {"samples": 0}, "samples must be at least 1"),
        (PATTERN, {"samples": 10**12}, "samples must be at most"),
        (PATTERN, {"where": lambda deal: False}, "where= refused"),
        (BOTH, {"where": lambda deal: False}, "keeps none of the 12,870"),
        (BOTH, {"played": "AD AD"}, "AD is played twice"),
        (BOTH, {"played": "AD 9D"}, "East cannot play 9D as card 2: North holds it"),
        (BOTH, {"played": "AD 7D KC"}, "North cannot play KC as card 3"),
        (PATTERN, {"play": "human"}, "'solver' or 'network'"),
        ("J9x.Ax..", {}, "a View, or hands such as"),
        (round_after(4, 1, "H").view("S"), {}, "a view brings its own"),
        (round_after(32, 1, "H").view("S"), {}, "the deal is over"),
    ],
)
def test_impossible_facts_are_refused_before_anything_is_solved(known, options, cause):
    with pytest.raises(belot.BelotError, match=cause):
        belot.study(known, None if cause == "the deal is over" else SPADES, **options)


def test_cards_need_a_contract_and_the_hand_on_turn():
    with pytest.raises(belot.BelotError, match="South is on turn, so all 8"):
        belot.study_cards(PATTERN, SPADES)
    with pytest.raises(belot.BelotError, match="needs a contract"):
        belot.study_cards(BOTH)
    with pytest.raises(belot.BelotError, match="South's turn"):
        belot.study_cards(round_after(0, 1, "H").view("E"))


def test_keys_stay_text_and_the_chart_has_a_bar_for_each():
    study = belot.study(PATTERN, SPADES, samples=50, seed=1)
    assert f"{study.makes:.1%}" in str(study)
    parts = study.by(lambda deal: "<b>\x1b" if "AS" in deal["N"] else None)
    assert "\x1b" not in str(parts)
    assert "<b>" not in parts._repr_html_()
    assert parts._repr_html_().count("width:240px") == 2


def test_a_chance_prints_both_ends_of_its_interval():
    parts = belot.study({"S": "AJ9TKQ87..."}, SPADES, samples=6, seed=1).by(lambda deal: "all")
    score = parts["all"].score
    assert "100.0% (61.0–100.0)" in str(parts)
    assert f"{score.value:+.2f} ±{score.value - score.low:.2f}" in str(parts)


def test_the_command():
    words = "study", "S:J9x.Ax..", "--strain", "S", "--samples", 40, "--seed", 1
    study = belot.study(PATTERN, SPADES, samples=40, seed=1)
    assert run(*words) == (0, f"{study}\n", "")
    (line,) = run(*words, "--json").json_lines()
    assert (belot.Estimate(**line["makes"]), line["deal_count"]) == (study.makes, 40)
    (line,) = run(*words, "--by", "N:S", "--json").json_lines()
    assert sum(row["share"] for row in line["studies"].values()) == pytest.approx(1)
    hands = [f"{seat}:{hand}" for seat, hand in NEARLY_ALL.items()]
    (line,) = run("study", *hands, "--strain", "S", "--cards", "--json").json_lines()
    assert line["best"] == str(belot.study_cards(NEARLY_ALL, SPADES).best)
    assert run("study", "S:", "♠J9x", "♥Ax", *words[2:]).out == f"{study}\n"
    assert "names no seat" in run("study", "J9x.Ax..").err


def test_the_command_studies_a_record(tmp_path):
    round = round_after(32, 2, "H")
    belot.write(path := tmp_path / "round.belot", round)
    view = round_after(20, 2, "H").view("N")
    assert run("study", path, "--after", 20, "--seat", "N").out == f"{belot.study(view)}\n"


def test_the_command_takes_a_players_name_for_the_seat(tmp_path):
    round = round_after(20, 2, "H")
    belot.write(path := tmp_path / "round.belot", round.with_tags({"North": "Anna"}))
    assert run("study", path, "--seat", "anna").out == f"{belot.study(round.view('N'))}\n"
    for word in ("Boris", "NS"):
        assert f"'{word}' is not one seat or player" in run("study", path, "--seat", word).err


def test_the_command_refuses_a_bare_deal(tmp_path):
    (path := tmp_path / "deals.txt").write_text(str(round_after(0, 2, "H").deal))
    assert "is a bare deal" in run("study", path).err
