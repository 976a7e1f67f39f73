"""Keeps chats and their files in step: an edit of a file changes the chat, and the reverse."""

import hashlib
import math

from msgspec.structs import replace

from cosd.protocol import backoff
from cosd.protocol.chats import LARK_CLI, LOCAL, ChatFileContent, ChatOutcome, ChatStatus, Facts
from cosd.protocol.errors import CosdError
from cosd.protocol.events import chats as events
from cosd.protocol.ops.channels import ChatFilesRead, LookAtFile, WriteFile
from cosd.protocol.shapes import ShapeError
from cosd.rules.decisions import Context, Decision

from . import asking, document, endings
from .state import LOCAL_GROUP_PREFIX, Chat, Folder, Store

LONGEST_PAUSE = 300
_RANKS = {ChatStatus.PENDING: 0, ChatStatus.ACTIVE: 1, ChatStatus.EXPIRED: 2, ChatStatus.FAILED: 2}


def new_key(store: Store, context: Context) -> str:
    """Return a key for a new chat.

    The key is unique even among homes that share a bot, because the service's group is named after it.
    """
    return hashlib.sha256(f"{context.run} {store.version}".encode()).hexdigest()[:16]


def falls_back(folder: Folder, context: Context) -> bool:
    """Say whether a folder's chats are local only because no channel is set and lark-cli is missing."""
    return folder.channel == LOCAL and context.chats.channel is None


def update_file(store: Store, chat: Chat, context: Context) -> Decision[None]:
    """Write a chat's file if it is out of date, or remove the file once its retention has passed."""
    file = chat.file
    assert file
    retry = file.retry_at is not None and file.retry_at <= context.now.awake
    if file.writing or (file.problem and not retry):
        return
    if file.facts != chat.facts:
        yield events.FileOrdered(chat.key, document.render(file.text or chat.template, chat.id, chat.facts))
        return
    if retry:
        yield events.FileStuck(chat.key, "")
    if not chat.is_open and chat.wall_due is not None and chat.wall_due <= context.now.wall:
        yield events.FileOrdered(chat.key, None)


def write_ended(
    store: Store, op: WriteFile, result: ChatFileContent | CosdError | None, context: Context
) -> Decision[None]:
    """A `ChatFileContent` means that the file had been edited meanwhile, and so was not written."""
    chat = store.chats[op.chat]
    if chat.file is None:
        return
    if result is None:
        yield events.FileLost(chat.key) if chat.file.next_text is None else events.FileWritten(chat.key)
        return
    yield events.FileNotWritten(chat.key)
    if isinstance(result, CosdError):
        yield events.FileStuck(
            chat.key, result.message, backoff.exponential(chat.file.failures, longest=LONGEST_PAUSE)
        )
    else:
        yield from import_file(store, chat.folder or "", result, context)


def looked(
    store: Store, op: LookAtFile, result: ChatFileContent | CosdError, context: Context
) -> Decision[None]:
    """Expire a chat after a last look at its file, which may hold an answer or a later deadline."""
    chat = store.chats[op.chat]
    if isinstance(result, ChatFileContent):
        yield from import_file(store, chat.folder or "", result, context)
    if chat.is_open and chat.check_until is not None:
        yield from endings.expire(store, chat, context)


def sighted(store: Store, op: ChatFilesRead, context: Context) -> Decision[None]:
    """Import the files that were seen in a folder. A full listing also shows which files were deleted."""
    known = store.folders.get(op.folder)
    # Merely looking at a folder does not answer the question whether to trust it.
    trusts = op.by_owner and not (op.only_reading and asking.folder_ask(store, op.folder))
    trusted = trusts or bool(known and known.trusted)
    channel = op.channel or (known.channel if known else LOCAL)
    if known is None or (known.channel, known.trusted) != (channel, trusted):
        yield events.FolderUsed(op.folder, channel, trusted)
    folder = store.folders[op.folder]
    seen = {sight.id for sight in op.sights}
    gone = (
        [ChatFileContent(name) for name in (*folder.chats, *folder.skipped) if name not in seen]
        if op.whole
        else []
    )
    for sight in (*op.sights, *gone):
        yield from import_file(store, op.folder, sight, context)


def import_file(store: Store, folder: str, sight: ChatFileContent, context: Context) -> Decision[None]:
    """Bring the store in line with one file, which may be new, edited, replaced, broken or gone."""
    chat = store.find(folder, sight.id)
    facts = None
    problem = sight.problem
    file = chat.file if chat else None
    unchanged = file is not None and not problem and sight.text == file.text
    if sight.text is not None and not unchanged:
        try:
            facts = document.read(sight.text)
        except ShapeError as error:
            problem = str(error)
    if problem != store.folders[folder].skipped.get(sight.id, ""):
        yield events.FileSkipped(folder, sight.id, problem)
        if chat:
            yield events.FileStuck(chat.key, problem)
    elif chat and file and file.problem and file.retry_at is not None and not problem and not file.writing:
        yield events.FileStuck(chat.key, file.problem, 0)  # Try again at once: the obstacle may be gone.
    if problem or unchanged:
        return
    if chat and file and facts and sight.text and not _is_another(file.facts or chat.facts, facts):
        yield from _merge(store, chat, file.facts or chat.facts, facts, context)
        yield events.FileSeen(chat.key, sight.text, facts)
        return
    if chat and chat.is_open:
        same_group = bool(
            facts and facts.status is not ChatStatus.PENDING and facts.group == chat.facts.group
        )
        reason = "Its file was set back or replaced." if facts else "Its file was deleted."
        yield from endings.end(store, chat, ChatOutcome.CLOSED, reason, context, keep_group=same_group)
    if chat:
        yield events.FileLost(chat.key)
    if facts and sight.text:
        is_restarted = chat is not None and facts.status is ChatStatus.PENDING
        key = new_key(store, context)
        start = _restarted(facts) if is_restarted else facts
        channel = store.folders[folder].channel
        fallback = falls_back(store.folders[folder], context)
        if fallback and start.group and not start.group.startswith(LOCAL_GROUP_PREFIX):
            channel, fallback = LARK_CLI, False  # The group is real, and only lark-cli could dissolve it.
        yield events.ChatOpened(key, sight.id, channel, start, False, folder, fallback=fallback)
        yield events.FileSeen(key, sight.text, facts)


def _is_another(before: Facts, now: Facts) -> bool:
    """Say whether a file now describes another chat: it was set back, or has another creation time."""
    if _RANKS[now.status] < _RANKS[before.status] or (before.response and not now.response):
        return True
    return bool(now.created_at) and math.floor(before.created_at or 0) != math.floor(now.created_at or 0)


def _restarted(facts: Facts) -> Facts:
    return Facts(ChatStatus.PENDING, facts.name, facts.people, facts.expires_at, facts.created_at)


def _merge(store: Store, chat: Chat, before: Facts, edited: Facts, context: Context) -> Decision[None]:
    """Take only what the editor changed, so that a file that lags behind the journal undoes nothing."""
    ours = chat.facts
    if edited.response and not ours.response and not chat.is_open and not chat.inquiry:
        in_time = edited.response.at is not None and edited.response.at <= ours.expires_at
        if in_time:
            yield events.ChatAnswered(chat.key, edited.response)
    if not chat.is_open:
        return
    fields = ["expires_at", "expired_at", "failed_at", "activated_at"]
    if ours.group is None and not chat.inquiry:
        fields += ["group", "name", "people", "attempts", "error"]
    changes = {key: getattr(edited, key) for key in fields if getattr(edited, key) != getattr(before, key)}
    if (amended := replace(ours, **changes)) != ours:
        yield events.ChatAmended(chat.key, amended)
    if (
        edited.status is ChatStatus.ACTIVE
        and ours.status is ChatStatus.PENDING
        and amended.group
        and not chat.inquiry
    ):
        yield events.ChatActivated(chat.key)
    if edited.response and not ours.response:
        yield from endings.record(store, chat, edited.response, context)
    if chat.is_open and _RANKS[edited.status] == _RANKS[ChatStatus.EXPIRED]:
        failed = edited.status is ChatStatus.FAILED
        outcome = ChatOutcome.FAILED if failed else ChatOutcome.CLOSED
        reason = edited.error if failed and edited.error else "Its file was edited to end it."
        yield from endings.end(store, chat, outcome, reason, context)
