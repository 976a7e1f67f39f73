"""This module copies a file as a copy-on-write clone where the disk has those, and otherwise in full."""

import contextlib
import ctypes
import fcntl
import functools
import os
import shutil
import sys
from pathlib import Path

_FICLONE = 0x40049409
"""This is Linux's request to clone a file. Python names it only from version 3.12."""


def copy(source: str, target: Path) -> None:
    """Copy a file with its mode and times. A later write to either file leaves the other as it is."""
    if not _clone(source, target):
        shutil.copyfile(source, target)
    shutil.copystat(source, target)


def _clone(source: str, target: Path) -> bool:
    if sys.platform == "darwin":
        return bool(_c_library().clonefile(os.fsencode(source), os.fsencode(target), 0) == 0)
    with contextlib.suppress(OSError), open(source, "rb", 0) as original, open(target, "wb", 0) as clone:
        fcntl.ioctl(clone, _FICLONE, original.fileno())
        return True
    return False


@functools.cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)
