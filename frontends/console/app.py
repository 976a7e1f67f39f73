"""These are the console's routes. The page sends the protocol's own operations, if they are allowed."""

import contextlib
import os
import threading
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cosd.frontends.display import tool_text
from cosd.frontends.work_log.items import read_whole
from cosd.protocol import limits
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import SharedFolder, naming_member
from cosd.protocol.forges import forge_tokens
from cosd.protocol.ops.fleet import DiffSource
from cosd.protocol.reviews import CommentList
from cosd.protocol.values import Settings
from cosd.system.agents import readiness
from cosd.system.git import anchors, shared_folder, worktrees
from cosd.system.home import Home
from cosd.system.process import environment
from cosd.system.settings import config

from . import approvals, attachments, events, markdown, speech, work
from .auth import LOGIN_HINT, ConsoleAuth

PASSED = frozenset(
    """inbox.list inbox.answer rooms.list sessions.list sessions.get chat.history chat.close
    room.status room.log room.receipts room.say room.edit room.withdraw room.cancel room.stop_task room.invite
    room.commands room.reset
    room.member room.update room.settings room.set room.pause room.resume room.goal
    room.work room.worktrees room.land room.unland room.landings room.unclaim room.usage room.cap
    room.comment room.comments room.send_comments
    room.say_issue room.open_pull room.pulls room.merge_pull room.cancel_pull room.refresh_pulls
    file.put plan.get plan.review plan.retry plan.control
    chief.status chief.start chief.stop chief.say chief.act chief.action chief.notices chief.audit
    chief.shown""".split()
)
"""The console forwards only these operations to the daemon."""
_NEED_ENVIRONMENT = ("room.invite", "chief.start", "chief.act")
_NEED_FORGE_TOKENS = ("room.say_issue", "room.open_pull", "room.refresh_pulls")


class ChangesRequest(msgspec.Struct, array_like=True):
    room: str
    member: str
    task: int | None = None


class CallRequest(msgspec.Struct):
    op: str
    args: dict[str, Any] = {}
    room: str | None = None
    id: str | None = None


class Routes:
    def __init__(self, client: Client, auth: ConsoleAuth, ended: threading.Event) -> None:
        self._client = client
        self._auth = auth
        self._ended = ended
        self._home = Home.find(client.home)
        self._idle_clients: list[Client] = []
        self._speech: speech.Speech | None = None

    def app(self) -> ASGIApp:
        inside = [
            Route("/events", self._events),
            Route("/about", _json_route(self._about)),
            Route("/call", _json_route(self._call), methods=["POST"]),
            Route("/changes", _json_route(self._changes), methods=["POST"]),
            Route("/work", _json_route(self._work_page), methods=["POST"]),
            Route("/image", self._work_image),
            Route("/files/{id}", self._file),
            Route("/hear", _json_route(self._hear), methods=["POST"]),
            Route("/sentences", _json_route(self._sentences), methods=["POST"]),
            Route("/speak", _json_route(self._speak), methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return self._auth.protect(
            Starlette(routes=[Route("/enter", self._enter), Mount(self._auth.path, routes=inside)])
        )

    async def _enter(self, request: Request) -> Response:
        """Trade a one-time ticket for the cookie."""
        try:
            await run_in_threadpool(
                self._request,
                CallRequest("daemon.redeem", {"ticket": request.query_params.get("ticket", "")}),
            )
        except CosdError:
            return PlainTextResponse(LOGIN_HINT, 401)
        return self._auth.admit()

    async def _events(self, request: Request) -> Response:
        client = self._client.twin()
        client.room = request.query_params.get("room") or None
        return StreamingResponse(events.stream(client, self._ended), media_type="text/event-stream")

    def _work_image(self, request: Request) -> Response:
        try:
            with self._pooled_client(request.query_params.get("room")) as client:
                return work.image(read_whole(client, request.query_params.get("id", "")))
        except CosdError as error:
            return PlainTextResponse(error.message, 404)

    def _file(self, request: Request) -> Response:
        return attachments.download(self._client, request)

    # Each of the following handlers runs on a worker thread, and is given the request's body.

    def _about(self, body: bytes) -> Any:
        settings = config.load(self._home)
        return {
            "agents": readiness.list_agents(self._home, settings, os.environ),
            "folder": os.environ.get("PWD", ""),
            "settings": msgspec.json.schema_components([Settings])[1]["Settings"]["properties"],
            "no_voice": "" if speech.is_installed() else speech.HOW_TO_GET_IT,
        }

    def _call(self, body: bytes) -> Any:
        call = msgspec.json.decode(body, type=CallRequest)
        if call.op not in PASSED:
            raise CosdError(Code.FORBIDDEN, f"The console does not pass on {call.op[:80]}.")
        if call.op in _NEED_ENVIRONMENT:
            call.args["env"] = environment.for_member(os.environ)
        elif call.op in _NEED_FORGE_TOKENS:
            call.args["env"] = forge_tokens(os.environ)
        result = self._request(call)
        if call.op == "room.log":
            _add_markdown_trees(result["entries"])
            approvals.add_parts(result["entries"])
            for entry in (each for each in result["entries"] if each["kind"] == "tool"):
                entry["subject"] = tool_text.title_of(entry["text"], entry["detail"])
                entry["arguments"] = tool_text.arguments(entry["text"], entry["detail"])
        elif call.op == "room.work":
            for item in result["items"]:
                work.describe(item)
        elif call.op in ("inbox.list", "room.status"):
            approvals.add_parts(result["asks"] if call.op == "room.status" else result)
        elif call.op == "sessions.get":
            _add_markdown_trees(result["transcript"])
        return result

    def _changes(self, body: bytes) -> Any:
        """Return one branch's diff with its comments, and name the branch that the member is on."""
        room, member, task = msgspec.structs.astuple(msgspec.json.decode(body, type=ChangesRequest))
        current = None
        if found := self._request(CallRequest("room.shared_folder", {"member": member}, room)):
            changes = shared_folder.changes_in(msgspec.convert(found, SharedFolder))
        else:
            shown = on = self._diff_source(room, member, None)
            if task is not None:
                shown = self._diff_source(room, member, task)
            task, current = shown.task, {"task": on.task, "branch": on.worktree.branch}
            changes = worktrees.Checkout(shown.worktree).changes()
            changes = msgspec.structs.replace(changes, note=naming_member(changes.note, shown.member))
        listed = self._request(CallRequest("room.comments", {"member": member, "task": task}, room))
        placed = [each for one in msgspec.convert(listed, list[CommentList]) for each in anchors.place(one)]
        return msgspec.structs.asdict(changes) | {"comments": placed, "task": task, "current": current}

    def _diff_source(self, room: str, member: str, task: int | None) -> DiffSource:
        found = self._request(CallRequest("room.diff", {"member": member, "task": task}, room))
        return msgspec.convert(found, DiffSource)

    def _work_page(self, body: bytes) -> Any:
        room, item_id, number = msgspec.json.decode(body, type=tuple[str, str, int])
        with self._pooled_client(room) as client:
            return work.page(read_whole(client, item_id), number)

    def _hear(self, body: bytes) -> Any:
        if len(body) > speech.RECORDING_BYTES:
            raise CosdError(Code.TOO_LARGE, "The recording is too long. Say it in parts.")
        return self._voice().hear(body)

    def _sentences(self, body: bytes) -> Any:
        return markdown.sentences(msgspec.json.decode(body, type=str))

    def _speak(self, body: bytes) -> Any:
        return Response(self._voice().say(msgspec.json.decode(body, type=str)), media_type="audio/wav")

    def _voice(self) -> speech.Speech:
        settings = config.load(self._home).voice
        if self._speech is None or self._speech.settings != settings:
            self._speech = speech.Speech(settings)
        return self._speech

    def _request(self, call: CallRequest) -> Any:
        with self._pooled_client(call.room) as client:
            return client.request(call.op, call.args, request_id=call.id)

    @contextlib.contextmanager
    def _pooled_client(self, room: str | None) -> Iterator[Client]:
        """Lend a client, since a client serves one thread at a time."""
        try:
            client = self._idle_clients.pop()
        except IndexError:
            client = self._client.twin()
        try:
            client.room = room
            yield client
        finally:
            self._idle_clients.append(client)


def _add_markdown_trees(entries: list[dict[str, Any]]) -> None:
    """Parse the entries that the page shows as Markdown, such as agents' replies."""
    for entry in entries:
        if entry.get("kind", entry.get("role")) not in ("tool", "ask", "message", "user", "owner"):
            entry["tree"] = markdown.tree(entry["text"])


def _json_route(serve: Callable[[bytes], Any]) -> Callable[[Request], Awaitable[Response]]:
    """Make a route that answers with `{result}`, or with `{error}` if the request is refused."""

    async def route(request: Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise CosdError(Code.TOO_LARGE, f"A request is {limits.REQUEST_BYTES:,} bytes at most.")
            result = await run_in_threadpool(serve, bytes(body))
            if isinstance(result, Response):
                return result
            answer = {"result": result}
        except CosdError as refusal:
            answer = {"error": refusal.as_json()}
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            answer = {"error": {"code": Code.BAD_REQUEST, "message": f"The request cannot be read: {error}"}}
        return Response(msgspec.json.encode(answer), media_type="application/json")

    return route
