"""These types describe a plan: as its author writes it, and as it stands."""

from enum import StrEnum
from typing import Annotated, ClassVar

from .operation import doc
from .values import Value, View

Texts = tuple[str, ...]


class PlanInput(Value, frozen=True, forbid_unknown_fields=True):
    """This is the base of the types that an author writes, in which an unknown key is an error."""


class StepSpec(PlanInput, frozen=True):
    """A leaf has an assignee and an instruction. A group has neither, and is others' `parent`."""

    ALIASES: ClassVar = {"dependencies": "depends_on", "after": "depends_on", "instructions": "instruction"}

    id: Annotated[str, doc("A short name without spaces, unique in the plan.")]
    title: str = ""
    assignee: Annotated[str | None, doc("The member who does it.")] = None
    instruction: Annotated[str, doc("All that the assignee needs to know.")] = ""
    criteria: Annotated[Texts, doc("What must be true for it to be accepted.")] = ()
    inputs: Annotated[Texts, doc("Files or facts to start from.")] = ()
    artifacts: Annotated[Texts, doc("Files or other things that it must produce.")] = ()
    depends_on: Annotated[Texts, doc("Ids of steps or groups that must be accepted first.")] = ()
    parent: Annotated[str | None, doc("The id of the group that it belongs to.")] = None
    check: Annotated[str | None, doc("A shell command that must pass. The owner approves it.")] = None
    check_minutes: Annotated[int, doc("How long the check may take.", ge=1, le=240)] = 10
    reviewer: Annotated[
        str | None, doc("Another member, who judges it before it lands. By default, the coordinator.")
    ] = None


class StageSpec(PlanInput, frozen=True):
    """A heading. Only `depends_on` sets the order."""

    ALIASES: ClassVar = {"name": "title", "step": "steps"}

    title: str
    steps: tuple[StepSpec, ...]


class Budget(PlanInput, frozen=True):
    """What is left out has its default, or stays as it is."""

    parallel: (
        Annotated[int, doc("Attempts at once; at most one for each assignee. Default 8.", ge=1, le=64)] | None
    ) = None
    attempts_per_step: Annotated[int, doc("Default 3.", ge=1, le=100)] | None = None
    attempts: Annotated[int, doc("In all. By default, every leaf's together.", ge=1, le=100_000)] | None = (
        None
    )
    active_minutes: (
        Annotated[int, doc("Without pauses and downtime. Default 480.", ge=1, le=525_600)] | None
    ) = None


class Evidence(Value, frozen=True):
    summary: str
    references: Texts = ()
    artifacts: Texts = ()


class CheckResult(Value, frozen=True):
    passed: bool
    output: str
    commit: str = ""
    """This commit was checked out when the check began. It is empty outside a git repository."""
    uncommitted: bool = False
    """The folder also had changes that were not committed."""
    caveats: Texts = ()
    """These sentences say how the check may have run other code, and what would mend that."""
    advice: str = ""
    """For a failed check, this names a set-up command that would supply what the folder may have lacked."""

    @property
    def subject(self) -> str:
        """Return the words that say what was checked, with a leading space, or "" if that is not known."""
        changes = " with uncommitted changes" if self.uncommitted else ""
        return f" on commit {self.commit[:12]}{changes}" if self.commit else ""


class PlanState(StrEnum):
    DRAFT = "draft"
    RUNNING = "running"
    PAUSED = "paused"
    COMPLETED = "completed"
    CANCELLED = "cancelled"


class StepState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    SUBMITTED = "submitted"
    ACCEPTED = "accepted"
    FAILED = "failed"
    CANCELLED = "cancelled"


class AttemptState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUBMITTED = "submitted"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    FAILED = "failed"
    CANCELLED = "cancelled"
    UNCERTAIN = "uncertain"


class AttemptView(View, frozen=True):
    number: int
    member: str
    message: str
    state: AttemptState
    reason: str
    """This says why the attempt was rejected, or failed."""
    evidence: Evidence | None
    """The assignee handed in this evidence."""
    judged_by: str | None = None
    """This names who accepted the attempt or sent it back."""
    counted: bool = True
    """The attempt counts against the budget. An attempt that ended in a merge conflict does not."""


class StepView(View, frozen=True):
    id: str
    title: str
    stage: str
    parent: str | None
    assignee: str | None
    """This is null for a group."""
    state: StepState
    waits_for: str
    """This says in words what the step needs before it can move."""
    depends_on: Texts
    check: str | None
    attempts: tuple[AttemptView, ...]
    reviewer: str | None = None
    """This is null if the coordinator reviews the step."""


class PlanView(View, frozen=True):
    title: str
    state: PlanState
    reason: str
    """This says why the plan is paused or was cancelled. For a completed plan, it is the summary."""
    revision: int
    task: int
    steps: tuple[StepView, ...]
    """The steps are ordered by stage, and each group comes before the steps that it holds."""
    budget: Budget
    attempts_used: int
    minutes_used: float
