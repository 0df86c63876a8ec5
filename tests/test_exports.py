"""The public names: loaded lazily, yet the same for programs, editors and type checkers."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import belot

STUB = ast.parse(Path(belot.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))


def test_the_stub_imports_what_the_package_loads():
    imported = {
        alias.name: getattr(import_module(statement.module), alias.name)
        for statement in STUB.body
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }
    assert imported == {name: getattr(belot, name) for name in belot.__all__}


def test_the_stub_lists_the_same_names():
    (listed,) = (statement.value for statement in STUB.body if isinstance(statement, ast.Assign))
    assert sorted(ast.literal_eval(listed)) == belot.__all__


def test_completion_offers_the_public_names_alone():
    assert set(dir(belot)) == {*belot.__all__, "__version__"}


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'slove'"):
        _ = belot.slove
