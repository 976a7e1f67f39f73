"""This module runs git so that none of the repository's hooks run, and nothing prompts for input.

git still starts the owner's filters, merge drivers and signing program, any of which may hang. So each call
is a job, which has a time limit and can be cancelled.
"""

import contextlib
import copy
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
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

_RUN_NO_HOOK = frozenset(
    {
        "cat-file", "check-attr", "check-ignore", "check-ref-format", "config", "diff", "diff-tree",
        "for-each-ref", "hash-object", "log", "ls-files", "ls-tree", "merge-base", "merge-file", "rev-list",
        "rev-parse", "show", "status", "symbolic-ref", "var",
    }
)  # fmt: skip
"""As cosd calls them, these commands write no ref and no index of a checkout, so they start no hook."""
_HOOK_EVENTS = ("post-checkout", "post-index-change", "post-merge", "reference-transaction")
"""git may start these in a submodule, whose own settings cosd does not read."""

_FALSE = "COSD_FALSE"
"""`--config-env` reads this variable. Unlike `-c`, that option takes a name that has an equals sign."""

_NEXT_STEPS = {
    r"dubious ownership|unsafe repository": "If you trust that folder, run that command, and try again.",
    r": (command )?not found|cannot run .*: No such file": (
        "git needs a program that is not on its PATH. Install it, or run `cos update NAME --env` in a shell "
        "that has it."
    ),
    r"git-crypt": "Run `git-crypt unlock` in the owner's checkout, and try again.",
    r"filter lfs failed": "Run `git lfs fetch` in your checkout, and try again.",
    r"\.lock': File exists": "If no other git is running there, delete that lock file, and try again.",
    r"No space left|quota exceeded": "Free some disk space, and try again.",
    r"not a git repository": (
        "Run `git worktree repair` in your checkout. If git has forgotten a member's worktree, move that "
        "folder aside, and cosd makes it again from its branch."
    ),
    r"bad config|bad \w+ config": "Correct that setting of git's, and try again.",
    r"corrupt|bad object|is empty|broken ref|No such ref: HEAD": (
        "The repository is damaged. `git fsck` says where."
    ),
    r"": "Mend what git names, and try again.",
}
"""The first pattern that is found in git's error gives the next step."""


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
        settings = [part for name, value in _SETTINGS.items() for part in ("-c", f"{name}={value}")]
        if _verb(arguments) not in _RUN_NO_HOOK:
            settings += self._without_configured_hooks()
        seconds = self._seconds_left()
        quiet = {"GIT_EDITOR": "true", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", _FALSE: "false"}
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
                f"git {_verb(arguments)} took over {seconds:.0f} s in {self.folder}, and was ended. Check "
                "whether a filter or the signing program waits for a password.",
            ) from None
        except OSError as error:
            advice = "Install git." if os.path.isdir(self.folder) else "That folder is gone."
            raise CosdError(
                Code.FAILED, f"git cannot run in {self.folder}: {error.strerror}. {advice}"
            ) from None
        return subprocess.CompletedProcess(arguments, ran.returncode, ran.stdout, ran.stderr)

    def _without_configured_hooks(self) -> list[str]:
        """Return the options that turn off the hooks in git's settings, which `core.hooksPath` leaves on.

        git 2.54 has such hooks, and can only turn them off by name. Later versions can also do so by event.
        """
        keys = text(self.run("config", "-z", "--name-only", "--get-regexp", r"^hook\..*\.event$").stdout)
        names = dict.fromkeys(key.removesuffix(".event") for key in keys.split("\0") if key)
        by_event = [part for event in _HOOK_EVENTS for part in ("-c", f"hook.{event}.enabled=false")]
        return [*by_event, *(f"--config-env={name}.enabled={_FALSE}" for name in names)]

    def _seconds_left(self) -> float:
        return SECONDS if self._deadline is None else max(self._deadline - time.monotonic(), 0)

    def failure(self, ran: subprocess.CompletedProcess[bytes]) -> CosdError:
        output = text(ran.stderr or ran.stdout).strip()[-1500:]
        step = next(step for pattern, step in _NEXT_STEPS.items() if re.search(pattern, output))
        return CosdError(Code.FAILED, f"git {_verb(ran.args)} failed in {self.folder}: {output}\n{step}")

    def answer(self, *arguments: str) -> str:
        """Run a command whose status 1 means that there is no answer, and return the answer or ""."""
        ran = self.run(*arguments)
        if ran.returncode not in (0, 1):
            raise self.failure(ran)
        return text(ran.stdout).strip()

    def passes(self, *arguments: str) -> bool:
        return self.run(*arguments).returncode == 0

    def names(self, verb: str, *arguments: str) -> tuple[str, ...]:
        """Run a command with `-z`, and return the entries of its output."""
        return tuple(filter(None, self(verb, "-z", *arguments).split("\0")))

    def commit_of(self, ref: str) -> str:
        """Return a ref's commit, or "".

        Give a branch as `head(name)`, so that no tag or option is taken for it.
        """
        return self.answer("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")

    def has(self, commit: str, *, within: str) -> bool:
        """Return whether `commit` is `within` or one of its ancestors."""
        return bool(commit) and self.passes("merge-base", "--is-ancestor", commit, within)

    def branch(self) -> str:
        """Return the branch that is checked out, or an empty string if HEAD is detached."""
        return self.answer("symbolic-ref", "--quiet", "HEAD").removeprefix(head(""))

    def checkouts(self) -> list[tuple[str, str]]:
        """Return the folder of each checkout with its branch, which is empty if HEAD is detached.

        A bare repository is no checkout. If a checkout's .git folder lies elsewhere, git names that folder.
        """
        found = []
        for number, entry in enumerate(self("worktree", "list", "--porcelain").strip().split("\n\n")):
            facts = {key: value for key, _, value in (line.partition(" ") for line in entry.split("\n"))}
            if "bare" not in facts:
                is_here = not number and self._is_main_checkout()
                branch = facts.get("branch", "").removeprefix(head(""))
                found.append((self.folder if is_here else facts["worktree"], branch))
        return found

    def _is_main_checkout(self) -> bool:
        own, common = self("rev-parse", "--git-dir", "--git-common-dir").split("\n")[-2:]
        return own == common

    def checkout_of(self, branch: str) -> str:
        """Return the folder in which a branch is checked out, or an empty string."""
        return next((folder for folder, name in self.checkouts() if name == branch), "")

    def is_set(self, setting: str) -> bool:
        return self.run("config", "--bool", setting).stdout.strip() == b"true"

    def status(self) -> dict[str, str]:
        """Return each uncommitted path with git's two letters for its state in the index and on disk."""
        entries = self.names(
            "status", "--porcelain", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"
        )
        return {entry[3:]: entry[:2] for entry in entries}

    def uncommitted(self) -> tuple[str, ...]:
        return tuple(self.status())

    def common_folder(self) -> Path:
        """Return the folder in which git keeps what all of the repository's checkouts share."""
        return Path(self.folder, self("rev-parse", "--git-common-dir")).resolve()

    def own_path(self, name: str) -> str:
        """Return the path of a file that git keeps for this checkout alone."""
        return os.path.join(self("rev-parse", "--absolute-git-dir"), name)


def _verb(arguments: Sequence[str]) -> str:
    """Return git's command, which may follow settings."""
    return next(each for each in arguments if not each.startswith("-") and "=" not in each)


def head(branch: str) -> str:
    return f"refs/heads/{branch}"


def text(output: bytes) -> str:
    return output.decode(errors="replace")
