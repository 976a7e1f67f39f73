"""The state of the ChatStore's stream: the chats that are open or still have a file, and their folders."""

from msgspec import Struct

from cosd.protocol.chats import LOCAL, ChatOutcome, ChatStatus, Facts, Heard, Inquiry, Posted
from cosd.protocol.events.chats import JobKind
from cosd.rules.stream import Deadlines, Stream, earliest

ASK_LETTERS = "x"
LOCAL_GROUP_PREFIX = "local_"


class File(Struct):
    """What the store knows of a chat's file, and of a write that is under way."""

    text: str | None = None
    """The file's text as it was last written or imported. Only a difference from this text is an edit."""
    facts: Facts | None = None
    writing: bool = False
    next_text: str | None = None
    next_facts: Facts | None = None
    problem: str = ""
    retry_at: float | None = None
    failures: int = 0


class Chat(Struct, omit_defaults=True):
    key: str
    """The key identifies the chat for good, whereas a later chat may use the same `id`."""
    id: str
    channel: str
    facts: Facts
    allowed: bool
    """The chat may proceed: its folder is trusted, or it names nobody whom the config does not list."""
    folder: str | None = None
    template: str = ""
    file: File | None = None
    inquiry: Inquiry | None = None
    """The question that cosd posts. A chat that a script created has none."""
    room: str | None = None
    ask: str = ""
    fallback: bool = False
    """The chat is on the local channel only because no other was chosen or installed."""

    job: JobKind | None = None
    job_message: str = ""
    """The id of the outbox message that carries the current job."""
    activation_wanted: bool = False
    """`cos chat activate` has asked for one attempt."""
    retry_at: float | None = None
    failures: int = 0
    last_error: str = ""
    requested_name: str | None = None
    """The name under which a group was ordered. Once this is set, the group may exist."""
    missed: tuple[str, ...] = ()
    """The people whom the service could not add to the group."""
    may_be_posted: bool = False
    posted: Posted | None = None

    caught_up: int = 0
    """The number of the channel's connection up to which no message can have been missed."""
    buffered: list[Heard] = []
    """Possible answers that wait for the message history, which may hold an earlier answer."""
    answer_message: str = ""
    noted_senders: list[str] = []
    """The senders who have been told that their message does not count."""
    check_until: float | None = None
    """The awake time at which the last check for an answer, made after the deadline, is given up."""

    outcome: ChatOutcome | None = None
    reason: str = ""
    to_dissolve: bool = False
    dissolved: bool = False
    wall_due: float | None = None
    awake_due: float | None = None

    @property
    def is_open(self) -> bool:
        return self.facts.status in (ChatStatus.PENDING, ChatStatus.ACTIVE)

    @property
    def is_local(self) -> bool:
        return self.channel == LOCAL

    @property
    def has_no_real_group(self) -> bool:
        """The chat is local, and no script has put the id of a group of its own into the chat's file."""
        return self.is_local and (self.facts.group or LOCAL_GROUP_PREFIX).startswith(LOCAL_GROUP_PREFIX)

    @property
    def listens(self) -> bool:
        """The chat is open and its question may have been posted, so an answer may come."""
        return self.is_open and self.may_be_posted

    @property
    def path(self) -> str | None:
        return f"{self.folder}/{self.id}.json" if self.folder else None

    @property
    def unwritten(self) -> bool:
        """The chat's file is out of date, and nothing is known to prevent writing it."""
        return bool(
            self.file and not self.file.problem and (self.file.writing or self.file.facts != self.facts)
        )


class Folder(Struct):
    channel: str
    trusted: bool
    chats: dict[str, str] = {}
    """Maps each chat's id to its key."""
    skipped: dict[str, str] = {}
    """Maps the id of each file that cannot be read to its problem."""


class CatchUp(Struct):
    """Tracks which of a channel's chats have yet to fetch their history since the channel last connected."""

    connection: int = 0
    behind: dict[str, None] = {}
    fetching: dict[str, None] = {}


class Store(Stream):
    chats: dict[str, Chat] = {}
    folders: dict[str, Folder] = {}
    fileless: dict[str, str] = {}
    """Maps the id of each chat that never had a file to its key."""
    groups: dict[str, str] = {}
    """Maps `CHANNEL GROUP` to the key of the chat whose question is posted in that group."""
    catch_ups: dict[str, CatchUp] = {}
    asked: int = 0
    auto: bool = True
    retention_hours: float = 1
    by_wall: list[tuple[float, str]] = []
    by_awake: list[tuple[float, str]] = []
    """This list and `by_wall` hold each chat's next deadline and its key, sorted by time."""

    def runs(self, chat: Chat) -> bool:
        """Say whether a chat moves by itself. Otherwise only `cos chat activate` and `timeout` move it."""
        return self.auto or chat.inquiry is not None

    def catch_up_of(self, channel: str) -> CatchUp:
        return self.catch_ups.get(channel) or CatchUp()

    def is_behind(self, chat: Chat) -> bool:
        return chat.caught_up < self.catch_up_of(chat.channel).connection

    def in_folder(self, folder: str) -> list[Chat]:
        keys = self.folders[folder].chats if folder in self.folders else {}
        return [self.chats[keys[name]] for name in sorted(keys)]

    def find(self, folder: str | None, chat_id: str) -> Chat | None:
        keys = self.folders[folder].chats if folder in self.folders else {}
        return self.chats.get(keys.get(chat_id, ""))

    def deadlines_of(self, chat: Chat) -> Deadlines:
        moves = chat.to_dissolve or chat.check_until is not None or (self.runs(chat) and chat.allowed)
        retry = chat.retry_at if moves else None
        awake = [retry, chat.check_until, chat.file.retry_at if chat.file else None]
        return Deadlines(self._wall_due(chat), earliest(awake))

    def _wall_due(self, chat: Chat) -> float | None:
        """Return when an open chat expires, or when an ended chat loses its file or is forgotten."""
        facts = chat.facts
        kept = self.retention_hours * 3600
        if chat.is_open:
            return facts.expires_at if self.runs(chat) and chat.check_until is None else None
        ended = facts.expired_at or facts.failed_at or facts.expires_at
        if chat.file:
            removable = facts.status is ChatStatus.EXPIRED and not (chat.unwritten or chat.file.problem)
            return ended + kept if removable and self.runs(chat) else None
        if chat.to_dissolve:
            return None
        if chat.folder:
            return 0
        return max(ended, facts.expires_at if facts.response else 0) + kept
