"""Says how each of the core's events appears in the timeline. An event with no handler is left out."""

from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.values import COSD, OWNER, Cause, MessageKind, Outcome, Who
from cosd.rules.room.core.model.feature import TimelineLine, TimelineLines, event_line
from cosd.rules.stream import Record

TIMELINE = TimelineLines()


@TIMELINE.on(events.MessageSent)
def _sent(record: Record, event: events.MessageSent) -> TimelineLine:
    m = event.message
    questions = m.asked if m.kind is MessageKind.CARD_ANSWER else ""
    return TimelineLine(
        m.sender, m.to, m.kind.value, m.text, m.task, m.outcome, questions, changes=m.changes, files=m.files
    )


@TIMELINE.on(events.RoundEnded)
def _round_ended(record: Record, event: events.RoundEnded) -> TimelineLine | None:
    return _reply(event, event.buttons)


@TIMELINE.on(events.BackgroundReplied)
def _background_replied(record: Record, event: events.BackgroundReplied) -> TimelineLine | None:
    return _reply(event, ())


def _reply(
    event: events.RoundEnded | events.BackgroundReplied, buttons: tuple[str, ...]
) -> TimelineLine | None:
    """Return a reply's line, or None if the reply was reported, since its report has a line already.

    An interim reply to a delegation is sent to nobody, so its line has no recipient.
    """
    if event.reported and not event.waits_for:
        return None
    to = () if event.reported else (OWNER,)
    return TimelineLine(
        event.member,
        to,
        "reply",
        event.text,
        event.task,
        event.outcome,
        event.error,
        buttons,
        event.waits_for,
    )


@TIMELINE.on(events.DeliveryEnded)
def _delivery_ended(record: Record, event: events.DeliveryEnded) -> TimelineLine | None:
    """Show an ending only if it is no dismissal, and neither a reply nor a report stands for it."""
    if event.reply or event.reported or event.outcome is Outcome.DISMISSED:
        return None
    return TimelineLine(event.member, (OWNER,), "reply", "", event.task, event.outcome, event.reason)


@TIMELINE.on(events.RetryScheduled)
def _retry_scheduled(record: Record, event: events.RetryScheduled) -> TimelineLine:
    return event_line(event.member, f"will try {event.message} again (retry {event.number}): {event.reason}")


@TIMELINE.on(events.AgentRetrying)
def _agent_retrying(record: Record, event: events.AgentRetrying) -> TimelineLine | None:
    return event_line(event.member, f"is retrying: {event.reason}") if event.reason else None


@TIMELINE.on(events.WorkRetried)
def _work_retried(record: Record, event: events.WorkRetried) -> TimelineLine:
    return event_line(OWNER, f"sent the failed {event.message} again, to {event.to.name}")


@TIMELINE.on(events.ToolCalled)
def _tool_called(record: Record, event: events.ToolCalled) -> TimelineLine:
    call = event.call
    return TimelineLine(event.member, (), "tool", call.title, None, call.status, call.arguments, call=call.id)


@TIMELINE.on(events.Remarked)
def _remarked(record: Record, event: events.Remarked) -> TimelineLine:
    return TimelineLine(event.member, (), "text", event.text)


@TIMELINE.on(AskRaised)
def _ask_raised(record: Record, event: AskRaised) -> TimelineLine:
    ask = event.ask
    return TimelineLine(Who(ask.member_id, ask.member), (OWNER,), "ask", ask.text, ask.task, None, ask.code)


@TIMELINE.on(AskClosed)
def _ask_closed(record: Record, event: AskClosed) -> TimelineLine:
    text = f"{event.code} {event.ending}" + (f": {event.reason}" if event.reason else "")
    return TimelineLine(OWNER, (Who("", event.about),), "answer", text, None, event.ending, event.code)


@TIMELINE.on(events.MemberInvited)
def _invited(record: Record, event: events.MemberInvited) -> TimelineLine:
    return _roster_line(event.member, f"was invited by {event.by.name}")


@TIMELINE.on(events.MemberRemoved)
def _removed(record: Record, event: events.MemberRemoved) -> TimelineLine:
    return _roster_line(event.member, "left the room")


@TIMELINE.on(events.MemberRestored)
def _restored(record: Record, event: events.MemberRestored) -> TimelineLine:
    return _roster_line(event.member, "is back")


@TIMELINE.on(events.CoordinatorChanged)
def _coordinator_changed(record: Record, event: events.CoordinatorChanged) -> TimelineLine:
    return _roster_line(event.member, "is the coordinator")


@TIMELINE.on(events.BridgeEnded)
def _bridge_ended(record: Record, event: events.BridgeEnded) -> TimelineLine | None:
    if event.cause in (Cause.FAILED, Cause.EXHAUSTED):
        return _roster_line(event.member, f"cannot run. {event.detail}")
    return (
        _roster_line(event.member, "crashed, and is started again") if event.cause is Cause.CRASHED else None
    )


@TIMELINE.on(events.SettingsChanged)
def _settings_changed(record: Record, event: events.SettingsChanged) -> TimelineLine:
    said = ", ".join(f"{key} to {_setting_text(value)}" for key, value in event.changes.items())
    return event_line(OWNER, f"set {said}")


def _setting_text(value: object) -> str:
    if value is None:
        return "its default"
    return str(value).lower() if isinstance(value, bool) else str(value)


@TIMELINE.on(events.GoalSet)
def _goal_set(record: Record, event: events.GoalSet) -> TimelineLine:
    return event_line(OWNER, f"set the goal: {event.text}" if event.text else "cleared the goal")


@TIMELINE.on(events.TaskStopped)
def _task_stopped(record: Record, event: events.TaskStopped) -> TimelineLine:
    return event_line(OWNER if event.by_owner else COSD, f"stopped task {event.task}")


@TIMELINE.on(events.MessageEdited)
def _edited(record: Record, event: events.MessageEdited) -> TimelineLine:
    return event_line(OWNER, f"edited {event.message} into {event.replacement}")


@TIMELINE.on(events.RoomClosed)
def _closed(record: Record, event: events.RoomClosed) -> TimelineLine:
    return event_line(OWNER, "closed the room")


@TIMELINE.on(events.Advised)
def _advised(record: Record, event: events.Advised) -> TimelineLine:
    verdict = event.advice.choice or "nothing, so the rules decide"
    return event_line(
        COSD, f"asked the advisor on {event.topic}, and got {verdict}. {event.advice.reason}".rstrip()
    )


@TIMELINE.on(events.RoundInterrupted)
def _interrupted(record: Record, event: events.RoundInterrupted) -> TimelineLine:
    return event_line(event.member, f"was interrupted: {event.reason}")


@TIMELINE.on(events.ReachChanged)
def _reach_changed(record: Record, event: events.ReachChanged) -> TimelineLine:
    return event_line(event.member, "is unreachable" if event.lost else "can be reached again")


def _roster_line(member: Who, text: str) -> TimelineLine:
    return TimelineLine(member, (), "roster", text)
