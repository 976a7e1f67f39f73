"""This module tells the owner, at an invitation, what cannot be pointed into a worktree."""

import os
from collections.abc import Mapping

from . import python_installs, search_path, setup_commands, variables
from .redirection import Redirection


def for_worktree(repository: str, env: Mapping[str, str], setup: str) -> list[str]:
    """Return a sentence for each gap, with the set-up command that would mend it. This writes nothing.

    It runs git and Python, so it needs a thread that may block. A set-up command is trusted to build what is
    missing. If it does not, each check's verdict says so.
    """
    paths = Redirection(repository, os.path.join(repository, ".cosd", "worktrees", "new"), env)
    sentences = [] if setup else [*search_path.gaps(env, paths), *variables.gaps(env, paths)]
    if not setup_commands.INSTALLS_PYTHON.search(setup):
        for install in python_installs.in_use(env, paths, setup).values():
            sentences += python_installs.gaps(install, paths)
    return list(dict.fromkeys(sentences))
