"""The state of claims: which ones are held, and which ones are waited for."""

import re
from collections.abc import Iterable

from msgspec import Struct

from cosd.protocol.fleet import Claim
from cosd.rules.names import lookalike
from cosd.rules.room.core.model.feature import FeatureState
from cosd.rules.room.core.model.members import Member, WaitKind

from . import globs

CLAIM_WAIT = WaitKind("claim")
"""A delivery has a wait of this kind while its member waits for a claim."""


class OpenClaim(Struct):
    """A claim that is held, or for which its holder waits."""

    claim: Claim
    expires_at: float | None = None
    """The wall time at which a held claim ends. A claim that is waited for has None."""
    task: int = 0
    hop: int = 0
    """The notice that ends a wait continues the task and the hop count of the round that began the wait."""
    end_reason: str = ""
    """If this is set, something has happened to the holder, and `advance` ends the claim for this reason."""
    waits_for: list[str] = []
    """The ids of the held claims that block this claim."""
    overlaps: list[str] = []
    """The ids of other holders' open claims that overlap this claim. Two claims are compared only once."""

    @property
    def is_held(self) -> bool:
        return self.expires_at is not None


class ClaimTable(FeatureState):
    open: dict[str, OpenClaim] = {}
    """The claims that are held or waited for, by id."""
    begun: int = 0
    """The number of claims that the room has ever had, from which the next id is made."""

    def of_member(self, member: Member) -> list[OpenClaim]:
        """Return the claims that the member holds or waits for."""
        return [entry for entry in self.open.values() if entry.claim.holder.id == member.id]

    def overlapping(self, wanted: Claim) -> tuple[str, ...]:
        """Return the ids of other holders' open claims that overlap a claim."""
        if wanted.id in self.open:
            return tuple(self.open[wanted.id].overlaps)
        paths, resource = globs.Globs(wanted.paths), _resource_key(wanted)
        others = (entry.claim for entry in self.open.values() if entry.claim.holder.id != wanted.holder.id)
        return tuple(
            other.id
            for other in others
            if (wanted.resource and other.resource and _resource_key(other) == resource)
            or paths.overlap(other.paths)
        )

    def held(self, ids: Iterable[str]) -> list[OpenClaim]:
        """Return those of these open claims that are held."""
        return [self.open[each] for each in ids if self.open[each].is_held]

    def waiting(self) -> list[OpenClaim]:
        """Return the claims that are waited for, oldest first."""
        return [entry for entry in self.open.values() if not entry.is_held]


def _resource_key(claim: Claim) -> str:
    """Return a spelling in which "the Integration suite" and "integration-suite" are equal."""
    return " ".join(re.split(r"[\s_-]+", lookalike(claim.resource))).removeprefix("the ")
