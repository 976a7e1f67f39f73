"""The nouns that operations, events and views share."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from .operation import Count


class Value(Struct, frozen=True, omit_defaults=True):
    """Stored without its defaults, so a later release may add fields that have one."""


class Who(Value, frozen=True):
    """A party's id, and its name at the time."""

    id: str
    name: str


OWNER = Who("owner", "owner")


class MemberKind(StrEnum):
    ACP = "acp"
    COMMAND = "command"
    CLIENT = "client"


class MessageKind(StrEnum):
    MESSAGE = "message"
    DELEGATE = "delegate"
    NOTIFY = "notify"
    REPORT = "report"
    NOTICE = "notice"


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

    paused: bool = False
    member_messages: Literal["free", "confirm"] = "free"
    hop_limit: Annotated[int, Meta(ge=2, le=200)] = 30
    sends_per_round: Annotated[int, Meta(ge=1, le=200)] = 20
    interrupted: Literal["ask", "continue"] = "ask"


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


class Process(Value, frozen=True):
    """A process's identity. A pid alone is a label that the system hands out again."""

    pid: int
    started: float
    boot: str = ""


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


class Usage(Value, frozen=True):
    """What an agent reported. None means unknown, never zero."""

    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cached_tokens: Count | None = None
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Usage(*(b if a is None else a if b is None else a + b for a, b in pairs))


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


class AskKind(StrEnum):
    """In order of urgency."""

    APPROVAL = "approval"
    INTERRUPTED = "interrupted"
    HELD_MESSAGE = "held-message"
    ENVIRONMENT = "environment"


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
    """The id of what it is about: a message, a round, or a bridge's key for a tool call."""
    task: int | None = None
    expires_at: float | None = None
