"""Applies events to the ChatStore's state, and puts the jobs that they order into the outbox."""

import bisect
import math

from msgspec.structs import replace

from cosd.protocol import addresses
from cosd.protocol.chats import ChatOutcome, ChatStatus
from cosd.protocol.events import chats as events
from cosd.protocol.events.base import Event
from cosd.protocol.ops import channels as jobs
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers, Handlers
from cosd.rules.lifecycle import CHAT

from .state import CatchUp, Chat, File, Folder, Store

_STORE_EVENTS = EventHandlers[Store]()
_CHAT_EVENTS = Handlers[Store, [Chat, Time], None]()


def evolve(store: Store, event: Event, at: Time) -> None:
    """Apply an event. If it concerns one chat, that chat's deadlines are then computed again."""
    if type(event) in _STORE_EVENTS:
        _STORE_EVENTS(store, event, at)
    if chat := store.chats.get(getattr(event, "key", "")):
        if type(event) in _CHAT_EVENTS:
            _CHAT_EVENTS(store, event, chat, at)
        _schedule(store, chat)


def _schedule(store: Store, chat: Chat) -> None:
    """Move a chat's entries in the store's sorted lists of deadlines."""
    wall, awake = store.deadlines_of(chat) if chat.key in store.chats else (None, None)
    for dues, old, new in ((store.by_wall, chat.wall_due, wall), (store.by_awake, chat.awake_due, awake)):
        if old != new and old is not None:
            del dues[bisect.bisect_left(dues, (old, chat.key))]
        if old != new and new is not None:
            bisect.insort(dues, (float(new), chat.key))
    chat.wall_due = wall
    chat.awake_due = awake


@_STORE_EVENTS.on(events.PolicyChanged)
def _policy_changed(store: Store, event: events.PolicyChanged, at: Time) -> None:
    store.auto = event.auto
    store.retention_hours = event.retention_hours
    for chat in store.chats.values():
        _schedule(store, chat)


@_STORE_EVENTS.on(events.ChannelConnected)
def _connected(store: Store, event: events.ChannelConnected, at: Time) -> None:
    catch_up = store.catch_ups.setdefault(event.channel, CatchUp())
    catch_up.connection += 1
    catch_up.behind = {
        k: None for k, chat in store.chats.items() if chat.listens and chat.channel == event.channel
    }


@_STORE_EVENTS.on(events.FolderUsed)
def _folder_used(store: Store, event: events.FolderUsed, at: Time) -> None:
    folder = store.folders.setdefault(event.folder, Folder(event.channel, event.trusted))
    folder.channel = event.channel
    folder.trusted = event.trusted


@_STORE_EVENTS.on(events.FileSkipped)
def _skipped(store: Store, event: events.FileSkipped, at: Time) -> None:
    if event.problem:
        store.folders[event.folder].skipped[event.id] = event.problem
    else:
        del store.folders[event.folder].skipped[event.id]


@_STORE_EVENTS.on(events.ChatOpened)
def _opened(store: Store, event: events.ChatOpened, at: Time) -> None:
    store.chats[event.key] = Chat(
        event.key,
        event.id,
        event.channel,
        event.facts,
        event.allowed,
        event.folder,
        event.template,
        File() if event.folder else None,
        event.inquiry,
        event.room,
        fallback=event.fallback,
    )
    if event.folder:
        store.folders[event.folder].chats[event.id] = event.key
    else:
        store.fileless[event.id] = event.key
    if event.inquiry and not event.room:
        store.asked += 1


@_CHAT_EVENTS.on(events.ChatAllowed)
def _allowed(store: Store, event: events.ChatAllowed, chat: Chat, at: Time) -> None:
    chat.allowed = True


@_CHAT_EVENTS.on(events.ChatAmended)
def _amended(store: Store, event: events.ChatAmended, chat: Chat, at: Time) -> None:
    if chat.check_until is not None and event.facts.expires_at > at.wall:
        _drop_job(store, chat)
        chat.check_until = None
    if event.facts.group != chat.facts.group:
        _drop_job(store, chat)
    if event.facts.people != chat.facts.people or event.facts.group != chat.facts.group:
        chat.allowed = False  # `progress.advance` checks the new people and group.
    chat.facts = event.facts


# Jobs for the channel


@_CHAT_EVENTS.on(events.TryWanted)
def _wanted(store: Store, event: events.TryWanted, chat: Chat, at: Time) -> None:
    chat.activation_wanted = True
    chat.retry_at = None


@_CHAT_EVENTS.on(events.JobOrdered)
def _ordered(store: Store, event: events.JobOrdered, chat: Chat, at: Time) -> None:
    facts = chat.facts
    catch_up = store.catch_ups.setdefault(chat.channel, CatchUp())
    job: jobs.ChannelJob | jobs.LookAtFile
    if event.job == "make":
        job = jobs.MakeGroup(
            chat.channel, chat.key, chat.requested_name or event.name, facts.people, bool(chat.requested_name)
        )
        chat.requested_name = job.name
    elif event.job == "post":
        assert event.post and facts.group
        job = jobs.PostText(chat.channel, chat.key, facts.group, event.post, chat.may_be_posted)
        if not chat.may_be_posted:
            chat.caught_up = catch_up.connection
        chat.may_be_posted = True
    elif event.job == "dissolve":
        job = jobs.DissolveGroup(chat.channel, chat.key, chat.requested_name or "", facts.group)
    elif chat.listens:
        job = jobs.FetchHistory(chat.channel, chat.key, facts.group or "", 0, catch_up.connection)
        catch_up.behind.pop(chat.key, None)
        catch_up.fetching[chat.key] = None
    else:
        job = jobs.LookAtFile(chat.key, chat.folder or "", chat.id)
    chat.job = event.job
    chat.retry_at = None
    chat.job_message = store.enqueue(addresses.Address(job.spec.actor), job, lane=str(store.version))


@_CHAT_EVENTS.on(events.JobFailed)
def _failed(store: Store, event: events.JobFailed, chat: Chat, at: Time) -> None:
    if chat.job in ("make", "post"):
        chat.facts = replace(chat.facts, attempts=chat.facts.attempts + 1, error=event.error)
    _drop_job(store, chat)
    chat.failures += 1
    chat.last_error = event.error
    chat.retry_at = at.awake + event.pause
    chat.activation_wanted = False


@_CHAT_EVENTS.on(events.GroupMade)
def _made(store: Store, event: events.GroupMade, chat: Chat, at: Time) -> None:
    _job_done(store, chat)
    chat.facts = replace(chat.facts, group=event.group.id)
    chat.missed = event.group.missed
    if chat.inquiry:
        store.groups[f"{chat.channel} {event.group.id}"] = chat.key


@_CHAT_EVENTS.on(events.QuestionPosted)
def _posted(store: Store, event: events.QuestionPosted, chat: Chat, at: Time) -> None:
    _job_done(store, chat)
    chat.posted = event.posted


@_CHAT_EVENTS.on(events.ChatActivated)
def _activated(store: Store, event: events.ChatActivated, chat: Chat, at: Time) -> None:
    status = CHAT.after(chat.facts.status, "activate")
    now = math.floor(at.wall)
    chat.facts = replace(
        chat.facts, status=status, activated_at=chat.facts.activated_at or now, attempts=0, error=None
    )
    chat.activation_wanted = False
    chat.retry_at = None


@_CHAT_EVENTS.on(events.GroupDissolved)
def _dissolved(store: Store, event: events.GroupDissolved, chat: Chat, at: Time) -> None:
    _job_done(store, chat)
    chat.to_dissolve = False
    chat.dissolved = True


@_CHAT_EVENTS.on(events.SearchAbandoned)
def _abandoned(store: Store, event: events.SearchAbandoned, chat: Chat, at: Time) -> None:
    chat.to_dissolve = False
    chat.retry_at = None


def _job_done(store: Store, chat: Chat) -> None:
    _drop_job(store, chat)
    chat.failures = 0
    chat.last_error = ""


def _drop_job(store: Store, chat: Chat) -> None:
    """Remove the chat's job from the outbox, so that a result that is still to come is ignored."""
    store.outbox.pop(chat.job_message, None)
    store.catch_up_of(chat.channel).fetching.pop(chat.key, None)
    chat.job = None
    chat.job_message = ""
    chat.retry_at = None


# Answers, and the end


@_CHAT_EVENTS.on(events.HeardEarly)
def _heard_early(store: Store, event: events.HeardEarly, chat: Chat, at: Time) -> None:
    chat.buffered.append(event.heard)
    if chat.posted and chat.retry_at is not None:
        chat.retry_at = at.awake


@_CHAT_EVENTS.on(events.CaughtUp)
def _caught_up(store: Store, event: events.CaughtUp, chat: Chat, at: Time) -> None:
    if chat.job in ("fetch", "check"):
        _job_done(store, chat)
    chat.caught_up = event.connection
    chat.buffered = []


@_CHAT_EVENTS.on(events.ChatAnswered)
def _answered(store: Store, event: events.ChatAnswered, chat: Chat, at: Time) -> None:
    chat.facts = replace(chat.facts, response=event.response)
    chat.answer_message = event.message


@_CHAT_EVENTS.on(events.NoteOrdered)
def _note_ordered(store: Store, event: events.NoteOrdered, chat: Chat, at: Time) -> None:
    if event.to:
        chat.noted_senders.append(event.to)
    note = jobs.PostText(chat.channel, chat.key, chat.facts.group or "", event.post)
    store.enqueue(addresses.ACTIVATOR, note, lane=str(store.version))


@_CHAT_EVENTS.on(events.DeadlineCame)
def _check_began(store: Store, event: events.DeadlineCame, chat: Chat, at: Time) -> None:
    _job_done(store, chat)
    chat.check_until = event.until


@_CHAT_EVENTS.on(events.ChatEnded)
def _ended(store: Store, event: events.ChatEnded, chat: Chat, at: Time) -> None:
    _job_done(store, chat)
    store.catch_up_of(chat.channel).behind.pop(chat.key, None)
    facts = chat.facts
    now = math.floor(at.wall)
    if event.outcome is ChatOutcome.FAILED and facts.status is ChatStatus.PENDING:
        status = CHAT.after(facts.status, "fail")
        chat.facts = replace(facts, status=status, failed_at=facts.failed_at or now, error=event.reason)
    else:
        chat.facts = replace(
            facts, status=CHAT.after(facts.status, "end"), expired_at=facts.expired_at or now
        )
    chat.outcome = event.outcome
    chat.reason = event.reason
    chat.to_dissolve = event.dissolve
    chat.check_until = None
    chat.buffered = []
    chat.activation_wanted = False


@_CHAT_EVENTS.on(events.AskerTold)
def _told(store: Store, event: events.AskerTold, chat: Chat, at: Time) -> None:
    assert chat.room
    store.enqueue(addresses.room(chat.room), jobs.TellChatEnding(event.view, event.responder))


@_STORE_EVENTS.on(events.ChatForgotten)
def _forgotten(store: Store, event: events.ChatForgotten, at: Time) -> None:
    chat = store.chats.pop(event.key)
    store.groups.pop(f"{chat.channel} {chat.facts.group}", None)
    if chat.folder is None:
        del store.fileless[chat.id]
    _schedule(store, chat)


# The file


@_CHAT_EVENTS.on(events.FileSeen)
def _seen(store: Store, event: events.FileSeen, chat: Chat, at: Time) -> None:
    file = _file(chat)
    file.text = event.text
    file.facts = event.facts
    file.problem = ""
    file.retry_at = None
    chat.template = ""


@_CHAT_EVENTS.on(events.FileOrdered)
def _file_ordered(store: Store, event: events.FileOrdered, chat: Chat, at: Time) -> None:
    file = _file(chat)
    file.writing = True
    file.next_text = event.text
    file.next_facts = chat.facts
    file.retry_at = None
    write = jobs.WriteFile(chat.key, chat.folder or "", chat.id, file.text, event.text)
    store.enqueue(addresses.CHAT_FOLDERS, write, lane=chat.key)


@_CHAT_EVENTS.on(events.FileWritten)
def _written(store: Store, event: events.FileWritten, chat: Chat, at: Time) -> None:
    chat.file = File(_file(chat).next_text, _file(chat).next_facts)
    chat.template = ""


@_CHAT_EVENTS.on(events.FileStuck)
def _stuck(store: Store, event: events.FileStuck, chat: Chat, at: Time) -> None:
    file = _file(chat)
    file.problem = event.problem
    if event.pause is None:
        file.retry_at = None
    else:
        file.retry_at = at.awake + event.pause
        file.failures += 1


@_CHAT_EVENTS.on(events.FileNotWritten)
def _write_ended(store: Store, event: events.FileNotWritten, chat: Chat, at: Time) -> None:
    file = _file(chat)
    file.writing = False
    file.next_text = None
    file.next_facts = None


@_CHAT_EVENTS.on(events.FileLost)
def _lost(store: Store, event: events.FileLost, chat: Chat, at: Time) -> None:
    chat.file = None
    del store.folders[chat.folder or ""].chats[chat.id]


def _file(chat: Chat) -> File:
    assert chat.file
    return chat.file
