import contextlib
import time

from cosd.protocol.link import Link
from cosd.protocol.ops.bridges import Attach, Remark
from cosd.protocol.ops.daemon import GetTokens
from cosd.protocol.ops.roster import Join
from support.world import WAIT_SECONDS


def test_every_other_request_overtakes_one_that_is_sent_when_idle(world):
    joined = world.client.call(Join("ada"))
    token = world.client.call(GetTokens(joined.id, joined.epoch)).bridge
    errors = []
    with contextlib.closing(Link(world.home.socket, token)) as link:
        link.attach(Attach())
        link.send_when_idle(Remark("third"), errors.append)
        link.send(Remark("first"), lambda _: link.send(Remark("second")))
        deadline = time.monotonic() + WAIT_SECONDS
        while not errors and time.monotonic() < deadline:
            link.step(1)
    assert errors == [None]
    remarks = [entry.text for entry in world.client.log("ada") if entry.kind == "text"]
    assert remarks == ["first", "second", "third"]
