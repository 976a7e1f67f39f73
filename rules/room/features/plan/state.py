"""The state of a plan, of its steps and of their attempts."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.plans import AttemptState, Budget, Evidence, PlanState, StepSpec, StepState
from cosd.protocol.values import Outcome, Who
from cosd.rules.names import lookalike
from cosd.rules.room.core.model.feature import FeatureState

SETTLED = (StepState.ACCEPTED, StepState.CANCELLED)
"""A step in one of these states needs no more work, and no longer holds up other steps."""


class Allowance(Struct, frozen=True):
    """A budget in which every limit is set."""

    parallel: int
    attempts_per_step: int
    attempts: int
    active_minutes: int

    def as_budget(self) -> Budget:
        return Budget(self.parallel, self.attempts_per_step, self.attempts, self.active_minutes)


class StepCheck(StrEnum):
    """How far the check of an attempt has come."""

    DUE = "due"
    RUNNING = "running"
    LOST = "lost"
    PASSED = "passed"
    """An attempt at a step without a check has this value from the start."""


class ReviewRequest(Struct):
    """The latest message that asked the named reviewer for its verdict."""

    reviewer: Who
    message: str
    is_reminder: bool
    reply: str
    """What the reviewer has said about this attempt without giving a verdict."""
    outcome: Outcome | None = None
    """The outcome of the request's delivery, if that ended without a verdict."""


class Attempt(Struct):
    number: int
    member: Who
    message: str
    """The id of the message that gave the member this attempt."""
    check: StepCheck
    state: AttemptState = AttemptState.QUEUED
    evidence: Evidence | None = None
    reason: str = ""
    ended: bool = False
    """The attempt's delivery has ended. Until then the attempt takes up a slot, and cannot be reviewed."""
    hop: int = 1
    reported: bool = False
    """The attempt's result needs no more report to the coordinator."""
    check_key: str = ""
    """Names the latest run of the check, so that the run can be aborted and an older result ignored."""
    passed_review: bool = False
    counted: bool = True
    """The attempt counts against the budget."""
    evidence_round: tuple[str, int] | None = None
    """The member that handed in the evidence, and how many rounds it had begun by then."""
    outlasted_evidence: bool = False
    """The worker went on in a round after the one in which it handed in the evidence, as after a wait."""
    review: ReviewRequest | None = None
    commit: str | None = None
    """The only tip that may land without another review. None allows any."""
    changed_after_review: bool = False
    judged_by: Who | None = None
    remark: str = ""
    """What the attempt's judge said on accepting it."""
    checked: str = ""
    """These words say which commit the check ran on, as `CheckResult.subject` has them."""
    caveats: tuple[str, ...] = ()
    """These sentences say how the check may have run other code."""

    @property
    def is_landing(self) -> bool:
        """The attempt has passed its review, and its branch has yet to land."""
        return self.state is AttemptState.SUBMITTED and self.passed_review

    @property
    def reviewable(self) -> bool:
        ready = self.ended and self.check is StepCheck.PASSED and not self.passed_review
        return self.state is AttemptState.SUBMITTED and ready


class Step(Struct):
    spec: StepSpec
    stage: str
    assignee: Who | None
    """A group has no assignee."""
    approved: bool
    """This is false while a step that was added to a started plan waits for the owner's yes."""
    needs: list[str] = []
    """The ids of the leaves that must be settled first, including those on which the step's groups depend."""
    state: StepState = StepState.PENDING
    attempts: list[Attempt] = []
    feedback: str = ""
    reviewer: Who | None = None
    workers: list[str] = []
    """The ids of all members that have run one of the step's attempts."""
    revised: int = 0
    """The plan's revision after the latest verdict on this step, or retry of it."""

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def attempt(self) -> Attempt:
        """The step's latest attempt. Check `attempts` first, since a step may have none."""
        return self.attempts[-1]

    @property
    def instruction(self) -> str:
        return self.spec.instruction or self.spec.title

    @property
    def attempts_used(self) -> int:
        return sum(attempt.counted for attempt in self.attempts)

    def was_worked_on_by(self, member: str) -> bool:
        return member in self.workers or (bool(self.attempts) and self.attempt.member.id == member)


class Plan(Struct):
    title: str
    author: Who
    task: int
    allowance: Allowance
    state: PlanState = PlanState.DRAFT
    paused_by: Who | None = None
    reason: str = ""
    steps: dict[str, Step] = {}
    attempts_used: int = 0
    seconds_used: float = 0
    active_since: float | None = None
    """The awake time since which the plan's clock has run, or None while the clock stands still."""
    lands: bool = False
    """The owner's yes to the plan also covers landing its accepted steps."""
    revised: int = 0
    """The revision after the latest change that was not about a single step."""

    @property
    def leaves(self) -> Iterator[Step]:
        """The steps that have an assignee, unlike groups."""
        return (step for step in self.steps.values() if step.assignee)

    @property
    def all_accepted(self) -> bool:
        """Every leaf was accepted or cancelled."""
        return all(step.state in SETTLED for step in self.leaves)

    @property
    def time_due(self) -> float | None:
        """The awake time at which the plan will have used up its minutes, if its clock is running."""
        if self.active_since is None:
            return None
        return self.active_since + self.allowance.active_minutes * 60 - self.seconds_used

    def seconds(self, awake: float) -> float:
        """Return for how long the plan has been active by this awake time."""
        if self.active_since is None:
            return self.seconds_used
        return self.seconds_used + max(awake - self.active_since, 0)

    def unmet(self, step: Step) -> list[str]:
        """Return the ids of the leaves for which the step still waits."""
        return [need for need in step.needs if self.steps[need].state not in SETTLED]

    def ready(self) -> list[Step]:
        """Return the pending leaves that wait for neither the owner nor another step."""
        pending = (step for step in self.leaves if step.state is StepState.PENDING)
        return [step for step in pending if step.approved and not self.unmet(step)]

    def leaf(self, typed: str) -> Step:
        """Return the leaf with the typed id, or refuse."""
        wanted = lookalike(typed.strip())
        for step in self.leaves:
            if lookalike(step.id) == wanted:
                return step
        known = ", ".join(step.id for step in self.leaves)
        raise CosdError(
            Code.NOT_FOUND, f'The plan has no step "{typed[:80]}" with an assignee. Steps: {known}.'
        )


class RoomPlans(FeatureState):
    latest: Plan | None = None
    """The room's latest plan, which stays here after it has finished."""
    revision: int = 0
    """This counts changes, so that a command which was based on an older plan can be refused."""

    @property
    def open(self) -> Plan | None:
        plan = self.latest
        return plan if plan and plan.state not in (PlanState.COMPLETED, PlanState.CANCELLED) else None
