"""These operations are about the daemon itself."""

from typing import Annotated, Literal

from cosd.protocol.operation import Number, Operation, Role, doc, operation
from cosd.protocol.views import DaemonStatus, Identity, Ticket, Time, Tokens


@operation("daemon.status", Role.OWNER, Role.MEMBER, Role.SESSION, read=True)
class GetDaemon(Operation[DaemonStatus], frozen=True):
    """Return the daemon's process id, version and paths, and its current problems."""


@operation("daemon.whoami", Role.OWNER, Role.MEMBER, Role.SESSION, Role.BRIDGE, read=True)
class WhoAmI(Operation[Identity], frozen=True):
    """Return the role that the daemon gives the caller, and the reason for that role."""


@operation("daemon.stop", Role.OWNER)
class StopDaemon(Operation[DaemonStatus], frozen=True):
    """Begin to stop the daemon. Unless the bridges are kept, running rounds become uncertain."""

    keep_bridges: bool = False


@operation("daemon.subscribe", Role.OWNER, Role.MEMBER, Role.SESSION, Role.CHANNEL, read=True)
class Subscribe(Operation[None], frozen=True):
    """Subscribe this connection to pushes, and renew its credit. A member may follow only its own room."""

    topics: tuple[
        Literal["room", "text", "inbox", "chats", "sessions", "chief", "jobs", "trace", "work"], ...
    ]
    coordinator: Annotated[bool, doc("Also get a `changed` push when the room's coordinator changes.")] = (
        False
    )


@operation("daemon.tokens", Role.OWNER, actor="room", read=True)
class GetTokens(Operation[Tokens], frozen=True):
    """Return the tokens with which a program acts as the member and launch that `room.join` returned."""

    member: Annotated[str, doc("A member's exact name, or its id.")]
    epoch: Annotated[Number, doc("The number of the launch, as `room.join` returned it.")]


@operation("daemon.ticket", Role.OWNER, read=True, consent=True)
class GetTicket(Operation[Ticket], frozen=True):
    """Return a ticket with which one browser can enter the console, within ten minutes."""


@operation("daemon.redeem", Role.OWNER, read=True)
class Redeem(Operation[None], frozen=True):
    """Redeem a console ticket, which then cannot be used again."""

    ticket: str


@operation("clock.advance", Role.OWNER, actor="timeouts")
class AdvanceClock(Operation[Time], frozen=True):
    """Move time forward, in a daemon started with `--clock manual`."""

    seconds: Annotated[float, doc("Advance the clock by this many seconds.", ge=0, le=1e9)]
    asleep: Annotated[bool, doc("Move only wall time, as a sleeping laptop does.")] = False
