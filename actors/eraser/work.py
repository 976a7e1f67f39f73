"""Removes text from the members' kept work, and drops the work of old rounds."""

import contextlib
import logging
import sqlite3
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from cosd.protocol import work
from cosd.rules.erasing.forgetting import Forgetting, ForgottenMessage
from cosd.rules.erasing.matching import Finder, replaced
from cosd.rules.erasing.scrubbing import FORGOTTEN
from cosd.system.content.work_index import WorkRow
from cosd.system.content.work_store import WorkStore, discard
from cosd.system.home import Home
from cosd.system.storage.database import is_damage

log = logging.getLogger(__name__)

NO_LATER_OUTPUT = "\n[cosd: what followed is not kept, since `cos forget` changed this as it ran.]\n"
_ROWS_AT_ONCE = 500


class WorkEraser:
    """Changes the kept work, or in a dry run only counts. Otherwise no Keeper may be running."""

    def __init__(self, home: Home, *, dry_run: bool) -> None:
        self._home = home
        self._dry_run = dry_run
        self.changed: dict[Path, None] = {}
        self.matches = 0
        self.freed_bytes = 0
        self.unsearched: dict[str, None] = {}
        """These are the kinds of work in which the text may remain."""

    def forget(self, wanted: Forgetting) -> None:
        def edit(store: WorkStore) -> None:
            of_the_call = _of_call(store, wanted.message)
            for row in _kept_rows(store):
                if row.id in of_the_call:
                    self._drop(store, row, work.FORGOTTEN)
                    self.matches += 1
                elif work.is_text(row.media_type):
                    self._scrub(store, row, wanted.finder)
                    if row.status == work.RUNNING and row.omitted:
                        self.unsearched["the middle of what a running command has printed so far"] = None
                else:
                    self.unsearched["what the images in the members' work show"] = None
            if not self._dry_run:  # A part may end in the middle of the text, where no search finds it.
                store.files.delete_uncommitted()

        self._edit(edit)

    def prune(self, rounds: Collection[tuple[str, str]], members: Collection[str]) -> None:
        """Each of `rounds` is a member's id and a round's id."""

        def edit(store: WorkStore) -> None:
            for row in _kept_rows(store):
                if row.member_id in members or (row.member_id, row.round) in rounds:
                    self._drop(store, row, work.PRUNED)

        self._edit(edit)

    def _edit(self, edit: Callable[[WorkStore], None]) -> None:
        """A damaged index cannot be searched, so all of the work goes."""
        if not self._home.work_index.exists():
            return
        try:
            with contextlib.closing(WorkStore(self._home, durable=True)) as store:
                edit(store)
                if not self._dry_run:  # An earlier revision of an item may have had the text.
                    store.index.compact()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            self.changed[self._home.work_index] = None
            if not self._dry_run:
                log.warning("The index of kept work is damaged, so all kept work is removed")
                discard(self._home)

    def _drop(self, store: WorkStore, row: WorkRow, why: str) -> None:
        self.freed_bytes += row.size
        self.changed[self._home.work_index] = None
        if not self._dry_run:
            store.drop(row._replace(is_sealed=True), why)

    def _scrub(self, store: WorkStore, row: WorkRow, finder: Finder) -> None:
        before = self.matches
        title, text = (self._without(each, finder) for each in (row.title, store.text_of(row)))
        if self.matches == before:
            return
        is_in_a_file = row.data is None
        self.changed[store.files.path(row.room, row.file_name) if is_in_a_file else self._home.work_index] = (
            None
        )
        if not self._dry_run:
            text += NO_LATER_OUTPUT if row.status == work.RUNNING and not row.is_sealed else ""
            store.rewrite(row._replace(title=title, is_sealed=True), text.encode())

    def _without(self, text: str, finder: Finder) -> str:
        spans = finder.spans(text)
        self.matches += len(spans)
        return replaced(text, spans, lambda _: FORGOTTEN)


def _kept_rows(store: WorkStore) -> Iterator[WorkRow]:
    last = 0
    while rows := store.index.rows("id > ? AND gone = '' ORDER BY id LIMIT ?", last, _ROWS_AT_ONCE):
        yield from rows
        last = rows[-1].id or 0


def _of_call(store: WorkStore, message: ForgottenMessage | None) -> set[int | None]:
    """Return the ids of a tool call's items. A program may use the call's id again in a later round."""
    if message is None or message.call is None:
        return set()
    condition = "room = ? AND after >= ? AND member_id = ? AND call = ? ORDER BY id"
    rows = store.index.rows(condition, message.room, int(message.id[1:]), *message.call)
    return {row.id for row in rows if row.round == rows[0].round}
