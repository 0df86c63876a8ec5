"""Write reference.md from the docstrings of the names in `belot.__all__`."""

import enum
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import belot

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """\
# API reference

Every public name, from its docstring. [The Python API](api.md) has the conventions and examples.
An argument that is a card, hand, deal, seat, strain, call or preset also takes [text](notation.md);
the package's type hints give the exact types.

`python docs/write_reference.py` writes this page, so make any change in the docstrings."""
WIDTH = 80
PUBLIC_FORMS = {"BuiltInBot": "Bot", "SymbolMap": "Mapping"}


def reference() -> str:
    """The whole page."""
    named = {name: getattr(belot, name) for name in sorted(belot.__all__)}
    classes = [name for name in named if inspect.isclass(named[name])]
    functions = [name for name in named if name not in classes]
    parts = [INTRODUCTION, "## Functions"]
    parts.append(", ".join(f"[`{name}`](#{name})" for name in functions))
    for name in functions:
        parts += [f"### {name}", code(signature(name, named[name])), *prose(named[name])]
    parts.append("## Classes")
    parts.append(", ".join(f"[`{name}`](#class-{name.lower()})" for name in classes))
    for name in classes:
        parts += [f"### class {name}", *class_parts(named[name])]
    return "\n\n".join(parts) + "\n"


def class_parts(kind: type) -> Iterator[str]:
    """A class's constructor, description, attributes and methods."""
    is_protocol = kind is belot.Bot
    if not (is_protocol or issubclass(kind, Exception | enum.Enum)):
        yield code(signature(kind.__name__, kind))
    yield from prose(kind)
    bases = [base for base in kind.__mro__[1:] if is_public(base) or base is ValueError]
    if bases:
        yield f"A subclass of `{bases[0].__name__}`."

    attributes, methods = [], []
    described = sections(kind)[1].get("Attributes", {})
    members = own_members(kind)
    for name in dict.fromkeys([*filter(members.__contains__, described), *members]):
        member, annotation = getattr(kind, name, None), members[name]
        if isinstance(member, enum.Enum):
            attributes.append((f"`{name}`", "`str`", f"Equal to `{member.value!r}`."))
        elif getter := getattr(member, "fget", None) or getattr(member, "func", None):
            returned = type_text(inspect.signature(getter).return_annotation)
            attributes.append((f"`{name}`", f"`{returned}`", inspect.getdoc(getter) or ""))
        elif inspect.isroutine(member) and annotation is None:
            methods += [f"#### {kind.__name__}.{name}", code(signature(name, member))]
            methods += prose(member)
        else:
            attributes.append((f"`{name}`", f"`{type_text(annotation)}`", described.get(name, "")))
    if attributes:
        yield table(("Attribute", "Type", "Meaning"), attributes)
    yield from methods


def is_public(kind: type) -> bool:
    """Whether the package exports the class."""
    return kind.__name__ in belot.__all__


def own_members(kind: type) -> dict[str, object]:
    """The members that no public or foreign base supplies, each with its annotation or `None`."""
    members: dict[str, object] = {}
    for base in kind.__mro__:
        if base is not kind and is_public(base):
            break
        if base.__module__.partition(".")[0] == "belot":
            annotations = inspect.get_annotations(base)
            for name in (*annotations, *vars(base)):
                members.setdefault(name, annotations.get(name))
    return {name: members[name] for name in members if not name.startswith("_")}


def signature(name: str, function: Callable[..., Any]) -> str:
    """A call with its defaults and its result's type."""
    found = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in found.parameters.values()
        if parameter.name != "self"
    ]
    indent = " " * (len(name) + 1)
    call = textwrap.fill(f"{name}{inspect.Signature(bare)}", WIDTH, subsequent_indent=indent)
    return call if inspect.isclass(function) else f"{call} -> {type_text(found.return_annotation)}"


def type_text(annotation: object) -> str:
    """A type by its public names, without modules or the parts that depend on NumPy's version."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b(\w+\.)+", "", text).replace("SeatMap[", "Mapping[Seat, ")
    text = re.sub(r"\w+", lambda word: PUBLIC_FORMS.get(word[0], word[0]), text)
    text = text.replace("~_Item", "Any")
    return re.sub(r"ndarray\[.*?dtype\[.*?\]\]|NDArray\[.*?\]", "ndarray", text)


def sections(named: object) -> tuple[str, dict[str, dict[str, str]]]:
    """A docstring's free text, and the entries under each heading such as `Args:`."""
    section = re.compile(r"^(Args|Attributes):\n((?: +.*\n?)+)", re.MULTILINE)
    entry = re.compile(r"^ {4}(\S.*?): (.*(?:\n {8}.*)*)", re.MULTILINE)
    text = inspect.getdoc(named) or ""
    entries = {heading: dict(entry.findall(body)) for heading, body in section.findall(text)}
    return re.sub(r"\n{3,}", "\n\n", section.sub("", text)).strip(), entries


def prose(named: object) -> Iterator[str]:
    """A docstring's text and the table of its arguments."""
    text, entries = sections(named)
    yield text
    if arguments := entries.get("Args"):
        rows = [(f"`{name}`", meaning) for name, meaning in arguments.items()]
        yield table(("Argument", "Meaning"), rows)


def code(text: str) -> str:
    """A block that is shown and not run."""
    return f"```text\n{text}\n```"


def table(headings: tuple[str, ...], rows: list[Any]) -> str:
    """A Markdown table, with each cell on one line."""
    lines = [headings, ["---"] * len(headings), *rows]
    cells = [[" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
