"""The work of a member behind a real sshd is kept on the daemon's machine."""

import pytest

from cosd.protocol import limits
from support.acp_scripts import kept, whole
from support.machines import needs_root
from support.world import eventually

pytestmark = [pytest.mark.wrapped, needs_root]


def test_long_output_from_another_machine_arrives_in_parts(world, network):
    network.machine("box").start_sshd()
    script = "{ echo $MACHINE; yes line | head -c 3000000; echo KeyError; } >&2; exit 1"
    world.invite("ada", script, on="ssh://box")
    assert world.ask("go").outcome == "failed"
    (item,) = eventually(lambda: [each for each in kept(world.client) if each.size > limits.WORK_PART_BYTES])
    text = whole(world.client, item)
    assert (text[:9], text[-14:], item.exit_status) == ("box\nline\n", "line\nKeyError\n", 1)
    assert item.omitted + len(text) > 3_000_000
