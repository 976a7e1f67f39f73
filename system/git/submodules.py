"""This module fills a worktree's submodules, and finds work that only a repository inside a worktree has.

A commit records such a repository as a gitlink, which is a commit id without any of its files.
"""

import os
from pathlib import Path

from .runner import Git, text

GITLINK = "160000"

_LOCAL = ("-c", "protocol.file.allow=always")
"""git refuses by default to clone a submodule from a folder. The folder is the owner's own copy."""


def fill(git: Git, owners: str) -> None:
    """Give a checkout the submodules and commits that the owner's checkout has, without using the network.

    A submodule that the owner has left empty stays empty. One that is filled already is not moved.
    """
    if not os.path.exists(os.path.join(git.folder, ".gitmodules")):
        return
    for path, name in declared(git, "HEAD").items():
        inner, source = git.at(os.path.join(git.folder, path)), git.at(os.path.join(owners, path))
        if not (is_checkout(source.folder) and (wanted := gitlink(git, "HEAD", path))):
            continue
        if not is_checkout(inner.folder):
            # The option holds for this call only, so the repository's settings keep the real address.
            here = git.at(COSD_SUBMODULE_URL=source.folder, GIT_LITERAL_PATHSPECS="1")
            url = f"--config-env=submodule.{name}.url=COSD_SUBMODULE_URL"
            here(*_LOCAL, url, "submodule", "--quiet", "update", "--init", "--checkout", "--", path)
        if text(inner.run("config", "remote.origin.url").stdout).strip() == source.folder:
            _adopt_origin(inner, source)
        if inner.commit_of("HEAD") != wanted and source.commit_of(wanted):
            # `git submodule update` would go to the origin for a commit that no ref holds.
            refs = f"+{wanted}:refs/cosd/from-owner"
            inner(*_LOCAL, "fetch", "--quiet", "--no-recurse-submodules", source.folder, refs)
        fill(inner, source.folder)


def _adopt_origin(clone: Git, source: Git) -> None:
    """Make a clone of the owner's copy look like a clone of that copy's origin, so that a push goes there."""
    if url := text(source.run("config", "remote.origin.url").stdout).strip():
        refs = "+refs/remotes/origin/*:refs/remotes/origin/*"
        clone.run("remote", "set-head", "origin", "--delete")
        clone(*_LOCAL, "fetch", "--quiet", "--prune", "--no-recurse-submodules", source.folder, refs)
        clone("config", "--", "remote.origin.url", url)


def declared(git: Git, commit: str) -> dict[str, str]:
    """Return the path and the name of each submodule in a commit's `.gitmodules`."""
    ran = git.run("config", "-z", f"--blob={commit}:.gitmodules", "--get-regexp", r"^submodule\..*\.path$")
    entries = (entry.partition("\n") for entry in text(ran.stdout).split("\0") if entry)
    return {
        os.path.normpath(path): key.removeprefix("submodule.").removesuffix(".path")
        for key, _, path in entries
    }


def gitlink(git: Git, commit: str, path: str) -> str:
    """Return the commit that a gitlink names, or "" if the path is no gitlink."""
    fields = text(git.at(GIT_LITERAL_PATHSPECS="1").run("ls-tree", commit, "--", path).stdout).split()
    return fields[2] if fields[:1] == [GITLINK] else ""


def changed_gitlinks(git: Git, fork: str, tip: str) -> dict[str, str]:
    """Return the path and the new commit of each gitlink that was added or moved."""
    options = ("-r", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
    words = git.names("diff-tree", *options, fork, tip, "--")
    changes = ((path, change.split()) for change, path in zip(words[::2], words[1::2], strict=True))
    return {path: fields[3] for path, fields in changes if fields[1] == GITLINK}


def is_checkout(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def git_folders(modules: Path) -> list[Path]:
    """Return the git folders of the submodules in a `modules` folder, and of the submodules in those."""
    if (modules / "HEAD").is_file() and (modules / "objects").is_dir():
        return [modules, *git_folders(modules / "modules")]
    inside = sorted(modules.iterdir()) if modules.is_dir() else []
    return [found for each in inside for found in git_folders(each)]


def only_in(git: Git, folder: Path, owners: Path, *revisions: str) -> list[str]:
    """Return a line for each commit that neither a remote nor the owner's copy of that repository has.

    `folder` and `owners` are git folders, whose checkouts may be gone.
    """
    if not folder.is_dir():
        return []
    inner = _in_git_folder(git, folder)
    # A fetch may bring a tag that is on no branch. Without a remote, every tag was made here.
    published = ("--remotes", "--tags") if inner("for-each-ref", "--count=1", "refs/remotes/") else ()
    lines = inner.names("log", "--ignore-missing", "--format=%H %h %s", *revisions, "--not", *published, "--")
    commits = dict(line.split(" ", 1) for line in lines)
    if commits and (owners / "HEAD").is_file():
        known = _in_git_folder(git, owners)("cat-file", "--batch-check", stdin="\n".join(commits) + "\n")
        commits = {each: line for each, line in commits.items() if f"{each} missing" in known}
    return [line[:200] for line in commits.values()]


def _in_git_folder(git: Git, folder: Path) -> Git:
    return git.at(str(folder), GIT_DIR=str(folder), GIT_WORK_TREE=str(folder))
