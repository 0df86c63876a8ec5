"""The package as users get it: in a fresh environment, away from the checkout.

These tests build the extension and fetch the dependencies, so they are the slow ones.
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


def output(*command, cwd):
    # Both builds share the checkout's Cargo cache, which leaves them little to compile.
    environment = {"CARGO_TARGET_DIR": str(ROOT / "target"), **os.environ, "PYTHONPATH": ""}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_installs_and_solves(requirement, home):
    output(sys.executable, "-m", "venv", "env", cwd=home)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    output(scripts / "python", "-m", "pip", "install", "--no-compile", requirement, cwd=home)

    margin, location = output(scripts / "python", "-c", SOLVE, cwd=home).split(maxsplit=1)
    assert margin == "-104"
    assert Path(location).is_relative_to(home)
    table = json.loads(output(scripts / "belot", "table", DEAL, "--json", cwd=home))
    assert table["strains"]["H"]["margin"] == -104
    assert output(scripts / "belot", "--version", cwd=home).startswith("belot ")
    assert "arena" in output(scripts / "belot", "--help", cwd=home)  # which imports every command
    return scripts


def assert_serves_the_board(scripts, wheel, home):
    command, away = [scripts / "belot", "board"], {**os.environ, "PYTHONPATH": ""}
    refused = subprocess.run(command, cwd=home, env=away, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    output(scripts / "python", "-m", "pip", "install", "--no-compile", f"{wheel}[board]", cwd=home)
    page = ROOT / "python" / "belot" / "board" / "page"
    with started(*command, cwd=home, env=away) as board:
        assert board.ask("open/strains", deal=DEAL)["table"]["strains"]["H"]["margin"] == -104
        for path in page.rglob("*.*"):
            _, served = board.request("GET", f"/{path.relative_to(page).as_posix()}")
            assert served == path.read_bytes()


def test_from_a_wheel(tmp_path):
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("belot-*-cp311-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"belot/py.typed", "belot/_core.pyi"} <= set(archive.namelist())
    scripts = assert_installs_and_solves(wheel, tmp_path)
    assert_serves_the_board(scripts, wheel, tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_from_a_git_url(tmp_path):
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
    assert_installs_and_solves(f"git+{repository.as_uri()}", tmp_path)
