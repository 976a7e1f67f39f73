import pytest

from cosd.protocol import limits
from cosd.protocol.events import room as events
from cosd.protocol.ops.bridges import Finish, Steered
from cosd.protocol.ops.messages import Cancel, Say
from cosd.protocol.ops.roster import Update
from cosd.protocol.values import RoundResult
from cosd.rules.room.core.deliveries.mentions import split_mentions
from cosd.rules.room.core.deliveries.rounds import CANCEL_SECONDS
from support.refusals import refused
from support.simulation import Simulation


@pytest.mark.parametrize(
    ("typed", "names", "text"),
    [
        ("hello", [], "hello"),
        ("@ada, hello @bill", ["ada"], "hello @bill"),
        ("@ada: @bill hello", ["ada", "bill"], "hello"),
        ("@ada,@bill hello", ["ada", "bill"], "hello"),
        ("  @ada @ada hello", ["ada"], "hello"),
        ("@ada\n    indented", ["ada"], "    indented"),
        ("@小明：你好", ["小明"], "你好"),
        ("@a:b hello", ["a:b"], "hello"),
        ("@ hello", [], "@ hello"),
        ("#1 @ada @bill hi", ["ada", "bill"], "#1 hi"),
        ("#1: @all, hi", ["all"], "#1: hi"),
        ("#512 @property is slow", [], "#512 @property is slow"),
        ("#1 ask @ada", [], "#1 ask @ada"),
    ],
)
def test_leading_names_are_recipients_and_later_ones_are_prose(typed, names, text):
    assert split_mentions(typed, {"ada", "bill", "小明", "a:b"}) == (names, text)


def test_an_unaddressed_message_goes_to_the_coordinator(room):
    assert [(d.member, d.state) for d in room.say("hello").deliveries] == [("ada", "running")]


def test_all_means_everyone_and_they_run_in_parallel(room):
    room.say("@all hello")
    assert [room.member(name).texts for name in ("ada", "bill", "cleo")] == [["hello"]] * 3


def test_an_unknown_name_refuses_the_whole_message_and_lists_the_members(room):
    with refused("not-found", 'No member is called "bil" in this room. Members: ada, bill, cleo.'):
        room.say("@ada @bil hello")


@pytest.mark.parametrize("text", ["", "  \n", "@ada", "@ada: "])
def test_an_empty_message_is_refused(room, text):
    with refused("invalid", "empty"):
        room.say(text)


def test_the_limit_on_text_counts_bytes(room):
    room.say("é" * (limits.TEXT_BYTES // 2))
    with refused("too-large", "1,048,577 bytes"):
        room.say("é" * (limits.TEXT_BYTES // 2) + "x")


def test_an_empty_room_says_how_to_fill_it():
    with refused("not-found", "cos invite"):
        Simulation().say("hello")


def test_a_member_runs_one_round_at_a_time_in_order(room):
    ada = room.member("ada")
    states = [room.say(text).deliveries[0].state for text in ("one", "two", "three")]
    assert states == ["running", "queued", "queued"]
    for text in ("one", "two", "three"):
        assert ada.texts == [text]
        ada.finishes()
    assert room.tasks == {1: "done", 2: "done", 3: "done"}


def test_a_delegation_inherits_the_task_and_comes_back_as_one_report(room):
    ada, bill = room.member("ada"), room.member("bill")
    room.say("first")
    sent = ada.sends("bill", "review this", note="then merge")
    ada.finishes("asked")
    assert (sent.task, room.tasks, ada.view.waits_for) == (1, {1: "running"}, ("bill",))
    bill.finishes("looks good, @cleo")
    (report,) = ada.letters
    assert (report.kind, report.text, report.in_reply_to, report.note) == (
        "report",
        "looks good, @cleo",
        sent.id,
        "then merge",
    )
    assert [event.message.hop for event in room.events(events.MessageSent)] == [1, 2, 3]
    ada.finishes("merged")
    assert (room.tasks, bill.letters, room.member("cleo").letters) == ({1: "done"}, (), ())


def test_a_notification_gets_a_round_and_no_report(room):
    room.say("go")
    room.member("ada").sends("bill", "for your information", kind="notify")
    room.member("ada").finishes()
    room.member("bill").finishes("noted")
    assert (room.member("ada").letters, room.tasks) == ((), {1: "done"})


def test_a_failure_is_reported_with_its_reason_and_not_retried(room):
    ada, bill = room.member("ada"), room.member("bill")
    room.say("go")
    ada.sends("bill", "build")
    ada.finishes()
    bill.fails("the compiler is missing")
    assert [(letter.outcome, letter.text) for letter in ada.letters] == [
        ("failed", "the compiler is missing")
    ]
    ada.finishes()
    assert (bill.letters, room.tasks) == ((), {1: "failed"})


@pytest.mark.parametrize(
    ("member", "code"), [("ada", "invalid"), ("owner", "invalid"), ("nobody", "not-found")]
)
def test_a_member_writes_only_to_other_members(room, member, code):
    with refused(code):
        room.member("ada").sends(member, "hello")


def test_only_the_coordinator_files_a_message_under_another_task(room):
    room.say("@ada one")
    room.say("@bill two")
    assert room.member("ada").sends("cleo", "more", task=2).task == 2
    with refused("forbidden", "coordinator"):
        room.member("bill").sends("cleo", "more", task=1)
    with refused("not-found", "1 to 2"):
        room.member("ada").sends("cleo", "more", task=3)


def test_queued_work_follows_a_rename(room):
    room.say("@bill one")
    room.say("@bill two")
    room.do(Update("bill", name="will"))
    room.member("will").finishes()
    assert room.member("will").texts == ["two"]


def test_cancel_ends_the_round_once_keeps_its_output_and_lets_the_queue_go_on(room):
    ada, first = room.member("ada"), room.say("one")
    room.say("two")
    cancelled = room.do(Cancel("ada"))
    assert ada.orders.cancel
    ada.finishes("half", "cancelled")
    ada.bridge_says(Finish(RoundResult(cancelled.round, "failed", error="killed")))
    assert room.endings(first.id) == [("ada", "cancelled")]
    assert [(e.text, e.outcome) for e in room.log() if e.kind == "reply"] == [("half", "cancelled")]
    with refused("stale"):
        room.do(Cancel("ada", cancelled.round))
    assert (ada.texts, ada.orders.cancel) == (["two"], False)


def test_an_agent_that_ignores_a_cancel_is_stopped_but_not_for_the_laptops_sleep(room):
    sent = room.say("go")
    room.do(Cancel("ada"))
    room.advance(3600, asleep=True)
    assert room.endings(sent.id) == []
    room.advance(CANCEL_SECONDS)
    assert room.endings(sent.id) == [("ada", "cancelled")]


def test_now_cancels_the_round_and_runs_next_where_the_agent_cannot_be_steered(room):
    room.say("one")
    room.say("two")
    assert room.say("stop that", now=True).deliveries[0].state == "interrupting"
    room.member("ada").finishes("", "cancelled")
    assert room.member("ada").texts == ["stop that"]


@pytest.mark.parametrize("taken", [True, False])
def test_now_steers_the_round_where_it_can(room, taken):
    ada, room.steering = room.member("ada"), True
    ada.attaches()
    room.say("one")
    steer = room.say("the other way", now=True)
    assert (steer.deliveries[0].state, [s.id for s in ada.orders.steers]) == ("steering", [steer.id])
    ada.bridge_says(Steered(ada.state.round.id, steer.id, taken))
    assert ada.orders.cancel is not taken
    ada.finishes("turned")
    assert (room.endings(steer.id), ada.texts) == (
        ([("ada", "done")], []) if taken else ([], ["the other way"])
    )


def test_a_member_may_not_interrupt(room):
    with refused("forbidden", "you sent a member's token"):
        room.member("bill").does(Say("@ada stop", now=True))


def test_a_tasks_number_may_come_before_the_recipient(room):
    room.say("build it")
    receipt = room.say("#1 @bill hi")
    assert (receipt.task, room.member("bill").texts) == (1, ["#1 hi"])
