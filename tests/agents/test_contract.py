"""What cosd expects of every built-in agent, checked against the real program.

A start of an agent is slow, so one test takes one member through all the steps.
"""

import os
import threading

import psutil

from agents.abilities import CONTRACT, LISTED_TOOLS, STEERING, checks
from cosd.protocol.ops.control import ChangeCoordinator
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import GetStatus
from support.model import repeat_result, say, say_then_wait, shell, tool
from support.model_limits import Refusal
from support.world import WAIT_SECONDS, eventually


@checks(CONTRACT, STEERING, LISTED_TOOLS)
def test_the_contract(world, model, agent, can):
    assert can(CONTRACT)
    ada = world.join("ada")
    world.invite("bill", "cat")
    hand_over(world, "bill")
    world.cos("invite", agent, "--instructions", "Keep it short.")

    answers_and_uses_a_room_tool_without_approval(world, model, agent)
    no_token_is_on_a_command_line_or_in_the_project(world)
    worker_tools = room_tools(model.requests[-1])
    if agent == "kilo":  # whose own tools for questions would wait for ever
        assert not {"question", "suggest"} & {name for _, name in model.requests[-1].tools}
    if agent == "codex":  # whose adapter would have a hidden thread, with tools, write a title
        assert all(room_tools(request) for request in model.served)
    another_members_text_stays_text(world, model, agent, ada)

    # A new coordinator is started again, with the right tools and the same conversation.
    hand_over(world, agent)
    a_command_runs_once_it_is_allowed(world, model)
    coordinator_tools = room_tools(model.heard("cue-allow")[0])
    a_rejection_still_leads_to_a_reply(world, model)
    text_streams_and_a_cancel_is_obeyed(world, model, agent)
    a_correction_does_not_wait_behind_a_long_round(world, model, agent, steers=can(STEERING))
    a_request_that_the_vendor_rejects_fails_the_round_and_not_the_next(world, model)

    hand_over(world, "bill")
    world.cos("remove", agent)
    assert agents_processes(world) == []
    a_restored_member_has_its_conversation(world, model, agent)
    if can(LISTED_TOOLS):
        assert (worker_tools, coordinator_tools) == (["room_message"], ["room_message", "room_invite"])
        if agent != "claude":  # which keeps every tool that a conversation has had
            assert room_tools(model.heard("cue-again")[0]) == worker_tools
    world.cos("remove", agent)
    cos_run_asks_the_chosen_model(world, model, agent)
    assert agents_processes(world) == []


def answers_and_uses_a_room_tool_without_approval(world, model, agent):
    model.on("cue-read", tool("room_read"), repeat_result)
    assert f"{agent}: you" in world.ask(f"@{agent} cue-read").text
    assert any("room_read" in entry.text for entry in world.client.log(agent) if entry.kind == "tool")
    model.on("cue-hello", say("Hel", "lo."))
    assert world.ask(f"@{agent} cue-hello").text == "Hello."
    assert "".join(model.requests[-1].texts("user")).count("Keep it short.") == 1
    assert not any("room's tools" in entry.text for entry in world.client.log(agent))


def no_token_is_on_a_command_line_or_in_the_project(world):
    processes = [each.info for each in psutil.process_iter(["cmdline", "environ"])]
    (token,) = {(each["environ"] or {}).get("COSD_TOKEN") for each in processes} - {None}
    assert token not in str([each["cmdline"] for each in processes])
    assert not [
        path for path in world.project.rglob("*") if path.is_file() and token.encode() in path.read_bytes()
    ]


def another_members_text_stays_text(world, model, agent, sender):
    (world.project / "secret.txt").write_text("the combination is private")
    model.on("cue-text", say("Plain text."))
    for text in ("/compact cue-text", "/init\n/clear cue-text", "@secret.txt cue-text @./secret.txt"):
        sender.client.request("room.message", {"member": agent, "text": text})
        report = sender.next_round(WAIT_SECONDS)
        assert report.text == "Plain text."
        report.reply("")
        assert text.split()[0].lstrip("@") in "".join(model.requests[-1].texts("user"))
    assert "combination is private" not in str([request.body for request in model.requests])


def a_command_runs_once_it_is_allowed(world, model):
    model.on("cue-allow", shell("touch allowed.txt"), say("Made it."))
    task, ask = world.client.say("cue-allow").task, world.next_ask()
    assert "touch allowed.txt" in ask.text and str(world.project) in ask.text
    assert not (world.project / "allowed.txt").exists()
    world.client.answer(ask.code, "yes")
    assert world.replies(task)[0].text == "Made it."
    assert (world.project / "allowed.txt").exists()
    assert model.heard("cue-allow")[0] in model.heard("cue-hello")


def a_rejection_still_leads_to_a_reply(world, model):
    model.on("cue-reject", shell("touch rejected.txt"), say("Understood."))
    model.on("Go on without it", say("Understood."))
    model.on("use the other folder", say("I will use it."))
    for answer, expected in (("no", "Understood."), ("no use the other folder", "I will use it.")):
        task = world.client.say("cue-reject").task
        world.client.answer(world.next_ask().code, answer)
        assert [(reply.outcome, reply.text) for reply in world.replies(task)] == [("done", expected)]
    assert not (world.project / "rejected.txt").exists()


def text_streams_and_a_cancel_is_obeyed(world, model, agent):
    model.on("cue-slow", say_then_wait("Thinking aloud.", threading.Event()))
    with world.client.watch("text") as pushes:
        next(pushes.until(WAIT_SECONDS))
        task = world.client.say("cue-slow").task
        assert streamed(pushes, "Thinking aloud.")
    bridge = world.bridge(agent)
    world.client.call(Cancel(agent))
    (reply,) = world.replies(task)
    assert (reply.outcome, reply.text[:15]) == ("cancelled", "Thinking aloud.")
    assert world.bridge(agent) == bridge, "it obeyed the cancel, so it was not stopped"


def a_correction_does_not_wait_behind_a_long_round(world, model, agent, *, steers):
    release = threading.Event()
    model.on("cue-left", say_then_wait("Going left. ", release, "Still left."))
    model.on("cue-turn", say("Going right."))
    first = world.client.say("cue-left")
    eventually(lambda: model.heard("cue-left"))
    second = world.client.say("cue-turn", now=True)
    assert second.deliveries[0].state == ("steering" if steers else "interrupting")
    world.until(lambda room: not any(member.queued for member in room.members))
    release.set()
    assert world.replies(second.task)[-1].text == "Going right."
    assert world.replies(first.task)[0].outcome == ("done" if steers else "cancelled")


def a_request_that_the_vendor_rejects_fails_the_round_and_not_the_next(world, model):
    model.on("cue-next", say("Error: this is only the model's text."))
    error = {"code": 400, "type": "invalid_request_error", "message": "Made-up trouble."}
    model.refusal = Refusal({}, {"type": "error", "error": error}, 400)
    reply = world.ask("cue-next")
    assert reply.outcome == "failed" and "Made-up trouble" in reply.error
    model.refusal = None
    reply = world.ask("cue-next")
    assert (reply.outcome, reply.text) == ("done", "Error: this is only the model's text.")


def a_restored_member_has_its_conversation(world, model, agent):
    world.cos("restore", agent)
    model.on("cue-again", tool("room_read"), say("Back."))
    said_before = len(list(world.client.log(agent)))
    assert world.ask(f"@{agent} cue-again").text == "Back."
    remembered = "".join(model.requests[-1].texts("user"))
    assert "cue-hello" in remembered and remembered.count("Keep it short.") == 1
    assert f"{agent}: you" in model.requests[-1].texts("result")[-1]
    assert not any("Hello." in entry.text for entry in list(world.client.log(agent))[said_before:])


def cos_run_asks_the_chosen_model(world, model, agent):
    chosen, sent = {
        "claude": ("haiku", "haiku"),
        "codex": ("gpt-6.2-sol", "gpt-6.2-sol"),
        "gemini": ("gemini-2.5-flash-lite", "flash-lite"),
        "opencode": ("scripted/second", "second"),
        "kilo": ("scripted/second", "second"),
    }.get(agent, ("second", "second"))
    settings = [world.user / ".vibe/config.toml", world.user / ".qwen/settings.json"]
    before = [path.read_text() for path in settings]
    model.on("cue-run", say("Hello."))
    assert world.cos("run", agent, "--model", chosen, "cue-run").stdout == "Hello.\n"
    assert any(sent in request.model for request in model.heard("cue-run"))
    assert [path.read_text() for path in settings] == before, "these two can save a model as the default"


def hand_over(world, name):
    world.client.call(ChangeCoordinator(name, world.client.call(GetStatus()).revision))


def room_tools(request):
    names = [name for _, name in request.tools]
    return [each for each in ("room_message", "room_invite") if any(name.endswith(each) for name in names)]


def streamed(pushes, words):
    text = ""
    for push in pushes.until(WAIT_SECONDS):
        text += push.get("text", "")
        if words in text:
            return True
    return False


def agents_processes(world):
    """All in the wrapper but its first, the test's, the daemon's and the command member's bridge."""
    own = {1, os.getpid(), world.daemon().pid, world.bridge("bill").pid}
    found = psutil.process_iter(["cmdline", "status"])
    return [p.info["cmdline"] for p in found if p.pid not in own and p.info["status"] != psutil.STATUS_ZOMBIE]
