"""Reads JSON from another program, where a field that is missing or of the wrong type counts as absent."""

from typing import Any

from cosd.protocol import limits


def dig(data: Any, *keys: str) -> Any:
    """Return the value at a path of keys, or None if the path leads nowhere."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text(data: Any, *keys: str) -> str:
    found = dig(data, *keys)
    return found if isinstance(found, str) else ""


def number(data: Any, *keys: str) -> float | None:
    """Return only a number that the daemon accepts: not negative, not huge, and not NaN."""
    found = dig(data, *keys)
    is_number = isinstance(found, int | float) and not isinstance(found, bool)
    return found if is_number and 0 <= found <= limits.LARGEST_NUMBER else None


def objects(data: Any, *keys: str) -> list[dict[str, Any]]:
    found = dig(data, *keys)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def identifier(data: Any, key: str) -> str:
    """Some programs number their tool calls and messages."""
    found = dig(data, key)
    return str(found) if isinstance(found, str | int) else ""
