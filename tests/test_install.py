"""The package as users get it: in a fresh environment, away from the checkout.

These tests build the extension and fetch the dependencies, so they are the slow ones.
`BELOT_WHEEL` names a finished wheel, to test in place of a new one.
"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from boards import started

ROOT = Path(__file__).parent.parent
DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
SOLVE = f"import belot; print(belot.solve(belot.Position('{DEAL}', 'H')).margin, belot.__file__)"

ADVISE = "advise", "J9.J.AT.", "--samples=4", "--seed=1", "--json"
# A clone is compiled anew wherever it lies, and what is in question is its files, not its speed.
QUICK_BUILD = {
    "CARGO_TARGET_DIR": str(ROOT / "target" / "clone"),
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "CARGO_PROFILE_RELEASE_LTO": "off",
}


def output(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class User:
    """Someone with a new virtual environment in their home."""

    def __init__(self, home, **variables):
        output(sys.executable, "-m", "venv", "env", cwd=home)
        self.scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.home, self.variables = home, {**os.environ, "PYTHONPATH": "", **variables}

    def run(self, program, *arguments):
        return output(self.scripts / program, *arguments, cwd=self.home, env=self.variables)

    def install(self, *arguments):
        self.run("python", "-m", "pip", "install", "--no-compile", *arguments)


def assert_solves_and_advises(user):
    margin, location = user.run("python", "-c", SOLVE).split(maxsplit=1)
    assert margin == "-104"
    assert Path(location).is_relative_to(user.home)
    table = json.loads(user.run("belot", "table", DEAL, "--json"))
    assert table["strains"]["H"]["margin"] == -104
    options = json.loads(user.run("belot", *ADVISE))["options"]
    assert {option["move"] for option in options} == {"pass", "C", "D", "H", "S", "NT", "AT"}
    assert user.run("belot", "--version").startswith("belot ")
    assert "arena" in user.run("belot", "--help")  # which imports every command


def assert_serves_the_board(user, wheel):
    command, place = [user.scripts / "belot", "board"], {"cwd": user.home, "env": user.variables}
    refused = subprocess.run(command, **place, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    user.install("--only-binary=:all:", f"{wheel}[board]")
    page = ROOT / "python" / "belot" / "board" / "page"
    with started(*command, **place) as board:
        assert board.ask("open/strains", deal=DEAL)["table"]["strains"]["H"]["margin"] == -104
        for path in page.rglob("*.*"):
            _, served = board.request("GET", f"/{path.relative_to(page).as_posix()}")
            assert served == path.read_bytes()


@pytest.fixture
def wheel(tmp_path):
    if given := os.environ.get("BELOT_WHEEL"):
        return Path(given).resolve()
    # Cargo finds little to do here, since `dev` has built the same sources and features.
    features = "--config-settings=build-args=--features=python,training"
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", features, ROOT, cwd=tmp_path)
    (built,) = tmp_path.glob("belot-*.whl")
    return built


def test_a_wheel_needs_no_rust(wheel, tmp_path):
    assert "-cp311-abi3-" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        assert {"belot/py.typed", "belot/_core.pyi"} <= set(archive.namelist())
    user = User(tmp_path, PATH=str(tmp_path))  # where there is no program at all
    user.install("--only-binary=:all:", wheel)
    assert_solves_and_advises(user)
    assert_serves_the_board(user, wheel)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_a_git_url_builds(tmp_path):
    # A repository of the files as they are now, since the last commit may be behind them.
    repository = tmp_path / "repository"
    names = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Snapshot"]):
        output("git", *author, *step, cwd=repository)
    user = User(tmp_path, **QUICK_BUILD)
    user.install(f"git+{repository.as_uri()}")
    assert_solves_and_advises(user)
    has_training = "from belot import _core; print(hasattr(_core, 'self_play'))"
    assert user.run("python", "-c", has_training).strip() == "False"
