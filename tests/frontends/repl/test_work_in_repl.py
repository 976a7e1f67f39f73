"""The members' work in the REPL."""

from rich.console import Console

from cosd.frontends.repl.pacing import ROWS_ALONE, SHARED_ROWS, WINDOW_SECONDS, WorkPacer
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol.tool_arguments import CONTINUATION
from cosd.protocol.values import Ask, AskKind
from cosd.protocol.views import Entry
from cosd.protocol.work import WorkItem
from support.acp_scripts import prints, runs, says, starts
from support.terminal import Terminal
from support.work_samples import HOSTILE, HOSTILE_AS_SHOWN, ScriptedMember, mending, todos
from support.world import FAKE_ACP, eventually


def test_work_shows_as_it_happens_and_unfolds_with_completion(world):
    ada = ScriptedMember(world)
    with Terminal() as repl:
        repl.shows("idle: ada")
        ada.plays(*mending())
        repl.shows(
            "failed at pytest -v, exit status 1",
            "│ ZeroDivisionError: division by zero",
            "`/show w4` shows the rest",
            "calls ls  w3 · 2 lines",
            "│ [>] Fix the total",
            "changed cart.py +1 -1",
            "│ +    return 0",
            "It is mended.",
        )
        assert "checkout.py" not in repl.text
        repl.type("/show w6")
        repl.shows("ada, subagent: Find the callers")
        repl.type("\r")
        repl.shows("│ Only checkout.py calls it.")
        eventually(repl.reads_keys)

        ada.plays(*runs("bad", HOSTILE, 2), says("Odd."))
        repl.shows(*HOSTILE_AS_SHOWN)
        assert not any(bad.encode() in repl.raw for bad in ("\x1b]0;", "\x9b", "\u202e", "\0"))

        ticked = todos(Run_the_tests="completed", Fix_the_total="completed", Commit="in_progress")
        ada.starts(ticked, starts("slow", "make"), prints("slow", "step 1\nstep 2\n"), wait=True)
        repl.shows("calls make", "prints: step 2", "^T to do: 2 of 3 done, now: Commit")
        assert "[>] Commit" not in repl.text, "a tick takes one line"
        repl.type("\x14")
        repl.shows("ada to do:\n  [x] Run the tests\n  [x] Fix the total\n  [>] Commit")
        repl.type("/show\r")
        repl.shows("│ step 1")


def test_a_command_that_needs_approval_is_printed_only_in_its_ask(world):
    world.invite("ada", acp=FAKE_ACP)
    with Terminal() as repl:
        repl.shows("idle: ada")
        world.client.say("ask make install")
        repl.shows("^Y yes", "/answer")
        world.client.answer(world.next_ask().code, "yes")
        repl.shows("got id-allow_once")
        assert "ada calls" not in repl.text


def call(member, number, status="completed", width=0):
    output = "".join(f"{member} line {line}{'.' * width}\n" for line in range(50))
    about = (f"w{number}", member, "output", number, 0, "c", "make", status, None, "text/plain")
    item = WorkItem(*about, len(output), 0, 50, output, True, "")
    return LogRow(Entry(f"m{number}", member, (), "tool", "make", 0, outcome=status, call="c"), [item])


def printed(pacer, rows, now=0):
    out = Console(width=100)
    with out.capture() as captured:
        for row in rows:
            for layout in pacer.layouts(row, now):
                out.print(layout)
    return captured.get()


def test_members_that_work_at_once_share_the_screen_and_every_failure_and_reply_shows():
    pacer = WorkPacer()
    names = ("ada", "bill", "cleo")
    busy = printed(pacer, [call(name, number) for number in range(100) for name in names])
    assert busy.count("calls make") == SHARED_ROWS

    failures = printed(pacer, [call("ada", number, "failed") for number in range(5)])
    assert "ada took 96 more steps: /log ada" in failures
    assert failures.count("failed at make") == 5 and failures.count("ada line") == 12
    reply = printed(pacer, [LogRow(Entry("m9", "bill", ("owner",), "reply", "Done.", 0))])
    assert "bill took 96 more steps" in reply and "Done." in reply

    alone = printed(
        pacer, [*(call("cleo", n) for n in range(50)), call("cleo", 50, "failed")], WINDOW_SECONDS
    )
    assert alone.count("calls make") == 50 and alone.count("cleo line") == 30


def edit(member, *added):
    patch = f"--- a/x\n+++ b/x\n@@ -1 +1,{len(added) + 1} @@\n kept\n" + "".join(
        f"+{each}\n" for each in added
    )
    about = ("w1", member, "diff", 1, 0, "c", "x", "completed", None, "text/x-diff")
    return LogRow(None, [WorkItem(*about, len(patch), 0, patch.count("\n"), patch, True, "")])


def test_a_short_diff_is_open_unless_an_approval_showed_it_or_the_screen_is_busy():
    pacer = WorkPacer()
    text = f"ada wants to edit x (+1 -0)\n{CONTINUATION}@@ -0,0 +1 @@\n{CONTINUATION}+new\nin /shop"
    pacer.note_ask(Ask("a1", AskKind.APPROVAL, text, (), (), "shop", "ada", "", 0))
    assert "+new" not in printed(pacer, [edit("ada", "new")])
    assert "│  kept\n  │ +new" in printed(pacer, [edit("ada", "new")])
    assert "│" not in printed(pacer, [edit("ada", *["new"] * 31), edit("ada", "new" * 2000)])
    many = printed(pacer, [edit("ada", "new")] * 40)
    assert many.count("changed x") == 40 and many.count("│") < ROWS_ALONE

    shared = printed(pacer, [edit("bill", "new")] * 40)
    assert "+new" in shared and "kept" not in shared and shared.count("\n") == SHARED_ROWS // 2


def test_a_failure_with_long_lines_shows_fewer_of_them():
    shown = printed(WorkPacer(), [call("ada", 1, "failed", width=100_000)])
    assert "ada line 49" in shown and shown.count("\n") < 45
