"""The hooked sessions' state."""

from enum import StrEnum

from msgspec import Struct

from ...protocol.chief import ROOM
from ...protocol.orders import Briefing, RoundOrder
from ...protocol.session_events import Turn
from ...protocol.sessions import Hooked, HookReply, Seat, SessionKind, Standing, Whereabouts
from ...protocol.threads import HelpRequest
from ...protocol.values import MemberState, Trust
from ..stream import Stream

ADDRESS = "terminals"
ASK_LETTERS = "y"


class Fate(StrEnum):
    WAITING = "waiting"
    PUSHED = "pushed"
    TAKEN = "taken"


class Parcel(Struct):
    """A round, a request for help, or a note."""

    id: str
    order: RoundOrder | None
    help: HelpRequest | None
    note: str
    fate: Fate = Fate.WAITING
    bounced: bool = False
    due: float | None = None
    pushed: str = ""

    @property
    def trust(self) -> Trust:
        return Trust.least(letter.trust for letter in self.order.letters) if self.order else Trust.NONE


class Prompt(Struct):
    """A dialog that is open in the terminal."""

    code: str
    tool: str
    fingerprint: str
    at: float


class Session(Struct):
    id: str
    kind: SessionKind
    agent: str
    native: str
    where: Whereabouts
    cwd: str
    transcript: str = ""
    inbox: str = ""
    attended: bool = True
    title: str = ""
    alias: str = ""
    ended: str = ""
    """Why, if it has."""

    turn: Turn = "idle"
    at: float = 0
    """Of the latest signal that moved it, by the hooks' clock."""
    summary: str = ""
    failure: str = ""
    interrupted: bool = False
    background_work: bool = False
    prompts: dict[str, Prompt] = {}
    verdicts: dict[str, HookReply] = {}

    seat: Seat | None = None
    lent: bool = False
    joining: str | None = None
    """The name that it wants."""
    enlisting: bool = False
    told: Standing = Standing()
    briefing: Briefing | None = None
    known: Briefing | None = None
    parcels: list[Parcel] = []
    persona: str = ""
    """While it is the Chief."""
    former_room: str = ""
    farewell: str = ""
    turn_id: str = ""
    trust: Trust | None = Trust.NONE

    @property
    def parcel(self) -> Parcel | None:
        return self.parcels[0] if self.parcels else None

    @property
    def home_room(self) -> str:
        return self.former_room or self.cwd if self.where.room == ROOM else self.where.room

    @property
    def takes_a_push(self) -> bool:
        """Codex would keep one until its turn is over; and after Esc, until someone types."""
        if self.persona and self.turn != "idle":  # no turn of the Chief's is to be mixed
            return False
        return bool(self.inbox) or (self.agent == "codex" and self.turn == "idle" and not self.interrupted)

    @property
    def wakes(self) -> bool:
        """Claude Code has a waiting hook, if its inbox fails."""
        return self.agent == "claude" or self.turn != "idle" or self.takes_a_push

    @property
    def is_stalled(self) -> bool:
        """A message is there that only the owner's typing will bring in."""
        parcel = self.parcel
        if parcel is None or parcel.note or self.turn != "idle" or parcel.fate is Fate.TAKEN:
            return False
        return parcel.due is None and (parcel.bounced or not self.wakes)

    def standing(self) -> Standing:
        state, reason = MemberState.WAIT, self.ended
        if self.ended:
            pass
        elif self.turn == "waiting":
            codes = " ".join(prompt.code for prompt in self.prompts.values())
            state, reason = MemberState.YOU, f"at a prompt {codes}".rstrip()
        elif self.is_stalled:
            state, reason = MemberState.YOU, "a message waits until you type there"
        elif self.failure:
            state, reason = MemberState.YOU, f"its last turn failed: {self.failure}"
        elif self.turn == "working" or self.background_work:
            state, reason = MemberState.ACTIVE, "" if self.turn == "working" else "in the background"
        return Standing(state, reason, self.wakes)

    def row(self) -> Hooked:
        return Hooked(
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
            standing=self.standing(),
            in_turn=self.turn != "idle",
            has_work=bool(self.parcels),
            summary=self.summary,
            at=self.at,
            seat=self.seat,
            joining=self.joining is not None,
            alias=self.alias,
            trust=self.trust,
        )

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else self.title or self.where.name or self.agent


class Terminals(Stream):
    sessions: dict[str, Session] = {}
    ids: dict[str, str] = {}
    """Each session's, by its agent's own."""

    def of(self, native: str) -> Session | None:
        return self.sessions.get(self.ids.get(native, ""))
