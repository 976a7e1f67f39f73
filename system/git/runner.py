"""This module runs git so that none of the repository's hooks run, and nothing prompts for input.

git still starts the owner's filters, merge drivers and signing program, any of which may hang. So each call
is a job, which has a time limit and can be cancelled.
"""

import contextlib
import copy
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.system.process import jobs, locks

SECONDS = 600

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "core.quotePath": "false",
    "color.ui": "false",
    "gc.auto": "0",
    "log.showSignature": "false",
    "maintenance.auto": "false",
    "rebase.updateRefs": "false",
    "rerere.enabled": "false",
    "submodule.recurse": "false",
}
_OF_ANOTHER_CHECKOUT = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_OF_A_TERMINAL = ("GPG_TTY",)
"""With this, gpg would ask for a passphrase on the terminal from which a member was once invited."""


class Git:
    """This runs git in the root of one checkout.

    If that is damaged, git never falls back on an outer repository.
    """

    def __init__(self, folder: str, env: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        left_out = (*_OF_ANOTHER_CHECKOUT, *_OF_A_TERMINAL)
        self._env = {name: value for name, value in (env or os.environ).items() if name not in left_out}
        self._holding: tuple[int, ...] = ()
        self._deadline: float | None = None
        self._check: Callable[[], None] = jobs.go_on

    def at(self, folder: str | None = None, **env: str) -> "Git":
        """Return a copy that runs in another folder, or with more environment variables."""
        other = copy.copy(self)
        other.folder = folder or self.folder
        other._env = self._env | env
        return other

    def within(self, seconds: float) -> "Git":
        """Return a copy whose calls must all have ended this many seconds from now."""
        other = self.at()
        other._deadline = time.monotonic() + seconds
        return other

    def cancelled_by(self, check: Callable[[], None]) -> "Git":
        """Return a copy that calls `check` before and during each call, and ends git if `check` raises."""
        other = self.at()
        other._check = check
        return other

    @contextlib.contextmanager
    def locked(self, path: Path) -> Iterator["Git"]:
        """Wait for a lock, with the time limit and the cancelling of a call.

        This yields a copy whose calls keep the lock held until they have ended, even if this process dies.
        """
        seconds = self._seconds_left()
        deadline = time.monotonic() + seconds

        def check() -> None:
            self._check()
            if time.monotonic() > deadline:
                raise CosdError(
                    Code.FAILED,
                    f"Another process has held {path} for over {seconds:.0f} s. `lsof` names that process.",
                )

        with locks.holding(path, check) as lock:
            other = self.at()
            other._holding = (*self._holding, lock)
            yield other

    def __call__(self, *arguments: str, stdin: str = "") -> str:
        """Return git's output without its last newline, or raise CosdError if git fails."""
        ran = self.run(*arguments, stdin=stdin)
        if ran.returncode:
            raise self.failure(ran)
        return text(ran.stdout).removesuffix("\n")

    def run(
        self, *arguments: str, stdin: str = "", limit: int | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        """Run git to its end, or until it has written more than `limit` bytes."""
        seconds = self._seconds_left()
        settings = [part for name, value in _SETTINGS.items() for part in ("-c", f"{name}={value}")]
        quiet = {"GIT_EDITOR": "true", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0"}
        try:
            with jobs.start(
                ["git", *settings, *arguments],
                seconds,
                cwd=self.folder,
                env=self._env | quiet | {"GIT_CEILING_DIRECTORIES": os.path.dirname(self.folder)},
                check=self._check,
                holding=self._holding,
            ) as job:
                ran = job.finish(stdin.encode(), limit)
        except subprocess.TimeoutExpired:
            raise CosdError(
                Code.FAILED,
                f"git {arguments[0]} took over {seconds:.0f} s in {self.folder}, and was ended. Check "
                "whether a filter or the signing program waits for a password.",
            ) from None
        except OSError as error:
            advice = "Install git." if os.path.isdir(self.folder) else "That folder is gone."
            raise CosdError(
                Code.FAILED, f"git cannot run in {self.folder}: {error.strerror}. {advice}"
            ) from None
        return subprocess.CompletedProcess(arguments, ran.returncode, ran.stdout, ran.stderr)

    def _seconds_left(self) -> float:
        return SECONDS if self._deadline is None else max(self._deadline - time.monotonic(), 0)

    def failure(self, ran: subprocess.CompletedProcess[bytes]) -> CosdError:
        output = text(ran.stderr or ran.stdout).strip()[-1500:]
        return CosdError(Code.FAILED, f"git {ran.args[0]} failed in {self.folder}: {output}")

    def passes(self, *arguments: str) -> bool:
        return self.run(*arguments).returncode == 0

    def names(self, verb: str, *arguments: str) -> tuple[str, ...]:
        """Run a command with `-z`, and return the entries of its output."""
        return tuple(filter(None, self(verb, "-z", *arguments).split("\0")))

    def commit_of(self, ref: str) -> str:
        """Return a ref's commit, or "".

        Give a branch as `head(name)`, so that no tag or option is taken for it.
        """
        return text(self.run("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}").stdout).strip()

    def has(self, commit: str, *, within: str) -> bool:
        """Return whether `commit` is `within` or one of its ancestors."""
        return bool(commit) and self.passes("merge-base", "--is-ancestor", commit, within)

    def branch(self) -> str:
        """Return the branch that is checked out, or an empty string if HEAD is detached."""
        return text(self.run("symbolic-ref", "--quiet", "HEAD").stdout).strip().removeprefix(head(""))

    def checkout_of(self, branch: str) -> str:
        """Return the folder in which a branch is checked out, or an empty string.

        git's own answer is wrong for a checkout whose .git folder lies elsewhere.
        """
        if self.branch() == branch and os.path.isfile(os.path.join(self.folder, ".git")):
            return self.folder
        return self("for-each-ref", "--format=%(worktreepath)", head(branch))

    def is_set(self, setting: str) -> bool:
        return self.run("config", "--bool", setting).stdout.strip() == b"true"

    def uncommitted(self) -> tuple[str, ...]:
        entries = self.names(
            "status", "--porcelain", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"
        )
        return tuple(entry[3:] for entry in entries)

    def own_path(self, name: str) -> str:
        """Return the path of a file that git keeps for this checkout alone."""
        return os.path.join(self("rev-parse", "--absolute-git-dir"), name)


def head(branch: str) -> str:
    return f"refs/heads/{branch}"


def text(output: bytes) -> str:
    return output.decode(errors="replace")
