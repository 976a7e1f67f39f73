"""Notices that an agent has replaced its conversation with a summary, and so has lost its briefing.

Few programs say so in ACP's own way. A false alarm only costs a second briefing, so every sign counts.
"""

from collections.abc import Callable
from typing import Any

from cosd.bridges.common import fields

FULL = 0.4
"""No agent compacts by itself while its conversation takes less than this share of the context window."""
SHRUNK = 0.7
"""A full conversation that shrinks to this share of its largest size has been compacted."""


class CompactionSigns:
    """How a program shows a compaction, apart from `compaction_update` and a shrinking context."""

    phrases: tuple[str, ...] = ()
    """The program streams one of these as if it were the model's text."""

    def is_in(self, update: Any) -> bool:
        return False


class CompactionWatch:
    def __init__(self, signs: CompactionSigns, peak: int, on_compaction: Callable[[], None]) -> None:
        self._signs = signs
        self._on_compaction = on_compaction
        self._overlap = max(map(len, signs.phrases), default=0)
        self._tail = ""
        """The end of the text so far, since a phrase may come in several chunks."""
        self.peak = peak
        """The most tokens that the conversation has taken since it was last compacted."""
        self.failure: str | None = None
        """If the latest compaction failed, this is the program's reason, which may be empty."""

    def on_update(self, update: Any) -> None:
        kind = fields.text(update, "sessionUpdate")
        if kind == "compaction_update":
            status = fields.text(update, "status")
            self.failure = fields.text(update, "error") if status == "failed" else None
            has_compacted = status == "completed"
        elif kind == "usage_update":
            has_compacted = self._has_shrunk(update)
        elif kind == "agent_message_chunk" and self._signs.phrases:
            text = self._tail + fields.text(update, "content", "text")
            has_compacted = any(phrase in text for phrase in self._signs.phrases)
            self._tail = "" if has_compacted else text[-self._overlap :]
        else:
            has_compacted = self._signs.is_in(update)
        if has_compacted:
            self.note_compaction()

    def note_compaction(self) -> None:
        self.peak = 0
        self._on_compaction()

    def _has_shrunk(self, update: Any) -> bool:
        used, size = int(fields.number(update, "used") or 0), fields.number(update, "size")
        self.peak = max(self.peak, used)
        return bool(used and size and self.peak >= FULL * size and used <= SHRUNK * self.peak)
