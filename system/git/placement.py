"""This module chooses a new worktree's folder, branch name and port."""

import contextlib
import itertools
import os
import random
import re
import socket
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.internal import PlaceWorktree
from cosd.protocol.values import Worktree
from cosd.system.home import Home

from .repository import checkout_root, git_folder, is_bare, is_members_worktree, room_folder
from .runner import Git, head, text

PORTS = range(20_000, 30_000)
"""These lie below the ephemeral ports that operating systems hand out by themselves."""
_EXCLUDED = b"/.cosd/"


def choose(home: Home, op: PlaceWorktree, env: Mapping[str, str] | None = None) -> Worktree:
    """Reserve a folder and a port, and pick a free branch name.

    The member's bridge makes the worktree itself. `env` is the environment of the shell that invited.
    """
    root = os.path.realpath(op.cwd) if is_bare(op.cwd) else checkout_root(op.cwd)
    if root is None:
        raise CosdError(
            Code.INVALID, f"{op.cwd} is in no git repository, so it can have no worktree. Use --no-worktree."
        )
    is_apart = is_bare(root) and Path(root).name not in (".git", ".bare")
    git = Git(root if is_apart else room_folder(root), env)
    base = op.base or git.at(root).branch()
    _check_base(git, base, is_checked_out=not op.base)
    taken = git("for-each-ref", "--format=%(refname:lstrip=2)", head("")).casefold().split("\n")
    if op.branch is not None:
        _check_branch(git, op.branch, taken)
    prefix = "cosd-" if "cosd" in taken else "cosd/"
    stem = prefix + _slug(op.name)
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    branch = op.branch or next(name for name in names if _is_free(name, taken))
    try:
        # No folder is used twice, so that a removed member's record never points at another's work.
        path = cosd_folder(git.folder) / "worktrees" / f"{_slug(op.name)}-{os.urandom(3).hex()}"
        path.mkdir(parents=True)
        origin = "" if root == git.folder or is_members_worktree(root) else root
        return Worktree(git.folder, str(path), branch, base, port_for(home, str(path)), origin=origin)
    except OSError as error:
        raise CosdError(Code.FAILED, f"No worktree can be made in {git.folder}: {error}.") from None


def cosd_folder(repository: str) -> Path:
    """Make and return `.cosd`, and see to it that git ignores that folder.

    It is inside the repository, so an agent's trust in that covers the worktrees. `git clean -x` and
    `git stash --all` remove the folder's own ignore file, so git's list of excluded files names it too.
    """
    folder = Path(repository, ".cosd")
    if folder.is_symlink():
        raise CosdError(Code.CONFLICT, f"{folder} is a link, and cosd keeps worktrees there. Move it aside.")
    is_new = not folder.exists()
    folder.mkdir(exist_ok=True)
    _exclude(git_folder(repository) / "info" / "exclude")
    ignore = folder / ".gitignore"
    # A needless new ignore file would be in the way of `git stash pop`.
    if not ignore.exists() and (is_new or not Git(repository).passes("check-ignore", "--quiet", ".cosd")):
        ignore.write_text("*\n")
    return folder


def _exclude(file: Path) -> None:
    with contextlib.suppress(OSError):  # The folder's own ignore file then has to do.
        file.parent.mkdir(exist_ok=True)
        known = file.read_bytes() if file.exists() else b""
        if _EXCLUDED not in known.splitlines():
            with file.open("ab") as out:
                out.write((b"\n" if known[-1:] not in (b"", b"\n") else b"") + _EXCLUDED + b"\n")


def port_for(home: Home, path: str) -> int:
    """Return a folder's port. A link in the home reserves it for as long as the folder exists."""
    ports = home.path / "ports"
    ports.mkdir(exist_ok=True)
    for link in ports.iterdir():
        with contextlib.suppress(OSError):
            if os.readlink(link) == path:
                return int(link.name)
            if not link.exists():
                link.unlink()
    for port in random.sample(PORTS, 200):
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            (ports / str(port)).symlink_to(path)
            return port
    raise CosdError(
        Code.FAILED, f"No port from {PORTS.start} to {PORTS.stop - 1} could be reserved in {ports}."
    )


def variables(port: int, repository: str) -> dict[str, str]:
    return {"PORT": str(port), "COSD_PORT": str(port), "COSD_REPOSITORY": repository}


def _check_base(git: Git, base: str, *, is_checked_out: bool) -> None:
    purpose = "so that a worktree has something to start from and land on."
    if not base:
        raise CosdError(Code.CONFLICT, f"HEAD is detached. Check out a branch, {purpose}")
    if git.commit_of(head(base)):
        return
    ran = git.run("rev-parse", "--verify", "--quiet", head(base))
    if not ran.returncode:  # The branch is there, but git cannot read its commit.
        git("log", "--max-count=1", head(base), "--")
    if head(base) in text(ran.stderr):
        raise git.failure(ran)
    if is_checked_out:
        raise CosdError(Code.CONFLICT, f"The branch {base} has no commit yet. Make one, {purpose}")
    raise CosdError(
        Code.CONFLICT,
        f"The base branch {base} is gone. The owner can choose another with `cos worktree base NAME BRANCH`.",
    )


def _check_branch(git: Git, branch: str, taken: list[str]) -> None:
    is_odd = (
        branch.startswith("-")
        or branch in ("HEAD", "@")
        or len(branch.encode()) > 200
        or not branch.isprintable()
    )
    if is_odd or not git.passes("check-ref-format", head(branch)):
        raise CosdError(
            Code.INVALID,
            f"git takes no branch called {branch[:80]!r}. "
            "Leave out spaces, a leading dash, `..` and ~^:?*[\\.",
        )
    if not _is_free(branch, taken):
        raise CosdError(Code.CONFLICT, f"A branch is in the way of {branch!r}. Choose a new name.")


def _is_free(branch: str, taken: list[str]) -> bool:
    """A branch `a` is also in the way of `a/b`, and the reverse, since git stores refs as paths."""
    wanted = f"{branch.casefold()}/"
    return not any(wanted.startswith(f"{each}/") or f"{each}/".startswith(wanted) for each in taken)


def _slug(name: str) -> str:
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" or c == "_" else "-" for c in name[:40])
    return re.sub("-+", "-", kept).strip("-") or "member"
