"""Makes the unified diff of an edit that has happened. This reads the file and runs git, so it may block."""

import os
from typing import Any

from cosd.bridges.common import fields
from cosd.bridges.previews.diffs import hunks_without_numbers, read_text
from cosd.bridges.previews.edits import Replacement
from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.system.git import text_diff

_LIMIT = 16 * limits.MIB
"""The recorder keeps the start and the end of a diff that is too long."""


def diff_of(path: str, blocks: list[dict[str, Any]]) -> str:
    """`blocks` are ACP's diffs of one file. Some programs give the whole file, and others only a part."""
    try:
        return _diff(path, blocks)
    except (CosdError, OSError) as error:
        return f"[cosd: the diff could not be made. {error}]\n"


def _diff(path: str, blocks: list[dict[str, Any]]) -> str:
    parts = [Replacement(fields.text(each, "oldText"), fields.text(each, "newText")) for each in blocks]
    now = read_text(path) if os.path.isabs(path) else None
    if len(parts) == 1:
        old, new, _ = parts[0]
        is_new = not isinstance(blocks[0].get("oldText"), str)
        if is_new and now == f"{new}\n":  # Claude Code leaves out the break after a part's last line.
            new = now
        is_deleted = not (is_new or new or os.path.lexists(path))
        if is_new or is_deleted or now == new or (now is None and _has_whole_lines(parts[0])):
            return text_diff.unified_diff(path, None if is_new else old, None if is_deleted else new, _LIMIT)
    if now is not None and (before := _undone(now, parts)) is not None:
        return text_diff.unified_diff(path, before, now, _LIMIT)
    hunks = (hunks_without_numbers(_as_whole_lines(each), _LIMIT) for each in parts)
    return text_diff.file_header(path) + "".join(hunks)


def _has_whole_lines(part: Replacement) -> bool:
    return all(text.endswith("\n") for text in part[:2] if text)


def _as_whole_lines(part: Replacement) -> Replacement:
    """The end of a part is not the end of its file, so the diff must not say that a newline is missing."""
    old, new, _ = part
    return part if _has_whole_lines(part) else Replacement(old and f"{old}\n", new and f"{new}\n")


def _undone(text: str, parts: list[Replacement]) -> str | None:
    """Return the file's earlier text, or None unless each new part is in exactly one place."""
    for old, new, _ in reversed(parts):
        if not new or text.count(new) != 1:
            return None
        text = text.replace(new, old)
    return text
