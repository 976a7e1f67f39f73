"""The public way to talk to a daemon from Python."""

import os
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

import msgspec

from . import wire
from .address import find_home, is_listening, socket_path
from .errors import Code, CosdError
from .operation import Operation, arguments
from .ops.messages import Answer, GetLog, GetProgress, ListAsks, Say
from .values import Ask
from .views import Answered, Entry, Progress, Receipt

if TYPE_CHECKING:
    from .membership import Membership
    from .watch import Watch

R = TypeVar("R")
Topic = Literal["room", "text", "inbox", "chats", "sessions", "chief", "jobs", "trace"]

_TOPICS: dict[str, Topic] = {"chat": "chats", "sessions": "sessions", "chief": "chief"}

COMEBACK_SECONDS = 5
"""How long a request that was cut off waits for a daemon to come back."""


class Client:
    """A connection to one home's daemon, for one thread at a time.

        with Client() as cos:
            receipt = cos.say("@ada run the tests")
            for reply in cos.wait(receipt.task).replies:
                print(reply.member, reply.text)

    Every failure is a `CosdError` with a code. With no daemon, a call fails at once with
    `no-daemon`. If the daemon dies in mid-call, the call is sent again under the same request
    id, so it happens once.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        room: str | None = None,
        token: str | None = None,
        timeout: float = 30,
        start: Callable[[], None] | None = None,
    ) -> None:
        """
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

    # Any operation

    def call(self, op: Operation[R], *, request_id: str | None = None) -> R:
        """Run one of the operations in `cosd.protocol.ops`, and return its typed result."""
        plain = self.request(op.spec.name, arguments(op), request_id=request_id)
        result: R = msgspec.convert(plain, op.spec.result, str_keys=True)
        return result

    def request(self, op: str, args: Any = None, *, request_id: str | None = None) -> Any:
        """The same with plain JSON values."""
        request_id = wire.new_id() if request_id is None else request_id
        frame, deadline = self.frame(request_id, op, args), time.monotonic() + self.timeout
        patience = 0.0
        while time.monotonic() < deadline:
            connection = self._connection = self._connection or self.connect(patience)
            try:
                connection.send(frame)
                patience = min(COMEBACK_SECONDS, deadline - time.monotonic())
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

    # The usual ones

    def say(
        self, text: str, *, now: bool = False, task: int | None = None, request_id: str | None = None
    ) -> Receipt:
        """Send a message. When this returns, it is on disk."""
        return self.call(Say(text, now, task), request_id=request_id)

    def wait(
        self,
        task: int,
        timeout: float | None = None,
        *,
        message: str | None = None,
        on_change: Callable[[Progress], None] | None = None,
    ) -> Progress:
        """Wait for a task, or one message of it. If time runs out, the result is not `finished`."""
        with self.watch("room") as changes:
            for _ in changes.until(timeout):
                progress = self.call(GetProgress(task, message))
                if progress.finished:
                    return progress
                if on_change:
                    on_change(progress)
        return self.call(GetProgress(task, message, partial=True))

    def until(self, op: Operation[R], condition: Callable[[R], object], timeout: float | None = None) -> R:
        """Run a read after each change to what it is about, until its result meets the condition."""
        with self.watch(_TOPICS.get(op.spec.name.partition(".")[0], "room")) as changes:
            for _ in changes.until(timeout):
                if condition(result := self.call(op)):
                    return result
        raise CosdError(Code.TIMEOUT, f"It had not happened after {timeout:g} s. See `cos status`.")

    def log(
        self, member: str | None = None, *, after: int = 0, everything: bool = False, follow: bool = False
    ) -> Iterator[Entry]:
        """The timeline, oldest first. With `follow` it never ends."""
        with self.watch("room") as changes:
            for _ in changes.until(None) if follow else [None]:
                more = True
                while more:
                    page = self.call(GetLog(after, member, everything))
                    yield from page.entries
                    after, more = page.cursor, page.more

    def asks(self) -> tuple[Ask, ...]:
        return self.call(ListAsks())

    def answer(self, code: str, answer: str) -> Answered:
        return self.call(Answer(code, answer))

    def watch(self, *topics: Topic) -> "Watch":
        """Pushes, on a connection of their own."""
        from .watch import Watch

        return Watch(self, topics)

    def join(self, name: str, role: str = "") -> "Membership":
        """Become a member of the room, and take rounds in this program."""
        from .membership import Membership

        return Membership(self, name, role)

    # The connection

    def twin(self, *, room: str | None = None, token: str | None = None) -> "Client":
        """A client like this one, for another thread, room or caller."""
        return Client(
            self.home,
            room=room or self.room,
            token=token or self.token or "",
            timeout=self.timeout,
            start=self._start,
        )

    def frame(self, request_id: str, op: str, args: Any) -> bytes:
        envelope = {"id": request_id, "op": op, "room": self.room, "token": self.token, "pid": os.getpid()}
        return wire.encode({**envelope, "args": {} if args is None else args})

    def connect(self, patience: float = 0, wake: int | None = None) -> wire.Connection:
        """A new connection, after starting a daemon or waiting so long for one."""
        path, deadline = socket_path(self.home), time.monotonic() + patience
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
