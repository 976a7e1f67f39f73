"""These handlers apply the events of a member's model, effort and mode, and of the owner's grants."""

from msgspec.structs import replace

from cosd.protocol import offers
from cosd.protocol.events import agent_settings as events
from cosd.protocol.views import Time
from cosd.rules.room.core.model.feature import RoomEvents, its_member, nobody
from cosd.rules.room.core.model.room_state import Room

EVENTS = RoomEvents()


@EVENTS.on(events.AgentSettingsChosen, affects=its_member, changes_orders=True)
def _chosen(room: Room, event: events.AgentSettingsChosen, at: Time) -> None:
    member = room.members[event.member]
    choices = member.choices
    choices.revision += 1
    choices.refusal = ""
    choices.fallback = event.before | choices.fallback  # The oldest value is the one known to work.
    choices.ever_changed = sorted({*choices.ever_changed, *event.before})
    if "model" in event.before:
        choices.unproven_after = member.rounds if event.is_unlisted else None


@EVENTS.on(events.AgentSettingsApplied, affects=its_member)
def _applied(room: Room, event: events.AgentSettingsApplied, at: Time) -> None:
    choices = room.members[event.member].choices
    choices.adjustable = True
    choices.applied = max(choices.applied, event.revision)
    choices.deferred = event.deferred
    if event.revision == choices.revision and not event.deferred:
        is_unproven = choices.unproven_after is not None
        choices.fallback = {"model": choices.fallback["model"]} if is_unproven else {}


@EVENTS.on(events.AgentSettingsRefused, affects=its_member, changes_orders=True)
def _refused(room: Room, event: events.AgentSettingsRefused, at: Time) -> None:
    member = room.members[event.member.id]
    choices = member.choices
    member.launch = replace(member.launch, **{each: choices.fallback.pop(each) for each in event.refused})
    choices.revision += 1
    choices.refusal = event.text
    if "model" in event.refused:
        choices.unproven_after = None


@EVENTS.on(events.ModelProven, affects=nobody)
def _model_proven(room: Room, event: events.ModelProven, at: Time) -> None:
    choices = room.members[event.member].choices
    choices.unproven_after = None
    del choices.fallback["model"]


@EVENTS.on(events.GrantKept, affects=its_member, changes_orders=True)
def _grant_kept(room: Room, event: events.GrantKept, at: Time) -> None:
    choices = room.members[event.member].choices
    new = event.grant
    others = [each for each in choices.grants if each.id != new.id and _subject(each) != _subject(new)]
    choices.grants = [*others, new]
    choices.grants_made = max(choices.grants_made, int(new.id.removeprefix("g")))
    if len(choices.grants) > offers.GRANTS:
        choices.grants.remove(next((each for each in choices.grants if each.digest), choices.grants[0]))


def _subject(grant: offers.Grant) -> tuple[str, str]:
    """A grant replaces an earlier one with the same subject. All grants of a mode have one subject."""
    return grant.digest, grant.option.id if grant.option else ""


@EVENTS.on(events.GrantsDropped, affects=its_member, changes_orders=True)
def _grants_dropped(room: Room, event: events.GrantsDropped, at: Time) -> None:
    choices = room.members[event.member.id].choices
    if any(each.mode and each.id in event.ids for each in choices.grants):
        choices.revision += 1
        choices.ever_changed = sorted({*choices.ever_changed, "mode"})
    elif any(each.option and each.id in event.ids for each in choices.grants):
        choices.revision += 1
    choices.grants = [each for each in choices.grants if each.id not in event.ids]
