"""This module runs a command against another machine's own daemon, over ssh."""

import base64
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import msgspec

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.hosts import ListHosts
from cosd.system.home import Home
from cosd.system.launchers import ssh
from cosd.system.settings.hosts import SSH, Host, HostBook, address_of

from .command import note

T = TypeVar("T")

LIST_SECONDS = 15

_IF_USED = "--if-used"
"""This flag answers with an empty list on a machine that has never had a daemon.

A host that only runs this machine's members must not get a daemon merely by being asked for a list.
"""


def run(host: str, argv: Sequence[str]) -> int:
    """Run a command on `host`, and return its exit code. `host` may end in `:FOLDER`, to run it there."""
    home = Home.find()
    if is_listening(home.socket):
        with Client(home.path) as client:
            client.call(ListHosts())  # raises for an agent, which may not use other hosts
    found = re.fullmatch(r"((?:\w+://)?(?:[^:\[]|\[[^\]]*\])*(?::[0-9]+(?=:|$))?)(?::(.*))?", host, re.DOTALL)
    address = address_of(found[1] if found else host)
    folder = found[2] if found and found[2] else "~"
    if not address.startswith(SSH):
        raise CosdError(Code.USAGE, "--host is for a machine that ssh reaches. A cluster has no daemon.")
    on_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and "--json" not in argv
    options = ["-t", "-oLogLevel=ERROR"] if on_a_terminal else ["-T"]
    status = subprocess.call(_command(home, address, folder, argv, options))
    if status in (ssh.FAILED, 127):
        raise CosdError(Code.NO_DAEMON, f"`cos` could not be run on {address}. ssh has said why.")
    return status if status >= 0 else 128 - status


def gather(home: Home, argv: Sequence[str], shape: type[T]) -> dict[str, list[T]]:
    """Return the list that a command prints on each added ssh host, by the host's short name.

    A host that does not answer is mentioned on stderr, and its list is empty.
    """

    def fetch(address: str) -> list[T]:
        command = _command(home, address, "~", [_IF_USED, *argv, "--here", "--json"], ssh.UNATTENDED)
        try:
            ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=LIST_SECONDS)
            said = (ran.stdout.splitlines() or ran.stderr.splitlines() or [b""])[-1]
            if ran.returncode:
                raise ValueError(said.decode(errors="replace"))
            listed: Any = list[shape]  # type: ignore[valid-type]
            return list(msgspec.json.decode(said, type=listed))
        except subprocess.TimeoutExpired:
            note(f"{address} is left out: it did not answer within {LIST_SECONDS} s.")
        except ValueError as error:
            note(f"{address} is left out: {error}")
        return []

    addresses = [name for name in HostBook(home).hosts if name.startswith(SSH)]
    with ThreadPoolExecutor(16) as pool:
        return {
            each.removeprefix(SSH): found
            for each, found in zip(addresses, pool.map(fetch, addresses), strict=True)
        }


def host_of(home: Home, name: str) -> tuple[str, str] | None:
    """Split a code or an id from a merged list into its host and its name there.

    Return None if it is local.
    """
    host, _, there = name.rpartition(":")
    return (host, there) if host and SSH + host in HostBook(home).hosts else None


def receive(packed: str) -> list[str]:
    """On the remote machine, enter the requested folder and return the unpacked command line."""
    folder, *argv = map(os.fsdecode, base64.urlsafe_b64decode(packed).split(b"\0"))
    try:
        os.chdir(os.path.expanduser(folder))
    except OSError as error:
        sys.exit(f"cos: {folder} cannot be entered there: {error.strerror}. Name another after the colon.")
    if argv[:1] == [_IF_USED] and not Home.find().journal.exists():
        print("[]")
        sys.exit()
    return argv[1:] if argv[:1] == [_IF_USED] else argv


def _command(home: Home, address: str, folder: str, argv: Sequence[str], options: Sequence[str]) -> list[str]:
    """Return the ssh command line. The arguments are encoded, so that no remote shell interprets them."""
    packed = base64.urlsafe_b64encode(b"\0".join(map(os.fsencode, [folder, *argv]))).decode()
    if len(packed) > 120_000:
        raise CosdError(
            Code.TOO_LARGE, "The command line is too long for ssh. Give `-`, and the text on stdin."
        )
    cos = HostBook(home).hosts.get(address, Host()).cos
    return ssh.command(address, cos, ["run-relayed", packed], options, os.environ)
