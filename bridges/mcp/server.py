"""`cos mcp` serves the room's tools to any agent that speaks MCP over stdio."""

import asyncio
import contextlib
import importlib.metadata
import os
import stat
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, cast

import anyio
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp_types import (
    CallToolRequestParams,
    CallToolResult,
    ListToolsResult,
    TextContent,
    Tool,
    ToolAnnotations,
)

from cosd.protocol import limits
from cosd.protocol.chief import ROOM
from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError
from cosd.protocol.operation import Audience, Operation
from cosd.protocol.sessions import SESSION_HINT
from cosd.system.daemon.autostart import start_daemon
from cosd.system.home import Home
from cosd.system.launchers.member_dir import TOOLS_LISTED
from cosd.system.process import environment

from . import attachments, handshakes, schemas
from .audience import ANSWER_SECONDS, MemberAudience
from .tools import Toolbox

INSTRUCTIONS = (
    "To wait for anyone, end your turn. Your work stays open, and your last reply is its one report."
)
IN_A_TERMINAL = (
    "These tools reach the person's other coding agents, such as Claude Code and Codex in other "
    "terminals. Replies come to you as messages, so after delegating, end your turn."
)
FOR_THE_CHIEF = "These tools show the agent sessions on this machine, and act on them for the owner."


def main(*, in_terminal: bool = False) -> int:
    """`in_terminal` is for the server that `cos setup` adds, which a member's agent starts too."""
    home = Home.find()
    token = SESSION_HINT if in_terminal else None
    with Client(
        home.path, token=token, timeout=limits.TOOL_WAIT_SECONDS, start=lambda: start_daemon(home)
    ) as client:
        anyio.run(serve, client, *_whom_to_serve(home, in_terminal))
    return 0


def _whom_to_serve(home: Home, in_terminal: bool) -> tuple[Audience | MemberAudience, str | None]:
    """Return the audience and its instructions.

    A terminal gets every tool: it may join a room or become the Chief at any time, and all of
    Codex's terminals share one server. A member is the Chief from its start, or never.
    """
    if not os.environ.keys() & {"COSD_TOKEN", environment.MARK}:
        return schemas.EVERYONE, IN_A_TERMINAL if in_terminal else INSTRUCTIONS
    if in_terminal:
        return Audience(0), None  # the member has a server of its own
    if os.environ.get("COSD_ROOM") == ROOM:
        return Audience.CHIEF, FOR_THE_CHIEF
    return MemberAudience(Client(home.path, timeout=ANSWER_SECONDS)), INSTRUCTIONS


async def serve(client: Client, audience: Audience | MemberAudience, instructions: str | None) -> None:
    in_terminal = client.token == SESSION_HINT
    idle_clients: list[Client] = []
    toolbox = Toolbox()
    listeners = InMemorySubscriptionBus()
    loop = asyncio.get_running_loop()
    session: ServerSession | None = None

    async def list_tools(context: ServerRequestContext[Any, Any], params: object) -> ListToolsResult:
        nonlocal session
        session = context.session
        if not in_terminal and (listed := os.environ.get(TOOLS_LISTED)):
            with contextlib.suppress(OSError):
                Path(listed).touch()
        now = audience if isinstance(audience, Audience) else await asyncio.to_thread(audience.for_listing)
        return ListToolsResult(
            tools=[describe(name, op, now) for name, op in schemas.offered_to(now).items()]
        )

    async def announce_change() -> None:
        """A client of MCP 2026-07-28 or later hears of it on a subscription, an older one on its session."""
        await listeners.publish(ToolsListChanged())
        if session:
            await session.send_tool_list_changed()

    async def call_tool(context: object, params: CallToolRequestParams) -> CallToolResult:
        # All of Codex's terminals share one process, so each call names its own.
        thread = dict(params.meta or {}).get("threadId", "")
        caller = idle_clients.pop() if idle_clients else client.twin()
        caller.token = f"{SESSION_HINT}{thread}" if in_terminal else client.token
        try:
            if file := attachments.wanted(params.name, params.arguments or {}):
                return CallToolResult(
                    content=[await anyio.to_thread.run_sync(attachments.read, caller, file)]
                )
            text = await anyio.to_thread.run_sync(toolbox.run, caller, params.name, params.arguments or {})
        except CosdError as refusal:
            return CallToolResult(content=[TextContent(type="text", text=refusal.message)], is_error=True)
        finally:
            idle_clients.append(caller)
        return CallToolResult(content=[TextContent(type="text", text=text)])

    may_change = isinstance(audience, MemberAudience)
    server = Server(
        "cosd",
        version=importlib.metadata.version("cosd"),
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=ListenHandler(listeners) if may_change else None,
    )
    if isinstance(audience, MemberAudience):
        threading.Thread(
            target=audience.follow,
            args=[lambda: asyncio.run_coroutine_threadsafe(announce_change(), loop)],
            daemon=True,
        ).start()
    options = server.create_initialization_options(NotificationOptions(tools_changed=may_change))
    is_a_stream = stat.S_IFMT(os.fstat(0).st_mode) in (stat.S_IFIFO, stat.S_IFSOCK)
    async with stdio_server(cast(Any, _lines()) if is_a_stream else None) as (reader, writer):
        await handshakes.run(server, reader, writer, options)


async def _lines() -> AsyncIterator[str]:
    """Yield the lines of stdin. The library's own reader uses a thread, which costs a tenth of a call."""
    rest = b""
    while True:
        await anyio.wait_readable(0)
        if not (data := os.read(0, 2**16)):
            return
        *whole, rest = (rest + data).split(b"\n")
        for line in whole:
            yield line.decode(errors="replace")


def describe(name: str, op: type[Operation[Any]], audience: Audience) -> Tool:
    return Tool(
        name=name,
        description=schemas.description(op),
        input_schema=schemas.input_schema(op, audience),
        annotations=ToolAnnotations(read_only_hint=True) if op.spec.read else None,
        # Without this, Claude Code hides the tool until the model searches for it.
        _meta={"anthropic/alwaysLoad": True},
    )
