"""Removes text from the home's files other than the journal, and lists the files that it leaves alone.

A file is overwritten in place and at its length, because a running bridge may hold it open to append to it,
or may be about to replace it with a newer file.
"""

import codecs
import contextlib
import functools
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

import msgspec

from cosd.protocol import limits
from cosd.protocol.ops.erasing import DeletedAttachment, Unreached
from cosd.rules.erasing.forgetting import Forgetting
from cosd.rules.erasing.matching import Finder, Span, replaced
from cosd.rules.erasing.scrubbing import FORGOTTEN, Scrubber, blank
from cosd.system.content.attachment_store import AttachmentStore
from cosd.system.home import Home
from cosd.system.launchers.member_dir import MemberDir

from . import record
from .work import WorkEraser

SEARCHED_BYTES = 128 * limits.MIB
"""A larger file that is not one of cosd's own is listed without being read."""

_SCRUBBED = re.compile(
    r"(members|channels|checks|spool)/.*|cosd\.log(\.\d+)?|cosd\.stderr|console\.log|history", re.S
)
_HANDLED_ELSEWHERE = re.compile(
    rf"(journal|search|content/work)\.db(-wal|-shm)?|content/work/.*|{re.escape(record.NAME)}|reserve"
)
_COPIES_OF_THE_JOURNAL = re.compile(r"backups/.*|journal[-.].*", re.S)
_OF_A_ROUND = re.compile(r"(?:reply|output)-(r\d+)(?:-\w+)?\.txt")
_INSTALLED = "adapters"
_SQLITE = b"SQLite format 3\0"

_OUTSIDE = (
    "backups that you wrote elsewhere",
    "the agents' own transcripts, and the memory of agents that are running",
    "git commits, and the files in repositories and worktrees",
    "what was posted to a chat service or a forge",
    "the files of members on other machines",
)


class Files:
    """Changes the home's files, or in a dry run only notes what it would change."""

    def __init__(self, home: Home, *, dry_run: bool) -> None:
        self._home = home
        self._dry_run = dry_run
        self.changed: dict[Path, None] = {}
        self.unreached: list[Unreached] = []
        self.attachments: dict[str, DeletedAttachment] = {}
        """These files hold the text, by id. Only the journal knows their messages."""
        self.matches = 0
        self.freed_bytes = 0

    def forget(self, wanted: Forgetting) -> None:
        if wanted.message:
            self.drop_rounds(wanted.message.rounds, FORGOTTEN)
        finder = wanted.finder
        self._erase_work(lambda work: work.forget(wanted))
        searched = self._forget_attachments(wanted)
        for path in _regular_files(self._home.path):
            if path.parent in searched:
                continue
            name = path.relative_to(self._home.path).as_posix()
            with contextlib.suppress(FileNotFoundError):
                if path in self.changed and path.match("reply-*.txt"):
                    continue  # A dry run has left this file, which is to be deleted.
                if _SCRUBBED.fullmatch(name):
                    self._scrub(path, finder, wanted)
                elif path.is_relative_to(self._home.forges):
                    self._drop_cached(path, finder)
                elif not _HANDLED_ELSEWHERE.fullmatch(name) and (what := _why_listed(path, name, finder)):
                    self.unreached.append(Unreached(what, str(path)))
        self.unreached += map(Unreached, _OUTSIDE)

    def drop_work(self, rounds: Collection[tuple[str, str]], members: Collection[str]) -> None:
        self._erase_work(lambda work: work.prune(rounds, members))

    def _erase_work(self, erase: Callable[[WorkEraser], None]) -> None:
        work = WorkEraser(self._home, dry_run=self._dry_run)
        erase(work)
        self.changed |= work.changed
        self.matches += work.matches
        self.freed_bytes += work.freed_bytes
        self.unreached += map(Unreached, work.unsearched)

    def _forget_attachments(self, wanted: Forgetting) -> set[Path]:
        """Delete the message's files, and each file that holds the text. Return the folders that are done."""
        store = AttachmentStore(self._home)
        ids = store.ids()
        doomed = [*(wanted.message.files if wanted.message else ())]
        if wanted.texts or wanted.keys or wanted.parts:
            for file_id in (each for each in ids if each not in doomed):
                if count := _count_copies(store.folder_of(file_id), wanted.finder):
                    self.matches += count
                    name = file.name if (file := store.find(file_id)) else "an unfinished upload"
                    name = replaced(name, wanted.finder.spans(name), lambda _: FORGOTTEN)
                    folders = tuple(map(str, store.folders_of(file_id)))
                    self.attachments[file_id] = DeletedAttachment(name, (), folders)
            doomed += self.attachments
            if set(ids) - set(doomed):
                self.unreached.append(Unreached("what attached images, PDFs and archives show or contain"))
        self.drop_attachments(dict.fromkeys(doomed))
        return {*map(store.folder_of, ids), *self.changed}

    def drop_attachments(self, ids: Iterable[str]) -> None:
        store = AttachmentStore(self._home)
        for folder in (each for file_id in ids for each in store.folders_of(file_id)):
            self._delete(folder)

    def rounds(self) -> set[tuple[str, str]]:
        """Return the ids of the members and rounds whose output is among the changed files."""
        found = set()
        for path in (each for each in self.changed if each.parent.parent == self._home.members):
            member = path.parent.name
            if path.name == "result.json" and (result := MemberDir(self._home, member).result.read()):
                found.add((member, result.round))
            elif round_ := _round_of(path):
                found.add((member, round_))
        return found

    def logs(self) -> set[str]:
        """Return the ids of the members whose bridge's log is among the changed files.

        Work that waits to be sent counts too, since the bridge may hold a part of it.
        """
        waiting = {path.parents[1].name for path in self.changed if path.match("members/*/work/*")}
        return waiting | {path.parent.name for path in self.changed if path.name == "bridge.log"}

    def has_output(self, member: str, round_: str) -> bool:
        """Return whether the member's files have all that this running round has printed so far."""
        member_dir = MemberDir(self._home, member)
        if member_dir.running_output(round_).exists():
            return True
        result = member_dir.result.read()
        return result is not None and result.round == round_

    def drop_rounds(self, rounds: Iterable[tuple[str, str]], mark: str) -> None:
        """Remove the replies of these rounds. Each is a member's id and a round's id."""
        by_member: dict[str, set[str]] = {}
        for member, round_ in rounds:
            by_member.setdefault(member, set()).add(round_)
        for member, its_rounds in by_member.items():
            folder = self._home.members / member
            for path in sorted(folder.glob("*.txt")):
                if _round_of(path) in its_rounds:
                    self._delete(path)
            with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
                without_reply = functools.partial(_without_reply, its_rounds, mark)
                self._overwrite(folder / "result.json", without_reply, shorten=True)

    def drop_members(self, members: Iterable[str]) -> None:
        """A folder stays if it records that its member may still have processes on another machine."""
        for member_dir in (MemberDir(self._home, member) for member in members):
            if member_dir.path.is_dir() and member_dir.remote.read() is None:
                self._delete(member_dir.path)

    def _delete(self, path: Path) -> None:
        inside = _regular_files(path) if path.is_dir() else [path]
        self.freed_bytes += sum(each.stat().st_size for each in inside)
        self.changed[path] = None
        if not self._dry_run:
            (shutil.rmtree if path.is_dir() else os.unlink)(path)

    def _drop_cached(self, path: Path, finder: Finder) -> None:
        """A forge's answer is fetched again if it is missing, and may hold JSON within JSON."""
        if spans := finder.spans(_decoded(path.read_bytes())):
            self.matches += len(spans)
            self._overwrite(path, lambda old: b" " * len(old))
            if not self._dry_run:
                path.unlink()

    def _scrub(self, path: Path, finder: Finder, wanted: Forgetting) -> None:
        def scrub(old: bytes) -> bytes:
            if ".json" in path.name:
                return b"\n".join(self._scrub_document(line, finder) for line in old.split(b"\n"))
            text = _decoded(old)
            typed = _as_typed(wanted.message.text, text) if wanted.message and path.name == "history" else []
            return self._scrub_text(text, finder.spans(text) or typed)

        if wanted.essential.spans(_decoded(self._overwrite(path, scrub))):
            self.unreached.append(Unreached("a file in which the text is a name or a path", str(path)))

    def _scrub_document(self, line: bytes, finder: Finder) -> bytes:
        """Keep a line of JSON valid, and at its length. A line that is not JSON is scrubbed as plain text."""
        with contextlib.suppress(ValueError, RecursionError):
            for mark in (FORGOTTEN, "*"):
                scrubber = Scrubber(finder, mark=mark)
                if len(new := scrubber.encoded(line)) <= len(line):
                    self.matches += scrubber.count
                    return new.ljust(len(line))
        return self._scrub_text(_decoded(line), finder.spans(_decoded(line)))

    def _scrub_text(self, text: str, spans: list[Span]) -> bytes:
        self.matches += len(spans)
        return _encoded(replaced(text, spans, _mark_of_the_same_size))

    def _overwrite(self, path: Path, change: Callable[[bytes], bytes], *, shorten: bool = False) -> bytes:
        """Return the file's new content. `shorten` drops the padding of a file that nobody appends to."""
        with path.open("rb" if self._dry_run else "r+b") as file:
            old = file.read()
            new = change(old)
            if new != old:
                self.changed[path] = None
                self.freed_bytes += max(len(old) - len(new.rstrip()), 0) if shorten else 0
                if not self._dry_run:
                    file.seek(0)
                    file.write(new)
                    file.flush()
                    if shorten:
                        file.truncate(len(new.rstrip()))
                    os.fsync(file.fileno())
        return new


def chat_files_holding(wanted: Forgetting, folders: Iterable[str]) -> list[str]:
    """Return the chat files that hold the text. The journal keeps a copy of each, and renews it."""
    held = []
    for path in (each for folder in folders for each in sorted(Path(folder).glob("*.json"))):
        with contextlib.suppress(OSError):
            if path.is_file() and wanted.finder.spans(_decoded(path.read_bytes())):
                held.append(str(path))
    return held


def _count_copies(folder: Path, finder: Finder) -> int:
    """Search an attached file and its record. Windows programs save some text files as UTF-16."""
    count = 0
    for path in _regular_files(folder):
        with contextlib.suppress(FileNotFoundError):
            data = path.read_bytes()
            is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            count += len(finder.spans(data.decode("utf-16", "replace") if is_wide else _decoded(data)))
    return count


def _round_of(path: Path) -> str:
    """Return the id of the round whose output a member's file holds, or an empty string."""
    named = _OF_A_ROUND.fullmatch(path.name)
    return named[1] if named else ""


def _regular_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if Path(parent, name) != folder / _INSTALLED)
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _why_listed(path: Path, name: str, finder: Finder) -> str:
    """A database splits a text between its pages, so any database is listed without a search."""
    if _COPIES_OF_THE_JOURNAL.fullmatch(name):
        return "a backup" if name.startswith("backups/") else "a replaced journal"
    try:
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE or path.stat().st_size > SEARCHED_BYTES:
                return "a file that cosd did not search"
        return "a file that holds the text" if finder.spans(_decoded(path.read_bytes())) else ""
    except PermissionError:
        return "a file that cosd cannot read"


def _without_reply(rounds: set[str], mark: str, old: bytes) -> bytes:
    result = msgspec.json.decode(old, type=dict[str, object])
    if result.get("round") not in rounds:
        return old
    blanked = blank(result, frozenset({"text", "error"}), lambda _: mark)
    return old if blanked == result else msgspec.json.encode(blanked).ljust(len(old))


def _as_typed(message: str, history: str) -> list[Span]:
    """Find the entries of the REPL's history that are just this message, after any names of recipients."""
    lines = re.escape(message.replace("\n", "\n+"))
    entry = re.compile(rf"^# .*\n\+(?:@\S+ +)*({lines})\n(?!\+)", re.MULTILINE)
    return [found.span(1) for found in entry.finditer(history)] if message.strip("*") else []


def _mark_of_the_same_size(text: str) -> str:
    size = len(_encoded(text))
    return FORGOTTEN.ljust(size) if size >= len(FORGOTTEN) else "*" * size


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
