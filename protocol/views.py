"""Results. Every field is always present, and later releases only add fields."""

from enum import StrEnum
from typing import Literal

from msgspec import field

from .fleet import CapView, ClaimView, LandingView, LimitView, Tally
from .plans import PlanView
from .threads import ThreadView
from .values import Ask, BranchSummary, MemberKind, MemberState, Outcome, Usage, View, Worktree


class Presence(StrEnum):
    """Where a member's bridge is."""

    DOWN = "down"
    STARTING = "starting"
    UP = "up"
    STOPPING = "stopping"


class TaskStatus(StrEnum):
    STOPPED = "stopped"
    ATTENTION = "attention"
    RUNNING = "running"
    FAILED = "failed"
    DONE = "done"


class Delivered(View, frozen=True):
    """What became of a message for one recipient."""

    member: str
    state: Literal["running", "queued", "held", "steering", "interrupting", "waits-for-typing", "failed"]


class Receipt(View, frozen=True):
    id: str
    task: int
    status: Literal["sent", "pending-confirm"]
    deliveries: tuple[Delivered, ...]
    reason: str = ""
    """Why it is held."""
    hint: str = ""
    """For a member: advice, if the message looks like a usual mistake."""
    cancelled: tuple[str, ...] = ()
    """The interrupted messages that this one has cancelled."""


class Invited(View, frozen=True):
    name: str
    id: str
    room: str
    coordinator: bool
    first_task: Receipt | None = None


class Joined(View, frozen=True):
    name: str
    id: str
    room: str
    epoch: int


class Cancelled(View, frozen=True):
    name: str
    id: str
    round: str


class WorkView(View, frozen=True):
    """One open delivery of a member's."""

    message: str
    task: int
    sender: str
    title: str
    state: str
    """running, waiting, uncertain or queued."""
    since: float
    """When the member began it; for a queued one, when it was sent."""
    waits_for: tuple[str, ...]


class MemberView(View, frozen=True):
    name: str
    id: str
    kind: MemberKind
    agent: str | None
    role: str
    cwd: str
    model: str | None
    effort: str | None
    mode: str | None
    coordinator: bool
    state: MemberState
    state_reason: str
    presence: Presence
    removed: bool
    trouble: str
    """Why its last launch failed, if it did."""
    round: str | None
    task: int | None
    since: float
    """When its round began, or else when it last did anything."""
    queued: int
    waits_for: tuple[str, ...]
    """The members that owe it a report, the rooms that owe it help, and its open chats."""
    held_reports: int
    """Reports for it that wait for the others."""
    preset: str | None
    session: str | None
    """Of an attached member."""
    rounds: int
    usage: Usage | None
    worktree: Worktree | None
    limit: LimitView | None
    """While it waits for a usage limit to pass."""
    on: str | None
    """The address of its machine or cluster, unless it runs on the daemon's."""
    unreachable: bool
    work: tuple[WorkView, ...] = ()
    """What it has begun, up to 20, and the first three in its queue."""


class TaskView(View, frozen=True):
    number: int
    title: str
    status: TaskStatus
    request: str | None = None
    """The id of the owner's message that began it."""


class RoomStatus(View, frozen=True):
    room: str
    members: tuple[MemberView, ...]
    tasks: tuple[TaskView, ...]
    """The open tasks and the latest finished ones, oldest first."""
    asks: tuple[Ask, ...]
    cursor: int
    """Pass it to `room.log` as `after` to read on from this moment."""
    goal: str
    paused: bool
    closed: bool
    revision: int
    """Changes whenever the roster or the coordinator does."""
    plan: PlanView | None
    """The unfinished one, without its evidence."""
    threads: tuple[ThreadView, ...]
    """The open help threads that this room began."""
    links: dict[str, str]
    """The titles of the outside sessions that are linked to it, by id."""
    landings: tuple[LandingView, ...]
    """The open ones, in order."""
    claims: tuple[ClaimView, ...]
    caps: tuple[CapView, ...]


class TaskList(View, frozen=True):
    tasks: tuple[TaskView, ...]
    hint: int | None
    hint_new: bool = False
    """The owner's next message starts a task."""


class Paused(View, frozen=True):
    room: str
    paused: bool
    held: int
    """Messages that now wait for the owner."""
    interrupted: tuple[str, ...]
    """The members whose work the pause has stopped, or that now go on."""


class Released(View, frozen=True):
    reports: int


class Withdrawn(View, frozen=True):
    id: str
    members: tuple[str, ...]
    """Those who will not get it."""
    stopped: tuple[str, ...] = ()
    """Those who had begun, and whose work on it is cancelled."""


class HelpReceipt(View, frozen=True):
    help: str
    """The thread's id."""
    room: str
    status: Literal["sent", "pending-confirm", "answered"]
    reason: str = ""


class CardStatus(View, frozen=True):
    code: str
    round: str | None
    open: bool
    answer: str | None = None
    hint: str = ""
    """Advice, if the member had asked this before or has other questions open."""


class Reply(View, frozen=True):
    """One ending within a task."""

    id: str
    member: str
    to: str
    outcome: Outcome
    text: str
    error: str
    buttons: tuple[str, ...] = ()
    waits_for: tuple[str, ...] = ()
    """If there is any, this was an interim reply, and the member's work went on."""


class Progress(View, frozen=True):
    """How a task, or one message of it, stands."""

    id: str | None
    task: int
    status: TaskStatus
    finished: bool
    replies: tuple[Reply, ...]
    """Oldest first; empty until `finished`, unless asked for."""
    asks: tuple[Ask, ...]


class Entry(View, frozen=True):
    """One line of a room's timeline."""

    id: str
    sender: str = field(name="from")
    to: tuple[str, ...]
    kind: str
    text: str
    at: float
    task: int | None = None
    outcome: str | None = None
    detail: str = ""
    """A failure's reason, a tool call's arguments, an ask's code, or the questions of a card's answer."""
    buttons: tuple[str, ...] = ()
    """Two labels that the Chief offers. They approve nothing that the daemon did not ask."""
    waits_for: tuple[str, ...] = ()
    """Of an interim reply: what its member still waited for."""
    changes: BranchSummary | None = None
    """Of a report from a worktree."""


class Page(View, frozen=True):
    entries: tuple[Entry, ...]
    cursor: int
    more: bool
    end: int
    """The room's latest event."""


class Hit(View, frozen=True):
    room: str
    entry: Entry
    """Its text is the part round the first match."""


class Hits(View, frozen=True):
    hits: tuple[Hit, ...]
    """Newest first."""
    more: bool
    pending: int
    """Events that are not indexed yet. Ask again for those."""


class Digest(View, frozen=True):
    """What happened in a room since a time, what it cost, and what waits."""

    room: str
    since: float
    """Later than was asked, if there was too much to read."""
    tasks: tuple[TaskView, ...]
    """Those that were worked on, and those that are open."""
    replies: dict[int, str]
    """The start of the last reply in each task."""
    events: tuple[Entry, ...]
    """Failures, landings, limits, caps and the plan's moves, oldest first."""
    total: Tally
    members: dict[str, Tally]
    status: RoomStatus


class DeliveryView(View, frozen=True):
    member: str
    state: str
    """queued, held, suspended, running, waiting or uncertain; or how it ended."""
    waits_for: tuple[str, ...] = ()


class Reading(View, frozen=True):
    """Text for a model to read."""

    text: str


class Place(View, frozen=True):
    """A room in the directory."""

    name: str
    folder: str | None
    """The repository or folder whose default room it is."""
    prefix: str
    """The letters that begin the codes of its asks."""


class Answered(View, frozen=True):
    code: str
    answer: str
    ending: str


class DaemonStatus(View, frozen=True):
    pid: int
    version: str
    home: str
    socket: str
    started_at: float
    clock: str
    bridges: int
    problems: tuple[str, ...]


class Identity(View, frozen=True):
    role: str
    member: str | None
    room: str | None
    evidence: str
    session: str | None


class Tokens(View, frozen=True):
    member: str
    bridge: str


class Ticket(View, frozen=True):
    ticket: str
    token: str
    """The console's own. Whatever is sent with it is the owner's, at the level of a press."""


class Time(View, frozen=True):
    wall: float
    awake: float
