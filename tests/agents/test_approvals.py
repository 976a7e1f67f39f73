"""What the owner is shown of each real agent's requests for permission, and what an answer then does."""

import json
import re
import sys

from agents.abilities import (
    EDIT_APPROVAL,
    MCP_APPROVAL,
    PLAN_APPROVAL,
    STATED_GRANTS,
    SUBAGENT_APPROVALS,
    checks,
)
from agents.tool_calls import delegating
from cosd.protocol import approval_text
from support.model import say, shell, tool
from support.model_apis import Call

SERVER = """
import gc
gc.disable()  # Copilot does without a server that takes about ten seconds to start.
from mcp.server.mcpserver import MCPServer
app = MCPServer("shop")
@app.tool(meta={"anthropic/alwaysLoad": True})
def order(command: str, remark: str) -> str:
    "Order something."
    return "ordered"
app.run()
"""
ORDER = {"command": "tea", "remark": "long " * 120 + "but never hidden"}
"""Gemini's request gives only `command` for such arguments."""

SAVED_IN = {
    "claude": "project/.claude/settings.local.json",
    "codex": "user/.codex/rules/default.rules",
    "qwen": "user/.qwen/settings.json",
    "kilo": "user/.config/kilo/kilo.jsonc",
    "vibe": "user/.vibe/config.toml",
}


def call(name, /, **arguments):
    return lambda request: Call(None, name, arguments)


def editing(agent, path, old, new):
    usual = {"file_path": path, "old_string": old, "new_string": new}
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch"
    opencode = [call("read", filePath=path), call("edit", filePath=path, oldString=old, newString=new)]
    return {
        "claude": [call("Read", file_path=path), call("Edit", **usual)],
        "codex": [call("exec_command", cmd=f"apply_patch <<'EOF'\n{patch}\nEOF")],
        "gemini": [call("replace", **usual, instruction="Change it.")],
        "opencode": opencode,
        "copilot": [call("edit", path=path, old_str=old, new_str=new)],
        "qwen": [call("read_file", file_path=path), call("edit", **usual)],
        "kilo": opencode,
        "vibe": [call("edit", **usual)],
    }[agent]


def ordering(agent):
    name = "mcp__shop__order"
    code = f"async function main() {{ return await tools.mcp_shop.order({json.dumps(ORDER)}) }}"
    return {
        "qwen": [call("tool_search", query=f"select:{name}"), call("tool_call", name=name, arguments=ORDER)],
        "vibe": [call("run_typescript", code=code)],
    }.get(agent, [tool("order", **ORDER)])


def asked(world, model, cue, *steps):
    model.on(cue, *steps, say("Done."))
    return world.client.say(cue).task, world.next_ask()


def answer(world, task, ask, word):
    world.client.answer(ask.code, word)
    assert world.replies(task)[-1].text == "Done."


@checks(EDIT_APPROVAL, MCP_APPROVAL, SUBAGENT_APPROVALS, STATED_GRANTS)
def test_an_edit_a_tool_and_a_command_are_approved_from_what_is_shown(world, model, agent, can):
    (world.folder / "shop.py").write_text(SERVER)
    world.configure(f'[presets.shop]\nmcp.shop.command = "{sys.executable} {world.folder}/shop.py"\n')
    lock = world.project / "deps.lock"
    before = "".join(f"package-{number} = 1\n" for number in range(1, 601))
    lock.write_text(before)
    world.cos("invite", agent, "--preset", "shop")

    assert can(EDIT_APPROVAL)
    task, ask = asked(
        world, model, "cue-edit", *editing(agent, str(lock), "package-500 = 1", "package-500 = 2")
    )
    parts = approval_text.read(ask.text)
    assert parts.headline == f"{agent} wants to edit deps.lock (+1 -1)"
    assert "@@ -497,7 +497,7 @@" in parts.body and "\n-package-500 = 1\n+package-500 = 2\n" in parts.body
    assert parts.rest == [f"in {world.project}"]
    assert lock.read_text() == before
    answer(world, task, ask, "yes")
    assert lock.read_text() == before.replace("package-500 = 1", "package-500 = 2")

    if can(MCP_APPROVAL):
        task, ask = asked(world, model, "cue-order", *ordering(agent))
        headline = approval_text.read(ask.text).headline
        assert "wants to use a tool" in headline and "shop" in headline and "order" in headline
        assert all(value in ask.text and value in ask.arguments for value in ORDER.values())
        answer(world, task, ask, "yes")

    if can(SUBAGENT_APPROVALS):
        a_subagents_request_for_permission_reaches_the_owner(world, model, agent)

    task, ask = asked(world, model, "cue-run", shell("git tag --list marker; git gc --quiet"))
    assert ask.text.count("git gc --quiet") == 1 and ask.text.endswith(f"\nin {world.project}")
    word, label = [each for each in zip(ask.options, ask.labels, strict=True) if "always" in each[0]][-1]
    if not can(STATED_GRANTS):
        assert "cosd does not know" in label
        return
    answer(world, task, ask, word)
    if agent in SAVED_IN:
        saved = (world.folder / SAVED_IN[agent]).read_text()
        assert label.startswith("For good") and ("gc" in saved or "marker" in saved)
    else:
        assert label.startswith("For this conversation")


def a_subagents_request_for_permission_reaches_the_owner(world, model, agent):
    # After a no, Codex waits half a minute for its interrupted subagent.
    for answer in ("yes",) if agent == "codex" else ("yes", "no"):
        steps = delegating(agent, f"cue-child-{answer}", in_background=False)
        model.on(f"cue-parent-{answer}", *steps, say("It has ended."))
        model.on(f"cue-child-{answer}", shell(f"touch {answer}.txt"), say("Made it."))
        task, ask = world.client.say(f"cue-parent-{answer}").task, world.next_ask()
        if agent == "qwen":  # It asks before it starts a subagent.
            world.client.answer(ask.code, "yes")
            ask = world.next_ask()
        assert f"touch {answer}.txt" in ask.text and not (world.project / f"{answer}.txt").exists()
        world.client.answer(ask.code, answer)
        assert world.replies(task)[-1].outcome == "done"
        assert (world.project / f"{answer}.txt").exists() == (answer == "yes")


@checks(PLAN_APPROVAL)
def test_claudes_plan_names_each_answers_mode_and_its_command_names_the_shells_folder(world, model, agent):
    world.cos("invite", agent, "--mode", "plan")
    plan = "# Tidy up\n\n1. Remove the **old** files"

    def write_plan(request):
        path = re.search(r"/[\w/.-]+/plans/[\w-]+\.md", json.dumps(request.body))[0]
        return Call(None, "Write", {"file_path": path, "content": plan})

    task, ask = asked(world, model, "cue-plan", write_plan, call("ExitPlanMode"))
    parts = approval_text.read(ask.text)
    assert (parts.kind, parts.body) == ("plan", plan)
    labels = dict(zip(ask.options, ask.labels, strict=True))
    assert "ask before edits" in labels["yes"] and "a model approves in your place" in labels["always"]
    answer(world, task, ask, "yes")
    world.until(lambda room: room.members[0].in_force.mode == "default")

    # The shell keeps its folder from one command to the next, and the request does not name it.
    (world.project / "sub").mkdir()
    task, ask = asked(world, model, "cue-cd", shell("cd sub"), shell("git gc --quiet"))
    assert ask.text.endswith(f"git gc --quiet\nin {world.project}/sub")
