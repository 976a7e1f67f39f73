"""Writes kept work: it stores each item's latest revision, and drops the content that is too old or too much.

Short content lies in its row of the index, and longer content in a file. A row outlives its content, as the
mark that says why the content is gone.
"""

import contextlib
import shutil
import time
from collections.abc import Mapping
from pathlib import Path

from cosd.protocol import limits, work
from cosd.protocol.operation import Caller
from cosd.protocol.ops.work import KeepWork
from cosd.protocol.values import COSD
from cosd.system.home import Home

from .files import ContentFiles
from .work_index import WorkIndex, WorkRow

INLINE_BYTES = limits.WORK_PREVIEW_BYTES
DROPPED_AT_ONCE = 200


def work_files(home: Home, *, durable: bool = False) -> ContentFiles:
    return ContentFiles(home, "work", durable=durable)


def discard(home: Home) -> None:
    """Delete all kept work. The index goes last, so that no crash leaves a file that nothing knows of."""
    with contextlib.suppress(FileNotFoundError):
        shutil.rmtree(work_files(home).folder)
    for suffix in ("-wal", "-shm", ""):
        Path(f"{home.work_index}{suffix}").unlink(missing_ok=True)


class WorkStore:
    """The only writer. Its methods raise `sqlite3.Error` or `OSError` if the disk fails them."""

    def __init__(self, home: Home, *, durable: bool = False) -> None:
        """Only a `durable` store waits for the disk."""
        home.content.mkdir(mode=0o700, exist_ok=True)
        self.index = WorkIndex(home.work_index)
        self.files = work_files(home, durable=durable)
        try:
            self.index.prepare(durable=durable)
            self._change = self.index.value("SELECT max(change) FROM items") or 0
            self.size: int = self.index.value("SELECT sum(size) FROM items WHERE gone = ''") or 0
            """The content of all rooms has this many bytes."""
            if self.index.value("SELECT id FROM journal") is None:
                self.index.db.execute("INSERT INTO journal VALUES (?)", [home.journal_id])
        except BaseException:
            self.close()
            raise

    def keep(self, bridge: Caller, op: KeepWork, version: int, now: float) -> bool:
        """Take one part of a revision, and return whether the item has changed. `version` is the room's."""
        header = op.header
        old = next(iter(self.index.rows("member_id = ? AND key = ?", bridge.id, header.key)), None)
        if old and header.revision < old.revision:
            return False
        status = work.FAILED if header.exit_status else header.status
        row = WorkRow(
            id=None,
            room=bridge.room,
            member_id=bridge.id,
            epoch=bridge.epoch,
            key=header.key,
            revision=header.revision,
            change=0,
            after=version,
            at=now,
            updated_at=now,
            member=header.member,
            kind=header.kind,
            round=header.round,
            call=header.call,
            title=header.title,
            status=status,
            exit_status=header.exit_status,
            media_type=header.media_type,
            size=0,
            omitted=header.total,
            lines=header.lines,
            is_cut_by_agent=header.is_cut_by_agent,
        )
        is_new = old is None
        old = old or self.put(row)
        # A call that fails gets a second entry in the timeline, and its output follows that entry.
        has_just_failed = status == work.FAILED != old.status
        row = row._replace(id=old.id, at=old.at, after=version if has_just_failed else old.after)
        if old.is_sealed:
            self.put(old._replace(status=status, exit_status=row.exit_status, after=row.after), old)
            return True
        if header.revision == old.revision and op.omitted > old.omitted:
            return False  # This repeats the short form of a revision whose long form has arrived.
        size = op.offset + len(op.data)
        if size <= INLINE_BYTES and not (op.offset or op.more):
            self.put(row._replace(size=size, omitted=op.omitted, data=op.data), old)
            if old.data is None:
                self.files.delete(row.room, row.file_name)
            return True
        if not self.files.write_part(row.room, row.file_name, op.offset, op.data) or op.more:
            return is_new
        self.files.commit(row.room, row.file_name)
        self.put(row._replace(size=size, omitted=op.omitted, data=None), old)
        return True

    def mark(self, versions: Mapping[str, int], title: str, now: float) -> None:
        """Put a mark at the end of each room's timeline. Every member's log shows it."""
        for room, version in versions.items():
            place = (room, COSD.id, 0, f"{room}-{time.time_ns()}", 0, 0, version, now, now, COSD.name)
            self.put(
                WorkRow(None, *place, work.MARK, "", "", title, work.COMPLETED, None, "text/plain", 0, 0, 0)
            )

    def follow_journal(self, journal_id: str, versions: Mapping[str, int]) -> None:
        """If the journal was replaced, delete the work of rooms and entries that this journal lacks."""
        if self.index.value("SELECT id FROM journal") == journal_id:
            return
        for (room,) in self.index.db.execute("SELECT DISTINCT room FROM items").fetchall():
            beyond = ("room = ? AND after > ?", room, versions.get(room, -1))
            while rows := self.index.rows(f"{beyond[0]} LIMIT {DROPPED_AT_ONCE}", *beyond[1:]):
                for row in rows:
                    self.files.delete(room, row.file_name)
                    self.index.db.execute("DELETE FROM items WHERE id = ?", [row.id])
                    self.size -= row.size
        self.index.db.execute("UPDATE journal SET id = ?", [journal_id])

    def text_of(self, row: WorkRow) -> str:
        """Return an empty string if the item's file is missing."""
        with contextlib.suppress(FileNotFoundError):
            data = self.files.read(row.room, row.file_name) if row.data is None else row.data
            return data.decode(errors="replace")
        return ""

    def rewrite(self, row: WorkRow, data: bytes) -> None:
        if row.data is None:
            self.files.write(row.room, row.file_name, data)
        self.put(row._replace(size=len(data), data=None if row.data is None else data), row)

    def put(self, row: WorkRow, old: WorkRow | None = None) -> WorkRow:
        """Store a row as changed. The time is the floor, so that cursors outlast a store that was lost."""
        self._change = max(self._change + 1, time.time_ns() // 1000)
        stored = self.index.put(row._replace(change=self._change))
        self.size += row.size - (old.size if old else 0)
        return stored

    def drop(self, row: WorkRow, why: str) -> None:
        """Delete an item's content and its title, and leave its row as a mark."""
        self.files.delete(row.room, row.file_name)
        title = row.title if row.kind == work.MARK else ""
        self.put(row._replace(gone=why, title=title, size=0, omitted=0, data=b""), row)

    def drop_some(self, before: float, total: int) -> set[str]:
        """Drop a batch of what is older than `before` or exceeds `total` bytes, and return the rooms."""
        rooms = set()
        for row in self.index.rows("gone = '' ORDER BY updated_at LIMIT ?", DROPPED_AT_ONCE):
            if row.updated_at > before and self.size <= total:
                break
            self.drop(row, work.EXPIRED if row.updated_at <= before else work.EVICTED)
            rooms.add(row.room)
        return rooms

    def exceeds(self, before: float, total: int) -> bool:
        oldest = self.oldest()
        return oldest is not None and (oldest <= before or self.size > total)

    def oldest(self) -> float | None:
        """Return the time of the content that will expire first."""
        found: float | None = self.index.value("SELECT min(updated_at) FROM items WHERE gone = ''")
        return found

    def close(self) -> None:
        self.index.close()
