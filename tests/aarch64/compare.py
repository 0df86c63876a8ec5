"""Run an aarch64 wheel under QEMU: it must pass the reference cases and choose as this Python does.

    python tests/aarch64/compare.py WHEEL AARCH64_PYTHON

`python3 dev try-wheels AARCH64_PYTHON` runs this with the x86-64 wheel installed.
"""

import difflib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).parent
DEBIAN_LIBRARIES = "/usr/aarch64-linux-gnu"
ABOUT = "import platform; print(platform.machine(), platform.python_version())"


def output(*command, environment=None):
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}failed: {' '.join(map(str, command))}")
    return done.stdout


def emulator(python, site):
    """A function that runs this Python with the packages in `site`, and returns what it prints."""
    if not shutil.which("qemu-aarch64"):
        sys.exit("qemu-aarch64 was not found; Debian has it in qemu-user")
    if not Path(python).is_file():
        sys.exit(f"there is no Python at {python}")
    # OpenBLAS's settings would name this machine's processor.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    environment["PYTHONPATH"] = site
    if not Path(environment.setdefault("QEMU_LD_PREFIX", DEBIAN_LIBRARIES), "lib").is_dir():
        sys.exit(
            "aarch64's C library was not found; install libc6-arm64-cross or set QEMU_LD_PREFIX"
        )
    return lambda *arguments: output("qemu-aarch64", python, *arguments, environment=environment)


def install(wheel, python_version, site):
    """The wheel and what its tests need, fetched by this machine's faster pip."""
    tags = [f"--platform=manylinux{glibc}_aarch64" for glibc in ("2014", "_2_28")]
    terms = "--only-binary=:all:", f"--python-version={python_version}", f"--target={site}", *tags
    packages = wheel, f"numpy=={version('numpy')}", "hypothesis", "pytest"
    output(sys.executable, "-m", "pip", "install", "--quiet", *terms, *packages)


def main(wheel, python):
    with tempfile.TemporaryDirectory() as site:
        emulated = emulator(python, site)
        machine, python_version = emulated("-c", ABOUT).split()
        install(wheel, python_version, site)
        cases = HERE.parent / "test_reference_cases.py"
        report = emulated("-m", "pytest", "--quiet", "-p", "no:cacheprovider", cases)
        print(f"Reference cases on {machine}: {report.splitlines()[-1]}", flush=True)
        theirs = emulated(HERE / "choices.py").splitlines()
    ours = output(sys.executable, HERE / "choices.py").splitlines()
    if differences := list(difflib.unified_diff(ours, theirs, "here", machine, n=0, lineterm="")):
        sys.exit("\n".join(differences))
    kinds = [line.split()[4] for line in ours]
    print(
        f"The same on both: the bots at {kinds.count('bots')} moves, the solver bot at "
        f"{kinds.count('solver')}, and every figure of {kinds.count('advice')} options of advice"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
