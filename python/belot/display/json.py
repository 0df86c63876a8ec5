"""The piece that JSON forms are made of. `forms.to_json` turns the values in them into data."""


def attributes(value: object, names: str) -> dict[str, object]:
    """The attributes whose names are given, with spaces between them."""
    return {name: getattr(value, name) for name in names.split()}
