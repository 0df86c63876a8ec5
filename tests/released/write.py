"""Write the installed release's record and pickles; see README.md."""

import inspect
import json
import pickle
import zipfile
from collections.abc import Mapping

import belot
from released import HERE
from released.content import content, fields
from released.specimens import matches, specimens


def attributes_of(kind):
    """The public attributes that a class adds to the built-in types, without its methods."""
    own = [base for base in kind.__mro__ if base.__module__ not in ("builtins", "enum", "typing")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    public = (name for name in names if not name.startswith("_"))
    return sorted(name for name in public if not inspect.isroutine(getattr(kind, name, None)))


def entries():
    """The name and the data of each file in the zip."""
    named = {name: getattr(belot, name) for name in belot.__all__}
    attributes = {
        name: attributes_of(kind) for name, kind in named.items() if inspect.isclass(kind)
    }
    attributes["Outcome"] = ["name", "value"]
    yield "attributes.json", json.dumps(attributes)

    values = specimens()
    for name, value in list(values.items()):
        if not name.startswith("changed"):
            for attribute, field in fields(value, attributes).items():
                if isinstance(field, Mapping | tuple) and field:
                    values[f"{name}.{attribute}"] = field
    for name, value in values.items():
        yield f"{name}.pickle", pickle.dumps(value)
        yield f"{name}.json", json.dumps(content(value, attributes))
    for path in sorted(HERE.glob("*.belot")):
        yield f"{path.name}.json", json.dumps(content(list(belot.read_matches(path)), attributes))


if __name__ == "__main__":
    with zipfile.ZipFile(HERE / f"{belot.__version__}.zip", "x") as archive:
        belot.write(HERE / f"{belot.__version__}.belot", matches())
        for name, data in entries():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
