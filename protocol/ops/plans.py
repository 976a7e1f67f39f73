"""These operations create, steer and read a room's plan."""

from typing import Annotated, ClassVar, Literal

from cosd.protocol.operation import Audience, Count, Operation, Role, doc, operation
from cosd.protocol.plans import Budget, PlanView, StageSpec, StepSpec, Texts

Revision = Annotated[Count | None, doc("Refuse if the plan has changed.")]
StepId = Annotated[str, doc("The step's id.")]
Steps = Annotated[tuple[StepSpec, ...], doc("Steps under no heading.")]
Stages = Annotated[tuple[StageSpec, ...], doc("Steps under headings.")]


@operation(
    "plan.create", Role.OWNER, Role.MEMBER, actor="room", tool="plan_create", offered=Audience.COORDINATOR
)
class CreatePlan(Operation[PlanView], frozen=True):
    """Coordinator only: lay out work of several steps, which cosd then hands out by itself.

    The owner is asked once to start it, so end your turn. Each step goes to its assignee when
    the steps that it depends on are accepted, and its reviewer, or else you, is woken for
    plan_review. A step lands once it is accepted, so name a `reviewer` instead of adding a review step.
    For a single piece of work that needs no review before it lands, use room_message instead.
    """

    ALIASES: ClassVar = {"step": "steps", "stage": "stages", "name": "title"}

    title: str
    steps: Steps = ()
    stages: Stages = ()
    budget: Budget = Budget()


@operation(
    "plan.extend", Role.OWNER, Role.MEMBER, actor="room", tool="plan_extend", offered=Audience.COORDINATOR
)
class ExtendPlan(Operation[PlanView], frozen=True):
    """Coordinator only: add steps, within the budget. One with a check waits for the owner's yes."""

    ALIASES: ClassVar = {"step": "steps", "stage": "stages"}

    revision: Revision = None
    steps: Steps = ()
    stages: Stages = ()


@operation("plan.submit", Role.MEMBER, actor="room", tool="plan_submit")
class Submit(Operation[PlanView], frozen=True):
    """Hand in your plan step, then end your turn. Without this, your final reply is handed in."""

    summary: Annotated[str, doc("How your work meets the criteria.")]
    references: Annotated[Texts, doc("Files and lines, commits, commands.")] = ()
    artifacts: Annotated[Texts, doc("What you produced.")] = ()
    step: Annotated[str | None, doc("By default, this turn's.")] = None


@operation("plan.review", Role.OWNER, Role.MEMBER, actor="room", tool="plan_review")
class Review(Operation[PlanView], frozen=True):
    """Judge a plan step, when asked to. `accept` lands it; `rework` sends it back."""

    step: StepId
    verdict: Literal["accept", "rework"]
    reason: Annotated[str, doc("For rework: what to change.")] = ""
    revision: Revision = None


@operation(
    "plan.retry", Role.OWNER, Role.MEMBER, actor="room", tool="plan_retry", offered=Audience.COORDINATOR
)
class Retry(Operation[PlanView], frozen=True):
    """Coordinator only: give a failed step another attempt, or give a waiting one to another member."""

    step: StepId
    assignee: Annotated[str | None, doc("By default, the same member.")] = None
    reason: Annotated[str, doc("Advice for the next attempt.")] = ""
    revision: Revision = None


@operation(
    "plan.control",
    Role.OWNER,
    Role.MEMBER,
    actor="room",
    essential=True,
    tool="plan_control",
    offered=Audience.COORDINATOR,
)
class Control(Operation[PlanView], frozen=True):
    """Coordinator only: pause, resume, cancel or complete the plan.

    A pause hands out no more steps, and lets running ones finish. You cannot resume what the
    owner paused. It completes by itself once every step is accepted.
    """

    action: Literal["pause", "resume", "cancel", "complete"]
    reason: Annotated[str, doc("Why; for complete, a summary for the owner.")] = ""
    revision: Revision = None


@operation("plan.budget", Role.OWNER, Role.MEMBER, actor="room")
class ChangeBudget(Operation[PlanView], frozen=True):
    """Change the plan's budget. The coordinator may only lower the budget."""

    budget: Budget
    revision: Revision = None


@operation("plan.reconcile", Role.OWNER, actor="room", consent=True)
class Reconcile(Operation[PlanView], frozen=True):
    """Say what became of an attempt, or of its check, that a crash left uncertain."""

    step: StepId
    outcome: Literal["continue", "done", "failed", "cancel"]
    revision: Revision = None


@operation("plan.get", Role.OWNER, Role.MEMBER, actor="room", read=True)
class GetPlan(Operation[PlanView | None], frozen=True):
    """Return the unfinished plan, or else the last plan, with its evidence."""
