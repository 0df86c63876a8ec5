"""Write this folder's data. Only the release itself may run it; see README.md."""

import inspect
import json
import pickle
import re
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

import belot
from released import seeded, surface
from released.content import content, fields
from released.specimens import specimens
from released.surface import HERE

COMMANDS = ("", "table", "solve", "score", "deal", "advise", "review", "arena", "play")
BLOCK = re.compile(r"^(?<!not run -->\n)```(python|sh)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def write_json(name, data):
    (HERE / name).write_text(json.dumps(data, indent=1) + "\n")


def write_record():
    match, bot = belot.Match("official"), belot.bot("heuristic")
    for _ in range(3):
        round = match.next_round(seed=1, tags={"Event": "Петък"})
        while not round.is_over:
            move = bot.choose(round.view(round.turn))
            round = round.call(move) if round.is_bidding else round.play(move)
        match = match.add(round)
    belot.write(HERE / "evening.belot", match)


def write_surface():
    found = {"members": {}, "attributes": {}, "parameters": {}}
    for name in belot.__all__:
        named = getattr(belot, name)
        if inspect.isclass(named):
            members = found["members"][name] = surface.members(named)
            methods = [each for each in members if inspect.isroutine(getattr(named, each, None))]
            found["attributes"][name] = [each for each in members if each not in methods]
            for method in methods:
                if not method.startswith("_"):
                    signature = surface.parameters(getattr(named, method))
                    found["parameters"][f"{name}.{method}"] = signature
        if name not in ("Bot", "Outcome") and not name.endswith("Error"):
            found["parameters"][name] = surface.parameters(named)
    found["attributes"]["Outcome"] = ["name", "value"]
    found["flags"] = {command: surface.flags(command) for command in COMMANDS}
    found["json"] = {command: surface.json_fields(command) for command in surface.JSON_COMMANDS}
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f' "{name}": {json.dumps(entry)}' for name, entry in entries.items())
        + "\n}"
        for section, entries in found.items()
    ]
    (HERE / "surface.json").write_text("{" + ",\n".join(sections) + "}\n")
    return found["attributes"]


def write_pickles(attributes):
    with zipfile.ZipFile(HERE / "pickles.zip", "w") as archive:

        def add(name, value):
            expected = json.dumps(content(value, attributes))
            for suffix, data in (("pickle", pickle.dumps(value)), ("json", expected)):
                archive.writestr(zipfile.ZipInfo(f"{name}.{suffix}"), data, zipfile.ZIP_DEFLATED)

        for name, value in specimens().items():
            add(name, value)
            if not name.startswith("changed"):
                for attribute, field in fields(value, attributes).items():
                    if isinstance(field, Mapping | tuple) and field:
                        add(f"{name}.{attribute}", field)


def write_examples(checkout):
    for page in [checkout / "README.md", *checkout.glob("docs/*.md")]:
        blocks = BLOCK.finditer(page.read_text(encoding="utf-8"))
        kept = [each[0] for each in blocks if each[1] == "python" or each[2].startswith("belot ")]
        if kept:
            (HERE / "docs" / page.name).write_text("\n\n".join(kept) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_record()
    write_pickles(write_surface())
    write_json("seeded.json", {case: seeded.result_of(case) for case in seeded.CASES})
    write_examples(Path(sys.argv[1]))
