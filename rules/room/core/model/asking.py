"""A room raises and closes its asks through these functions."""

from collections.abc import Callable, Iterable, Mapping

from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.values import Ask, AskKind, Question, Who
from cosd.rules import asks
from cosd.rules.decisions import Context, Decision

from .features import features_of
from .members import Member
from .room_state import Room


def raise_ask(
    room: Room,
    context: Context,
    kind: AskKind,
    member: Who,
    text: str,
    options: Mapping[str, str],
    *,
    subject: str = "",
    task: int | None = None,
    expires_at: float | None = None,
    questions: tuple[Question, ...] = (),
    topic: str = "",
    arguments: str = "",
) -> AskRaised:
    """Return the event that raises the room's next ask. `member` is the party that the ask is about."""
    handler = features_of(room).asks.get(kind)
    assert handler, f"No feature has an AskHandler for {kind}, so the owner could not answer this ask."
    assert handler.expire or expires_at is None, f"The AskHandler for {kind} needs `expire`."
    ask = asks.new_ask(
        room,
        room.prefix,
        context,
        kind,
        text,
        options,
        member=member.name,
        member_id=member.id,
        room=room.name,
        subject=subject,
        task=task,
        expires_at=expires_at,
        questions=questions,
        topic=topic,
        arguments=arguments,
    )
    return AskRaised(ask)


def answered(ask: Ask, choice: asks.Choice, ending: str) -> AskClosed:
    """Return the event that closes an ask with the owner's choice. `ending` is the word for the log."""
    return AskClosed(ask.code, ending, ask.member, choice.option, choice.reason)


def resumed(ask: Ask) -> AskClosed:
    """Return the event that closes the ask about a message which only a pause had held."""
    return AskClosed(ask.code, "resumed", ask.member, reason="the room was resumed")


def expired(ask: Ask, minutes: int) -> AskClosed:
    return AskClosed(ask.code, "expired", ask.member, reason=f"nobody answered within {minutes} minutes")


def retire_asks(
    room: Room, which: Callable[[Ask], bool], reason: str, ending: str = "cancelled"
) -> Decision[None]:
    """Close the asks for which `which` is true, because nobody needs to answer them any more."""
    yield from retire(room, [ask.code for ask in room.asks.values() if which(ask)], reason, ending)


def retire(room: Room, codes: Iterable[str], reason: str, ending: str = "cancelled") -> Decision[None]:
    """Close those of the asks with these codes that are still open."""
    for ask in [room.asks[code] for code in codes if code in room.asks]:
        yield AskClosed(ask.code, ending, ask.member, reason=reason)


def of(member: Member, *kinds: AskKind) -> Callable[[Ask], bool]:
    """Return a test for the member's asks of these kinds.

    An ask with a topic never matches. Such an ask is about a failure, and only uses a kind that released
    clients know.
    """
    return lambda ask: ask.kind in kinds and ask.member_id == member.id and not ask.topic


def of_round(room: Room, member: Member) -> Callable[[Ask], bool]:
    """Return a test for the member's asks that end with its round."""
    return of(member, *features_of(room).round_ask_kinds)
