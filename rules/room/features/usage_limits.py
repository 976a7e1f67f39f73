"""Usage limits, at which a member's vendor refuses to work for a while.

When a round ends at a limit, its deliveries go back into the queue, and the member starts no round until
its retry time. That is when the limit resets, or after a back-off if the reset time is unknown. Retry times
are staggered, so that members try again one after another. The owner gets one ask for each account that is
limited.
"""

import zlib

from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.events.base import Event
from cosd.protocol.fleet import LimitView
from cosd.protocol.values import COSD, Ask, AskKind, Limit, Outcome, RoundResult, Who
from cosd.protocol.views import MemberView, Time
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.durations import format_duration
from cosd.rules.names import one_line
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.feature import (
    AskHandler,
    Feature,
    FeatureState,
    RoomCommands,
    RoomEvents,
    TimelineLine,
    TimelineLines,
    event_line,
    its_member,
)
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines, Record, earliest

STAGGER_SECONDS = 30
"""The retry times of a room's members are at least this far apart."""
BACK_OFF_MINUTES = (1, 2, 5, 10, 20, 30)
"""These are the successive waits if the limit's reset time is unknown, or has passed."""
LONGEST_RESET_SECONDS = 8 * 86_400
"""A reset time that is further off than this counts as unknown."""

OPTIONS = {"yes": "try again now", "no": "let it wait"}


EVENTS = RoomEvents()
TIMELINE = TimelineLines()


class MemberLimited(Event, frozen=True, tag="MemberLimited"):
    """The member's round ended at a usage limit."""

    member: Who
    limit: Limit
    retry_at: float


class LimitRetrySet(Event, frozen=True, tag="LimitTimed"):
    member: str
    retry_at: float | None
    """This is None once the member may try again."""


class LimitLifted(Event, frozen=True, tag="LimitLifted"):
    member: str


class LimitedMember(Struct):
    """A member has this state from a round that ends at a usage limit until a round that does not."""

    limit: Limit
    retry_at: float | None
    """The wall time at which the member may try again, or None if it already may."""
    times_hit: int
    """The number of rounds in a row that have ended at the limit."""


class UsageLimits(FeatureState):
    members: dict[str, LimitedMember] = {}
    """The members whose last round ended at a usage limit, by id."""


def is_limited(room: Room, member: Member) -> bool:
    """Return whether the member still waits for its time to try again."""
    return _limit_view(room, member.id) is not None


def _keeps_work(room: Room, member: Member, result: RoundResult, context: Context) -> Decision[bool]:
    """Keep the work of a round that ended at a usage limit, so that the round does not count as failed."""
    if result.limit is None or member.leaving:
        return False
    yield from _record_limit(room, member, result.limit, context)
    return True


def _record_limit(room: Room, member: Member, limit: Limit, context: Context) -> Decision[None]:
    now = context.now.wall
    resets_at = limit.resets_at
    if not resets_at or not 0 < resets_at - now < LONGEST_RESET_SECONDS:
        resets_at = None
    limit = Limit(one_line(limit.reason, limits.GOAL_CHARS), resets_at)
    account = _account(member)
    is_first_of_account = account not in _accounts_with_work(room)
    yield MemberLimited(member.who, limit, _retry_time(room, member, resets_at, now))
    if is_first_of_account:
        when = f"in {format_duration(resets_at - now)}" if resets_at else "at a time that it did not say"
        text = (
            f"{member.name} is at a usage limit, which resets {when}. Its work waits, and goes on "
            f"by itself. `cos move {member.name} NAME` gives it to another member.\n{limit.reason}"
        )
        yield asking.raise_ask(room, context, AskKind.LIMITED, COSD, text, OPTIONS, subject=account)


def _retry_time(room: Room, member: Member, resets_at: float | None, now: float) -> float:
    earlier = UsageLimits.of(room).members.get(member.id)
    times_hit = earlier.times_hit if earlier else 0
    due = resets_at or now + 60 * BACK_OFF_MINUTES[min(times_hit, len(BACK_OFF_MINUTES) - 1)]
    # Rooms know nothing of each other, so each has an offset of its own.
    due += 1 + zlib.crc32(room.name.encode()) % STAGGER_SECONDS
    return _free_slot(room, due)


def _lift_after_round(
    room: Room, member: Member, result: RoundResult, outcome: Outcome, context: Context
) -> Decision[None]:
    if outcome is not Outcome.CANCELLED and member.id in UsageLimits.of(room).members:
        yield LimitLifted(member.id)


def _advance(room: Room, context: Context) -> Decision[None]:
    """Let a member try again when its time has come, and close the asks about limits that have passed."""
    limited = UsageLimits.of(room).members
    now = context.now.wall
    for member in [room.members.get(member_id) or room.former[member_id] for member_id in limited]:
        retry_at = limited[member.id].retry_at
        if member.leaving or (retry_at is None and not member.deliveries):
            yield LimitLifted(member.id)
        elif retry_at is not None and retry_at <= now:
            # After the machine has slept, several members are due at once.
            if _another_just_retried(room, now):
                yield LimitRetrySet(member.id, _free_slot(room, now + STAGGER_SECONDS))
            else:
                yield LimitRetrySet(member.id, None)
                return  # This member's round must start before the next member is considered.
    accounts = {_account(room.members[member_id]) for member_id in limited}
    yield from _retire_asks_except(room, accounts, "the limit has passed")
    yield from _retire_asks_except(room, _accounts_with_work(room), "no work waits for the limit any more")


def _retire_asks_except(room: Room, accounts: set[str], reason: str) -> Decision[None]:
    yield from asking.retire_asks(
        room, lambda ask: ask.kind is AskKind.LIMITED and ask.subject not in accounts, reason
    )


def _accounts_with_work(room: Room) -> set[str]:
    """Return the accounts of the limited members that still have work, which a move can take away."""
    limited = (room.members[member_id] for member_id in UsageLimits.of(room).members)
    return {_account(member) for member in limited if member.deliveries}


def _another_just_retried(room: Room, now: float) -> bool:
    limited = UsageLimits.of(room).members
    running = (room.members[member_id].round for member_id in limited if member_id in room.members)
    latest_start = max((round_.since for round_ in running if round_), default=None)
    return latest_start is not None and 0 <= now - latest_start < STAGGER_SECONDS / 2


def _answer(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    account = ask.subject
    ending = "retried" if choice.option == "yes" else "dismissed"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes":
        for member in [room.members[member_id] for member_id in UsageLimits.of(room).members]:
            if is_limited(room, member) and _account(member) == account:
                yield LimitRetrySet(member.id, context.now.wall)
    return ending


def _deadlines(room: Room) -> Deadlines:
    return Deadlines(wall=earliest(_retry_times(room)))


def _retry_times(room: Room) -> list[float]:
    """Return the retry times of the room's present members, earliest first."""
    present = (limited for member, limited in UsageLimits.of(room).members.items() if member in room.members)
    return sorted(each.retry_at for each in present if each.retry_at is not None)


def _free_slot(room: Room, due: float) -> float:
    """Return the first time from `due` on that keeps its distance from all other retry times."""
    for taken in _retry_times(room):
        if abs(taken - due) < STAGGER_SECONDS:
            due = taken + STAGGER_SECONDS
    return due


def _account(member: Member) -> str:
    """Return a name for the account whose limit applies. Members of the same agent are taken to share one."""
    return member.launch.agent or member.id


@EVENTS.on(MemberLimited, affects=its_member)
def _member_limited(room: Room, event: MemberLimited, at: Time) -> None:
    limited = UsageLimits.of(room).members
    earlier = limited.get(event.member.id)
    limited[event.member.id] = LimitedMember(
        event.limit, event.retry_at, earlier.times_hit + 1 if earlier else 1
    )


@EVENTS.on(LimitRetrySet, affects=its_member)
def _retry_set(room: Room, event: LimitRetrySet, at: Time) -> None:
    UsageLimits.of(room).members[event.member].retry_at = event.retry_at


@EVENTS.on(LimitLifted, affects=its_member)
def _limit_lifted(room: Room, event: LimitLifted, at: Time) -> None:
    del UsageLimits.of(room).members[event.member]


def _limit_view(room: Room, member_id: str) -> LimitView | None:
    limited = UsageLimits.of(room).members.get(member_id)
    if limited is None or limited.retry_at is None:
        return None
    return LimitView(limited.limit.reason, limited.limit.resets_at, limited.retry_at)


def _add_to_member_view(room: Room, view: MemberView) -> MemberView:
    limit = _limit_view(room, view.id)
    return replace(view, limit=limit) if limit else view


def _idle_reason(room: Room, member: Member, now: Time) -> str:
    limit = _limit_view(room, member.id)
    if limit is None:
        return ""
    what = "resets" if limit.resets_at else "tries again"
    return f"limited: {what} in {format_duration(limit.retry_at - now.wall)}"


@TIMELINE.on(MemberLimited)
def _show_member_limited(record: Record, event: MemberLimited) -> TimelineLine:
    return event_line(event.member, f"is limited: {event.limit.reason}")


FEATURE = Feature(
    name="usage limits",
    state=UsageLimits,
    events=EVENTS,
    commands=RoomCommands(),
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(AskHandler(kinds=(AskKind.LIMITED,), answer=_answer),),
    waits=(),
    deadlines=_deadlines,
    advance=_advance,
    on_task_stopped=None,
    on_member_leaving=None,
    is_active=lambda room: bool(UsageLimits.of(room).members),
    holds_member=is_limited,
    keeps_work=_keeps_work,
    before_round_ends=_lift_after_round,
    add_to_member_view=_add_to_member_view,
    idle_reason=_idle_reason,
    digest_events=(MemberLimited,),
)
