"""Who is offered which tools, and what that costs."""

import json

from cosd.bridges.mcp import schemas
from cosd.protocol.chief import ROOM
from cosd.protocol.ops.catalogue import TOOLS
from cosd.protocol.ops.control import ChangeCoordinator
from cosd.protocol.ops.daemon import StopDaemon
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.orders import Briefing
from cosd.rules.room.core.views import prompt
from cosd.system.process import tree
from support.tool_server import ToolServer, token_of, tools_of
from support.world import WAIT_SECONDS, eventually

COORDINATORS = {"room_invite", "room_remove", "plan_create", "plan_extend", "plan_retry", "plan_control"}

WORKER_CHARS = 9_755
"""A worker's tools may take this many characters: half of what their schemas took in the first release."""


def hand_over(world, name):
    world.client.call(ChangeCoordinator(name, world.client.call(GetStatus()).revision))


def test_each_member_is_offered_what_it_may_use(world):
    world.commit({"a.txt": "one"})
    world.invite("ada", "cat")
    world.invite("bill", "cat", worktree=True)
    world.invite("cleo", "cat")
    servers = {name: tools_of(world, name) for name in ("ada", "bill", "cleo")}
    ada, bill, cleo = (server.tools() for server in servers.values())
    assert ada.keys() - bill.keys() == COORDINATORS and bill.keys() - cleo.keys() == {"room_land", "room_pr"}
    assert {"room_message", "room_diff", "plan_submit", "plan_review"} <= cleo.keys()
    assert "cos_act" not in ada
    assert ada["room_message"] - bill["room_message"] == {"task", "files"}
    assert (ada["room_land"], bill["room_land"]) == ({"member"}, set())

    # What is not offered is still the daemon's to refuse.
    said = servers["cleo"].refusal("room_invite", agent="claude")
    assert said.startswith("Only the owner and the coordinator may invite")
    assert 'room_message(member="ada")' in said
    assert "is for the coordinator, ada" in servers["cleo"].refusal("plan_create")
    assert "Report them in your reply" in servers["cleo"].refusal("room_land")
    assert "Only the coordinator lands" in servers["bill"].refusal("room_land", member="cleo")
    said = servers["cleo"].refusal("room_mesage")
    assert said.endswith("Did you mean room_message?") and "room_invite" not in said

    hand_over(world, "cleo")
    assert (servers["ada"].tools(), servers["cleo"].tools()) == (cleo, ada)


def test_a_terminal_gets_every_tool_and_the_chief_its_own(world):
    world.invite("ada", "cat")
    token = token_of(world, "ada")
    assert ToolServer(world, "--terminal").tools().keys() == TOOLS.keys()
    assert ToolServer(world, "--terminal", COSD_TOKEN=token).tools() == {}
    chiefs = ToolServer(world, COSD_TOKEN=token, COSD_ROOM=ROOM).tools()
    assert chiefs.keys() == {name for name in TOOLS if name.startswith("cos_")}


def test_with_no_daemon_a_member_lacks_no_tool_and_its_list_is_corrected_later(world):
    world.join("ada")
    world.join("bill")
    token, daemon = token_of(world, "bill"), world.daemon()
    world.client.call(StopDaemon(keep_bridges=True))
    eventually(lambda: not tree.is_alive(daemon))
    server = ToolServer(world, COSD_TOKEN=token)
    assert server.hello["capabilities"]["tools"]["listChanged"]
    assert server.tools().keys() >= COORDINATORS and server.notifications.empty()
    world.start()
    assert server.notifications.get(timeout=WAIT_SECONDS) == "notifications/tools/list_changed"
    assert not server.tools().keys() & COORDINATORS
    assert server.exit_status() == 0


def test_a_workers_tools_and_briefing_fit_their_budget(world):
    world.commit({"a.txt": "one"})
    world.invite("ada", "cat")
    world.invite("bill", "cat", worktree=True)
    server = tools_of(world, "bill")
    listing, instructions = server.line_for("tools/list"), server.hello["instructions"]
    briefing = prompt.render_briefing(
        Briefing(
            "project", "bill", coordinator="ada", others={"ada": ""}, worktree=world.member("bill").worktree
        )
    )
    schemas = sum(
        len(
            json.dumps(
                {key: tool[key] for key in ("name", "description", "inputSchema")}, separators=(",", ":")
            )
        )
        for tool in json.loads(listing)["result"]["tools"]
    )
    sizes = f"{schemas=}, listing={len(listing)}, instructions={len(instructions)}, briefing={len(briefing)}"
    print(sizes)
    assert len(listing) + len(instructions) + len(briefing) <= WORKER_CHARS, sizes


def test_no_schema_has_a_number_beyond_the_safe_integers_of_json():
    """Mistral Vibe fails every round on such a number."""
    numbers = []
    text = json.dumps([schemas.input_schema(op) for op in TOOLS.values()])
    json.loads(text, parse_int=numbers.append, parse_float=numbers.append)
    assert numbers and max(abs(float(each)) for each in numbers) < 2**53
