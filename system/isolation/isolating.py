"""This module prepares the environment for a member, a set-up command or a check in a worktree."""

import filecmp
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from cosd.protocol.values import Worktree
from cosd.system.git.repository import checkout_root, room_folder
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import locks

from . import (
    generated,
    node_packages,
    python_installs,
    python_overlay,
    search_path,
    setup_commands,
    variables,
)
from .python_installs import is_venv
from .redirection import Redirection

_SEARCHED_IN_PARENTS = {
    "node_modules": "Node",
    ".venv": "uv",
    "conftest.py": "pytest",
    ".envrc": "direnv",
    "Gemfile": "Bundler",
    ".cargo": "Cargo",
}


class Isolation(Struct):
    env: dict[str, str]
    caveats: list[str] = []
    """These sentences say how a program may still run other code than the worktree's, and what mends that."""
    advice: list[str] = []
    """These sentences name the set-up command that would supply what a failed check may have lacked."""
    for_member: list[str] = []
    """A member should know these things about its worktree, besides the caveats."""


def isolate(home: Home, tree: Worktree, env: Mapping[str, str], command: str = "") -> Isolation:
    """Return the environment for a worktree, and make the files that it needs. This is safe to repeat.

    `command` is the set-up command or check that is about to run, if any. Call this again after the set-up
    command, since what that installs in the worktree takes the place of the owner's packages.
    """
    folder = generated.prepare(home, tree.path)
    with locks.holding(folder / "lock"):
        if _record(folder).read() != tree:
            _record(folder).write(tree)
        return _Isolator(tree, _as_invited(home, env), command, folder).run()


def worktree_at(home: Home, cwd: str) -> Worktree | None:
    """Return the member's worktree that holds a folder, or None if the folder is the owner's own."""
    if not (root := checkout_root(cwd)):
        return None
    if recorded := _record(generated.folder_for(home, root)).read():
        return recorded
    # A bridge of an earlier release has left no record.
    return Worktree(room_folder(root), root, "", "", 0) if Path(root).match(".cosd/worktrees/*") else None


def _record(folder: Path) -> JsonFile[Worktree]:
    return JsonFile(folder / "worktree.json", Worktree)


def _as_invited(home: Home, env: Mapping[str, str]) -> dict[str, str]:
    """Take out what was generated for another worktree, whose member has invited this one."""
    root = str(generated.root(home))
    overlay = re.compile(rf"{re.escape(root)}/[^/]+/python/[^/:]+")

    def restored(value: str) -> str:
        value = overlay.sub(lambda match: os.path.realpath(f"{match[0]}/{python_overlay.ORIGIN}"), value)
        return os.pathsep.join(each for each in value.split(os.pathsep) if not each.startswith(root))

    return {name: restored(value) for name, value in env.items() if root not in value or restored(value)}


class _Isolator:
    def __init__(self, tree: Worktree, env: dict[str, str], command: str, folder: Path) -> None:
        self._tree = tree
        self._env = env
        self._command = command
        self._folder = folder
        self._paths = Redirection(tree.repository, tree.path, env)
        self._root = self._paths.folder
        self._owner = Path(tree.origin if os.path.isdir(tree.origin) else tree.repository)
        self._result = Isolation({})

    def run(self) -> Isolation:
        result, paths = self._result, self._paths
        self._copy_node_packages()  # A variable may name a file in the copy.
        result.env = variables.redirected(self._env, paths, self._folder)
        overlays = self._make_overlays()
        result.env["PATH"] = search_path.build(self._env, paths, overlays, self._folder)
        result.caveats += [*search_path.gaps(self._env, paths), *variables.gaps(self._env, paths)]
        self._advise_on_python(has_overlay=bool(overlays))
        self._note_parent_folders()
        return result

    def _make_overlays(self) -> dict[str, Path]:
        env, paths, setup = dict(self._env), self._paths, self._tree.setup
        above = [parent / ".venv" for parent in self._root.parents if is_venv(parent / ".venv")]
        if above and "uv pip" in setup:  # uv would install into the nearest one, active or not.
            env.setdefault("VIRTUAL_ENV", str(above[0]))
        overlays = {}
        for entry, install in python_installs.in_use(env, paths, setup).items():
            overlays[entry] = overlay = python_overlay.make(install, paths, self._folder)
            if install.is_venv:
                self._point_at_overlay(Path(install.prefix), overlay)
                self._note_named_venv(install.prefix)
            else:  # Its scripts may be found before its interpreter, as in ~/.local/bin.
                overlays |= dict.fromkeys(install.scripts, overlay)
            if not setup_commands.INSTALLS_PYTHON.search(setup):
                self._result.caveats += python_installs.gaps(install, paths)
        if overlays:
            active = os.path.join(env.get("VIRTUAL_ENV", ""), "bin")
            entry = active if active in overlays else next(iter(overlays))
            self._activate(search_path.own_venv(Path(entry).parent, paths), overlays[entry])
        return overlays

    def _point_at_overlay(self, venv: Path, overlay: Path) -> None:
        """Change the variables that name a virtual environment or one of its programs, as UV_PYTHON may."""
        for name, value in self._env.items():
            is_named = Path(value) == venv or Path(value).parent == venv / "bin"
            is_redirected = name == "UV_PROJECT_ENVIRONMENT" and self._paths.locate(value)
            if is_named and name in self._result.env and not is_redirected:
                self._result.env[name] = str(overlay / Path(value).relative_to(venv))

    def _activate(self, own: Path, overlay: Path) -> None:
        env = self._result.env
        if is_venv(own):
            env["VIRTUAL_ENV"] = str(own)
        elif setup_commands.MAKES_VENV.search(self._command):  # An installer must find the new one by itself.
            env.pop("VIRTUAL_ENV", None)
        else:
            env["VIRTUAL_ENV"] = str(overlay)

    def _note_named_venv(self, venv: str) -> None:
        if f"{venv}/bin/" in self._command and python_installs.venv_leads_away(Path(venv), self._paths):
            self._result.caveats.append(
                f"The command names {venv}/bin, whose programs may run another checkout's code. Name them "
                "without their folder."
            )

    def _advise_on_python(self, *, has_overlay: bool) -> None:
        if is_venv(self._root / ".venv") or setup_commands.INSTALLS_PYTHON.search(self._tree.setup):
            return
        mend = setup_commands.advice(setup_commands.for_python(self._root))
        is_python = any((self._root / name).exists() for name in setup_commands.PYTHON_MANIFESTS)
        if is_python or is_venv(self._owner / ".venv"):
            self._result.advice.append(
                f"The checkout has no virtual environment of its own. If a package, a program or a built "
                f"file is missing, the room needs {mend}."
            )
        if has_overlay and (names := self._differing(Path(), setup_commands.PYTHON_MANIFESTS)):
            self._result.caveats.append(
                f"The Python packages are those of the inviting shell, although {names} is not as in "
                f"{self._owner}. To install this checkout's own, the room needs {mend}."
            )

    def _copy_node_packages(self) -> None:
        result = self._result
        installs = any(map(setup_commands.INSTALLS_NODE.search, (self._tree.setup, self._command)))
        projects = node_packages.projects(str(self._owner), self._paths)
        mend = setup_commands.advice(setup_commands.for_node(self._root))
        try:
            for project in projects:
                if setup_commands.INSTALLS_NODE.search(self._command):
                    node_packages.discard(self._root / project)
                elif not installs:
                    node_packages.copy(self._owner / project, self._root / project, self._paths)
        except OSError as error:
            result.caveats.append(f"node_modules could not be copied: {error}. The room needs {mend}.")
        copied = [project for project in projects if node_packages.is_copied(self._root / project)]
        if not installs and (copied or (self._root / "package.json").exists()):
            result.advice.append(
                f"No packages were installed for this checkout. If a package, a program or a built file is "
                f"missing, the room needs {mend}."
            )
        if copied:
            result.for_member.append(
                f"Your node_modules is a copy of that in {self._owner}, whose workspace packages are "
                "yours. Its files may be hard links, so do not edit them in place."
            )
        differing = (self._differing(Path(project), setup_commands.NODE_MANIFESTS) for project in copied)
        if names := next(filter(None, differing), ""):
            result.caveats.append(
                f"node_modules is a copy of that in {self._owner}, although {names} is not as it is there. "
                f"To install this checkout's own packages, the room needs {mend}."
            )

    def _note_parent_folders(self) -> None:
        for name, tool in _SEARCHED_IN_PARENTS.items():
            # Node goes on searching upwards for each package that the nearest folder lacks.
            is_hidden = (self._root / name).exists() and name != "node_modules"
            above = [each / name for each in self._root.parents if self._paths.locate(each)]
            if not is_hidden and (found := next(filter(os.path.exists, above), None)):
                self._result.for_member.append(
                    f"{tool} searches parent folders, and may find {found} if your worktree lacks what it "
                    "looks for. That belongs to another checkout, so do not rely on it or change it."
                )

    def _differing(self, project: Path, names: Iterable[str]) -> str:
        """Return the first of a project's files that is not the same in the owner's checkout, or ""."""
        for name in names:
            own, owners = self._root / project / name, self._owner / project / name
            if own.is_file() and not (owners.is_file() and filecmp.cmp(own, owners, shallow=False)):
                return str(project / name)
        return ""
