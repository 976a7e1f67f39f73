"""This module keeps a file from being committed without its git-crypt or Git LFS filter.

git skips a filter that its settings do not define, and says nothing. `git-crypt lock` deletes those settings
for all of a repository's checkouts, but encrypts only the files of the checkout in which it runs.
"""

import functools
import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .changes import temporary_index
from .runner import Git, text

_CRYPT = r"git-crypt(-.+)?"
"""A named key has a filter of its own."""
_LFS = "lfs"
_ENCRYPTED = b"\0GITCRYPT\0"
_POINTER = re.compile(rb"version https?://(git-lfs|hawser|git-media)\.")
_POINTER_BYTES = 1024
"""An LFS pointer is smaller than this."""
_BATCHED_BYTES = 64 * 1024
"""Of a larger blob, only the start is read."""
_GUARD = "cosd-filters"
_PATHS_IN_A_COMMAND = 20


class Unfiltered(NamedTuple):
    files: tuple[str, ...]
    problem: str
    """This names the cause and the next step, and leads up to a list of the files."""


class _Blob(NamedTuple):
    commit: str
    path: str
    id: str


def link_keys(git: Git) -> None:
    """git-crypt looks for its keys in each checkout's own git folder. A link leaves no copy of a key."""
    link = Path(git.own_path("git-crypt"))
    common = link.parents[2]
    for keys in (common / link.name, *common.glob(f"worktrees/*/{link.name}")):
        if keys.is_dir() and not keys.is_symlink():
            link.symlink_to(os.path.relpath(keys, link.parent))
            return


def follow_unlock(git: Git, main: Git, own: Path) -> None:
    """Decrypt a worktree once the owner has a key, and give the worktree a copy of git-crypt's settings.

    That copy outlasts `git-crypt lock`, so git then refuses to stage a decrypted file. `own` is the
    worktree's git folder.
    """
    settings = _crypt_settings(main)
    if not settings or settings.keys() <= _crypt_settings(main, "--file", str(own / _GUARD)).keys():
        return
    if not os.path.lexists(own / "git-crypt"):
        link_keys(git)
    _decrypt(git, settings)
    main("config", "--local", f"{_include_section(own)}.path", f"worktrees/{own.name}/{_GUARD}")
    for name, value in settings.items():
        main("config", "--file", str(own / _GUARD), name, value)


def _decrypt(git: Git, settings: dict[str, str]) -> None:
    """git would encrypt a file a second time if it was checked out while the repository was locked."""
    for path, name in _filters(git, git.names("ls-files")).items():
        file = Path(git.folder, path)
        if f"filter.{name}.smudge" not in settings or name == _LFS or file.is_symlink() or not file.is_file():
            continue
        content = file.read_bytes()
        if content.startswith(_ENCRYPTED) and content == git.run("cat-file", "blob", f":0:{path}").stdout:
            file.unlink()
            git("checkout-index", "--force", "--index", "--", path)


def remove_guard(main: Git, own: Path) -> None:
    if (own / _GUARD).exists():
        main.run("config", "--local", "--remove-section", _include_section(own))


def is_locked_since(main: Git, own: Path | None) -> bool:
    """Return whether a worktree was decrypted with a key that the owner has since locked away."""
    if not (own and (own / _GUARD).exists()):
        return False
    return bool(_crypt_settings(main, "--file", str(own / _GUARD)).keys() - _crypt_settings(main).keys())


def _include_section(own: Path) -> str:
    """Both this condition and the included path are relative, so the repository can move."""
    return f"includeIf.gitdir:./worktrees/{own.name}"


def _crypt_settings(git: Git, *source: str) -> dict[str, str]:
    found = text(git.run("config", *source, "-z", "--get-regexp", rf"^filter\.{_CRYPT}\.").stdout)
    return {name: value for name, _, value in (each.partition("\n") for each in found.split("\0") if each)}


def warnings(git: Git) -> list[str]:
    """Return a sentence for each filter that a new worktree's files need, and that is not set up."""
    needed = set(_filters(git, git.names("ls-files")).values())
    missing = {name for name in needed if not git.answer("config", rf"filter.{name}.clean")}
    sentences = []
    if missing - {_LFS}:
        sentences.append(
            "git-crypt is locked, so the member sees its files encrypted, and cannot work on them. "
            "After `git-crypt unlock`, cosd decrypts them before its next round."
        )
    if _LFS in missing:
        sentences.append(
            "Git LFS is not set up, so the member sees pointers in place of its files, and no change to them "
            "can land. If it needs them, run `git lfs install`, and invite a new member."
        )
    return sentences


def unfiltered(git: Git, fork: str, tip: str, base: str) -> Unfiltered | None:
    """Find the files that any commit after `fork` holds without their filter, even if a later one mends that.

    A path needs the filter that it has in that commit or at the tip, or that the base has given it since.
    """
    blobs = list(_new_blobs(git, fork, tip, base))
    paths = {blob.path for blob in blobs}

    @functools.cache
    def filters_at(commit: str) -> dict[str, str]:
        with temporary_index(git) as indexed:
            indexed("read-tree", commit)
            return _filters(indexed, paths, "--cached")

    changing = [blob.commit for blob in blobs if os.path.basename(blob.path) == ".gitattributes"]
    suspects = {path for commit in (fork, tip, base, *changing) for path in filters_at(commit)}
    from_base = {path: name for path, name in filters_at(base).items() if path not in filters_at(fork)}
    blobs = [blob for blob in blobs if blob.path in suspects]
    starts = _starts(git, {blob.id for blob in blobs})
    found = {}
    for blob in blobs:
        start = starts[blob.id]
        # Nearly always the tip names the filter, and the commit's own attributes need not be read.
        name = filters_at(tip).get(blob.path) or from_base.get(blob.path)
        name = name or filters_at(blob.commit).get(blob.path)
        is_filtered = _is_pointer(start) if name == _LFS else start.startswith(_ENCRYPTED)
        if name and start and not is_filtered:
            found[blob.path] = name
    if not found:
        return None
    needs_base = any(path in from_base and path not in filters_at(tip) for path in found)
    commands = [f"git rebase {base[:12]}"] if needs_base else []
    commands.append(f"git reset --soft {(base if needs_base else fork)[:12]}")
    present = set(git.names("ls-tree", "-r", "--name-only", tip))
    if again := sorted(present & found.keys()):
        is_short = len(again) <= _PATHS_IN_A_COMMAND and all(map(str.isprintable, again))
        commands.append(f"git add --renormalize -- {shlex.join(again) if is_short else '.'}")
    return Unfiltered(tuple(sorted(found)), _problem(set(found.values()), commands))


def _problem(names: set[str], commands: list[str]) -> str:
    sentences = []
    if names - {_LFS}:
        sentences.append(
            "Its commits hold files in plain text that git-crypt should have encrypted. If the repository is "
            "locked, the owner must first run `git-crypt unlock`."
        )
    if _LFS in names:
        sentences.append(
            "Its commits hold whole files in place of Git LFS pointers. First run `git lfs install --local`."
        )
    return (
        f"{' '.join(sentences)} A further commit would leave them in the history. So in the worktree, run "
        f"`{' && '.join(commands)}`, and commit the work again. These are the files"
    )


def _filters(git: Git, paths: Iterable[str], *options: str) -> dict[str, str]:
    """Return the filter of each path that has one of git-crypt or Git LFS."""
    asked = "".join(f"{path}\0" for path in paths)
    words = git("check-attr", "-z", "--stdin", *options, "filter", stdin=asked).split("\0")
    pairs = zip(words[:-1:3], words[2::3], strict=True)
    return {path: name for path, name in pairs if name == _LFS or re.fullmatch(_CRYPT, name)}


def _new_blobs(git: Git, fork: str, tip: str, base: str) -> Iterator[_Blob]:
    """Yield each version of a file that a commit has and none of its parents has."""
    commits = git("rev-list", tip, f"^{fork}", f"^{base}", "--")
    options = ("--stdin", "-r", "-z", "-c", "--root", "--raw", "--no-renames", "--no-abbrev")
    words = iter(git("diff-tree", *options, stdin=f"{commits}\n").split("\0"))
    commit = ""
    for word in words:
        if not (parents := word.count(":")):
            commit = word
            continue
        fields, path = word.lstrip(":").split(), next(words)
        if fields[parents].startswith("100"):  # git filters no link and no submodule.
            yield _Blob(commit, path, fields[-2])


def _starts(git: Git, blobs: set[str]) -> dict[str, bytes]:
    """Return enough of each blob to tell whether it is a pointer, or is encrypted."""
    if not blobs:
        return {}
    listed = git("cat-file", "--batch-check=%(objectname) %(objectsize)", stdin="\n".join(blobs) + "\n")
    sizes = {blob: int(size) for blob, size in map(str.split, listed.splitlines())}
    small = [blob for blob, size in sizes.items() if size <= _BATCHED_BYTES]
    ran = git.run("cat-file", "--batch=", stdin="".join(f"{blob}\n" for blob in small))
    if ran.returncode:
        raise git.failure(ran)
    starts = {}
    position = 0
    for blob in small:  # Each blob comes between two line breaks.
        starts[blob] = ran.stdout[position + 1 : position + 1 + min(sizes[blob], _POINTER_BYTES)]
        position += sizes[blob] + 2
    for blob in sizes.keys() - starts.keys():
        starts[blob] = git.run("cat-file", "blob", blob, limit=_POINTER_BYTES).stdout[:_POINTER_BYTES]
    return starts


def _is_pointer(start: bytes) -> bool:
    return len(start) < _POINTER_BYTES and bool(_POINTER.match(start))
