"""The events of claims. The journal stores their tags and field names, so those never change."""

from cosd.protocol.events.base import Event
from cosd.protocol.fleet import Claim


class ClaimGranted(Event, frozen=True, tag="ClaimGranted"):
    """The claim is held from now on. It may be new, waited for, or already held and now extended."""

    claim: Claim
    overlaps: tuple[str, ...] | None = None
    """A new claim overlaps the open claims with these ids. An older event lacks them."""


class ClaimAwaited(Event, frozen=True, tag="ClaimAwaited"):
    """The claim is blocked, and its holder waits for it as part of this task."""

    claim: Claim
    task: int
    hop: int
    overlaps: tuple[str, ...] | None = None
    """The claim overlaps the open claims with these ids. An older event lacks them."""


class ClaimEnded(Event, frozen=True, tag="ClaimEnded"):
    """The claim is no longer held or waited for."""

    claim: Claim
    why: str


class AgentLost(Event, frozen=True, tag="AgentLost"):
    """The process of the member's agent ended between rounds."""

    member: str
