"""Journal: the only writer. It commits whatever is waiting in one transaction."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import pykka

from ..protocol.errors import Code, CosdError
from ..system.database import Append, Writer
from ..system.reserve import Reserve
from .index import Index

log = logging.getLogger(__name__)

BATCH = 512

_DISK_FULL = CosdError(
    Code.STORAGE,
    "The disk that holds cosd's home is full, so nothing new is accepted. Free some space. "
    "Rounds can still end, and cancelling, removing and answering still work.",
)
_BEHIND = CosdError(Code.STORAGE, "A write before this one failed, so nothing happened. Try again.")


class Write(NamedTuple):
    append: Append
    tell: Callable[[Any], None]


class Committed(NamedTuple):
    """So many of the actor's appends are on disk, in the order in which it sent them."""

    appends: int


class Failed(NamedTuple):
    """The actor's next append is not, and those that followed on from it will fail too."""

    error: CosdError


class Journal(pykka.ThreadingActor):
    use_daemon_thread = True

    def __init__(self, writer: Writer, index: Index, reserve: Reserve) -> None:
        super().__init__()
        self._writer = writer
        self._index = index
        self._reserve = reserve
        self._batch: list[Write] = []

    def on_receive(self, message: Write | None) -> None:
        """None is a barrier: once it has been handled, all that came before it has been too."""
        if message:
            self._batch.append(message)
        # No timer: a batch is whatever arrived while the last one was being written.
        if self._batch and (message is None or len(self._batch) >= BATCH or self.actor_inbox.empty()):
            batch, self._batch = self._batch, []
            self._report(batch, self._store([write.append for write in batch]))

    def on_stop(self) -> None:
        self.on_receive(None)
        self._writer.close()

    def _store(self, appends: list[Append]) -> list[CosdError | None]:
        try:
            if self._reserve.restore():
                try:
                    return [None if stored else _BEHIND for stored in self._writer.commit(appends)]
                except sqlite3.Error as error:
                    if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
                        raise
                    log.error("The disk is full; releasing the reserve")
                    self._reserve.release()
            stored = iter(self._writer.commit([append for append in appends if append.essential]))
            return [None if append.essential and next(stored) else _DISK_FULL for append in appends]
        except Exception as error:
            log.exception("A commit failed")
            message = f"The journal could not be written ({error}), so nothing happened. Run `cos doctor`."
            return [CosdError(Code.STORAGE, message)] * len(appends)

    def _report(self, batch: list[Write], errors: list[CosdError | None]) -> None:
        stored = [write for write, error in zip(batch, errors, strict=True) if error is None]
        if listings := [listing for write in stored for listing in write.append.listings]:
            self._index.update(listings)
        for tell, count in Counter(write.tell for write in stored).items():
            _tell(tell, Committed(count))
        for write, error in zip(batch, errors, strict=True):
            if error:
                _tell(write.tell, Failed(error))


def _tell(tell: Callable[[Any], None], message: Committed | Failed) -> None:
    try:
        tell(message)
    except pykka.ActorDeadError:
        log.warning("An actor stopped before it heard of its commit")
