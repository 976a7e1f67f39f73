"""The Supervisor starts an actor when a message comes for it, and starts an actor again when it has died.

While an actor is down, its messages are refused. Nothing is lost by that: requests are sent again under the
same id, and a restarted actor recovers from the journal as it does after a crash of the whole daemon.
"""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, ClassVar

import pykka

from cosd.protocol import addresses, backoff
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError

log = logging.getLogger(__name__)

JOURNAL = Address("journal")
"""The Journal is supervised like any actor, but nothing reaches it through the Bus."""

FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 30.0
HEALTHY_SECONDS = 5.0
"""An actor that lives this long after a restart has its earlier deaths forgotten."""
DEATHS_FORGIVEN = 4
"""After more deaths in a row, the owner is told, and clients are no longer invited to retry."""
BARRIER_SECONDS = 5


class JournalRestarted:
    """Tells an actor that it will never hear what became of the writes that it had sent to the Journal."""


class Threaded(pykka.ThreadingActor):
    """A Pykka actor with a faster inbox, whose thread does not keep the process alive."""

    use_daemon_thread = True
    writes_journal: ClassVar[bool] = False

    def __init__(self, address: Address, supervisor: "Supervisor") -> None:
        super().__init__()
        self.address = address
        self._supervisor = supervisor

    def surviving_tickets(self) -> Collection[int]:
        """Return the tickets of the requests that will be answered although this actor has died."""
        return ()

    @staticmethod
    def _create_actor_inbox() -> Any:
        """Pykka's own queue takes and releases its locks in Python, at several times the cost."""
        return queue.SimpleQueue()

    def _actor_loop(self) -> None:
        """Report every end of the thread. Pykka's `on_failure` covers only an `Exception` in a handler."""
        try:
            super()._actor_loop()
        finally:
            self.actor_stopped.set()
            self._supervisor.exited(self)

    def on_failure(self, *exception: Any) -> None:
        self.on_stop()


@dataclass
class _Deaths:
    count: int
    restart_at: float
    """This is when the actor is to be started again, or when it was."""
    is_down: bool = True


class Supervisor:
    def __init__(self) -> None:
        self.factories: dict[str, Callable[[Address], pykka.ActorRef[Any]]] = {}
        """Maps each kind of address to the function that starts such an actor."""
        self.on_death: Callable[[Address, Collection[int]], None] = lambda address, tickets: None
        """Gets the address of an actor that has died, and its `surviving_tickets`."""
        self.on_restart: Callable[[Address, int], None] = lambda address, deaths: None
        """Gets the address of an actor that runs again, and the number of its deaths in a row."""
        self._actors: dict[Address, pykka.ActorRef[Any]] = {}
        self._deaths: dict[Address, _Deaths] = {}
        self._lock = threading.RLock()
        self._died = threading.Condition(self._lock)
        self._is_closed = False
        # This thread exists from the start, since a failure to start threads is one way in which actors die.
        threading.Thread(target=self._restart_the_dead, name="supervisor", daemon=True).start()

    def tell(self, address: Address, message: Any) -> CosdError | None:
        """Deliver a message. If its actor is down, return the error that a request should get."""
        with self._lock:
            actor = self._actors.get(address)
            if actor is None and not self._is_down(address):
                if addresses.kind_of(address) not in self.factories:
                    return CosdError(Code.INTERNAL, f"This version of cosd has no part called {address}.")
                actor = self._start(address)
            try:
                if actor:
                    actor.tell(message)
                    return None
            except pykka.ActorDeadError:  # Its thread is about to report its end.
                pass
            deaths = self._deaths.get(address)
            return keeps_dying(address) if deaths and deaths.count > DEATHS_FORGIVEN else restarting(address)

    def retire(self, address: Address) -> bool:
        """Stop the calling actor unless a message waits for it, and return whether it was stopped."""
        with self._lock:
            if not self._actors[address].actor_inbox.empty():
                return False
            self._actors.pop(address).stop(block=False)
            self._deaths.pop(address, None)
            return True

    def running(self) -> dict[Address, pykka.ActorRef[Any]]:
        """Return the actors that the Bus can reach."""
        with self._lock:
            return {address: actor for address, actor in self._actors.items() if address != JOURNAL}

    def flush_journal(self) -> None:
        """Block until the Journal has handled all that it was sent. Raise `pykka.Timeout` if it is slow."""
        with contextlib.suppress(KeyError, pykka.ActorDeadError):
            self._actors[JOURNAL].ask(None, timeout=BARRIER_SECONDS)

    def close(self) -> None:
        """Restart nothing from now on, and stop the Journal once it has committed all that it was sent."""
        with self._lock:
            self._is_closed = True
            journal = self._actors.get(JOURNAL)
        if journal:
            journal.stop()

    def exited(self, actor: Threaded) -> None:
        """Take note that an actor's thread ends. Unless the actor has retired, it has died."""
        with self._lock:
            if self._actors.get(actor.address) is actor.actor_ref and not self._is_closed:
                del self._actors[actor.address]
                self._note_death(actor.address, actor.surviving_tickets())

    def _is_down(self, address: Address) -> bool:
        return address in self._deaths and self._deaths[address].is_down

    def _start(self, address: Address) -> pykka.ActorRef[Any] | None:
        try:
            actor = self._actors[address] = self.factories[addresses.kind_of(address)](address)
        except Exception:
            log.exception("The actor %s could not be started", address)
            self._note_death(address, ())
            return None
        return actor

    def _note_death(self, address: Address, surviving_tickets: Collection[int]) -> None:
        now = time.monotonic()
        last = self._deaths.get(address)
        earlier = last.count if last and now - last.restart_at < HEALTHY_SECONDS else 0
        pause = backoff.exponential(earlier, first=FIRST_PAUSE_SECONDS, longest=LONGEST_PAUSE_SECONDS)
        log.error("The actor %s has died, and will be started again in %g s", address, pause)
        self._deaths[address] = _Deaths(earlier + 1, now + pause)
        self.on_death(address, surviving_tickets)
        self._died.notify()

    def _restart_the_dead(self) -> None:
        while True:
            address = self._wait_for_a_restart()
            try:
                self.flush_journal()  # The new actor must find all that its predecessor wrote.
                self._restart(address)
            except Exception:
                log.exception("The restart of %s has failed", address)

    def _wait_for_a_restart(self) -> Address:
        with self._lock:
            while True:
                down = [(each.restart_at, address) for address, each in self._deaths.items() if each.is_down]
                if not down or self._is_closed:
                    self._died.wait()
                elif (pause := min(down)[0] - time.monotonic()) > 0:
                    self._died.wait(pause)
                else:
                    return min(down)[1]

    def _restart(self, address: Address) -> None:
        with self._lock:
            if self._is_closed:
                return
            if address == JOURNAL:
                for other, actor in self.running().items():
                    if actor.actor_class.writes_journal:
                        self.tell(other, JournalRestarted())
            deaths = self._deaths[address]
            deaths.is_down, deaths.restart_at = False, time.monotonic()
            self._start(address)
        self.on_restart(address, deaths.count)


def restarting(address: Address) -> CosdError:
    return CosdError(
        Code.UNAVAILABLE,
        f"The part {address} of cosd is starting again. Send the request again, with its id.",
    )


def keeps_dying(address: Address) -> CosdError:
    return CosdError(
        Code.INTERNAL,
        f"The part {address} of cosd keeps failing. cosd starts it again after longer and longer pauses. "
        "The details are in cosd.log in cosd's home, and `cos daemon restart` may help.",
    )
