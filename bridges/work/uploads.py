"""Content that is long, or that no daemon can take now, waits in the member's spool until it is sent.

It travels in parts, and only while the link has nothing else to send. What a bridge leaves unsent, the
daemon takes from the spool. On another machine, the member's next bridge sends it.
"""

import contextlib
import logging
import threading
from pathlib import Path

import msgspec

from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.link import Link
from cosd.protocol.ops.work import KeepWork
from cosd.system.content.work_spool import WorkSpool

log = logging.getLogger(__name__)

WAITING_BYTES = 256 * limits.MIB
"""Past this, an item keeps only the short form that was sent first, with its mark."""


class Uploads:
    def __init__(self, spool: WorkSpool, link: Link) -> None:
        self._spool = spool
        self._link = link
        self._lock = threading.RLock()
        self._waiting: dict[Path, tuple[str, int]] = {}
        """This has the key and the size of each file's item."""
        self._latest: dict[str, Path] = {}
        """This maps an item's key to its waiting file, which a later revision replaces."""
        self._size = 0
        self._sending: Path | None = None
        for path in spool.files():
            with contextlib.suppress(OSError):
                self._queue(path, path.name, path.stat().st_size)
        self._send_next()

    def add(self, whole: KeepWork) -> None:
        with self._lock:
            if (earlier := self._latest.get(whole.header.key)) and earlier != self._sending:
                self._delete(earlier)
            if self._size + len(whole.data) > WAITING_BYTES:
                return
            try:
                self._queue(self._spool.write(whole), whole.header.key, len(whole.data))
            except OSError as error:
                log.warning("Only the start and the end of an item of work are kept: %s", error)
            self._send_next()

    def _queue(self, path: Path, key: str, size: int) -> None:
        self._waiting[path] = key, size
        self._latest[key] = path
        self._size += size

    def _send_next(self) -> None:
        with self._lock:
            while self._sending is None and self._waiting:
                self._sending = next(iter(self._waiting))
                self._send_part(self._sending, 0)

    def _send_part(self, path: Path, offset: int) -> None:
        try:
            part = self._spool.read(path, offset, limits.WORK_PART_BYTES)
        except (OSError, msgspec.DecodeError) as error:
            log.warning("%s cannot be sent: %s", path, error)
            self._delete(path)
            return

        def go_on(error: CosdError | None) -> None:
            if part.more and not error:
                self._send_part(path, offset + len(part.data))
            else:
                self._delete(path)
            self._send_next()

        self._link.send_when_idle(part, go_on)

    def _delete(self, path: Path) -> None:
        with self._lock:
            key, size = self._waiting.pop(path)
            self._size -= size
            if self._latest.get(key) == path:
                del self._latest[key]
            if self._sending == path:
                self._sending = None
            self._spool.delete(path)
