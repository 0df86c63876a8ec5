"""The parts of the package that a program can lean on, as plain data."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PROTOCOLS = ("__len__", "__iter__", "__getitem__", "__contains__", "__lt__", "_repr_html_")
JSON_COMMANDS = (
    "table evening.belot",
    "solve evening.belot --round 1",
    "score evening.belot",
    "score --strain H --declarer E --points 76 86",
    "deal",
    "advise J9.A.T7. --samples 2",
    "review evening.belot --round 1 --seat S --samples 2",
    "arena heuristic random --matches 2",
)


def members(kind):
    """The public members that a class adds to the built-in types, and the protocols it has."""
    own = [base for base in kind.__mro__ if base.__module__ not in ("builtins", "enum", "typing")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_") or name in PROTOCOLS)


def parameters(function):
    """Each parameter as `name` or `name=default`, by the way that it can be passed."""
    found = {"by place": [], "by name": [], "required": []}
    for each in inspect.signature(function).parameters.values():
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.kind is each.VAR_POSITIONAL:
            found["by place"].append("*")
        elif each.name != "self" and each.kind is not each.VAR_KEYWORD:
            if each.kind is not each.KEYWORD_ONLY:
                found["by place"].append(each.name)
            if each.kind is not each.POSITIONAL_ONLY:
                found["by name"].append(each.name + default)
            if not default:
                found["required"].append(each.name)
    return found


def output_of(command):
    words = [sys.executable, "-Xutf8", "-m", "belot", *command.split()]
    return subprocess.run(words, cwd=HERE, capture_output=True, check=True).stdout.decode()


def flags(command):
    options = output_of(f"{command} --help").partition("\nOptions:")[2]
    names = " ".join(re.findall(r"^  (-.*?)(?:  |$)", options, re.MULTILINE))
    return sorted(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", names))


def json_fields(command):
    """The path of each field in the first line, but for the keys that are cards."""

    def paths(data, above):
        if isinstance(data, list):
            for item in data:
                yield from paths(item, above)
        elif isinstance(data, dict):
            for name, item in data.items():
                if not re.fullmatch("[789TJQKA][CDHS]", name):
                    yield above + name
                    yield from paths(item, f"{above}{name}.")

    return sorted({*paths(json.loads(output_of(f"{command} --json").splitlines()[0]), "")})
