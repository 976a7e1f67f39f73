"""Decides the commands with which people, scripts and rooms open, answer and close chats.

Users' scripts match fragments of these error messages, so their wording must not change.
"""

import json
import math
from collections.abc import Callable
from itertools import count

from cosd.protocol import limits, times
from cosd.protocol.chats import ChatList, ChatOutcome, ChatStatus, ChatView, Facts, Inquiry, Response, Run
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import chats as events
from cosd.protocol.operation import Role
from cosd.protocol.ops import chats as ops
from cosd.protocol.ops.channels import OpenChat, RetireChat
from cosd.protocol.shapes import ShapeError
from cosd.rules.decisions import Context, Decision

from . import checks, document, endings, files, views
from .state import Chat, Store

LazyView = Callable[[], ChatView]
"""A command returns a function, so that its view shows the chat after all the steps that follow."""


def ask(store: Store, op: ops.AskChat, context: Context) -> Decision[LazyView]:
    inquiry = checks.inquiry(op, "cosd's owner", context)
    folder = store.folders.get(op.folder or "")
    names = (f"c{number}" for number in count(store.asked + 1))
    chat_id = next(
        n
        for n in names
        if not (n in store.fileless or (folder and (n in folder.chats or n in folder.skipped)))
    )
    key = yield from _open(store, chat_id, inquiry, context, folder=op.folder)
    chat = store.chats[key]
    return lambda: views.view(chat, whole=True)


def open_for_room(store: Store, op: OpenChat, context: Context) -> Decision[None]:
    yield from _open(store, op.id, op.inquiry, context, room=op.room)


def retire(store: Store, op: RetireChat, context: Context) -> Decision[None]:
    if (chat := store.chats.get(store.fileless.get(op.id, ""))) and chat.is_open:
        yield from endings.end(store, chat, ChatOutcome.CLOSED, "Its asker no longer waits.", context)


def create(store: Store, op: ops.CreateChat, context: Context) -> Decision[LazyView]:
    folder = store.folders[op.folder]
    channel = checks.channel_called(op.channel or folder.channel, context)
    service = checks.service_of(channel, context)
    expires_at = times.utc(op.expires_at)
    if expires_at is None:
        raise checks.invalid(
            f"CHAT_EXPIRES_AT must be a real date in UTC Z-suffix format, as 2030-03-25T10:00:00Z, "
            f"not {op.expires_at[:60]!r}."
        )
    name = checks.group_name(op.name, service)
    people = checks.find_people(op.members, channel, service)
    checks.check_group(name, people, channel, service)
    template: document.Table = {"context": _context(op.context)}
    if op.trigger_mode:
        template["triggerMode"] = op.trigger_mode
    if op.id in folder.chats or op.id in folder.skipped:
        raise CosdError(Code.CONFLICT, f"Chat {op.id} already exists. Choose another id.")
    warnings = []
    if expires_at <= context.now.wall:
        warnings.append(f"CHAT_EXPIRES_AT is in the past, so chat {op.id} expires at once")
    if len(op.name.strip()) > service.name_chars:
        warnings.append(
            f"CHAT_GROUP_NAME was shortened to {service.name_chars} characters, the limit in {channel}"
        )
    facts = Facts(ChatStatus.PENDING, name, people, math.floor(expires_at), math.floor(context.now.wall))
    key = files.new_key(store, context)
    fallback = not op.channel and files.falls_back(folder, context)
    yield events.ChatOpened(
        key, op.id, channel, facts, False, op.folder, json.dumps(template), fallback=fallback
    )
    chat = store.chats[key]
    return lambda: views.view(chat, whole=True, warnings=warnings)


def respond(store: Store, op: ops.Respond, context: Context) -> Decision[LazyView]:
    checks.check_response(op.content)
    responder = op.responder.strip()
    if not any(checks.is_person(service, responder) for service in context.chats.services.values()):
        raise checks.invalid(f"Invalid responder ID {responder[:80]!r}. Use the person's id, as ou_xxxxx.")
    chat = find(store, op.folder, op.id, context)
    facts = chat.facts
    service = context.chats.services.get(chat.channel)
    if service and not checks.is_person(service, responder):
        raise checks.invalid(
            f"Invalid responder ID {responder[:80]!r}. In {chat.channel}, use {service.id_form}."
        )
    if problem := _why_no_response(chat, context):
        raise CosdError(Code.CONFLICT, f"Chat {chat.id} {problem}")
    if chat.inquiry and (
        context.caller.role is not Role.OWNER or (facts.people and responder not in facts.people)
    ):
        raise CosdError(
            Code.FORBIDDEN, f"Chat {chat.id} takes an answer only from the people who were asked."
        )
    response = Response(
        endings.pick(chat, op.content) if chat.inquiry else op.content,
        responder,
        math.floor(context.now.wall),
    )
    yield from endings.record(store, chat, response, context)
    return lambda: views.view(chat, whole=True)


def close(store: Store, op: ops.CloseChat, context: Context) -> Decision[LazyView]:
    chat = find(store, op.folder, op.id, context)
    if chat.is_open:
        yield from endings.end(store, chat, ChatOutcome.CLOSED, "It was closed.", context)
    return lambda: views.view(chat, whole=True)


def activate(store: Store, op: ops.Activate, context: Context) -> Decision[Callable[[], Run]]:
    pending = [chat for chat in store.in_folder(op.folder) if chat.facts.status is ChatStatus.PENDING]
    overdue = [chat for chat in pending if chat.facts.expires_at <= context.now.wall and not chat.listens]
    timely = [chat for chat in pending if chat.facts.expires_at > context.now.wall]
    for chat in overdue:
        yield from endings.expire(store, chat, context)
    for chat in timely[: op.limit]:
        yield events.TryWanted(chat.key)
    return lambda: _run(store, op.folder, overdue + timely[: op.limit], [], len(timely) > op.limit)


def expire(store: Store, op: ops.Expire, context: Context) -> Decision[Callable[[], Run]]:
    chats = store.in_folder(op.folder)
    now = context.now.wall
    kept = 3600 * (context.chats.retention_hours if op.retention_hours is None else op.retention_hours)
    due = [chat for chat in chats if chat.is_open and chat.facts.expires_at <= now and not chat.listens]
    old = [
        chat
        for chat in chats
        if chat.facts.status is ChatStatus.EXPIRED
        and (chat.facts.expired_at or chat.facts.expires_at) + kept <= now
        and chat.file
        and not (chat.unwritten or chat.file.problem)
    ]
    for chat in due[: op.limit]:
        yield from endings.expire(store, chat, context)
    for chat in old:
        yield events.FileOrdered(chat.key, None)
    return lambda: _run(store, op.folder, due[: op.limit], old, len(due) > op.limit)


def find(store: Store, folder: str | None, chat_id: str, context: Context) -> Chat:
    if folder in store.folders and (problem := store.folders[folder].skipped.get(chat_id)):
        raise CosdError(
            Code.INVALID, f"Chat {chat_id} is corrupted: {problem}. Mend or remove {folder}/{chat_id}.json."
        )
    chat = store.find(folder, chat_id) or store.chats.get(store.fileless.get(chat_id, ""))
    if chat is None or not _is_visible(chat, context):
        raise CosdError(Code.NOT_FOUND, f"Chat {chat_id} not found. `cos chat history` lists the chats.")
    return chat


def list_chats(store: Store, op: ops.ListChats, context: Context) -> ChatList:
    chats = store.in_folder(op.folder) if op.folder else [store.chats[key] for key in store.fileless.values()]
    skipped = store.folders[op.folder].skipped if op.folder in store.folders else {}
    shown = (
        c
        for c in chats
        if op.status in (None, c.facts.status) and c.id not in skipped and _is_visible(c, context)
    )
    return ChatList(tuple(map(views.view, shown)), views.skipped(store, op.folder or ""))


def _is_visible(chat: Chat, context: Context) -> bool:
    return bool(chat.folder) or context.caller.role is Role.OWNER or chat.room == context.caller.room


def _open(
    store: Store,
    chat_id: str,
    inquiry: Inquiry,
    context: Context,
    *,
    folder: str | None = None,
    room: str | None = None,
) -> Decision[str]:
    key = files.new_key(store, context)
    facts = Facts(
        ChatStatus.PENDING, inquiry.name, inquiry.people, inquiry.expires_at, math.floor(context.now.wall)
    )
    template = ""
    if folder:
        template = json.dumps({"context": {"question": inquiry.text, "options": inquiry.options}})
    yield events.ChatOpened(key, chat_id, inquiry.channel, facts, True, folder, template, inquiry, room)
    return key


def _context(text: str) -> document.Table:
    if len(text) > limits.CONTEXT_CHARS:
        raise CosdError(
            Code.TOO_LARGE,
            f"CHAT_CONTEXT too large: {len(text):,} characters, of {limits.CONTEXT_CHARS:,} at most.",
        )
    try:
        (table,) = document.load(
            f'{{"context": {json.dumps(document.load(text), allow_nan=False)}}}'
        ).values()
    except (ShapeError, ValueError) as problem:
        raise checks.invalid(f"CHAT_CONTEXT must be a JSON object, but {problem}.") from None
    return dict(table)


def _why_no_response(chat: Chat, context: Context) -> str | None:
    facts = chat.facts
    if facts.response and (chat.is_open or chat.inquiry):
        return f"already has a response, from {facts.response.responder}."
    if facts.status is ChatStatus.FAILED:
        return f"failed to activate: {facts.error or 'no reason was recorded'}"
    if facts.status is ChatStatus.EXPIRED or facts.expires_at <= context.now.wall:
        return "already expired, cannot update."
    if facts.status is ChatStatus.PENDING:
        return "is 'pending', cannot update. Wait until it is active."
    return None


def _run(store: Store, folder: str, chats: list[Chat], removed: list[Chat], more: bool) -> Run:
    paths = tuple(chat.path or "" for chat in removed)
    return Run(tuple(map(views.view, chats)), paths, views.skipped(store, folder), more)
