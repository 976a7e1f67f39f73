import pytest

from cosd.protocol import shapes
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops import plans as ops
from cosd.protocol.ops.control import Pause, Resume, StopTask
from cosd.protocol.ops.internal import RunCheck
from cosd.protocol.ops.roster import Remove, Restore
from cosd.protocol.plans import Budget, CheckResult, StepSpec
from cosd.rules.room.features.plan.state import RoomPlans
from support.refusals import refused

API = {"id": "api", "assignee": "bill", "instruction": "Write the API.", "criteria": ["It pages."]}
DOCS = {"id": "docs", "assignee": "cleo", "instruction": "Document it.", "depends_on": ["api"]}


def create(*steps, **budget):
    return shapes.convert({"title": "Ship", "steps": list(steps), "budget": budget}, ops.CreatePlan)


def states(room):
    return {step.id: step.state for step in room.status.plan.steps}


def review(room, step, verdict="accept", reason=""):
    return room.member("ada").does(ops.Review(step, verdict, reason, room.status.plan.revision))


def test_a_coordinators_plan_starts_with_one_ask_that_shows_all_that_a_yes_covers(room):
    room.say("plan it")
    room.member("ada").does(create(API | {"check": "make test"}, DOCS))
    (ask,) = room.asks
    for words in ("api, by bill", "check: make test", "docs, by cleo, after api", "6 attempts in all"):
        assert words in ask.text
    assert room.member("bill").texts == []
    room.answer("yes")
    assert (states(room), room.asks) == ({"api": "running", "docs": "pending"}, ())


def test_a_draft_that_changes_gets_a_new_ask_so_the_old_yes_starts_nothing(room):
    room.say("plan it")
    draft = room.member("ada").does(create(API))
    (old,) = room.asks
    room.member("ada").does(ops.ExtendPlan(draft.revision, (StepSpec("x", "X", "bill", check="rm -r ."),)))
    with refused("ask-closed"):
        room.answer("yes", old)
    assert "rm -r ." in room.asks[0].text


def test_a_check_added_later_by_the_coordinator_waits_for_the_owner(room):
    plan = room.do(create(API))
    room.member("ada").does(ops.ExtendPlan(plan.revision, (StepSpec("x", "X", "cleo", check="make"),)))
    assert room.member("cleo").texts == []
    room.answer("yes")
    assert states(room)["x"] == "running"


def test_a_review_before_the_workers_round_ends_is_refused_and_the_slot_and_dependents_stay(room):
    room.do(create(API, DOCS, API | {"id": "more"}))
    room.member("bill").does(ops.Submit("Done.", references=("api.py:10",)))
    with refused("conflict", "bill's round has not ended"):
        review(room, "api")
    assert states(room) == {"api": "submitted", "docs": "pending", "more": "pending"}
    room.member("bill").finishes("not the evidence")
    assert states(room) == {"api": "submitted", "docs": "pending", "more": "running"}
    assert room.member("ada").texts == ["Done.\nReferences:\n- api.py:10\n\nIts criteria:\n- It pages."]
    review(room, "api")
    assert "api, by bill: Done." in room.member("cleo").texts[0]


def test_the_owner_pauses_with_a_stale_revision_and_the_coordinator_cannot(room):
    stale, ada = room.do(create(API, DOCS)).revision - 1, room.member("ada")
    with refused("stale", "send it again"):
        ada.does(ops.Control("pause", revision=stale))
    paused = room.do(ops.Control("pause", revision=stale))
    with refused("forbidden", "Only the owner"):
        ada.does(ops.Control("resume", revision=paused.revision))
    room.member("bill").finishes("Done.")
    review(room, "api")
    assert (paused.state, states(room)["docs"]) == ("paused", "pending")
    room.do(ops.Control("resume"))
    assert states(room)["docs"] == "running"


def test_a_rework_and_a_failed_check_each_reach_the_next_attempt(room):
    bill = room.member("bill")
    room.do(create(API | {"check": "make test"}))
    bill.finishes("First.")
    assert room.settle(RunCheck, CheckResult(False, "2 failed")).cwd == "/project"
    assert ("The check `make test` failed:\n2 failed" in bill.texts[0], room.member("ada").texts) == (
        True,
        [],
    )
    bill.finishes("Second.")
    room.settle(RunCheck, CheckResult(True, ""))
    assert "Earlier, in attempt 1 (rejected): First." in room.member("ada").texts[0]
    review(room, "api", "rework", "Name it better.")
    assert "This is attempt 3. ada sent the last one back." in bill.texts[0]
    assert bill.texts[0].endswith("\n\nFeedback: Name it better.")


def test_a_plan_completes_when_all_is_accepted_and_its_coordinator_is_done(room):
    room.do(create(API))
    room.member("bill").finishes("Done.")
    review(room, "api")
    room.member("ada").finishes("All good.")
    room.member("ada").finishes("The API is written.")
    assert (RoomPlans.of(room.state).latest.state, room.tasks, room.asks) == ("completed", {1: "done"}, ())


def test_nobody_accepts_their_own_work_and_a_worker_may_only_submit_its_own(room):
    ada, bill = room.member("ada"), room.member("bill")
    plan = room.do(create(API | {"id": "own", "assignee": "ada"}, API))
    with refused("forbidden", "Yours is api"):
        bill.does(ops.Submit("Done.", step="own"))
    with refused("forbidden", "A worker may only"):
        bill.does(ops.Control("cancel", revision=plan.revision))
    with refused("forbidden", "Only the owner raises"):
        ada.does(ops.ChangeBudget(Budget(attempts=99), plan.revision))
    ada.finishes("Mine.")
    with refused("forbidden", "your own work"):
        review(room, "own")
    room.answer("yes")
    assert states(room)["own"] == "accepted"


def test_a_review_that_the_coordinator_leaves_undone_goes_to_the_owner(room):
    room.do(create(API))
    room.member("bill").finishes("Done.")
    assert room.asks == ()
    room.member("ada").finishes("I forgot.")
    assert [ask.kind for ask in room.asks] == ["plan-review"]
    room.answer("no add tests")
    assert "Feedback: add tests" in room.member("bill").texts[0]


@pytest.mark.parametrize("budget", [{"attempts_per_step": 2}, {"attempts": 2}])
def test_spent_attempts_pause_the_plan_and_ask(room, budget):
    bill = room.member("bill")
    room.do(create(API | {"check": "false"}, **budget))
    for _ in range(2):
        bill.finishes("Done.")
        room.settle(RunCheck, CheckResult(False, "no"))
    assert (room.status.plan.state, room.asks[0].kind, bill.texts) == ("paused", "plan-budget", [])
    room.answer("yes")
    assert "This is attempt 3." in bill.texts[0]


def test_active_time_leaves_out_pauses_and_sleep(room):
    room.do(create(API, active_minutes=10))
    room.advance(540)
    room.advance(9000, asleep=True)
    room.do(Pause())
    room.advance(9000)
    room.do(Resume())
    room.advance(59)
    assert room.asks == ()
    room.advance(1)
    assert "has used its 10 minutes" in room.asks[0].text


def test_parallel_attempts_keep_to_the_budget(room):
    room.do(create(API, API | {"id": "ui", "assignee": "cleo"}, parallel=1))
    assert states(room) == {"api": "running", "ui": "pending"}


def test_a_missing_assignee_pauses_the_plan_until_it_is_back(room):
    room.do(create(API, DOCS))
    room.do(Remove("cleo"))
    room.member("bill").finishes("Done.")
    review(room, "api")
    assert "cleo, who has left" in room.asks[0].text
    room.do(Restore("cleo"))
    assert (states(room)["docs"], room.asks) == ("running", ())


def test_a_failed_attempt_is_reported_and_never_retried_by_itself(room):
    room.do(create(API))
    room.member("bill").fails("out of quota")
    assert (states(room), room.member("ada").texts) == ({"api": "failed"}, ["out of quota"])
    room.member("ada").does(ops.Retry("api", "cleo", revision=room.status.plan.revision))
    assert "Write the API." in room.member("cleo").texts[0]


def test_an_uncertain_attempt_waits_for_the_owner_even_after_a_new_message(room):
    bill = room.member("bill")
    room.do(create(API))
    bill.crashes()
    room.say("@bill hello?")
    assert (bill.texts, room.status.plan.steps[0].attempts[0].state) == ([], "uncertain")
    room.do(ops.Reconcile("api", "done"))
    assert (states(room), bill.texts) == ({"api": "submitted"}, ["hello?"])


def test_a_check_that_a_crash_left_without_a_result_is_not_run_again_unasked(room):
    room.do(create(API | {"check": "deploy"}))
    room.member("bill").finishes("Done.")
    room.settle(RunCheck, CosdError(Code.UNCERTAIN, "It was ended."))
    assert (room.enqueued(RunCheck), room.asks[0].kind) == ([], "plan-step")
    room.answer("yes")
    assert len(room.enqueued(RunCheck)) == 1


def test_stopping_its_task_cancels_the_plan(room):
    room.do(create(API, DOCS))
    room.do(StopTask(1))
    room.member("bill").finishes(outcome="cancelled")
    assert (RoomPlans.of(room.state).latest.state, room.member("ada").texts, room.tasks) == (
        "cancelled",
        [],
        {1: "stopped"},
    )


def test_a_step_that_depends_on_a_group_waits_for_all_of_it(room):
    inside = [API | {"parent": "core"}, API | {"id": "db", "parent": "core"}]
    room.do(create(DOCS | {"depends_on": ["CORE"]}, {"id": "core"}, *inside))
    assert [(step.id, step.waits_for) for step in room.status.plan.steps][:2] == [
        ("docs", "api, db"),
        ("core", ""),
    ]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([], "steps is empty"),
        ([API, API | {"id": "API"}], "steps[2].id"),
        ([API | {"assignee": "bil"}], "Members: ada, bill, cleo"),
        ([DOCS], 'steps[1].depends_on names "api"'),
        ([API | {"depends_on": ["docs"]}, DOCS], "goes round in a circle"),
        ([{"id": "g"}, API | {"parent": "g", "depends_on": ["g"]}], "goes round in a circle"),
        ([{"id": "g", "parent": "h"}, {"id": "h", "parent": "g"}], "parent goes round"),
        ([{"id": "lone"}], "steps[1].assignee is missing"),
        ([API, DOCS | {"parent": "api"}], "is no group"),
        ([API | {"reviewer": "rita"}], 'steps[1].reviewer is "rita", who is not in this room'),
        ([API | {"reviewer": "@Bill"}], "steps[1].reviewer is its assignee"),
        ([{"id": "g", "reviewer": "cleo"}, API | {"parent": "g"}], "steps[1] is a group"),
    ],
)
def test_a_wrong_plan_names_the_key(room, steps, words):
    with refused("invalid", words):
        room.do(create(*steps))


def test_a_room_has_one_unfinished_plan_of_at_most_200_steps(room):
    chain = [API | {"id": f"s{n}", "depends_on": [f"s{n - 1}"] if n else []} for n in range(201)]
    with refused("too-large", "200 steps"):
        room.do(create(*chain))
    room.do(create(*chain[:200]))
    with refused("conflict", "Extend it, or cancel it"):
        room.do(create(API))


def test_a_plan_is_complete_only_when_every_step_is_accepted(room):
    plan = room.do(create(API))
    with refused("conflict"):
        room.do(ops.Control("complete", revision=plan.revision))
    room.member("bill").finishes("Done.")
    room.do(ops.Control("pause"))
    room.do(ops.Review("api", "accept"))
    assert room.do(ops.Control("complete")).state == "completed"


def test_a_checks_verdict_names_its_commit_and_what_it_could_not_ensure(room):
    bill = room.member("bill")
    room.do(create(API | {"check": "make test"}))
    bill.finishes("First.")
    room.settle(RunCheck, CheckResult(False, "2 failed", "a" * 40, advice="Set it up."))
    assert f"failed on commit {'a' * 12}:\n2 failed\nSet it up." in bill.texts[0]
    bill.finishes("Second.")
    room.settle(RunCheck, CheckResult(True, "", "b" * 40, True, ("PATH has a stale tool.",)))
    verdict = f"passed on commit {'b' * 12} with uncommitted changes: make test\n\nPATH has a stale tool."
    assert verdict in room.member("ada").texts[0]
