"""`belot board`."""

import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from belot.cards.deal import Deal
from belot.cli import common, inputs
from belot.errors import BelotError
from belot.game.round import Round
from belot.rules.presets import Rules

DEFAULT_PORT = 8151
_LIBRARIES = ("starlette", "uvicorn")


@click.command("board")
@click.argument("words", nargs=-1, metavar="[FILE|DEAL]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"The port to listen on; 0 takes any free one.  [default: {DEFAULT_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a match that this command or play saved.",
)
@common.rules_option
@common.encoding_option
@common.seed_option
def command(
    words: tuple[str, ...],
    port: int,
    no_browser: bool,
    resume: Path | None,
    rules: Rules | None,
    encoding: str | None,
    seed: int | None,
) -> None:
    """Analyse, review and play in the browser.

    FILE is a record or a list of deals. The page is served to this machine alone, until Ctrl-C.

    \b
    Example:
      belot board "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
    """
    if not all(map(find_spec, _LIBRARIES)):
        raise BelotError(f'the board needs the extra "board": pip install {" ".join(_LIBRARIES)}')
    from belot.board import app, playing, server

    opened = _opened(words, rules, encoding)
    board = app.board_app(playing.Host(seed, resume), rules or Rules(), opened)
    with server.listen(port) as listener:
        address = server.address_of(listener) + ("#mode=play" if resume else "")
        print(f"The board is at {address}  (Ctrl-C stops it)", flush=True)
        if not no_browser:  # A browser that runs in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.server_for(board).run([listener])


def _opened(
    words: tuple[str, ...], rules: Rules | None, encoding: str | None
) -> dict[str, object] | None:
    from belot.board import opening

    if not words:
        return None
    if (hands := inputs.typed_hands(words)) is not None:
        return opening.shelf_of(Round(deal=Deal(hands), rules=rules or Rules()))
    name, *others = words
    if others:
        raise click.UsageError("the board opens one file at a time")
    source = common.file_source(name)
    contents = Path(source).read_bytes() if isinstance(source, str) else source.read()
    return opening.read_file(contents, inputs.describe_file(name), rules, encoding)
