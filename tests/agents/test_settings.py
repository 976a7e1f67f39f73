"""The model, the mode, the context use and the owner's grants, with each real agent."""

import json
import os
import shlex
import threading

import pytest

from agents.abilities import (
    APPROVED_PLAN,
    CONTEXT_USE,
    KEPT_GRANTS,
    MID_ROUND_MODE,
    NEW_MODEL,
    SETTINGS,
    checks,
)
from cosd.protocol.ops.roster import GetMember
from cosd.system.home import PYTHON
from cosd.system.launchers.member_dir import MemberDir
from support.model import say, shell, tool
from support.world import WAIT_SECONDS, eventually

MODELS = {
    "claude": "haiku",
    "codex": "gpt-6.2-sol",
    "gemini": "gemini-3.5-flash-lite",
    "opencode": "scripted/second",
    "kilo": "scripted/second",
}
OTHER_MODES = {
    "claude": "acceptEdits",
    "codex": "agent-full-access",
    "gemini": "yolo",
    "opencode": "plan",
    "copilot": "plan",
    "qwen": "yolo",
    "kilo": "plan",
    "vibe": "auto-approve",
}
WRITING_TOOLS = {"claude": "Write", "gemini": "write_file", "qwen": "write_file"}
"""An `always` for one of these switches the mode."""
OPTIONS = {
    "copilot": ("/allow-all on", {"allow_all": "on"}),
    "codex": ("/plan", {"collaboration_mode": "plan"}),
}


@checks(SETTINGS, NEW_MODEL, CONTEXT_USE, KEPT_GRANTS, MID_ROUND_MODE)
def test_settings_and_grants(world, model, agent, can):
    world.clock = "manual"
    for name in ("OPENCODE_CONFIG_CONTENT", "KILO_CONFIG_CONTENT"):  # These must know the model's window.
        settings = json.loads(os.environ[name])
        settings["provider"]["scripted"]["models"]["first"]["limit"] = {"context": 200_000, "output": 8000}
        os.environ[name] = json.dumps(settings)
    world.invite(agent)
    usual = world.member(agent).in_force
    model.on("cue-hello", say("Hello."))

    if can(KEPT_GRANTS):
        an_always_outlasts_parking(world, model, agent)
    else:
        world.ask("cue-hello")
    assert can(CONTEXT_USE) and can(SETTINGS)
    use = world.member(agent).context
    assert 0 < use.used < use.size

    if agent in OPTIONS:
        an_option_outlasts_parking_and_can_be_taken_back(world, model, agent)

    wrong = world.cos("update", agent, "--mode", "reckless", status=1).stderr
    assert 'no mode "reckless"' in wrong and OTHER_MODES[agent] in wrong
    a_mode_changes_in_mid_round(world, model, agent, is_at_once=can(MID_ROUND_MODE))
    chosen = MODELS.get(agent, "second")
    said = world.cos("update", agent, "--model", chosen).stdout
    assert ("Its model is now" if can(NEW_MODEL) else "`cos reset vibe` begins one") in said
    assert (chosen.rpartition("/")[2] in model_asked(world, model)) == can(NEW_MODEL)

    # The conversation now remembers the other mode and the other model.
    park(world, agent)
    world.cos("update", agent, "--mode", "", "--model", "")
    assert chosen.rpartition("/")[2] not in model_asked(world, model)
    assert world.member(agent).in_force.mode == usual.mode
    assert "MODE_UPDATE" not in str(list(world.client.log(agent)))


def an_always_outlasts_parking(world, model, agent):
    made = world.project / "made.txt"
    if agent in WRITING_TOOLS:
        step = tool(WRITING_TOOLS[agent], file_path=str(made), content="x")
    elif agent == "codex":  # which stores an `always` for a command by itself
        patch = "*** Begin Patch\n*** Add File: made.txt\n+x\n*** End Patch"
        step = tool("exec_command", cmd=f"apply_patch <<'EOF'\n{patch}\nEOF")
    else:
        step = shell("touch made.txt")
    model.on("cue-make", step, say("Made it."))
    task = world.client.say("cue-make").task
    world.client.answer(the_ask(world).code, "always")
    assert world.replies(task)[-1].text == "Made it."
    (grant,) = world.member(agent).grants
    assert bool(grant.mode) == (agent in WRITING_TOOLS)

    park(world, agent)
    made.unlink()
    assert not is_asked(world, "cue-make") and made.exists()
    made.unlink()
    world.cos("update", agent, "--revoke", grant.id)
    assert is_asked(world, "cue-make") and not made.exists()


def an_option_outlasts_parking_and_can_be_taken_back(world, model, agent):
    command, options = OPTIONS[agent]
    if agent == "copilot":  # It may report any of these changes after its answer.
        for typed, mode in (("/autopilot on", "autopilot"), ("/autopilot off", "agent")) * 2:
            world.ask(f"@copilot {typed}")
            assert world.member(agent).mode.endswith(f"#{mode}")
    said = world.ask(f"@{agent} {command}").text
    assert agent != "codex" or said == "Its collaboration_mode is now plan."
    park(world, agent)
    model.on("cue-option", shell("touch option.txt"), say("Done."))
    assert is_asked(world, "cue-option") == (agent != "copilot")
    assert world.member(agent).in_force.options == options
    world.cos("update", agent, "--revoke", "all")
    assert is_asked(world, "cue-option") and world.member(agent).in_force.options == {}


def a_mode_changes_in_mid_round(world, model, agent, *, is_at_once):
    release = threading.Event()

    def wait_then_run(request):
        release.wait()
        return shell("touch late.txt")(request)

    model.on("cue-late", wait_then_run, say("Late."))
    task = world.client.say("cue-late").task
    eventually(lambda: model.heard("cue-late"))
    said = world.cos("update", agent, "--mode", OTHER_MODES[agent].upper()).stdout
    release.set()
    assert ("Its mode is now" if is_at_once else "from its next round") in said
    was_asked = refuses_any_ask(world, task)
    assert was_asked != is_at_once
    assert (world.project / "late.txt").exists() == (is_at_once and OTHER_MODES[agent] != "plan")
    member = world.client.until(GetMember(agent), lambda view: not view.settings_due, WAIT_SECONDS)
    assert member.in_force.mode.endswith(OTHER_MODES[agent])


def model_asked(world, model):
    assert world.ask("cue-hello").text == "Hello."
    return model.requests[-1].model


def is_asked(world, text):
    return refuses_any_ask(world, world.client.say(text).task)


def refuses_any_ask(world, task):
    """A model may try a refused call again, and the round would then wait for that answer too."""
    was_asked = False
    while asks := asks_or_end(world):
        was_asked = True
        world.client.answer(asks[0].code, "no")
    world.replies(task)
    return was_asked


def asks_or_end(world):
    return world.until(lambda room: room.asks or not (room.members[0].round or room.members[0].queued)).asks


def the_ask(world):
    asks = asks_or_end(world)
    assert asks, list(world.client.log())
    return asks[0]


def park(world, agent):
    bridge = world.bridge(agent)
    processes = MemberDir(world.home, world.member(agent).id).launch_tree(bridge, 0)
    world.advance(31 * 60)
    eventually(lambda: set(processes.living()) <= {bridge}, "the agent's end")


@checks(APPROVED_PLAN)
def test_an_approved_plan_outlasts_parking(world, model, agent):
    world.clock = "manual"
    world.invite(agent, mode="plan")
    steps = {
        "claude": (tool("ToolSearch", query="select:ExitPlanMode"), tool("ExitPlanMode", plan="Do it.")),
        "qwen": (tool("exit_plan_mode", plan="Do it."),),
    }
    model.on("cue-plan", *steps[agent], say("On it."))
    task = world.client.say("cue-plan").task
    world.client.answer(the_ask(world).code, "yes")
    world.replies(task)
    if agent == "claude":  # which does not report what this command does
        world.ask("@claude /effort high")
        world.client.until(GetMember(agent), lambda view: view.in_force.effort == "high", WAIT_SECONDS)
    park(world, agent)
    model.on("cue-hello", say("Hello."))
    world.ask("cue-hello")
    member = world.member(agent)
    assert (member.mode, member.in_force.mode) == ("plan", "default")


@pytest.mark.wrapped
def test_attach_opens_claudes_own_ui_with_the_members_settings_and_follows_a_clear(world, model, tmux):
    model.on("cue-hello", say("Hello there."))
    world.invite("claude", mode="default", model="haiku")
    world.ask("cue-hello")
    pane = tmux.open("lent", f"{shlex.join(PYTHON)} attach claude; cat")
    pane.shows("Hello there.")
    pane.shows("manual mode on")
    pane.shows("Haiku")

    model.on("cue-new", say("This is new."))
    pane.enter("/clear")
    eventually(lambda: "Hello there." not in pane.text, "the cleared screen")
    pane.enter("cue-new")
    pane.shows("This is new.")
    pane.enter("/exit")
    pane.shows("It goes on with the conversation that you switched to")
    world.ask("cue-hello")
    assert model.requests[-1].texts("model") == ["This is new."]
    assert "How the room works" in str(model.requests[-1].texts("user"))
