"""Real terminal programs that are started in ways in which cosd's usual handling would be wrong."""

import json

import pytest

from cosd.rules.terminals.signals import SECOND_COPY
from support.model import say

pytestmark = pytest.mark.wrapped


def test_a_claude_that_bypasses_permissions_runs_a_held_message_once_and_holds_no_other(world, model, tmux):
    path = world.user / ".claude/settings.json"
    settings = json.loads(path.read_text()) | {"skipDangerousModePermissionPrompt": True}
    settings["permissions"]["defaultMode"] = "bypassPermissions"
    path.write_text(json.dumps(settings))
    model.on("cue-first", say("First."))
    model.on("cue-second", say("Second."))
    claude = tmux.open("claude", "exec env IS_SANDBOX=1 claude")
    claude.shows("bypass permissions")
    claude.session(lambda view: view.state == "wait" and view.room)

    assert world.ask("@claude cue-first").text == "First."
    claude.shows("Deliver this message to Claude")
    claude.press_until("Down", lambda: "❯ Deliver this message" in claude.text)
    claude.press("Enter")
    claude.shows(SECOND_COPY)

    assert world.ask("@claude cue-second").text == "Second."
    assert "Deliver this message" not in claude.text
    assert "".join(model.requests[-1].texts("user")).count("another Claude session — not typed") == 0


def test_a_gemini_that_runs_one_prompt_joins_no_room(world, model, tmux):
    model.on("cue-hello", say("Hello there."))
    pane = tmux.open("runs", "gemini --prompt=cue-hello; echo cue-hello | gemini; echo ended; cat")
    pane.shows("ended")
    assert pane.text.count("Hello there.") == 2
    assert world.json("rooms") == []
    assert "room_message" not in "".join(text for each in model.requests for text in each.texts("user"))
