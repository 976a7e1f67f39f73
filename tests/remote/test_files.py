"""Attached files reach a member behind a real sshd."""

from pathlib import Path

import pytest

from support.machines import needs_root
from support.world import eventually

pytestmark = [pytest.mark.wrapped, needs_root]


def test_a_member_on_another_machine_gets_copies_which_go_when_the_file_or_the_member_does(world, network):
    network.machine("box").start_sshd()
    script = 'test -z "$COSD_FILES" || echo $MACHINE $COSD_FILES $(wc -c < "$COSD_FILES")'
    world.invite("ada", script, on="ssh://box")
    dump = world.user / "dump.bin"
    dump.write_bytes(b"x" * 3_000_000)
    copies = []
    for sent in [world.client.say("count", files=[dump]) for _ in range(2)]:
        machine, path, size = world.replies(sent.task)[0].text.split()
        assert (machine, size) == ("box", "3000000") and not Path(path).is_relative_to(world.home.path)
        copies.append(Path(path))
    world.cos("forget", sent.id, "--yes")
    world.ask("again")
    eventually(lambda: not copies[1].exists())
    assert copies[0].exists()
    world.cos("remove", "ada")
    eventually(lambda: not copies[0].exists())
