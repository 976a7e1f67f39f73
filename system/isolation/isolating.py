"""This module prepares the environment for a member, a set-up command or a check in a worktree."""

import filecmp
import fnmatch
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath

from msgspec import Struct

from cosd.protocol.values import Worktree
from cosd.system.git.repository import checkout_root, room_folder
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import locks

from . import (
    generated,
    named_paths,
    node_packages,
    python_installs,
    python_overlay,
    search_path,
    setup_commands,
    variables,
    venv_links,
)
from .python_installs import PythonInstall, is_venv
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


def refusal(tree: Worktree, env: Mapping[str, str], command: str) -> str:
    """Say why a command would certainly run another checkout's code in a worktree, or return ""."""
    return named_paths.refusal(command, tree.repository, Redirection(tree.repository, tree.path, env), env)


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

    if "PATH" in env:
        entries = env["PATH"].split(os.pathsep)
        kept = (each for each in entries if not venv_links.is_linked(Path(each).parent))
        env = {**env, "PATH": os.pathsep.join(kept)}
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
        is_linked = self._link_named_venvs()
        overlays = self._make_overlays()
        result.env["PATH"] = search_path.build(self._env, paths, overlays, self._folder)
        result.caveats += [*search_path.gaps(self._env, paths), *variables.gaps(self._env, paths)]
        self._note_named_paths()
        self._advise_on_python(has_overlay=bool(overlays) or is_linked)
        self._note_parent_folders()
        return result

    def _link_named_venvs(self) -> bool:
        """Supply the owner's virtual environments that a command names, and say whether there are any."""
        commands = f"{self._tree.setup}\n{self._command}"
        projects = self._tracked(setup_commands.PYTHON_MANIFESTS) if "/bin" in commands else []
        folders = [PurePath(), *(each.parent for each in projects if str(each.parent) in commands)]
        places = venv_links.named(commands, self._owner, folders)
        if setup_commands.USES_OWN_VENV.search(commands):
            for place in {*places, PurePath(".venv")}:
                venv_links.discard(self._root / place)
            return False
        for place in places:
            if venv_links.is_free(self._root / place) and (
                install := python_installs.describe(str(self._owner / place / "bin"), self._env)
            ):
                venv_links.link(self._root / place, python_overlay.make(install, self._paths, self._folder))
                self._note_gaps(install)
                self._result.for_member.append(
                    f"Your {place} has links to a virtual environment that imports your worktree's code. "
                    "Delete that folder before you make a virtual environment of your own there."
                )
        return any(venv_links.is_linked(self._root / place) for place in places)

    def _note_gaps(self, install: PythonInstall) -> None:
        if not setup_commands.INSTALLS_PYTHON.search(self._tree.setup):
            gaps = python_installs.gaps(install, self._paths)
            self._result.caveats += [gap for gap in gaps if gap not in self._result.caveats]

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
            else:  # Its scripts may be found before its interpreter, as in ~/.local/bin.
                overlays |= dict.fromkeys(install.scripts, overlay)
            self._note_gaps(install)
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
        if venv_links.is_own_venv(own):
            env["VIRTUAL_ENV"] = str(own)
        elif setup_commands.MAKES_VENV.search(self._command):  # An installer must find the new one by itself.
            env.pop("VIRTUAL_ENV", None)
        else:
            env["VIRTUAL_ENV"] = str(overlay)

    def _note_named_paths(self) -> None:
        for command in dict.fromkeys([self._tree.setup, self._command]):
            self._result.caveats += named_paths.caveats(
                command, self._tree.repository, self._paths, self._env
            )
        own = self._root / ".venv"
        if venv_links.is_own_venv(own) and python_installs.imports_other_checkout(own, self._paths):
            self._result.caveats.append(
                f"{own} has the project installed from another checkout, and may run that checkout's code. "
                "Delete it, and make a new one in place of a copy or a link."
            )

    def _advise_on_python(self, *, has_overlay: bool) -> None:
        has_own = venv_links.is_own_venv(self._root / ".venv")
        if has_own or setup_commands.INSTALLS_PYTHON.search(self._tree.setup):
            return
        mend = setup_commands.advice(setup_commands.for_python(self._root))
        is_python = any((self._root / name).exists() for name in setup_commands.PYTHON_MANIFESTS)
        if is_python or is_venv(self._owner / ".venv"):
            self._result.advice.append(
                f"The checkout has no virtual environment of its own. If a package, a program or a built "
                f"file is missing, the room needs {mend}."
            )
        if has_overlay and (names := self._differing(setup_commands.PYTHON_MANIFEST_PATTERNS)):
            self._result.caveats.append(
                f"The Python packages are those that the owner installed, although {names} is not as in "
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
            state = (
                f"node_modules is a copy of that in {self._owner}"
                if copied
                else "No packages were installed for this checkout"
            )
            result.advice.append(
                f"{state}. If a package, a program or a built file is missing, the room needs {mend}."
            )
        if copied:
            result.for_member.append(
                f"Your node_modules is a copy of that in {self._owner}, whose workspace packages are yours."
            )
        if copied and (names := self._differing(setup_commands.NODE_MANIFESTS)):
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

    def _differing(self, patterns: Sequence[str]) -> str:
        """Return the first such file, at any depth, that is not the same in the owner's checkout, or ""."""
        # A lock file that is ignored or new counts only if the worktree has it.
        at_root = {
            PurePath(each.name)
            for pattern in patterns
            for each in self._root.glob(pattern)
            if each.parent == self._root
        }
        for name in sorted({*self._tracked(patterns), *at_root}):
            own, owners = self._root / name, self._owner / name
            if own.is_file() != owners.is_file() or (
                own.is_file() and not filecmp.cmp(own, owners, shallow=False)
            ):
                return str(name)
        return ""

    def _tracked(self, patterns: Sequence[str]) -> list[PurePath]:
        """Return the files that match a pattern, among those that the worktree or the owner tracks."""
        wanted = re.compile("|".join(fnmatch.translate(f"*/{pattern}") for pattern in patterns))
        names = self._paths.files(str(self._root)) | self._paths.files(str(self._owner))
        return [PurePath(name) for name in names if wanted.match(f"/{name}")]
