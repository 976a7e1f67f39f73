"""Reads from OpenCode's HTTP server what its ACP layer, which runs in the same process, leaves out.

That layer drops a permission request from any session that the client did not open, so a subagent would
wait for ever. It also says `end_turn` of an answer that was cut off, and reports only the tokens of a
prompt's last request.
"""

import asyncio
import contextlib
import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import httpx
import psutil

from cosd.bridges.acp import wire
from cosd.bridges.acp.quirks import Decide
from cosd.bridges.acp.usage.readers import counted
from cosd.protocol.values import Process, Usage
from cosd.system.process import tree

REQUEST_SECONDS = 30
RECONNECT_SECONDS = 3

_OFFLINE = "session.network.asked"

_OPTIONS = [
    {"optionId": "once", "kind": "allow_once", "name": "Allow once"},
    {"optionId": "always", "kind": "allow_always", "name": "Always allow"},
    {"optionId": "reject", "kind": "reject_once", "name": "Reject"},
]
_KINDS = {"bash": "execute", "edit": "edit", "read": "read", "webfetch": "fetch"}


class OpenCodeServer:
    def __init__(self, url: str, folder: str, login: tuple[str, str] | None, session: str) -> None:
        self._client = httpx.AsyncClient(
            base_url=url,
            params={"directory": folder},
            auth=login,
            timeout=REQUEST_SECONDS,
            verify=False,  # The URL is plain HTTP, and loading the certificates takes time.
            trust_env=False,
        )
        self._session = session
        self._asking: dict[str, asyncio.Task[None]] = {}
        self._subagents: dict[str, tuple[Usage, Usage]] = {}
        """For each session, this has its own tokens, and those together with its subagents' tokens."""

    async def relay_requests(self, decide: Decide) -> None:
        """Pass on the subagents' requests until the server ends. Raise `OSError` if it cannot be used."""
        listening = self._client.stream("GET", "/event", timeout=None)
        try:
            async with self._client, asyncio.TaskGroup() as tasks, listening as events:
                events.raise_for_status()
                async for line in events.aiter_lines():
                    if line.startswith("data:") and ('"permission.' in line or _OFFLINE in line):
                        self._on_event(json.loads(line.removeprefix("data:")), decide, tasks)
                for task in self._asking.values():
                    task.cancel()
        except* (httpx.HTTPError, ValueError) as errors:
            raise OSError(str(errors.exceptions[0])) from None

    async def ran_out_of_tokens(self) -> bool:
        """Whether the session's last answer was cut off. It is False if the server does not say."""
        if self._client.is_closed:
            return False
        with contextlib.suppress(httpx.HTTPError, ValueError):
            path = f"/session/{quote(self._session, safe='')}/message"
            messages = (await self._client.get(path, params={"limit": 1})).json()
            return isinstance(messages, list) and any(
                wire.text(each, "info", "finish") == "length" for each in messages[-1:]
            )
        return False

    async def tokens_used(self) -> Usage | None:
        """Return the running total of the session and its subagents, or None if the server does not say."""
        if self._client.is_closed:
            return None
        with contextlib.suppress(httpx.HTTPError, ValueError):
            session = (await self._client.get(f"/session/{quote(self._session, safe='')}")).json()
            if isinstance(wire.dig(session, "tokens"), dict):
                return await self._with_subagents(session)
        return None

    async def _with_subagents(self, session: Any) -> Usage:
        """A subagent whose own tokens are unchanged has started no others, so it is not asked again."""
        name, tokens = wire.text(session, "id"), wire.dig(session, "tokens")
        own = counted(tokens, "input", "output", "") + counted(wire.dig(tokens, "cache"), "write", "", "read")
        own += counted(tokens, "", "reasoning", "")
        if name == self._session or self._subagents.get(name, (None,))[0] != own:
            answer = await self._client.get(f"/session/{quote(name, safe='')}/children")
            children = wire.objects({"all": answer.raise_for_status().json()}, "all")
            self._subagents[name] = own, sum([await self._with_subagents(each) for each in children], own)
        return self._subagents[name][1]

    def _on_event(self, event: Any, decide: Decide, tasks: asyncio.TaskGroup) -> None:
        """The requests of the session itself come over ACP."""
        kind, details = wire.text(event, "type"), wire.dig(event, "properties")
        if kind == "permission.asked" and wire.text(details, "sessionID") != self._session:
            self._asking[wire.text(details, "id")] = tasks.create_task(self._ask(details, decide))
        elif kind == "permission.replied" and (
            task := self._asking.pop(wire.text(details, "requestID"), None)
        ):
            task.cancel()  # One answer may settle other requests too.
        elif kind == _OFFLINE:
            tasks.create_task(self._reconnect(wire.text(details, "id")))

    async def _reconnect(self, name: str) -> None:
        """At a dropped connection, Kilo waits in silence for its user, or until it can reach the internet.

        Once it tries again, its failures are shown and counted like any others.
        """
        await asyncio.sleep(RECONNECT_SECONDS)
        await self._client.post(f"/network/{quote(name, safe='')}/reply")

    async def _ask(self, request: Any, decide: Decide) -> None:
        name = wire.text(request, "id")
        outcome = await decide({"toolCall": _as_tool_call(request), "options": _OPTIONS})
        self._asking.pop(name, None)
        reply = {"reply": outcome.get("optionId", "reject")}
        answer = await self._client.post(f"/permission/{quote(name, safe='')}/reply", json=reply)
        if answer.status_code != httpx.codes.NOT_FOUND:  # A cancel has ended the request already.
            answer.raise_for_status()


def find_url(processes: Iterable[Process]) -> str:
    """Return where the member's own OpenCode listens. `processes` include its MCP servers."""
    for process in processes:
        if "acp" in tree.arguments(process):
            with contextlib.suppress(psutil.Error):
                for socket in psutil.Process(process.pid).net_connections("tcp4"):
                    if socket.status == psutil.CONN_LISTEN and socket.laddr.ip in ("127.0.0.1", "0.0.0.0"):
                        return f"http://127.0.0.1:{socket.laddr.port}"
    raise OSError("its server does not listen on the loopback address")


def _as_tool_call(request: Any) -> dict[str, Any]:
    permission = wire.text(request, "permission")
    patterns = wire.dig(request, "patterns")
    about = " ".join(map(str, patterns)) if isinstance(patterns, list) else ""
    return {
        "toolCallId": wire.text(request, "id"),
        "title": f"Subagent: {permission} {about}".rstrip(),
        "kind": _KINDS.get(permission, "other"),
        "rawInput": wire.dig(request, "metadata") or {"patterns": patterns},
    }
