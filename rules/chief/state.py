"""The state of the ChiefGuard's stream: the role's holder, and the open and recent actions and notices."""

from enum import StrEnum

from msgspec import Struct

from cosd.protocol.chief import Action, ActResult, AwaitedReply, Fate, Holder, Notice
from cosd.protocol.events.chief import RoomAnswered
from cosd.protocol.operation import Caller, Role
from cosd.protocol.values import Trust
from cosd.protocol.views import Receipt
from cosd.rules.stream import Stream

ASK_LETTERS = "z"
OWNER = "owner"
PHONE = "phone"


class RefusedError(Exception):
    """A check refuses an action. The router journals the refusal as the action's result."""

    def __init__(self, detail: str, session: str | None = None) -> None:
        super().__init__(detail)
        self.session = session
        """The id of the session that stands in the way, if one does."""


class ActionStage(StrEnum):
    ASKED = "asked"
    HELD = "held"
    APPROVED = "approved"
    RUNNING = "running"
    HANDED_OFF = "handed off"
    ENDED = "ended"


class Approval(Struct, frozen=True):
    """The owner's yes to one exact action."""

    intent: Action
    until: float
    trust: Trust
    even_if_busy: bool


class OpenAction(Struct):
    id: str
    by: str
    """This is `owner`, or the Chief's name and id, or the id of another caller that tried to act."""
    stage: ActionStage = ActionStage.ASKED
    intent: Action | None = None
    """The exact action, once the request has been validated."""
    parent: str | None = None
    result: ActResult | None = None
    """The result is None while the action is being carried out."""
    needs: Trust = Trust.PRESS
    even_if_busy: bool = False
    approval: Approval | None = None
    until: float = 0
    name: str = ""
    """The name of the session that a start is going to create."""
    unreported: bool = False
    """The owner approved the action in plain words, and the Chief has yet to ask for its result."""
    remark: str = ""
    rooms: dict[str, RoomAnswered] = {}

    @property
    def chief(self) -> str | None:
        return None if self.by == OWNER else self.by


class Start(Struct):
    """A recent start, which is remembered so that a repeat can be refused."""

    at: float
    action: str
    session: str | None = None
    name: str = ""


class PromptOutcome(Struct):
    """What became of a prompt or of a claim, kept for the request that waits for the result."""

    receipt: Receipt | None = None
    error: tuple[str, str] | None = None


class Guard(Stream):
    holder: Holder | None = None
    actions: dict[str, OpenAction] = {}
    actions_asked: int = 0
    spare: list[Approval] = []
    """These approvals can be used again until they expire, because their action did not run."""
    starts: dict[str, Start] = {}
    """The key is the start's tag, which is a hash of its folder and its task."""
    deliveries: dict[str, PromptOutcome] = {}
    request: str | None = None
    spoken_at: float = 0
    spoken_from: str = ""
    """This is `phone` if the owner's latest words came from the standing chat."""
    shown: dict[str, str] = {}
    """Maps the code of each ask that was shown to the id of the action that showed it."""
    awaited: dict[str, AwaitedReply] = {}
    """The key is the id of the session whose reply is awaited."""
    notices: list[Notice] = []
    noticed_at: dict[str, float] = {}
    batch: list[Notice] = []
    """These notices have not been sent to the Chief yet."""
    batch_due: float | None = None
    prompted_at: float = 0
    digest_due: float | None = None

    def is_chief(self, caller: Caller) -> bool:
        holder = self.holder
        if holder is None or caller.role not in (Role.MEMBER, Role.SESSION):
            return False
        return caller.session == holder.session if holder.session else caller.id == holder.member

    def at(self, stage: ActionStage) -> list[OpenAction]:
        return [action for action in self.actions.values() if action.stage is stage]

    def pending_ids(self) -> set[str]:
        """Return the ids of the actions that have not ended, and of the holder's claim."""
        ids = {action.id for action in self.actions.values() if action.stage is not ActionStage.ENDED}
        return ids | {self.holder.claim} if self.holder else ids

    def outcome_of(self, action: str) -> Fate | None:
        result = self.actions[action].result if action in self.actions else None
        return result.outcome if result else None
