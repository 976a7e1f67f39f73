"""The landing queue: a branch is inspected, allowed, and then landed in its turn or sent back."""

from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.events.base import AskRaised
from cosd.protocol.fleet import Finding, LandingState, naming_member
from cosd.protocol.ops.internal import InspectWorktree, RunLanding
from cosd.protocol.values import COSD, OWNER, Ask, AskKind, Who
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import asking, branches
from cosd.rules.room.core.model.feature import RoomResponses
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.origins import Origin
from cosd.rules.room.core.model.room_state import Room

from . import comments, endings
from .events import LandingBegan, LandingMoved, LandingOverridden, LandingRequested
from .state import Landing, LandingQueue, goes_by_pull_request
from .steps import step_landings

RESPONSES = RoomResponses()


def begin(
    room: Room,
    author: Member,
    by: Who,
    origin: Origin,
    context: Context,
    *,
    allowed: bool,
    step: str = "",
    awaited: bool = False,
    commit: str = "",
) -> Decision[Landing]:
    """Open a landing of the author's branch, and return it. `LandingRequested` explains the options."""
    # The owner means the branch that is checked out, and anyone else the branch of their own task.
    reader = room.members.get(by.id)
    tree = author.launch.worktree if step else branches.seen_by(room, reader, author)
    assert tree
    if not goes_by_pull_request(room, tree, context):
        tree = replace(tree, remote="")
    landings = LandingQueue.of(room)
    landing_id = f"L{landings.begun + 1}"
    yield LandingRequested(
        landing_id,
        author.who,
        tree,
        by,
        origin.task,
        origin.hop,
        allowed,
        step,
        awaited,
        commit,
    )
    return landings.open[landing_id]


def advance(room: Room, context: Context) -> Decision[None]:
    """Cancel the landings of stopped work, inspect those whose author is idle, and run the next in line."""
    for landing in list(LandingQueue.of(room).open.values()):
        author = room.members.get(landing.author.id)
        if _is_abandoned(room, landing):
            yield from endings.cancel(room, landing, "Its work was stopped.", context)
        elif landing.state is LandingState.WAITING and not (author and author.round):
            yield LandingMoved(
                landing.id, landing.author, Finding(LandingState.INSPECTING), landing.author.id
            )
        elif not (
            landing.pull or (landing.state is LandingState.QUEUED and _is_for_a_pull(room, landing, context))
        ):
            yield from comments.advance(room, landing, context)
    yield from _run_next(room, context)


def _is_for_a_pull(room: Room, landing: Landing, context: Context) -> bool:
    return goes_by_pull_request(room, landing.worktree, context)


def _is_abandoned(room: Room, landing: Landing) -> bool:
    if room.is_stopped(landing.task):
        return True
    return bool(landing.step) and not step_landings(room).is_awaited(room, landing)


def _run_next(room: Room, context: Context) -> Decision[None]:
    """Run the oldest queued landing, unless one is running. A paused room runs only the owner's landings."""
    landings = [landing for landing in LandingQueue.of(room).open.values() if not landing.pull]
    if any(landing.state is LandingState.RUNNING for landing in landings):
        return
    settings = room.settings(context)
    queued = (
        landing
        for landing in landings
        if landing.state is LandingState.QUEUED and not _is_for_a_pull(room, landing, context)
    )
    if first := next((landing for landing in queued if landing.by == OWNER or not settings.paused), None):
        yield LandingBegan(
            first.id,
            settings.setup_command or first.worktree.setup,
            settings.check_command,
            settings.check_minutes,
            settings.check_each_commit,
            settings.worktree_files,
        )


@RESPONSES.on(InspectWorktree)
def _inspection_ended(
    room: Room, op: InspectWorktree, result: Finding | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        result = Finding(LandingState.RETURNED, result.message)
    landing = LandingQueue.of(room).open.get(op.landing)
    if landing and landing.is_rechecking:
        yield from comments.after_recheck(room, landing, result, context)
    else:
        yield from _act_on_finding(room, op.landing, result, context)


@RESPONSES.on(RunLanding)
def _run_ended(room: Room, op: RunLanding, result: Finding | CosdError, context: Context) -> Decision[None]:
    if isinstance(result, CosdError):
        result = Finding(LandingState.BLOCKED, result.message)
    yield from _act_on_finding(room, op.landing, result, context)


def _act_on_finding(room: Room, landing_id: str, finding: Finding, context: Context) -> Decision[None]:
    landing = LandingQueue.of(room).open.get(landing_id)
    if landing is None:
        return
    if landing.cancel_reason and finding.state not in endings.SUCCESSES:
        cancelled = Finding(LandingState.CANCELLED, landing.cancel_reason)
        yield from endings.end(room, landing, cancelled, context, quiet=True)
    elif landing.is_halting and finding.state is LandingState.CANCELLED:
        yield from _after_halt(room, landing, context)
    elif finding.state is LandingState.QUEUED:
        yield from _queue_or_ask(room, landing, finding, context)
    elif finding.state is LandingState.BLOCKED:
        finding = replace(finding, text=naming_member(finding.text, landing.author.name))
        yield _moved(landing, finding)
        text = f"{landing.branch_label} cannot land. {finding.text}"
        yield _ask(room, landing, AskKind.LANDING_BLOCKED, text, "try again", context)
    else:
        yield from endings.end(room, landing, finding, context)


def _after_halt(room: Room, landing: Landing, context: Context) -> Decision[None]:
    """Go on with a landing whose run was aborted for a comment, which may have been resolved meanwhile."""
    if comments.in_the_way(room, landing):
        yield from comments.hold(room, landing, context)
    else:
        yield _moved(landing, Finding(LandingState.BLOCKED, "A review comment stopped its check."))
        yield from comments.inspect_again(landing, "No comment blocks it now.")


def _queue_or_ask(room: Room, landing: Landing, finding: Finding, context: Context) -> Decision[None]:
    """Go on with a landing whose inspection has found commits to land."""
    steps = step_landings(room)
    if steps.differs_from_review(room, landing, finding.commit):
        yield _moved(landing, Finding(LandingState.CANCELLED, "The branch has changed since its review."))
        yield from steps.reopen_review(landing, finding.commit)
    elif _is_for_a_pull(room, landing, context) or _is_allowed(room, landing, finding.commit, context):
        yield _moved(landing, finding)
    else:
        yield _moved(landing, replace(finding, state=LandingState.ASKED))
        if not comments.in_the_way(room, landing):  # Otherwise `advance` blocks it, with another ask.
            yield _ask(
                room,
                landing,
                AskKind.LANDING,
                _question(room, landing, context),
                "land these commits",
                context,
            )


def _is_allowed(room: Room, landing: Landing, commit: str, context: Context) -> bool:
    """A yes is for one commit. Only the room's setting or a plan allows whatever the branch has."""
    if landing.approved and commit.startswith(landing.approved):
        return True
    if landing.approved and landing.by == OWNER:
        return landing.allowed and room.settings(context).landing == "free"
    return landing.allowed


def _question(room: Room, landing: Landing, context: Context) -> str:
    check = room.settings(context).check_command
    condition = f"It lands if `{check}` passes." if check else "This room has no check command."
    allowed = landing.approved[:12]
    other = f" You had allowed {allowed}, which is not the branch's tip." if allowed else ""
    return (
        f"{landing.branch_label} is to land on {landing.worktree.base}, at commit {landing.commit[:12]}."
        f"{other} {condition}\n{landing.commits}"
    )


def answer(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    """Queue the landing, or cancel it. A no wakes the author only if the owner gave a reason."""
    landing_id = ask.subject
    landing = LandingQueue.of(room).open[landing_id]
    ending = "allowed" if choice.option == "yes" else "rejected"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes" and landing.held_by:
        yield LandingOverridden(landing.id, landing.held_by)
        yield _moved(landing, Finding(LandingState.QUEUED, landing.commits))
        if comments.in_the_way(room, landing):  # Another ask must follow, so it is for the present commit.
            yield _moved(landing, Finding(LandingState.BLOCKED, "It has comments that the ask did not list."))
            yield from comments.inspect_again(landing, "The branch is inspected for the next ask.")
    elif choice.option == "yes" and landing.needs_inspection:
        yield _moved(landing, Finding(LandingState.WAITING, "It is to be inspected again."))
    elif choice.option == "yes":
        yield _moved(landing, Finding(LandingState.QUEUED))
    else:
        finding = Finding(LandingState.CANCELLED, f"The owner said no. {choice.reason}".rstrip())
        yield from endings.end(room, landing, finding, context, quiet=not choice.reason)
    return ending


def _moved(landing: Landing, finding: Finding) -> LandingMoved:
    return LandingMoved(landing.id, landing.author, finding)


def _ask(room: Room, landing: Landing, kind: AskKind, text: str, yes: str, context: Context) -> AskRaised:
    options = {"yes": yes, "no": endings.LEAVE_THEM}
    return asking.raise_ask(room, context, kind, COSD, text, options, subject=landing.id, task=landing.task)
