"""The base class of every actor, the requests that an actor gets, and the services that actors share."""

import functools
import logging
import threading
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Operation, Role
from cosd.system.chats.channel_runner import ChannelRunner
from cosd.system.clock import Clock
from cosd.system.home import Home
from cosd.system.launchers.registry import LauncherRegistry
from cosd.system.runners.checks import Checks
from cosd.system.sessions.scan import SessionScanner
from cosd.system.settings.config import LiveConfig
from cosd.system.settings.hosts import HostBook
from cosd.system.storage.database import Reader
from cosd.system.tokens import Signer

from .bus_queue import ActorResponse, BusMessage, BusQueue, SendReply, error_frame, result_frame
from .coroutines import Coroutines
from .failures import UnloadableStreams
from .projections import Projections
from .supervisor import Supervisor, Threaded

log = logging.getLogger(__name__)

THE_DAEMON = Caller(Role.ACTOR, addresses.DAEMON)
"""This is the caller of what the daemon itself tells an actor, as at start-up."""


@dataclass(frozen=True)
class Services:
    """What all parts of the daemon share. Any thread may use it."""

    home: Home
    run: str
    """Identifies this run of the daemon."""
    clock: Clock
    config: LiveConfig
    reader: Reader
    projections: Projections
    signer: Signer
    hosts: HostBook
    launcher: LauncherRegistry
    checks: Checks
    channels: ChannelRunner
    scanner: SessionScanner
    bus_queue: BusQueue
    supervisor: Supervisor
    unloadable: UnloadableStreams = field(default_factory=UnloadableStreams)
    stopping: threading.Event = field(default_factory=threading.Event)


class Request(Struct, frozen=True):
    op: Operation[Any]
    caller: Caller
    id: str | None = None
    ticket: int | None = None
    """The number under which the Bus holds the request. It is None if nobody waits for an answer."""
    again: bool = False
    """This is an outbox message that may have been sent before."""
    opens_room: bool = False
    """This only opens the room for the real request, which the Bus holds under the same ticket."""
    looked_up: Callable[..., Operation[Any]] | CosdError | None = None
    """The outcome of `StreamActor.look_up`, if the request has waited for that."""

    def answer(self, result: bytes | CosdError) -> list[BusMessage]:
        """Return the reply that carries an encoded result or an error, if anybody waits for a reply."""
        if self.ticket is None:
            return []
        if isinstance(result, CosdError):
            return [SendReply(self.ticket, error_frame(self.id, result))]
        return [SendReply(self.ticket, result_frame(self.id, result))]


def report_bug(home: Home, what: str) -> CosdError:
    """Log the exception that is being handled, and return the error that the caller should get."""
    log.exception("Bug while serving %s", what)
    return CosdError(Code.INTERNAL, f"cosd hit a bug while serving {what}. The details are in {home.log}.")


def reply_with(home: Home, request: Request, work: Callable[[], Any]) -> list[BusMessage]:
    """Run `work`, and return the reply that carries its result, its refusal or a report of its bug."""
    try:
        return request.answer(msgspec.json.encode(work()))
    except CosdError as refusal:
        return request.answer(refusal)
    except Exception:
        return request.answer(report_bug(home, request.op.spec.name))


class Actor(Threaded):
    """An actor with an address. All its methods run on its own thread."""

    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services.supervisor)
        self.services = services
        self.coroutines = Coroutines(
            address, services.run, self.send, functools.partial(report_bug, services.home)
        )

    def on_receive(self, message: Any) -> None:
        """Handle one message, or a batch: the Bus hands over all that it has for an actor as one list."""
        for each in message if isinstance(message, list) else (message,):
            if isinstance(each, ActorResponse):
                self.coroutines.on_response(each)
            else:
                self.receive(each)
        self.coroutines.on_batch_end()
        self.after_batch()

    def receive(self, message: Any) -> None:
        """Handle a `Request`, a message of the actor's own, or None, which is the daemon's barrier."""
        raise NotImplementedError

    def after_batch(self) -> None:
        """Do what is needed once for each batch of messages, rather than for each message."""

    def send(self, messages: Sequence[BusMessage]) -> None:
        self.services.bus_queue.send(messages)

    def reply_later(self, request: Request, coroutine: Coroutine[Any, Any, object]) -> None:
        """Start a coroutine, and reply to the request with the coroutine's result or refusal."""

        def reply(result: object) -> None:
            self.send(
                request.answer(result if isinstance(result, CosdError) else msgspec.json.encode(result))
            )

        self.coroutines.start(coroutine, reply, self.address)
