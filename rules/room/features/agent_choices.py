"""Follows a change of model, effort or mode until it is in force, and keeps what the owner grants.

`cos update` gives the member's settings a new revision. The bridge applies it and confirms it, and no round
starts in between. If the agent refuses a value, the setting goes back to the value that it had.

A grant is an answer of the owner's that lasts for the agent's session: a switch of mode, or an `always`.
A config option that the owner sets with one of the agent's own commands is kept as a grant too.
The agent forgets such answers when its process ends, so the room keeps them and the bridge restores them.
"""

import re

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.events.agent_settings import (
    AgentSettingsApplied,
    AgentSettingsRefused,
    GrantKept,
    GrantsDropped,
    ModelProven,
)
from cosd.protocol.offers import SETTINGS, ChangedOption, Grant, Setting, SettingsDue, short_name
from cosd.protocol.ops.bridges import ConfirmSettings, KeepGrant, KeepSettings
from cosd.protocol.ops.roster import Update
from cosd.protocol.values import COSD, OWNER, RoundResult
from cosd.protocol.views import MemberView, Presence, Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import EventHandlers
from cosd.rules.names import one_line
from cosd.rules.room.core.commands import agent_settings
from cosd.rules.room.core.evolve import settings_events
from cosd.rules.room.core.model.feature import Feature, RoomCommands, TimelineLine, TimelineLines, event_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Record

COMMANDS = RoomCommands()
OBSERVERS = EventHandlers[Room]()
TIMELINE = TimelineLines()

_NOT_FOUND = re.compile(
    r"model.{0,80}(not[ _]found|not exist)|(unknown|invalid) model|entity was not found", re.IGNORECASE
)


@OBSERVERS.on(events.BridgeEnded)
def _bridge_ended(room: Room, event: events.BridgeEnded, at: Time) -> None:
    choices = room.members[event.member.id].choices
    choices.adjustable = choices.deferred = False


# Applying a change


@COMMANDS.on(ConfirmSettings)
def _confirm(room: Room, op: ConfirmSettings, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    choices = member.choices
    revision = min(op.revision, choices.revision)
    if revision == choices.revision and (
        refused := [each for each in op.refused if each in choices.fallback]
    ):
        yield _refusal(member, refused, " ".join(f"{member.name} {op.refused[each]}." for each in refused))
    if (choices.adjustable, choices.applied, choices.deferred) != (True, revision, op.deferred):
        yield AgentSettingsApplied(member.id, revision, op.deferred)


def _test_model(room: Room, member: Member, result: RoundResult, context: Context) -> Decision[bool]:
    """Some agents take any name for a model, so only the vendor's answer shows that a name is wrong."""
    choices = member.choices
    if choices.unproven_after is None or member.rounds <= choices.unproven_after:
        return False
    if result.outcome == "done" and result.usage:  # A round that asked no model proves nothing.
        yield ModelProven(member.id)
    is_the_vendors_trouble = result.limit or (result.fault and result.fault.kind != "program")
    names_model = (member.launch.model or "") in result.error or _NOT_FOUND.search(result.error)
    assert member.round
    if result.outcome != "failed" or member.round.cancelled or is_the_vendors_trouble or not names_model:
        return False
    reason = f'{member.name} cannot use the model "{member.launch.model}": {one_line(result.error, 500)}'
    yield _refusal(member, ["model"], reason)
    return True


def _refusal(member: Member, refused: list[Setting], reason: str) -> AgentSettingsRefused:
    fallback = member.choices.fallback
    kept = (f"Its {each} stays {short_name(fallback[each] or 'the default')}." for each in refused)
    return AgentSettingsRefused(member.who, tuple(refused), " ".join([reason, *kept]))


def _due(member: Member) -> SettingsDue:
    choices = member.choices
    if choices.is_being_applied:
        return "soon"
    if member.outdated:
        return "next-round" if member.round else "soon"
    if choices.applied >= choices.revision:
        return "next-round" if choices.deferred else ""
    if member.presence is Presence.DOWN or member.loan:
        return "next-start"
    return "" if member.presence is Presence.UP else "soon"


def _add_to_member_view(room: Room, view: MemberView) -> MemberView:
    member = room.members.get(view.id)
    if member is None or not (member.choices.revision or member.choices.grants or member.outdated):
        return view
    choices = member.choices
    return replace(view, settings_due=_due(member), refusal=choices.refusal, grants=tuple(choices.grants))


# Keeping what the owner has granted, or chosen with one of the agent's own commands


@COMMANDS.on(KeepGrant)
def _keep_grant(room: Room, op: KeepGrant, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    verdict = member.round.verdicts.get(op.key) if member.round else None
    answer = (verdict.option or "").partition("-")[0] if verdict else ""
    if answer != "always" and not (answer == "yes" and op.mode):
        raise CosdError(Code.FORBIDDEN, "The owner has given no such answer in the running round.")
    if bool(op.mode) == bool(op.digest):
        raise CosdError(Code.INVALID, "A grant has either a mode or a digest. Give one of them.")
    choices = member.choices
    if op.revision != choices.revision:  # The owner has decided anew since the answer.
        return
    grant_id = f"g{choices.grants_made + 1}"
    if (
        choices.grants
        and op.mode
        and (last := choices.grants[-1]).title == op.title
        and last.answer == op.answer
    ):
        grant_id = last.id  # An `always` has turned out to mean a switch of mode.
    yield GrantKept(member.id, Grant(grant_id, op.answer, op.title, op.mode, op.digest))


@COMMANDS.on(KeepSettings)
def _keep_settings(room: Room, op: KeepSettings, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    values = {each: value for each in SETTINGS if (value := getattr(op.chosen, each))}
    is_the_owners = member.round and room.messages[member.round.messages[-1]].sender.id == OWNER.id
    if not member.round or (not is_the_owners and (values or any(each.value for each in op.options))):
        raise CosdError(Code.FORBIDDEN, "The running round is not for a command of the owner's.")
    agent_settings.check_size([], {each.id: each.value for each in op.options})
    if op.revision != member.choices.revision:
        return
    if values:
        change = agent_settings.check(member, Update(member.id, **values))
        launch = change.applied_to(member.launch)
        relaunch = change.needs_relaunch(member)
        yield events.MemberUpdated(member.who, launch, member.role, member.instructions, relaunch)
        yield from agent_settings.record(member, change)
    for option in op.options:
        yield from _keep_option(member, option, op.command)


def _keep_option(member: Member, option: ChangedOption, command: str) -> Decision[None]:
    choices = member.choices
    if option.value:
        title = f"{option.id} {option.value}"
        yield GrantKept(member.id, Grant(f"g{choices.grants_made + 1}", command, title, option=option))
    elif ended := tuple(each.id for each in choices.grants if each.option and each.option.id == option.id):
        yield GrantsDropped(member.who, ended)


@TIMELINE.on(AgentSettingsRefused)
def _show_refusal(record: Record, event: AgentSettingsRefused) -> TimelineLine:
    return event_line(COSD, event.text)._replace(is_always_shown=True)


@TIMELINE.on(GrantsDropped)
def _show_dropped(record: Record, event: GrantsDropped) -> TimelineLine:
    return event_line(OWNER, f"ended the grants {', '.join(event.ids)} of {event.member.name}")


FEATURE = Feature(
    name="agent choices",
    state=None,
    events=settings_events.EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=TIMELINE,
    asks=(),
    waits=(),
    deadlines=None,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,  # A member that is restored has its conversation again, and so its grants.
    observers=OBSERVERS,
    holds_member=lambda room, member: member.choices.is_being_applied,
    keeps_work=_test_model,
    add_to_member_view=_add_to_member_view,
)
