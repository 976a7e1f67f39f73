"""The Bus: one thread and one ROUTER socket, through which every message passes.

It validates each request, identifies its caller, and hands it to the actor that serves it. It holds the
request under a ticket until that actor replies.
"""

import contextlib
import itertools
import logging
import os
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from typing import cast

import orjson
import zmq
from msgspec import Struct

from cosd.actors.runtime.actor import Request, Services, reply_with, report_bug
from cosd.actors.runtime.bus_queue import (
    BUS,
    ActorDied,
    ActorResponse,
    BindAgain,
    BusMessage,
    Close,
    Forward,
    Publish,
    Send,
    SendReply,
    error_frame,
    notice,
    push_frame,
)
from cosd.actors.runtime.supervisor import restarting
from cosd.protocol import addresses, limits, wire
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role, Spec, parse
from cosd.protocol.ops import catalogue  # noqa: F401 (declares every operation)
from cosd.protocol.ops.bridges import Attach, Hello
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.internal import CheckMember
from cosd.protocol.views import Place

from . import callers, envelopes, rate_limit, routing
from .daemon_ops import ClientRequest, DaemonOps
from .endpoints import Endpoints
from .peers import Peer, Peers
from .remote_auth import RemoteAuth

log = logging.getLogger(__name__)

BATCH = 32
"""The actors are woken after this many requests: few enough that reading, deciding and the disk overlap."""

_NOBLOCK, _EVENTS, _POLLIN = int(zmq.NOBLOCK), int(zmq.EVENTS), int(zmq.POLLIN)
_RATE_LIMIT_POLL_MILLISECONDS = 5
_TOO_MANY = CosdError(Code.BUSY, f"{limits.IN_FLIGHT} requests of yours are unanswered. Wait for them.")


class _HeldRequest(Struct):
    """A request that has not been answered."""

    request: Request
    origin: Peer | Address
    """The reply goes to this client's connection, or to the actor at this address."""
    at: Address | None = None
    """This actor has the request now."""


class Bus(threading.Thread):
    def __init__(
        self,
        services: Services,
        context: zmq.Context[zmq.Socket[bytes]],
        daemon_ops: DaemonOps,
        descriptors: int,
    ) -> None:
        super().__init__(name="bus", daemon=True)
        self._services = services
        self._daemon_ops = daemon_ops
        self._router = context.socket(zmq.ROUTER)
        self._router.router_mandatory = True
        self._router.maxmsgsize = limits.FRAME_BYTES
        self._router.sndhwm = 4 * (limits.IN_FLIGHT + limits.PUSH_CREDIT)
        self._router.rcvhwm = limits.IN_FLIGHT
        self._router.backlog = 512
        self._router.linger = 1000
        self._peers = Peers(self._router, descriptors, self._on_topic_empty)
        self._remote_auth = RemoteAuth(services, context, self._router)
        self._endpoints = Endpoints(services.home, self._router, self._remote_auth)
        self._held: dict[int, _HeldRequest] = {}
        self._tickets = itertools.count()
        self._undelivered: dict[Address, list[Request | ActorResponse]] = defaultdict(list)
        self._rate_limiter = rate_limit.RateLimiter[tuple[Peer, bytes]]()
        self._batch = 0
        self._closed = False
        self.settling = threading.Event()
        """The router refuses clients' requests while this event is set, as the daemon starts."""
        self.draining = threading.Event()
        """The router refuses clients' requests once this event is set."""

    def bind(self) -> None:
        """Listen. Hold the home's lock first, or ZeroMQ would take the socket from a live daemon."""
        self._endpoints.bind()

    def unlink_sockets(self) -> None:
        """Call this after the Bus has ended."""
        self._endpoints.unlink()

    def run(self) -> None:
        """Serve until told to close. Nothing works without the Bus, so its death ends the daemon."""
        try:
            self._serve()
        except BaseException:
            log.exception("The Bus has died, so the daemon exits. The next command starts another")
            os._exit(1)

    def _serve(self) -> None:
        bus_queue = self._services.bus_queue
        monitor = self._peers.monitor
        sources = [
            (socket, _POLLIN)
            for socket in (bus_queue.receiver, self._router, monitor, self._remote_auth.requests)
        ]
        while not self._closed:
            for socket, _ in zmq.zmq_poll(
                sources, _RATE_LIMIT_POLL_MILLISECONDS if self._rate_limiter.is_holding else -1
            ):
                try:
                    if socket is bus_queue.receiver:
                        self._dispatch_all(bus_queue.decode(bus_queue.receiver.recv()))
                    elif socket is monitor:
                        self._peers.read_monitor()
                    elif socket is self._router:
                        self._receive_all()
                    else:
                        self._remote_auth.answer()
                except Exception:
                    log.exception("Bug in the Bus")
            if self._rate_limiter.is_holding:
                for peer, frame in self._rate_limiter.due(time.monotonic()):
                    peer.held -= 1
                    self._accept_or_refuse(peer, frame)
            self._tell_actors()
        self._router.disable_monitor()
        monitor.close(linger=0)
        self._remote_auth.requests.close(linger=0)
        self._router.close()

    # From clients

    def _receive_all(self) -> None:
        """Read one batch. A lone request does not pay for an exception, nor each of many for a poll."""
        self._batch += 1
        self._receive(self._router.recv(_NOBLOCK))
        if cast(int, self._router.get(_EVENTS)) & _POLLIN:
            with contextlib.suppress(zmq.Again):
                for _ in range(BATCH - 1):
                    self._receive(self._router.recv(_NOBLOCK))

    def _receive(self, identity: bytes) -> None:
        body = last = self._router.recv(copy=False)
        while last.more:
            last = self._router.recv(copy=False)
        peer = self._peers.known.get(identity)
        if peer is None:
            peer = self._peers.register(identity, body)
            if self._services.config.refresh():
                for address in (
                    addresses.CHAT_STORE,
                    addresses.ACTIVATOR,
                    addresses.ESCALATOR,
                    addresses.KEEPER,
                ):
                    self._dispatch(notice(BUS, address, Reevaluate()))
            self._remote_auth.follow_config()
        if peer is None:
            return
        if peer.key and not self._remote_auth.admits(peer.key):
            self._peers.cut_off(peer)
            return
        if last is not body:
            refusal = CosdError(Code.BAD_REQUEST, "A request is one frame. Send it from a DEALER socket.")
            self._peers.send(peer, error_frame(envelopes.guess_id(last.bytes), refusal))
        elif not self._is_held_back(peer, last):
            self._accept_or_refuse(peer, last.bytes)

    def _is_held_back(self, peer: Peer, frame: zmq.Frame) -> bool:
        """Apply the rate limit. Return whether the request was queued or refused, and must not be taken."""
        now = time.monotonic()
        process = peer.pid or -peer.descriptor
        is_ahead = peer.in_flight or peer.held or peer.batch == self._batch
        peer.batch = self._batch
        if not peer.is_bridge:
            self._rate_limiter.record_request(process, now)
        lane = self._rate_limiter.lane(process, now) if is_ahead else None
        if lane is None:
            return False
        if peer.held + peer.in_flight < limits.IN_FLIGHT and lane.refused < rate_limit.REFUSALS:
            peer.held += 1
            lane.waiting.append((peer, frame.bytes))
        elif lane.refused < rate_limit.REFUSALS:
            lane.refused += 1
            self._peers.send(peer, error_frame(envelopes.guess_id(frame.bytes), _TOO_MANY))
        else:
            self._peers.cut_off(peer)
        return True

    def _accept_or_refuse(self, peer: Peer, frame: bytes) -> None:
        request_id = None
        try:
            envelope = envelopes.open_envelope(frame)
            request_id = envelope.id
            self._accept(peer, envelope, frame)
        except Exception as error:
            refusal = error if isinstance(error, CosdError) else report_bug(self._services.home, "a request")
            self._peers.send(peer, error_frame(request_id or envelopes.guess_id(frame), refusal))

    def _accept(self, peer: Peer, envelope: envelopes.Envelope, frame: bytes) -> None:
        self._check_capacity(peer)
        op = parse(envelope.op, envelope.args)
        caller = self._caller(peer, envelope, op.spec)
        callers.authorize(self._services, caller, op.spec)
        request = Request(op, caller, envelope.id, next(self._tickets))
        address, routed = routing.route(self._services, peer, request, envelope.room)
        if isinstance(op, Hello):
            peer.is_bridge = True
            self._peers.follow_orders(peer, _orders_topic(caller))
        elif isinstance(op, Attach) and _orders_topic(caller) not in self._peers.subscribers:
            raise CosdError(
                Code.CONFLICT,
                "No connection would get this member's orders. Begin each connection with bridge.hello.",
            )
        self._trace(frame, caller.id or caller.role, address, peer)
        self._hold(request, peer)
        if address == addresses.DAEMON:
            self._serve_daemon_op(request, peer, envelope.room)
        elif not (peer.gone and isinstance(op, Hello)):
            self._tell(address, routed)

    def _caller(self, peer: Peer, envelope: envelopes.Envelope, spec: Spec) -> Caller:
        if peer.key:
            return callers.identify_remote(self._services, envelope.token)
        pid = envelope.pid if peer.pid is None else peer.pid
        if Role.HOOK in spec.callers:
            return Caller(Role.HOOK, pid=pid)
        caller = peer.callers.get(envelope.token) or callers.identify(self._services, pid, envelope.token)
        # A session may join or leave a room at any time, so it is identified afresh for each request.
        if caller.role is not Role.SESSION and not caller.session:
            peer.callers[envelope.token] = caller
        return caller

    def _check_capacity(self, peer: Peer) -> None:
        if self.draining.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping. Try again in a moment.")
        if self.settling.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is starting. Try again in a moment.")
        if peer.over_budget:
            raise CosdError(
                Code.BUSY,
                f"The daemon has descriptors for {self._peers.budget} connections, and all are in use. "
                "Close some, or raise `ulimit -Hn` and restart it.",
            )
        if peer.in_flight >= limits.IN_FLIGHT:
            raise CosdError(_TOO_MANY.code, _TOO_MANY.message)

    def _serve_daemon_op(self, request: Request, peer: Peer, room: str | None) -> None:
        def find_room() -> Place:
            return routing.existing_room(self._services, routing.room_key(peer, request.caller, room))

        client = ClientRequest(request.caller, peer, find_room, self._peers, self._remote_auth)
        for message in reply_with(
            self._services.home, request, lambda: self._daemon_ops.serve(request.op, client)
        ):
            self._dispatch(message)

    # From actors

    def _dispatch_all(self, messages: list[BusMessage]) -> None:
        for message in messages:
            try:
                self._dispatch(message)
            except Exception:
                log.exception("Bug in the Bus, which drops one %s", type(message).__name__)

    def _dispatch(self, message: BusMessage) -> None:
        if isinstance(message, SendReply):
            self._reply(message)
        elif isinstance(message, Publish):
            if message.topic in self._peers.subscribers:
                self._trace(message.frame, addresses.DAEMON, message.topic)
                self._peers.publish(message.topic, message.frame)
        elif isinstance(message, Send):
            self._deliver(message.frame)
        elif isinstance(message, Forward):
            if held := self._held.get(message.ticket):
                self._tell(message.to, held.request)
        elif isinstance(message, ActorDied):
            lost = [each for each in self._held.values() if each.at == message.address]
            unanswered = [
                each.request for each in lost if each.request.ticket not in message.surviving_tickets
            ]
            self._refuse(unanswered, restarting(message.address))
        elif isinstance(message, BindAgain):
            self._endpoints.bind_again()
        else:
            self._close(message)

    def _reply(self, reply: SendReply) -> None:
        held = self._held.pop(reply.ticket, None)
        if held is None:  # The request was refused when its actor died, and had reached the next actor.
            return
        request, origin = held.request, held.origin
        spec, caller = request.op.spec, request.caller
        if isinstance(origin, Peer):
            self._trace(reply.frame, spec.actor, caller.id or caller.role, origin, spec.name)
            origin.in_flight -= 1
            self._peers.send(origin, reply.frame)
            return
        self._trace(reply.frame, spec.actor, origin)
        answer = orjson.loads(reply.frame)
        error = CosdError(**answer["error"]) if "error" in answer else None
        self._tell(origin, ActorResponse(answer["id"], answer.get("result"), error))

    def _deliver(self, frame: bytes) -> None:
        envelope: wire.Json = orjson.loads(frame)
        sender = envelope["from"]
        request_id = envelope.get("id")
        self._trace(frame, sender, envelope["to"])
        try:
            op = parse(envelope["op"], envelope["args"])
        except CosdError as error:  # Another version of cosd may have stored the message.
            if request_id is None:
                raise
            self._tell(sender, ActorResponse(request_id, None, CosdError(Code.INTERNAL, error.message)))
            return
        request = Request(
            op,
            Caller(Role.ACTOR, sender),
            request_id,
            None if request_id is None else next(self._tickets),
            envelope.get("again", False),
        )
        self._hold(request, sender)
        self._tell(envelope["to"], request)

    def _hold(self, request: Request, origin: Peer | Address) -> None:
        if request.ticket is not None:
            self._held[request.ticket] = _HeldRequest(request, origin)
        if isinstance(origin, Peer):
            origin.in_flight += 1

    def _tell(self, address: Address, message: Request | ActorResponse) -> None:
        self._undelivered[address].append(message)
        if isinstance(message, Request) and message.ticket in self._held:
            self._held[message.ticket].at = address

    def _refuse(self, messages: Iterable[Request | ActorResponse], error: CosdError) -> None:
        """Answer the requests among these messages. The replies queue behind those that actors have sent."""
        requests = (message for message in messages if isinstance(message, Request))
        self._services.bus_queue.send([reply for request in requests for reply in request.answer(error)])

    def _tell_actors(self) -> None:
        """Wake the actors, only after the sockets are read: threads that contend for the GIL are slow."""
        while self._undelivered:
            address = next(iter(self._undelivered))
            messages = self._undelivered.pop(address)
            if refusal := self._services.supervisor.tell(address, messages):
                self._refuse(messages, refusal)

    def _on_topic_empty(self, topic: str) -> None:
        """Have a member checked when its bridge disconnects, since the bridge may have died."""
        kind, _, launch = topic.partition("/")
        if kind == "bridge" and not self.draining.is_set():
            member, epoch = launch.split("/")
            self._dispatch(notice(BUS, addresses.member(member), CheckMember(int(epoch))))

    def _close(self, close: Close) -> None:
        self._closed = True
        for peer in list(self._peers.known.values()):
            if peer.topics or peer.orders_topic:
                self._peers.send(peer, close.frame)

    def _trace(
        self, frame: bytes, sender: str, to: str, peer: Peer | None = None, op: str | None = None
    ) -> None:
        tracers = self._peers.subscribers.get("trace")
        if tracers and peer not in tracers:
            seen = {"at": self._services.clock.now().wall, "from": sender, "to": to}
            self._peers.publish("trace", push_frame("trace", **seen, frame=envelopes.traced(frame, op)))


def _orders_topic(bridge: Caller) -> str:
    return f"bridge/{bridge.id}/{bridge.epoch}"
