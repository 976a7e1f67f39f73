"""Reads the time at which a usage limit resets from a vendor's error message."""

import contextlib
import re
import time
from collections.abc import Mapping
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from cosd.protocol import times
from cosd.protocol.values import Limit

from .output import bounded

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_IN = re.compile(r"(?:again|retry|resets?) (?:in|after) ((?:[0-9.]+ ?(?:ms|[dhms][a-z]*) ?)+)", re.IGNORECASE)
_AT = re.compile(
    r"(?:again at|resets?(?: at)?) "
    rf"(?:(?P<month>{'|'.join(_MONTHS)})[a-z]* (?P<day>[0-9]+)[a-z]*,? (?:[0-9]{{4}},? |at )?)?"
    r"(?P<hour>[0-9]{1,2})(?::(?P<minute>[0-9]{2}))?\s?(?P<half>[ap])m(?: \((?P<zone>[\w/+-]+)\))?",
    re.IGNORECASE,
)
_JUST_PAST = timedelta(minutes=5)


def limit_from(said: str, env: Mapping[str, str]) -> Limit:
    return Limit(bounded(said, 1000), reset_time(said, time.time(), env.get("TZ", "")))


def reset_time(said: str, now: float, zone: str) -> float | None:
    """`zone` is the agent's own, for a time of day that names none."""
    if found := _IN.search(said):
        seconds = times.duration(re.sub(r"(?<![0-9.])[0-9.]+ ?ms", "1s", found[1]))
        return None if seconds is None else now + seconds
    if found := _AT.search(said):
        with contextlib.suppress(ValueError):
            return _next(found, datetime.fromtimestamp(now, _zone(found["zone"] or zone))).timestamp()
    return None


def _next(found: re.Match[str], now: datetime) -> datetime:
    """Return the moment that the match names, at the end of its minute, since the seconds were cut off."""
    hour = int(found["hour"]) % 12
    if found["half"].lower() == "p":
        hour += 12
    moment = now.replace(hour=hour, minute=int(found["minute"] or 0), second=59, microsecond=0)
    if found["month"]:
        month = _MONTHS.index(found["month"].lower()) + 1
        year = now.year + 1 if month < now.month else now.year
        return moment.replace(year=year, month=month, day=int(found["day"]))
    if moment < now - _JUST_PAST:
        return moment + timedelta(days=1)
    return moment


def _zone(name: str) -> tzinfo | None:
    with contextlib.suppress(ValueError, OSError, KeyError):
        return ZoneInfo(name.removeprefix(":"))
    return None
