"""Hooked sessions, with a real daemon and the real `cos hook`."""

import json
import subprocess
import sys

import pytest

from cosd.protocol.ops.helping import AskForHelp, AskOwner
from cosd.protocol.ops.messages import SendMessage
from cosd.protocol.ops.sessions import SendSignal
from cosd.protocol.sessions import Signal
from cosd.rules.terminals.evolve import NOTICE_SECONDS
from cosd.system.home import PYTHON
from support.refusals import refused
from support.world import eventually


def decision(waiting):
    status, out, _ = waiting()
    assert status == 0
    return json.loads(out)["hookSpecificOutput"]["decision"] if out else None


def test_sessions_join_under_numbered_or_chosen_names(world):
    for env in ({}, {}, {"COSD_NAME": "ревью"}, {"COSD_NAME": "not a name"}):
        world.terminal(env=env)
    assert [m.name for m in world.until(bool).members] == ["claude", "claude-2", "ревью", "claude-3"]


def test_joining_can_be_left_to_the_owner(world):
    world.configure("[sessions]\njoin = false")
    claude = world.terminal(seated=False)
    assert "`cos join`" in claude.cos("say", "hi", status=1)["error"]["message"]
    assert world.json("join", "--as", "ada")["title"] == "ada"
    assert "joined already" in world.cos("join", "ada", status=1).stderr
    claude.cos("leave")
    world.until(lambda room: not room.members)
    assert "Only the owner chooses" in claude.cos("join", "--room", "other", status=1)["error"]["message"]
    assert claude.cos("join")["room"] == "project"
    world.cos("remove", "claude")
    assert claude.until(lambda view: not view.room).live


def test_a_message_goes_in_by_the_inbox_and_the_reply_comes_back_across_restarts(world):
    claude = world.terminal()
    task = world.client.say("@claude count them").task
    text = claude.receives()
    assert "count them" in text and "You are claude in the room" in text
    world.kill_daemon()
    claude.replies("Seven.")
    claude.types("something else")
    claude.replies("Not seven.")
    assert [reply.text for reply in world.replies(task)] == ["Seven."]
    eventually(lambda: not list((world.home.path / "spool").iterdir()))


def test_a_turn_that_the_owner_typed_is_not_taken_for_the_reply(world):
    claude = world.terminal()
    claude.types("my own question")
    task = world.client.say("@claude count them").task
    claude.replies("My own answer.")
    claude.receives()
    claude.replies("Seven.")
    assert [reply.text for reply in world.replies(task)] == ["Seven."]


def test_without_an_inbox_the_newest_waiting_hook_wakes_claude(world):
    claude = world.terminal(inbox=False)
    with world.client.watch("trace") as trace:
        pushes = trace.until(30)
        next(pushes)
        older = claude.begin_hook("SessionStart", "--wake")
        next(push for push in pushes if push.get("frame", {}).get("op") == "hook.await")
    newer = claude.begin_hook("Stop", "--wake")
    assert older() == [0, "", ""]
    task = world.client.say("@claude count them").task
    status, _, text = newer()
    assert status == 2 and "count them" in text
    claude.replies("Seven.")
    assert world.replies(task)[-1].text == "Seven."


def test_a_session_that_bypasses_permissions_gets_messages_from_a_hook_until_it_stops_bypassing(world):
    world.clock = "manual"  # so that no message gets in because its push has timed out
    world.start()
    claude = world.terminal(arguments=["--dangerously-skip-permissions"])
    waking = claude.begin_hook("SessionStart", "--wake")
    task = world.client.say("@claude count them").task
    assert "count them" in waking()[2]
    claude.hook("Stop", last_assistant_message="Seven.", permission_mode="default")
    assert world.replies(task)[-1].text == "Seven."
    world.client.say("@claude count again")
    assert "count again" in claude.receives()


def test_a_held_message_that_is_released_after_a_hook_has_delivered_it_is_left_out(world):
    world.clock = "manual"
    world.start()
    claude = world.terminal()
    waking = claude.begin_hook("SessionStart", "--wake")
    task = world.client.say("@claude count them").task
    held = claude.holds()
    world.advance(NOTICE_SECONDS + 1)
    woken_with = waking()[2]
    assert "decision" not in claude.hook("UserPromptSubmit", prompt=f"<task-notification>{woken_with}")
    assert claude.hook("UserPromptSubmit", prompt=held)["decision"] == "block"
    claude.replies("Seven.")
    assert [reply.text for reply in world.replies(task)] == ["Seven."]
    assert claude.hook("UserPromptSubmit", prompt=held)["decision"] == "block"


def test_a_gemini_that_nobody_types_in_joins_no_room(world):
    for details in (
        {"arguments": ["--prompt=x"]},
        {"arguments": ["-p", "x"]},
        {"on_terminal": "1"},
        {"on_terminal": "0"},
        {"env": {"CI": "true"}},
    ):
        world.terminal("gemini", seated=False, **details)
    world.terminal("gemini", arguments=["--prompt-interactive=x"], env={"COSD_NAME": "typed"})
    assert [member.name for member in world.until(bool).members] == ["typed"]


@pytest.mark.parametrize(("agent", "moment"), [("codex", "PostToolUse"), ("gemini", "AfterAgent")])
def test_a_message_reaches_a_working_session_at_its_next_chance(world, agent, moment):
    session = world.terminal(agent)
    session.types("my own question")
    task = world.client.say(f"@{agent} count them").task
    eventually(lambda: "count them" in str(session.hook(moment, tool_name="Bash")))
    session.replies("Seven.")
    assert world.replies(task)[-1].text == "Seven."


def test_the_first_answer_wins(world):
    claude = world.terminal()
    claude.types("go")
    waiting = claude.wants("rm -r build")
    ask = world.next_ask()
    assert "wants to run: rm -r build" in ask.text
    assert (
        "descend from a session (process"
        in claude.cos("answer", ask.code, "yes", status=1)["error"]["message"]
    )
    world.cos("answer", ask.code, "no", "keep it")
    assert decision(waiting) == {"behavior": "deny", "message": "The owner said no. keep it"}

    waiting = claude.wants("make")
    world.next_ask()
    claude.hook("PostToolUse", tool_name="Bash", tool_input={"command": "another call"})
    assert len(world.client.asks()) == 1
    claude.hook("PostToolUse", tool_name="Bash", tool_input={"command": "make"})
    assert decision(waiting) is None
    assert world.client.asks() == ()


def test_a_sessions_id_in_the_environment_is_that_session(world, monkeypatch):
    claude = world.terminal()
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", claude.native)
    assert "CLAUDE_CODE_SESSION_ID" in world.cos("inbox", status=1).stderr
    claude.hook("SessionEnd", reason="other")
    world.cos("inbox")


def test_a_hook_speaks_only_for_its_own_ancestors(world):
    claude = world.terminal()
    with refused("forbidden", "descends"):
        world.client.call(SendSignal(Signal("claude", claude.native, "prompt", 1, claude.process.pid)))


def test_codexs_dialog_is_not_hidden_and_a_headless_run_never_waits(world):
    codex = world.terminal("codex")
    assert decision(codex.wants("make")) is None
    ask = world.next_ask()
    assert ask.kind == "terminal" and ask.text.endswith(f"Answer in its terminal, in {world.project}.")
    assert "Only its terminal" in world.cos("answer", ask.code, "yes", status=1).stderr
    script = world.terminal(env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}, seated=False)
    assert decision(script.wants("make")) is None
    assert script.begin_hook("Stop", "--wake")() == [0, "", ""]
    assert len(world.client.asks()) == 1


def test_a_headless_run_is_forgotten_when_it_ends(world):
    script = world.terminal(env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}, seated=False)
    script.hook("SessionEnd", reason="other")
    assert world.json("sessions", "--all") == []


def test_a_killed_terminal_is_noticed_and_whoever_waits_is_told(world):
    world.clock = "manual"
    world.start()
    claude = world.terminal()
    task = world.client.say("@claude count them").task
    claude.receives()
    claude.close()
    with world.client.twin() as client:
        eventually(lambda: world.advance(5) or client.wait(task, 0.1).finished)
    assert "its terminal was closed" in world.replies(task)[-1].error


def test_cancelling_tells_the_session_and_drops_its_reply(world):
    claude = world.terminal()
    task = world.client.say("@claude count them").task
    claude.receives()
    world.cos("cancel", "claude")
    assert "was cancelled" in claude.receives()
    claude.replies("Seven.")
    assert [(reply.outcome, reply.text) for reply in world.replies(task)] == [("cancelled", "")]


@pytest.mark.parametrize("answer", ["yes", "never"])
def test_help_from_an_outside_session_with_the_hint_and_the_link(world, answer):
    world.configure("[sessions]\njoin = false")
    outside, ada = world.terminal(seated=False), world.join("ada")
    outside.hook("UserPromptSubmit", prompt="hi", session_title="схема базы")
    outside.replies("Hello.")
    for number in range(3):
        receipt = ada.client.call(AskForHelp(f"Question {number}?", "схема базы"))
        if number == 0:
            assert receipt.status == "pending-confirm"
            world.client.answer(world.next_ask().code, "yes")
        assert f"Question {number}?" in outside.receives()
        if number == 1:
            outside.cos("call", "room.help_reply", '{"text": "Answer 1."}')
        outside.replies(f"Answer {number}." * (number != 1))
        round_ = ada.next_round(30)
        assert round_.text == f"Answer {number}."
        round_.reply("Thanks.")
    hint = world.next_ask()
    assert hint.kind == "link-hint"
    world.client.answer(hint.code, answer)
    assert ("Linked: схема базы" in world.cos("status").stdout) == (answer == "yes")
    assert list(world.json("link", outside.until().id)["links"].values()) == ["схема базы"]
    assert world.json("unlink", "схема базы") == {"links": {}}

    world.cos("link", "схема базы")
    ada.client.call(AskForHelp("One more?", "схема базы"))
    outside.receives()
    outside.hook("SessionEnd", reason="other")
    assert ada.next_round(30).message.outcome == "failed"


def test_the_report_waits_for_a_background_task_that_ends_while_the_daemon_is_down(world):
    ada, claude = world.join("ada"), world.terminal()
    ada.client.call(SendMessage("claude", "run the tests"))
    claude.receives()
    task = claude.starts_task("Run the unit tests")
    claude.replies("Started; will report.")
    world.until(lambda room: "Run the unit tests" in str(room.members))
    world.kill_daemon()
    claude.types("what time is it?")
    claude.replies("Noon.")
    claude.hears_the_end_of(task)
    claude.replies("They pass.")
    world.start()
    assert ada.next_round(30).text == "They pass."
    assert [entry.text for entry in world.client.log() if entry.kind == "report"] == ["They pass."]


def test_help_from_an_outside_session_waits_for_its_background_task_until_a_deadline(world):
    world.configure("[sessions]\njoin = false")
    world.clock = "manual"
    outside, ada = world.terminal(seated=False), world.join("ada")
    name = outside.until().id
    world.cos("link", name)
    for ends in (True, False):
        ada.client.call(AskForHelp("Do the tests pass?", name))
        outside.receives()
        task = outside.starts_task("Run the unit tests")
        outside.replies("Started; will report.")
        if ends:
            outside.hears_the_end_of(task)
            outside.replies("They pass.")
        else:
            world.advance(30 * 60)
        round_ = ada.next_round(30)
        assert ("They pass." if ends else "These still run: Run the unit tests.") in round_.text
        round_.reply("Thanks.")


@pytest.mark.parametrize("waits_for", ["colleague", "owner"])
def test_a_terminal_that_waits_for_an_answer_reports_once_and_knows_the_owners_request(world, waits_for):
    ada, rita, claude = world.join("ada"), world.join("rita"), world.terminal()
    world.client.say("@ada Fix the totals, and never use floats.")
    first = ada.next_round(30)
    delegation = ada.client.call(SendMessage("claude", "fix the totals")).id
    first.reply("Asked claude.")
    assert "never use floats" in claude.receives()
    if waits_for == "colleague":
        claude.cos("call", "room.message", '{"member": "rita", "text": "Round up or down?"}')
        claude.replies("I have asked; will report.")
        rita.next_round(30).reply("Round down.")
    else:
        card = {"questions": [{"text": "Round up or down?"}]}
        asking = claude.begin("call", AskOwner.spec.name, json.dumps(card))
        ask = world.next_ask()
        asking()
        claude.replies("I have asked; will report.")
        world.client.answer(ask.code, "Round down.")
    answer = claude.receives()
    assert "Round down." in answer and delegation in answer
    claude.replies("The totals round down now.")
    assert ada.next_round(30).text == "The totals round down now."
    reports = [entry for entry in world.client.log() if (entry.sender, entry.kind) == ("claude", "report")]
    assert [entry.text for entry in reports] == ["The totals round down now."]


def test_status_inbox_and_digest_agree_that_a_terminal_needs_the_owner(world):
    claude = world.terminal()
    claude.types("my own question")
    claude.hook("StopFailure", error="billing_error", last_assistant_message="Credit balance is too low")
    ask = world.next_ask()
    world.until(lambda room: room.members[0].state == "you")
    assert "Credit balance is too low" in ask.text
    for command in ("status", "inbox", "digest"):
        assert ask.code in world.cos(command).stdout, command
    world.cos("answer", ask.code, "seen")
    world.until(lambda room: room.members[0].state == "wait" and not room.asks)


def test_a_frozen_daemon_is_waited_for_once(world):
    claude = world.terminal()
    with world.frozen():
        claude.types("hello")
        assert (world.home.path / "spool/unanswered").exists()
        assert decision(claude.wants("make")) is None
    assert world.next_ask().kind == "terminal"
    claude.replies("Done.")
    assert claude.until(lambda view: view.summary == "Done.").state == "wait"


@pytest.mark.parametrize("given", ["", "[]", "{}", "\udcff", '{"hook_event_name": "Stop", "session_id": 7}'])
def test_a_hook_never_fails_and_never_starts_the_daemon(world, given):
    ran = world.cos("hook", "claude", input=given.encode(errors="surrogateescape"))
    assert (ran.stdout, ran.stderr) == (b"", b"")
    world.cos("daemon", "status", status=3)


def test_a_hook_imports_next_to_nothing(world):
    world.start()
    event = json.dumps({"hook_event_name": "Stop", "session_id": ""})
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *PYTHON[1:], "hook", "claude"],
        input=event,
        text=True,
        capture_output=True,
    )
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in ran.stderr.splitlines()}
    assert "zmq" in loaded and not loaded & {"msgspec", "click", "psutil", "pykka", "rich"}


def test_a_session_that_has_left_joins_again_by_the_name_that_it_had(world):
    codex = world.terminal("codex")
    codex.types("Mend the login")  # This becomes its title outside a room.
    for name in ("codex", "ada"):
        world.cos("leave", name)
        world.until(lambda room: not room.members)
        assert world.json("join", name, "--as", "ada")["title"] == "ada"
