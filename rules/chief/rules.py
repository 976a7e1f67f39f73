"""The rules of the ChiefGuard's stream, with the tables of its commands and of its outbox responses."""

from collections.abc import Iterable
from typing import Any

from cosd.protocol import addresses
from cosd.protocol.chief import Fate, SessionSnapshot
from cosd.protocol.errors import CosdError
from cosd.protocol.events import chief as events
from cosd.protocol.events.base import Event
from cosd.protocol.operation import Operation
from cosd.protocol.ops import chief as ops
from cosd.protocol.ops import internal
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.ops.messages import Answer
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.values import Who
from cosd.protocol.views import Receipt, Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import CommandHandlers, ResponseHandlers
from cosd.rules.stream import Deadlines, ProjectionKind, ProjectionRow, Rules, earliest

from . import confirmations, notices, pausing, questions, role, router
from .evolve import EVOLVE
from .state import ActionStage, Guard


def tick(guard: Guard, op: internal.Tick | internal.Recover, context: Context) -> Decision[None]:
    yield from confirmations.expire(guard, context)


def noticed(guard: Guard, op: ops.Noticed, context: Context) -> Decision[None]:
    yield from notices.take(guard, op, context)
    yield from questions.seek(guard, op)


def prompted(
    guard: Guard, op: ops.PromptChief, result: Receipt | CosdError, context: Context
) -> Decision[None]:
    """Record what became of a prompt. Only a prompt with an id has a caller that waits to hear this."""
    if not op.id:
        return
    if isinstance(result, CosdError):
        yield events.PromptDelivered(op.id, None, (result.code, result.message))
    else:
        yield events.PromptDelivered(op.id, result, None)


def inspected(
    guard: Guard, op: ops.InspectSessions, result: SessionSnapshot | CosdError, context: Context
) -> Decision[None]:
    """The guard asks for the list of sessions either for an approved action or for the daily digest."""
    if op.action:
        yield from router.looked(guard, op, result, context)
    elif not isinstance(result, CosdError):
        yield from notices.digest(guard, result, context)


COMMANDS = CommandHandlers[Guard]()
COMMANDS.add(ops.ClaimChiefRole, role.claim)
COMMANDS.add(ops.Checked, role.check)
COMMANDS.add(ops.StopChief, role.stop)
COMMANDS.add(ops.Vacated, role.vacated)
COMMANDS.add(ops.AttemptAction, router.attempt)
COMMANDS.add(ops.Halted, router.halted)
COMMANDS.add(ops.TellAdvised, confirmations.say)
COMMANDS.add(ops.HearTyped, confirmations.hear)
COMMANDS.add(Answer, confirmations.answer)
COMMANDS.add(Erased, confirmations.erased)
COMMANDS.add(ops.Noticed, noticed)
COMMANDS.add(ops.HearQuestion, questions.take)
COMMANDS.add(internal.Tick, tick)
COMMANDS.add(internal.Recover, tick)

RESPONSES = ResponseHandlers[Guard]()
RESPONSES.add(ops.Install, role.installed)
RESPONSES.add(ops.Appoint, role.appointed)
RESPONSES.add(ops.PromptChief, prompted)
RESPONSES.add(ops.InspectSessions, inspected)
RESPONSES.add(ops.ReadReply, questions.found)
RESPONSES.add(ops.SetPaused, pausing.answered)
RESPONSES.add(OpenRoom, router.placed)
RESPONSES.add(ops.Relay, router.relayed)
RESPONSES.add(ops.Halt, router.halt_answered)
RESPONSES.add(ops.StartMember, router.member_started)
RESPONSES.add(ops.CarryOut, router.carried_out)


class GuardRules(Rules[Guard]):
    state_type = Guard

    def initial(self) -> Guard:
        return Guard(address=addresses.CHIEF_GUARD)

    def decide(self, state: Guard, op: Operation[Any], context: Context) -> Decision[Any]:
        result = yield from COMMANDS(state, op, context)
        yield from notices.advance(state, context)
        return result

    def answered(self, state: Guard, op: Operation[Any], answer: object, context: Context) -> Decision[None]:
        yield from RESPONSES(state, op, answer, context)
        yield from notices.advance(state, context)

    def evolve(self, state: Guard, event: Event, at: Time) -> None:
        EVOLVE(state, event, at)

    def deadlines(self, state: Guard) -> Deadlines:
        dues = [ask.expires_at for ask in state.asks.values()]
        dues += [action.until for action in state.at(ActionStage.HANDED_OFF)]
        return Deadlines(earliest([*dues, state.batch_due, state.digest_due]))

    def projection_rows(self, state: Guard, event: Event) -> Iterable[ProjectionRow]:
        if isinstance(event, events.RoleClaimed | events.ChiefInstalled | events.RoleFreed):
            return [ProjectionRow(ProjectionKind.CHIEF, "", state.holder)]
        if isinstance(event, events.ActionEnded) and event.session and event.outcome is Fate.DONE:
            parent = state.actions[event.id].parent
            if parent or event.title:
                # The row holds the id of the Chief that started the session, and the session's title.
                start = Who(parent or "", event.title)
                return [ProjectionRow(ProjectionKind.SESSION_PARENT, event.session, start)]
        return super().projection_rows(state, event)
