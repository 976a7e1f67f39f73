"""The `daemon.*` operations, which the Bus answers itself."""

import importlib.metadata
import os
import secrets
from collections.abc import Callable
from typing import Any

from ..protocol.errors import Code, CosdError
from ..protocol.operation import Caller, Role
from ..protocol.ops.daemon import GetDaemon, GetTicket, GetTokens, Redeem, StopDaemon, Subscribe, WhoAmI
from ..protocol.views import DaemonStatus, Identity, Place, Ticket, Tokens
from ..system.reserve import Reserve
from .actor import Request, Services
from .peers import Peer, Peers

TICKET_SECONDS = 600
TICKETS_KEPT = 100


class Desk:
    def __init__(self, services: Services, reserve: Reserve, stop: Callable[[StopDaemon], None]) -> None:
        self._services = services
        self._reserve = reserve
        self._stop = stop
        self._tickets: dict[str, float] = {}
        self._started_at = services.clock.now().wall
        self._version = importlib.metadata.version("cosd")

    def serve(self, request: Request, peers: Peers, peer: Peer, place: Callable[[], Place]) -> Any:
        op, caller, signer = request.op, request.caller, self._services.signer
        match op:
            case GetDaemon():
                return self._status()
            case StopDaemon():
                self._stop(op)
                return self._status()
            case WhoAmI():
                return Identity(
                    caller.role,
                    caller.id or None,
                    caller.room or None,
                    caller.evidence,
                    caller.session or None,
                )
            case GetTokens():
                room = place().name
                return Tokens(
                    signer.for_member(room, op.member), signer.for_bridge(room, op.member, op.epoch)
                )
            case GetTicket():
                self._tickets = dict(list(self._tickets.items())[-TICKETS_KEPT:])
                self._tickets[ticket := secrets.token_urlsafe(24)] = (
                    self._services.clock.now().wall + TICKET_SECONDS
                )
                return Ticket(ticket, signer.for_console())
            case Redeem():
                if self._tickets.pop(op.ticket, 0) <= self._services.clock.now().wall:
                    raise CosdError(
                        Code.FORBIDDEN, "That link was used, or is too old. `cos console` gives another."
                    )
                return None
            case Subscribe():
                peers.subscribe(peer, [_topic(name, caller, place) for name in op.topics])
                return None
        raise NotImplementedError(op.spec.name)

    def _status(self) -> DaemonStatus:
        services = self._services
        problems = [services.config.problem.message] if services.config.problem else []
        if (phone := services.index.phone.get("")) and phone.trouble:
            problems.append(f"Asks cannot be taken to {phone.channel}: {phone.trouble}")
        if not self._reserve.held:
            problems.append(
                "The disk is nearly full, so only endings and stops are accepted. Free some space."
            )
        return DaemonStatus(
            pid=os.getpid(),
            version=self._version,
            home=str(services.home.path),
            socket=services.home.socket,
            started_at=self._started_at,
            clock=services.clock.name,
            bridges=len(services.index.launches),
            problems=tuple(problems),
        )


def _topic(name: str, caller: Caller, place: Callable[[], Place]) -> str:
    if (name == "jobs") != (caller.role is Role.CHANNEL):
        raise CosdError(
            Code.FORBIDDEN, f"The topic jobs is a channel's bridge's only one, and {caller.evidence}."
        )
    if name in ("inbox", "chief", "trace") and caller.role is not Role.OWNER:
        raise CosdError(Code.FORBIDDEN, f"A member may follow only its own room, and {caller.evidence}.")
    if name == "jobs":
        return f"jobs/{caller.id}"
    return f"{name}/{place().name}" if name in ("room", "text") else name
