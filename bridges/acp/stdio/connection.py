"""Pairs requests with their answers, over a transport that has already checked each message.

The ACP library has such a class too, but importing it builds the models of the whole protocol. That costs
each member about a second at every start, and 35 MB, and the bridge uses none of those models.
"""

import asyncio
import contextlib
import itertools
import json
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from .errors import CANCELLED, INTERNAL_ERROR, RequestError
from .transport import Message, StdioTransport

log = logging.getLogger(__name__)

MethodHandler = Callable[[str, Any, bool], Awaitable[Any]]
"""It takes a method, its parameters, and whether the message is a notification."""

_CANCEL = "$/cancel_request"


class AcpConnection:
    def __init__(self, handler: MethodHandler, transport: StdioTransport) -> None:
        self._handler = handler
        self._transport = transport
        self._ids = itertools.count()
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self._handling: dict[str, asyncio.Task[Any]] = {}
        """The program's open requests, by their id as JSON."""
        self._tasks: set[asyncio.Task[Any]] = set()
        self._has_ended = False
        self._spawn(self._receive())

    async def send_request(self, method: str, params: Any) -> Any:
        """Return the result. Raise `RequestError` for an error, or `ConnectionError` if none can come."""
        number = next(self._ids)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            await self._send({"id": number, "method": method, "params": params})
            return await answer
        except asyncio.CancelledError:
            if number in self._answers:
                self._spawn(self._send_if_possible({"method": _CANCEL, "params": {"requestId": number}}))
            raise
        finally:
            self._answers.pop(number, None)
            answer.cancel()

    async def send_notification(self, method: str, params: Any) -> None:
        await self._send({"method": method, "params": params})

    async def close(self) -> None:
        self._end()
        await self._transport.close()
        others = self._tasks - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _send(self, message: Message) -> None:
        if self._has_ended:
            raise ConnectionError("Connection closed")
        await self._transport.send({"jsonrpc": "2.0", **message})

    async def _send_if_possible(self, message: Message) -> None:
        with contextlib.suppress(OSError):
            await self._send(message)

    async def _receive(self) -> None:
        try:
            while message := await self._transport.receive():
                self._dispatch(message)
        finally:
            self._end()

    def _dispatch(self, message: Message) -> None:
        method, params = message.get("method"), message.get("params")
        if method is None:
            answer = self._answers.pop(message["id"], None)
            if answer and not answer.done():
                if "error" in message:
                    answer.set_exception(RequestError(**message["error"]))
                else:
                    answer.set_result(message["result"])
        elif "id" in message:
            handling = self._spawn(self._outcome(method, params))
            self._handling[json.dumps(message["id"])] = handling
            self._spawn(self._answer(message["id"], handling))
        elif method != _CANCEL:
            self._spawn(self._outcome(method, params, is_notification=True))
        elif isinstance(params, dict) and (task := self._handling.get(json.dumps(params.get("requestId")))):
            task.cancel()

    async def _outcome(self, method: str, params: Any, *, is_notification: bool = False) -> Message:
        try:
            return {"result": await self._handler(method, params, is_notification)}
        except RequestError as error:
            return {"error": error.as_json()}
        except Exception as error:
            log.exception("Bug while handling %s", method)
            return {
                "error": RequestError(INTERNAL_ERROR, "Internal error", {"details": str(error)}).as_json()
            }

    async def _answer(self, request_id: Any, handling: asyncio.Task[Message]) -> None:
        """A request that the program has cancelled still gets an answer."""
        await asyncio.wait([handling])
        del self._handling[json.dumps(request_id)]
        cancelled = {"error": RequestError(CANCELLED, "Request cancelled").as_json()}
        outcome = cancelled if handling.cancelled() else handling.result()
        await self._send_if_possible({"id": request_id, **outcome})

    def _end(self) -> None:
        self._has_ended = True
        for answer in self._answers.values():
            if not answer.done():
                answer.set_exception(ConnectionError("Connection closed"))
        self._answers.clear()

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
