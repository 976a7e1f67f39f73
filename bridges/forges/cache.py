"""The processes that talk to forges share this folder. It may be deleted at any time, and holds no token."""

import contextlib
import hashlib
import time
from pathlib import Path
from typing import TypeVar

from cosd.system.json_file import JsonFile

T = TypeVar("T")

RATE_LIMIT_FILE = "rate-limit.json"
_KEPT_SECONDS = 7 * 24 * 3600


class ForgeCache:
    """A failure to write is ignored, since it costs only a request."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, key: str, shape: type[T]) -> T | None:
        return JsonFile(self._path(key), shape).read()

    def write(self, key: str, value: object) -> None:
        self._write(self._path(key), value)

    def seconds_limited(self, account: str) -> float:
        return max(self._limits().get(account, 0) - time.time(), 0)

    def note_limit(self, account: str, seconds: float) -> None:
        now = time.time()
        running = {name: until for name, until in self._limits().items() if until > now}
        self._write(self._folder / RATE_LIMIT_FILE, running | {account: now + seconds})

    def prune(self) -> None:
        with contextlib.suppress(OSError):
            for path in self._folder.glob("*.json"):
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()

    def _limits(self) -> dict[str, float]:
        return JsonFile(self._folder / RATE_LIMIT_FILE, dict[str, float]).read() or {}

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"

    def _write(self, path: Path, value: object) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            JsonFile(path, object).write(value)
