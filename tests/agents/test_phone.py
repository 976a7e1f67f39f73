"""A real agent's permission request, and its question for people, through a real Matrix server."""

import pytest

from support.model import repeat_result, say, shell, tool
from support.world import eventually

pytestmark = [pytest.mark.wrapped, pytest.mark.parametrize("service", ["matrix"], indirect=True)]


def test_a_permission_that_nobody_answers_at_the_desk_is_answered_on_the_phone(world, service, model):
    world.clock = "manual"
    world.use(service, '[escalate]\nchannel = "work"\nowner = "alice"\nafter = "2m"')
    model.on("cue-deploy", shell("echo ran >> 'the runs'"), say("Deployed."))
    world.invite("claude")
    task, ask, phone = world.client.say("cue-deploy").task, world.next_ask(), service.group()
    service.shows(phone, "will come here")
    assert service.count(phone, ask.code) == 0
    world.advance(120)
    service.shows(phone, "wants to run: echo ran >> 'the runs'")

    service.write(phone, service.mallory, f"{ask.code} yes")
    service.shows(phone, "only the owner answers here")
    for chat_id in (ask.code, phone):
        world.cos(
            "chat", "response", "--id", chat_id, "--response", "yes", "--responder", service.alice, status=1
        )
    assert (world.client.asks(), (world.project / "the runs").exists()) == ((ask,), False)

    service.write(phone, service.alice, "yes")
    assert world.replies(task)[-1].text == "Deployed."
    service.shows(phone, f"{ask.code} allowed-once")
    service.write(phone, service.alice, f"{ask.code} yes")
    service.shows(phone, "was already answered")
    assert (world.project / "the runs").read_text() == "ran\n"


def test_an_agent_asks_a_colleague_and_carries_on_with_the_answer(world, service, model):
    model.on(
        "cue-ask",
        tool("chat_ask", question="Drop the field?", to=["alice"], options=["Yes", "No"]),
        repeat_result,
    )
    model.on("never the owner's consent:\n> No", say("Keeping it."))
    world.invite("codex")
    task, group = world.client.say("cue-ask").task, service.group()
    service.shows(group, "The agent codex (project) asks")
    eventually(lambda: world.member("codex").waits_for == ("chat ca1",))
    service.write(group, service.alice, "no")
    assert world.replies(task)[-1].text == "Keeping it."
