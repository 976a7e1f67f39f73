"""With these operations a member asks another room, or the owner, for help."""

from typing import Annotated, ClassVar

from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.threads import ThreadView
from cosd.protocol.values import Question
from cosd.protocol.views import CardStatus, HelpReceipt

ThreadId = Annotated[str | None, doc("By default, this turn's thread.")]


@operation("room.help", Role.MEMBER, tool="room_help")
class AskForHelp(Operation[HelpReceipt], frozen=True):
    """Ask another room or an outside session for help. End your turn: the reply wakes you."""

    ALIASES: ClassVar = {"room": "session", "thread": "help", "message": "text", "question": "text"}

    text: Annotated[str, doc("All they need: they cannot see this room.")]
    session: Annotated[str | None, doc("A room or session. A wrong name lists them.")] = None
    member: Annotated[str | None, doc("By default, its coordinator.")] = None
    help: Annotated[str | None, doc("Instead of session: your thread to continue.")] = None


@operation("room.help_reply", Role.MEMBER, Role.SESSION, tool="room_help_reply")
class ReplyToHelp(Operation[HelpReceipt], frozen=True):
    """Answer another room's request for help. Without this, your last reply is sent."""

    text: str
    note: Annotated[str, doc("What is left to do, and where to look.")] = ""
    help: ThreadId = None


@operation("room.help_ask", Role.MEMBER, Role.SESSION, tool="room_help_ask")
class AskBack(Operation[HelpReceipt], frozen=True):
    """Ask back the room that wants your help."""

    text: str
    help: ThreadId = None


@operation("help.list", Role.OWNER, read=True)
class ListThreads(Operation[tuple[ThreadView, ...]], frozen=True):
    """List the open help threads of all rooms, and the threads that ended most recently."""


@operation("room.question", Role.MEMBER, tool="ask_user_question")
class AskOwner(Operation[CardStatus], frozen=True):
    """Ask the owner 1 to 4 questions that only they can decide. An answer after 50 s wakes you."""

    questions: tuple[Question, ...]


@operation("room.collect", Role.MEMBER)
class Collect(Operation[CardStatus], frozen=True):
    """Fetch a card's answer or a delegation's report during the round that asked for it.

    The answer or report is then not delivered again.
    """

    code: Annotated[str, doc("Give the card's code, or the delegation's id.")]
    round: Annotated[str | None, doc("Give the round that raised the card, or null for a delegation.")]
