"""The journal stores these events for a member's model, effort and mode, and for the owner's grants."""

from cosd.protocol.offers import Grant, Setting
from cosd.protocol.values import Who

from .base import Event


class AgentSettingsChosen(Event, frozen=True, tag="AgentSettingsChosen"):
    """The owner has changed settings. A `MemberUpdated` in the same commit has the new values."""

    member: str
    before: dict[Setting, str | None]
    """These settings were changed, and had these values."""
    is_unlisted: bool = False
    """The new model is not among those that the agent lists."""


class AgentSettingsApplied(Event, frozen=True, tag="AgentSettingsApplied"):
    """The bridge has dealt with this revision of the settings."""

    member: str
    revision: int
    deferred: bool = False


class AgentSettingsRefused(Event, frozen=True, tag="AgentSettingsRefused"):
    """These settings are back at their earlier values, because the agent or its vendor has refused them."""

    member: Who
    refused: tuple[Setting, ...]
    text: str


class ModelProven(Event, frozen=True, tag="ModelProven"):
    """A round has ended well with a model that the agent does not list."""

    member: str


class GrantKept(Event, frozen=True, tag="GrantKept"):
    member: str
    grant: Grant


class GrantsDropped(Event, frozen=True, tag="GrantsDropped"):
    member: Who
    ids: tuple[str, ...]
