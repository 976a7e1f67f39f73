"""These operations take text out of the home for good: `cos forget` and `cos prune`.

A removal rewrites the journal, which only a starting daemon may do. So the daemon records the request,
replies, and stops while its members go on. The next daemon carries the removal out before it serves anyone.
"""

import re
from typing import Annotated

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation, Role, doc, operation
from cosd.protocol.values import View

DryRun = Annotated[bool, doc("Only say what would be removed, and leave the daemon running.")]


def check_message_id(typed: str) -> None:
    """Refuse what cannot be an id. The refusal does not repeat it, since it may be the secret itself."""
    if not re.fullmatch(r"#?m[0-9]{1,15}", typed.strip()):
        raise CosdError(
            Code.NOT_FOUND,
            "That is no message's id, which looks like m12. To remove a text such as a key, give it on stdin "
            "to `cos forget --text -`. If you typed a key here, your shell's history may have it too.",
        )


class ChangedMessage(View, frozen=True):
    room: str
    id: str


class DeletedAttachment(View, frozen=True):
    name: str
    """The name is masked where it holds the text."""
    messages: tuple[ChangedMessage, ...]
    """The file was attached to these messages."""
    folders: tuple[str, ...]
    """These entries of `files` hold the file and the members' copies of it."""


class Unreached(View, frozen=True):
    """The text may remain in this place, which cosd leaves alone."""

    what: str
    path: str | None = None


class Erasure(View, frozen=True):
    """This says what a removal takes out, or has taken out. It never holds the text."""

    id: str
    matches: int
    """This many copies or texts are in the journal's events and in `files`."""
    events: int
    rooms: tuple[str, ...]
    files: tuple[str, ...]
    """These files and folders are changed or deleted, besides the journal and the search index."""
    consequences: tuple[str, ...] = ()
    """These sentences say what else follows, as for work that is open."""
    unreached: tuple[Unreached, ...] = ()
    tasks: int = 0
    """Pruning takes the conversation of this many tasks."""
    size: int = 0
    """Pruning takes this many bytes of text and files."""
    before: float | None = None
    """Pruning takes what is older than this time."""
    done: bool = False
    messages: tuple[ChangedMessage, ...] = ()
    """Forgetting changes these messages, replies and tool calls, besides the message that was named."""
    attachments: tuple[DeletedAttachment, ...] = ()
    """Forgetting deletes these attached files, because they hold the text."""


@operation("eraser.forget", Role.OWNER, consent=True)
class Forget(Operation[Erasure], frozen=True):
    """Remove a message and its copies, or a text wherever it occurs. After a match, the daemon stops."""

    message: Annotated[str | None, doc("Give the message's id, as m12.")] = None
    room: Annotated[str | None, doc("Name the room that has the message.")] = None
    secret: Annotated[str | None, doc("Give the text, in place of a message. It is never traced.")] = None
    dry_run: DryRun = False


@operation("eraser.prune", Role.OWNER, consent=True)
class Prune(Operation[Erasure], frozen=True):
    """Remove the text of old finished conversations, and old files. If there are any, the daemon stops."""

    seconds: Annotated[float, doc("Keep what is younger than this many seconds.", ge=0)]
    room: Annotated[str | None, doc("Prune only the room with this name.")] = None
    before: Annotated[float | None, doc("Also keep what is younger than this time, from a dry run.")] = None
    dry_run: DryRun = False


@operation("eraser.result", Role.OWNER, read=True)
class GetErasure(Operation[Erasure], frozen=True):
    """Return the result of the latest removal once it has finished, or the error that ended it."""

    id: str


@operation("stream.erased", Role.ACTOR, essential=True)
class Erased(Operation[None], frozen=True):
    """A removal has changed this stream's events. Sending this again changes nothing."""

    id: str
    summary: str
    """The room's log gets this line."""
    messages: tuple[str, ...] = ()
    """The text of these open messages has changed."""
    asks: tuple[str, ...] = ()
    """The text of these open asks has changed."""
