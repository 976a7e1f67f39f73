"""This module tells which commits of a member's branch are work that its base lacks.

Ancestry alone cannot tell. A landing or a squash merge gives the base the changes under other ids, and a base
that is rewritten, deleted or replaced leaves commits on the branch that the member never made.
"""

import functools
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cosd.protocol.values import Worktree

from .runner import Git, head

_COMPARED_BYTES = 64 * 1024 * 1024
"""A file whose versions are larger than this together counts as merged only if the base has it exactly."""
_PATHS_NAMED = 100
"""For a branch that changes more files than this, git lists all of the base's changes."""


class Standing(NamedTuple):
    fork: str
    """The unlanded work begins after this commit."""
    commits: tuple[str, ...]
    """These lines name the unlanded commits, oldest first."""


def own_ref(tree: Worktree, name: str) -> str:
    """Return the name of a ref in which cosd keeps a fact about this worktree."""
    return f"refs/cosd/{os.path.basename(tree.path)}/{name}"


def start_ref(tree: Worktree) -> str:
    """This ref has the commit of the base on which cosd last put the branch."""
    return own_ref(tree, f"start/{tree.branch}")


def forget(git: Git, refs: str) -> None:
    """Delete every ref under a prefix."""
    if deletions := git("for-each-ref", "--format=delete %(refname)", refs):
        git("update-ref", "--stdin", stdin=f"{deletions}\n")


def unlanded(git: Git, tree: Worktree, tip: str) -> tuple[str, ...]:
    """Return a line for each commit that the base lacks, oldest first."""
    return standing(git, tree, tip).commits


def fork_point(git: Git, tree: Worktree, tip: str) -> str:
    """Return the commit after which the worktree's unlanded work begins."""
    return standing(git, tree, tip).fork


def standing(git: Git, tree: Worktree, tip: str) -> Standing:
    """Compare a branch with its base. If the base is gone, it is compared with the commit it began from."""
    base = git.commit_of(tree.base_ref)
    if base and not git("rev-list", "--max-count=1", tip, f"^{base}", "--"):
        return Standing(git.commit_of(tip), ())
    settled = [each for each in (base, *_settled(git, tree, base)) if each]
    if not settled:
        settled = list(other_branches(git, tree).values())
    fork = _newest_shared(git, tip, settled)
    if base and fork and (merged := last_merged(git, base, fork, tip)):
        fork = merged
        settled.append(merged)
    return Standing(fork or git("hash-object", "-t", "tree", os.devnull), commits_of(git, tip, settled))


def commits_of(git: Git, tip: str, without: Sequence[str]) -> tuple[str, ...]:
    """Return a line for each commit of `tip` that none of the other commits has, oldest first."""
    excluded = "".join(f"^{each}\n" for each in without)
    lines = git("log", "-z", "--reverse", "--format=%h %s", tip, "--stdin", "--", stdin=excluded)
    return tuple(line[:200] for line in lines.split("\0") if line)


def is_own_branch(tree: Worktree, branch: str) -> bool:
    """Return whether this is the member's own branch, or that of one of its tasks."""
    return bool(re.fullmatch(rf"{re.escape(tree.home or tree.branch)}(-issue-[0-9]+)?", branch))


def other_branches(git: Git, tree: Worktree, *options: str) -> dict[str, str]:
    """Return the local and remote-tracking branches that are not this member's, each with its commit."""
    shape = "--format=%(refname) %(objectname) %(worktreepath)"
    found = {}
    for line in git("for-each-ref", shape, *options, "refs/heads/", "refs/remotes/").split("\n"):
        ref, _, rest = line.partition(" ")
        commit, _, folder = rest.partition(" ")
        if ref.startswith("refs/") and folder != tree.path:
            found[ref] = commit
    return {
        ref: commit for ref, commit in found.items() if not is_own_branch(tree, ref.removeprefix(head("")))
    }


def present_name(git: Git, branch: str) -> str:
    """Return the name that a local branch has since it was renamed, or "". Its reflog has moved with it."""
    entry = f"--grep-reflog=Branch: renamed {head(branch)} to "
    found = git("log", "--walk-reflogs", "--branches", "--fixed-strings", entry, "--format=%gD", "--")
    return found.partition("@{")[0].removeprefix(head(""))


def _settled(git: Git, tree: Worktree, base: str) -> tuple[str, ...]:
    """Return the commits, or empty strings, up to which the branch has no work that is still to land."""
    start = git.commit_of(start_ref(tree))
    result = git.commit_of(own_ref(tree, "result"))
    if not result:
        return (start,)
    if base and git.has(result, within=base):
        return start, git.commit_of(own_ref(tree, "source"))
    if other_branches(git, tree, f"--contains={result}"):
        return (start,) if base else (start, git.commit_of(own_ref(tree, "source")))
    # The last landing was undone, so its commits are the member's work again.
    return () if start and git.has(result, within=start) else (start,)


def _newest_shared(git: Git, tip: str, others: Sequence[str]) -> str:
    """Return the newest commit of `tip` that any of the others has, or "" if the histories are unrelated."""
    return git.answer("merge-base", tip, *dict.fromkeys(others)) if others else ""


class _Version(NamedTuple):
    """This is one version of a file. A missing file has a mode and an id of zeros."""

    mode: str
    blob: str


class _Step(NamedTuple):
    commit: str
    is_merge: bool
    changes: dict[str, tuple[_Version, _Version]]
    """Each changed path has its old and its new version."""


def last_merged(git: Git, base: str, fork: str, tip: str) -> str:
    """Return the last commit after `fork` whose changes the base has taken under another id, or "".

    That is so if some commit of the base holds them all, whatever the base did to those lines later. What
    follows a merged commit is judged from that commit on, so taking back a merged change counts as new work.
    """
    if base == fork and not git("rev-list", "--merges", "--max-count=1", tip, f"^{fork}", "--"):
        return ""
    if not (ours := _steps(git, fork, tip)):
        return ""
    paths = {path for step in ours for path in step.changes}
    theirs = _steps(git, fork, base, sorted(paths) if len(paths) <= _PATHS_NAMED else [])
    theirs = [step for step in theirs if paths & step.changes.keys()]
    contents = _Contents(git, [*ours, *theirs])
    at_fork = {path: old for step in reversed(ours) for path, (old, _) in step.changes.items()}
    states = list(_states(at_fork, theirs))
    merged = ""
    settled = at_fork
    for step, files in zip(ours, _states(at_fork, ours), strict=True):
        pending = [path for path in paths if files[path] != settled[path]]
        if not pending:
            merged = step.commit if merged or step.is_merge else ""
            continue
        for index, state in enumerate(states):
            if all(state[path] != settled[path] for path in pending) and all(
                contents.holds(path, settled[path], files[path], state[path]) for path in pending
            ):
                merged, settled, states = step.commit, files, states[index:]
                break
    return merged


def _steps(git: Git, fork: str, tip: str, paths: Sequence[str] = ()) -> list[_Step]:
    """Return the changes that lead from `fork` to `tip`, along the first parents."""
    listed = git("rev-list", "--first-parent", "--parents", "--reverse", tip, f"^{fork}", "--")
    lines = [line.split() for line in listed.splitlines()]
    steps = {commit: _Step(commit, len(parents) > 1, {}) for commit, *parents in lines}
    pairs = "".join(f"{commit} {before}\n" for commit, before in zip(steps, [fork, *steps], strict=False))
    options = ("--stdin", "-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
    named = [] if any("\ufffd" in path for path in paths) else [f":(literal){path}" for path in paths]
    words = iter(git("diff-tree", *options, "--", *named, stdin=pairs).split("\0"))
    commit = ""
    for word in words:
        if word.startswith(":"):
            old_mode, new_mode, old, new, _ = word[1:].split()
            steps[commit].changes[next(words)] = _Version(old_mode, old), _Version(new_mode, new)
        else:
            commit = word
    return list(steps.values())


def _states(files: dict[str, _Version], steps: Sequence[_Step]) -> Iterator[dict[str, _Version]]:
    """Yield the versions of these files after each step."""
    for step in steps:
        files = files | {path: new for path, (_, new) in step.changes.items() if path in files}
        yield files


class _Contents:
    """This compares the versions of files line by line, and reads each version from git at most once."""

    def __init__(self, git: Git, steps: Sequence[_Step]) -> None:
        self._git = git
        self._steps = steps
        self._read = functools.cache(self._read_versions)
        self.holds = functools.cache(self._holds)

    def _holds(self, path: str, old: _Version, new: _Version, theirs: _Version) -> bool:
        """Return whether merging the change from `old` to `new` into `theirs` would change nothing."""
        if theirs == new:
            return True
        if not all(each.mode.startswith("100") for each in (old, new, theirs)):
            return False
        if old.mode != new.mode != theirs.mode:
            return False
        known = self._read(path)
        if not {old.blob, new.blob, theirs.blob} <= known.keys():
            return False
        texts = [known[each.blob] for each in (theirs, old, new)]
        in_theirs, in_old, in_new = (Counter(each.splitlines()) for each in texts)
        added, removed = in_new - in_old, in_old - in_new
        # These two tests spare a call of git for nearly every version that lacks the change.
        if any(line not in in_theirs for line in added):
            return False
        if removed and not added and all(in_theirs[line] >= in_old[line] for line in removed):
            return False
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, name) for name in ("theirs", "old", "new")]
            for file, content in zip(files, texts, strict=True):
                file.write_bytes(content)
            ran = self._git.run("merge-file", "--stdout", "--quiet", *map(str, files))
        return not ran.returncode and ran.stdout == texts[0]

    def _read_versions(self, path: str) -> dict[str, bytes]:
        versions = (each for step in self._steps for each in step.changes.get(path, ()))
        blobs = "".join({f"{each.blob}\n" for each in versions if each.mode.startswith("100")})
        output = self._git.run("cat-file", "--batch", stdin=blobs, limit=_COMPARED_BYTES).stdout
        if len(output) > _COMPARED_BYTES:
            return {}
        found = {}
        position = 0
        while (end := output.find(b"\n", position)) >= 0:
            blob, *facts = output[position:end].decode().split()
            position = end + 1
            if facts[0] == "blob":
                found[blob] = output[position : position + int(facts[1])]
                position += int(facts[1]) + 1
        return found
