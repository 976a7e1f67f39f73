"""A failure is seen, and can be retried."""

import pytest
from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.ops import control
from cosd.protocol.ops.bridges import ReportRetrying
from cosd.protocol.ops.internal import AddMember, ReportMissing
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Remove, Restore, Update
from cosd.protocol.values import Cause, Fault
from cosd.rules.room.core.deliveries import failures, outages
from support.simulation import LAUNCH
from support.streams import DAEMON

LOGIN, BUSY = Fault("login", "Run `agent login`."), Fault("transient")


def refuse(member, fault, error):
    member.finishes(outcome="failed", error=error, fault=fault)


@pytest.fixture
def failed(room):
    sent = room.say("@bill count them")
    room.member("bill").fails("It exited with status 3.")
    return sent


def test_a_failure_that_nobody_awaits_is_an_ask_and_its_task_is_failed(room, failed):
    (ask,) = room.asks
    assert (ask.kind, ask.topic, ask.task) == ("interrupted", "failure", 1)
    assert ask.options == ("retry", "give-ada", "give-cleo", "dismiss")
    assert "count them" in ask.text and "status 3" in ask.text
    assert (room.tasks, room.member("bill").view.state) == ({1: "failed"}, "you")


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ("retry", "bill"),
        ("yes", "bill"),
        ("give-cleo", "cleo"),
        ("Give to @Ada", "ada"),
        ("give dora", "dora"),
    ],
)
def test_a_retry_is_a_new_delivery_under_the_same_task(room, failed, answer, name):
    room.invite("dora")
    room.restart()
    room.answer(answer)
    member = room.member(name)
    (letter,) = member.letters
    assert (letter.id != failed.id, letter.sender, letter.text, letter.task) == (
        True,
        "owner",
        "count them",
        1,
    )
    assert f"repeats {failed.id}" in member.prompt and member.prompt.count("count them") == 1
    member.finishes("Seven.")
    assert (room.endings(failed.id), room.tasks, room.asks) == ([("bill", "failed")], {1: "done"}, ())


@pytest.mark.parametrize(
    "settle",
    [
        lambda room: room.answer("dismiss"),
        lambda room: room.answer("no never mind"),
        lambda room: room.do(control.CloseRoom()),
    ],
)
def test_once_it_is_dismissed_nothing_says_that_it_needs_the_owner(room, failed, settle):
    settle(room)
    assert (room.asks, room.tasks) == ((), {1: "failed"})
    assert "you" not in [member.state for member in room.status.members]


def test_the_ask_stays_while_the_member_works_on_but_goes_if_the_owner_moves_on(room, failed):
    room.say("@bill something else")
    assert (len(room.asks), room.member("bill").view.state) == (1, "active")
    room.say("@bill count only the red ones", task=1)
    assert room.asks == ()


def test_an_answer_that_cannot_be_carried_out_leaves_the_ask_open(room, failed):
    room.do(Remove("bill"))
    with pytest.raises(CosdError, match="cos restore bill"):
        room.answer("retry")
    with pytest.raises(CosdError, match="Members: ada, cleo"):
        room.answer("give nobody")
    room.answer("give cleo")
    assert room.member("cleo").texts == ["count them"]


def test_an_ask_offers_only_the_members_that_are_in_the_room(room, failed):
    code = room.asks[0].code
    for change, options in [
        (Remove("bill"), ("give-ada", "give-cleo", "dismiss")),
        (Update("cleo", name="dora"), ("give-ada", "give-dora", "dismiss")),
        (Remove("dora"), ("give-ada", "dismiss")),
        (Restore("bill"), ("retry", "give-ada", "dismiss")),
    ]:
        room.do(change)
        room.restart()
        assert [(ask.code, ask.options) for ask in room.asks] == [(code, options)]
    room.answer("retry")
    assert room.member("bill").texts == ["count them"]


def test_a_removed_member_does_not_hold_up_the_retry_of_a_shared_ask(room):
    for name in ("ada", "bill"):
        room.say(f"@{name} for {name}")
        refuse(room.member(name), LOGIN, "401")
    room.do(Remove("bill"))
    room.answer("retry")
    (ask,) = room.asks
    assert room.member("ada").texts == ["for ada"] and "for bill" in ask.text and "retry" not in ask.options


@pytest.mark.parametrize("at_start", [True, False])
def test_a_lost_key_is_one_ask_and_giving_it_back_sends_the_work_again(room, at_start):
    room.do(AddMember("claude", replace(LAUNCH, agent="claude")))
    claude = room.member("claude")
    names = ("EDITOR", "GITHUB_TOKEN", "ANTHROPIC_API_KEY")
    for text in ("one", "two"):
        room.say(f"@claude {text}")
        room.do(ReportMissing(claude.id, names), DAEMON)
        if text == "one":
            assert room.asks[0].text.endswith("ANTHROPIC_API_KEY, GITHUB_TOKEN, EDITOR.")
        if at_start:
            claude.ends(Cause.FAILED, "It said: Authentication required. To log in, use /login.")
        else:
            refuse(claude, Fault("login", "To log in, use /login."), "It said: Authentication required.")
        (ask,) = room.asks
        assert (
            "Authentication required. claude was started again without ANTHROPIC_API_KEY, because" in ask.text
        )
        assert "`cos update claude --env`" in ask.text and "/login" not in ask.text
    room.restart()
    room.do(Update("claude", env={"EDITOR": "vi"}))
    assert room.asks == (ask,) and claude.texts == []
    room.do(Update("claude", env={"ANTHROPIC_API_KEY": "back"}))
    assert (room.asks, claude.texts, claude.view.queued) == ((), ["one"], 1)


def test_a_lost_variable_that_is_no_key_is_not_blamed_for_a_login(room):
    room.say("go")
    room.do(ReportMissing(room.member("ada").id, ("EDITOR",)), DAEMON)
    refuse(room.member("ada"), LOGIN, "401")
    (ask,) = (each for each in room.asks if each.topic)
    assert "agent login" in ask.text and "EDITOR" not in ask.text


def test_a_workers_failure_goes_to_its_delegator_and_the_coordinators_own_to_the_owner(room):
    ada = room.member("ada")
    room.say("fix the cart")
    ada.sends("bill", "your part")
    ada.finishes()
    room.member("bill").fails("no disk")
    assert room.asks == ()
    ada.fails("no memory")
    room.answer("retry")
    assert ada.texts == ["fix the cart"]


def test_only_the_latest_failures_stay_asks(room, monkeypatch):
    monkeypatch.setattr(failures, "OPEN_FAILURES", 2)
    for _ in range(3):
        room.say("go")
        room.member("ada").fails("no")
    assert [ask.task for ask in room.asks] == [2, 3]


def test_a_refused_login_is_one_ask_for_all_members_and_tasks_and_a_retry_sends_them_all(room):
    ada, bill = room.member("ada"), room.member("bill")
    for text in ("@ada one", "@ada two", "@bill three"):
        room.say(text)
    for member in (ada, ada, bill):
        refuse(member, LOGIN, "401: invalid key")
    (ask,) = room.asks
    assert (ask.topic, "401" in ask.text, "agent login" in ask.text) == ("cannot-run", True, True)
    assert [member.state for member in room.status.members] == ["you", "you", "wait"]
    assert set(room.tasks.values()) == {"failed"}
    room.answer("retry")
    assert (ada.texts, ada.view.queued, bill.texts) == (["one"], 1, ["three"])


def test_another_cause_is_another_ask_and_a_worker_that_cannot_run_is_one_too(room):
    ada = room.member("ada")
    room.say("go")
    ada.sends("bill", "your part")
    ada.finishes()
    refuse(room.member("bill"), Fault("account"), "Your balance is too low.")
    assert ada.letters[0].outcome == "failed"
    refuse(ada, LOGIN, "401")
    assert [(ask.topic, ask.member) for ask in room.asks] == [("cannot-run", "bill"), ("cannot-run", "ada")]


def test_when_the_member_runs_again_the_ask_closes_but_its_failed_work_is_not_forgotten(room):
    ada = room.member("ada")
    room.say("one")
    refuse(ada, LOGIN, "401")
    room.say("two")
    ada.finishes()
    assert [(ask.topic, ask.task) for ask in room.asks] == [("failure", 1)]
    room.answer("retry")
    assert ada.texts == ["one"]


@pytest.mark.parametrize(
    "mend", [lambda room: room.answer("retry"), lambda room: room.do(Update("bill", model="b"))]
)
def test_a_program_that_does_not_start_is_an_ask_until_it_does(room, mend):
    room.member("bill").ends(Cause.FAILED, "It has no such model.")
    assert [(ask.topic, "no such model" in ask.text) for ask in room.asks] == [("cannot-run", True)]
    mend(room)
    assert (room.asks, room.member("bill").view.presence) == ((), "up")


def test_a_passing_error_is_retried_with_back_off_and_the_delegator_hears_only_the_result(room):
    ada, bill = room.member("ada"), room.member("bill")
    room.say("go")
    ada.sends("bill", "your part")
    ada.finishes()
    for number, seconds in enumerate(outages.BACK_OFF_SECONDS[:2], 1):
        refuse(bill, BUSY, "529 Overloaded")
        assert bill.view.state_reason == f"retry {number} of 4 in {seconds} s: 529 Overloaded"
        room.restart()
        room.advance(seconds - 1)
        assert bill.texts == []
        room.advance(1)
        assert (bill.texts, bill.orders.round.resumed) == (["your part"], True)
    bill.finishes("Done.")
    assert (ada.texts, room.asks, bill.view.state_reason) == (["Done."], (), "")


def test_an_error_that_does_not_pass_ends_as_an_ask_and_a_retry_begins_the_count_anew(room):
    ada = room.member("ada")
    room.say("go")
    for seconds in (*outages.BACK_OFF_SECONDS, 0):
        assert room.tasks == {1: "running"}
        refuse(ada, BUSY, "529 Overloaded.")
        room.advance(seconds)
    assert (room.tasks, "tried again 4 times" in room.asks[0].text) == ({1: "failed"}, True)
    room.answer("retry")
    refuse(ada, BUSY, "529")
    assert ada.view.state_reason.startswith("retry 1 of 4")


def test_work_that_backs_off_can_be_cancelled_and_then_delays_nothing(room):
    ada = room.member("ada")
    room.say("one")
    refuse(ada, BUSY, "529")
    room.do(Cancel("ada"))
    room.say("two")
    assert (ada.texts, room.tasks[1]) == (["two"], "stopped")


def test_the_status_shows_an_agents_own_retries_while_they_last(room):
    ada = room.member("ada")
    room.say("go")
    for reason, shown in (("401 invalid\nkey", "retrying: 401 invalid key"), ("", "")):
        ada.bridge_says(ReportRetrying(ada.state.round.id, reason))
        assert ada.view.state_reason == shown


def test_the_ask_says_that_members_beyond_those_offered_can_be_given_the_work(room):
    for name in ("dora", "emil", "finn"):
        room.invite(name)
    room.say("@bill count them")
    room.member("bill").fails("It exited with status 3.")
    (ask,) = room.asks
    assert "give-finn" not in ask.options and "give NAME" in ask.text
