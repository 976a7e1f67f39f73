"""The commands that start and cancel a landing."""

import re
from collections.abc import Callable

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Finding, LandingState, LandingView
from cosd.protocol.ops.fleet import CancelLanding, Land
from cosd.protocol.values import OWNER
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import waits
from cosd.rules.room.core.model.feature import RoomCommands
from cosd.rules.room.core.model.members import Member, needs_this_disk
from cosd.rules.room.core.model.origins import Origin, origin_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.review import blocking

from . import comments, endings, queue, views
from .events import LandingOverridden
from .state import Landing, LandingQueue
from .steps import step_landings

COMMANDS = RoomCommands()

_LANDING_ID = re.compile(r"[Ll][0-9]{1,15}")


@COMMANDS.on(Land)
def land(room: Room, op: Land, context: Context) -> Decision[Callable[[], LandingView]]:
    caller = room.calling_member(context.caller)
    if caller is None and (named := _open_landing_called(room, op.member or "")):
        _check_only_overrides(room, named, op)
        yield from _override(room, named)
        return lambda: views.landing_view(room, named)
    author = _checked_author(room, op, caller)
    earlier = LandingQueue.of(room).of_author(author.id)
    if earlier and earlier.pull:  # Another request updates the pull request, or is for another branch.
        earlier = None
    if earlier and earlier.step and op.override and comments.in_the_way(room, earlier) and not op.commit:
        yield from _override(room, earlier)  # A step's landing cannot be replaced.
        return lambda: views.landing_view(room, earlier)
    if earlier:
        _check_replaceable(earlier, author, caller)
        # The owner's request is for the branch as it is now, so the branch is inspected again.
        replaced = Finding(LandingState.CANCELLED, "The owner asked anew.")
        yield from endings.end(room, earlier, replaced, context, quiet=True)
    if caller:
        allowed = room.settings(context).landing == "free"
        origin = origin_of(room, caller)
        awaited = _must_wait(room, caller, author)
        landing = yield from queue.begin(
            room, author, caller.who, origin, context, allowed=allowed, awaited=awaited
        )
    else:
        origin = Origin(room.last_task + 1, 1, 0)
        landing = yield from queue.begin(
            room, author, OWNER, origin, context, allowed=not op.commit, commit=op.commit.lower()
        )
    if op.override:
        yield from _override(room, landing)
    return lambda: views.landing_view(room, landing)


def _open_landing_called(room: Room, name: str) -> Landing | None:
    """Return the landing with this id, or None if the name is a member's or has not the form of an id."""
    if not _LANDING_ID.fullmatch(name) or name in room.ids or room.former_called(name):
        return None
    landings, wanted = LandingQueue.of(room), name.upper()
    if landing := landings.open.get(wanted):
        return landing
    if ended := next((each for each in landings.past if each.id == wanted), None):
        raise CosdError(Code.CONFLICT, f"{wanted} has ended already: {ended.state}. `cos land` lists them.")
    raise CosdError(Code.NOT_FOUND, f"No open landing has the id {wanted}. `cos land` lists them.")


def _check_only_overrides(room: Room, landing: Landing, op: Land) -> None:
    if op.commit or not op.override:
        raise CosdError(
            Code.INVALID,
            f"{landing.id} has begun already. To ask anew, name its member, {room.name_of(landing.author)}.",
        )
    if landing.pull or not comments.in_the_way(room, landing):
        raise CosdError(Code.CONFLICT, f"No comment blocks {landing.id}. `cos land` shows how it goes.")


def _override(room: Room, landing: Landing) -> Decision[None]:
    """Override the comments that are open now. A later comment blocks the landing again."""
    if ids := comments.in_the_way(room, landing):
        yield LandingOverridden(landing.id, ids)


@COMMANDS.on(CancelLanding)
def cancel_landing(room: Room, op: CancelLanding, context: Context) -> Decision[Callable[[], LandingView]]:
    landing = _open_landing_called(room, op.member) or _open_landing_of(room, op.member)
    yield from endings.cancel(room, landing, "The owner cancelled it.", context)
    return lambda: views.landing_view(room, landing)


def _open_landing_of(room: Room, member: str) -> Landing:
    author = room.present_or_former(member)
    if landing := LandingQueue.of(room).of_author(author.id):
        return landing
    raise CosdError(Code.CONFLICT, f"{author.name} has no open landing. `cos land` lists them.")


def _checked_author(room: Room, op: Land, caller: Member | None) -> Member:
    """Return the member whose branch is to land, or refuse if the caller cannot land that branch."""
    author = room.present_or_former(op.member.removeprefix("@")) if op.member else caller
    if author is None:
        raise CosdError(Code.INVALID, "Say whose branch is to land, as in `cos land ada`.")
    if caller and (op.override or op.commit):
        raise CosdError(
            Code.FORBIDDEN, "Only the owner may override comments or allow a commit. Land without that."
        )
    if caller and caller is not author and caller.id != room.coordinator:
        raise CosdError(Code.FORBIDDEN, "Only the coordinator lands another's branch. Leave out `member`.")
    if author.launch.on:
        raise needs_this_disk(author, "Landing")
    if author.launch.worktree is None:
        raise CosdError(
            Code.INVALID,
            f"{author.name} has no worktree, so no branch to land. `cos invite NAME --worktree` gives one.",
        )
    if caller and step_landings(room).has_open_step(room, author):
        raise CosdError(Code.CONFLICT, "A plan's step lands by itself once it is accepted. End your turn.")
    return author


def _check_replaceable(earlier: Landing, author: Member, caller: Member | None) -> None:
    """Only the owner replaces an open landing, and only one that waits for the owner and is not a step's."""
    if caller and earlier.held_by:
        raise CosdError(
            Code.CONFLICT,
            f"{author.name}'s landing {earlier.id} waits for review comments to be resolved. It then goes on "
            "by itself, with any new commits. End your turn.",
        )
    if caller or earlier.state not in (LandingState.ASKED, LandingState.BLOCKED):
        raise CosdError(
            Code.CONFLICT,
            f"{author.name}'s landing {earlier.id} is {earlier.state} already. Wait for its end.",
        )
    if earlier.step:
        raise CosdError(
            Code.CONFLICT, f"The landing of step {earlier.step} waits for your answer in `cos inbox`."
        )


def _must_wait(room: Room, caller: Member, author: Member) -> bool:
    """Return whether the caller's delivery stays open until the landing has ended.

    The owner sees how a landing ends, so an author's reply to the owner need not wait for the landing.
    A reply to review comments must not wait, since the landing in turn waits for their writer.
    """
    work = room.current_work(caller)
    if not work or blocking.is_message_of_comments(room, work):
        return False
    return caller is not author or waits.is_awaited(room, room.messages[work])
