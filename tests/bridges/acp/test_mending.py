"""A member whose agent dies, cannot resume or wants a login. tests/agents has the real programs."""

import json
import sys
from pathlib import Path

import pytest

from cosd.bridges.acp.failure_readers import error_message, is_session_unknown
from cosd.bridges.acp.login import choose_method
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.acp.stdio.frames import FRAME_BYTES
from cosd.protocol.limits import MIB
from cosd.system.process import tree
from support.world import FAKE_ACP, eventually

LOCKED = {"code": -32603, "message": "Internal error", "data": {"details": "database is locked"}}
IN_USE = {"code": -32600, "message": "This session is in use by another client."}
GONE = {"code": -32002, "message": "Resource not found"}
IMPATIENT = """
import sys
if "run-bridge" in sys.orig_argv:
    from cosd.bridges.acp import opening
    from cosd.bridges.acp.stdio import transport
    opening.IDLE_SECONDS = transport.ANSWER_SECONDS = 0.5
    opening.SLOW_FACTOR = 0
"""


class Agent:
    def __init__(self, world):
        self._world = world
        self._plan = world.folder / "plan.json"
        self.argv = (
            sys.executable,
            "-I",
            str(Path(FAKE_ACP[-1]).with_name("fragile_acp.py")),
            str(self._plan),
        )
        self.session = self.pid = None
        self.will()

    def will(self, **plan):
        """Say what happens next. A method is named without `session/`."""

        def named(fates):
            return {
                f"session/{k}" if k in ("new", "resume", "load", "prompt") else k: v for k, v in fates.items()
            }

        self._plan.write_text(json.dumps(named(plan) | {"always": named(plan.get("always", {}))}))
        self._plan.with_name("calls").write_text("")

    def calls(self):
        lines = self._plan.with_name("calls").read_text().splitlines()
        return [line.strip().removeprefix("session/") for line in lines if "initialize" not in line]

    def answers(self):
        """Run a round that works, and return whether it had the same conversation as the one before."""
        reply = self._world.ask("go")
        assert reply.outcome == "done", reply.error
        before = self.session
        self.session, self.pid = reply.text.split()
        return self.session == before

    def fails(self):
        reply = self._world.ask("go")
        assert reply.outcome == "failed"
        return reply.error

    def dies(self):
        self._world.kill(tree.identify(int(self.pid)))


@pytest.fixture
def agent(world):
    return Agent(world)


@pytest.fixture
def impatient(world, monkeypatch):
    """The bridge has no injected clock, so its waits for a silent program are made short."""
    (world.folder / "site").mkdir()
    (world.folder / "site/sitecustomize.py").write_text(IMPATIENT)
    monkeypatch.setenv("PYTHONPATH", str(world.folder / "site"))


@pytest.fixture
def ada(world, agent):
    world.invite("ada", acp=agent.argv)
    agent.answers()


def log(world):
    return "\n".join(entry.text for entry in world.client.log("ada"))


def test_an_adapter_that_has_lost_its_agent_is_started_again(world, agent, ada):
    # It says so, and the message is not lost.
    agent.will(prompt=[{"code": -32603, "message": "Session not found", "lasts": True}])
    assert agent.answers() and agent.calls() == ["prompt", "resume", "prompt"]
    assert "said: Session not found. Its session ended before this round. cosd starts it again" in log(world)

    # It dies after it has begun, and its advice is for a client that cannot resume.
    call = {"sessionUpdate": "tool_call", "toolCallId": "c", "title": "ls"}
    update = {"jsonrpc": "2.0", "method": "session/update", "params": {"update": call}}
    error = {"code": -32603, "message": "The process exited unexpectedly. Please start a new session."}
    answer = json.dumps({"jsonrpc": "2.0", "id": "ID", "error": error}).replace('"ID"', "ID")
    agent.will(prompt=[{"raw": f"{json.dumps(update)}\n{answer}"}])
    assert "new session. Its session ended during the round. The next message or a retry" in agent.fails()
    assert agent.answers()

    # It has words of its own, so the prompt may have had an effect, and is not repeated.
    agent.will(
        prompt=[{"code": -32603, "message": "Internal error", "data": "worker 7 is kaput", "lasts": True}]
    )
    assert "worker 7 is kaput" in agent.fails()
    assert agent.answers()

    # A request that the vendor rejects leaves the process, and its background jobs, alone.
    pid = agent.pid
    agent.will(prompt=[{"code": -32603, "message": "API Error: 400 Too long"}])
    agent.fails()
    assert agent.answers() and agent.pid == pid

    # But no process fails for ever.
    agent.will(prompt=[{"code": 400, "message": "Bad request", "lasts": True}])
    assert [agent.fails() for _ in range(3)] and agent.answers()


def test_a_resume_that_fails_exits_or_hangs_falls_back_to_a_load(impatient, world, agent, ada):
    for fate in ({"code": -32601, "message": "Method not found"}, "exit", "hang"):
        agent.dies()
        agent.will(always={"resume": fate})
        assert agent.answers() and agent.calls() == ["resume", "load", "prompt"]


def test_a_conversation_is_given_up_only_when_it_is_gone_or_has_failed_three_times(world, agent, ada):
    agent.dies()
    agent.will(always={"resume": IN_USE, "load": IN_USE})
    assert all("in use by another client" in agent.fails() for _ in range(4))
    (ask,) = world.client.asks()
    assert ask.topic == "cannot-run" and "Close it in the other program" in ask.text

    agent.will(always={"resume": LOCKED, "load": LOCKED})
    assert "database is locked" in agent.fails()
    agent.will()
    assert agent.answers()

    # A program that cannot begin a conversation either is no reason to give one up.
    agent.dies()
    agent.will(always={"resume": "exit", "load": "exit", "new": "exit"})
    assert all("the index is corrupt" in agent.fails() for _ in range(2))
    agent.will()
    assert agent.answers() and "afresh" not in log(world)

    agent.dies()
    lost = agent.session
    agent.will(always={"resume": "exit", "load": "exit"})
    agent.fails()
    assert not agent.answers()
    assert f"{lost} could not be resumed, so it starts afresh. It has failed to load 3 times." in log(world)

    agent.dies()
    agent.will(always={"resume": GONE, "load": GONE})
    assert not agent.answers() and agent.calls() == ["resume", "load", "new", "prompt"]


def test_a_conversation_that_loads_but_takes_no_prompt_is_given_up(world, agent, ada):
    agent.dies()
    agent.will(prompt=[GONE] * 3)
    assert [agent.fails() for _ in range(3)] and not agent.answers()


def test_a_frame_that_is_broken_too_large_or_misaddressed_leaves_nobody_waiting(impatient, world, agent, ada):
    agent.will(prompt=[{"raw": '{"jsonrpc": "2.0", "id": 99, "result": {"stopReason": "end_turn"}}'}])
    assert "fell silent after it sent an answer with the wrong id" in agent.fails()
    agent.will(prompt=[{"raw": '{"jsonrpc": "2.0", "id": ID, "result": {"stopRea'}])
    assert "is not valid JSON-RPC" in agent.fails()
    assert agent.answers()

    # Requests that cannot be served get an error, and text that comes just after the answer is the reply.
    huge = {"toolCall": {"title": "x" * FRAME_BYTES + "y" * MIB}, "options": []}
    late = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": "late"}}
    frames = [
        {"id": "unknown", "method": "terminal/create", "params": {}},
        {"id": "huge", "method": "session/request_permission", "params": huge},
        {"id": "ID", "result": {"stopReason": "end_turn"}},
        {"method": "session/update", "params": {"update": late}},
    ]
    broken = '{"jsonrpc": "2.0", "id": "broken", "method": "session/request_permission", "params": {'
    agent.will(prompt=[{"raw": "\n".join([broken, *(json.dumps({"jsonrpc": "2.0", **f}) for f in frames)])}])
    assert world.ask("go").text == "late"
    eventually(lambda: len(agent.calls()) == 4)
    assert sorted(agent.calls()) == ["broken -32600", "huge -32600", "prompt", "unknown -32601"]
    assert "the limit is 16,777,216, so it was refused" in log(world)


def test_a_login_that_needs_no_person_is_made_and_any_other_is_named(world, agent, monkeypatch):
    methods = [{"id": "web", "name": "Sign in"}, {"id": "saved", "name": "Use the saved login"}]
    agent.will(hello={"authMethods": methods}, needs_login=["session/new"])
    world.invite("ada", acp=agent.argv)
    agent.answers()
    assert agent.calls() == ["new", "authenticate saved", "new", "prompt"]
    for method, calls in (("resume", ["resume"]), ("prompt", ["resume", "prompt"])):
        agent.dies()
        agent.will(hello={"authMethods": methods}, needs_login=[f"session/{method}"])
        assert agent.answers() and agent.calls()[: len(calls) + 2] == [*calls, "authenticate saved", method]

    agent.dies()
    refusal = {"code": -32603, "message": "The token was revoked"}
    agent.will(hello={"authMethods": methods}, needs_login=["session/resume"], authenticate=[refusal])
    assert "The token was revoked" in agent.fails() and "To log in" in world.next_ask().text

    agent.will(hello={"authMethods": methods[:1]}, needs_login=["session/new"])
    invite = ("invite", "bill", "--acp", " ".join(agent.argv))
    assert "web (Sign in). To choose one, set ACP_AUTH_METHOD" in world.cos(*invite, status=1).stderr
    assert agent.calls() == ["new"]
    monkeypatch.setenv("ACP_AUTH_METHOD", "web")
    world.cos(*invite)


@pytest.mark.parametrize(
    ("method", "is_chosen"),
    [
        ({"name": "Use the existing login"}, True),
        ({"type": "env_var", "vars": [{"name": "KEY"}, {"name": "URL", "optional": True}]}, True),
        ({"type": "env_var", "vars": [{"name": "KEY"}, {"name": "UNSET"}]}, False),
        ({"name": "Log in with Google"}, False),
        ({"name": "API key"}, False),
        ({"name": "Saved login", "description": "Opens a browser if there is none"}, False),
        ({"name": "Saved login", "type": "terminal"}, False),
    ],
)
def test_only_a_method_that_uses_what_is_there_is_chosen_unasked(method, is_chosen):
    hello = {"authMethods": [None, {"id": "m", **method}]}
    assert choose_method(hello, {"KEY": "k"}) == ("m" if is_chosen else None)


@pytest.mark.parametrize(
    ("message", "is_gone"),
    [
        ("Session abc-1 not found", True),
        ("No conversation found with session ID: abc", True),
        ("no rollout found for thread id abc", True),
        ("No previous sessions found for this project.", True),
        ('Invalid session identifier "abc".', True),
        ("Method not found: session/resume", False),
        ("Unknown session/resume", False),
        ("Session abc: model not found", False),
        ("Your session has expired. Log in again.", False),
    ],
)
def test_only_clear_words_say_that_a_conversation_is_gone(message, is_gone):
    assert is_session_unknown(RequestError(-32603, message)) == is_gone


@pytest.mark.parametrize(
    "data", ["no disk", {"error": "no disk"}, {"error": {"message": "no disk"}}, ["no disk"]]
)
def test_the_reason_is_found_wherever_an_error_has_it(data):
    assert "no disk" in error_message(RequestError(-32603, "Internal error", data))
