"""The present code takes over a home, and its live processes, from the last release.

The release's own source runs, from a folder on PYTHONPATH. The upgrade replaces that folder's files, as
`git pull` or `pipx upgrade` does. From then on, whatever a process of the release imports or starts comes
from the present source.
"""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from cosd.protocol.endpoints import is_listening
from cosd.protocol.values import AskKind
from cosd.system.process import tree
from promises.release import SOURCE, extract_release
from support import packaging
from support.homes import copy_home, move_journal_aside, other_home
from support.tool_server import tools_of
from support.world import CONVERSING_ACP, FAKE_ACP, eventually, settable_acp
from support.wrapper import CHECKOUT

RELEASED_ACP_LIBRARY = "agent-client-protocol==1.1.0"


class Installation:
    """The folder from which every process that the test starts imports `cosd`."""

    def __init__(self, folder):
        self.folder = folder
        self.package = folder / "cosd"

    def install_release(self):
        extract_release(self.package)

    def install_released_acp_library(self, machine_environment):
        """Install the version that the release pinned. The upgrade removes it with the rest."""
        uv = [Path(sys.executable).with_name("uv"), "pip", "install", "--system-certs", "--no-deps"]
        place = ["--python", sys.executable, "--target", self.folder]
        packaging.run(*uv, *place, RELEASED_ACP_LIBRARY, env=machine_environment | os.environ)

    def adapt_to_present_acp_library(self):
        """Change the release's one use of a field that the library has dropped, so no registry is needed."""
        turn = self.package / "bridges/acp/turn.py"
        turn.write_text(turn.read_text().replace("used := response.usage", "used := None"))

    def upgrade(self):
        shutil.rmtree(self.folder)
        self.package.mkdir(parents=True)
        for name in SOURCE:
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy2
            copy(CHECKOUT / name, self.package / name)

    def is_used_by(self, process):
        return tree.variables(process.pid).get("PYTHONPATH") == str(self.folder)


@pytest.fixture
def installation(tmp_path, machine_environment, monkeypatch):
    made = Installation(tmp_path / "site")
    made.install_release()
    monkeypatch.setenv("PYTHONPATH", str(made.folder))
    where = packaging.run(sys.executable, "-P", "-c", "import cosd; print(*cosd.__path__)")
    assert where.strip() == str(made.package)
    return made


def invite_command(world, name, script):
    world.cos("invite", name, "--command", shlex.join(["sh", "-c", script]))


def restart(world):
    world.cos("daemon", "restart")


def kill_and_start(world):
    world.kill_daemon()
    world.cos("daemon", "start")


def with_descendants(processes):
    found = [child for each in processes for child in psutil.Process(each.pid).children(recursive=True)]
    return {*processes, *filter(None, (tree.identify(child.pid) for child in found))}


@pytest.mark.parametrize(
    ("replace_daemon", "acp_library"),
    [
        (restart, "present"),
        (kill_and_start, "present"),
        pytest.param(restart, "released", marks=pytest.mark.heavy),
    ],
)
def test_a_home_that_the_release_left_in_mid_round_is_taken_over(
    installation, world, machine_environment, replace_daemon, acp_library
):
    if acp_library == "released":
        installation.install_released_acp_library(machine_environment)
    else:
        installation.adapt_to_present_acp_library()

    # Under the release, ada is in mid-round with a second message queued, and bill waits for an approval.
    # bill has started its MCP server, and cleo has not.
    world.configure("[chief]\nguard_members = true\n")
    gate = world.gate()
    hold_the_first = f'if [ "$text" = first ]; then {gate.wait}; fi'
    invite_command(world, "ada", f'read -r text; echo "$text" >> runs; {hold_the_first}; echo "did $text"')
    for name in ("bill", "cleo"):
        world.cos("invite", name, "--acp", shlex.join(FAKE_ACP))
    assert "cleo" in world.ask("@bill tool room_read").text
    running, queued, asking = (
        world.json("say", text)["task"] for text in ("@ada first", "@ada second", "@bill ask make")
    )
    gate.reached()
    approval, old_daemon = world.next_ask(), world.daemon()
    bridges = {name: world.bridge(name) for name in ("ada", "bill", "cleo")}
    old_processes = with_descendants(bridges.values())
    assert all(map(installation.is_used_by, [old_daemon, *bridges.values()]))

    installation.upgrade()
    replace_daemon(world)

    assert not tree.is_alive(old_daemon)
    assert all(map(tree.is_alive, old_processes))
    assert [(ask["code"], ask["kind"]) for ask in world.json("inbox")] == [(approval.code, "approval")]
    world.cos("answer", approval.code, "yes")
    gate.open()
    replies = {reply.id: reply for task in (running, queued, asking) for reply in world.replies(task)}
    assert {(reply.member, reply.outcome, reply.text) for reply in replies.values()} >= {
        ("ada", "done", "did first"),
        ("ada", "done", "did second"),
        ("bill", "done", "got id-allow_once"),
    }
    assert (world.project / "runs").read_text() == "first\nsecond\n"
    assert [entry.text for entry in world.client.log()].count("got id-allow_once") == 1

    # The release's MCP server imports protocol/watch.py only when a tool first waits.
    question = json.dumps({"questions": [{"text": "Which colour?"}]})
    sent = world.client.say(f"@bill tool ask_user_question {question}")
    card = world.next_ask()
    assert card.kind is AskKind.QUESTION
    world.client.answer(card.code, "green")
    assert "green" in world.replies(sent.task)[-1].text
    assert not [entry.text for entry in world.client.log(everything=True) if "MCP error" in entry.text]

    # cleo's session starts the present MCP server, and her bridge imports the present shell guard.
    assert "bill" in world.ask("@cleo tool room_read").text
    assert "cosd denied this command" in world.ask("@cleo ask pkill node").text

    assert {name: world.bridge(name) for name in bridges} == bridges
    daemon, processes = world.daemon(), old_processes | with_descendants(bridges.values())
    world.cos("daemon", "stop")
    assert not any(map(tree.is_alive, processes))
    eventually(lambda: not tree.is_alive(daemon), "the daemon's end")


def test_going_back_to_the_release_and_upgrading_again_keeps_the_members(installation, world):
    invite_command(world, "ada", "cat")
    installation.upgrade()
    said = world.cos("daemon", "restart").stderr
    (backup,) = world.home.backups.iterdir()
    assert str(backup) in said
    world.cos("daemon", "stop")
    shutil.rmtree(installation.folder)
    installation.install_release()
    world.cos("backup", "restore", backup)
    assert world.ask("one").text == "one"
    bridge = world.bridge("ada")
    installation.upgrade()
    restart(world)
    assert (world.ask("two").text, world.bridge("ada")) == ("two", bridge)


def test_the_released_daemon_starts_present_bridges_until_it_is_restarted(installation, world):
    invite_command(world, "ada", "cat")
    installation.upgrade()
    invite_command(world, "bill", "tr a-z A-Z")
    assert world.ask("@bill hello").text == "HELLO"


def test_a_released_mcp_server_starts_the_present_daemon(installation, world):
    invite_command(world, "ada", "cat")
    tools = tools_of(world, "ada")
    installation.upgrade()
    world.kill_daemon()
    assert not is_listening(world.home.socket)
    assert "ada" in tools.call("room_read")


def test_a_copy_of_a_home_that_the_release_runs_is_not_taken_for_the_original(installation, world):
    invite_command(world, "ada", "cat")
    bridge = world.bridge("ada")
    installation.upgrade()
    with other_home(world) as other:
        copy_home(world.home.path, other.home.path)
        other.cos("daemon", "stop")
        assert other.ask("hello").text == "hello" and other.bridge("ada") != bridge
    assert tree.is_alive(bridge)

    world.kill_daemon()
    move_journal_aside(world)
    world.start()
    assert not tree.is_alive(bridge)


def test_a_released_bridge_gets_new_settings_after_its_round(installation, world):
    installation.adapt_to_present_acp_library()
    world.cos("invite", "ada", "--acp", shlex.join(settable_acp(world)), "--mode", "bypass")
    os.mkfifo(fifo := world.folder / "fifo")
    running = world.json("say", f"hold {fifo}")["task"]
    queued = world.json("say", "show")["task"]
    installation.upgrade()
    restart(world)

    said = world.cos("update", "ada", "--mode", "", "--effort", "hihg").stdout
    assert "Its mode will be the default from its next round." in said
    fifo.write_text("")
    assert world.replies(running)[0].text == "small low bypass"
    assert world.replies(queued)[-1].text == "small low default"
    assert 'no effort "hihg"' in world.member("ada").refusal


def test_a_released_bridge_is_replaced_for_a_command_and_for_a_reset(installation, world):
    installation.adapt_to_present_acp_library()
    for name in ("ada", "bill"):
        world.cos("invite", name, "--acp", shlex.join(CONVERSING_ACP))
    ada, bill = (json.loads(world.cos("say", "--wait", f"@{name} hi").stdout) for name in ("ada", "bill"))
    installation.upgrade()
    restart(world)

    assert json.loads(world.ask("@ada /echo a").text) == ada | {"prompt": "/echo a", "knew_commands": True}
    world.cos("reset", "bill")
    assert json.loads(world.ask("@bill hi").text)["session"] != bill["session"]
