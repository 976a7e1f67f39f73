"""These functions parse durations and times, as people write them and as chat files hold them."""

import contextlib
import math
import re
from datetime import UTC, datetime, timedelta, timezone

from .errors import Code, CosdError

LONGEST_SECONDS = 366 * 86_400

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_PART = re.compile(
    r"\s*([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
)
_UTC = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?Z")
_NUMBER = re.compile(r"[0-9]{10}(?:[0-9]{3})?(?:\.[0-9]+)?")
_ZONE = re.compile(
    r"(?:(?:Z|UTC?|GMT)|(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>[0-9]{1,2})(?::?(?P<minutes>[0-5][0-9]))?"
    r"(?: [A-Z]{2,5}| [+-][0-9]{2,4})?)(?: ?\([^()]*\)|\[[^][]*\])?(?P<year> [0-9]{4})?$"
)
"""A zone is UTC or an offset, which the zone's name may follow. A name alone, such as CST, is ambiguous."""
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:[.,][0-9]+)?))? ?([AP]M)?")
_MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split()


def duration(text: str) -> float | None:
    """Return the seconds in a text such as `90s`, `4h` or `1h30m`, or None if it is no duration."""
    text = text.strip().lower()
    if not text or len(text) > 100 or _PART.sub("", text):
        return None
    return sum(float(number) * _UNITS[unit[0]] for number, unit in _PART.findall(text))


def deadline(text: str, now: float) -> float:
    """Parse a duration from now, or an ISO 8601 time with a zone, and round it up to a whole second."""
    seconds = duration(text)
    due = with_zone(text) if seconds is None else now + seconds
    if due is None:
        raise CosdError(
            Code.INVALID,
            f'"{text[:60]}" is no deadline. Give a duration, as 30m or 4h, or a real date with a zone, '
            "as 2030-03-25T10:00:00Z.",
        )
    if not now < due <= now + LONGEST_SECONDS:
        raise CosdError(Code.INVALID, f'The deadline "{text[:60]}" must lie in the future, within a year.')
    return math.ceil(due)


def with_zone(text: str) -> float | None:
    """Parse an ISO 8601 time. Return None if it is invalid or has no zone."""
    with contextlib.suppress(ValueError, OverflowError):
        parsed = datetime.fromisoformat(text.strip().upper())
        return parsed.astimezone(UTC).timestamp() if parsed.tzinfo else None
    return None


def moment(value: object) -> float | None:
    """Return the one moment that a value from a file names, or None if it names none or could name several.

    It may be Unix time in seconds or milliseconds, or a date and a time with a zone: in ISO 8601, or as
    e-mail, JavaScript, Go, git or `date` writes them.
    """
    text = " ".join(str(value).upper().split()) if type(value) in (str, int, float) else ""
    if len(text) > 100:
        return None
    if _NUMBER.fullmatch(text):
        return float(text) / (1000 if float(text) >= 1e10 else 1)
    if (found := with_zone(text)) is not None:
        return found
    clock = _CLOCK.search(text)
    zone = clock and _ZONE.search(text, clock.end())
    if not (clock and zone):
        return None
    date = f"{text[: clock.start()].removesuffix('T')} {text[clock.end() : zone.start()]}{zone['year'] or ''}"
    with contextlib.suppress(ValueError, OverflowError):
        offset = timedelta(hours=int(zone["hours"] or 0), minutes=int(zone["minutes"] or 0))
        midnight = datetime(*_date(date), tzinfo=timezone(-offset if zone["sign"] == "-" else offset))
        return (midnight + _time_of_day(clock)).astimezone(UTC).timestamp()
    return None


def _date(text: str) -> tuple[int, int, int]:
    """Return the year, month and day. Raise ValueError unless the year is first or the month has a name."""
    text = re.sub(r"^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*", "", text).strip(" ,")
    if numeric := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
        return int(numeric[1]), int(numeric[2]), int(numeric[3])
    words = re.split(r"[ ,.-]+", text)
    (month,) = (word for word in words if word.isalpha())
    day, year = sorted((word for word in words if word != month), key=len)
    if len(year) != 4:
        raise ValueError("The year is ambiguous.")
    return int(year), _MONTHS.index(month[:3]) + 1, int(day)


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = int(clock[1]), int(clock[2]), float((clock[3] or "0").replace(",", "."))
    if minute > 59 or second >= 61 or (hour, minute, second) > (24, 0, 0) or (clock[4] and hour > 12):
        raise ValueError("There is no such time.")
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "PM" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def utc(text: str) -> float | None:
    """Parse a time such as `2030-03-25T10:00:00Z`, which may have a fraction. Return None for any other."""
    return with_zone(text) if _UTC.fullmatch(text.strip().upper()) else None


def written(at: float) -> str:
    """Format a time as `2030-03-25T10:00:00Z`, rounded down to a whole second."""
    return datetime.fromtimestamp(math.floor(at), UTC).isoformat().replace("+00:00", "Z")


def span_of_day(text: str) -> tuple[int, int] | None:
    """Return the start and the end of a span such as `22:00-07:00`, in seconds after midnight."""
    found = re.fullmatch(
        r"\s*([0-9]{1,2})(?::([0-5][0-9]))?\s*[-\u2013]\s*([0-9]{1,2})(?::([0-5][0-9]))?\s*", text
    )
    if found is None or max(int(found[1]), int(found[3])) > 24:
        return None
    start, end = (int(found[n]) % 24 * 3600 + int(found[n + 1] or 0) * 60 for n in (1, 3))
    return start, end
