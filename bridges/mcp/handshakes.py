"""Lets a client begin again with `initialize`, after it has tried the newer `server/discover`.

The MCP library takes a connection's version from its first request, for good. But a client that gets no
answer to `server/discover` in time, because the server is still starting, falls back on the same connection.
"""

from collections.abc import AsyncIterator
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.models import InitializationOptions
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCRequest

Frame = SessionMessage | Exception


async def run(server: Server[Any], reader: Any, writer: Any, options: InitializationOptions) -> None:
    """Serve the streams until the client hangs up. Each `initialize` starts the library's loop afresh."""
    opening: Any = await anext(reader, None)

    async def until_the_next_handshake() -> AsyncIterator[Frame]:
        nonlocal opening
        first, opening = opening, None
        yield first
        async for frame in reader:
            if _is_handshake(frame):
                opening = frame
                return
            yield frame

    async with reader, writer:
        while opening is not None:
            frames: Any = until_the_next_handshake()
            await server.run(frames, writer.clone(), options)


def _is_handshake(frame: Frame) -> bool:
    message = frame.message if isinstance(frame, SessionMessage) else None
    return isinstance(message, JSONRPCRequest) and message.method == "initialize"
