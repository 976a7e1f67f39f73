"""Caps, usage limits, and moving work away from one."""

from cosd.protocol.ops.bridges import Spend
from cosd.protocol.ops.fleet import MoveWork, SetCap
from cosd.protocol.values import Limit, Usage
from cosd.rules.room.features.budgets import spending
from support.refusals import refused


def spends(member, **usage):
    member.bridge_says(Spend(member.state.round.id, Usage(**usage)))


def hits_limit(room, name, seconds=None):
    limit = Limit("Usage limit reached.", seconds and room.now.wall + seconds)
    room.member(name).finishes(outcome="failed", error="429", limit=limit)


def test_what_is_not_reported_is_unknown_and_a_cap_names_who_reports_nothing(room):
    room.say("@ada @bill work")
    room.member("ada").finishes(usage=Usage(10, 5))
    room.member("bill").finishes()
    used = spending.used(room.state, 1, room.now)
    assert (used.tokens, used.usage.cost_usd, used.rounds, used.rounds_with_tokens) == (15, None, 2, 1)
    assert room.do(SetCap(usd=1, tokens=99)).unmeasured == {
        "usd": ("ada", "bill", "cleo"),
        "tokens": ("bill", "cleo"),
    }


def test_a_cap_interrupts_the_round_that_crosses_it_holds_the_rest_and_a_yes_goes_on(room):
    ada = room.member("ada")
    room.do(SetCap(usd=2))
    room.say("build it")
    spends(ada, cost_usd=1.5)
    assert not ada.orders.cancel
    spends(ada, cost_usd=2.5)
    assert ada.orders.cancel
    ada.finishes("half", "cancelled", usage=Usage(cost_usd=2.5))
    room.say("@bill and this")
    (ask,) = room.asks
    assert (ask.kind, ask.labels[0], ada.texts, room.member("bill").texts) == (
        "budget",
        "raise it to $3.75",
        [],
        [],
    )
    room.answer("yes")
    assert (ada.texts, ada.orders.round.resumed) == (["build it"], True)
    assert room.member("bill").texts == ["and this"]


def test_a_tasks_cap_on_time_counts_its_rounds_together_and_leaves_other_tasks_alone(room):
    room.say("@ada @bill work")
    room.say("@cleo other work")
    room.do(SetCap(task=1, minutes=10))
    room.advance(3600, asleep=True)
    room.advance(299)
    assert room.asks == ()
    room.advance(2)
    assert [room.member(name).orders.cancel for name in ("ada", "bill", "cleo")] == [True, True, False]
    for name in ("ada", "bill"):
        room.member(name).finishes(outcome="cancelled")
    room.answer("no")
    assert room.tasks == {1: "stopped", 2: "running"}


def test_limited_members_keep_their_work_and_resume_one_after_another(room):
    message = room.say("@ada @bill work").id
    for name in ("ada", "bill"):
        hits_limit(room, name, 3600)
    assert (room.endings(message), room.member("ada").view.limit.resets_at) == ([], room.now.wall + 3600)
    room.advance(3599)
    assert not room.state.members[room.member("ada").id].round
    began = {}
    for second in range(100):
        room.advance(1)
        began |= {name: second for name in ("ada", "bill") if name not in began and room.member(name).texts}
    assert began["bill"] - began["ada"] == 30
    for name in ("ada", "bill"):
        room.member(name).finishes("done")
    assert (room.asks, room.tasks) == ((), {1: "done"})


def test_the_owner_hears_of_a_limit_once_however_often_it_is_tried(room):
    room.say("work")
    hits_limit(room, "ada")
    room.answer("no")
    for minutes in (1, 2, 5):
        room.advance(minutes * 60)
        assert room.member("ada").texts == []
        room.advance(31)
        hits_limit(room, "ada")
    assert room.asks == ()


def test_moved_work_is_never_with_both(room):
    first, second = room.say("first").id, room.say("second").id
    assert not room.do(MoveWork("ada", "bill")).done
    assert (room.member("ada").orders.cancel, room.member("bill").texts) == (True, [])
    room.member("ada").finishes(outcome="cancelled")
    assert (room.member("ada").texts, room.member("bill").texts) == ([], ["first"])
    assert "may have done part" in room.member("bill").prompt
    for _ in range(2):
        room.member("bill").finishes("done")
    assert [room.endings(each) for each in (first, second)] == [[("bill", "done")]] * 2
    with refused("conflict", "no open work"):
        room.do(MoveWork("ada", "bill"))


def test_work_that_finishes_while_it_is_being_moved_does_not_run_again(room):
    message = room.say("first").id
    room.do(MoveWork("ada", "bill"))
    room.member("ada").finishes("done after all")
    assert (room.endings(message), room.member("bill").texts) == ([("ada", "done")], [])


def test_the_ask_about_a_limit_closes_when_the_work_is_moved_away(room):
    room.say("@bill work")
    hits_limit(room, "bill", 3600)
    assert [ask.kind for ask in room.asks] == ["limited"]
    room.do(MoveWork("bill", "cleo"))
    assert (room.asks, room.member("cleo").texts) == ((), ["work"])
    assert room.member("bill").view.limit
