"""This module copies the owner's `node_modules` into a worktree, with workspace links to the worktree's code.

The files are hard links where the disk allows. Symbolic links would not do: Node resolves them, and a
third-party package would then require the workspace packages of the owner's checkout.
"""

import contextlib
import os
import shutil
from pathlib import Path, PurePath

from msgspec import Struct

from cosd.system.json_file import JsonFile

from .redirection import Redirection

_NAME = "node_modules"
_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp")
_INSTALL_RECORDS = (".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml")


class _Copy(Struct):
    """What the original and the copy held when the copy was made."""

    original: list[str]
    copy: list[str]


def projects(owner: str, paths: Redirection) -> list[PurePath]:
    """Return the folders of the owner's checkout that have installed packages, relative to its root."""
    manifests = (PurePath(name) for name in paths.files(owner) if name.endswith("package.json"))
    folders = {PurePath(), *(each.parent for each in manifests if _NAME not in each.parts)}
    return sorted(folder for folder in folders if Path(owner, folder, _NAME).is_dir())


def is_copied(project: Path) -> bool:
    """Say whether a project's packages are a copy, into which nothing has been installed since."""
    record = _record(project / _NAME).read()
    return record is not None and record.copy == _contents(project / _NAME)


def copy(original: Path, project: Path, paths: Redirection) -> None:
    """Give a project of the worktree an up-to-date copy, unless it has packages of its own."""
    source, target = original / _NAME, project / _NAME
    if not project.is_dir() or (os.path.lexists(target) and not is_copied(project)):
        return
    contents = _contents(source)
    if (record := _record(target).read()) and record.original == contents:
        return
    discard(project)
    partial = project / f".{_NAME}.cosd"
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        (partial / ".gitignore").write_text("*\n")
        _copy_tree(source, partial, target, paths, is_top=True)
        _record(partial).write(_Copy(contents, _contents(partial)))
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def discard(project: Path) -> None:
    """Delete a copy, so that an install starts afresh and writes to no file that the owner shares."""
    if is_copied(project):
        shutil.rmtree(partial := project / f".{_NAME}.cosd", ignore_errors=True)
        (project / _NAME).rename(partial)
        shutil.rmtree(partial)


def _copy_tree(source: Path, into: Path, final: Path, paths: Redirection, *, is_top: bool = False) -> None:
    """Copy `source` to `into`, which will be renamed to `final`."""
    with os.scandir(source) as entries:
        for entry in entries:
            target = into / entry.name
            if is_top and (entry.name in _CACHES or entry.name in (".gitignore", ".cosd-copy.json")):
                continue
            if entry.is_symlink():
                target.symlink_to(_link_target(Path(entry.path), final, paths))
            elif entry.is_dir():
                target.mkdir()
                _copy_tree(Path(entry.path), target, final / entry.name, paths)
            elif source.name == ".bin":  # pnpm writes scripts that name the checkout.
                content = Path(entry.path).read_bytes()
                is_script = content.startswith(b"#!")
                target.write_bytes(os.fsencode(paths.in_text(os.fsdecode(content))) if is_script else content)
                shutil.copymode(entry.path, target)
            elif entry.is_file():
                _copy_file(entry.path, target, may_share=not is_top)


def _copy_file(source: str, target: Path, *, may_share: bool) -> None:
    """Package managers rewrite their records at the top in place, so those are never shared."""
    if may_share:
        with contextlib.suppress(OSError):  # A hard link cannot cross disks.
            return os.link(source, target)
    shutil.copy2(source, target)
    return None


def _link_target(link: Path, folder: Path, paths: Redirection) -> str:
    """Return the target for a link's copy in `folder`. A link to an untracked checkout of a library stays."""
    target = os.path.normpath(link.parent / link.readlink())
    found = paths.locate(target)
    if not found or (
        _NAME not in found.relative.parts and not found.is_build_output and paths.is_untracked(found)
    ):
        return target
    return os.path.relpath(paths.own(found), folder)


def _contents(folder: Path) -> list[str]:
    """Return a listing that an install changes, and that running the packages does not."""
    names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    records = (folder / name for name in _INSTALL_RECORDS)
    return [*names, *(f"{each.name} {each.stat().st_mtime_ns}" for each in records if each.exists())]


def _record(folder: Path) -> JsonFile[_Copy]:
    return JsonFile(folder / ".cosd-copy.json", _Copy)
