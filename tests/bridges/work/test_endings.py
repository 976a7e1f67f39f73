"""How a call's end is told: a refusal or a cancel is no failure, and a failure's output is printed once."""

from rich.console import Console

from cosd.frontends.display import work as layout
from cosd.frontends.work_log.reader import LogReader
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.work import WorkItem
from support.acp_scripts import ends, kept, prints, says, starts, text
from support.work_samples import ScriptedMember
from support.world import eventually


def printed(rows):
    out = Console(width=200)
    with out.capture() as captured:
        for row in rows:
            out.print(layout.row(row, layout.Folding()))
    return captured.get()


def test_only_a_call_that_the_owner_let_run_can_fail(world):
    ada = ScriptedMember(world)
    options = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]
    for call, answer in (("refused", "no"), ("allowed", "yes")):
        task = ada.starts(
            starts(call, "Approve Plan", status="pending", rawInput={"plan": f"Be {call}"}),
            permission={"sessionId": "s", "toolCall": {"toolCallId": call}, "options": options},
            on_answer=[ends(call, text(f"STOP, {call}"), status="failed"), says("Well.")],
        )
        world.client.answer(world.next_ask().code, answer)
        world.replies(task)
    task = ada.starts(
        starts("unanswered", "touch x", status="pending"),
        permission={"sessionId": "s", "toolCall": {"toolCallId": "unanswered"}, "options": options},
        on_answer=[ends("unanswered", text("Interrupted"), status="failed")],
    )
    world.next_ask()
    world.client.call(Cancel("ada"))
    world.replies(task)
    killed = ends("slow", status="failed", rawOutput={"exit_code": 137})
    task = ada.starts(starts("slow", "make"), prints("slow", "step 1\n"), wait=True, on_cancel=[killed])
    eventually(lambda: len(kept(world.client)) == 4)
    world.client.call(Cancel("ada"))
    world.replies(task)

    assert [(item.status, item.preview) for item in kept(world.client)] == [
        ("refused", ""),
        ("failed", "STOP, allowed"),
        ("refused", ""),
        ("cancelled", "step 1\n"),
    ]
    log = world.cos("log", "ada").stdout
    assert log.count("failed at") == 1 and "failed at Approve Plan: Be allowed" in log
    assert "· refused" in log and "· cancelled" in log


def test_an_exit_status_that_comes_late_does_not_print_the_traceback_again(world):
    ada = ScriptedMember(world)
    reader = LogReader(world.client, everything=True, follow=True)
    outputs = {"a": text("KeyError: 'tea'"), "b": text("no such tea")}
    task = ada.starts(
        *(each for call, output in outputs.items() for each in (starts(call, call), ends(call, output))),
        wait=True,
        on_cancel=[ends(call, output, rawOutput={"exit_code": 1}) for call, output in outputs.items()],
    )
    # The cancel only releases the late updates. Both calls have ended by then.
    eventually(lambda: len(kept(world.client)) == 2)
    first = printed(reader.news())
    world.client.call(Cancel("ada"))
    world.replies(task)
    second = printed(reader.news())
    assert "looks like a failure" in first and "KeyError" in first and "no such tea" not in first
    assert "failed at a, exit status 1" in second and "KeyError" not in second and "no such tea" in second


def test_the_end_of_what_an_agent_has_cut_is_not_called_the_end_of_the_output():
    about = ("w1", "ada", "output", 1, 0, "c", "seq", "failed", 3, "text/plain")
    shown = printed([LogRow(None, [WorkItem(*about, 9000, 0, 2000, "6221\n62", False, "", True)])])
    assert "2,000 lines, cut by the agent" in shown and "its middle or its end" in shown
    assert "That is the end" not in shown
