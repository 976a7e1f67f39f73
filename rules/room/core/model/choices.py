"""A member's state includes how far its agent has followed the owner's choice of model, effort and mode."""

from msgspec import Struct

from cosd.protocol.offers import Grant, Setting


class OwnerChoices(Struct):
    """The chosen values themselves are in the member's `Launch`."""

    revision: int = 0
    """This counts the changes that the bridge must apply."""
    applied: int = 0
    """The bridge has dealt with this revision."""
    deferred: bool = False
    """The applied revision counts only from the next round."""
    adjustable: bool = False
    """The present bridge applies changes itself. Any other bridge must be relaunched for a change."""
    fallback: dict[Setting, str | None] = {}
    """Each setting whose new value may still be refused has its earlier value here."""
    unproven_after: int | None = None
    """The model is not on the agent's list, so its fallback stays until a later round than this is done."""
    refusal: str = ""
    """If the latest change was undone, this says why."""
    ever_changed: list[Setting] = []
    """A conversation may remember an earlier value of these, so with no value they must be set back."""
    grants: list[Grant] = []
    """At most one grant has a mode."""
    grants_made: int = 0

    @property
    def granted_mode(self) -> str | None:
        return next((grant.mode for grant in self.grants if grant.mode), None)

    @property
    def options(self) -> dict[str, str]:
        return {grant.option.id: grant.option.value for grant in self.grants if grant.option}

    @property
    def is_being_applied(self) -> bool:
        return self.adjustable and self.applied < self.revision
