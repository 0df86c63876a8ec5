"""Damaged files: nothing but our own errors may come out, and what reads must write back."""

from random import Random

import pytest

import belot
from games import SAMPLES, stream_of, text_of

PATHS = sorted([*SAMPLES.iterdir(), *(SAMPLES.parent / "cases" / "untidy").iterdir()])
SEEDS = [path.read_text("utf-8", "replace") for path in PATHS if path.suffix != ".xlsx"]
SCRAPS = [
    *'[]"\\“„;:,.=#-\t\r\n\0 ²٣İ♥\ufeff\x1b',
    *["\n\n", "10", "9" * 5000, "pass", "XX", "капо", "by N", "target=0", "N: none", "deal"],
]
pytestmark = pytest.mark.filterwarnings("error")
FILES = 600
ENCODINGS = ["utf-8"] * 5 + ["utf-16", "utf-16-be", "utf-32", "cp1251"]


def damaged(random):
    text = random.choice(SEEDS)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        donor = random.choice(SEEDS)
        start = random.randrange(len(donor))
        line = random.choice(donor.splitlines(keepends=True))
        scrap = random.choice(["", random.choice(SCRAPS), donor[start : start + 20], line])
        place = random.randrange(len(text) + 1)
        if scrap == line:
            place = text.rfind("\n", 0, place) + 1
        text = text[:place] + scrap + text[place + random.choice([0, 0, 1, 3, 40]) :]
    data = bytearray(text.encode(random.choice(ENCODINGS), errors="replace"))
    if data and random.random() < 0.1:
        data[random.randrange(len(data))] = random.randrange(256)
    return bytes(data)


def opened(read, data):
    """What a reader makes of a file, or `None` if it refuses it in our own words."""
    try:
        return list(read(stream_of(data)))
    except belot.NotationError:
        return None


def check_damaged_files(read, write):
    """Every file is refused or writes back, and neither fate is rare."""
    results = [opened(read, damaged(Random(seed))) for seed in range(FILES)]
    for items in filter(None, results):
        assert opened(read, write(items)) == items
    assert sum(map(bool, results)) >= FILES // 50, "hardly any file opened"
    assert results.count(None) >= FILES // 4, "hardly any file was refused"


def one_a_line(deals):
    return "\n".join(map(str, deals))


@pytest.mark.parametrize(
    ("read", "write"),
    [(belot.read, text_of), (belot.read_matches, text_of), (belot.read_deals, one_a_line)],
    ids=["rounds", "matches", "deals"],
)
def test_damaged_files(read, write):
    check_damaged_files(read, write)


def refuses_everything(source):
    raise belot.NotationError("no")


def refuses_nothing(source):
    return opened(belot.read, source.read()) or []


def drops_the_first_round(source):
    return list(belot.read(source))[1:]


@pytest.mark.parametrize("read", [refuses_everything, refuses_nothing, drops_the_first_round])
def test_the_check_fails_for_a_broken_reader(read):
    with pytest.raises(AssertionError):
        check_damaged_files(read, text_of)
