"""Actors send these operations to each other. `cos trace` shows them, and no client may send them.

Several repeat a public operation, with the facts added that an actor had to look up before the rules
could decide.
"""

from cosd.protocol.attachments import Attachment
from cosd.protocol.fleet import ActivitySample, Finding
from cosd.protocol.operation import Operation, Role, operation
from cosd.protocol.plans import CheckResult
from cosd.protocol.sessions import ExternalSession
from cosd.protocol.threads import HelpNews, HelpRequest
from cosd.protocol.values import (
    Advice,
    Cause,
    Launch,
    Message,
    Placement,
    Process,
    RoundResult,
    Value,
    Worktree,
)
from cosd.protocol.views import HelpReceipt, Invited, Place, Receipt

from .helping import AskForHelp
from .messages import Say


@operation("stream.tick", Role.ACTOR, essential=True)
class Tick(Operation[None], frozen=True):
    """A deadline has come."""


@operation("stream.recover", Role.ACTOR, essential=True)
class Recover(Operation[None], frozen=True):
    """The daemon has started, and this stream had unfinished work."""


@operation("stream.disown", Role.ACTOR, essential=True)
class Disown(Operation[None], frozen=True):
    """The journal is a copy, and the processes that this stream knows belong to its original."""


@operation("room.restored", Role.ACTOR, essential=True)
class Restored(Operation[None], frozen=True):
    """The journal has been restored from a backup."""


@operation("timeouts.set", Role.ACTOR)
class SetAlarm(Operation[None], frozen=True):
    """Replace the sender's next deadlines."""

    wall: float | None = None
    awake: float | None = None


@operation("room.enrol", Role.ACTOR)
class AddMember(Operation[Invited], frozen=True):
    """This is an invitation whose agent program has been found."""

    name: str
    launch: Launch
    role: str = ""
    instructions: str = ""
    task: str | None = None
    guest: bool = False
    files: tuple[Attachment, ...] = ()


@operation("room.say_advised", Role.ACTOR)
class SayAdvised(Operation[Receipt], frozen=True):
    """This is a `room.say` with the advisor's choice of its task, if any, and the files that it names."""

    say: Say
    advice: Advice | None
    files: tuple[Attachment, ...] = ()


@operation("room.revise", Role.ACTOR)
class Revise(Operation[Receipt], frozen=True):
    """This is a `room.edit` whose original message has been found."""

    original: Message
    text: str


@operation("room.seek_help", Role.ACTOR)
class SeekHelp(Operation[HelpReceipt], frozen=True):
    """This is a `room.help`, with the rooms and sessions that could be asked."""

    asked: AskForHelp
    rooms: tuple[Place, ...]
    mentioned: bool = False
    """The owner has named the target in this room."""
    outsiders: tuple[ExternalSession, ...] = ()


@operation("room.find_mention", Role.ACTOR, read=True)
class FindMention(Operation[bool], frozen=True):
    """Say whether the owner has ever written one of these names in the room."""

    names: tuple[str, ...]


@operation("room.help_wanted", Role.ACTOR)
class DeliverHelp(Operation[None], frozen=True):
    """Deliver another room's request for help. A follow-up names the earlier task and helper."""

    request: HelpRequest
    task: int | None = None
    helper: str | None = None


@operation("room.help_unwanted", Role.ACTOR, essential=True)
class CancelHelp(Operation[None], frozen=True):
    """The asking room no longer waits."""

    thread: str


@operation("room.help_news", Role.ACTOR, essential=True)
class TellAsker(Operation[None], frozen=True):
    """Tell the asking room what became of its request for help."""

    news: HelpNews


@operation("room.help_overdue", Role.ACTOR)
class TellOverdue(Operation[None], frozen=True):
    """This turn of the thread is still open after `help_reminder_minutes`."""

    thread: str
    turn: int


@operation("help.request", Role.ACTOR)
class OpenThread(Operation[None], frozen=True):
    """Begin a thread, or its next turn."""

    request: HelpRequest


@operation("help.news", Role.ACTOR, essential=True)
class MoveThread(Operation[None], frozen=True):
    """The helping room has begun, or responded."""

    news: HelpNews


@operation("help.withdraw", Role.ACTOR, essential=True)
class WithdrawThread(Operation[None], frozen=True):
    """The asking room no longer waits."""

    thread: str


@operation("help.snooze", Role.ACTOR)
class SnoozeThread(Operation[None], frozen=True):
    """The owner will wait for another reminder."""

    thread: str


@operation("room.launch_ended", Role.ACTOR, essential=True)
class ReportEnding(Operation[None], frozen=True):
    """No process of this launch is left. This is reported exactly once for every launch."""

    member: str
    epoch: int
    cause: Cause
    detail: str = ""
    result: RoundResult | None = None


@operation("room.variables_missing", Role.ACTOR)
class ReportMissing(Operation[None], frozen=True):
    """The member was launched without some of its inviter's variables."""

    member: str
    names: tuple[str, ...]
    shell_problem: str = ""


@operation("room.reach", Role.ACTOR, essential=True)
class ReportReach(Operation[None], frozen=True):
    """Report whether a launch on another machine is unreachable, and whether it has been for long."""

    member: str
    epoch: int
    lost: bool
    for_long: bool = False


@operation("member.give_up", Role.ACTOR, essential=True)
class GiveUp(Operation[None], frozen=True):
    """Count an unreachable launch as ended, though its machine has not confirmed that."""

    epoch: int


@operation("member.launch", Role.ACTOR)
class LaunchMember(Operation[None], frozen=True):
    """Start a bridge, after the back-off if the last one crashed."""

    room: str
    epoch: int
    launch: Launch


@operation("member.stop", Role.ACTOR, essential=True)
class StopMember(Operation[None], frozen=True):
    """End this launch and every process that it started."""

    epoch: int


@operation("member.check", Role.ACTOR, essential=True)
class CheckMember(Operation[None], frozen=True):
    """This launch's connection dropped, or its process exited."""

    epoch: int


@operation("member.greet", Role.ACTOR, essential=True)
class Greet(Operation[None], frozen=True):
    """This is a `bridge.hello` whose process has been identified, unless it runs on another machine."""

    process: Process | None


class Spawned(Value, frozen=True):
    process: Process
    missing: tuple[str, ...] = ()
    shell_problem: str = ""


class ExitReport(Value, frozen=True):
    """A bridge that has ended left this on disk."""

    result: RoundResult | None = None
    failure: str = ""


@operation("effects.spawn", Role.ACTOR)
class Spawn(Operation[Spawned], frozen=True):
    """Start a bridge. After a crash, the member's lock tells whether the bridge was started."""

    room: str
    member: str
    epoch: int
    launch: Launch

    @property
    def on(self) -> Placement | None:
        return self.launch.on


@operation("effects.look", Role.ACTOR)
class CheckProcess(Operation[bool], frozen=True):
    """Wait up to `patience` seconds for a process to die, and return whether it is still alive."""

    member: str
    epoch: int
    process: Process
    patience: float
    on: Placement | None = None


@operation("effects.end", Role.ACTOR)
class EndProcesses(Operation[ExitReport], frozen=True):
    """End a launch's whole process tree, by ever stronger signals. This is safe to repeat."""

    member: str
    epoch: int
    cwd: str
    process: Process | None = None
    on: Placement | None = None


@operation("effects.advise", Role.ACTOR)
class Advise(Operation[Advice], frozen=True):
    """Put a choice to the advisor. Whatever goes wrong, the answer is advice with no choice."""

    topic: str
    question: str
    facts: dict[str, str]
    choices: dict[str, str]
    member: str | None
    """The advisor's API key comes from this member's environment."""
    about: str = ""
    seconds: float = 8


@operation("effects.check", Role.ACTOR)
class RunCheck(Operation[CheckResult], frozen=True):
    """Run a step's check. Its process outlives the daemon, and leaves its result on disk."""

    key: str
    step: str
    command: str
    minutes: int
    member: str
    cwd: str


@operation("effects.abort", Role.ACTOR)
class AbortCheck(Operation[None], frozen=True):
    """End a check and every process that it started. This is safe to repeat."""

    key: str


@operation("effects.site", Role.ACTOR)
class PlaceWorktree(Operation[Worktree], frozen=True):
    """Reserve a folder, a branch name and a port for a worktree, which the member's bridge then makes."""

    cwd: str
    name: str
    branch: str | None = None
    base: str | None = None
    env: dict[str, str] | None = None
    """git runs with the tools of the shell that invited."""


@operation("effects.inspect", Role.ACTOR)
class InspectWorktree(Operation[Finding], frozen=True):
    """Find what a worktree has to land, without changing anything."""

    landing: str
    worktree: Worktree
    member: str = ""
    """git runs with this member's environment."""

    @property
    def key(self) -> str:
        """An `AbortCheck` with this key cancels the inspection. No two worktrees have the same name."""
        return f"{self.landing}-{self.worktree.path.rpartition('/')[2]}"


@operation("effects.land", Role.ACTOR)
class RunLanding(Operation[Finding], frozen=True):
    """Rebase a commit, check it and fast-forward. After a crash, a ref tells whether it landed."""

    landing: str
    key: str
    member: str
    worktree: Worktree
    commit: str
    setup: str
    check: str
    minutes: int
    each_commit: bool
    files: str | None = None
    """This is the room's `worktree_files`. None stands for the setting as it was at the invitation."""


@operation("effects.check_commit", Role.ACTOR)
class CheckCommit(Operation[Finding], frozen=True):
    """Run the set-up and check commands on exactly this commit, and move no branch.

    The finding is `queued` if the commit passed, and `returned` if it failed. An `AbortCheck` with this key
    makes it `cancelled`.
    """

    key: str
    member: str
    worktree: Worktree
    commit: str
    setup: str
    check: str
    minutes: int
    files: str | None = None
    """This is the room's `worktree_files`. None stands for the setting as it was at the invitation."""


@operation("effects.pulse", Role.ACTOR)
class SampleActivity(Operation[ActivitySample | None], frozen=True):
    """Sample the activity of the processes of a member's launch."""

    member: str
    epoch: int
    round: str
    on: Placement | None = None


@operation("search.catch_up", Role.ACTOR)
class UpdateSearchIndex(Operation[None], frozen=True):
    """Update the search index now, since too much has been said to leave it for the next search."""


@operation("room.files_in_use", Role.ACTOR, read=True)
class ListFilesInUse(Operation[tuple[str, ...]], frozen=True):
    """Return the ids of the files that must not expire, because open work may still need them."""
