"""Second homes, and the mishaps that befall a home."""

import contextlib
import os
import subprocess
from unittest import mock

from cosd.system.process import tree

from .world import World


@contextlib.contextmanager
def other_home(world):
    """Yield a world with the same project and a home that does not exist yet."""
    other = _OtherWorld(world)
    try:
        yield other
    finally:
        other.close()


class _OtherWorld(World):
    def __init__(self, world):
        self._variables = {"COSD_HOME": str(world.folder / "other")}
        with mock.patch.dict(os.environ, self._variables):
            super().__init__(world.folder)

    def cos(self, *argv, **options):
        return super().cos(*argv, env=os.environ | self._variables, **options)


def copy_home(source, target):
    """`cp -a`, which complains of a temporary file that goes while it copies."""
    subprocess.run(["/bin/cp", "-a", source, target], capture_output=True)
    assert (target / "journal.db").exists()


def move_journal_aside(world):
    world.client.close()
    world.home.journal.rename(world.folder / "aside.db")


def at_work(world, name="gate", **details):
    """Invite ada and hold her in a round. Return the gate, the task, and her bridge and shell."""
    gate, pid = world.gate(name), world.folder / f"{name}.pid"
    world.invite("ada", f"echo $$ > {pid}; {gate.wait}; echo the old job", **details)
    task = world.client.say("@ada go").task
    gate.reached()
    return gate, task, [world.bridge("ada"), tree.identify(int(pid.read_text()))]
