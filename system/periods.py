"""A stretch of time as the owner says it. Days are those of this machine's time zone."""

import contextlib
import re
from datetime import date, datetime, time, timedelta

from ..protocol import times
from ..protocol.errors import Code, CosdError
from ..protocol.sessions import Period

_LEAD_IN = re.compile(r"^(in |over |for )?(the )?(last|past) ")


def parse(text: str | None, now: float) -> Period:
    said, today = " ".join((text or "").lower().split()), date.fromtimestamp(now)
    days = {"today": today, "yesterday": today - timedelta(days=1)}
    beginnings = {"this week": today - timedelta(days=today.weekday()), "this month": today.replace(day=1)}
    if said in ("", "all"):
        return Period()
    if said in beginnings:
        return Period(_midnight(beginnings[said]))
    if said != "last week":  # which could mean seven days, or the week before this one
        length = _LEAD_IN.sub("", said)
        if seconds := times.duration(length) or times.duration(f"1 {length}"):
            return Period(max(now - seconds, 0))
    with contextlib.suppress(ValueError, OverflowError):
        day = days.get(said) or date.fromisoformat(said)
        return Period(_midnight(day), None if day == today else _midnight(day + timedelta(days=1)))
    raise CosdError(
        Code.INVALID,
        f'"{said[:60]}" is no period. Give today, yesterday, this week, this month, all, '
        "a date as 2030-03-25, or a duration up to now, as 1h or 7d.",
    )


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()
