"""A member's questions to the owner. The answer is a message, which the round that asked may collect."""

from msgspec.structs import replace

from ...protocol import events, limits
from ...protocol.errors import Code, CosdError
from ...protocol.ops.helping import AskOwner, Collect
from ...protocol.values import COSD, OWNER, Ask, AskKind, Message, MessageKind
from ...protocol.views import CardStatus
from .. import cards
from ..asks import Choice
from ..stream import Context, Decision
from . import asking
from .admission import admit
from .origins import origin_of
from .state import Room

CARD_MINUTES = 30


def ask_owner(room: Room, op: AskOwner, context: Context) -> Decision[CardStatus]:
    member = room.calling(context.caller)
    assert member
    questions, origin = cards.check(op.questions), origin_of(room, member)
    if sum(map(asking.of(member, AskKind.QUESTION), room.asks.values())) >= limits.OPEN_CARDS:
        raise CosdError(
            Code.TOO_LARGE,
            f"{limits.OPEN_CARDS} cards of yours are unanswered. End your turn and wait for them.",
        )
    lone = cards.options(questions[0]) if len(questions) == 1 else []
    ask = asking.raise_ask(
        room,
        context,
        AskKind.QUESTION,
        member.who,
        f"{member.name} asks:\n{cards.describe(questions)}",
        {option.label: option.description for option in lone},
        task=origin.task,
        minutes=CARD_MINUTES,
    ).ask
    yield events.AskRaised(replace(ask, questions=questions))
    return CardStatus(ask.code, member.round.id if member.round else None, open=True)


def collect(room: Room, op: Collect, context: Context) -> Decision[CardStatus]:
    member = room.calling(context.caller)
    assert member
    round_ = member.round
    for message in [room.messages[each] for each in member.queue]:
        is_it = message.kind is MessageKind.CARD_ANSWER and message.about == op.code
        if is_it and round_ and round_.id == op.round and not round_.cancelled:
            yield events.DeliveryJoined(member.id, message.id)
            return CardStatus(op.code, op.round, open=False, answer=message.text)
    return CardStatus(op.code, op.round, open=op.code in room.asks)


def answer_card(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    assert ask.task
    yield asking.answered(ask, choice, "answered")
    to = (room.members[ask.member_id].who,)
    yield events.MessageSent(
        Message(
            room.next_id(), OWNER, to, MessageKind.CARD_ANSWER, choice.option, ask.task, 1, about=ask.code
        )
    )
    return "answered"


def expire(room: Room, ask: Ask, context: Context) -> Decision[None]:
    assert ask.task
    to, hop = (room.members[ask.member_id].who,), room.card_hops[ask.code] + 1
    yield asking.expired(ask, CARD_MINUTES)
    text = (
        f"The owner has not answered your questions within {CARD_MINUTES} minutes. Go on without the "
        f"answers, and state your assumptions in your reply.\n{cards.describe(ask.questions)}"
    )
    notice = Message(room.next_id(), COSD, to, MessageKind.NOTICE, text, ask.task, hop, about=ask.code)
    yield from admit(room, notice, context)
