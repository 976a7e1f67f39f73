"""Gemini CLI's updates have no exit status, to-do list or image, but its record of the conversation has.

Gemini appends a call to that record just after the call's last update.
"""

import contextlib
import glob
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.protocol import limits

_TAIL_BYTES = 8 * limits.MIB
_SCREEN_LINES = 1990
"""Gemini sends the last 2,000 lines of a command's terminal, less any blank ones, and notes no cut."""
_COMMAND_ENDING = re.compile(
    r"(?:\nExit Code: (\d{1,9}))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+"
)


class GeminiResultReader(ResultReader):
    cut_signs = (r"\[GEMINI_CLI_WARNING: Output truncated", r"\AOutput too large\. Showing first")

    def __init__(self, folder: Path) -> None:
        """`folder` is Gemini's own, `.gemini`."""
        self._folder = folder
        self._completed: dict[str, Any] = {}
        """These are the last updates of the calls that have yet to be looked up in the record."""
        self._read_up_to: dict[Path, int] = {}

    def correct(self, update: Any) -> None:
        """Each chunk is a whole thought under a subject in bold, which may be empty. A notice has none."""
        is_thought = wire.text(update, "sessionUpdate") == "agent_thought_chunk"
        if is_thought and (thought := wire.text(update, "content", "text")).startswith("**"):
            update["content"]["text"] = thought.removeprefix("****\n").rstrip("\n") + "\n"

    def read(self, update: Any) -> ToolResult:
        is_original = "rawOutput" not in update
        if is_original and wire.text(update, "status") == "completed" and wire.text(update, "kind") != "edit":
            self._completed[wire.identifier(update, "toolCallId")] = dict(update)
        result = super().read(update)
        if wire.text(update, "kind") == "execute" and result.whole:
            result.is_cut |= result.whole.count("\n") >= _SCREEN_LINES
        return result

    def late_updates(self, session_id: str) -> list[dict[str, Any]]:
        completed, self._completed = self._completed, {}
        recorded = {}
        if completed:
            with contextlib.suppress(OSError, ValueError):
                recorded = {wire.identifier(call, "id"): call for call in self._new_calls(session_id)}
        amended = (_amended(completed[each], recorded[each]) for each in completed if each in recorded)
        return list(filter(None, amended))

    def _new_calls(self, session_id: str) -> Iterator[dict[str, Any]]:
        for path in self._folder.glob(f"tmp/*/chats/session-*-{glob.escape(session_id[:8])}.jsonl"):
            with path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                read_before = self._read_up_to.get(path, 0)
                file.seek(max(read_before if read_before <= size else 0, size - _TAIL_BYTES))
                *lines, rest = file.read(_TAIL_BYTES).split(b"\n")
                self._read_up_to[path] = file.tell() - len(rest)
            for line in (each for each in lines if b'"toolCalls"' in each):
                with contextlib.suppress(ValueError, RecursionError):
                    yield from wire.objects(json.loads(line), "toolCalls")


def _amended(update: dict[str, Any], call: dict[str, Any]) -> dict[str, Any] | None:
    """Return a call's last update with what it lacked, or None if it lacked nothing."""
    update = update | {"rawOutput": None}
    parts = wire.objects(call, "result")
    if wire.text(call, "name") == "write_todos":
        return update | {"rawInput": wire.dig(call, "args")}
    if wire.text(call, "name") == "run_shell_command":
        said = "".join(wire.text(part, "functionResponse", "response", "output") for part in parts)
        if not (endings := _COMMAND_ENDING.findall(said[-2000:])):
            return None
        status, signal = endings[-1]
        if signal and not status:
            return update | {"status": "failed"}
        return update | {"rawOutput": {"exit_code": int(status or 0)}}
    parts += [inner for part in parts for inner in wire.objects(part, "functionResponse", "parts")]
    images = [
        {"type": "content", "content": {"type": "image", **part["inlineData"]}}
        for part in parts
        if wire.text(part, "inlineData", "mimeType").startswith("image/")
    ]
    return update | {"content": [*wire.objects(update, "content"), *images]} if images else None
