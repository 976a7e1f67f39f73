"""Tracks the Bus's connections: who is at the other end of each, and what that peer has subscribed to."""

import contextlib
import os
import resource
import socket
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import zmq
from zmq.utils.monitor import parse_monitor_message

from cosd.actors.runtime.bus_queue import push_frame
from cosd.protocol import limits
from cosd.protocol.operation import Caller

SPARE_DESCRIPTORS = 96
"""This many are kept for the journal, the log and launches. libzmq aborts when descriptors run out."""

_LAPSED = push_frame("lapsed")
_MORE, _LAST = int(zmq.SNDMORE | zmq.NOBLOCK), int(zmq.NOBLOCK)


@dataclass(eq=False, slots=True)
class Peer:
    identity: bytes
    descriptor: int
    pid: int | None
    """This is None where ZeroMQ does not report the pid, and the client states it instead."""
    over_budget: bool
    key: str | None = None
    """The key with which `RemoteAuth` admitted the peer, or None if the peer is on this machine."""
    gone: bool = False
    is_bridge: bool = False
    is_cut_off: bool = False
    in_flight: int = 0
    held: int = 0
    """Counts the peer's requests that the rate limit holds back."""
    batch: int = 0
    """The number of the last batch in which the Bus read a request of this peer."""
    credit: int = 0
    """The subscription to `topics` lapses after this many more pushes."""
    topics: frozenset[str] = frozenset()
    orders_topic: str | None = None
    """A bridge gets its orders under this topic, which needs no credit and is not among `topics`."""
    callers: dict[str | None, Caller] = field(default_factory=dict)
    """Caches the caller that each token was found to be."""
    folders: dict[str, str] = field(default_factory=dict)
    """Caches the room's folder for the last path that the peer named."""


def raise_descriptor_limit() -> int:
    """Raise the limit on open files as far as is useful and allowed, and return the new limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (65_536, 10_240):
        with contextlib.suppress(ValueError, OSError):
            limit = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
    return soft


class Peers:
    """All current connections. Only the Bus's thread may use this class."""

    def __init__(
        self, router: zmq.Socket[bytes], descriptors: int, on_topic_empty: Callable[[str], None]
    ) -> None:
        """`on_topic_empty` is called with each topic whose last subscriber disconnects."""
        self._router = router
        self.monitor = router.get_monitor_socket(zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        self.budget = max(descriptors - SPARE_DESCRIPTORS, 8)
        self._on_topic_empty = on_topic_empty
        self.known: dict[bytes, Peer] = {}
        self._connections: dict[int, list[Peer]] = {}
        self.subscribers: dict[str, set[Peer]] = defaultdict(set)

    def register(self, identity: bytes, frame: zmq.Frame) -> Peer | None:
        """Return a first frame's sender, or None for stray bytes, which ZeroMQ takes for old ZMTP."""
        # With the monitor read up to here, the descriptor's next disconnection is this peer's.
        self.read_monitor()
        try:
            descriptor = frame.get(zmq.SRCFD)
        except zmq.ZMQError:
            return None
        assert isinstance(descriptor, int)
        key = _property(frame, "User-Id") or None
        peer = Peer(
            identity, descriptor, None if key else _pid(frame), len(self._connections) > self.budget, key
        )
        if descriptor in self._connections:
            self._connections[descriptor].append(peer)
            self.known[identity] = peer
        else:
            peer.gone = True
        return peer

    def read_monitor(self) -> None:
        while self.monitor.poll(0):
            event = parse_monitor_message(self.monitor.recv_multipart())
            descriptor = event["value"]
            if event["event"] == zmq.EVENT_DISCONNECTED:
                for peer in self._connections.pop(descriptor, ()):
                    self._drop(peer)
                continue
            self._connections[descriptor] = []
            # Strangers on the network must leave room for the owner.
            spare = -SPARE_DESCRIPTORS if event["endpoint"].startswith(b"tcp:") else SPARE_DESCRIPTORS
            if len(self._connections) > self.budget + spare // 3:
                _hang_up(descriptor)

    def send(self, peer: Peer, frame: bytes) -> None:
        """Send without blocking. A peer that does not read loses what its queue has no room for."""
        try:
            self._router.send(peer.identity, _MORE)
            self._router.send(frame, _LAST)
        except zmq.ZMQError as error:
            if error.errno == zmq.EHOSTUNREACH:
                self._drop(peer)

    def cut_off(self, peer: Peer) -> None:
        if not peer.is_cut_off:
            self.read_monitor()  # Otherwise the descriptor might belong to another connection by now.
            if not peer.gone:
                _hang_up(peer.descriptor)
            peer.is_cut_off = True

    def subscribe(self, peer: Peer, topics: Iterable[str]) -> None:
        """Replace the peer's topics, and renew its credit."""
        self._unsubscribe(peer, peer.topics)
        if not peer.gone:
            peer.topics = frozenset(topics)
            peer.credit = limits.PUSH_CREDIT
            for topic in peer.topics:
                self.subscribers[topic].add(peer)

    def follow_orders(self, peer: Peer, topic: str) -> None:
        """Have a peer get the orders of one launch, in place of any other launch's."""
        self._unsubscribe(peer, filter(None, [peer.orders_topic]))
        if not peer.gone:
            peer.orders_topic = topic
            self.subscribers[topic].add(peer)

    def publish(self, topic: str, frame: bytes) -> None:
        for peer in list(self.subscribers.get(topic, ())):
            if topic == peer.orders_topic:
                self.send(peer, frame)
            elif peer.credit:
                peer.credit -= 1
                self.send(peer, frame)
            else:
                self.subscribe(peer, ())
                self.send(peer, _LAPSED)

    def _unsubscribe(self, peer: Peer, topics: Iterable[str]) -> None:
        for topic in topics:
            self.subscribers[topic].discard(peer)
            if not self.subscribers[topic]:
                del self.subscribers[topic]

    def _drop(self, peer: Peer) -> None:
        peer.gone = True
        if self.known.get(peer.identity) is peer:
            del self.known[peer.identity]
        topics = [*peer.topics, *filter(None, [peer.orders_topic])]
        peer.topics, peer.orders_topic = frozenset(), None
        self._unsubscribe(peer, topics)
        for topic in topics:
            if topic not in self.subscribers:
                self._on_topic_empty(topic)


def _property(frame: zmq.Frame, name: str) -> str | None:
    try:
        return str(frame.get(name))
    except zmq.ZMQError:
        return None


def _pid(frame: zmq.Frame) -> int | None:
    """On Linux the peer's address is `localhost:uid:gid:pid`, taken when it connected."""
    parts = (_property(frame, "Peer-Address") or "").split(":")
    return int(parts[3]) if len(parts) == 4 and parts[3].isdigit() else None


def _hang_up(descriptor: int) -> None:
    """ZeroMQ cannot refuse a connection, but it closes one that has ended."""
    with contextlib.suppress(OSError):
        duplicate = os.dup(descriptor)
        try:
            connection = socket.socket(fileno=duplicate)
        except OSError:
            os.close(duplicate)
            raise
        with connection:
            connection.shutdown(socket.SHUT_RDWR)
