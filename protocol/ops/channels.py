"""These operations are a channel's jobs, its bridge's requests, and the messages between the chat actors."""

from typing import Annotated, Any

from cosd.protocol.chats import ChatFileContent, ChatView, Group, Heard, Inquiry, Post, Posted, RefusalCause
from cosd.protocol.errors import Code
from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.values import Value

# Jobs. Activator does each chat's jobs in order, and answers a job once the service has answered.


@operation("activator.make", Role.ACTOR)
class MakeGroup(Operation[Group], frozen=True):
    """Make a chat's group. Only one group is made, however often this job is tried."""

    channel: str
    chat: str
    name: str
    people: tuple[str, ...]
    tried: bool = False


@operation("activator.post", Role.ACTOR)
class PostText(Operation[Posted], frozen=True):
    """Post a message in a group."""

    channel: str
    chat: str
    group: str
    post: Post
    tried: bool = False


@operation("activator.fetch", Role.ACTOR)
class FetchHistory(Operation[tuple[Heard, ...]], frozen=True):
    """Fetch what others have written in a group."""

    channel: str
    chat: str
    group: str
    since: float
    connection: int


@operation("activator.dissolve", Role.ACTOR)
class DissolveGroup(Operation[None], frozen=True):
    """Dissolve a chat's group. With no `group`, first search for a group that may have been made.

    Of the chat's other waiting jobs, only notes are still done.
    """

    channel: str
    chat: str
    name: str
    group: str | None


@operation("activator.probe", Role.ACTOR)
class Probe(Operation[str], frozen=True):
    """Try the credentials and the connection."""

    channel: str
    chat: str = ""


REFUSAL_CODES: dict[RefusalCause | None, Code] = {
    "text": Code.INVALID,
    "group": Code.NOT_FOUND,
    None: Code.FAILED,
}
"""The stream that ordered a job reads the cause of its failure from the error's code."""

ChannelJob = MakeGroup | PostText | FetchHistory | DissolveGroup | Probe


class Job(Value, frozen=True):
    number: int
    op: str
    args: dict[str, Any]
    again: bool
    """The job may have been done before."""


# From a channel's bridge


@operation("channel.take", Role.CHANNEL, actor="activator", read=True)
class TakeJobs(Operation[tuple[Job, ...]], frozen=True):
    """Return the jobs that the channel should begin now. Call this after each push of the topic `jobs`."""


@operation("channel.done", Role.CHANNEL, actor="activator", read=True)
class JobDone(Operation[None], frozen=True):
    """Report a job's result, or the error that prevented a result."""

    number: int
    result: Any = None
    error: str = ""
    later: Annotated[
        bool, doc("The error is a rate limit or an outage, so the try does not count as failed.")
    ] = False
    seconds: Annotated[float, doc("The service asked for a wait of this many seconds.", ge=0)] | None = None
    cause: Annotated[RefusalCause, doc("The service refused a post's text, or the group is lost.")] | None = (
        None
    )


@operation("channel.listening", Role.CHANNEL, actor="activator", read=True)
class Listening(Operation[None], frozen=True):
    """Report that the channel now receives events or, with `trouble`, why it does not."""

    trouble: str = ""


@operation("channel.heard", Role.CHANNEL, actor="activator", essential=True)
class Hear(Operation[None], frozen=True):
    """Report that someone wrote in a group. No other operation carries the owner's answer from a chat app."""

    heard: Heard


# Between actors


@operation("effects.channel", Role.ACTOR)
class RunChannel(Operation[str], frozen=True):
    """Run a channel's bridge until it exits. The result is the bridge's reason for failing, if any."""

    channel: str
    epoch: int
    listen: bool


@operation("chats.connected", Role.ACTOR, essential=True)
class Connected(Operation[None], frozen=True):
    """A channel is listening again."""

    channel: str


@operation("chats.review", Role.ACTOR, essential=True)
class Reevaluate(Operation[None], frozen=True):
    """The config or the open asks have changed."""


@operation("chats.sighted", Role.ACTOR, essential=True)
class ChatFilesRead(Operation[None], frozen=True):
    """These chat files were read from a folder. This message keeps its order with the results of writes."""

    folder: str
    sights: tuple[ChatFileContent, ...]
    whole: bool = False
    """The folder holds no other chat file."""
    channel: str | None = None
    """If a command caused the read, this is the default channel where the command ran."""
    by_owner: bool = False
    only_reading: bool = False


@operation("folders.write", Role.ACTOR)
class WriteFile(Operation[ChatFileContent | None], frozen=True):
    """Replace or remove a file if it holds the expected text. Otherwise, return what the file holds."""

    chat: str
    folder: str
    id: str
    expected: str | None
    text: str | None


@operation("folders.look", Role.ACTOR)
class LookAtFile(Operation[ChatFileContent], frozen=True):
    """Read a chat's file once more before the chat expires."""

    chat: str
    folder: str
    id: str


@operation("chats.open", Role.ACTOR)
class OpenChat(Operation[None], frozen=True):
    """Open a chat for a member's question, which the member's room has allowed."""

    room: str
    id: str
    inquiry: Inquiry


@operation("chats.retire", Role.ACTOR, essential=True)
class RetireChat(Operation[None], frozen=True):
    """The member no longer waits for this chat's answer."""

    id: str


@operation("room.chat_ended", Role.ACTOR, essential=True)
class TellChatEnding(Operation[None], frozen=True):
    """A member's question has an answer, or will have none."""

    chat: ChatView
    responder: str = ""
    """This is the responder's short name, if `config.toml` gives one."""


@operation("room.summary", Role.ACTOR, read=True)
class Summarize(Operation[str], frozen=True):
    """Describe in one line how the room stands."""
