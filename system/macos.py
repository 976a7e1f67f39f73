"""This module holds what is different on macOS. It has not been run on a Mac.

It was written from the sources of psutil 7 and of Apple's kernel, xnu 11417. The comments name the files.
"""

import ctypes
import functools
import os
import struct
import sys
from pathlib import Path
from typing import Any, NamedTuple

IS_MACOS = sys.platform == "darwin"

OPEN_PROGRAM = "open"
SYSTEM_SETTINGS = Path("/Library/Application Support")

NOTIFICATION_ADVICE = (
    "macOS shows it only if Script Editor may notify. If none appeared, run "
    '`display notification "test"` once in Script Editor, and allow it in System Settings > Notifications.'
)

_APPLESCRIPT = ("on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run")

# The flavors and layouts of bsd/sys/proc_info.h, bsd/sys/proc_info_private.h and bsd/sys/resource.h.
_PROC_PIDTBSDINFO = 3
_TERMINAL_DEVICE = struct.Struct("=108xi24x")
_NODEV = -1
_PROC_PIDUNIQIDENTIFIERINFO = 17
_UNIQUE_IDS = struct.Struct("=16xQQ24x")
_RUSAGE_INFO_V1 = 1
_CHILD_TIMES = struct.Struct("=96xQQ32x")


class UniqueIds(NamedTuple):
    """The kernel gives each process a number that it never reuses before the next boot."""

    own: int
    parent: int
    """This is the number of the original parent. Unlike the parent's pid, it survives being orphaned."""


def start_time(process: Any) -> float:
    """Return the wall time that the kernel recorded when a `psutil.Process` started.

    The public `create_time()` adds however far `kern.boottime` has moved since psutil was imported, so one
    correction of the clock would make every known process look like another (psutil/_psosx.py).
    """
    started: float = process._proc.create_time(monotonic=True)
    return started


def boot_id() -> str:
    """Return an id of this boot that, unlike `kern.boottime`, does not move with the clock."""
    return _sysctl("kern.bootsessionuuid", 37).rstrip(b"\0").decode()


def has_terminal(pid: int) -> bool:
    """Ask the kernel, since psutil lists the terminals once and so misses a tab that was opened later."""
    found = _pidinfo(pid, _PROC_PIDTBSDINFO, _TERMINAL_DEVICE)
    return found is not None and found[0] != _NODEV


def unique_ids(pid: int) -> UniqueIds | None:
    """Return the numbers that tell where a process came from.

    Nothing else does once a program such as /bin/sleep has detached itself. macOS has no subreaper, and it
    hides the environment of system programs (`omit_env_vars` in bsd/kern/kern_sysctl.c).
    """
    found = _pidinfo(pid, _PROC_PIDUNIQIDENTIFIERINFO, _UNIQUE_IDS)
    return UniqueIds(*found) if found else None


def children_cpu_seconds(pid: int) -> float:
    """Return the CPU time of the children that a process has waited for, which psutil always gives as 0."""
    usage = ctypes.create_string_buffer(_CHILD_TIMES.size)
    ticks_per_second = int.from_bytes(_sysctl("hw.tbfrequency", 8), "little")
    if not ticks_per_second or _system().proc_pid_rusage(pid, _RUSAGE_INFO_V1, usage) != 0:
        return 0
    ticks: int = sum(_CHILD_TIMES.unpack(usage.raw))
    return ticks / ticks_per_second


def user_settings() -> Path:
    return Path.home() / "Library/Application Support"


def notification_command(title: str, text: str) -> list[str]:
    return ["osascript", *(word for line in _APPLESCRIPT for word in ("-e", line)), "--", title, text]


def launchd_job(label: str, argv: list[str], env: dict[str, str], errors: Path) -> dict[str, object]:
    """Describe the daemon as a launchd job."""
    return {
        "Label": label,
        # launchd cannot be told which exit codes are final, and would start a daemon that refuses its
        # config.toml every ten seconds.
        "ProgramArguments": [*argv, "--no-retry"],
        "EnvironmentVariables": env,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "AbandonProcessGroup": True,
        # Without a type, launchd throttles the CPU and I/O of the job, and so of the agents that it starts.
        "ProcessType": "Interactive",
        "StandardErrorPath": str(errors),
    }


def folder_access_advice() -> str:
    """Say how a daemon that launchd started gets the access to folders that the owner's terminal has."""
    return (
        "A launchd job lacks your terminal's access to ~/Documents, ~/Desktop and ~/Downloads. To work "
        f"there, add {os.path.realpath(sys.executable)} to Full Disk Access in System Settings > "
        "Privacy & Security, or run `cos service uninstall`."
    )


def _pidinfo(pid: int, flavor: int, layout: struct.Struct) -> tuple[Any, ...] | None:
    answer = ctypes.create_string_buffer(layout.size)
    zombies_too = ctypes.c_uint64(1)
    size = _system().proc_pidinfo(pid, flavor, zombies_too, answer, layout.size)
    return layout.unpack(answer.raw) if size == layout.size else None


def _sysctl(name: str, size: int) -> bytes:
    answer = ctypes.create_string_buffer(size)
    length = ctypes.pointer(ctypes.c_size_t(size))
    failed = _system().sysctlbyname(name.encode(), answer, length, None, ctypes.c_size_t(0))
    return b"" if failed else answer.raw


@functools.cache
def _system() -> ctypes.CDLL:
    """Return libSystem, which every process has loaded, and which includes libproc."""
    return ctypes.CDLL(None)
