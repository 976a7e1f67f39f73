"""The state of help: the threads that a room began, and the requests that it has yet to answer."""

from msgspec import Struct

from cosd.protocol.sessions import ExternalSession
from cosd.protocol.threads import HelpRequest, ThreadState
from cosd.protocol.values import Hold, Message
from cosd.rules.archive import ArchiveTable
from cosd.rules.room.core.model.feature import FeatureState
from cosd.rules.room.core.model.members import WaitKind
from cosd.rules.room.core.model.room_state import Room

HELP_WAIT = WaitKind("help")


class HelpThread(Struct):
    """A help thread that this room began."""

    id: str
    to: str
    """The name of the helping room, or @ and the id of the helping session."""
    title: str
    asker: str = ""
    """The id of the member that made the latest request."""
    task: int = 0
    turn: int = 0
    hop: int = 0
    since: float = 0
    state: ThreadState | None = None
    """This is None until the first request has been sent."""
    helper: str | None = None
    waiting: bool = False
    """The thread's latest request has had no response."""
    unsent: HelpRequest | None = None
    """The latest request, for as long as it waits for the owner."""
    sends: int = 0
    hold: Hold | None = None
    session: ExternalSession | None = None
    """The session that is asked, if the asker named a session and not a room."""

    @property
    def is_open(self) -> bool:
        """The asker waits for a response, or the helper waits for the answer to its question."""
        return self.waiting or self.state is ThreadState.ASKING


class IncomingRequest(Struct):
    """Another room's request, to which this room has yet to respond."""

    message: str
    turn: int


class HelpState(FeatureState):
    threads: dict[str, HelpThread] = {}
    threads_begun: int = 0
    allowed_targets: dict[str, None] = {}
    """The rooms and sessions that this room may ask without the owner's go-ahead."""
    helping: dict[str, IncomingRequest] = {}
    """The requests that this room has yet to answer, by the id of their thread."""
    links: dict[str, str] = {}
    """The titles of the linked sessions, by id."""
    suggests_links: bool = True

    def open_threads(self) -> list[HelpThread]:
        return [thread for thread in self.threads.values() if thread.is_open]

    def awaited_by(self, member_id: str) -> list[HelpThread]:
        """Return the threads in which this member waits for a response."""
        return [thread for thread in self.threads.values() if thread.waiting and thread.asker == member_id]

    def request_in(self, message: Message) -> IncomingRequest | None:
        """Return the unanswered request from another room that this message carries, if it carries one."""
        helping = self.helping.get(message.about)
        return helping if helping and helping.message == message.id else None


def reply_counts(room: Room) -> ArchiveTable[int]:
    """Return how often each outside session has replied to the room, by the session's id."""
    return ArchiveTable(room.archive, "reply counts", int)
