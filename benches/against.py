"""The option `--against`: another commit of belot, and workers that run jobs with either one."""

import io
import os
import pickle
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import click

_Result = TypeVar("_Result")

_ROOT = Path(__file__).resolve().parent.parent
_PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"


class Build(NamedTuple):
    """A Python, and the environment variables with which it imports one version of belot."""

    name: str
    python: Path
    variables: dict[str, str]


def current() -> Build:
    """The version that this process imports."""
    return Build("this checkout", Path(sys.executable), dict(os.environ))


def build_of(wanted: str) -> Build:
    """The Python at this path, or else this commit, which is built once under `.venv`."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if Path(wanted).is_file():
        return Build(wanted, Path(wanted).absolute(), variables)
    command = "git", "rev-parse", "--verify", "--short", "--end-of-options", f"{wanted}^{{commit}}"
    commit = subprocess.run(command, cwd=_ROOT, capture_output=True, text=True).stdout.strip()
    if not commit:
        raise click.BadParameter(f"{wanted!r} is neither a Python nor a commit of this clone")
    venv = _ROOT / ".venv" / f"commit-{commit}"
    build = Build(commit, venv / _PYTHON, variables)
    if not (venv / "complete").exists():
        _install(build, venv)
    return build


def _install(build: Build, venv: Path) -> None:
    click.echo(f"building {build.name} into {venv} (a minute or two, once)", err=True)
    archive = subprocess.check_output(["git", "archive", build.name], cwd=_ROOT)
    subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
    source = venv / "source"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(source, filter="data")
    pip = build.python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    subprocess.run([*pip, source], env=build.variables, check=True)
    shutil.rmtree(source)
    (venv / "complete").touch()


option = click.option(
    "--against",
    metavar="COMMIT",
    callback=lambda context, parameter, wanted: wanted and build_of(wanted),
    help="A commit to compare with, or the path of a Python that has another version installed.",
)


class Worker:
    """A process that runs functions with one build's belot, until its `with` block ends."""

    def __init__(self, build: Build) -> None:
        self.name = build.name
        command = build.python, "-m", "benches.against"
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, cwd=_ROOT, env=build.variables, stdin=pipe, stdout=pipe
        )

    def call(self, function: Callable[..., _Result], *arguments: Any) -> _Result:
        """Run a function of `jobs.py`. Its arguments and its result are pickled."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            pickle.dump((function, arguments), requests)
            requests.flush()
            result: _Result = pickle.load(replies)
        except (EOFError, BrokenPipeError):
            raise click.ClickException(f"{self.name} stopped in {function.__name__}") from None
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()


def _serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # so that nothing printed gets among the replies
    while requests.peek(1):  # type: ignore[attr-defined]
        function, arguments = pickle.load(requests)
        pickle.dump(function(*arguments), replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
