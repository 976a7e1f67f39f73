"""The interface through which the landing queue learns what it needs about a plan's steps."""

from abc import ABC, abstractmethod

from cosd.protocol.fleet import Finding
from cosd.rules.decisions import Decision
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from .state import Landing


class StepLandings(ABC):
    """A plan lands its accepted steps through the queue, and implements this class to get the results.

    The plan imports the queue, so the queue finds the implementation with `Features.find`.
    """

    @abstractmethod
    def has_open_step(self, room: Room, member: Member) -> bool:
        """Return whether the member's worktree holds a step that has not been accepted."""

    @abstractmethod
    def is_awaited(self, room: Room, landing: Landing) -> bool:
        """Return whether a step still waits for this landing."""

    @abstractmethod
    def title(self, room: Room, landing: Landing) -> str:
        """Return the title of the step that waits for this landing, or an empty string."""

    @abstractmethod
    def differs_from_review(self, room: Room, landing: Landing, tip: str) -> bool:
        """Return whether the branch's tip is not the commit that the step's reviewer accepted."""

    @abstractmethod
    def reopen_review(self, landing: Landing, tip: str) -> Decision[None]:
        """Have the step reviewed again, with this tip."""

    @abstractmethod
    def ended(self, room: Room, landing: Landing, finding: Finding, text: str) -> Decision[None]:
        """React to the end of a landing for which a step waits."""


def step_landings(room: Room) -> StepLandings:
    return features_of(room).find(StepLandings)
