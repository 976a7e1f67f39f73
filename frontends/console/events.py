"""This module sends the daemon's pushes to the page as server-sent events.

A `changed` push says only that something changed. The page then reads the new state.
"""

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import AsyncIterator, Callable

import orjson

from cosd.protocol import wire
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.watch import Watch

RETRY_SECONDS = 0.3
HEARTBEAT_SECONDS = 10
"""The heartbeat, a `pulse` push, lets the page tell a quiet connection from a dead one."""
TEXTS_KEPT = 500

_GLOBAL_TOPICS = ("inbox", "sessions", "chats", "chief")


async def stream(client: Client, ended: threading.Event) -> AsyncIterator[bytes]:
    """Yield the events. A slow page gets one `changed` in place of many, and loses only streamed text."""
    loop = asyncio.get_running_loop()
    has_pushes = asyncio.Event()
    unsent: list[wire.Json] = []

    def add(push: wire.Json) -> None:
        if push in unsent[-len(_GLOBAL_TOPICS) - 1 :] and push["push"] == "changed" and push["topic"]:
            return
        if push["push"] != "text" or len(unsent) < TEXTS_KEPT:
            unsent.append(push)
        if len(unsent) > 2 * TEXTS_KEPT:
            unsent[:] = [{"push": "changed", "topic": None}]
        has_pushes.set()

    wake_reader, wake_writer = os.pipe()
    follow = (client, wake_reader, ended, lambda push: loop.call_soon_threadsafe(add, push))
    threading.Thread(target=_follow, args=follow, daemon=True).start()
    try:
        while not ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(has_pushes.wait(), HEARTBEAT_SECONDS)
            has_pushes.clear()
            pushes = unsent.copy() or [{"push": "pulse"}]
            unsent.clear()
            yield b"".join(b"data: " + orjson.dumps(push) + b"\n\n" for push in pushes)
        yield b'data: {"push": "stopped"}\n\n'
    finally:
        os.close(wake_writer)


def _follow(
    client: Client, wake_reader: int, ended: threading.Event, forward: Callable[[wire.Json], object]
) -> None:
    """Forward the daemon's pushes, across outages, until the wake pipe is closed or `ended` is set."""
    topics = list(_GLOBAL_TOPICS)
    if client.room:
        topics += ["room", "text", "work"]
    # `forward` raises RuntimeError once the event loop has closed.
    with contextlib.suppress(RuntimeError), open(wake_reader, "rb", buffering=0):
        while not ended.is_set():
            try:
                with Watch(client, topics, wake=wake_reader, outages=True) as watch:
                    for push in watch.until(None):
                        if push["push"] == "woken":
                            return
                        forward(push)
            except CosdError as error:
                if error.code == Code.NOT_FOUND:
                    topics = list(_GLOBAL_TOPICS)
                    continue
                forward({"push": "outage"})
                time.sleep(RETRY_SECONDS)
        forward({"push": "pulse"})
