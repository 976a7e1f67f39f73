"""Previews a removal, or carries it out while the daemon starts and no actor runs yet.

Every step can be repeated, and the record keeps the text until the last step is done. So a daemon that is
killed anywhere leaves the work to the next daemon.
"""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from cosd.actors.recovery.rebuild import rebuild
from cosd.actors.runtime.actor import report_bug
from cosd.protocol import wire
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.erasing import Erased, Erasure
from cosd.rules.erasing.aftermath import RoundOutput
from cosd.rules.erasing.pruning import PRUNED
from cosd.system.home import Home
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.storage import rewriting, search_index
from cosd.system.storage.database import Reader
from cosd.system.storage.progress import ProgressWriter

from .files import Files, chat_files_holding
from .journal import Findings, JournalEdit, NotRemovableError
from .record import ErasureRecord, Removal, delete_unfinished_writes, record_file

ASK_SECONDS = 5
"""A bridge gets this long to hand over its partial output before it is killed."""


def preview(home: Home, removal: Removal) -> Erasure:
    """Say what a removal would do, or raise the error that rules it out."""
    try:
        with _editing(home, removal, dry_run=True) as (_, result):
            return result
    except (sqlite3.Error, OSError) as error:
        raise CosdError(Code.STORAGE, f"Nothing was removed: {error}. Run `cos doctor`.") from None


def finish_pending(home: Home, show: Callable[[str], None]) -> None:
    """Carry out the recorded removal, if there is one. A failure is recorded, and the daemon still starts."""
    delete_unfinished_writes(home)
    record = record_file(home).read()
    if record and record.removal:
        with ProgressWriter(home, show) as progress:
            _carry_out(home, record, record.removal, progress)


def _carry_out(home: Home, record: ErasureRecord, removal: Removal, progress: ProgressWriter) -> None:
    file = record_file(home)
    try:
        progress.say("Rewriting the journal.")
        with _editing(home, removal, dry_run=False) as (findings, result):
            # Once the journal has changed, another attempt could no longer work these out.
            record = _with_findings(record, findings, result)
            file.write(record)
            _end_bridges(home, findings.bridges_to_end)
        search_index.discard(home.search_index)
        files = _change_files(home, removal, findings, dry_run=False)
        rebuild(home.journal, progress)
        progress.say("Compacting the journal.")
        rewriting.compact(home.journal)
        changed = tuple(dict.fromkeys([*record.result.files, *map(str, files.changed)]))
        done = replace(record.result, files=changed, unreached=tuple(files.unreached), done=True)
        file.write(ErasureRecord(done, None, record.to_settle))
    except NotRemovableError as refusal:
        file.write(ErasureRecord(record.result, None, record.to_settle, (Code.CONFLICT, refusal.message)))
    except Exception as error:
        if not isinstance(error, sqlite3.Error | OSError | CosdError):
            error = report_bug(home, "a removal")
        problem = (
            f"The removal is not finished: {str(error).rstrip('.')}. Check that the disk has twice the "
            "journal's size free, and run `cos daemon restart`, which tries again."
        )
        progress.say(problem)
        with contextlib.suppress(OSError):
            file.write(replace(record, error=(Code.STORAGE, problem)))


@contextlib.contextmanager
def _editing(home: Home, removal: Removal, *, dry_run: bool) -> Iterator[tuple[Findings, Erasure]]:
    """Edit the journal, and commit when the `with` block ends. The files are only looked at."""
    with (
        rewriting.stored_rows(home.journal, dry_run=dry_run) as rows,
        contextlib.closing(Reader(home.journal)) as reader,
    ):
        edit = JournalEdit(rows, reader, wire.new_id())
        if removal.forgetting:
            files = _change_files(home, removal, Findings(), dry_run=True)
            findings = edit.forget(
                removal.forgetting, RoundOutput(files.rounds(), files.logs(), files.has_output)
            )
            if held := chat_files_holding(removal.forgetting, edit.projections.chat_folders):
                raise NotRemovableError(
                    f"cosd would read the text in again from these chat files: {', '.join(held[:10])}. "
                    "Take the text out of them or delete them, and then run this again."
                )
        else:
            assert removal.pruning
            findings = edit.prune(removal.pruning)
            files = _change_files(home, removal, findings, dry_run=True)
        messages = edit.messages_with(files.attachments)
        yield (
            findings,
            Erasure(
                removal.id,
                findings.matches + files.matches,
                findings.events,
                tuple(findings.rooms),
                tuple(map(str, files.changed)),
                tuple(findings.consequences),
                tuple(files.unreached),
                findings.tasks,
                findings.freed_bytes + files.freed_bytes if removal.pruning else 0,
                removal.pruning.before if removal.pruning else None,
                messages=tuple(findings.messages),
                attachments=tuple(
                    replace(file, messages=tuple(messages[key])) for key, file in files.attachments.items()
                ),
            ),
        )


def _change_files(home: Home, removal: Removal, findings: Findings, *, dry_run: bool) -> Files:
    files = Files(home, dry_run=dry_run)
    if removal.forgetting:
        files.forget(removal.forgetting)
    else:
        files.drop_attachments(findings.old_files)
        files.drop_work(set(findings.old_rounds), set(findings.old_members))
        files.drop_members(findings.old_members)
        files.drop_rounds(
            (each for each in findings.old_rounds if each[0] not in findings.old_members), PRUNED
        )
    return files


def _with_findings(record: ErasureRecord, findings: Findings, result: Erasure) -> ErasureRecord:
    """Add what this attempt has found to what earlier attempts found. It finds less if they got far."""
    to_settle = dict(record.to_settle)
    for address, new in findings.to_settle.items():
        old = to_settle.get(address, new)
        messages = tuple(dict.fromkeys(old.messages + new.messages))
        to_settle[address] = Erased(new.id, new.summary, messages, tuple(dict.fromkeys(old.asks + new.asks)))
    fuller = max(result, record.result, key=lambda each: (each.events, len(each.attachments)))
    return ErasureRecord(fuller, record.removal, to_settle)


def _end_bridges(home: Home, members: list[str]) -> None:
    for member_dir in (MemberDir(home, member) for member in members):
        if started := member_dir.own_launch():
            member_dir.launch_tree(started.process, started.epoch).end(ask_seconds=ASK_SECONDS)
