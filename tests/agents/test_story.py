"""The main job, with the real Claude Code and Codex."""

import json
import os
from pathlib import Path

import pytest

from support.model import say, shell, tool

pytestmark = pytest.mark.wrapped


def test_claude_delegates_to_codex_the_owner_approves_and_the_report_comes_back(world, model):
    model.on(
        "Add a changelog",
        tool("room_message", member="codex", text="Create CHANGELOG.md, please."),
        say("I asked codex."),
    )
    model.on("Create CHANGELOG.md", shell("touch CHANGELOG.md"), say("The file is there now."))
    model.on("The file is there now.", say("codex made the changelog."))

    world.cos("invite", "claude")
    world.cos("invite", "codex")
    waiting = world.spawn("say", "--wait", "--json", "Add a changelog.")
    world.next_ask()
    (ask,) = world.json("inbox")
    assert (ask["kind"], ask["member"]) == ("approval", "codex")
    assert "wants to run: touch CHANGELOG.md" in ask["text"]

    world.kill_daemon()
    world.cos("answer", ask["code"], "yes")

    out, err = waiting.communicate()
    assert waiting.returncode == 0
    assert f"cos answer {ask['code']} yes" in err
    assert [(reply["member"], reply["text"]) for reply in json.loads(out)["replies"]] == [
        ("claude", "I asked codex."),
        ("codex", "The file is there now."),
        ("claude", "codex made the changelog."),
    ]
    assert (world.project / "CHANGELOG.md").exists()


def test_the_coordinator_brings_in_another_agent(world, model):
    model.on(
        "Get help", tool("room_invite", agent="Gemini CLI", name="gem", task="Count them."), say("Asked.")
    )
    model.on("Count them.", say("There are seven."))
    model.on("There are seven.", say("Seven."))
    world.invite("claude")
    assert world.ask("Get help.").text == "Seven."
    assert world.member("gem").agent == "gemini"


def test_gemini_in_a_folder_that_it_does_not_trust_says_what_is_missing(world, model):
    trust = Path(os.environ["HOME"], ".gemini/trustedFolders.json")
    trust.write_text("{}")
    model.on("cue-hello", say("Hello."))
    world.invite("gemini")
    assert world.ask("cue-hello").text == "Hello."
    assert any("trust the folder" in entry.text for entry in world.client.log("gemini"))
    assert trust.read_text() == "{}"


@pytest.mark.parametrize(
    ("agent", "hint"), [("claude", "/login"), ("codex", "codex login"), ("gemini", "GEMINI_API_KEY")]
)
def test_an_agent_that_is_not_logged_in_says_how_to_log_in(world, model, monkeypatch, agent, hint):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.delenv(name)
    Path(os.environ["HOME"], ".codex/config.toml").unlink()
    assert hint in world.json("invite", agent, status=1)["error"]["message"]
    assert world.json("status")["members"] == []


def test_claude_behind_a_gateway_token_counts_as_logged_in(world, model, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up")
    model.on("cue-hello", say("Hello."))
    assert world.cos("run", "claude", "cue-hello").stdout == "Hello.\n"


def test_claudes_cost_is_counted_once_across_a_relaunch(world, model):
    model.on("cue-hello", say("Hello."))
    world.invite("claude")
    for _ in range(4):
        world.ask("cue-hello")
    four_rounds = world.member("claude").usage.cost_usd
    world.cos("update", "claude", "--env")
    world.ask("cue-hello")
    assert four_rounds < world.member("claude").usage.cost_usd < 2 * four_rounds
