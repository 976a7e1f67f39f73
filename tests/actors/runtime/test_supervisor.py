"""An actor that dies is started again, and its work goes on in the same daemon."""

import contextlib
import sqlite3

from cosd.protocol.ops.fleet import TakeClaim
from cosd.protocol.ops.messages import ListAsks
from cosd.protocol.ops.roster import GetStatus
from support.planting import Fault
from support.refusals import refused
from support.world import eventually

IS_ROOM = "args[0].address == 'room/project'"


def test_the_deadlines_of_every_room_outlive_the_timeout_watcher(world):
    fault = Fault(world, "cosd.actors.timeout_watcher.TimeoutWatcher.after_batch", once=True)
    world.clock = "manual"
    rooms = [world.new_client(name) for name in "ab"]
    for room in rooms:
        room.call(TakeClaim("mine", resource="db", minutes=10))
    daemon = world.daemon()
    fault.on()
    world.advance(1)
    assert fault.hits == 1
    world.advance(600)
    # Any request would tick its room, so only the journal is looked at.
    with contextlib.closing(sqlite3.connect(world.home.journal)) as db:
        ended = "SELECT count(*) FROM events WHERE instr(body, 'ClaimEnded')"
        eventually(lambda: db.execute(ended).fetchone() == (2,), "both claims to run out")
    assert world.daemon() == daemon and not any(room.call(GetStatus()).claims for room in rooms)


def test_a_thread_that_cannot_be_started_loses_no_request(world):
    fault = Fault(world, "threading.Thread.start", once=True)
    world.start()
    fault.on()
    world.invite("ada", "cat")
    assert (world.ask("hello").text, fault.hits) == ("hello", 1)


def test_a_launch_goes_on_when_effects_dies(world):
    fault = Fault(world, "cosd.actors.effects.Effects.receive", once=True)
    fault.on()
    world.invite("ada", "cat")
    assert (world.ask("hello").text, fault.hits) == ("hello", 1)


def test_a_room_that_dies_after_a_commit_still_gives_its_orders_and_takes_the_message_once(world):
    has_message = "any(type(each).__name__ == 'MessageSent' for each in args[1].changes.events)"
    fault = Fault(world, "cosd.actors.runtime.stream_actor.StreamActor._finish", has_message, once=True)
    world.invite("ada", "cat >> heard; cat heard")
    fault.on()
    assert (world.ask("hello").text, fault.hits) == ("hello", 1)
    assert (world.project / "heard").read_text() == "hello"


def test_a_journal_that_dies_between_a_commit_and_its_report_loses_and_repeats_nothing(world):
    fault = Fault(world, "cosd.actors.runtime.journal.Journal._report", once=True)
    daemon = world.daemon()
    fault.on()  # The first commit registers the room, which the projections must not miss.
    world.invite("ada", "cat >> heard; cat heard")
    fault.on()
    assert (world.ask("hello").text, fault.hits) == ("hello", 2)
    assert ((world.project / "heard").read_text(), world.daemon()) == ("hello", daemon)


def test_an_actor_that_keeps_dying_becomes_one_ask_while_other_rooms_work(world):
    fault = Fault(world, "cosd.actors.runtime.stream_actor.StreamActor._send_outbox_and_alarm", IS_ROOM)
    other = world.new_client("other")
    world.join("ada")
    fault.on()
    with refused("internal", "room/project of cosd keeps failing"):
        world.client.say("hello", request_id="once")
    (ask,) = eventually(lambda: other.call(ListAsks()), "the ask")
    assert (ask.topic, ask.room, ask.options) == ("set-aside", "project", ("dismiss",))
    assert other.call(TakeClaim("mine", resource="db")).claim
    assert fault.hits < 12
    fault.off()
