"""The plan's side of the interface to the landing queue, by which a landing's result reaches its step."""

from cosd.protocol.events import room as events
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.plans import AttemptState
from cosd.rules.decisions import Decision
from cosd.rules.names import one_line
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing.state import Landing
from cosd.rules.room.features.landing.steps import StepLandings

from . import attempts, reviews
from .events import ReviewReopened
from .state import RoomPlans, Step

_ATTEMPT_BECOMES = {LandingState.RETURNED: AttemptState.REJECTED, LandingState.CANCELLED: AttemptState.FAILED}


class PlanLandings(StepLandings):
    def has_open_step(self, room: Room, member: Member) -> bool:
        if (plan := RoomPlans.of(room).open) is None:
            return False
        attempted = (step.attempt for step in plan.leaves if step.attempts)
        has_open_attempt = any(
            attempt.member.id == member.id and attempt.state not in attempts.FINAL for attempt in attempted
        )
        return has_open_attempt or bool(reviews.unreviewed_work(plan, member))

    def is_awaited(self, room: Room, landing: Landing) -> bool:
        return _step_of(room, landing) is not None

    def title(self, room: Room, landing: Landing) -> str:
        step = _step_of(room, landing)
        return (step.spec.title or one_line(step.spec.instruction)) if step else ""

    def differs_from_review(self, room: Room, landing: Landing, tip: str) -> bool:
        step = _step_of(room, landing)
        reviewed = step.attempt.commit if step else None
        if reviewed is None:
            return False
        # The reviewed commit is an abbreviated id, or is empty if the branch then had no commit of its own.
        return not reviewed or not tip.startswith(reviewed)

    def reopen_review(self, landing: Landing, tip: str) -> Decision[None]:
        yield ReviewReopened(landing.step, tip)

    def ended(self, room: Room, landing: Landing, finding: Finding, text: str) -> Decision[None]:
        step = _step_of(room, landing)
        assert step
        if finding.conflict:
            yield attempts.conflicted(step, text)
        else:
            yield from attempts.move(step, _ATTEMPT_BECOMES.get(finding.state, AttemptState.ACCEPTED), text)
        if finding.state is LandingState.LANDED and landing.author.id in room.members:
            yield events.MemberTold(landing.author.id, f"Your step {step.id} was accepted. {text}")


def _step_of(room: Room, landing: Landing) -> Step | None:
    """Return the step that waits for this landing, if one still does."""
    plan = RoomPlans.of(room).open
    step = plan.steps.get(landing.step) if plan and plan.task == landing.task else None
    return step if step and step.attempts and step.attempt.is_landing else None
