"""The arena: duplicate matches, users' bots, and where they run."""

import itertools
import os
import pickle
import random
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import pytest

import belot
from belot.bots.players import play_turn


class First:
    """Bids whenever it can, and plays its first legal card, as text."""

    def choose(self, view):
        bids = [call for call in view.legal_calls if call.strain]
        return str((bids or view.legal_calls or view.legal_cards)[0])


class Dice:
    name = "dice"

    def __init__(self):
        self.random, self.views = random.Random(1), []

    def choose(self, view):
        self.views.append(view)
        return self.random.choice(view.legal_calls or view.legal_cards)


class Always:
    def __init__(self, move):
        self.move = move

    def choose(self, view):
        return self.move


def test_a_bot_against_itself_wins_exactly_half():
    result = belot.arena("heuristic", "heuristic", matches=6, seed=1)
    assert (result.wins, result.win_rate, result.points_per_deal) == (3, 0.5, 0)


def test_swapping_the_bots_mirrors_the_result():
    one = belot.arena("heuristic", First(), matches=4, seed=1, rules="official")
    other = belot.arena(First(), "heuristic", matches=4, seed=1, rules="official")
    assert (one.wins + other.wins, one.points_per_deal) == (4, -other.points_per_deal)
    assert one.names == ("heuristic", "First")


@pytest.mark.parametrize("make", [lambda: "random", First, Dice])
def test_the_result_is_the_same_on_any_number_of_cores(make):
    results = {belot.arena(make(), "heuristic", matches=9, seed=2, threads=n) for n in (1, 2, 3)}
    assert [result.matches for result in results] == [9]


def test_a_bot_that_keeps_notes_is_not_copied_and_sees_both_sides_of_each_deal():
    alone, shared = Dice(), Dice()
    belot.arena(alone, "heuristic", matches=6, seed=1, threads=1)
    belot.arena(shared, "heuristic", matches=6, seed=1, threads=2)
    assert alone.views == shared.views
    assert {str(view.seat) for view in shared.views} == set("NESW")


class SharedDice:
    def choose(self, view):
        return random.choice(view.legal_calls or view.legal_cards)


def test_a_bot_that_uses_the_random_module_repeats_on_any_number_of_cores():
    results = set()
    for threads in (1, 2):
        random.seed(1)
        results.add(belot.arena(SharedDice(), "heuristic", matches=8, seed=1, threads=threads))
    assert len(results) == 1


def test_a_bot_need_not_be_picklable():
    class Local(First):
        pass

    local, plain = (belot.arena(bot(), "random", matches=4, seed=1) for bot in (Local, First))
    assert local.points_per_deal == plain.points_per_deal


def test_the_seed_of_a_result_repeats_it():
    result = belot.arena("random", "random", matches=4)
    assert belot.arena("random", "random", matches=4, seed=result.seed) == result


@pytest.mark.parametrize(
    ("move", "shown"), [("XX", "'XX'"), (belot.Card("JH"), "JH"), (None, "None"), ("S H", "'S H'")]
)
def test_an_illegal_choice_is_reported_with_the_bot_and_the_view(move, shown):
    with pytest.raises(belot.IllegalMoveError, match=f"the bot Always chose {shown}: ") as caught:
        belot.arena(Always(move), "heuristic", matches=2, seed=1)
    view = eval(str(caught.value).partition("Its view was ")[2], {"View": belot.View})
    assert view.turn is view.seat


def test_a_bots_own_error_is_passed_on_with_the_view():
    class Broken:
        def choose(self, view):
            return 1 / 0

    with pytest.raises(ZeroDivisionError, match=r"The bot Broken raised this on View\("):
        belot.arena(Broken(), "heuristic", matches=2)


def test_bots_that_never_bid_are_stopped():
    with pytest.raises(belot.BelotError, match="passed 500 deals in a row"):
        belot.arena(Always("pass"), Always("pass"), matches=2)


class LateLearner(First):
    """Looks stateless for the whole of the first set of deals."""

    def __init__(self, first_set):
        self.first_set, self.lessons = first_set, 0

    def choose(self, view):
        self.lessons += view not in self.first_set
        moves = view.legal_cards
        return moves[self.lessons % len(moves)] if moves else super().choose(view)


class Diarist(First):
    def __init__(self):
        self.views, self.places = set(), set()

    def choose(self, view):
        self.views.add(view)
        self.places.add((os.getpid(), threading.get_ident()))
        return super().choose(view)


def test_a_bot_that_starts_learning_late_gets_one_result_on_one_core_and_two():
    belot.arena(diarist := Diarist(), "heuristic", matches=2, seed=3)
    alone, shared = (LateLearner(diarist.views) for _ in range(2))
    belot.arena(alone, "heuristic", matches=2, seed=3)
    assert alone.lessons == 0
    one = belot.arena(alone, "heuristic", matches=6, seed=3, threads=1)
    assert belot.arena(shared, "heuristic", matches=6, seed=3, threads=2) == one
    assert shared.lessons == alone.lessons > 0


def test_a_users_bot_stays_on_the_calling_thread():
    belot.arena("heuristic", diarist := Diarist(), matches=6, seed=1, threads=2)
    assert diarist.places == {(os.getpid(), threading.get_ident())}


def test_an_executor_plays_copies_and_gives_the_same_result():
    with ProcessPoolExecutor(2) as pool:
        result = belot.arena(diarist := Diarist(), "random", matches=5, seed=1, executor=pool)
    assert not diarist.views
    assert result == belot.arena(diarist, "random", matches=5, seed=1)


def test_ctrl_c_stops_the_threads_in_the_middle_of_their_matches(monkeypatch):
    moves, press = itertools.count(), threading.Lock()

    def counted_turn(*turn):
        if next(moves) > 10 and press.acquire(blocking=False):
            signal.raise_signal(signal.SIGINT)
        time.sleep(0.01)
        return play_turn(*turn)

    monkeypatch.setattr("belot.bots.arena.play_turn", counted_turn)
    with pytest.raises(KeyboardInterrupt):
        belot.arena(
            "random", "random", matches=8, seed=1, rules=belot.Rules(target=3000), threads=2
        )
    assert next(moves) < 500  # One such match takes more.


@pytest.mark.parametrize(
    ("wins", "matches", "interval"),
    [(170, 200, (0.7939, 0.8929)), (10, 10, (0.7225, 1)), (0, 10, (0, 0.2775))],
)
def test_the_interval_is_wilsons(wins, matches, interval):
    result = belot.ArenaResult(("a", "b"), matches, wins, 100, 1.0, None, 1)
    assert result.interval == pytest.approx(interval, abs=1e-4)


def test_a_result_prints_and_pickles():
    result = belot.ArenaResult(("solver", "dice"), 200, 170, 2000, 5.25, (4.5, 6.0), 1)
    assert "solver against dice: won 170 of 200 matches" in str(result)
    assert "85.0%  79.4% to 89.3%" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("first", "options", "message"),
    [
        (First, {}, "first must be a bot's name, or an instance with a choose"),
        (object(), {}, "first must be a bot's name"),
        ("expert", {}, "is not a bot"),
        ("random", {"matches": 0}, "matches must be at least 1"),
        ("random", {"rules": "house"}, "is not a preset"),
    ],
)
def test_bad_arguments_are_refused(first, options, message):
    with pytest.raises(belot.BelotError, match=message):
        belot.arena(first, "random", **options)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_record_holds_the_matches_behind_the_result(tmp_path, threads):
    terms = {"matches": 5, "seed": 4, "rules": "official", "threads": threads}
    result = belot.arena("heuristic", "random", record=tmp_path / "games.belot", **terms)
    assert result == belot.arena("heuristic", "random", **terms)
    matches = list(belot.read_matches(tmp_path / "games.belot"))
    teams = [match.rounds[-1].tags["East"] == "heuristic" for match in matches]
    assert teams == [False, True, False, True, False]
    assert sum(len(match.rounds) for match in matches) == result.deals
    leads = [m.totals[team] - m.totals[1 - team] for m, team in zip(matches, teams, strict=True)]
    assert sum(leads) / result.deals == result.points_per_deal
    assert all(match.is_over and match.rules == belot.Rules("official") for match in matches)


def test_a_record_that_cannot_be_written_is_refused_before_any_move(tmp_path):
    with pytest.raises(FileNotFoundError):
        belot.arena(Always("nonsense"), "random", record=tmp_path / "no folder" / "games.belot")


SHORT = {"matches": 2, "seed": 1, "rules": belot.Rules(target=31)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_matches_are_added_to_a_record_as_an_editor_saved_it(tmp_path, encoding):
    belot.arena("heuristic", "random", record=(fresh := tmp_path / "fresh.belot"), **SHORT)
    text = '# Петък вечер в клуба\r\n[North "Иван Петров"]\r\n[Tally "H by E, 76:86"]'
    (path := tmp_path / "games.belot").write_bytes(text.encode(encoding))
    (unfinished,) = belot.read_matches(path)
    for _ in range(2):
        belot.arena("heuristic", "random", record=path, **SHORT)
    assert list(belot.read_matches(path)) == [unfinished, *[*belot.read_matches(fresh)] * 2]
    assert "# Петък вечер в клуба" in path.read_text(encoding="utf-8")
    assert path.read_bytes().startswith(text.encode(encoding)) == encoding.startswith("utf-8")


def test_each_match_is_in_the_file_before_the_next_begins(tmp_path):
    path, counts = tmp_path / "games.belot", []

    class Watcher(First):
        def choose(self, view):
            if view.is_bidding:
                counts.append(len(list(belot.read_matches(path))))
            if counts[-1] == 3:
                raise KeyboardInterrupt
            return super().choose(view)

    with pytest.raises(KeyboardInterrupt):
        belot.arena(Watcher(), "heuristic", record=path, **SHORT | {"matches": 6})
    assert sorted(set(counts)) == [0, 1, 2, 3]
    assert [match.is_over for match in belot.read_matches(path)] == [True] * 3


def test_matches_are_not_added_to_a_score_sheet(tmp_path):
    (path := tmp_path / "sheet.csv").write_text("NS,EW\n10,6\n")
    with pytest.raises(belot.BelotError, match="is not a record"):
        belot.arena("heuristic", "random", record=path, **SHORT)
    assert path.read_text() == "NS,EW\n10,6\n"
