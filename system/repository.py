"""Which folder's room a working directory belongs to."""

import os
from pathlib import Path


def room_folder(cwd: str) -> str:
    """The repository that holds `cwd`, the same for all its worktrees; else `cwd` itself.

    This reads git's own pointer files, since running git would cost more than the request.
    """
    start = Path(os.path.realpath(cwd))
    for folder in (start, *start.parents):
        marker = folder / ".git"
        if os.path.isfile(marker / "HEAD"):
            return str(folder)
        if os.path.isfile(marker):
            return str(_main_worktree(marker) or folder)
    return str(start)


def _main_worktree(marker: Path) -> Path | None:
    """None for a submodule, which is a repository of its own."""
    try:
        own = marker.parent / marker.read_text().removeprefix("gitdir:").strip()
        common = (own / (own / "commondir").read_text().strip()).resolve()
    except (OSError, ValueError):
        return None
    return common.parent if common.name == ".git" else common
