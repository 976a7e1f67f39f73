"""`Requester` sends requests to a daemon, and each takes effect once. `Client` builds on it."""

import os
import time
from collections.abc import Callable
from typing import Any, Self

import msgspec

from . import wire
from .endpoints import find_home, is_listening, socket_path
from .errors import Code, CosdError
from .operation import Operation, R, arguments, unknown_argument

COMEBACK_SECONDS = 5
"""A request that was cut off waits this long for a daemon to come back."""


class Requester:
    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        room: str | None = None,
        token: str | None = None,
        timeout: float = 30,
        start: Callable[[], None] | None = None,
    ) -> None:
        """Make a client. It connects on its first call.

        home: by default `COSD_HOME`, else the platform's state folder.
        room: a name, or a folder's full path. By default `COSD_ROOM`, else the current folder.
        token: by default `COSD_TOKEN`, which members have and the owner does not.
        timeout: the seconds to wait for each answer.
        start: called to start a daemon when none listens.
        """
        self.home = find_home(home)
        self.room = room or os.environ.get("COSD_ROOM") or _current_folder()
        self.token = os.environ.get("COSD_TOKEN") if token is None else token
        self.timeout = timeout
        self._start = start
        self._connection: wire.Connection | None = None

    def call(self, op: Operation[R], *, request_id: str | None = None) -> R:
        """Run one of the operations in `cosd.protocol.ops`, and return its typed result."""
        try:
            plain = self.request(op.spec.name, arguments(op), request_id=request_id)
        except CosdError as error:
            if unknown_argument(op, error):
                raise CosdError(
                    Code.INVALID,
                    "The running daemon is of an earlier release, and cannot do this. "
                    "Run `cos daemon restart`, which interrupts no member.",
                ) from error
            raise
        result: R = msgspec.convert(plain, op.spec.result, str_keys=True)
        return result

    def request(self, op: str, args: Any = None, *, request_id: str | None = None) -> Any:
        """Run an operation by its name, with plain JSON values as its arguments and its result."""
        request_id = wire.new_id() if request_id is None else request_id
        frame = self.frame(request_id, op, args)
        deadline = time.monotonic() + self.timeout
        connect_timeout = 0.0  # only a request that was cut off waits for a daemon to come back
        has_connected = False
        while time.monotonic() < deadline:
            if self._connection is None:
                self._connection = self.connect(connect_timeout)
                if (
                    not has_connected
                ):  # A daemon that had to migrate its journal may have taken long to start.
                    deadline = time.monotonic() + self.timeout
                has_connected = True
            connection = self._connection
            try:
                connection.send(frame)
                connect_timeout = min(COMEBACK_SECONDS, deadline - time.monotonic())
                while reply := connection.receive(deadline - time.monotonic()):
                    if "push" not in reply and reply["id"] in (request_id, None):
                        return wire.result_of(reply)
            except wire.DisconnectedError:
                pass
            except CosdError as error:
                if error.code != Code.UNAVAILABLE:
                    raise
            self.close()
            time.sleep(0.02)
        raise CosdError(
            Code.TIMEOUT,
            f"The daemon did not answer within {self.timeout:g} s. The request may still happen; sent again "
            f"with the id {request_id}, it happens only once. `cos doctor` checks the daemon.",
        )

    def twin(self, *, room: str | None = None, token: str | None = None) -> Self:
        """Return a client like this one, for another thread, room or caller."""
        return type(self)(
            self.home,
            room=room or self.room,
            token=token or self.token or "",
            timeout=self.timeout,
            start=self._start,
        )

    def frame(self, request_id: str, op: str, args: Any) -> bytes:
        """Encode a request, with this client's room and token in its envelope."""
        envelope = {"id": request_id, "op": op, "room": self.room, "token": self.token, "pid": os.getpid()}
        return wire.encode({**envelope, "args": {} if args is None else args})

    def connect(self, patience: float = 0, wake: int | None = None) -> wire.Connection:
        """Open a new connection. If no daemon listens, call `start`, or else wait `patience` seconds."""
        path = socket_path(self.home)
        deadline = time.monotonic() + patience
        while not is_listening(path):
            if self._start:
                self._start()
                break
            if time.monotonic() >= deadline:
                raise CosdError(
                    Code.NO_DAEMON, f"No daemon is running for {self.home}. Run `cos daemon start`."
                )
            time.sleep(0.02)
        return wire.Connection(path, wake=wake)

    def close(self) -> None:
        """Drop the connection. The next call makes another."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _current_folder() -> str | None:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return None
