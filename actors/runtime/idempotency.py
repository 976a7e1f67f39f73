"""Makes a request that is sent twice happen once.

A command's result is committed with its events, under the request's id. The journal calls that row a receipt.
"""

import hashlib
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.system.storage.database import IdempotencyRecord, Reader

from .actor import Request

RECENT = 4096
"""At most this many request ids are kept in memory for each stream."""

_TIME_ORDERED = "1"
"""The ids that `wire.new_id` makes sort before this string, and among themselves by time."""


class IdempotencyKey(Struct, frozen=True):
    """Identifies a request by its id and its caller. The digest shows whether an id was reused."""

    request: str
    caller: str
    digest: bytes

    @classmethod
    def of(cls, request: Request) -> Self:
        op, caller = request.op, request.caller
        without_secrets = replace(op, env=None) if "env" in op.__struct_fields__ else op
        digest = hashlib.blake2b(op.spec.name.encode() + msgspec.json.encode(without_secrets), digest_size=12)
        return cls(request.id or "", f"{caller.role}:{caller.id}", digest.digest())


class IdempotencyStore:
    """One stream's receipts. Most ids sort after every stored id, and so are new without a query."""

    def __init__(self, reader: Reader, address: str) -> None:
        self._reader = reader
        self._address = address
        self._pending: dict[tuple[str, str], IdempotencyRecord] = {}
        self._horizon: str | None = None
        """A time-ordered id up to this one can be ruled out only by a query."""
        self._recent: set[str] = set()
        """Holds every time-ordered id past the horizon that may be in the journal."""

    def result_for(self, key: IdempotencyKey) -> bytes | CosdError | None:
        """Return the result of an earlier request with this id, or an error if its content was different."""
        first = self._pending.get((key.request, key.caller)) or self._stored(key)
        if first is None:
            return None
        if first.digest == key.digest:
            return first.result or CosdError(
                Code.CONFLICT,
                f'The request "{first.request}" has already happened, and was not run again. Its result is '
                "no longer kept. `cos log` shows what it did; to do the same once more, use a new id.",
            )
        return CosdError(
            Code.REQUEST_CONFLICT,
            f'The request id "{first.request}" was already used for something else. Use a new id.',
        )

    def begin(self, key: IdempotencyKey, result: bytes) -> IdempotencyRecord:
        """Return the receipt to commit, and remember it until `finish` is called."""
        receipt = IdempotencyRecord(key.request, key.caller, key.digest, result)
        self._pending[key.request, key.caller] = receipt
        return receipt

    def finish(self, receipts: list[IdempotencyRecord]) -> None:
        """Forget pending receipts that the Journal has stored, or will never store."""
        for request, caller, _, _ in receipts:
            del self._pending[request, caller]
            if request < _TIME_ORDERED:
                self._recent.add(request)
        if len(self._recent) > RECENT:
            ids = sorted(self._recent)
            self._horizon = max(self._horizon or "", ids[RECENT // 2])
            self._recent = set(ids[RECENT // 2 :])

    def _stored(self, key: IdempotencyKey) -> IdempotencyRecord | None:
        if self._horizon is None:
            self._horizon = self._reader.last_request(self._address, _TIME_ORDERED)
        if self._horizon < key.request < _TIME_ORDERED and key.request not in self._recent:
            return None
        return self._reader.idempotency_record(self._address, key.request, key.caller)
