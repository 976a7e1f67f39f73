"""Eraser: previews and records the owner's removals, and has the streams settle what one changed."""

import contextlib
import os
import signal
from collections.abc import Callable

from msgspec.structs import replace

from cosd.actors.runtime.actor import Actor, Request, reply_with
from cosd.actors.runtime.coroutines import next_batch, try_calls
from cosd.actors.runtime.event_store import EventStore
from cosd.protocol import addresses, wire
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.erasing import Erasure, Forget, GetErasure, Prune
from cosd.protocol.ops.internal import Recover
from cosd.protocol.views import Place
from cosd.rules.dispatch import Handlers
from cosd.rules.erasing import forgetting
from cosd.rules.names import canonical
from cosd.rules.room.rules import RoomRules

from .journal import PartOfTheStructureError
from .record import ErasureRecord, Pruning, Removal, record_file
from .removal import preview

_HANDLERS = Handlers["Eraser", [Request], None]()


class Eraser(Actor):
    _is_settling = False

    def receive(self, message: Request | None) -> None:
        if message:
            _HANDLERS(self, message.op, message)

    @_HANDLERS.on(Forget)
    def _on_forget(self, op: Forget, request: Request) -> None:
        self._begin(request, lambda id_: self._forgetting(op, id_), dry_run=op.dry_run)

    @_HANDLERS.on(Prune)
    def _on_prune(self, op: Prune, request: Request) -> None:
        self._begin(request, lambda id_: self._pruning(op, id_), dry_run=op.dry_run)

    @_HANDLERS.on(GetErasure)
    def _on_get(self, op: GetErasure, request: Request) -> None:
        self.reply_later(request, self._result(op))

    @_HANDLERS.on(Recover)
    def _on_recover(self, op: Recover, request: Request) -> None:
        self.reply_later(request, self._settle())

    def _begin(
        self, request: Request, plan: Callable[[str], tuple[Removal, Erasure]], *, dry_run: bool
    ) -> None:
        """Record a removal, and stop the daemon as a signal does, which keeps the members."""
        file = record_file(self.services.home)

        def begin() -> Erasure:
            earlier = file.read()
            if earlier and earlier.result.id == request.id:
                return replace(earlier.result, done=False)  # `GetErasure` says how it has ended.
            if earlier and (earlier.removal or self._is_settling):
                raise CosdError(Code.CONFLICT, "Another removal is not finished. Run `cos daemon restart`.")
            removal, result = plan(request.id or wire.new_id())
            if dry_run or not (result.matches or result.files):
                return replace(result, done=not dry_run)
            try:
                file.write(ErasureRecord(result, removal, earlier.to_settle if earlier else {}))
            except OSError as error:
                raise CosdError(Code.STORAGE, f"Nothing was removed: {error}. Free some space.") from None
            os.kill(os.getpid(), signal.SIGTERM)
            return result

        self.send(reply_with(self.services.home, request, begin))

    def _forgetting(self, op: Forget, id_: str) -> tuple[Removal, Erasure]:
        home = self.services.home
        if op.secret is not None and op.message is None:
            removal = Removal(id_, forgetting.of_text(op.secret))
            return removal, preview(home, removal)
        if op.secret is not None or op.message is None or op.room is None:
            raise CosdError(Code.INVALID, "Give either `secret`, or `message` and `room`.")
        place = self._place(op.room)
        address = addresses.room(place.name)
        store = EventStore(self.services.reader, RoomRules(place), address)
        wanted = forgetting.of_message(place.name, op.message, store, self.services.reader.version(address))
        # A message may be just a name or a path. Then only the copies that ids lead to can be removed.
        with contextlib.suppress(PartOfTheStructureError):
            if wanted.texts:
                return Removal(id_, wanted), preview(home, Removal(id_, wanted))
        removal = Removal(id_, replace(wanted, texts=(), parts=(), keys=()))
        return removal, preview(home, removal)

    def _pruning(self, op: Prune, id_: str) -> tuple[Removal, Erasure]:
        before = self.services.clock.now().wall - op.seconds
        room = None if op.room is None else self._place(op.room).name
        removal = Removal(id_, pruning=Pruning(before if op.before is None else min(before, op.before), room))
        return removal, preview(self.services.home, removal)

    def _place(self, room: str) -> Place:
        if place := self.services.projections.rooms.get(canonical(room)):
            return place
        raise CosdError(Code.NOT_FOUND, f'No room is called "{room[:80]}". `cos rooms` lists them.')

    async def _settle(self) -> None:
        """Clear the record's list once the streams have stored their part. Each start repeats the rest."""
        file = record_file(self.services.home)
        record = file.read()
        assert record
        self._is_settling = True
        try:
            answers = await try_calls((Address(address), op) for address, op in record.to_settle.items())
            pairs = zip(record.to_settle.items(), answers, strict=True)
            file.write(replace(record, to_settle={to: op for (to, op), error in pairs if error}))
        finally:
            self._is_settling = False

    async def _result(self, op: GetErasure) -> Erasure:
        while self._is_settling:
            await next_batch()
        record = record_file(self.services.home).read()
        if record is None or record.result.id != op.id:
            raise CosdError(Code.NOT_FOUND, "Only the latest removal's result is kept, and this is another.")
        if record.error:
            raise CosdError(*record.error)
        if record.removal:
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping, and the next one does the removal.")
        unsettled = (
            f"{address} has yet to settle its open work. It does so at the next start."
            for address in record.to_settle
        )
        return replace(record.result, consequences=(*record.result.consequences, *unsettled))
