"""This module makes the unified diff of two texts with git, since difflib takes quadratic time or more."""

import os
import tempfile
from pathlib import Path

from cosd.protocol import limits

from .runner import Git, text

SECONDS = 30

_ARGUMENTS = ("diff", "--no-index", "--text", "--unified=3", "--", "old", "new")
_NO_SETTINGS = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
"""With these and without HOME, no setting can convert line ends or start another program."""


def unified_diff(path: str, old: str | None, new: str | None, limit: int = limits.DIFF_BYTES) -> str:
    """Return one file's diff with its `---` and `+++` lines, or "" if nothing changes.

    `old` is None for a new file, and `new` is None for a deleted file. This blocks while git runs, so a
    coroutine calls it through `asyncio.to_thread`. It raises CosdError if git cannot run.
    """
    if old == new:
        return ""
    return file_header(path, is_new=old is None, is_deleted=new is None) + hunks(old or "", new or "", limit)


def file_header(path: str, *, is_new: bool = False, is_deleted: bool = False, new_path: str = "") -> str:
    """Return a diff's first two lines. A line break in a path is spelled out."""
    before, after = (name.replace("\n", "\\n") for name in (path, new_path or path))
    return f"--- {os.devnull if is_new else before}\n+++ {os.devnull if is_deleted else after}\n"


def hunks(old: str, new: str, limit: int = limits.DIFF_BYTES) -> str:
    """Return a diff without its header. After `limit` bytes it is cut, and its last line says so."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in (("old", old), ("new", new)):
            Path(scratch, name).write_bytes(content.encode(errors="replace"))
        git = Git(os.path.realpath(scratch), {"PATH": os.environ.get("PATH", os.defpath), **_NO_SETTINGS})
        ran = git.within(SECONDS).run(*_ARGUMENTS, limit=limit + limits.KIB)
    if ran.returncode not in (0, 1):  # 1 means that the texts differ.
        raise git.failure(ran)
    _, start, rest = ran.stdout.partition(b"\n@@ ")
    body = start[1:] + rest
    if len(body) <= limit:
        return text(body)
    kept = body[:limit].decode(errors="ignore").removesuffix("\n")
    return f"{kept}\n[cosd: the diff is cut here, at {limit:,} bytes]\n"
