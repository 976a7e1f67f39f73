"""A room's members as sessions: their rows in the list of sessions, and their transcripts."""

from collections.abc import Iterable

from ...protocol import limits
from ...protocol.ops.sessions import Transcript
from ...protocol.sessions import Said, Seated
from ...protocol.values import MemberState
from ...protocol.views import Presence
from ..stream import Context, Record
from .state import Room
from .timeline import CONVERSATION, SCAN_LIMIT, line_of
from .views import member_view


def sessions(room: Room, context: Context) -> list[Seated]:
    """A member that was removed counts as archived, if it can be restored."""
    former = [
        m for m in room.former.values() if m.ever_up and m.is_launched and not (m.guest or room.is_chiefs)
    ]
    views = ((m, member_view(room, m, context.now)) for m in (*room.members.values(), *former))
    return [
        Seated(
            id=member.id,
            name=member.name,
            room=room.name,
            agent=view.agent or view.kind,
            cwd=view.cwd if view.on is None else f"{view.on}/{view.cwd.lstrip('/')}",
            state=MemberState.STALE if view.removed else view.state,
            reason="archived" if view.removed else view.state_reason,
            live=member.presence is not Presence.DOWN,
            in_turn=member.round is not None,
            at=max(member.active_at, view.since),
            summary=member.last_reply,
            parent=member.invited_by,
            session=member.launch.session,
            archived=view.removed,
        )
        for member, view in views
    ]


def transcript(newest_first: Iterable[Record], member: str) -> Transcript:
    """A page of one member's part, as a session's."""
    said: list[Said] = []
    for looked, record in enumerate(newest_first):
        if len(said) >= limits.TRANSCRIPT_PAGE or looked >= SCAN_LIMIT:
            return Transcript(tuple(reversed(said)), record.version + 1)
        line = line_of(record)
        is_said = line and (line.kind in CONVERSATION or line.kind in ("tool", "text"))
        if line and is_said and member in (line.sender.id, *(who.id for who in line.to)):
            role = (
                "tool" if line.kind == "tool" else "agent" if line.sender.id == member else line.sender.name
            )
            said.append(Said.shortened(role, line.text or line.detail, record.at.wall))
    return Transcript(tuple(reversed(said)), None)
