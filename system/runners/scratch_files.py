"""This module deletes what earlier checks left in the scratch checkout, and finds what a check changes."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cosd.system.git import gitlinks
from cosd.system.git.runner import Git
from cosd.system.isolation import venv_links

_KEPT = (
    "node_modules", "bower_components", ".pnpm-store", ".yarn/cache", "vendor/bundle", "Pods", ".terraform",
    ".cache", ".ccache", ".gradle", ".mypy_cache", ".next/cache", ".pytest_cache", ".ruff_cache",
)  # fmt: skip
"""These folders hold installed packages, or caches that their tools keep up to date."""

_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "composer/installed.json")
"""A folder that has one of these is a cache, a Python environment or Composer's packages."""


def clean(git: Git) -> None:
    """Delete the untracked and ignored files, also in submodules, except installed packages and caches."""
    for checkout in gitlinks.with_submodules(git):
        checkout("clean", "--quiet", "--force", "--force", "-d")
        ran = checkout.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        if ran.returncode:
            raise checkout.failure(ran)
        kept: list[Path] = []
        for name in sorted(filter(None, ran.stdout.split(b"\0"))):
            path = Path(checkout.folder, os.fsdecode(name))
            if not (kept and path.is_relative_to(kept[-1])) and not _delete(path):
                kept.append(path)


def _delete(path: Path) -> bool:
    """Delete a file, or all of a folder that is not to be kept. Return whether the path is gone."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return True
    is_marked = any(os.path.exists(path / mark) for mark in _MARKS) and not venv_links.is_linked(path)
    if is_marked or any(map(path.match, _KEPT)):
        return False
    path.chmod(0o700)  # Some builds leave read-only folders.
    remaining = [each for each in list(path.iterdir()) if not _delete(each)]
    if not remaining:
        path.rmdir()
    return not remaining


@contextlib.contextmanager
def noting_changes(git: Git) -> Iterator[list[str]]:
    """Yield a list, which is filled on leaving with the tracked files that have changed meanwhile.

    Files are compared as git would commit them, so a line ending that git converts is no change.
    """
    changed: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        before = []
        for number, checkout in enumerate(gitlinks.with_submodules(git)):
            # With a copy of the index, it does not matter what the check stages or commits.
            index = shutil.copy2(checkout.own_path("index"), f"{folder}/{number}")
            copied = checkout.at(GIT_INDEX_FILE=index)
            before.append((copied, _tree(copied)))
        yield changed
        for copied, tree in before:
            inside = Path(copied.folder).relative_to(git.folder)
            changed += [str(inside / name) for name in _changed_since(copied, tree)]


def _tree(git: Git) -> str:
    """Return the tree of the tracked files as they are on disk."""
    options = ("-c", "core.splitIndex=false", "-c", "core.safecrlf=false")
    git(*options, "add", "--update")
    return git(*options, "write-tree")


def _changed_since(git: Git, tree: str) -> Iterator[str]:
    words = git.names("diff-tree", "-r", "--no-renames", "--no-abbrev", tree, _tree(git), "--")
    for change, name in zip(words[::2], words[1::2], strict=True):
        old_mode, new_mode, old_blob, *_ = change.removeprefix(":").split()
        # A file that was committed before its filter was set up differs as soon as git reads it again.
        is_file = old_mode == new_mode and os.path.isfile(os.path.join(git.folder, name))
        if not (is_file and git("hash-object", "--no-filters", "--", name) == old_blob):
            yield name
