"""Whatever release 0.1.0 wrote or documented still works; see released/README.md."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import zipfile
from operator import attrgetter

import pytest

import belot
from released import seeded, surface
from released.content import content
from released.surface import HERE

SURFACE = json.loads((HERE / "surface.json").read_text())
SEEDED = json.loads((HERE / "seeded.json").read_text())
PAGES = {page.name: page.read_text(encoding="utf-8") for page in sorted(HERE.glob("docs/*.md"))}
with zipfile.ZipFile(HERE / "pickles.zip") as archive:
    ARCHIVE = {name: archive.read(name) for name in archive.namelist()}
PICKLES = [name.removesuffix(".pickle") for name in ARCHIVE if name.endswith(".pickle")]

LESS_WORK = {
    "-n 100000": "-n 10",
    "solver heuristic --matches 200": "solver heuristic --matches 1 --samples 2 --rules $SHORT",
    "my_bots:Cautious heuristic": "my_bots:Cautious heuristic --matches 2",
    "belot review": "belot review --samples 2",
    "belot advise": "belot advise --samples 2",
}
MY_BOTS = """
class Cautious:
    def choose(self, view):
        return "pass" if view.is_bidding else view.legal_cards[0]
"""


def blocks(text, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))


def commands():
    lines = blocks("".join(PAGES.values()), "sh").replace("\\\n", "").splitlines()
    return [line.partition("#")[0].strip() for line in lines]


@pytest.mark.parametrize("specimen", sorted({name.partition(".")[0] for name in PICKLES}))
def test_a_pickle_opens_whole_as_do_those_of_its_attributes(specimen):
    for name in (name for name in PICKLES if name.partition(".")[0] == specimen):
        value = pickle.loads(ARCHIVE[f"{name}.pickle"])
        assert content(value, SURFACE["attributes"]) == json.loads(ARCHIVE[f"{name}.json"]), name


def test_every_public_class_has_a_pickle():
    values = [pickle.loads(ARCHIVE[f"{name}.pickle"]) for name in PICKLES]
    instances = [value for value in values if not callable(value)]
    for name in SURFACE["members"]:
        assert any(isinstance(value, getattr(belot, name)) for value in instances), name


def test_every_name_is_still_exported():
    names = {name.partition(".")[0] for name in (*SURFACE["members"], *SURFACE["parameters"])}
    assert names <= set(belot.__all__)


@pytest.mark.parametrize("name", SURFACE["members"])
def test_a_class_keeps_its_members(name):
    kind = getattr(belot, name)
    assert set(SURFACE["members"][name]) <= {*surface.members(kind), *dir(kind)}


@pytest.mark.parametrize("name", SURFACE["parameters"])
def test_every_call_that_was_valid_still_is(name):
    then, now = SURFACE["parameters"][name], surface.parameters(attrgetter(name)(belot))
    assert now["by place"][: len(then["by place"])] == then["by place"]
    assert set(now["required"]) <= set(then["required"])
    without_defaults = {parameter.partition("=")[0] for parameter in now["by name"]}
    assert set(then["by name"]) <= {*now["by name"], *without_defaults}


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(SURFACE["flags"][command]) <= set(surface.flags(command))


@pytest.mark.parametrize("command", SURFACE["json"])
def test_a_command_keeps_its_json_fields(command):
    assert set(SURFACE["json"][command]) <= set(surface.json_fields(command))


@pytest.mark.parametrize("case", SEEDED)
def test_a_seed_gives_what_it_gave(case):
    assert seeded.result_of(case) == SEEDED[case]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "python")])
def test_the_python_examples_run(page, tmp_path):
    script = tmp_path / "examples.py"
    script.write_text(blocks(PAGES[page], "python"), encoding="utf-8")
    done = subprocess.run([sys.executable, "-Xutf8", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a Unix shell")
@pytest.mark.parametrize("command", commands())
def test_the_shell_examples_run(command, tmp_path):
    record = (HERE / "evening.belot").read_text(encoding="utf-8")
    if command == "belot advise evening.belot":  # Advice needs a round that is not over.
        record = record.rpartition("[Play ")[0]
    (tmp_path / "evening.belot").write_text(record, encoding="utf-8")
    (tmp_path / "deals.csv").write_text(f"id,deal\n1,{next(belot.deals(1, seed=1))}\n")
    (tmp_path / "my_bots.py").write_text(MY_BOTS)
    for long, short in LESS_WORK.items():
        command = command.replace(long, short)
    script = f'set -o pipefail; belot() {{ "$PYTHON" -m belot "$@"; }}; {command}'
    names = os.environ | {"PYTHON": sys.executable, "SHORT": "basic,target=21"}
    done = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=names, input=b"quit\n", capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout or (tmp_path / command.rpartition("> ")[2]).read_bytes()
