"""The public names: loaded lazily from one list, and the private ones kept to their modules."""

import ast
from pathlib import Path

import lazy_loader
import pytest

import belot

PACKAGE = Path(belot.__file__).parent


@pytest.mark.parametrize("name", belot.__all__)
def test_every_name_loads_and_is_known_by_its_public_path(name):
    assert (getattr(belot, name).__module__, getattr(belot, name).__name__) == ("belot", name)


def test_the_names_are_those_that_a_type_checker_sees():
    assert belot.__all__ == lazy_loader.attach_stub("belot", belot.__file__)[2]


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


def test_completion_offers_the_public_names_alone():
    assert set(dir(belot)) == {*belot.__all__, "__version__"}


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="slove"):
        _ = belot.slove
