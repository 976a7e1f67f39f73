import msgspec
import pytest

from cosd.protocol.events.room import MessageSent
from cosd.protocol.fleet import Cap
from cosd.protocol.ops.control import StopTask
from cosd.protocol.ops.fleet import GetUsage, GetWorktrees, SetCap
from cosd.protocol.ops.internal import Revise
from cosd.protocol.ops.messages import GetLog, GetProgress
from cosd.protocol.ops.roster import GetMember, Remove, Restore
from cosd.protocol.values import Usage
from cosd.rules.room.core.model.room_state import FINISHED_TASKS_KEPT
from support.refusals import refused

A_DOLLAR = Usage(cost_usd=1)


def later_tasks(room, name="bill", count=FINISHED_TASKS_KEPT + 5):
    for _ in range(count):
        room.say(f"@{name} something else")
        room.member(name).finishes("done")


def comes_and_goes(room, name, tasks=1, **details):
    invited = room.invite(name, **details)
    later_tasks(room, name, tasks)
    room.do(Remove(name))
    return invited


def test_ten_times_the_history_leaves_a_state_of_the_same_size(room):
    sizes = []
    for number in range(1, 101):
        comes_and_goes(room, f"worker-{number}", tasks=11)
        if number in (10, 100):
            sizes.append(len(msgspec.json.encode(room.state)))
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.parametrize("ending", ["failed", "stopped", "done"])
def test_an_old_task_keeps_its_status(room, ending):
    room.say("@ada the first")
    if ending == "stopped":
        room.do(StopTask(1))
    room.member("ada").finishes("the reply", "failed" if ending == "failed" else "done")
    before = room.read(GetProgress(1))
    assert before.status == ending
    later_tasks(room)
    assert room.read(GetProgress(1)) == before


def test_an_old_task_keeps_its_title_usage_and_words_when_a_message_names_it(room):
    room.say("@ada build the parser")
    room.member("ada").finishes("built", usage=A_DOLLAR)
    later_tasks(room)
    room.say("@bill and test it", task=1)
    assert "build the parser" in room.member("bill").prompt
    room.member("bill").finishes("tested", usage=A_DOLLAR)
    task = room.read(GetUsage()).tasks[0]
    assert (task.number, task.title, task.used.usage.cost_usd) == (1, "build the parser", 2)


def test_the_usage_of_an_old_task_can_be_read(room):
    room.say("@ada build the parser")
    room.member("ada").finishes("built", usage=A_DOLLAR)
    later_tasks(room)
    (task,) = room.read(GetUsage(task=1)).tasks
    assert (task.title, task.used.usage.cost_usd) == ("build the parser", 1)
    with refused("not-found", "no task 999"):
        room.read(GetUsage(task=999))


def test_the_cap_of_an_old_task_holds_for_new_work(room):
    room.say("@ada build the parser")
    room.do(SetCap(usd=1.5, task=1))
    room.member("ada").finishes("built", usage=A_DOLLAR)
    later_tasks(room)
    assert room.status.caps == ()
    room.say("@ada and test it", task=1)
    room.member("ada").finishes("tested", usage=A_DOLLAR)
    room.say("@ada and ship it", task=1)
    assert room.member("ada").state.round is None
    assert [ask.kind for ask in room.asks] == ["budget"]


def test_the_cap_of_an_old_task_can_be_changed(room):
    room.say("@ada build the parser")
    room.do(SetCap(usd=5, task=1))
    room.member("ada").finishes("built")
    later_tasks(room)
    assert room.do(SetCap(tokens=1000, task=1)).cap == Cap(5, 1000)


def test_a_member_may_do_no_more_for_a_task_that_was_stopped_long_ago(room):
    room.say("@ada the first")
    room.do(StopTask(1))
    room.member("ada").finishes(outcome="cancelled")
    later_tasks(room)
    with refused("conflict", "stopped task 1"):
        room.member("ada").sends("bill", "carry on")


def test_a_message_that_was_edited_long_ago_is_not_edited_again(room):
    sent = [room.say("@ada the first")]
    for number in range(250):
        original = room.events(MessageSent)[-1].message
        sent.append(room.do(Revise(original, f"version {number}")))
    with refused("conflict", f"already edited into {sent[1].id}"):
        room.do(Revise(room.events(MessageSent)[0].message, "again"))


def test_a_member_that_was_removed_long_ago_is_listed_and_comes_back_as_it_was(room):
    first = comes_and_goes(room, "dora", tasks=3, worktree=True, role="tester")
    removed = room.read(GetMember(first.id))
    for number in range(30):
        comes_and_goes(room, f"worker-{number}")
    assert room.read(GetMember(first.id)) == removed
    assert room.read(GetUsage()).members["dora"].rounds == 3
    assert [(each.name, each.removed) for each in room.read(GetWorktrees())] == [("dora", True)]
    assert [each.kind for each in room.read(GetLog(member="dora")).entries].count("reply") == 3
    back = room.do(Restore("dora"))
    assert (back.id, back.role, back.rounds, back.worktree) == (first.id, "tester", 3, removed.worktree)
    assert not back.removed and not room.read(GetWorktrees())[0].removed
    assert room.read(GetUsage()).members["dora"].rounds == 3


def test_a_restored_member_still_expects_the_reports_on_its_open_delegations(room):
    room.invite("dora")
    later_tasks(room, "dora", 1)
    room.member("dora").sends("bill", "review this")
    room.do(Remove("dora"))
    assert room.do(Restore("dora")).waits_for == ("bill",)
    room.member("bill").finishes("fine")
    assert room.member("dora").view.waits_for == ()
