"""The state of the Escalator's stream: the standing chat, and the asks that have been posted there."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, field

from cosd.protocol import addresses
from cosd.protocol.chats import Escalation, Heard, Posted
from cosd.protocol.ops import channels as jobs
from cosd.protocol.values import Ask
from cosd.rules.stream import Stream


class StandingChat(Struct):
    """Holds everything that belongs to one group, and is replaced when a new group is needed."""

    key: str = ""
    group: str | None = None
    tried: bool = False
    job: str = ""
    failures: int = 0
    trouble: str = ""
    retry_at: float | None = None

    shown: dict[str, Posted | None] = {}
    """Maps the code of each open ask that was sent to its post, or to None until the service confirms it."""
    codes: dict[str, str] = {}
    """Maps each post's id to its ask's code. Closed asks are kept, so that a late reply can be explained."""
    unreplied: list[str] = []
    """The codes of the latest two asks that were posted since the owner last wrote."""
    answering: dict[str, None] = {}
    """The codes of the asks whose answers are on their way to the inbox."""
    withheld: dict[str, None] = {}
    """The codes of the open asks whose text the service has refused."""
    presented: str = ""
    """The code of the ask that the Chief has put before the owner since the owner last wrote."""

    connection: int = 0
    caught_up: int = 0
    buffered: list[Heard] = []
    """These messages wait until no earlier message or post can be missing."""
    seen: dict[str, float] = {}
    """Maps the id of each recent message to its time, so that no message is handled twice."""
    forgotten_before: float = 0
    heard_until: float = 0

    @property
    def is_behind(self) -> bool:
        return self.caught_up < self.connection


class EscalationState(Stream):
    escalation: Escalation | None = None
    chat: StandingChat = field(default_factory=StandingChat)
    due: float | None = None
    replaced_in_vain: bool = False
    """The group was replaced after failures, and no ask has been posted since."""
    summaries: list[str] = []
    rooms_awaited: int | None = None
    """The number of room summaries that a `status` needs, or None if no status is being prepared."""

    def send(self, job: jobs.ChannelJob) -> str:
        return self.enqueue(addresses.ACTIVATOR, job, lane=str(self.version))

    @property
    def destination(self) -> tuple[str, str, str]:
        """The channel, the chat's key and the group are the first three arguments of most jobs."""
        assert self.escalation
        return self.escalation.channel, self.chat.key, self.chat.group or ""


class DaemonSnapshot(NamedTuple):
    """What the Escalator reads from the config and the projections before each decision."""

    escalation: Escalation | None
    asks: Mapping[str, Ask]
    rooms: tuple[str, ...]
    has_chief: bool = False
