"""This module tells the owner ahead of any check what cannot be pointed into a worktree."""

import os
from collections.abc import Mapping

from cosd.system.git.repository import room_folder

from . import named_paths, python_installs, search_path, setup_commands, variables
from .redirection import Redirection


def for_worktree(repository: str, env: Mapping[str, str], setup: str) -> list[str]:
    """Return a sentence for each gap, with the set-up command that would mend it. This writes nothing.

    It runs git and Python, so it needs a thread that may block. A set-up command is trusted to build what is
    missing. If it does not, each check's verdict says so.
    """
    paths = _for_new_worktree(repository, env)
    sentences = [] if setup else [*search_path.gaps(env, paths), *variables.gaps(env, paths)]
    if not setup_commands.INSTALLS_PYTHON.search(setup):
        for install in python_installs.in_use(env, paths, setup).values():
            sentences += python_installs.gaps(install, paths)
    return list(dict.fromkeys([*sentences, *for_command(repository, env, setup)]))


def for_command(repository: str, env: Mapping[str, str], command: str) -> list[str]:
    """Say how a set-up command or a check would reach the code in the owner's checkout."""
    paths, main = _for_new_worktree(repository, env), room_folder(repository)
    refusal = named_paths.refusal(command, main, paths, env)
    return [refusal] if refusal else named_paths.caveats(command, main, paths, env)


def _for_new_worktree(repository: str, env: Mapping[str, str]) -> Redirection:
    return Redirection(repository, os.path.join(repository, ".cosd", "worktrees", "new"), env)
