"""This module keeps several members that work at once from flooding the REPL's screen."""

from collections import Counter, deque
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from cosd.frontends.display import plain, todos
from cosd.frontends.display import work as layout
from cosd.frontends.display.widgets import name_label
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol import work

WINDOW_SECONDS = 10
SHARED_ROWS = 12
"""Members that work at once share this many rows of work in each window."""
LINES_ALONE = 30
LINES_IN_COMPANY = 6
"""A failed call shows this much of its output while other members work too."""
OPEN_FAILURES = 2
"""While other members work too, a member's further failures in a window take one line each."""


class WorkPacer:
    """The pacer shows every message and every failure. It counts the other work that it leaves out."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str, bool]] = deque()
        """The window has the time, the member and the failure of each row of work that was shown."""
        self._left_out: Counter[str] = Counter()
        self._has_hinted = False
        self._planned: dict[str, list[str]] = {}

    def layouts(self, row: LogRow, now: float) -> Iterator[RenderableType]:
        while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
            self._recent.popleft()
        members = {member for _, member, _ in self._recent} | {row.member}
        own = [has_failed for _, member, has_failed in self._recent if member == row.member]
        is_failure = layout.shows_failure(row)
        is_alone = len(members) == 1
        if row.is_work and not (is_alone or is_failure) and len(own) >= max(SHARED_ROWS // len(members), 1):
            self._left_out[row.member] += 1
            return
        if count := self._left_out.pop(row.member, 0):
            said = f" took {plain.count(count, 'more step')}: /log {plain.line(row.member)}"
            yield Text.assemble(" " * len("12:00:00 "), name_label(row.member), (said, "dim"))
        if row.is_work:
            self._recent.append((now, row.member, is_failure))
        lines = LINES_ALONE if is_alone else LINES_IN_COMPANY * (sum(own) < OPEN_FAILURES)
        yield layout.row(row, layout.Folding(lines, "/show"))
        for item in (item for item in row.items if item.kind == work.TODO):
            # A new plan is worth its lines, and a tick is not.
            before, self._planned[row.member] = self._planned.get(row.member), todos.entries(item.preview)
            if is_alone and item.preview and self._planned[row.member] != before:
                yield todos.block(item.preview)
        if row.items and not is_failure and not self._has_hinted:
            self._has_hinted = True
            yield Text(f"  `/show {row.items[0].id}` unfolds that, and Tab completes the id.", "dim")
