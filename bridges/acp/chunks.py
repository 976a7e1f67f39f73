"""Joins the chunks in which an agent's text arrives, and tells where one message ends and the next begins."""

import re
from dataclasses import dataclass
from typing import Any

from . import wire

_WHOLE_SENTENCE = re.compile(r"\S \S+[.!?:]\Z")
_NEW_SENTENCE = re.compile(r"[A-Z*#]\S* ")


@dataclass(frozen=True)
class Chunk:
    text: str
    begins_message: bool = False
    restarts: bool = False
    """The model's answer broke off and begins again, so this chunk replaces the text before it."""


class ChunkJoiner:
    def __init__(self) -> None:
        self.drops_repeats = False
        """The text is the output of a command, which some programs send again as a message of its own."""
        self._previous = ""
        self._message = ""
        self._ids_group = False
        """Some message id has come twice. Until then, each chunk may have an id of its own."""
        self._last = ""
        self._half = ""
        """The first half of a surrogate pair, whose second half is in the next chunk."""

    def read(self, update: Any) -> Chunk | None:
        """Return the text of an `agent_message_chunk`, or None if it has none."""
        restarts = wire.dig(update, "_meta", "reset") is True
        text = self._pair(_text_of(wire.dig(update, "content")), restarts)
        if not text and not restarts:
            return None
        message, before = wire.identifier(update, "messageId"), self._message
        if self.drops_repeats and self._repeats(text) and message != before and not restarts:
            return None
        last, self._last = self._last, text[-100:]
        self._message = message or before
        self._ids_group |= bool(message) and message == before
        if message == before or not last:
            return Chunk(text, restarts=restarts)
        if message and (self._ids_group or not before):
            return Chunk(text, begins_message=True, restarts=restarts)
        # Text without an id after text with one is the program's own, and must not replace the model's.
        is_apart = _NEW_SENTENCE.match(text) and (self._ids_group or _WHOLE_SENTENCE.search(last))
        return Chunk(f"\n\n{text}" if is_apart else text, restarts=restarts)

    def end_passage(self) -> None:
        self._last = self._half = self._previous = ""

    def _repeats(self, text: str) -> bool:
        """A word or two may well come twice from a model whose every chunk has an id of its own."""
        previous, self._previous = self._previous, text.strip()
        return previous == self._previous and len(previous.split(maxsplit=2)) > 2

    def _pair(self, text: str, restarts: bool) -> str:
        """A program that counts in UTF-16 may cut a chunk in the middle of an emoji."""
        text = text if restarts else self._half + text
        self._half = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        whole = text.removesuffix(self._half)
        return whole.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _text_of(content: Any) -> str:
    """The protocol wants one content block, but some programs send a list of them, or a bare string."""
    blocks = content if isinstance(content, list) else [content]
    return "".join(block if isinstance(block, str) else wire.block_text(block) for block in blocks)
