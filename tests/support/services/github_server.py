"""The HTTP side of the GitHub stand-in: tokens, paging, ETags, rate limits, outages and validation."""

import base64
import contextlib
import hashlib
import json
import re
import threading
import time
import traceback
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlencode

from .base import Call
from .github_description import descriptions

API = "/api/v3"
_DOCS = "https://docs.github.com/rest"
_SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."


@dataclass
class Request(Call):
    status: int = 0
    """It stays 0 if no answer was sent."""


class ApiError(Exception):
    def __init__(self, status, message, *errors, headers=None):
        body = {"message": message, "documentation_url": _DOCS}
        if errors:
            body["errors"] = [{"code": "custom", "message": each} for each in errors]
        self.answer = status, headers or {}, body


@contextlib.contextmanager
def loopback(answer, requests):
    """Serve `answer(request)`, which returns a status, headers and bytes, or None to drop the connection."""

    class Handler(BaseHTTPRequestHandler):
        def serve(self):
            data = self.rfile.read(int(self.headers.get("content-length", 0)))
            while self.headers.get("transfer-encoding") and (size := int(self.rfile.readline(), 16)):
                data += self.rfile.read(size + 2)[:-2]
            request = Request(self.command, self.path, self.headers, data)
            requests.append(request)
            if answered := answer(request):
                request.status, headers, body = answered
                with contextlib.suppress(ConnectionError):
                    self.send_response(request.status)
                    for name, value in (headers | {"Content-Length": len(body)}).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class GitHubServer:
    """A subclass has `routes`, `name` and `repository`, and `after_push`.

    `requests` lists what arrived. `faults` lists what broke GitHub's descriptions, and fails the test.
    """

    def __init__(self):
        self.requests, self.faults, self.tokens = [], [], {}
        self.lock = threading.RLock()
        self.remaining = 5000
        self._outage = self._limit = self._lost = None
        self._failures = {}
        self._closing = contextlib.ExitStack()
        self.url = self._closing.enter_context(loopback(self._serve, self.requests))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._closing.close()
        assert not self.faults, "\n".join(self.faults)

    def go_down(self, status=0):
        """Drop every connection, or answer it with a proxy's page of this status."""
        self._outage = status

    def come_up(self):
        """End an outage, a rate limit, and the failures that `fail` has set."""
        self._outage = self._limit = None
        self._failures.clear()
        self.remaining = 5000

    def limit_rate(self, seconds, kind="primary", status=403):
        """Refuse the API's requests for `seconds`, or until `come_up`.

        The kind is primary, secondary, or bare, which is a secondary limit that names no time.
        """
        self._limit = time.time() + seconds, kind, status

    def fail(self, ending, status, message, headers=None):
        """Refuse the API's requests whose path has this ending."""
        self._failures[ending] = ApiError(status, message, headers=headers)

    def lose_answer(self, method):
        """Carry out the next request with this method, but drop its connection."""
        self._lost = method

    def _serve(self, request):
        if self._outage is not None:
            return (self._outage, {}, b"<html>Unavailable</html>") if self._outage else None
        try:
            with self.lock:
                answer = (
                    self._serve_api(request) if request.path.startswith(API) else self._serve_git(request)
                )
        except Exception:
            self.faults.append(traceback.format_exc())
            return None
        if self._lost == request.method:
            self._lost = None
            return None
        return answer

    def _user_of(self, request):
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            name, _, password = base64.b64decode(token).decode().partition(":")
            return self.tokens.get(password) or self.tokens.get(name)
        return self.tokens.get(token)

    def _serve_git(self, request):
        _, is_ours, path = request.path.partition(f"/{self.name}.git")
        if not is_ours:
            return 404, {}, b"Not Found"
        user = self._user_of(request)
        if "git-receive-pack" in request.target and not self.can_write(user):
            return 403 if user else 401, {"WWW-Authenticate": 'Basic realm="GitHub"'}, b""
        answer = self.repository.serve(request, path, user)
        self.after_push()
        return answer

    def _serve_api(self, request):
        path = request.path.removeprefix(API)
        sent = json.loads(request.data) if request.data else None
        for each in descriptions():
            self._note(each, request, each.request_faults(request.method, path, request.query, sent))
        try:
            status, headers, body = self._route(request, path, sent)
        except ApiError as error:
            status, headers, body = error.answer
        etag = f'W/"{hashlib.sha256(json.dumps(body).encode()).hexdigest()}"'
        if request.method == "GET" and status == 200:
            headers["ETag"] = etag
            if request.headers.get("if-none-match") == etag:
                return 304, self._usual_headers() | {"ETag": etag}, b""
        self.remaining = max(self.remaining - 1, 0)
        for each in descriptions():
            completed = each.complete(request.method, path, status, body)
            self._note(each, request, each.answer_faults(request.method, path, status, completed))
        data = json.dumps(completed if descriptions() else body).encode()
        return status, self._usual_headers() | headers, b"" if body is None else data

    def _note(self, description, request, faults):
        self.faults += [f"{description.name}: {request.method} {request.target}: {each}" for each in faults]

    def _usual_headers(self):
        return {
            "Content-Type": "application/json; charset=utf-8",
            "X-GitHub-Enterprise-Version": "3.19.0",
            "X-RateLimit-Remaining": self.remaining,
            "X-RateLimit-Reset": int(time.time()) + 1800,
        }

    def _route(self, request, path, sent):
        """The server is in private mode, so even the probe of `/meta` is refused without a token."""
        if self._user_of(request) is None:
            has_token = "authorization" in request.headers
            raise ApiError(401, "Bad credentials" if has_token else "Must authenticate to access this API.")
        self._refuse_if_limited()
        for ending, error in self._failures.items():
            if path.endswith(ending):
                raise error
        for route, handler in self.routes():
            method, pattern = route.split()
            found = re.fullmatch(pattern.replace("~", f"/repos/{self.name}"), path)
            if found and method == request.method:
                values = [int(each) if "\\d" in pattern else unquote(each) for each in found.groups()]
                answer = handler(*values, request.query if method == "GET" else sent)
                if isinstance(answer, tuple):
                    return answer
                return (201, {}, answer) if method == "POST" else self._paged(request, answer)
        raise ApiError(404, "Not Found")

    def _refuse_if_limited(self):
        until, kind, status = self._limit or (0, "", 0)
        if time.time() >= until:
            return
        if kind == "primary":
            headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": round(until)}
            raise ApiError(status, "API rate limit exceeded for user ID 1.", headers=headers)
        headers = {"Retry-After": round(until - time.time())} if kind == "secondary" else {}
        raise ApiError(status, _SECONDARY, headers=headers)

    def _paged(self, request, body):
        field = next(
            (each for each in ("check_runs", "statuses") if isinstance(body, dict) and each in body), None
        )
        items = body[field] if field else body
        if not isinstance(items, list):
            return 200, {}, body
        size, page = min(int(request.query.get("per_page", 30)), self.PAGE), int(request.query.get("page", 1))
        headers, shown = {}, items[(page - 1) * size : page * size]
        if page * size < len(items):
            headers["Link"] = (
                f'<{self.link_url}{request.path}?{urlencode(request.query | {"page": page + 1})}>; rel="next"'
            )
        return 200, headers, body | {field: shown, "total_count": len(items)} if field else shown
