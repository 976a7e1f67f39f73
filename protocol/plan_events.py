"""What the journal stores of a room's plan."""

from .events import Event
from .plans import AttemptState, Budget, CheckResult, Evidence, StageSpec
from .values import Who


class PlanCreated(Event, frozen=True):
    title: str
    author: Who
    task: int
    budget: Budget


class StepsAdded(Event, frozen=True):
    stages: tuple[StageSpec, ...]
    assignees: dict[str, Who]
    approved: bool


class PlanMoved(Event, frozen=True):
    happening: str
    by: Who
    reason: str = ""


class PlanClocked(Event, frozen=True):
    running: bool


class BudgetChanged(Event, frozen=True):
    budget: Budget


class StepApproved(Event, frozen=True):
    step: str


class StepCancelled(Event, frozen=True):
    step: str


class StepRetried(Event, frozen=True):
    step: str
    assignee: Who
    feedback: str


class AttemptBegan(Event, frozen=True):
    step: str
    assignee: Who
    message: str


class AttemptMoved(Event, frozen=True):
    step: str
    state: AttemptState
    reason: str = ""
    by: Who | None = None
    """Its reviewer."""


class EvidenceGiven(Event, frozen=True):
    step: str
    evidence: Evidence


class AttemptRoundEnded(Event, frozen=True):
    step: str
    hop: int
    quiet: bool = False


class AttemptReported(Event, frozen=True):
    step: str


class CheckOrdered(Event, frozen=True):
    step: str
    cwd: str


class CheckEnded(Event, frozen=True):
    step: str
    result: CheckResult | None


class AttemptLanding(Event, frozen=True):
    """It passed its review, and is accepted once its branch has landed."""

    step: str
    by: Who
