"""An agent's own commands, resets and compactions, through a daemon and a bridge."""

import json
import os

from cosd.protocol.ops.control import ChangeSettings
from cosd.protocol.ops.roster import Invite, Reset
from support.terminal import Terminal
from support.world import CONVERSING_ACP as AGENT
from support.world import settable_acp

BRIEFING = "How the room works"


def heard(world, text):
    reply = world.ask(text)
    assert reply.outcome == "done", reply.error
    return json.loads(reply.text)


def park(world, name):
    world.client.call(ChangeSettings({"park_minutes": 1}))
    world.advance(61)
    world.until(lambda room: "parked" in world.member(name).state_reason)


def test_a_command_goes_bare_even_before_it_is_announced_and_to_a_parked_agent(world):
    world.clock = "manual"
    invite = Invite(
        "ada", acp=(*AGENT, "late"), cwd=str(world.project), env=dict(os.environ), task="/echo a b"
    )
    first = json.loads(world.replies(world.client.call(invite).first_task.task)[0].text)
    assert (first["prompt"], first["knew_commands"]) == ("/echo a b", True)
    assert BRIEFING in heard(world, "/etc/hosts is wrong")["prompt"], (
        "the command did not use the briefing up"
    )

    park(world, "ada")
    assert heard(world, "@ada /echo again") == first | {"prompt": "/echo again"}

    missed = world.cos("say", "--wait", "/ecoh x")
    assert "ada has no command /ecoh, so this went as text. Did you mean /echo?" in missed.stderr
    assert json.loads(missed.stdout)["prompt"].startswith("[cosd] Message from the owner")

    # A command without text is done, and the briefing that it took away comes back, even after a park.
    reply = world.ask("/compact")
    assert (reply.outcome, reply.text) == ("done", "The conversation is compacted.")
    park(world, "ada")
    after = heard(world, "go on")
    assert BRIEFING in after["prompt"] and after["session"] == first["session"]
    assert BRIEFING not in heard(world, "and on")["prompt"]

    listed = world.cos("commands").stdout
    assert "/echo" in listed and "Repeat this" in listed and "/clear" in listed


def test_a_compaction_that_the_agent_makes_by_itself_brings_the_briefing_back(world):
    world.invite("ada", acp=AGENT)

    def briefs_after(*updates):
        heard(world, json.dumps({"updates": updates}))
        return BRIEFING in heard(world, "go on")["prompt"]

    def compaction(status, **more):
        return {"sessionUpdate": "compaction_update", "compactionId": "c", "status": status, **more}

    def used(tokens):
        return {"sessionUpdate": "usage_update", "used": tokens, "size": 1000}

    assert briefs_after(compaction("in_progress"), compaction("completed"))
    assert not briefs_after(compaction("in_progress"), compaction("failed"))
    assert not briefs_after(used(300), used(100), used(800), used(750))
    assert briefs_after(used(200))
    failed = world.ask("/compact\n" + json.dumps({"updates": [compaction("failed", error="Too short.")]}))
    assert failed.outcome == "failed" and "could not compact the conversation. Too short." in failed.error


def test_a_commands_output_comes_once_and_its_failure_is_only_a_reply(world):
    world.invite("ada", acp=AGENT)
    table = "## Context Usage\n\n| init | ~30 |"
    chunks = [
        {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}, "messageId": id_}
        for id_, text in (("a", table), ("b", f"{table}\n\n"))
    ]
    assert world.ask("/compact\n" + json.dumps({"updates": chunks})).text == table

    error = {"code": -32603, "message": "Internal error", "data": {"details": "Too short."}}
    failed = world.cos("say", "--wait", "/compact\n" + json.dumps({"answer": {"error": error}}), status=1)
    assert "/compact failed." in failed.stderr and "(Too short.)" in failed.stderr
    assert world.client.asks() == () and "inbox" not in failed.stderr


def test_a_reset_takes_effect_once_whatever_crashes_in_between(world):
    world.invite("ada", acp=AGENT)
    sessions = [heard(world, "hello")["session"]]

    def is_fresh():
        now = heard(world, "go on")
        assert (BRIEFING in now["prompt"]) == (now["session"] not in sessions)
        sessions.append(now["session"])
        return sessions[-1] not in sessions[:-1]

    bridge = world.bridge("ada")
    assert "ada starts a fresh conversation with its next message" in world.cos("reset", "ada").stdout
    assert is_fresh() and not is_fresh() and world.bridge("ada") == bridge

    world.client.call(Reset("ada"))
    world.kill_daemon()
    world.kill(bridge)
    assert is_fresh()
    world.cos("remove", "ada")
    world.cos("restore", "ada")
    assert not is_fresh()

    assert "cleared" in world.ask("/clear").text
    assert is_fresh() and not is_fresh()
    assert not any("could not be resumed" in entry.text for entry in world.client.log("ada"))


def test_the_session_is_given_up_after_the_agents_own_clear(world):
    world.invite("ada", acp=(*AGENT, "clears"))
    before = heard(world, "hello")
    assert world.ask("/clear").outcome == "done"
    after = heard(world, "go on")
    assert after["session"] != before["session"] and BRIEFING in after["prompt"]


def test_the_repl_completes_and_sends_the_agents_commands_and_keeps_its_own(world):
    world.invite("ada", acp=AGENT)
    heard(world, "hello")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("/ec")
        repl.shows("ada: Repeat this")
        repl.type("\tone\r")
        repl.shows('"/echo one"')
        repl.type("@ada /st")
        repl.shows("ada: The agent's status")
        repl.type("\t\r")
        repl.shows('"/status"')
        repl.type("/compcat\r")
        repl.shows("nothing was sent. Did you mean ada's /compact?")
        repl.type("/echo two\r")
        repl.shows('"/echo two"')
        repl.type("/comp")
        repl.shows("ada: Summarise")
        repl.type("\t\r")
        repl.shows("The conversation is compacted.")
        world.invite("bill", acp=settable_acp(world))
        world.cos("coordinator", "bill")
        repl.shows("bill")
        repl.type("/model \t")
        repl.shows("small", "large")
        assert "inbox" not in repl.text
    rounds = world.member("ada").rounds
    assert "ada" in world.cos(input="/status\n/reset ada\n").stdout and world.member("ada").rounds == rounds
