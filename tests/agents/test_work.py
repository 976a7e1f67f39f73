"""Attached files reach each real agent, and its work stays in the log: output, diff, thinking and more."""

import json
import re
import sys
import threading

import pytest
from PIL import Image

from agents.abilities import (
    FILES,
    FILES_UNASKED,
    IMAGES,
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
from cosd.protocol.ops.messages import GetReceipts
from support import images
from support.acp_scripts import kept, whole
from support.model import after_thinking, repeat_result, say, say_then_wait, shell
from support.model_apis import Call
from support.world import WAIT_SECONDS, eventually

_READERS = {"Read": "file_path", "read_file": "file_path", "read": "filePath", "view": "path"}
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


@checks(
    *(IMAGES, FILES, FILES_UNASKED),
    *(KEPT_OUTPUT, KEPT_EXIT_STATUS, KEPT_DIFFS, KEPT_THINKING, KEPT_TODOS, KEPT_SUBAGENTS, KEPT_IMAGES),
)
def test_attached_files_arrive_and_the_work_is_kept(world, model, todo_tools, agent, can):
    world.cos("invite", agent)
    an_image_reaches_the_model_and_a_file_is_read(world, model, can)
    the_work_is_kept(world, model, agent, can)


def read_the_notes(request):
    """Read the file with the program's own tool, at the path that the prompt gives."""
    path = re.findall(r"> test notes\.txt \(.*?\): (\S+)", "\n".join(request.texts("user")))[-1]
    if (None, "run_typescript") in request.tools:
        return Call(None, "read_file", {"path": path})
    found = [Call(space, name, {_READERS[name]: path}) for space, name in request.tools if name in _READERS]
    return found[0] if found else Call(None, "exec_command", {"cmd": f"cat {path}"})


def images_in(request):
    """How many PNGs and JPEGs a request has as images, in whichever vendor's format."""
    return len(re.findall(r'(?:"data": "|"data:image/\w+;base64,)(?:iVBOR|/9j/)', json.dumps(request.body)))


def an_image_reaches_the_model_and_a_file_is_read(world, model, can):
    files = {"shot.png": images.HEIC, "cut.png": images.truncated(), "test notes.txt": b"the answer is 42"}
    for name, content in files.items():
        (world.user / name).write_bytes(content)
    model.on("cue-read", read_the_notes, repeat_result)
    task = world.client.say("cue-read", files=[world.user / name for name in files]).task
    asks = world.until(lambda room: room.asks or room.members[0].round is None).asks
    assert len(asks) == (0 if can(FILES_UNASKED) else 1)
    for ask in asks:
        world.client.answer(ask.code, "yes")
    if can(FILES):
        assert "the answer is 42" in world.replies(task)[-1].text
        assert world.git("status", "--porcelain") == ""
    if can(IMAGES):
        assert images_in(model.heard("cue-read")[0]) == 1

        # In mid-round, whether the agent is steered or its round is cancelled.
        release = threading.Event()
        model.on("cue-slow", say_then_wait("So far", release))
        model.on("cue-now", say("Seen."))
        world.client.say("cue-slow")
        eventually(lambda: model.heard("cue-slow"))
        (world.user / "next.png").write_bytes(images.plain())
        sent = world.client.say("cue-now", now=True, files=[world.user / "next.png"])
        receipts = GetReceipts((sent.id,), (sent.task,))
        world.client.until(receipts, lambda found: found[sent.id][0].state != "queued", WAIT_SECONDS)
        release.set()
        world.replies(sent.task)
        assert images_in(model.heard("cue-now")[-1]) == 2


def the_work_is_kept(world, model, agent, can):
    (world.project / "test_prices.py").write_text(FAILING_TEST)
    source, picture = world.project / "prices.py", world.project / "chart.png"
    source.write_text("".join(f"item_{number} = 0\n" for number in range(20)) + "tea = 1\n")
    Image.new("RGB", (64, 48), "red").save(picture)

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
