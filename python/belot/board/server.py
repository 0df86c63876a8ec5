"""Listening on this machine's own address, and on no other."""

import os
import socket

import uvicorn
from starlette.types import ASGIApp

from belot.errors import BelotError

_LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """A socket that takes connections from now on. Port 0 is any free one."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise BelotError(f"cannot use port {port}: {cause}; choose another with --port") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """The page's address."""
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def server_for(app: ASGIApp) -> uvicorn.Server:
    """A quiet server, to `run` on a listening socket."""
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
