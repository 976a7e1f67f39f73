"""New code cannot change what a journal's old events meant."""

import contextlib
import sqlite3

from msgspec import Struct, defstruct

from cosd.actors.runtime.event_store import snapshot_format
from cosd.protocol.ops.messages import ListAsks
from support import planting

SEND_FOR_EVERY_MESSAGE = """
from cosd.protocol.events.room import MessageSent
from cosd.protocol.ops.control import SetGoal
from cosd.rules.room.rules import RoomRules

def evolve(self, state, event, at, evolve=RoomRules.evolve, MessageSent=MessageSent, SetGoal=SetGoal):
    evolve(self, state, event, at)
    if isinstance(event, MessageSent) and event.message.text.startswith("note"):
        state.enqueue(state.address, SetGoal(event.message.text))

RoomRules.evolve = evolve
"""

RENAME_AN_OPERATION = """
from cosd.protocol.operation import OPERATIONS
from cosd.protocol.ops.internal import LaunchMember

OPERATIONS["member.begin"] = OPERATIONS.pop(LaunchMember.spec.name)
LaunchMember.spec = LaunchMember.spec._replace(name="member.begin")
"""


def test_a_handler_that_begins_to_send_a_message_sends_none_for_old_events(world):
    world.invite("ada", "cat")
    world.ask("note 1")
    world.kill_daemon()
    planting.in_daemons(world, SEND_FOR_EVERY_MESSAGE)
    world.ask("note 2")
    world.until(lambda room: room.goal == "note 2")
    with contextlib.closing(sqlite3.connect(world.home.journal)) as db:
        assert db.execute("SELECT count(*) FROM events WHERE instr(body, ':room.goal:')").fetchone() == (1,)


def test_a_room_still_loads_after_an_internal_operation_was_renamed(world):
    world.invite("ada", "cat")
    world.ask("hello")
    world.kill_daemon()
    planting.in_daemons(world, RENAME_AN_OPERATION)
    world.invite("bill", "cat")
    assert (world.ask("@bill again").text, world.client.call(ListAsks())) == ("again", ())


def test_a_snapshots_version_follows_the_fields_and_not_the_docstrings():
    def state(docstring, *fields):
        inner = defstruct("Inner", fields, bases=(Struct,), namespace={"__doc__": docstring})
        return defstruct("State", [("inner", list[inner] | None)], namespace={"__doc__": docstring})

    version = snapshot_format(state("One wording.", ("description", str)), 1)
    assert snapshot_format(state("Another wording.", ("description", str)), 1) == version
    assert snapshot_format(state("One wording.", ("description", int)), 1) != version
