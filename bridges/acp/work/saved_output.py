"""Reads the file in which a program has saved an output that it cut for its model and its client."""

import os
import stat
from typing import NamedTuple

from cosd.protocol import limits, work

WHOLE_BYTES = 16 * limits.MIB
"""Of a larger file only the start and the end are read, since the agent's updates wait meanwhile."""
_END_BYTES = limits.WORK_ITEM_BYTES // 4


class SavedOutput(NamedTuple):
    """The path must come from the program itself. A tool's output could name any file."""

    path: str
    size: float = 0
    """The output had this many bytes, if the program says so."""
    line_limit: int | None = None
    """A file with this many lines may itself lack a part of the output."""

    def read(self) -> tuple[str, bool] | None:
        """Return the text and whether it is still cut, or None unless the path is a regular file."""
        try:
            facts = os.lstat(self.path)
            if not (os.path.isabs(self.path) and stat.S_ISREG(facts.st_mode) and facts.st_size):
                return None
            with open(self.path, "rb") as file:
                if facts.st_size > WHOLE_BYTES:
                    start = file.read(_END_BYTES).decode(errors="replace")
                    file.seek(-_END_BYTES, os.SEEK_END)
                    end = file.read(_END_BYTES).decode(errors="replace")
                    return start + work.cut_mark(facts.st_size - 2 * _END_BYTES) + end, True
                data = file.read(WHOLE_BYTES)
        except (OSError, ValueError):
            return None
        is_at_limit = self.line_limit is not None and data.count(b"\n") >= self.line_limit
        return data.decode(errors="replace"), is_at_limit or len(data) < self.size
