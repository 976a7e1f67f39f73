"""The most expensive inputs within the limits. None of them may hold a room up for long."""

import contextlib
import threading
import time
from statistics import median

from bench import TEXT, Row, daemon, timed
from messages import pump

from cosd.protocol import limits, wire
from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.control import CloseRoom
from cosd.protocol.ops.fleet import TakeClaim
from cosd.protocol.ops.helping import AskForHelp
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.ops.sessions import ListSessions
from cosd.rules.shell.guard import judge

HISTORY = 100_000
PATIENCE_SECONDS = 600


def stalls(folder, closing):
    home = closing.enter_context(daemon(folder / "home"))

    def owner(room):
        return closing.enter_context(Client(home.path, room=room, timeout=PATIENCE_SECONDS))

    for measure in (claims, accents, shell, backlog, help_search, console):
        for label, seconds, target in measure(home, owner):
            yield Row(label, seconds * 1000, "ms", "the target", target, most=1)


def took(work):
    """A refusal is an answer too."""
    with contextlib.suppress(CosdError):
        began = time.monotonic()
        work()
    return time.monotonic() - began


def claims(home, owner):
    cases = [
        ("A claim of 50 paths against 100 such", "src/m{}/**/*.py", 100, limits.CLAIM_PATHS),
        ("A claim of 50 globs that begin with `**` against 499 such", "**/*_{}.py", 499, limits.CLAIM_PATHS),
        ("A glob of 293 characters with braces against another", "{{a,b}}" * 4 + "*a?" * 89 + "*{}.x", 1, 1),
        (
            "50 such globs against 499 such claims",
            "{{a,b}}" * 4 + "*a?" * 89 + "*{}.x",
            499,
            limits.CLAIM_PATHS,
        ),
    ]
    for number, (label, shape, held, size) in enumerate(cases):
        client = owner(f"claims-{number}")
        wanted, *others = (
            TakeClaim("mine", tuple(shape.format(f"{claim}_{path}") for path in range(size)))
            for claim in range(held + 1)
        )
        with client.join("holder") as holder:
            for claim in others:
                holder.client.call(claim)
            yield label, took(lambda client=client, wanted=wanted: client.call(wanted)), 1000


def accents(home, owner):
    client = owner("accents")
    with client.join("a"):
        for label, size in (("80 kB", 80_000), ("1 MiB", limits.TEXT_BYTES - 16)):
            text = "@a" + "\u0301\u0323" * (size // 4) + " hello"
            yield f"`@a` and {label} of combining accents", took(lambda text=text: client.say(text)), 1000


def shell(home, owner):
    for count in (1_250, 9_000):
        line = " && ".join(["echo hi"] * count)
        yield (
            f"The shell guard on {count:,} commands joined by `&&`",
            took(lambda line=line: judge(line)),
            2000,
        )


def backlog(home, owner):
    client = owner("backlog")
    with client.join("slow"):
        count = limits.BACKLOG_MESSAGES
        pump(home, [client.frame(wire.new_id(), "room.say", {"text": TEXT}) for _ in range(count)])
        yield f"Closing a room with {count:,} open tasks", took(lambda: client.call(CloseRoom())), 10_000


def help_search(home, owner):
    """Measure how long a read of the same room waits, while the request goes through the room's history."""
    client = owner("asking")
    owner("unnamed").join("helper").close()
    client.join("away").close()
    for _ in range(HISTORY // 10_000):
        pump(home, [client.frame(wire.new_id(), "room.say", {"text": TEXT * 5}) for _ in range(10_000)])
    with client.join("asker") as asker:
        client.call(GetStatus())
        waits = []
        for _ in range(5):
            asking = threading.Thread(target=asker.client.call, args=[AskForHelp("hi", "unnamed")])
            asking.start()
            time.sleep(0.01)
            waits += timed(lambda: client.call(GetStatus()))()
            asking.join()
    yield (
        f"A room's status during `room_help` to an unnamed room, after {HISTORY:,} messages",
        median(waits),
        100,
    )


def console(home, owner):
    for number in range(100):
        with Client(home.path, room=f"room-{number}") as client:
            client.join("idle").close()
    busy = owner("room-0")
    listing = timed(lambda: busy.call(ListSessions(fresh=False, watching=True)))
    seconds = []
    for _ in range(50):
        busy.say(TEXT)
        seconds += listing()
    yield "The console's list of sessions after a commit in one of 100 rooms", median(seconds), 100
