"""Validates a client's frame, and hides a frame's secrets before it is shown in a trace."""

import re
from typing import Annotated, Any

import msgspec
import orjson
from msgspec import Meta, Struct

from cosd.protocol import limits, wire
from cosd.protocol.errors import Code, CosdError

_ID = re.compile(rb'"id"\s*:\s*"([\x20\x21\x23-\x5b\x5d-\x7e]{1,%d})"' % limits.REQUEST_ID_CHARS)
_HIDDEN = "(hidden)"


class Envelope(Struct, forbid_unknown_fields=True):
    v: int
    id: Annotated[str, Meta(min_length=1, max_length=limits.REQUEST_ID_CHARS)]
    op: str
    args: dict[str, Any] = {}
    room: Annotated[str, Meta(max_length=4096, pattern="^[^\0]*$")] | None = None
    token: Annotated[str, Meta(max_length=4096)] | None = None
    pid: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    """This is believed only where the system does not tell the daemon the caller's pid."""


def open_envelope(frame: bytes) -> Envelope:
    decoded = wire.decode(frame)
    if decoded.get("v", wire.VERSION) != wire.VERSION:
        raise CosdError(
            Code.UNSUPPORTED_VERSION,
            f"The request is in version {str(decoded['v'])[:20]} of the protocol, and this daemon speaks "
            f"version {wire.VERSION}. "
            "If cosd was upgraded, run `cos daemon restart`.",
        )
    try:
        return msgspec.convert(decoded, Envelope)
    except msgspec.ValidationError as error:
        raise CosdError(
            Code.BAD_REQUEST,
            f"Bad envelope: {str(error)[:300]}. It has v, id and op, and may have args, room and token.",
        ) from None


def guess_id(frame: bytes) -> str | None:
    """Find the id in a frame that could not be opened, so that its sender can match the error."""
    found = _ID.search(frame[:1024]) or _ID.search(frame[-1024:])
    return found[1].decode() if found else None


def traced(frame: bytes, op: str | None = None) -> Any:
    """Return a frame without its secrets. `op` is the operation that a reply answers."""
    shown = orjson.loads(frame)
    if shown.get("token"):
        shown["token"] = _HIDDEN
    for secret in filter(shown.get("args", {}).get, ("env", "ticket", "secret")):
        shown["args"][secret] = _HIDDEN
    if op in ("daemon.tokens", "daemon.ticket") and "result" in shown:
        shown["result"] = _HIDDEN
    return shown
