"""Keeper: stores the members' work beside the journal, and drops it when it expires or exceeds the limit."""

import logging
import sqlite3

from cosd.protocol import addresses, limits
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.internal import Recover, SetAlarm, Tick
from cosd.protocol.ops.work import KeepWork
from cosd.rules.dispatch import Handlers
from cosd.system.content.work_store import WorkStore

from . import file_expiry
from .runtime.actor import Actor, Request, Services, reply_with
from .runtime.bus_queue import Publish, notice, push_frame

log = logging.getLogger(__name__)

_CHANGED = push_frame("changed", topic="work")
_HANDLERS = Handlers["Keeper", [Request], None]()


class Keeper(Actor):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services)
        self._store: WorkStore | None = None
        self._changed_rooms: set[str] = set()
        self._expiry: float | None = None
        """The alarm is set for this wall time."""

    def receive(self, message: Request | None) -> None:
        if message:
            _HANDLERS(self, message.op, message)
        elif self.services.stopping.is_set():
            self._close()

    @_HANDLERS.on(KeepWork)
    def _on_keep(self, op: KeepWork, request: Request) -> None:
        self.send(reply_with(self.services.home, request, lambda: self._keep(op, request)))

    @_HANDLERS.on(Tick)
    def _on_tick(self, op: Tick, request: Request) -> None:
        self._expiry = None
        self._expire_files()

    @_HANDLERS.on(Recover)
    def _on_recover(self, op: Recover, request: Request) -> None:
        """The daemon has started, and `after_batch` drops what has expired meanwhile."""
        self._expire_files()

    def after_batch(self) -> None:
        if not self.services.stopping.is_set():
            try:
                self._enforce_limits(self._open())
            except (sqlite3.Error, OSError) as error:
                log.warning("Old work cannot be dropped: %s", error)
        self.send([Publish(f"work/{room}", _CHANGED) for room in self._changed_rooms])
        self._changed_rooms.clear()

    def _keep(self, op: KeepWork, request: Request) -> None:
        bridge = request.caller
        if op.offset + len(op.data) > limits.WORK_IMAGE_BYTES:
            raise CosdError(
                Code.TOO_LARGE, f"An item may have {limits.WORK_IMAGE_BYTES:,} bytes. Cut it, and say so."
            )
        version = self.services.reader.version(addresses.room(bridge.room))
        try:
            if self._open().keep(bridge, op, version, self.services.clock.now().wall):
                self._changed_rooms.add(bridge.room)
        except (sqlite3.Error, OSError) as error:
            raise CosdError(Code.STORAGE, f"The work cannot be kept: {error}. Free some space.") from None

    def _enforce_limits(self, store: WorkStore) -> None:
        settings = self.services.config.current.work
        now = self.services.clock.now()
        oldest = store.oldest()
        if oldest is None:
            return
        expiry = oldest + settings.keep_seconds
        if expiry <= now.wall or store.size > settings.total_bytes:
            self._changed_rooms |= store.drop_some(now.wall - settings.keep_seconds, settings.total_bytes)
            self.send([notice(self.address, self.address, Tick())])  # The next batch lets requests in first.
        else:
            self._wake_at(expiry)

    def _expire_files(self) -> None:
        def wake(expiry: object) -> None:
            if isinstance(expiry, float):
                self._wake_at(expiry)

        self.coroutines.start(file_expiry.sweep(self.services), wake, "the expiry of attached files")

    def _wake_at(self, expiry: float) -> None:
        if self._expiry is None or expiry < self._expiry:
            now = self.services.clock.now()
            # An alarm in awake time needs no periodic look at the wall clock.
            self._expiry = expiry
            alarm = SetAlarm(awake=now.awake + expiry - now.wall)
            self.send([notice(self.address, addresses.TIMEOUT_WATCHER, alarm)])

    def _open(self) -> WorkStore:
        self._store = self._store or WorkStore(self.services.home)
        return self._store

    def _close(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
