"""Tells the room what the agent offers and how it is set, within the limits and without repeats."""

import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec

from cosd.protocol import offers
from cosd.protocol.errors import CosdError
from cosd.protocol.link import Link
from cosd.protocol.offers import AgentCommand, OfferedValue
from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.values import ContextUse

from .output import clean

T = TypeVar("T", AgentCommand, OfferedValue)


class AgentReporter:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._sent: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._context: ContextUse | None = None
        self._context_in_flight: ContextUse | None = None

    def send(self, report: ReportAgent) -> None:
        """Send the parts of a report that differ from what was last sent."""
        parts = msgspec.structs.asdict(report).items()
        if changed := {part: value for part, value in parts if value not in (None, self._sent.get(part))}:
            self._sent |= changed
            self._link.send(ReportAgent(**changed), lambda error: self._sent.clear() if error else None)

    def send_context(self, use: ContextUse) -> None:
        """Only one figure is on its way at a time, so a flood of them cannot hold up the round's result."""
        with self._lock:
            if use != self._context:
                self._context = use
                if self._context_in_flight is None:
                    self._send_latest_context()

    def _send_latest_context(self) -> None:
        self._context_in_flight = self._context
        self._link.send(ReportAgent(context=self._context), self._on_context_answered)

    def _on_context_answered(self, error: CosdError | None) -> None:
        with self._lock:
            if self._context == self._context_in_flight:
                self._context_in_flight = None
            else:
                self._send_latest_context()

    def when_delivered(self, then: Callable[[], None]) -> None:
        """Call `then`, on the link's thread, once the room has answered every report so far."""
        self._link.send(ReportAgent(), lambda error: then())


def is_name(text: str) -> bool:
    """Whether the text can be reported whole, as the name of a command or a value must be."""
    return 0 < len(text) <= offers.NAME_CHARS and text.isprintable()


def short(text: str) -> str:
    """Return a label, a description or a hint as one line within the limit."""
    line = " ".join(clean(text[: 10 * offers.DESCRIPTION_CHARS]).split())
    return line if len(line) <= offers.DESCRIPTION_CHARS else f"{line[: offers.DESCRIPTION_CHARS - 1]}…"


def fitted(entries: Iterable[T]) -> tuple[T, ...]:
    """Fit a list into its limit. Its descriptions go first, and then its last entries."""
    listed = list(entries)[: offers.ENTRIES]
    if len(msgspec.json.encode(listed)) > offers.LIST_BYTES:
        listed = [msgspec.structs.replace(each, description="") for each in listed]
    size = len(msgspec.json.encode(listed))
    while size > offers.LIST_BYTES:
        size -= len(msgspec.json.encode(listed.pop())) + len(",")
    return tuple(listed)
