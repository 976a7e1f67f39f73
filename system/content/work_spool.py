"""A member's spool is the folder in which its bridge keeps the work that has yet to reach the daemon.

Each file has one line of JSON, which is the request without its data, and then the content.
"""

import contextlib
import os
import time
from pathlib import Path

import msgspec

from cosd.protocol.ops.work import KeepWork


class WorkSpool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self) -> list[Path]:
        """Return the complete files, oldest first."""
        return sorted(self._folder.glob("[0-9]*"))

    def write(self, whole: KeepWork) -> Path:
        path = self._folder / f"{time.time_ns()}-{whole.header.key}"
        partial = self._folder / f"partial-{path.name}"
        try:
            self._folder.mkdir(exist_ok=True)
            with open(os.open(partial, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(msgspec.json.encode(KeepWork(whole.header, omitted=whole.omitted)) + b"\n")
                file.write(whole.data)
            return partial.rename(path)
        except OSError:
            self.delete(partial)
            raise

    def read(self, path: Path, offset: int, size: int) -> KeepWork:
        """Return the request for one part of a file. Raise `OSError` or `msgspec.DecodeError`."""
        with path.open("rb") as file:
            first = msgspec.json.decode(file.readline(), type=KeepWork)
            file.seek(offset, os.SEEK_CUR)
            data = file.read(size)
            return KeepWork(first.header, data, first.omitted, offset, more=bool(file.read(1)))

    def delete(self, path: Path) -> None:
        """Delete a file, and the folder with its last file."""
        with contextlib.suppress(OSError):
            path.unlink(missing_ok=True)
            self._folder.rmdir()
