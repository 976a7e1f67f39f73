"""Asking for help: of another room, or of the owner."""

from typing import Annotated

from ..operation import Operation, Role, doc, operation
from ..threads import ThreadView
from ..values import Question
from ..views import CardStatus, HelpReceipt

ThreadId = Annotated[str | None, doc("The thread's id. By default, the one that this turn is for.")]


@operation("room.help", Role.MEMBER, tool="room_help")
class AskForHelp(Operation[HelpReceipt], frozen=True):
    """Ask another room or an outside session for help, or go on with a thread that you began.

    It returns at once. End your turn: the reply, or a question back, wakes you. The first time
    that you ask one which the owner has not mentioned, the owner is asked first.
    """

    text: Annotated[str, doc("All that they need to know: they cannot see this room.")]
    session: Annotated[
        str | None, doc("A room's name, or a session's id or title. A wrong one lists them.")
    ] = None
    member: Annotated[str | None, doc("Who there. By default, its coordinator.")] = None
    help: Annotated[str | None, doc("Instead of session: a thread's id, to answer or follow up.")] = None


@operation("room.help_reply", Role.MEMBER, Role.SESSION, tool="room_help_reply")
class ReplyToHelp(Operation[HelpReceipt], frozen=True):
    """Answer a request for help from another room, once. Without this, your final reply is sent."""

    text: str
    note: Annotated[str, doc("A hand-off: what is left to do, and where to look.")] = ""
    help: ThreadId = None


@operation("room.help_ask", Role.MEMBER, Role.SESSION, tool="room_help_ask")
class AskBack(Operation[HelpReceipt], frozen=True):
    """Instead of answering a request for help, ask its sender a question. Then end your turn."""

    text: str
    help: ThreadId = None


@operation("help.list", Role.OWNER, read=True)
class ListThreads(Operation[tuple[ThreadView, ...]], frozen=True):
    """The open help threads of all rooms, and the latest that ended."""


@operation("room.question", Role.MEMBER, tool="ask_user_question")
class AskOwner(Operation[CardStatus], frozen=True):
    """Ask the owner, the person, 1 to 4 questions that only they can decide.

    It waits up to 50 seconds. If it returns "pending", the answer comes later as a message: do
    not ask again. After 30 minutes without one, you are told to go on with your own assumptions.
    """

    questions: tuple[Question, ...]


@operation("room.collect", Role.MEMBER)
class Collect(Operation[CardStatus], frozen=True):
    """Take a card's answer in the round that asked, if it has come. It is then not sent again."""

    code: str
    round: str | None
