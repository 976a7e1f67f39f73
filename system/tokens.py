"""This module makes and verifies callers' tokens.

They are signed with the home's secret and the journal's id, so none is stored, and none fits another home or
another journal.
"""

import base64
import hmac
import os
from pathlib import Path

import orjson

from cosd.protocol.operation import Caller, Role

from .home import Home, write_atomically

_SECRET_BYTES = 32


class Signer:
    def __init__(self, home: Home) -> None:
        path = _secret_path(home)
        if not path.exists() or path.stat().st_size != _SECRET_BYTES:
            write_atomically(path, os.urandom(_SECRET_BYTES))
        self._secret = path.read_bytes()
        self._key = self._secret + home.journal_id.encode()

    @property
    def fingerprint(self) -> str:
        """This value tells the home from other homes, and is not secret."""
        return hmac.digest(self._secret, b"fingerprint", "sha256").hex()[:12]

    def for_member(self, room: str, member: str, epoch: int = 0) -> str:
        """With an epoch, the token is valid only for that launch of the member."""
        return self._sign(Role.MEMBER, room, member, epoch)

    def for_bridge(self, room: str, member: str, epoch: int) -> str:
        return self._sign(Role.BRIDGE, room, member, epoch)

    def for_channel(self, channel: str, epoch: int) -> str:
        return self._sign(Role.CHANNEL, "", channel, epoch)

    def for_console(self) -> str:
        return self._sign(Role.OWNER, "", "console", 0)

    def for_nobody(self) -> str:
        """Return a token with no rights, so that a command that cosd runs cannot pass for the owner."""
        return self._sign(Role.NOBODY, "", "", 0)

    def verify(self, token: str) -> Caller | None:
        """Return the caller that a token names, or None if it was signed for another home or journal."""
        payload, _, signature = token.partition(".")
        if not token.isascii() or not hmac.compare_digest(signature, self._signature(payload)):
            return None
        role, room, member, epoch = orjson.loads(base64.urlsafe_b64decode(payload + "=="))
        return Caller(Role(role), member, room, epoch)

    def _sign(self, role: Role, room: str, member: str, epoch: int) -> str:
        payload = base64.urlsafe_b64encode(orjson.dumps([role, room, member, epoch])).decode().rstrip("=")
        return f"{payload}.{self._signature(payload)}"

    def _signature(self, payload: str) -> str:
        return hmac.digest(self._key, payload.encode(), "sha256")[:16].hex()


def forget_secret(home: Home) -> None:
    """Make a copy of a home a home of its own. The next `Signer` makes a new secret."""
    _secret_path(home).unlink(missing_ok=True)


def _secret_path(home: Home) -> Path:
    return home.path / "secret"
