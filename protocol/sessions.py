"""These types describe sessions, which are all the agents on this machine that cosd can see."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from . import limits
from .signal_details import SignalDetails
from .values import MemberState, Process, Trust, Value, View

SESSION_HINT = "session:"
"""A token with this prefix says that the caller belongs to a session. The agent's own id may follow."""

Ability = Literal["yes", "app", "no"]
"""With `app`, the owner finishes the action elsewhere: in the desktop app, or with `cos attach`."""


class SessionKind(StrEnum):
    MEMBER = "member"
    CLI = "cli"
    BACKGROUND = "bg"
    DESKTOP = "desktop"

    def id_for(self, native: str) -> str:
        """Return cosd's id for the session that its agent calls `native`.

        A background session keeps the short id that Claude Code shows. Other ids are hashed, since the
        ids of different sessions may begin alike.
        """
        import hashlib

        digest = hashlib.sha256(native.encode()).hexdigest()
        source = native if self is SessionKind.BACKGROUND else digest
        return f"{self}_{source[:8]}"


class SessionSettings(Struct, frozen=True):
    """This is the `[sessions]` table of `config.toml`."""

    discover: bool = True
    join: bool = True
    notify: bool = True
    codex_approvals: bool = False
    """This is off by default, since Codex shows no dialog of its own while a hook waits."""


class Signal(Value, frozen=True):
    """A signal is one call of a hook, in a form that is the same for every agent."""

    agent: str
    session: str
    """This is the agent's own id for the session."""
    event: Literal["start", "compact", "prompt", "tool", "permission", "stop", "fail", "interrupt", "end"]
    at: float
    pid: int
    """This process ran the hook."""
    cwd: str = ""
    transcript: str = ""
    text: str = ""
    """The text is the prompt, the reply, or the error."""
    tool: str = ""
    arguments: str = ""
    inbox: str = ""
    title: str = ""
    mode: Literal["terminal", "background", "headless"] = "terminal"
    background_work: bool = False
    listens: bool = False
    """What this hook prints reaches the model."""
    turn: str = ""
    """This is Claude Code's id for the prompt that began the turn."""
    details: SignalDetails = SignalDetails()


class TerminalLocation(Value, frozen=True):
    """This says where a session runs, as found from the machine's processes."""

    host: Process
    """This process runs the session's hooks and tools. Codex has one for all its terminals."""
    terminals: tuple[Process, ...]
    """The session has ended when none of these processes lives."""
    room: str
    name: str = ""
    tmux: str = ""
    """This is the socket of the tmux server."""
    pane: str = ""
    parent: str | None = None
    shared: bool = False
    """The host process serves other sessions too."""


class HookReply(View, frozen=True):
    text: str = ""
    """The hook prints this text for the model."""
    parcel: str | None = None
    """This is the id of a delivery. Confirm it with `hook.taken` once the text is printed."""
    wait: str | None = None
    """Pass this key to `hook.await`."""
    patient: bool = False
    """The agent's own dialog shows meanwhile, so the wait may outlast the daemon."""
    verdict: Literal["allow", "deny"] | None = None
    answers: dict[str, str] = {}
    refusal: str = ""
    """The hook keeps the prompt from the model, and shows the owner this reason."""


class Seat(Value, frozen=True):
    """A seat says which member of which room a session is."""

    room: str
    member: str
    name: str


class TerminalStatus(Value, frozen=True):
    """This is what a room knows of an attached member's terminal."""

    state: MemberState = MemberState.WAIT
    reason: str = ""
    wakes: bool = True
    """A message reaches the session even if nobody types there."""


class HookedSession(Value, frozen=True):
    """This is the projection row of a session that runs cosd's hooks."""

    id: str
    kind: SessionKind
    agent: str
    native: str
    where: TerminalLocation
    cwd: str
    title: str
    transcript: str
    inbox: str
    live: bool
    standing: TerminalStatus
    in_turn: bool
    has_work: bool
    summary: str
    at: float
    seat: Seat | None = None
    joining: bool = False
    alias: str = ""
    """This is the session's id in the desktop app."""
    trust: Trust | None = Trust.NONE
    """For the Chief, this is the trust of the running turn. It is None while that is being checked."""
    interrupted: bool = False
    """The owner interrupted the session's last turn."""
    former_name: str = ""
    """The session had this name as a member, before it last left a room."""


class Loan(Value, frozen=True):
    """A loan means that a member's conversation is open in the agent's own UI, in the process `holder`."""

    room: str
    member: str
    conversation: str
    holder: Process


class ExternalSession(Value, frozen=True):
    """A room may ask this session for help."""

    id: str
    title: str
    seat: Seat | None = None
    alias: str = ""


class Observation(Value, frozen=True):
    """This is a hooked session as seen from outside, since no hook reports Esc or a kill."""

    id: str
    alive: bool
    status: Literal["idle", "busy", "waiting"] | None = None
    interrupted_at: float = 0
    reply: str = ""
    replied_at: float = 0
    modified_at: float = 0
    title: str = ""
    alias: str = ""


class ListedSession(Value, frozen=True):
    """Claude Code or its desktop app lists this session."""

    id: str
    kind: SessionKind
    native: str
    title: str
    cwd: str
    at: float
    process: Process | None = None
    status: Literal["idle", "busy", "waiting"] | None = None
    reason: str = ""
    inbox: str = ""
    transcript: str = ""
    summary: str = ""
    archived: bool = False
    branch: str | None = None
    pr_number: int | None = None
    pr_state: str | None = None
    parent: str | None = None


class BranchInfo(Value, frozen=True):
    repo: str | None = None
    branch: str | None = None
    pr_number: int | None = None
    pr_state: str | None = None


class Scan(Value, frozen=True):
    """A scan is one look at this machine's sessions, and at the git checkouts in which they work."""

    at: float = 0
    found: tuple[ListedSession, ...] = ()
    unreadable: tuple[SessionKind, ...] = ()
    """These kinds could not be listed this time, so their rows come from an earlier scan."""
    observations: tuple[Observation, ...] = ()
    checkouts: dict[str, BranchInfo] = {}
    abandoned: tuple[Loan, ...] = ()
    """The holders of these loans are gone."""


class MemberSession(Value, frozen=True):
    """A room describes each of its members in this form for the list of sessions."""

    id: str
    name: str
    room: str
    agent: str
    cwd: str
    state: MemberState
    reason: str
    live: bool
    in_turn: bool
    at: float
    summary: str
    parent: str | None
    session: str | None
    archived: bool = False
    role: str = ""
    task: int | None = None
    task_title: str = ""
    task_is_open: bool = False
    assignment: str = ""
    asks: tuple[str, ...] = ()
    """These are the codes of the asks that cosd raised about the member's work, such as a landing."""
    interrupted: bool = False
    """The member's last round was cancelled."""


class SessionView(View, frozen=True):
    id: str
    title: str
    kind: SessionKind
    agent: str
    state: MemberState
    state_reason: str
    live: bool
    in_turn: bool
    """The session is working, or waits at a dialog in mid-turn."""
    parent_id: str | None
    child_ids: tuple[str, ...]
    room: str | None
    member_id: str | None
    hook_id: str | None
    """This is the id under which its hooks report. It differs from `id` only for a desktop session."""
    cwd: str
    repo: str | None
    branch: str | None
    pr_number: int | None
    pr_state: str | None
    last_activity_at: float
    summary: str
    needs_action: str
    """This says what the session wants from the owner. It is empty if the session wants nothing."""
    is_chief: bool
    possibly_old: bool
    """The source of this row could not be read this time."""
    archived: bool
    actions: dict[str, Ability]
    action_notes: dict[str, str]
    role: str = ""
    task: int | None = None
    """This is a member's present task, or else its last."""
    task_title: str = ""
    task_is_open: bool = False
    """The member still has work in that task."""
    assignment: str = ""
    """This is the start of the message that the member works on, unless that began the task."""
    asks: tuple[str, ...] = ()
    """These are the codes of the session's open asks, most urgent first."""


class Period(Value, frozen=True):
    """A period includes `start` and excludes `end`. None means that there is no bound."""

    start: float | None = None
    end: float | None = None

    def begins_after(self, moment: float) -> bool:
        return self.start is not None and moment < self.start

    def holds(self, moment: float) -> bool:
        return not self.begins_after(moment) and (self.end is None or moment < self.end)


class Said(View, frozen=True):
    """This is one entry of a session's transcript."""

    role: str
    text: str
    at: float
    to: tuple[str, ...] = ()
    """This field and those after it are known only for a member whose agent cosd runs."""
    kind: str = ""
    task: int | None = None
    outcome: str | None = None
    id: str = ""
    """This is the id of the same entry in the room's timeline."""
    call: str = ""
    """A tool call's items of work have the same `call`."""

    @classmethod
    def shortened(cls, role: str, text: str, at: float) -> "Said":
        limit = limits.PROMPT_REPLY_CHARS
        return cls(role, text if len(text) <= limit else f"{text[:limit]}\n[Shortened.]", at)


class SessionDetail(View, frozen=True):
    session: SessionView
    transcript: tuple[Said, ...]
    """The oldest entry comes first. Only the owner and the Chief get the transcript."""
    before: int | None
    """Pass this value as `before` to get the previous page."""
    native_id: str
    process: Process | None
    inbox: str
    tmux: str
    pane: str
