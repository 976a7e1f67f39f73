"""These operations create, read and end temporary chats."""

from typing import Annotated, ClassVar, Literal

from cosd.protocol.chats import ChannelView, ChatList, ChatReceipt, ChatStatus, ChatView, Run
from cosd.protocol.operation import Number, Operation, Role, doc, operation

Folder = Annotated[str, doc("Give the full path of a folder of chat files.")]
AnyFolder = Annotated[
    str | None, doc("Name a folder of chat files. Omit the folder for chats that have no file.")
]
Environment = Annotated[
    dict[str, str] | None,
    doc("The channel finds its secrets and programs in this environment, which is never stored."),
]
People = Annotated[tuple[str, ...], doc("Names from the owner's config, or known ids.")]
Options = Annotated[tuple[str, ...], doc("Up to 8 answers to offer.")]
Expires = Annotated[str, doc("As 30m, 4h or a zoned ISO time.")]
Channel = Annotated[str | None, doc("Rarely needed.")]

_ANYONE = (Role.OWNER, Role.MEMBER, Role.SESSION)


@operation("room.chat_ask", Role.MEMBER, tool="chat_ask")
class AskPeople(Operation[ChatReceipt], frozen=True):
    """Ask people other than the owner, in their chat app. End your turn: the answer wakes you."""

    ALIASES: ClassVar = {"text": "question", "people": "to"}

    question: Annotated[str, doc("They see nothing else of your work.")]
    to: People = ()
    options: Options = ()
    expires: Expires = "24h"
    channel: Channel = None


@operation("chat.ask", Role.OWNER, actor="folders")
class AskChat(Operation[ChatView], frozen=True):
    """Put a question to people. The first answer closes the chat."""

    question: str
    to: People = ()
    options: Options = ()
    expires: Expires = "24h"
    channel: Channel = None
    name: Annotated[str | None, doc("Name the group. The default is the start of the question.")] = None
    folder: Annotated[str | None, doc("Keep the chat's file in this folder.")] = None
    env: Environment = None


@operation("chat.create", *_ANYONE, actor="folders")
class CreateChat(Operation[ChatView], frozen=True):
    """Create a chat's file and then its group, without posting a question."""

    folder: Folder
    id: str
    expires_at: Annotated[str, doc("End the chat at this time, such as 2030-03-25T10:00:00Z.")]
    name: str
    members: tuple[str, ...]
    context: Annotated[str, doc("Store this JSON object, given as text, in the chat's file.")] = "{}"
    trigger_mode: Literal["mention", "always"] | None = None
    channel: Channel = None
    env: Environment = None


@operation("chat.get", *_ANYONE, actor="folders", read=True)
class GetChat(Operation[ChatView], frozen=True):
    """Return one chat, after applying any edit of its file."""

    id: str
    folder: AnyFolder = None
    env: Environment = None


@operation("chat.list", *_ANYONE, actor="folders", read=True)
class ListChats(Operation[ChatList], frozen=True):
    """List a folder's chats. With no folder, list the chats that have no file."""

    folder: AnyFolder = None
    status: ChatStatus | None = None
    env: Environment = None


@operation("chat.respond", *_ANYONE, actor="folders", essential=True)
class Respond(Operation[ChatView], frozen=True):
    """Record a chat's response. Only the first response counts.

    A response is information, and never answers an ask for the owner's consent.
    """

    id: str
    content: str
    responder: str
    folder: AnyFolder = None
    env: Environment = None


@operation("chat.close", *_ANYONE, actor="folders", essential=True)
class CloseChat(Operation[ChatView], frozen=True):
    """End a chat now. If the chat has no answer, its group is dissolved."""

    id: str
    folder: AnyFolder = None
    env: Environment = None


@operation("chat.activate", *_ANYONE, actor="folders")
class Activate(Operation[Run], frozen=True):
    """Try once, now, to create the group of each pending chat. A chat is `busy` until its try has ended."""

    folder: Folder
    limit: Number = 10
    env: Environment = None


@operation("chat.timeout", *_ANYONE, actor="folders", essential=True)
class Expire(Operation[Run], frozen=True):
    """End the chats whose deadline has passed, and remove the files of those that expired long ago."""

    folder: Folder
    limit: Number = 10
    retention_hours: (
        Annotated[float, doc("Keep expired chats' files this long, instead of as configured.", ge=0, le=1e6)]
        | None
    ) = None
    env: Environment = None


@operation("chat.cleanup", *_ANYONE, actor="folders")
class CleanUp(Operation[Run], frozen=True):
    """Remove temporary files and orphaned locks that are older than a minute."""

    folder: Folder
    env: Environment = None


@operation("chat.history", Role.OWNER, actor="chats", read=True)
class ChatHistory(Operation[tuple[ChatView, ...]], frozen=True):
    """List the latest chats of all folders, newest last, including chats whose files are gone."""

    id: Annotated[str | None, doc("List only the chats that had this id.")] = None
    limit: Annotated[int, doc("List at most this many chats.", ge=1, le=10_000)] = 50


@operation("channel.list", Role.OWNER, actor="activator", read=True)
class ListChannels(Operation[tuple[ChannelView, ...]], frozen=True):
    """List the configured channels, and any other channel that has been used."""


@operation("channel.test", Role.OWNER, actor="activator", read=True)
class TestChannel(Operation[str], frozen=True):
    """Try a channel's credentials and its connection. The result says who the bot is."""

    name: str
    restart: Annotated[
        bool, doc("Restart the channel's bridge first, so that it reads its secrets again.")
    ] = False
    env: Environment = None
