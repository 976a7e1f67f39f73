import contextlib
import resource
import sqlite3

import pytest

from cosd.protocol.views import Time
from cosd.system.storage.database import Append, Reader
from cosd.system.storage.pinned_writer import PinnedWriter


@contextlib.contextmanager
def files_cannot_grow_past(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_checkpoint_that_a_full_disk_cut_short_is_not_taken_for_a_replaced_journal(tmp_path):
    path, losses = tmp_path / "journal.db", []
    writer = PinnedWriter(path, lambda: losses.append(path))
    writer.commit([Append("rooms", 0, Time(1, 1), [(None, bytes(100_000))])])
    with (
        contextlib.closing(sqlite3.connect(path)) as other,
        files_cannot_grow_past(path.stat().st_size),
        pytest.raises(sqlite3.OperationalError),
    ):
        other.execute("PRAGMA wal_checkpoint")
    # The main file's header now counts pages that only the write-ahead log has.
    assert writer.commit([Append("rooms", 1, Time(2, 2), [(None, b"{}")])]) == [True]
    writer.close()
    assert losses == []
    with contextlib.closing(Reader(path)) as reader:
        assert [len(event.body) for event in reader.events("rooms", 1)] == [100_000, 2]
