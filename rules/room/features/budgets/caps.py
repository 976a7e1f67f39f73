"""Setting and enforcing caps."""

import math
from collections.abc import Callable

from msgspec.structs import asdict, replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.room import RoundUsageAdded
from cosd.protocol.fleet import Cap, CapView
from cosd.protocol.ops.bridges import Spend, SpendLate
from cosd.protocol.ops.fleet import SetCap
from cosd.protocol.values import COSD, Ask, AskKind
from cosd.rules.amounts import amounts, in_words
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.commands import tasks
from cosd.rules.room.core.deliveries import rounds
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.feature import Ready, RoomCommands
from cosd.rules.room.core.model.origins import check_task
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.stream import Deadlines, earliest

from . import spending, views
from .events import CapReached, CapSet, RoundSpent
from .state import WHOLE_ROOM, BudgetCaps, archived_caps

COMMANDS = RoomCommands()

RAISE_FACTOR = 1.5
"""The owner is offered a new cap of this many times what has been used."""
_MARGIN_SECONDS = 0.01
"""A cap on time is checked this much late, so that rounding cannot leave the usage just short of it."""


@COMMANDS.on(SetCap)
def set_cap(room: Room, op: SetCap, context: Context) -> Decision[Callable[[], CapView]]:
    """Set or clear a cap. With `more`, the given amounts count on top of what has been used."""
    scope = op.task or WHOLE_ROOM
    check_task(room, scope)
    given = _measures(Cap(op.usd, op.tokens, op.minutes))
    if not given and not op.clear:
        raise CosdError(Code.INVALID, "Give dollars, tokens or a time for the cap, or clear it.")
    used = _measures(amounts(spending.used(room, scope, context.now))) if op.more else {}
    capped = BudgetCaps.of(room).by_scope.get(scope) or archived_caps(room).get(scope)
    old = capped.cap if capped and not op.clear else Cap()
    cap = replace(old, **{measure: amount + used.get(measure, 0) for measure, amount in given.items()})
    yield from asking.retire_asks(room, _is_ask_about(scope), "the cap was changed")
    yield CapSet(op.task, cap if given else None)
    return lambda: views.cap_view(room, scope, context.now)


@COMMANDS.on(Spend)
def record_spending(room: Room, op: Spend, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    if member.round and member.round.id == op.round:
        yield RoundSpent(member.id, op.usage)


@COMMANDS.on(SpendLate)
def record_late_spending(room: Room, op: SpendLate, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    yield RoundUsageAdded(member.who, member.last_round.task if member.last_round else 0, op.usage)


def affordable(room: Room, ready: Ready, context: Context) -> Ready:
    """Leave out the deliveries whose task, or whose room, has reached its cap."""
    caps = BudgetCaps.of(room).by_scope
    if not caps:
        return ready
    spent = {scope for scope in caps if _measures_at_cap(room, scope, context)}
    if WHOLE_ROOM in spent:
        return [], []
    batched, queue = ([each for each in ids if room.messages[each].task not in spent] for ids in ready)
    return batched, queue


def deadlines(room: Room) -> Deadlines:
    return Deadlines(awake=earliest(_time_cap_due(room, scope) for scope in BudgetCaps.of(room).by_scope))


def advance(room: Room, context: Context) -> Decision[None]:
    """Cancel the rounds of each scope that is at its cap, keeping their work, and ask the owner."""
    for scope, capped in list(BudgetCaps.of(room).by_scope.items()):
        if not (at_cap := _measures_at_cap(room, scope, context)):
            continue
        newly_reached = not capped.reached
        if newly_reached:
            yield _cap_reached(room, scope, at_cap)
        for member, round_ in spending.running_rounds(room, scope):
            if not (round_.cancelled or member.launch.session):  # cosd cannot stop a terminal.
                yield from rounds.begin_cancel(room, member, context, requeue=True)
        if room.closed:
            yield from asking.retire_asks(room, _is_ask_about(scope), "the room was closed")
        elif (newly_reached or _has_queued_work(room, scope)) and not any(
            map(_is_ask_about(scope), room.asks.values())
        ):
            yield from _ask_to_raise(room, scope, context)


def answer(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    """Raise the cap as it was proposed, or stop the tasks of its scope."""
    scope = int(ask.subject)
    ending = "raised" if choice.option == "yes" else "stopped"
    yield asking.answered(ask, choice, ending)
    if choice.option != "yes":
        capped_tasks = (number for number in room.tasks if scope in (WHOLE_ROOM, number))
        reasons = {number: f"The owner stopped task {number} at its cap." for number in capped_tasks}
        yield from tasks.stop_tasks(room, reasons, context)
    elif capped := BudgetCaps.of(room).by_scope.get(scope) or archived_caps(room).get(scope):
        yield CapSet(scope or None, capped.proposed)
    return ending


def _time_cap_due(room: Room, scope: int) -> float | None:
    """Return the awake time at which the running rounds together will have used up a cap on time."""
    capped = BudgetCaps.of(room).by_scope[scope]
    starts = [round_.began for _, round_ in spending.running_rounds(room, scope)]
    if capped.reached or capped.cap.minutes is None or not starts:
        return None
    seconds_left = capped.cap.minutes * 60 - spending.used_by_ended_rounds(room, scope).seconds
    # This solves `sum(due - start for start in starts) == seconds_left` for `due`.
    return (seconds_left + sum(starts)) / len(starts) + _MARGIN_SECONDS


def _measures_at_cap(room: Room, scope: int, context: Context) -> dict[str, float]:
    """Return what the scope has used of each measure that has reached its cap."""
    used = _measures(amounts(spending.used(room, scope, context.now)))
    caps = _measures(BudgetCaps.of(room).by_scope[scope].cap)
    return {measure: used[measure] for measure, most in caps.items() if used.get(measure, 0) >= most}


def _cap_reached(room: Room, scope: int, at_cap: dict[str, float]) -> CapReached:
    cap = BudgetCaps.of(room).by_scope[scope].cap
    name = f"Task {scope}" if scope else "This room"
    text = f"{name} has used {in_words(replace(Cap(), **at_cap))}. Its cap is {in_words(cap)}."
    raised = {measure: _raised_amount(measure, used) for measure, used in at_cap.items()}
    return CapReached(scope or None, text, replace(cap, **raised))


def _raised_amount(measure: str, used: float) -> float:
    """Return the amount to propose for a cap, rounded up to whole cents, tokens or minutes."""
    if measure == "usd":
        return math.ceil(used * RAISE_FACTOR * 100) / 100
    return math.ceil(used * RAISE_FACTOR)


def _ask_to_raise(room: Room, scope: int, context: Context) -> Decision[None]:
    capped = BudgetCaps.of(room).by_scope[scope]
    assert capped.proposed
    options = {
        "yes": f"raise it to {in_words(capped.proposed)}",
        "no": "stop the task" if scope else "stop the open tasks",
    }
    command = f"cos cap --task {scope}" if scope else "cos cap"
    text = f"{capped.reached} Its work is kept, and no round starts. `{command}` sets any other cap."
    yield asking.raise_ask(
        room, context, AskKind.BUDGET, COSD, text, options, subject=str(scope), task=scope or None
    )


def _has_queued_work(room: Room, scope: int) -> bool:
    queued = (message for member in room.members.values() for message in (*member.batched, *member.queue))
    return any(scope in (WHOLE_ROOM, room.messages[message].task) for message in queued)


def _is_ask_about(scope: int) -> Callable[[Ask], bool]:
    return lambda ask: ask.kind is AskKind.BUDGET and ask.subject == str(scope)


def _measures(cap: Cap) -> dict[str, float]:
    """Return the amounts that a cap sets, by the name of their measure."""
    return {measure: amount for measure, amount in asdict(cap).items() if amount is not None}
