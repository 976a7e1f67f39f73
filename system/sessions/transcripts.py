"""This module reads the transcripts of Claude Code, Codex and Gemini CLI, newest line first.

One reader serves all three formats, and skips any line that it does not understand.
"""

import contextlib
import os
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

import orjson

from cosd.protocol import limits, times
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.sessions import Transcript
from cosd.protocol.sessions import Period, Said

PAGE = limits.TRANSCRIPT_PAGE
TAIL_LINES = 300
_BLOCK = 256 * 1024
_LINE_BYTES = 16 * 1024 * 1024
_INTERRUPTED = "interrupted"
_TOOL_CALL_TYPES = ("tool_use", "function_call", "custom_tool_call")
_GENERATED_PREFIXES = (
    "<environment_context>",
    "<session_context>",
    "<local-command-",
    "# AGENTS.md instructions",
)
"""Text that begins like this was written by the agent's program, not by the user or the model."""


class TranscriptTail(NamedTuple):
    reply: str = ""
    replied_at: float = 0
    interrupted_at: float = 0
    modified_at: float = 0


def page(path: str, before: int | None, period: Period) -> Transcript:
    """Return the newest entries before a byte offset.

    An entry with no time is kept, as it may be in the period.
    """
    entries = ((offset, said) for offset, said in _entries(path, before) if said)
    recent = takewhile(lambda each: not (each[1].at and period.begins_after(each[1].at)), entries)
    try:
        found = list(
            islice((each for each in recent if not each[1].at or period.holds(each[1].at)), PAGE + 1)
        )
    except FileNotFoundError:
        return Transcript((), None)
    except OSError as error:
        raise CosdError(Code.FAILED, f"Its transcript {path} cannot be read: {error.strerror}.") from None
    shown = tuple(Said.shortened(said.role, said.text, said.at) for _, said in reversed(found[:PAGE]))
    return Transcript(shown, found[PAGE - 1][0] if len(found) > PAGE else None)


def tail(path: str) -> TranscriptTail:
    """Return the latest reply, and the time of any interruption that came after it."""
    interrupted_at = 0.0
    with contextlib.suppress(OSError):
        modified_at = os.stat(path).st_mtime
        for _, said in islice(_entries(path, None), TAIL_LINES):
            if said and said.role == "agent":
                return TranscriptTail(said.text[:250_000], said.at, interrupted_at, modified_at)
            if said and said.role == _INTERRUPTED:
                interrupted_at = max(interrupted_at, said.at)
        return TranscriptTail(interrupted_at=interrupted_at, modified_at=modified_at)
    return TranscriptTail()


def was_typed(path: str, turn: str) -> bool | None:
    """Return whether Claude Code records a person as this turn's origin, or None if it has no record yet."""
    with contextlib.suppress(OSError):
        for _, line in islice(_lines(path, None), 10 * TAIL_LINES):
            with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
                entry = orjson.loads(line) if turn.encode() in line else {}
                if (entry["type"], entry["promptId"]) == ("user", turn) and not entry.get("isSidechain"):
                    return bool(entry["origin"]["kind"] == "human")
    return None


def folder_of_call(path: str, call_id: str) -> str:
    """Return the folder in which Claude Code's shell was at a tool call, or "" if it has no record yet."""
    with contextlib.suppress(OSError):
        for _, line in islice(_lines(path, None), TAIL_LINES):
            with contextlib.suppress(ValueError, LookupError, TypeError):
                if f'"id":"{call_id}"'.encode() in line:
                    return str(orjson.loads(line)["cwd"])
    return ""


def _entries(path: str, before: int | None) -> Iterator[tuple[int, Said | None]]:
    seen = set()
    for offset, line in _lines(path, before):
        said = None
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            entry = orjson.loads(line)
            # Gemini CLI writes a reply again each time that it grows, so only the newest copy counts.
            if entry.get("type") != "gemini" or entry["id"] not in seen:
                seen.add(entry.get("id"))
                said = _said(entry)
        yield offset, said


def _said(entry: dict[str, Any]) -> Said | None:
    at = times.with_zone(entry.get("timestamp", "")) or 0
    kind = entry["type"]
    payload = entry.get("payload") or entry.get("message") or entry
    if kind == "event_msg":
        return Said(_INTERRUPTED, "", at) if payload["type"] == "turn_aborted" else None
    if kind == "info":
        return Said(_INTERRUPTED, "", at) if payload["content"] == "Request cancelled." else None
    role = {"user": "user", "assistant": "agent", "gemini": "agent"}.get(payload.get("role", kind))
    if kind not in ("user", "assistant", "gemini", "response_item") or entry.get("isSidechain"):
        return None
    content = payload.get("content") or ""
    parts = [{"text": content}] if isinstance(content, str) else content
    text = "\n".join(part["text"] for part in parts if part.get("text") and not part.get("thought")).strip()
    calls = [part["name"] for part in (*parts, payload) if part.get("type") in _TOOL_CALL_TYPES]
    calls += [call["name"] for call in entry.get("toolCalls", ())]
    if role == "user" and text.startswith("[Request interrupted by user"):
        return Said(_INTERRUPTED, "", at)
    if role and text and not text.startswith(_GENERATED_PREFIXES):
        return Said(role, text, at)
    return Said("tool", ", ".join(calls), at) if calls else None


def _lines(path: str, before: int | None) -> Iterator[tuple[int, bytes]]:
    """Yield each line with its offset, last line first.

    The path comes from a hook, so the file is opened in a way that a pipe cannot block.
    """
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        size = os.fstat(file.fileno()).st_size
        position = size if before is None else min(before, size)
        rest = b""
        while position:
            end = position
            position = max(position - _BLOCK, 0)
            data = os.pread(file.fileno(), end - position, position) + rest
            offset = position + len(data)
            rest, *whole = data.split(b"\n")
            for line in reversed(whole):
                offset -= len(line)
                yield offset, line
                offset -= 1
            rest = rest[:_LINE_BYTES]
        yield 0, rest
