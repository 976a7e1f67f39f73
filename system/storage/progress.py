"""A daemon whose start takes long says how far it has got, in a file that the waiting clients read."""

import contextlib
import logging
from collections.abc import Callable, Iterator

from cosd.system.home import Home, write_atomically
from cosd.system.process import locks

log = logging.getLogger(__name__)

STEP_PERCENT = 10
LONG_WORK = 20_000
"""Work on fewer events than this ends too soon for percentages to be of use."""


class ProgressWriter:
    """Reports a starting daemon's work. Leave the `with` block before the daemon listens."""

    def __init__(self, home: Home, show: Callable[[str], None] = lambda line: None) -> None:
        self._home = home
        self._show = show
        self._lines: list[str] = []

    def __enter__(self) -> "ProgressWriter":
        self._home.progress.unlink(missing_ok=True)
        return self

    def __exit__(self, *exception: object) -> None:
        self._home.progress.unlink(missing_ok=True)

    def say(self, line: str) -> None:
        log.info("%s", line)
        self._show(line)
        self._lines.append(line)
        with contextlib.suppress(OSError):  # On a full disk, the work itself gives the better error.
            write_atomically(self._home.progress, "\n".join(self._lines).encode())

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


def current_progress(home: Home) -> str:
    """Return all that a starting daemon has reported. The file that a killed daemon left does not count."""
    try:
        reported = home.progress.read_text()
    except FileNotFoundError:
        return ""
    return reported if locks.is_held(home.lock) else ""


class ProgressReader:
    """Shows each line of a starting daemon's progress once."""

    def __init__(self, home: Home, show: Callable[[str], None]) -> None:
        self._home = home
        self._show = show
        self._shown: set[str] = set()

    def follow(self) -> bool:
        """Show what is new, and return whether a daemon is still at such work."""
        lines = current_progress(self._home).splitlines()
        for line in lines:
            if line not in self._shown:
                self._shown.add(line)
                self._show(line)
        return bool(lines)
