"""Python runs this at the start of every process of a campaign, since a copy of this folder is on PYTHONPATH.

The campaign reaches inside cosd's processes only from here. cosd itself has no switch for any of it.
"""

import os
import sys

HERE = os.path.dirname(__file__)


def home_of(pid):
    """Return the name of the home to which a process belongs, or "" if there is none."""
    try:
        with open(f"/proc/{pid}/environ", errors="replace") as variables:
            _, _, rest = variables.read().partition(f"{os.path.dirname(HERE)}/homes/")
    except OSError:
        return ""
    return rest.partition("\0")[0].partition("/")[0].partition(":")[0]


def note_signal(event, arguments):
    if event in ("os.kill", "os.killpg") and arguments[1] != 0:
        with open(f"{HERE}/signals", "a") as ledger:
            ledger.write(f"{HOME}|{home_of(abs(arguments[0]))}|{int(arguments[1])}\n")


HOME = home_of("self")

if HOME != "first":
    sys.addaudithook(note_signal)

if os.path.exists(f"{HERE}/use-release"):
    sys.path.insert(0, f"{HERE}/release")
elif "run-daemon" in sys.argv:
    import kill_migration

    kill_migration.install(f"{HERE}/migration-of-{HOME}")
    if HOME == "first":
        import kill_actor

        kill_actor.install()
