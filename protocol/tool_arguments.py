"""Shows the owner the arguments of a tool call for which an agent asks permission."""

import re
from typing import Any

import msgspec
import orjson

CONTINUATION = "    | "
"""This marks each further line of a value, so that the line cannot pose as another argument."""

_PLAIN_NAME = re.compile(r"[\w.$-]+")


def describe_arguments(arguments: str) -> list[str]:
    """Return one entry for each argument in a JSON object, with nothing left out."""
    return describe(parse_arguments(arguments))


def parse_arguments(arguments: str) -> dict[str, Any]:
    """Return the arguments by name. Anything but a JSON object counts as one argument."""
    try:
        parsed = orjson.loads(arguments)
        orjson.dumps(parsed)  # orjson reads deeper nesting than it writes.
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        parsed = None
    if isinstance(parsed, dict):
        return parsed
    return {"arguments": arguments} if arguments else {}


def describe(named: dict[str, Any]) -> list[str]:
    entries = (f"  {_as_name(key)}: {_as_text(value)}" for key, value in named.items())
    return [entry.replace("\n", f"\n{CONTINUATION}") for entry in entries]


def indent(arguments: str) -> str:
    """Spread JSON over lines. Only the white space between its tokens changes."""
    try:
        return msgspec.json.format(arguments)
    except (msgspec.DecodeError, RecursionError):
        return arguments


def _as_name(key: str) -> str:
    return key if _PLAIN_NAME.fullmatch(key) else orjson.dumps(key).decode()


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
