"""Each real program at a vendor that refuses its key, is overloaded, hangs up, or has no credit left."""

import threading

import pytest

from agents.abilities import EMPTY_ACCOUNT, OWN_RETRIES, REFUSED_KEY, checks
from cosd.protocol.ops.roster import GetMember, GetStatus
from support import agents
from support.model import say, say_then_wait
from support.model_failures import DROPPED, NO_CREDIT, OVERLOADED, UNAUTHORIZED
from support.world import WAIT_SECONDS


def shows(world, agent, words):
    return world.client.until(
        GetMember(agent), lambda member: words in member.state_reason, 2 * WAIT_SECONDS
    ).state_reason


def next_ask(world):
    """The program may have to start, and to retry, first."""
    return world.client.until(GetStatus(), lambda room: room.asks, 3 * WAIT_SECONDS).asks[0]


def last_reply(world, task):
    return world.client.wait(task, 3 * WAIT_SECONDS).replies[-1]


@checks(REFUSED_KEY, EMPTY_ACCOUNT, OWN_RETRIES)
def test_a_vendors_failure_is_shown_and_mended(world, model, agent, can):
    world.cos("invite", agent, "--instructions", "Keep it short.")
    if can(REFUSED_KEY):
        a_refused_key_is_an_ask_that_can_be_retried(world, model, agent)
    if can(EMPTY_ACCOUNT):
        an_empty_account_is_an_ask_that_can_be_retried(world, model, agent)
    remembered = "".join(model.requests[-1].texts("user"))
    assert "cue-first" in remembered and "Keep it short." in remembered
    assert world.client.asks() == ()
    if can(OWN_RETRIES):
        retries_at_a_dropped_connection_show_until_one_gets_through(world, model, agent)


def a_refused_key_is_an_ask_that_can_be_retried(world, model, agent):
    """At the conversation's first prompt, with the program's usual number of retries."""
    model.on("cue-first", say("First."))
    model.refusal = UNAUTHORIZED[agent]
    task, ask = world.client.say("cue-first").task, next_ask(world)
    cause = {
        "codex": "Authentication required",
        "opencode": "Incorrect API key",
        "kilo": "Incorrect API key",
        "vibe": "Invalid API key",
    }.get(agent, "401")
    assert (ask.topic, last_reply(world, task).outcome) == ("cannot-run", "failed")
    assert cause in ask.text and f"`cos update {agent} --env`" in ask.text and "To log in" in ask.text
    model.refusal = None
    world.cos("answer", ask.code, "retry")
    assert last_reply(world, task).text == "First."


def an_empty_account_is_an_ask_that_can_be_retried(world, model, agent):
    model.on("cue-second", say("Second."))
    model.refusal = NO_CREDIT[agent]
    task, ask = world.client.say("cue-second").task, next_ask(world)
    cause = {"claude": "balance is too low", "gemini": "credits are depleted"}.get(agent, "billing details")
    assert (ask.topic, world.member(agent).limit) == ("cannot-run", None)
    assert cause in ask.text and "Add credit" in ask.text
    model.refusal = None
    world.cos("answer", ask.code, "retry")
    assert last_reply(world, task).text == "Second."


def retries_at_a_dropped_connection_show_until_one_gets_through(world, model, agent):
    begin, end = threading.Event(), threading.Event()
    model.on(
        "cue-work", lambda request: begin.wait() and say_then_wait("Back again. ", end, "Worked.")(request)
    )
    model.refusal = DROPPED
    task = world.client.say("cue-work").task
    shows(world, agent, "retrying: ")
    model.refusal = None
    assert "retrying" in world.cos("status").stdout
    begin.set()
    world.client.until(GetMember(agent), lambda member: not member.state_reason, 2 * WAIT_SECONDS)
    end.set()
    assert last_reply(world, task).text == "Back again. Worked."


@pytest.mark.wrapped
@pytest.mark.parametrize("agent", agents.FIRST_FOUR)
def test_a_run_of_overloads_is_retried_and_then_an_ask_that_can_be_retried(world, model, agent, monkeypatch):
    world.clock = "manual"
    agents.retry_only(0, agent, monkeypatch)
    model.on("cue-work", say("Worked."))
    world.invite(agent, instructions="Keep it short.")
    # OpenCode can be told to retry quickly only by a header, which a dropped connection lacks.
    model.refusal = OVERLOADED[agent] if agent == "opencode" else DROPPED
    task = world.client.say("cue-work").task
    for number in range(1, 5):
        shows(world, agent, f"retry {number} of 4 in")
        model.refusal = OVERLOADED[agent]
        world.advance(60)
    ask = next_ask(world)
    assert (ask.topic, last_reply(world, task).outcome) == ("failure", "failed")
    assert "overloaded" in ask.text.lower()

    model.refusal = None
    world.cos("answer", ask.code, "retry")
    assert last_reply(world, task).text == "Worked."
    assert model.heard("Keep it short.")
