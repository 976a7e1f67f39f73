"""`cos mcp`: the room's tools, for any agent that speaks MCP over stdio."""

import gc
import importlib.metadata
import inspect
import os
import stat
from collections.abc import AsyncIterator
from typing import Any, cast

import anyio
import msgspec
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp_types import (
    CallToolRequestParams,
    CallToolResult,
    ListToolsResult,
    TextContent,
    Tool,
    ToolAnnotations,
)

from ..protocol import limits
from ..protocol.chief import ROOM
from ..protocol.client import Client
from ..protocol.errors import CosdError
from ..protocol.operation import Operation
from ..protocol.ops.catalogue import TOOLS
from ..protocol.sessions import SESSION_HINT
from ..system import environment
from ..system.control import start_daemon
from ..system.home import Home
from .tools import run_tool

INSTRUCTIONS = (
    "You are a member of a cosd room, where agents work together for a person. These tools reach "
    "the other members. Replies come to you as messages, so after delegating, end your turn."
)
IN_A_TERMINAL = (
    "These tools reach the person's other coding agents, such as Claude Code and Codex in other "
    "terminals. Replies come to you as messages, so after delegating, end your turn."
)


def main(*, in_terminal: bool = False) -> int:
    """`in_terminal` is for the server that `cos setup` adds, which a member's agent starts too."""
    gc.freeze()
    home, in_member = Home.find(), bool(os.environ.keys() & {"COSD_TOKEN", environment.MARK})
    token = SESSION_HINT if in_terminal else None
    with Client(
        home.path, token=token, timeout=limits.TOOL_WAIT_SECONDS, start=lambda: start_daemon(home)
    ) as client:
        anyio.run(serve, client, _tools(in_terminal, in_member))
    return 0


def _tools(in_terminal: bool, in_member: bool) -> dict[str, type[Operation[Any]]]:
    """Any terminal may become the Chief. A member is one from its start, or never."""
    if in_terminal or not in_member:
        return {} if in_member else TOOLS
    if os.environ.get("COSD_ROOM") == ROOM:
        return {name: op for name, op in TOOLS.items() if name.startswith("cos_")}
    return {name: op for name, op in TOOLS.items() if name != "cos_act"}


async def serve(client: Client, tools: dict[str, type[Operation[Any]]]) -> None:
    in_terminal, spare = client.token == SESSION_HINT, list[Client]()

    async def list_tools(context: object, params: object) -> ListToolsResult:
        return ListToolsResult(tools=[describe(name, op) for name, op in tools.items()])

    async def call_tool(context: object, params: CallToolRequestParams) -> CallToolResult:
        # All of Codex's terminals share one process, so each call names its own.
        thread = dict(params.meta or {}).get("threadId", "")
        caller = spare.pop() if spare else client.twin()
        caller.token = f"{SESSION_HINT}{thread}" if in_terminal else client.token
        try:
            text = await anyio.to_thread.run_sync(run_tool, caller, params.name, params.arguments or {})
        except CosdError as refusal:
            return CallToolResult(content=[TextContent(type="text", text=refusal.message)], is_error=True)
        finally:
            spare.append(caller)
        return CallToolResult(content=[TextContent(type="text", text=text)])

    instructions = (IN_A_TERMINAL if in_terminal else INSTRUCTIONS) if tools else None
    server = Server(
        "cosd",
        version=importlib.metadata.version("cosd"),
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    is_a_stream = stat.S_IFMT(os.fstat(0).st_mode) in (stat.S_IFIFO, stat.S_IFSOCK)
    async with stdio_server(cast(Any, _lines()) if is_a_stream else None) as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


async def _lines() -> AsyncIterator[str]:
    """Of stdin. The library would hand each one over from a thread, which takes a tenth of a call's time."""
    rest = b""
    while True:
        await anyio.wait_readable(0)
        if not (data := os.read(0, 2**16)):
            return
        *whole, rest = (rest + data).split(b"\n")
        for line in whole:
            yield line.decode(errors="replace")


def describe(name: str, op: type[Operation[Any]]) -> Tool:
    return Tool(
        name=name,
        description=inspect.cleandoc(op.__doc__ or ""),
        input_schema=input_schema(op),
        annotations=ToolAnnotations(read_only_hint=op.spec.read),
        # Without this, Claude Code hides the tool until the model searches for it.
        _meta={"anthropic/alwaysLoad": True},
    )


def input_schema(op: type[Operation[Any]]) -> dict[str, Any]:
    """Plain JSON Schema: some vendors' APIs refuse references, null types and untyped enums."""
    (top,), definitions = msgspec.json.schema_components([op], ref_template="{name}")

    def plain(schema: dict[str, Any]) -> dict[str, Any]:
        schema = dict(schema)
        if "$ref" in schema:
            schema = definitions[schema.pop("$ref")] | schema
        if "anyOf" in schema:
            schema = plain(_richest(schema.pop("anyOf"))) | schema
        if "properties" in schema:
            schema["properties"] = {
                key: plain(value) for key, value in schema["properties"].items() if key != "env"
            }
        if "items" in schema:
            schema["items"] = plain(schema["items"])
        if "enum" in schema:
            schema["type"] = "string"
        return {
            key: value
            for key, value in schema.items()
            if key != "title" and value not in (None, "", [], {}, ())
        }

    return {key: value for key, value in plain(top).items() if key != "description"}


def _richest(choices: list[dict[str, Any]]) -> dict[str, Any]:
    return max((each for each in choices if each.get("type") != "null"), key=lambda each: "$ref" in each)
