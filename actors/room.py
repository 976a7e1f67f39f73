"""Room: owns the roster, the queues, the rounds and their asks."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ..protocol.events import Event
from ..protocol.operation import Operation
from ..protocol.ops.bridges import StreamText
from ..protocol.ops.roster import Invite, Recruit, Restore, Update
from ..protocol.views import Invited, MemberView, Time
from ..rules.room import orders, roster
from ..rules.room.rules import RoomRules
from ..rules.room.state import Room as RoomState
from ..rules.stream import Context
from ..system import environment
from . import invitations
from .actor import Request, Services
from .post import Mail, Publish, push_frame
from .room_reads import READS
from .stream import StreamActor


class Room(StreamActor[RoomState]):
    def __init__(self, address: str, services: Services) -> None:
        self._place = services.index.rooms[address.partition("/")[2]]
        super().__init__(address, services, RoomRules(self._place))
        self._environment: dict[str, str] | None = None
        """Of the member that the request in hand is about."""

    def prepare(self, state: RoomState, request: Request, context: Context) -> Operation[Any]:
        op, self._environment = request.op, None
        if isinstance(op, Invite | Recruit):
            invite = invitations.as_invite(op) if isinstance(op, Recruit) else op
            inviter = roster.check_inviter(state, context)
            self._environment = invitations.environment_for(self.services, invite, inviter)
            return invitations.resolve(self.services, invite, inviter, self._place.folder)
        if isinstance(op, Update) and op.cwd is not None:
            invitations.check_folder(op.cwd)
        if isinstance(op, Update | Restore) and op.env is not None:
            self._environment = environment.for_member(op.env)
            return replace(op, env=self._environment)
        return op

    def decided(self, request: Request, result: Any) -> None:
        if self._environment is not None and isinstance(result, Invited | MemberView):
            self.services.launcher.environments[result.id] = self._environment

    def read(self, state: RoomState, request: Request, now: Time) -> Any:
        if isinstance(request.op, StreamText):
            name = state.behind(request.caller).name
            frame = push_frame("text", member=name, round=request.op.round, text=request.op.text)
            return self.publish(f"text/{state.name}", frame)
        reader = state.calling(request.caller)
        return READS[type(request.op)](state, request.op, reader, self.history, now)

    def pushes(self, state: RoomState, events: Sequence[Event]) -> list[Mail]:
        ordered = {event.member: None for event in events if isinstance(event, orders.CHANGE_ORDERS)}
        return [
            Publish(
                f"bridge/{member.id}/{member.epoch}",
                push_frame("orders", orders=orders.orders_for(state, member)),
            )
            for member in map(state.members.get, ordered)
            if member
        ]
