"""100 MB of tool output, or an edit to a 6,000-line file, must not slow a cancel or fill the memory."""

import contextlib
import os
import re
import sys
import time
from pathlib import Path

import psutil
from bench import Row, daemon, pid_of

from cosd.protocol.client import Client
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import GetMember, Invite
from cosd.protocol.ops.work import ListWork
from cosd.system.process import tree

AGENT = str(Path(__file__).with_name("loud_agent.py"))
PATIENCE_SECONDS = 600
CANCELS_AFTER = (0.3, 0.7, 1.1, 1.5, 1.9)
CASES = {
    "deltas": "100 MB in 100,000 updates of one call",
    "calls": "100 MB in 1,000 calls",
    "frames": "100 MB in 8 frames",
    "frame": "100 MB in one frame",
    "edit": "An edit to a 6,000-line file",
}


def output(folder, closing):
    for way, label in CASES.items():
        (folder / way).mkdir()
        with (
            daemon(folder / way / "home") as home,
            Client(home.path, room=way, timeout=PATIENCE_SECONDS) as owner,
        ):
            agent = (sys.executable, AGENT, way)
            owner.call(Invite("loud", cwd=str(folder / way), env=dict(os.environ), acp=agent))
            owner.until(GetMember("loud"), lambda member: member.presence == "up", 60)
            before = peak_megabytes(home)
            seconds = whole_round(owner)
            heard, ended = zip(*(cancel(owner, after) for after in CANCELS_AFTER), strict=True)
            yield Row(f"{label}: until all is kept", seconds, "s", "the target", 30, most=1)
            yield Row(
                f"{label}: a cancel reaches the agent", max(heard) * 1000, "ms", "the target", 500, most=1
            )
            yield Row(
                f"{label}: the cancelled round ends", max(ended) * 1000, "ms", "the target", 2000, most=1
            )
            yield Row(
                f"{label}: peak memory", peak_megabytes(home), "MB", "before the round", before, most=2.5
            )


def whole_round(owner):
    def is_kept():
        (last,) = owner.call(ListWork(latest=True, limit=1)).items
        return last.status == "completed" and last.size > 90_000

    began = time.monotonic()
    (reply,) = owner.wait(owner.say("go").task, PATIENCE_SECONDS).replies
    assert reply.outcome == "done", reply
    assert tree.wait_until(is_kept, PATIENCE_SECONDS)
    return time.monotonic() - began


def cancel(owner, after):
    """Return the seconds until the agent has heard a cancel in mid-round, and until the round has ended."""
    task = owner.say("endless").task
    time.sleep(after)
    began = time.monotonic()
    owner.call(Cancel("loud"))
    (reply,) = owner.wait(task, PATIENCE_SECONDS).replies
    return float(reply.text) - began, time.monotonic() - began


def peak_megabytes(home):
    """Add up the highest resident memory so far of the daemon and its descendants, without the agent."""
    root = psutil.Process(pid_of(home))
    kilobytes = 0
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.Error, OSError):
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            kilobytes += int(peak[1]) if peak and AGENT not in process.cmdline() else 0
    return kilobytes * 1024 / 1e6
