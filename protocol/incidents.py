"""This module names what can keep failing inside the daemon."""

from .values import Value

LOAD = "load"
"""The stream's state cannot be loaded."""
DEADLINES = "deadlines"
"""The stream's rules fail when a deadline comes."""
ACTOR = "actor"
"""The actor keeps dying."""


class Incident(Value, frozen=True):
    """An incident is one part of one actor that keeps failing."""

    address: str
    part: str
    """This is `LOAD`, `DEADLINES`, `ACTOR`, or the id of an outbox message."""

    @property
    def is_message(self) -> bool:
        return self.part not in (LOAD, DEADLINES, ACTOR)

    @property
    def subject(self) -> str:
        """The incident's ask has this subject."""
        return f"{self.address}\t{self.part}"

    @classmethod
    def from_subject(cls, subject: str) -> "Incident":
        return cls(*subject.split("\t", 1))
