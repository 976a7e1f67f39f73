"""Describes a member's open work, for an agent that has a fresh or a compacted conversation."""

from collections.abc import Callable, Container
from itertools import islice

from msgspec.structs import replace

from cosd.protocol.orders import Letter
from cosd.rules.quoting import abridged, inert, quoted
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import REPORT_WAIT, Member
from cosd.rules.room.core.model.room_state import Room

from .prompt import render_letter

LISTED = 10
"""A prompt repeats this many waiting deliveries, and this many delegations."""
TEXT_CHARS = 1500


def paragraphs(
    room: Room, member: Member, continued: Container[str], letter_of: Callable[[str], Letter]
) -> tuple[str, ...]:
    """`continued` has the ids of the deliveries that the round continues, which its prompt shows anyway."""
    waiting = [each for each in member.waiting if each not in continued]
    delegations = [wait.id for wait in member.waits.values() if wait.kind == REPORT_WAIT]
    found = [_waiting(room, member, letter_of(each)) for each in waiting[:LISTED]]
    found += [_delegation(room, each) for each in delegations[:LISTED]]
    if left_out := len(waiting[LISTED:]) + len(delegations[LISTED:]):
        found.append(f"[cosd] {left_out:,} more messages to you or from you are open. room_read has more.")
    for reminders in features_of(room).reminders:
        found += islice(reminders(room, member), LISTED)
    return tuple(found)


def _waiting(room: Room, member: Member, letter: Letter) -> str:
    awaited = inert(", ".join(waits.describe(room, member, letter.id)))
    shorter = replace(letter, text=abridged(letter.text, TEXT_CHARS, letter.id))
    return (
        f"[cosd] You have begun {letter.id}, and that work waits for {awaited}. You will be woken for it, "
        f"so do not start it again. It was:\n{render_letter(shorter)}"
    )


def _delegation(room: Room, message_id: str) -> str:
    message = room.messages[message_id]
    to = inert(", ".join(room.name_of(who) for who in message.to))
    text = quoted(abridged(message.text, TEXT_CHARS, message.id))
    return f"[cosd] You have delegated {message.id} to {to}, whose report is still to come:\n{text}"
