"""The folder `content/` in the home holds one file for each piece of content, as `AREA/ROOM/NAME`."""

import os
from pathlib import Path
from urllib.parse import quote

from cosd.system.home import Home, sync_folder


class ContentFiles:
    """The files of one area, such as `work`. Any thread may use this class, and every method may block.

    A file is written in parts, and cannot be read until it is committed.
    """

    def __init__(self, home: Home, area: str, *, durable: bool) -> None:
        """A `durable` file is on disk when `commit` returns. Any other file costs no fsync."""
        self.folder = home.content / area
        self._durable = durable

    def path(self, room: str, name: str) -> Path:
        return self.folder / _file_name(room) / _file_name(name)

    def write(self, room: str, name: str, data: bytes) -> None:
        self.write_part(room, name, 0, data)
        self.commit(room, name)

    def write_part(self, room: str, name: str, offset: int, data: bytes) -> bool:
        """Write a part, which may be a repeat. If an earlier part is missing, only return False."""
        partial = self._partial(room, name)
        partial.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if offset and not (partial.exists() and partial.stat().st_size >= offset):
            return False
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.seek(offset)
            file.write(data)
            file.truncate()
        return True

    def commit(self, room: str, name: str) -> None:
        """Put the parts in the place of any earlier file with this name."""
        partial = self._partial(room, name)
        if self._durable:
            with partial.open("rb") as file:
                os.fsync(file.fileno())
        partial.replace(self.path(room, name))
        if self._durable:
            for folder in partial.parents[:4]:  # Each folder up to the home may be new.
                sync_folder(folder)

    def read(self, room: str, name: str, offset: int = 0, size: int = -1) -> bytes:
        with self.path(room, name).open("rb") as file:
            file.seek(offset)
            return file.read(size)

    def delete(self, room: str, name: str) -> None:
        """Delete a file, and its parts that were not committed."""
        self.path(room, name).unlink(missing_ok=True)
        self._partial(room, name).unlink(missing_ok=True)

    def delete_uncommitted(self) -> None:
        for partial in self.folder.glob("*/.*"):
            partial.unlink()

    def _partial(self, room: str, name: str) -> Path:
        return self.folder / _file_name(room) / f".{_file_name(name)}"


def _file_name(name: str) -> str:
    """Escape a name so that it stays in its folder, and never begins with the dot of a partial file."""
    escaped = quote(name, safe="", errors="replace")
    return f"%2E{escaped[1:]}" if escaped.startswith(".") else escaped
