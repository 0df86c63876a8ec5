"""The board's server, without a browser: its guard, its limits, and what its replies hold."""

import ast
import io
import json
import mimetypes
import pickle
import re
import socket
import threading
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import belot
from belot.board import analysis, server
from belot.board.fields import fields_of
from belot.board.match import SharedMatch
from belot.records.writing import write
from boards import AUCTION, DEAL, LIVE_BELOT, played_round, serving
from command import run

PAGE = Path(server.__file__).with_name("page")
CARD = re.compile(r"\b[7-9TJQKA][CDHS]\b")
DOTTED_HAND = re.compile(r"(?:[7-9TJQKA]*\.){3}")


@pytest.fixture(scope="module")
def board():
    with serving() as board:
        yield board


def record_of(rounds):
    text = io.StringIO()
    write(text, rounds)
    return text.getvalue()


def cookie_of(board):
    return board.request("GET", "/")[0].headers["Set-Cookie"].partition(";")[0]


def test_without_the_token_a_request_gets_no_data_and_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened = analysis.opened_round(belot.Round(deal=DEAL))
    paths = [*server.Board(SharedMatch(), belot.Rules())._handlers, "file", "unknown"]
    with serving(opened=opened) as board, serving() as other:
        cookie = cookie_of(board)  # which the browser also sends to the machine's other ports
        tokens = ["", "undefined", "é", board.token[:-1], other.token, cookie.partition("=")[2]]
        wrong = [{}, {"Cookie": cookie}, *({"Authorization": f"token {t}"} for t in tokens)]
        for path, headers in product(paths, wrong):
            body = json.dumps({"step": "0", "deal": DEAL})
            response, text = board.send("POST", f"/api/{path}", body, **headers)
            assert (response.status, json.loads(text)["message"]["kind"]) == (403, "no_token")
        for path in ("/", "/js/main.js", "/api/start", "/?token=", f"/?token={other.token}"):
            response, text = board.send("GET", path, Cookie=cookie_of(other))
            assert (response.status, text) == (403, (PAGE / "locked.html").read_bytes())
            assert "Set-Cookie" not in response.headers
        assert board.ask("match/state") == {"step": "0", "match": None}
    assert not list(tmp_path.iterdir())


def test_the_cookie_opens_the_page_of_one_port_and_does_not_hold_the_token(board):
    headers = board.request("GET", "/")[0].headers
    assert headers["Set-Cookie"].startswith(f"belot-{board.port}=")
    assert "HttpOnly" in headers["Set-Cookie"]
    assert headers["Referrer-Policy"] == "strict-origin"
    assert board.token not in str(headers)
    assert board.send("GET", "/", Cookie=cookie_of(board))[0].status == 200
    assert board.send("GET", "/api/start", Cookie=cookie_of(board))[0].status == 404
    old, _ = board.send("GET", "/?token=old", Cookie=cookie_of(board))
    assert old.headers["Location"] == "/"


def test_content_types_do_not_depend_on_the_system(board, monkeypatch):
    types = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
    types[".svg"] = "image/svg+xml"
    mimetypes.init()
    for suffix in types:  # as a Windows registry may have them
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    for file in PAGE.rglob("*.*"):
        response, _ = board.request("GET", f"/{file.relative_to(PAGE).as_posix()}")
        assert response.headers.get_content_type() == types[file.suffix]


@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("POST", "/api/match/state")])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:{port}"}, 200),
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
        ({"Host": "other.example:{port}"}, 403),
        ({"Host": "other.example:{port}", "Origin": "http://other.example:{port}"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_it_answers_only_its_own_host_and_origin(board, method, path, headers, status):
    headers = {name: value.format(port=board.port) for name, value in headers.items()}
    response, _ = board.request(method, path, "{}", **headers)
    assert response.status == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_it_serves_no_file_but_its_page_and_opens_none_by_name(board, tmp_path):
    for path in ("/../server.py", "/%2e%2e/server.py", "/js/../../server.py"):
        assert board.request("GET", path)[0].status == 404
    (record := tmp_path / "private.belot").write_text(record_of(played_round(1)))
    assert "is not a deal" in board.ask("pasted", text=record)["error"]
    assert "holds no deals" in board.post(f"file?name={record}", b"")["error"]


def test_the_page_makes_no_markup_from_text():
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGE.rglob("*.js"))
    assert "createElement" in scripts
    assert not re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", scripts)


def test_advice_tries_as_many_deals_as_the_library_unless_it_is_told(board):
    view = belot.View("S", hand="J9.J.AT.", dealer="W")
    advice = board.ask("seat/advice", seat="S", hand=str(view.hand))["advice"]
    assert advice["samples"] == belot.advise(view, seed=1).samples == 1000


def test_requests_have_the_limits_that_the_manual_states(board):
    at_limit = b"{}".ljust(server.MAX_REQUEST_BYTES)
    assert "bots" in board.post("start", at_limit)
    for path in ("start", "file"):
        assert "at most 1,000,000 bytes" in board.post(path, at_limit + b" ")["error"]
    many = f"{DEAL}\n" * (analysis.MAX_ROUNDS + 1)
    assert "1,000 rounds" in board.post("file?name=many.txt", many)["error"]
    for path, most in (
        ("advice", analysis.MAX_ADVICE_SAMPLES),
        ("verdicts", analysis.MAX_REVIEW_SAMPLES),
    ):
        for samples in (0, most + 1):
            assert board.ask(f"seat/{path}", deal=DEAL, samples=samples)["field"] == "samples"
    manual = (Path(__file__).parents[2] / "docs" / "board.md").read_text(encoding="utf-8")
    stated = re.findall(r"\| ([\d,]+) \|$", manual, re.MULTILINE)
    names = vars(server) | vars(analysis)
    assert stated == [f"{most:,}" for name, most in names.items() if name.startswith("MAX_")]


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"deal": 5}', b"[" * 100_000], ids=len)
def test_a_request_that_is_not_fields_is_refused(board, body):
    assert "error" in board.post("open/position", body)


FIELDS = "deal fives dealer rules hanging totals declared quiet claim tags line branch at seat"
TEXTS = st.text(max_size=6) | st.sampled_from(
    ["", "S", "3", "9" * 10, "JD", AUCTION, "W: none", "W: терца", '{"a": 1}', "1:2", "\ud800"]
)


@settings(max_examples=60)
@given(
    st.sampled_from(
        ["open/position", "open/record", "seat/position", "seat/line", "pasted", "picked"]
    ),
    st.sampled_from([{"deal": DEAL}, {"hand": "T87.QT.J9.K"}]),
    st.dictionaries(
        st.sampled_from(f"{FIELDS} extra belots calls text S".split()), TEXTS, max_size=2
    ),
)
def test_any_address_gets_an_answer_or_an_error(board, path, cards, changes):
    answer = board.ask(path, **{"line": f"{AUCTION} JD", "at": 6, **cards, **changes})
    assert answer.get("error") or answer.keys() & {"table", "record", "line", "rounds"}


@pytest.mark.parametrize(
    "round",
    [
        played_round(1, rules="official", hanging=9, tags={"Event": "<b>Петък</b>\nвечер"}),
        belot.Round(deal=DEAL, calls=AUCTION, declarations={"W": []}, played="JD 7D AD QD"),
        belot.Round(deal=DEAL, calls="S pass pass pass", quiet_belots="S"),
        belot.Round(seed=2, calls="pass pass pass pass"),
        belot.Round(deal="S:AKQJT987... E:.AKQJT987.. N:..AKQJT987.", calls="S pass pass pass")
        .play("JS")
        .claim("S"),
    ],
    ids=["terms", "silence", "quiet belot", "thrown in", "claim"],
)
def test_a_round_comes_back_whole_from_its_address(board, round):
    (opened,) = board.ask("pasted", text=record_of(round))["rounds"]
    saved = board.ask("open/record", **opened["fields"])["record"]
    assert list(belot.read(io.StringIO(saved))) == [round]


def test_a_branch_into_another_contract_drops_the_real_declarations(board):
    fields = fields_of(belot.Round(deal=DEAL, calls=AUCTION, declarations={"W": []}))
    values = board.ask("open/position", **fields, branch="AT pass pass pass", at=4)["values"]
    margins = belot.solve_cards(belot.Position(DEAL, "AT"))
    assert [(row["move"], row["value"]) for row in values] == [
        (str(c), margins[c]) for c in margins
    ]


def test_the_best_call_is_worth_the_par(board):
    best, par = board.ask("open/position", deal=DEAL)["values"][0], belot.par(DEAL).score
    assert best["value"] == par.ns - par.ew


def test_a_file_s_rounds_keep_their_numbers_and_match_scores(board):
    match = belot.Match(totals=(40, 30)).add_written((10, 6)).add(played_round(1))
    (opened,) = board.post("file?name=a.belot", record_of(match).encode("utf-16"))["rounds"]
    assert (opened["number"], opened["fields"]["totals"]) == (2, "50:36")


@pytest.mark.parametrize("line", [AUCTION, f"{AUCTION} JD", "pass pass pass pass"])
@pytest.mark.parametrize("terms", [{}, {"rules": "official", "hanging": "9"}])
def test_a_saved_record_keeps_the_match_score(board, line, terms):
    fields = {"deal": DEAL, "dealer": "W", "totals": "140:120", "line": line} | terms
    (opened,) = board.ask("pasted", text=board.ask("open/record", **fields)["record"])["rounds"]
    assert opened["fields"] == fields


def test_names_and_comments_stay_with_each_round_of_a_match(board):
    first = played_round(1, dealer="N", tags={"South": "Иван"})
    match = belot.Match(rounds=[first, played_round(2, comments=["a", "b"])])
    fields = board.ask("pasted", text=record_of(match))["rounds"][1]["fields"]
    (saved,) = belot.read(io.StringIO(board.ask("open/record", **fields)["record"]))
    assert (fields["South"], saved.names["S"], saved.comments) == ("Иван", "Иван", ("a", "b"))


def test_a_collection_of_rounds_has_no_match_score(board):
    opened = board.ask("pasted", text=record_of([played_round(1), played_round(2)]))
    assert ["totals" in round["fields"] for round in opened["rounds"]] == [False, False]


def test_a_deal_that_names_no_dealer_gets_the_chosen_one(board):
    pasted = board.ask("pasted", text=f'[Deal "{DEAL}"]', dealer="E")
    uploaded = board.post("file?name=list.txt&dealer=E", DEAL)
    assert [opened["rounds"][0]["fields"]["dealer"] for opened in (pasted, uploaded)] == ["E", "E"]


@pytest.mark.parametrize(("calls", "hearts"), [("", "AH JH 9H"), (AUCTION, "JH 9H AH")])
def test_a_suit_is_sorted_by_strength_once_there_is_a_contract(board, calls, hearts):
    table = board.ask("open/position", deal=DEAL, line=calls, at=len(calls.split()))["table"]
    assert table["hands"]["E"][2:5] == hearts.split()


@pytest.mark.parametrize("calls", ["AT pass pass pass", "pass H X pass pass pass"])
def test_cards_and_the_graph_have_the_scores_of_playing_for_the_score(board, calls):
    round = belot.Round(deal=LIVE_BELOT, calls=calls, hanging=9)
    fields, at = fields_of(round), len(round.auction.calls)
    rows = board.ask("open/position", **fields, at=at)["values"]
    written = [row["score"]["ns"] - row["score"]["ew"] for row in rows]
    best = belot.solve_cards(round.position, goal="score", hanging=9)
    assert written == [best[row["move"]] for row in rows] == list(best.values())
    assert board.ask("open/graph", **fields)["values"][at] == written[0]


def test_advice_on_five_cards_drawn_at_random_says_so(board):
    addresses = {"deal": DEAL}, fields_of(belot.Round(seed=1))
    tables = [board.ask("seat/position", **fields)["table"] for fields in addresses]
    assert [table["is_assumed"] for table in tables] == [True, False]


def test_every_kind_of_message_has_a_bulgarian_sentence():
    sources = (path.read_text(encoding="utf-8") for path in PAGE.parents[1].rglob("*.py"))
    trees = (ast.parse(source) for source in sources if "Message(" in source)
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    kinds = {call.args[1].value for call in calls if getattr(call.func, "id", "") == "Message"}
    wordings = (PAGE / "js" / "words" / "bg-messages.js").read_text(encoding="utf-8")
    assert kinds == set(re.findall(r"^  (\w+): \(", wordings, re.MULTILINE))


def test_an_error_with_a_message_pickles_as_plain_text():
    with pytest.raises(belot.NotationError) as caught:
        belot.Deal(DEAL[:-1])
    assert pickle.loads(pickle.dumps(caught.value)).args == (str(caught.value),)


def test_the_six_strains_count_the_hanging_points_as_par_does(board):
    alone, hanging = (board.ask("open/strains", deal=DEAL, hanging=n) for n in (0, 30))
    for strain, row in hanging["table"]["strains"].items():
        score, before = row["ns_declares"], alone["table"]["strains"][strain]["ns_declares"]
        assert score["ns"] + score["ew"] == before["ns"] + before["ew"] + 30


def test_a_deal_in_a_comment_is_not_opened(board):
    assert len(board.post("file?name=list.txt", f"{DEAL}\n# {DEAL}\n")["rounds"]) == 1


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("hand", "AJ9.K.AX.87"),
        ("extra", "AS"),
        ("calls", "H C"),
        ("played", "JD 7D KH"),
        ("declared", "W: four jacks"),
        ("belots", "7D"),
        ("totals", "many"),
        ("totals", "151:150"),
        ("hanging", "-1"),
    ],
)
def test_a_typing_error_is_reported_on_its_field(board, field, text):
    facts = {"seat": "N", "hand": "AJ9.K.AT.87", "calls": AUCTION, "played": "JD 7D AD QD"}
    assert board.ask("seat/line", **facts)["at"] == "9"
    assert board.ask("seat/line", **facts | {field: text})["field"] == field


def test_a_belot_is_offered_with_its_card_and_taken_back_with_it(board):
    facts = {"seat": "N", "hand": "AJ9.7.AT.87", "line": f"{AUCTION} KH"}
    offers = board.ask("seat/position", **facts, at=6)["table"]["offers"]
    facts |= offers[-1]["change"] | offers[0]["change"]
    said = [board.ask("seat/position", **facts, at=at)["table"]["said"]["S"] for at in (5, 6)]
    assert said == [[], [{"kind": "belot", "suit": "H"}, {"kind": "tierce"}]]


def test_slow_work_blocks_no_click_and_is_dropped_when_nobody_waits(monkeypatch):
    asked, begun, may_end = [], threading.Event(), threading.Event()

    def slow(fields):
        asked.append(fields["who"])
        begun.set()
        assert may_end.wait(60)
        return {}

    monkeypatch.setattr(analysis, "advice", slow)
    with serving() as board:
        first = threading.Thread(target=board.ask, args=["seat/advice"], kwargs={"who": "first"})
        first.start()
        assert begun.wait(60)
        with socket.create_connection(("127.0.0.1", board.port)) as leaving:
            leaving.sendall(board.head("seat/advice", length=2) + b"{}")
            assert board.ask("open/position", deal=DEAL)["values"]
        assert board.ask("open/position", deal=DEAL)["values"]
        may_end.set()
        first.join()
        board.ask("seat/advice", who="last")
    assert asked == ["first", "last"]


def souths_move(table):
    """All trumps if it can be bid, so that declarations count whatever the bots call."""
    return "AT" if "AT" in table["legal"] else [*table["legal"], ""][0]


def replies_of_a_match(board, rules):
    """Every reply until the match is won."""
    bots = {"partner": "heuristic", "opponents": "heuristic"}
    reply = board.ask("match/start", step=0, rules=rules, **bots)
    yield reply
    while not reply["match"]["winner"]:
        table = reply["match"]["table"]
        action = "deal" if table["result"] else "move" if table["legal"] else "bot"
        reply = board.ask(f"match/{action}", step=reply["step"], move=souths_move(table))
        yield reply


@pytest.mark.parametrize("rules", ["basic, target=40", "official, target=40"])
def test_no_reply_in_a_match_holds_a_hidden_card(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shared, secret_declarations = SharedMatch(seed=2), 0  # East has four nines.
    with serving(shared) as board:
        for reply in replies_of_a_match(board, rules):
            round, match = shared._session.round, shared._session.match
            addresses = [row.pop("fields") for row in reply["match"]["sheet"]]
            assert [s["deal"] for s in addresses if s] == [
                str(r.deal) for r in match.rounds if r.score
            ]
            declared = [c for seat in "ENW" for d in round.declarations[seat] for c in d.cards]
            seen = {*round.hand("S"), *round.played}
            secret_declarations += bool(set(declared) - seen)
            seen |= set(declared if round.rules.shows_declared_cards else ())
            hint = board.ask("match/hint", samples=1) if len(round.played) % 9 == 1 else {}
            if reasons := hint.pop("reasons", None):  # They may suppose a card that is unseen.
                advice = belot.advise(shared._session.view(), samples=1, seed=1)
                expected = {str(each.move): advice.explain(each.move).reason for each in advice}
                assert {m: why["reason"]["english"] for m, why in reasons.items()} == expected
                assert all([*why] == ["reason"] for why in reasons.values())
            assert bool(reasons) == ("advice" in hint)
            text = json.dumps([reply, hint])
            assert set(CARD.findall(text)) <= set(map(str, seen))
            assert not DOTTED_HAND.search(text)
    assert secret_declarations


def test_a_match_is_saved_as_belot_play_saves_it_and_nothing_else_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving(SharedMatch(seed=4)) as board:
        tables = [
            reply["match"]["table"] for reply in replies_of_a_match(board, "basic, target=30")
        ]
    (saved,) = tmp_path.iterdir()
    answers = [souths_move(s) for s in tables if s["legal"] or (s["result"] or {}).get("score")]
    options = "--seed 4 --partner heuristic --opponents heuristic --record typed.belot"
    run("play", *options.split(), "--rules", "basic, target=30", stdin="\n".join(answers))
    assert saved.read_bytes() == Path("typed.belot").read_bytes()


def test_a_late_or_illegal_move_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving() as board:
        assert "no match" in board.ask("match/undo", step=0)["error"]
        replies = replies_of_a_match(board, "basic")
        now = next(reply for reply in replies if reply["match"]["table"]["legal"])
        assert board.ask("match/move", step=int(now["step"]) - 1, move="pass") == now
        assert board.ask("match/move", step=now["step"], move="7C")["error"]
        assert board.ask("match/state") == now


def test_a_saved_match_is_resumed_with_its_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving() as board:
        left = next(r["match"] for r in replies_of_a_match(board, "basic") if r["match"]["file"])
    with serving(SharedMatch(resume=Path(left["file"]))) as board:
        resumed = board.ask("match/state")["match"]
    assert [resumed[name] for name in ("sheet", "bots")] == [left["sheet"], left["bots"]]
