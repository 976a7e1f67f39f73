"""Faults that are planted while a campaign runs, for the checks that watch processes and homes.

Some also prove the way from the ledgers and the logs to the checker.
"""

import subprocess
from collections.abc import Callable
from typing import NamedTuple

from cosd.protocol.ops.fleet import CancelLanding, TakeClaim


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
def _log_a_bug(stage):
    bug = "import logging\ntry: 1 / 0\nexcept Exception: logging.exception('Bug while serving room.say')"
    with stage.first.home.log.open("ab") as log:
        subprocess.run([stage.python, "-c", bug], stderr=log, check=True)


@_plant("still-waiting", at="settling")
def _hold_a_claim_for_a_day(stage):
    stage.first.call("north", TakeClaim("planted", resource="planted", minutes=1440))
    stage.patience = 3


@_plant("process-left-behind", at="stopped")
def _leave_a_process(stage):
    subprocess.Popen(["sleep", "600"], env={})


@_plant("long-landing-did-not-land", at="long landing began")
def _cancel_the_landing(stage, room, member):
    stage.first.call(room, CancelLanding(member))
