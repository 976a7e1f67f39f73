"""A daemon whose start takes long says how far it has got, in a file that the waiting clients read."""

import contextlib
import logging
import os
from collections.abc import Callable, Iterator

from msgspec import Struct

from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import holder

log = logging.getLogger(__name__)

STEP_PERCENT = 10
LONG_WORK = 20_000
"""Work on fewer events than this ends too soon for percentages to be of use."""


class _Reported(Struct, frozen=True):
    pid: int
    lines: tuple[str, ...]
    is_working: bool


def _file(home: Home) -> JsonFile[_Reported]:
    return JsonFile(home.progress, _Reported)


class ProgressWriter:
    """Reports a starting daemon's work. Leave the `with` block before the daemon listens."""

    def __init__(self, home: Home, show: Callable[[str], None] = lambda line: None) -> None:
        self._home = home
        self._show = show
        earlier = _file(home).read()
        self._lines = earlier.lines if earlier and earlier.pid == os.getpid() else ()

    def __enter__(self) -> "ProgressWriter":
        if not self._lines:
            _file(self._home).clear()
        return self

    def __exit__(self, *exception: object) -> None:
        """Leave the lines in the file, for a client that has not looked since they were written."""
        if self._lines:
            self._write(is_working=False)

    def say(self, line: str) -> None:
        log.info("%s", line)
        self._show(line)
        self._lines += (line,)
        self._write(is_working=True)

    def _write(self, *, is_working: bool) -> None:
        with contextlib.suppress(OSError):  # On a full disk, the work itself gives the better error.
            _file(self._home).write(_Reported(os.getpid(), self._lines, is_working))

    @contextlib.contextmanager
    def counting(self, what: str, total: int) -> Iterator[Callable[[int], None]]:
        """Announce a stage of the work, and yield the function to call with each amount that is done."""
        done = shown = 0

        def advance(amount: int) -> None:
            nonlocal done, shown
            done += amount
            if total >= LONG_WORK and (percent := min(100, 100 * done // total)) >= shown + STEP_PERCENT:
                shown = percent - percent % STEP_PERCENT
                self.say(f"{what}: {shown}%")

        self.say(f"{what} ({total:,} events).")
        yield advance


class ProgressReader:
    """Shows each line of a starting daemon's progress once."""

    def __init__(self, home: Home, show: Callable[[str], None]) -> None:
        self._home = home
        self._show = show
        self._shown: set[str] = set()

    def follow(self) -> bool:
        """Show what is new, and return whether a daemon is still at such work."""
        reported = _file(self._home).read()
        if reported is None or not holder.holder(self._home.lock, reported.pid):
            return False  # What an earlier daemon left does not count.
        for line in reported.lines:
            if line not in self._shown:
                self._shown.add(line)
                self._show(line)
        return reported.is_working
