"""The messages that actors send to the Bus, and the queue that carries them there from any thread."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import orjson
import zmq
from msgspec import Struct

from cosd.protocol import wire
from cosd.protocol.addresses import Address
from cosd.protocol.errors import CosdError
from cosd.protocol.operation import Operation, arguments

BUS = Address("bus")
"""The sender of the Bus's own notices. Nothing is ever sent to this address."""


class _Tagged(Struct, array_like=True, tag=True):
    pass


class SendReply(_Tagged):
    """Answer the request that the Bus holds under a ticket."""

    ticket: int
    frame: bytes


class Forward(_Tagged):
    """Hand a request on to another actor, which answers it."""

    ticket: int
    to: Address


class Publish(_Tagged):
    """Push a frame to a topic's subscribers."""

    topic: str
    frame: bytes


class Send(_Tagged):
    """Deliver an envelope from one actor to another."""

    frame: bytes


class ActorDied(_Tagged):
    """Refuse the requests that an actor had not answered when it died, so that they are sent again."""

    address: Address
    surviving_tickets: tuple[int, ...]


class Close(_Tagged):
    """End the Bus. Nothing that it must deliver comes after this."""

    frame: bytes
    """The Bus pushes this frame to every subscriber before it ends."""


class BindAgain(_Tagged):
    """Listen again on each socket whose file has gone."""


BusMessage = SendReply | Forward | Publish | ActorDied | Send | Close | BindAgain


class ActorResponse(NamedTuple):
    """What the Bus hands to an actor when a call or an outbox message of that actor has been answered."""

    id: str
    result: Any
    error: CosdError | None


def result_frame(request_id: str | None, result: bytes) -> bytes:
    return orjson.dumps({"v": wire.VERSION, "id": request_id, "result": orjson.Fragment(result)})


def error_frame(request_id: str | None, error: CosdError) -> bytes:
    fields = {"code": error.code, "message": error.message.encode(errors="replace").decode()}
    return orjson.dumps({"v": wire.VERSION, "id": request_id, "error": fields})


def push_frame(kind: str, **fields: Any) -> bytes:
    return msgspec.json.encode({"v": wire.VERSION, "push": kind, **fields})


def envelope(sender: Address, to: Address, op: str, args: wire.Json, **more: Any) -> Send:
    return Send(orjson.dumps({"v": wire.VERSION, "from": sender, "to": to, "op": op, "args": args, **more}))


def notice(sender: Address, to: Address, op: Operation[Any]) -> Send:
    """Return an envelope that has no id, and therefore gets no answer."""
    return envelope(sender, to, op.spec.name, arguments(op))


INBOX_CHANGED = Publish("inbox", push_frame("changed", topic="inbox"))
SESSIONS_CHANGED = Publish("sessions", push_frame("changed", topic="sessions"))


class BusQueue:
    """All actors share one socket behind a lock, since a socket for each would reach ZeroMQ's limit."""

    def __init__(self, context: zmq.Context[zmq.Socket[bytes]]) -> None:
        self.receiver = context.socket(zmq.PULL)
        self._sender = context.socket(zmq.PUSH)
        for socket in (self.receiver, self._sender):
            socket.hwm = 0
            socket.linger = 0
        self.receiver.bind("inproc://bus-queue")
        self._sender.connect("inproc://bus-queue")
        self._lock = threading.Lock()
        self._encode = msgspec.msgpack.Encoder().encode
        self.decode = msgspec.msgpack.Decoder(list[BusMessage]).decode

    def send(self, messages: Sequence[BusMessage]) -> None:
        if messages:
            with self._lock:
                if not self._sender.closed:
                    self._sender.send(self._encode(messages))

    def close(self) -> None:
        """Close the queue. What is sent later, such as a slow effect's result, is dropped."""
        with self._lock:
            self._sender.close()
