"""Opens or resumes the agent's conversation, and sends it prompts."""

import asyncio
import contextlib
import importlib.metadata
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from cosd.bridges.common.driver import BridgeContext
from cosd.protocol.attachments import Attachment
from cosd.protocol.ops.bridges import Remark
from cosd.protocol.orders import Briefing
from cosd.system.launchers.member_dir import Conversation

from . import wire
from .conversation import attachments
from .opening import OpenedConversation, Request
from .quirks import AgentQuirks
from .settings import SettingsController
from .stdio.connection import AcpConnection
from .stdio.errors import RequestError
from .usage.readers import TokenReading
from .work import results

PROTOCOL_VERSION = 1
USAGE_SECONDS = 5
CAPABILITIES: dict[str, Any] = {
    "session": {"notices": {}, "tokenUsage": {}, "compaction": {}},
    "_meta": results.CAPABILITIES,
}
"""A program sends `notice`, `token_usage` and `compaction_update` only to a client that asks for them."""


class AcpSession:
    def __init__(
        self,
        context: BridgeContext,
        quirks: AgentQuirks,
        connection: AcpConnection,
        settings: SettingsController,
    ) -> None:
        self._saved = context.member_dir.conversation
        self._link = context.link
        self._quirks = quirks
        self._connection = connection
        self.settings = settings
        self._cost = 0.0
        self.id = ""
        self.steering = False
        self.reports_login = False
        """The program has promised a notification that says whether it is logged in."""
        self.briefing: Briefing | None = None
        """What this conversation has really been told of the room."""
        self.replayed = False
        """The conversation was loaded, so its history comes as updates."""

    async def open(self, opener: Callable[[Request, Any], Awaitable[OpenedConversation]]) -> None:
        hello = await self._request(
            "initialize",
            protocolVersion=PROTOCOL_VERSION,
            clientCapabilities=CAPABILITIES | {"_meta": CAPABILITIES["_meta"] | self._quirks.client_meta},
            clientInfo={"name": "cosd", "version": importlib.metadata.version("cosd")},
        )
        self.steering = wire.dig(hello, "_meta", "steering", "supported") is True
        self.reports_login = wire.dig(hello, "agentCapabilities", "_meta", "authStatus") is not None
        opened = await opener(self._request, hello)
        self.id = opened.conversation.session
        self.briefing = opened.conversation.briefing
        self._cost = opened.conversation.cost_usd
        self.replayed = opened.replayed
        if self.briefing is None:
            await self._quirks.prepare(self._request, self.id)
        await self.settings.configure(self._request, self.id, hello, opened.answer, opened.is_new)

    def remember(self, briefing: Briefing | None) -> None:
        """Save the conversation, with what it has been told, so that a later process can resume it."""
        self.briefing = briefing
        if self._saved.read() != (conversation := Conversation(self.id, briefing, self._cost)):
            with contextlib.suppress(OSError):
                self._saved.write(conversation)

    def new_cost(self, total: float) -> float:
        """Return the growth of the conversation's running total, which a resume may have reset."""
        before = self._cost
        self._cost = total
        return total - before if total >= before else total

    async def prompt(self, text: str, images: Sequence[Attachment] = ()) -> dict[str, Any]:
        asked = {"sessionId": self.id, "prompt": self._blocks(text, images)}
        try:
            answer = await self._connection.send_request("session/prompt", asked)
        except RequestError as error:
            if not (len(asked["prompt"]) > 1 and attachments.refuses_images(error)):
                raise
            self._link.send(Remark(attachments.NOT_TAKEN))
            return await self.prompt(text)
        if not isinstance(answer, dict):
            raise ValueError("its answer to session/prompt is no object")
        if answer.get("stopReason") == "end_turn":
            answer["stopReason"] = await self._quirks.hidden_stop_reason() or "end_turn"
        return answer

    async def ask_for_usage(self, *, after_command: bool) -> TokenReading | None:
        with contextlib.suppress(RequestError, OSError, TimeoutError):
            async with asyncio.timeout(USAGE_SECONDS):
                return await self._quirks.ask_for_usage(self._request, self.id, after_command=after_command)
        return None

    async def cancel(self) -> None:
        with contextlib.suppress(OSError):
            await self._connection.send_notification("session/cancel", {"sessionId": self.id})

    async def steer(self, text: str, images: Sequence[Attachment] = ()) -> bool:
        """Pass text into the running turn, and return whether the program took it."""
        asked = {
            "sessionId": self.id,
            "prompt": self._blocks(text, images),
            "_meta": {"steering": {"idleBehavior": "promptRequired"}},
        }
        with contextlib.suppress(RequestError, OSError):
            answer = await self._request("_session/steering", **asked)
            return answer.get("outcome") in ("injected", "startedNewTurn")
        return False

    def _blocks(self, text: str, images: Sequence[Attachment]) -> list[dict[str, Any]]:
        if images and not self.settings.takes_images:
            self._link.send(Remark(attachments.NOT_TAKEN))
        text = self._quirks.prompt_text(text)
        return attachments.blocks(text, images if self.settings.takes_images else ())

    async def _request(self, method: str, **params: Any) -> dict[str, Any]:
        """Some programs answer null where they have nothing to say."""
        answer = await self._connection.send_request(method, params)
        return answer if isinstance(answer, dict) else {}
