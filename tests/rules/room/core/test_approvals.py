import json

import pytest

from cosd.protocol.ops.messages import Answer, Cancel
from cosd.protocol.orders import Verdict
from cosd.rules import asks
from support.refusals import refused


@pytest.fixture
def ada(room):
    room.say("go")
    return room.member("ada")


def test_an_approval_shows_the_tool_its_exact_arguments_and_its_folder(room, ada):
    ada.wants("Shell", json.dumps({"command": "ls\nin /safe", "timeout": 5}))
    assert room.asks[0].text.splitlines() == [
        "ada wants to run a command of 2 lines:",
        "    | ls",
        "    | in /safe",
        "  timeout: 5",
        "in /project",
    ]
    assert json.loads(room.asks[0].arguments) == {"command": "ls\nin /safe", "timeout": 5}
    assert (ada.view.state, room.tasks) == ("you", {1: "attention"})


@pytest.mark.parametrize(
    ("answer", "ending", "verdict"),
    [
        ("yes", "allowed-once", Verdict("yes")),
        (" Y ", "allowed-once", Verdict("yes")),
        ("always", "allowed-always", Verdict("always")),
        ("No, use the staging server", "rejected", Verdict("no", "use the staging server")),
    ],
)
def test_the_answer_reaches_the_bridge_also_after_a_restart(room, ada, answer, ending, verdict):
    ada.wants("Shell")
    assert room.answer(answer).ending == ending
    room.restart()
    assert ada.orders.verdicts == {"1": verdict}


@pytest.mark.parametrize("answer", ["", "maybe", "yes but only in staging"])
def test_an_unclear_answer_decides_nothing(room, ada, answer):
    ada.wants("Shell")
    with refused("invalid"):
        room.answer(answer)
    assert len(room.asks) == 1


def test_the_first_answer_wins_and_the_second_is_told_why(room, ada):
    ada.wants("Shell")
    (ask,) = room.asks
    room.do(Answer(ask.code.upper(), "no"))
    with refused("ask-closed", 'already answered "no"'):
        room.answer("yes", ask)


def test_a_late_answer_leaves_a_newer_ask_untouched(room, ada):
    ada.wants("Shell")
    (old,) = room.asks
    room.do(Cancel("ada"))
    ada.finishes("", "cancelled")
    room.say("again")
    ada.wants("Shell")
    with refused("ask-closed", "before this answer came: the round was cancelled"):
        room.answer("yes", old)
    assert [ask.code != old.code for ask in room.asks] == [True]
    assert ada.orders.verdicts == {}


def test_an_approval_ends_with_its_bridge(room, ada):
    ada.wants("Shell")
    (ask,) = room.asks
    ada.crashes()
    with refused("ask-closed", "unavailable"):
        room.answer("yes", ask)


def test_no_slip_of_one_digit_gives_another_asks_code():
    codes = {asks.make_code("a", number) for number in range(1, 400)}
    slips = {
        c[:i] + d + c[i + 1 :] for c in codes for i in range(1, len(c)) for d in "0123456789" if d != c[i]
    }
    assert len(codes) == 399
    assert not codes & slips


def test_every_room_has_letters_of_its_own():
    assert len({asks.prefix(number) for number in range(1000)}) == 1000
