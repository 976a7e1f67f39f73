"""This module cancels a round or stops a task, waits for the end, and says what really became of the work."""

from collections.abc import Iterable

import msgspec

from cosd.protocol.ops.control import StopTask
from cosd.protocol.ops.messages import Cancel, GetLog, GetProgress
from cosd.protocol.ops.roster import GetMember, GetStatus
from cosd.protocol.values import MemberKind, Outcome
from cosd.protocol.views import MemberView, Presence

from .command import ENDING_SECONDS, Invocation


def cancel_round(cos: Invocation, name: str, round_id: str | None) -> None:
    before = cos.read(GetLog(backwards=True, limit=1), None)
    cancelled = cos.change(Cancel(name, round_id))
    member = cos.client.until(
        GetMember(cancelled.id), lambda member: member.round != cancelled.round, ENDING_SECONDS
    )
    since = cos.client.call(GetLog(before.end if before else 0, cancelled.id)).entries
    # A tool call has an outcome too, and an agent reports the call that it interrupts as failed.
    endings = (each for each in since if each.kind != "tool")
    outcome = next((each.outcome for each in endings if each.outcome and each.sender == member.name), None)
    warning = _warning(member) if cancelled.may_go_on else ""
    if outcome in (Outcome.DONE, Outcome.FAILED):
        warning = ""
        said = f"{member.name} did not stop in time: its round ran to its end, and is {outcome}."
    elif warning:
        said = f"{warning} The room no longer waits for its round."
    else:
        said = f"Cancelled {member.name}'s round. Whatever it waited for is cancelled too."
    cos.tell(msgspec.to_builtins(cancelled) | {"may_go_on": bool(warning), "outcome": outcome}, said)


def stop_task(cos: Invocation, task: int) -> None:
    room = cos.read(GetStatus(), None)
    working = [each for each in room.members if each.round and each.task == task] if room else []
    stopped = cos.change(StopTask(task))
    cos.client.until(GetProgress(task), lambda progress: progress.finished, ENDING_SECONDS)
    warnings = _warnings(cos.client.call(GetMember(each.id)) for each in working)
    said = f"The room no longer waits for task {task}." if warnings else f"Stopped task {task}."
    cos.tell(
        msgspec.to_builtins(stopped) | {"may_go_on": list(warnings)}, " ".join([said, *warnings.values()])
    )


def _warnings(members: Iterable[MemberView]) -> dict[str, str]:
    return {member.name: warning for member in members if (warning := _warning(member))}


def _warning(member: MemberView) -> str:
    """Say why a member whose cancelled round has ended may still be working, if it may.

    A client that does not end a cancelled round by itself is disconnected.
    """
    if member.kind is MemberKind.ATTACHED:
        return f"{member.name} may go on until Esc is pressed in its terminal, which cosd cannot stop."
    if member.kind is MemberKind.CLIENT and member.presence is not Presence.UP:
        return f"{member.name} may go on: its program did not answer the cancel, and cosd cannot end it."
    return ""
