"""What happens to an attempt from the end of its delivery to the end of its check."""

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.internal import RunCheck
from cosd.protocol.plans import AttemptState, CheckResult, Evidence
from cosd.protocol.values import Message, Outcome
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.feature import EndedDelivery, RoomResponses
from cosd.rules.room.core.model.room_state import Room

from . import wording
from .events import AttemptDeliveryEnded, AttemptMoved, CheckEnded, EvidenceGiven
from .state import RoomPlans, Step, StepCheck

RESPONSES = RoomResponses()

FINAL = (AttemptState.ACCEPTED, AttemptState.REJECTED, AttemptState.FAILED, AttemptState.CANCELLED)

FREE_CONFLICTS = 5
"""A step's merge conflicts past this number use up attempts, so that the budget ends a hopeless step."""


def step_for(room: Room, message: Message) -> Step | None:
    """Return the step whose open attempt began with this message, if there is one."""
    plan = RoomPlans.of(room).latest
    step = plan.steps.get(message.about) if plan else None
    if step and step.attempts and step.attempt.message == message.id and step.attempt.state not in FINAL:
        return step
    return None


def move(step: Step, state: AttemptState, reason: str = "") -> Decision[None]:
    """Move the step's latest attempt to a state, unless it is in that state already."""
    if step.attempt.state is not state:
        yield AttemptMoved(step.id, state, within_limit(reason))


def delivery_ended(step: Step, ended: EndedDelivery) -> Decision[None]:
    """Submit the attempt if its delivery succeeded, and otherwise end the attempt."""
    yield AttemptDeliveryEnded(step.id, ended.last_hop, quiet=ended.outcome is Outcome.DISMISSED)
    if ended.outcome is Outcome.DONE:
        yield from _add_reply_to_evidence(step, ended)
        yield from move(step, AttemptState.SUBMITTED)
    else:
        state = AttemptState.FAILED if ended.outcome is Outcome.FAILED else AttemptState.CANCELLED
        yield from move(step, state, wording.paragraphs(ended.reason, ended.text))


def _add_reply_to_evidence(step: Step, ended: EndedDelivery) -> Decision[None]:
    """Use the worker's last reply as evidence, if it handed in none or did so in an earlier round."""
    submitted = step.attempt.evidence
    references = (f"the whole reply is {ended.reply}",) if len(ended.text) > limits.STEP_CHARS else ()
    if submitted is None:
        summary = within_limit(ended.text or ended.reason) or "It ended without a reply."
        yield EvidenceGiven(step.id, Evidence(summary, references))
    elif step.attempt.outlasted_evidence and ended.text:
        summary = f"{within_limit(ended.text)}\n\nHanded in before that reply:\n{submitted.summary}"
        evidence = replace(submitted, summary=summary, references=(*submitted.references, *references))
        yield EvidenceGiven(step.id, evidence)


def conflicted(step: Step, text: str) -> AttemptMoved:
    """Return the event that sends back an accepted attempt whose branch does not merge with the base."""
    counted = len(step.attempts) - step.attempts_used >= FREE_CONFLICTS
    cost = (
        f"After {FREE_CONFLICTS} conflicts in one step, each uses up an attempt."
        if counted
        else "A conflict uses up no attempt."
    )
    reason = within_limit(f"{text}\n{cost} The result will be reviewed again.")
    return AttemptMoved(step.id, AttemptState.REJECTED, reason, counted=counted)


@RESPONSES.on(RunCheck)
def _check_ended(
    room: Room, op: RunCheck, result: CheckResult | CosdError, context: Context
) -> Decision[None]:
    plan = RoomPlans.of(room).open
    step = plan.steps.get(op.step) if plan else None
    if step is None or not step.attempts:
        return
    if step.attempt.check_key != op.key or step.attempt.check is not StepCheck.RUNNING:
        return  # This run of the check was aborted, or belongs to an earlier attempt.
    if isinstance(result, CosdError):
        yield CheckEnded(step.id, None)
        yield from move(step, AttemptState.UNCERTAIN, result.message)
        return
    yield CheckEnded(step.id, result)
    if not result.passed:
        lines = (
            f"The check `{op.command}` failed{result.subject}:",
            result.output,
            *result.caveats,
            result.advice,
        )
        yield from move(step, AttemptState.REJECTED, "\n".join(filter(None, lines)))


def within_limit(text: str) -> str:
    return wording.shortened(text, limits.STEP_CHARS)
