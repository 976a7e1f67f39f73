"""This module lets a Python program be a `client` member, which takes rounds itself."""

import contextlib
import queue
import threading
from collections.abc import Iterator
from typing import Generic, Literal, Self, TypeVar

from . import limits, wire
from .endpoints import socket_path
from .errors import Code, CosdError
from .link import Link
from .ops.bridges import Attach, Finish, Leave, StreamText
from .ops.daemon import GetTokens
from .ops.roster import GetMember, Join
from .orders import Orders, RoundOrder
from .requester import Requester
from .values import RoundResult
from .views import Presence
from .watch import until

LEAVE_SECONDS = 5

C = TypeVar("C", bound=Requester)


class Round:
    """A round is one turn. End it with `reply`, `fail` or `stop`; the member gets no other until then."""

    def __init__(self, order: RoundOrder, link: Link) -> None:
        self.order = order
        """The order holds all of the round's letters, the briefing and the news."""
        self.message = order.letters[-1]
        """The round is for this message."""
        self.text = self.message.text
        self.files = self.message.files
        """These files are attached to the message. `Client.read_file` returns the content of each."""
        self.cancelled = threading.Event()
        """This is set when the owner cancels the round. Call `stop` soon after."""
        self._link = link

    def stream(self, text: str) -> None:
        """Show progress to whoever is watching."""
        self._link.send(StreamText(self.order.id, text))

    def reply(self, text: str) -> None:
        self._end("done", text, "")

    def fail(self, reason: str) -> None:
        self._end("failed", "", reason)

    def stop(self, partial: str = "") -> None:
        self._end("cancelled", partial, "")

    def _end(self, outcome: Literal["done", "failed", "cancelled"], text: str, error: str) -> None:
        try:
            size = len((text + error).encode())
        except UnicodeEncodeError:
            raise wire.not_utf8() from None
        if size > limits.TEXT_BYTES:
            raise CosdError(
                Code.TOO_LARGE, "A reply is 1 MiB at most. Put it in a file and reply with the path."
            )
        self._link.send(Finish(self._link.timed(RoundResult(self.order.id, outcome, text, error))))


class Membership(Generic[C]):
    """A membership keeps this program in a room. A background thread reconnects after daemon restarts.

        with Client().join("upper") as me:
            for round in me:
                round.reply(round.text.upper())

    If the program dies in mid-round, that round is uncertain, as any member's would be.
    """

    def __init__(self, owner: C, name: str, role: str) -> None:
        joined = owner.call(Join(name, role))
        self.name = joined.name
        self.id = joined.id
        self._owner = owner.twin(room=joined.room)
        tokens = self._owner.call(GetTokens(joined.id, joined.epoch))
        self.client = owner.twin(room=joined.room, token=tokens.member)
        """This client makes its requests as the member."""
        self._link = Link(socket_path(owner.home), tokens.bridge)
        self._link.attach(Attach())
        self._rounds: queue.SimpleQueue[Round | None] = queue.SimpleQueue()
        self._current: Round | None = None
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"cosd member {name}", daemon=True)
        self._thread.start()
        until(self._owner, GetMember(self.id), lambda me: me.presence is not Presence.STARTING, owner.timeout)

    def next_round(self, timeout: float | None = None) -> Round | None:
        """Wait for a round. Return None if the time ran out, or the member was removed or stopped."""
        with contextlib.suppress(queue.Empty):
            if round_ := self._rounds.get(timeout=timeout):
                return round_
            self._rounds.put(None)
        return None

    def __iter__(self) -> Iterator[Round]:
        return iter(self.next_round, None)

    def close(self) -> None:
        """Send what is left to send, and disconnect. The member stays on the roster."""
        if not self._ended.is_set():
            self._link.send(Leave(), lambda _: self._ended.set())
            if self._ended.wait(LEAVE_SECONDS):
                with contextlib.suppress(CosdError):
                    until(
                        self._owner,
                        GetMember(self.id),
                        lambda me: me.presence is Presence.DOWN,
                        LEAVE_SECONDS,
                    )
            self._ended.set()
            self._link.wake()
        self._thread.join()
        self._owner.close()
        self.client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _run(self) -> None:
        with contextlib.closing(self._link), contextlib.suppress(CosdError):
            while not self._ended.is_set():
                if orders := self._link.step():
                    self._apply_orders(orders)
        self._ended.set()
        self._rounds.put(None)

    def _apply_orders(self, orders: Orders) -> None:
        if orders.round and (self._current is None or self._current.order.id != orders.round.id):
            self._current = Round(orders.round, self._link)
            self._rounds.put(self._current)
        if self._current and (orders.cancel or orders.exit):
            self._current.cancelled.set()
        if orders.exit:
            self._ended.set()
