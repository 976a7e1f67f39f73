"""Journal: the only actor that writes to the database. It commits all waiting writes in one transaction."""

import contextlib
import logging
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

import pykka

from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.system.storage import receipts
from cosd.system.storage.database import Append, Writer, damaged, is_damage
from cosd.system.storage.disk_reserve import DiskReserve

from .actor import Services
from .supervisor import Threaded

log = logging.getLogger(__name__)

BATCH = 128
_DAY = 24 * 3600

_DISK_FULL = CosdError(
    Code.STORAGE,
    "The disk that holds cosd's home is full, so nothing new is accepted. Free some space. "
    "Rounds can still end, and cancelling, removing and answering still work.",
)
_EARLIER_WRITE_FAILED = CosdError(
    Code.STORAGE, "A write before this one failed, so nothing happened. Try again."
)


class Write(NamedTuple):
    append: Append
    tell: Callable[[Any], None]
    """Receives the `WriteResult`."""


class WriteResult(NamedTuple):
    """The outcome of an actor's oldest `Write`. After an error, the writes that built on it fail too."""

    error: CosdError | None


class _DropOldResults(NamedTuple):
    """The Journal sends this to itself, so that commits take turns with the steps of a long sweep."""

    before: float
    after: receipts.Key


class Journal(Threaded):
    def __init__(self, address: Address, services: Services, writer: Writer, reserve: DiskReserve) -> None:
        """An earlier Journal may have died during a commit, or before it updated the projections."""
        super().__init__(address, services.supervisor)
        writer.abandon()
        services.projections.reload(services.reader.projection_rows())
        self._swept_on = services.reader.last_time().wall // _DAY
        self._writer = writer
        self._projections = services.projections
        self._reserve = reserve
        self._batch: list[Write] = []
        self._damage: CosdError | None = None
        """Once the database is found to be damaged, nothing more is written."""

    def on_receive(self, message: Write | _DropOldResults | None) -> None:
        """Queue a write. None is a barrier, which commits every write that came before it."""
        is_sweep = isinstance(message, _DropOldResults)
        if isinstance(message, Write):
            self._batch.append(message)
        # No timer: a batch is whatever arrived while the last one was being written.
        if self._batch and (
            message is None or is_sweep or len(self._batch) >= BATCH or self.actor_inbox.empty()
        ):
            batch, self._batch = self._batch, []
            for write, error in zip(batch, self._store([write.append for write in batch]), strict=True):
                self._report(write, error)
            self._sweep_daily(batch[-1].append.at.wall)
        if isinstance(message, _DropOldResults):
            self._drop_old_results(message)

    def on_stop(self) -> None:
        self.on_receive(None)

    def on_failure(self, *exception: Any) -> None:
        """Write nothing more. Whoever waits for a report is restarted, and finds out from the journal."""

    def _sweep_daily(self, wall: float) -> None:
        """Begin a sweep after the first commit of each day, so that an idle daemon needs no timer for it."""
        if wall // _DAY != self._swept_on:
            self._swept_on = wall // _DAY
            self._continue(_DropOldResults(wall - receipts.RESULT_SECONDS, receipts.FIRST))

    def _drop_old_results(self, step: _DropOldResults) -> None:
        try:
            if not self._damage and (reached := self._writer.drop_old_results(*step)):
                self._continue(step._replace(after=reached))
        except sqlite3.Error as error:
            log.warning("Old receipts keep their results for another day: %s", error)

    def _continue(self, step: _DropOldResults) -> None:
        with contextlib.suppress(pykka.ActorDeadError):
            self.actor_ref.tell(step)

    def _store(self, appends: list[Append]) -> list[CosdError | None]:
        """Return each append's error, or None for it. On a full disk, only essential appends are tried."""
        if self._damage:
            return [self._damage] * len(appends)
        try:
            if self._reserve.restore():
                try:
                    return [
                        None if stored else _EARLIER_WRITE_FAILED for stored in self._writer.commit(appends)
                    ]
                except sqlite3.Error as error:
                    if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
                        raise
                    log.error("The disk is full; releasing the reserve")
                    self._reserve.release()
            stored = iter(self._writer.commit([append for append in appends if append.essential]))
            return [None if append.essential and next(stored) else _DISK_FULL for append in appends]
        except CosdError as refusal:
            return [refusal] * len(appends)
        except Exception as error:
            log.exception("A commit failed")
            self._damage = damaged(self._writer.path, error) if is_damage(error) else None
            message = f"The journal could not be written ({error}), so nothing happened. Run `cos doctor`."
            return [self._damage or CosdError(Code.STORAGE, message)] * len(appends)

    def _report(self, write: Write, error: CosdError | None) -> None:
        if write.append.projection_rows and not error:
            self._projections.update(write.append.projection_rows)
        try:
            write.tell(WriteResult(error))
        except pykka.ActorDeadError:
            log.warning("An actor stopped before it heard of its commit")
