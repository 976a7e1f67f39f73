"""These types describe the Chief, and the actions that pass its guard."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from .fleet import Spending, Tally
from .sessions import SessionDetail, SessionView
from .values import Ask, Process, Trust, Value, View
from .views import Place

ROOM = "chief"
"""This room's name is reserved. Its one member holds the role of Chief."""
PLACE = Place(ROOM, None, "zc")

BACKGROUND_AGENT = "claude-bg"

Stance = Literal["allow", "ask", "deny"]


def how_to_fill(room: str, command: str = "`cos {}`") -> str:
    """Say how an empty room gets a member. The reserved room takes no invitation."""
    if room == ROOM:
        return f"{command.format('chief start')} starts the Chief."
    return f"{command.format('invite claude')} adds a member."


class Verb(StrEnum):
    REPLY = "reply"
    STOP = "stop"
    ARCHIVE = "archive"
    OPEN = "open"
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    SHOW = "show"


ROOM_VERBS = (Verb.PAUSE, Verb.RESUME)


class Fate(StrEnum):
    """A fate says how an action ended. `needsConfirm` and `handedOff` say where it waits instead."""

    DONE = "done"
    REFUSED = "refused"
    FAILED = "failed"
    NEEDS_CONFIRM = "needsConfirm"
    OPENED = "opened"
    HANDED_OFF = "handedOff"
    UNSUPPORTED = "unsupported"
    EXPIRED = "expired"


class Policy(Struct, frozen=True):
    """The policy says, for each verb, whether the Chief may act, must ask the owner, or is refused."""

    reply: Stance = "allow"
    stop: Stance = "allow"
    archive: Stance = "allow"
    open: Stance = "allow"
    start: Stance = "allow"
    pause: Stance = "allow"
    resume: Stance = "allow"
    """A resume needs the owner's yes even where the policy allows it."""


class ChiefSettings(Struct, frozen=True):
    """This is the `[chief]` table of `config.toml`."""

    name: str = "Chief"
    agent: str = "claude"
    """`cos chief start` runs this agent, and so does a start action that names no agent."""
    policy: Policy = Policy()
    ask_needs: Literal["typed", "press"] = "typed"
    quiet_hours: str = "22:00-07:00"
    guard_members: bool = False


class Holder(Value, frozen=True):
    """The holder is the member or terminal session that has the role of Chief."""

    claim: str
    title: str
    since: float
    member: str | None = None
    session: str | None = None
    """This is set if the Chief is a terminal session."""

    @property
    def id(self) -> str:
        return self.session or self.member or self.claim


class ChiefTurn(Value, frozen=True):
    """This describes the round that the Chief is running."""

    trust: Trust
    task: int
    by_phone: bool = False


class Action(Value, frozen=True):
    """An action is exact: the owner's yes applies to these values and to no others."""

    verb: Verb
    target: str = ""
    process: Process | None = None
    text: str = ""
    cwd: str = ""
    tag: str = ""
    """A start action has a tag, which is derived from its folder and its task."""
    title: str = ""
    model: str = ""
    agent: str = ""
    worktree: bool = False
    rooms: tuple[str, ...] = ()
    """A pause or a resume applies to these rooms."""
    now: bool = False
    """The pause interrupts running rounds too."""
    task: int | None = None
    """For a stop or an archive, this is the task in which the member had work."""

    def start_command(self, name: str) -> list[str]:
        model = ["--model", self.model] if self.model else []
        worktree = ["--worktree", f"cos-{self.tag}"] if self.worktree else []
        return ["claude", "--bg", "--name", name, *model, *worktree, "--", self.text]


class NativeRules(Value, frozen=True):
    """These are the owner's own permission rules in Claude Code."""

    deny: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()
    problem: str = ""


class SessionSnapshot(Value, frozen=True):
    """The guard decides from this snapshot of all sessions, which is taken for each request."""

    sessions: tuple[SessionView, ...] = ()
    target: SessionDetail | None = None
    problem: str = ""
    """This says why there is no target."""
    list_read: bool = False
    """Claude Code's list of live sessions could be read."""
    rules: NativeRules = NativeRules()
    rooms: dict[str, bool] = {}
    """This says for each open room, except the Chief's, whether the room is paused."""


class PauseResult(Value, frozen=True):
    """This says how a pause or a resume affected a room's members."""

    affected: tuple[str, ...]
    """The work of these members is being interrupted, or goes on again."""
    working: tuple[str, ...]
    """The running rounds of these members are left to finish."""


class AwaitedReply(Value, frozen=True):
    """The Chief wrote to a session that is in no room, and waits for its reply."""

    session: str
    sent: str
    after: float
    """This is the time of the session's last activity before the message, by the session's clock."""


class SessionReply(Value, frozen=True):
    """A session replied to the Chief's message."""

    session: str
    title: str
    sent: str
    """This is the start of the Chief's message."""
    text: str

    @classmethod
    def shortened(cls, session: str, title: str, sent: str, text: str) -> "SessionReply":
        """Keep more of a long text's end than of its start, since a question is most often at the end."""
        kept = text if len(text) <= 6000 else f"{text[:2000]}\n[Shortened.]\n{text[-4000:]}"
        return cls(session, title, sent, kept)


class RoomsUsage(Spending, frozen=True):
    """This sums the spending of several rooms.

    Each member is named as ROOM/NAME. `room`, `tasks` and `caps` are empty.
    """

    rooms: dict[str, Tally]
    since: float | None
    until: float | None
    unread: tuple[str, ...]
    """These rooms are left out, since they could not be read."""


class ShownAsk(View, frozen=True):
    """The Chief has put this open ask before the owner."""

    action: str
    ask: Ask


class RoutingAdvice(Value, frozen=True):
    """This advises the Chief where to send one request of the owner's. The Chief may ignore it."""

    route: Literal["chief", "new_session", "existing_session"]
    size: Literal["small", "medium", "large"]
    minutes: int
    source: Literal["rules", "advisor", "owner"] = "rules"


class ActResult(View, frozen=True):
    ok: bool
    outcome: Fate
    detail: str
    id: str
    """This is the action's id, as in the audit trail."""
    code: str | None = None
    """This is the code of the confirmation, or of the ask that was shown."""
    needs_human: str | None = None
    """This step is left to the owner."""
    session: str | None = None
    """This is the target session, or the session that was started."""


class Notice(View, frozen=True):
    kind: Literal["needs-you", "finished", "digest"]
    session: str
    title: str
    text: str
    number: int = 0
    at: float = 0


class ChiefStatus(View, frozen=True):
    running: bool
    name: str
    id: str | None
    kind: Literal["member", "terminal"] | None
    member: str | None
    since: float | None
    confirmations: tuple[str, ...]
    """These are the codes of the open confirmations."""
    notices_waiting: int


class AuditEntry(View, frozen=True):
    number: int
    at: float
    kind: str
    by: str
    text: str
    action: str | None = None
    outcome: str | None = None


class Audit(View, frozen=True):
    entries: tuple[AuditEntry, ...]
    """The oldest entry comes first."""
    before: int | None
    """Pass this value as `before` to get the previous page."""
