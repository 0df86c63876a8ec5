"""The manual agrees with the package: the demo, the commands' flags and the glossary."""

import re
import runpy
import sys
from pathlib import Path

import pytest

import belot
from command import run

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = re.findall(r"^  (\w+)  ", run("--help").out.partition("Commands:")[2], re.MULTILINE)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def flags(command):
    options = run(command, "--help").out.partition("\nOptions:")[2]
    names = " ".join(re.findall(r"^  (-.*?)(?:  |$)", options, re.MULTILINE))
    return sorted(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", names))


def rows_under(heading):
    """The cells of the tables in one section of the command line's page."""
    section = text_of("docs/cli.md").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]


def test_the_readme_shows_what_the_demo_prints(capfd):
    demo = runpy.run_path(str(ROOT / "dev"))["demo"]
    demo.__globals__.update(install=lambda: None, PYTHON=sys.executable)
    demo([])
    printed = capfd.readouterr().out
    assert "All trumps" in printed
    assert f"```text\n{printed}```" in text_of("README.md")


def test_the_workflow_names_tests_that_exist():
    named = re.findall(
        r"(tests/[\w/.]*)(?:\{(.*)\})?([\w.]*)", text_of(".github/workflows/wheels.yml")
    )
    paths = [start + middle + end for start, choices, end in named for middle in choices.split(",")]
    assert len(paths) > 10
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_command_line_page_lists_every_command():
    listed = re.findall(r"^\| \[`(\w+)`\]\(#\1\)", text_of("docs/cli.md"), re.MULTILINE)
    assert sorted(listed) == sorted(COMMANDS) != []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_command_line_page_has_exactly_the_flags_of_a_command(command):
    shared = [row for row in rows_under("Shared flags") if command in row[1].split(", ")]
    first_cells = " ".join(row[0] for row in shared + rows_under(command))
    documented = re.findall(r"`(--?[a-z][a-z-]*)", first_cells)
    assert sorted([*documented, "--help", "-h"]) == flags(command)


def test_the_glossary_translates_as_the_package_reads():
    glossary = text_of("docs/glossary.md")
    rows = re.findall(r"^\| (\w+) \| (\w+) \| (\w+) \| `(\w)` \|$", glossary, re.MULTILINE)
    assert len(rows) == 16
    for *words, letter in rows[:4]:
        assert {str(belot.Strain(word)) for word in words} == {letter}
    for *words, letter in rows[4:12]:
        assert {belot.Card(f"{word} ♠").rank for word in words} == {letter}
    for *words, letter in rows[12:]:
        assert {str(belot.Seat(word)) for word in words} == {letter}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    for target, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", text_of(page)):
        linked = text_of(page.parent / target if target else page)
        headings = re.findall(r"^#+ (.*)", linked.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
