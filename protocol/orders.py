"""These types are what a room pushes to a member's bridge."""

from .attachments import Attachment
from .offers import AgentSettings, Setting
from .values import BranchSummary, MessageKind, Outcome, Trust, Value, Worktree


class Letter(Value, frozen=True):
    """A letter is a message as its recipient gets it."""

    id: str
    sender: str
    kind: MessageKind
    text: str
    task: int
    in_reply_to: str | None = None
    note: str = ""
    outcome: Outcome | None = None
    about: str = ""
    """The letter belongs to this plan step, help thread, chat or question card."""
    trust: Trust = Trust.NONE
    continues: str = ""
    """The letter answers or corrects this open delivery of the recipient's."""
    asked: str = ""
    """A report or a card's answer responds to this text."""
    changes: BranchSummary | None = None
    files: tuple[Attachment, ...] = ()
    """`room.file` returns the content of these attached files."""


class OwnerWords(Value, frozen=True):
    """This is a message or an answer that the owner gave in a task."""

    id: str
    text: str
    to: str
    question: str = ""
    """The owner answered this question, which a member wrote."""
    is_request: bool = False
    """The owner began the task with these words."""
    is_known: bool = False
    """An earlier round has shown these words to this member."""


class Continued(Value, frozen=True):
    """A round continues this delivery, which had been waiting."""

    letter: Letter
    waits_for: tuple[str, ...] = ()
    """The delivery still waits for these, besides the round's letters."""


class Briefing(Value, frozen=True):
    """A briefing is what a member should know of its room."""

    room: str
    name: str
    role: str = ""
    instructions: str = ""
    coordinator: str = ""
    others: dict[str, str] = {}
    """This maps each other member's name to its role."""
    goal: str = ""
    worktree: Worktree | None = None


class OpenWork(Value, frozen=True):
    message: str
    waits_for: tuple[str, ...]


class RoundOrder(Value, frozen=True):
    id: str
    letters: tuple[Letter, ...]
    """Batched reports come first, oldest first. The last letter is the one that the round is for."""
    briefing: Briefing
    news: tuple[str, ...] = ()
    """The member was told these things without being woken."""
    resumed: bool = False
    """An earlier round for this message was interrupted."""
    plan: str = ""
    """For the coordinator, this line says how the unfinished plan stands."""
    words: tuple[OwnerWords, ...] = ()
    """The owner has also said these things in this task, oldest first."""
    continued: tuple[Continued, ...] = ()
    still_open: tuple[OpenWork, ...] = ()
    """With a message from the owner, this lists the member's other waiting work in that task."""
    command: bool = False
    """The one letter is the owner's, and is to be passed bare if it is one of the agent's own commands."""
    resets: int = 0
    """This is `Launch.resets`. A conversation that was begun at another count must be given up."""
    open_work: tuple[str, ...] = ()
    """These paragraphs describe the member's other open work, for an agent that is being briefed again."""


class Verdict(Value, frozen=True):
    """A verdict is the owner's answer to a permission request."""

    option: str | None
    reason: str = ""


class SettingsOrder(Value, frozen=True):
    """This says how an ACP agent is to be set, and what it may do without asking."""

    revision: int = 0
    chosen: AgentSettings = AgentSettings()
    granted_mode: str | None = None
    """An answer of the owner's has switched the agent to this mode, which overrides the chosen mode."""
    on_trial: tuple[Setting, ...] = ()
    """The owner has just chosen these. If the agent refuses one, the next revision has its earlier value."""
    cleared: tuple[Setting, ...] = ()
    """These go back to the agent's defaults, whatever the conversation remembers."""
    allowed: tuple[str, ...] = ()
    """The owner has answered `always` to the calls with these digests."""
    options: dict[str, str] = {}
    """The owner has given these values to other config options. The rest have their defaults."""


class Orders(Value, frozen=True):
    """Orders state everything that a bridge should be doing now.

    Each push replaces the last, so a push that is lost or repeated does no harm.
    """

    round: RoundOrder | None = None
    cancel: bool = False
    steers: tuple[Letter, ...] = ()
    verdicts: dict[str, Verdict] = {}
    """The keys are those that the bridge gave to this round's permission requests."""
    exit: bool = False
    park: bool = False
    """Free the agent's memory until its next round."""
    settings: SettingsOrder | None = None
    """This is given to a bridge that has sent `bridge.settings`."""
