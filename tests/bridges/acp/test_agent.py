"""How the ACP bridge copes with a program that misbehaves. tests/agents has the real programs."""

import json
import os

import pytest

from cosd.protocol import limits
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Update
from cosd.protocol.values import Usage
from cosd.system.process import tree
from support.world import FAKE_ACP, WAIT_SECONDS


@pytest.fixture
def ada(world):
    return world.invite("ada", acp=(*FAKE_ACP, "chatty"))


def log(world):
    return [(entry.kind, entry.text) for entry in world.client.log("ada") if entry.kind in ("text", "tool")]


def play(*updates, **script):
    return "play " + json.dumps({"updates": updates, **script})


def update(name, **fields):
    return {"sessionUpdate": name, **fields}


def chunk(text):
    return update("agent_message_chunk", content={"type": "text", "text": text})


def test_the_last_passage_is_the_reply_and_the_rest_is_in_the_members_log(world, ada):
    assert world.ask("work a.py").text == "found it"
    assert log(world) == [("text", "looking"), ("tool", "Read")]
    world.ask("say again")
    assert (world.member("ada").usage.input_tokens, world.member("ada").usage.cost_usd) == (14, None)


def test_tokens_count_once_whether_they_come_in_updates_in_the_answer_or_in_both(world, ada):
    apart = {"inputTokens": 5, "cachedWriteTokens": 1, "cachedReadTokens": 20, "outputTokens": 3}
    answer = {"result": {"stopReason": "end_turn", "usage": apart | {"totalTokens": 29}}}
    call = update("token_usage", usage={"inputTokens": 13, "cachedReadTokens": 10, "outputTokens": 1})
    world.ask(play(chunk("a"), answer=answer))
    assert world.member("ada").usage == Usage(6, 3, 20)
    world.ask(play(call, call, chunk("b")))
    assert world.member("ada").usage == Usage(12, 5, 40)
    world.ask(play(call, call, chunk("c"), answer=answer))
    assert world.member("ada").usage == Usage(18, 7, 60)


def test_a_notice_is_logged_and_is_no_part_of_the_reply(world, ada):
    notice = update("notice", severity="new", title="Old model", description="It retires soon.")
    assert world.ask(play(chunk("all "), notice, chunk("done"))).text == "all done"
    assert log(world) == [("text", "[notice] Old model: It retires soon.")]


def test_odd_updates_and_answers_fail_no_round(world, ada):
    odd = [
        None,
        "text",
        update("hologram"),
        update(["not", "a", "name"]),
        update("agent_message_chunk"),
        update("agent_message_chunk", content={"type": "video", "text": "no reply"}),
        update("usage_update", cost={"currency": "USD", "amount": "much"}, _meta=[]),
        update("usage_update", cost={"currency": "USD", "amount": -1}),
        update("token_usage", usage={"inputTokens": 10**30, "outputTokens": True}),
        update("notice", title=None),
        update(
            "tool_call",
            toolCallId=1,
            title="Warp",
            kind="warp",
            status="queued",
            content=[1, {"type": "diff"}],
        ),
    ]
    for result in (
        {},
        {"stopReason": "paused", "usage": []},
        {"stopReason": 7, "usage": {"inputTokens": None}},
    ):
        reply = world.ask(play(*odd, chunk("fine") | {"messageId": {}}, answer={"result": result}))
        assert (reply.outcome, reply.text) == ("done", "fine")
    assert world.member("ada").usage is None
    assert log(world).count(("tool", "Warp")) == 3
    assert ("text", '[cosd] The agent gave "paused" as its reason to stop.') in log(world)


def test_an_odd_permission_request_still_reaches_the_owner(world, ada):
    call = {
        "title": "Warp",
        "kind": "warp",
        "status": 1,
        "content": [{"type": "hologram"}],
        "locations": "here",
    }
    options = [
        None,
        {"optionId": "a", "name": "ask later", "kind": "defer"},
        {"optionId": "b", "name": "for this session", "kind": "allow_session"},
        {"optionId": "c", "name": None, "kind": "allow_once"},
    ]
    sent = world.client.say(play(permission={"toolCall": call, "options": options}))
    ask = world.next_ask()
    assert "Warp" in ask.text and ask.options == ("yes", "always")
    world.client.answer(ask.code, "always")
    assert [reply.text for reply in world.replies(sent.task)] == ["got b"]
    assert world.ask(play(permission={"toolCall": None, "options": None})).text == "got nothing"


def test_a_program_with_odd_answers_starts_takes_its_settings_and_resumes(world):
    world.invite("ada", acp=(*FAKE_ACP, "odd"))
    world.kill(tree.identify(int(world.ask("pid").text)))
    resumed = world.ask("echo")
    assert resumed.outcome == "done" and "You are ada" not in resumed.text
    world.invite("bill", acp=(*FAKE_ACP, "odd"), model="big", mode="bold")


def test_each_way_of_going_wrong_fails_one_round_and_the_next_one_works(world, ada):
    died = world.ask("die")
    assert (died.outcome, died.text) == ("failed", "so far")
    assert "exited with status 3: out of memory. The next message or a retry starts it again" in died.error
    assert "said: Broken" in world.ask("error Broken").error
    assert "does not speak ACP" in world.ask(play(answer={"result": None})).error
    assert "ran out of tokens" in world.ask("overflow").error
    assert len(world.ask("flood").text.encode()) <= limits.TEXT_BYTES
    assert world.ask("ask-much").text == "got nothing"
    assert world.ask("say fine").text == "fine"
    assert "replayed history" not in str(list(world.client.log("ada")))


def test_an_agent_that_died_between_rounds_costs_no_round(world, ada):
    world.kill(tree.identify(int(world.ask("pid").text)))
    assert world.ask("say fine").text == "fine"


def test_a_cancel_answers_an_open_permission_request(world, ada):
    sent = world.client.say("ask make")
    assert world.next_ask().options == ("yes", "always", "no")
    world.client.call(Cancel("ada"))
    assert [(reply.outcome, reply.text) for reply in world.replies(sent.task)] == [
        ("cancelled", "got nothing")
    ]
    assert world.client.asks() == ()


def test_an_agent_that_ignores_a_cancel_is_ended_and_its_partial_output_kept(world):
    world.clock = "manual"
    world.invite("ada", acp=FAKE_ACP)
    with world.client.watch("text") as pushes:
        next(pushes.until(WAIT_SECONDS))
        sent = world.client.say("hang")
        assert next(pushes.until(WAIT_SECONDS))["text"] == "so far"
    world.client.call(Cancel("ada"))
    world.advance(21)
    assert [(reply.outcome, reply.text) for reply in world.replies(sent.task)] == [("cancelled", "so far")]
    assert world.ask("say fine").text == "fine"


def test_an_agent_that_cannot_resume_is_briefed_again_and_the_owner_is_told(world):
    world.invite("ada", acp=(*FAKE_ACP, "forgetful"))
    assert "You are ada" in world.ask("echo").text
    assert "You are ada" not in world.ask("echo").text
    world.client.call(Update("ada", mode="Bold", env=dict(os.environ)))
    assert "You are ada" in world.ask("echo").text
    assert world.ask("mode").text == "bold"
    assert "starts afresh" in str(log(world))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (" ".join([*FAKE_ACP, "logged-out"]), "Authentication required. To log in"),
        ("sh -c 'echo bad flag >&2; exit 2'", "exited with status 2: bad flag"),
        ("cat", "Method not found"),
    ],
)
def test_an_invitation_that_cannot_work_says_why_and_can_be_repeated(world, line, words):
    assert words in world.cos("invite", "ada", "--acp", line, status=1).stderr
    world.cos("invite", "ada", "--command", "cat")


@pytest.mark.parametrize(("kind", "status"), [("none", 1), ("account", 0), ("silent", 0)])
def test_an_invitation_waits_for_a_login_status_that_comes_late(world, kind, status):
    world.configure(f'[agents.imitation]\nlike = "claude"\nacp = {json.dumps([*FAKE_ACP, f"login={kind}"])}')
    assert ("/login" in world.cos("invite", "imitation", status=status).stderr) == bool(status)
