"""The check of every request: it must bring the token, or the cookie that the token earned."""

import hmac
from importlib.resources import files

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HEALTH = "/_stcore/health"
# Browsers keep no cookie for longer.
COOKIE_SECONDS = 400 * 24 * 60 * 60
HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}
LOCKED = files(__package__).joinpath("templates/locked.html").read_bytes()


class Gate:
    """ASGI middleware, in front of Streamlit's pages, websocket, uploads and downloads."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token
        name, self.cookie = (
            hmac.digest(token.encode(), use, "sha256").hex() for use in (b"name", b"value")
        )
        # All the ports of a host share its cookies, so each case names its own.
        self.cookie_name = f"findspot-{name[:12]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        # The form on the locked page may be given the whole address.
        given = request.query_params.get("token", "").rpartition("token=")[2].strip()
        has_token = _equal(given, self.token)
        has_cookie = _equal(request.cookies.get(self.cookie_name, ""), self.cookie)
        is_http = scope["type"] == "http"
        app = self.app
        if _is_foreign(request) or not (has_token or has_cookie or scope["path"] == HEALTH):
            app = HTMLResponse(LOCKED, 403) if is_http else WebSocketClose(1008)
        elif given and "text/html" in request.headers.get("accept", ""):
            # Left in the address bar, the token would go with every link that is copied.
            app = RedirectResponse(request.url.remove_query_params("token"), 303)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if has_token:
                    headers.append(
                        "Set-Cookie",
                        f"{self.cookie_name}={self.cookie}; Max-Age={COOKIE_SECONDS}; "
                        "Path=/; HttpOnly; SameSite=Lax",
                    )
            await send(message)

        await app(scope, receive, send_guarded)


def _equal(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _is_foreign(request: HTTPConnection) -> bool:
    """Return whether another page made the request, other than by a link that opens a tab.

    Such a request has the browser's cookie if the page is on another port of this host. Streamlit
    would let that in, and for any other origin would ask a web service for this machine's address.
    """
    headers = request.headers
    if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
        return True
    is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return not is_own and headers.get("sec-fetch-dest") != "document"
