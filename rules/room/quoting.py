"""Keeping others' text as text in a prompt."""

import re

from ...protocol import limits

_REFERENCE = re.compile(r"(?<![A-Za-z0-9])@")
"""Agent programs attach the file that such an @ names, without asking. An e-mail address is safe."""


def inert(text: str) -> str:
    return _REFERENCE.sub(r"\\@", text)


def quoted(text: str) -> str:
    """No line of the result can be read as a command, or pass for a line of cosd's."""
    return "\n".join(f"> {line}" for line in inert(text).splitlines() or [""])


def shortened(text: str, message_id: str, limit: int = limits.PROMPT_REPLY_CHARS, offset: int = 0) -> str:
    """A stretch of a text, quoted. If more follows, a mark says how to read it."""
    end = offset + limit
    shown = quoted(text[offset:end])
    if len(text) <= end:
        return shown
    return (
        f"{shown}\n[cosd] Shortened: {len(text) - end:,} more characters. "
        f'Read on with room_read(message="{message_id}", offset={end}).'
    )
