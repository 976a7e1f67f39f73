"""Takes the names of forgotten files out of an event. The files' content is never in the journal."""

from collections.abc import Callable, Collection
from typing import Any


def without_names(value: Any, ids: Collection[str], change: Callable[[str], str]) -> Any:
    """Apply `change` to the names of these files, and to their lines in a prompt that was kept or echoed."""
    if isinstance(value, dict):
        is_one_of_them = "size" in value and value.get("id") in ids
        return {
            key: change(item) if is_one_of_them and key == "name" else without_names(item, ids, change)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [without_names(item, ids, change) for item in value]
    if isinstance(value, str) and any(each in value for each in ids):
        return "\n".join(
            f"> {change(line)}" if line.startswith("> ") and any(each in line for each in ids) else line
            for line in value.split("\n")
        )
    return value
