import pytest

from cosd.protocol.ops.bridges import RecordTool
from cosd.protocol.ops.messages import GetLog, GetProgress, Read
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.values import ToolCall

TOKEN = "Bearer 9f8e7d6c5b4a"
READS = [GetLog(member="bill"), GetLog(everything=True), GetStatus(), GetProgress(1), GetProgress(1, "m1")]


@pytest.fixture
def called(room):
    room.say("@bill deploy")
    bill = room.member("bill")
    command = f"curl -H '{TOKEN}'"
    bill.bridge_says(RecordTool(ToolCall("1", command, "completed", f'{{"command": "{command}"}}')))
    bill.wants(command, f'{{"command": "{command}"}}')
    return room


@pytest.mark.parametrize("op", READS)
def test_a_tool_call_is_shown_only_to_the_owner_and_its_own_member(called, op):
    assert TOKEN in repr(called.read(op))
    assert TOKEN in repr(called.read(op, called.member("bill").caller))
    assert TOKEN not in repr(called.read(op, called.member("cleo").caller))


def test_another_member_still_sees_that_a_tool_was_called(called):
    cleo = called.member("cleo").caller
    entries = called.read(GetLog(member="bill"), cleo).entries
    assert [(each.kind, each.text, each.outcome) for each in entries[-3:]] == [
        ("message", "deploy", None),
        ("tool", "curl (hidden)", "completed"),
        ("ask", "bill wants to run: (hidden)", None),
    ]
    assert TOKEN not in called.read(Read(), cleo).text
