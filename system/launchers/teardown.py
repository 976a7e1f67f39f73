"""This module finds and ends the processes that a home started on this machine. It needs no journal.

Every function takes a home whose `journal_id` says whose processes are meant.
"""

import contextlib
import os
import shutil
import signal
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import psutil
from msgspec import Struct

from cosd.protocol.values import Process
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process import holder, locks, tree
from cosd.system.process.environment import DAEMON, NOBODY, LaunchMark

from .check_dir import CheckDir
from .local import ASK_SECONDS
from .member_dir import MemberDir, channel_dir, tree_of

THREADS = 32
"""This many launches that resist are ended at the same time."""


class FoundLaunch(NamedTuple):
    root: Process
    mark: LaunchMark
    is_bridge: bool = False
    """The root ends the other processes by itself when it gets SIGTERM."""


class _Console(Struct):
    pid: int


def end_everything(home: Home) -> list[Process]:
    """End the bridges, the checks, the console and all that came from them, and return the survivors."""
    return end([*find(home), *console(home)])


def find(home: Home) -> list[FoundLaunch]:
    """Return the launches of which a process is left, by their records or else by their marks."""
    recorded = [
        *_recorded(_member_dirs(home), is_bridge=True),
        *_recorded(_channel_dirs(home), is_bridge=True),
        *_recorded([CheckDir(home, path.name) for path in home.checks.glob("*")], is_bridge=False),
    ]
    marked, leaders = _survey()
    launches = {each.mark: each for each in recorded if _has_processes(each, marked, leaders)}
    for mark, pids in marked.items():
        is_own = (mark.home, mark.journal) == (str(home.path), home.journal_id) and mark.name != DAEMON
        if is_own and mark not in launches and (processes := list(filter(None, map(tree.identify, pids)))):
            oldest = min(processes, key=lambda each: (each.started, each.pid))
            launches[mark] = FoundLaunch(oldest, mark, tree.arguments(oldest)[-1:] == ["run-bridge"])
    return list(launches.values())


def console(home: Home) -> list[FoundLaunch]:
    """Return the console's server if it runs."""
    record = JsonFile(home.path / "console.json", _Console).read()
    process = record and holder.holder(home.path / "console.lock", record.pid)
    mark = LaunchMark("console", 0, home.journal_id, str(home.path))
    return [FoundLaunch(process, mark, is_bridge=True)] if process else []


def strays(home: Home, epochs: Mapping[str, int]) -> list[FoundLaunch]:
    """Return the live bridges that are not among these members' launches.

    There are such bridges after an older copy of the journal's file was put in its place.
    """
    held = [each for each in _member_dirs(home) if locks.is_held(each.lock)]
    launches = _recorded(held, is_bridge=True)
    return [each for each in launches if epochs.get(each.mark.name) != each.mark.epoch]


def has_released_launch(home: Home, since: float) -> bool:
    """Return whether the first release, whose records have no mark, has started a bridge since this time."""
    records = (member_dir.started for member_dir in _member_dirs(home))
    return any(
        (started := each.read()) and not started.mark and each.written_at() > since for each in records
    )


def end(launches: Collection[FoundLaunch]) -> list[Process]:
    """End these launches together, and return the processes that survived.

    The bridges are waited for as long as some keep exiting, since many take turns on a busy machine. Ending
    a tree takes several scans of all processes, so that is done only where a bridge has left something.
    """
    if not launches:
        return []
    asked = [each.root for each in launches if each.is_bridge]
    for bridge in asked:
        ask_to_exit(bridge)
    while (asked := list(filter(tree.is_alive, asked))) and _one_exits(asked):
        pass
    marked, leaders = _survey()
    left = [each for each in launches if _has_processes(each, marked, leaders)]
    with ThreadPoolExecutor(THREADS) as pool:
        survivors = list(pool.map(_end_tree, left))
    return [process for each in survivors for process in each if tree.is_alive(process)]


def ask_to_exit(process: Process) -> None:
    for number in (signal.SIGTERM, signal.SIGCONT):
        if tree.is_alive(process):
            with contextlib.suppress(OSError):
                os.kill(process.pid, number)


def forget_processes(home: Home) -> None:
    """Delete the records of members' processes, which have all ended or are another home's."""
    for member_dir in _member_dirs(home):
        member_dir.started.clear()


def forget_results(home: Home) -> None:
    """Delete what another journal's rounds and checks left, since this one uses the same ids for others."""
    for member_dir in _member_dirs(home):
        member_dir.result.clear()
        member_dir.failure.clear()
    shutil.rmtree(home.checks, ignore_errors=True)


def _member_dirs(home: Home) -> list[MemberDir]:
    return [MemberDir(home, path.name) for path in home.members.glob("*") if path.is_dir()]


def _channel_dirs(home: Home) -> list[MemberDir]:
    return [channel_dir(home, path.name) for path in home.channels.glob("*")]


def _recorded(folders: list[MemberDir], *, is_bridge: bool) -> list[FoundLaunch]:
    return [
        FoundLaunch(started.process, folder.mark_of(started), is_bridge)
        for folder in folders
        if (started := folder.own_launch())
    ]


def _survey() -> tuple[dict[LaunchMark, list[int]], set[int]]:
    """Return the pids that carry each mark, and the numbers of all sessions and process groups."""
    marked: dict[LaunchMark, list[int]] = {}
    leaders: set[int] = set()
    for pid in psutil.pids():
        if mark := LaunchMark.of(tree.variables(pid)):
            marked.setdefault(mark, []).append(pid)
        with contextlib.suppress(OSError):
            leaders.update((os.getsid(pid), os.getpgid(pid)))
    return marked, leaders


def _has_processes(launch: FoundLaunch, marked: Collection[LaunchMark], leaders: set[int]) -> bool:
    if launch.mark in marked or tree.is_alive(launch.root):
        return True
    # The session may hold only zombies, or its number may have been reused.
    return launch.root.pid in leaders and bool(tree_of(launch.root, launch.mark).living())


def _end_tree(launch: FoundLaunch) -> list[Process]:
    is_own_program = launch.is_bridge or launch.mark.name.startswith(NOBODY)
    return tree_of(launch.root, launch.mark).end(root_last=is_own_program)


def _one_exits(bridges: list[Process]) -> bool:
    return tree.wait_until(lambda: not all(map(tree.is_alive, bridges)), ASK_SECONDS)
