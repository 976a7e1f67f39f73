"""The commands that open a pull request, ask for its merge, cancel it, and poll at once."""

import re
from collections.abc import Callable

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.branches.pulls import AskToMerge, CancelPull, OpenPull, ProposePull, RefreshPulls
from cosd.protocol.pulls import PullStage, PullView
from cosd.protocol.values import OWNER
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import branches
from cosd.rules.room.core.model.feature import RoomCommands
from cosd.rules.room.core.model.origins import check_task, origin_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.landing.steps import step_landings

from . import requests, views, wording
from .events import ForgeJobResumed, MergeWanted, PollsHastened, PullCancelRequested
from .state import RoomPulls, named

COMMANDS = RoomCommands()

_ID_OR_NUMBER = re.compile("[Pp#]?[0-9]+")

DeferredView = Callable[[], PullView]


@COMMANDS.on(OpenPull)
def _open_pull(room: Room, op: OpenPull, context: Context) -> Decision[DeferredView]:
    name = op.member.strip().removeprefix("@")
    known = named(room, name) if name not in room.ids and _ID_OR_NUMBER.fullmatch(name) else None
    author = room.present_or_former(known.author.id if known else name)
    if op.task:
        check_task(room, op.task)
    wanted = known.task if known else op.task or branches.current_task(room, author)
    tree = known.worktree if known else requests.checked_worktree(room, author, wanted)
    task = requests.task_for(room, tree, wanted)
    pull = yield from requests.request(room, author, tree, OWNER, task, op.title, op.text)
    if pull.trouble:
        yield ForgeJobResumed(pull.id, is_over=True)
    return lambda: views.pull_view(room, pull, context)


@COMMANDS.on(ProposePull)
def _propose_pull(room: Room, op: ProposePull, context: Context) -> Decision[DeferredView]:
    caller = room.calling_member(context.caller)
    assert caller
    author = room.present_or_former(op.member.strip().removeprefix("@")) if op.member else caller
    if caller is not author and caller.id != room.coordinator:
        raise CosdError(Code.FORBIDDEN, "Only the coordinator proposes another's branch. Leave out `member`.")
    origin = origin_of(room, caller)
    wanted = branches.task_seen_by(room, caller, author)
    tree = requests.checked_worktree(room, author, wanted)
    if step_landings(room).has_open_step(room, author) and not RoomPulls.of(room).of_branch(tree):
        raise CosdError(Code.CONFLICT, "A plan's step lands by itself once it is accepted. End your turn.")
    task = requests.task_for(room, tree, wanted if tree.home else origin.task)
    pull = yield from requests.request(room, author, tree, caller.who, task, wording.pull_title(op.title))
    return lambda: views.pull_view(room, pull, context)


@COMMANDS.on(AskToMerge)
def _ask_to_merge(room: Room, op: AskToMerge, context: Context) -> Decision[DeferredView]:
    pull = named(room, op.pull)
    if pull.stage is not PullStage.OPEN or pull.is_wanted or pull.trouble:
        raise CosdError(
            Code.CONFLICT,
            f"{pull.label} cannot be merged now: {views.status(room, pull, context)}. "
            "`cos pr` shows when that has changed.",
        )
    yield MergeWanted(pull.id)
    return lambda: views.pull_view(room, pull, context)


@COMMANDS.on(CancelPull)
def _cancel_pull(room: Room, op: CancelPull, context: Context) -> Decision[DeferredView]:
    pull = named(room, op.pull)
    yield PullCancelRequested(pull.id, "The owner cancelled it.")
    return lambda: views.pull_view(room, pull, context)


@COMMANDS.on(RefreshPulls)
def _refresh(room: Room, op: RefreshPulls, context: Context) -> Decision[Callable[[], tuple[PullView, ...]]]:
    if RoomPulls.of(room).open:
        yield PollsHastened()
    return lambda: views.all_views(room, context)
