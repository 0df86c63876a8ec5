"""Keeping other sites out. Any page in the browser can send requests to a local port."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OWN_NAMES = ("127.0.0.1", "localhost")
_REPLY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def guarded(app: ASGIApp) -> ASGIApp:
    """The app, for its own page alone, which in turn may load nothing from elsewhere."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_REPLY_HEADERS)
            await send(message)

        refusal = PlainTextResponse("The board answers only its own page.", 403)
        await (app if _is_own(Headers(scope=scope)) else refusal)(scope, receive, send_with_headers)

    return guard


def _is_own(headers: Headers) -> bool:
    """A foreign `Host` is a name rebound to this machine, and a foreign `Origin` another page."""
    host = headers.get("host", "")
    own_origin = f"http://{host}"
    return host.partition(":")[0] in _OWN_NAMES and headers.get("origin", own_origin) == own_origin
