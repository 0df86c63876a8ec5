"""The records and pickles that each release wrote still open whole; see released/README.md."""

import io
import json
import pickle
import zipfile
from collections import defaultdict

import pytest

import belot
from released import HERE
from released.content import content


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


RELEASES = {path.stem: files_in(path) for path in sorted(HERE.glob("*.zip"))}
PICKLES = defaultdict(list)  # A value's pickle, and those of its attributes.
for release, files in RELEASES.items():
    for name in files:
        if name.endswith(".pickle"):
            PICKLES[release, name.partition(".")[0]].append(name.removesuffix(".pickle"))
RECORDS = [
    (release, name.removesuffix(".json"))
    for release, files in RELEASES.items()
    for name in files
    if name.endswith(".belot.json")
]
ATTRIBUTES = {release: json.loads(files["attributes.json"]) for release, files in RELEASES.items()}


def assert_is_as_stored(value, release, name):
    stored = json.loads(RELEASES[release][f"{name}.json"])
    if isinstance(value, belot.Table):
        rescore(stored, value, ATTRIBUTES[release])
    if isinstance(value, belot.Tables):
        for each, table in zip(stored["items"], value, strict=True):
            rescore(each, table, ATTRIBUTES[release])
    assert content(value, ATTRIBUTES[release]) == stored, name


def rescore(stored, table, attributes):
    """A table's pickle holds no scores. In all trumps they are now played for, and may differ."""
    if "AT" in table:
        _, row = stored["items"][-1]
        for place, name, seat in [(4, "ns_declares", "S"), (5, "ew_declares", "E")]:
            terms = {"leader": table.leader, "rules": table.rules}
            position = belot.Position(table.deal, belot.Contract("AT", seat), **terms)
            score = belot.solve(position, goal="score").score
            row[name] = row["items"][place] = content(score, attributes, nested=True)


@pytest.mark.parametrize(("release", "specimen"), PICKLES)
def test_a_pickle_opens_whole_as_do_those_of_its_attributes(release, specimen):
    for name in PICKLES[release, specimen]:
        assert_is_as_stored(pickle.loads(RELEASES[release][f"{name}.pickle"]), release, name)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_every_public_class_has_a_pickle(release):
    pickles = (data for name, data in RELEASES[release].items() if name.endswith(".pickle"))
    instances = [value for value in map(pickle.loads, pickles) if not callable(value)]
    for name in ATTRIBUTES[release].keys() - {"Envs"}:  # No release could pickle one.
        assert any(isinstance(value, getattr(belot, name)) for value in instances), name


@pytest.mark.parametrize(("release", "record"), RECORDS)
def test_a_record_opens_whole_and_survives_being_written_again(release, record):
    matches = list(belot.read_matches(HERE / record))
    assert_is_as_stored(matches, release, record)

    belot.write(written := io.StringIO(), matches)
    written.seek(0)
    assert_is_as_stored(list(belot.read_matches(written)), release, record)
