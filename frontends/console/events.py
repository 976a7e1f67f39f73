"""The daemon's pushes as server-sent events. `changed` says only that something did: the page reads what."""

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import AsyncIterator, Callable

import orjson

from ...protocol import wire
from ...protocol.client import Client
from ...protocol.errors import Code, CosdError
from ...protocol.watch import Watch

RETRY_SECONDS = 0.3
PULSE_SECONDS = 10
"""By this the page tells a quiet connection from a dead one."""
TEXTS_KEPT = 500

_EVERYWHERE = ("inbox", "sessions", "chats", "chief")


async def stream(client: Client, ended: threading.Event) -> AsyncIterator[bytes]:
    """A page that reads slowly gets one `changed` for many, and loses only streamed text."""
    loop, stirred = asyncio.get_running_loop(), asyncio.Event()
    unsent: list[wire.Json] = []

    def add(push: wire.Json) -> None:
        if push in unsent[-len(_EVERYWHERE) - 1 :] and push["push"] == "changed" and push["topic"]:
            return
        if push["push"] != "text" or len(unsent) < TEXTS_KEPT:
            unsent.append(push)
        if len(unsent) > 2 * TEXTS_KEPT:
            unsent[:] = [{"push": "changed", "topic": None}]
        stirred.set()

    woken, wake = os.pipe()
    follow = (client, woken, ended, lambda push: loop.call_soon_threadsafe(add, push))
    threading.Thread(target=_follow, args=follow, daemon=True).start()
    try:
        while not ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stirred.wait(), PULSE_SECONDS)
            stirred.clear()
            pushes, unsent[:] = unsent[:] or [{"push": "pulse"}], []
            yield b"".join(b"data: " + orjson.dumps(push) + b"\n\n" for push in pushes)
        yield b'data: {"push": "stopped"}\n\n'
    finally:
        os.close(wake)


def _follow(client: Client, woken: int, ended: threading.Event, tell: Callable[[wire.Json], object]) -> None:
    topics = [*_EVERYWHERE, *(("room", "text") if client.room else ())]
    with contextlib.suppress(RuntimeError), open(woken, "rb", buffering=0):  # the loop may have closed
        while not ended.is_set():
            try:
                with Watch(client, topics, wake=woken, outages=True) as watch:
                    for push in watch.until(None):
                        if push["push"] == "woken":
                            return
                        tell(push)
            except CosdError as error:
                if error.code == Code.NOT_FOUND:
                    topics = list(_EVERYWHERE)
                    continue
                tell({"push": "outage"})
                time.sleep(RETRY_SECONDS)
        tell({"push": "pulse"})
