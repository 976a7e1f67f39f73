"""Applies events to the Escalator's state, and puts the messages that they order into the outbox."""

from cosd.protocol import addresses
from cosd.protocol.events import chats as events
from cosd.protocol.events.chief import AskReposted
from cosd.protocol.ops import channels as jobs
from cosd.protocol.ops.chief import TellChief
from cosd.protocol.ops.messages import Answer
from cosd.protocol.views import Time
from cosd.rules.dispatch import EventHandlers

from .state import EscalationState, StandingChat

GROUP_NAME = "cosd"


SEEN_KEPT = 1000
CLOSED_KEPT = 200


EVOLVE = EventHandlers[EscalationState]()


@EVOLVE.on(events.PhoneChanged)
def _changed(state: EscalationState, event: events.PhoneChanged, at: Time) -> None:
    state.replaced_in_vain = event.escalation == state.escalation
    state.escalation = event.escalation
    if event.key != state.chat.key:
        state.chat = StandingChat(event.key)
        state.outbox = {
            name: message for name, message in state.outbox.items() if message.to != addresses.ACTIVATOR
        }


@EVOLVE.on(events.PhoneDue)
def _due(state: EscalationState, event: events.PhoneDue, at: Time) -> None:
    state.due = event.wall


@EVOLVE.on(events.ChannelConnected)
def _connected(state: EscalationState, event: events.ChannelConnected, at: Time) -> None:
    state.chat.connection += 1


@EVOLVE.on(events.PhoneOrdered)
def _ordered(state: EscalationState, event: events.PhoneOrdered, at: Time) -> None:
    assert state.escalation
    chat = state.chat
    (channel, key, group) = state.destination
    if event.job == "make":
        state.send(jobs.MakeGroup(channel, key, GROUP_NAME, (state.escalation.owner,), chat.tried))
    else:
        # A reply in a thread is found only through the post that it hangs on.
        since = min([chat.heard_until, *(posted.at for posted in chat.shown.values() if posted)])
        state.send(jobs.FetchHistory(channel, key, group, max(since - 60, 0), chat.connection))
    chat.job = event.job
    chat.tried = True
    chat.retry_at = None


@EVOLVE.on(events.PhoneFailed)
def _failed(state: EscalationState, event: events.PhoneFailed, at: Time) -> None:
    chat = state.chat
    chat.failures += 1
    chat.trouble = event.error
    chat.retry_at = at.awake + event.pause
    if event.code:
        chat.shown.pop(event.code, None)
    else:
        chat.job = ""


@EVOLVE.on(events.PhoneRested)
def _rested(state: EscalationState, event: events.PhoneRested, at: Time) -> None:
    state.chat.retry_at = None


@EVOLVE.on(events.PhoneMade)
def _made(state: EscalationState, event: events.PhoneMade, at: Time) -> None:
    chat = state.chat
    chat.group = event.group
    chat.job = ""
    chat.failures = 0
    chat.trouble = ""


@EVOLVE.on(events.AskEscalated)
def _escalated(state: EscalationState, event: events.AskEscalated, at: Time) -> None:
    state.chat.shown[event.code] = None
    state.send(jobs.PostText(*state.destination, event.post, tried=state.chat.failures > 0))


@EVOLVE.on(AskReposted)
def _reposted(state: EscalationState, event: AskReposted, at: Time) -> None:
    state.chat.presented = event.code


@EVOLVE.on(events.AskShown)
def _shown(state: EscalationState, event: events.AskShown, at: Time) -> None:
    chat = state.chat
    if event.code in chat.shown:
        chat.shown[event.code] = event.posted
    state.replaced_in_vain = False
    chat.codes[event.posted.id] = event.code
    chat.unreplied = [*chat.unreplied[-1:], event.code]
    chat.failures = 0
    chat.trouble = ""
    if len(chat.codes) > len(chat.shown) + CLOSED_KEPT:
        del chat.codes[next(message for message, code in chat.codes.items() if code not in chat.shown)]


@EVOLVE.on(events.AskWithheld)
def _withheld(state: EscalationState, event: events.AskWithheld, at: Time) -> None:
    state.chat.withheld[event.code] = None


@EVOLVE.on(events.AskDropped)
def _dropped(state: EscalationState, event: events.AskDropped, at: Time) -> None:
    state.chat.shown.pop(event.code, None)
    state.chat.withheld.pop(event.code, None)
    state.chat.answering.pop(event.code, None)


@EVOLVE.on(events.PhoneNoted)
def _noted(state: EscalationState, event: events.PhoneNoted, at: Time) -> None:
    state.send(jobs.PostText(*state.destination, event.post))


@EVOLVE.on(events.PhoneBuffered)
def _buffered(state: EscalationState, event: events.PhoneBuffered, at: Time) -> None:
    state.chat.buffered.append(event.heard)


@EVOLVE.on(events.PhoneCaughtUp)
def _caught_up(state: EscalationState, event: events.PhoneCaughtUp, at: Time) -> None:
    chat = state.chat
    chat.caught_up = event.connection
    chat.buffered = []
    if event.fetched:
        chat.job = ""


@EVOLVE.on(events.PhoneHeard)
def _heard(state: EscalationState, event: events.PhoneHeard, at: Time) -> None:
    chat = state.chat
    heard = event.heard
    chat.seen[heard.id] = heard.at
    chat.heard_until = max(chat.heard_until, heard.at)
    if event.by_owner:
        chat.presented = ""
        chat.unreplied = [
            code for code in chat.unreplied if (posted := chat.shown.get(code)) and posted.at > heard.at
        ]
    if len(chat.seen) > SEEN_KEPT:
        chat.forgotten_before = max(chat.forgotten_before, chat.seen.pop(next(iter(chat.seen))))


@EVOLVE.on(events.PhoneAnswered)
def _answered(state: EscalationState, event: events.PhoneAnswered, at: Time) -> None:
    state.chat.answering[event.code] = None
    state.enqueue(addresses.INBOX, Answer(event.code, event.answer))


@EVOLVE.on(events.ChiefAddressed)
def _addressed(state: EscalationState, event: events.ChiefAddressed, at: Time) -> None:
    state.enqueue(addresses.CHIEF_GUARD, TellChief(event.text, press=True))


@EVOLVE.on(events.PhoneAnswerRefused)
def _refused(state: EscalationState, event: events.PhoneAnswerRefused, at: Time) -> None:
    state.chat.answering.pop(event.code, None)


@EVOLVE.on(events.StatusWanted)
def _status_wanted(state: EscalationState, event: events.StatusWanted, at: Time) -> None:
    state.summaries = []
    state.rooms_awaited = len(event.rooms)
    for room in event.rooms:
        state.enqueue(addresses.room(room), jobs.Summarize())


@EVOLVE.on(events.RoomSummarized)
def _summarized(state: EscalationState, event: events.RoomSummarized, at: Time) -> None:
    state.summaries.append(event.line)


@EVOLVE.on(events.StatusGiven)
def _status_given(state: EscalationState, event: events.StatusGiven, at: Time) -> None:
    state.summaries = []
    state.rooms_awaited = None
