"""Faults that are planted while a campaign runs, for the checks that watch processes and homes.

Some also prove the way from the ledgers and the logs to the checker.
"""

import contextlib
import os
import signal
import sqlite3
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from cosd.protocol.ops.fleet import CancelLanding, TakeClaim
from cosd.protocol.ops.roster import Invite


class LivePlant(NamedTuple):
    point: str
    """The campaign calls `reached` with this name when the time for the plant has come."""
    plant: Callable


LIVE_PLANTS = {}


def _plant(check, at):
    return lambda function: LIVE_PLANTS.setdefault(check, LivePlant(at, function))


@_plant("ran-twice", at="populated")
def _run_the_next_message_twice(stage):
    (stage.ledgers / "run-twice").touch()


@_plant("traceback", at="stopped")
def _log_a_bug(stage, home):
    bug = "import logging\ntry: 1 / 0\nexcept Exception: logging.exception('Bug while serving room.say')"
    with home.home.log.open("ab") as log:
        subprocess.run([stage.python, "-c", bug], stderr=log, check=True)


@_plant("still-waiting", at="settling")
def _hold_a_claim_for_a_day(stage):
    stage.first.call("north", TakeClaim("planted", resource="planted", minutes=1440))
    stage.patience = 3


@_plant("process-left-behind", at="stopped")
def _leave_a_process(stage, home):
    subprocess.Popen(["sleep", "600"], env={"COSD_HOME": str(home.path)})


@_plant("long-landing-did-not-land", at="long landing began")
def _cancel_the_landing(stage, room, member):
    stage.first.call(room, CancelLanding(member))


# Actors


@_plant("alarm-lost", at="alarm set")
def _put_the_alarm_off(stage, room):
    stage.first.call(room, TakeClaim("alarm", resource="alarm", minutes=1440))


@_plant("daemon-died-with-an-actor", at="settling")
def _kill_the_daemon(stage):
    stage.first.end_daemon(signal.SIGKILL)


@_plant("daemon-stopped-answering", at="ending")
def _freeze_the_daemon(stage):
    os.kill(stage.first.daemon().pid, signal.SIGSTOP)
    stage.first.owner.timeout = 1


# Migrations and second homes


def _execute(journal, sql):
    with contextlib.closing(sqlite3.connect(journal, isolation_level=None, timeout=30)) as db:
        assert db.execute(sql).rowcount > 0


_CHANGE_AN_EVENT = "UPDATE events SET wall = 0 WHERE position = (SELECT min(position) FROM events)"
_DROP_A_RECEIPT = "DELETE FROM receipts WHERE request = (SELECT min(request) FROM receipts)"


@_plant("migration-never-finished", at="migrating a copy with kills")
def _cut_the_journal_short(stage, home):
    os.truncate(home.home.journal, 5000)


@_plant("migration-lost-events", at="migrated")
def _change_a_migrated_event(stage, home):
    _execute(home.home.journal, _CHANGE_AN_EVENT)


@_plant("migration-lost-receipts", at="migrated")
def _drop_a_migrated_receipt(stage, home):
    _execute(home.home.journal, _DROP_A_RECEIPT)


@_plant("migration-left-no-backup", at="migrated")
def _empty_the_backup(stage, home):
    for backup in home.path.glob("backups/*.db"):
        _execute(backup, "DELETE FROM events WHERE version > 1")


@_plant("command-failed", at="second home runs")
def _run_a_command_that_fails(stage, home):
    stage.run_cos(home, "backup", "restore", home.home.journal)


@_plant("signalled-another-home", at="second home runs")
def _signal_the_first_daemon(stage, home):
    program = f"import psutil; psutil.Process({stage.first.daemon().pid}).resume()"
    subprocess.run([stage.python, "-c", program], env=os.environ | {"COSD_HOME": str(home.path)}, check=True)


@_plant("work-ran-in-another-home", at="second home runs")
def _run_a_message_again(stage, home):
    home.call("planted", Invite("ada", **stage.member_launch))
    home.owner.wait(home.owner.say("@ada T0-0 delegate delegate").task, stage.patience)


@_plant("backup-incomplete", at="second home stopped")
def _drop_the_chats_from_the_backup(stage, home, backup):
    _execute(backup, "DELETE FROM events WHERE stream = (SELECT id FROM streams WHERE address = 'chats')")


@_plant("restore-lost-events", at="second home stopped")
def _change_a_restored_event(stage, home, backup):
    _execute(home.home.journal, _CHANGE_AN_EVENT)


@_plant("restore-lost-receipts", at="second home stopped")
def _drop_a_restored_receipt(stage, home, backup):
    _execute(home.home.journal, _DROP_A_RECEIPT)
