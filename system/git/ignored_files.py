"""This module copies the ignored files that a setting lists, such as `.env`, into a new checkout."""

import os
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from cosd.protocol.errors import Code, CosdError

from .repository import is_members_worktree
from .runner import Git, text


def copy_in(
    repository: str,
    folder: str,
    patterns: str,
    env: Mapping[str, str] | None = None,
    *,
    origin: str = "",
    overwrite: bool = True,
) -> tuple[str, ...]:
    """Copy the owner's ignored files that match into a checkout, and return them.

    A file that the checkout does not ignore is left out, since the next `git add` would commit it.
    """
    wanted = parse(patterns)
    if not wanted:
        return ()
    git = Git(folder, env)
    found: dict[str, Path] = {}
    for checkout in reversed(owners_checkouts(git.at(repository), origin)):
        found |= {name: Path(checkout, name) for name in matching(git.at(checkout), wanted)}
    root = Path(folder).resolve()
    inside = [name for name in found if (root / name).parent.resolve() == (root / name).parent]
    asked = git.run("check-ignore", "-z", "--stdin", stdin="".join(f"./{name}\0" for name in inside))
    if asked.returncode > 1:
        raise git.failure(asked)
    names = tuple(sorted(name.removeprefix("./") for name in text(asked.stdout).split("\0") if name))
    for name in names:
        if overwrite or not os.path.lexists(root / name):
            _copy(found[name], root / name)
    return names


def parse(patterns: str) -> list[str]:
    """Split the setting `worktree_files` into its patterns, or refuse it."""
    try:
        words = shlex.split(patterns)
    except ValueError as error:
        raise CosdError(
            Code.INVALID, f"worktree_files cannot be split: {error}. Check its quotes with `cos set`."
        ) from None
    paths = [PurePosixPath(word) for word in words]
    for path in paths:
        if path.is_absolute() or ".." in path.parts:
            raise CosdError(
                Code.INVALID,
                f"worktree_files names {str(path)!r}. Give paths from the repository's root, "
                "as in `cos set worktree_files '.env certs/*'`.",
            )
    return [str(path) for path in paths]


def matching(git: Git, patterns: list[str]) -> list[str]:
    """Return a checkout's ignored files that match a pattern, or lie in a folder that does."""
    specs = [f":(glob){pattern}{below}" for pattern in patterns for below in ("", "/**")]
    names = git.names("ls-files", "--others", "--ignored", "--exclude-standard", "--", *specs)
    return [name for name in names if not (name.startswith(".cosd/") or name.endswith("/"))]


def owners_checkouts(main: Git, origin: str = "") -> list[str]:
    """Return the checkouts that hold the owner's own files, starting with `origin`, from which it invited.

    A bare repository has no files, so its linked worktrees take its place.
    """
    folders = [main.folder]
    if main("rev-parse", "--is-inside-work-tree") != "true":
        default = main.branch()
        checkouts = sorted(main.checkouts(), key=lambda checkout: checkout[1] != default)
        folders = [each for each, branch in checkouts if branch and not is_members_worktree(each)]
    return [
        each
        for each in dict.fromkeys([origin, *folders])
        if each and os.path.lexists(os.path.join(each, ".git"))
    ]


def _copy(source: Path, target: Path) -> None:
    """A link to a file is copied as that file, since a relative link might lead nowhere from here."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copy2(source, target, follow_symlinks=source.is_file())
    except OSError as error:
        raise CosdError(
            Code.FAILED,
            f"{source} cannot be copied to {target}: {error.strerror}. "
            "Mend that, or leave the file out of worktree_files.",
        ) from None
