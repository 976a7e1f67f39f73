"""This module tells whether a path still names the file that a process has open."""

import os

FileId = tuple[int, int]
"""A device and an inode. No other file gets them while the file is open."""


def file_id(file: str | os.PathLike[str] | int) -> FileId | None:
    """Return the id of the file that a path or a descriptor names, or None if there is none."""
    try:
        found = os.stat(file)
    except OSError:
        return None
    return found.st_dev, found.st_ino
