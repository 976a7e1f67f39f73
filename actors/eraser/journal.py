"""Rewrites the journal's rows for one removal, and proves that each changed stream still replays."""

import contextlib
import functools
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from cosd.actors.recovery.streams import rules_for_replay
from cosd.actors.runtime.actor import Request
from cosd.actors.runtime.event_store import EventStore, decoder
from cosd.actors.runtime.idempotency import IdempotencyKey
from cosd.actors.runtime.projections import Projections
from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.room import MessageSent
from cosd.protocol.operation import Caller, Role, parse
from cosd.protocol.ops.erasing import ChangedMessage, Erased
from cosd.protocol.views import Place, Time
from cosd.rules.erasing.aftermath import Aftermath, RoundOutput
from cosd.rules.erasing.forgetting import ONLY_LINKED_COPIES, Forgetter, Forgetting
from cosd.rules.erasing.pruning import Pruner
from cosd.rules.erasing.scrubbing import CollisionError
from cosd.rules.stream import OutboxMessage, Record, Rules, Stream
from cosd.system.storage.database import Reader
from cosd.system.storage.rewriting import RowEditor

from .record import Pruning

_Change = Callable[[int, bytes], bytes]


class NotRemovableError(CosdError):
    def __init__(self, why: str) -> None:
        super().__init__(Code.CONFLICT, f"Nothing was removed. {why}")


class PartOfTheStructureError(NotRemovableError):
    pass


@dataclass
class Findings:
    """This is what a removal has changed in the journal, and what follows from that."""

    matches: int = 0
    events: int = 0
    tasks: int = 0
    freed_bytes: int = 0
    rooms: list[str] = field(default_factory=list)
    messages: list[ChangedMessage] = field(default_factory=list)
    consequences: list[str] = field(default_factory=list)
    to_settle: dict[str, Erased] = field(default_factory=dict)
    bridges_to_end: list[str] = field(default_factory=list)
    old_rounds: list[tuple[str, str]] = field(default_factory=list)
    old_members: list[str] = field(default_factory=list)
    old_files: list[str] = field(default_factory=list)


class JournalEdit:
    """`reader` sees the journal as it was, since the changes to `rows` are not committed yet."""

    def __init__(self, rows: RowEditor, reader: Reader, attempt: str) -> None:
        self._rows = rows
        self._reader = reader
        self._attempt = attempt
        self.projections = Projections(reader.projection_rows())
        self._places = self.projections.rooms
        self._findings = Findings()

    def forget(self, wanted: Forgetting, output: RoundOutput) -> Findings:
        forgetter = Forgetter(wanted)
        summary = (
            f"forgot {wanted.message.id} of {wanted.message.room}" if wanted.message else "forgot a text"
        )
        for address in self._rows.streams:
            with _refusing(f"in {_describe(address)}"):
                changed = self._rows.change_events(address, functools.partial(forgetter.event, address))
                if changed:
                    self._note(address, changed)
                    change = functools.partial(Forgetter(wanted).event, address)
                    self._follow(address, wanted, summary, self._replay(address, change, changed), output)
            if not changed and wanted.texts and addresses.kind_of(address) == addresses.ROOM_KIND:
                with contextlib.suppress(NotRemovableError), _refusing(address):
                    self._follow(address, wanted, summary, [], output)
        self._findings.matches = forgetter.count
        if forgetter.count and not wanted.texts:
            self._findings.consequences.append(ONLY_LINKED_COPIES)
        with _refusing("among the stored requests"):
            self._rows.change_results(forgetter.document)
            self._rows.change_listings(forgetter.document)
            for sender, body in self._rows.change_outbox(forgetter.document):
                self._keep_receipt(sender, msgspec.json.decode(body, type=OutboxMessage))
        self._findings.matches = self._findings.matches or forgetter.count
        return self._findings

    def messages_with(self, file_ids: Collection[str]) -> dict[str, list[ChangedMessage]]:
        """Return the messages to which each of these files is attached."""
        found: dict[str, list[ChangedMessage]] = {each: [] for each in file_ids}
        rooms = [each for each in self._rows.streams if addresses.kind_of(each) == addresses.ROOM_KIND]
        for address in rooms if found else ():
            for version, _, _, body in self._reader.events(address, 1):
                for file_id in (each for each in found if each.encode() in body):
                    with contextlib.suppress(msgspec.DecodeError):  # Other events may name the file too.
                        sent = msgspec.json.decode(body, type=MessageSent)
                        if any(file.id == file_id for file in sent.message.files):
                            found[file_id].append(ChangedMessage(addresses.name_of(address), f"m{version}"))
        return found

    def prune(self, wanted: Pruning) -> Findings:
        findings = self._findings
        for address in self._rows.streams:
            if wanted.room and address != addresses.room(wanted.room):
                continue
            try:
                with _refusing(address):
                    store, state = self._load(address)
                    pruner = Pruner(state, store.between(1, state.version), wanted.before)
            except NotRemovableError:
                findings.consequences.append(f"{_describe(address)} cannot be loaded, and is left as it is.")
                continue
            with _refusing(f"in {_describe(address)}"):
                changed = self._rows.change_events(address, pruner.event)
                findings.matches += pruner.count
                if changed:
                    self._note(address, changed)
                    for _ in self._replay(address, pruner.event, changed):
                        pass
            findings.tasks += len(pruner.tasks)
            findings.old_rounds += pruner.rounds
            findings.old_files += pruner.files
            findings.old_members += pruner.members
            if pruner.tasks:
                summary = f"pruned the conversation of {len(pruner.tasks):,} finished task"
                summary += "s" if len(pruner.tasks) > 1 else ""
                findings.to_settle[address] = Erased(self._attempt, summary)
        return findings

    def _note(self, address: str, changed: dict[int, int]) -> None:
        self._findings.events += len(changed)
        self._findings.freed_bytes += max(sum(changed.values()), 0)
        if addresses.kind_of(address) == addresses.ROOM_KIND:
            self._findings.rooms.append(addresses.name_of(address))

    def _replay(
        self, address: str, change: _Change, changed: Collection[int]
    ) -> Iterator[tuple[Record, Record]]:
        """Replay a stream as it is about to be stored. Yield each changed event, before and after."""
        rules = self._rules(address)
        decode = decoder(type(rules)).decode
        state = rules.initial()
        for version, wall, awake, body in self._reader.events(address, 1):
            at = Time(wall, awake)
            event = decode(change(version, body) if version in changed else body)
            rules.apply(state, event, at)
            if version in changed:
                yield Record(version, at, decode(body)), Record(version, at, event)

    def _follow(
        self,
        address: str,
        wanted: Forgetting,
        summary: str,
        changes: Iterable[tuple[Record, Record]],
        output: RoundOutput,
    ) -> None:
        _, state = self._load(address)
        aftermath = Aftermath(state, changes, wanted, output)
        self._findings.messages += aftermath.changed_messages
        self._findings.consequences += aftermath.sentences()
        self._findings.bridges_to_end += [member.id for member in aftermath.bridges]
        if aftermath.must_be_told:
            self._findings.to_settle[address] = Erased(
                self._attempt, summary, aftermath.messages, aftermath.asks
            )

    def _keep_receipt(self, sender: str, message: OutboxMessage) -> None:
        """The receiver may have handled this message already, and must know the message in its new form."""
        request = Request(parse(message.op, message.args), Caller(Role.ACTOR, sender), message.id)
        key = IdempotencyKey.of(request)
        self._rows.set_digest(message.to, key.request, key.caller, key.digest)

    def _load(self, address: str) -> tuple[EventStore[Any], Stream]:
        """A dry run reads no snapshot, since the daemon may replace a snapshot and its archive meanwhile."""
        store = EventStore(self._reader, self._rules(address), address)
        return store, store.load(snapshots=not self._rows.dry_run)

    def _rules(self, address: str) -> Rules[Any]:
        return rules_for_replay(address, lambda name: self._places.get(name) or Place(name, None, ""))


@contextlib.contextmanager
def _refusing(where: str) -> Iterator[None]:
    """Turn what rules a removal out into a refusal. An exception's own words could repeat the text."""
    try:
        yield
    except CollisionError as collision:
        raise PartOfTheStructureError(
            f"The text is part of a name, id, path or fixed word that cosd needs: {collision}, {where}. "
            "Give a longer text, or forget each message by its id, as `cos forget m12`."
        ) from None
    except (sqlite3.Error, OSError):
        raise
    except Exception as error:
        raise NotRemovableError(
            f"Without the text, the journal would not load ({type(error).__name__} {where}). "
            "`cos doctor` says whether the journal is damaged; if it is not, give a longer text."
        ) from None


def _describe(address: str) -> str:
    is_room = addresses.kind_of(address) == addresses.ROOM_KIND
    return f"room {addresses.name_of(address)}" if is_room else f"the stream {address}"
