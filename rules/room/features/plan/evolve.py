"""How the events of plans change a room."""

from cosd.protocol import addresses
from cosd.protocol.ops.internal import AbortCheck, RunCheck
from cosd.protocol.plans import AttemptState, Budget, PlanState, StepState
from cosd.protocol.values import OWNER, Outcome
from cosd.protocol.views import Time
from cosd.rules.lifecycle import ATTEMPT, PLAN, STEP
from cosd.rules.room.core.model.feature import RoomEvents, nobody
from cosd.rules.room.core.model.room_state import Room

from . import outline, wording
from .events import (
    AttemptAcceptedForLanding,
    AttemptBegan,
    AttemptDeliveryEnded,
    AttemptMoved,
    AttemptReported,
    AttemptTakenOver,
    BudgetChanged,
    CheckEnded,
    CheckOrdered,
    EvidenceGiven,
    PlanClockSet,
    PlanCreated,
    PlanMoved,
    ReviewLapsed,
    ReviewReopened,
    ReviewRequested,
    StepApproved,
    StepCancelled,
    StepRetried,
    StepsAdded,
)
from .state import Allowance, Attempt, Plan, ReviewRequest, RoomPlans, Step, StepCheck

EVENTS = RoomEvents()

_STEP_BECOMES = {
    AttemptState.QUEUED: StepState.RUNNING,
    AttemptState.RUNNING: StepState.RUNNING,
    AttemptState.UNCERTAIN: StepState.RUNNING,
    AttemptState.SUBMITTED: StepState.SUBMITTED,
    AttemptState.ACCEPTED: StepState.ACCEPTED,
    AttemptState.REJECTED: StepState.PENDING,
    AttemptState.FAILED: StepState.FAILED,
    AttemptState.CANCELLED: StepState.FAILED,
}


@EVENTS.on(PlanCreated, affects=nobody)
def _plan_created(room: Room, event: PlanCreated, at: Time) -> None:
    RoomPlans.of(room).latest = Plan(event.title, event.author, event.task, _allowance(event.budget))
    room.retain_task(event.task, event.title)


@EVENTS.on(StepsAdded, affects=nobody)
def _steps_added(room: Room, event: StepsAdded, at: Time) -> None:
    plan = _revise_plan(room)
    for stage in event.stages:
        for spec in stage.steps:
            assignee, reviewer = event.assignees.get(spec.id), event.reviewers.get(spec.id)
            plan.steps[spec.id] = Step(spec, stage.title, assignee, event.approved, reviewer=reviewer)
    for leaf, needs in outline.prerequisites({name: step.spec for name, step in plan.steps.items()}).items():
        plan.steps[leaf].needs = needs


@EVENTS.on(PlanMoved, affects=nobody)
def _plan_moved(room: Room, event: PlanMoved, at: Time) -> None:
    plan = _revise_plan(room)
    plan.state = PLAN.after(plan.state, event.happening)
    plan.reason = event.reason
    if event.happening == "start":
        plan.lands = plan.author == OWNER or wording.would_land(room, list(plan.leaves))
    plan.paused_by = event.by if plan.state is PlanState.PAUSED else None
    if plan.state is not PlanState.RUNNING:
        _set_clock(plan, at, running=False)
    if RoomPlans.of(room).open is None:
        task = room.tasks[plan.task]
        task.failed.clear()  # The plan has dealt with its steps' failures.
        task.last_outcome = Outcome.DONE if plan.state is PlanState.COMPLETED else Outcome.CANCELLED
        room.release_task(plan.task)


@EVENTS.on(PlanClockSet, affects=nobody)
def _clock_set(room: Room, event: PlanClockSet, at: Time) -> None:
    _set_clock(_plan(room), at, running=event.running)


@EVENTS.on(BudgetChanged, affects=nobody)
def _budget_changed(room: Room, event: BudgetChanged, at: Time) -> None:
    _revise_plan(room).allowance = _allowance(event.budget)


@EVENTS.on(StepApproved, affects=nobody)
def _step_approved(room: Room, event: StepApproved, at: Time) -> None:
    _step(room, event.step).approved = True


@EVENTS.on(StepCancelled, affects=nobody)
def _step_cancelled(room: Room, event: StepCancelled, at: Time) -> None:
    _move_step(_step(room, event.step), StepState.CANCELLED)


@EVENTS.on(StepRetried, affects=nobody)
def _step_retried(room: Room, event: StepRetried, at: Time) -> None:
    step = _revise_step(room, event.step)
    _move_step(step, StepState.PENDING)
    step.assignee = event.assignee
    step.feedback = event.feedback or step.feedback


@EVENTS.on(AttemptBegan, affects=nobody)
def _attempt_began(room: Room, event: AttemptBegan, at: Time) -> None:
    plan = _plan(room)
    step = plan.steps[event.step]
    check = StepCheck.DUE if step.spec.check else StepCheck.PASSED
    step.attempts.append(Attempt(len(step.attempts) + 1, event.assignee, event.message, check))
    plan.attempts_used += 1
    _move_step(step, StepState.RUNNING)


@EVENTS.on(AttemptMoved, affects=nobody)
def _attempt_moved(room: Room, event: AttemptMoved, at: Time) -> None:
    step = _revise_step(room, event.step) if event.by else _step(room, event.step)
    attempt = step.attempt
    attempt.state = ATTEMPT.after(attempt.state, event.state)
    attempt.reason = event.reason
    _move_step(step, _STEP_BECOMES[attempt.state])
    if attempt.state is AttemptState.RUNNING and attempt.member.id not in step.workers:
        step.workers.append(attempt.member.id)
    if event.by:
        attempt.judged_by = event.by
        attempt.remark = event.reason if attempt.state is AttemptState.ACCEPTED else ""
    if not event.counted:
        attempt.counted = False
        _plan(room).attempts_used -= 1
    if attempt.state is AttemptState.REJECTED:
        step.feedback = event.reason
    if attempt.check is StepCheck.RUNNING:
        attempt.check = StepCheck.LOST
        room.enqueue(addresses.EFFECTS, AbortCheck(attempt.check_key))


@EVENTS.on(AttemptTakenOver, affects=nobody)
def _attempt_taken_over(room: Room, event: AttemptTakenOver, at: Time) -> None:
    step = _step(room, event.step)
    step.workers.append(step.attempt.member.id)


@EVENTS.on(AttemptAcceptedForLanding, affects=nobody)
def _accepted_for_landing(room: Room, event: AttemptAcceptedForLanding, at: Time) -> None:
    attempt = _revise_step(room, event.step).attempt
    attempt.passed_review = True
    attempt.judged_by = event.by
    attempt.remark = event.remark
    if event.by == OWNER:  # The owner's verdict is not tied to the commit that a reviewer was shown.
        attempt.commit = None


@EVENTS.on(ReviewRequested, affects=nobody)
def _review_requested(room: Room, event: ReviewRequested, at: Time) -> None:
    attempt = _step(room, event.step).attempt
    earlier = attempt.review
    attempt.review = ReviewRequest(
        event.reviewer, event.message, is_reminder=earlier is not None, reply=earlier.reply if earlier else ""
    )
    if attempt.commit is None:
        attempt.commit = event.commit


@EVENTS.on(ReviewLapsed, affects=nobody)
def _review_lapsed(room: Room, event: ReviewLapsed, at: Time) -> None:
    review = _step(room, event.step).attempt.review
    assert review
    review.outcome = event.outcome
    review.reply = event.reply


@EVENTS.on(ReviewReopened, affects=nobody)
def _review_reopened(room: Room, event: ReviewReopened, at: Time) -> None:
    attempt = _revise_step(room, event.step).attempt
    attempt.commit = event.commit
    attempt.changed_after_review = True
    attempt.passed_review = attempt.reported = False
    attempt.review = attempt.judged_by = None
    attempt.remark = ""


@EVENTS.on(EvidenceGiven, affects=nobody)
def _evidence_given(room: Room, event: EvidenceGiven, at: Time) -> None:
    attempt = _step(room, event.step).attempt
    attempt.evidence = event.evidence
    attempt.evidence_round = _latest_round(room, attempt)


@EVENTS.on(AttemptDeliveryEnded, affects=nobody)
def _attempt_delivery_ended(room: Room, event: AttemptDeliveryEnded, at: Time) -> None:
    attempt = _step(room, event.step).attempt
    attempt.ended = True
    attempt.hop = event.hop
    attempt.reported = event.quiet
    attempt.outlasted_evidence = attempt.evidence_round not in (None, _latest_round(room, attempt))


@EVENTS.on(AttemptReported, affects=nobody)
def _attempt_reported(room: Room, event: AttemptReported, at: Time) -> None:
    _step(room, event.step).attempt.reported = True


@EVENTS.on(CheckOrdered, affects=nobody)
def _check_ordered(room: Room, event: CheckOrdered, at: Time) -> None:
    step = _step(room, event.step)
    attempt = step.attempt
    key = f"{room.prefix}{room.version}"
    attempt.check = StepCheck.RUNNING
    attempt.check_key = key
    check = RunCheck(
        key, step.id, step.spec.check or "", step.spec.check_minutes, attempt.member.id, event.cwd
    )
    room.enqueue(addresses.EFFECTS, check, lane=key)


@EVENTS.on(CheckEnded, affects=nobody)
def _check_ended(room: Room, event: CheckEnded, at: Time) -> None:
    passed = event.result is not None and event.result.passed
    attempt = _step(room, event.step).attempt
    attempt.check = StepCheck.PASSED if passed else StepCheck.LOST
    if event.result:
        attempt.checked, attempt.caveats = event.result.subject, event.result.caveats


def _plan(room: Room) -> Plan:
    plan = RoomPlans.of(room).latest
    assert plan
    return plan


def _step(room: Room, step_id: str) -> Step:
    return _plan(room).steps[step_id]


def _revise_plan(room: Room) -> Plan:
    """Begin a new revision for a change to the whole plan, and return the plan."""
    plans, plan = RoomPlans.of(room), _plan(room)
    plans.revision += 1
    plan.revised = plans.revision
    return plan


def _revise_step(room: Room, step_id: str) -> Step:
    """Begin a new revision for a change to one step, and return the step."""
    plans, step = RoomPlans.of(room), _step(room, step_id)
    plans.revision += 1
    step.revised = plans.revision
    return step


def _set_clock(plan: Plan, at: Time, *, running: bool) -> None:
    plan.seconds_used = plan.seconds(at.awake)
    plan.active_since = at.awake if running else None


def _latest_round(room: Room, attempt: Attempt) -> tuple[str, int]:
    return attempt.member.id, room.members[attempt.member.id].rounds


def _move_step(step: Step, state: StepState) -> None:
    if step.state is not state:
        step.state = STEP.after(step.state, state)


def _allowance(budget: Budget) -> Allowance:
    assert budget.parallel and budget.attempts_per_step and budget.attempts and budget.active_minutes
    return Allowance(budget.parallel, budget.attempts_per_step, budget.attempts, budget.active_minutes)
