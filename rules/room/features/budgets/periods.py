"""Adding up what rooms used in a period. A round counts at its end, and a running round counts now."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from cosd.protocol.chief import RoomsUsage
from cosd.protocol.fleet import RoundUsage, Spending, Tally
from cosd.protocol.sessions import Period
from cosd.protocol.views import Time
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views.usage import round_usage
from cosd.rules.stream import Record

from . import spending
from .state import WHOLE_ROOM

LATEST_ROUNDS = 50


def used_by_running_rounds(room: Room, period: Period, now: Time) -> dict[str, Tally]:
    """Return what each running round has used, by its member's name, if the period includes the present."""
    if not period.holds(now.wall):
        return {}
    rounds = spending.running_rounds(room, WHOLE_ROOM)
    return {member.name: spending.used_so_far(round_, now) for member, round_ in rounds}


def of_room(name: str, running: dict[str, Tally], period: Period, newest_first: Iterable[Record]) -> Spending:
    """Add the rounds that the journal shows as ended in the period to the usage of the running rounds."""
    members = dict(running)
    latest: list[RoundUsage] = []
    for record in newest_first:
        if period.begins_after(record.at.wall):
            break
        if period.holds(record.at.wall) and (spent := round_usage(record)):
            members[spent.member] = members.get(spent.member, Tally()) + spent.used
            if spent.used.rounds and len(latest) < LATEST_ROUNDS:
                latest.append(spent)
    return Spending(name, sum(members.values(), Tally()), members, (), tuple(reversed(latest)), ())


def sum_rooms(rooms: Sequence[Spending], period: Period, unread: Sequence[str]) -> RoomsUsage:
    """Merge the usage of several rooms. `unread` names the rooms whose usage could not be read."""
    used = sorted((each for each in rooms if each.total.rounds), key=lambda each: each.room)
    rounds = [replace(one, member=f"{each.room}/{one.member}") for each in used for one in each.rounds]
    return RoomsUsage(
        room="",
        total=sum((each.total for each in used), Tally()),
        members={f"{each.room}/{name}": tally for each in used for name, tally in each.members.items()},
        tasks=(),
        rounds=tuple(sorted(rounds, key=lambda each: each.at)[-LATEST_ROUNDS:]),
        caps=(),
        rooms={each.room: each.total for each in used},
        since=period.start,
        until=period.end,
        unread=tuple(unread),
    )
