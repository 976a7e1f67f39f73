"""Content that is long, or that no daemon can take now, waits in the member's folder until it is sent.

It travels in parts, and only while the link has nothing else to send. What a bridge leaves unsent, the
member's next bridge sends.
"""

import contextlib
import logging
import os
import threading
import time
from pathlib import Path

import msgspec

from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.link import Link
from cosd.protocol.ops.work import KeepWork
from cosd.protocol.work import is_text

log = logging.getLogger(__name__)

WAITING_BYTES = 256 * limits.MIB
"""Past this, an item keeps only the short form that was sent first, with its mark."""


class Uploads:
    """Each file has one line of JSON, which is the request without its data, and then the content."""

    def __init__(self, folder: Path, link: Link) -> None:
        self._folder = folder
        self._link = link
        self._lock = threading.RLock()
        self._waiting = {path: path.stat().st_size for path in sorted(folder.glob("[0-9]*"))}
        self._latest: dict[str, Path] = {}
        """This maps an item's key to its waiting file, which a later revision replaces."""
        self._sending: Path | None = None
        self._send_next()

    def add(self, whole: KeepWork) -> None:
        suffix = "text" if is_text(whole.header.media_type) else "image"
        path = self._folder / f"{time.time_ns()}-{whole.header.key}.{suffix}"
        partial = self._folder / f"partial-{path.name}"
        with self._lock:
            if (earlier := self._latest.get(whole.header.key)) and earlier != self._sending:
                self._delete(earlier)
            if sum(self._waiting.values()) + len(whole.data) > WAITING_BYTES:
                return
        try:
            self._folder.mkdir(exist_ok=True)
            with open(os.open(partial, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(msgspec.json.encode(KeepWork(whole.header, omitted=whole.omitted)) + b"\n")
                file.write(whole.data)
            partial.rename(path)
        except OSError as error:
            log.warning("Only the start and the end of an item of work are kept: %s", error)
            with contextlib.suppress(OSError):
                partial.unlink()
            return
        with self._lock:
            self._waiting[path] = len(whole.data)
            self._latest[whole.header.key] = path
            self._send_next()

    def _send_next(self) -> None:
        with self._lock:
            while self._sending is None and self._waiting:
                self._sending = next(iter(self._waiting))
                self._send_part(self._sending, 0)

    def _send_part(self, path: Path, offset: int) -> None:
        try:
            with path.open("rb") as file:
                first = msgspec.json.decode(file.readline(), type=KeepWork)
                file.seek(offset, os.SEEK_CUR)
                data = file.read(limits.WORK_PART_BYTES)
                more = bool(file.read(1))
        except (OSError, msgspec.DecodeError) as error:
            log.warning("%s cannot be sent: %s", path, error)
            self._delete(path)
            return

        def go_on(error: CosdError | None) -> None:
            if more and not error:
                self._send_part(path, offset + len(data))
            else:
                self._delete(path)
            self._send_next()

        self._link.send_when_idle(KeepWork(first.header, data, first.omitted, offset, more), go_on)

    def _delete(self, path: Path) -> None:
        with self._lock:
            self._waiting.pop(path, None)
            self._latest.pop(path.stem.partition("-")[2], None)
            if self._sending == path:
                self._sending = None
        with contextlib.suppress(OSError):
            path.unlink()
