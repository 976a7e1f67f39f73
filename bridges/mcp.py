"""`cos mcp`: the room's tools, for any agent that speaks MCP over stdio."""

import inspect
from typing import Any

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

from ..protocol.client import Client
from ..protocol.errors import CosdError
from ..protocol.operation import Operation
from ..protocol.ops.catalogue import TOOLS
from ..system.control import start_daemon
from ..system.home import Home
from .tools import run_tool

INSTRUCTIONS = (
    "You are a member of a cosd room, where agents work together for a person. These tools reach "
    "the other members. Replies come to you as messages, so after delegating, end your turn."
)


def main() -> int:
    home = Home.find()
    with Client(home.path, start=lambda: start_daemon(home)) as client:
        anyio.run(serve, client)
    return 0


async def serve(client: Client) -> None:

    async def list_tools(context: object, params: object) -> ListToolsResult:
        return ListToolsResult(tools=[describe(name, op) for name, op in TOOLS.items()])

    async def call_tool(context: object, params: CallToolRequestParams) -> CallToolResult:
        try:
            text = await anyio.to_thread.run_sync(run_tool, client, params.name, params.arguments or {})
        except CosdError as refusal:
            return CallToolResult(content=[TextContent(type="text", text=refusal.message)], is_error=True)
        return CallToolResult(content=[TextContent(type="text", text=text)])

    server = Server("cosd", instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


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
            schema["properties"] = {key: plain(value) for key, value in schema["properties"].items()}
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
