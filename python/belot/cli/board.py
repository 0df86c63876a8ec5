"""`belot board`."""

import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from belot import BelotError, Deal, Round, Rules
from belot.cli import inputs, options

DEFAULT_PORT = 8151
_LIBRARIES = ("starlette", "uvicorn")


@click.command()
@inputs.argument("[FILE|DEAL]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"The port to listen on; 0 takes any free one.  [default: {DEFAULT_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.resume
@options.seed
def board_command(
    source: inputs.Input, port: int, no_browser: bool, resume: Path | None, seed: int | None
) -> None:
    """Analyse, review and play in the browser.

    FILE is a record or a list of deals. The page is served to this machine only, until Ctrl-C.

    \b
    Example:
      belot board "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
    """
    if not all(map(find_spec, _LIBRARIES)):
        raise BelotError(f'the board needs the extra "board": pip install {" ".join(_LIBRARIES)}')
    from belot.board import app, opening, playing, server

    opened, rules = None, source.rules or Rules()
    if (hands := source.typed_hands()) is not None:
        opened = opening.shelf_of(Round(deal=Deal(hands), rules=rules))
    elif source.words:
        name = inputs.describe_file(source.only_file())
        opened = opening.read_file(source.contents(), name, source.rules, source.encoding)
    board = app.board_app(playing.Host(seed, resume), rules, opened)
    with server.listen(port) as listener:
        address = server.address_of(listener) + ("#mode=play" if resume else "")
        print(f"The board is at {address}  (Ctrl-C stops it)", flush=True)
        if not no_browser:  # A browser that runs in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.server_for(board).run([listener])
