"""Resumes the agent's earlier conversation, or begins a new one."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from acp import RequestError

from cosd.bridges.common.driver import BridgeContext
from cosd.protocol.ops.bridges import Remark
from cosd.system.launchers.member_dir import Conversation

from . import wire
from .quirks import AgentQuirks

log = logging.getLogger(__name__)

FORGOTTEN = "[cosd] Its earlier conversation could not be resumed, so it starts afresh."

Request = Callable[..., Awaitable[dict[str, Any]]]
"""Sends a request, given as its method and its parameters, and returns the answer."""


@dataclass(frozen=True)
class OpenedConversation:
    conversation: Conversation
    answer: dict[str, Any]
    """The program's answer, which has the session's modes and options."""
    replayed: bool = False
    """The conversation was loaded, so its history comes as updates."""


class ConversationOpener:
    def __init__(self, context: BridgeContext, quirks: AgentQuirks, request: Request, hello: Any) -> None:
        """`hello` is the program's answer to `initialize`."""
        self._saved = context.member_dir.conversation
        self._link = context.link
        self._quirks = quirks
        self._request = request
        self._hello = hello

    async def open(self) -> OpenedConversation:
        earlier = self._saved.read()
        if earlier and (resumed := await self._resume(earlier)):
            return resumed
        answer = await self._request("session/new", **self._quirks.session_arguments())
        if not (session := wire.text(answer, "sessionId")):
            raise ValueError("its answer to session/new has no sessionId")
        if earlier and earlier.briefing:
            self._link.send(Remark(FORGOTTEN))
        return OpenedConversation(Conversation(session), answer)

    async def _resume(self, earlier: Conversation) -> OpenedConversation | None:
        capabilities = wire.dig(self._hello, "agentCapabilities")
        arguments = self._quirks.session_arguments() | {"sessionId": earlier.session}
        try:
            if wire.dig(capabilities, "sessionCapabilities", "resume") not in (None, False):
                return OpenedConversation(earlier, await self._request("session/resume", **arguments))
            if wire.dig(capabilities, "loadSession") is True:
                answer = await self._request("session/load", **arguments)
                return OpenedConversation(earlier, answer, replayed=True)
        except RequestError as error:
            if self._quirks.failures.kind_of(error):
                raise  # the conversation is not at fault, and may be resumed later
            log.warning("Session %s cannot be resumed: %s %s", earlier.session, error, error.data)
        return None
