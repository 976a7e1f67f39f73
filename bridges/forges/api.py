"""This module makes a forge's HTTP requests, with paging, ETags and rate limits."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import httpx
import msgspec

from .base import ForgeError, refusal
from .cache import ForgeCache
from .credentials import ForgeToken
from .failures import failure, outage, rate_limit, seconds_to_wait

T = TypeVar("T")
P = TypeVar("P")

_REDIRECTS = 5
_DOWNLOAD_SECONDS = 60
_SHORTEST_TOKEN = 20
"""A shorter secret is a password, which may equal an ordinary word of an answer."""


class _Page(msgspec.Struct):
    body: msgspec.Raw
    etag: str = ""
    has_next: bool = False
    total: int | None = None


def new_client() -> httpx.Client:
    try:
        return httpx.Client(timeout=httpx.Timeout(30, connect=10), headers={"User-Agent": "cosd"})
    except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
        raise refusal(
            f"No connection can be set up ({type(error).__name__}). Check the variables SSL_CERT_FILE, "
            "HTTPS_PROXY and ALL_PROXY."
        ) from None


class ForgeApi:
    """The token goes only to the origin of `root`. Each `action` completes the words "refused to"."""

    def __init__(
        self,
        client: httpx.Client,
        root: str,
        token: ForgeToken,
        cache: ForgeCache,
        headers: Mapping[str, str],
        page_size: tuple[str, int],
    ) -> None:
        self._client = client
        self._root = root
        self._token = token
        self._cache = cache
        self._headers = headers
        self._page_size = page_size
        self.host = httpx.URL(root).netloc.decode()
        self.origin = _origin(httpx.URL(root))
        self.account = f"{root} {token.fingerprint}"

    def close(self) -> None:
        self._client.close()

    def get(self, path: str, shape: type[T], action: str, **query: str | int) -> T:
        return self._decode(self._page(path, shape, action, query).body, shape)

    def get_all(self, path: str, item: type[T], action: str, **query: str | int) -> list[T]:
        shape: Any = list[item] | None  # type: ignore[valid-type]
        return self.get_pages(path, shape, lambda items: items or [], action, **query)

    def get_pages(
        self, path: str, shape: type[P], items_of: Callable[[P], list[T]], action: str, **query: str | int
    ) -> list[T]:
        """Pages are asked for by number, so no address from a `Link` header is ever called."""
        name, size = self._page_size
        found: list[T] = []
        for number in itertools.count(1):
            page = self._page(path, shape, action, {**query, name: size, "page": number})
            items = items_of(self._decode(page.body, shape))
            if not items or items == found[-len(items) :]:  # Some of Gitea's lists ignore the page.
                break
            found += items
            # A full last page keeps its ETag when another page appears behind it.
            is_full = len(items) >= size
            if not (page.has_next or (is_full if page.total is None else len(found) < page.total)):
                break
        return found

    def send(self, method: str, path: str, body: Mapping[str, object], shape: type[T], action: str) -> T:
        with self._request(method, httpx.URL(self._root + path), action, body=body) as answer:
            return self._decode(self._hide_token(answer.read()) or b"null", shape)

    def download(self, path: str, action: str, last_bytes: int, **query: str) -> str:
        """Return the end of a text. It may come from another host, which does not get the token."""
        url = httpx.URL(self._root + path, params=query)
        with self._request("GET", url, action, may_leave=True) as answer:
            return self._end_of(answer, last_bytes)

    def download_public(self, url: str, last_bytes: int) -> str:
        """Return the end of a text that the forge's web pages offer to anyone, or nothing."""
        with (
            contextlib.suppress(httpx.HTTPError, httpx.InvalidURL, ForgeError),
            self._client.stream("GET", url) as answer,
        ):
            if answer.is_success and answer.headers.get("content-type", "").startswith("text/plain"):
                return self._end_of(answer, last_bytes)
        return ""

    def _end_of(self, answer: httpx.Response, last_bytes: int) -> str:
        deadline, end = time.monotonic() + _DOWNLOAD_SECONDS, b""
        for chunk in answer.iter_bytes(2**16):
            end = (end + chunk)[-last_bytes:]
            if time.monotonic() > deadline:
                raise ForgeError(outage(self.host, f"a download took over {_DOWNLOAD_SECONDS} s"))
        return self._hide_token(end).decode("utf-8-sig", errors="replace")

    def _page(self, path: str, shape: type[T], action: str, query: Mapping[str, str | int]) -> _Page:
        url = httpx.URL(self._root + path, params=query)
        # Only the fields of `shape` are kept, since GitHub's answers can hold a token for cloning.
        key = f"{self.account} {url} {msgspec.inspect.type_info(shape)}"
        known = self._cache.read(key, _Page)
        with self._request("GET", url, action, etag=known.etag if known else "") as answer:
            if known and answer.status_code == 304:
                return known
            body = msgspec.json.encode(self._decode(self._hide_token(answer.read()), shape))
        total = answer.headers.get("x-total-count", "")
        etag = answer.headers.get("etag", "")
        page = _Page(msgspec.Raw(body), etag, "next" in answer.links, int(total) if total.isdigit() else None)
        if etag:
            self._cache.write(key, page)
        return page

    @contextlib.contextmanager
    def _request(
        self,
        method: str,
        url: httpx.URL,
        action: str,
        *,
        body: Mapping[str, object] | None = None,
        etag: str = "",
        may_leave: bool = False,
    ) -> Iterator[httpx.Response]:
        if seconds := self._cache.seconds_limited(self.account):
            raise ForgeError(rate_limit(self.host, seconds))
        own = {**self._headers, "Authorization": self._token.header} | (
            {"If-None-Match": etag} if etag else {}
        )
        try:
            for _ in range(_REDIRECTS):
                is_forge = _origin(url) == self.origin
                if not (is_forge or may_leave):
                    raise refusal(
                        f"{self.host} redirects to {_origin(url)}, which cosd does not give the token. If "
                        "the forge has moved, change the remote's address or the room's `forge_url`."
                    )
                with self._client.stream(method, url, json=body, headers=own if is_forge else {}) as answer:
                    if answer.has_redirect_location:
                        url = url.join(answer.headers["location"])
                        continue
                    if is_forge:
                        self._check(answer, action)
                    elif not answer.is_success:
                        raise ForgeError(outage(url.host, f"it answered {answer.status_code}"))
                    yield answer
                    return
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = str(error).replace(self._token.secret, "***") or type(error).__name__
            raise ForgeError(outage(self.host, cause)) from None
        raise ForgeError(outage(self.host, "it redirects in a circle"))

    def _check(self, answer: httpx.Response, action: str) -> None:
        if answer.is_success or answer.status_code == 304:
            if answer.headers.get("x-ratelimit-remaining") == "0":
                self._cache.note_limit(self.account, seconds_to_wait(answer))
            return
        answer.read()
        error = failure(answer, self.host, self._token, action)
        if error.trouble.kind == "limited":
            self._cache.note_limit(self.account, error.trouble.seconds)
        raise error

    def _hide_token(self, content: bytes) -> bytes:
        """Someone may have pasted the token into a comment, or a check may have printed it."""
        secret = self._token.secret.encode()
        return content.replace(secret, b"***") if len(secret) >= _SHORTEST_TOKEN else content

    def _decode(self, content: bytes | msgspec.Raw, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(bytes(content).decode(errors="replace"), type=shape)
        except msgspec.DecodeError as error:  # A proxy or a hotel's network may answer with a web page.
            raise ForgeError(
                outage(self.host, f"its answer is not what its API promises ({error})")
            ) from None


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
