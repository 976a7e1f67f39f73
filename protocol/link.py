"""`Link` is a bridge's connection to the daemon.

It sends one request at a time, in order, and repeats a request under the same id until a daemon answers.
So each request takes effect once, even across restarts of the daemon.
"""

import contextlib
import os
import select
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from . import wire
from .endpoints import is_listening
from .errors import TRANSIENT, Code, CosdError
from .operation import Operation, arguments, unknown_argument
from .ops.bridges import Attach, Hello, StreamText
from .orders import Orders
from .values import RoundResult

RECONNECT_SECONDS = (0.05, 1.0)
"""These are the first and the longest pause before a reconnection or a retry."""

_TEXT_CHARS = 64 * 1024
"""Streamed text is joined to a waiting request only while that request is shorter than this."""

Done = Callable[[CosdError | None], None]


@dataclass
class _Outgoing:
    op: Operation[Any]
    done: Done | None = None
    id: str = field(default_factory=wire.new_id)


@dataclass
class _RoundTimer:
    """Times the latest round on the monotonic clock, since a daemon that is down cannot time it."""

    round: str
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def seconds(self) -> float:
        return round((self.ended or time.monotonic()) - self.began, 3)


class Link:
    """One thread calls `step`. Any thread may call the other methods, except `close`."""

    def __init__(self, path: str, token: str, env: dict[str, str] | None = None) -> None:
        self._path = path
        self._token = token
        self._hello = Hello(env)
        self._attach: Attach | None = None
        self._timer = _RoundTimer("")
        self._lock = threading.Lock()
        self._queue: deque[_Outgoing] = deque()
        self._opening: deque[_Outgoing] = deque()
        """Each new connection sends these requests before any other."""
        self._when_idle: deque[_Outgoing] = deque()
        """These requests wait until the queue is empty."""
        self._in_flight: _Outgoing | None = None
        self._connection: wire.Connection | None = None
        self._pause = RECONNECT_SECONDS[0]
        self._not_before = 0.0
        self._wake_reader, self.wake_descriptor = os.pipe()
        for descriptor in (self._wake_reader, self.wake_descriptor):
            os.set_blocking(descriptor, False)
        self.alone_since: float | None = time.monotonic()
        """This is the monotonic time since which no daemon has answered, or None while one does."""
        self.greeted = False
        """A daemon has journaled this process."""

    def attach(self, attach: Attach) -> None:
        """Tell the daemon that the agent is ready, now and on every later connection."""
        with self._lock:
            self._attach = attach
            self._opening.append(_Outgoing(attach))
        self.wake()

    def send(self, op: Operation[Any], done: Done | None = None) -> None:
        """Queue a request. `done` is called on the thread that calls `step`, with the error if any.

        Streamed text is dropped while there is no connection, and joined to streamed text that still
        waits.
        """
        with self._lock:
            last = self._queue[-1] if self._queue else None
            if isinstance(op, StreamText) and self._connection is None:
                return
            if isinstance(op, StreamText) and last and last is not self._in_flight and _joinable(last.op, op):
                assert isinstance(last.op, StreamText)
                last.op = StreamText(op.round, last.op.text + op.text)
            else:
                self._queue.append(_Outgoing(op, done))
        self.wake()

    def send_when_idle(self, op: Operation[Any], done: Done) -> None:
        """Queue a request that every other request overtakes."""
        with self._lock:
            self._when_idle.append(_Outgoing(op, done))
        self.wake()

    def timed(self, result: RoundResult) -> RoundResult:
        """Stop timing the result's round, and return the result with the time that the round took."""
        timer = self._timer
        if timer.round != result.round:
            return result
        timer.ended = timer.ended or time.monotonic()
        return replace(result, seconds=timer.seconds)

    def wake(self) -> None:
        """Make a `step` that is waiting return."""
        with contextlib.suppress(OSError):
            os.write(self.wake_descriptor, b".")

    def step(self, timeout: float | None = None) -> Orders | None:
        """Do one piece of I/O, or wait for `wake`. Raise `CosdError` if this launch is over."""
        pause_left = self._not_before - time.monotonic()
        if pause_left > 0:
            timeout = pause_left if timeout is None else min(pause_left, timeout)
        try:
            if pause_left <= 0:
                if self._connection is None and not self._connect():
                    return None
                self._send_next()
            if self._connection is None:
                select.select([self._wake_reader], [], [], timeout)
            elif frame := self._connection.receive(timeout):
                return self._handle_frame(frame)
        except wire.DisconnectedError:
            self._disconnect()
        with contextlib.suppress(BlockingIOError):
            os.read(self._wake_reader, 4096)
        return None

    def close(self) -> None:
        self._disconnect()
        os.close(self._wake_reader)
        descriptor = self.wake_descriptor
        self.wake_descriptor = -1  # so that a late `wake` cannot write to a reused descriptor
        os.close(descriptor)

    def _connect(self) -> bool:
        if not is_listening(self._path):
            self._back_off()
            return False
        with self._lock:
            self._connection = wire.Connection(self._path, wake=self._wake_reader)
            attach = self._attach
            if attach and self.greeted:
                attach = replace(attach, round=self._timer.round, seconds=self._timer.seconds)
            self._opening = deque(_Outgoing(op) for op in (self._hello, attach) if op)
        return True

    def _disconnect(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None
            self._in_flight = None
            self.alone_since = self.alone_since or time.monotonic()
        self._back_off()

    def _back_off(self) -> None:
        """Grow the pause more slowly than `backoff.exponential`, to find a restarted daemon soon."""
        self._not_before = time.monotonic() + self._pause
        self._pause = min(self._pause * 1.3, RECONNECT_SECONDS[1])

    def _send_next(self) -> None:
        assert self._connection
        with self._lock:
            waiting = self._opening or self._queue or self._when_idle
            if self._in_flight or not waiting:
                return
            outgoing = self._in_flight = waiting[0]
        envelope = {"id": outgoing.id, "op": outgoing.op.spec.name, "token": self._token, "pid": os.getpid()}
        try:
            self._connection.send(wire.encode({**envelope, "args": arguments(outgoing.op)}))
        except CosdError as unsendable:
            self._handle_reply(outgoing, unsendable)
            self.wake()

    def _handle_frame(self, frame: wire.Json) -> Orders | None:
        self.alone_since = None
        if frame.get("push") == "orders":
            orders = msgspec.convert(frame["orders"], Orders)
            if orders.round and orders.round.id != self._timer.round:
                self._timer = _RoundTimer(orders.round.id)
            return orders
        if self._in_flight and frame.get("id", "") in (self._in_flight.id, None):
            self._handle_reply(self._in_flight, CosdError(**frame["error"]) if "error" in frame else None)
        return None

    def _handle_reply(self, outgoing: _Outgoing, error: CosdError | None) -> None:
        if error and _worth_retrying(outgoing.op, error):
            if error.code == Code.BUSY:
                raise wire.DisconnectedError  # a connection past the daemon's budget stays refused
            self._in_flight = None
            self._back_off()
            return
        if error and (older := _without_unknown_argument(outgoing.op, error)):
            outgoing.op = older
            self._in_flight = None
            self.wake()
            return
        opening = isinstance(outgoing.op, Hello | Attach)
        with self._lock:
            is_spare = bool(self._when_idle) and self._when_idle[0] is outgoing
            (self._opening if opening else self._when_idle if is_spare else self._queue).popleft()
            self._in_flight = None
            self._pause = RECONNECT_SECONDS[0]
        if error and opening:
            raise error
        if opening:
            self.greeted = True
        if outgoing.done:
            outgoing.done(error)


def _joinable(waiting: Operation[Any], op: StreamText) -> bool:
    return isinstance(waiting, StreamText) and waiting.round == op.round and len(waiting.text) < _TEXT_CHARS


def _without_unknown_argument(op: Operation[Any], error: CosdError) -> Operation[Any] | None:
    """Return the request without the optional argument that the daemon refused as unknown, if there is one.

    After an upgrade, the daemon of the earlier release runs on and starts bridges of the new one.
    """
    name = unknown_argument(op, error)
    for each in fields(op):
        if each.name == name and each.default not in (msgspec.NODEFAULT, getattr(op, name)):
            return replace(op, **{name: each.default})
    return None


def _worth_retrying(op: Operation[Any], error: CosdError) -> bool:
    """A record that a full disk refuses is dropped, so that the round's result behind it gets through."""
    if error.code in (Code.STORAGE, Code.INTERNAL):
        return op.spec.essential
    return error.code in TRANSIENT
