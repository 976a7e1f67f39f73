"""The operations about the daemon and its hosts, which the Bus answers itself, on its own thread."""

import importlib.metadata
import os
import secrets
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from cosd.actors.runtime import failures
from cosd.actors.runtime.actor import Services
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Operation, Role
from cosd.protocol.ops.daemon import GetDaemon, GetTicket, Redeem, StopDaemon, Subscribe, WhoAmI
from cosd.protocol.ops.hosts import AddHost, Hosts, HostView, ListHosts, RemoveHost
from cosd.protocol.views import DaemonStatus, Identity, Place, Ticket
from cosd.rules.dispatch import OperationHandlers
from cosd.system.settings.hosts import Host
from cosd.system.storage.disk_reserve import DiskReserve

from .peers import Peer, Peers
from .remote_auth import RemoteAuth

TICKET_SECONDS = 600
"""A link to the console can be used once, within this time."""
TICKETS_KEPT = 100


class ClientRequest(NamedTuple):
    """What a handler may know of a request besides its operation, and the Bus's parts that it may use."""

    caller: Caller
    peer: Peer
    find_room: Callable[[], Place]
    """Returns the room that the request names, or refuses the request."""
    peers: Peers
    remote_auth: RemoteAuth


_HANDLERS = OperationHandlers["DaemonOps", ClientRequest]()


class DaemonOps:
    def __init__(self, services: Services, reserve: DiskReserve, stop: Callable[[StopDaemon], None]) -> None:
        self._services = services
        self._reserve = reserve
        self._stop = stop
        self._tickets: dict[str, float] = {}
        self._started_at = services.clock.now().wall
        self._version = importlib.metadata.version("cosd")

    def serve(self, op: Operation[Any], client: ClientRequest) -> Any:
        return _HANDLERS(self, op, client)

    @_HANDLERS.on(GetDaemon)
    def _get_daemon(self, op: GetDaemon, client: ClientRequest) -> DaemonStatus:
        return self._status(client.remote_auth)

    @_HANDLERS.on(StopDaemon)
    def _stop_daemon(self, op: StopDaemon, client: ClientRequest) -> DaemonStatus:
        self._stop(op)
        return self._status(client.remote_auth)

    @_HANDLERS.on(WhoAmI)
    def _who_am_i(self, op: WhoAmI, client: ClientRequest) -> Identity:
        caller = client.caller
        return Identity(
            caller.role, caller.id or None, caller.room or None, caller.evidence, caller.session or None
        )

    @_HANDLERS.on(GetTicket)
    def _get_ticket(self, op: GetTicket, client: ClientRequest) -> Ticket:
        ticket = secrets.token_urlsafe(24)
        self._tickets = dict(list(self._tickets.items())[-TICKETS_KEPT:])
        self._tickets[ticket] = self._services.clock.now().wall + TICKET_SECONDS
        return Ticket(ticket, self._services.signer.for_console())

    @_HANDLERS.on(Redeem)
    def _redeem(self, op: Redeem, client: ClientRequest) -> None:
        if self._tickets.pop(op.ticket, 0) <= self._services.clock.now().wall:
            raise CosdError(Code.FORBIDDEN, "That link was used, or is too old. `cos console` gives another.")

    @_HANDLERS.on(Subscribe)
    def _subscribe(self, op: Subscribe, client: ClientRequest) -> None:
        topics = [_topic(name, client.caller, client.find_room) for name in op.topics]
        if op.coordinator:
            topics.append(f"coordinator/{client.find_room().name}")
        client.peers.subscribe(client.peer, topics)

    @_HANDLERS.on(ListHosts)
    def _list_hosts(self, op: ListHosts, client: ClientRequest) -> Hosts:
        return self._hosts()

    @_HANDLERS.on(AddHost)
    def _add_host(self, op: AddHost, client: ClientRequest) -> Hosts:
        self._services.hosts.add(op.name, op.key, op.cos)
        _cut_off_unknown_keys(client.peers, client.remote_auth)
        return self._hosts()

    @_HANDLERS.on(RemoveHost)
    def _remove_host(self, op: RemoveHost, client: ClientRequest) -> Hosts:
        self._services.hosts.remove(op.name)
        _cut_off_unknown_keys(client.peers, client.remote_auth)
        return self._hosts()

    def _hosts(self) -> Hosts:
        book = self._services.hosts
        launchers = self._services.launcher.remote
        members = Counter(each.on for each in self._services.projections.launches.copy().values() if each.on)

        def view(name: str) -> HostView:
            host = book.hosts.get(name, Host())
            trouble = launchers[name].problem if name in launchers else ""
            return HostView(name, host.key, host.cos, name in book.hosts, members[name], trouble)

        endpoint = self._services.config.current.network.endpoint
        return Hosts(tuple(map(view, dict.fromkeys([*book.hosts, *members]))), endpoint, book.key)

    def _status(self, remote_auth: RemoteAuth) -> DaemonStatus:
        services = self._services
        problems = [services.config.problem.message] if services.config.problem else []
        if remote_auth.problem:
            problems.append(remote_auth.problem)
        problems += [host.trouble for host in self._hosts().hosts if host.trouble and host.members]
        if (chat := services.projections.standing_chat.get("")) and chat.trouble:
            problems.append(f"Asks cannot be taken to {chat.channel}: {chat.trouble}")
        problems += failures.current_problems(services.projections, services.unloadable)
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
            bridges=len(services.projections.launches),
            problems=tuple(problems),
        )


def _cut_off_unknown_keys(peers: Peers, remote_auth: RemoteAuth) -> None:
    for peer in list(peers.known.values()):
        if peer.key and not remote_auth.admits(peer.key):
            peers.cut_off(peer)


def _topic(name: str, caller: Caller, find_room: Callable[[], Place]) -> str:
    """Return the Bus's full name for a topic that a client asks for, or refuse the caller."""
    if (name == "jobs") != (caller.role is Role.CHANNEL):
        raise CosdError(
            Code.FORBIDDEN, f"The topic jobs is a channel's bridge's only one, and {caller.evidence}."
        )
    if name in ("inbox", "chief", "trace") and caller.role is not Role.OWNER:
        raise CosdError(Code.FORBIDDEN, f"A member may follow only its own room, and {caller.evidence}.")
    if name == "work" and caller.role is not Role.OWNER:
        raise CosdError(
            Code.FORBIDDEN, f"Only the owner may follow the members' work, and {caller.evidence}."
        )
    if name == "jobs":
        return f"jobs/{caller.id}"
    return f"{name}/{find_room().name}" if name in ("room", "text", "work") else name
