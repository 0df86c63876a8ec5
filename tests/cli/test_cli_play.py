"""`belot play`, through a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
from contextlib import suppress

import pytest

import belot
from belot.cli.inputs import read_move
from command import run

pty = pytest.importorskip("pty")

PROMPT = re.compile(r"(Your call|Your card( \[...?\])?|Enter to deal.*): $")
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")
QUICK_BOTS = ("--partner", "heuristic", "--opponents", "heuristic")
# Opening its terminal makes it the controlling one of a new session, so that Ctrl-C is a signal.
LAUNCH = (
    "import os; os.close(os.open(os.ttyname(0), os.O_RDWR)); from belot.cli import main; main()"
)
PATIENCE_SECONDS = 120
CTRL_C, CTRL_D = b"\x03", b"\x04"


class Terminal:
    """A running `belot play`, with all that it has shown and the part since the last answer."""

    def __init__(self, folder, *arguments):
        self._keyboard, device = pty.openpty()
        self._process = subprocess.Popen(
            [sys.executable, "-c", LAUNCH, "play", "--seed", "1", *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "HOME": str(folder / "home")},
            start_new_session=True,
        )
        os.close(device)
        self.transcript = self.latest = ""
        self.status = None
        self.press(b"")

    def press(self, keys):
        """Send keys, and read up to the next prompt or the end."""
        os.write(self._keyboard, keys)
        if keys == CTRL_C and not self._has_output(2):
            # Python sleeps through a signal that comes in the instant after it prints a prompt.
            os.write(self._keyboard, keys)
        shown, self.latest = b"", ""
        while self.status is None and not PROMPT.search(self.latest):
            assert self._has_output(PATIENCE_SECONDS), self.latest
            chunk = b""
            with suppress(OSError):  # Linux reports the end of a terminal as an error.
                chunk = os.read(self._keyboard, 1 << 16)
            if not chunk:
                self.status = self._process.wait()
            shown += chunk
            self.latest = ESCAPES.sub("", shown.decode(errors="replace"))
        self.transcript += self.latest
        return self.latest

    def _has_output(self, seconds):
        return bool(select.select([self._keyboard], [], [], seconds)[0])

    def type(self, line):
        return self.press(f"{line}\n".encode())

    def move(self):
        """Pass, play the first card on offer, or ask for the next deal."""
        if "Your card" not in self.latest.splitlines()[-1]:
            return self.type("pass" if self.latest.endswith("call: ") else "")
        offer = re.findall(r"(?:Your hand|You may play) (.*)", self.transcript)[-1]
        return self.type(re.search(r"\w+[♣♦♥♠]|[♣♦♥♠] \w+", offer)[0])

    def move_until(self, text):
        while text not in self.latest:
            assert self.status is None, self.transcript
            self.move()

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._keyboard)


@pytest.fixture
def start(tmp_path):
    terminals = []

    def start(*arguments):
        terminals.append(Terminal(tmp_path, *arguments))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()
        assert "Traceback" not in terminal.transcript


def saved_match(path):
    (match,) = belot.read_matches(path)
    return match


def test_a_whole_match_is_played_and_saved_after_every_round(start, tmp_path):
    terminal = start(*QUICK_BOTS)
    while terminal.status is None:
        if "Enter to deal" in terminal.move():
            (path,) = tmp_path.iterdir()
            assert str(saved_match(path)) in terminal.latest
    match = saved_match(path)
    assert terminal.status == 0
    assert max(match.totals) >= 151
    assert str(match) in terminal.latest
    assert ("You win" if str(match.winner) == "NS" else "You lose") in terminal.latest
    shown = re.findall(r"^  (?:You|East|North|West) +(\w+[♣♦♥♠])", terminal.transcript, re.M)
    assert [*map(belot.Card, shown)] == [card for round in match.rounds for card in round.played]


def test_typos_and_commands_cost_no_turn_and_show_no_hidden_card(start, tmp_path):
    terminal = start("--record", "match.belot")
    assert "is not a call" in terminal.type("harts")
    assert "is not a call" in terminal.press(b"\xff[bold]\n")
    assert "South cannot call recontra" in terminal.type("XX")
    assert "Best: " in terminal.type("?")
    assert "between rounds" in terminal.type("HELP")
    assert "waits for the end" in terminal.type("review")
    assert "Match to 151" in terminal.type("score")
    terminal.type("всичко коз")
    terminal.move_until("Your card")
    assert "is not a card" in terminal.type("11S")
    shown, hint = terminal.type("show"), terminal.type("hint")
    terminal.move_until("Enter to deal")
    assert "not one of those" in terminal.type("deal me in")
    assert re.search("Own view|No decision", terminal.type("review"))
    assert "Saved 1 round in match.belot" in terminal.type("quit")
    assert terminal.status == 0

    (round,) = belot.read(tmp_path / "match.belot")
    assert ("S", "AT") in [(str(seat), str(call)) for seat, call in round.auction.history]
    first = next(n for n, card in enumerate(round.played) if card in round.deal["S"])
    moment = belot.Round(round.dealer, deal=round.deal, calls=round.auction.calls)
    assert str(moment.play(round.played[:first]).view("S", totals=(0, 0))) in shown
    assert "sampled deal" in hint
    advised = re.split(r"probably has|Match:", hint)[0]  # The rest is guessed from the view.
    assert set() < {*map(belot.Card, re.findall(r"\w+[♣♦♥♠]", advised))} <= {*round.deal["S"]}
    too_wide = [line for line in terminal.transcript.splitlines() if len(line) > 80]
    assert all("━" in line for line in too_wide), "only a progress bar, which redraws its line"


@pytest.mark.parametrize(("key", "status"), [(CTRL_C, 130), (CTRL_D, 0)])
def test_leaving_keeps_the_finished_rounds_to_resume(start, tmp_path, key, status):
    terminal = start(*QUICK_BOTS, "--record", "match.belot")
    terminal.move_until("Enter to deal")
    before, hand = saved_match(tmp_path / "match.belot"), terminal.type("")
    assert "belot play --resume match.belot" in terminal.press(key)
    assert terminal.status == status

    resumed = start("--resume", "match.belot")
    assert hand.strip() in resumed.latest
    resumed.move_until("Enter to deal")
    after = saved_match(tmp_path / "match.belot")
    assert after.rounds[: len(before.rounds)] == before.rounds != after.rounds
    assert "North (heuristic bot)" in resumed.transcript


def test_a_bot_changed_on_resuming_is_recorded_and_stays(start, tmp_path):
    resume = ("--resume", "match.belot")
    for arguments in (*QUICK_BOTS, "--record", "match.belot"), (*resume, "--opponents", "random"):
        terminal = start(*arguments)
        terminal.move_until("Enter to deal")
        terminal.type("quit")
    tags = [dict(round.tags) for round in saved_match(tmp_path / "match.belot").rounds]
    assert [*filter(None, tags)][1:] == [{"East": "random bot", "West": "random bot"}]
    welcome = start(*resume).transcript
    assert "North (heuristic bot)" in welcome
    assert "West (random bots)" in welcome


def test_a_file_that_appears_during_play_is_left_alone(start, tmp_path):
    terminal = start(*QUICK_BOTS, "--record", "match.belot")
    (tmp_path / "match.belot").write_text("somebody's notes")
    terminal.move_until("Enter to deal")
    assert "goes to match-2.belot" in terminal.transcript
    assert (tmp_path / "match.belot").read_text() == "somebody's notes"
    assert saved_match(tmp_path / "match-2.belot").rounds


def test_a_match_that_cannot_be_saved_goes_on_and_is_printed(start, tmp_path):
    (tmp_path / "stick").mkdir()
    terminal = start(*QUICK_BOTS, "--record", "stick/match.belot")
    (tmp_path / "stick").rmdir()
    terminal.move_until("Enter to deal")
    assert "could not be saved" in terminal.transcript
    assert '[Play "' in terminal.type("quit")


def test_leaving_before_the_first_score_leaves_no_file(tmp_path):
    finished = run("play", *QUICK_BOTS, "--record", tmp_path / "match.belot", stdin="")
    assert (finished.status, finished.err, list(tmp_path.iterdir())) == (0, "", [])
    assert "nothing to save" in finished.out


def test_somebody_s_own_file_is_never_overwritten(tmp_path):
    (path := tmp_path / "evening.belot").write_text("Friday at the club")
    finished = run("play", "--record", path, stdin="")
    assert (finished.status, path.read_text()) == (2, "Friday at the club")
    assert "exists already" in finished.err


def test_a_missing_folder_is_reported_before_the_first_deal(tmp_path):
    finished = run("play", "--record", tmp_path / "missing" / "match.belot", stdin="")
    assert (finished.status, finished.out) == (2, "")


@pytest.mark.parametrize(
    ("answer", "card"), [("qh", "QH"), ("10♠", "TS"), ("k", "KC"), ("c", "KC"), ("вале", "JD")]
)
def test_a_card_may_be_abbreviated(answer, card):
    view = belot.View("S", "T87.QT.J9.K", "W", "H pass pass pass")
    assert read_move(answer, view) == belot.Card(card)


@pytest.mark.parametrize(
    ("answer", "message"), [("10", "TS or TH"), ("", "say which"), ("a", "'a'")]
)
def test_an_abbreviation_must_fit_one_legal_card(answer, message):
    with pytest.raises(belot.NotationError, match=message):
        read_move(answer, belot.View("S", "T87.QT.J9.K", "W", "H pass pass pass"))


def test_a_given_deal_is_played_and_a_move_can_be_taken_back(tmp_path):
    record, typed = tmp_path / "one.belot", "undo\nC\nundo\nAT\n"
    deal = "N:...AKQJT987 E:..AKQJT987. S:AKQJT987... W:.AKQJT987.."
    typed += "".join(f"pass\n{rank}S\n" for rank in "J9ATKQ87")
    done = run("play", *QUICK_BOTS, "--deal", deal, "--record", record, "--seed", 1, stdin=typed)
    assert "There is no move to take back." in done.out
    assert "Your last move is taken back." in done.out
    (round,) = belot.read(record)
    assert (str(round.deal), str(round.auction.calls[0])) == (deal, "AT")
