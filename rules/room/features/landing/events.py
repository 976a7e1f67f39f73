"""The events of landings."""

from cosd.protocol.events.base import Event
from cosd.protocol.fleet import Finding
from cosd.protocol.values import Who, Worktree


class LandingRequested(Event, frozen=True, tag="LandingRequested"):
    id: str
    author: Who
    worktree: Worktree
    by: Who
    task: int
    hop: int
    allowed: bool
    """The landing needs no ask."""
    step: str = ""
    awaited: bool = False
    """The delivery that the requester is working on stays open until the landing has ended."""
    commit: str = ""
    """The owner was shown this commit, which may be abbreviated, and allows no other."""


class LandingMoved(Event, frozen=True, tag="LandingMoved"):
    """The landing passed to the state that the finding names."""

    id: str
    author: Who
    finding: Finding
    environment_of: str = ""
    """An inspection runs git with the environment of the member with this id."""


class LandingBegan(Event, frozen=True, tag="LandingBegan"):
    """The landing's turn has come, and it runs with these settings."""

    id: str
    setup: str
    check: str
    minutes: int
    each_commit: bool
    files: str | None = None


class LandingAbortRequested(Event, frozen=True, tag="LandingRecalled"):
    """A landing was cancelled while git worked on it.

    If it was running, only its result tells whether the cancel came in time.
    """

    id: str
    reason: str


class LandingHeld(Event, frozen=True, tag="LandingHeld"):
    """These review comments block the landing, and its newest ask lists them."""

    id: str
    comments: tuple[str, ...]


class LandingRecheckBegan(Event, frozen=True, tag="LandingRecheckBegan"):
    """The branch is inspected for new commits, while review comments go on blocking the landing."""

    id: str


class LandingRechecked(Event, frozen=True, tag="LandingRechecked"):
    id: str
    commit: str = ""
    """The landing is for this commit from now on. This is empty if the landing keeps its commit."""
    commits: str = ""


class LandingOverridden(Event, frozen=True, tag="LandingOverridden"):
    """The owner lets the landing go on although these review comments are open."""

    id: str
    comments: tuple[str, ...]


class LandingRunHalted(Event, frozen=True, tag="LandingRunHalted"):
    """A review comment came while the landing ran. The run is aborted, but may still succeed."""

    id: str
