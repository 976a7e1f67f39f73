import pytest

from cosd.protocol.fleet import CHANGE_BASE, Finding, LandingState
from cosd.protocol.ops.branches.worktrees import ChangeBase
from cosd.protocol.ops.fleet import GetWorktrees, Land
from cosd.protocol.ops.internal import InspectWorktree, RunLanding
from cosd.protocol.ops.roster import Remove
from cosd.rules.room.core.views import prompt
from support.refusals import refused


@pytest.fixture
def room(room):
    room.invite("dora", worktree=True)
    return room


def test_the_next_round_and_the_next_landing_use_the_new_base(room):
    dora = room.member("dora")
    room.say("@dora begin")
    known = dora.orders.round.briefing
    dora.finishes()
    room.do(ChangeBase("dora", "release/2"))
    room.say("@dora go on")
    assert "now lands on release/2" in prompt.render(dora.orders.round, known)
    dora.finishes()
    room.do(Land("dora"))
    assert [op.worktree.base for _, op in room.enqueued(InspectWorktree)] == ["release/2"]
    with refused("conflict", "--cancel"):
        room.do(ChangeBase("dora", "main"))


@pytest.mark.parametrize("step", [InspectWorktree, RunLanding])
def test_a_missing_base_asks_the_owner_whose_yes_inspects_again_with_the_new_base(room, step):
    ready = Finding(LandingState.QUEUED, "abc123 Add paging", "abc123")
    room.do(Land("dora"))
    if step is RunLanding:
        room.settle(InspectWorktree, ready)
    room.settle(step, Finding(LandingState.BLOCKED, f"Run `{CHANGE_BASE} next`."))
    (ask,) = room.asks
    assert "`cos worktree base dora next`" in ask.text and room.member("dora").texts == []
    room.do(ChangeBase("dora", "next"))
    room.answer("yes")
    assert room.settle(InspectWorktree, ready).worktree.base == "next"
    assert [op.worktree.base for _, op in room.enqueued(RunLanding)] == ["next"]


def test_a_yes_while_the_base_is_still_missing_runs_nothing(room):
    room.do(Land("dora"))
    room.settle(InspectWorktree, Finding(LandingState.BLOCKED, "The base is gone."))
    room.answer("yes")
    assert (len(room.enqueued(InspectWorktree)), room.enqueued(RunLanding)) == (1, [])


def test_a_removed_members_base_can_be_changed(room):
    dora = room.member("dora")
    room.do(Remove("dora"))
    dora.crashes()
    assert room.do(ChangeBase("dora", "develop")).removed
    assert [view.worktree.base for view in room.read(GetWorktrees())] == ["develop"]


@pytest.mark.parametrize("base", ["-D", "a b", "a..b", "main^", "HEAD", "cosd/dora", "cosd/dora-issue-3"])
def test_a_name_that_can_be_no_base_is_refused(room, base):
    with refused("invalid", base):
        room.do(ChangeBase("dora", base))


def test_a_member_without_a_worktree_has_no_base(room):
    with refused("not-found", "no worktree"):
        room.do(ChangeBase("bill", "main"))
