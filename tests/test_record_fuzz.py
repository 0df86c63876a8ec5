"""Damaged files: nothing but our own errors may come out, and what reads must write back."""

import contextlib

from hypothesis import given, settings

import belot
import strategies
from games import SAMPLES, rounds_in, stream_of, text_of

SEEDS = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.iterdir())]
SCRAPS = [
    *'[]"\\“„;:,.=#-\t\r\n\0 ²٣İ♥\ufeff\x1b',
    *["\n\n", "10", "9" * 5000, "pass", "XX", "капо", "by N", "target=0", "N: none", "deal"],
]
ENCODINGS = ["utf-8"] * 5 + ["utf-16", "utf-16-be", "utf-32", "cp1251"]


def damaged(random):
    text = random.choice(SEEDS)
    for _ in range(random.randint(1, 4)):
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


def check(data):
    with contextlib.suppress(belot.NotationError):
        assert all(isinstance(deal, belot.Deal) for deal in belot.read_deals(stream_of(data)))
    try:
        rounds = rounds_in(data)
    except belot.NotationError:
        rounds = []
    assert rounds_in(text_of(rounds)) == rounds
    try:
        matches = list(belot.read_matches(stream_of(data)))
    except belot.NotationError:
        matches = []
    assert list(belot.read_matches(stream_of(text_of(matches)))) == matches


@settings(max_examples=400)
@given(strategies.randoms.map(damaged))
def test_damaged_files(data):
    check(data)
