"""This module words what a new worktree lacks, and what its set-up command has changed."""

import glob
import os
import shlex
from collections.abc import Collection
from pathlib import Path

from cosd.system.git import changes, filters, ignored_files
from cosd.system.git.worktrees import Checkout, changed_by_setup, some

from . import leftovers


def for_invitation(checkout: Checkout, cwd: str, supplied: Collection[Path] = ()) -> list[str]:
    """Return the sentences that the owner should read once a member's worktree is ready.

    `supplied` has the real paths of the owner's folders that the member gets by other means.
    """
    tree = checkout.tree
    sentences = filters.warnings(checkout.git)
    for owners in ignored_files.owners_checkouts(checkout.main, tree.origin)[:1]:
        missing = [
            name for name in _missing(checkout, owners) if Path(owners, name).resolve() not in supplied
        ]
        if missing:
            advice = _how_to_supply(owners, missing, tree.files)
            sentences.append(f"Its worktree lacks these ignored files of yours: {some(missing)}. {advice}")
    if changed := changes.setup_files(checkout.git):
        sentences.append(changed_by_setup(changed))
    if cwd != tree.path and not checkout.git.at(GIT_LITERAL_PATHSPECS="1")("ls-files", "--", cwd):
        folder = os.path.relpath(cwd, tree.path)
        sentences.append(f"{tree.base} has no file in {folder}, so the member starts in an empty folder.")
    return sentences


def _missing(checkout: Checkout, owners: str) -> list[str]:
    """Return the owner's ignored files that the worktree lacks, with those nearest to the root first."""
    names = [
        name
        for name in leftovers.ignored(checkout.main.at(owners))
        if not name.startswith(".cosd/")
        and not os.path.lexists(os.path.join(checkout.tree.path, name))
        and not leftovers.is_cache(Path(owners, name))
    ]
    return sorted(names, key=lambda name: (name.rstrip("/").count("/"), name))


def _how_to_supply(owners: str, missing: list[str], patterns: str) -> str:
    """The suggested setting keeps the patterns that it has, and adds a file in preference to a folder."""
    installed = {name for name in missing if leftovers.is_made_by_a_tool(Path(owners, name))}
    copied = [name for name in missing if name not in installed and name.isprintable()]
    ways = []
    if copied:
        name = min(copied, key=lambda name: name.endswith("/"))
        pattern = shlex.quote(glob.escape(f"./{name}" if name.startswith("-") else name))
        ways.append(
            f"`cos set worktree_files {shlex.quote(f'{patterns} {pattern}'.strip())}` copies {name} in"
        )
    if installed or not copied:
        ways.append("`cos set setup_command` names a command that installs or builds what is missing")
    return f"For new members, {', and '.join(ways)}."
