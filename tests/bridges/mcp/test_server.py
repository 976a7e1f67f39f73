import json
import os
import subprocess

import anyio
import mcp

from cosd.system.home import PYTHON
from support.world import WAIT_SECONDS


def test_an_mcp_client_gets_the_rooms_tools_and_errors_that_a_model_can_act_on(world):
    world.configure('[agents."Echo Bot"]\ncommand = "cat"\n')
    world.invite("ada", 'echo "$COSD_TOKEN"')
    token, bill = world.ask("your token, please").text, world.join("bill")
    server = mcp.StdioServerParameters(
        command=PYTHON[0], args=[*PYTHON[1:], "mcp"], env={**os.environ, "COSD_TOKEN": token}
    )

    async def use():
        async with mcp.Client(server) as client:

            async def call(tool, /, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.is_error, result.content[0].text

            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert {"room_message", "room_read", "room_invite"} <= set(tools)
            assert tools["room_message"].input_schema["required"] == ["member", "text"]
            assert not any(
                word in str(t.input_schema) for t in tools.values() for word in ("$ref", "anyOf", "null")
            )

            failed, text = await call("room_message", member="bill", text="hello", in_reply_to=None, task="1")
            assert not failed and text.startswith("sent #m") and "do not poll" in text
            assert await call("room_message", member="bil", text="hello") == (
                True,
                'No member is called "bil" in this room. Members: ada, bill.',
            )
            assert "the keys there are member, text" in (await call("room_message", whom="bill"))[1]
            assert (
                "Agents: claude, codex, gemini, opencode, copilot, qwen, kilo, vibe, Echo Bot"
                in (await call("room_invite", agent="x"))[1]
            )
            assert (await call("room_invite", agent="echo_bot", name="echo"))[1].startswith("Invited echo.")
            assert "- bill: working on task 1" in (await call("room_read"))[1]

    anyio.run(use)
    assert bill.next_round(WAIT_SECONDS).message.sender == "ada"


def test_a_client_that_gave_up_on_discovery_may_still_shake_hands_and_send_unknown_notifications(world):
    """Copilot does this when the server takes more than 10 seconds to start."""
    modern = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "x", "version": "1"}}
    server = world.spawn("mcp", stdin=subprocess.PIPE)

    def send(method, **more):
        print(json.dumps({"jsonrpc": "2.0", "method": method, **more}), file=server.stdin, flush=True)

    def answer(number):
        return next(frame for frame in map(json.loads, server.stdout) if frame.get("id") == number)

    send("server/discover", id=1, params={"_meta": modern})
    send("initialize", id=2, params=hello)
    assert answer(2)["result"]["protocolVersion"] == "2025-11-25"
    send("notifications/initialized")
    send("notifications/made_up", params={"anything": 1})
    send("tools/list", id=3)
    assert "room_read" in [tool["name"] for tool in answer(3)["result"]["tools"]]
    assert server.communicate(timeout=WAIT_SECONDS) == ("", "")
    assert server.returncode == 0
