"""Passes what an agent says and does on to the room as it happens."""

import asyncio
from typing import Any

from msgspec.structs import replace

from cosd.bridges.common.driver import BridgeContext
from cosd.bridges.common.output import ReplyBuffer, bounded
from cosd.protocol import limits
from cosd.protocol.ops.bridges import RecordTool, Remark, StreamText

from . import wire
from .calls import TrackedToolCall
from .chunks import Chunk, ChunkJoiner

SETTLE_SECONDS = 0.5
"""A call's arguments arrive bit by bit. After this much quiet they count as complete."""

LOGGED_ARGUMENT_BYTES = 16 * limits.KIB
"""The log keeps this much of a call's arguments. A call that needs approval is always shown whole."""

NOTICE_BYTES = 2000

RESTARTED = "\n[cosd] The answer broke off here, and begins again.\n"


class UpdateReporter:
    """Text comes in passages, which tool calls separate. The last passage is the reply."""

    def __init__(self, context: BridgeContext, round_id: str | None) -> None:
        """Without a round, as when an agent goes on in the background, every passage is a remark."""
        self._context = context
        self._round = round_id
        self._passage: ReplyBuffer | None = None
        self._passages = 0
        self._chunks = ChunkJoiner()
        self._last_said = ""
        self._calls: dict[str, TrackedToolCall] = {}
        self._unrecorded: dict[str, TrackedToolCall] = {}
        self._timer: asyncio.TimerHandle | None = None
        self.has_responded = False
        """The agent has sent a tool call, or text that is not blank."""

    @property
    def is_speaking(self) -> bool:
        """Whether the agent has said something since its last tool call."""
        return self._passage is not None

    def expect_command_output(self) -> None:
        self._chunks.drops_repeats = True

    def on_update(self, update: Any) -> None:
        kind = wire.text(update, "sessionUpdate")
        if kind == "agent_message_chunk" and (chunk := self._chunks.read(update)):
            self._add_chunk(chunk)
        elif kind in ("tool_call", "tool_call_update"):
            self.add_to_call(wire.read_tool_call(update))
        elif kind == "notice":
            self._add_notice(wire.text(update, "title"), wire.text(update, "description"))

    def add_to_call(self, update: wire.ToolCallUpdate, *, complete: bool = False) -> TrackedToolCall:
        """Merge an update into its call. `complete` says that no more of the call's arguments will come."""
        call_id = update.call_id or f"unnamed-{len(self._calls)}"
        if call_id not in self._calls:
            self.end_passage()
            self._calls[call_id] = self._unrecorded[call_id] = TrackedToolCall(call_id)
        call = self._calls[call_id]
        self.has_responded = True
        failed_before = call.status == "failed"
        call.apply(update)
        if call.status == "failed" and not failed_before:
            self._unrecorded[call_id] = call
        if call.status == "pending" and not complete:
            self._settle_soon()
        elif self._unrecorded.pop(call_id, None):
            self._record(call)
        return call

    def end_passage(self) -> None:
        self._chunks.end_passage()
        self._remark_passage()

    def reply(self) -> str:
        self._record_calls()
        return self._close_passage() or self._last_said

    def _add_chunk(self, chunk: Chunk) -> None:
        if chunk.restarts and self._passage:
            self._passage = None
            if self._round:
                self._context.link.send(StreamText(self._round, RESTARTED))
        elif chunk.begins_message:
            self._remark_passage()
        if chunk.text:
            self._add_text(chunk.text)

    def _add_text(self, text: str) -> None:
        self._record_calls()
        if self._passage is None:
            self._passages += 1
            folder = self._context.member_dir
            self._passage = ReplyBuffer(
                folder.path / f"reply-{self._round or 'idle'}-{self._passages}.txt",
                folder.running_output(self._round) if self._round else None,
            )
        self.has_responded |= not text.isspace()
        is_streamed = not self._passage.overflowing
        self._passage.add(text)  # Whatever a watcher sees is on disk already, where `cos forget` finds it.
        if self._round is None:
            self._settle_soon()
        elif is_streamed:
            self._context.link.send(StreamText(self._round, bounded(text, limits.TEXT_BYTES)))

    def _add_notice(self, title: str, description: str) -> None:
        """A notice is the program's own, so it goes to the log and is never part of the reply."""
        if said := ": ".join(part for part in (title, description) if part.strip()):
            self._context.link.send(Remark(f"[notice] {bounded(said, NOTICE_BYTES)}"))

    def _remark_passage(self) -> None:
        if said := self._close_passage():
            self._context.link.send(Remark(said))

    def _close_passage(self) -> str:
        said = self._passage.text() if self._passage else ""
        self._passage = None
        if not said.strip():
            return ""
        self._last_said = said
        return said

    def _settle_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._settle)

    def _settle(self) -> None:
        self._record_calls()
        if self._round is None:
            self.end_passage()

    def _record_calls(self) -> None:
        for call in self._unrecorded.values():
            self._record(call)
        self._unrecorded.clear()

    def _record(self, call: TrackedToolCall) -> None:
        whole = call.assembled()
        self._context.link.send(
            RecordTool(replace(whole, arguments=bounded(whole.arguments, LOGGED_ARGUMENT_BYTES)))
        )
