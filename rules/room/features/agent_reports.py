"""Keeps what each member's agent offers, how the agent is set, and how full its context window is.

A bridge reports all of this whenever its agent starts, and again when something changes. Only a difference
is stored. The context use changes with every request to the model, so the room's actor holds the latest
figure in memory, and the journal gets the figure only in the commit that ends a round.
"""

import msgspec
from msgspec.structs import replace

from cosd.protocol import offers
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.offers import AgentOffer, AgentSettings
from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.values import ContextUse, Outcome, RoundResult
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.commands import agent_settings
from cosd.rules.room.core.model.feature import Feature, RoomCommands, RoomEvents, its_member, nobody
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

EVENTS = RoomEvents()
COMMANDS = RoomCommands()


class AgentOffered(Event, frozen=True, tag="AgentOffered"):
    member: str
    offer: AgentOffer


class AgentSettingsReported(Event, frozen=True, tag="AgentSettingsReported"):
    member: str
    in_force: AgentSettings


class ContextMeasured(Event, frozen=True, tag="ContextMeasured"):
    member: str
    context: ContextUse


@EVENTS.on(AgentOffered, affects=nobody)
def _offered(room: Room, event: AgentOffered, at: Time) -> None:
    room.members[event.member].offer = event.offer


@EVENTS.on(AgentSettingsReported, affects=its_member)
def _settings_reported(room: Room, event: AgentSettingsReported, at: Time) -> None:
    room.members[event.member].in_force = event.in_force


@EVENTS.on(ContextMeasured, affects=nobody)
def _context_measured(room: Room, event: ContextMeasured, at: Time) -> None:
    room.members[event.member].context = event.context if event.context.used else None


@COMMANDS.on(ReportAgent)
def _take_report(room: Room, op: ReportAgent, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    parts = {part: getattr(op, part) for part in AgentOffer.__struct_fields__}
    given = {part: value for part, value in parts.items() if value is not None}
    for part, value in given.items():
        if len(msgspec.json.encode(value)) > offers.LIST_BYTES:
            raise CosdError(
                Code.TOO_LARGE, f"The list of {part} is over {offers.LIST_BYTES:,} bytes. Send fewer."
            )
    if op.in_force:
        agent_settings.check_size(
            [getattr(op.in_force, each) for each in offers.SETTINGS], op.in_force.options
        )
    if given and (offer := replace(member.offer or AgentOffer(), **given)) != member.offer:
        yield AgentOffered(member.id, offer)
    if op.in_force is not None and op.in_force != member.in_force:
        yield AgentSettingsReported(member.id, op.in_force)
    if op.context and not op.context.used and member.context:  # The conversation is a fresh one.
        yield ContextMeasured(member.id, op.context)


def _keep_context(
    room: Room, member: Member, result: RoundResult, outcome: Outcome, context: Context
) -> Decision[None]:
    if result.context and result.context != (member.context or ContextUse()):
        yield ContextMeasured(member.id, result.context)


FEATURE = Feature(
    name="agent reports",
    state=None,
    events=EVENTS,
    commands=COMMANDS,
    reads=None,
    responses=None,
    timeline=None,
    asks=(),
    waits=(),
    deadlines=None,
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
    before_round_ends=_keep_context,
)
