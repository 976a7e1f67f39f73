"""Follows an agent's updates through all its rounds, and turns them into items of work."""

import contextlib
import functools
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cosd.bridges.common import fields
from cosd.bridges.common.output import bounded
from cosd.bridges.work.recorder import OpenItem, WorkRecorder
from cosd.protocol import work

from . import images
from .diffs import diff_of
from .results import ResultReader, ToolResult, text_of
from .saved_output import SavedOutput
from .todos import todo_list

TITLE_BYTES = 2000
REMEMBERED_CALLS = 1000
"""An update about an older call than these counts as the start of a new call."""

_ENDED = work.ENDINGS


@dataclass
class _Call:
    id: str
    title: str = ""
    kind: str = work.OUTPUT
    status: str = "pending"
    is_of_this_round: bool = True
    exit_status: int | None = None
    has_terminal_output: bool = False
    is_in_background: bool = False
    stopped_as: str = ""
    """If the agent reports a failure, the call gets this status instead: refused or cancelled."""
    is_cut: bool = False
    saved: SavedOutput | None = None
    has_saved_output: bool = False
    output: OpenItem | None = None
    todos: str | None = None
    diffs: list[dict[str, Any]] = field(default_factory=list)
    """These diffs are kept once the call has succeeded."""
    kept_diffs: dict[str, OpenItem] = field(default_factory=dict)
    kept_blocks: set[bytes] = field(default_factory=set)
    """Each update repeats all of a call's content. These are the digests of the blocks that were seen."""


class WorkCapture:
    def __init__(self, recorder: WorkRecorder, reader: ResultReader) -> None:
        self.reader = reader
        self._recorder = recorder
        self._calls: dict[str, _Call] = {}
        self._passage: OpenItem | None = None
        """This thinking, or this text of a subagent in the background, ends when anything else comes."""
        self._todos = ""

    @contextlib.contextmanager
    def following(self, update: Any) -> Iterator[bool]:
        """Say whether the round should see an update, and keep its work once the round has seen it.

        So a call's entry is in the timeline before the call's first item.
        """
        self.reader.correct(update)
        kind = fields.text(update, "sessionUpdate")
        if kind in ("tool_call", "tool_call_update"):
            call, result = self._call(update, starts=kind == "tool_call"), self.reader.read(update)
            is_news = _correct(update, call, result)
            yield is_news
            if kind == "tool_call" and call.status not in _ENDED and not result.is_from_terminal:
                result.whole = None  # This text describes the call.
            self._keep_result(call, result)
        elif kind == "agent_message_chunk" and (parent := self._speaking_subagent(update)):
            yield False  # A subagent's words are no part of the reply.
            self._keep_subagent_text(parent, update.get("content"))
        else:
            yield True
            self._keep_other(kind, update)

    def note_answer(self, request: Any, option_kind: str | None) -> None:
        """Take the kind of the option that answers a request for permission, or None if none does."""
        asked = fields.dig(request, "toolCall")
        if fields.identifier(asked, "toolCallId"):
            call = self._call(asked, starts=True, keeps_title=True)
            is_allowed = option_kind is not None and not option_kind.startswith("reject")
            call.stopped_as = "" if is_allowed else work.REFUSED

    def note_interruption(self) -> None:
        for call in self._calls.values():
            if call.status not in _ENDED:
                call.stopped_as = call.stopped_as or work.CANCELLED

    def end_round(self) -> None:
        """A command that goes on in the background stays running, since its call has ended."""
        self._end_passage()
        for call in self._calls.values():
            call.is_of_this_round = False
            call.diffs = []
            if call.output and call.status not in _ENDED:
                self._recorder.change(call.output, status=work.UNFINISHED)

    def clear_todos(self) -> None:
        """A fresh conversation has no to-do list, but an earlier bridge may have reported one."""
        self._todos = ""
        self._recorder.keep(work.TODO)

    def end_program(self) -> None:
        self.end_round()
        for call in self._calls.values():
            if call.output:
                self._recorder.change(call.output, status=work.UNFINISHED)
        self._calls.clear()
        self._todos = ""

    # Tool calls

    def _call(self, update: Any, *, starts: bool, keeps_title: bool = False) -> _Call:
        call_id = bounded(fields.identifier(update, "toolCallId"), TITLE_BYTES)
        call = self._calls.get(call_id)
        if call is None or (starts and not (call.is_of_this_round and call_id)):
            self._end_passage()
            self._let_go(call_id)
            call = self._calls[call_id] = _Call(call_id)
            if len(self._calls) > REMEMBERED_CALLS:
                self._let_go(next(iter(self._calls)))
        if not (keeps_title and call.title):
            call.title = bounded(fields.text(update, "title"), TITLE_BYTES) or call.title
        return call

    def _let_go(self, call_id: str) -> None:
        if (call := self._calls.pop(call_id, None)) and call.output:
            self._recorder.change(call.output, status=work.UNFINISHED)

    def _keep_result(self, call: _Call, result: ToolResult) -> None:
        call.diffs = result.diffs or call.diffs
        call.todos = call.todos if result.todos is None else result.todos
        call.kind = work.SUBAGENT if result.is_from_subagent else call.kind
        call.is_cut |= result.is_cut and not call.has_saved_output
        call.saved = None if call.has_saved_output else result.saved or call.saved
        if call.status == "pending":  # So far, the content only describes the call.
            return
        if call.todos is not None and call.status != work.FAILED:
            if call.status == work.COMPLETED:
                self._keep_todos(call.todos)
            return
        self._keep_output(call, result)
        for block in result.blocks:
            if (digest := hashlib.sha256(repr(block).encode()).digest()) not in call.kept_blocks:
                call.kept_blocks.add(digest)
                self._keep_block(block, call.id)
        if call.status in _ENDED:
            if call.status == work.COMPLETED:
                self._keep_diffs(call)
            call.diffs = []

    def _keep_output(self, call: _Call, result: ToolResult) -> None:
        """What a command has printed outranks the content of its call, which may be a shortened copy."""
        whole = None if call.has_terminal_output and not result.is_from_terminal else result.whole
        item = call.output
        has_ended = item is not None and item.is_ended
        if result.is_from_terminal and not (call.has_terminal_output or has_ended):
            whole = "" if result.added else whole
        call.has_terminal_output |= result.is_from_terminal
        if call.status == work.REFUSED:  # The text is the agent's note to its model.
            whole, result.added = "", ""
        elif call.has_saved_output:
            whole, result.added = None, ""
        elif call.saved and call.status in _ENDED and (found := call.saved.read()):
            (whole, call.is_cut), result.added, call.has_saved_output = found, "", True
        # A command in the background prints after its call has ended, and then exits.
        goes_on = (has_ended and bool(result.added)) or call.is_in_background
        is_in_background = call.status in _ENDED and goes_on and not result.has_exited
        status = call.status if call.status in _ENDED and not is_in_background else work.RUNNING
        if item is None or (has_ended and whole is None):
            is_known = item is not None and item.header.exit_status == call.exit_status
            is_stopped = item is None and call.status == call.stopped_as
            if not (whole or result.added or is_stopped or (call.exit_status is not None and not is_known)):
                return
            item = call.output = self._recorder.begin(call.kind, call=call.id)
        call.is_in_background = is_in_background
        self._recorder.change(
            item,
            add=result.added,
            whole=whole,
            title=call.title,
            status=status,
            exit_status=call.exit_status,
            is_cut_by_agent=call.is_cut,
        )

    def _keep_diffs(self, call: _Call) -> None:
        """A later update may have a better diff of the same file, which then replaces the first."""
        by_path: dict[str, list[dict[str, Any]]] = {}
        for diff in call.diffs:
            by_path.setdefault(bounded(fields.text(diff, "path"), TITLE_BYTES), []).append(diff)
        for path, blocks in by_path.items():
            if path not in call.kept_diffs:
                call.kept_diffs[path] = self._recorder.begin(work.DIFF, title=path, call=call.id)
            size = sum(len(fields.text(each, key)) for each in blocks for key in ("oldText", "newText"))
            self._recorder.keep_later(call.kept_diffs[path], functools.partial(diff_of, path, blocks), size)

    # Subagents

    def _speaking_subagent(self, update: Any) -> _Call | None:
        """Return the call of the subagent that has said this text, if the agent itself has not said it."""
        if parent := self.reader.parent_call(update):
            return self._calls.get(parent) or _Call(bounded(parent, TITLE_BYTES), status=work.COMPLETED)
        if self.reader.marks_subagent_text:
            return None
        running = (
            each for each in self._calls.values() if each.is_of_this_round and each.status not in _ENDED
        )
        return next((each for each in running if each.kind == work.SUBAGENT), None)

    def _keep_subagent_text(self, call: _Call, block: Any) -> None:
        """The result of a running call replaces this text. A subagent in the background has no other."""
        is_whole = not self.reader.streams_subagent_text
        if (text := text_of(block)) is None:
            self._keep_block(block, call.id)
        elif call.status not in _ENDED:
            call.output = call.output or self._recorder.begin(work.SUBAGENT, title=call.title, call=call.id)
            self._recorder.change(call.output, add=f"{text}\n\n" if is_whole else text)
        else:
            self._add_to_passage(work.SUBAGENT, text, title=call.title)
            if is_whole:
                self._end_passage()

    # Thinking, to-do lists and content that is not text

    def _keep_other(self, kind: str, update: Any) -> None:
        block = fields.dig(update, "content")
        if kind == "agent_thought_chunk" and (text := text_of(block)) is not None:
            self._add_to_passage(work.THINKING, text)
        elif kind in ("agent_message_chunk", "agent_thought_chunk"):
            self._end_passage()
            if fields.text(block, "type") not in ("text", ""):
                self._keep_block(block)
        elif kind == "plan":
            self._keep_todos(todo_list(update.get("entries")))

    def _add_to_passage(self, kind: str, text: str, *, title: str = "") -> None:
        passage = self._passage
        if not text:
            return
        if (
            passage is None
            or passage.is_ended
            or (passage.header.kind, passage.header.title) != (kind, title)
        ):
            self._end_passage()
            passage = self._passage = self._recorder.begin(kind, title=title)
        self._recorder.change(passage, add=text)

    def _end_passage(self) -> None:
        if self._passage:
            self._recorder.change(self._passage, status=work.COMPLETED)
        self._passage = None

    def _keep_todos(self, todos: str | None) -> None:
        if todos is not None and todos != self._todos:
            self._end_passage()
            self._todos = todos
            self._recorder.keep(work.TODO, todos)

    def _keep_block(self, block: Any, call: str = "") -> None:
        """Keep a content block that is not plain text, or else a mark that says what it was."""
        try:
            path = images.linked_image_path(block)
            if image := images.read_image(path) if path else images.embedded_image(block):
                self._recorder.keep_image(*image, call=call)
            elif text := text_of(block):
                title = bounded(fields.text(block, "name"), TITLE_BYTES) or "a resource"
                self._recorder.keep(work.OUTPUT, text, title=title, call=call)
            else:
                self._keep_mark(f'content of the kind "{bounded(fields.text(block, "type"), 200)}"', call)
        except images.ImageNotKeptError as what:
            self._keep_mark(str(what), call)

    def _keep_mark(self, what: str, call: str) -> None:
        self._recorder.keep(work.MARK, title=f"cosd did not keep {what}.", call=call)


def _correct(update: dict[str, Any], call: _Call, result: ToolResult) -> bool:
    """Put a call's true status into its update, and return whether the round should see the update.

    A later round knows nothing of the call, so it only hears of a failure.
    """
    failed_before = call.status == work.FAILED
    call.exit_status = call.exit_status if result.exit_status is None else result.exit_status
    if call.exit_status:
        update["status"] = work.FAILED
    elif call.status == "pending" and (result.added or result.is_from_terminal or result.is_running):
        update["status"] = fields.text(update, "status") or "in_progress"
    call.stopped_as = call.stopped_as or (work.CANCELLED if result.is_cancelled else "")
    if call.stopped_as and not failed_before and fields.text(update, "status") == work.FAILED:
        update["status"], call.exit_status = call.stopped_as, None
    if (status := fields.text(update, "status")) in ("pending", "in_progress", *_ENDED):
        call.status = status
    if call.is_of_this_round:
        return True
    update["title"] = call.title
    return call.status == work.FAILED and not failed_before
