"""The HTTP server: who may use it, which function answers each path, and how it stops."""

import asyncio
import json
import os
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from belot.advice.advise import DEFAULT_SAMPLES
from belot.board import analysis
from belot.board.fields import Fields, Reply, parse_object, reply_json
from belot.board.match import ACTIONS, SharedMatch
from belot.bots.players import BOT_NAMES
from belot.errors import BelotError, Message
from belot.rules.presets import Rules

MAX_REQUEST_BYTES = 1_000_000
_PAGE = Path(__file__).with_name("page")
# Not from `mimetypes`, which reads the registry on Windows.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_TEXT, _JSON = "text/plain", "application/json"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "strict-origin",  # The printed address holds the token.
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 30 * 24 * 3600
_SLOW = ("seat/advice", "seat/verdicts", "study/results", "match/hint", "report", "puzzle")


class Board:
    """The ASGI app. `opened` is the file or deal of the command line, as `analysis` opens it.

    The API needs the `token`, which the page keeps in its own origin's storage. The cookie only
    lets a bookmark load the page's files, because browsers send it to every port of the host.
    """

    def __init__(self, match: SharedMatch, rules: Rules, opened: Reply | None = None) -> None:
        self.token, self._cookie = secrets.token_hex(16), secrets.token_hex(16)
        self._queue = asyncio.Lock()
        self._files = {f"/{p.relative_to(_PAGE).as_posix()}": p for p in _PAGE.rglob("*.*")}
        self._files["/"] = _PAGE / "index.html"
        start = {"opened": opened, "rules": rules, "bots": BOT_NAMES, "samples": DEFAULT_SAMPLES}
        start["deals"] = analysis.DEFAULT_STUDY_DEALS
        self._handlers: dict[str, Callable[[Fields], Any]] = {
            "start": lambda fields: start,
            "pasted": analysis.pasted,
            "picked": analysis.picked,
            "open/position": analysis.open_position,
            "open/strains": analysis.strains,
            "open/graph": analysis.graph,
            "open/record": analysis.record,
            "seat/position": analysis.seat_position,
            "seat/line": analysis.entered_line,
            "seat/advice": analysis.advice,
            "seat/verdicts": analysis.verdicts,
            "study/hands": analysis.study_hands,
            "study/results": analysis.study_results,
            "report": match.report,
            "puzzle": match.puzzle,
            "match/state": match.state,
            "match/hint": match.hint,
            **{f"match/{action}": partial(match.change, action) for action in ACTIONS},
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request."""
        request = Request(scope, receive)
        host = request.headers.get("host", "")
        (name, _, port), origin = host.partition(":"), f"http://{host}"
        # Another `Host` means DNS rebinding, and another `Origin` a request from another page.
        is_own_host = name in ("localhost", scope["server"][0])
        if not is_own_host or request.headers.get("origin", origin) != origin:
            response = Response("The board answers only its own page.", 403, media_type=_TEXT)
        elif request.method == "POST":
            response = await self._api(request)
        else:
            response = self._page_file(request, cookie=f"belot-{port}")
        response.headers.update(_HEADERS)
        await response(scope, receive, send)

    def _page_file(self, request: Request, cookie: str) -> Response:
        has_token = _matches(request.query_params.get("token"), self.token)
        if not has_token and not _matches(request.cookies.get(cookie), self._cookie):
            return Response((_PAGE / "locked.html").read_bytes(), 403, media_type=_TYPES[".html"])
        if not has_token and request.query_params:  # The page must not store an old token.
            return RedirectResponse("/")
        if (file := self._files.get(request.scope["path"])) is None:
            return Response("Not found.", 404, media_type=_TEXT)
        response = Response(file.read_bytes(), media_type=_TYPES[file.suffix])
        if has_token:
            response.set_cookie(cookie, self._cookie, max_age=_COOKIE_SECONDS, httponly=True)
        return response

    async def _api(self, request: Request) -> Response:
        if not _matches(request.headers.get("authorization"), f"token {self.token}"):
            text = "Open the address that belot board printed when it started."
            return _error(BelotError(Message(text, "no_token")), 403)
        path = request.scope["path"].removeprefix("/api/")
        try:
            body = await _body(request)
            if path == "file":  # The body is the file, so the fields are in the query.
                work = partial(analysis.uploaded, body, Fields(request.query_params))
            elif path in self._handlers:
                work = partial(self._handlers[path], Fields(parse_object(body)))
            else:
                return Response("Not found.", 404, media_type=_TEXT)
            # Slow requests run one at a time, and not at all if the page has stopped waiting.
            async with self._queue if path in _SLOW else nullcontext():
                if path in _SLOW and await request.is_disconnected():
                    raise ClientDisconnect
                text = await run_in_threadpool(lambda: json.dumps(reply_json(work())))
            return Response(text, media_type=_JSON)
        except (BelotError, OSError, ClientDisconnect) as error:
            return _error(error, 400)


def _matches(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(), secret.encode())


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            text = f"the board takes at most {MAX_REQUEST_BYTES:,} bytes at a time"
            raise BelotError(Message(text, "too_many_bytes", most=MAX_REQUEST_BYTES))
    return bytes(body)


def _error(error: Exception, status: int) -> Response:
    """The error in English, its field if it has one, and its message for the page to translate."""
    reply = {"error": str(error), "field": vars(error).get("field"), "message": reply_json(error)}
    return Response(json.dumps(reply), status, media_type=_JSON)


def listen(address: str, port: int) -> socket.socket:
    """A socket that accepts connections from now on. Port 0 is any free one."""
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise BelotError(f"cannot use port {port}: {reason}; choose another with --port") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """A quiet server, to `run` on listening sockets."""

    def __init__(self, board: Board) -> None:
        super().__init__(uvicorn.Config(board, log_level="error", lifespan="off", ws="none"))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """The first Ctrl-C lets running work finish, and a second ends the process at once."""
        signal.signal(sig, signal.SIG_DFL)
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop the connections first, or a half-sent request would be waited for forever."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
