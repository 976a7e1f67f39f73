"""These types describe temporary chats, and the channels that carry them."""

from enum import StrEnum
from typing import Literal

from .values import Value, View

LOCAL = "local"
LARK_CLI = "lark-cli"

RefusalCause = Literal["text", "group"]
"""A service refused a post because of its text, or because the bot can no longer use the group."""


class ChatStatus(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    EXPIRED = "expired"
    FAILED = "failed"


class ChatOutcome(StrEnum):
    ANSWERED = "answered"
    UNANSWERED = "unanswered"
    UNCHECKED = "unchecked"
    """The deadline came, and the service could not be asked whether anyone had answered."""
    CLOSED = "closed"
    FAILED = "failed"


class Response(View, frozen=True):
    content: str
    responder: str
    at: float | None


class Facts(Value, frozen=True):
    """These are the fields of a chat that its file records."""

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
    """An inquiry is a question for people that has been checked against its channel's limits."""

    channel: str
    people: tuple[str, ...]
    name: str
    text: str
    options: tuple[str, ...]
    expires_at: float
    asker: str
    """The asker's name is given as the people will read it."""


class Service(Value, frozen=True):
    """This is what the rules know of a channel's chat service."""

    id_pattern: str
    id_form: str
    name_chars: int
    most_people: int
    contacts: dict[str, str] = {}
    """This maps the short name of each person in `config.toml` to their id on the service."""


class ChatPolicy(Value, frozen=True):
    """The rules read the chat settings of `config.toml` in this form."""

    auto: bool = True
    retention_hours: float = 1
    dissolve_answered: bool = False
    channel: str | None = None
    services: dict[str, Service] = {}


class Escalation(Value, frozen=True):
    """An ask that stays open for `seconds` is posted to the owner on this channel."""

    channel: str
    owner: str
    seconds: float


class Heard(Value, frozen=True):
    """A channel heard this message in a group, or this press of a button. It is never the bot's own."""

    id: str
    group: str
    sender: str
    text: str
    """The text of a button press is the button's value."""
    at: float
    """The time comes from the service's clock."""
    bot: bool = False
    reply_to: str | None = None


class Group(Value, frozen=True):
    id: str
    missed: tuple[str, ...] = ()
    """These people could not be added."""


class Post(Value, frozen=True):
    """A post is a message that the bot is to send to a group."""

    key: str
    """This is an idempotency key: one message is posted under it, however often the post is tried."""
    text: str
    buttons: dict[str, str] = {}
    """This maps each button's value to its label."""
    without_buttons: str = ""
    """This follows the text on a service that has no buttons."""
    note: bool = False
    """The post is a remark that need not alert anyone."""
    first: bool = False
    """The bot has said nothing in this group before."""
    last: bool = False
    """The group is about to be dissolved, so no reply is listened for."""


class Posted(Value, frozen=True):
    id: str
    at: float


class ChatFileContent(Value, frozen=True):
    """This is what reading a chat's file found. With neither text nor problem, the file does not exist."""

    id: str
    text: str | None = None
    problem: str = ""


class ChatView(View, frozen=True):
    id: str
    status: ChatStatus
    outcome: ChatOutcome | None
    """The outcome is null until the chat has a response or has ended."""
    reason: str
    """This says why the chat ended, or what it waits for."""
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
    """This error ended the last try to activate the chat, or to dissolve its group."""
    busy: bool
    """The channel is doing a job for this chat."""
    dissolved: bool
    path: str | None
    file: str | None
    """This is the text of the chat's file, or what a file would hold. Lists leave it out."""
    warnings: tuple[str, ...]


class Skipped(View, frozen=True):
    """A file in a chat folder could not be used."""

    path: str
    problem: str


class ChatList(View, frozen=True):
    chats: tuple[ChatView, ...]
    skipped: tuple[Skipped, ...]


class Run(View, frozen=True):
    """This is the result of one `activate`, `timeout` or `cleanup`, with the chats that it handled."""

    chats: tuple[ChatView, ...]
    removed: tuple[str, ...]
    """These are the paths of the files that were removed."""
    skipped: tuple[Skipped, ...]
    more: bool
    """The limit left some chats for the next run."""


class ChatReceipt(View, frozen=True):
    id: str
    channel: str
    status: str
    """The status is `sent` or `pending-confirm`."""
    reason: str
    expires_at: float


class ChannelView(View, frozen=True):
    name: str
    kind: str
    running: bool
    listening: bool
    waiting: int
    """The channel has this many jobs left to do."""
    trouble: str
