"""Quotes other people's and agents' text for a prompt, so that the text cannot act as an instruction."""

import re

from cosd.protocol import limits

_REFERENCE = re.compile(r"(?<![A-Za-z0-9])@")
"""Agent programs attach the file that such an @ names, without asking. An e-mail address is safe."""


def inert(text: str) -> str:
    """Escape each @ that an agent program would take for a reference to a file."""
    return _REFERENCE.sub(r"\\@", text)


def quoted(text: str) -> str:
    """Prefix every line, so that no line can be read as a command or pass for cosd's own words."""
    return "\n".join(f"> {line}" for line in inert(text).splitlines() or [""])


def abridged(text: str, limit: int, message_id: str = "") -> str:
    """Cut the middle out of a long text. The end is kept because a verdict usually stands there."""
    if len(text) <= limit:
        return text
    half = limit // 2
    rest = f' room_read(message="{message_id}", offset={half}) has them.' if message_id else ""
    note = f"[cosd: {len(text) - 2 * half:,} characters are left out here.{rest}]"
    return f"{text[:half]}\n{note}\n{quote_mark(text, len(text) - half)}{text[-half:]}"


def quote_mark(text: str, start: int) -> str:
    """Return what must precede the part of a text from `start` on, so that a quoted line stays quoted."""
    line_start = text.rfind("\n", 0, start) + 1
    return "> " if line_start < start < len(text) and text.startswith("> ", line_start) else ""


def shortened(text: str, message_id: str, limit: int = limits.PROMPT_REPLY_CHARS) -> str:
    """Quote a text. A long text keeps its beginning and its end, and a note says how to read the rest."""
    if len(text) <= limit:
        return quoted(text)
    half = limit // 2
    return (
        f"{quoted(text[:half])}\n[cosd] Shortened: {len(text) - 2 * half:,} more characters stand here. "
        f'Read them with room_read(message="{message_id}", offset={half}).\n{quoted(text[-half:])}'
    )
