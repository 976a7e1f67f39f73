"""This module decides when a stream tries again what has failed, and when it sets that aside.

What is set aside costs nothing and logs nothing. It becomes one ask, and is tried again when the owner says
so, or when the daemon next starts.
"""

import logging
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from cosd.protocol import addresses, backoff
from cosd.protocol.addresses import Address
from cosd.protocol.errors import TRANSIENT, Code, CosdError
from cosd.protocol.incidents import ACTOR, DEADLINES, LOAD, Incident
from cosd.protocol.ops.supervision import ReportIncident, ResolveIncident, ResumeStream
from cosd.protocol.values import SET_ASIDE
from cosd.protocol.views import Time
from cosd.rules.stream import Deadlines, OutboxMessage, Stream
from cosd.system.storage.database import DamagedStreamError

from .bus_queue import BusMessage, notice
from .outbox import Outbox
from .projections import Projections

log = logging.getLogger(__name__)

TRIES = 5
"""What fails this many times in a row is set aside."""
TRANSIENT_TRIES = 30
"""An outbox message goes on after transient errors. The owner is told after this many, or ten minutes."""
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 30.0


@dataclass(slots=True)
class Attempts:
    """Counts the failures in a row of one kind of work."""

    failures: int = 0
    retry_at: float = 0
    """No timer has the work tried again before this awake time."""
    set_aside: CosdError | None = None
    """This error says why the work has been set aside."""

    def failed(self, awake: float) -> None:
        pause = backoff.exponential(self.failures, first=FIRST_RETRY_SECONDS, longest=LONGEST_RETRY_SECONDS)
        self.retry_at = awake + pause
        self.failures += 1

    def reset(self) -> None:
        self.failures, self.retry_at, self.set_aside = 0, 0, None


class UnloadableStreams:
    """Knows the streams that cannot be loaded, so that messages to them wait without retries or asks."""

    def __init__(self) -> None:
        self._waiting: dict[str, set[tuple[Address, str]]] = {}
        self.reasons: dict[str, str] = {}
        self._lock = threading.Lock()

    def add(self, address: Address, why: str) -> None:
        with self._lock:
            self.reasons[address] = why
            self._waiting.setdefault(address, set())

    def wait_for(self, address: str, sender: Address, message_id: str) -> bool:
        """If the stream at this address cannot be loaded, note the message that waits, and return True."""
        with self._lock:
            if address in self._waiting:
                self._waiting[address].add((sender, message_id))
            return address in self._waiting

    def release(self, address: Address) -> set[tuple[Address, str]] | None:
        """Note that a stream has been loaded. If it was set aside, return who waited, and with what."""
        with self._lock:
            self.reasons.pop(address, None)
            return self._waiting.pop(address, None)


class StreamFailures:
    """Tracks one stream's failures to load, to commit, to meet its deadlines and to send its messages."""

    def __init__(
        self,
        address: Address,
        projections: Projections,
        unloadable: UnloadableStreams,
        send: Callable[[Sequence[BusMessage]], None],
    ) -> None:
        self._address = address
        self._unloadable = unloadable
        self._send = send
        self.loading = Attempts()
        self.committing = Attempts()
        self.ticking = Attempts()
        self._reported = {each.part for each in open_incidents(projections) if each.address == address}
        """These parts may have an open ask."""

    def load_failed(self, cause: Exception, error: CosdError, awake: float) -> CosdError:
        """Return the error for the stream's requests. Only a failure of the disk is worth another try."""
        self.loading.failed(awake)
        may_pass = isinstance(cause, CosdError) and not isinstance(cause, DamagedStreamError)
        if may_pass and self.loading.failures < TRIES:
            return error
        text = f"cosd cannot load {self._name}, and has set it aside. {error.message}"
        self.loading.set_aside = CosdError(Code.STORAGE, text)
        self._unloadable.add(self._address, text)
        self._report(LOAD, text)
        return self.loading.set_aside

    def loaded(self, outbox: Collection[str]) -> bool:
        """Return whether the stream had been set aside, and so has missed its recovery."""
        self.loading.reset()
        self._resolve_all_but(DEADLINES, *outbox)
        waiting = self._unloadable.release(self._address)
        self._send([notice(self._address, sender, ResumeStream(each)) for sender, each in waiting or ()])
        return waiting is not None

    def next_load(self, awake: float) -> float | None:
        """Return when a stream that has no state should load it, to find its deadlines and its outbox."""
        if self.loading.set_aside:
            return None
        return max(awake + FIRST_RETRY_SECONDS, self.loading.retry_at, self.committing.retry_at)

    def committed(self, state: Stream | None) -> None:
        self.committing.failures = self.committing.retry_at = 0
        if self._reported and state:
            self._resolve_all_but(DEADLINES, *state.outbox)

    def may_tick(self, awake: float) -> bool:
        return not self.ticking.set_aside and self.ticking.retry_at <= awake

    def postponed(self, deadlines: Deadlines) -> Deadlines:
        """Return when the stream should be ticked for these deadlines, given how its last ticks went."""
        if not self.ticking.failures:
            return deadlines
        return Deadlines(awake=None if self.ticking.set_aside else self.ticking.retry_at)

    def handled(self, deadlines: Deadlines, now: Time) -> None:
        """Note that some messages were decided. If no deadline is overdue now, the ticks work again."""
        if (self.ticking.failures or self._reported) and not deadlines.passed(now):
            self.ticking.reset()
            self._resolve(DEADLINES)

    def tick_failed(self, error: CosdError, awake: float) -> None:
        self.ticking.failed(awake)
        if self.ticking.failures >= TRIES:
            self.ticking.set_aside = error
            self._report(
                DEADLINES,
                f"cosd cannot act on the deadlines of {self._name}, and has set them aside, so no timeout "
                f"or expiry happens there. {error.message}",
            )

    def message_failed(self, outbox: Outbox, message: OutboxMessage, error: CosdError, awake: float) -> None:
        """Plan the next try of an outbox message, or hold the message."""
        if self._unloadable.wait_for(message.to, self._address, message.id):
            outbox.hold(message.id)
            return
        failures, bugs = outbox.failed(message.id, awake, is_bug=error.code not in TRANSIENT)
        what = f"The message {message.op} from {self._name} to {message.to} has failed {failures} times"
        if bugs >= TRIES:
            outbox.hold(message.id)
            self._report(message.id, f"{what}, and is set aside with the work behind it. {error.message}")
        elif failures == TRANSIENT_TRIES and not message.args.get("on"):  # A silent host has its own ask.
            self._report(message.id, f"{what}, and cosd keeps trying. {error.message}")

    @property
    def _name(self) -> str:
        name = addresses.name_of(self._address)
        return f"the {addresses.kind_of(self._address)} {name}" if name else f"its part {self._address}"

    def _report(self, part: str, text: str) -> None:
        log.error("%s", text)
        self._reported.add(part)
        report = ReportIncident(Incident(self._address, part), text)
        self._send([notice(self._address, addresses.INCIDENTS, report)])

    def _resolve(self, part: str) -> None:
        if part in self._reported:
            self._reported.remove(part)
            resolve = ResolveIncident(Incident(self._address, part))
            self._send([notice(self._address, addresses.INCIDENTS, resolve)])

    def _resolve_all_but(self, *parts: str) -> None:
        for part in self._reported.difference(parts):
            self._resolve(part)


def current_problems(projections: Projections, unloadable: UnloadableStreams) -> list[str]:
    """Describe what is set aside. An ask about loading may be out of date, or may have been dismissed."""
    asks = (ask for ask in projections.asks.copy().values() if ask.topic == SET_ASIDE)
    others = [ask.text for ask in asks if Incident.from_subject(ask.subject).part != LOAD]
    return [*unloadable.reasons.copy().values(), *others]


def open_incidents(projections: Projections) -> list[Incident]:
    """Return what streams have set aside, as far as an ask about it is open."""
    asks = projections.asks.copy().values()
    incidents = (Incident.from_subject(ask.subject) for ask in asks if ask.topic == SET_ASIDE)
    return [each for each in incidents if each.part != ACTOR]
