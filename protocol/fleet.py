"""These types serve many agents on one repository: landings, claims, spending and usage limits."""

import shlex
from enum import StrEnum

from .values import Usage, Value, View, Who, Worktree


class LandingState(StrEnum):
    WAITING = "waiting"
    """The landing waits for its author's round to end."""
    INSPECTING = "inspecting"
    ASKED = "asked"
    QUEUED = "queued"
    RUNNING = "running"
    BLOCKED = "blocked"
    LANDED = "landed"
    EMPTY = "empty"
    """There was nothing to land."""
    RETURNED = "returned"
    CANCELLED = "cancelled"


class Finding(Value, frozen=True):
    """This is the result of one step of a landing."""

    state: LandingState
    text: str = ""
    commit: str = ""
    files: tuple[str, ...] = ()
    conflict: bool = False
    """The branch was returned because it does not merge with its base."""


CHANGE_BASE = "cos worktree base NAME"
"""The code that runs git names this command, but does not know whose worktree it is in."""


def naming_member(text: str, member: str) -> str:
    """Put a member's name into the `CHANGE_BASE` commands of a text."""
    return text.replace(CHANGE_BASE, CHANGE_BASE.replace("NAME", shlex.quote(member)))


class LandingView(View, frozen=True):
    id: str
    member: str
    branch: str
    base: str
    state: LandingState
    open: bool
    task: int
    text: str
    """This lists the commits at first. Later it says how the landing ended, or what blocks it."""
    commit: str
    """This commit is to land. After the landing, this is the base's new tip."""
    files: tuple[str, ...]
    """These files conflict, or are not committed."""


class BranchWork(View, frozen=True):
    branch: str
    commits: int
    """This counts the commits whose changes the base lacks."""
    uncommitted: int
    behind: int
    """This counts the base's commits that the branch lacks."""


class WorktreeWork(View, frozen=True):
    """This is what git says of a worktree and of its member's branches."""

    checked_out: str
    branches: tuple[BranchWork, ...]
    problem: str


class WorktreeView(View, frozen=True):
    name: str
    id: str
    removed: bool
    worktree: Worktree
    work: WorktreeWork | None = None
    """Only `cos worktree list` fills this in, since the daemon runs no git for a read."""


class FileChange(View, frozen=True):
    path: str
    added: int | None
    removed: int | None
    """`added` and `removed` count lines. Both are None for a binary file."""
    old_path: str = ""
    """If the file was renamed, this is its former path, and the counts are of the edit alone."""

    @property
    def label(self) -> str:
        return f"{self.old_path} → {self.path}" if self.old_path else self.path


class Changes(View, frozen=True):
    """These are the changes that a worktree has and its base lacks, or those in a shared folder."""

    branch: str
    base: str
    since: str
    """The worktree is compared with this commit."""
    commits: tuple[str, ...]
    uncommitted: tuple[str, ...]
    files: tuple[FileChange, ...]
    patch: str
    cut: bool
    """The patch is past its size limit, so `patch` holds only its start."""
    shared: str = ""
    """For a member with no worktree, this says what was compared, and who else may have made the changes.

    `base` is then empty.
    """
    tip: str = ""
    """This is the last of the commits. A landing or a push can be limited to it."""
    note: str = ""
    """This says if a worktree's base is gone, and which of the changes are its set-up command's."""


class SharedFolder(View, frozen=True):
    """A member with no worktree works in this folder."""

    member: str
    folder: str
    joined_at: float
    """This is 0 if it is not known."""
    sharers: tuple[str, ...] = ()
    """These other members have no worktree either, and work in this folder, above it or below it."""
    on: str | None = None
    """This is the address of the folder's machine. It is null on the daemon's machine."""


class Claim(Value, frozen=True):
    id: str
    holder: Who
    paths: tuple[str, ...]
    resource: str
    reason: str
    minutes: int


class ClaimView(View, frozen=True):
    id: str
    holder: str
    paths: tuple[str, ...]
    resource: str
    reason: str
    expires_at: float | None
    """This is null while the claim waits."""
    waits_for: tuple[str, ...]
    """These are the ids of the claims that block this claim."""

    @property
    def what(self) -> str:
        return ", ".join(filter(None, (*self.paths, self.resource)))


class Claimed(View, frozen=True):
    claim: ClaimView
    rivals: tuple[ClaimView, ...]
    """These claims block the new claim. There are none if it was granted."""


class Unclaimed(View, frozen=True):
    claims: tuple[ClaimView, ...]


class Tally(View, frozen=True):
    """A tally sums what some rounds have used. A null amount means that no round reported it."""

    usage: Usage = Usage()
    """Its `lower_bound` is also set if only some of the rounds reported tokens."""
    rounds: int = 0
    seconds: float = 0
    rounds_with_tokens: int = 0
    rounds_with_cost: int = 0

    @classmethod
    def of_round(cls, usage: Usage | None, seconds: float) -> "Tally":
        if usage is None:
            return cls(rounds=1, seconds=seconds)
        return cls(usage, 1, seconds, int(usage.has_tokens), int(usage.cost_usd is not None))

    @property
    def tokens(self) -> int | None:
        """Return input plus output tokens, without those read from a cache. None means unreported."""
        counted = (self.usage.input_tokens or 0) + (self.usage.output_tokens or 0)
        return counted if self.rounds_with_tokens else None

    def __add__(self, other: "Tally") -> "Tally":
        usage = self.usage + other.usage if other.usage != _UNKNOWN else self.usage
        rounds = self.rounds + other.rounds
        rounds_with_tokens = self.rounds_with_tokens + other.rounds_with_tokens
        return Tally(
            usage.as_lower_bound() if 0 < rounds_with_tokens < rounds and not usage.lower_bound else usage,
            rounds,
            self.seconds + other.seconds,
            rounds_with_tokens,
            self.rounds_with_cost + other.rounds_with_cost,
        )


_UNKNOWN = Usage()


class Cap(Value, frozen=True):
    usd: float | None = None
    tokens: int | None = None
    minutes: float | None = None
    """This caps the time of all rounds together."""


class CapView(View, frozen=True):
    task: int | None
    """This is null for a cap on the whole room."""
    cap: Cap
    used: Tally
    reached: bool
    unmeasured: dict[str, tuple[str, ...]]
    """For a cap on `usd` or `tokens`, this names the members that do not report that measure."""


class RoundUsage(View, frozen=True):
    member: str
    task: int
    at: float
    used: Tally


class TaskUsage(View, frozen=True):
    number: int
    title: str
    used: Tally


class Spending(View, frozen=True):
    room: str
    total: Tally
    members: dict[str, Tally]
    tasks: tuple[TaskUsage, ...]
    """These are the open tasks, and the last 100 that finished."""
    rounds: tuple[RoundUsage, ...]
    """These are the latest rounds, oldest first."""
    caps: tuple[CapView, ...]


class LimitView(View, frozen=True):
    """A member waits for its vendor's usage limit to pass."""

    reason: str
    resets_at: float | None
    """The agent reported that the limit resets at this time."""
    retry_at: float


class Moved(View, frozen=True):
    source: str
    target: str
    messages: tuple[str, ...]
    steps: tuple[str, ...]
    """These plan steps had not begun."""
    done: bool
    """If this is false, the work moves once the running round has stopped."""


class ActivitySample(Value, frozen=True):
    """The watchdog compares these samples of a member's processes to notice a stuck round."""

    at: float
    """The time comes from the machine's monotonic clock."""
    cpu_seconds: float
    pids: tuple[int, ...]
    output: int
    """This number changes whenever the agent says anything."""
