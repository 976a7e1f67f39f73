"""The example member, docs/examples/member.mjs, works against a real daemon."""

import contextlib
import shlex
import signal
import subprocess

import pytest

from cosd.system.home import PYTHON
from support.install_zeromq import node_command
from support.world import WAIT_SECONDS, eventually
from support.wrapper import CHECKOUT

pytestmark = pytest.mark.heavy

EXAMPLE = CHECKOUT / "docs/examples/member.mjs"


class Member:
    """The running example. It prints a line for each connection, and for each round that it begins."""

    def __init__(self, world, process, output):
        self.world, self.process, self.output = world, process, output
        self.file = world.folder / "go"

    def count(self, word):
        return sum(line.startswith(word) for line in self.output.read_text().splitlines())

    def wait_for(self, word, times):
        eventually(lambda: self.count(word) >= times or self.process.poll() is not None, word)
        assert self.count(word) == times, self.output.read_text()

    def hold(self):
        """Begin a round that lasts until `file` exists, and return its task."""
        before = self.count("round")
        task = self.world.client.say(f"@upper wait {self.file}").task
        self.wait_for("round", before + 1)
        return task

    @contextlib.contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def last_words(self):
        assert self.process.wait(WAIT_SECONDS) == 0, self.output.read_text()
        return self.output.read_text().splitlines()[-1]


@pytest.fixture
def member(world):
    world.program("cos", f'exec {shlex.join(PYTHON)} "$@"')
    world.start()
    output = world.folder / "output"
    command = [*node_command(EXAMPLE, world.folder), "upper"]
    with output.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            made = Member(world, process, output)
            made.wait_for("connected", 1)
            yield made
        finally:
            process.kill()


def endings(world, task):
    return [(reply.outcome, reply.text) for reply in world.replies(task)]


def test_the_syntax_is_valid():
    ran = subprocess.run(["node", "--check", EXAMPLE], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_it_goes_on_after_a_cancel_and_a_refused_result_and_exits_when_removed(world, member):
    assert endings(world, world.client.say("@upper héllo").task) == [("done", "HÉLLO")]

    task = member.hold()
    world.cos("cancel", "upper")
    assert [reply.outcome for reply in world.replies(task)] == ["cancelled"]

    refused = world.ask("@upper " + "ŉ" * 400_000)  # Its upper case takes three bytes, and so passes 1 MiB.
    assert refused.outcome == "failed" and "1 MiB" in refused.error

    member.hold()
    world.cos("remove", "upper")
    assert member.last_words() == "The daemon ordered an exit."
    assert member.count("connected") == 1


def test_it_carries_on_after_a_daemon_is_killed_while_it_is_idle(world, member):
    world.kill_daemon()
    world.start()
    assert world.ask("@upper again").text == "AGAIN"
    member.wait_for("connected", 2)

    world.cos("daemon", "stop")
    assert member.last_words() == "The daemon was stopped."


@pytest.mark.parametrize("ends_while_away", [False, True])
def test_a_round_outlasts_a_killed_daemon_and_runs_once(world, member, ends_while_away):
    task = member.hold()
    world.kill_daemon()
    if ends_while_away:
        member.file.touch()
    world.start()
    member.wait_for("connected", 2)
    member.file.touch()
    assert endings(world, task) == [("done", f"wait {member.file}".upper())]
    assert world.ask("@upper next").text == "NEXT"
    assert member.count("round") == 2


def test_it_exits_if_it_was_removed_while_it_was_not_connected(world, member):
    with member.frozen():
        world.kill_daemon()
        world.cos("remove", "upper")
    assert member.last_words() in ("The launch has ended.", "The daemon ordered an exit.")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_a_signal_interrupts_the_running_round_and_leaves_the_next_message_queued(world, member, number):
    running = member.hold()
    world.client.say("@upper next")
    member.process.send_signal(number)
    assert member.last_words() == "Left the room."
    ask = world.next_ask()
    assert (ask.kind, ask.task) == ("interrupted", running)
    assert world.member("upper").queued == 1
