"""Shows a room's members as sessions: their rows in the list of sessions, and their transcripts."""

from collections.abc import Iterable

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.ops.sessions import Transcript
from cosd.protocol.sessions import MemberSession, Period, Said
from cosd.protocol.values import COSD, Ask, MemberState, MessageKind, Who
from cosd.protocol.views import Presence
from cosd.rules.decisions import Context
from cosd.rules.names import one_line, summary
from cosd.rules.room.core.model.feature import TimelineLine
from cosd.rules.room.core.model.features import Features, features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

from .status import member_view
from .timeline import CONVERSATION, SCAN_LIMIT

_ASSIGNING_KINDS = (
    MessageKind.MESSAGE,
    MessageKind.DELEGATE,
    MessageKind.STEP,
    MessageKind.HELP,
    MessageKind.RELAY,
)
"""These kinds of message give a member work, unlike reports, answers and notices."""


def present(room: Room, context: Context) -> tuple[MemberSession, ...]:
    asks: dict[str | None, list[str]] = {}
    for ask in room.asks.values():
        if ask.member_id == COSD.id:
            asks.setdefault(_waiting_member(room, ask), []).append(ask.code)
    return tuple(_as_session(room, each, asks.get(each.id, ()), context) for each in room.members.values())


def removed(room: Room, context: Context) -> tuple[MemberSession, ...]:
    """Return the removed members that cosd had run, which are listed as archived."""
    return tuple(
        _as_session(room, member, (), context)
        for member in room.former.values()
        if member.ever_up and member.is_launched and not (member.guest or room.is_chiefs)
    )


def transcript(features: Features, newest_first: Iterable[Record], member: Who, period: Period) -> Transcript:
    """Return a page of one member's part in the timeline, with the member's asks and their answers."""
    said: list[Said] = []
    for scanned, record in enumerate(newest_first):
        if period.begins_after(record.at.wall):
            break
        if len(said) >= limits.TRANSCRIPT_PAGE or scanned >= SCAN_LIMIT:
            return Transcript(tuple(reversed(said)), record.version + 1)
        line = features.line_of(record) if period.holds(record.at.wall) else None
        if line and _is_part_of(line, member):
            entry = Said.shortened(_role(line, member), line.text or line.detail, record.at.wall)
            to = tuple(who.name for who in line.to)
            entry = replace(entry, to=to, kind=line.kind, task=line.task, outcome=line.outcome)
            said.append(replace(entry, id=f"m{record.version}", call=line.call))
    return Transcript(tuple(reversed(said)), None)


def _role(line: TimelineLine, member: Who) -> str:
    if line.kind == "tool":
        return "tool"
    return "agent" if line.sender.id == member.id else line.sender.name


def _is_part_of(line: TimelineLine, member: Who) -> bool:
    if line.kind == "answer":  # An answer records only the name of the member that had asked.
        return line.to[0].name == member.name
    is_said = line.kind in CONVERSATION or line.kind in ("tool", "text", "ask")
    return is_said and member.id in (line.sender.id, *(who.id for who in line.to))


def _as_session(room: Room, member: Member, asks: Iterable[str], context: Context) -> MemberSession:
    view = member_view(room, member, context.now)
    work = room.running_work(member) or [room.messages[each] for each in member.deliveries]
    assigned = next((each for each in work if each.kind in _ASSIGNING_KINDS), None)
    latest = assigned or next(iter(work), None) or member.last_round
    task = room.task(latest.task) if latest else None
    assignment = ""
    if assigned and task and one_line(assigned.text) != task.title:  # The member has a part of the task.
        assignment = summary(assigned.text)
    return MemberSession(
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
        role=member.role,
        task=task.number if task else None,
        task_title=task.title if task else "",
        task_is_open=bool(task and task.open and (work or view.waits_for)),
        assignment=assignment,
        asks=tuple(asks),
        interrupted=bool(member.last_round and member.last_round.cancelled),
    )


def _waiting_member(room: Room, ask: Ask) -> str | None:
    """Return the id of the member whose work waits for an ask that cosd raised in its own name."""
    waiting_member = features_of(room).handler_of(ask).waiting_member
    return waiting_member(room, ask) if waiting_member else None
