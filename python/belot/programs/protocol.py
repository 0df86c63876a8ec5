"""The line that a program reads: a view as JSON. It answers with the text of a move."""

import json

from belot.display.forms import to_json
from belot.display.views import view_from_json
from belot.errors import BelotError, NotationError, echo
from belot.game.view import View


def line_of(view: View) -> bytes:
    """The view in ASCII, with no line break."""
    return json.dumps(to_json(view)).encode()


def view_in(line: bytes) -> View:
    """The view that a line holds."""
    try:
        return view_from_json(json.loads(line))
    except BelotError:
        raise
    except KeyError as error:
        raise NotationError(f"the view has no {echo(error.args[0])}") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        text = line.decode(errors="replace").strip()
        raise NotationError(f"{echo(text)} is not a view as a JSON object") from None
