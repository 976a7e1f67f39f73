"""What a room does with its open work once a removal has changed that work's text."""

from cosd.protocol.ops.erasing import Erased
from cosd.protocol.orders import Verdict
from cosd.rules.room.features.erasures import REASON
from support.simulation import DAEMON


def erased(room, *messages, asks=()):
    room.do(Erased("e1", "forgot a text", tuple(each.id for each in messages), asks), DAEMON)


def test_a_held_delegation_is_cancelled_and_its_ask_closed(room):
    room.set(member_messages="confirm")
    room.say("@bill begin")
    held = room.member("bill").sends("cleo", "use the key")
    erased(room, held, asks=(room.asks[0].code,))
    assert room.endings(held.id) == [("cleo", "cancelled")]
    assert held.id not in [ask.subject for ask in room.asks]
    assert any(entry.kind == "report" and REASON in entry.text for entry in room.log())


def test_work_that_only_waits_goes_on(room):
    sent = room.say("ship it")
    room.member("ada").sends("bill", "review it")
    room.member("ada").finishes("asked bill")
    erased(room, sent)
    room.member("bill").finishes("fine")
    room.member("ada").finishes("shipped")
    assert room.endings(sent.id) == [("ada", "done")]


def test_an_interrupted_or_failed_message_can_no_longer_be_run_again(room):
    interrupted, failed = room.say("@bill one"), room.say("@cleo two")
    room.member("bill").crashes()
    room.member("cleo").fails("no luck")
    assert len(room.asks) == 2
    erased(room, interrupted, failed)
    assert room.asks == ()
    assert room.endings(interrupted.id) == [("bill", "cancelled")]


def test_an_approval_is_denied_to_the_agent_once(room):
    room.say("@bill deploy")
    room.member("bill").wants("curl")
    code = room.asks[0].code
    for _ in range(2):
        erased(room, asks=(code,))
    assert room.asks == ()
    assert room.member("bill").orders.verdicts == {"1": Verdict("no", REASON)}
    assert [entry.text for entry in room.log()].count("forgot a text") == 1


def test_a_request_for_help_that_awaits_a_go_ahead_is_refused(room):
    other = room.neighbour("lib", "dora")
    room.say("begin")
    room.member("ada").seeks_help("use the key", "lib", mentioned=False)
    (ask,) = room.asks
    assert ask.kind == "help-go-ahead"
    erased(room, asks=(ask.code,))
    assert room.asks == ()
    assert other.member("dora").letters == ()
