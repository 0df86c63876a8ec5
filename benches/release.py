"""Release 0.1.0 as a peer for any benchmark: built from the git history, and run in a worker."""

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

_Result = TypeVar("_Result")

NAME = "0.1.0"
COMMIT = "2389bba"

_ROOT = Path(__file__).resolve().parent.parent
_CACHE = _ROOT / ".venv" / f"release-{COMMIT}"
_PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"


class ReleaseError(Exception):
    """The release could not be built or run."""


class Build(NamedTuple):
    """A Python, and the variables with which it imports one version of belot."""

    python: Path
    variables: dict[str, str]


def current() -> Build:
    """The version that this process imports."""
    return Build(Path(sys.executable), dict(os.environ))


def released(venv: Path | None = None) -> Build:
    """The release in a virtual environment that has it; by default, one that is built once."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    build = Build((venv or _CACHE).absolute() / _PYTHON, variables)
    if venv is None and not (_CACHE / "complete").exists():
        _install(build)
    if not build.python.exists():
        raise ReleaseError(f"{venv} is not a virtual environment")
    return build


def _install(build: Build) -> None:
    print(f"building release {NAME} into {_CACHE} (a minute or two, once)", file=sys.stderr)
    archive = subprocess.run(["git", "archive", COMMIT], cwd=_ROOT, capture_output=True)
    if archive.returncode:
        raise ReleaseError(f"release {NAME} needs a clone whose history has commit {COMMIT}")
    shutil.rmtree(_CACHE, ignore_errors=True)
    subprocess.run([sys.executable, "-m", "venv", _CACHE], check=True)
    source = _CACHE / "source"
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(source, filter="data")
    pip = build.python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    subprocess.run([*pip, source], env=build.variables, check=True)
    shutil.rmtree(source)
    (_CACHE / "complete").touch()


class Worker:
    """A process that runs functions with one build's belot, until its `with` block ends."""

    def __init__(self, build: Build) -> None:
        command = build.python, "-m", "benches.release"
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, cwd=_ROOT, env=build.variables, stdin=pipe, stdout=pipe
        )

    def call(self, function: Callable[..., _Result], *arguments: Any) -> _Result:
        """Run a function of a module in `benches` that imports only what both versions have.

        The arguments and the result are pickled, so plain numbers and text are safest.
        """
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            pickle.dump((function, arguments), requests)
            requests.flush()
            result: _Result = pickle.load(replies)
        except (EOFError, BrokenPipeError):
            raise ReleaseError(f"the worker stopped in {function.__name__}; see above") from None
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
