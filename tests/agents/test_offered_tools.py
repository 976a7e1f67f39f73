"""The tools that the real agent programs show their model, before and after a change of coordinator."""

import pytest

from cosd.protocol.ops.control import ChangeCoordinator
from cosd.protocol.ops.roster import GetStatus
from support import agents
from support.model import say

pytestmark = [pytest.mark.wrapped, pytest.mark.parametrize("agent", agents.NAMES)]


def test_the_next_round_after_a_hand_over_has_the_right_tools_and_the_same_conversation(world, model, agent):
    world.invite("ada", "cat")
    world.invite(agent)
    model.on("cue-", say("Hello."))

    def tools_in_a_round(cue):
        assert world.ask(f"@{agent} {cue}").text == "Hello."
        # Codex also makes a side request, which has none of the room's tools.
        names = [name for request in model.heard(cue) for _, name in request.tools]
        return [tool for tool in ("room_message", "room_invite") if any(n.endswith(tool) for n in names)]

    def hand_over(name):
        world.client.call(ChangeCoordinator(name, world.client.call(GetStatus()).revision))

    assert tools_in_a_round("cue-first") == ["room_message"]
    hand_over(agent)
    assert tools_in_a_round("cue-second") == ["room_message", "room_invite"]
    assert any(request in model.heard("cue-first") for request in model.heard("cue-second"))
    if agent != "claude":  # which keeps every tool that a conversation has had
        hand_over("ada")
        assert tools_in_a_round("cue-third") == ["room_message"]
