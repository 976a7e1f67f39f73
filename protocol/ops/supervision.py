"""Actors send these operations when a part of the daemon keeps failing, or has been started again."""

from cosd.protocol.incidents import Incident
from cosd.protocol.operation import Operation, Role, operation


@operation("incidents.report", Role.ACTOR, essential=True)
class ReportIncident(Operation[None], frozen=True):
    """Something has been set aside. The owner is asked about it, unless an ask about it is open."""

    incident: Incident
    text: str


@operation("incidents.resolve", Role.ACTOR, essential=True)
class ResolveIncident(Operation[None], frozen=True):
    """What was set aside works again, so its ask is no longer needed."""

    incident: Incident


@operation("stream.resume", Role.ACTOR, read=True)
class ResumeStream(Operation[None], frozen=True):
    """Try again what this stream has set aside."""

    part: str
    give_up: bool = False
    """The part is an outbox message, which is to end as failed."""


@operation("stream.restarted", Role.ACTOR, read=True)
class StreamRestarted(Operation[None], frozen=True):
    """This stream's actor has died, and may have committed changes that nobody was told of."""
