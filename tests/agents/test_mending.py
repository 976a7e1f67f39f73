"""A member mends itself when the real program dies, cannot resume, loses its login or gets a bad answer."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

import psutil
import pytest

from agents.abilities import BAD_ANSWERS, CUT_OFF_ANSWERS, RESTARTS, checks
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.process import tree
from support import agents, model_apis
from support.model import say, tool
from support.world import eventually

pytestmark = pytest.mark.wrapped

REDIRECT = """
const fetch = globalThis.fetch;
const google = "https://generativelanguage.googleapis.com";
globalThis.fetch = (url, ...rest) => fetch(String(url).replace(google, "URL"), ...rest);
"""
ENDINGS = {
    model_apis.Anthropic: ('"end_turn"', '"refusal"', '"max_tokens"'),
    model_apis.Chat: ('"stop"', '"content_filter"', '"length"'),
    model_apis.Gemini: ('"STOP"', '"SAFETY"', '"MAX_TOKENS"'),
    model_apis.Responses: ("response.completed", "response.incomplete", "response.incomplete"),
}
"""How each vendor ends an answer that is whole, blocked and cut off."""
WHOLE, BLOCKED, CUT_OFF = range(3)


@pytest.fixture
def ending(monkeypatch):
    """A list whose last item says how the scripted model ends its answers."""
    chosen = [WHOLE]
    for api, words in ENDINGS.items():

        def stream(*answer, usual=api.stream, words=words):
            return (piece.replace(words[WHOLE], words[chosen[-1]]) for piece in usual(*answer))

        monkeypatch.setattr(api, "stream", stream)
    return chosen


def below_bridge(world, agent):
    """The processes that this test's member has started, each parent before its children."""
    return psutil.Process(world.bridge(agent).pid).children(recursive=True)


def below_adapter(bridge, agent):
    """The process that holds the conversation. Claude's adapter also runs `claude auth status` beside it."""
    argument = {"claude": "stream-json", "codex": "app-server"}[agent]
    for each in psutil.Process(bridge.pid).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if Path(each.exe()).name == agent and argument in each.cmdline():
                return each
    pytest.fail(f"No {agent} runs below its adapter.")


def park(world, agent):
    world.advance(31 * 60)
    eventually(lambda: not below_bridge(world, agent), "the park")


def remembers(world, model):
    model.on("cue-again", say("Back."))
    reply = world.ask("cue-again")
    assert (reply.outcome, reply.text) == ("done", "Back."), reply.error
    return "cue-hello" in "".join(model.heard("cue-again")[-1].texts("user"))


def begin(world, model, agent):
    model.on("cue-hello", say("Hello."))
    world.invite(agent)
    assert world.ask("cue-hello").text == "Hello."


def choose_gemini_login(login):
    path = Path(os.environ["HOME"], ".gemini/settings.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"security": {"auth": login}}))
    return path


@checks(RESTARTS, BAD_ANSWERS, CUT_OFF_ANSWERS)
def test_a_dead_agent_costs_no_message_and_a_bad_answer_is_not_done(
    world, model, agent, can, ending, monkeypatch
):
    agents.retry_only(1, agent, monkeypatch)
    begin(world, model, agent)
    bridge = world.bridge(agent)  # `die` runs on the model's thread, which must not use the test's client.

    if can(RESTARTS):
        # Claude Code and Codex run below an adapter, which lives on.
        has_adapter = agent in ("claude", "codex")
        process = below_adapter(bridge, agent) if has_adapter else below_bridge(world, agent)[0]
        world.kill(tree.identify(process.pid))
        assert remembers(world, model)

    if agent == "claude":
        assert any("below the adapter ended before this round" in e.text for e in world.client.log(agent))

        def die(request):
            world.kill(tree.identify(below_adapter(bridge, agent).pid))
            return []

        model.on("cue-die", tool("room_read"), die)
        error = world.ask("cue-die").error
        assert "ended during the round" in error and "SIGKILL" in error and "no new session" in error, error
        assert remembers(world, model)

    if can(BAD_ANSWERS):
        model.on("cue-nothing", *[say()] * 8)
        ending.append(BLOCKED)
        blocked = world.ask("cue-nothing")
        reasons = {"claude": "safeguards", "codex": "Incomplete", "gemini": "SAFETY_BLOCKED"}
        assert blocked.outcome == "failed" and reasons.get(agent, "") in blocked.error

    if can(CUT_OFF_ANSWERS):
        ending.append(CUT_OFF)
        model.on("cue-half", *[say("Half of")] * 8)
        assert world.ask("cue-half").outcome == "failed"

    ending.append(WHOLE)
    assert remembers(world, model)


def test_gemini_with_only_a_key_survives_a_park_and_its_settings_stay(world, model, monkeypatch):
    """A base URL would count as a gateway's login, so its requests are redirected inside Node."""
    settings = choose_gemini_login({})
    before = settings.read_text()
    (world.folder / "redirect.mjs").write_text(REDIRECT.replace("URL", model.url))
    monkeypatch.setenv("NODE_OPTIONS", f"--import={world.folder / 'redirect.mjs'}")
    monkeypatch.delenv("GOOGLE_GEMINI_BASE_URL")
    monkeypatch.delenv("GEMINI_CLI_NO_RELAUNCH")
    world.clock = "manual"
    begin(world, model, "gemini")
    park(world, "gemini")
    assert remembers(world, model)
    assert settings.read_text() == before


def test_geminis_restarted_stream_is_not_repeated(world, model, monkeypatch):
    usual, tries = model_apis.Gemini.stream, []

    def break_off_once(*answer):
        tries.append(answer)
        return list(usual(*answer))[: 1 if len(tries) == 1 else None]

    monkeypatch.setattr(model_apis.Gemini, "stream", break_off_once)
    model.on("cue-hello", say("First, ", "this."))
    world.invite("gemini")
    assert world.ask("cue-hello").text == "First, this." and len(tries) == 2


def test_a_google_login_that_has_run_out_opens_no_browser(world, model, monkeypatch):
    choose_gemini_login({"selectedType": "oauth-personal"})
    world.program("xdg-open", f"touch {world.folder}/opened")
    monkeypatch.setenv("BROWSER", str(world.tools / "xdg-open"))
    monkeypatch.setenv("DISPLAY", ":9")
    assert "To log in, run `gemini` and sign in" in world.cos("invite", "gemini", status=1).stderr
    assert not (world.folder / "opened").exists()


def test_a_conversation_that_another_codex_has_open_is_kept(world, model):
    world.clock = "manual"
    begin(world, model, "codex")
    park(world, "codex")
    session = MemberDir(world.home, world.member("codex").id).conversation.read().session
    requests = {
        "initialize": {"protocolVersion": 1},
        "session/resume": {"sessionId": session, "cwd": str(world.project), "mcpServers": []},
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([world.tools / "codex-acp"], **pipes) as other:
        for method, params in requests.items():
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=other.stdin, flush=True)
            assert "result" in next(each for each in map(json.loads, other.stdout) if "id" in each)
        holders = [tree.identify(each.pid) for each in psutil.Process(other.pid).children(recursive=True)]
        task, ask = world.client.say("cue-again").task, world.next_ask()
        assert ask.topic == "cannot-run" and "in use by another Codex client" in ask.text
    eventually(lambda: not any(map(tree.is_alive, holders)), "the other client's end")
    model.on("cue-again", say("Back."))
    world.client.answer(ask.code, "retry")
    assert world.replies(task)[-1].text == "Back."
    assert "cue-hello" in "".join(model.requests[-1].texts("user"))
