from cosd.protocol.chief import Holder, Notice
from cosd.protocol.chief_events import NoticesSent
from cosd.protocol.ops.chief import Noticed
from cosd.protocol.ops.internal import Recover
from cosd.rules.chief.rules import GuardRules
from support.streams import DAEMON, Simulated, Streams


def test_notices_do_not_wait_for_a_clock_that_was_set_back():
    streams = Streams()
    streams.carrying = False
    guard = Simulated(GuardRules(), streams)
    guard.state.holder = Holder("claim", "chief", streams.now.wall, member="mem_1")
    guard.do(Noticed((Notice("needs-you", "s1", "A session", "It waits."),)), DAEMON)
    assert guard.events(NoticesSent) == []
    streams.advance(-86_400, asleep=True)
    guard.do(Recover(), DAEMON)
    assert len(guard.events(NoticesSent)) == 1
