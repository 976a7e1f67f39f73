"""Every command that the README and the first page show, in order, with real agent programs."""

import re
import shlex
import subprocess

import pytest

from cosd.system.home import PYTHON
from support.model import say, shell, tool
from support.terminal import Terminal
from support.wrapper import CHECKOUT

pytestmark = pytest.mark.wrapped


def commands(page):
    text = (CHECKOUT / page).read_text()
    lines = [line for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for line in block.splitlines()]
    return [shlex.split(line, comments=True) for line in lines + re.findall(r"^\$ (.*)", text, re.MULTILINE)]


def run(world, argv):
    """As someone who says yes to each approval."""
    child = world.spawn(*argv)
    while True:
        try:
            out, err = child.communicate(timeout=0.5)
        except subprocess.TimeoutExpired:
            for ask in world.client.asks() if "--wait" in argv else ():
                if ask.kind == "approval":
                    world.client.answer(ask.code, "yes")
        else:
            assert child.returncode == 0, f"{argv}: {out}{err}"
            return out


@pytest.fixture(autouse=True)
def script(world, model):
    world.commit({"tool.py": "print()\n"})
    review = tool("room_message", member="codex", text="Review the flag.")
    model.on("Add a --dry-run flag", shell("echo '# dry-run' >> tool.py"), review, say("Asked."))
    model.on("Review the flag.", say("It is sound."))
    model.on("It is sound.", say("Added, and reviewed."))
    model.on(
        "Document the flag", shell("echo dry-run > NOTES && git add . && git commit -m Notes"), say("Done.")
    )
    model.on("What needs me?", tool("cos_sessions"), say("One question does."))


def test_the_readme(world):
    (demo, test, *others), said = commands("README.md"), {}
    assert " ".join(test) in (CHECKOUT / ".ci/run").read_text(), "which is what runs this test"
    assert "fixed" in subprocess.check_output([*PYTHON, *demo[1:]], stdin=subprocess.DEVNULL, text=True)
    for _, *argv in others:
        if argv:
            said[argv[0]] = run(world, argv)
        else:
            with Terminal() as room:
                room.shows("Added, and reviewed.")
    assert "Added, and reviewed." in said["say"] and "http://127.0.0.1" in said["console"]


def test_getting_started(world):
    said = {" ".join(argv[:2]): run(world, argv) for _, *argv in commands("docs/getting-started.md")}
    assert world.git("log", "-1", "--format=%s") == "Notes"
    assert "It is sound." in said["log"] and "+dry-run" in said["diff ada"]
    assert "One question does." in said["chief say"] and "Add a --dry-run" in said["search dry-run"]
