"""Moves each chat on without a command: it is activated, catches up, expires and is cleared away."""

from itertools import islice

from cosd.protocol import backoff
from cosd.protocol.chats import ChatOutcome, ChatStatus, Group, Heard, Posted
from cosd.protocol.errors import CosdError
from cosd.protocol.events import chats as events
from cosd.protocol.ops import channels as jobs
from cosd.rules.decisions import Context, Decision

from . import asking, checks, endings, files, views
from .state import LOCAL_GROUP_PREFIX, Chat, Store

TRIES = 5
LONGEST_PAUSE = 3600
SEARCHES = 36
"""A group that may never have been made is looked for this many times, which takes about a day.

cosd never gives up dissolving a group that is known to exist.
"""
CHECK_SECONDS = 3600
"""A chat that is past its deadline waits this long for the service's message history."""
SWEEP = 4
"""After a channel has connected, this many message histories are fetched at a time."""


def advance(store: Store, chat: Chat, context: Context) -> Decision[None]:
    """Take the next step that a chat's state and the time call for, if there is one."""
    if chat.is_open and not chat.allowed and _is_allowed(store, chat, context):
        yield events.ChatAllowed(chat.key)
    is_due = store.runs(chat) and chat.facts.expires_at <= context.now.wall
    if chat.is_open and (is_due or chat.check_until is not None):
        yield from _at_deadline(store, chat, context)
    elif chat.is_open and chat.allowed and _is_free(chat, context):
        yield from _activate(store, chat, context)
        yield from _listen(store, chat, context)
        is_unanswered = chat.facts.status is ChatStatus.ACTIVE and not chat.facts.response
        if is_unanswered and chat.has_no_real_group and not chat.ask:
            yield asking.put_to_owner(store, chat, context)
    if chat.to_dissolve and _is_free(chat, context):
        yield events.GroupDissolved(chat.key) if chat.is_local else events.JobOrdered(chat.key, "dissolve")
    if chat.file:
        yield from files.update_file(store, chat, context)
    elif not chat.is_open and chat.wall_due is not None and chat.wall_due <= context.now.wall:
        yield events.ChatForgotten(chat.key, views.view(chat))


def sweep(store: Store) -> Decision[None]:
    """Fetch the message histories of the chats that may have missed an answer, a few at a time."""
    for catch_up in store.catch_ups.values():
        free = (
            key
            for key in catch_up.behind
            if store.chats[key].job is None and store.chats[key].retry_at is None
        )
        for key in list(islice(free, max(SWEEP - len(catch_up.fetching), 0))):
            yield events.JobOrdered(key, "fetch")


def group_made(
    store: Store, op: jobs.MakeGroup, result: Group | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield from _failed(store, store.chats[op.chat], result.message, context)
    else:
        yield events.GroupMade(op.chat, result)


def question_posted(
    store: Store, op: jobs.PostText, result: Posted | CosdError, context: Context
) -> Decision[None]:
    chat = store.chats[op.chat]
    if not isinstance(result, CosdError):
        yield events.QuestionPosted(op.chat, result)
    elif result.code == jobs.REFUSAL_CODES["text"]:
        reason = f"The chat service refused the question's text. Word it differently. {result.message}"[:1000]
        yield events.JobFailed(chat.key, reason, 0)
        yield from endings.end(store, chat, ChatOutcome.FAILED, reason, context)
    else:
        yield from _failed(store, chat, result.message, context)


def group_dissolved(
    store: Store, op: jobs.DissolveGroup, result: CosdError | None, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield from _failed(store, store.chats[op.chat], result.message, context)
    else:
        yield events.GroupDissolved(op.chat)


def history_fetched(
    store: Store, op: jobs.FetchHistory, result: tuple[Heard, ...] | CosdError, context: Context
) -> Decision[None]:
    chat = store.chats[op.chat]
    if isinstance(result, CosdError):
        yield from _failed(store, chat, result.message, context)
        return
    is_last_check = chat.job == "check"
    yield from endings.catch_up(store, chat, result, op.connection, context)
    if is_last_check and chat.is_open:
        yield from endings.expire(store, chat, context)


def _is_allowed(store: Store, chat: Chat, context: Context) -> bool:
    """Say whether a chat may go on without the owner's yes.

    In a folder that is not trusted, a chat may name only listed people and no existing group. Such a group
    could be anyone's, and cosd would dissolve it at the deadline.
    """
    trusted = chat.is_local or store.folders[chat.folder or ""].trusted
    return trusted or not (chat.facts.group or checks.strangers(chat.facts.people, chat.channel, context))


def _is_free(chat: Chat, context: Context) -> bool:
    return chat.job is None and (chat.retry_at is None or chat.retry_at <= context.now.awake)


def _activate(store: Store, chat: Chat, context: Context) -> Decision[None]:
    facts = chat.facts
    if facts.status is not ChatStatus.PENDING or not (store.runs(chat) or chat.activation_wanted):
        return
    try:
        service = checks.service_of(chat.channel, context)
        name = checks.group_name(facts.name, service)
        if not (chat.inquiry or facts.group):
            checks.check_group(name, facts.people, chat.channel, service)
    except CosdError as problem:
        yield from endings.end(store, chat, ChatOutcome.FAILED, problem.message, context)
        return
    if chat.is_local and facts.group is None:
        yield events.GroupMade(chat.key, Group(LOCAL_GROUP_PREFIX + chat.key))
    if chat.facts.group is None:
        yield events.JobOrdered(chat.key, "make", name)
    elif chat.inquiry and not chat.is_local and chat.posted is None:
        yield events.JobOrdered(chat.key, "post", post=views.question(chat))
    else:
        yield events.ChatActivated(chat.key)


def _listen(store: Store, chat: Chat, context: Context) -> Decision[None]:
    if not chat.listens or chat.job is not None:
        return
    awaits_sweep = chat.key in store.catch_up_of(chat.channel).behind and chat.retry_at is None
    if store.is_behind(chat) and (chat.buffered or not awaits_sweep):
        yield events.JobOrdered(chat.key, "fetch")
    elif chat.buffered:
        yield from endings.catch_up(store, chat, (), chat.caught_up, context)


def _at_deadline(store: Store, chat: Chat, context: Context) -> Decision[None]:
    """Expire a chat, but first look in the service's history or the file for an answer that came in time."""
    if not (chat.listens or (chat.file and chat.file.text and not chat.inquiry)):
        yield from endings.expire(store, chat, context)
        return
    if chat.check_until is None:
        yield events.DeadlineCame(chat.key, context.now.awake + CHECK_SECONDS)
    assert chat.check_until is not None
    if chat.check_until <= context.now.awake:
        reason = f"cosd could not check whether anyone answered in time. {chat.last_error}".rstrip()
        yield from endings.catch_up(store, chat, (), chat.caught_up, context)
        if chat.is_open:
            yield from endings.end(store, chat, ChatOutcome.UNCHECKED, reason, context)
    elif _is_free(chat, context):
        yield events.JobOrdered(chat.key, "check")


def _failed(store: Store, chat: Chat, error: str, context: Context) -> Decision[None]:
    if chat.job in ("fetch", "check") and chat.buffered:
        # An answer that has already arrived does not wait for a history that the service refuses.
        yield from endings.catch_up(store, chat, (), chat.caught_up, context)
        if not chat.is_open:
            return
    yield events.JobFailed(chat.key, error[:1000], backoff.exponential(chat.failures, longest=LONGEST_PAUSE))
    if chat.facts.status is ChatStatus.PENDING and chat.facts.attempts >= TRIES:
        yield from endings.end(store, chat, ChatOutcome.FAILED, error[:1000], context)
    elif chat.to_dissolve and chat.facts.group is None and chat.failures >= SEARCHES:
        yield events.SearchAbandoned(chat.key)
