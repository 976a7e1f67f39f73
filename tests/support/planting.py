"""Tests plant faults in a real daemon from here. cosd itself has no switch for any of this."""

import os

_PRELUDE = '''
import os, pkgutil, sys

def break_while(target, trigger, when="True", once=False):
    """Have a function raise while the trigger's file exists. Each failure is counted in another file."""
    owner, name = target.rsplit(".", 1)
    owner = pkgutil.resolve_name(owner)
    original = getattr(owner, name)

    def broken(*args, **options):
        if os.path.exists(trigger) and eval(when, {"args": args}):
            with open(trigger + ".hits", "a") as hits:
                hits.write(".")
            if once:
                os.unlink(trigger)
            raise RuntimeError("a planted fault")
        return original(*args, **options)

    setattr(owner, name, broken)

'''


def in_daemons(world, code):
    """Have every daemon that starts from now on run this code first."""
    in_processes(world, "run-daemon", code)
    world.expects_bugs = True


def in_processes(world, command, code):
    """Have each of cosd's processes with this command, such as `run-channel`, run this code first."""
    folder = world.folder / "planted"
    folder.mkdir(exist_ok=True)
    script = folder / "sitecustomize.py"
    before = script.read_text() if script.exists() else _PRELUDE
    script.write_text(f"{before}if {command!r} in sys.orig_argv:\n    exec({code!r})\n")
    os.environ["PYTHONPATH"] = str(folder)


class Fault:
    """A function of the daemon raises while this is on. `when` is an expression over its `args`."""

    def __init__(self, world, target, when="True", *, once=False):
        self._trigger = world.folder / f"fault-{os.urandom(4).hex()}"
        self._hits = self._trigger.with_suffix(".hits")
        self._hits.touch()
        in_daemons(world, f"break_while({target!r}, {str(self._trigger)!r}, {when!r}, {once})")

    def on(self):
        self._trigger.touch()

    def off(self):
        self._trigger.unlink()

    @property
    def hits(self):
        return self._hits.stat().st_size
