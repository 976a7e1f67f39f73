"""These file locks are released by the kernel when their holder dies, however it dies."""

import contextlib
import fcntl
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from .polling import wait_until

EXIT_SECONDS = 5


def take(path: Path) -> int | None:
    """Return a descriptor that holds the lock, or None if another process has the lock."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def take_after_exit(path: Path) -> int | None:
    """Take a lock whose last holder has just ended, or return None if some process still has it.

    A process shows as a zombie once its main thread has ended, but keeps its locks until its last thread has.
    """
    taken: list[int] = []

    def is_taken() -> bool:
        if (descriptor := take(path)) is not None:
            taken.append(descriptor)
        return bool(taken)

    return taken[0] if wait_until(is_taken, EXIT_SECONDS) else None


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    descriptor = take(path)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None


def wait(path: Path) -> None:
    """Return when nobody holds the lock."""
    with path.open("ab") as file:
        fcntl.flock(file, fcntl.LOCK_SH)


@contextlib.contextmanager
def holding(path: Path, check: Callable[[], None] | None = None) -> Iterator[int]:
    """Wait for the lock and hold it. `check` is called during the wait, and ends the wait by raising.

    A child that inherits the descriptor keeps it held if this process dies.
    """
    with path.open("ab") as file:

        def is_taken() -> bool:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (fcntl.LOCK_NB if check else 0))
            except BlockingIOError:
                assert check
                check()
                return False
            return True

        wait_until(is_taken, float("inf"))
        try:
            yield file.fileno()
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)
