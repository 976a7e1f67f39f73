"""This module words what a new worktree lacks, and what its set-up command has changed."""

import os
from collections.abc import Sequence
from pathlib import Path

from cosd.system.git import changes, ignored_files
from cosd.system.git.worktrees import Checkout

from . import leftovers

NAMED = 8
"""A sentence names at most this many files."""


def for_invitation(checkout: Checkout, cwd: str) -> list[str]:
    """Return the sentences that the owner should read once a member's worktree is ready."""
    tree = checkout.tree
    sentences = []
    if missing := _missing(checkout):
        sentences.append(
            f"Its worktree lacks these ignored files of yours: {some(missing)}. For new members, "
            "`cos set worktree_files .env` copies a file in, and `cos set setup_command` installs packages."
        )
    if changed := changes.setup_files(checkout.git):
        sentences.append(
            f"The set-up command changed {some(changed)}. "
            "cosd does not count that as the member's work, unless the member edits or commits it."
        )
    if cwd != tree.path and not checkout.git.at(GIT_LITERAL_PATHSPECS="1")("ls-files", "--", cwd):
        folder = os.path.relpath(cwd, tree.path)
        sentences.append(f"{tree.base} has no file in {folder}, so the member starts in an empty folder.")
    return sentences


def _missing(checkout: Checkout) -> list[str]:
    """Return the owner's ignored files that the worktree lacks, with those nearest to the root first."""
    names = [
        name
        for owners in ignored_files.owners_checkouts(checkout.main, checkout.tree.origin)[:1]
        for name in leftovers.ignored(checkout.main.at(owners))
        if not name.startswith(".cosd/")
        and not os.path.lexists(os.path.join(checkout.tree.path, name))
        and not leftovers.is_cache(Path(owners, name))
    ]
    return sorted(names, key=lambda name: (name.rstrip("/").count("/"), name))


def some(names: Sequence[str]) -> str:
    shown = ", ".join(name if name.isprintable() else repr(name) for name in names[:NAMED])
    return f"{shown} and {len(names) - NAMED} more" if len(names) > NAMED else shown
