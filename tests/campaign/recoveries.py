"""The owner restores a backup into a second home, or moves the journal aside, while the work goes on."""

import contextlib
import os
import shutil
import signal

from cosd.protocol.errors import CosdError
from cosd.protocol.ops.roster import Invite

from . import homes_checker
from .evidence import FreshJournal, read_events, read_told

JOURNAL_FILES = ("journal.db", "journal.db-shm", "journal.db-wal")


class Recoveries:
    def __init__(self, stage, workload):
        self._stage, self._first, self._workload = stage, stage.first, workload
        self.fresh_journals = []

    def restore_into_second_home(self):
        """The backup names the first home's live processes, and work that the first home is doing."""
        stage = self._stage
        backup, told = stage.folder / "backup.db", read_told(stage.ledgers)
        backup.unlink(missing_ok=True)
        if not stage.run_cos(self._first, "backup", backup):
            return
        with stage.another_home() as second:
            stage.run_cos(second, "backup", "restore", backup)
            stage.run_cos(second, "status", "--all")
            self._workload.pass_time(stage.dice.uniform(0, 1))
            stage.reached("second home runs", second)
            stage.stop(second)
            stage.reached("second home stopped", second, backup)
            stage.violations += homes_checker.backup(backup, told)
            stage.violations += homes_checker.copy("restore", backup, second.home.journal)
        stage.counts["restores into a second home"] += 1

    def move_journal_from_under_the_daemon(self):
        """The journal is moved with or without its write-ahead log, and a request follows at once."""
        self._first.daemon()
        aside = self._move_aside(self._stage.dice.choice([JOURNAL_FILES, JOURNAL_FILES[:1]]))
        self._workload.stop_clients()
        self._first.owner.request("chat.ask", {"question": "Tprobe-0?", "expires": "5m"})
        self._start_afresh_and_go_back(aside, [{"kind": "chat", "token": "Tprobe-0"}])
        self._stage.counts["journals moved from under the daemon"] += 1

    def move_journal_after_a_crash(self):
        """This is what the error about a damaged journal advises. The old bridges are still running."""
        self._workload.stop_clients()
        with self._first.without_daemon(signal.SIGKILL):
            aside = self._move_aside(JOURNAL_FILES)
        self._start_afresh_and_go_back(aside, [])
        self._stage.counts["journals moved after a crash"] += 1

    def _move_aside(self, names):
        aside = self._first.path / "aside"
        aside.mkdir()
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                (self._first.path / name).rename(aside / name)
        return aside

    def _start_afresh_and_go_back(self, aside, told):
        """A new member takes an old member's place. Then the old journal is put back, and must be whole."""
        stage, home = self._stage, self._first
        reply = f"the new program {os.urandom(4).hex()}"
        invitation = Invite("ada", command=("echo", reply), cwd=str(stage.folder), env=dict(os.environ))
        with contextlib.suppress(CosdError):  # The checker reports a member that gives no answer.
            home.call("north", invitation)
            home.owner.wait(home.owner.say("@ada hello").task, stage.patience)
        stage.stop(home)
        events = read_events(home.home.journal) if home.home.journal.exists() else []
        self.fresh_journals.append(FreshJournal(events, told, reply))
        with home.without_daemon(signal.SIGTERM):
            for name in JOURNAL_FILES:
                (home.path / name).unlink(missing_ok=True)
            for path in aside.iterdir():
                shutil.move(path, home.path)
            aside.rmdir()
        self._workload.start_clients()
