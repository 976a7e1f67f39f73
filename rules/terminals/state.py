"""The state of the Terminals stream: every session that runs cosd's hooks, and what is on its way in."""

from enum import StrEnum

from msgspec import Struct

from cosd.protocol.agents.builtin import terminal_traits
from cosd.protocol.agents.description import TerminalTraits
from cosd.protocol.chief import ROOM
from cosd.protocol.events.sessions import Turn
from cosd.protocol.orders import Briefing, RoundOrder
from cosd.protocol.sessions import (
    HookedSession,
    HookReply,
    Seat,
    SessionKind,
    TerminalLocation,
    TerminalStatus,
)
from cosd.protocol.threads import HelpRequest
from cosd.protocol.values import MemberState, Trust
from cosd.rules.stream import Stream

ASK_LETTERS = "y"


class DeliveryProgress(StrEnum):
    """A delivery waits, is pushed or carried in by a hook, and is taken once the model has it."""

    WAITING = "waiting"
    PUSHED = "pushed"
    TAKEN = "taken"


class PendingDelivery(Struct):
    """A round, a request for help, a note, or cosd's request for the result of background tasks."""

    id: str
    order: RoundOrder | None
    help: HelpRequest | None
    note: str
    progress: DeliveryProgress = DeliveryProgress.WAITING
    bounced: bool = False
    """A push failed or was not taken in time, so a hook has to carry the message in."""
    due: float | None = None
    pushed: str = ""
    """The text that was pushed to the Chief, which its next prompt must match to get the message's trust."""
    follows: str = ""
    """This names the waiting work if the delivery asks for the result of background tasks."""
    ask: str = ""

    @property
    def work(self) -> str:
        """The id of the work that background tasks are counted for.

        A round that is retried has the same id.
        """
        if self.order:
            return self.order.letters[-1].id
        return f"{self.help.thread}/{self.help.turn}" if self.help else self.follows

    @property
    def trust(self) -> Trust:
        return Trust.least(letter.trust for letter in self.order.letters) if self.order else Trust.NONE


class OpenDialog(Struct):
    """A permission dialog or a question that is open in the terminal."""

    code: str
    tool: str
    fingerprint: str
    at: float


class RunningTask(Struct):
    """A task that the agent runs in the background."""

    description: str
    work: str
    parent: str
    running: bool = True
    told: bool = False
    """The model has been told of the task's end. It hears of a subagent's task through that subagent."""

    @property
    def is_open(self) -> bool:
        return self.running or not self.told


class BackgroundWait(Struct):
    """A round or a request for help whose result waits for background tasks."""

    work: str
    reply: str
    """The model's latest reply, which becomes the result if no later one comes."""
    round: str
    help: HelpRequest | None
    due: float | None
    ask_at: float | None = None
    """At this awake time, cosd stops expecting a turn from the tasks' end and asks for the result."""
    asked: bool = False

    @property
    def name(self) -> str:
        return f"the help request {self.help.thread}" if self.help else f"message {self.work}"


class Attention(Struct):
    """The reason for which a member's terminal needs the owner."""

    reason: str
    code: str
    """The code of the ask. It is empty before the ask is due, and after the owner has dismissed it."""
    due: float | None


class Session(Struct):
    id: str
    kind: SessionKind
    agent: str
    native: str
    """The agent's own id for the conversation, which changes after /clear."""
    where: TerminalLocation
    cwd: str
    transcript: str = ""
    inbox: str = ""
    attended: bool = True
    title: str = ""
    alias: str = ""
    ended: str = ""
    """The reason why the session ended. It is empty while the session is live."""

    turn: Turn = "idle"
    at: float = 0
    """The time of the latest signal that moved the session, by the hooks' clock."""
    summary: str = ""
    failure: str = ""
    interrupted: bool = False
    background_work: bool = False
    dialogs: dict[str, OpenDialog] = {}
    verdicts: dict[str, HookReply] = {}

    seat: Seat | None = None
    lent: bool = False
    """The session is a launched member's conversation, which the owner has opened in the agent's own UI."""
    joining: str | None = None
    """The member name that the session wants, while it is joining a room."""
    enlisting: bool = False
    reported_status: TerminalStatus = TerminalStatus()
    briefing: Briefing | None = None
    known_briefing: Briefing | None = None
    """The briefing that the model last got. It is None if the model has none, or has lost its context."""
    heard: list[str] = []
    """The ids of the latest messages that the model has had since it was last briefed."""
    deliveries: list[PendingDelivery] = []
    persona: str = ""
    """The Chief's instructions. They are empty unless the session is the Chief."""
    former_room: str = ""
    former_name: str = ""
    farewell: str = ""
    turn_id: str = ""
    trust: Trust | None = Trust.NONE
    attention: Attention | None = None

    tasks: dict[str, RunningTask] = {}
    waits: dict[str, BackgroundWait] = {}
    resumed: str = ""
    """The waiting work whose task's end began the running turn."""
    stopped_at: float = 0
    """The time at which the last turn ended, by the hooks' clock."""
    holds_inbox: bool = False
    """A message in the inbox would wait for the owner's approval, so hooks carry messages in."""
    unnoticed: list[str] = []
    """The ids of the latest deliveries that went into the inbox without effect, and may yet come out."""

    @property
    def current_delivery(self) -> PendingDelivery | None:
        return self.deliveries[0] if self.deliveries else None

    @property
    def taken(self) -> PendingDelivery | None:
        return (
            self.current_delivery
            if self.current_delivery and self.current_delivery.progress is DeliveryProgress.TAKEN
            else None
        )

    @property
    def work(self) -> str:
        """The id of the work that the running turn is for. It is empty in a turn that the owner began."""
        return self.taken.work if self.taken else self.resumed

    @property
    def works_for_its_room(self) -> bool:
        """This is false for the Chief, whose room raises no ask for a failure and waits for no task."""
        wait = self.waits.get(self.work)
        return not self.persona and bool((self.taken and self.taken.order) or (wait and wait.round))

    def open_tasks(self, work: str) -> list[RunningTask]:
        return [task for task in self.tasks.values() if task.work == work and task.is_open]

    @property
    def is_member(self) -> bool:
        return self.seat is not None and not self.lent

    @property
    def home_room(self) -> str:
        if self.where.room == ROOM:
            return self.former_room or self.cwd
        return self.where.room

    @property
    def traits(self) -> TerminalTraits:
        return terminal_traits(self.agent)

    @property
    def has_open_inbox(self) -> bool:
        return bool(self.inbox) and not self.holds_inbox

    @property
    def takes_a_push(self) -> bool:
        """A push would reach the model now.

        Codex's queue command holds a message until the turn ends, and after Esc until someone types.
        """
        if self.persona and self.turn != "idle":  # A turn of the Chief's must have only one origin.
            return False
        return self.has_open_inbox or (
            self.traits.has_queue_command and self.turn == "idle" and not self.interrupted
        )

    @property
    def wakes(self) -> bool:
        """A message reaches the session without anybody typing in its terminal."""
        return self.traits.has_wake_hook or self.turn != "idle" or self.takes_a_push

    @property
    def is_stalled(self) -> bool:
        """A message waits that will get in only when the owner types something."""
        delivery = self.current_delivery
        if (
            delivery is None
            or delivery.note
            or self.turn != "idle"
            or delivery.progress is DeliveryProgress.TAKEN
        ):
            return False
        return delivery.due is None and (delivery.bounced or not self.wakes)

    @property
    def need(self) -> str:
        """The reason why the session needs the owner, or an empty string if it does not."""
        if self.ended:
            return ""
        if self.turn == "waiting":
            codes = " ".join(dialog.code for dialog in self.dialogs.values())
            return f"at a prompt {codes}".rstrip()
        if self.is_stalled:
            return "a message waits until you type there"
        return f"its last turn failed: {self.failure}" if self.failure else ""

    def status(self) -> TerminalStatus:
        if self.ended:
            return TerminalStatus(MemberState.WAIT, self.ended, self.wakes)
        if need := self.need:
            has_no_ask = self.attention and self.attention.reason == need and not self.attention.code
            return TerminalStatus(MemberState.WAIT if has_no_ask else MemberState.YOU, need, self.wakes)
        if self.turn == "working":
            return TerminalStatus(MemberState.ACTIVE, "", self.wakes)
        if self.background_work:
            return TerminalStatus(MemberState.ACTIVE, "in the background", self.wakes)
        return TerminalStatus(MemberState.WAIT, "", self.wakes)

    def row(self) -> HookedSession:
        return HookedSession(
            id=self.id,
            kind=self.kind,
            agent=self.agent,
            native=self.native,
            where=self.where,
            cwd=self.cwd,
            title=self.name,
            transcript=self.transcript,
            inbox=self.inbox,
            live=not self.ended,
            standing=self.status(),
            in_turn=self.turn != "idle",
            has_work=bool(self.deliveries or self.waits),
            summary=self.summary,
            at=self.at,
            seat=self.seat,
            joining=self.joining is not None,
            alias=self.alias,
            trust=self.trust,
            interrupted=self.interrupted,
            former_name=self.former_name,
        )

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else self.title or self.where.name or self.agent


class TerminalsState(Stream):
    sessions: dict[str, Session] = {}
    ids: dict[str, str] = {}
    """Maps the agent's own id for each session to cosd's id for it."""

    def of(self, native: str) -> Session | None:
        return self.sessions.get(self.ids.get(native, ""))
