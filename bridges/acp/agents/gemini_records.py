"""Reads a tool call from the file in which Gemini CLI records a conversation, before it runs the call."""

import contextlib
import glob
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cosd.bridges.common.fields import objects
from cosd.protocol import limits

TAIL_BYTES = 8 * limits.MIB


def recorded_call(env: Mapping[str, str], session_id: str, call_id: str) -> dict[str, Any] | None:
    """Return the record of a call that waits to run, with its `name` and `args`, or None if there is none."""
    folder = Path(env.get("GEMINI_CLI_HOME") or env.get("HOME", "/"), ".gemini/tmp")
    with contextlib.suppress(OSError, ValueError, RecursionError):
        paths = folder.glob(f"*/chats/session-*-{glob.escape(session_id[:8])}.jsonl")
        with max(paths, key=os.path.getmtime).open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
            lines = file.read().splitlines()
        wanted = json.dumps(call_id).encode()
        for line in (each for each in reversed(lines) if wanted in each):
            for call in objects(json.loads(line), "toolCalls"):
                if call.get("id") == call_id:
                    return call if call.get("status") == "scheduled" else None
    return None
