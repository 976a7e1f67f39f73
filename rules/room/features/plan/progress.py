"""What a plan does by itself. `advance` runs after every decision, until nothing more follows."""

from cosd.protocol.plans import AttemptState, PlanState, StepState
from cosd.protocol.values import COSD, Message, MessageKind
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.deliveries.admission import admit
from cosd.rules.room.core.model import given_files, waits
from cosd.rules.room.core.model.members import Member, needs_this_disk
from cosd.rules.room.core.model.origins import Origin
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing import queue
from cosd.rules.room.features.landing.state import LandingQueue

from . import attempts, obstacles, owner_asks, reports, reviews, wording
from .events import AttemptBegan, AttemptTakenOver, CheckOrdered, PlanClockSet, PlanMoved
from .state import Plan, RoomPlans, Step, StepCheck


def advance(room: Room, context: Context) -> Decision[None]:
    plan = RoomPlans.of(room).latest
    assert plan
    for step in plan.leaves:
        if step.attempts and step.state in (StepState.RUNNING, StepState.SUBMITTED, StepState.FAILED):
            yield from _advance_attempt(room, plan, step, context)
    if plan.paused_by == COSD and not obstacles.find(room, plan, context):
        yield PlanMoved("resume", COSD)
    if plan.state is PlanState.RUNNING:
        yield from _start_ready_steps(room, plan, context)
    if plan.state is PlanState.RUNNING and plan.all_accepted and _may_complete(room, plan):
        yield PlanMoved("complete", COSD, "Every step was accepted.")
        yield from reports.request_summary(room, plan, f'The plan "{plan.title}" is completed.', context)
    clock_runs = (
        plan.state is PlanState.RUNNING and not plan.all_accepted and not room.settings(context).paused
    )
    if clock_runs != (plan.active_since is not None):
        yield PlanClockSet(clock_runs)
    yield from owner_asks.sync_asks(room, plan, context)


def _may_complete(room: Room, plan: Plan) -> bool:
    """Return whether the coordinator is quiet, and no message about a step is still open.

    A busy coordinator may still add steps, and the summary is to come after each reviewer's last reply.
    """
    reviewing = any(message.task == plan.task and message.is_of_a_step for message in room.messages.values())
    return waits.coordinator_is_quiet(room) and not reviewing


def _advance_attempt(room: Room, plan: Plan, step: Step, context: Context) -> Decision[None]:
    """Take an attempt to its next stage: its check, its review, a report, or its landing."""
    attempt = step.attempt
    if not attempt.ended:
        yield from _mirror_delivery(room, step)
    elif attempt.state is AttemptState.SUBMITTED and attempt.check is StepCheck.DUE:
        yield from order_check(room, step)
    elif attempt.is_landing:
        yield from _begin_landing(room, plan, step, context)
    elif reviewer := reviews.reviewer_to_ask(room, step):
        yield from reports.request_review(room, plan, step, reviewer, context)
    elif not attempt.reported and (attempt.reviewable or step.state is StepState.FAILED):
        yield from reports.report_to_coordinator(room, plan, step, context)


def _mirror_delivery(room: Room, step: Step) -> Decision[None]:
    """Keep the state of an attempt in line with the state of its open delivery."""
    attempt = step.attempt
    delivery = room.members[attempt.member.id].deliveries[attempt.message]
    if delivery.state in (DeliveryState.RUNNING, DeliveryState.WAITING):
        state = AttemptState.SUBMITTED if attempt.evidence else AttemptState.RUNNING
    elif delivery.state is DeliveryState.UNCERTAIN:
        state = AttemptState.UNCERTAIN
    else:
        state = AttemptState.QUEUED
    yield from attempts.move(step, state)
    if delivery.state is DeliveryState.RUNNING and attempt.member.id not in step.workers:
        yield AttemptTakenOver(step.id)


def _begin_landing(room: Room, plan: Plan, step: Step, context: Context) -> Decision[None]:
    """Begin to land an accepted attempt, unless its author's branch already has an open landing."""
    attempt = step.attempt
    landings = LandingQueue.of(room).open.values()
    # An issue's pull request may be open for days, and is on another branch.
    if not any(
        each.author.id == attempt.member.id and not (each.pull and each.worktree.home) for each in landings
    ):
        allowed = plan.lands or room.settings(context).landing == "free"
        author = room.present_or_former(attempt.member.id)
        origin = Origin(plan.task, attempt.hop, 0)
        yield from queue.begin(room, author, COSD, origin, context, allowed=allowed, step=step.id)


def order_check(room: Room, step: Step) -> Decision[None]:
    worker = room.members.get(step.attempt.member.id) or room.former.get(step.attempt.member.id)
    if worker and worker.launch.on:  # The step went to a remote member after it was added to the plan.
        yield from attempts.move(step, AttemptState.FAILED, needs_this_disk(worker, "A check").message)
    else:
        yield CheckOrdered(step.id, worker.launch.cwd if worker else "")


def _start_ready_steps(room: Room, plan: Plan, context: Context) -> Decision[None]:
    """Begin attempts while there are free slots, and pause the plan if it meets an obstacle."""
    while (obstacle := obstacles.find(room, plan, context)) is None:
        startable = _next_startable(room, plan)
        if startable is None:
            return
        step, member = startable
        yield from _begin_attempt(room, plan, step, member, context)
    yield PlanMoved("pause", COSD, obstacle.text)


def _next_startable(room: Room, plan: Plan) -> tuple[Step, Member] | None:
    """Return the first ready step whose assignee is free, with that assignee, if the plan has a free slot."""
    busy = {step.attempt.member.id for step in plan.leaves if _takes_a_slot(room, step)}
    if len(busy) >= plan.allowance.parallel:
        return None
    for step in plan.ready():
        member = obstacles.assignee_of(room, step)
        if member and member.id not in busy and not reviews.blocking_steps(plan, step, member):
            return step, member
    return None


def _takes_a_slot(room: Room, step: Step) -> bool:
    """Return whether the step keeps its member from getting another step.

    Work in a worktree keeps its slot until the attempt is over. Otherwise the next step's commits would
    land with it, unreviewed.
    """
    if not step.attempts:
        return False
    if not step.attempt.ended:
        return True
    return step.attempt.state not in attempts.FINAL and room.worktree_of(step.attempt.member) is not None


def _begin_attempt(room: Room, plan: Plan, step: Step, member: Member, context: Context) -> Decision[None]:
    text = wording.assignment(plan, step)
    message = Message(
        room.next_id(),
        COSD,
        (member.who,),
        MessageKind.STEP,
        text,
        plan.task,
        1,
        note=plan.title,
        about=step.id,
        files=given_files.in_task(room, plan.task),
    )
    yield from admit(room, message, context)
    yield AttemptBegan(step.id, member.who, message.id)
