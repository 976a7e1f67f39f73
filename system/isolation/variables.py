"""This module points environment variables into a worktree. `search_path.py` deals with PATH."""

import functools
import os
import re
from collections.abc import Mapping
from pathlib import Path

from . import generated, setup_commands
from .redirection import CheckoutPath, Redirection

_DROPPED = re.compile(
    r"GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES"
    r"|NAMESPACE|PREFIX|CONFIG|GRAFT_FILE|SHALLOW_FILE|QUARANTINE_PATH|REPLACE_REF_BASE|NO_REPLACE_OBJECTS)"
    r"|DIRENV_(DIR|FILE|DIFF|WATCHES)|__MISE_\w+|_OLD_VIRTUAL_\w+|OLDPWD"
)
"""These tie git to one checkout, or let a shell's hook bring the inviting shell's values back."""

_UNCHANGED = re.compile(
    r"PATH|HOME|SHELL|TMPDIR|XDG_\w+|COSD_\w+|SSH_AUTH_SOCK|GNUPGHOME|GIT_CONFIG_(GLOBAL|SYSTEM)"
    r"|(CLAUDE|GH)_CONFIG_DIR|(CODEX|COPILOT|GEMINI_CLI|VIBE)_HOME"
)
"""These name the user's own folders and logins, wherever those lie."""

_OF_TOOLS = re.compile(
    r"\w*(HOME|ROOT|CACHE\w*|CONFIG_DIR|BROWSERS_PATH)|(NVM|ASDF|MISE|CONDA|GEM)_\w+|BUNDLE_PATH"
)
"""An untracked folder in one of these holds tools or third-party packages, and none of the project."""

_SELECTS_PROJECT = ("BUNDLE_GEMFILE", "GOWORK", "PIPENV_PIPFILE")
"""These name a file whose own place decides which code is used."""

_MODULE_PATHS = ("PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB")

_OUTPUT_FOLDERS = ("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "UV_PROJECT_ENVIRONMENT")
"""Checkouts that share such a folder run what another checkout built or installed there."""


def redirected(env: Mapping[str, str], paths: Redirection, folder: Path) -> dict[str, str]:
    """Return the variables for the worktree. `folder` takes the files that some of them need."""
    result = {
        name: value if _UNCHANGED.fullmatch(name) else _value(name, value, env, paths)
        for name, value in env.items()
        if not _DROPPED.fullmatch(name)
    }
    for name in _MODULE_PATHS:
        if name in result:
            entries = result[name].split(os.pathsep)
            result[name] = os.pathsep.join(
                part for entry in entries for part in _with_links(entry, paths, folder)
            )
    for name in _OUTPUT_FOLDERS:
        value = Path(result.get(name, ""))
        if (value.is_absolute() or ".." in value.parts) and not _is_within(value, paths.folder, folder):
            result[name] = str(folder / name.lower())
    return result | _go_workspace(result, paths)


def gaps(env: Mapping[str, str], paths: Redirection) -> list[str]:
    """Name the search paths that lead to untracked files, which the worktree lacks."""
    return [
        f"{name} has {entry}, which git does not track. A worktree gets its own {found.relative} there, "
        f"which must be made by {setup_commands.advice(setup_commands.for_build(Path(found.root)))}."
        for name, value in env.items()
        if name.endswith(("PATH", "LIB")) and not _UNCHANGED.fullmatch(name)
        for entry in value.split(os.pathsep)
        if (found := paths.locate(entry)) and paths.is_untracked(found)
        if not (
            _stays(name, found, paths) or paths.own(found).exists() or "node_modules" in found.relative.parts
        )
    ]


def _value(name: str, value: str, env: Mapping[str, str], paths: Redirection) -> str:
    change = functools.partial(_path, name, paths)
    if "/" not in value:
        return value
    # A whole entry may have spaces or commas, at which a search of the text would end it.
    entries = [
        env["HOME"] + entry[1:]
        if entry.startswith("~/") and paths.locate(env.get("HOME", "") + entry[1:])
        else entry
        for entry in value.split(os.pathsep)
    ]
    return os.pathsep.join(
        change(entry)
        if os.path.lexists(entry) and not entry.startswith("//")
        else paths.in_text(entry, change)
        for entry in entries
    )


def _path(name: str, paths: Redirection, path: str) -> str:
    found = paths.locate(path)
    return path if not found or _stays(name, found, paths) else paths.path(path)


def _stays(name: str, found: CheckoutPath, paths: Redirection) -> bool:
    """Say whether a path holds none of the project's code, and would be missed, as a key would."""
    if name in _SELECTS_PROJECT or not paths.is_untracked(found):
        return False
    if paths.is_in_home(found):
        return True
    if found.is_build_output:
        return False
    if found.path.is_dir():
        return bool(_OF_TOOLS.fullmatch(name)) or "site-packages" in found.relative.parts
    return not paths.own(found).exists()


def _with_links(entry: str, paths: Redirection, folder: Path) -> list[str]:
    """Put links to the worktree before a folder in which another checkout can be imported by name."""
    if not (os.path.isabs(entry) and (away := paths.entries_leading_away(Path(entry)))):
        return [entry]
    links = folder / "links" / generated.name_for(entry)
    generated.write(links, {name: paths.own(found) for name, found in away.items()})
    return [str(links), entry]


def _go_workspace(env: Mapping[str, str], paths: Redirection) -> dict[str, str]:
    """Go takes the nearest go.work above it, and an untracked one exists only in the main checkout."""
    if chosen := env.get("GOWORK"):
        return (
            {"GOWORK": "off"} if _is_within(Path(chosen), paths.folder) and not os.path.exists(chosen) else {}
        )
    is_above = any((parent / "go.work").exists() for parent in paths.folder.parents)
    return {"GOWORK": "off"} if is_above and not (paths.folder / "go.work").exists() else {}


def _is_within(path: Path, *folders: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
