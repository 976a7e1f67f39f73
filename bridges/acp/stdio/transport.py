"""Gives the connection only well-formed messages, and leaves neither side waiting for a lost one."""

import asyncio
import contextlib
import json
import os
import re
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from cosd.protocol import limits

from .errors import INTERNAL_ERROR, INVALID_REQUEST, PARSE_ERROR
from .frames import FRAME_BYTES, Frame, FrameReader, LostFrame, Piece

READ_BYTES = 256 * limits.KIB
LINE_BREAK_SECONDS = 0.2
"""After this much silence, a whole frame is taken without its line break."""
ANSWER_SECONDS = 5
"""After something that may have been meant as an answer, this much silence means that no other will come."""

_ID = r'"id"\s*:\s*(0|-?[1-9][0-9]{0,17}|"[\w .:-]*")'
_OWN_ID = re.compile(rf"\{{[^{{]*?{_ID}|.*{_ID}[^{{}}]*\}}\s*$", re.DOTALL)
"""A frame's own id comes before its first inner object, or after its last."""
_HAS_METHOD = re.compile(r'"method"\s*:\s*"')
_HAS_OUTCOME = re.compile(r'"(?:result|error|stopReason)"')
_IS_UPDATE = re.compile(r'"session/update"|"sessionUpdate"')

Message = dict[str, Any]


class StdioTransport:
    """It reads only as fast as messages are handled, so a program that floods it waits on the pipe."""

    def __init__(
        self,
        stdout: int,
        stdin: asyncio.StreamWriter,
        on_noise: Callable[[str], None],
        on_loss: Callable[[str], None],
        pace: Callable[[], Awaitable[None]],
    ) -> None:
        """`on_loss` gets a clause, to follow the program's name, for each frame that is not read whole.

        `pace` is awaited before each message, and may hold the program back.
        """
        os.set_blocking(stdout, False)
        self._stdout = stdout
        self._stdin = stdin
        self._on_noise = on_noise
        self._on_loss = on_loss
        self._pace = pace
        self._reader = FrameReader()
        self._pieces: deque[Piece] = deque()
        self._readable = asyncio.Event()
        self._exited = False
        self._requests_sent = 0
        self._ours: set[int] = set()
        """The ids of cosd's requests that wait for an answer."""
        self._theirs: set[str] = set()
        """The same for the program's requests, as JSON."""
        self._doubted: set[int] = set()
        """The requests whose answer may have been lost."""
        self._doubt_reason = ""
        self._doubt_is_strong = False
        """What was lost looked like an answer. Any other doubt ends when the program goes on."""
        self.messages_read = 0
        self.has_ended = False
        self.gave_up = ""
        """Why the wait for an answer was given up, as a clause that follows the program's name."""

    def note_exit(self) -> None:
        """End once the pipe is empty, since a child of the program may keep the pipe open."""
        self._exited = True
        self._readable.set()

    def fail_requests(self, error: Message) -> None:
        """Answer cosd's waiting requests with an error, since the program will not answer them."""
        self._pieces.extend(Frame({"id": number, "error": error}) for number in self._ours)
        self._readable.set()

    async def send(self, message: Message) -> None:
        if "method" not in message:
            self._theirs.discard(json.dumps(message["id"]))
            self._readable.set()  # Silence counts again from now.
        elif "id" in message:
            self._ours.add(message["id"])
            self._requests_sent += 1
        self._write(message)
        await self._stdin.drain()

    async def receive(self) -> Message | None:
        while True:
            await asyncio.sleep(0)  # The message before is handled first, and other tasks get their turn.
            await self._pace()
            if not self._pieces:
                if self.has_ended:
                    return None
                await self._read()
            elif message := self._take(self._pieces.popleft()):
                self.messages_read += 1
                return message

    async def close(self) -> None:
        self.has_ended = True
        self._stdin.close()

    def _write(self, message: Message) -> None:
        self._stdin.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")

    async def _read(self) -> None:
        try:
            data = os.read(self._stdout, READ_BYTES)
        except BlockingIOError:
            if not self._exited:
                await self._wait()
                return
            data = b""
        self.has_ended = not data
        self._pieces.extend(self._reader.feed(data) if data else self._reader.end_line())

    async def _wait(self) -> None:
        if self._reader.is_in_a_line:
            if not await self._is_silent_for(LINE_BREAK_SECONDS):
                return
            self._pieces.extend(self._reader.flush())
            if self._pieces:
                return
        in_doubt = self._doubted & self._ours and not self._theirs
        if await self._is_silent_for(ANSWER_SECONDS if in_doubt else None):
            self.has_ended = True
            self.gave_up = f"fell silent after it {self._doubt_reason}"

    async def _is_silent_for(self, seconds: float | None) -> bool:
        if self._exited:
            return False
        loop = asyncio.get_running_loop()
        self._readable.clear()
        loop.add_reader(self._stdout, self._readable.set)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._readable.wait()
        finally:
            loop.remove_reader(self._stdout)
        return not self._readable.is_set()

    def _take(self, piece: Piece) -> Message | None:
        if isinstance(piece, Frame):
            is_call = isinstance(piece.message.get("method"), str)
            return self._take_call(piece) if is_call else self._take_answer(piece.message)
        if isinstance(piece, LostFrame):
            self._lose(piece)
        else:
            self._on_noise(piece.text)
        return None

    def _take_call(self, frame: Frame) -> Message | None:
        message = frame.message
        if not self._doubt_is_strong:
            self._doubted.clear()
        size = f"has {frame.cut_from:,} bytes, and the limit is {FRAME_BYTES:,}"
        if message.get("id") is None:
            message.pop("id", None)
            if frame.cut_from:
                self._on_loss(f"sent a message that {size}, so its long texts were cut")
            return message
        key = json.dumps(message["id"])
        if frame.cut_from:  # The owner must not approve a call of which a part is missing.
            self._refuse(message["id"], size)
        elif key not in self._theirs:
            self._theirs.add(key)
            return message
        return None

    def _take_answer(self, message: Message) -> Message | None:
        given = message.get("id")
        number = int(str(given)) if re.fullmatch(r"\d{1,18}", str(given), re.ASCII) else None
        error = _error_in(message)
        if number is not None and number in self._ours:
            self._ours.remove(number)
            return (
                {"id": number, "error": error} if error else {"id": number, "result": message.get("result")}
            )
        if number is not None and number < self._requests_sent:
            return None  # It is a repeat.
        result = message.get("result")
        if error and (given is not None or error["code"] in (PARSE_ERROR, INVALID_REQUEST)):
            self._doubt(f"sent an error that answers no request: {error['message'][:1000]}")
        elif isinstance(result, dict) and result.keys() & {"stopReason", "sessionId", "protocolVersion"}:
            self._doubt("sent an answer with the wrong id")
        return None

    def _lose(self, frame: LostFrame) -> None:
        found = _OWN_ID.match(frame.excerpt, max(frame.excerpt.find("{"), 0))
        is_call = _HAS_METHOD.search(frame.excerpt)
        if found and is_call:
            self._refuse(json.loads(found[1] or found[2]), frame.problem)
            return
        self._on_loss(f"sent a message that {frame.problem}, so it was dropped: {frame.excerpt}")
        if not _IS_UPDATE.search(frame.excerpt):
            is_answer = not is_call and _HAS_OUTCOME.search(frame.excerpt)
            self._doubt(f"sent a message that {frame.problem}", strongly=bool(is_answer))

    def _refuse(self, request_id: Any, problem: str) -> None:
        self._on_loss(f"sent a request that {problem}, so it was refused")
        error = {"code": INVALID_REQUEST, "message": f"The request {problem}."}
        self._write({"jsonrpc": "2.0", "id": request_id, "error": error})

    def _doubt(self, problem: str, *, strongly: bool = True) -> None:
        if self._doubted & self._ours and self._doubt_is_strong:
            return
        self._doubt_is_strong = strongly
        self._doubted = set(self._ours)
        self._doubt_reason = problem


def _error_in(message: Message) -> Message | None:
    """Some programs send a bare string as the error, or a null result beside it."""
    error = message.get("error")
    if error is None or message.get("result") is not None:
        return None
    if not isinstance(error, dict):
        return {"code": INTERNAL_ERROR, "message": str(error)}
    code = error.get("code")
    return {
        "code": code if isinstance(code, int) else INTERNAL_ERROR,
        "message": str(error.get("message") or "Error"),
        "data": error.get("data"),
    }
