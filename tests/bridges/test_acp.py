"""How the ACP bridge copes with a program that misbehaves. tests/agents has the real programs."""

import pytest

from cosd.protocol import limits
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Update
from cosd.system import processes
from support.world import FAKE_ACP, PATIENCE


@pytest.fixture
def ada(world):
    return world.invite("ada", acp=(*FAKE_ACP, "chatty"))


def log(world):
    return [(entry.kind, entry.text) for entry in world.client.log("ada") if entry.kind in ("text", "tool")]


def test_the_last_passage_is_the_reply_and_the_rest_is_in_the_members_log(world, ada):
    assert world.ask("work a.py").text == "found it"
    assert log(world) == [("text", "looking"), ("tool", "Read")]
    world.ask("say again")
    assert (world.member("ada").usage.input_tokens, world.member("ada").usage.cost_usd) == (14, None)


def test_each_way_of_going_wrong_fails_one_round_and_the_next_one_works(world, ada):
    died = world.ask("die")
    assert (died.outcome, died.text) == ("failed", "so far")
    assert died.error.endswith("exited with status 3: out of memory.")
    assert "said: Overloaded" in world.ask("error").error
    assert "ran out of tokens" in world.ask("overflow").error
    assert len(world.ask("flood").text.encode()) <= limits.TEXT_BYTES
    assert world.ask("ask-much").text == "got nothing"
    assert world.ask("say fine").text == "fine"
    assert "replayed history" not in str(list(world.client.log("ada")))


def test_an_agent_that_died_between_rounds_costs_no_round(world, ada):
    world.kill(processes.identify(int(world.ask("pid").text)))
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
        next(pushes.until(PATIENCE))
        sent = world.client.say("hang")
        assert next(pushes.until(PATIENCE))["text"] == "so far"
    world.client.call(Cancel("ada"))
    world.advance(21)
    assert [(reply.outcome, reply.text) for reply in world.replies(sent.task)] == [("cancelled", "so far")]
    assert world.ask("say fine").text == "fine"


def test_an_agent_that_cannot_resume_is_briefed_again_and_the_owner_is_told(world):
    world.invite("ada", acp=(*FAKE_ACP, "forgetful"))
    assert "You are ada" in world.ask("echo").text
    assert "You are ada" not in world.ask("echo").text
    world.client.call(Update("ada", mode="Bold"))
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
