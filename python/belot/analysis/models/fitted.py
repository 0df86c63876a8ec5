"""The constants that `benches/fit_models.py` measures. They are stored beside this file."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def constants(name: str) -> Any:
    """The contents of `<name>.json`."""
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
