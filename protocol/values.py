"""Operations, events and views share these types."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from .attachments import Attachment
from .operation import Caller, Count, Role, Seconds, doc


class Value(Struct, frozen=True, omit_defaults=True):
    """A value is stored without its defaults, so a later release may add fields that have a default."""


class View(Struct, frozen=True):
    """A view is a result for clients. It is sent with every field, even those that have their default."""


class Who(Value, frozen=True):
    """This identifies a party by its id, with the name that it had at the time."""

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
    """Trust says how surely an input is the owner's word. The weakest level comes first."""

    NONE = "none"
    PRESS = "press"
    TYPED = "typed"

    @classmethod
    def least(cls, levels: Iterable["Trust"]) -> "Trust":
        return min(levels, key=list(cls).index, default=cls.NONE)

    @classmethod
    def of_owner(cls, caller: Caller, *, press: bool = False) -> "Trust":
        """Return the trust of words that are known to be the owner's.

        Words from a button, from the console, or from the owner's phone by way of an actor count as a
        press.
        """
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
    """A hold is the reason why an agent's message waits for the owner."""

    PAUSED = "paused"
    HOP_LIMIT = "hop-limit"
    SEND_LIMIT = "send-limit"
    CONFIRM = "confirm"


class Cause(StrEnum):
    """A cause says why a launch ended."""

    STOPPED = "stopped"
    CRASHED = "crashed"
    VANISHED = "vanished"
    """The daemon found the bridge gone at start-up, or a client left. A new launch waits for work."""
    EXHAUSTED = "exhausted"
    """The bridge crashed too many times in a row."""
    FAILED = "failed"
    """The member cannot run at all, as when its program or folder is missing."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """These are a room's settings. The `[room]` table of `config.toml` gives every room's defaults."""

    paused: Annotated[bool, doc("Hold the messages that agents cause.")] = False
    member_messages: Annotated[
        Literal["free", "confirm"], doc("Choose whether workers' messages need your yes.")
    ] = "free"
    hop_limit: Annotated[int, doc("Hold messages more than this many hops from yours.", ge=2, le=200)] = 30
    sends_per_round: Annotated[int, doc("Hold a member's messages past this many a round.", ge=1, le=200)] = (
        20
    )
    report_timing: Annotated[Literal["batch", "each", "judge"], doc("Choose when reports are delivered.")] = (
        "batch"
    )
    report_wait_minutes: Annotated[int, doc("Hold a report this long for other reports.", ge=1, le=30)] = 3
    interrupted: Annotated[Literal["ask", "continue"], doc("Choose what happens after a round crashes.")] = (
        "ask"
    )
    auto_task_filing: Annotated[bool, doc("Let the advisor file your messages under tasks.")] = True
    help_reminder_minutes: Annotated[
        int, doc("Remind you of a help thread open this long.", ge=10, le=120)
    ] = 30
    worktrees: Annotated[bool, doc("Give each new member its own git worktree.")] = False
    setup_command: Annotated[
        str, doc("Run this in a new worktree, and before each check.", max_length=4000)
    ] = ""
    check_command: Annotated[str, doc("Land a branch only if this command passes.", max_length=4000)] = ""
    check_minutes: Annotated[
        int, doc("Allow this long for a worktree's setup or a landing's check.", ge=1, le=240)
    ] = 20
    check_each_commit: Annotated[bool, doc("Check all of a landing's commits, not only its last.")] = True
    landing: Annotated[Literal["ask", "free"], doc("Choose whether agents' landings need your yes.")] = "ask"
    stuck_minutes: Annotated[
        int, doc("Flag a round that is inactive this long. 0 means never.", ge=0, le=1440)
    ] = 10
    park_minutes: Annotated[
        int, doc("Park an agent that is idle this long. 0 means never.", ge=0, le=10_080)
    ] = 30
    background_minutes: Annotated[
        int, doc("Wait this long for a terminal's background task.", ge=1, le=1440)
    ] = 30
    worktree_files: Annotated[
        str, doc("Copy these ignored files into each worktree, as in `.env certs/*`.", max_length=4000)
    ] = ""
    land_by: Annotated[
        Literal["fast-forward", "pull-request"], doc("Choose how a branch reaches its base.")
    ] = "fast-forward"
    pushes: Annotated[Literal["ask", "free"], doc("Choose whether a push needs your yes.")] = "ask"
    feedback_rounds: Annotated[
        int, doc("Ask you after this many rounds of feedback on a pull request.", ge=0, le=100)
    ] = 5
    merge_method: Annotated[
        Literal["squash", "merge", "rebase"], doc("Choose how a pull request is merged.")
    ] = "squash"
    remote: Annotated[
        str, doc("Push to this git remote. The default is the base's own, or else origin.", max_length=200)
    ] = ""
    forge_url: Annotated[
        str, doc("Give the forge's web address, if the remote's address does not show it.", max_length=500)
    ] = ""


class Worktree(Value, frozen=True):
    """A worktree is a member's own git checkout."""

    repository: str
    path: str
    branch: str
    base: str
    """The worktree began from this branch, and lands on it."""
    port: int
    setup: str = ""
    setup_minutes: int = 20
    remote: str = ""
    """With pull requests, the worktree follows its base as this git remote has it."""
    home: str = ""
    """If `branch` belongs to one task, this is the member's own branch, which its other tasks share."""
    files: str = ""
    """The ignored files that match these patterns are copied in from the owner's checkout."""
    origin: str = ""
    """If the member was invited from a linked worktree of the owner's, this is that worktree."""

    @property
    def base_ref(self) -> str:
        """Return the full name of the ref that the worktree follows, and is compared with."""
        return f"refs/remotes/{self.remote}/{self.base}" if self.remote else f"refs/heads/{self.base}"


class Placement(Value, frozen=True):
    """A placement names another machine or a cluster, with the resources that a member asks of a cluster."""

    address: str
    cpus: float | None = None
    memory: int | None = None
    """The memory is counted in bytes."""
    labels: dict[str, str] = {}


class Launch(Value, frozen=True):
    """This says how a member's agent is started."""

    kind: MemberKind
    cwd: str
    argv: tuple[str, ...] = ()
    agent: str | None = None
    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    variables: tuple[str, ...] = ()
    """These are the names in the inviter's environment. The values never reach the journal."""
    preset: str | None = None
    session: str | None = None
    """An attached member runs in this session."""
    worktree: Worktree | None = None
    on: Placement | None = None
    resets: int = 0
    """The owner has reset the member's conversation this many times."""

    @property
    def where(self) -> str:
        """Describe the member's folder, and its machine if that is another, for a person to read."""
        return f"{self.cwd} on {self.on.address}" if self.on else self.cwd


class Process(Value, frozen=True):
    """This identifies a process. A pid alone does not, since the system reuses pids."""

    pid: int
    started: float
    boot: str = ""
    """This is empty in what the first release stored on macOS. There `started` is a wall time, which tells
    boots apart by itself, so such a record equals the same process with a boot id."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Process)
            and (self.pid, self.started) == (other.pid, other.started)
            and (self.boot == other.boot or not self.boot or not other.boot)
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.pid, self.started))


class BranchSummary(Value, frozen=True):
    """This sums up what a member's worktree has and its base lacks.

    The lists may be cut, but the counts are complete.
    """

    branch: str
    base: str
    commits: tuple[str, ...] = ()
    """Each commit is given as its short hash and its subject, newest first."""
    files: tuple[str, ...] = ()
    """These files have changed, whether or not the change is committed."""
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
    """The note is the sender's reminder to itself, and comes back with the report."""
    outcome: Outcome | None = None
    """In a report, this is the outcome of the delivery that the report is about."""
    about: str = ""
    """The message belongs to this plan step, help thread, chat or question card."""
    trust: Trust = Trust.NONE
    """Trust is recorded only in the Chief's room."""
    continues: str = ""
    """The message answers or corrects this open delivery of the recipient's."""
    asked: str = ""
    """A report or a card's answer responds to this text, which is shortened if it is long."""
    changes: BranchSummary | None = None
    """A report from a member that has a worktree sums up that worktree's changes."""
    files: tuple[Attachment, ...] = ()

    @property
    def is_of_a_step(self) -> bool:
        return self.kind is MessageKind.STEP or (self.kind is MessageKind.REPORT and bool(self.about))


class Usage(Value, frozen=True):
    """This is the usage that an agent reported. A null amount is unknown, and never means zero."""

    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cached_tokens: Count | None = None
    cost_usd: float | None = None
    lower_bound: bool = False
    """The agent may have used more tokens than these, in requests that it did not report."""

    @property
    def has_tokens(self) -> bool:
        return self.input_tokens is not None or self.output_tokens is not None

    def as_lower_bound(self) -> "Usage":
        return replace(self, lower_bound=True)

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            _sum_of_known(self.input_tokens, other.input_tokens),
            _sum_of_known(self.output_tokens, other.output_tokens),
            _sum_of_known(self.cached_tokens, other.cached_tokens),
            _sum_of_known(self.cost_usd, other.cost_usd),
            self.lower_bound or other.lower_bound,
        )


def _sum_of_known(first: Any, second: Any) -> Any:
    if first is None:
        return second
    if second is None:
        return first
    return first + second


class ContextUse(Value, frozen=True):
    """This says how many tokens of the model's context window a conversation takes."""

    used: Count = 0
    size: Count | None = None
    """This is the size of the window, if the agent gives it."""


class Limit(Value, frozen=True):
    """A vendor refuses to serve an agent until its usage limit resets."""

    reason: str
    resets_at: float | None = None


LOST_KEYS = "variables "
"""The subject of a `cannot-run` ask begins so if `cos update --env`, and not a retry, is the remedy."""


class Fault(Value, frozen=True):
    """A fault is a failure of the agent's vendor, account or program, and not of the work itself."""

    kind: Literal["transient", "login", "account", "program"]
    """An overloaded server or a dropped connection is transient. The others last until the owner acts."""
    remedy: str = ""
    """This sentence says what the owner can do about the fault."""


class ToolCall(Value, frozen=True):
    id: str
    title: str
    status: str = "pending"
    arguments: str = ""
    """The arguments are JSON text, exactly as the agent gave them."""


class RoundResult(Value, frozen=True):
    round: str
    outcome: Literal["done", "failed", "cancelled"]
    text: str = ""
    error: str = ""
    usage: Usage | None = None
    cut_short: bool = False
    """The bridge itself was told to end, so nobody knows how far the work got."""
    limit: Limit | None = None
    """The round failed at this usage limit, so its work waits and is not given up."""
    fault: Fault | None = None
    """The vendor, account or program made the round fail. A transient fault is retried."""
    background: tuple[str, ...] = ()
    """A terminal started these background tasks in this round, and they still run."""
    changes: BranchSummary | None = None
    """The round left the member's worktree with these changes."""
    seconds: Seconds | None = None
    """The round took this long by the member's own clock. It counts if the daemon restarted meanwhile."""
    ended_at: float | None = None
    """A terminal's turn ended at this wall time."""
    context: ContextUse | None = None
    """The conversation took this much of the context window when the round ended."""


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
    """This is the advisor's verdict. If it made no choice, `reason` says why, and the rules decide."""

    choice: str | None
    reason: str = ""


class AskKind(StrEnum):
    """The kinds are listed in order of urgency."""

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


FAILURE = "failure"
CANNOT_RUN = "cannot-run"
SET_ASIDE = "set-aside"
PUSH = "push"
MERGE = "merge"
PULL_REQUEST = "pull-request"
TOPICS = (FAILURE, CANNOT_RUN, SET_ASIDE, PUSH, MERGE, PULL_REQUEST)
"""These are values of `Ask.topic`. They are no kinds, since released clients refuse an unknown kind."""


class Ask(Struct, frozen=True):
    """An ask is something that needs the owner. What its `subject` holds depends on its kind.

    | Kind | `subject` |
    |---|---|
    | `confirm` | The id of the action that waits for a yes |
    | `approval` | The bridge's key for the permission request; from a terminal, the session's id |
    | `question` | Empty; from a terminal, the session's id |
    | `terminal` | The session's id |
    | `help-go-ahead`, `help-overdue` | The help thread's id |
    | `chat-go-ahead` | The chat's id |
    | `chat` | The chat's key in the journal, which is not its id |
    | `chat-folder` | The folder's path |
    | `interrupted` | The round's id; with the topic `failure`, the id of the message that failed |
    | `unreachable` | Empty; with the topic `cannot-run`, `CAUSE: PROGRAM` |
    | `stuck` | The round's id; with the topic `set-aside`, an actor's address, a tab, and what has failed |
    | `budget` | The capped task's number, or `0` for the whole room |
    | `landing`, `landing-blocked` | The landing's id; with a topic, a pull request's id and what is asked |
    | `plan-start`, `plan-budget`, `plan-paused` | Empty |
    | `plan-step`, `plan-review` | The step's id |
    | `held-message` | The message's id |
    | `limited` | The agent's name, or the member's id if the member runs no named agent |
    | `environment` | The names of the missing variables, with spaces between them |
    | `link-hint` | The session's id, a space, and the session's title |
    """

    code: str
    kind: AskKind
    text: str
    """This is exactly what the owner is asked."""
    options: tuple[str, ...]
    labels: tuple[str, ...]
    """Each label says what the option in the same position does."""
    room: str
    member: str
    member_id: str
    raised_at: float
    subject: str = ""
    """This identifies what the ask is about, as the table above says for each kind."""
    task: int | None = None
    expires_at: float | None = None
    questions: tuple[Question, ...] = ()
    """A question card has these questions."""
    topic: str = ""
    """This refines `kind`, as `failure` or `push`. It is empty for most asks."""
    arguments: str = ""
    """An ask about a tool call has the call's exact arguments, as JSON text."""

    @property
    def label(self) -> str:
        """Return the word for this ask that people see."""
        return self.topic or self.kind.value

    @property
    def is_about_a_failure(self) -> bool:
        return self.topic in (FAILURE, CANNOT_RUN, SET_ASIDE)
