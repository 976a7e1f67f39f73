"""Decides the reports about a member's bridge: it has attached, has ended, or lacks variables."""

import shlex

from msgspec.structs import replace

from cosd.protocol.agents.description import LOGIN_ADVICE
from cosd.protocol.events import room as events
from cosd.protocol.ops.bridges import Attach
from cosd.protocol.ops.internal import ReportEnding, ReportMissing
from cosd.protocol.values import Ask, AskKind, Cause, MemberKind, Outcome
from cosd.protocol.views import Presence
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.deliveries import failures, lost_logins, recovery, round_time, rounds
from cosd.rules.room.core.deliveries.endings import fail_queued
from cosd.rules.room.core.deliveries.replies import end_round
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import roster, unreachable


def attach(room: Room, op: Attach, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    if member.round:
        # A bridge that keeps time names no round, or an earlier round, if this one never reached it.
        is_unreached = op.seconds is not None and op.round != member.round.id
        yield from round_time.catch_up(member, context, 0 if is_unreached else op.seconds)
    yield events.BridgeAttached(member.id, context.run, op.steering, op.files)
    if room.failures:
        yield from failures.can_run_again(room, member, context, failures.AT_START)


def launch_ended(room: Room, op: ReportEnding, context: Context) -> Decision[None]:
    """Settle a launch of which no process is left. A report about an earlier launch is ignored."""
    member = room.members.get(op.member)
    if member is None or member.epoch != op.epoch or member.presence is Presence.DOWN:
        return
    yield from unreachable.retire_ask(room, member, "it has ended")
    if op.result:
        yield from rounds.take_result(room, member, op.result, context)
    if op.cause is Cause.FAILED and member.outdated and member.round is None:
        # The launch failed with settings that the owner has changed since, so the next launch decides.
        op = replace(op, cause=Cause.STOPPED)
    cannot_run = op.cause in (Cause.FAILED, Cause.EXHAUSTED)
    # If the owner's own invitation fails before any work depends on it, `cos invite` itself says why.
    is_news = bool(member.ever_up or member.invited_by or member.deliveries)
    ask = ""
    needs_ask = cannot_run and is_news and not (member.leaving or room.is_chiefs)
    said, needs_login, advice = op.detail.rpartition(LOGIN_ADVICE)
    if needs_ask and needs_login and (lost := lost_logins.find(room, member)):
        op = replace(op, detail=lost.explain(said, f"{LOGIN_ADVICE}{advice}"))
        ask = yield from lost_logins.ask(room, member, lost, op.detail, context)
    elif needs_ask:
        remedy = "" if "A retry" in op.detail else "Once that is mended, answer retry."
        ask = yield from failures.cannot_run(
            room, member, f"{failures.AT_START} {op.detail}", op.detail, remedy, context
        )
    if member.round and member.round.cancelled:
        error = rounds.why_cancelled(member)
        if member.launch.kind is MemberKind.CLIENT:
            error += f" {rounds.UNCONFIRMED}"
        yield from end_round(room, member, Outcome.CANCELLED, context, error=error)
    elif member.round and op.cause is Cause.FAILED:
        yield from end_round(room, member, Outcome.FAILED, context, error=op.detail, cause=ask)
    elif member.round:
        reason = "its bridge keeps crashing" if op.cause is Cause.EXHAUSTED else op.detail
        yield from recovery.interrupt(room, member, reason, context)
    yield events.BridgeEnded(member.who, op.cause, op.detail)
    if cannot_run:
        yield from _give_up(room, member, f"{member.name} cannot run. {op.detail}", ask, context)


def _give_up(room: Room, member: Member, reason: str, ask: str, context: Context) -> Decision[None]:
    """Fail the queued work of a member that cannot run. `ask` is the code of the ask about it, if any."""
    yield from fail_queued(room, member, reason, context, ask)
    if not member.ever_up or room.is_chiefs:
        # An invitation that never worked leaves nothing behind, so it can simply be repeated.
        # A Chief that cannot run frees its role.
        if room.coordinator and room.coordinator != member.id:
            yield events.MemberTold(room.coordinator, reason)
        yield from roster.begin_leaving(room, member, context)


def variables_missing(room: Room, op: ReportMissing, context: Context) -> Decision[None]:
    """Ask the owner about the variables that a relaunched member no longer has."""
    member = room.members.get(op.member)
    if member is None or member.leaving:
        return
    yield from asking.retire_asks(room, asking.of(member, AskKind.ENVIRONMENT), "it was launched again")
    known = lost_logins.open_ask(room, member)
    if known and set(lost_logins.keys_of(known)) <= set(op.names):
        return
    names = ", ".join(lost_logins.keys_first(member, op.names))
    loss = (
        f"cosd could not get them from your login shell, because {op.shell_problem}. They are: {names}."
        if op.shell_problem
        else f"Your login shell lacks variables that it had: {names}."
    )
    yield asking.raise_ask(
        room,
        context,
        AskKind.ENVIRONMENT,
        member.who,
        f"{member.name} was started again without some of its variables. To give them back, run "
        f"`cos update {shlex.quote(member.name)} --env` in a shell that has them.\n{loss}",
        {"yes": "it does not need them", "no": "ask again at its next start"},
        subject=" ".join(op.names),
    )


def answer_environment(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    """On a yes, drop the missing variables from the member's launch, so that cosd stops asking."""
    ending = "accepted" if choice.option == "yes" else "dismissed"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes":
        member = room.members[ask.member_id]
        missing = ask.subject.split()
        kept = tuple(name for name in member.launch.variables if name not in missing)
        launch = replace(member.launch, variables=kept)
        yield events.MemberUpdated(member.who, launch, member.role, member.instructions)
    return ending
