"""A member on another machine also belongs to one journal in one home."""

import pytest

from support.homes import copy_home, move_journal_aside, other_home
from support.machines import needs_root
from support.world import eventually

pytestmark = [pytest.mark.wrapped, needs_root]


@pytest.fixture
def box(world, network):
    """A machine on which ada is in mid-round."""
    machine = network.machine("box").start_sshd()
    world.invite("ada", 'read text; [ "$text" != go ] || sleep 1000', on="box")
    world.client.say("go")
    eventually(lambda: "sleep" in machine.processes())
    return machine


def test_a_copy_of_the_home_leaves_it_alone_and_a_stop_ends_it_without_a_journal(world, box):
    with other_home(world) as other:
        copy_home(world.home.path, other.home.path)
        assert other.next_ask().kind == "interrupted"
        other.cos("daemon", "stop")
    assert "sleep" in box.processes() and not world.client.asks()

    world.kill_daemon()
    move_journal_aside(world)
    world.cos("daemon", "stop")
    assert "sleep" not in box.processes()


def test_the_daemon_of_a_new_journal_ends_it(world, box):
    world.kill_daemon()
    move_journal_aside(world)
    world.start()
    eventually(lambda: "sleep" not in box.processes())
