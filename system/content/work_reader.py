"""Reads kept work for the owner: lists of items with their previews, and pages of one item's content."""

import codecs
import contextlib
import io
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from cosd.protocol import limits, work
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.work import ListWork, ReadWork
from cosd.protocol.values import COSD
from cosd.protocol.work import WorkContent, WorkItem, WorkPage
from cosd.system.home import Home
from cosd.system.storage.database import is_damage

from .work_index import WorkIndex, WorkRow
from .work_store import work_files

PREVIEW_START_BYTES = limits.WORK_PREVIEW_BYTES // 4
PREVIEW_END_BYTES = limits.WORK_PREVIEW_BYTES - PREVIEW_START_BYTES


class WorkReader:
    """Each read opens a connection of its own, so any thread may read while the Keeper writes."""

    def __init__(
        self, home: Home, room: str, launches: Mapping[str, int], on_damage: Callable[[], None]
    ) -> None:
        """`launches` has the epoch of each member whose bridge runs."""
        self._launches = launches
        self._on_damage = on_damage
        self._path = home.work_index
        self._files = work_files(home)
        self._room = room

    def list(self, op: ListWork, member_id: str | None) -> WorkPage:
        filters: dict[str, Any] = {
            "room = ?": self._room,
            "change > ?": op.since or None,
            "after >= ?": op.first or None,
            "after <= ?": op.last,
            f"member_id IN (?, '{COSD.id}')": member_id,
            "call = ?": op.call,
        }
        given = {test: value for test, value in filters.items() if value is not None}
        kinds = [f"kind IN ({', '.join('?' * len(op.kinds))})"] if op.kinds else []
        # The plus keeps SQLite from scanning a room's whole history in the order of changes for one page.
        by_change = "+change" if op.first and not op.since else "change"
        order = "after DESC, id DESC" if op.latest else by_change
        condition = f"{' AND '.join([*given, *kinds])} ORDER BY {order} LIMIT ?"
        with self._index() as index:
            if index is None:
                return WorkPage((), op.since, False)
            end = index.value("SELECT max(change) FROM items WHERE room = ?", self._room) or op.since
            found = index.rows(condition, *given.values(), *op.kinds, op.limit + 1)
        rows, more = found[: op.limit], len(found) > op.limit
        items = sorted(map(self._item, rows), key=lambda item: item.position)
        return WorkPage(tuple(items), rows[-1].change if more and not op.latest else end, more)

    def read(self, op: ReadWork) -> WorkContent:
        rows = []
        if named := re.fullmatch(r"#?w([0-9]{1,15})", op.id.strip().lower()):
            with self._index() as index:
                rows = index.rows("id = ? AND room = ?", int(named[1]), self._room) if index else []
        if not rows:
            raise CosdError(
                Code.NOT_FOUND,
                f'This room has no work called "{op.id[:40]}". `cos log NAME` shows the ids, such as w12.',
            )
        item = self._item(rows[0])
        data = self._part(rows[0], op.offset, op.size) if op.offset < item.size else b""
        end = op.offset + len(data)
        is_last = end >= item.size or not data
        if not work.is_text(item.media_type):
            return WorkContent(item, "", data, None if is_last else end)
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        text = decoder.decode(data, final=is_last)
        return WorkContent(item, text, b"", None if is_last else end - len(decoder.getstate()[0]))

    @contextlib.contextmanager
    def _index(self) -> Iterator[WorkIndex | None]:
        """Yield None if no work has been kept yet."""
        if not self._path.exists():
            yield None
            return
        try:
            with contextlib.closing(WorkIndex(self._path, read_only=True)) as index:
                index.db.execute("BEGIN")  # The cursor and the rows must come from one moment.
                yield index if index.is_prepared else None
        except (sqlite3.Error, OSError) as error:
            advice = "Check the disk and the file's permissions."
            if is_damage(error):
                self._on_damage()
                advice = "cosd replaces the damaged file now, so try again."
            raise CosdError(Code.STORAGE, f"{self._path} cannot be read: {error}. {advice}") from None

    def _item(self, row: WorkRow) -> WorkItem:
        preview = "" if row.gone else self._preview(row)
        gone = work.LOST if preview is None else row.gone
        is_whole = not gone and work.is_text(row.media_type) and row.size <= limits.WORK_PREVIEW_BYTES
        is_abandoned = row.status == work.RUNNING and self._launches.get(row.member_id) != row.epoch
        return WorkItem(
            id=f"w{row.id}",
            member=row.member,
            kind=row.kind,
            after=row.after,
            at=row.at,
            call=row.call,
            title=row.title,
            status=work.UNFINISHED if is_abandoned else row.status,
            exit_status=row.exit_status,
            media_type=row.media_type,
            size=0 if gone else row.size,
            omitted=row.omitted,
            lines=row.lines,
            preview=preview or "",
            is_preview_whole=is_whole,
            gone=gone,
            is_cut_by_agent=bool(row.is_cut_by_agent),
        )

    def _preview(self, row: WorkRow) -> str | None:
        """Return None if the content's file is missing or empty, as it may be after a power cut.

        The file may already be a later revision's, so its own end counts, and not the size in the row.
        """
        with contextlib.suppress(FileNotFoundError), self._open(row) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            if row.size and not size:
                return None
            if not work.is_text(row.media_type):
                return ""
            if size <= limits.WORK_PREVIEW_BYTES:
                return file.read().decode(errors="replace")
            start = file.read(PREVIEW_START_BYTES)
            file.seek(-PREVIEW_END_BYTES, os.SEEK_END)
            end = file.read()
            start = start.rpartition(b"\n")[0] or start
            end = end.partition(b"\n")[2] or end
            total = row.size + row.omitted - (len(work.cut_mark(row.omitted)) if row.omitted else 0)
            mark = work.cut_mark(max(total, size) - len(start) - len(end))
            return start.decode(errors="ignore") + mark + end.decode(errors="ignore")
        return None

    def _part(self, row: WorkRow, offset: int, size: int) -> bytes:
        with contextlib.suppress(FileNotFoundError), self._open(row) as file:
            file.seek(offset)
            return file.read(size)
        return b""

    def _open(self, row: WorkRow) -> BinaryIO:
        if row.data is None:
            return self._files.path(row.room, row.file_name).open("rb")
        return io.BytesIO(row.data)
