"""`belot board`."""

import io
import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack
from importlib.util import find_spec
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from belot import BelotError, Deal, Round, Rules
from belot.cli import inputs, options
from belot.cli.inputs import Input

DEFAULT_PORT = 8151
_LIBRARIES = ("starlette", "uvicorn", "psutil", "segno")
_LOOPBACK = "127.0.0.1"
# The last is the likeliest to be a home network, so its QR code is printed last and stays in view.
_PRIVATE_NETWORKS = ("172.16.0.0/12", "10.0.0.0/8", "192.168.0.0/16")
_NOT_ENCRYPTED = (
    "The connection is not encrypted. Anybody who can watch this network can read the cards and\n"
    "the token, and then use the board. Use --phone only on a network that you trust."
)


@inputs.argument("[FILE|DEAL]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"The port to listen on; 0 takes any free one.  [default: {DEFAULT_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--phone", is_flag=True, help="Also listen on the local network, unencrypted; print a QR code."
)
@options.resume
@options.seed
def board_command(
    source: Input, port: int, no_browser: bool, phone: bool, resume: Path | None, seed: int | None
) -> None:
    """Analyse, review and play in the browser.

    FILE is a record or a list of deals. The page is served until Ctrl-C, to browsers that have
    opened the printed address. Without --phone, only this machine can reach it.

    Example:
      belot board "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
    """
    if not all(map(find_spec, _LIBRARIES)):
        raise BelotError(f'the board needs the extra "board": pip install {" ".join(_LIBRARIES)}')
    from belot.board import analysis, match, server

    opened, rules = None, source.rules or Rules()
    if (hands := source.typed_hands()) is not None:
        opened = analysis.opened_round(Round(deal=Deal(hands), rules=rules))
    elif source.words:
        opened = analysis.opened_file(source.reader(source.only_file()))
    board = server.Board(match.SharedMatch(seed, resume), rules, opened)
    others = _network_addresses() if phone else []
    with ExitStack() as stack:
        listeners = [stack.enter_context(server.listen(_LOOPBACK, port))]
        port = listeners[0].getsockname()[1]
        listeners += [stack.enter_context(server.listen(other, port)) for other in others]
        rest = f":{port}/?token={board.token}{'#mode=play' if resume else ''}"
        address = f"http://{_LOOPBACK}{rest}"
        print(f"The board is at {address}  (Ctrl-C stops it)", flush=True)
        if phone:
            _print_qr_codes([f"http://{other}{rest}" for other in others])
        if not no_browser:
            _open_browser(address, Path(stack.enter_context(TemporaryDirectory(prefix="belot-"))))
        try:
            server.Server(board).run(listeners)
        except KeyboardInterrupt:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback from another Ctrl-C
            raise


def _network_addresses() -> list[str]:
    """This machine's private IPv4 addresses, from its list of interfaces. VPNs are left out."""
    import psutil

    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = {
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not each.ptp
    }
    networks = map(IPv4Network, _PRIVATE_NETWORKS)
    if private := [str(each) for network in networks for each in sorted(found) if each in network]:
        return private
    raise BelotError("--phone needs a local network, and this machine is on none")


def _print_qr_codes(addresses: list[str]) -> None:
    import segno

    for address in addresses:
        print(f"\nOn a phone in the same network, scan this or open {address}")
        segno.make_qr(address).terminal(code := io.StringIO(), compact=True)
        for line in code.getvalue().splitlines():  # A light terminal would show it inverted.
            click.secho(line, fg="bright_white", bg="black")
    print(_NOT_ENCRYPTED, flush=True)


def _open_browser(address: str, private_folder: Path) -> None:
    """Open a file that redirects to the address, since other users can read a command line."""
    page = private_folder / "board.html"
    page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', encoding="utf-8")
    # In a thread, because a browser that runs in the terminal would not return.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
