"""What cosd expects of every built-in agent, checked against the real program."""

import os
import threading

import psutil
import pytest

from agents.abilities import CORRECTIONS, STEERING, checks
from cosd.protocol.ops.messages import Cancel
from support import agents
from support.model import repeat_result, say, say_then_wait, shell, tool
from support.model_apis import TOKENS_IN, TOKENS_OUT
from support.model_limits import Refusal
from support.world import WAIT_SECONDS, eventually

pytestmark = pytest.mark.wrapped
every_agent = pytest.mark.parametrize("agent", agents.NAMES)


def streamed(pushes, words):
    text = ""
    for push in pushes.until(WAIT_SECONDS):
        text += push.get("text", "")
        if words in text:
            return True
    return False


def other_processes(world):
    """All in the wrapper but its first, the test's and the daemon's."""
    own = {1, os.getpid(), world.daemon().pid}
    found = psutil.process_iter(["cmdline", "status"])
    return [p.info["cmdline"] for p in found if p.pid not in own and p.info["status"] != psutil.STATUS_ZOMBIE]


@every_agent
def test_the_contract(world, model, agent):
    world.cos("invite", agent, "--instructions", "Keep it short.")

    # A prompt, with the briefing once.
    model.on("cue-hello", say("Hel", "lo."))
    assert world.ask("cue-hello").text == "Hello."
    usage = world.member(agent).usage
    assert (usage.input_tokens, usage.output_tokens) == (TOKENS_IN, TOKENS_OUT)

    # A room tool, which needs no approval.
    model.on("cue-read", tool("room_read"), repeat_result)
    assert f"{agent}: you; coordinator" in world.ask("cue-read").text
    assert "".join(model.requests[-1].texts("user")).count("Keep it short.") == 1
    assert any("room_read" in entry.text for entry in world.client.log(agent) if entry.kind == "tool")

    # Allow.
    model.on("cue-allow", shell("touch allowed.txt"), say("Made it."))
    task, ask = world.client.say("cue-allow").task, world.next_ask()
    assert "touch allowed.txt" in ask.text and str(world.project) in ask.text
    assert not (world.project / "allowed.txt").exists()
    world.client.answer(ask.code, "yes")
    assert world.replies(task)[0].text == "Made it."
    assert (world.project / "allowed.txt").exists()

    # Reject, with a reason and without.
    model.on("cue-reject", shell("touch rejected.txt"), say("Understood."))
    model.on("Go on without it", say("Understood."))
    model.on("use the other folder", say("I will use it."))
    for answer, expected in (("no", "Understood."), ("no use the other folder", "I will use it.")):
        task = world.client.say("cue-reject").task
        world.client.answer(world.next_ask().code, answer)
        assert [(reply.outcome, reply.text) for reply in world.replies(task)] == [("done", expected)]
    assert not (world.project / "rejected.txt").exists()

    # Streaming, then cancel.
    never = threading.Event()
    model.on("cue-slow", say_then_wait("Thinking aloud.", never))
    with world.client.watch("text") as pushes:
        next(pushes.until(WAIT_SECONDS))
        task = world.client.say("cue-slow").task
        assert streamed(pushes, "Thinking aloud.")
    bridge = world.bridge(agent)
    world.client.call(Cancel(agent))
    (reply,) = world.replies(task)
    assert (reply.outcome, reply.text[:15]) == ("cancelled", "Thinking aloud.")
    assert world.bridge(agent) == bridge, "it obeyed the cancel, so it was not stopped"

    # Nothing is left after a removal, and a restored member has its conversation.
    world.cos("remove", agent)
    assert other_processes(world) == []
    world.cos("restore", agent)
    model.on("cue-again", tool("room_read"), say("Back."))
    said_before = len(list(world.client.log(agent)))
    assert world.ask("cue-again").text == "Back."
    remembered = "".join(model.requests[-1].texts("user"))
    assert "cue-hello" in remembered and remembered.count("Keep it short.") == 1
    assert "you; coordinator" in model.requests[-1].texts("result")[-1]
    assert not any("Hello." in entry.text for entry in list(world.client.log(agent))[said_before:])
    world.cos("remove", agent)
    assert other_processes(world) == []


@every_agent
def test_a_members_text_stays_text(world, model, agent):
    (world.project / "secret.txt").write_text("the combination is 4711")
    sender = world.join("sender")
    world.invite(agent)
    model.on("cue-text", say("Plain text."))
    for text in ("/compact cue-text", "/init\n/clear cue-text", "@secret.txt cue-text @./secret.txt"):
        sender.client.request("room.message", {"member": agent, "text": text})
        report = sender.next_round(WAIT_SECONDS)
        assert report.text == "Plain text."
        report.reply("")
        assert text.split()[0].lstrip("@") in "".join(model.requests[-1].texts("user"))
    assert "4711" not in str([request.body for request in model.requests])


@checks(CORRECTIONS, STEERING)
def test_a_correction_does_not_wait_behind_a_long_round(world, model, agent, can):
    assert can(CORRECTIONS)
    world.invite(agent)
    release = threading.Event()
    model.on("cue-slow", say_then_wait("Going left. ", release, "Still left."))
    model.on("cue-turn", say("Going right."))
    first = world.client.say("cue-slow")
    eventually(lambda: model.heard("cue-slow"))
    second = world.client.say("cue-turn", now=True)
    steers = can(STEERING)
    assert second.deliveries[0].state == ("steering" if steers else "interrupting")
    world.until(lambda room: not room.members[0].queued)
    release.set()
    assert world.replies(second.task)[-1].text == "Going right."
    assert world.replies(first.task)[0].outcome == ("done" if steers else "cancelled")


@every_agent
def test_a_wrong_mode_lists_the_right_ones(world, model, agent):
    error = world.json("invite", agent, "--mode", "reckless", status=1)["error"]["message"]
    expected = {"claude": "acceptEdits", "codex": "read-only", "gemini": "autoEdit", "opencode": "build"}
    assert 'no mode "reckless"' in error and expected[agent] in error


@every_agent
def test_the_chosen_model_is_the_one_asked(world, model, agent):
    chosen, sent = {
        "claude": ("haiku", "haiku"),
        "codex": ("gpt-6.2-sol", "gpt-6.2-sol"),
        "gemini": ("gemini-2.5-flash-lite", "flash-lite"),
        "opencode": ("scripted/second", "second"),
    }[agent]
    model.on("cue-hello", say("Hello."))
    assert world.cos("run", agent, "--model", chosen, "cue-hello").stdout == "Hello.\n"
    assert any(sent in request.model for request in model.heard("cue-hello"))
    assert other_processes(world) == []


@every_agent
def test_a_request_that_the_vendor_rejects_fails_the_round_and_not_the_next(world, model, agent):
    model.on("cue-hello", say("Hello."))
    world.invite(agent)
    error = {"code": 400, "type": "invalid_request_error", "message": "Made-up trouble."}
    model.refusal = Refusal({}, {"type": "error", "error": error}, 400)
    reply = world.ask("cue-hello")
    assert reply.outcome == "failed" and "Made-up trouble" in reply.error
    model.refusal = None
    assert world.ask("cue-hello").outcome == "done"
