"""What a room pushes to a member's bridge."""

from .values import BranchSummary, MessageKind, Outcome, Trust, Value, Worktree


class Letter(Value, frozen=True):
    """A message as its recipient gets it."""

    id: str
    sender: str
    kind: MessageKind
    text: str
    task: int
    in_reply_to: str | None = None
    note: str = ""
    outcome: Outcome | None = None
    about: str = ""
    """The plan step, help thread, chat or question card that it belongs to."""
    trust: Trust = Trust.NONE
    continues: str = ""
    """The member's own open delivery that this letter answers or corrects."""
    asked: str = ""
    """What a report or a card's answer responds to."""
    changes: BranchSummary | None = None


class OwnerWords(Value, frozen=True):
    """A message or an answer of the owner's in a task."""

    id: str
    text: str
    to: str
    question: str = ""
    """What it answers, in a member's words."""
    is_request: bool = False
    """It is what the owner began the task with."""
    is_known: bool = False
    """An earlier round has told this member."""


class Continued(Value, frozen=True):
    """A waiting delivery that a round goes on with."""

    letter: Letter
    waits_for: tuple[str, ...] = ()
    """What it still waits for, besides the round's letters."""


class Briefing(Value, frozen=True):
    """What a member should know of its room."""

    room: str
    name: str
    role: str = ""
    instructions: str = ""
    coordinator: str = ""
    others: dict[str, str] = {}
    """Each other member's name and role."""
    goal: str = ""
    worktree: Worktree | None = None


class OpenWork(Value, frozen=True):
    message: str
    waits_for: tuple[str, ...]


class RoundOrder(Value, frozen=True):
    id: str
    letters: tuple[Letter, ...]
    """Reports that ride along, oldest first; then the message that the round is for."""
    briefing: Briefing
    news: tuple[str, ...] = ()
    """What the member was told without being woken."""
    resumed: bool = False
    """An earlier round for this message was interrupted."""
    plan: str = ""
    """For the coordinator: how the unfinished plan stands, in a line."""
    words: tuple[OwnerWords, ...] = ()
    """What else the owner has said in this task, oldest first."""
    continued: tuple[Continued, ...] = ()
    still_open: tuple[OpenWork, ...] = ()
    """With a message from the owner: the member's other work in that task, which is waiting."""


class Verdict(Value, frozen=True):
    """The owner's answer to a permission request."""

    option: str | None
    reason: str = ""


class Orders(Value, frozen=True):
    """All that a bridge should be doing now.

    Each push replaces the last, so one that is lost or repeated does no harm.
    """

    round: RoundOrder | None = None
    cancel: bool = False
    steers: tuple[Letter, ...] = ()
    verdicts: dict[str, Verdict] = {}
    """By the bridge's own key for each permission request of this round."""
    exit: bool = False
    park: bool = False
    """Free the agent's memory until its next round."""
