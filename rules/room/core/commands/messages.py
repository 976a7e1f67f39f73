"""Decides the commands that send a message, whether the owner or a member sends it."""

from collections.abc import Callable, Sequence, Sized
from typing import Literal

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.attachments import Attachment
from cosd.protocol.chief import how_to_fill
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.internal import Advise, SayAdvised
from cosd.protocol.ops.messages import Say, SendMessage
from cosd.protocol.values import OWNER, Advice, AskKind, Hold, Message, MessageKind, Outcome
from cosd.protocol.views import Delivered, Receipt
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.names import check_length, check_size, check_text
from cosd.rules.room.core.deliveries import corrections, failures, own_commands, recovery, rounds
from cosd.rules.room.core.deliveries.admission import admit, explain
from cosd.rules.room.core.deliveries.mentions import split_mentions
from cosd.rules.room.core.model import asking, given_files
from cosd.rules.room.core.model.members import REPORT_WAIT, Member
from cosd.rules.room.core.model.message_ids import message_number
from cosd.rules.room.core.model.origins import check_not_stopped, check_task, origin_of
from cosd.rules.room.core.model.room_state import Room

from . import task_choice, tool_lists

MEMBER_MESSAGE_KINDS = (MessageKind.DELEGATE, MessageKind.NOTIFY)
"""A member sends these kinds to other members itself. cosd sends reports and notices for it."""

DeferredReceipt = Callable[[], Receipt]
"""Builds the receipt once the rounds that the message causes have started."""


def say(
    room: Room, op: Say, context: Context, advice: Advice | None = None, files: tuple[Attachment, ...] = ()
) -> Decision[DeferredReceipt]:
    """Send a text to the members that it mentions, or else to the coordinator."""
    sender = room.calling_member(context.caller)
    names, text = split_mentions(op.text, room.ids)
    recipients = find_recipients(room, names, sender)
    check_message(room, text, files)
    if sender is None:
        return (yield from _choose_task_and_send(room, op, recipients, text, context, advice, files))
    if op.new_task:
        raise CosdError(Code.FORBIDDEN, "Only the owner may start a task. Leave out `--task new`.")
    if op.now:
        raise CosdError(
            Code.FORBIDDEN,
            f"Only the owner may interrupt a round, and {context.caller.evidence}. Leave out --now.",
        )
    return (yield from send_from_member(room, sender, recipients, text, context, task=op.task, files=files))


def _choose_task_and_send(
    room: Room,
    op: Say,
    recipients: Sequence[Member],
    text: str,
    context: Context,
    advice: Advice | None,
    files: tuple[Attachment, ...],
) -> Decision[DeferredReceipt]:
    """Send the owner's message under the task that the owner chose, the advisor's guess, or a new task."""
    chosen = task_choice.chosen_task(room, op, text)
    guessed = None if chosen else task_choice.advised_task(room, advice)
    if advice:
        yield events.Advised("task-filing", "", advice)
    if room.hint or room.hint_new:
        yield events.TaskHinted(None)
    if guessed is None:
        return (
            yield from send_from_owner(room, recipients, text, context, task=chosen, now=op.now, files=files)
        )
    sent = yield from send_from_owner(
        room, recipients, text, context, task=guessed, note=task_choice.guess_note(guessed), files=files
    )
    chose = "The advisor chose that task. `cos say --task new` starts a task."
    return lambda: replace(sent(), hint=f"{sent().hint} {chose}".lstrip())


def question_for_advisor(room: Room, op: Say, context: Context) -> Advise | None:
    """Return the question about this message's task, or None if there is nothing to ask.

    The message is checked first, so that a message which will be refused does not wait for advice.
    """
    names, text = split_mentions(op.text, room.ids)
    recipients = find_recipients(room, names, None)
    check_message(room, text, op.files)
    if any(own_commands.would_run(member, text) for member in recipients):
        return None
    return task_choice.question_for_advisor(room, op, text, context) if text else None


def say_advised(room: Room, op: SayAdvised, context: Context) -> Decision[DeferredReceipt]:
    return (yield from say(room, op.say, context, op.advice, op.files))


def send(room: Room, op: SendMessage, context: Context) -> Decision[DeferredReceipt]:
    """Send one member's message to another. This is the `room_message` tool."""
    sender = room.calling_member(context.caller)
    assert sender
    name = op.member.strip().removeprefix("@")
    if name == OWNER.name:
        raise CosdError(
            Code.INVALID, "The owner is not a member. Put what the owner should know in your reply."
        )
    recipients = find_recipients(room, [name], sender)
    files = given_files.named(room, sender, op.files)
    check_message(room, op.text, files)
    check_length(op.note, limits.NOTE_CHARS, "The note")
    in_reply_to = f"m{message_number(room, op.in_reply_to)}" if op.in_reply_to else None
    if op.corrects:
        return (yield from _correct(room, sender, recipients[0], op, files, context))
    return (
        yield from send_from_member(
            room,
            sender,
            recipients,
            op.text,
            context,
            kind=MessageKind(op.kind),
            in_reply_to=in_reply_to,
            note=op.note,
            task=op.task,
            files=files,
        )
    )


def _correct(
    room: Room,
    sender: Member,
    worker: Member,
    op: SendMessage,
    files: tuple[Attachment, ...],
    context: Context,
) -> Decision[DeferredReceipt]:
    """Send a correction to a delegation that the worker still has open."""
    corrected = corrections.check(room, sender, worker, f"m{message_number(room, op.corrects or '')}")
    origin = origin_of(room, sender)
    message = Message(
        room.next_id(),
        sender.who,
        (worker.who,),
        MessageKind.NOTIFY,
        op.text,
        corrected.task,
        origin.hop + 1,
        corrected.id,
        continues=corrected.id,
        files=files,
    )
    hold = yield from admit(room, message, context, sends=origin.sends)
    if hold is None:
        yield from corrections.deliver_at_once(room, worker, message.id, context)
    return lambda: receipt(room, message, hold, context)


def send_from_owner(
    room: Room,
    recipients: Sequence[Member],
    text: str,
    context: Context,
    *,
    task: int | None = None,
    now: bool = False,
    first: bool = False,
    note: str = "",
    files: tuple[Attachment, ...] = (),
) -> Decision[DeferredReceipt]:
    """Send a message of the owner's. Such a message is never held, and gets no report.

    `first` puts the message at the front of each queue. `now` does that too, and also steers or cancels the
    running rounds. Unless the message is a command, it ends any work of its recipients that a crash had
    interrupted.
    """
    cancelled: list[str] = []
    for member in recipients:
        if not files and own_commands.would_run(member, text):
            if own_commands.has_older_bridge(member):
                yield from tool_lists.refresh(member)
            continue
        if member.interrupted is None:
            continue
        work = dict.fromkeys(room.work_of(member, each) for each in member.interrupted.deliveries)
        # Only the owner's answer to its ask settles an interrupted attempt at a plan's step.
        if work and not any(room.messages[each].kind is MessageKind.STEP for each in work):
            cancelled += work
            reason = "It was interrupted, and the owner moved on with a new message."
            yield from recovery.settle(room, member, Outcome.CANCELLED, reason, context)
    to = tuple(member.who for member in recipients)
    if task and room.failures:
        yield from failures.moved_on(room, task, to)
    number = task or room.last_task + 1
    message = Message(room.next_id(), OWNER, to, MessageKind.MESSAGE, text, number, 1, note=note, files=files)
    yield events.MessageSent(message, urgent=now or first)
    if now:
        for member in recipients:
            yield from _steer_or_interrupt(room, member, message, context)
    hint = own_commands.misses(recipients, message)
    return lambda: receipt(room, message, None, context, hint=hint, cancelled=tuple(cancelled))


def _steer_or_interrupt(room: Room, member: Member, message: Message, context: Context) -> Decision[None]:
    """Offer an urgent message to the member's running round, or cancel the round if it cannot be steered."""
    if member.round is None or member.round.cancelled:
        return
    # An agent that waits for a permission takes no steer until it is answered.
    takes_steers = member.steering and not any(map(asking.of(member, AskKind.APPROVAL), room.asks.values()))
    if takes_steers and not (member.round.command or own_commands.is_command(room, member, message)):
        yield events.SteerOffered(member.id, message.id)
    else:
        yield from rounds.make_way(room, member, context)


def send_from_member(
    room: Room,
    sender: Member,
    recipients: Sequence[Member],
    text: str,
    context: Context,
    *,
    kind: MessageKind = MessageKind.DELEGATE,
    in_reply_to: str | None = None,
    note: str = "",
    task: int | None = None,
    files: tuple[Attachment, ...] = (),
) -> Decision[DeferredReceipt]:
    """Send a member's message through admission, by default under the task that the member works on."""
    own_task, hop, sends = origin_of(room, sender)
    if task is not None and task != own_task:
        if sender.id != room.coordinator:
            raise CosdError(
                Code.FORBIDDEN,
                "Only the coordinator may file a message under another task. Leave out `task`.",
            )
        check_task(room, task)
        check_not_stopped(room, task)
    to = tuple(member.who for member in recipients)
    message = Message(
        room.next_id(), sender.who, to, kind, text, task or own_task, hop + 1, in_reply_to, note, files=files
    )
    hint = _hint_about_open_delegations(room, sender, message) if sender.waits else ""
    hold = yield from admit(room, message, context, sends=sends)
    return lambda: receipt(room, message, hold, context, hint=hint)


def _hint_about_open_delegations(room: Room, sender: Member, message: Message) -> str:
    """Return a warning if the recipient still has a delegation from this sender in the same task."""
    delegations = (room.messages[w.id] for w in sender.waits.values() if w.kind == REPORT_WAIT)
    earlier = [each for each in delegations if (each.to, each.task) == (message.to, message.task)]
    if same := next((each for each in earlier if each.text.split() == message.text.split()), None):
        return (
            f"You had sent the same as {same.id}, which is still open, so it will be done twice. "
            f'If that is not what you want: room_withdraw(message="{message.id}").'
        )
    if earlier:
        return (
            f"It is separate from your open {earlier[-1].id}. To change that work instead, withdraw this "
            f'message and send it with corrects="{earlier[-1].id}".'
        )
    return ""


def check_message(room: Room, text: str, files: Sized = ()) -> None:
    """Refuse an invalid text, and any message while the room's backlog is full. Files need no text."""
    if files:
        check_size(text, "The message")
    else:
        check_text(text)
    if len(room.messages) >= limits.BACKLOG_MESSAGES or room.backlog_chars >= limits.BACKLOG_CHARS:
        raise CosdError(
            Code.TOO_LARGE,
            f"This room has {len(room.messages):,} open messages with {room.backlog_chars:,} characters; "
            f"the limits are {limits.BACKLOG_MESSAGES:,} and {limits.BACKLOG_CHARS:,}. "
            "Wait for them, or see in `cos status` who is stuck.",
        )


def find_recipients(room: Room, names: Sequence[str], sender: Member | None) -> list[Member]:
    """Return the named members, each once, or the coordinator if nobody is named.

    The name `all` stands for every member except the sender, guests and those that are leaving.
    """
    if not names and room.coordinator is None:
        state = "This room is closed" if room.closed else "Nobody is in this room yet"
        raise CosdError(Code.NOT_FOUND, f"{state}. {how_to_fill(room.name)}")
    named = [room.member(name) for name in names or [room.coordinator or ""] if name != "all"]
    for member in named:
        if member is sender:
            others = ", ".join(name for name in room.ids if name != member.name) or "none"
            raise CosdError(Code.INVALID, f"You cannot message yourself. Other members: {others}.")
        if member.leaving:
            raise CosdError(Code.CONFLICT, f"{member.name} is being removed. Choose another member.")
    if "all" in names:
        named += [m for m in room.members.values() if m is not sender and not m.leaving and not m.guest]
    if not named:
        raise CosdError(Code.NOT_FOUND, "Nobody else is in this room. `cos invite claude` adds a member.")
    return list({member.id: member for member in named}.values())


def receipt(
    room: Room,
    message: Message,
    hold: Hold | None,
    context: Context,
    *,
    hint: str = "",
    cancelled: tuple[str, ...] = (),
) -> Receipt:
    """Tell the sender how each delivery of the message stands now."""
    deliveries = tuple(
        [Delivered(who.name, _delivery_state(room.members.get(who.id), message)) for who in message.to]
    )
    if hold:
        reason = explain(hold, room.settings(context))
        return Receipt(message.id, message.task, "pending-confirm", deliveries, reason, hint)
    return Receipt(message.id, message.task, "sent", deliveries, "", hint, cancelled)


def _delivery_state(
    member: Member | None, message: Message
) -> Literal["running", "queued", "held", "steering", "interrupting", "waits-for-typing", "failed"]:
    delivery = member.deliveries.get(message.id) if member else None
    if member is None or delivery is None:
        return "failed"
    if delivery.state is DeliveryState.HELD:
        return "held"
    if not member.terminal.wakes:
        return "waits-for-typing"
    if delivery.state is DeliveryState.RUNNING:
        return "running"
    if member.round and message.id in member.round.offered:
        return "steering"
    if member.round and (delivery.urgent or (message.continues and member.round.cancelled)):
        return "interrupting"
    return "queued"
