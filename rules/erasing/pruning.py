"""Works out which texts `cos prune` takes, and takes them out of an event.

Only words go. Every event stays, with its ids, outcome and usage, and so does every ask with its answer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from cosd.protocol import addresses
from cosd.protocol.events import chief, launch, sessions
from cosd.protocol.events import help as help_events
from cosd.protocol.events import room as events
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.help import events as thread_events
from cosd.rules.room.features.pulls import events as pull_events
from cosd.rules.room.features.review import events as review_events
from cosd.rules.stream import Record, Stream

from .scrubbing import FORGOTTEN, blank

PRUNED = "[pruned]"

_WORDS = frozenset(
    "text note asked title arguments summary reply news facts sent prompt file_name excerpt log notes".split()
)

_OF_A_TASK = (events.RoundEnded, events.BackgroundReplied, events.DeliveryWaiting)
_OF_A_ROUND = (events.ToolCalled, events.Remarked)
_REPEATING = (
    events.MemberTold,
    events.JudgementSought,
    events.PhoneReplyQueued,
    thread_events.HelpRequested,
    thread_events.HelpNewsReceived,
    thread_events.HelpAnswered,
    help_events.ThreadOpened,
    help_events.ThreadMoved,
    review_events.CommentOpened,
    review_events.CommentNoted,
    review_events.CommentResolved,
    pull_events.IssueTaskBegan,
    pull_events.PushRequested,
    pull_events.ForgeJobBegan,
    pull_events.PushPrepared,
    pull_events.PullMoved,
    pull_events.PullSeen,
    pull_events.MergeRefused,
    pull_events.CommentsPassedOver,
    pull_events.ForgeAnswerQueued,
    chief.NoticeRaised,
    chief.NoticesSent,
    chief.RelayQuestioned,
    chief.ReplyAwaited,
    chief.QuestionHeard,
    launch.LaunchEnded,
    sessions.TurnMoved,
    sessions.PendingDeliveryQueued,
    sessions.PendingDeliveryPushed,
    sessions.PendingDeliveryEnded,
    sessions.WaitBegan,
    sessions.WaitReplied,
    sessions.WaitEnded,
)
"""These events belong to no task, but repeat a conversation. Their texts go if the state lacks them."""


class Pruner:
    """Prunes one stream. `state` is its present state, and `records` are all of its events."""

    def __init__(self, state: Stream, records: Iterable[Record], before: float) -> None:
        self.count = 0
        self._in_use = _texts_in_use(state)
        self._repeating: set[int] = set()
        history = _TaskHistory()
        for record in records:
            history.add(record)
            if record.at.wall < before and isinstance(record.event, _REPEATING):
                self._repeating.add(record.version)
        is_open = _open_tasks(state) if isinstance(state, Room) else set()
        tasks = {task for task, at in history.active_at.items() if at < before} - is_open
        self._tasks = {version: task for task in tasks for version in history.versions[task]}
        self.tasks: set[int] = set()
        """These tasks have lost a text so far."""
        self.rounds = [each for task in tasks for each in history.rounds[task]]
        """Each is a member's id, and the id of a round whose files may go."""
        in_kept_tasks = {each for task in history.files.keys() - tasks for each in history.files[task]}
        self.files = sorted({each for task in tasks for each in history.files[task]} - in_kept_tasks)
        """These are the ids of the attached files that only the pruned tasks have."""
        in_kept_rounds = {
            member for task in history.rounds.keys() - tasks for member, _ in history.rounds[task]
        }
        self.members = [
            member
            for member, at in history.removed_at.items()
            if at < before and member not in in_kept_rounds
        ]
        """These members were removed long ago."""

    def event(self, version: int, body: bytes) -> bytes:
        task = self._tasks.get(version)
        if task is None and version not in self._repeating:
            return body

        def prune(text: str) -> str:
            if text in (PRUNED, FORGOTTEN) or (task is None and text in self._in_use):
                return text
            self.count += 1
            return PRUNED

        before = self.count
        pruned = blank(msgspec.json.decode(body), _WORDS, prune)
        if self.count == before:
            return body
        self.tasks.update([task] if task else [])
        return msgspec.json.encode(pruned)


class _TaskHistory:
    """Files a room's conversation and its rounds under their tasks."""

    def __init__(self) -> None:
        self.active_at: dict[int, float] = {}
        self.versions: dict[int, list[int]] = defaultdict(list)
        self.rounds: dict[int, list[tuple[str, str]]] = defaultdict(list)
        self.files: dict[int, list[str]] = defaultdict(list)
        self.removed_at: dict[str, float] = {}
        self._task_of_message: dict[str, int] = {}
        self._task_of_member: dict[str, int] = {}

    def add(self, record: Record) -> None:
        version, at, event = record
        task = None
        if isinstance(event, events.MessageSent):
            task = self._task_of_message[event.message.id] = event.message.task
            self.files[task] += [file.id for file in event.message.files]
        elif isinstance(event, _OF_A_TASK):
            task = event.task
        elif isinstance(event, _OF_A_ROUND):
            task = self._task_of_member.get(event.member.id)
        elif isinstance(event, events.RoundStarted):
            started = self._task_of_member[event.member] = self._task_of_message[event.messages[-1]]
            self.rounds[started].append((event.member, f"r{version}"))
        elif isinstance(event, events.DeliveryEnded):
            self.active_at[event.task] = at.wall
        elif isinstance(event, events.MemberRemoved):
            self.removed_at[event.member.id] = at.wall
        elif isinstance(event, events.MemberRestored):
            self.removed_at.pop(event.member.id, None)
        if task is not None:
            self.active_at[task] = at.wall
            self.versions[task].append(version)


def _open_tasks(room: Room) -> set[int]:
    """A task whose failed work can still be retried counts as open, as does one with any other ask."""
    failed = (work.message.task for failure in room.failures.values() for work in failure.work)
    return {*room.tasks, *failed, *(ask.task for ask in room.asks.values() if ask.task)}


def _texts_in_use(state: Stream) -> set[str]:
    """The guard's list of past notices is only history. A notice that has yet to be sent is in use."""
    fields = msgspec.to_builtins(state)
    if state.address == addresses.CHIEF_GUARD:
        fields.pop("notices", None)
    return set(_strings(fields))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
