"""The rules of the Escalator's stream: keeping the standing chat alive, and posting waiting asks there."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from cosd.protocol import addresses, backoff
from cosd.protocol.chats import Escalation, Group, Heard, Post, Posted
from cosd.protocol.errors import CosdError
from cosd.protocol.events import chats as events
from cosd.protocol.events.base import Event
from cosd.protocol.events.chief import AskReposted
from cosd.protocol.operation import Operation
from cosd.protocol.ops import channels as jobs
from cosd.protocol.ops.chief import ShowOnPhone, TellChief, TellPhone
from cosd.protocol.ops.internal import Recover
from cosd.protocol.ops.messages import Answer
from cosd.protocol.values import Ask, Value
from cosd.protocol.views import Answered, Receipt, Time
from cosd.rules import asks
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import CommandHandlers, ResponseHandlers
from cosd.rules.stream import Deadlines, ProjectionKind, ProjectionRow, Rules, earliest

from . import wording
from .evolve import EVOLVE
from .inbound import catch_up, confirmations, hear, is_unsure, note
from .state import DaemonSnapshot, EscalationState

TRIES_PER_GROUP = 5
"""After this many failures in a row, the group may count as lost, and a new one is made."""
LONGEST_PAUSE = 600
SHOWN_AT_ONCE = 20
"""Further asks wait until some of these close, so that a busy room cannot flood the chat."""


class StandingChatRow(Value, frozen=True):
    """The projection row from which the daemon reports trouble with the standing chat."""

    channel: str
    group: str | None
    trouble: str


class Scope(NamedTuple):
    """What the Escalator's handlers decide on: the stream's own state, and the rest of the daemon."""

    state: EscalationState
    daemon: DaemonSnapshot


COMMANDS = CommandHandlers[Scope]()
RESPONSES = ResponseHandlers[Scope]()


class EscalationRules(Rules[EscalationState]):
    state_type = EscalationState

    def __init__(self, look: Callable[[], DaemonSnapshot]) -> None:
        self._look = look

    def initial(self) -> EscalationState:
        return EscalationState(address=addresses.ESCALATOR)

    def decide(self, state: EscalationState, op: Operation[Any], context: Context) -> Decision[None]:
        daemon = self._look()
        yield from _follow_config(state, daemon.escalation, context)
        if state.escalation and state.chat.group and type(op) in COMMANDS:
            yield from COMMANDS(Scope(state, daemon), op, context)
        yield from _advance(state, daemon, context)

    def answered(
        self, state: EscalationState, op: Operation[Any], answer: object, context: Context
    ) -> Decision[None]:
        daemon = self._look()
        yield from _follow_config(state, daemon.escalation, context)
        is_for_former_group = isinstance(op, jobs.ChannelJob) and op.chat != state.chat.key
        if not is_for_former_group:
            yield from RESPONSES(Scope(state, daemon), op, answer, context)
        yield from _advance(state, daemon, context)

    def evolve(self, state: EscalationState, event: Event, at: Time) -> None:
        EVOLVE(state, event, at)

    def deadlines(self, state: EscalationState) -> Deadlines:
        return Deadlines(state.due, state.chat.retry_at)

    def projection_rows(self, state: EscalationState, event: Event) -> Iterable[ProjectionRow]:
        if not isinstance(
            event, events.PhoneChanged | events.PhoneMade | events.PhoneFailed | events.AskShown
        ):
            return ()
        standing = None
        if state.escalation:
            standing = StandingChatRow(state.escalation.channel, state.chat.group, state.chat.trouble)
        return [ProjectionRow(ProjectionKind.STANDING_CHAT, "", standing)]


# Commands, which count only once the standing chat has a group


@COMMANDS.on(jobs.Hear)
def _heard(scope: Scope, op: jobs.Hear, context: Context) -> Decision[None]:
    channel, _, group = scope.state.destination
    if (context.caller.id, op.heard.group) == (channel, group):
        yield from hear(scope.state, op.heard, scope.daemon)


@COMMANDS.on(TellPhone)
def _chief_replied(scope: Scope, op: TellPhone, context: Context) -> Decision[None]:
    """Post the Chief's reply, followed without the usual delay by any confirmation that is open."""
    state, daemon = scope
    yield from note(state, wording.reply(op.text))
    yield from _escalate(state, 0, daemon._replace(asks=confirmations(daemon)), context)


@COMMANDS.on(ShowOnPhone)
def _repost(scope: Scope, op: ShowOnPhone, context: Context) -> Decision[None]:
    """Post an ask again. The post needs a new key, or the service would drop it as a duplicate."""
    state, daemon = scope
    if ask := daemon.asks.get(op.code):
        yield AskReposted(ask.code)
        yield events.AskEscalated(ask.code, _post(state, ask, f"{state.chat.key}-{state.version}"))


@COMMANDS.on(Recover)
def _recover(scope: Scope, op: Recover, context: Context) -> Decision[None]:
    channel, _, _ = scope.state.destination
    yield events.ChannelConnected(channel)


@COMMANDS.on(jobs.Connected)
def _connected(scope: Scope, op: jobs.Connected, context: Context) -> Decision[None]:
    channel, _, _ = scope.state.destination
    if op.channel == channel:
        yield events.ChannelConnected(channel)


# Responses to outbox messages


@RESPONSES.on(Answer)
def _answer_delivered(
    scope: Scope, op: Answer, result: Answered | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield events.PhoneAnswerRefused(op.code)
        yield from note(scope.state, result.message)
    else:
        yield events.AskDropped(op.code)
        yield from note(scope.state, f"{result.code} {result.ending}.")


@RESPONSES.on(TellChief)
def _chief_told(scope: Scope, op: TellChief, result: Receipt | CosdError, context: Context) -> Decision[None]:
    if isinstance(result, CosdError):
        yield from note(scope.state, result.message)


@RESPONSES.on(jobs.Summarize)
def _summarized(
    scope: Scope, op: jobs.Summarize, result: str | CosdError, context: Context
) -> Decision[None]:
    yield events.RoomSummarized(result.message if isinstance(result, CosdError) else result)


@RESPONSES.on(jobs.MakeGroup)
def _group_made(
    scope: Scope, op: jobs.MakeGroup, result: Group | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield from _job_failed(scope.state, result, context)
    else:
        yield events.PhoneMade(result.id)
        yield from note(scope.state, f"Asks that wait at your desk will come here. {wording.HELP}")


@RESPONSES.on(jobs.PostText)
def _posted(scope: Scope, op: jobs.PostText, result: Posted | CosdError, context: Context) -> Decision[None]:
    state, daemon = scope
    text_was_refused = isinstance(result, CosdError) and result.code == jobs.REFUSAL_CODES["text"]
    if op.post.note:
        if text_was_refused and op.post.text != wording.NOTE_REFUSED:
            yield from note(state, wording.NOTE_REFUSED)
        return
    code = op.post.key.rpartition("-")[2]
    if not isinstance(result, CosdError):
        yield events.AskShown(code, result)
    elif not text_was_refused or code in state.chat.withheld:
        yield from _job_failed(state, result, context, code)
    elif ask := daemon.asks.get(code):
        yield events.AskWithheld(code)
        yield events.AskEscalated(code, _post(state, ask, state.chat.key))


def _post(state: EscalationState, ask: Ask, key_prefix: str) -> Post:
    """Word an ask's post. Its key ends with the ask's code, by which the service's answer finds the ask."""
    if ask.code in state.chat.withheld:
        return wording.post_without_text(ask, f"{key_prefix}-w-{ask.code}")
    return wording.post(ask, f"{key_prefix}-{ask.code}")


@RESPONSES.on(jobs.FetchHistory)
def _history_fetched(
    scope: Scope, op: jobs.FetchHistory, result: tuple[Heard, ...] | CosdError, context: Context
) -> Decision[None]:
    """A refused history counts as empty, so that the messages that arrived live do not wait for it."""
    history = () if isinstance(result, CosdError) else result
    yield from catch_up(scope.state, history, op.connection, scope.daemon, fetched=True)


def _job_failed(state: EscalationState, error: CosdError, context: Context, code: str = "") -> Decision[None]:
    """Try again later, or in a new group. If the cause is unknown, a new group is tried only once."""
    chat = state.chat
    is_unexplained = error.code != jobs.REFUSAL_CODES["text"] and not state.replaced_in_vain
    may_be_lost = error.code == jobs.REFUSAL_CODES["group"] or is_unexplained
    if chat.group and may_be_lost and chat.failures >= TRIES_PER_GROUP and chat.retry_at is None:
        yield events.PhoneChanged(state.escalation, _new_key(state, context))
        yield events.PhoneFailed(error.message[:1000], LONGEST_PAUSE)
    else:
        pause = backoff.exponential(chat.failures, longest=LONGEST_PAUSE)
        yield events.PhoneFailed(error.message[:1000], pause, code)


# Steps that surround every decision


def _follow_config(state: EscalationState, wanted: Escalation | None, context: Context) -> Decision[None]:
    """Start a new standing chat if the config now names another channel or owner."""
    if (had := state.escalation) != wanted:
        same_chat = had and wanted and (had.channel, had.owner) == (wanted.channel, wanted.owner)
        yield events.PhoneChanged(wanted, state.chat.key if same_chat else _new_key(state, context))


def _new_key(state: EscalationState, context: Context) -> str:
    return hashlib.sha256(f"phone {context.run} {state.version}".encode()).hexdigest()[:16]


def _advance(state: EscalationState, daemon: DaemonSnapshot, context: Context) -> Decision[None]:
    chat = state.chat
    due = None
    if chat.retry_at is not None and chat.retry_at <= context.now.awake:
        yield events.PhoneRested()
    if state.escalation and not chat.job and chat.retry_at is None and (chat.group is None or chat.is_behind):
        yield events.PhoneOrdered("make" if chat.group is None else "fetch")
    if state.escalation and chat.group:
        if chat.buffered and not is_unsure(state):
            yield from catch_up(state, (), chat.caught_up, daemon, fetched=False)
        posted = chat.shown | chat.withheld
        for code in [code for code in posted if code not in daemon.asks and code not in chat.answering]:
            yield events.AskDropped(code)
            yield from note(state, f"{code} is closed: it was answered elsewhere, or is no longer needed.")
        if state.rooms_awaited == len(state.summaries):
            yield from note(state, wording.status(state.summaries, asks.by_urgency(daemon.asks.values())))
            yield events.StatusGiven()
        due = yield from _escalate(state, state.escalation.seconds, daemon, context)
    if due != state.due:
        yield events.PhoneDue(due)


def _escalate(
    state: EscalationState, delay: float, daemon: DaemonSnapshot, context: Context
) -> Decision[float | None]:
    """Post the asks that have waited for `delay` seconds, and return when the next one is due."""
    chat = state.chat
    now = context.now.wall
    unsent = [ask for code, ask in daemon.asks.items() if code not in chat.shown]
    ripe = asks.by_urgency(ask for ask in unsent if ask.raised_at + delay <= now)
    if chat.retry_at is None:
        for ask in ripe[: max(SHOWN_AT_ONCE - len(chat.shown), 0)]:
            yield events.AskEscalated(ask.code, _post(state, ask, chat.key))
    return earliest(ask.raised_at + delay for ask in unsent if ask.raised_at + delay > now)
