"""Temporary chats, and the channels that carry them."""

from enum import StrEnum

from .values import Value, View

LOCAL = "local"


class ChatStatus(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    EXPIRED = "expired"
    FAILED = "failed"


class ChatOutcome(StrEnum):
    ANSWERED = "answered"
    UNANSWERED = "unanswered"
    UNCHECKED = "unchecked"
    """Its deadline came, and the service could not be asked whether anyone had answered."""
    CLOSED = "closed"
    FAILED = "failed"


class Response(View, frozen=True):
    content: str
    responder: str
    at: float | None


class Facts(Value, frozen=True):
    """What a chat's file says of it."""

    status: ChatStatus
    name: str
    people: tuple[str, ...]
    expires_at: float
    created_at: float | None = None
    group: str | None = None
    activated_at: float | None = None
    expired_at: float | None = None
    response: Response | None = None
    attempts: int = 0
    error: str | None = None
    failed_at: float | None = None


class Inquiry(Value, frozen=True):
    """A question for people, checked against its channel."""

    channel: str
    people: tuple[str, ...]
    name: str
    text: str
    options: tuple[str, ...]
    expires_at: float
    asker: str
    """As the people will read it."""


class Service(Value, frozen=True):
    """What the rules know of a channel."""

    id_pattern: str
    id_form: str
    name_chars: int
    most_people: int
    contacts: dict[str, str] = {}
    """The people in `config.toml`: each one's short name, and id there."""


class ChatPolicy(Value, frozen=True):
    auto: bool = True
    retention_hours: float = 1
    dissolve_answered: bool = False
    channel: str | None = None
    services: dict[str, Service] = {}


class Escalation(Value, frozen=True):
    channel: str
    owner: str
    seconds: float


class Heard(Value, frozen=True):
    """A message in a group, or the press of a button. Never the bot's own."""

    id: str
    group: str
    sender: str
    text: str
    """For a button, its value."""
    at: float
    """By the service's clock."""
    bot: bool = False
    reply_to: str | None = None


class Group(Value, frozen=True):
    id: str
    missed: tuple[str, ...] = ()
    """The people who could not be added."""


class Post(Value, frozen=True):
    key: str
    """One message is posted under it, however often it is tried."""
    text: str
    buttons: dict[str, str] = {}
    """Each one's value and label."""
    without_buttons: str = ""
    """What follows the text where the service has none."""
    note: bool = False
    """A remark that need not alert anyone."""
    first: bool = False
    """The bot has said nothing in this group before."""


class Posted(Value, frozen=True):
    id: str
    at: float


class Sight(Value, frozen=True):
    """A chat's file, as it was found. With neither text nor problem, there is none."""

    id: str
    text: str | None = None
    problem: str = ""


class ChatView(View, frozen=True):
    id: str
    status: ChatStatus
    outcome: ChatOutcome | None
    """Null until it has a response or has ended."""
    reason: str
    """Why it ended, or what it waits for."""
    channel: str
    name: str
    people: tuple[str, ...]
    question: str | None
    options: tuple[str, ...]
    response: Response | None
    group: str | None
    created_at: float | None
    expires_at: float
    attempts: int
    error: str | None
    """Of the last try to activate it, or to dissolve its group."""
    busy: bool
    """Its channel is at work on it."""
    dissolved: bool
    path: str | None
    file: str | None
    """Its file's text, as it would be if it has none. Left out of lists."""
    warnings: tuple[str, ...]


class Skipped(View, frozen=True):
    path: str
    problem: str


class ChatList(View, frozen=True):
    chats: tuple[ChatView, ...]
    skipped: tuple[Skipped, ...]


class Run(View, frozen=True):
    """What one `activate`, `timeout` or `cleanup` took in hand."""

    chats: tuple[ChatView, ...]
    removed: tuple[str, ...]
    """The paths of files."""
    skipped: tuple[Skipped, ...]
    more: bool
    """The limit left some for the next run."""


class ChatReceipt(View, frozen=True):
    id: str
    channel: str
    status: str
    """`sent`, or `pending-confirm`."""
    reason: str
    expires_at: float


class ChannelView(View, frozen=True):
    name: str
    kind: str
    running: bool
    listening: bool
    waiting: int
    """Jobs that it has yet to do."""
    trouble: str
