"""One landing of many commits, which must end although the daemon is killed again and again.

It has a room and a repository of its own, so that the other landings need not queue behind it.
"""

import shlex
import signal
import time

from cosd.protocol.ops.fleet import GetLandings, GetWorktrees, Land
from cosd.system.process import tree

from .client import LONG_LANDING_ROOM
from .evidence import git, lines_of

ROOM, MEMBER = LONG_LANDING_ROOM, "finn"
BROKEN_EVERY = 50
"""One commit in so many fails the check, so that the landing has to fold commits together."""
KILL_EVERY = 50
"""Once the other faults have stopped, the daemon is still killed after every so many checks."""


class LongLanding:
    def __init__(self, stage, workload, commits):
        self._stage, self._home, self._workload = stage, stage.first, workload
        self._commits, self._ledger = commits, stage.ledgers / "long-landing-checks"

    def begin(self):
        check = f"echo $PPID >>{shlex.quote(str(self._ledger))}; test ! -e broken"
        self._workload.add_repository(ROOM, check, MEMBER)
        (view,) = self._home.call(ROOM, GetWorktrees())
        worktree = view.worktree
        self._home.owner.wait(self._home.owner.say(f"@{MEMBER} Tw-0 plain").task, self._stage.patience)
        git(worktree.path, "fast-import", "--quiet", stdin="".join(self._history(worktree.branch)))
        git(worktree.path, "reset", "--hard")
        # main moves on too, so every commit has to be rebased.
        git(self._workload.repositories[ROOM], "commit", "--allow-empty", "--message", "second")
        self._home.call(ROOM, Land(MEMBER))
        self._began, self._restarts_before = time.monotonic(), self._restarts()
        self._stage.reached("long landing began", ROOM, MEMBER)

    def _history(self, branch):
        """Yield the branch's commits in the format of `git fast-import`."""
        yield f"reset refs/heads/{branch}\nfrom refs/heads/main\n"
        for number in range(1, self._commits + 1):
            token = f"Tw-{number}"
            self._workload.note(kind="commit", token=token, room=ROOM)
            yield f"commit refs/heads/{branch}\ncommitter m <m@localhost> {number} +0000\n"
            yield f"data {len(token)}\n{token}\nM 644 inline {token}\ndata 0\n"
            is_broken = number % BROKEN_EVERY == 2 and number < self._commits
            yield "M 644 inline broken\ndata 0\n" if is_broken else "D broken\n"

    def finish(self):
        """Wait for the landing's end, for as long as it goes on to commits that it has not checked."""
        counts = self._stage.counts
        counts["long landing: checks among the other faults"] = killed_at = self._checks()
        while self._landing().open and (checks := self._checks()) < 2 * self._commits + self._restarts():
            if not tree.wait_until(lambda: self._has_moved_from(checks), self._stage.patience):
                break
            if self._checks() >= killed_at + KILL_EVERY:
                killed_at = self._checks()
                counts["kills of the daemon"] += self._home.end_daemon(signal.SIGKILL)
        counts["long landing: commits"] = self._commits
        counts["long landing: checks"] = self._checks()
        counts["long landing: restarts"] = self._restarts() - self._restarts_before
        counts["long landing: seconds"] = round(time.monotonic() - self._began)
        if (landing := self._landing()).state != "landed":
            detail = f"it is {landing.state} after {self._checks()} checks: {landing.text[-300:]}"
            self._stage.report("long-landing-did-not-land", detail)

    def _has_moved_from(self, checks):
        time.sleep(0.3)
        if self._home.owner.asks():  # A fault has blocked the landing, and the owner has it tried again.
            self._workload.settle()
        return self._checks() > checks or not self._landing().open

    def _landing(self):
        (landing,) = self._home.call(ROOM, GetLandings())
        return landing

    def _checks(self):
        return len(lines_of(self._ledger))

    def _restarts(self):
        return self._stage.counts["kills of the daemon"] + self._stage.counts["restarts"]
