"""Follows an agent's updates through all its rounds, and turns them into items of work."""

import base64
import contextlib
import functools
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cosd.bridges.common import fields
from cosd.bridges.common.output import bounded
from cosd.bridges.work.recorder import OpenItem, WorkRecorder
from cosd.protocol import limits, work
from cosd.protocol.errors import CosdError
from cosd.system.git.text_diff import unified_diff

from .results import ToolResult, read_result, text_of
from .todos import todo_list

TITLE_BYTES = 2000
REMEMBERED_CALLS = 1000
"""An update about an older call than these counts as the start of a new call."""

_ENDED = (work.COMPLETED, work.FAILED)


@dataclass
class _Call:
    id: str
    title: str = ""
    kind: str = work.OUTPUT
    status: str = "pending"
    is_of_this_round: bool = True
    exit_status: int | None = None
    has_terminal_output: bool = False
    output: OpenItem | None = None
    todos: str | None = None
    diffs: list[dict[str, Any]] = field(default_factory=list)
    """These diffs are kept once the call has succeeded."""
    kept_diffs: dict[str, OpenItem] = field(default_factory=dict)
    kept_blocks: set[bytes] = field(default_factory=set)
    """Each update repeats all of a call's content. These are the digests of the blocks that were seen."""


class WorkCapture:
    def __init__(self, recorder: WorkRecorder) -> None:
        self._recorder = recorder
        self._calls: dict[str, _Call] = {}
        self._thinking: OpenItem | None = None
        self._todos = ""

    @contextlib.contextmanager
    def following(self, update: Any) -> Iterator[bool]:
        """Say whether the round should see an update, and keep its work once the round has seen it.

        So a call's entry is in the timeline before the call's first item.
        """
        kind = fields.text(update, "sessionUpdate")
        if kind in ("tool_call", "tool_call_update"):
            call, result = self._call(update, starts=kind == "tool_call"), read_result(update)
            yield _correct(update, call, result)
            self._keep_result(call, result)
            return
        yield True
        if kind == "agent_thought_chunk":
            self._keep_thought(update.get("content"))
        elif kind == "agent_message_chunk":
            self._end_thinking()
            if fields.text(update, "content", "type") not in ("text", ""):
                self._keep_block(update["content"])
        elif kind == "plan":
            self._keep_todos(todo_list(update.get("entries")))

    def end_round(self) -> None:
        """A command that goes on in the background stays running, since its call has ended."""
        self._end_thinking()
        for call in self._calls.values():
            call.is_of_this_round = False
            call.diffs = []
            if call.output and call.status not in _ENDED:
                self._recorder.change(call.output, status=work.UNFINISHED)

    def end_program(self) -> None:
        self.end_round()
        self._recorder.end_running()
        self._calls.clear()

    def _call(self, update: Any, *, starts: bool) -> _Call:
        call_id = bounded(fields.identifier(update, "toolCallId"), TITLE_BYTES)
        call = self._calls.get(call_id)
        if call is None or (starts and not (call.is_of_this_round and call_id)):
            self._end_thinking()
            self._calls.pop(call_id, None)
            call = self._calls[call_id] = _Call(call_id)
            if len(self._calls) > REMEMBERED_CALLS:
                del self._calls[next(iter(self._calls))]
        call.title = bounded(fields.text(update, "title"), TITLE_BYTES) or call.title
        if (todos := todo_list(fields.dig(update, "rawInput", "todos"))) is not None:
            call.todos = todos
        if fields.text(update, "rawInput", "subagent_type"):
            call.kind = work.SUBAGENT
        return call

    def _keep_result(self, call: _Call, result: ToolResult) -> None:
        call.diffs = result.diffs or call.diffs
        if call.status == "pending":  # So far, the content only describes the call.
            return
        if call.todos is not None and call.status != work.FAILED:
            if call.status == work.COMPLETED:
                self._keep_todos(call.todos)
            return
        self._keep_output(call, result)
        for block in result.blocks:
            if (digest := hashlib.sha1(repr(block).encode()).digest()) not in call.kept_blocks:
                call.kept_blocks.add(digest)
                self._keep_block(block, call.id)
        if call.status in _ENDED:
            if call.status == work.COMPLETED:
                self._keep_diffs(call)
            call.diffs = []

    def _keep_output(self, call: _Call, result: ToolResult) -> None:
        whole = None if call.has_terminal_output and not result.is_from_terminal else result.whole
        call.has_terminal_output |= result.is_from_terminal
        item = call.output
        has_ended = item is not None and item.is_ended
        is_in_background = call.status in _ENDED and bool(result.added) and has_ended
        status = call.status if call.status in _ENDED else work.RUNNING
        if is_in_background and not result.has_exited:
            status = work.RUNNING
        if item is None or (has_ended and whole is None):
            is_known = item is not None and item.header.exit_status == call.exit_status
            if not (whole or result.added or (call.exit_status is not None and not is_known)):
                return
            item = call.output = self._recorder.begin(call.kind, call=call.id)
        self._recorder.change(
            item, add=result.added, whole=whole, title=call.title, status=status, exit_status=call.exit_status
        )

    def _keep_diffs(self, call: _Call) -> None:
        """A later update may have a better diff of the same file, which then replaces the first."""
        by_path: dict[str, list[dict[str, Any]]] = {}
        for diff in call.diffs:
            by_path.setdefault(bounded(fields.text(diff, "path"), TITLE_BYTES), []).append(diff)
        for path, parts in by_path.items():
            if path not in call.kept_diffs:
                call.kept_diffs[path] = self._recorder.begin(work.DIFF, title=path, call=call.id)
            self._recorder.keep_later(call.kept_diffs[path], functools.partial(_diff_of, path, parts))

    def _keep_thought(self, block: Any) -> None:
        if (text := text_of(block)) is None:
            self._keep_block(block)
        elif text:
            if self._thinking is None or self._thinking.is_ended:
                self._thinking = self._recorder.begin(work.THINKING)
            self._recorder.change(self._thinking, add=text)

    def _end_thinking(self) -> None:
        if self._thinking:
            self._recorder.change(self._thinking, status=work.COMPLETED)
        self._thinking = None

    def _keep_todos(self, todos: str | None) -> None:
        if todos is not None and todos != self._todos:
            self._end_thinking()
            self._todos = todos
            self._recorder.keep(work.TODO, todos)

    def _keep_block(self, block: Any, call: str = "") -> None:
        """Keep a content block that is not plain text, or else a mark that says what it was."""
        if text := text_of(block):
            title = bounded(fields.text(block, "name"), TITLE_BYTES) or "a resource"
            self._recorder.keep(work.OUTPUT, text, title=title, call=call)
            return
        source = fields.dig(block, "resource") or fields.dig(block, "source") or block
        media_type = fields.text(source, "mimeType") or fields.text(source, "media_type")
        encoded = fields.text(source, "data") or fields.text(source, "blob")
        what = f'content of the kind "{bounded(fields.text(block, "type"), 200)}"'
        if media_type.lower().startswith("image/") or fields.text(block, "type") == "image":
            what = self._keep_image(encoded, media_type, call)
        if what:
            self._recorder.keep(work.MARK, title=f"cosd did not keep {what}.", call=call)

    def _keep_image(self, encoded: str, media_type: str, call: str) -> str:
        """Return what was not kept, or an empty string."""
        if len(encoded) * 3 // 4 > limits.WORK_IMAGE_BYTES:
            return f"an image of more than {limits.WORK_IMAGE_BYTES // limits.MIB} MiB"
        try:
            data = base64.b64decode(encoded)
        except ValueError:
            data = b""
        if not data:
            return "an image that came without valid data"
        is_named = media_type.lower().startswith("image/")
        media_type = bounded(media_type.lower(), 200) if is_named else "application/octet-stream"
        self._recorder.keep_image(data, media_type, call=call)
        return ""


def _correct(update: dict[str, Any], call: _Call, result: ToolResult) -> bool:
    """Put a call's true status into its update, and return whether the round should see the update.

    A later round knows nothing of the call, so it only hears of a failure.
    """
    failed_before = call.status == work.FAILED
    call.exit_status = call.exit_status if result.exit_status is None else result.exit_status
    if call.exit_status:
        update["status"] = work.FAILED
    elif call.status == "pending" and (result.added or result.is_from_terminal):
        update["status"] = fields.text(update, "status") or "in_progress"
    if (status := fields.text(update, "status")) in ("pending", "in_progress", *_ENDED):
        call.status = status
    if call.is_of_this_round:
        return True
    update["title"] = call.title
    return call.status == work.FAILED and not failed_before


def _diff_of(path: str, parts: list[dict[str, Any]]) -> str:
    diffs = []
    for part in parts:
        old, new = (
            text if isinstance(text := part.get(key), str) else None for key in ("oldText", "newText")
        )
        try:
            diffs.append(unified_diff(path, old, new))
        except (CosdError, OSError) as error:
            diffs.append(f"[cosd: the diff could not be made. {error}]\n")
    return "".join(diffs)
