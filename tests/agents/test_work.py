"""What each real agent's work leaves in the log: output, exit status, diff, thinking, to-do list and more."""

import json
import sys

import pytest
from PIL import Image

from agents.abilities import (
    KEPT_DIFFS,
    KEPT_EXIT_STATUS,
    KEPT_IMAGES,
    KEPT_OUTPUT,
    KEPT_SUBAGENTS,
    KEPT_THINKING,
    KEPT_TODOS,
    checks,
)
from agents.tool_calls import delegating, editing, planning, reading
from support.acp_scripts import kept, whole
from support.model import after_thinking, say, shell
from support.world import eventually

FAILING_TEST = """import unittest
class Prices(unittest.TestCase):
    def test_total(self):
        self.assertEqual({"tea": 3}["coffee"], 3)
unittest.main()
"""


@pytest.fixture
def todo_tools(world, model, monkeypatch):
    """These programs offer a to-do tool to the scripted model only if a setting says so."""
    monkeypatch.setenv("CLAUDE_CODE_ENABLE_TODO_TOOLS", "1")
    codex = world.user / ".codex/config.toml"
    codex.write_text(f"tools.update_plan.enabled = true\n{codex.read_text()}")
    qwen = world.user / ".qwen/settings.json"
    settings = json.loads(qwen.read_text())
    settings.setdefault("tools", {})["todoWrite"] = {"enabled": True}
    qwen.write_text(json.dumps(settings))


@checks(KEPT_OUTPUT, KEPT_EXIT_STATUS, KEPT_DIFFS, KEPT_THINKING, KEPT_TODOS, KEPT_SUBAGENTS, KEPT_IMAGES)
def test_the_work_is_kept(world, model, todo_tools, agent, can):
    (world.project / "test_prices.py").write_text(FAILING_TEST)
    source, picture = world.project / "prices.py", world.project / "chart.png"
    source.write_text("".join(f"item_{number} = 0\n" for number in range(20)) + "tea = 1\n")
    Image.new("RGB", (64, 48), "red").save(picture)
    world.cos("invite", agent)

    def run(cue, *steps):
        """Play a round, and allow all that it asks for."""
        model.on(cue, *steps, say("Finished."))
        task = world.client.say(cue).task
        while asks := world.until(lambda room: room.asks or not room.members[0].round).asks:
            world.client.answer(asks[0].code, "yes")
        (reply,) = world.replies(task)
        assert reply.outcome == "done" and "coffee" not in reply.text

    def item(kind, words=""):
        def find():
            return [each for each in kept(world.client, kinds=(kind,)) if words in each.preview and each.size]

        return eventually(find, f"{kind} with {words!r}")[-1]

    run("cue-test", after_thinking("**Testing** Run it first.", shell(f"{sys.executable} test_prices.py")))
    if can(KEPT_THINKING):
        assert item("thinking", "Run it first.").status == "completed"
    if can(KEPT_OUTPUT):
        output = item("output", "KeyError: 'coffee'")
        assert "Traceback (most recent call last)" in world.cos("log", "--show", output.id).stdout
    if can(KEPT_EXIT_STATUS):
        assert (output.status, output.exit_status) == ("failed", 1)
        log = world.cos("log", agent).stdout
        assert "exit status 1" in log and log.count("KeyError: 'coffee'") == 1

    if can(KEPT_OUTPUT):
        (world.project / "count.py").write_text("print('\\n'.join(map(str, range(1, 300_001))))")
        run("cue-count", shell(f"{sys.executable} count.py"))
        long = kept(world.client, kinds=("output",))[-1]
        if agent in ("claude", "copilot", "opencode", "kilo"):  # These name a file with the whole output.
            # On a busy machine, OpenCode stops reading at the command's exit, and its file lacks the end.
            long = eventually(lambda: [each for each in kept(world.client) if each.lines > 100_000])[-1]
            assert long.preview.startswith("1\n2\n") and not long.is_cut_by_agent
        elif agent != "codex":  # Codex cuts only the output of a command that ends in its first moment.
            assert long.is_cut_by_agent

    if can(KEPT_DIFFS):
        run("cue-edit", reading(agent, str(source)), editing(agent, str(source), "tea = 1", "tea = 2"))
        lines = item("diff").preview.splitlines()
        assert lines[2].startswith("@@ -18,4 +18,4 @@") and lines[-3:] == [
            " item_19 = 0",
            "-tea = 1",
            "+tea = 2",
        ]

    if can(KEPT_TODOS):
        run("cue-plan", *planning(agent, "Price the coffee"))
        assert item("todo").preview == "[ ] Price the coffee\n"

    if can(KEPT_IMAGES):
        run("cue-look", reading(agent, str(picture)))
        (world.folder / "kept").write_bytes(whole(world.client, item("image")))
        assert Image.open(world.folder / "kept").size == (64, 48)

    if can(KEPT_SUBAGENTS):
        model.on("cue-subagent", say("There is no coffee."))
        run("cue-delegate", *delegating(agent, "cue-subagent"))
        assert item("subagent", "There is no coffee.").status == "completed"
