"""Reads from the journal what finished rounds have used."""

from collections.abc import Iterable
from itertools import islice

from cosd.protocol.events import room as events
from cosd.protocol.fleet import RoundUsage, Tally
from cosd.rules.stream import Record


def round_usage(record: Record) -> RoundUsage | None:
    """Return what a round used, or None if the record is neither the end of a round nor a late addition."""
    event = record.event
    if isinstance(event, events.RoundUsageAdded):
        return RoundUsage(event.member.name, event.task, record.at.wall, Tally(event.usage))
    if not isinstance(event, events.RoundEnded | events.RoundInterrupted):
        return None
    return RoundUsage(
        event.member.name, event.task, record.at.wall, Tally.of_round(event.usage, event.seconds)
    )


def latest_rounds(newest_first: Iterable[Record], count: int) -> tuple[RoundUsage, ...]:
    """Return the usage of the latest rounds, oldest first."""
    rounds = (each for each in map(round_usage, newest_first) if each and each.used.rounds)
    return tuple(islice(rounds, count))[::-1]
