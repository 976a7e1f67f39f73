"""Every message that an agent causes enters the room here, where it is queued or held for the owner."""

from collections.abc import Iterator

from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskRaised
from cosd.protocol.values import COSD, AskKind, Hold, Message, MessageKind, Settings
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.model.asking import raise_ask
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import report_batching

CHOSEN = (MessageKind.DELEGATE, MessageKind.NOTIFY, MessageKind.HELP)
"""A member chooses to send these kinds, whereas cosd sends reports, notices and steps by itself."""

OPTIONS = {"yes": "deliver it", "no": "dismiss it"}
CHAIN_OPTIONS = {
    "yes": "deliver it, and let its task go on",
    "no": "dismiss it, and all of its task that is past the limit",
}
"""These are the options of the one ask that stands for all of a task's messages past the hop limit."""


def hold_reason(room: Room, settings: Settings, message: Message, sends: int) -> Hold | None:
    """Return why an agent's message must wait for the owner, or None if it need not.

    `sends` is the number of messages that the sender had sent earlier in its round.
    """
    if settings.paused:
        return Hold.PAUSED
    if message.hop > settings.hop_limit:
        return Hold.HOP_LIMIT
    if message.kind not in CHOSEN:
        return None
    if sends >= settings.sends_per_round:
        return Hold.SEND_LIMIT
    if settings.member_messages == "confirm" and message.sender.id != room.coordinator:
        return Hold.CONFIRM
    return None


def explain(hold: Hold, settings: Settings) -> str:
    """Return the reason for a hold as a clause that can be part of a sentence."""
    return {
        Hold.PAUSED: "the room is paused",
        Hold.HOP_LIMIT: f"the chain of messages has passed the hop limit of {settings.hop_limit}",
        Hold.SEND_LIMIT: f"its sender has reached the limit of {settings.sends_per_round} sends in a round",
        Hold.CONFIRM: "this room has the owner confirm members' messages",
    }[hold]


def admit(room: Room, message: Message, context: Context, *, sends: int = 0) -> Decision[Hold | None]:
    """Queue a message that is not the owner's, or hold it and ask the owner. Return the hold, if any.

    For a message past the hop limit, `ask_about_chains` raises the ask later in the same decision.
    """
    hold = hold_reason(room, room.settings(context), message, sends)
    yield events.MessageSent(message, hold, sends=sends)
    if hold and hold is not Hold.HOP_LIMIT:
        yield ask_about(room, message, hold, context)
    elif not hold and message.kind is MessageKind.REPORT:
        yield from report_batching.add_to_batch(room, room.members[message.to[0].id], message, context)
    return hold


def wake(
    room: Room,
    member: Member,
    text: str,
    task: int,
    hop: int,
    context: Context,
    *,
    continues: str = "",
    about: str = "",
) -> Decision[None]:
    """Send a member a notice from cosd. `continues` is the member's delivery that the notice belongs to."""
    notice = Message(
        room.next_id(),
        COSD,
        (member.who,),
        MessageKind.NOTICE,
        text,
        task,
        hop,
        about=about,
        continues=continues,
    )
    yield from admit(room, notice, context)


def ask_about(room: Room, message: Message, hold: Hold, context: Context) -> AskRaised:
    """Return the event that asks the owner whether a held message may be delivered."""
    recipients = ", ".join(who.name for who in message.to)
    files = f"\nAttached: {', '.join(file.name for file in message.files)}" if message.files else ""
    return raise_ask(
        room,
        context,
        AskKind.HELD_MESSAGE,
        message.sender,
        f"{message.sender.name}'s {message.kind} {message.id} to {recipients} is held, "
        f"because {explain(hold, room.settings(context))}.\n{message.text}{files}",
        CHAIN_OPTIONS if message.id in room.past_limit else OPTIONS,
        subject=message.id,
        task=message.task,
    )


def ask_about_chains(room: Room, context: Context) -> Decision[None]:
    """Raise one ask for each task that has messages past the hop limit, unless it has such an ask.

    A loop of messages branches at each report, so an ask for every message would flood the owner.
    """
    asked = {
        ask.task
        for ask in room.asks.values()
        if ask.kind is AskKind.HELD_MESSAGE and ask.subject in room.past_limit
    }
    for message, task in room.past_limit.items():
        if task not in asked:
            asked.add(task)
            yield ask_about(room, room.messages[message], Hold.HOP_LIMIT, context)


def let_in(room: Room, message: Message, context: Context) -> Decision[None]:
    """Queue a held message. A message that had passed the hop limit starts again at hop 1."""
    for member in list(held_for(room, message)):
        delivery = member.deliveries[message.id]
        hop = 1 if delivery.hold is Hold.HOP_LIMIT else delivery.hop
        yield events.DeliveryReleased(member.id, message.id, hop)
        yield from report_batching.add_to_batch(room, member, message, context)


def held_for(room: Room, message: Message) -> Iterator[Member]:
    """Return the members whose delivery of this message is held."""
    return (m for m in room.recipients(message) if m.deliveries[message.id].state is DeliveryState.HELD)
