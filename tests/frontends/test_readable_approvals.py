"""An approval reads the same in each frontend, for an ACP member and for a hooked terminal."""

import json

import pytest
from rich.console import Console

from cosd.frontends.display import approvals
from cosd.protocol import approval_text
from cosd.protocol.previews import CallPreview
from cosd.rules.asks import gist
from support.acp_scripts import asks_for
from support.terminal import Terminal
from support.world import FAKE_ACP

LOCK = "".join(f"package-{number} = 1\n" for number in range(1, 6001))


def rendered(text, width=40):
    out = Console(force_terminal=True, color_system=None, width=width, height=25)
    with out.capture() as captured:
        out.print(approvals.layout(text))
    return [line.rstrip() for line in captured.get().splitlines()]


def written(title, kind="", **arguments):
    return approval_text.write("ada", title, json.dumps(arguments), CallPreview(kind), "/work")


def test_no_line_of_a_command_can_pass_for_its_folder_even_when_it_wraps():
    assert rendered(written("Bash", command=f"ls\x1b[8m\nin /safe{' ' * 24}in /safe")) == [
        "  │ ada wants to run a command of 2 line",
        "  ┆ s:",
        "  │   │ ls\\x1b[8m",
        "  │   │ in /safe",
        "  │   ┆ in /safe",
        "  │ in /work",
    ]


def test_a_plan_is_rendered_and_a_command_never_is():
    assert "  │   │ Remove all of it" in rendered(
        written("Plan", "switch_mode", plan="Remove **all** of it"), 80
    )
    posing = "rm **/x # wants to go ahead with this plan:"
    assert any(posing in line for line in rendered(written("Bash", command=posing), 100))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            written("Bash", command="rm -rf x", force=True),
            "ada wants to run: rm -rf x · force: true · in /work",
        ),
        (written("Bash", command="ls\nrm\u200b x"), "ada wants to run: ls\\nrm\\u200b x · in /work"),
        (written("Bash", command=f"ls{' ' * 5000}; rm x"), "ada wants to run: ls …"),
    ],
)
def test_a_toolbar_or_a_notice_names_the_command_and_marks_a_cut(text, expected):
    assert gist(text) == expected


def test_changes_far_apart_in_a_long_file_are_two_small_coloured_hunks_and_one_key_shows_the_arguments(world):
    (world.project / "deps.lock").write_text(LOCK)
    new = LOCK.replace("-10 = 1", "-10 = 2").replace("-5990 = 1", "-5990 = 2")
    script = asks_for(title="Write", kind="edit", rawInput={"file_path": "deps.lock", "content": new})
    world.invite("ada", acp=FAKE_ACP)
    task, ask = world.client.say(script).task, world.next_ask()
    assert (
        ask.text.count("\n") == 21 and "@@ -7,7 +7,7 @@" in ask.text and "@@ -5987,7 +5987,7 @@" in ask.text
    )
    assert json.loads(world.json("inbox", "--arguments", ask.code)["arguments"])["content"] == new
    assert "│   │ +package-5990 = 2\n" in world.cos("log", "ada").stdout
    world.client.answer(ask.code, "no")
    world.replies(task)
    assert "No open ask" in world.cos("inbox", "--arguments", ask.code, status=1).stderr

    arguments = {"file_path": "deps.lock", "old_string": "-10 = 1", "new_string": "-10 = 2"}
    world.client.say(asks_for(title="Edit", kind="edit", rawInput=arguments))
    world.next_ask()
    with Terminal("inbox") as inbox:
        inbox.shows("+package-10 = 2", "[x] exact arguments")
        inbox.press("x")
        inbox.shows('"old_string": "-10 = 1"')
        assert world.client.asks()


def test_the_repl_shows_a_command_once_above_its_toolbar_and_says_what_each_answer_grants(world):
    world.invite("ada", acp=FAKE_ACP)
    with Terminal() as repl:
        repl.shows("idle: ada")
        world.client.say("ask make install")
        repl.shows("^Y yes", "always  For a time that cosd does not know", "/inbox --arguments")
        lines = [line for line in repl.text.splitlines() if "make install" in line and "ask make" not in line]
        assert [line.split()[0] for line in lines] == ["│", "^Y"]


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_a_hooked_terminals_edit_is_a_diff(world, agent):
    (world.project / "deps.lock").write_text(LOCK)
    path, old, new = str(world.project / "deps.lock"), "package-900 = 1", "package-900 = 2"
    terminal = world.terminal(agent)
    if agent == "gemini":
        texts = {
            "originalContent": LOCK,
            "newContent": LOCK.replace(old, new),
            "fileDiff": "Index: deps.lock",
        }
        details = {"type": "edit", "fileName": "deps.lock", "filePath": path, "isModifying": False, **texts}
        terminal.hook("Notification", notification_type="ToolPermission", details=details)
    elif agent == "codex":
        patch = f"*** Begin Patch\n*** Update File: deps.lock\n@@\n-{old}\n+{new}\n*** End Patch\n"
        terminal.hook("PermissionRequest", tool_name="apply_patch", tool_input={"command": patch})
    else:
        arguments = {"file_path": path, "old_string": old, "new_string": new}
        terminal.begin_hook("PermissionRequest", tool_name="Edit", tool_input=arguments)
    parts = approval_text.read(world.next_ask().text)
    assert parts.headline == f"{agent} wants to edit deps.lock (+1 -1)"
    assert "@@ -897,7 +897,7 @@" in parts.body and parts.rest[0] == f"in {world.project}"
