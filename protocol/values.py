"""The nouns that operations, events and views share."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import astuple

from .operation import Caller, Count, Role, doc


class Value(Struct, frozen=True, omit_defaults=True):
    """Stored without its defaults, so a later release may add fields that have one."""


class View(Struct, frozen=True):
    pass


class Who(Value, frozen=True):
    """A party's id, and its name at the time."""

    id: str
    name: str


OWNER = Who("owner", "owner")
COSD = Who("cosd", "cosd")


class MemberKind(StrEnum):
    ACP = "acp"
    COMMAND = "command"
    CLIENT = "client"
    ATTACHED = "attached"


class MemberState(StrEnum):
    YOU = "you"
    ACTIVE = "active"
    STALE = "stale"
    WAIT = "wait"


class Trust(StrEnum):
    """How surely an input is the owner's word, weakest first."""

    NONE = "none"
    PRESS = "press"
    TYPED = "typed"

    @classmethod
    def least(cls, levels: Iterable["Trust"]) -> "Trust":
        return min(levels, key=list(cls).index, default=cls.NONE)

    @classmethod
    def of_owner(cls, caller: Caller, *, press: bool = False) -> "Trust":
        """For words that are known to be the owner's. An actor brings those from their phone."""
        return cls.TYPED if caller.role is Role.OWNER and not (press or caller.is_console) else cls.PRESS

    def reaches(self, needed: "Trust") -> bool:
        return self.least([self, needed]) is needed


class MessageKind(StrEnum):
    MESSAGE = "message"
    DELEGATE = "delegate"
    NOTIFY = "notify"
    REPORT = "report"
    NOTICE = "notice"
    STEP = "step"
    CARD_ANSWER = "card-answer"
    HELP = "help"
    HELP_QUESTION = "help-question"
    HELP_REPLY = "help-reply"
    CHAT_ANSWER = "chat-answer"
    RELAY = "relay"


class Outcome(StrEnum):
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    DISMISSED = "dismissed"


class Hold(StrEnum):
    """Why an agent's message waits for the owner."""

    PAUSED = "paused"
    HOP_LIMIT = "hop-limit"
    SEND_LIMIT = "send-limit"
    CONFIRM = "confirm"


class Cause(StrEnum):
    """Why a launch ended."""

    STOPPED = "stopped"
    CRASHED = "crashed"
    VANISHED = "vanished"
    """Found gone when the daemon started, or a client that left. Not launched again until needed."""
    EXHAUSTED = "exhausted"
    """Crashed too many times in a row."""
    FAILED = "failed"
    """Cannot run at all, as when its program or folder is missing."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A room's settings. The `[room]` table of `config.toml` gives every room's defaults."""

    paused: Annotated[bool, doc("Hold everything that agents cause.")] = False
    member_messages: Annotated[Literal["free", "confirm"], doc("Whether you confirm workers' sends.")] = (
        "free"
    )
    hop_limit: Annotated[int, doc("The longest chain from a message of yours.", ge=2, le=200)] = 30
    sends_per_round: Annotated[int, doc("A member's sends in one round.", ge=1, le=200)] = 20
    report_timing: Annotated[Literal["batch", "each", "judge"], doc("When reports come.")] = "batch"
    report_wait_minutes: Annotated[int, doc("How long a report waits for others.", ge=1, le=30)] = 3
    interrupted: Annotated[Literal["ask", "continue"], doc("What follows a round's crash.")] = "ask"
    auto_task_filing: Annotated[bool, doc("The advisor files your messages under tasks.")] = True
    help_reminder_minutes: Annotated[int, doc("When a help thread is overdue.", ge=10, le=120)] = 30
    worktrees: Annotated[bool, doc("Each new member gets a git worktree of its own.")] = False
    setup_command: Annotated[str, doc("Prepares a new worktree, and each check.", max_length=4000)] = ""
    check_command: Annotated[str, doc("Must pass before a branch lands.", max_length=4000)] = ""
    check_minutes: Annotated[
        int, doc("How long a worktree's setup or a landing's check may take.", ge=1, le=240)
    ] = 20
    check_each_commit: Annotated[bool, doc("Check all of a landing's commits, not only its last.")] = True
    landing: Annotated[Literal["ask", "free"], doc("Whether you approve agents' landings.")] = "ask"
    stuck_minutes: Annotated[int, doc("When a lifeless round is flagged. 0: never.", ge=0, le=1440)] = 10
    park_minutes: Annotated[int, doc("When an idle agent is parked. 0: never.", ge=0, le=10_080)] = 30
    background_minutes: Annotated[
        int, doc("How long a delivery waits for a terminal's background task.", ge=1, le=1440)
    ] = 30


class Worktree(Value, frozen=True):
    """A member's own checkout."""

    repository: str
    path: str
    branch: str
    base: str
    """The branch that it began from, and lands on."""
    port: int
    setup: str = ""
    setup_minutes: int = 20


class Placement(Value, frozen=True):
    """Another machine, or what a member asks of a cluster."""

    address: str
    cpus: float | None = None
    memory: int | None = None
    """In bytes."""
    labels: dict[str, str] = {}


class Launch(Value, frozen=True):
    """How a member's agent is started."""

    kind: MemberKind
    cwd: str
    argv: tuple[str, ...] = ()
    agent: str | None = None
    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    variables: tuple[str, ...] = ()
    """The names in the inviter's environment. The values never reach the journal."""
    preset: str | None = None
    session: str | None = None
    """Of an attached member."""
    worktree: Worktree | None = None
    on: Placement | None = None

    @property
    def where(self) -> str:
        """Its folder, as a person is told of it."""
        return f"{self.cwd} on {self.on.address}" if self.on else self.cwd


class Process(Value, frozen=True):
    """A process's identity. A pid alone is a label that the system hands out again."""

    pid: int
    started: float
    boot: str = ""


class BranchSummary(Value, frozen=True):
    """What a member's worktree has that its base lacks. The lists are cut, and the counts are whole."""

    branch: str
    base: str
    commits: tuple[str, ...] = ()
    """Each as its short hash and subject, newest first."""
    files: tuple[str, ...] = ()
    """The changed files, committed or not."""
    uncommitted: tuple[str, ...] = ()
    commit_count: int = 0
    file_count: int = 0


class Message(Value, frozen=True):
    id: str
    sender: Who
    to: tuple[Who, ...]
    kind: MessageKind
    text: str
    task: int
    hop: int
    in_reply_to: str | None = None
    note: str = ""
    """The sender's reminder to itself. It comes back with the report."""
    outcome: Outcome | None = None
    """Of the delivery that a report is about."""
    about: str = ""
    """The plan step, help thread, chat or question card that it belongs to."""
    trust: Trust = Trust.NONE
    """In the Chief's room."""
    continues: str = ""
    """The recipient's own open delivery that this message answers or corrects."""
    asked: str = ""
    """What a report or a card's answer responds to. A long text is shortened."""
    changes: BranchSummary | None = None
    """In a report from a member that has a worktree."""

    @property
    def is_of_a_step(self) -> bool:
        return self.kind is MessageKind.STEP or (self.kind is MessageKind.REPORT and bool(self.about))


class Usage(Value, frozen=True):
    """What an agent reported. None means unknown, never zero."""

    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cached_tokens: Count | None = None
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Usage(*(b if a is None else a if b is None else a + b for a, b in pairs))


class Limit(Value, frozen=True):
    """A vendor's refusal to serve an agent for now."""

    reason: str
    resets_at: float | None = None


class Fault(Value, frozen=True):
    """A failure of the agent's vendor, account or program, for which the work itself is not to blame."""

    kind: Literal["transient", "login", "account", "program"]
    """transient: an overloaded server or a dropped connection. The others last until the owner acts."""
    remedy: str = ""
    """What the owner can do about it, as a sentence."""


class ToolCall(Value, frozen=True):
    id: str
    title: str
    status: str = "pending"
    arguments: str = ""
    """JSON text, exactly as the agent gave it."""


class RoundResult(Value, frozen=True):
    round: str
    outcome: Literal["done", "failed", "cancelled"]
    text: str = ""
    error: str = ""
    usage: Usage | None = None
    cut_short: bool = False
    """The bridge itself was told to end, so nobody knows how far the work got."""
    limit: Limit | None = None
    """It failed at a usage limit, so its work waits and is not given up."""
    fault: Fault | None = None
    """Why it failed, if the vendor or the account was the cause. A transient fault is retried."""
    background: tuple[str, ...] = ()
    """The background tasks that a terminal started in this round, and that still run."""
    changes: BranchSummary | None = None
    """The member's worktree, as the round left it."""


class Option(Value, frozen=True):
    label: str
    description: str = ""


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    ALIASES: ClassVar = {"question": "text"}

    text: Annotated[str, doc("The question, complete enough to answer without your conversation.")]
    id: Annotated[str, doc("By default q1, q2 and so on.")] = ""
    header: Annotated[str, doc("A word or two for its topic.")] = ""
    options: Annotated[tuple[Option | str, ...], doc("Up to 8. With none, the answer is free text.")] = ()
    multi_select: Annotated[bool, doc("Several options may be chosen.")] = False


class Advice(Value, frozen=True):
    """The advisor's verdict. With no choice, the reason says why not, and the rules decide."""

    choice: str | None
    reason: str = ""


class AskKind(StrEnum):
    """In order of urgency."""

    CONFIRM = "confirm"
    APPROVAL = "approval"
    QUESTION = "question"
    TERMINAL = "terminal"
    HELP_GO_AHEAD = "help-go-ahead"
    CHAT_GO_AHEAD = "chat-go-ahead"
    CHAT = "chat"
    CHAT_FOLDER = "chat-folder"
    INTERRUPTED = "interrupted"
    UNREACHABLE = "unreachable"
    STUCK = "stuck"
    BUDGET = "budget"
    LANDING = "landing"
    LANDING_BLOCKED = "landing-blocked"
    PLAN_START = "plan-start"
    PLAN_BUDGET = "plan-budget"
    PLAN_PAUSED = "plan-paused"
    PLAN_STEP = "plan-step"
    PLAN_REVIEW = "plan-review"
    HELD_MESSAGE = "held-message"
    HELP_OVERDUE = "help-overdue"
    LIMITED = "limited"
    ENVIRONMENT = "environment"
    LINK_HINT = "link-hint"


FAILURE, CANNOT_RUN = TOPICS = ("failure", "cannot-run")
"""Asks that have no kind of their own, since released clients refuse a kind that they do not know."""


class Ask(Struct, frozen=True):
    """Something that needs the owner."""

    code: str
    kind: AskKind
    text: str
    """The exact thing asked."""
    options: tuple[str, ...]
    labels: tuple[str, ...]
    """What each option does."""
    room: str
    member: str
    member_id: str
    raised_at: float
    subject: str = ""
    """The id of what it is about: such as a message, a round, a thread or an attempt."""
    task: int | None = None
    expires_at: float | None = None
    questions: tuple[Question, ...] = ()
    """Of a question card."""
    topic: str = ""
    """Says more exactly than `kind` what it is: `failure` or `cannot-run`. Empty for most asks."""

    @property
    def label(self) -> str:
        """What people are told it is."""
        return self.topic or self.kind.value
