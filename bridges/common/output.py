"""Keeps text from an agent within what the daemon accepts."""

import contextlib
import os
from pathlib import Path

from cosd.protocol import limits

SPOOL_BYTES = 64 * limits.MIB
_ROOM_FOR_THE_MARK = 5 * limits.KIB


def clean(text: str) -> str:
    """Replace lone surrogates, which JSON can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def bounded(text: str, size: int) -> str:
    """Cut the text to at most `size` bytes, with a mark that says so."""
    data = text.encode(errors="replace")
    if len(data) <= size:
        return data.decode()
    return f"{data[: size - 100].decode(errors='ignore')}… [cosd: cut here, of {len(data):,} bytes]"


class ReplyBuffer:
    """A reply as it grows. Past the limit it is cut with a mark, and kept whole in a file."""

    def __init__(self, spool: Path, copy: Path | None = None) -> None:
        """What is held in memory is also appended to `copy`, for as long as that file exists."""
        self._spool = spool
        self._copy = copy
        self._held = bytearray()
        self._size = 0

    @property
    def overflowing(self) -> bool:
        # A program's final line break is no part of its reply.
        return self._size > limits.TEXT_BYTES + len("\r\n")

    def add(self, text: str) -> None:
        data = text.encode(errors="replace")
        spooling = self.overflowing
        self._size += len(data)
        if not spooling:
            self._held += data
            self._write_copy(data)
        if self.overflowing and self._size <= SPOOL_BYTES:
            if spooling:
                self._write_spool(data, "ab")
            else:
                self._write_spool(self._held, "wb")

    def text(self) -> str:
        whole = self._held.decode().rstrip("\r\n")
        if not self.overflowing:
            if len(whole.encode()) <= limits.TEXT_BYTES:
                return whole
            self._write_spool(self._held, "wb")
        kept = "All of it is" if self._size <= SPOOL_BYTES else "Its first 64 MiB are"
        start = self._held[: limits.TEXT_BYTES - _ROOM_FOR_THE_MARK].decode(errors="ignore")
        return f"{start}\n[cosd: cut here, of {self._size:,} bytes. {kept} in {clean(str(self._spool))}]"

    def _write_copy(self, data: bytes) -> None:
        if self._copy is None:
            return
        try:
            with open(os.open(self._copy, os.O_WRONLY | os.O_APPEND), "ab") as file:
                file.write(data)
        except OSError:  # A copy with a gap must not pass for the whole output.
            with contextlib.suppress(OSError):
                self._copy.unlink()

    def _write_spool(self, data: bytes | bytearray, mode: str) -> None:
        with contextlib.suppress(OSError), self._spool.open(mode) as file:
            file.write(data)


class StderrTail:
    """The last of what a program wrote to stderr, for the reason of a failure."""

    def __init__(self, size: int = 2000, copy: Path | None = None) -> None:
        """What is held in memory is also kept in the file `copy`."""
        self._size = size
        self._copy = copy
        self._data = b""
        self._cut = False

    def add(self, data: bytes) -> None:
        self._cut |= len(self._data) + len(data) > self._size
        self._data = (self._data + data)[-self._size :]
        if self._copy:
            # The tail never shrinks, so the file is not truncated, and a reader never finds it empty.
            flags = os.O_WRONLY | os.O_CREAT
            with contextlib.suppress(OSError), open(os.open(self._copy, flags, 0o600), "wb") as file:
                file.write(("…".encode() if self._cut else b"") + self._data)

    def text(self) -> str:
        text = self._data.decode(errors="replace").strip()
        return f"…{text}" if self._cut else text
