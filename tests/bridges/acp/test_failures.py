"""Failures of an agent's vendor. tests/agents/test_vendor_failures.py has the real programs."""

import json

import pytest

from cosd.bridges.acp import failure_readers
from cosd.bridges.acp.agents.claude import ClaudeFailureReader
from cosd.bridges.acp.agents.gemini import GeminiFailureReader
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.protocol.ops.roster import GetMember
from cosd.system.process import tree
from support.world import FAKE_ACP, WAIT_SECONDS

INTERNAL = -32603
OPENAI_QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize(
    ("code", "message", "data", "kind"),
    [
        (INTERNAL, "API Error: 529 Overloaded", None, "transient"),
        (INTERNAL, "Internal error", {"details": "Error code: 502 - upstream"}, "transient"),
        (INTERNAL, "Internal error: 503 status code (no body)", None, "transient"),
        (INTERNAL, "connect ECONNREFUSED 127.0.0.1:443", None, "transient"),
        (INTERNAL, "Request timed out.", None, "transient"),
        (INTERNAL, "Oops", {"error": {"status": 500}}, "transient"),
        (503, "Oops", None, "transient"),
        (-32000, "Overloaded", None, "transient"),
        (-32000, "Authentication required", None, "login"),
        (INTERNAL, "401 Unauthorized", None, "login"),
        (INTERNAL, "Oops", {"statusCode": 403}, "login"),
        (INTERNAL, "Oops", {"error": {"type": "authentication_error"}}, "login"),
        (400, "API key not valid. Please pass a valid API key.", None, "login"),
        (INTERNAL, "OAuth token has expired", None, "login"),
        (INTERNAL, "API Error: 400 Your credit balance is too low", None, "account"),
        (429, "Oops", {"code": "insufficient_quota"}, "account"),
        (429, OPENAI_QUOTA, None, "account"),
        (402, "Oops", None, "account"),
        (429, f"{OPENAI_QUOTA} Please retry in 50s.", None, "limit"),
        (429, "Overloaded", None, "limit"),
        (INTERNAL, "The rate limit module has a bug", None, None),
        (400, "The tool `overloaded` has no schema", None, None),
        (INTERNAL, "The prompt is too long: 512 tokens over", None, None),
        (INTERNAL, "Invalid token at line 401", ["odd"], None),
        ("odd", "Internal error", {"details": {}, "status": "500"}, None),
    ],
)
def test_an_unknown_programs_error_is_judged_by_its_code_and_then_by_its_message(code, message, data, kind):
    assert failure_readers.FailureReader().kind_of(RequestError(code, message, data)) == kind


def test_an_error_that_may_quote_the_model_or_has_a_default_code_is_no_fault():
    quoting = RequestError(INTERNAL, "Internal error: The test fails with 401 Unauthorized")
    assert ClaudeFailureReader().kind_of(quoting) is None
    assert GeminiFailureReader().kind_of(RequestError(500, "x is not a function")) is None
    assert GeminiFailureReader().kind_of(RequestError(500, "TypeError: fetch failed")) == "transient"


class Vendor:
    """Decides how the fake program answers every prompt."""

    def __init__(self, world):
        self._file = world.folder / "vendor.json"
        self.argv = (*FAKE_ACP, f"vendor={self._file}")

    def plays(self, **script):
        self._file.write_text(json.dumps(script))

    def refuses(self, message, code=INTERNAL):
        self.plays(answer={"error": {"code": code, "message": message}})

    def recovers(self):
        self._file.unlink()


@pytest.fixture
def vendor(world):
    world.clock = "manual"
    return Vendor(world)


def invite_like_claude(world, vendor):
    world.configure(f'[agents.imitation]\nlike = "claude"\nacp = {json.dumps(vendor.argv)}')
    world.invite("ada", agent="imitation")


def retry(status, error):
    message = {"type": "system", "subtype": "api_retry", "error_status": status, "error": error}
    return "_claude/sdkMessage", {"message": message}


def shows(world, words):
    return world.client.until(GetMember("ada"), lambda member: words in member.state_reason, WAIT_SECONDS)


def test_a_passing_error_is_retried_by_the_same_process(world, vendor):
    world.invite("ada", acp=vendor.argv)
    pid = world.ask("pid").text
    vendor.refuses("API Error: 529 Overloaded")
    task = world.client.say("pid").task
    assert "529 Overloaded" in shows(world, "retry 1 of").state_reason
    vendor.recovers()
    world.advance(5)
    assert (world.replies(task)[-1].outcome, world.replies(task)[-1].text) == ("done", pid)


@pytest.mark.parametrize(
    ("message", "remedy"), [("401 Unauthorized", "To log in"), ("Credit balance is too low", "Add credit")]
)
def test_a_refused_login_or_an_empty_account_is_retried_by_a_new_process(world, vendor, message, remedy):
    world.invite("ada", acp=vendor.argv)
    before = tree.identify(int(world.ask("pid").text))
    vendor.refuses(message)
    task, ask = world.client.say("say fine").task, world.next_ask()
    assert ask.topic == "cannot-run"
    assert message in ask.text and remedy in ask.text and "`cos update ada --env`" in ask.text
    assert not tree.is_alive(before)

    # The program cannot even resume its conversation while the cause lasts.
    world.client.answer(ask.code, "retry")
    again = world.next_ask()
    assert (again.topic, message in again.text) == ("cannot-run", True)

    vendor.recovers()
    world.client.answer(again.code, "retry")
    assert world.replies(task)[-1].text == "fine"
    assert "starts afresh" not in str(list(world.client.log("ada")))


def test_what_the_model_or_a_tool_says_is_never_a_fault(world, vendor):
    world.invite("ada", acp=vendor.argv)
    content = {"type": "text", "text": "401 Unauthorized"}
    updates = [{"sessionUpdate": "agent_message_chunk", "content": content}]
    vendor.plays(updates=updates, answer={"error": {"code": INTERNAL, "message": "Broken"}})
    assert world.ask("go").outcome == "failed"
    assert world.next_ask().topic == "failure"


def test_an_agents_own_retries_show_once_and_end_with_its_progress(world, vendor):
    invite_like_claude(world, vendor)
    refresh = [retry(401, "authentication_failed")] * 2
    vendor.plays(notifications=refresh, wait=True)
    world.client.say("go")
    assert shows(world, "retrying").state_reason == "retrying: 401 authentication failed"
    assert "401 authentication failed" in world.cos("status").stdout
    world.cos("cancel", "ada")
    world.until(lambda room: room.members[0].state != "active")

    # Three runs of six failures do not add up, since a request gets through between them.
    thought = {"sessionUpdate": "agent_thought_chunk", "content": {"type": "text", "text": "Hm."}}
    run = [*[retry(529, "overloaded")] * 6, ("session/update", {"update": thought})]
    call = {"sessionUpdate": "tool_call", "toolCallId": "t", "title": "Read", "status": "in_progress"}
    options = [{"optionId": "ok", "name": "ok", "kind": "allow_once"}]
    vendor.plays(notifications=run * 3, permission={"toolCall": call, "options": options})
    task, ask = world.client.say("go").task, world.next_ask()
    assert "retrying" not in world.cos("status").stdout
    world.client.answer(ask.code, "yes")
    assert world.replies(task)[-1].outcome == "done"
    assert sum("retrying: 529" in entry.text for entry in world.client.log("ada")) == 3


def test_an_agent_that_would_retry_for_ever_is_stopped(world, vendor):
    invite_like_claude(world, vendor)
    vendor.plays(notifications=[retry(None, "unknown")] * 7, wait=True)
    task = world.client.say("go").task
    assert "connection to the vendor failed" in shows(world, "retry 1 of").state_reason
    vendor.plays(notifications=[retry(401, "authentication_failed")] * 4, wait=True)
    world.advance(5)
    assert "401 authentication failed" in world.next_ask().text
    assert world.replies(task)[-1].outcome == "failed"
