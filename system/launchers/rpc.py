"""The daemon and a remote worker exchange these messages, as one line of JSON each.

Secrets reach the other machine only this way, never on a command line.
"""

import importlib.metadata

from msgspec import Raw, Struct

from cosd.protocol.ops.internal import CheckProcess, EndProcesses, SampleActivity
from cosd.protocol.values import Placement

from .base import LaunchRequest

VERSION = importlib.metadata.version("cosd")

GREETING = b"cosd is here\n"
"""The worker prints this first. Whatever a shell's start-up files print before it is ignored."""

Order = LaunchRequest | CheckProcess | SampleActivity | EndProcesses
ORDERS: dict[str, type[Order]] = {
    "spawn": LaunchRequest,
    "look": CheckProcess,
    "pulse": SampleActivity,
    "end": EndProcesses,
}
"""This maps each request's verb to the type of its order. The verbs are sent, so they never change."""


class Route(Struct, frozen=True, omit_defaults=True):
    """A route tells a bridge how to reach its daemon."""

    endpoint: str
    daemon_key: str | None = None
    secret_key: str | None = None


class RpcRequest(Struct, frozen=True):
    """The first four fields never change, so that two versions of cosd can tell that they differ."""

    id: int
    version: str
    verb: str
    order: Raw
    member: str = ""
    on: Placement | None = None
    guest: str = ""
    """This names the folder on the remote host that stands in for the daemon's home."""
    route: Route | None = None
    """If this is None, bridges use the socket that ssh has forwarded."""
    journal_id: str = ""
    """The daemon's journal has this id. The worker ends what the same home started for another journal."""


class RpcResponse(Struct, frozen=True):
    id: int
    result: Raw = Raw(b"null")
    error: tuple[str, str] | None = None
    """An error is its code and its message."""
