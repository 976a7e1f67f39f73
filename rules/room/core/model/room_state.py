"""A room's state holds its open work, and a bounded amount of what has finished.

Older tasks and removed members are in the room's archive, on disk. The methods that change the state are for
event handlers alone.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.chief import ROOM, how_to_fill
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Tally
from cosd.protocol.operation import Caller, Role
from cosd.protocol.values import Message, Settings, Who, Worktree
from cosd.protocol.views import Presence
from cosd.rules.archive import ArchiveTable
from cosd.rules.decisions import Context
from cosd.rules.names import canonical, one_line
from cosd.rules.stream import Stream

from .members import Member, Wait, WaitKind, wait_key
from .task import Task

FINISHED_TASKS_KEPT = 100


class Abandoned(Struct, frozen=True):
    """This delivery has ended, but the things that it waited for have yet to be cancelled."""

    member: str
    delivery: str
    reason: str


class FailedWork(Struct, frozen=True):
    """A member failed at this message. The whole message is kept, so that it can be sent again."""

    member: Who
    message: Message


class OpenFailure(Struct):
    """One ask with the topic `failure` or `cannot-run` stands for these members and this work."""

    members: dict[str, None] = {}
    """This is an ordered set of members' ids."""
    work: list[FailedWork] = []


class Room(Stream):
    """This is the core's part of a room's state. A feature reaches its own with `FeatureState.of(room)`."""

    name: str
    prefix: str
    """The codes of the room's asks begin with these letters."""
    folder: str | None = None
    goal: str = ""
    overrides: dict[str, Any] = {}
    """The owner has changed these settings for this room. `settings` lays them over the defaults."""
    closed: bool = False
    """The owner has closed the room. It opens again when a member is invited or restored."""
    used: Tally = Tally()
    """This is the usage of all the room's rounds that have ended or were interrupted."""

    # The roster.
    members: dict[str, Member] = {}
    """The key is the member's id, which stays the same when the member is renamed."""
    transient: list[str] = []
    """These are the ids of the members in `former` that are kept only until enough others have followed."""
    ids: dict[str, str] = {}
    """This maps the name of each present member to its id."""
    coordinator: str | None = None
    """This is the id of the member that gets the messages which name no recipient."""
    revision: int = 0
    """This counts the roster's changes, so that a command made for an older roster can be refused."""

    # Messages.
    messages: dict[str, Message] = {}
    """A message stays here as long as any of its deliveries is open."""
    backlog_chars: int = 0
    """This is the total length of the texts in `messages`, for which there is a limit."""
    past_limit: dict[str, int] = {}
    """This maps the id of each message that the hop limit holds to the message's task."""
    abandoned: list[Abandoned] = []
    """`waiting.cancel_abandoned` empties this list before the decision that filled it is over."""

    # Tasks.
    tasks: dict[int, Task] = {}
    """These are the open tasks, by number."""
    finished_tasks: dict[int, Task] = {}
    """These tasks finished most recently, and the others are in the archive. New work opens either again."""
    last_task: int = 0
    """This is the highest number that a task has had."""
    hint: int | None = None
    """The owner's next message joins this task, unless it names another."""
    hint_new: bool = False
    """The owner's next message starts a new task, unless it is sent with a task's number."""

    # What the room keeps beside some of its asks. The key is the ask's code.
    card_hops: dict[str, int] = {}
    """For each open question card, this is the hop of the round that asked."""
    held_asks: dict[str, list[str]] = {}
    """This maps the id of a held message to the codes of the asks about it."""
    failures: dict[str, OpenFailure] = {}

    @property
    def is_chiefs(self) -> bool:
        """Return whether this is the reserved room in which the Chief runs."""
        return self.name == ROOM

    @property
    def former(self) -> ArchiveTable[Member]:
        """Return the removed members by id, in the order of their removal. The owner can restore them."""
        return ArchiveTable(self.archive, "members", Member)

    @property
    def edited(self) -> ArchiveTable[str]:
        """Return the id of each edited message's replacement, by the id of the edited message."""
        return ArchiveTable(self.archive, "edits", str)

    @property
    def _archived_tasks(self) -> ArchiveTable[Task]:
        return ArchiveTable(self.archive, "tasks", Task)

    def settings(self, context: Context) -> Settings:
        return replace(context.defaults, **self.overrides) if self.overrides else context.defaults

    def retain_task(self, number: int, text: str, count: int = 1) -> Task:
        """Count `count` more things that keep a task open. Each needs a `release_task` when it ends.

        A finished task opens again. An unknown task is created, and takes its title from `text`.
        """
        task = self.tasks.get(number)
        if task is None:
            earlier = self.finished_tasks.pop(number, None) or self._take_archived(number)
            task = self.tasks[number] = earlier or Task(number, one_line(text))
            self.last_task = max(self.last_task, number)
        task.open += count
        return task

    def release_task(self, number: int) -> None:
        """Count one thing less that keeps a task open. The task finishes when none is left."""
        self.tasks[number].open -= 1
        if not self.tasks[number].open:
            self._add_finished(self.tasks.pop(number))

    def recall_task(self, number: int) -> Task | None:
        """Return a task in order to change it. An archived task joins the recently finished tasks again."""
        task = self.tasks.get(number) or self.finished_tasks.get(number)
        if task is None and (task := self._take_archived(number)):
            self._add_finished(task)
        return task

    def _add_finished(self, task: Task) -> None:
        self.finished_tasks[task.number] = task
        if len(self.finished_tasks) > FINISHED_TASKS_KEPT:
            oldest = next(iter(self.finished_tasks))
            self._archived_tasks.put(oldest, self.finished_tasks.pop(oldest))
            self.task_archived(oldest)

    def _take_archived(self, number: int) -> Task | None:
        task = self._archived_tasks.take(number) if number <= self.last_task else None
        if task:
            self.task_recalled(number)
        return task

    def task_archived(self, number: int) -> None:
        """The class that holds the features' state overrides this method, to tell the features."""

    def task_recalled(self, number: int) -> None:
        """The class that holds the features' state overrides this method, to tell the features."""

    def is_stopped(self, number: int) -> bool:
        task = self.task(number)
        return task is not None and task.stopped

    def recipients(self, message: Message) -> list[Member]:
        """Return the members whose delivery of this message is still open."""
        members = (self.members.get(who.id) for who in message.to)
        return [member for member in members if member and message.id in member.deliveries]

    def has_recipient(self, message: Message) -> bool:
        """Say whether any delivery of this message is open. The last recipient's usually ends last."""
        members = (self.members.get(who.id) for who in reversed(message.to))
        return any(member and message.id in member.deliveries for member in members)

    def work_of(self, member: Member, message: str) -> str:
        """Return the id of the member's open delivery that a message continues, or else the message's id."""
        continued = self.messages[message].continues
        return continued if continued in member.deliveries else message

    def current_work(self, member: Member) -> str:
        """Return the id of the work that the member's round is for, or "" if no round is running."""
        return self.work_of(member, member.round.deliveries[-1]) if member.round else ""

    def running_work(self, member: Member) -> list[Message]:
        """Return the messages of the member's round, and the messages that those continue."""
        running = member.round.deliveries if member.round else []
        work = [*(self.work_of(member, each) for each in running), *running]
        return [self.messages[each] for each in dict.fromkeys(work)]

    def begin_wait(self, member: Member, kind: WaitKind, id: str, task: int) -> None:
        """Make a delivery wait for a thing that the member has just started in this task.

        That delivery is the work of the running round if that is in the task, and otherwise the member's
        first waiting delivery in the task. Nothing waits for a thing that was started outside a round.
        """
        if member.round is None:
            return
        for work in (self.current_work(member), *member.waiting):
            if self.messages[work].task == task:
                member.add_wait(Wait(kind, id, work))
                member.deliveries[work].has_waited = True
                return

    def end_wait(self, member_id: str, kind: WaitKind, id: str) -> None:
        """Drop a wait, if the member and the wait still exist."""
        if (member := self.members.get(member_id)) and member.waits:
            member.drop_wait(wait_key(kind, id))

    def acting_coordinator(self) -> Member | None:
        """Return the coordinator, unless there is none or it is being removed."""
        coordinator = self.members.get(self.coordinator or "")
        return coordinator if coordinator and not coordinator.leaving else None

    def next_id(self) -> str:
        """Return the id for the message or reply in the next event. Yield no other event before that one."""
        return f"m{self.version + 1}"

    def task(self, number: int) -> Task | None:
        """Return a task of any age in order to read it, or None if no task has this number."""
        if task := self.tasks.get(number) or self.finished_tasks.get(number):
            return task
        return self._archived_tasks.get(number) if 0 < number <= self.last_task else None

    def member(self, name: str) -> Member:
        """Return the present member with this name or id, or refuse the name."""
        if member := self.members.get(self.ids.get(canonical(name), name)):
            return member
        raise self.no_member(name)

    def present_or_former(self, name: str) -> Member:
        """Return the present member with this name or id, or else the latest such member that was removed."""
        try:
            return self.member(name)
        except CosdError:
            if removed := self.former_called(name):
                return removed[-1]
            raise

    def former_called(self, name: str) -> list[Member]:
        """Return the removed members with this name or id, in the order of their removal."""
        wanted = canonical(name)
        if member := self.former.get(wanted):
            return [member]
        return [member for member in self.former.values() if member.name == wanted]

    def no_member(self, name: str) -> CosdError:
        members = f"Members: {', '.join(self.ids)}." if self.ids else ""
        if removed := self.former_called(name):
            former = removed[-1].name
            advice = f"`cos restore {former}` brings it back. {members}".rstrip()
            return CosdError(Code.NOT_FOUND, f"{former} was removed from this room. {advice}")
        known = members or f"The room has no members: {how_to_fill(self.name)}"
        return CosdError(Code.NOT_FOUND, f'No member is called "{name[:80]}" in this room. {known}')

    def calling_member(self, caller: Caller) -> Member | None:
        """Return the member that is calling, or None for the owner. A removed member is refused."""
        if caller.role is Role.OWNER:
            return None
        member = self.members.get(caller.id)
        if member is None or member.leaving:
            raise CosdError(
                Code.FORBIDDEN,
                f"You were removed from this room, and {caller.evidence}. "
                "The owner can bring you back with `cos restore`.",
            )
        return member

    def member_for_bridge(self, bridge: Caller) -> Member:
        """Return the member whose bridge is calling. The bridge of a launch that has ended is refused."""
        member = self.members.get(bridge.id)
        if member is None or member.epoch != bridge.epoch or member.presence is Presence.DOWN:
            raise CosdError(Code.STALE, "This launch has ended. Exit.")
        return member

    def worktree_of(self, who: Who) -> Worktree | None:
        member = self.members.get(who.id) or self.former.get(who.id)
        return member.launch.worktree if member else None

    def name_of(self, who: Who) -> str:
        """Return a party's present name, which may differ from the name that an older message has for it."""
        member = self.members.get(who.id)
        return member.name if member else who.name
