"""The console admits only a browser that traded a one-time link for a cookie, on the page's own origin."""

import hmac
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "cosd"
LOGIN_HINT = "This page opens only by a fresh link. Run `cos console` for one.\n"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}


class ConsoleAuth:
    def __init__(self, port: int) -> None:
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self._key = secrets.token_urlsafe(32)
        self.path = f"/{secrets.token_hex(6)}"
        """The page lives under this random path, and the cookie is limited to it.

        A browser sends a host's cookies to all of its ports, so other local servers would otherwise get
        the cookie.
        """

    def admit(self) -> Response:
        """Return a redirect to the page that sets the cookie."""
        response = RedirectResponse(f"{self.path}/", 303)
        response.set_cookie(COOKIE, self._key, path=self.path, httponly=True, samesite="strict")
        return response

    def protect(self, app: ASGIApp) -> ASGIApp:
        """Wrap an app, so that every request is checked and every response has the security headers."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    headers = MutableHeaders(scope=message)
                    headers.update(_HEADERS)
                    headers.setdefault("cache-control", "no-cache")
                await send(message)

            await (self._refusal(Request(scope)) or app)(scope, receive, send_with_headers)

        return guarded

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host")
        origin = request.headers.get("origin")
        if host not in self._hosts:
            return PlainTextResponse(f"The console answers only as http://{self._hosts[0]}.\n", 403)
        if origin != f"http://{host}" and (origin or request.method not in ("GET", "HEAD")):
            return PlainTextResponse("Only the console's own page may ask this.\n", 403)
        has_key = hmac.compare_digest(request.cookies.get(COOKIE, "").encode(), self._key.encode())
        return None if has_key or request.scope["path"] == "/enter" else PlainTextResponse(LOGIN_HINT, 401)
