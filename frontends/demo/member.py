"""The demo's two members: a script behind the Agent Client Protocol, with no model."""

import asyncio
import sys
from pathlib import Path
from typing import Any, cast

import acp
from acp import schema

from ...protocol.client import Client
from ...protocol.ops.messages import SendMessage

FILE = "greet.py"
BROKEN = 'def greet(name):\n    return "Helo, " + name\n'
MENDED = BROKEN.replace("Helo", "Hello")


class Scripted:
    def on_connect(self, conn: acp.Client) -> None:
        self._room = conn

    async def initialize(self, protocol_version: int, **unused: Any) -> schema.InitializeResponse:
        return schema.InitializeResponse(protocol_version=acp.PROTOCOL_VERSION)

    async def new_session(self, **unused: Any) -> schema.NewSessionResponse:
        return schema.NewSessionResponse(session_id="demo")

    async def cancel(self, session_id: str, **unused: Any) -> None:
        """Its turns end by themselves."""

    async def prompt(
        self, session_id: str, prompt: list[schema.TextContentBlock], **unused: Any
    ) -> schema.PromptResponse:
        play = self._lead if sys.argv[1] == "lead" else self._build
        said = schema.TextContentBlock(type="text", text=f"(scripted) {await play(prompt[0].text)}")
        await self._room.session_update(
            session_id, schema.AgentMessageChunk(session_update="agent_message_chunk", content=said)
        )
        return schema.PromptResponse(stop_reason="end_turn")

    async def _lead(self, prompt: str) -> str:
        if "Report from bill" in prompt:
            mended = Path(FILE).read_text() == MENDED
            return f"I checked `{FILE}`: " + (
                "the typo is **fixed**." if mended else "it is unchanged, as you chose."
            )
        with Client() as client:
            client.call(SendMessage("bill", f"Please fix the typo in `{FILE}`."))
        return "I have asked bill, and will check the result."

    async def _build(self, prompt: str) -> str:
        if "The owner rejected" not in prompt:
            edit = {"path": FILE, "replace": "Helo", "with": "Hello"}
            call = schema.ToolCallUpdate(
                tool_call_id="edit", title=f"Edit {FILE}", kind="edit", raw_input=edit
            )
            options = [
                schema.PermissionOption(option_id="allow", name="make this edit", kind="allow_once"),
                schema.PermissionOption(option_id="reject", name="leave the file alone", kind="reject_once"),
            ]
            answer = await self._room.request_permission("demo", call, options)
            if getattr(answer.outcome, "option_id", None) == "allow":
                Path(FILE).write_text(MENDED)
                return "Changed `Helo` to `Hello`."
        return "The owner said no, so I changed nothing."


if __name__ == "__main__":
    asyncio.run(acp.run_agent(cast(acp.Agent, Scripted())))
