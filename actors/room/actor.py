"""The Room actor, which owns one room's stream: its roster, its queues, its rounds and their asks.

The decisions are in `rules/room`. The actor prepares commands for those rules, serves reads, and pushes
what has changed to bridges and other actors.
"""

from collections.abc import Iterable, Sequence
from string import digits
from typing import Any

from cosd.actors.runtime.actor import Request, Services
from cosd.actors.runtime.bus_queue import SESSIONS_CHANGED, BusMessage, Publish, notice, push_frame
from cosd.actors.runtime.lookups import LookUp
from cosd.actors.runtime.stream_actor import StreamActor
from cosd.actors.search.actor import CATCH_UP_EVENTS
from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.attachments import FilePart
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.events.room import (
    BridgeEnded,
    CoordinatorChanged,
    MemberLent,
    MemberRemoved,
    MemberRestored,
)
from cosd.protocol.operation import OPERATIONS, Operation, Role
from cosd.protocol.ops import catalogue  # noqa: F401 (declares every operation)
from cosd.protocol.ops.bridges import StreamText
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.daemon import GetTokens
from cosd.protocol.ops.internal import ListFilesInUse, UpdateSearchIndex
from cosd.protocol.ops.memory import GetDigest
from cosd.protocol.ops.messages import GetFile, GetLog, GetProgress
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.ops.sessions import ListMembers
from cosd.protocol.ops.work import CheckWorkIndex, ListWork, ReadWork, TakeSpooledWork
from cosd.protocol.values import Ask
from cosd.protocol.views import Page, Tokens
from cosd.protocol.work import WorkContent, WorkPage
from cosd.rules import incidents
from cosd.rules.chief import state as chief_state
from cosd.rules.decisions import Context
from cosd.rules.dispatch import DeferredRead, Handlers
from cosd.rules.room.core.model import given_files
from cosd.rules.room.core.model.feature import ReadSource
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import orders
from cosd.rules.room.registry import FEATURES
from cosd.rules.room.rules import RoomRules
from cosd.rules.terminals import state as terminals_state
from cosd.system.content.attachment_store import AttachmentStore
from cosd.system.content.work_reader import WorkReader

from . import files, removals
from .live_context import LiveContext
from .preparing import LOOKUPS, PREPARERS, CommandPreparer

_OWN_READS = Handlers["RoomActor", [Room, Context], object]()
"""The actor serves these reads itself. All others go to the reads of the registered features."""

_READS_THAT_SHOW_ASKS = (GetStatus, GetProgress, GetDigest)


class RoomActor(StreamActor[Room]):
    def __init__(self, address: Address, services: Services) -> None:
        place = services.projections.rooms[addresses.name_of(address)]
        super().__init__(address, services, RoomRules(place))
        self._preparer = CommandPreparer(services, place, self.event_store)
        self._live_context = LiveContext()
        self._sessions_notified = False
        """The Sessions actor has been told of a change since it last listed the members."""

    # Commands

    def look_up(self, state: Room, request: Request, context: Context) -> LookUp[Room]:
        return self._preparer.look_up(state, request, context)

    def decided(self, request: Request, result: Any) -> None:
        self._preparer.decided(result)
        if self._live_context.take(request, result):
            self.publish(self.address, push_frame("changed", topic=addresses.ROOM_KIND))

    # Reads

    def read(self, state: Room, request: Request, context: Context) -> Any:
        op = request.op
        if type(op) in _OWN_READS:
            return _OWN_READS(self, op, state, context)
        if request.caller.role is not Role.ACTOR:
            state.calling_member(request.caller)  # This refuses a member that was removed.
        if isinstance(op, _READS_THAT_SHOW_ASKS):
            context = context._replace(outside_asks=self._outside_asks(state))
        return self._live_context.add_to(FEATURES.reads(state, op, ReadSource(context, self.event_store)))

    @_OWN_READS.on(StreamText)
    def _stream_text(self, op: StreamText, state: Room, context: Context) -> None:
        """Pass an agent's text on to subscribers. This counts as a read because nothing is stored."""
        name = state.member_for_bridge(context.caller).name
        self.publish(f"text/{state.name}", push_frame("text", member=name, round=op.round, text=op.text))

    @_OWN_READS.on(GetTokens)
    def _get_tokens(self, op: GetTokens, state: Room, context: Context) -> Tokens:
        """Sign a member's tokens. Any past epoch will do, since the member token outlasts a launch."""
        member = state.member(op.member)
        if op.epoch > max(member.epoch, 1):
            raise CosdError(
                Code.INVALID,
                f"{member.name} has had no launch with the epoch {op.epoch}. "
                "Call room.join, and pass the epoch that it returns.",
            )
        signer = self.services.signer
        return Tokens(
            signer.for_member(state.name, member.id), signer.for_bridge(state.name, member.id, op.epoch)
        )

    @_OWN_READS.on(GetLog)
    def _get_log(self, op: GetLog, state: Room, context: Context) -> DeferredRead[Page]:
        state.calling_member(context.caller)  # This refuses a member that was removed.
        page = FEATURES.reads(state, op, ReadSource(context, self.event_store))
        assert isinstance(page, DeferredRead)
        return DeferredRead(lambda: files.as_they_stand(AttachmentStore(self.services.home), page.read()))

    @_OWN_READS.on(GetFile)
    def _get_file(self, op: GetFile, state: Room, context: Context) -> FilePart:
        return files.read(AttachmentStore(self.services.home), state, context.caller, op)

    @_OWN_READS.on(ListFilesInUse)
    def _list_files_in_use(self, op: ListFilesInUse, state: Room, context: Context) -> tuple[str, ...]:
        return tuple(set(given_files.in_use(state)))

    @_OWN_READS.on(ListMembers)
    def _list_members(self, op: ListMembers, state: Room, context: Context) -> object:
        self._sessions_notified = False
        return FEATURES.reads(state, op, ReadSource(context, self.event_store))

    @_OWN_READS.on(ListWork)
    def _list_work(self, op: ListWork, state: Room, context: Context) -> DeferredRead[WorkPage]:
        member_id = state.present_or_former(op.member).id if op.member else None
        reader = self._work_reader(state)
        return DeferredRead(lambda: reader.list(op, member_id))

    @_OWN_READS.on(ReadWork)
    def _read_work(self, op: ReadWork, state: Room, context: Context) -> DeferredRead[WorkContent]:
        reader = self._work_reader(state)
        return DeferredRead(lambda: reader.read(op))

    def _work_reader(self, state: Room) -> WorkReader:
        services = self.services
        running = services.projections.launches
        launches = {member: launch.epoch for member in state.members if (launch := running.get(member))}
        damaged = notice(self.address, addresses.KEEPER, CheckWorkIndex())
        return WorkReader(services.home, state.name, launches, lambda: services.bus_queue.send([damaged]))

    def _outside_asks(self, state: Room) -> tuple[Ask, ...]:
        """Return the asks about this room that Terminals, the Chief's guard or Incidents has raised."""
        letters = (terminals_state.ASK_LETTERS, chief_state.ASK_LETTERS, incidents.ASK_LETTERS)
        asks = self.services.projections.asks.copy().values()
        return tuple(ask for ask in asks if ask.room == state.name and ask.code.rstrip(digits) in letters)

    # Pushes

    def pushes(self, state: Room, events: Sequence[Event]) -> list[BusMessage]:
        pushes = _changed_orders(state, events)
        kinds = set(map(type, events))
        if MemberRemoved in kinds or MemberRestored in kinds:
            removals.release(self.services, events)
        if not self._sessions_notified or MemberLent in kinds:
            self._sessions_notified = True
            pushes.append(notice(self.address, addresses.SESSIONS, Reevaluate()))
        if BridgeEnded in kinds:
            ended = (event.member.id for event in events if isinstance(event, BridgeEnded))
            pushes += [notice(self.address, addresses.KEEPER, TakeSpooledWork(member)) for member in ended]
        if CoordinatorChanged in kinds:
            pushes.append(_coordinator_changed(state))
        if state.version % CATCH_UP_EVENTS < len(events):  # The version has reached or passed a multiple.
            pushes.append(notice(self.address, addresses.SEARCHER, UpdateSearchIndex()))
        return [*pushes, SESSIONS_CHANGED]

    def pushes_after_restart(self, state: Room) -> list[BusMessage]:
        return [*self.pushes(state, ()), _coordinator_changed(state), *_orders(state, state.members)]


def _coordinator_changed(room: Room) -> BusMessage:
    return Publish(f"coordinator/{room.name}", push_frame("changed", topic="coordinator"))


def _changed_orders(room: Room, events: Sequence[Event]) -> list[BusMessage]:
    """Return one push for each bridge whose orders these events may have changed."""
    changing = (event for event in events if type(event) in FEATURES.events.changing_orders)
    member_ids = {member_id: None for event in changing for member_id in FEATURES.affected_by(room, event)}
    return _orders(room, member_ids)


def _orders(room: Room, member_ids: Iterable[str]) -> list[BusMessage]:
    pushes: list[BusMessage] = []
    for member_id in member_ids:
        if member := room.members.get(member_id):
            frame = push_frame("orders", orders=orders.orders_for(room, member))
            pushes.append(Publish(f"bridge/{member.id}/{member.epoch}", frame))
    return pushes


def _check_operations_are_handled(operations: Iterable[type[Operation[Any]]]) -> None:
    """Raise TypeError if an operation is declared for rooms, but nothing here or in the rules handles it."""
    for op in operations:
        if op.spec.actor != addresses.ROOM_KIND:
            continue
        if op.spec.read:
            is_handled = op in FEATURES.reads or op in _OWN_READS
            where = "the `reads` of a feature"
        else:
            is_handled = op in FEATURES.commands or op in LOOKUPS or op in PREPARERS
            where = "the `commands` of a feature (or, to turn it into another, in actors/room/preparing.py)"
        if not is_handled:
            raise TypeError(
                f'The operation "{op.spec.name}" ({op.__name__}) has no handler. Register one in {where}, '
                "and check that the feature is in rules/room/registry.py."
            )


_check_operations_are_handled(OPERATIONS.values())
