"""Keeper: stores the members' work beside the journal, and drops it when it expires or exceeds the limit."""

import contextlib
import logging
import shutil
import sqlite3
from collections.abc import Callable

import msgspec

from cosd.protocol import addresses, limits
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.internal import Recover, SetAlarm, Tick
from cosd.protocol.ops.work import CheckWorkIndex, KeepWork, TakeSpooledWork
from cosd.rules.dispatch import Handlers
from cosd.system.content.work_spool import WorkSpool
from cosd.system.content.work_store import WorkStore, discard
from cosd.system.home import Home
from cosd.system.storage.database import Reader, is_damage
from cosd.system.storage.disk_reserve import RESERVE_BYTES

from . import file_expiry
from .runtime.actor import Actor, Request, Services, reply_with
from .runtime.bus_queue import Publish, notice, push_frame

log = logging.getLogger(__name__)

FREE_BYTES = 4 * RESERVE_BYTES
"""Work is kept only while this much of the disk stays free, since the journal matters more."""

DAMAGED = "The work before this point is lost, because its index was damaged."
NOT_IN_THE_BACKUP = "The work before this point is missing, because a backup holds none."

_CHANGED = push_frame("changed", topic="work")
_HANDLERS = Handlers["Keeper", [Request], None]()


def follow_journal(home: Home, reader: Reader, now: float) -> None:
    """Fit the kept work to a journal that may have been restored or replaced. No actor may be running."""
    was_kept = home.work_index.exists()
    if not (was_kept or home.restored.exists()):
        return
    versions = reader.versions(addresses.ROOM_KIND)
    try:
        with contextlib.closing(WorkStore(home)) as store:
            store.follow_journal(home.journal_id, versions)
            if not was_kept:
                store.mark(versions, NOT_IN_THE_BACKUP, now)
    except (sqlite3.Error, OSError) as error:  # The Keeper replaces an index that is damaged.
        log.warning("The kept work cannot be opened: %s", error)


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
        self.send(reply_with(self.services.home, request, lambda: self._keep(op, request.caller)))

    @_HANDLERS.on(TakeSpooledWork)
    def _on_take(self, op: TakeSpooledWork, request: Request) -> None:
        spool = WorkSpool(self.services.home.members / op.member / "work")
        bridge = Caller(Role.BRIDGE, op.member, addresses.name_of(request.caller.id))
        for path in spool.files():
            try:
                self._keep(spool.read(path, 0, limits.WORK_IMAGE_BYTES), bridge)
            except (CosdError, OSError, msgspec.DecodeError) as error:
                log.warning("%s is left for the member's next bridge: %s", path, error)
            else:
                spool.delete(path)

    @_HANDLERS.on(Tick)
    def _on_tick(self, op: Tick, request: Request) -> None:
        self._expiry = None
        self._expire_files()

    @_HANDLERS.on(Recover)
    def _on_recover(self, op: Recover, request: Request) -> None:
        """The daemon has started, and `after_batch` drops what has expired meanwhile."""
        self._expire_files()

    @_HANDLERS.on(Reevaluate)
    def _on_new_settings(self, op: Reevaluate, request: Request) -> None:
        """The limits may have changed, and `after_batch` applies them to the work."""
        self._expire_files()

    @_HANDLERS.on(CheckWorkIndex)
    def _on_check(self, op: CheckWorkIndex, request: Request) -> None:
        def check(store: WorkStore) -> None:
            if store.index.value("PRAGMA quick_check(1)") != "ok":
                self._replace_store()

        self._close()  # An open connection would check the pages in its cache.
        with contextlib.suppress(CosdError):
            self._with_store(check)

    def after_batch(self) -> None:
        if self.services.home.work_index.exists() and not self.services.stopping.is_set():
            try:
                self._with_store(self._enforce_limits)
            except CosdError as error:
                log.warning("Old work cannot be dropped: %s", error)
        self.send([Publish(f"work/{room}", _CHANGED) for room in self._changed_rooms])
        self._changed_rooms.clear()

    def _keep(self, op: KeepWork, bridge: Caller) -> None:
        if op.offset + len(op.data) > limits.WORK_IMAGE_BYTES:
            raise CosdError(
                Code.TOO_LARGE, f"An item may have {limits.WORK_IMAGE_BYTES:,} bytes. Cut it, and say so."
            )
        version = self.services.reader.version(addresses.room(bridge.room))
        if shutil.disk_usage(self.services.home.path).free < FREE_BYTES:
            raise CosdError(Code.STORAGE, "The disk is nearly full. Free some space.")

        def keep(store: WorkStore) -> None:
            if store.keep(bridge, op, version, self.services.clock.now().wall):
                self._changed_rooms.add(bridge.room)

        self._with_store(keep)

    def _with_store(self, use: Callable[[WorkStore], None]) -> None:
        """Without fsync, a power cut can damage the index. The work is then given up, with a mark."""
        try:
            try:
                use(self._open())
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                use(self._replace_store())
        except (sqlite3.Error, OSError) as error:
            raise CosdError(Code.STORAGE, f"The work cannot be stored: {error}. Check the disk.") from None

    def _replace_store(self) -> WorkStore:
        log.warning("The index of kept work is damaged, so the work that was kept so far is deleted")
        self._close()
        discard(self.services.home)
        versions = self.services.reader.versions(addresses.ROOM_KIND)
        self._open().mark(versions, DAMAGED, self.services.clock.now().wall)
        self._changed_rooms.update(versions)
        return self._open()

    def _enforce_limits(self, store: WorkStore) -> None:
        settings = self.services.config.current.work
        now = self.services.clock.now()
        before = now.wall - settings.keep_seconds
        if store.exceeds(before, settings.total_bytes):
            self._changed_rooms |= store.drop_some(before, settings.total_bytes)
        if store.exceeds(before, settings.total_bytes):
            self.send([notice(self.address, self.address, Tick())])  # The next batch lets requests in first.
        elif (oldest := store.oldest()) is not None:
            self._wake_at(oldest + settings.keep_seconds)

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
        if not self.services.home.work_index.exists():  # The owner has deleted it, or it is yet to be made.
            self._close()
            discard(self.services.home)
        self._store = self._store or WorkStore(self.services.home)
        return self._store

    def _close(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
