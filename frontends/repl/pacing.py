"""This module keeps several members that work at once from flooding the REPL's screen."""

from collections import Counter, deque
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from cosd.frontends.display import plain, todos
from cosd.frontends.display import work as layout
from cosd.frontends.display.diffs import StyledBlock, styled_lines
from cosd.frontends.display.widgets import name_label
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol import approval_text, work
from cosd.protocol.values import Ask
from cosd.protocol.work import WorkItem
from cosd.rules.names import legible

WINDOW_SECONDS = 10
SHARED_ROWS = 12
"""Members that work at once share this many rows of work in each window."""
LINES_ALONE = 30
LINES_IN_COMPANY = 6
"""A failed call shows this much of its output while other members work too."""
OPEN_FAILURES = 2
"""While other members work too, a member's further failures in a window take one line each."""
DIFF_LINES = 30
"""A longer diff stays folded, as in the console."""
ROWS_ALONE = 60
"""A member that works alone has its diffs folded once it has filled this many rows in a window."""
REMEMBERED_APPROVALS = 20

_ROW_CHARS = 100
_CHANGE_STYLES = ("green", "red")


class WorkPacer:
    """The pacer shows every message and every failure. It counts the other work that it leaves out."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str, bool]] = deque()
        """The window has the time, the member and the failure of each row of work that was shown."""
        self._left_out: Counter[str] = Counter()
        self._has_hinted = False
        self._planned: dict[str, list[str]] = {}
        self._approvals: deque[tuple[str, Counter[str]]] = deque(maxlen=REMEMBERED_APPROVALS)
        """Each has a member, and the changed lines that its approval showed and no edit has matched yet."""

    def note_ask(self, ask: Ask) -> None:
        """Remember the diff in a printed approval, so that the edit does not print it again."""
        parts = approval_text.read(ask.text)
        if parts.kind == "diff" and (shown := (ask.member, _changes(parts.body))) not in self._approvals:
            self._approvals.append(shown)

    def layouts(self, row: LogRow, now: float) -> Iterator[RenderableType]:
        while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
            self._recent.popleft()
        members = {member for _, member, _ in self._recent} | {row.member}
        own = [has_failed for _, member, has_failed in self._recent if member == row.member]
        is_failure = layout.shows_failure(row)
        is_alone = len(members) == 1
        share = ROWS_ALONE if is_alone else max(SHARED_ROWS // len(members), 1)
        diffs = [item for item in row.items if item.kind == work.DIFF and self._is_unseen(item)]
        if row.is_work and not (is_alone or is_failure) and len(own) >= share:
            self._left_out[row.member] += 1
            return
        if count := self._left_out.pop(row.member, 0):
            said = f" took {plain.count(count, 'more step')}: /log {plain.line(row.member)}"
            yield Text.assemble(" " * len("12:00:00 "), name_label(row.member), (said, "dim"))
        if row.is_work:
            self._recent.append((now, row.member, is_failure))
        lines = LINES_ALONE if is_alone else LINES_IN_COMPANY * (sum(own) < OPEN_FAILURES)
        opened: dict[str, RenderableType] = {}
        free = share - len(own) - 1
        for item in diffs:
            shown = _diff_lines(item, with_context=is_alone)
            if (size := sum(1 + len(line) // _ROW_CHARS for line, _ in shown)) <= min(free, DIFF_LINES):
                opened[item.id] = StyledBlock(shown, escape=legible)
                self._recent.extend([(now, row.member, False)] * size)
                free -= size
        yield layout.row(row, layout.Folding(lines, "/show", opened=opened))
        for item in (item for item in row.items if item.kind == work.TODO):
            # A new plan is worth its lines, and a tick is not.
            before, self._planned[row.member] = self._planned.get(row.member), todos.entries(item.preview)
            if is_alone and item.preview and self._planned[row.member] != before:
                yield todos.block(item.preview)
        if row.items and not is_failure and not self._has_hinted:
            self._has_hinted = True
            yield Text(f"  `/show {row.items[0].id}` unfolds that, and Tab completes the id.", "dim")

    def _is_unseen(self, diff: WorkItem) -> bool:
        """Return whether a diff is at hand and no approval has shown it. An approval stands for one edit."""
        if not diff.is_preview_whole:
            return False
        changes = _changes(diff.preview)
        for member, shown in tuple(self._approvals):  # The prompt's thread may add an approval.
            if member == diff.member and changes <= shown:
                shown.subtract(changes)
                return False
        return bool(changes)


def _changes(patch: str) -> Counter[str]:
    return Counter(line for line, style in styled_lines(patch) if style in _CHANGE_STYLES)


def _diff_lines(diff: WorkItem, *, with_context: bool) -> list[tuple[str, str]]:
    """Leave out the file's header, since the line above the diff names the file."""
    lines = styled_lines(diff.preview)
    return [each for each in lines if each[1] in _CHANGE_STYLES or (with_context and each[1] != "bold")]
