"""This module compares a checkout with a commit, and never touches the checkout's index."""

import contextlib
import shutil
import tempfile
from typing import NamedTuple

from cosd.protocol import limits
from cosd.protocol.fleet import FileChange

from .runner import Git, text

_PLAIN_DIFF = (
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--no-renames",
    "--src-prefix=a/",
    "--dst-prefix=b/",
)
_NO_SPLIT_INDEX = {
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "core.splitIndex",
    "GIT_CONFIG_VALUE_0": "false",
}
"""Otherwise git would write a part of the copied index into the repository."""


class Difference(NamedTuple):
    files: tuple[FileChange, ...]
    patch: str
    cut: bool


def compare(git: Git, since: str, until: str = "", *, patch: bool = True, path: str = "") -> Difference:
    """Return how the files differ from a commit, whether they are committed, staged, unstaged or new.

    With `until`, that commit takes the place of the files. `path` narrows only the patch.
    """
    ends = (since, until) if until else (since,)
    with tempfile.TemporaryDirectory() as scratch:
        # New files are only named, in a copy of the index, so their content does not enter the repository.
        with contextlib.suppress(FileNotFoundError):
            shutil.copy2(git.own_path("index"), f"{scratch}/index")
        copied = git.at(GIT_INDEX_FILE=f"{scratch}/index", **_NO_SPLIT_INDEX)
        copied.run("add", "--all", "--intent-to-add", "--ignore-errors")
        counts = (
            each.split("\t", 2) for each in copied.names("diff", *_PLAIN_DIFF, "--numstat", *ends, "--")
        )
        files = tuple(
            FileChange(name, *(int(n) if n != "-" else None for n in lines)) for *lines, name in counts
        )
        shown = b""
        if patch:
            only = [f":(literal){path}"] if path else []
            shown = copied.run("diff", *_PLAIN_DIFF, *ends, "--", *only, limit=limits.DIFF_BYTES).stdout
    return Difference(files, text(shown[: limits.DIFF_BYTES]), len(shown) > limits.DIFF_BYTES)
