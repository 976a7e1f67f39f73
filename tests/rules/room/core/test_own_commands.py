"""Which messages are an agent's own commands, and what a round for such a command leaves alone."""

import pytest

from cosd.protocol.events import room as events
from cosd.protocol.offers import AgentCommand
from cosd.protocol.ops import chief
from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.ops.messages import Say
from cosd.protocol.values import AskKind
from support.streams import DAEMON

COMMANDS = tuple(map(AgentCommand, ("compact", "context", "memory show", "web/test")))


@pytest.fixture
def ada(room):
    room.steering = True
    for name in ("ada", "bill"):
        room.member(name).bridge_says(ReportAgent(commands=COMMANDS))
        room.member(name).attaches()
    return room.member("ada")


@pytest.mark.parametrize(
    "text",
    ["/compact", "@ada /compact keep the plan", "/compact\nall", "/memory show", "/web/test", "/clear"],
)
def test_the_owners_announced_command_is_a_command(room, ada, text):
    assert room.say(text).hint == ""
    assert ada.orders.round.command


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("/etc/hosts is wrong", ""),
        ("/compact.py is wrong", ""),
        ("please /compact", ""),
        ("/compcat", "ada has no command /compcat, so this went as text. Did you mean /compact?"),
        ("/Compact", "ada has no command /Compact, so this went as text. Did you mean /compact?"),
        ("/tmp is full", "ada has no command /tmp, so this went as text. `cos commands ada` lists those"),
        ("/clear the cache", "/clear takes no words after it, so this went to ada as text."),
    ],
)
def test_other_text_stays_text_and_a_near_miss_is_pointed_out(room, ada, text, hint):
    said = room.say(text).hint
    assert said.startswith(hint) and bool(said) == bool(hint)
    assert not ada.orders.round.command


def test_a_commands_failure_is_its_reply_and_raises_no_ask(room, ada):
    sent = room.say("/compact")
    ada.fails("Too short.")
    assert (room.endings(sent.id), room.asks) == ([("ada", "failed")], ())

    room.say("@cleo /tmp is full")  # cleo has announced no commands, so its bridge sends this as text.
    room.member("cleo").fails("No disk.")
    assert [ask.member for ask in room.asks] == ["cleo"]


def test_no_agents_words_are_a_command(room, ada):
    bill = room.member("bill")
    senders = [
        lambda: bill.sends("ada", "/compact", kind="notify"),
        lambda: room.do(chief.Relay("a1", ada.id, "/compact", "the-chief", room.now.wall + 9), DAEMON),
        lambda: bill.does(Say("@ada /compact")),
    ]
    room.say("@bill work")
    for send in senders:
        send()
        assert ada.texts == ["/compact"] and not ada.orders.round.command
        ada.finishes("/compact")
    bill.finishes()
    assert bill.texts == ["/compact"] and not bill.orders.round.command, "a report is no command either"


def test_news_and_reports_wait_for_the_round_after_a_command(room, ada):
    room.say("split it")
    ada.sends("bill", "left")
    ada.sends("cleo", "right")
    ada.finishes("They are at it.")
    room.member("bill").finishes("left is done")
    room.say("wait")
    ada.fails("broken")  # This round took bill's report along.
    room.say("/compact")
    room.answer("retry")  # This gives ada news.
    assert ada.texts == ["/compact"]
    room.member("cleo").finishes("right is done")
    room.say("/context", now=True)
    ada.finishes(outcome="cancelled")
    assert (ada.texts, ada.orders.round.news, ada.orders.round.words) == (["/context"], (), ())
    ada.finishes()
    assert "right is done" in ada.texts and "repeats" in ada.orders.round.news[0]


def test_a_held_report_does_not_come_along_with_a_command(room, ada):
    room.say("split it")
    ada.sends("bill", "left")
    ada.sends("cleo", "right")
    ada.finishes("They are at it.")
    room.member("bill").finishes("left is done")
    room.say("/compact")
    assert ada.texts == ["/compact"]
    ada.finishes()
    room.member("cleo").finishes("right is done")
    assert ada.texts == ["left is done", "right is done"]


@pytest.mark.parametrize(("running", "urgent"), [("work", "/compact"), ("/compact", "stop that")])
def test_a_command_is_neither_steered_nor_steered_into(room, ada, running, urgent):
    room.say(running)
    assert room.say(urgent, now=True).deliveries[0].state == "interrupting"
    assert ada.orders.cancel and not ada.orders.steers


def test_a_command_does_not_give_up_interrupted_work(room, ada):
    room.say("work")
    ada.crashes()
    assert room.say("/context").cancelled == ()
    assert [ask.kind for ask in room.asks] == [AskKind.INTERRUPTED]


def test_the_bridge_decides_until_the_agent_has_announced_its_commands(room):
    ada = room.member("ada")
    ada.bridge_says(ReportAgent(images=False))
    for text, may_be_a_command in (("/compact", True), ("/etc/hosts is wrong", False)):
        assert room.say(text).hint == ""
        assert ada.orders.round.command == may_be_a_command
        ada.finishes("ok")
    assert not room.events(events.StopOrdered)


def test_a_bridge_that_knows_no_commands_is_replaced_first(room):
    room.say("/compact")
    assert room.member("ada").state.epoch == 2 and room.member("ada").orders.round.command
