"""A round goes on while no daemon runs, and that time counts."""

import time

from cosd.protocol.ops.bridges import Attach
from cosd.protocol.ops.fleet import GetUsage, SetCap
from cosd.protocol.views import Time
from support.world import eventually


def daemon_is_down_for(room, seconds):
    """No bridge has been heard from afterwards."""
    streams = room.streams
    streams.now = Time(streams.now.wall + seconds, streams.now.awake)
    streams.run += "'"
    room.state = room.replay()


def test_a_time_cap_counts_what_a_round_ran_without_a_daemon(room):
    ada = room.member("ada")
    room.do(SetCap(minutes=1))
    room.say("build it")
    room.advance(1)
    daemon_is_down_for(room, 3600)  # The machine slept for most of it.
    ada.bridge_says(Attach(round=ada.state.round.id, seconds=45))
    room.advance(14)
    assert not ada.orders.cancel
    room.advance(2)
    assert ada.orders.cancel
    ada.finishes(outcome="cancelled", seconds=61)
    assert room.state.used.seconds == 61


def test_a_round_that_ended_while_the_daemon_was_down_counts_only_until_its_end(room):
    ada = room.member("ada")
    room.do(SetCap(minutes=1))
    room.say("build it")
    daemon_is_down_for(room, 3600)
    ada.bridge_says(Attach(round=ada.state.round.id, seconds=30))
    ada.finishes(seconds=30)
    assert (room.state.used.seconds, room.asks) == (30, ())


def test_a_round_that_never_reached_its_bridge_has_not_run(room):
    room.say("build it")
    daemon_is_down_for(room, 3600)
    room.member("ada").bridge_says(Attach(round="", seconds=3600))
    room.member("ada").finishes(seconds=0)
    assert room.state.used.seconds == 0


def test_the_round_of_a_bridge_that_keeps_no_time_is_timed_by_the_wall_clock(room):
    room.say("build it")
    room.advance(1)
    daemon_is_down_for(room, 29)
    room.member("ada").attaches()
    room.member("ada").finishes()
    assert room.state.used.seconds == 30


def test_sleep_is_not_counted_while_one_daemon_runs(room):
    room.say("build it")
    room.advance(5)
    room.advance(3600, asleep=True)
    room.member("ada").finishes()
    assert room.state.used.seconds == 5


def seconds_used(world):
    return world.client.call(GetUsage()).total.seconds


def test_a_real_bridge_reports_the_time_that_a_killed_daemon_missed(world):
    world.clock = "manual"  # So the daemon itself counts nothing.
    gate = world.gate()
    world.invite("ada", gate.wait)
    began = time.monotonic()
    task = world.client.say("work").task
    gate.reached()
    reached = time.monotonic()
    world.kill_daemon()
    world.start()
    at_least = time.monotonic() - reached
    gate.open()
    world.replies(task)
    assert at_least <= seconds_used(world) <= time.monotonic() - began


def test_a_terminals_round_counts_until_its_turn_ended(world):
    world.clock = "manual"
    claude = world.terminal()
    task = world.client.say("work").task
    claude.receives()
    taken = time.time()
    world.kill_daemon()
    world.start()
    at_least = time.time() - taken
    claude.replies("done")
    world.replies(task)
    assert eventually(lambda: seconds_used(world)) >= at_least
