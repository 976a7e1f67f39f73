"""This runs inside the daemon, and kills it at a chosen step of the journal's migration.

The steps reach from the first look at the journal, through the backup and the rebuild, to the first actor.
A step is a line as it runs for the first, second, fourth or eighth time, and so on. A loop over many events
therefore takes few more of the kills than the lines around it.
"""

import os
import signal
import sys
from collections import Counter
from pathlib import Path

FIRST_FUNCTION = "prepare_journal"
MODULES = ("cosd.actors.recovery", "cosd.system")
"""Only these modules' lines count, since the rules write nothing."""


def install(folder):
    """`folder` has a file for each kill to come, named after its step. The outcomes go to `folder`.log."""
    folder, hits = Path(folder), Counter()
    steps = fatal = None

    def note(outcome):
        with folder.with_suffix(".log").open("a") as log:
            print(outcome, file=log)

    def on_call(frame, event, argument):
        nonlocal steps, fatal
        module = frame.f_globals.get("__name__", "")
        if frame.f_code.co_name == FIRST_FUNCTION:
            steps = 0
            if order := next(folder.glob("*"), None):
                fatal = int(order.name)
                order.unlink()
        elif steps is not None and module.startswith("pykka"):
            note(f"finished {steps}")
            sys.settrace(None)
        return on_line if steps is not None and module.startswith(MODULES) else None

    def on_line(frame, event, argument):
        nonlocal steps
        place = f"{frame.f_globals['__name__']}:{frame.f_lineno}"
        hits[place] += 1
        steps += hits[place].bit_count() == 1
        if steps == fatal:
            note(f"killed {place}")
            os.kill(os.getpid(), signal.SIGKILL)
        return on_line

    if folder.exists():
        sys.settrace(on_call)
