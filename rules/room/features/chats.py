"""Chats, in which a member asks people a question on a channel.

The ChatStore actor asks the question and waits for the answer. The room decides whether the question may be
sent. It needs the owner's go-ahead if config.toml does not list one of the people, or if a message of the
member's would be held too. The member's delivery waits meanwhile. When the chat ends, a message wakes the
member with the answer, or with the news that none will come.
"""

from collections.abc import Callable

from msgspec import Struct

from cosd.protocol import addresses, limits, times
from cosd.protocol.chats import ChatReceipt, Inquiry
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import AskClosed, Event
from cosd.protocol.ops.channels import OpenChat, RetireChat, TellChatEnding
from cosd.protocol.ops.chats import AskPeople
from cosd.protocol.values import COSD, OWNER, Ask, AskKind, Message, MessageKind, Outcome, Who
from cosd.protocol.views import Time
from cosd.rules.asks import Choice
from cosd.rules.chat import checks
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import admission
from cosd.rules.room.core.model import asking, waits
from cosd.rules.room.core.model.feature import (
    AskHandler,
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    WaitHandler,
    its_member,
    nobody,
)
from cosd.rules.room.core.model.members import Member, WaitKind
from cosd.rules.room.core.model.origins import origin_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

CHAT_WAIT = WaitKind("chat")
EVENTS = RoomEvents()
COMMANDS = RoomCommands()
TIMELINE = TimelineLines()


class ChatRequested(Event, frozen=True, tag="ChatRequested"):
    """A member wants to ask people a question, which is not sent yet."""

    id: str
    asker: Who
    inquiry: Inquiry
    task: int
    hop: int
    sends: int


class ChatSent(Event, frozen=True, tag="ChatSent"):
    """The question goes to ChatStore."""

    id: str
    hop: int


class ChatFinished(Event, frozen=True, tag="ChatOver"):
    id: str
    member: str
    retire: bool
    """ChatStore still has the chat open, and is told to close it."""


class OpenInquiry(Struct):
    """A member's question to people, from its request until its answer or its cancellation."""

    id: str
    asker: str
    inquiry: Inquiry
    task: int
    hop: int
    sends: int
    """The number of messages that the asker had sent in its round before this question."""
    sent: bool = False


class RoomChats(FeatureState):
    open: dict[str, OpenInquiry] = {}
    begun: int = 0
    """The number of chats that the room has ever had, from which the next id is made."""


@COMMANDS.on(AskPeople)
def _ask_people(room: Room, op: AskPeople, context: Context) -> Decision[ChatReceipt]:
    chats = RoomChats.of(room)
    asker = room.calling_member(context.caller)
    assert asker
    origin = origin_of(room, asker)
    inquiry = checks.inquiry(op, f"The agent {asker.name} ({room.name})", context)
    if len(chats.open) >= limits.OPEN_INQUIRIES:
        raise CosdError(Code.TOO_LARGE, f"This room has {limits.OPEN_INQUIRIES} open chats. Wait for them.")
    chat_id = f"c{room.prefix}{chats.begun + 1}"
    yield ChatRequested(chat_id, asker.who, inquiry, origin.task, origin.hop + 1, origin.sends)
    why = yield from _send_or_ask(room, chats.open[chat_id], context)
    return ChatReceipt(
        chat_id, inquiry.channel, "pending-confirm" if why else "sent", why, inquiry.expires_at
    )


@COMMANDS.on(TellChatEnding)
def _receive_ending(room: Room, op: TellChatEnding, context: Context) -> Decision[None]:
    """Pass on how ChatStore says a chat ended, unless the room has already cancelled the chat."""
    chat = RoomChats.of(room).open.get(op.chat.id)
    if chat is None:
        return
    if response := op.chat.response:
        sender = Who(f"chat/{chat.id}", f"chat/{op.responder}")
        yield from _end_and_wake(room, chat, sender, response.content, None, context)
    else:
        yield from _end_without_answer(room, chat, op.chat.reason, context)


def _send_unheld(room: Room, context: Context) -> Decision[None]:
    """Send the questions that wait for a go-ahead although nothing holds them any more, as after a pause."""
    for ask in [ask for ask in room.asks.values() if ask.kind is AskKind.CHAT_GO_AHEAD]:
        chat = _chat_of(room, ask)
        if not _hold_reason(room, chat, context):
            yield AskClosed(ask.code, "resumed", ask.member, reason="nothing holds it any more")
            yield ChatSent(chat.id, chat.hop)


def _answer_go_ahead(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    chat = _chat_of(room, ask)
    ending = "allowed" if choice.option == "yes" else "rejected"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes":
        # The owner's yes to a question past the hop limit starts the count again.
        yield ChatSent(chat.id, 1 if chat.hop > room.settings(context).hop_limit else chat.hop)
    else:
        yield from _end_without_answer(room, chat, f"The owner said no. {choice.reason}".rstrip(), context)
    return ending


def _expire_go_ahead(room: Room, ask: Ask, context: Context) -> Decision[None]:
    yield AskClosed(ask.code, "expired", ask.member, reason="the chat's deadline came")
    yield from _end_without_answer(
        room, _chat_of(room, ask), "The owner did not let it out in time.", context
    )


def _cancel_wait(room: Room, member: Member, chat_id: str, reason: str, context: Context) -> Decision[None]:
    yield from _cancel_chats(room, lambda chat: chat.id == chat_id, reason)


def _cancel_for_task(room: Room, task: int, reason: str, context: Context) -> Decision[None]:
    yield from _cancel_chats(room, lambda chat: chat.task == task, reason)


def _cancel_for_member(room: Room, member: Member, reason: str) -> Decision[None]:
    yield from _cancel_chats(room, lambda chat: chat.asker == member.id, reason)


def _cancel_chats(room: Room, which: Callable[[OpenInquiry], bool], reason: str) -> Decision[None]:
    """End the selected chats without waking their askers."""
    for chat in [chat for chat in RoomChats.of(room).open.values() if which(chat)]:
        yield from asking.retire_asks(room, _is_go_ahead_for(chat), reason)
        yield ChatFinished(chat.id, chat.asker, retire=chat.sent)


def _chat_of(room: Room, ask: Ask) -> OpenInquiry:
    """Return the chat that a go-ahead ask is about. The ask's subject is the chat's id."""
    return RoomChats.of(room).open[ask.subject]


def _is_go_ahead_for(chat: OpenInquiry) -> Callable[[Ask], bool]:
    return lambda ask: ask.kind is AskKind.CHAT_GO_AHEAD and ask.subject == chat.id


def _hold_reason(room: Room, chat: OpenInquiry, context: Context) -> str:
    """Return why the question needs the owner's go-ahead, or an empty string if it needs none."""
    inquiry = chat.inquiry
    settings = room.settings(context)
    as_message = Message(chat.id, room.members[chat.asker].who, (), MessageKind.HELP, "", chat.task, chat.hop)
    hold = admission.hold_reason(room, settings, as_message, chat.sends)
    strangers = checks.strangers(inquiry.people, inquiry.channel, context)
    reasons = []
    if strangers:
        reasons.append(f"config.toml does not list {', '.join(strangers)}")
    if hold:
        reasons.append(admission.explain(hold, settings))
    return ", and ".join(reasons)


def _send_or_ask(room: Room, chat: OpenInquiry, context: Context) -> Decision[str]:
    """Send the question and return an empty string, or ask for the owner's go-ahead and return why."""
    why = _hold_reason(room, chat, context)
    if not why:
        yield ChatSent(chat.id, chat.hop)
        return ""
    inquiry = chat.inquiry
    asker = room.members[chat.asker].who
    names = (checks.short_name(person, inquiry.channel, context) for person in inquiry.people)
    people = ", ".join(names) or "you"
    lines = [
        f"{asker.name} wants to ask {people} in {inquiry.channel}, until "
        f"{times.written(inquiry.expires_at)}.",
        f"It is held, because {why}.",
        inquiry.text,
        *(f"- {option}" for option in inquiry.options),
    ]
    options = {"yes": "send this one question", "no": "do not send it"}
    yield asking.raise_ask(
        room,
        context,
        AskKind.CHAT_GO_AHEAD,
        asker,
        "\n".join(lines),
        options,
        subject=chat.id,
        task=chat.task,
        expires_at=inquiry.expires_at,
    )
    return why


def _end_without_answer(room: Room, chat: OpenInquiry, reason: str, context: Context) -> Decision[None]:
    text = f"No answer will come. {reason} Go on without it."
    yield from _end_and_wake(room, chat, COSD, text, Outcome.FAILED, context)


def _end_and_wake(
    room: Room, chat: OpenInquiry, sender: Who, text: str, outcome: Outcome | None, context: Context
) -> Decision[None]:
    """End the chat, and send its asker a message that continues the waiting delivery."""
    continues = waits.delivery_for(room.members[chat.asker], CHAT_WAIT, chat.id)
    yield ChatFinished(chat.id, chat.asker, retire=False)
    message = Message(
        id=room.next_id(),
        sender=sender,
        to=(room.members[chat.asker].who,),
        kind=MessageKind.CHAT_ANSWER,
        text=text,
        task=chat.task,
        hop=chat.hop + 1,
        note=chat.inquiry.text[: limits.NOTE_CHARS],
        outcome=outcome,
        about=chat.id,
        continues=continues,
    )
    yield from admission.admit(room, message, context)


@EVENTS.on(ChatRequested, affects=nobody)
def _chat_requested(room: Room, event: ChatRequested, at: Time) -> None:
    chats = RoomChats.of(room)
    asker = room.members[event.asker.id]
    chats.open[event.id] = OpenInquiry(event.id, asker.id, event.inquiry, event.task, event.hop, event.sends)
    chats.begun += 1
    room.retain_task(event.task, event.inquiry.text)
    room.begin_wait(asker, CHAT_WAIT, event.id, event.task)
    asker.count_send()


@EVENTS.on(ChatSent, affects=nobody)
def _chat_sent(room: Room, event: ChatSent, at: Time) -> None:
    chat = RoomChats.of(room).open[event.id]
    chat.sent = True
    chat.hop = event.hop
    room.enqueue(addresses.CHAT_STORE, OpenChat(room.name, chat.id, chat.inquiry))


@EVENTS.on(ChatFinished, affects=its_member)
def _chat_finished(room: Room, event: ChatFinished, at: Time) -> None:
    chat = RoomChats.of(room).open.pop(event.id)
    room.release_task(chat.task)
    room.end_wait(event.member, CHAT_WAIT, event.id)
    if event.retire:
        room.enqueue(addresses.CHAT_STORE, RetireChat(event.id))


@TIMELINE.on(ChatRequested)
def _show_chat_requested(record: Record, event: ChatRequested) -> TimelineLine:
    people = tuple(Who("", person) for person in event.inquiry.people) or (OWNER,)
    return TimelineLine(event.asker, people, "chat", event.inquiry.text, event.task)


def _asked_by(room: Room, member: Member) -> list[str]:
    return [chat.id for chat in RoomChats.of(room).open.values() if chat.asker == member.id]


def _describe_wait(room: Room, member: Member, chat_id: str) -> list[str]:
    return [f"chat {chat_id}"]


def _waits_in_status(room: Room, member: Member) -> list[str]:
    return [f"chat {chat_id}" for chat_id in _asked_by(room, member)]


FEATURE = Feature(
    name="chats",
    state=RoomChats,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(AskHandler(kinds=(AskKind.CHAT_GO_AHEAD,), answer=_answer_go_ahead, expire=_expire_go_ahead),),
    waits=(
        WaitHandler(
            kind=CHAT_WAIT,
            describe=_describe_wait,
            cancel=_cancel_wait,
            open_for=_asked_by,
            cancelled_when_member_stops=True,
            in_status=_waits_in_status,
        ),
    ),
    deadlines=None,
    advance=None,
    on_task_stopped=_cancel_for_task,
    on_member_leaving=_cancel_for_member,
    on_unpaused=_send_unheld,
)
