"""The rules of the stream that asks the owner about the daemon's own failures.

The asks have a stream of their own, because the stream that has failed may be unable to store one.
"""

from typing import Any

from cosd.protocol import addresses
from cosd.protocol.events.base import AskClosed, AskRaised, Event
from cosd.protocol.events.incidents import IncidentAnswered
from cosd.protocol.incidents import ACTOR, Incident
from cosd.protocol.operation import Operation
from cosd.protocol.ops.messages import Answer
from cosd.protocol.ops.supervision import ReportIncident, ResolveIncident
from cosd.protocol.values import SET_ASIDE, Ask, AskKind
from cosd.protocol.views import Answered, Time

from . import asks
from .decisions import Context, Decision
from .dispatch import CommandHandlers
from .stream import Rules, Stream

ASK_LETTERS = "zz"

COMMANDS = CommandHandlers[Stream]()


class IncidentRules(Rules[Stream]):
    state_type = Stream

    def initial(self) -> Stream:
        return Stream(address=addresses.INCIDENTS)

    def decide(self, state: Stream, op: Operation[Any], context: Context) -> Decision[Any]:
        if type(op) not in COMMANDS:
            return None
        return (yield from COMMANDS(state, op, context))

    def evolve(self, state: Stream, event: Event, at: Time) -> None:
        """Change nothing: the open asks are the whole state."""


@COMMANDS.on(ReportIncident)
def _report(state: Stream, op: ReportIncident, context: Context) -> Decision[None]:
    incident = op.incident
    if _ask_about(state, incident):
        return
    is_room = addresses.kind_of(incident.address) == addresses.ROOM_KIND
    yield AskRaised(
        asks.new_ask(
            state,
            ASK_LETTERS,
            context,
            AskKind.STUCK,
            op.text,
            _options(incident),
            member="cosd",
            room=addresses.name_of(incident.address) if is_room else "",
            subject=incident.subject,
            topic=SET_ASIDE,
        )
    )


@COMMANDS.on(ResolveIncident)
def _resolve(state: Stream, op: ResolveIncident, context: Context) -> Decision[None]:
    if ask := _ask_about(state, op.incident):
        yield AskClosed(ask.code, "withdrawn", ask.member, None, "it works again")


@COMMANDS.on(Answer)
def _answer(state: Stream, op: Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(state, op.code)
    choice = asks.choose(ask, op.answer)
    yield AskClosed(ask.code, "answered", ask.member, choice.option, choice.reason)
    yield IncidentAnswered(Incident.from_subject(ask.subject), retry=choice.option == "retry")
    return Answered(ask.code, choice.option, "retrying" if choice.option == "retry" else "answered")


def _ask_about(state: Stream, incident: Incident) -> Ask | None:
    return next((ask for ask in state.asks.values() if ask.subject == incident.subject), None)


def _options(incident: Incident) -> dict[str, str]:
    if incident.is_message:
        return {
            "retry": "Send it again now. If that keeps failing, cosd asks again",
            "dismiss": "Give it up, so that it ends as failed",
        }
    if incident.part == ACTOR:
        return {"dismiss": "Close this ask. cosd keeps starting it again"}
    return {
        "retry": "Try again now. If that fails, cosd asks again",
        "dismiss": "Leave it set aside until the daemon next starts",
    }
