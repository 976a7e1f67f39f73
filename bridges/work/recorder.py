"""Collects a member's items of work, and decides when each is sent.

An item travels in two forms. The short form has its start and its end. It takes its turn among the bridge's
other requests, which gives the item its place in the timeline and brings it there before the round ends.
The long form follows through `Uploads`.
"""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cosd.protocol import limits, work
from cosd.protocol.errors import CosdError
from cosd.protocol.link import Link
from cosd.protocol.ops.work import KeepWork
from cosd.protocol.work import WorkHeader
from cosd.system.content.work_spool import WorkSpool

from .excerpt import Excerpt
from .uploads import Uploads

log = logging.getLogger(__name__)

SHORT_BYTES = 2 * limits.WORK_PREVIEW_BYTES
QUEUED_BYTES = 128 * limits.KIB
"""While this much waits in the link's queue, a short form goes without its content."""
QUEUED_FAILURE_BYTES = 4 * limits.MIB
"""A failed call has this limit instead, since whoever waits for the round is shown the call's output."""
HELD_BYTES = 32 * limits.MIB
"""When the running items hold more than this, the oldest are ended."""
AHEAD_ITEMS = 16
"""With more short forms than these unanswered, the agent's output should not be read."""
STALL_SECONDS = 2
"""A daemon that has not caught up after this long holds the agent back no longer."""
REFRESH_SECONDS = 0.25
"""A running item's short form is sent at most this often."""
QUIET_SECONDS = 2
"""A running item's long form is sent once the item has not changed for this long."""

TOO_MUCH = "[cosd: this is not kept, because too much came at once.]\n"


class OpenItem:
    """An item that may still change. Only the recorder changes it."""

    def __init__(self, header: WorkHeader) -> None:
        self.header = header
        self.text = Excerpt()
        self.image = b""
        self.is_ended = False
        """The recorder has let go of the content, so further text needs a new item."""
        self.is_changed = False
        self.unanswered = 0
        self.sent_at = 0.0
        self.is_whole_sent = True

    def form(self, size: int) -> KeepWork:
        if self.image:
            data = self.image if len(self.image) <= size else b""
            return KeepWork(self.header, data, len(self.image) - len(data))
        return KeepWork(self.header, *self.text.within(size))


class WorkRecorder:
    """Any thread may call these methods, and only `wait_for_daemon` waits."""

    def __init__(self, spool: Path, link: Link) -> None:
        self.member = ""
        self.round = ""
        self._link = link
        self._uploads = Uploads(WorkSpool(spool), link)
        self._changed = threading.Condition()
        self._running: dict[OpenItem, None] = {}
        self._unanswered: dict[int, KeepWork] = {}
        """These short forms wait in the link's queue, and are the only copy of their content."""
        self._queued_bytes = self._queued_items = 0
        self._is_daemon_stalled = False
        self._refusal: CosdError | None = None
        self._jobs: deque[tuple[Callable[[], None], int]] = deque()
        threading.Thread(target=self._serve, name="work", daemon=True).start()

    def begin(self, kind: str, *, title: str = "", call: str = "") -> OpenItem:
        """Return a running item, which is first sent when it first changes."""
        return OpenItem(
            WorkHeader(os.urandom(12).hex(), 0, self.member, kind, self.round, call, title, work.RUNNING)
        )

    def change(self, item: OpenItem, *, add: str = "", whole: str | None = None, **header: Any) -> None:
        """Add text, replace the text, or change the header. Any status but running ends the item.

        An item that has ended changes only if its text is replaced.
        """
        with self._changed:
            if whole is not None:
                item.text, item.is_ended = Excerpt(), False
            if item.is_ended:
                return
            item.text.add(whole or "")
            item.text.add(add)
            item.header = replace(item.header, **header) if header else item.header
            if item.header.status != work.RUNNING:
                self._end(item)
                return
            was_changed, item.is_changed = item.is_changed, True
            self._running[item] = None
            if item.header.revision == 0:
                self._send(item)
            if not was_changed:
                self._changed.notify_all()
                self._limit_memory()

    def keep(self, kind: str, text: str = "", *, title: str = "", call: str = "") -> None:
        """Keep an item that is complete."""
        self.change(self.begin(kind, title=title, call=call), whole=text, status=work.COMPLETED)

    def keep_image(self, data: bytes, media_type: str, *, call: str = "") -> None:
        item = self.begin(work.IMAGE, call=call)
        item.image = data
        self.change(item, status=work.COMPLETED, media_type=media_type)

    def keep_later(self, item: OpenItem, make: Callable[[], str], size: int) -> None:
        """Give an item its place now, and its text from a slow function, which runs on another thread.

        The function holds `size` bytes until it has run.
        """
        with self._changed:
            if sum(held for _, held in self._jobs) > HELD_BYTES:
                self.change(item, whole=TOO_MUCH, status=work.COMPLETED)
                return
            self.change(item)
            self._jobs.append((lambda: self.change(item, whole=make(), status=work.COMPLETED), size))
            self._changed.notify_all()

    @property
    def is_ahead(self) -> bool:
        """Whether work comes faster than a daemon that is answering can take it."""
        is_answering = self._link.alone_since is None and not self._is_daemon_stalled
        return is_answering and self._queued_items > AHEAD_ITEMS

    def wait_for_daemon(self) -> None:
        with self._changed:
            self._is_daemon_stalled = not self._changed.wait_for(
                lambda: self._queued_items <= AHEAD_ITEMS // 2, STALL_SECONDS
            )

    def flush(self) -> None:
        """Queue the latest short form of every running item, so that it precedes the round's result."""
        with self._changed:
            for item in self._running:
                if item.is_changed:
                    self._send(item)

    def close(self) -> None:
        """Leave all that the daemon has not confirmed in the spool."""
        with self._changed:
            for item in list(self._running):
                self.change(item, status=work.UNFINISHED)
            for short in self._unanswered.values():
                self._uploads.add(short)

    def _end(self, item: OpenItem) -> None:
        self._running.pop(item, None)
        self._send(item)
        self._send_whole(item)
        item.is_ended = True
        item.text, item.image = Excerpt(), b""

    def _limit_memory(self) -> None:
        while sum(item.text.held for item in self._running) > HELD_BYTES:
            self.change(next(iter(self._running)), status=work.UNFINISHED)

    def _send(self, item: OpenItem) -> None:
        total = len(item.image) or item.text.total
        item.header = replace(
            item.header, revision=item.header.revision + 1, total=total, lines=item.text.lines
        )
        has_failed = item.header.status == work.FAILED or item.header.exit_status
        is_backed_up = self._queued_bytes > (QUEUED_FAILURE_BYTES if has_failed else QUEUED_BYTES)
        short = KeepWork(item.header, omitted=total) if is_backed_up else item.form(SHORT_BYTES)
        item.is_changed = False
        item.sent_at = time.monotonic()
        item.is_whole_sent = not short.omitted and self._link.alone_since is None
        item.unanswered += 1
        self._queued_items += 1
        self._queued_bytes += len(short.data)
        if item.is_whole_sent:
            self._unanswered[id(short)] = short

        def on_answer(error: CosdError | None) -> None:
            with self._changed:
                self._note_answer(error)
                item.unanswered -= 1
                self._queued_items -= 1
                self._is_daemon_stalled &= self._queued_items > 0
                self._queued_bytes -= len(short.data)
                self._unanswered.pop(id(short), None)
                self._changed.notify_all()

        self._link.send(short, on_answer)

    def _note_answer(self, error: CosdError | None) -> None:
        """Once the daemon keeps work again, leave a mark for the work that it has refused."""
        if error and not self._refusal:
            log.warning("Work is not being kept: %s", error)
        refusal, self._refusal = self._refusal, error
        if refusal and not error:
            self.keep(work.MARK, title=f"Some work before this point was not kept. {refusal.message}")

    def _send_whole(self, item: OpenItem) -> None:
        if not item.is_whole_sent:
            item.is_whole_sent = True
            self._uploads.add(item.form(limits.WORK_IMAGE_BYTES if item.image else limits.WORK_ITEM_BYTES))

    def _serve(self) -> None:
        while True:
            with self._changed:
                pause = self._refresh()
                if not self._jobs:
                    self._changed.wait(pause)
                    continue
                job, _ = self._jobs.popleft()
            try:
                job()
            except Exception:
                log.exception("Bug while keeping an item of work")

    def _refresh(self) -> float | None:
        """Send what is due, and return the seconds until more is due."""
        pauses = []
        now = time.monotonic()
        for item in self._running:
            if item.unanswered or (item.is_whole_sent and not item.is_changed):
                continue
            due = item.sent_at + (REFRESH_SECONDS if item.is_changed else QUIET_SECONDS)
            if due > now:
                pauses.append(due - now)
            elif item.is_changed:
                self._send(item)
            else:
                self._send_whole(item)
        return min(pauses, default=None)
