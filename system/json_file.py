"""This module keeps one typed value in a JSON file of its own."""

import contextlib
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from .home import write_atomically

T = TypeVar("T")


class JsonFile(Generic[T]):
    """Writes are atomic, and a file that is missing or damaged reads as None."""

    def __init__(self, path: Path, shape: type[T]) -> None:
        self._path = path
        self._shape = shape

    def read(self) -> T | None:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path.read_bytes(), type=self._shape)
        return None

    def write(self, value: T) -> None:
        write_atomically(self._path, msgspec.json.encode(value))

    def written_at(self) -> float:
        """Return the wall time of the last write. The file must exist."""
        return self._path.stat().st_mtime

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)
