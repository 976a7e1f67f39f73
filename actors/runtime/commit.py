"""A stream's commits on their way to the disk, with the replies and pushes that wait for each."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Generic

import msgspec
from msgspec import Struct, field

from cosd.protocol.addresses import Address
from cosd.protocol.errors import CosdError
from cosd.protocol.views import Time
from cosd.rules.dispatch import DeferredRead
from cosd.rules.stream import Deadlines, DecidedChanges, Rules, S
from cosd.system.storage.database import Append, IdempotencyRecord, Schedule, Snapshot

from .actor import Request
from .bus_queue import ActorResponse, BusMessage
from .event_store import EventStore

Result = bytes | CosdError | DeferredRead[Any]

_encode = msgspec.json.encode


class CommitKind(Enum):
    """Only messages of one kind share a commit.

    A full disk refuses a whole commit, and it must refuse neither a read nor an essential command.
    """

    READ = auto()
    ORDINARY = auto()
    ESSENTIAL = auto()


def commit_kind(message: Request | ActorResponse) -> CommitKind:
    if isinstance(message, ActorResponse) or message.op.spec.essential:
        return CommitKind.ESSENTIAL
    return CommitKind.READ if message.op.spec.read else CommitKind.ORDINARY


class Commit(Struct):
    """The changes that some messages led to, and everything that must wait until those are on disk."""

    version: int
    """The stream's version before the changes while this is a draft, and after them once it is queued."""
    changes: DecidedChanges = field(default_factory=lambda: DecidedChanges([], []))
    receipts: list[IdempotencyRecord] = []
    answered_outbox_ids: list[str] = []
    pushes: list[BusMessage] = []
    answers: list[tuple[Request, Result]] = []
    snapshot: Snapshot | None = None


class CommitQueue(Generic[S]):
    """Writes a stream's commits, and keeps each until the Journal has reported on it."""

    def __init__(
        self, address: Address, rules: Rules[S], event_store: EventStore[S], write: Callable[[Append], None]
    ) -> None:
        self._address = address
        self._rules = rules
        self._event_store = event_store
        self._write = write
        self._schedule: Schedule | None = None
        """The schedule that was written last, if it is known."""
        self.pending: deque[Commit] = deque()
        """The oldest commit is first. The Journal reports in the same order."""
        self.committed_version = 0

    def reset(self, loaded_version: int) -> None:
        """Start again from a state that was just loaded from the journal."""
        self.committed_version = loaded_version
        self._schedule = None

    def write(self, draft: Commit, state: S, deadlines: Deadlines, now: Time, kind: CommitKind) -> None:
        """Queue a draft whose events have been applied to `state`."""
        events, projection_rows = draft.changes
        event_rows = [(self._rules.reference(event), _encode(event)) for event in events]
        schedule = Schedule(*deadlines, bool(state.outbox))
        draft.snapshot = self._event_store.snapshot_if_due(state, sum(len(body) for _, body in event_rows))
        append = Append(
            self._address,
            draft.version,
            now,
            event_rows,
            draft.receipts,
            [(name, key, None if value is None else _encode(value)) for name, key, value in projection_rows],
            None if schedule == self._schedule else schedule,
            draft.snapshot,
            kind is CommitKind.ESSENTIAL,
            self._event_store.outbox_changes(state),
        )
        draft.version = state.version
        self._schedule = schedule
        self.pending.append(draft)
        self._write(append)
