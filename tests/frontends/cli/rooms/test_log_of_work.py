"""`cos log` and the other commands that show a member's work."""

import json
import re
from pathlib import Path

from cosd.frontends.work_log.reader import LogReader
from cosd.frontends.work_log.rows import LogRow, rows_of
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.views import Entry
from cosd.protocol.work import WorkItem
from support.acp_scripts import ends, kept, play, prints, runs, says, starts, text, thinks
from support.terminal import Terminal
from support.work_samples import HOSTILE, HOSTILE_AS_SHOWN, TRACEBACK, ScriptedMember, mending, png
from support.world import FAKE_ACP, eventually


def on_a_terminal(*argv):
    with Terminal(*argv) as terminal:
        assert terminal.exit_status() == 0
    return terminal


def arrived(world):
    """Wait for the long content and the diffs, which follow a round's end."""
    eventually(lambda: all(item.status != "running" for item in kept(world.client)))
    eventually(lambda: all(not item.omitted or item.size > 100_000 for item in kept(world.client)))


def test_a_failure_is_shown_and_the_rest_is_folded_with_a_way_to_each(world):
    ada = ScriptedMember(world)
    ada.will(*mending())
    waited = world.cos("say", "--wait", "go on")
    assert waited.stdout == "It is mended.\n"
    assert "a call failed: pytest -v, exit status 1. `cos log --show w4` shows the output." in waited.stderr
    arrived(world)

    shown = re.sub(r"(?m)^[\d:]{8} ", "", world.cos("log", "ada").stdout)
    assert [line for line in shown.splitlines() if re.search(r"  w\d", line)] == [
        "ada thinks: I should **run the tests** first. Then I will read the cart.  w1 · 3 lines",
        "ada to do: 1 of 3 done, now: Fix the total  w2 · 3 lines",
        "ada calls ls  w3 · 2 lines",
        "ada failed at pytest -v, exit status 1  w4 · 1,203 lines, 59 KiB",
        "ada changed cart.py +1 -1  w5 · 6 lines",
        'ada asked a subagent: Find the callers: {"subagent_type": "Explore"}  w6 · 1 line',
        f"ada shows an image  w7 · {len(png())} bytes",
    ]
    assert "  │ ZeroDivisionError: division by zero\n" in shown and "`cos log --show w4`" in shown
    assert shown.count("pytest -v") == 1 and "test_case_0 " not in shown and "checkout.py" not in shown

    assert world.cos("log", "--show", "w4").stdout == re.sub(r"\x1b\[\d+m", "", TRACEBACK)
    assert world.cos("log", "ada", "--show", "last", input=b"").stdout == png()
    world.cos("log", "--show", "w4", "--save", "output.txt")
    assert (world.project / "output.txt").read_text() == TRACEBACK
    assert "File exists" in world.cos("log", "--show", "w3", "--save", "output.txt", status=1).stderr
    assert "shows the ids" in world.cos("log", "--show", "w99", status=1).stderr
    assert b"\x1b[32m+    return 0" in on_a_terminal("log", "--show", "w5").raw
    copy = re.search(r"copy: (\S+)", on_a_terminal("log", "--show", "w7").raw.decode())[1]
    assert copy.endswith(".png") and Path(copy).read_bytes() == png()

    entries = [json.loads(line) for line in world.cos("log", "ada", "--json", "--unfold").stdout.splitlines()]
    assert [entry["id"] for entry in entries] == [entry.id for entry in world.client.log("ada")]
    items = {item["id"]: (entry, item) for entry in entries for item in entry["work"]}
    assert sorted(items) == [f"w{number}" for number in range(1, 8)]
    entry, item = items["w4"]
    assert (entry["outcome"], item["exit_status"], item["text"]) == ("failed", 1, TRACEBACK)
    edit = world.cos("log", "--show", items["w5"][0]["id"]).stdout
    assert "│ file_path: /shop/cart.py" in edit and "│ -    return 1 / 0" in edit

    assert "ada to do:\n  │ [x] Run the tests\n  │ [>] Fix the total\n" in world.cos("status").stdout
    world.cos("reset", "ada")
    ada.plays(says("Fresh."))
    assert "to do" not in world.cos("status").stdout


def test_hostile_output_stays_text_and_a_cut_or_an_expiry_is_marked(world):
    world.clock = "manual"
    ada = ScriptedMember(world)
    ada.plays(*runs("long", "x" * 1_500_000 + "\n" + HOSTILE, 2), says("Done."))
    arrived(world)
    terminal = on_a_terminal("log", "ada")
    assert all(f"│ {line}" in terminal.text for line in (*HOSTILE_AS_SHOWN, "Done."))
    assert "1.4 MiB, cut in the middle" in terminal.text and len(terminal.raw) < 5000
    assert not any(bad.encode() in terminal.raw for bad in ("\x1b]0;", "\x1b[2J", "\x9b", "\u202e", "\0"))
    whole = world.cos("log", "--show", "w1")
    assert "bytes are left out here" in whole.stdout and "from the middle of w1" in whole.stderr
    assert whole.stdout.endswith("\n".join(HOSTILE_AS_SHOWN) + "\n")

    ada.will(starts("c", "pytest"), ends("c", text(TRACEBACK)), says("It has no exit status."))
    assert "a call may have failed: pytest. " in world.cos("say", "--wait", "again").stderr
    shown = world.cos("log", "ada").stdout
    assert "· looks like a failure" in shown and "│ ZeroDivisionError" in shown

    ada.will(says("Nothing failed."))
    assert world.cos("say", "--wait", "again").stderr == "", "the failure was in an earlier round"

    world.advance(400 * 24 * 3600)
    eventually(lambda: kept(world.client)[0].gone)
    assert "exit status 2  w1 · not kept: it has expired" in world.cos("log", "ada").stdout
    assert "because it has expired" in world.cos("log", "--show", "w1", status=1).stderr


def test_a_screenful_keeps_the_rounds_last_failure_and_pages_lose_and_repeat_nothing(world, monkeypatch):
    later = [update for number in range(70) for update in runs(f"c{number}", "ok\n", title=f"step {number}")]
    ScriptedMember(world).plays(*runs("test", TRACEBACK, 1), *later, says("Done."))
    shown = on_a_terminal("log", "ada").text
    assert all(words in shown for words in ("ada failed at", "ZeroDivisionError", "step 69", "Done."))
    assert "other entries are left out" in shown and "step 3 " not in shown

    for size in (1, 7):
        monkeypatch.setattr("cosd.frontends.work_log.reader.TAIL_ENTRIES", size)
        rows = list(LogReader(world.client, "ada").newest_first())[::-1]
        assert [item.id for row in rows for item in row.items] == [f"w{n}" for n in range(1, 72)]
        assert [row.entry.text for row in rows if row.entry and not row.is_superseded].count("Shell") == 1


def test_following_shows_each_item_once_and_the_end_of_a_call_that_was_running(world):
    ada = ScriptedMember(world)
    ada.plays(*runs("old", "earlier\n", title="make old"), says("One."))
    task = ada.starts(starts("slow", "make slow"), prints("slow", "so far\n"), wait=True)
    eventually(lambda: len(kept(world.client)) == 2)
    as_json = world.spawn("log", "ada", "-f", "--json")
    while json.loads(as_json.stdout.readline())["text"] != "make slow":
        pass
    with Terminal("log", "ada", "-f") as terminal:
        terminal.shows("calls make slow  w2 · 1 line · still running")
        world.client.call(Cancel("ada"))
        world.replies(task)
        terminal.shows("got the result of make slow  w2 · 1 line · its end is unknown")
        ada.plays(thinks("Why?"), *runs("test", "AssertionError: 1 != 2\n", 1), says("Two."))
        terminal.shows("ada thinks: Why?", "│ AssertionError: 1 != 2", "Two.")
        assert [terminal.text.count(f"  w{number} ·") for number in (1, 2, 3, 4)] == [1, 2, 1, 1]
    entries = []
    while not entries or entries[-1]["text"] != "Two.":
        entries.append(json.loads(as_json.stdout.readline()))
    assert len({entry["id"] for entry in entries}) == len(entries)
    assert [item["id"] for entry in entries for item in entry["work"]] == ["w2", "w3", "w4"]


def test_a_member_that_reads_the_log_gets_no_work_and_no_error(world):
    ScriptedMember(world).plays(*runs("test", "a private traceback\n", 1), says("Done."))
    world.invite("bill", "cos log ada")
    reply = world.ask("@bill look")
    assert reply.outcome == "done" and "ada failed at" in reply.text and "private" not in reply.text


def test_a_change_follows_the_approval_that_allowed_it():
    call = Entry("m1", "ada", (), "tool", "Edit", 0, call="c")
    ask = Entry("m2", "ada", ("owner",), "ask", "ada wants to edit cart.py", 0)
    diff = WorkItem(
        "w1", "ada", "diff", 3, 0, "c", "cart.py", "completed", None, "text/plain", 1, 0, 1, "+", True, ""
    )
    assert rows_of([call], [diff]) == [LogRow(call, [diff])]
    assert rows_of([call, ask], [diff]) == [LogRow(call), LogRow(ask), LogRow(None, [diff])]


def test_the_failure_of_a_run_can_be_shown_after_its_agent_has_left(world):
    world.configure(f"[agents.fake]\nacp = {json.dumps(FAKE_ACP)}\n")
    ran = world.cos("run", "fake", play(*runs("test", "boom\n", 1), says("Oh.")))
    assert ran.stdout == "Oh.\n" and "`cos log --show w1`" in ran.stderr
    assert world.cos("log", "--show", "w1").stdout == "boom\n"
