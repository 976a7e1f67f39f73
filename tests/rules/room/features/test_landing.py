import pytest

from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.ops.branches.reviews import Comment
from cosd.protocol.ops.control import Withdraw
from cosd.protocol.ops.fleet import CancelLanding, GetLandings, Land
from cosd.protocol.ops.internal import InspectWorktree, RunLanding
from cosd.protocol.ops.plans import CreatePlan, Review
from cosd.protocol.plans import StepSpec
from cosd.protocol.reviews import QUIET_SECONDS
from cosd.rules.room.features.landing.state import LandingQueue
from support.refusals import refused
from support.reviewing import comment, threads

READY = Finding(LandingState.QUEUED, "abc123 Add paging", "abc123")
LANDED = Finding(LandingState.LANDED, "main is at def456.", "def456")


@pytest.fixture
def room(room):
    for name in ("dora", "emil"):
        room.invite(name, worktree=True)
    return room


def test_an_agents_request_waits_for_its_round_then_for_a_yes_to_exactly_those_commits(room):
    room.say("@dora page it")
    room.member("dora").does(Land())
    assert room.enqueued(InspectWorktree) == []
    room.member("dora").finishes("Asked.")
    room.settle(InspectWorktree, READY)
    (ask,) = room.asks
    assert (ask.kind, "abc123 Add paging" in ask.text, room.enqueued(RunLanding)) == ("landing", True, [])
    room.answer("yes")
    assert room.tasks == {1: "running"}
    assert room.settle(RunLanding, LANDED).commit == "abc123"
    assert (room.tasks, room.member("dora").texts) == ({1: "done"}, [])


def test_a_landing_has_the_rooms_present_worktree_files(room):
    room.set(worktree_files=".env")
    room.do(Land("dora"))
    room.settle(InspectWorktree, READY)
    assert room.settle(RunLanding, LANDED).files == ".env"


def test_one_lands_at_a_time_and_a_conflict_goes_back_to_its_author(room):
    for name in ("dora", "emil"):
        room.do(Land(name))
        room.settle(InspectWorktree, READY)
    assert [op.worktree.branch for _, op in room.enqueued(RunLanding)] == ["cosd/dora"]
    room.settle(RunLanding, LANDED)
    room.settle(RunLanding, Finding(LandingState.RETURNED, "It conflicts in: api.py", files=("api.py",)))
    assert "api.py" in room.member("emil").texts[0]


def test_a_landing_that_got_through_counts_even_if_it_was_cancelled_meanwhile(room):
    room.do(Land("dora"))
    room.settle(InspectWorktree, READY)
    room.do(CancelLanding("dora"))
    room.settle(RunLanding, LANDED)
    assert [each.state for each in LandingQueue.of(room.state).past] == ["landed"]


def test_only_the_coordinator_lands_anothers_branch_and_only_a_worktree_has_one(room):
    with refused("forbidden"):
        room.member("emil").does(Land("dora"))
    with refused("invalid", "--worktree"):
        room.do(Land("bill"))


def test_in_a_plan_a_dependent_waits_for_the_landing_which_needs_no_ask(room):
    steps = (
        StepSpec("api", assignee="dora", instruction="Write it."),
        StepSpec("docs", assignee="emil", instruction="Document it.", depends_on=("api",)),
    )
    room.do(CreatePlan("Ship", steps))
    room.member("dora").finishes("Written.")
    room.do(Review("api", "accept", revision=room.status.plan.revision))
    room.settle(InspectWorktree, READY)
    assert (room.asks, room.member("emil").texts) == ((), [])
    room.settle(RunLanding, LANDED)
    assert "Document it." in room.member("emil").texts[0]


def delegated_landing(room):
    room.say("ship paging")
    sent = room.member("ada").sends("dora", "page it, and land it")
    room.member("ada").finishes("Handed out.")
    room.member("dora").does(Land())
    room.member("dora").finishes("Paging is written.")
    room.settle(InspectWorktree, READY)
    assert room.member("ada").texts == [] and room.member("dora").view.waits_for == ("landing L1",)
    return sent


def test_a_workers_report_waits_for_its_landing_and_success_costs_it_no_turn(room):
    delegated_landing(room)
    room.answer("yes")
    room.settle(RunLanding, LANDED)
    (report,) = room.member("ada").texts
    assert "landed. main is at def456." in report and report.endswith("Paging is written.")
    assert room.member("dora").texts == []


def test_a_worker_that_gives_up_on_a_returned_landing_reports_that_to_its_delegator(room):
    delegated_landing(room)
    room.answer("yes")
    room.settle(RunLanding, Finding(LandingState.RETURNED, "It conflicts in: api.py"))
    assert room.member("ada").texts == []
    room.member("dora").finishes("I cannot resolve the conflict.")
    assert room.member("ada").texts == ["I cannot resolve the conflict."]


def test_a_plain_no_to_a_workers_landing_is_in_its_report(room):
    delegated_landing(room)
    room.answer("no")
    assert "cancelled. The owner said no." in room.member("ada").texts[0]


@pytest.mark.parametrize("is_running", [False, True])
def test_cancelling_a_delegation_takes_back_its_landing(room, is_running):
    sent = delegated_landing(room)
    if is_running:
        room.answer("yes")
    room.do(Withdraw(sent.id, stop=True))
    if is_running:
        room.settle(RunLanding, Finding(LandingState.RETURNED, "The check was ended."))
    assert ([each.state for each in LandingQueue.of(room.state).past], room.asks) == (["cancelled"], ())
    assert len(room.member("ada").texts) == 1 and room.member("dora").texts == []


def test_the_coordinators_work_continues_with_the_result_of_a_landing_that_it_asked_for(room):
    sent = room.say("land dora's branch")
    room.member("ada").does(Land("dora"))
    room.member("ada").finishes("Asked.")
    room.settle(InspectWorktree, READY)
    room.answer("yes")
    room.settle(RunLanding, LANDED)
    assert f"continues your work on {sent.id}" in room.member("ada").prompt


FIRST, SECOND = "a1" * 20, "b2" * 20


def at(commit):
    return Finding(LandingState.QUEUED, f"{commit[:7]} Add paging", commit)


def resolve(room, comment_id):
    room.do(Comment(id=comment_id, resolve=True))


def states(room):
    return [each.state for each in room.read(GetLandings())]


def test_a_yes_is_for_the_commit_that_was_shown_even_where_landings_are_free(room):
    room.set(landing="free")
    room.do(Land("dora", commit=FIRST[:7].upper()))
    room.settle(InspectWorktree, at(SECOND))
    (ask,) = room.asks
    assert f"at commit {SECOND[:12]}. You had allowed {FIRST[:7]}" in ask.text
    room.answer("yes")
    assert room.settle(RunLanding, LANDED).commit == SECOND
    room.do(Land("emil", commit=FIRST))
    room.settle(InspectWorktree, at(FIRST))
    assert states(room) == ["landed", "running"]


@pytest.mark.parametrize("op", [Land(override=True), Land(commit=FIRST)])
def test_a_member_neither_overrides_nor_names_a_commit(room, op):
    with refused("forbidden", "Only the owner"):
        room.member("dora").does(op)


@pytest.mark.parametrize(("tip", "state"), [(FIRST, "running"), (SECOND, "asked")])
def test_a_landing_goes_on_after_its_last_comment_and_new_commits_need_a_new_yes(room, tip, state):
    ids = [comment(room, "dora", text) for text in ("Round it.", "Name it well.")]
    room.do(Land("dora"))
    room.settle(InspectWorktree, at(FIRST))
    (ask,) = room.asks
    assert ask.kind == "landing-blocked" and all(each in ask.text for each in (FIRST[:12], "C2", "Round it."))
    resolve(room, ids[0])
    room.settle(InspectWorktree, at(FIRST))
    assert states(room) == ["blocked"]
    resolve(room, ids[1])
    assert room.asks == ()
    room.settle(InspectWorktree, at(tip))
    assert states(room) == [state]


@pytest.mark.parametrize("state", ["asked", "queued", "running"])
def test_a_late_comment_blocks_a_landing_too(room, state):
    if state == "queued":
        room.do(Land("emil"))
        room.settle(InspectWorktree, at(SECOND))
    room.member("dora").does(Land())
    room.settle(InspectWorktree, at(FIRST))
    if state != "asked":
        room.answer("yes")
    assert states(room)[-1] == state
    comment(room, "dora", "Round it.")
    if state == "running":
        room.settle(RunLanding, Finding(LandingState.CANCELLED, "It was cancelled."))
    assert (states(room)[-1], [ask.kind for ask in room.asks]) == ("blocked", ["landing-blocked"])
    resolve(room, "C1")
    room.settle(InspectWorktree, at(FIRST))
    assert states(room)[-1] == state


def test_a_run_that_was_halted_for_a_comment_runs_again_if_the_comment_has_gone(room):
    room.do(Land("dora"))
    room.settle(InspectWorktree, at(FIRST))
    resolve(room, comment(room, "dora", "Round it."))
    room.settle(RunLanding, Finding(LandingState.CANCELLED, "It was cancelled."))
    room.settle(InspectWorktree, at(FIRST))
    assert (states(room), room.asks) == (["running"], ())


def test_an_override_covers_only_the_comments_that_were_shown_and_the_landing_closes_them(room):
    comment(room, "dora", "Round it.")
    room.do(Land("dora", override=True))
    comment(room, "dora", "Name it well.")
    room.settle(InspectWorktree, at(FIRST))
    comment(room, "dora", "Test it.")
    room.answer("yes")
    room.settle(InspectWorktree, at(SECOND))
    assert states(room) == ["blocked"] and all(
        each in room.asks[0].text for each in ("Test it.", SECOND[:12])
    )
    room.answer("yes")
    assert len(threads(room)) == 3
    room.settle(RunLanding, LANDED)
    assert (states(room), threads(room)) == (["landed"], {})


def test_an_author_that_mends_and_lands_does_not_keep_its_reviewer_waiting(room):
    room.set(landing="free")
    room.say("@bill review dora")
    comment(room, "dora", "Round it.", "bill")
    room.member("bill").finishes("One remark.")
    room.member("dora").does(Land())
    room.member("dora").finishes("Rounded.")
    room.settle(InspectWorktree, at(FIRST))
    with refused("conflict", "goes on by itself"):
        room.member("dora").does(Land())
    room.member("bill").does(Comment(id="C1", resolve=True))
    room.member("bill").finishes("Good.")
    room.settle(InspectWorktree, at(FIRST))
    assert (states(room), room.member("bill").texts) == (["running"], [])


def test_a_reviewer_that_forgot_to_resolve_is_woken_once_when_that_blocks_a_landing(room):
    room.say("@bill review dora")
    comment(room, "dora", "Round it.", "bill")
    for name in ("bill", "dora", "bill"):
        room.member(name).finishes("Done.")
    comment(room, "dora", "The owner's own.")
    room.do(Land("dora"))
    room.settle(InspectWorktree, at(FIRST))
    (notice,) = room.member("bill").texts
    assert "C1 (bill, answered), written at cart.py:2" in notice and "C2" not in notice
    room.member("bill").finishes("I still object.")
    assert (states(room), room.member("bill").texts) == (["blocked"], [])


@pytest.mark.parametrize("op", [Comment(id="C1", resolve=True), Land("dora", override=True)])
def test_a_plans_step_waits_for_its_comments(room, op):
    room.do(CreatePlan("Ship", (StepSpec("api", assignee="dora", instruction="Write it."),)))
    room.member("dora").finishes("Written.")
    comment(room, "dora", "Round it.")
    room.do(Review("api", "accept", revision=room.status.plan.revision))
    room.settle(InspectWorktree, READY)
    assert states(room) == ["blocked"]
    room.do(op)
    room.settle(InspectWorktree, READY)
    room.settle(RunLanding, LANDED)
    assert ([step.state for step in room.status.plan.steps], room.asks) == (["accepted"], ())


def block(room, *writers):
    for writer in writers:
        comment(room, "dora", "Round it.", writer)
    room.do(Land("dora"))
    room.settle(InspectWorktree, at(FIRST))


def listed(room):
    (ask,) = room.asks
    return [line.split()[0] for line in ask.text.splitlines() if "written at" in line]


def test_the_ask_follows_the_open_comments_once_for_each_run_of_changes(room):
    room.say("@bill review dora")
    block(room, None, "bill", "bill", None)
    resolve(room, "C1")
    assert "C1" not in room.read(GetLandings())[0].text
    room.settle(InspectWorktree, at(FIRST))
    assert listed(room) == ["C2", "C3", "C4"]
    for each in ("C2", "C3"):
        room.member("bill").does(Comment(id=each, resolve=True))
    assert room.enqueued(InspectWorktree) == []
    room.member("bill").finishes("Fine.")
    room.settle(InspectWorktree, at(FIRST))
    assert listed(room) == ["C4"]
    for text in ("One.", "Two."):
        comment(room, "dora", text)
    assert room.enqueued(InspectWorktree) == []
    room.advance(QUIET_SECONDS)
    room.settle(InspectWorktree, Finding(LandingState.RETURNED, "These are not committed."))
    assert listed(room) == ["C4", "C5", "C6"]


def test_the_ask_is_replaced_after_the_authors_round_only_if_the_branch_has_moved(room):
    block(room, None)
    before = room.asks
    room.advance(QUIET_SECONDS)
    room.member("dora").finishes("No.")
    room.settle(InspectWorktree, at(FIRST))
    assert room.asks == before
    room.say("@dora do it")
    room.member("dora").finishes("Rounded.")
    room.restart()
    room.settle(InspectWorktree, at(SECOND))
    (ask,) = room.asks
    assert f"{SECOND[:7]} Add paging" in ask.text and FIRST[:7] not in ask.text
    room.answer("yes")
    assert room.settle(RunLanding, LANDED).commit == SECOND


def test_a_blocked_landing_goes_back_to_an_author_that_leaves_work_uncommitted(room):
    block(room, None)
    room.advance(QUIET_SECONDS)
    room.member("dora").finishes("Rounded.")
    for _ in range(2):
        room.settle(InspectWorktree, Finding(LandingState.RETURNED, "These are not committed."))
    assert (states(room), room.asks) == (["returned"], ()) and "not committed" in room.member("dora").texts[0]


def test_a_recheck_that_ends_after_a_yes_does_not_change_the_commit_that_lands(room):
    block(room, None, None)
    resolve(room, "C1")
    room.answer("yes")
    room.settle(InspectWorktree, at(SECOND))
    assert (room.asks, room.settle(RunLanding, LANDED).commit) == ((), FIRST)


def test_the_owner_overrides_and_cancels_a_landing_by_its_id(room):
    block(room, None)
    with refused("invalid", "name its member, dora"):
        room.do(Land("L1"))
    room.do(Land("l1", override=True))
    room.settle(InspectWorktree, at(FIRST))
    room.do(Land("emil"))
    room.do(CancelLanding("L2"))
    assert states(room) == ["cancelled", "running"]
    with refused("conflict", "L2 has ended already"):
        room.do(CancelLanding("L2"))
    with refused("not-found", "No open landing has the id L3"):
        room.do(CancelLanding("L3"))
