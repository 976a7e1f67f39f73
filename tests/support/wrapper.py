"""Runs a command in new network, process, IPC and mount namespaces.

Agent programs read the user's configuration, find each other through sockets in shared folders,
and leave services running. In here they see none of the machine's, and all end with the command.
"""

import ctypes
import fcntl
import functools
import os
import pwd
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MARK = "TEST_INSIDE_WRAPPER"
PYTEST = (
    *(sys.executable, "-P", "-m", "pytest", "-q"),
    *("--disable-plugin-autoload", "-p", "pytest_timeout", "-p", "no:cacheprovider"),
)
"""The pytest that runs inside. It starts once for each wrapped test, so it loads only the plugin it needs."""

_UNSHARE = shutil.which("unshare") or "unshare"  # found before a test clears PATH
_COVERED = ["/tmp", "/var/tmp", "/run", "/dev/shm", "/home"]
_AGENTS_SETTINGS = ("claude-code", "codex", "gemini-cli", "opencode", "github-copilot", "qwen-code", "kilo")
"""Mistral Vibe has no folder under /etc."""
_COVERED += [f"/etc/{name}" for name in _AGENTS_SETTINGS]
_BIND, _RECURSIVE = 0x1000, 0x4000
_SET_INTERFACE_FLAGS, _UP = 0x8914, 0x1


def is_inside():
    return MARK in os.environ


def command(*argv, visible=()):
    """`visible` lists more folders that are not to be hidden."""
    as_root = [] if os.getuid() == 0 else ["--map-root-user"]
    namespaces = ["--net", "--pid", "--ipc", "--mount-proc", "--fork", "--kill-child"]
    home = pwd.getpwuid(os.getuid()).pw_dir
    return [
        _UNSHARE,
        *as_root,
        *namespaces,
        sys.executable,
        __file__,
        home,
        os.pathsep.join(map(str, visible)),
        *argv,
    ]


@functools.cache
def obstacle():
    """Why no wrapper can be made here, if none can."""
    try:
        tried = subprocess.run(command(sys.executable, "-c", ""), capture_output=True, text=True)
    except FileNotFoundError:
        return "the wrapper needs Linux's `unshare`"
    return f"the wrapper cannot be made here: {tried.stderr.strip()}" if tried.returncode else None


def mount(source, target, kind=None, flags=0, options=None):
    texts = [None if text is None else os.fsencode(text) for text in (source, target, kind, options)]
    if ctypes.CDLL(None, use_errno=True).mount(*texts[:3], ctypes.c_ulong(flags), texts[3]):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(target))


def _isolate(home, visible):
    needed = {str(CHECKOUT), sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)}
    needed.add(os.path.realpath(CHECKOUT / ".agents"))
    needed.update(filter(None, visible.split(os.pathsep)))
    node = shutil.which("node", path=CHECKOUT / ".agents/runtimes/bin") or shutil.which("node")
    needed.update([os.path.realpath(node)] if node else [])
    kept = {path: os.open(path, os.O_PATH) for path in sorted(needed) if os.path.exists(path)}
    for folder in [*_COVERED, home]:
        if os.path.isdir(folder) and folder != "/":
            mount("tmpfs", folder, "tmpfs")
    for path, descriptor in kept.items():
        source = f"/proc/self/fd/{descriptor}"
        if not os.path.exists(path):
            os.makedirs(path if os.path.isdir(source) else os.path.dirname(path), exist_ok=True)
            Path(path).touch()
            mount(source, path, flags=_BIND | _RECURSIVE)
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    os.mkdir("/tmp/home")
    folders = [os.path.dirname(os.path.realpath(node))] if node else []
    return {MARK: "1", "HOME": "/tmp/home", "PATH": os.pathsep.join([*folders, os.defpath])}


def _main(home, visible, *argv):
    child = subprocess.Popen(argv, env=_isolate(home, visible), cwd=CHECKOUT)
    while True:  # as process 1, this one inherits every orphan
        pid, status = os.wait()
        if pid == child.pid:
            os._exit(1 if status else 0)


if __name__ == "__main__":
    _main(*sys.argv[1:])
