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
            entries.append(str(paths.own(found)))
            if _holds_tools(found, paths):
                entries += [*_launchers(entry, env, paths, folder), entry]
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
    """Name the untracked folders on PATH for which the worktree has nothing of its own."""
    sentences = []
    for entry in dict.fromkeys(env.get("PATH", "").split(os.pathsep)):
        found = paths.locate(entry)
        if not found or not paths.is_untracked(found) or paths.own(found).exists():
            continue
        is_home = found.root == os.path.realpath(env.get("HOME", "/"))
        if is_home or _is_node_bin(found) or python_installs.is_venv(found.path.parent):
            continue
        effect = (
            "Its programs are still used, and may have been built from that checkout's code"
            if _holds_tools(found, paths)
            else "Its programs are left out, since they may have been built from that checkout's code"
        )
        sentences.append(
            f"PATH has {entry}, which git does not track. {effect}. A worktree gets its own {found.relative} "
            f"from {setup_commands.advice(setup_commands.for_build(Path(found.root)))}."
        )
    return sentences


def _holds_tools(found: CheckoutPath, paths: Redirection) -> bool:
    return not (found.is_build_output or _is_node_bin(found)) and paths.is_untracked(found)


def _is_node_bin(found: CheckoutPath) -> bool:
    """The worktree gets a node_modules of its own."""
    return found.relative.match("node_modules/.bin")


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
