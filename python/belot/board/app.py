"""Which function answers which request, and the way from bytes to fields and back to JSON."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from belot.advice.advise import DEFAULT_SAMPLES
from belot.board import limits, one_seat, open_cards, opening, typed_views
from belot.board.fields import Fields, parse_object, refusal_json
from belot.board.guard import guarded
from belot.board.playing import Host
from belot.bots.built_in import BOT_NAMES
from belot.display.forms import to_json
from belot.errors import BelotError, Message
from belot.rules.presets import Rules

Answer = Callable[[Fields], object]
_PAGE = Path(__file__).with_name("page")


def board_app(host: Host, rules: Rules, opened: Mapping[str, object] | None = None) -> ASGIApp:
    """The page and its API. `opened` is what the command line named, as `opening` gives it."""
    start = {"opened": opened, "rules": rules, "bots": BOT_NAMES, "samples": DEFAULT_SAMPLES}
    quick: dict[str, Answer] = {
        "start": lambda fields: start,
        "pasted": opening.pasted,
        "picked": opening.picked,
        "open/moment": open_cards.moment,
        "open/strains": open_cards.strains,
        "open/record": open_cards.record,
        "seat/moment": one_seat.moment,
        "seat/line": typed_views.typed_line,
        "match/state": host.state,
        "match/start": host.start,
        "match/move": host.move,
        "match/bot": host.move_bot,
        "match/undo": host.undo,
        "match/deal": host.deal,
    }
    slow: dict[str, Answer] = {
        "seat/advice": one_seat.advice,
        "seat/verdicts": one_seat.verdicts,
        "match/hint": host.hint,
    }
    queue = asyncio.Lock()
    endpoints: dict[str, Callable[[Request], Awaitable[Response]]] = {
        **{path: partial(_at_once, answer) for path, answer in quick.items()},
        **{path: partial(_in_turn, queue, answer) for path, answer in slow.items()},
        "file": _file,
    }
    routes = [Route(f"/api/{path}", end, methods=["POST"]) for path, end in endpoints.items()]
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says otherwise.
    app = Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=_PAGE, html=True))],
        exception_handlers={BelotError: _refusal, OSError: _refusal, ClientDisconnect: _refusal},
    )
    return guarded(app)


async def _at_once(answer: Answer, request: Request) -> Response:
    return await _reply(answer, Fields(parse_object(await _body(request))))


async def _in_turn(queue: asyncio.Lock, answer: Answer, request: Request) -> Response:
    """Slow work goes one at a time, and not at all if the page has moved on while it waited."""
    fields = Fields(parse_object(await _body(request)))
    async with queue:
        if await request.is_disconnected():
            raise ClientDisconnect
        return await _reply(answer, fields)


async def _file(request: Request) -> Response:
    """The body is the file, so its fields come in the address."""
    answer = partial(opening.uploaded, await _body(request))
    return await _reply(answer, Fields(request.query_params))


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            text = f"the board takes at most {limits.REQUEST_BYTES:,} bytes at a time"
            raise BelotError(Message(text, "too_many_bytes", most=limits.REQUEST_BYTES))
    return bytes(body)


async def _reply(answer: Answer, fields: Fields) -> Response:
    return _json(await run_in_threadpool(lambda: to_json(answer(fields))))


async def _refusal(request: Request, error: Exception) -> Response:
    return _json(refusal_json(error), 400)


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")
