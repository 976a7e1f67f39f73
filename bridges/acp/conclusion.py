"""Judges whether a prompt that the program answered without an error has finished its work."""

import re
from typing import Any

from cosd.bridges.common.output import bounded

from . import wire

_CUT_OFF = {
    "max_tokens": "The agent ran out of tokens; any output is partial.",
    "max_turn_requests": "The agent reached its limit of requests in a turn; any output is partial.",
    "refusal": "The model refused to go on.",
    "cancelled": "The agent stopped by itself; any output is partial.",
}
_SOUNDS_CUT_OFF = re.compile(
    r"error|fail|abort|cancel|interrupt|time.?out|timed|length|max|limit|exceed|trunc|incomplete"
    r"|block|filter|safety|refus|recitation",
    re.IGNORECASE,
)
"""Some programs pass on their vendor's reason to stop, such as content_filter, in place of the protocol's."""


class AnswerCheck:
    """Follows one prompt's updates. A program that says `end_turn` regardless gets a subclass."""

    def __init__(self) -> None:
        self._notice = ""

    def on_update(self, update: Any) -> None:
        if wire.text(update, "sessionUpdate") == "notice":
            parts = (wire.text(update, "title"), wire.text(update, "description"))
            self._notice = bounded(": ".join(filter(None, parts)), 2000)

    def on_retry(self, reason: str) -> None:
        """Note that the program repeats a request."""

    def why_unfinished(self, stop: str, *, empty: bool) -> str | None:
        """Return why a round is not done. `empty` says that an answer was due, and nothing came."""
        if stop in _CUT_OFF:
            reason = _CUT_OFF[stop]
        elif _SOUNDS_CUT_OFF.search(stop):
            reason = f'The agent gave "{bounded(stop, 200)}" as its reason to stop; any output is partial.'
        elif empty:
            reason = "The agent ended its turn with no answer and no tool call."
        else:
            return None
        return f"{reason} Its last notice was: {self._notice}" if self._notice else reason
