"""The real terminal UIs under tmux, after `cos setup`."""

import json
import shlex
import signal
import threading

import pytest

from cosd.bridges.acp.driver import START_SECONDS
from cosd.protocol.ops.messages import SendMessage
from cosd.protocol.ops.roster import GetMember
from cosd.system.home import PYTHON
from support.model import repeat_result, say, say_then_wait, shell, tool
from support.tmux import WAIT_SECONDS
from support.world import eventually

pytestmark = pytest.mark.wrapped


def is_idle(view):
    return view.state == "wait" and view.room


def test_claude_gets_a_review_from_the_idle_codex_and_a_half_typed_line_stays(world, model, tmux):
    model.on("cue-hello", say("Hello there."))
    model.on("cue-review", tool("room_message", member="codex", text="Look at the diff."), say("I asked."))
    model.on("Look at the diff.", tool("room_read"), say("The diff is fine."))
    model.on("The diff is fine.", say("Codex approves."))
    claude, codex = tmux.start("claude"), tmux.start("codex")
    codex.enter("cue-hello")
    codex.session(lambda view: is_idle(view) and "Hello there." in view.summary)
    claude.session(is_idle)
    assert {m["name"]: m["kind"] for m in world.json("status")["members"]} == {
        "claude": "attached",
        "codex": "attached",
    }

    codex.write("half a thought")
    claude.enter("cue-review")
    claude.shows("Codex approves.")

    assert "half a thought" in codex.text
    assert model.heard("- codex: you;"), "Codex's own tool call is Codex's"
    assert [(e.sender, e.kind) for e in world.client.log()][:2] == [
        ("claude", "delegate"),
        ("codex", "report"),
    ]
    claude.write("and mine")
    assert world.ask("@claude cue-hello").text == "Hello there."
    assert "and mine" in claude.text
    assert len(world.json("sessions")) == 2
    for name in ("claude", "codex"):
        said = [(each["role"], each["text"]) for each in world.json("sessions", name)["transcript"]]
        assert ("user", "cue-review" if name == "claude" else "cue-hello") in said
        assert any(role == "agent" and "Hello there." in text for role, text in said)
    assert world.json("attach", "codex")["pane"] == tmux.run("list-panes", "-t", "codex:", "-F", "#D").strip()


def test_the_coordinator_gets_one_report_with_the_result_of_claudes_background_tasks(world, model, tmux):
    path = world.user / ".claude/settings.json"
    settings = json.loads(path.read_text())
    settings["permissions"]["allow"] += ["Bash", "Agent"]
    path.write_text(json.dumps(settings))

    def in_the_background(name):
        line = f"until test -e {name}; do sleep 0.1; done"
        return tool("Bash", command=line, description=f"Run {name}", run_in_background=True)

    subagent_may_end = threading.Event()
    subagent = tool("Agent", description="Read the logs", prompt="cue-logs", run_in_background=True)
    model.on("cue-serve", in_the_background("server"), say("The server runs."))
    model.on("cue-test", in_the_background("tests"), subagent, say("I started the tests, will report."))
    model.on("cue-logs", say_then_wait("The logs", subagent_may_end, " are clean."))
    model.on("cue-hello", say("Hello there."))
    model.on('"Read the logs" finished', say("The tests still run."))
    model.on('"Run tests" completed', say("All 12 tests pass."))
    ada, claude = world.join("ada"), tmux.start("claude")
    claude.session(is_idle)
    claude.enter("cue-serve")
    claude.session(lambda view: view.summary == "The server runs.")

    ada.client.call(SendMessage("claude", "cue-test"))
    claude.session(lambda view: "will report" in view.summary)
    claude.enter("cue-hello")
    claude.session(lambda view: view.summary == "Hello there.")
    subagent_may_end.set()
    claude.session(lambda view: view.summary == "The tests still run.")
    (world.project / "tests").touch()

    assert ada.next_round(WAIT_SECONDS).text == "All 12 tests pass."
    assert [entry.text for entry in world.client.log() if entry.kind == "report"] == ["All 12 tests pass."]
    assert "give the whole result" in str(model.heard('"Run tests" completed')[-1].body)


def test_claudes_dialogs_are_answered_from_either_side(world, model, tmux):
    for name in ("first", "second", "third"):
        model.on(f"cue-{name}", shell(f"touch {name}"), say(f"After the {name}."))
    question = {"question": "Which?", "header": "Pick", "multiSelect": False}
    question["options"] = [{"label": label, "description": "a database"} for label in ("Postgres", "SQLite")]
    model.on("cue-ask", tool("AskUserQuestion", questions=[question]), repeat_result)
    claude = tmux.start("claude")
    claude.session(is_idle)

    claude.enter("cue-first")
    ask = world.next_ask()
    assert (ask.kind, ask.member) == ("approval", "claude") and "wants to run: touch first" in ask.text
    claude.shows("Do you want to proceed?")
    world.kill_daemon()
    world.cos("answer", ask.code, "yes")
    claude.shows("After the first.")

    claude.enter("cue-second")
    ask = world.next_ask()
    claude.shows("Do you want to proceed?")
    claude.press_until("Enter", (world.project / "second").exists)
    world.until(lambda room: not room.asks)
    assert "answered in its terminal" in world.cos("answer", ask.code, "no", status=1).stderr
    claude.shows("After the second.")

    claude.enter("cue-third")
    world.cos("answer", world.next_ask().code, "no", "use the staging folder")
    claude.shows("After the third.")
    assert model.heard("use the staging folder")
    assert sorted(path.name for path in world.project.glob("[a-z]*")) == ["first", "second"]

    claude.enter("cue-ask")
    world.cos("answer", world.next_ask().code, "B")
    claude.shows("The tool said")
    assert "SQLite" in model.requests[-1].texts("result")[-1]


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_esc_and_closing_leave_nothing_working_and_nobody_waiting(world, model, tmux, agent):
    model.on("cue-hello", say("Hello there."))
    model.on("cue-hang", say_then_wait("Thinking it over", threading.Event()))
    model.on("cue-touch", shell("touch made"), say("Touched."))
    pane = tmux.start(agent)
    pane.enter("cue-hello")
    pane.session(lambda view: is_idle(view) and view.summary)

    def give(text):
        receipt = world.client.say(f"@{agent} {text}")
        if receipt.deliveries[0].state == "waits-for-typing":
            pane.session(lambda view: "until you type" in view.state_reason)
            pane.enter("carry on")
            pane.session(lambda view: "until you type" not in view.state_reason)
        return receipt.task

    task = give("cue-hang")
    eventually(lambda: model.heard("cue-hang"))
    pane.session(lambda view: view.state == "active")
    pane.press("Escape")
    assert world.replies(task)[-1].outcome == "cancelled"
    pane.session(is_idle)

    pane.press("C-u")
    task = give("cue-touch")
    ask = world.next_ask()
    assert ask.kind == ("approval" if agent == "claude" else "terminal") and "touch made" in ask.text
    pane.close()
    assert world.replies(task)[-1].outcome == "failed"
    world.until(lambda room: not room.members and [ask.label for ask in room.asks] == ["failure"])
    assert [(each["live"], each["state"]) for each in world.json("sessions")] == [(False, "wait")]


def test_gemini_takes_a_message_when_someone_types_and_its_reply_is_the_report(world, model, tmux):
    model.on("cue-count", tool("room_read"), say("There are seven."))
    model.on("carry on", say("For the owner alone."))
    gemini = tmux.start("gemini")
    gemini.session(is_idle)
    sent = world.cos("say", "@gemini cue-count List<int>")
    assert "waits until someone types" in sent.stdout
    gemini.enter("carry on")
    assert world.replies(1)[-1].text == "There are seven."
    assert model.heard("- gemini: you;") and model.heard("\ncue-count List<int>")


def test_two_codex_terminals_are_two_members_and_remote_answers_are_opt_in(world, model, tmux):
    world.configure("[sessions]\ncodex_approvals = true")
    model.on("cue-hello", say("Hello there."))
    model.on("cue-touch", shell("touch made"), say("Touched."))
    for name in ("ada", "bill"):
        pane = tmux.start("codex", name)
        pane.enter("cue-hello")
        pane.session(lambda view: is_idle(view) and view.summary)
    task = world.client.say("@bill cue-touch").task
    world.cos("answer", world.next_ask().code, "yes")
    assert "Touched." in world.replies(task)[-1].text
    assert (world.project / "made").exists()
    pane.shows("Touched.")


def test_claude_is_woken_by_a_hook_when_its_inbox_refuses_and_briefed_again_after_compacting(
    world, model, tmux
):
    path = world.user / ".claude/settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"crossSessionInbound": "refuse"}))
    model.on("cue-hello", say("Hello there."))
    model.on("Your task is to create a detailed summary", say("<summary>We said hello.</summary>"))
    claude = tmux.start("claude")
    claude.session(is_idle)
    assert world.ask("@claude cue-hello").text == "Hello there."

    claude.enter("/compact")
    claude.shows("Compacted")
    claude.enter("cue-hello again")
    (request,) = eventually(lambda: model.heard("cue-hello again"))[-1:]
    assert "We said hello." in str(request.body) and "You are claude in the room" in str(request.body)

    claude.enter("/clear")
    claude.lacks("cue-hello again")
    assert world.ask("@claude cue-hello").text == "Hello there."
    assert [each["title"] for each in world.json("sessions")] == ["claude"]


def test_members_show_once_a_session_cannot_answer_and_attach_lends_a_member(world, model, tmux):
    model.on("cue-hello", say("Hello there."))
    model.on("cue-try", shell(f"{shlex.join(PYTHON)} answer a17 yes"), repeat_result)
    for name in ("claude", "codex", "gemini"):
        world.invite(f"{name}-member", agent=name)
        assert "Hello there." in world.ask(f"@{name}-member cue-hello").text
    assert [each["kind"] for each in world.json("sessions")] == ["member"] * 3
    for name in ("codex", "gemini"):
        world.cos("remove", f"{name}-member")

    pane = tmux.open("lent", f"{shlex.join(PYTHON)} attach claude-member; cat")
    pane.shows("Hello there.")
    task = world.client.say("@claude-member cue-hello").task
    assert [(s["title"], s["state_reason"]) for s in world.json("sessions")] == [
        ("claude-member", "open in your terminal")
    ]
    assert world.member("claude-member").queued == 1
    pane.enter("/exit")
    pane.shows("claude-member is back in the room")
    # The round waits for a new bridge, adapter and Claude Code, which a busy machine takes a minute to start.
    world.client.until(GetMember("claude-member"), lambda member: not member.queued, START_SECONDS)
    assert world.client.wait(task, START_SECONDS).finished
    assert world.replies(task)[-1].text == "Hello there."

    claude = tmux.start("claude")
    claude.session(is_idle)
    claude.enter("cue-try")
    world.cos("answer", world.next_ask().code, "yes")
    claude.shows("The tool said")
    assert model.heard("Only the owner may call inbox.answer")


def test_agents_work_with_the_daemon_down_or_frozen_and_are_known_when_it_is_back(world, model, tmux):
    for word in ("down", "frozen", "back"):
        model.on(f"cue-{word}", say(f"Fine while {word}."))
    world.cos("daemon", "stop")
    claude, codex = tmux.start("claude"), tmux.start("codex")
    for pane in (claude, codex):
        pane.enter("cue-down")
        pane.shows("Fine while down.")
        assert "error" not in pane.text.lower()
    assert not world.home.lock.exists() or world.cos("daemon", "status", status=3)
    for pane in (claude, codex):
        pane.session(lambda view: is_idle(view) and "down" in view.summary)

    with world.frozen():
        claude.enter("cue-frozen")
        claude.shows("Fine while frozen.")
    claude.session(lambda view: is_idle(view) and "frozen" in view.summary)

    world.kill_daemon(signal.SIGTERM)
    assert "Fine while back." in world.ask("@codex cue-back").text
