"""The files of the Bus's two Unix sockets: the local one, and the one that ssh forwards."""

import contextlib
import logging
import os
import stat

import zmq

from cosd.protocol.errors import Code, CosdError
from cosd.system.file_ids import FileId, file_id
from cosd.system.home import Home

from .remote_auth import RemoteAuth

log = logging.getLogger(__name__)


class Endpoints:
    """Hold the home's lock, or ZeroMQ would take the socket from a live daemon."""

    def __init__(self, home: Home, router: zmq.Socket[bytes], remote_auth: RemoteAuth) -> None:
        self._home = home
        self._router = router
        self._remote_auth = remote_auth
        self._bound: dict[str, FileId | None] = {}

    def bind(self) -> None:
        self._bind(self._home.socket)
        self._remote_auth.expect(local=False)
        self._bind(self._home.ssh_socket)
        self._remote_auth.follow_config()

    def bind_again(self) -> None:
        """Make the files that have gone. The connections that were made through them stay."""
        for path, local in ((self._home.socket, True), (self._home.ssh_socket, False)):
            if not self._is_own(path):
                log.warning("The socket %s is gone, and is bound again", path)
                self._remote_auth.expect(local=local)
                try:
                    self._bind(path)
                except CosdError as error:
                    log.error("%s", error)

    def unlink(self) -> None:
        """Remove the files, unless they are another daemon's by now."""
        for path in filter(self._is_own, self._bound):
            with contextlib.suppress(OSError):
                os.unlink(path)

    def _is_own(self, path: str) -> bool:
        found = file_id(path)
        return found is not None and found == self._bound.get(path)

    def _bind(self, path: str) -> None:
        if os.path.lexists(path) and not stat.S_ISSOCK(os.lstat(path).st_mode):
            raise CosdError(Code.FAILED, f"{path} is in the way of the daemon's socket. Move it aside.")
        try:
            self._router.bind(f"ipc://{path}")
            os.chmod(path, 0o600)
        except (zmq.ZMQError, OSError) as error:
            raise CosdError(
                Code.FAILED, f"The daemon cannot listen on {path}: {error}. Set COSD_HOME to a local folder."
            ) from None
        self._bound[path] = file_id(path)
