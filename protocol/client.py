"""`Client` is the public way to talk to a daemon from Python."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, Self

from .errors import CosdError
from .operation import Operation, R
from .ops.messages import Answer, GetLog, GetProgress, ListAsks, Say
from .requester import Requester
from .values import Ask
from .views import Answered, Entry, Progress, Receipt

if TYPE_CHECKING:
    from .membership import Membership
    from .watch import Watch

Topic = Literal["room", "text", "inbox", "chats", "sessions", "chief", "jobs", "trace", "work"]


class Client(Requester):
    """A client talks to one home's daemon. Use it from one thread at a time.

        with Client() as cos:
            receipt = cos.say("@ada run the tests")
            for reply in cos.wait(receipt.task).replies:
                print(reply.member, reply.text)

    Every failure is a `CosdError` with a code. With no daemon, a call fails at once with
    `no-daemon`. If the daemon dies in mid-call, the call is sent again under the same request
    id, so it happens once.
    """

    def say(
        self,
        text: str,
        *,
        now: bool = False,
        task: int | None = None,
        request_id: str | None = None,
        new_task: bool = False,
        files: Sequence[str | os.PathLike[str]] = (),
    ) -> Receipt:
        """Send a message. When this returns, the message is on disk, and so is a copy of each file."""
        keys: tuple[str, ...] = ()
        if files:
            from .transfers import upload

            keys = tuple(each.key for each in upload(self, files, request_id))
        return self.call(Say(text, now, task, new_task, keys), request_id=request_id)

    def read_file(self, file_id: str, *, image: bool = False) -> bytes:
        """Return the content of an attached file. With `image`, return the copy that was made for models."""
        from .transfers import download

        return b"".join(download(self, file_id, image=image))

    def wait(
        self,
        task: int,
        timeout: float | None = None,
        *,
        message: str | None = None,
        on_change: Callable[[Progress], None] | None = None,
        after: str | None = None,
    ) -> Progress:
        """Wait for a task, or for one of its messages. After a timeout, the result is not `finished`.

        With a message's id as `after`, the replies that the task had before that message are left out.
        """
        with self.watch("room") as changes:
            for _ in changes.until(timeout):
                progress = self.call(GetProgress(task, message, after=after))
                if progress.finished:
                    if progress.id and self.token:
                        self._collect(progress.id)
                    return progress
                if on_change:
                    on_change(progress)
        return self.call(GetProgress(task, message, partial=True, after=after))

    def _collect(self, delegation: str) -> None:
        """Tell the room that this member has read the result, so that the report starts no round."""
        from .ops.helping import Collect

        with contextlib.suppress(CosdError):  # a token may also be the console's, which is no member
            self.call(Collect(delegation, None))

    def until(self, op: Operation[R], condition: Callable[[R], object], timeout: float | None = None) -> R:
        """Run a read after each change to what it is about, until its result meets the condition."""
        from .watch import until

        return until(self, op, condition, timeout)

    def log(
        self, member: str | None = None, *, after: int = 0, everything: bool = False, follow: bool = False
    ) -> Iterator[Entry]:
        """Yield the timeline, oldest entry first. With `follow`, the iteration never ends."""
        with self.watch("room") as changes:
            pushes = changes.until(None)
            if follow:
                next(pushes)  # subscribe before the first read, so that no change is missed
            while True:
                page = self.call(GetLog(after, member, everything))
                yield from page.entries
                after = page.cursor
                if page.more:
                    continue
                if not follow:
                    return
                next(pushes)

    def asks(self) -> tuple[Ask, ...]:
        return self.call(ListAsks())

    def answer(self, code: str, answer: str) -> Answered:
        return self.call(Answer(code, answer))

    def watch(self, *topics: Topic) -> "Watch":
        """Subscribe to pushes on these topics, on a separate connection."""
        from .watch import Watch

        return Watch(self, topics)

    def join(self, name: str, role: str = "") -> "Membership[Self]":
        """Become a member of the room, and take rounds in this program."""
        from .membership import Membership

        return Membership(self, name, role)
