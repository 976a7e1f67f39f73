"""MemberActor: starts, watches and stops the process of one member."""

from typing import Any

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation
from cosd.protocol.ops.bridges import Hello
from cosd.protocol.ops.internal import Greet, LaunchMember
from cosd.rules.decisions import Context
from cosd.rules.launch import LaunchRules, LaunchState
from cosd.rules.lifecycle import Phase
from cosd.system.process import tree

from .runtime.actor import Request, Services
from .runtime.stream_actor import StreamActor


class MemberActor(StreamActor[LaunchState]):
    def __init__(self, address: Address, services: Services) -> None:
        self._member_id = addresses.name_of(address)
        super().__init__(address, services, LaunchRules(self._member_id))

    def prepare(self, state: LaunchState, request: Request, context: Context) -> Operation[Any]:
        if isinstance(request.op, LaunchMember) and self.services.stopping.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping.")
        if not isinstance(request.op, Hello):
            return request.op
        if request.caller.is_remote:
            return Greet(None)
        process = tree.identify(request.caller.pid) if request.caller.pid else None
        if process is None:
            raise CosdError(Code.INVALID, "The daemon cannot see this process. Run it on the same machine.")
        return Greet(process)

    def has_ended(self, state: LaunchState) -> bool:
        """A member without a launch needs no thread, and most such members have been removed."""
        return state.phase is Phase.IDLE

    def decided(self, request: Request, result: Any) -> None:
        """Take back the member's variables from its bridge, since a restarted daemon has lost them."""
        if isinstance(request.op, Hello) and request.op.env is not None and not request.caller.is_remote:
            self.services.launcher.environments.restore_for_member(self._member_id, request.op.env)
