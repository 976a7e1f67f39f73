"""The one point through which everything that an agent causes enters a room."""

from ...protocol.events import MessageSent
from ...protocol.values import AskKind, Hold, Message, MessageKind, Settings
from ..stream import Context, Decision
from .asking import raise_ask
from .state import Member, Room

_CHOSEN = (MessageKind.DELEGATE, MessageKind.NOTIFY)
"""What a member decides to send, unlike the reports and notices that cosd sends for it."""


def settings_of(room: Room, context: Context) -> Settings:
    return context.defaults


def hold_reason(room: Room, settings: Settings, message: Message, sends: int) -> Hold | None:
    """Why an agent's message must wait for the owner, if it must."""
    if settings.paused:
        return Hold.PAUSED
    if message.hop > settings.hop_limit:
        return Hold.HOP_LIMIT
    if message.kind not in _CHOSEN:
        return None
    if sends >= settings.sends_per_round:
        return Hold.SEND_LIMIT
    if settings.member_messages == "confirm" and message.sender.id != room.coordinator:
        return Hold.CONFIRM
    return None


def explain(hold: Hold, settings: Settings) -> str:
    return {
        Hold.PAUSED: "the room is paused",
        Hold.HOP_LIMIT: f"the chain of messages has passed the hop limit of {settings.hop_limit}",
        Hold.SEND_LIMIT: f"its sender has reached the limit of {settings.sends_per_round} sends in a round",
        Hold.CONFIRM: "this room has the owner confirm members' messages",
    }[hold]


def admit(
    room: Room, sender: Member, message: Message, context: Context, *, sends: int = 0
) -> Decision[Hold | None]:
    """Deliver a member's message, or hold it and ask the owner."""
    settings = settings_of(room, context)
    hold = hold_reason(room, settings, message, sends)
    yield MessageSent(message, hold)
    if hold:
        recipients = ", ".join(who.name for who in message.to)
        yield raise_ask(
            room,
            context,
            AskKind.HELD_MESSAGE,
            sender,
            f"{sender.name}'s {message.kind} {message.id} to {recipients} is held, "
            f"because {explain(hold, settings)}.\n{message.text}",
            {"yes": "deliver it", "no": "dismiss it"},
            subject=message.id,
            task=message.task,
        )
    return hold
