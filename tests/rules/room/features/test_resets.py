import pytest
from msgspec.structs import replace

from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.ops.fleet import TakeClaim
from cosd.protocol.ops.internal import AddMember
from cosd.protocol.ops.roster import Reset
from cosd.protocol.values import MemberKind
from cosd.rules.room.core.views import prompt
from support.refusals import refused
from support.simulation import LAUNCH


@pytest.fixture
def ada(room):
    room.member("ada").bridge_says(ReportAgent(images=False))
    return room.member("ada")


def test_a_reset_reaches_the_next_round_and_every_later_launch(room, ada):
    room.do(Reset("ada"))
    room.restart()
    room.say("go on")
    assert (ada.orders.round.resets, ada.state.launch.resets, ada.state.epoch) == (1, 1, 1)
    assert "gave ada a fresh conversation" in [entry.text for entry in room.log()]


def test_a_running_round_goes_on_unless_the_reset_is_urgent(room, ada):
    sent = room.say("work")
    room.do(Reset("ada"))
    assert not ada.orders.cancel
    room.do(Reset("ada", now=True))
    ada.finishes(outcome="cancelled")
    assert (ada.texts, ada.orders.round.resets, room.endings(sent.id)) == (["work"], 2, [])


def test_a_bridge_that_knows_no_resets_is_replaced_after_its_round(room):
    bill = room.member("bill")
    room.say("@bill work")
    room.do(Reset("bill"))
    assert bill.state.epoch == 1
    bill.finishes("done")
    assert (bill.state.epoch, bill.state.launch.resets) == (2, 1)


def test_a_member_without_a_conversation_is_refused(room):
    room.do(AddMember("script", replace(LAUNCH, kind=MemberKind.COMMAND)))
    with refused("conflict", "no conversation to reset"):
        room.do(Reset("script"))


def test_only_a_member_that_is_briefed_again_reads_its_open_work(room, ada):
    first = room.say("ship the parser")
    ada.does(TakeClaim(paths=("src/parser.py",), reason="rewriting it"))
    delegated = ada.sends("bill", "write its tests")
    ada.finishes("Bill is at it.")
    room.do(Reset("ada"))
    room.say("what is open?")
    order = ada.orders.round
    for words in (
        f"You have begun {first.id}, and that work waits for bill",
        "ship the parser",
        f"You have delegated {delegated.id} to bill, whose report is still to come:\n> write its tests",
        "You hold this claim:\n> src/parser.py",
    ):
        assert words in prompt.render(order, None) and words not in prompt.render(order, order.briefing)
