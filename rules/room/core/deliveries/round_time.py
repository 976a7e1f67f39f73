"""Adds to a round the time that it ran while no daemon did, which the daemon's awake clock has missed.

Time is added only once the member is heard from, since until then the round may have ended at any moment.
"""

from cosd.protocol.events import room as events
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.members import Member


def catch_up(
    member: Member, context: Context, measured: float | None, ended_at: float | None = None
) -> Decision[None]:
    """Correct the time of the member's round, if the round began under an earlier run of the daemon.

    `measured` is the bridge's own figure. Without one, the round is taken to have run until `ended_at`, or
    else until now, by the wall clock.
    """
    round_ = member.round
    if round_ is None or round_.run == context.run:
        return
    seconds = (ended_at or context.now.wall) - round_.since if measured is None else measured
    missed = round(seconds - round_.seconds(context.now), 3)
    if missed > 0:
        yield events.RoundTimeAdded(member.id, missed)
