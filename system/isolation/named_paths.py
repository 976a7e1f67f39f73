"""This module finds the paths by which a set-up command or a check reaches another checkout's code.

Variables are pointed into the worktree, but a command's text is not. This reads the text as far as that
can be done without running it, so it does not see into scripts.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from . import python_installs
from .python_installs import is_venv
from .redirection import CheckoutPath, Redirection

_SIMPLE_COMMAND = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^;&|()`\n])+""", re.DOTALL)
_VARIABLE = re.compile(r"\$(?:\{(COSD_REPOSITORY|HOME)\b[^}]*\}|(COSD_REPOSITORY|HOME)\b)")
_TILDE = re.compile(r"(?<![^\s=:])~(?=/)")
_RELATIVE = re.compile(r"(?<![^\s=:])(?=\.\./|[\w.-]+/bin/)")
"""A relative path may leave the checkout, or follow a `cd` that has left it."""

_RUN_NOTHING = frozenset(
    {"[", "cat", "cmp", "cp", "diff", "echo", "grep", "install", "ls", "mkdir", "printf", "rsync", "test"}
)
_SCRIPT_SUFFIXES = (".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".jar", ".mk")


def refusal(command: str, repository: str, paths: Redirection, env: Mapping[str, str]) -> str:
    """Say why a command must not run, or return "".

    A virtual environment that has the project installed would test the code that it was installed from.
    """
    for _, path in _named(command, repository, paths, env):
        # The next command may replace a venv that lies in the worktree, so that one only gets a caveat.
        if not path.is_relative_to(paths.folder) and (venv := _venv_with_project(path, paths)):
            found = paths.locate(venv)
            mend = (
                f"write {found.relative}/bin, without the checkout's path, or name programs without a folder"
                if found
                else "name programs without their folder, and invite members while that venv is active"
            )
            return (
                f"The command names {venv}, which has the project installed from another checkout, so it "
                f"would run that checkout's code. cosd runs no check with it. In the command, {mend}."
            )
    own = paths.folder / ".venv"
    if own.is_symlink() and (venv := _venv_with_project(own.resolve(), paths)):
        return (
            f"{own} is a link to {venv}, which has the project installed from another checkout. cosd runs no "
            "check with it. Do without the link: a command that names .venv/bin gets that venv's packages."
        )
    return ""


def caveats(command: str, repository: str, paths: Redirection, env: Mapping[str, str]) -> list[str]:
    """Name the first path into another checkout from which a command may run a program."""
    for program, path in _named(command, repository, paths, env):
        if program not in _RUN_NOTHING and (found := paths.locate(path)) and _may_hold_code(found, paths):
            return [
                f"`{command}` names {path}, so it may run the code in {found.root} in place of the commit's. "
                "Give paths from the checkout's root, and name programs without their folder."
            ]
    return []


def _named(
    command: str, repository: str, paths: Redirection, env: Mapping[str, str]
) -> Iterator[tuple[str, Path]]:
    """Yield each full path in a command, after the name of the program that is given the path."""
    values = {"COSD_REPOSITORY": repository, "HOME": env.get("HOME", "")}
    folder = paths.folder
    for simple in _SIMPLE_COMMAND.findall(command):
        try:
            words = shlex.split(simple, comments=True)
        except ValueError:  # The shell will report the open quote.
            words = simple.split()
        for word in words:
            text = _VARIABLE.sub(lambda match: values[match[1] or match[2]], word)
            text = _TILDE.sub(lambda _: values["HOME"], text)
            text = _RELATIVE.sub(f"{folder}/".replace("\\", r"\\"), text)
            is_whole = os.path.isabs(text) and os.path.lexists(text)  # Such a path may have spaces.
            if is_whole and words[0] in ("cd", "pushd"):
                folder = Path(text)
            for path in [text] if is_whole else paths.all_in(text):
                yield words[0], Path(os.path.normpath(path))


def _venv_with_project(path: Path, paths: Redirection) -> Path | None:
    """Return the virtual environment that holds a path or a link's target, if it imports another checkout."""
    for spelling in (path, Path(os.path.realpath(path))):
        venv = next(filter(is_venv, (spelling, *spelling.parents)), None)
        if venv and python_installs.imports_other_checkout(venv, paths):
            return venv
    return None


def _may_hold_code(found: CheckoutPath, paths: Redirection) -> bool:
    """An untracked file that is no program, such as `.env`, is taken to be data."""
    path = found.path
    is_for_programs = found.is_build_output or bool({"bin", "node_modules"} & set(found.relative.parts))
    if not os.path.exists(path):
        return is_for_programs or path.suffix in _SCRIPT_SUFFIXES
    if not paths.is_untracked(found):
        return True
    is_program = path.is_file() and (os.access(path, os.X_OK) or path.suffix in _SCRIPT_SUFFIXES)
    return (is_for_programs or is_program or is_venv(path)) and not paths.is_in_home(found)
