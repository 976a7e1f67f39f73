"""Holds each member's latest context use in memory, because it changes too often to be journaled."""

from typing import Any

from msgspec.structs import replace

from cosd.actors.runtime.actor import Request
from cosd.protocol.ops.bridges import Finish, ReportAgent
from cosd.protocol.ops.roster import Reset
from cosd.protocol.values import ContextUse
from cosd.protocol.views import MemberView, RoomStatus


class LiveContext:
    def __init__(self) -> None:
        self._by_member: dict[str, ContextUse] = {}

    def take(self, request: Request, result: Any) -> bool:
        """Note the context use in a command that was accepted, and return whether it has a new figure."""
        op, member = request.op, request.caller.id
        if isinstance(op, Finish) and op.result.context:
            self._by_member.pop(member, None)  # The room's state has the figure now.
        if isinstance(op, Reset):
            self._by_member.pop(result.id, None)
        if not isinstance(op, ReportAgent) or op.context in (None, self._by_member.get(member)):
            return False
        assert op.context
        self._by_member[member] = op.context
        return True

    def add_to(self, result: Any) -> Any:
        """Return the result of a read, with the latest figures in its views of members."""
        if isinstance(result, RoomStatus) and self._by_member:
            return replace(result, members=tuple(map(self.add_to, result.members)))
        if isinstance(result, MemberView) and (context := self._by_member.get(result.id)):
            return replace(result, context=context if context.used else None)
        return result
