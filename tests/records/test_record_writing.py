import io
import os
import pickle
import subprocess
import sys
import threading
from random import Random

import pytest

import belot
from belot import BelotError, Contract, Match, Round, Rules
from games import DEAL, rounds_in, stream_of, text_of

ROUNDS = [Round(seed=1), Round(seed=2, rules="official"), Round(deal=DEAL, calls="H")]
IS_ROOT = os.name == "posix" and os.geteuid() == 0
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "evening.belot"
    belot.write(path, ROUNDS)
    return path


def test_rounds_keep_their_own_rules(saved):
    assert list(belot.read(str(saved))) == ROUNDS


def test_a_match_names_even_the_default_rules_and_a_lone_round_does_not():
    match = Match().add_result(None)
    assert rounds_in(text_of(match), rules="official")[0].rules == Rules("basic")
    assert rounds_in(text_of(Round(seed=1)), rules="official")[0].rules == Rules("official")


def test_streams_get_the_same_text(saved):
    binary = io.BytesIO()
    belot.write(binary, iter(ROUNDS))
    assert binary.getvalue() == text_of(ROUNDS).encode() == saved.read_bytes()


def test_a_file_can_be_rewritten_while_it_is_read(saved):
    belot.write(saved, (round.with_tags({"Site": "home"}) for round in belot.read(saved)))
    assert [round.tags["Site"] for round in belot.read(saved)] == ["home"] * 3


@pytest.mark.parametrize(
    "value", ["", " a ", 'x"] [Rules "official', "a\\", "“q”", "#;%", "a\n\nb", "\x1b\u2028\x85"]
)
def test_any_tag_survives(value):
    round = Round(seed=1, tags={"Note": value})
    assert rounds_in(text_of(round).encode()) == [round]


def test_any_text_that_is_written_is_read_as_utf_8():
    random = Random(1)
    for _ in range(300):
        codes = (random.randrange(14, random.choice([256, 0xD800])) for _ in range(20))
        tally = belot.Tally(None, tags={"Място": "".join(map(chr, codes)) + "\U000c0000"})
        assert rounds_in(text_of(tally).encode()) == [tally]


def interrupted():
    yield from ROUNDS * 100
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("rounds", "error", "message"),
    [
        (interrupted(), KeyboardInterrupt, None),
        ([*ROUNDS, DEAL], BelotError, "item 3 of the rounds must be a Round"),
        (DEAL, BelotError, "rounds must be"),
        ([Round(seed=1, tags={"Note": "x" * 20_000})], BelotError, "round 1 cannot be written"),
        ([Round(seed=1, tags={"Note": "\n" * 500})], BelotError, "more than 500 tags"),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(saved, rounds, error, message):
    with pytest.raises(error, match=message):
        belot.write(saved, rounds)
    assert list(belot.read(saved)) == ROUNDS
    assert list(saved.parent.iterdir()) == [saved]


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        belot.write(saved, [])
    assert list(belot.read(saved)) == ROUNDS


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"evening\.belot"):
        belot.write(tmp_path / "absent" / "evening.belot", ROUNDS)


@posix_only
def test_links_and_permissions_are_kept(saved):
    saved.chmod(0o600)
    link = saved.with_name("latest.belot")
    link.symlink_to(saved)
    belot.write(link, ROUNDS[0])
    assert link.is_symlink()
    assert (list(belot.read(saved)), saved.stat().st_mode & 0o777) == (ROUNDS[:1], 0o600)


@posix_only
def test_a_loop_of_links_is_refused(tmp_path):
    loop = tmp_path / "loop.belot"
    loop.symlink_to(loop)
    with pytest.raises(OSError, match=r"loop\.belot"):
        belot.write(loop, ROUNDS)
    assert loop.is_symlink()


@pytest.mark.skipif(not IS_ROOT, reason="only root can give a file away")
def test_the_owner_is_kept(saved):
    os.chown(saved, 1234, 5678)
    belot.write(saved, ROUNDS[0])
    assert (saved.stat().st_uid, saved.stat().st_gid) == (1234, 5678)


@pytest.mark.skipif(IS_ROOT, reason="root may write to any file")
def test_a_write_protected_file_is_left_alone(saved):
    saved.chmod(0o444)
    with pytest.raises(PermissionError):
        belot.write(saved, [])
    assert list(belot.read(saved)) == ROUNDS


@posix_only
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    threading.Thread(target=belot.write, args=(pipe, ROUNDS), daemon=True).start()
    assert list(belot.read(pipe)) == ROUNDS
    assert pipe.is_fifo()


@pytest.mark.parametrize("capot", [True, False, None])
def test_matches_keep_their_terms_and_what_was_said_of_a_capot(capot):
    won = Match(Rules(target=20), dealer="E", hanging=4)
    won = won.add_result(Contract("H", "E", 2), (0, 272), capot=capot)
    matches = [won, Match("official").add_result(None)]
    assert list(belot.read_matches(stream_of(text_of(matches)))) == matches


def test_unfinished_matches_stay_apart_in_one_record_or_in_joined_ones():
    matches = [Match().add_result(None), Match().add_written((10, 6)), Match(totals=(10, 6))]
    for text in (text_of(matches), "".join(map(text_of, matches))):
        assert list(belot.read_matches(stream_of(text))) == matches


def test_a_match_may_be_written_a_round_at_a_time():
    match = Match(totals=(20, 0)).add_result(Contract("H", "E"), (81, 81)).add_written((18, 6))
    assert list(belot.read_matches(stream_of("".join(map(text_of, match.rounds))))) == [match]


def test_separate_rounds_do_not_take_hanging_points_or_names_from_each_other():
    first = belot.Tally(Contract("H", "E"), (81, 81), tags={"North": "Ива"})
    rounds = rounds_in(text_of([first, Round("S", seed=1)]))
    assert rounds == [first, Round("S", seed=1)]
    assert rounds[1].names["N"] == "North"


def test_a_later_round_alone_keeps_its_names_and_totals():
    match = Match().add_written((10, 6), tags={"North": "Ива"}).add_written((0, 16))
    (round,) = rounds_in(text_of(match.rounds[1]))
    assert (round.names["N"], round.totals) == ("Ива", (10, 6))


@pytest.mark.parametrize("name", ["Claim", "Totals", "Result", "Контра", "Taly", "Last"])
def test_a_free_tag_may_have_a_name_that_the_rules_read(name):
    tally = belot.Tally(None, written=(10, 6), tags={name: "H by S, 100:62"})
    assert rounds_in(text_of(tally)) == [tally]


@pytest.mark.parametrize("read", [belot.read, belot.read_matches])
@pytest.mark.parametrize("before", ["", '[Totals "90:84"]\n[Tally "10:6"]\n\n'])
def test_totals_with_no_round_after_them_keep_their_title_and_tags(read, before):
    text = f'{before}# Friday\n[South "Ivan"]\n[Totals "100:90"]\n'
    written = text_of(read(stream_of(text)))
    (match,) = belot.read_matches(stream_of(written))
    assert (match.totals, len(match.rounds)) == ((100, 90), bool(before))
    assert (match.comments, match.tags) == (("Friday",), {"South": "Ivan"})
    assert text_of(read(stream_of(written))) == written
    assert text_of(pickle.loads(pickle.dumps(match))) == text_of(match)
    longer = match.add_written((0, 16))
    assert (longer.rounds[-1].comments, longer.rounds[-1].tags) == (match.comments, match.tags)
    assert (longer.comments, longer.tags, longer.names["S"]) == ((), {}, "Ivan")


@pytest.mark.parametrize("tallies", [0, 1])
def test_a_match_keeps_its_last_tags_when_another_follows(tallies):
    rounds = [belot.Tally(None, written=(10, 6))] * tallies
    first = Match(rounds=rounds, tags={"Event": "Cup", "South": "Ivan"}, comments=["Friday"])
    second = Match().add_written((0, 16), tags={"Event": "League", "South": "Ivan"})
    one, other = belot.read_matches(stream_of(text_of([first, second])))
    assert (one.tags, one.comments, len(one.rounds)) == (first.tags, first.comments, tallies)
    assert (other.rounds[0].tags, other.rounds[0].comments) == (second.rounds[0].tags, ())


def test_nothing_follows_the_last_round_of_a_won_match():
    with pytest.raises(BelotError, match="the match is over"):
        Match(totals=(150, 0), rounds=[belot.Tally(None, written=(10, 6))], comments=["late"])


KILLED = """
import os, sys, belot
belot.write(sys.argv[1], (os._exit(9) for _ in "x"))
"""


@posix_only
def test_a_killed_writers_draft_is_deleted_by_the_next(saved):
    for _ in range(2):
        subprocess.run([sys.executable, "-c", KILLED, saved], check=False)
        assert len(list(saved.parent.iterdir())) == 2
    assert list(belot.read(saved)) == ROUNDS
    belot.write(saved, ROUNDS)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_live_writers_draft_is_left_alone(saved):
    def rounds():
        belot.write(saved.with_name("other.belot"), ROUNDS)
        yield ROUNDS[0]

    belot.write(saved, rounds())
    assert list(belot.read(saved)) == ROUNDS[:1]
