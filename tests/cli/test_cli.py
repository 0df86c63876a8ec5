"""What `belot table`, `solve`, `score` and `deal` print."""

import csv
import io

import pytest

import belot
from belot.game.round import before_play
from command import run

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
ENDING = "N:...87 E:7.7.. S:AT... W:..87."
OTHERS = list(belot.deals(3, seed=5))
STRAINS = ["C", "D", "H", "S", "NT", "AT"]


def played_out(round):
    return round.play(*belot.solve(round.position).line)


OPENED = belot.Round("W", deal=DEAL, calls="pass H pass pass pass", played="JD 7D AD QD")
FINISHED = played_out(
    belot.Round("S", deal=OTHERS[0], calls="AT X pass pass pass", tags={"Event": "=1+1 \x1b[2J"})
)
THROWN_IN = belot.Round("E", deal=OTHERS[1], calls="pass pass pass pass")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    belot.write("rounds.belot", [OPENED, FINISHED, THROWN_IN])
    belot.write("evening.belot", [played_out(OPENED), FINISHED, THROWN_IN])
    (tmp_path / "deals.txt").write_text("".join(f"{deal}\n" for deal in OTHERS))
    (tmp_path / "two.csv").write_text(f"first;second\n{DEAL};{OTHERS[0]}\n")
    (tmp_path / "empty.txt").write_text("")


def margins(printed):
    return [printed["strains"][strain]["margin"] for strain in STRAINS]


@pytest.mark.parametrize("words", [[DEAL], DEAL.split()])
def test_table_prints_a_deal_quoted_or_not(words):
    table = belot.table(DEAL, leader="E", rules="official")
    assert run("table", *words, "--leader", "изток", "--rules", "official") == (0, f"{table}\n", "")


def test_table_as_json():
    (printed,) = run("table", DEAL, "--json").json_lines()
    assert (printed["deal"], printed["leader"], printed["rules"]) == (DEAL, "S", "basic")
    assert printed["strains"]["H"] == {
        "margin": -104,
        "points": {"ns": 54, "ew": 158},
        "capot": None,
        "ns_declares": {"ns": 0, "ew": 21, "hanging": 0, "outcome": "inside"},
        "ew_declares": {"ns": 5, "ew": 16, "hanging": 0, "outcome": "made"},
    }


def test_table_takes_changed_rules():
    (printed,) = run("table", DEAL, "--json", "--rules", "official, last_trick=0").json_lines()
    rules = belot.Rules("official", last_trick=0)
    assert margins(printed) == belot.tables([DEAL], rules=rules).margins[0].tolist()


def test_table_reads_files_and_standard_input_in_order():
    printed = run("table", "deals.txt", "-", "--json", stdin=DEAL.encode("utf-16")).json_lines()
    assert list(map(margins, printed)) == belot.tables([*OTHERS, DEAL]).margins.tolist()


@pytest.mark.parametrize("column", ["second", "2"])
def test_table_reads_the_chosen_column(column):
    (printed,) = run("table", "two.csv", "--column", column, "--json").json_lines()
    assert printed["deal"] == str(OTHERS[0])


def test_table_as_csv_is_the_data_frame():
    pd = pytest.importorskip("pandas")
    frame = pd.read_csv(io.StringIO(run("table", "deals.txt", "--csv").out)).drop(columns="tags")
    assert frame.to_csv() == belot.tables(OTHERS).to_pandas().to_csv()


def test_table_follows_the_leader_and_rules_of_each_round():
    variant = belot.Round("N", deal=DEAL, rules=belot.Rules(last_trick=0))
    belot.write("mixed.belot", [OPENED, variant, FINISHED])
    printed = run("table", "mixed.belot", "--json").json_lines()
    assert list(map(margins, printed)) == [
        belot.tables([round.deal], leader=leader, rules=round.rules).margins[0].tolist()
        for round, leader in zip([OPENED, variant, FINISHED], "SWE", strict=True)
    ]
    assert printed[2]["tags"] == FINISHED.tags


def test_tags_stay_text_in_a_terminal_and_in_csv():
    assert "Event: =1+1 \\x1b[2J\n" in run("table", "rounds.belot").out
    rows = list(csv.DictReader(io.StringIO(run("table", "rounds.belot", "--csv").out)))
    assert rows[6]["tags"] == "Event: =1+1 \\x1b[2J"


def test_table_prints_all_that_comes_before_a_bad_line():
    status, out, err = run("table", "-", "--json", stdin=f"{DEAL}\n{DEAL}\n{DEAL[:-1]}8\n{DEAL}")
    assert (status, len(out.splitlines())) == (2, 2)
    assert "line 3: 8C is in both North's and West's hands; 9C is missing" in err


def test_table_prints_all_that_comes_before_an_unreadable_file():
    status, out, _ = run("table", "deals.txt", ".", "--json")
    assert (status, len(out.splitlines())) == (2, len(OTHERS))


def test_solve_prints_the_solution_and_every_card():
    position = belot.Position(DEAL, belot.Contract("H", "E", 2), leader="W").play("KD")
    options = "--strain", "H", "--declarer", "E", "--contra", "--leader", "W", "--played", "KD"
    solution, _, cards = run("solve", DEAL, *options).out.rpartition("\n\n")
    assert solution == str(belot.solve(position, goal="score"))
    expected = belot.solve_cards(position, goal="score")
    assert sorted(cards.splitlines()) == sorted(str(expected).splitlines())


def test_solve_lists_its_best_card_first():
    for deal in [DEAL, *OTHERS]:
        (printed,) = run("solve", deal, "--strain", "H", "--json").json_lines()
        assert next(iter(printed["cards"])) == printed["best"] == printed["line"][0]
        assert printed["cards"] == belot.solve_cards(belot.Position(deal, "H"))
        assert list(printed["cards"].values()) == sorted(printed["cards"].values(), reverse=True)


def test_solve_takes_an_ending():
    (printed,) = run("solve", ENDING, "--strain", "H", "--json").json_lines()
    assert (printed["margin"], printed["best"], printed["score"]) == (-9, "AS", None)
    assert printed["cards"] == {"AS": -9, "TS": -11}


def test_solve_takes_each_round_from_where_there_is_play_left():
    opened, finished = run("solve", "rounds.belot", "--json", "--goal", "margin").json_lines()
    assert (opened["round"], opened["played"]) == (1, ["JD", "7D", "AD", "QD"])
    assert opened["contract"] == {"strain": "H", "declarer": "E", "multiplier": 1}
    assert (finished["round"], finished["played"], finished["turn"]) == (2, [], "E")
    assert finished["points"] == FINISHED.score.points._asdict()
    assert finished["score"]["ns"] == FINISHED.score.ns


def test_solve_picks_a_moment_of_a_round():
    (printed,) = run("solve", "rounds.belot", "--round", 2, "--after", 9, "--json").json_lines()
    assert printed["played"] == [str(card) for card in FINISHED.played[:9]]


def test_solve_tries_a_round_in_another_strain():
    (printed,) = run("solve", "rounds.belot", "--round", 3, "--strain", "NT", "--json").json_lines()
    assert printed["margin"] == belot.table(THROWN_IN.deal, leader="N")["NT"].margin


def test_solve_gives_a_quiet_seat_nothing():
    belot.write("quiet.belot", before_play(OPENED).declare("W"))
    (printed,) = run("solve", "quiet.belot", "--json").json_lines()
    assert printed["margin"] == -104 + 50


@pytest.mark.parametrize(
    ("options", "written"),
    [
        ("--points 76 86", (7, 9, 0, "made")),
        ("--points 76 86 --rules official --hanging 11", (8, 19, 0, "made")),
        ("--points 81 81 --contra", (0, 0, 32, "hanging")),
        ("--points 252 0 --capot --recontra", (100, 0, 0, "inside")),
    ],
)
def test_score_of_one_deal(options, written):
    words = ["score", "--strain", "H", "--declarer", "E", *options.split()]
    assert [tuple(line.values()) for line in run(*words, "--json").json_lines()] == [written]
    assert str(belot.Score(*written)) in run(*words).out


def test_score_prints_the_sheet_of_a_record():
    match = belot.Match(rounds=belot.read("evening.belot"))
    assert run("score", "evening.belot") == (0, f"{match}\n", "")
    assert f"Round 2\n{match.scores[1]}" in run("score", "evening.belot", "--itemise").out


def test_score_as_json_has_rounds_and_tallies():
    match = belot.Match(rounds=belot.read("evening.belot"))
    match = match.add_result(belot.Contract("NT", "N"), points=(136, 124))
    record = io.StringIO()
    belot.write(record, match)
    (printed,) = run("score", "-", "--json", stdin=record.getvalue()).json_lines()
    assert (printed["totals"], printed["winner"]) == (match.totals._asdict(), None)
    played, _, thrown_in, tally = printed["rounds"]
    assert played["items"]["declarations"] == {"ns": 0, "ew": 50}
    assert (thrown_in["contract"], thrown_in["score"]) == (None, None)
    assert (tally["points"], tally["score"]["ns"]) == ({"ns": 136, "ew": 124}, 14)


def test_deal_prints_the_seeded_deals():
    deals = list(belot.deals(3, seed=-7, hands={"S": "J9..A.", "N": "A..."}))
    words = "deal", "-n", 3, "--seed", -7, "--hand", "S:J9..A.", "--hand", "north=A..."
    assert run(*words).out.splitlines() == list(map(str, deals))
    assert run(*words, "--diagram").out == "\n\n".join(deal.diagram() for deal in deals) + "\n"
    assert [belot.Deal(line["hands"]) for line in run(*words, "--json").json_lines()] == deals


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tabel"], "No such command 'tabel'"),
        (["table"], "Missing argument"),
        (["table", DEAL, "--bogus"], "No such option"),
        (["table", DEAL.replace("87.KQ", "K7.KQ")], "KH is in both"),
        (["table", "N:" + "A" * 1_000_000], "too many"),
        (["table", "A" * 1_000_000], "there is no file"),
        (["table", DEAL, "--leader", "Q"], "'--leader': 'Q' is not a seat"),
        (["table", DEAL, "--rules", "house"], "'house' is not a preset"),
        (["table", DEAL, "--threads", "0"], "--threads"),
        (["table", DEAL, "--threads", "x" * 1_000_000], "is not a valid integer"),
        (["table", DEAL, "--json", "--csv"], "not both"),
        (["table", "absent\n\x1b.txt"], "there is no file"),
        (["table", "deals.txt", "absent.txt"], "there is no file 'absent.txt'"),
        (["table", "."], ".: "),
        (["table", "empty.txt"], "empty.txt holds no deals"),
        (["table", "two.csv"], "line 2: columns 1 and 2 all hold deals"),
        (["table", "deals.txt", "--encoding", "runes"], "not a text encoding"),
        (["solve", DEAL], "--strain H"),
        (["solve", DEAL, "--strain", "Z"], "'Z' is not a strain"),
        (["solve", DEAL, "--strain", "H", "--played", "JD AC"], "East must follow suit"),
        (["solve", DEAL, "--strain", "H", "--contra"], "need --declarer"),
        (["solve", DEAL, "--declarer", "E"], "needs --strain"),
        (["solve", DEAL, "--strain", "H", "--round", "1"], "--round needs a file"),
        (["solve", DEAL, "--strain", "H", "--after", "1"], "--after needs a record"),
        (["solve", DEAL[:-1], "--strain", "H"], "9C is missing"),
        (["solve", ENDING, "--strain", "H", "--declarer", "E"], "no --declarer"),
        (
            ["solve", "N:A... E:K... S:Q... W:J...", "--strain=H", "--played=QS KS AS JS"],
            "finished",
        ),
        (["solve", "deals.txt"], "round 1: say what is played"),
        (["solve", "rounds.belot", "--round", "3"], "no contract"),
        (["solve", "rounds.belot", "--round", "4"], "the input has 3 rounds"),
        (["solve", "rounds.belot", "--after", "5"], "round 1: --after is 5, but the play has 4"),
        (["solve", "rounds.belot", "--leader", "N"], "South leads here"),
        (["score"], "give a record's file"),
        (["score", "absent.belot"], "absent.belot: No such file"),
        (["score", "empty.txt"], "holds no rounds"),
        (["score", "rounds.belot"], "the round is not over"),
        (["score", "evening.belot", "--hanging", "0"], "not both"),
        (["score", "--strain=H", "--declarer=E", "--points", "80", "80"], "impossible in hearts"),
        (["deal", "-n", "-1"], "--count"),
        (["deal", "--hand", "J9..A."], "names no seat"),
        (["deal", "--hand", "S:A...", "--hand", "S:K..."], "South is named twice"),
        (["deal", "--hand", "S:A...", "--hand", "N:A..."], "AS is in both"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_bad_input_is_one_line_and_status_2(words, cause):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()
    assert len(err) < 600
