"""The feed follows a room and the inbox for the REPL, on a thread of its own."""

import re
import threading
import time
from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from cosd.frontends.display import plain, timeline
from cosd.frontends.work_log.items import list_work, present_todos
from cosd.frontends.work_log.reader import LogReader
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol import work
from cosd.protocol.chief import ROOM
from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.catalogue import TOOLS
from cosd.protocol.ops.chief import GetNotices, GetShown
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.ops.work import ListWork
from cosd.protocol.values import Ask, AskKind
from cosd.protocol.views import RoomStatus
from cosd.protocol.work import WorkItem

from .ask_queue import AskQueue
from .pacing import WorkPacer

RECENT_EVENTS = 400
RECENT_ENTRIES = 12
STREAMED_CHARS = 200
OFFERED_ITEMS = 30

_ROOM_TOOL = re.compile(rf"^(mcp[._]+)?(cosd[._/]+)?({'|'.join(TOOLS)})( \(cosd MCP Server\))?$")


class Feed:
    """The feed replaces its public attributes whole, so the prompt's thread may read them at any time."""

    def __init__(
        self, client: Client, show: Callable[[RenderableType], None], redraw: Callable[[], None]
    ) -> None:
        self._client = client
        self._show = show
        self._redraw = redraw
        self._thread: threading.Thread | None = None
        self.status: RoomStatus = client.call(GetStatus())
        self.queue = AskQueue(self._show_card, self._show_waiting)
        self.streamed: dict[str, str] = {}
        """This maps each running round to the end of the text that it has streamed."""
        self.todos: dict[str, str] = {}
        """This maps a member's name to its present to-do list."""
        self.shown_items: tuple[WorkItem, ...] = ()
        """These are the latest items of work, newest first."""
        self.trouble = ""
        self._presented: set[str] = set()
        """These are the ids of the Chief's actions whose asks have been brought to the front."""
        self._last_notice = 0
        self._started_at = time.time()
        self._log = LogReader(client, everything=True, follow=True, after=self.status.cursor)
        self._pacer = WorkPacer()

    @property
    def running(self) -> dict[str, WorkItem]:
        """This maps a member's name to its latest item of work that has not ended."""
        return {item.member: item for item in self._log.running.values()}

    def start(self) -> None:
        """Show the latest of the conversation, and follow on from there."""
        cursor = self.status.cursor
        recent = self._client.call(GetLog(max(cursor - RECENT_EVENTS, 0)))
        earlier = [entry for entry in recent.entries if int(entry.id[1:]) <= cursor]
        for entry in earlier[-RECENT_ENTRIES:]:
            self._show_row(LogRow(entry))
        self.resume()

    def resume(self) -> None:
        """Start the thread unless it runs. It ends when the daemon stops, until the owner acts again."""
        if self._thread is None or not self._thread.is_alive():
            self._thread = threading.Thread(target=self._follow, name="feed", daemon=True)
            self._thread.start()

    def _follow(self) -> None:
        try:
            with self._client.watch(*self._log.topics, "text", "inbox", "chief") as pushes:
                while True:
                    # While a round runs, wake up each second so that the toolbar's clock moves.
                    tick = 1 if any(m.round for m in self.status.members) else None
                    push = next(pushes.until(self._log.patience or tick), None)
                    if push and push["push"] == "text":
                        so_far = self.streamed.get(push["round"], "") + push["text"]
                        self.streamed = self.streamed | {push["round"]: so_far[-STREAMED_CHARS:]}
                    elif push and push.get("topic") != "work":
                        self._catch_up()
                        if push.get("topic") is None:  # The connection may be new.
                            self._reload_work()
                    elif push:
                        self._show_news()
                    if self._log.is_overdue:
                        self._show_news()
                    self._redraw()
        except CosdError as error:
            self.trouble = plain.line(error.message)
            self._redraw()

    def _catch_up(self) -> None:
        asks = self._client.asks()  # An ask is read first and shown last, so that it follows what led to it.
        self._show_news()
        self.status = self._client.call(GetStatus())
        self.trouble = ""
        running = {member.round for member in self.status.members}
        self.streamed = {round_: text for round_, text in self.streamed.items() if round_ in running}
        self._update_asks(asks, self._newly_presented())
        for notice in self._client.call(GetNotices(self._last_notice)):
            self._last_notice = notice.number
            if notice.at >= self._started_at and all(
                notice.session not in (m.id, m.session) for m in self.status.members
            ):
                self._show(timeline.notice(notice))

    def _show_news(self) -> None:
        rows = self._log.news()
        following: dict[str, LogRow] = {}
        for row in reversed(rows):
            after = following.get(row.member)
            if row.is_work and not (row.items or row.has_failed) and after and after.entry:
                row.is_superseded |= after.entry.kind == "ask"  # The approval shows the call.
            following[row.member] = row
        for row in rows:
            self._show_row(row)

    def _reload_work(self) -> None:
        """Read the to-do lists and the latest items again, since `cos forget` may have changed them."""
        self.todos = present_todos(self._client, self.status.members)
        self.shown_items = list_work(self._client, ListWork(limit=OFFERED_ITEMS, latest=True)).items[::-1]

    def _show_row(self, row: LogRow) -> None:
        # Asks come from the inbox, with their options. The effect of a room tool has its own entry.
        entry = row.entry
        is_room_tool = entry and row.is_work and not row.has_failed and _ROOM_TOOL.search(entry.text)
        if row.is_superseded or is_room_tool or (entry and entry.kind == "ask"):
            return
        self.todos = self.todos | {item.member: item.preview for item in row.items if item.kind == work.TODO}
        self.shown_items = (*reversed(row.items), *self.shown_items)[:OFFERED_ITEMS]
        for layout in self._pacer.layouts(row, time.monotonic()):
            self._show(layout)

    def _newly_presented(self) -> list[Ask]:
        """Return the asks that the Chief presents, if any of them is new.

        Only the Chief's own room needs this. In another room, `@chief` runs `cos chief say --wait`, which
        presents the asks itself.
        """
        if self.status.room != ROOM:
            return []
        shown = self._client.call(GetShown())
        before, self._presented = self._presented, {each.action for each in shown}
        return [each.ask for each in shown] if self._presented - before else []

    def _update_asks(self, now_open: tuple[Ask, ...], presented: list[Ask]) -> None:
        for gone in (ask for ask in self.queue.asks if ask not in now_open and ask.room != self.status.room):
            self._show(Text(f"ask {gone.code} of room {gone.room} is closed", "dim"))
        self.queue.update(now_open, presented, time.monotonic())

    def _show_card(self, ask: Ask) -> None:
        # An approval lists its answers, since their names do not say what they grant.
        is_listed = ask.arguments or ask.kind is AskKind.APPROVAL
        hint = None if is_listed else f"  /answer {ask.code} {plain.answer_form(ask)}"
        self._pacer.note_ask(ask)
        self._show(timeline.ask(ask, hint, prefix="/"))

    def _show_waiting(self, ask: Ask) -> None:
        """Leave out what is asked, which could be taken for what the keys answer."""
        about = " ".join(filter(None, [ask.code, ask.label, ask.member and f"from {ask.member}"]))
        where = f" in room {ask.room}" if ask.room and ask.room != self.status.room else ""
        self._show(Text(plain.line(f"· {about}{where} waits its turn. Ctrl-O goes through all asks."), "dim"))
