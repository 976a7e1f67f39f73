"""The pairing of requests and answers, over real pipes."""

import asyncio
import json
import socket

import pytest

from cosd.bridges.acp.stdio.connection import AcpConnection
from cosd.bridges.acp.stdio.errors import CANCELLED, INTERNAL_ERROR, RequestError
from cosd.bridges.acp.stdio.transport import StdioTransport


def converse(handler, script):
    """Run `script` with cosd's connection, and the program's ways to send, to receive and to hang up."""

    async def run():
        (read_end, its_stdout), (write_end, its_stdin) = socket.socketpair(), socket.socketpair()
        with read_end, its_stdout:
            _, writer = await asyncio.open_connection(sock=write_end)
            reader, unused = await asyncio.open_connection(sock=its_stdin)
            transport = StdioTransport(read_end.fileno(), writer, print, print, lambda: asyncio.sleep(0))
            connection = AcpConnection(handler, transport)

            def send(**message):
                its_stdout.sendall(json.dumps(message).encode() + b"\n")

            async def receive():
                return json.loads(await reader.readline())

            await script(connection, send, receive, its_stdout.close)
            await connection.close()
            unused.close()

    asyncio.run(run())


def test_answers_find_their_requests_in_any_order_and_the_end_fails_the_rest():
    async def script(connection, send, receive, hang_up):
        first, second, third = (asyncio.create_task(connection.send_request(name, {})) for name in "abc")
        ids = {each["method"]: each["id"] for each in [await receive() for _ in "abc"]}
        send(id=ids["b"], error={"code": 7, "message": "No.", "data": "why"})
        send(id=ids["a"], result="yes")
        hang_up()
        assert await first == "yes"
        with pytest.raises(RequestError, match="No") as refusal:
            await second
        assert (refusal.value.code, refusal.value.data) == (7, "why")
        for waiting in (third, connection.send_request("d", {})):
            with pytest.raises(ConnectionError):
                await waiting

    converse(None, script)


def test_either_side_can_cancel_a_request_and_a_bug_in_a_handler_is_an_answer():
    async def handler(method, params, is_notification):
        return await asyncio.Event().wait() if method == "wait" else 1 / 0

    async def script(connection, send, receive, hang_up):
        send(id="w", method="wait")
        send(id="b", method="bug")
        answer = await receive()
        assert (answer["id"], answer["error"]["code"]) == ("b", INTERNAL_ERROR)
        send(method="$/cancel_request", params={"requestId": "w"})
        answer = await receive()
        assert (answer["id"], answer["error"]["code"]) == ("w", CANCELLED)

        ours = asyncio.create_task(connection.send_request("slow", {}))
        number = (await receive())["id"]
        ours.cancel()
        assert (await receive())["params"] == {"requestId": number}

    converse(handler, script)
