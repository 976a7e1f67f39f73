"""Finds out whether the owner has named a room or a session, which lets members ask it for help."""

import re

from cosd.protocol.events.base import tag_of
from cosd.protocol.events.room import MessageSent
from cosd.protocol.ops.internal import FindMention
from cosd.protocol.values import MessageKind
from cosd.rules.dispatch import DeferredRead
from cosd.rules.room.core.model.feature import ReadSource, RoomReads
from cosd.rules.room.core.model.room_state import Room

from .targets import Target

READS = RoomReads()


def names_for(room: Room, target: Target) -> tuple[str, ...]:
    """Return the words by which the owner may have named a target."""
    names = [target.to.removeprefix("@")]
    if session := target.session:
        names += [session.id, session.title]
    # If a member has the same name as a session, the owner may have meant the member.
    return tuple(dict.fromkeys(name for name in names if name == target.to or name not in room.ids))


@READS.on(FindMention)
def _find_mention(room: Room, op: FindMention, source: ReadSource) -> DeferredRead[bool]:
    """Look for a name as a whole word in the goal and in the owner's messages, the newest first."""
    goal, last = room.goal, room.version

    def is_mentioned(name: str) -> bool:
        word = re.compile(rf"(?<![A-Za-z0-9_-]){re.escape(name)}(?![A-Za-z0-9_-])")
        records = source.journal.containing(name, tag_of(MessageSent), last=last, backwards=True)
        sent = (record.event.message for record in records if isinstance(record.event, MessageSent))
        texts = (message.text for message in sent if message.kind is MessageKind.MESSAGE)
        return bool(word.search(goal)) or any(map(word.search, texts))

    return DeferredRead(lambda: any(map(is_mentioned, op.names)), is_slow=True)
