"""The public names: loaded lazily from one list, shown by `inspect`, and alone named in pickles."""

import ast
import copy
import inspect
import io
import os
import pickle
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import belot
from belot.values import public
from released import HERE

PACKAGE = Path(belot.__file__).parent


@pytest.mark.parametrize("name", belot.__all__)
def test_every_name_loads_and_shows_its_source(name):
    source = inspect.getsource(getattr(belot, name))
    assert re.search(rf"^(class|def) {name}\b", source, re.MULTILINE)


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("belot."), name
        return super().find_class(module, name)


@pytest.fixture(scope="module")
def values():
    """Some of every public class that can be pickled."""
    with zipfile.ZipFile(HERE / "0.1.0.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".pickle")]
        old = [pickle.loads(archive.read(name)) for name in names]
    advice = belot.advise(belot.View("S", "J9.J.AT."), samples=2, seed=1)
    new = [advice.explain("H"), belot.par(next(belot.deals(1, seed=1))), belot.ProgramBot("bot")]
    hand = {"S": "AJ9.K.AT.87"}
    cards, strains = belot.study_cards(hand, "S", samples=3), belot.study(hand, samples=3)
    new += [cards, strains, cards["JS"], cards["JS"].makes]
    report = belot.report(belot.Round(seed=1, calls="pass " * 4), samples=2, seed=1)
    new += [report, report["South"], report.matches[0], next(belot.puzzles(seed=1))]
    errors = [belot.BelotError("a"), belot.NotationError("b"), belot.IllegalMoveError("c")]
    for error in errors:
        public(type(error))  # Once imported, Dask takes over the pickling of every exception.
    found = [value for value in old if not isinstance(value, type | Exception)] + new + errors
    named = {getattr(belot, name) for name in belot.__all__} - {belot.Bot, belot.Envs}
    assert set(filter(inspect.isclass, named)) <= set(map(type, found))
    return [*found, *filter(inspect.isfunction, named)]


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_no_pickle_names_a_private_module(values, protocol):
    for value in values:
        opened = PublicUnpickler(io.BytesIO(pickle.dumps(value, protocol))).load()
        assert (type(opened), repr(opened)) == (type(value), repr(value))


def test_values_can_be_copied(values):
    for value in values:
        assert repr(copy.copy(value)) == repr(copy.deepcopy(value)) == repr(value)


def test_an_error_keeps_its_notes_in_a_pickle():
    error = belot.NotationError("a cause")
    error.add_note("a note")
    assert pickle.loads(pickle.dumps(error)).__notes__ == ["a note"]


class Labelled(belot.Pair):
    pass


def test_a_users_subclass_is_pickled_as_itself():
    assert type(pickle.loads(pickle.dumps(Labelled(1, 2)))) is Labelled


def test_the_names_are_those_that_a_type_checker_sees():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    assert belot.__all__ == sorted(n.asname for n in ast.walk(stub) if isinstance(n, ast.alias))


def test_the_command_runs_when_other_libraries_are_told_to_import_eagerly():
    command = [sys.executable, "-m", "belot", "deal", "--seed", "1"]
    done = subprocess.run(command, env=os.environ | {"EAGER_IMPORT": "1"}, capture_output=True)
    assert done.stdout.decode().strip() == str(next(belot.deals(1, seed=1)))


@pytest.mark.parametrize("name", [name for name in belot.__all__ if name[0].isupper()])
def test_no_member_of_a_class_shadows_a_name_in_its_annotations(name):
    """From Python 3.14 annotations are evaluated late, and look in the class first."""
    kind = getattr(belot, name)
    nodes = list(ast.walk(ast.parse(inspect.getsource(kind))))
    annotations = [getattr(node, "annotation", getattr(node, "returns", None)) for node in nodes]
    parts = [part for node in annotations if node for part in ast.walk(node)]
    assert not {part.id for part in parts if isinstance(part, ast.Name)} & vars(kind).keys()
    for member in (kind, *filter(inspect.isfunction, vars(kind).values())):
        inspect.get_annotations(member)


def test_no_module_imports_a_private_name_but_the_core():
    private = {
        (path.name, alias.name)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name.startswith("_")
    }
    assert {name for _, name in private} == {"_core"}, private


def public_names_in(path):
    """What a module takes from `belot` itself: `from belot import Deal`, or `belot.Deal`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in ("belot", None):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "belot":
            yield node.attr


def test_a_module_uses_only_the_public_names_of_lower_layers():
    """import-linter cannot follow these imports, as the names are loaded on first use."""
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name: place for place, layer in enumerate(layers) for name in layer.split(" | ")}
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    home = {alias.name: node.module.split(".")[0] for node in imports for alias in node.names}
    uses = {
        (path.relative_to(PACKAGE).with_suffix("").parts[0], name)
        for path in PACKAGE.rglob("*.py")
        for name in home.keys() & public_names_in(path)
    }
    assert ("bots", "Match") in uses
    assert [(layer, name) for layer, name in uses if depth[home[name]] <= depth[layer]] == []


def test_completion_offers_the_public_names_alone():
    assert set(dir(belot)) == {*belot.__all__, "__version__"}


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="slove"):
        _ = belot.slove
