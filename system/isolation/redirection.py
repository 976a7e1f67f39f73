"""This module finds paths into a repository's other checkouts, and points them into one worktree."""

import contextlib
import functools
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from cosd.protocol.errors import CosdError
from cosd.system.git.repository import git_folder, room_folder
from cosd.system.git.runner import Git

GIT_SECONDS = 20

_BUILD_FOLDER = re.compile(
    r"[._]?build|target|dist(-newstyle)?|out|obj|result|zig-out|\.stack-work|(bazel|cmake-build|build)-.*"
)


class CheckoutPath(NamedTuple):
    """A path, as the root of the checkout that holds it and the rest."""

    root: str
    relative: PurePath

    @property
    def path(self) -> Path:
        return Path(self.root, self.relative)

    @property
    def is_build_output(self) -> bool:
        """Say whether an untracked path probably holds what was built from the checkout's code."""
        parts = self.relative.parts
        return (
            parts[:1] == ("bin",)
            or self.relative.match("vendor/bin")
            or any(map(_BUILD_FOLDER.fullmatch, parts))
        )


class Redirection:
    def __init__(self, repository: str, folder: str, env: Mapping[str, str]) -> None:
        """`folder` is the worktree, which need not exist yet."""
        self.folder = Path(os.path.realpath(folder))
        self._env = env
        self._roots = {*checkouts_of(repository), str(self.folder)}
        self._tracked: dict[str, frozenset[str]] = {}

    def locate(self, path: str | Path) -> CheckoutPath | None:
        """Return where a path lies in another checkout, also if it gets there through a symbolic link."""
        if not os.path.isabs(path):
            return None
        for spelling in (os.path.normpath(path), os.path.realpath(path)):
            whole = PurePath(spelling)
            for above in (whole, *whole.parents):
                if (root := os.path.realpath(above)) in self._roots:
                    relative = whole.relative_to(above)
                    is_foreign = root != str(self.folder) and relative.parts[:1] not in (
                        (".git",),
                        (".cosd",),
                    )
                    return CheckoutPath(root, relative) if is_foreign else None
        return None

    def own(self, found: CheckoutPath) -> Path:
        """Return the same path in the worktree."""
        return self.folder / found.relative

    def is_in_home(self, found: CheckoutPath) -> bool:
        """Say whether the checkout is the user's home folder, whose untracked files include their tools."""
        return found.root == os.path.realpath(self._env.get("HOME", "/"))

    def files(self, root: str) -> frozenset[str]:
        """Return the files that a checkout tracks, or none if git cannot say."""
        if root not in self._tracked:
            self._tracked[root] = frozenset()
            with contextlib.suppress(CosdError):
                self._tracked[root] = frozenset(Git(root, self._env).within(GIT_SECONDS).names("ls-files"))
        return self._tracked[root]

    def is_untracked(self, found: CheckoutPath) -> bool:
        """Say whether a path exists in its checkout, but would not be in a fresh one."""
        if not (found.relative.parts and found.path.exists() and (files := self.files(found.root))):
            return False
        if any(str(each) in files for each in (found.relative, *found.relative.parents)):
            return False  # A submodule is listed as one file.
        below = f"{found.relative}/"
        return not (found.path.is_dir() and any(name.startswith(below) for name in files))

    def entries_leading_away(self, folder: Path) -> dict[str, CheckoutPath]:
        """Return the entries of a folder that are other checkouts, or links into them."""
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            real = os.path.realpath(folder)
            targets = {
                entry.name: os.path.realpath(entry.path)
                for entry in entries
                if entry.is_symlink() or os.path.join(real, entry.name) in self._roots
            }
            roots = tuple(f"{root}/" for root in self._roots)
            near = {name: self.locate(path) for name, path in targets.items() if f"{path}/".startswith(roots)}
            return {name: found for name, found in near.items() if found}
        return {}

    def in_text(self, text: str, change: Callable[[str], str] | None = None) -> str:
        """Change each absolute path in a text, such as a list of options. By default, each is redirected."""
        return self._paths.sub(lambda match: match[1] + (change or self.path)(match[2]), text)

    def all_in(self, text: str) -> list[str]:
        """Return the absolute paths in a text."""
        return [match[2] for match in self._paths.finditer(text)]

    def path(self, path: str) -> str:
        """Return the same path in the worktree, or the path itself if it is in no other checkout."""
        found = self.locate(path)
        return f"{self.own(found)}{'/' * path.endswith('/')}" if found else path

    @functools.cached_property
    def _paths(self) -> re.Pattern[str]:
        """The roots are spelled out, since they may contain the characters that end any other path."""
        roots = "|".join(map(re.escape, sorted(self._roots, key=len, reverse=True)))
        return re.compile(rf"""((?:^|[\s:;,='"(\[@]|-[ILF])/*)((?:{roots}|/(?!/))[^\s:;,'")\]]*)""")


def checkouts_of(repository: str) -> list[str]:
    """Return the roots of a repository's main checkout and of all its linked worktrees, given any of them."""
    roots = [repository, room_folder(repository)]
    for pointer in (each for root in set(roots) for each in git_folder(root).glob("worktrees/*/gitdir")):
        with contextlib.suppress(OSError):
            roots.append(os.path.dirname(pointer.parent / os.fsdecode(pointer.read_bytes().strip())))
    return [os.path.realpath(root) for root in roots]
