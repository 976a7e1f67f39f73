"""A room's state: its open work and a bounded tail. History stays in the journal."""

from msgspec import Struct

from ...protocol.errors import Code, CosdError
from ...protocol.operation import Caller, Role
from ...protocol.orders import Verdict
from ...protocol.values import Hold, Launch, Message, Outcome, Usage, Who
from ...protocol.views import Presence
from ..lifecycle import DeliveryState
from ..names import canonical
from ..stream import Stream


class Delivery(Struct):
    """One open message for one recipient."""

    state: DeliveryState
    hop: int
    hold: Hold | None = None
    urgent: bool = False
    continued: bool = False


class Round(Struct):
    id: str
    messages: list[str]
    """The deliveries that it started with; the last is the one that it is for."""
    task: int
    hop: int
    since: float
    resumed: bool
    news: list[str]
    steered: list[str] = []
    offered: list[str] = []
    """Steers that the bridge has not yet taken. They stay at the front of the queue."""
    sends: int = 0
    verdicts: dict[str, Verdict] = {}
    cancel_due: float | None = None
    cancelled: bool = False

    @property
    def deliveries(self) -> list[str]:
        return self.messages + self.steered


class Member(Struct):
    id: str
    name: str
    launch: Launch
    role: str
    instructions: str
    guest: bool
    active_at: float
    leaving: bool = False

    presence: Presence = Presence.DOWN
    epoch: int = 0
    run: str = ""
    steering: bool = False
    ever_up: bool = False
    wanted: bool = True
    """To be launched even with nothing to do."""
    outdated: bool = False
    """Its bridge runs with settings that have since changed."""
    trouble: str = ""

    deliveries: dict[str, Delivery] = {}
    queue: list[str] = []
    riders: list[str] = []
    """Queued deliveries that go along with the next round, whatever that is for."""
    round: Round | None = None
    interrupted: Round | None = None
    last_round: Round | None = None
    last_failure: str = ""
    expects: dict[str, int] = {}
    """How many reports each other member owes it."""
    news: list[str] = []
    rounds: int = 0
    usage: Usage | None = None

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


class Task(Struct):
    number: int
    title: str
    open: int = 0
    failed: dict[str, None] = {}
    """The members whose latest delivery in this task failed."""
    last: Outcome = Outcome.DONE

    def record(self, member: str, outcome: Outcome) -> None:
        if outcome is Outcome.FAILED:
            self.failed[member] = None
        elif outcome is Outcome.DONE:
            self.failed.pop(member, None)
        if outcome is not Outcome.DISMISSED:
            self.last = outcome


class Room(Stream):
    name: str
    prefix: str
    members: dict[str, Member] = {}
    former: dict[str, Member] = {}
    ids: dict[str, str] = {}
    """Each member's id, by name."""
    coordinator: str | None = None
    messages: dict[str, Message] = {}
    """Those with an open delivery."""
    backlog_chars: int = 0
    tasks: dict[int, Task] = {}
    finished_tasks: dict[int, Task] = {}
    last_task: int = 0

    def next_id(self) -> str:
        """The id of what the next event says: a message, or a reply."""
        return f"m{self.version + 1}"

    def task(self, number: int) -> Task | None:
        return self.tasks.get(number) or self.finished_tasks.get(number)

    def member(self, name: str) -> Member:
        """The member with this exact name or id."""
        if member := self.members.get(self.ids.get(canonical(name), name)):
            return member
        raise self.no_member(name)

    def no_member(self, name: str) -> CosdError:
        known = (
            f"Members: {', '.join(self.ids)}." if self.ids else "It has none: `cos invite claude` adds one."
        )
        return CosdError(Code.NOT_FOUND, f'No member is called "{name[:80]}" in this room. {known}')

    def calling(self, caller: Caller) -> Member | None:
        """The member who is calling; None for the owner."""
        if caller.role is Role.OWNER:
            return None
        member = self.members.get(caller.id)
        if member is None or member.leaving:
            raise CosdError(
                Code.FORBIDDEN,
                f"You were removed from this room, and {caller.evidence}. "
                "The owner can bring you back with `cos restore`.",
            )
        return member

    def behind(self, bridge: Caller) -> Member:
        """The member whose current bridge is calling."""
        member = self.members.get(bridge.id)
        if member is None or member.epoch != bridge.epoch or member.presence is Presence.DOWN:
            raise CosdError(Code.STALE, "This launch has ended. Exit.")
        return member

    def name_of(self, who: Who) -> str:
        """A party's name now, which may differ from its name when it wrote."""
        member = self.members.get(who.id)
        return member.name if member else who.name
