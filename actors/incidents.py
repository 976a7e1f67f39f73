"""Incidents: asks the owner about what other actors have set aside, and tells them the answer."""

from collections.abc import Sequence

from cosd.protocol.addresses import Address
from cosd.protocol.events.base import Event
from cosd.protocol.events.incidents import IncidentAnswered
from cosd.protocol.ops.supervision import ResumeStream
from cosd.rules.incidents import IncidentRules
from cosd.rules.stream import Stream

from .runtime.actor import Services
from .runtime.bus_queue import BusMessage, notice
from .runtime.stream_actor import StreamActor


class Incidents(StreamActor[Stream]):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services, IncidentRules())

    def pushes(self, state: Stream, events: Sequence[Event]) -> list[BusMessage]:
        """A notice will do. If a crash loses it, the next daemon tries everything again, and asks again."""
        answers = (event for event in events if isinstance(event, IncidentAnswered))
        return [
            notice(
                self.address,
                Address(answer.incident.address),
                ResumeStream(answer.incident.part, give_up=not answer.retry),
            )
            for answer in answers
            if answer.retry or answer.incident.is_message
        ]
