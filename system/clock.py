"""Time, in two kinds: wall time, and the time for which a daemon has been awake.

Awake time goes on from where the last run left it. It stands still while the machine sleeps
or no daemon runs, so neither makes a member look hung.
"""

import time

from ..protocol.views import Time


class Clock:
    name = "real"

    def __init__(self, last: Time) -> None:
        self._offset = last.awake - time.monotonic()

    def now(self) -> Time:
        return Time(time.time(), time.monotonic() + self._offset)

    def utc_offset(self, now: Time) -> int:
        return time.localtime(now.wall).tm_gmtoff


class ManualClock(Clock):
    """Moves only when told to."""

    name = "manual"

    def __init__(self, last: Time) -> None:
        self._now = Time(max(time.time(), last.wall), last.awake)

    def now(self) -> Time:
        return self._now

    def advance(self, seconds: float, *, asleep: bool = False) -> None:
        self._now = Time(self._now.wall + seconds, self._now.awake + (0 if asleep else seconds))


CLOCKS = {clock.name: clock for clock in (Clock, ManualClock)}
