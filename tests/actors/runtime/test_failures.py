"""What keeps failing is set aside and becomes one ask, and nothing tries it again meanwhile."""

import contextlib

import pytest

from cosd.protocol.ops.fleet import TakeClaim
from cosd.protocol.ops.messages import ListAsks
from cosd.protocol.ops.roster import GetStatus, Invite
from cosd.protocol.views import Presence
from cosd.system.storage import database
from support.planting import Fault
from support.refusals import refused
from support.world import eventually


def set_aside(world):
    return [ask for ask in world.client.call(ListAsks()) if ask.topic == "set-aside"]


def first_set_aside(world):
    """Let time pass until something has been set aside, and then for long enough to show any retry."""
    eventually(lambda: world.advance(30) or set_aside(world), "the ask")
    for _ in range(10):
        world.advance(30)
    (ask,) = set_aside(world)
    return ask


def test_a_room_that_cannot_load_is_tried_once_and_works_again_after_a_retry(world):
    fault = Fault(world, "cosd.rules.room.rules.RoomRules.evolve", "args[1].name == 'project'")
    world.clock = "manual"
    other, gate = world.new_client("other"), world.gate()
    world.invite("ada", f"{gate.wait}; cat")
    sent = world.client.say("hello")
    gate.reached()
    world.kill(world.bridge("ada"))
    world.kill_daemon()
    fault.on()
    for _ in range(3):
        with refused("storage", "cannot load the room project"):
            world.client.say("more")
    ask = first_set_aside(world)
    assert (ask.room, ask.options, fault.hits) == ("project", ("retry", "dismiss"), 1)
    assert world.home.log.read_text().count("Traceback") == 1
    assert other.call(TakeClaim("mine", resource="db")).claim
    assert "cannot load the room project" in world.json("daemon", "status")["problems"][0]

    fault.off()
    world.client.answer(ask.code, "retry")
    interrupted = eventually(lambda: world.advance(1) or world.client.call(ListAsks()), "the bridge's end")
    assert [(each.kind, each.task) for each in interrupted] == [("interrupted", sent.task)]


def test_the_ask_stays_one_across_restarts_and_closes_when_the_room_loads(world):
    fault = Fault(world, "cosd.rules.room.rules.RoomRules.evolve")
    world.client.call(TakeClaim("mine", resource="db"))
    fault.on()
    for _ in range(2):
        world.kill_daemon()
        with refused("storage", "set it aside"):
            world.client.call(GetStatus())
        assert [ask.code for ask in eventually(lambda: set_aside(world))] == [set_aside(world)[0].code]
    fault.off()
    world.kill_daemon()
    eventually(lambda: not set_aside(world), "the ask to close")


def invite_while_launches_fail(world):
    is_launch = "args[2].op.spec.name == 'member.launch'"
    fault = Fault(world, "cosd.actors.member.MemberActor.prepare", is_launch)
    world.clock = "manual"
    fault.on()
    world.client.call(Invite("ada", command=("cat",), cwd=str(world.project)))
    return fault, first_set_aside(world)


def test_an_outbox_message_that_keeps_failing_is_set_aside_until_the_owner_has_it_sent_again(world):
    fault, ask = invite_while_launches_fail(world)
    assert "member.launch from the room project" in ask.text and fault.hits == 5
    assert ask in world.until(bool).asks
    fault.off()
    world.cos("answer", ask.code, "retry")
    assert (world.ask("hello").text, set_aside(world)) == ("hello", [])


def test_a_stored_message_that_this_version_does_not_know_can_be_given_up(world):
    fault, ask = invite_while_launches_fail(world)
    world.kill_daemon()
    with contextlib.closing(database.connect(world.home.journal)) as db:
        db.execute(
            """UPDATE outbox SET body = CAST(replace(body, '"op":"member.', '"op":"former.') AS BLOB)"""
        )
        db.execute("UPDATE outbox SET checksum = checksum(body)")
    fault.off()
    assert first_set_aside(world) == ask and world.member("ada").presence is Presence.STARTING
    world.cos("answer", ask.code, "dismiss")
    with contextlib.closing(database.connect(world.home.journal)) as db:
        eventually(lambda: not db.execute("SELECT 1 FROM outbox").fetchall(), "the message's end")


@pytest.mark.parametrize(
    ("target", "is_expiry"),
    [
        ("cosd.rules.room.rules.RoomRules.evolve", "type(args[2]).__name__ == 'ClaimEnded'"),
        ("cosd.actors.room.actor.RoomActor.pushes", "'ClaimEnded' in repr(args[2])"),
    ],
    ids=["deciding", "committing"],
)
def test_a_deadline_that_fails_is_set_aside_and_the_room_still_answers(world, target, is_expiry):
    fault = Fault(world, target, is_expiry)
    world.clock = "manual"
    world.client.call(TakeClaim("mine", resource="db", minutes=1))
    fault.on()
    ask = first_set_aside(world)
    assert "deadlines of the room project" in ask.text
    assert (len(world.client.call(GetStatus()).claims), fault.hits) == (1, 5)
    fault.off()
    world.client.answer(ask.code, "retry")
    eventually(lambda: not world.client.call(GetStatus()).claims, "the claim's end")
