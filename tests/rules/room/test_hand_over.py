from cosd.protocol.ops.control import ChangeCoordinator
from cosd.protocol.ops.fleet import TakeClaim


def launches(room):
    return [room.member(name).state.epoch for name in ("ada", "bill", "cleo")]


def test_a_hand_over_relaunches_the_two_whose_tools_change(room):
    room.do(ChangeCoordinator("bill", room.status.revision))
    assert launches(room) == [2, 2, 1]


def test_the_former_coordinator_keeps_its_claims(room):
    room.say("edit the cart")
    room.member("ada").does(TakeClaim("rework", ("cart.py",)))
    room.member("ada").finishes("Begun.")
    room.do(ChangeCoordinator("bill", room.status.revision))
    assert launches(room) == [1, 2, 1] and [claim.holder for claim in room.status.claims] == ["ada"]
