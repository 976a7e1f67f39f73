"""The home's lock allows only one daemon, and names its pid."""

import contextlib
import os

from cosd.protocol.errors import Code, CosdError
from cosd.system.file_ids import file_id
from cosd.system.home import Home
from cosd.system.process import locks, tree


class HomeLock:
    def __init__(self, home: Home) -> None:
        """Take the lock, or raise `conflict`. It is held until this process exits."""
        self._home = home
        self._take()

    def renew(self) -> None:
        """Take the lock again if its file was deleted, since that would let a second daemon start."""
        if file_id(self._home.lock) != file_id(self._descriptor):
            deleted = self._descriptor
            self._take()
            os.close(deleted)

    def _take(self) -> None:
        """Clients test the lock too, so a miss is retried."""
        path = self._home.lock
        lock = None

        def take() -> bool:
            nonlocal lock
            lock = locks.take(path)
            return lock is not None

        if not tree.wait_until(take, 0.2) or lock is None:
            holder = path.read_text().strip() or "unknown"
            raise CosdError(
                Code.CONFLICT,
                f"A daemon is already running for {self._home.path} (pid {holder}). "
                "Use it, stop it with `cos daemon stop`, or set another COSD_HOME.",
            )
        self._descriptor: int = lock
        os.ftruncate(lock, 0)
        with contextlib.suppress(OSError):
            os.write(lock, f"{os.getpid()}\n".encode())
