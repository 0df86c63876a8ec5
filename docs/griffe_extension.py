"""What griffe2md needs to know about this package, for `python3 dev reference`."""

import griffe

INTRODUCTION = """\
The API reference: every public name, with its docstring. [The Python API](api.md) has the
conventions and examples. An argument that is a card, hand, deal, seat, strain, call or preset
also takes [text](notation.md).

`python3 dev reference` writes this page, so make any change in the docstrings."""


class PublicNames(griffe.Extension):
    """Show the names that `__init__.pyi` imports, and nothing private."""

    def on_package(self, *, pkg: griffe.Module, **kwargs: object) -> None:
        """There is no `__all__` for griffe to read, since the names are loaded on first use."""
        pkg.docstring = griffe.Docstring(INTRODUCTION)
        for member in pkg.members.values():
            member.public = member.is_alias and member.target_path.startswith("belot.")
            if member.public and member.is_class:
                show_constructor(member.final_target)
                describe_attributes(member.final_target)
                show_inherited(member.final_target)

    def on_function_instance(self, *, func: griffe.Function, **kwargs: object) -> None:
        """Leave out the arguments' types, most of which are private aliases."""
        for parameter in func.parameters:
            parameter.annotation = None

    def on_attribute_instance(self, *, attr: griffe.Attribute, **kwargs: object) -> None:
        """Leave out a value that is code, and not a constant."""
        if isinstance(attr.value, griffe.ExprCall | griffe.ExprIfExp):
            attr.value = None


def show_constructor(kind: griffe.Class) -> None:
    """Immutable values have `__new__`, and griffe2md looks only for `__init__`."""
    if constructor := kind.all_members.get("__new__"):
        kind.members["__init__"] = constructor.final_target if constructor.is_alias else constructor
    if constructor := kind.members.get("__init__"):
        constructor.returns = None


def describe_attributes(kind: griffe.Class) -> None:
    """Put each entry of `Attributes:` under the attribute's own heading."""
    for base in [kind, *kind.mro()]:
        for section in base.docstring.parsed if base.docstring else ():
            if section.kind is griffe.DocstringSectionKind.attributes:
                for entry in section.value:
                    attribute = base.all_members[entry.name]
                    attribute.docstring = griffe.Docstring(entry.description)


def show_inherited(kind: griffe.Class) -> None:
    """Some classes share members, such as `Round` and `View`, through private base classes."""
    for name, member in kind.inherited_members.items():
        if member.final_target.parent.name in ("HasContext", "RoundState", "CardsPlayed"):
            kind.members[name] = member
