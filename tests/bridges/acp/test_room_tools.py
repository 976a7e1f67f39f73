"""The owner is told of an agent that leaves out cosd's MCP server."""

import json

from support.world import FAKE_ACP


def warnings(world, name):
    return [entry.text for entry in world.client.log(name) if "has not loaded the room's tools" in entry.text]


def test_an_agent_without_the_rooms_tools_is_reported_once_and_one_with_them_never(world):
    for name in ("ada", "bill"):
        world.invite(name, acp=(*FAKE_ACP, "lazy-tools"))
    for _ in range(2):
        assert world.ask("@ada hello").outcome == "done"
    assert "bill: you" in world.ask("@bill tool room_read {}").text
    assert len(warnings(world, "ada")) == 1 and warnings(world, "bill") == []


def test_a_notification_that_cosd_does_not_know_is_ignored(world):
    world.invite("ada", acp=FAKE_ACP)
    unknown = [["_vendor/made_up", {"sessionId": "s"}], ["made/up", {}]]
    text = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": "Done."}}
    assert world.ask(f"play {json.dumps({'notifications': unknown, 'updates': [text]})}").text == "Done."
    assert "Traceback" not in world.logs()
