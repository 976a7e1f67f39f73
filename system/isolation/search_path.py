"""This module builds a worktree's PATH, on which tools stay findable but no other checkout's code is."""

import os
from collections.abc import Mapping
from pathlib import Path

from . import generated, python_installs, python_overlay, setup_commands
from .redirection import CheckoutPath, Redirection


def build(env: Mapping[str, str], paths: Redirection, overlays: Mapping[str, Path], folder: Path) -> str:
    """Return the PATH. `overlays` has the overlay for each entry whose Python has one."""
    entries: list[str] = []
    for entry in env.get("PATH", os.defpath).split(os.pathsep):
        found = paths.locate(entry)
        if overlay := overlays.get(entry):
            entries += [str(own_venv(Path(entry).parent, paths) / "bin"), str(overlay / "bin")]
            if not python_installs.is_venv(Path(entry).parent):
                entries.append(entry)
        elif found:
            entries += [str(paths.own(found)), *_tools(found, env, paths, folder)]
        else:
            entries += [*_launchers(entry, env, paths, folder), entry]
    return os.pathsep.join(dict.fromkeys(entries))


def own_venv(venv: Path, paths: Redirection) -> Path:
    """Return where the worktree's own virtual environment is, if a set-up command or a member makes one."""
    found = paths.locate(venv)
    in_same_place = found and paths.own(found)
    return (
        in_same_place if in_same_place and python_installs.is_venv(in_same_place) else paths.folder / ".venv"
    )


def gaps(env: Mapping[str, str], paths: Redirection) -> list[str]:
    """Name the folders on PATH that have untracked programs which the worktree lacks."""
    sentences = []
    for entry in dict.fromkeys(env.get("PATH", "").split(os.pathsep)):
        found = paths.locate(entry)
        if not found or paths.is_in_home(found) or python_installs.is_venv(found.path.parent):
            continue
        if names := [name for name in _untracked(found, paths) if not (paths.own(found) / name).exists()]:
            effect = "still used, but" if _holds_tools(found, paths) else "left out, since they"
            mend = setup_commands.advice(setup_commands.for_build(Path(found.root)))
            sentences.append(
                f"PATH has {entry}, with programs that git does not track, such as {names[0]!r}. They are "
                f"{effect} may have been built from that checkout's code. A worktree gets its own from "
                f"{mend}."
            )
    return sentences


def _tools(found: CheckoutPath, env: Mapping[str, str], paths: Redirection, folder: Path) -> list[str]:
    """Return the entries that keep the untracked programs of another checkout's folder findable."""
    if not (_holds_tools(found, paths) and (names := _untracked(found, paths))):
        return []
    if paths.is_untracked(found):
        return [*_launchers(str(found.path), env, paths, folder), str(found.path)]
    links = folder / "tools" / generated.name_for(found.path)
    generated.write(links, {name: generated.launcher(found.path / name) for name in names})
    return [str(links)]


def _holds_tools(found: CheckoutPath, paths: Redirection) -> bool:
    return paths.is_in_home(found) or not found.is_build_output


def _untracked(found: CheckoutPath, paths: Redirection) -> list[str]:
    """Return a folder's untracked programs. Node's are left out, since a worktree gets a copy of those."""
    if found.relative.match("node_modules/.bin"):
        return []
    programs = (each for each in found.path.glob("*") if each.is_file() and os.access(each, os.X_OK))
    inside = (CheckoutPath(found.root, found.relative / each.name) for each in programs)
    return sorted(each.relative.name for each in inside if paths.is_untracked(each))


def _launchers(entry: str, env: Mapping[str, str], paths: Redirection, folder: Path) -> list[str]:
    """Return a folder that overrides the entry's links to other checkouts, such as those of `npm link`."""
    if not os.path.isabs(entry):
        return []
    programs = {
        name: paths.own(found)
        for name, found in paths.entries_leading_away(Path(entry)).items()
        if found.path.is_file() and (found.is_build_output or not paths.is_untracked(found))
    }
    for venv, links in _links_into_venvs(entry).items():
        if python_installs.venv_leads_away(venv, paths) and (
            install := python_installs.describe(f"{venv}/bin", env)
        ):
            overlay = python_overlay.make(install, paths, folder)
            programs |= {link.name: overlay / "bin" / link.readlink().name for link in links}
    if not programs:
        return []
    launchers = folder / "launchers" / generated.name_for(entry)
    generated.write(launchers, {name: generated.launcher(program) for name, program in programs.items()})
    return [str(launchers)]


def _links_into_venvs(entry: str) -> dict[Path, list[Path]]:
    links: dict[Path, list[Path]] = {}
    if os.access(entry, os.R_OK) and os.path.isdir(entry):
        with os.scandir(entry) as programs:
            for link in (each.path for each in programs if each.is_symlink()):
                if "/" in (target := os.readlink(link)):
                    venv = Path(os.path.normpath(os.path.join(entry, target))).parent.parent
                    links.setdefault(venv, []).append(Path(link))
    return {venv: found for venv, found in links.items() if python_installs.is_venv(venv)}
