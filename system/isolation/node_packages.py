"""This module copies the owner's `node_modules` into a worktree, with workspace links to the worktree's code.

Hard links would let a member's patch of a package change the owner's file. Symbolic links would not do
either: Node resolves them, and a third-party package would then require the owner's workspace packages.
"""

import contextlib
import os
import re
import shutil
from pathlib import Path, PurePath

import msgspec
from msgspec import Struct

from cosd.system.json_file import JsonFile

from . import cloning
from .redirection import Redirection

_NAME = "node_modules"
_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp")
_INSTALL_RECORDS = (".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml")
_BY_PATH = re.compile(r"(file|link|portal):|(workspace:)?\.{1,2}/|workspace:.+@")
"""A dependency with such a version is linked under the dependency's name, whatever its own name is."""


class _Copy(Struct):
    """What the original and the copy held when the copy was made."""

    original: list[str]
    copy: list[str]
    workspaces: dict[str, str] = {}
    """This has the target of each link to one of the repository's own packages, by the link's name."""


class _Manifest(Struct, rename="camel"):
    """These are the parts of a `package.json` that say under which names local packages are installed."""

    name: str = ""
    dependencies: dict[str, str] = {}
    dev_dependencies: dict[str, str] = {}
    optional_dependencies: dict[str, str] = {}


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
    if not (record := _record(target).read()) or record.original != contents:
        discard(project)
        record = _make(source, project, paths, contents)
    _link_workspaces(target, record, paths)


def _make(source: Path, project: Path, paths: Redirection, contents: list[str]) -> _Copy:
    target = project / _NAME
    partial = project / f".{_NAME}.cosd"
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        (partial / ".gitignore").write_text("*\n")
        _copy_tree(source, partial, target, paths, is_top=True)
        record = _Copy(contents, _contents(partial), _workspaces(partial, paths))
        _record(partial).write(record)
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return record


def _workspaces(folder: Path, paths: Redirection) -> dict[str, str]:
    """Return the links in a new copy that lead to the worktree's own code."""
    links = (each for each in (*folder.glob("[!.]*"), *folder.glob("@*/*")) if each.is_symlink())
    return {
        str(link.relative_to(folder)): os.readlink(link)
        for link in links
        if (target := Path(os.path.normpath(link.parent / link.readlink()))).is_relative_to(paths.folder)
        and _NAME not in target.relative_to(paths.folder).parts
    }


def _link_workspaces(folder: Path, record: _Copy, paths: Redirection) -> None:
    """Leave only those workspace links whose names an install in this worktree would still give them."""
    for name, target in record.workspaces.items():
        link = folder / name
        package = Path(os.path.normpath(link.parent / target))
        is_wanted = _manifest(package).name in ("", name) or _is_required_by_path(name, paths)
        if link.is_symlink() and not is_wanted:
            link.unlink()
        elif is_wanted and not os.path.lexists(link):
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(target)
    if (contents := _contents(folder)) != record.copy:
        _record(folder).write(_Copy(record.original, contents, record.workspaces))


def _is_required_by_path(name: str, paths: Redirection) -> bool:
    files = (paths.folder / each for each in paths.files(str(paths.folder)) if each.endswith("package.json"))
    return any(
        _BY_PATH.match(versions.get(name, ""))
        for manifest in (_manifest(file.parent) for file in files)
        for versions in (manifest.dependencies, manifest.dev_dependencies, manifest.optional_dependencies)
    )


def _manifest(package: Path) -> _Manifest:
    """Return a package's manifest, which is empty if it cannot be read."""
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((package / "package.json").read_text("utf-8-sig"), type=_Manifest)
    return _Manifest()


def discard(project: Path) -> None:
    """Delete a copy, so that an install starts afresh."""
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
                cloning.copy(entry.path, target)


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
