"""A campaign begins under the last release, so its journal has format 1, and its migration can be killed."""

import contextlib
import shutil
import signal
import sqlite3

from cosd.protocol.errors import CosdError
from promises.release import extract_release

from . import homes_checker
from .evidence import lines_of, query, read_events


class Migrations:
    def __init__(self, stage, workload):
        self._stage, self._workload = stage, workload
        self._quiet = stage.folder / "format-1-quiet.db"
        self._steps = 0
        """The number of steps in a whole migration, as `hook/kill_migration.py` counts them."""

    def install_release(self):
        """Every process that starts from now on runs the release's code."""
        extract_release(self._stage.hook / "release/cosd")
        (self._stage.hook / "use-release").touch()

    def upgrade(self):
        """Crash the release in the middle of its work, and kill the migration that follows.

        Return the version of each stream once all the work from before the upgrade has ended.
        """
        stage, home = self._stage, self._stage.first
        busy = stage.folder / "format-1-busy.db"
        _copy(home.home.journal, self._quiet)
        self._workload.start_clients()
        self._workload.pass_time(1.5)
        with home.without_daemon(signal.SIGKILL):
            (stage.hook / "use-release").unlink()
            _copy(home.home.journal, busy)
            self._migrate_a_copy(kills=0)
            self._order_kills(home, 3)
        self._start(home, busy)
        self._workload.stop_clients()
        self._workload.settle()
        return {event["in"]: event["version"] for event in read_events(home.home.journal)}

    def kill_migration(self):
        """A journal migrates only once, so further kills strike copies from when no work was open."""
        self._migrate_a_copy(kills=self._stage.dice.randint(1, 3))

    def _migrate_a_copy(self, kills):
        with self._stage.another_home() as home:
            home.create()
            shutil.copy(self._quiet, home.home.journal)
            self._order_kills(home, kills)
            if kills:
                self._stage.reached("migrating a copy with kills", home)
            self._start(home, self._quiet)
            self._stage.stop(home)

    def _order_kills(self, home, kills):
        self._orders(home).mkdir()
        for step in self._stage.dice.sample(range(1, self._steps + 1), kills):
            (self._orders(home) / str(step)).touch()

    def _orders(self, home):
        return self._stage.hook / f"migration-of-{home.path.name}"

    def _start(self, home, before):
        """Start daemons until one gets through the migration, and compare its journal with `before`."""
        stage, orders = self._stage, self._orders(home)
        assert query(before, "PRAGMA user_version") == [(1,)]
        for _ in list(orders.iterdir()):
            with contextlib.suppress(CosdError):
                home.daemon()
        try:
            home.daemon()
        except CosdError as error:
            stage.report("migration-never-finished", error.message)
            return
        finally:
            shutil.rmtree(orders)
        outcomes = [line.split() for line in lines_of(orders.with_suffix(".log"))]
        assert outcomes, "The hook saw no migration. Has its function been renamed?"
        stage.counts["kills of migrations"] += sum(what == "killed" for what, _ in outcomes)
        stage.counts["migrations"] += 1
        self._steps = self._steps or int(outcomes[0][1])
        stage.reached("migrated", home)
        stage.violations += homes_checker.migration(before, home.path)


def _copy(journal, target):
    """Copy a journal without moving its write-ahead log into it, which a writing connection would do."""
    with (
        contextlib.closing(sqlite3.connect(f"{journal.as_uri()}?mode=ro", uri=True)) as original,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
