"""Decides which of a stream's outbox messages to send now: one at a time per lane, with back-off.

The messages themselves are in the stream's state and in the journal. This module tracks this run's attempts.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from cosd.protocol import backoff
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.rules.stream import OutboxMessage, earliest

from .bus_queue import ActorResponse, Send, envelope

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 30.0

_GIVEN_UP = CosdError(Code.FAILED, "It kept failing inside cosd, and the owner gave it up.")


@dataclass
class _SendState:
    tries: int = 0
    retry_at: float | None = None
    """The retry time is None while the message waits for its answer, or is set aside."""
    message: OutboxMessage | None = None
    failures: int = 0
    bugs: int = 0
    """These failures were not transient."""
    given_up: int = 0
    """This counts the attempts to end the message, since the owner gave it up."""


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
                again = send.tries > 0 or message.version <= self._loaded_version
                self._sends[message.id] = replace(send, message=message, tries=send.tries + 1, retry_at=None)
                yield envelope(
                    self._sender, Address(message.to), message.op, message.args, id=message.id, again=again
                )

    def retry_later(self, message_id: str, awake: float) -> None:
        send = self._sends.setdefault(message_id, _SendState(tries=1))
        send.retry_at = awake + backoff.exponential(
            send.tries - 1, first=FIRST_RETRY_SECONDS, longest=LONGEST_RETRY_SECONDS
        )

    def failed(self, message_id: str, awake: float, *, is_bug: bool) -> tuple[int, int]:
        """Plan the next try. Return how often the message has failed, and how often because of a bug."""
        self.retry_later(message_id, awake)
        send = self._sends[message_id]
        send.failures += 1
        send.bugs += is_bug
        return send.failures, send.bugs

    def sent(self, message_id: str) -> OutboxMessage | None:
        """Return the message with this id, if this run has sent it and has not yet stored its answer."""
        return self._sends[message_id].message if message_id in self._sends else None

    def hold(self, message_id: str) -> None:
        """Send a message no more until `resume` is called. The messages behind it in its lane wait too."""
        self._sends.setdefault(message_id, _SendState(tries=1)).retry_at = None

    def resume(self, message_id: str, awake: float) -> None:
        if message_id in self._sends:
            self._sends[message_id] = _SendState(1, awake, self._sends[message_id].message)

    def give_up(self, message_id: str) -> ActorResponse:
        """Return the response that ends a message as failed."""
        self.hold(message_id)
        self._sends[message_id].given_up += 1
        return ActorResponse(message_id, None, _GIVEN_UP)

    def times_given_up(self, message_id: str) -> int:
        return self._sends[message_id].given_up if message_id in self._sends else 0

    def forget(self, message_id: str) -> None:
        self._sends.pop(message_id, None)

    def next_retry(self) -> float | None:
        return earliest(send.retry_at for send in self._sends.values()) if self._sends else None
