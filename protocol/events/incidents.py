"""These are the events of the stream that asks the owner about the daemon's own failures."""

from cosd.protocol.incidents import Incident

from .base import Event


class IncidentAnswered(Event, frozen=True, tag="IncidentAnswered"):
    incident: Incident
    retry: bool
