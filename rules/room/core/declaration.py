"""Declares which function of the core handles each operation, event and ask.

The core registers itself as a `Feature`, exactly as the features do.
"""

from cosd.protocol.events import room as events
from cosd.protocol.ops import bridges, control, helping, internal, sessions
from cosd.protocol.ops import chief as chief_ops
from cosd.protocol.ops import messages as message_ops
from cosd.protocol.ops import roster as roster_ops
from cosd.protocol.values import AskKind

from .commands import (
    answers,
    approvals,
    chief,
    goal,
    holds,
    messages,
    presence,
    questions,
    roster,
    tasks,
    terminals,
    timers,
    unreachable,
)
from .deliveries import failures, outages, recovery, report_batching, rounds, wait_kinds
from .evolve import delivery_events, roster_events, round_events
from .model.feature import AskHandler, Feature, RoomCommands, RoomEvents, RoomResponses
from .views import reads, timeline_lines

COMMANDS = RoomCommands()

# The roster
COMMANDS.add(internal.AddMember, roster.enrol)
COMMANDS.add(roster_ops.Join, roster.join)
COMMANDS.add(roster_ops.Update, roster.update)
COMMANDS.add(roster_ops.Remove, roster.remove)
COMMANDS.add(roster_ops.Restore, roster.restore)

# Messages, questions and answers
COMMANDS.add(message_ops.Say, messages.say)
COMMANDS.add(internal.SayAdvised, messages.say_advised)
COMMANDS.add(message_ops.SendMessage, messages.send)
COMMANDS.add(message_ops.Cancel, rounds.cancel)
COMMANDS.add(message_ops.Answer, answers.answer)
COMMANDS.add(helping.AskOwner, questions.ask_owner)
COMMANDS.add(helping.Collect, questions.collect)

# Reports from bridges and from the Member actor
COMMANDS.add(bridges.Attach, presence.attach)
COMMANDS.add(bridges.Remark, rounds.remark)
COMMANDS.add(bridges.RecordTool, rounds.record_tool)
COMMANDS.add(bridges.RequestPermission, approvals.request)
COMMANDS.add(bridges.RetractPermission, approvals.retract)
COMMANDS.add(bridges.Steered, rounds.steered)
COMMANDS.add(bridges.Finish, rounds.finish)
COMMANDS.add(bridges.ReportRetrying, outages.note_agents_retry)
COMMANDS.add(internal.ReportEnding, presence.launch_ended)
COMMANDS.add(internal.ReportMissing, presence.variables_missing)
COMMANDS.add(internal.ReportReach, unreachable.report)

# Deadlines and restarts
COMMANDS.add(internal.Tick, timers.tick)
COMMANDS.add(internal.Recover, timers.recover)
COMMANDS.add(internal.Restored, recovery.restored)

# The owner's controls
COMMANDS.add(control.ChangeSettings, holds.change)
COMMANDS.add(control.Pause, holds.pause)
COMMANDS.add(control.Resume, holds.resume)
COMMANDS.add(control.Release, report_batching.release)
COMMANDS.add(control.Hint, tasks.hint)
COMMANDS.add(control.StopTask, tasks.stop)
COMMANDS.add(control.Withdraw, tasks.withdraw)
COMMANDS.add(internal.Revise, tasks.revise)
COMMANDS.add(control.SetGoal, goal.set_goal)
COMMANDS.add(control.ChangeCoordinator, goal.change_coordinator)
COMMANDS.add(control.CloseRoom, goal.close)

# Members in the owner's terminals
COMMANDS.add(sessions.AddTerminalMember, terminals.enlist)
COMMANDS.add(sessions.Depart, terminals.depart)
COMMANDS.add(sessions.TellTerminalStatus, terminals.take_status)
COMMANDS.add(sessions.TellResult, terminals.take_result)
COMMANDS.add(sessions.LendFound, terminals.lend)
COMMANDS.add(sessions.Reclaim, terminals.reclaim)

# Commands from the Chief's guard
COMMANDS.add(chief_ops.Install, chief.install)
COMMANDS.add(chief_ops.Vacate, chief.vacate)
COMMANDS.add(chief_ops.PromptChief, chief.prompt)
COMMANDS.add(chief_ops.Relay, chief.relay)
COMMANDS.add(chief_ops.Halt, chief.halt)
COMMANDS.add(chief_ops.SetPaused, chief.set_paused)
COMMANDS.add(chief_ops.StartMember, chief.start)


RESPONSES = RoomResponses()
RESPONSES.add(internal.Advise, report_batching.judged)
RESPONSES.add(sessions.RecallRound, terminals.round_recalled)
RESPONSES.add(sessions.Dismiss, terminals.dismissed)


EVENTS = RoomEvents().include(
    roster_events.EVENTS,
    delivery_events.EVENTS,
    round_events.EVENTS,
    chief.EVENTS,
    failures.EVENTS,
    outages.EVENTS,
    terminals.EVENTS,
    unreachable.EVENTS,
)


FEATURE = Feature(
    name="core",
    state=None,
    events=EVENTS,
    commands=COMMANDS,
    reads=reads.READS,
    responses=RESPONSES,
    timeline=timeline_lines.TIMELINE,
    asks=(
        AskHandler(kinds=(AskKind.APPROVAL,), answer=approvals.answer_approval, ends_with_round=True),
        AskHandler(kinds=(AskKind.QUESTION,), answer=questions.answer_card, expire=questions.expire),
        AskHandler(kinds=(AskKind.INTERRUPTED,), answer=recovery.answer_interrupted),
        AskHandler(kinds=(AskKind.HELD_MESSAGE,), answer=holds.answer_held),
        AskHandler(kinds=(AskKind.ENVIRONMENT,), answer=presence.answer_environment),
        AskHandler(kinds=(AskKind.UNREACHABLE,), answer=unreachable.answer),
    ),
    waits=(wait_kinds.REPORTS, wait_kinds.ANSWERS, wait_kinds.CARDS),
    deadlines=None,  # The core's own deadlines and ticks are in `commands.timers`.
    advance=None,
    on_task_stopped=None,
    on_member_leaving=None,
    digest_events=(events.RoundInterrupted, events.TaskStopped),
)
