"""The home is the folder in which cosd keeps everything.

This module names its files and writes them safely.
"""

import os
import shlex
import stat
import sys
from dataclasses import dataclass
from pathlib import Path

from cosd.protocol.endpoints import ROUTE, find_home, socket_path, usable_socket_path
from cosd.protocol.errors import Code, CosdError

PYTHON = (sys.executable, "-P", "-m", "cosd")
"""cosd starts itself with this. Without -P, a `cosd` folder in the user's repository would be run."""


@dataclass(frozen=True)
class Home:
    path: Path
    journal_id: str = ""
    """Tokens and marks name this journal. A daemon sets it as it starts, and hands it to what it launches.

    It stays empty for a journal that was migrated while bridges without such tokens may have been running.
    """

    @classmethod
    def find(cls, path: str | os.PathLike[str] | None = None) -> "Home":
        return cls(Path(find_home(path)))

    @property
    def socket(self) -> str:
        return socket_path(str(self.path))

    @property
    def ssh_socket(self) -> str:
        """ssh forwards this socket to other machines, so every caller on it counts as remote."""
        return usable_socket_path(str(self.path / "ssh.sock"))

    @property
    def route(self) -> Path:
        return self.path / ROUTE

    @property
    def config(self) -> Path:
        return self.path / "config.toml"

    @property
    def journal(self) -> Path:
        return self.path / "journal.db"

    @property
    def search_index(self) -> Path:
        return self.path / "search.db"

    @property
    def content(self) -> Path:
        """This folder holds the content that lies beside the journal."""
        return self.path / "content"

    @property
    def work_index(self) -> Path:
        return self.content / "work.db"

    @property
    def restored(self) -> Path:
        """This marker file exists from a restore until the rooms have been told of the restore."""
        return self.path / "restored"

    @property
    def rebuild(self) -> Path:
        """This marker file makes the next daemon rebuild the journal's derived tables as it starts."""
        return self.path / "rebuild"

    @property
    def progress(self) -> Path:
        """While a daemon's start takes long, this file says how far the daemon has got."""
        return self.path / "progress"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def stopped(self) -> Path:
        """This marker file exists from `cos daemon stop` until the next start."""
        return self.path / "stopped"

    @property
    def lock(self) -> Path:
        return self.path / "cosd.lock"

    @property
    def log(self) -> Path:
        return self.path / "cosd.log"

    @property
    def adapters(self) -> Path:
        return self.path / "adapters"

    @property
    def bin(self) -> Path:
        return self.path / "bin"

    @property
    def members(self) -> Path:
        return self.path / "members"

    @property
    def checks(self) -> Path:
        return self.path / "checks"

    @property
    def forges(self) -> Path:
        """This folder holds the forges' answers for conditional requests. It may be deleted at any time."""
        return self.path / "forges"

    @property
    def channels(self) -> Path:
        return self.path / "channels"

    @property
    def secrets(self) -> Path:
        return self.path / "secrets.toml"

    def prepare(self) -> None:
        """Make the folder, and keep everyone else out: whoever reaches the socket is the owner."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            found = self.path.stat()
            if found.st_uid != os.getuid() or found.st_mode & stat.S_ISVTX:
                raise PermissionError(0, "it is shared with other users")
            if found.st_mode & 0o077:
                self.path.chmod(0o700)
        except OSError as error:
            why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise CosdError(
                Code.FAILED,
                f"{self.path} cannot be cosd's home: {why}. Set COSD_HOME to a folder of your own.",
            ) from None

    def write_cos(self) -> None:
        """Write a `cos` script for members and hooks, which may have no `cos` on PATH and no COSD_HOME."""
        self.bin.mkdir(exist_ok=True)
        default = f'[ -n "$COSD_HOME" ] || export COSD_HOME={shlex.quote(str(self.path))}'
        script = os.fsencode(f'#!/bin/sh\n{default}\nexec {shlex.join(PYTHON)} "$@"\n')
        path = self.bin / "cos"
        if not path.exists() or path.read_bytes() != script:
            write_atomically(path, script, mode=0o700)


def write_atomically(path: Path, data: bytes, *, mode: int = 0o600) -> None:
    """Replace a file so that, even after a crash, it holds either its old content or all of `data`."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make a rename or a new file in this folder survive a power cut."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
