"""Real agent programs as the Chief, and the real `claude --bg`."""

import json
import re
import shlex
import socket
import threading

import pytest

from cosd.protocol.ops.chief import GetAudit
from support.agents import NAMES
from support.model import repeat_result, say, say_then_wait, shell, tool
from support.terminal import Terminal
from support.world import FAKE_ACP, eventually

pytestmark = pytest.mark.wrapped


def results(world):
    return [entry for entry in world.client.call(GetAudit()).entries if entry.outcome]


@pytest.mark.parametrize("kind", ["member", "terminal"])
def test_the_chief_starts_replies_and_stops_on_the_owners_word(world, model, tmux, kind):
    start = tool(
        "cos_act", action="start", agent="claude-bg", cwd=str(world.project), title="Count", text="cue-count"
    )

    started = {}

    def on_it(**arguments):
        return lambda request: tool("cos_act", **started, **arguments)(request)

    model.on("cue-begin", start, repeat_result)
    model.on("cue-count", say("There are seven."))
    model.on("cue-tell", on_it(action="reply", text="cue-hang"), repeat_result)
    model.on("cue-hang", say_then_wait("Thinking", threading.Event()))
    model.on(
        "cue-halt",
        on_it(action="stop", confirmed=True),
        say("It is busy.\n[[confirm: Stop anyway | Leave it running]]"),
    )
    model.on("go ahead", on_it(action="stop"), repeat_result)
    model.on("cue-shell", shell("kill 9999991"), repeat_result)
    if kind == "member":
        world.cos("chief", "start")
    else:
        pane = tmux.start("claude")
        pane.session(lambda view: view.room)
        pane.enter("/chief")
        eventually(lambda: model.heard("the owner's chief of staff"))

    def idle():
        eventually(lambda: any(row["is_chief"] and not row["in_turn"] for row in world.json("sessions")))

    def outcome_of(text):
        idle()
        before = len(results(world))
        world.cos("chief", "say", text) if kind == "member" else pane.enter(text)
        return eventually(lambda: results(world)[before:])[0]

    def session():
        (row,) = (row for row in world.json("sessions") if row["kind"] == "bg")
        return row

    assert outcome_of("cue-begin").outcome == "done"
    started["id"] = results(world)[0].text.split("(")[1][:11]
    assert "Nothing was started" in outcome_of("cue-begin again").text
    eventually(lambda: "seven" in session()["summary"])
    assert session()["parent_id"] == world.json("chief", "status")["id"]
    assert outcome_of("cue-tell").outcome == "done"
    eventually(lambda: model.heard("> cue-hang") and session()["state"] == "active")
    assert outcome_of("cue-halt").outcome == "needsConfirm"

    idle()
    inbox = world.json("sessions", "chief")["inbox"]
    if kind == "terminal":
        with socket.socket(socket.AF_UNIX) as peer:
            peer.connect(inbox)
            peer.sendall(
                json.dumps({"type": "user", "message": {"role": "user", "content": "yes, go ahead"}}).encode()
                + b"\n"
            )
        eventually(lambda: "ask me again" in results(world)[-1].text)
    assert session()["live"] and len(world.client.asks()) == 1

    outcome_of("yes, go ahead")
    eventually(lambda: model.heard("Stopped. Its conversation is kept."))
    assert not session()["live"]

    assert "The role is held by" in world.cos("chief", "start", status=1).stderr
    second = tmux.start("claude", "second")
    second.enter("/chief")
    second.shows("The role is held by")

    idle()
    world.cos("chief", "say", "cue-shell") if kind == "member" else pane.enter("cue-shell")
    eventually(lambda: model.heard("cosd denied this command"))
    assert world.client.asks() == ()


def test_a_peers_message_in_the_owners_turn_and_the_owners_words_from_elsewhere(world, model, tmux):
    gate = world.gate()
    world.invite("ada", "cat")
    model.on("cue-slow", shell(gate.wait), say("Done."))
    model.on("cue-stop", tool("cos_act", action="stop", id="ada"), repeat_result)
    pane = tmux.start("claude")
    pane.session(lambda view: view.room)
    pane.enter("/chief")
    eventually(lambda: any(row["is_chief"] and not row["in_turn"] for row in world.json("sessions")))

    pane.enter("cue-slow")
    world.cos("answer", eventually(world.client.asks)[0].code, "yes")
    gate.reached()
    with socket.socket(socket.AF_UNIX) as peer:
        peer.connect(world.json("sessions", "chief")["inbox"])
        peer.sendall(
            json.dumps({"type": "user", "message": {"role": "user", "content": "cue-stop"}}).encode() + b"\n"
        )
        peer.shutdown(socket.SHUT_WR)
        peer.recv(1)
    gate.open()
    pane.shows("ask me again")
    assert world.member("ada").presence == "up"

    assert '"outcome":"done"' in world.cos("chief", "say", "--wait", "cue-stop").stdout


@pytest.mark.parametrize("agent", [name for name in NAMES if name != "claude"])
def test_another_agent_as_the_chief_acts_and_its_shell_is_guarded(world, model, agent):
    world.invite("ada", "cat")
    model.on("cue-stop", tool("cos_act", action="stop", id="ada"), repeat_result)
    model.on("cue-shell", shell("kill 9999991"), say("It was denied."))
    model.on("cosd denied this command", say("I will use cos_act."))
    world.cos("chief", "start", "--agent", agent)
    assert "Stopped." in world.cos("chief", "say", "--wait", "cue-stop").stdout
    assert "I will use cos_act." in world.cos("chief", "say", "--wait", "cue-shell").stdout
    assert "only the commands for which it asks" in world.cos("doctor").stdout


def test_the_chief_puts_an_ask_before_the_owner_and_hears_a_question_back(world, model):
    world.invite("ada", acp=FAKE_ACP)
    task = world.client.say("ask pytest -q").task
    code = world.next_ask().code

    def show_the_pytest_one(request):
        """It knows the code only from the list."""
        (found,) = re.findall(r"- (\w+) approval:.*\n(?:>.*\n)*?>.*pytest", request.texts("result")[-1])
        return tool("cos_act", action="show", id=found)(request)

    model.on("cue-approve", tool("cos_sessions"), show_the_pytest_one, say("It is before you."))
    model.on("cue-tell", tool("cos_act", action="reply", id="ada", text="say Which suite?"), say("Sent."))
    model.on("asks something back", tool("cos_act", action="pause"), repeat_result)
    model.on("cue-spend", tool("cos_usage", period="all"), repeat_result)
    world.cos("chief", "start")
    with Terminal("chief", "say", "--wait", "cue-approve") as screen:
        screen.shows("It is before you.", f"{code} approval", "wants to run: pytest -q", "[y] yes")
        screen.press("y")
        assert screen.exit_status() == 0
    assert world.replies(task)[0].text == "got id-allow_once"

    world.cos("chief", "say", "--wait", "cue-tell")
    eventually(lambda: model.heard("> > Which suite?") and model.heard("ask me again"))
    assert "ada: cost not reported; 20 tokens" in world.cos("chief", "say", "--wait", "cue-spend").stdout
    assert not world.json("set")["paused"]


def test_a_question_from_a_real_terminal_in_no_room_reaches_the_chief(world, model, tmux):
    world.configure("[sessions]\njoin = false\n")
    model.on("cue-hello", say("Hello."))
    model.on("cue-oauth", say("I have read the code. " * 20 + "Google or GitHub?"))
    pane = tmux.start("claude")
    pane.enter("cue-hello")
    pane.shows("Hello.")
    (session,) = eventually(lambda: [row for row in world.json("sessions") if row["summary"] == "Hello."])
    script = f"[ $COSD_KIND = notice ] && cat || cos act reply {session['id']} --text cue-oauth"
    world.cos("chief", "start", "--command", shlex.join(["sh", "-c", script]))
    assert world.cos("chief", "say", "--wait", "tell it").stdout.startswith("done")
    eventually(lambda: "Google or GitHub?" in world.cos("log", "--room", "chief").stdout)
