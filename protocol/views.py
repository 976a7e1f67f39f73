"""These types are the results of operations.

Every field is always sent, and later releases only add fields.
"""

from enum import StrEnum
from typing import Literal

from msgspec import field

from .attachments import Attachment
from .fleet import CapView, ClaimView, LandingView, LimitView, Tally
from .offers import AgentOffer, AgentSettings, Grant, SettingsDue
from .plans import PlanView
from .pulls import PullView
from .threads import ThreadView
from .values import Ask, BranchSummary, ContextUse, MemberKind, MemberState, Outcome, Usage, View, Worktree


class Presence(StrEnum):
    """Presence says whether a member's bridge is running."""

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
    """This says what became of a new message for one recipient."""

    member: str
    state: Literal["running", "queued", "held", "steering", "interrupting", "waits-for-typing", "failed"]


class Receipt(View, frozen=True):
    """A receipt confirms that a message is on disk."""

    id: str
    task: int
    status: Literal["sent", "pending-confirm"]
    deliveries: tuple[Delivered, ...]
    reason: str = ""
    """This says why the message is held."""
    hint: str = ""
    """A member gets this advice if its message looks like a usual mistake."""
    cancelled: tuple[str, ...] = ()
    """The new message has cancelled these interrupted messages."""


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
    may_go_on: bool = False
    """The member is a client's program or a terminal, which cosd can ask to stop but cannot end."""


class WorkView(View, frozen=True):
    """This is one open delivery of a member's."""

    message: str
    task: int
    sender: str
    title: str
    state: str
    """The state is `running`, `waiting`, `uncertain` or `queued`."""
    since: float
    """The member began the delivery at this time. For a queued delivery, it is the time of sending."""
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
    """This says why the member's last launch failed, if it did."""
    round: str | None
    task: int | None
    since: float
    """The member's round began at this time. With no round, it is the time of the last activity."""
    queued: int
    waits_for: tuple[str, ...]
    """The member waits for these members' reports, these rooms' help, and these open chats."""
    held_reports: int
    """This many reports for the member are held back, to be delivered with others."""
    preset: str | None
    session: str | None
    """An attached member runs in this session."""
    rounds: int
    usage: Usage | None
    worktree: Worktree | None
    limit: LimitView | None
    """This is set while the member waits for a usage limit to pass."""
    on: str | None
    """This is the address of the member's machine or cluster. It is null on the daemon's machine."""
    unreachable: bool
    work: tuple[WorkView, ...] = ()
    """These are up to 20 deliveries that the member has begun, and the first three in its queue."""
    in_force: AgentSettings | None = None
    """The agent last reported these settings. `model`, `effort` and `mode` are what the owner chose."""
    context: ContextUse | None = None
    """The conversation takes this much of the context window. It is null until the agent says."""
    offer: AgentOffer | None = None
    """The agent offers this. It can be large, so only `room.member` fills it in, and `room.status` never."""
    settings_due: SettingsDue = ""
    """The latest update is not in force yet. It will be `soon`, or at the `next-round` or `next-start`."""
    refusal: str = ""
    """If the agent refused a value of the latest update, this says why, and what stays in force."""
    grants: tuple[Grant, ...] = ()


class TaskView(View, frozen=True):
    number: int
    title: str
    status: TaskStatus
    request: str | None = None
    """This is the id of the owner's message that began the task."""


class RoomStatus(View, frozen=True):
    room: str
    members: tuple[MemberView, ...]
    tasks: tuple[TaskView, ...]
    """These are the open tasks and the latest finished tasks, oldest first."""
    asks: tuple[Ask, ...]
    cursor: int
    """Pass the cursor to `room.log` as `after` to read on from this moment."""
    goal: str
    paused: bool
    closed: bool
    revision: int
    """The revision changes whenever the roster or the coordinator does."""
    plan: PlanView | None
    """This is the unfinished plan, without its evidence."""
    threads: tuple[ThreadView, ...]
    """These are the open help threads that this room began."""
    links: dict[str, str]
    """This maps the id of each linked outside session to its title."""
    landings: tuple[LandingView, ...]
    """These are the open landings, in order."""
    claims: tuple[ClaimView, ...]
    caps: tuple[CapView, ...]
    task_count: int = 0
    """The room has had this many tasks. `room.tasks` lists them all."""
    pulls: tuple[PullView, ...] = ()
    """cosd follows these pull requests."""


class TaskList(View, frozen=True):
    tasks: tuple[TaskView, ...]
    hint: int | None
    hint_new: bool = False
    """The owner's next message starts a task."""
    cursor: int | None = None
    """If this is a page and more tasks follow, pass the cursor as `after` to get them."""


class Paused(View, frozen=True):
    room: str
    paused: bool
    held: int
    """This many messages now wait for the owner."""
    interrupted: tuple[str, ...]
    """The pause has stopped the work of these members, or the resume continues it."""


class Released(View, frozen=True):
    reports: int


class Withdrawn(View, frozen=True):
    id: str
    members: tuple[str, ...]
    """These members will not get the message."""
    stopped: tuple[str, ...] = ()
    """These members had begun, and their work on the message is cancelled."""


class HelpReceipt(View, frozen=True):
    help: str
    """This is the thread's id."""
    room: str
    status: Literal["sent", "pending-confirm", "answered"]
    reason: str = ""


class CardStatus(View, frozen=True):
    code: str
    round: str | None
    open: bool
    answer: str | None = None
    hint: str = ""
    """The member gets this advice if it had asked the same before, or has other questions open."""


class Reply(View, frozen=True):
    """A reply is the ending of one delivery within a task."""

    id: str
    member: str
    to: str
    outcome: Outcome
    text: str
    error: str
    buttons: tuple[str, ...] = ()
    waits_for: tuple[str, ...] = ()
    """If the member still waited for anything, this was an interim reply, and its work went on."""


class Progress(View, frozen=True):
    """This says how a task stands, or one message of the task."""

    id: str | None
    task: int
    status: TaskStatus
    finished: bool
    replies: tuple[Reply, ...]
    """The oldest reply comes first. Without `partial`, there are none until `finished` is true."""
    asks: tuple[Ask, ...]


class Entry(View, frozen=True):
    """An entry is one line of a room's timeline."""

    id: str
    sender: str = field(name="from")
    to: tuple[str, ...]
    kind: str
    text: str
    at: float
    task: int | None = None
    outcome: str | None = None
    detail: str = ""
    """This is a failure's reason, a tool call's arguments, an ask's code, or a card's questions."""
    buttons: tuple[str, ...] = ()
    """The Chief offers these two labels. They approve nothing that the daemon did not ask."""
    waits_for: tuple[str, ...] = ()
    """After an interim reply, the member still waited for these."""
    changes: BranchSummary | None = None
    """A report from a member that has a worktree sums up that worktree's changes."""
    call: str = ""
    """A tool call's items of work have the same `call`."""
    files: tuple[Attachment, ...] = ()


class Page(View, frozen=True):
    entries: tuple[Entry, ...]
    cursor: int
    more: bool
    end: int
    """This is the cursor of the room's latest event."""


class Hit(View, frozen=True):
    room: str
    entry: Entry
    """The entry's text is cut to the part around the first match."""


class Hits(View, frozen=True):
    hits: tuple[Hit, ...]
    """The newest hit comes first."""
    more: bool
    pending: int
    """This many events are not indexed yet. Search again to include them."""


class Digest(View, frozen=True):
    """A digest says what happened in a room since a time, what it cost, and what waits."""

    room: str
    since: float
    """This is later than the time asked for if there was too much to read."""
    tasks: tuple[TaskView, ...]
    """These tasks were worked on, or are open."""
    replies: dict[int, str]
    """This maps each task's number to the start of its last reply."""
    events: tuple[Entry, ...]
    """These are the failures, landings, limits, caps and changes of the plan, oldest first."""
    total: Tally
    members: dict[str, Tally]
    status: RoomStatus


class DeliveryView(View, frozen=True):
    member: str
    state: str
    """This is queued, held, suspended, running, waiting or uncertain, or the delivery's outcome."""
    waits_for: tuple[str, ...] = ()


class Reading(View, frozen=True):
    """This text is written for a model to read."""

    text: str


class Place(View, frozen=True):
    """A place is a room's entry in the directory of rooms."""

    name: str
    folder: str | None
    """The room is the default room of this repository or folder."""
    prefix: str
    """The codes of the room's asks begin with these letters."""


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
    """This is the console's token. A request with it is the owner's, with the trust of a press."""


class Time(View, frozen=True):
    wall: float
    awake: float
