"""The requests for reports and puzzles."""

import io

import belot
from belot.display.forms import to_json
from boards import played_round, serving


def test_a_report_grows_by_a_round_for_each_request():
    match = belot.Match(rounds=[played_round(5)]).add_written((10, 6))
    belot.write(text := io.StringIO(), match)
    with serving() as board:
        record = board.post("file?name=a.belot", text.getvalue())["record"]
        replies = [board.ask("report", record=record) for _ in range(3)]
        assert [reply["left"] for reply in replies] == [1, 0, 0]
        report, shown = belot.report(io.StringIO(record), seed=1), replies[-1]["report"]
        assert shown["matches"] == to_json(report.matches)
        assert shown["matches"][0]["result"] == match.totals.ns - match.totals.ew
        player = report.players[-1]
        own = board.ask("puzzle", record=record, player=player.name, number=0)
        assert own["puzzle"]["view"] == to_json(player.mistakes[0].view)
        assert [*own["table"]["hands"]] == [str(player.mistakes[0].seat)]
        assert board.ask("puzzle", record=record, player=player.name, number=99)["puzzle"] is None


def test_bad_requests_get_a_message():
    with serving() as board:
        assert board.ask("report")["message"]["kind"] == "no_match"
        assert board.ask("report", record="ние вие\n10 6\n0 26\n")["message"]["kind"] == "no_moves"
        assert "grade" in board.ask("puzzle", grade="tough")["error"]
        assert "error" in board.ask("puzzle", number=10**30)
