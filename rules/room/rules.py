"""The room's rules, put together: which function decides each operation."""

from collections.abc import Callable, Iterable
from typing import Any

from ...protocol import events
from ...protocol.operation import Operation
from ...protocol.ops import bridges, internal
from ...protocol.ops import messages as talk
from ...protocol.ops import roster as people
from ...protocol.values import Ask, AskKind, Who
from ...protocol.views import Answered, Place, Time
from .. import asks
from ..stream import Context, Deadlines, Decision, Listing, Rules, earliest
from . import approvals, endings, messages, presence, recovery, roster, rounds
from .evolve import EVOLVE
from .state import Room

ANSWERS: dict[AskKind, Callable[[Room, Ask, asks.Choice, Context], Decision[str]]] = {
    AskKind.APPROVAL: approvals.answer_approval,
    AskKind.INTERRUPTED: recovery.answer_interrupted,
    AskKind.HELD_MESSAGE: endings.answer_held,
    AskKind.ENVIRONMENT: presence.answer_environment,
}


def answer(room: Room, op: talk.Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(room, op.code)
    choice = asks.choose(ask, op.answer)
    ending = yield from ANSWERS[ask.kind](room, ask, choice, context)
    return Answered(ask.code, choice.option, ending)


def tick(room: Room, op: internal.Tick | internal.Recover, context: Context) -> Decision[None]:
    yield from rounds.enforce_cancels(room, context)


COMMANDS: dict[type[Operation[Any]], Callable[[Room, Any, Context], Decision[Any]]] = {
    internal.Enrol: roster.enrol,
    people.Join: roster.join,
    people.Update: roster.update,
    people.Remove: roster.remove,
    people.Restore: roster.restore,
    talk.Say: messages.say,
    talk.SendMessage: messages.send,
    talk.Cancel: rounds.cancel,
    talk.Answer: answer,
    bridges.Attach: presence.attach,
    bridges.Remark: rounds.remark,
    bridges.RecordTool: rounds.record_tool,
    bridges.RequestPermission: approvals.request,
    bridges.RetractPermission: approvals.retract,
    bridges.Steered: rounds.steered,
    bridges.Finish: rounds.finish,
    internal.ReportEnding: presence.launch_ended,
    internal.ReportMissing: presence.variables_missing,
    internal.Tick: tick,
    internal.Recover: tick,
}
"""A function may return a function, to describe the room once everything has moved."""


class RoomRules(Rules[Room]):
    state_type = Room

    def __init__(self, place: Place) -> None:
        self._place = place

    def initial(self) -> Room:
        return Room(self._place.name, self._place.prefix, address=f"room/{self._place.name}")

    def decide(self, state: Room, op: Operation[Any], context: Context) -> Decision[Any]:
        """Run the command, then let every member that it stirred take its next step.

        So a message and the start of its round are one commit.
        """
        stirred: dict[str, None] = {}
        result = yield from _noting(COMMANDS[type(op)](state, op, context), stirred)
        while stirred:
            member_id = next(iter(stirred))
            del stirred[member_id]
            if member := state.members.get(member_id):
                yield from _noting(presence.next_step(state, member, context), stirred)
        return result() if callable(result) else result

    def evolve(self, state: Room, event: events.Event, at: Time) -> None:
        EVOLVE[type(event)](state, event, at)

    def deadlines(self, state: Room) -> Deadlines:
        return Deadlines(awake=earliest(map(rounds.cancel_due, state.members.values())))

    def listings(self, state: Room, event: events.Event) -> Iterable[Listing]:
        if state.version == 1:
            return (Listing("used", state.name, self._place),)
        return super().listings(state, event)

    def reference(self, event: events.Event) -> int | None:
        return event.task if isinstance(event, events.DeliveryEnded) else None


def concerned(event: events.Event) -> Iterable[str]:
    """The ids of the members that an event may give something to do."""
    if isinstance(event, events.MessageSent):
        return [who.id for who in event.message.to]
    if isinstance(event, events.DeliveryEnded):
        return (event.member.id, event.sender.id)
    member = getattr(event, "member", None)
    return () if member is None else (member.id if isinstance(member, Who) else member,)


def _noting(decision: Decision[Any], stirred: dict[str, None]) -> Decision[Any]:
    while True:
        try:
            event = next(decision)
        except StopIteration as stop:
            return stop.value
        for member in concerned(event):
            stirred[member] = None
        yield event
