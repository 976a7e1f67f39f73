"""After an upgrade, the released daemon runs on beside present commands and bridges until it is restarted."""

import shlex

from promises.test_upgrade import installation, invite_command  # noqa: F401 (a fixture)
from support.world import FAKE_ACP


def test_present_bridges_work_and_commands_say_what_needs_a_restart(installation, world):  # noqa: F811
    invite_command(world, "ada", "cat")
    installation.upgrade()
    world.cos("invite", "bill", "--acp", shlex.join(FAKE_ACP))

    assert world.ask("@bill work notes.txt").text == "found it"
    task = world.json("say", "@bill ask make")["task"]
    code = world.next_ask().code
    assert "make" in world.cos("inbox").stdout
    world.cos("answer", code, "yes")
    assert world.cos("wait", str(task)).stdout == "got id-allow_once\n"
    assert "found it" in world.cos("log", "bill").stdout
    assert "bill" in world.cos("status").stdout
    assert world.member("bill").usage.input_tokens == 14
    assert "cos daemon restart" in world.cos("reset", "bill", status=1).stderr
    (world.project / "notes.txt").write_text("the notes")
    for option in (["--file", "notes.txt"], ["--wait"]):
        assert "cos daemon restart" in world.cos("say", *option, "@bill say hello", status=1).stderr
