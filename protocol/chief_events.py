"""What the journal stores of the Chief. `cos audit` reads these."""

from .chief import AwaitedReply, Counsel, Deed, Fate, Holder, Notice, SessionReply
from .events import Event
from .ops.internal import Enrol
from .sessions import SessionDetail
from .values import Trust
from .views import Receipt


class RoleClaimed(Event, frozen=True):
    holder: Holder
    persona: str
    enrol: Enrol | None = None


class ClaimRefused(Event, frozen=True):
    by: str
    reason: str


class ChiefSeated(Event, frozen=True):
    member: str


class RoleFreed(Event, frozen=True):
    holder: Holder
    reason: str
    code: str | None = None
    """Of the error, if it never got its seat."""


class OwnerSpoke(Event, frozen=True):
    id: str
    text: str
    trust: Trust
    counsel: Counsel | None
    deliver: bool = True
    """Not what was typed in the Chief's own terminal."""
    now: bool = False
    about: str = ""


class PromptDelivered(Event, frozen=True):
    id: str
    receipt: Receipt | None
    error: tuple[str, str] | None = None


class ActionAsked(Event, frozen=True):
    id: str
    by: str
    trust: Trust
    asked: str
    """As it was put, before any check."""
    reason: str = ""
    request: str | None = None
    """The owner's latest, if the Chief asked."""


class ActionBound(Event, frozen=True):
    id: str
    deed: Deed
    parent: str | None


class ActionHeld(Event, frozen=True):
    id: str
    code: str
    detail: str
    needs: Trust
    even_if_busy: bool


class ActionApproved(Event, frozen=True):
    id: str
    until: float
    trust: Trust
    even_if_busy: bool
    in_words: bool = False
    look: bool = True


class ActionBegan(Event, frozen=True):
    id: str
    target: SessionDetail | None
    until: float
    name: str = ""
    """Of the session to start."""
    remark: str = ""
    """What the result must add, since the action does not reach it."""


class RoomAnswered(Event, frozen=True):
    """One room of a pause or a resume."""

    id: str
    room: str
    done: bool
    detail: str


class AskPresented(Event, frozen=True):
    id: str
    code: str
    by_phone: bool = False


class AskReposted(Event, frozen=True):
    """In the Escalator's stream: the Chief has put this ask before the owner."""

    code: str


class StartPlaced(Event, frozen=True):
    id: str
    room: str


class ActionHandedOff(Event, frozen=True):
    id: str
    until: float


class ActionEnded(Event, frozen=True):
    id: str
    outcome: Fate
    detail: str
    needs_human: str | None = None
    session: str | None = None
    ran: bool = True
    """It did, or may have. If not, its approval stays for a retry."""
    code: str | None = None
    """Of the ask that was shown."""
    title: str = ""
    """That a start was given. It names the new session from now on."""


class OutcomeRepeated(Event, frozen=True):
    """The Chief asked for what the owner's words had just approved."""

    id: str


class NoticeRaised(Event, frozen=True):
    notice: Notice
    on_desktop: bool


class NoticesTimed(Event, frozen=True):
    due: float | None


class NoticesSent(Event, frozen=True):
    text: str


class DigestTimed(Event, frozen=True):
    due: float
    look: bool


class RelayQuestioned(Event, frozen=True):
    """In a room's stream: a member's reply to the Chief's message asks something."""

    question: SessionReply


class ReplyAwaited(Event, frozen=True):
    awaited: AwaitedReply


class ReplySought(Event, frozen=True):
    session: str


class ReplyRead(Event, frozen=True):
    """It is no longer awaited: it came, or the message did not arrive."""

    session: str


class QuestionHeard(Event, frozen=True):
    session: str
    prompt: str
    """For the Chief. Empty if the question waits with the notices."""
