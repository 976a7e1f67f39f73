"""Admits connections from other machines, through the socket that ssh forwards or the TCP listener.

Both are further endpoints of the Bus's socket. ZeroMQ's authentication protocol (ZAP) asks here about each
connection to them, and marks its frames with the answer, so that no frame can pass for a local one.
"""

import contextlib
import logging

import zmq
from zmq.utils import z85

from cosd.actors.runtime.actor import Services
from cosd.protocol import wire
from cosd.protocol.errors import CosdError

log = logging.getLogger(__name__)

FORWARDED = "forwarded by ssh"
"""This stands in for the key of a connection that ssh has authenticated."""


_LOCAL = b"local"
"""ZAP cannot be turned off again, so a local socket that is bound a second time has this domain."""


class RemoteAuth:
    """Answers ZAP requests. Only the Bus's thread may use this class."""

    def __init__(
        self, services: Services, context: zmq.Context[zmq.Socket[bytes]], router: zmq.Socket[bytes]
    ) -> None:
        self._services = services
        self._router = router
        self.requests = context.socket(zmq.REP)
        self.requests.bind("inproc://zeromq.zap.01")
        self._wanted: str | None = None
        self._bound: str | None = None
        self.problem = ""

    def expect(self, *, local: bool) -> None:
        """Set the options for the next Unix socket. An endpoint keeps the options that it was bound with."""
        self._router.curve_server = False
        self._router.zap_domain = _LOCAL if local else b"cosd"
        if local:
            self._router.heartbeat_ivl = 0
        else:
            wire.keep_alive(self._router)

    def follow_config(self) -> None:
        wanted = self._services.config.current.network.listen
        if wanted == self._wanted and not self.problem:
            return
        if self._bound:
            with contextlib.suppress(zmq.ZMQError):
                self._router.unbind(self._bound)  # This also closes the endpoint's connections.
        self._wanted = wanted
        self._bound = None
        self.problem = ""
        if wanted is None:
            return
        try:
            self.expect(local=False)
            self._router.curve_secretkey = self._services.hosts.secret_key().encode()
            self._router.curve_server = True
            self._router.ipv6 = wanted.startswith("[")
            self._router.bind(f"tcp://{wanted}")
            self._bound = self._router.get_string(zmq.LAST_ENDPOINT)
        except (zmq.ZMQError, CosdError) as error:
            self.problem = f"It cannot listen on {wanted}: {error}. Check [network] in config.toml."

    def answer(self) -> None:
        version, request, domain, address, _, mechanism, *credentials = self.requests.recv_multipart()
        if domain == _LOCAL:
            self.requests.send_multipart([version, request, b"200", b"", b"", b""])
            return
        key = z85.encode(credentials[0]).decode() if mechanism == b"CURVE" else FORWARDED
        if not (allowed := self.admits(key)):
            log.debug("Refused the key %s, from %s", key, address.decode())
        self.requests.send_multipart(
            [version, request, b"200" if allowed else b"400", b"", key.encode(), b""]
        )

    def admits(self, key: str) -> bool:
        return key == FORWARDED or self._services.hosts.allows(key)
