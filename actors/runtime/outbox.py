"""Decides which of a stream's outbox messages to send now: one at a time per lane, with back-off.

The messages themselves are in the stream's state and in the journal. This module tracks this run's attempts.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cosd.protocol import backoff
from cosd.protocol.addresses import Address
from cosd.rules.stream import OutboxMessage, earliest

from .bus_queue import Send, envelope

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 30.0


@dataclass
class _SendState:
    tries: int = 0
    retry_at: float | None = None
    """The retry time is None while the message waits for its answer."""


class Outbox:
    def __init__(self, sender: Address, loaded_version: int) -> None:
        self._sender = sender
        self._loaded_version = loaded_version
        """An earlier run may have sent the messages up to this version."""
        self._sends: dict[str, _SendState] = {}

    def take_due(self, messages: Iterable[OutboxMessage], committed: int, awake: float) -> Iterator[Send]:
        """Yield an envelope for each message that is first in its lane, on disk, and due to be sent."""
        first_in_lane: dict[tuple[str, str], OutboxMessage] = {}
        for message in messages:
            first_in_lane.setdefault((message.to, message.lane), message)
        for message in first_in_lane.values():
            send = self._sends.get(message.id) or _SendState(retry_at=awake)
            if message.version <= committed and send.retry_at is not None and send.retry_at <= awake:
                self._sends[message.id] = _SendState(send.tries + 1)
                again = send.tries > 0 or message.version <= self._loaded_version
                yield envelope(
                    self._sender, Address(message.to), message.op, message.args, id=message.id, again=again
                )

    def retry_later(self, message_id: str, awake: float) -> None:
        send = self._sends.setdefault(message_id, _SendState(tries=1))
        send.retry_at = awake + backoff.exponential(
            send.tries - 1, first=FIRST_RETRY_SECONDS, longest=LONGEST_RETRY_SECONDS
        )

    def forget(self, message_id: str) -> None:
        self._sends.pop(message_id, None)

    def next_retry(self) -> float | None:
        return earliest(send.retry_at for send in self._sends.values()) if self._sends else None
