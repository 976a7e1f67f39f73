"""This module finds the process that holds a lock file, such as a home's daemon."""

import contextlib
import os
from pathlib import Path

import psutil

from cosd.protocol.values import Process

from . import locks, tree


def holder(lock: Path, pid: int) -> Process | None:
    """Return the process with this recorded pid if it holds the lock. A stale pid may be anyone's by now."""
    with contextlib.suppress(psutil.Error, OSError):
        process = tree.identify(pid)
        if locks.is_held(lock) and os.fspath(lock) in (
            each.path for each in psutil.Process(pid).open_files()
        ):
            return process
    return None


def named_in(lock: Path) -> Process | None:
    """Return the holder of a lock file that contains its holder's pid."""
    with contextlib.suppress(OSError, ValueError):
        return holder(lock, int(lock.read_text()))
    return None
