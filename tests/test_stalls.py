"""No input within the limits stalls cosd.

Nothing here is timed. Each input is so large that work which grows faster than the input would not end
within the suite's time limit, or else the test counts the work. `bin/bench stalls` measures the times.
"""

import io
import itertools
import re
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from cosd.bridges.acp.calls import ApprovalReader, CallOrigin, TrackedToolCall, present
from cosd.bridges.acp.wire import read_tool_call
from cosd.bridges.common.limit_resets import reset_time
from cosd.frontends.console import markdown
from cosd.frontends.display.widgets import QuoteBlock
from cosd.protocol import limits
from cosd.protocol.ops.control import CloseRoom, Pause
from cosd.protocol.ops.fleet import ReleaseClaim, TakeClaim
from cosd.protocol.ops.sessions import ListSessions
from cosd.protocol.unicode import normalize
from cosd.rules import searching
from cosd.rules.chief.parsing import sounds_like_an_answer
from cosd.rules.room.features.claims import globs
from cosd.rules.shell.guard import judge
from support.probe import probed
from support.refusals import refused
from support.simulation import Simulation
from support.world import eventually

# Claims


def paths(shape, claim):
    return tuple(shape.format(f"{claim}_{path}") for path in range(limits.CLAIM_PATHS))


@pytest.mark.parametrize("shape", ["src/m{}/**/*.py", "**/*_{}.py", "{{src,tests}}/*/m{}/*.py"])
def test_a_claim_is_compared_exactly_with_a_room_full_of_the_largest_claims(room, shape):
    for claim in range(limits.CLAIMS - 1):
        room.member("cleo").does(TakeClaim("mine", paths(shape, claim)))
    bill = room.member("bill")
    waiting = bill.does(TakeClaim("mine", (*paths(shape, "new")[1:], paths(shape, 400)[7]), wait=True))
    assert waiting.claim.waits_for == ("c401",)


def test_claims_are_compared_neither_when_one_is_granted_later_nor_on_replay(room, monkeypatch):
    room.member("cleo").does(TakeClaim("mine", ("src",)))
    for name in ("ada", "bill"):
        room.member(name).does(TakeClaim("mine", ("src/*.py",), wait=True))
    monkeypatch.delattr(globs, "_patterns")
    room.do(ReleaseClaim("c1"))
    assert [(each.holder, each.waits_for) for each in room.status.claims] == [("bill", ("c2",)), ("ada", ())]
    room.check_replay()


def test_the_longest_globs_with_braces_are_compared_and_in_doubt_they_conflict(room):
    shape = "{{a,b}}" * 4 + "*a?" * 88 + "*_{}.x"
    room.member("cleo").does(TakeClaim("mine", paths(shape, 1)[:1]))
    room.member("bill").does(TakeClaim("mine", paths(shape, 2)[:1]))
    for claim in range(3, 8):
        room.member("cleo").does(TakeClaim("mine", paths(shape.replace("{{a,b}}", "{{c,d}}"), claim)))
    with refused("conflict", "Nothing was claimed"):
        room.member("ada").does(TakeClaim("mine", paths(shape.replace("{{a,b}}", "{{c,d}}"), 100)))


NAMES = st.lists(st.sampled_from(["a", "b", "*", "?"]), min_size=1, max_size=3).map("".join)


@given(st.lists(NAMES, min_size=1, max_size=4), NAMES)
def test_names_overlap_exactly_if_some_file_matches_both(mine, other):
    files = ["".join(each) for size in range(7) for each in itertools.product("ab", repeat=size)]

    def matched(name):
        return set(filter(re.compile(name.replace("?", ".").replace("*", ".*")).fullmatch, files))

    expected = any(matched(name) & matched(other) for name in mine)
    assert globs.Globs([f"x{name}/*.py" for name in mine]).overlap([f"x{other}/*.py"]) == expected


# A full backlog


def queued(room):
    room.say("@bill work")


def held(room):
    room.do(Pause())
    room.member("ada").sends("bill", "work")


def waiting(room):
    room.member("ada").finishes()
    room.say("delegate")
    room.member("ada").sends("bill", "work")


def lines_run(work):
    lines = itertools.count()

    def trace(frame, event, argument):
        next(lines)
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
    return next(lines)


@pytest.mark.parametrize("add_work", [queued, held, waiting])
def test_closing_a_room_takes_work_in_proportion_to_its_backlog(add_work):
    def cost(size):
        room = Simulation()
        for name in ("ada", "bill"):
            room.invite(name)
        room.say("begin")
        for _ in range(size):
            add_work(room)
        return lines_run(lambda: room.do(CloseRoom()))

    assert cost(400) < 4.5 * cost(100)


# Unicode

ACCENTS = "\u0301\u0323" * (limits.TEXT_BYTES // 4 - 10)


def test_a_message_full_of_accents_is_addressed_indexed_and_read(room):
    with refused("not-found", "No member is called"):
        room.say(f"@a{ACCENTS} hello")
    assert searching.indexed(f"\ufb01x a{ACCENTS}").startswith("fix \u1ea1")
    assert not sounds_like_an_answer(f"look at a{ACCENTS}", ["yes"])


@given(
    st.text("ae \u0301\u0323\u1100\u1161\u11a8か\u3099ｶﾞ\u0f73\u09c7\u09be\u3131\u314f", max_size=9),
    st.integers(1, 80),
)
def test_ordinary_text_is_normalized_as_the_standard_says(word, times):
    text = f"x{word}" * times
    assert all(normalize(form, text) == unicodedata.normalize(form, text) for form in ("NFC", "NFKC"))


# The shell guard


def test_a_long_chain_of_commands_is_judged_to_its_end():
    chain = "cd src && make 2>&1 | tail -1 && " * 2900
    assert "`kill` ends" in judge(f"{chain}echo kill 1 | sh").reason


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [
        ("sh -", "n", "1; kill 1"),
        ("echo {", ",", "; kill 1"),
        ("", "1", "a; kill 1"),
        ("node -e '", "/*a", ";process.kill(1)'"),
        ("python -c 'x=\"", '\\"', ";os.kill(1, 9)'"),
        ("python -c 'f\"{", "(", "\";os.kill(1, 9)'"),
    ],
)
def test_a_long_word_does_not_keep_the_guard_from_the_rest(before, repeated, after):
    command = before + repeated * (99_000 // len(repeated)) + after
    for _ in range(15):  # A command cannot be longer, so it is judged often enough instead.
        assert "ends or freezes" in judge(command).reason


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "$(printf " * 6 + "%sxxxxxxxx" + (" a" * 100 + ")") * 6,
        "find ." + " -exec a" * 12_000,
        "a|)" * 33_000,
    ],
    ids=len,
)
def test_a_command_that_multiplies_the_work_is_denied(command):
    assert "more than can be judged" in judge(command).reason


# What agents write


def test_markdown_that_would_make_too_much_is_shown_as_it_is():
    tables = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 33
    for text in (tables, "*a " * 2000 + "a* " * 2000):
        assert markdown.tree(text) == ["pre", text]
    assert markdown.tree("a|b\n-|-\nc|d")[1][0] == "table"


def test_code_that_a_lexer_would_not_finish_is_printed_without_colours():
    terminal = Console(file=io.StringIO(), force_terminal=True, width=100)
    terminal.print(QuoteBlock(f"```c\nfirst{' ' * 45_000}last\n```", markdown=True))
    assert "last" in terminal.file.getvalue()


def test_a_long_vendor_error_is_read():
    assert reset_time(f"try again in {'1' * limits.TEXT_BYTES}s", 0, "UTC") is None


def test_a_change_all_over_a_long_file_is_cut_in_its_diff_and_whole_in_its_arguments():
    old = [f"line {number % 150}" for number in range(60_000)]
    new = [line if number % 3 else "changed" for number, line in enumerate(old)]
    call = TrackedToolCall("edit")
    change = {"type": "diff", "path": "a", "oldText": "\n".join(old), "newText": "\n".join(new)}
    call.apply(read_tool_call({"toolCallId": "edit", "content": [change]}))
    shown = present(call.merged, {}, ApprovalReader(), CallOrigin("/", {}, ""))
    assert shown.preview.cut and shown.call.arguments.count("changed") == 20_000


# The daemon

HELD_SEARCH = """
import threading
from cosd.actors.runtime.event_store import EventStore
searching, go_on, containing = threading.Event(), threading.Event(), EventStore.containing
def held(*arguments, **named):
    searching.set()
    go_on.wait()
    return containing(*arguments, **named)
EventStore.containing = held
"""


def test_a_room_goes_on_while_its_history_is_searched_for_a_name(world):
    with probed(world, HELD_SEARCH) as daemon:
        world.join("bill", world.new_client("billing")).close()
        world.invite("ada", "cat")
        world.invite("asker", """cos call room.help '{"text":"hi","session":"billing"}'""")
        world.client.say("@asker go")
        eventually(lambda: daemon("searching.is_set()"))
        assert world.ask("@ada still there?").text.strip() == "still there?"
        daemon("go_on.set()")
        assert world.next_ask().kind == "help-go-ahead"


COUNTED_READS = """
from cosd.actors.room.actor import RoomActor
read, serve = [], RoomActor.read
def counted(actor, room, *more):
    read.append(room.name)
    return serve(actor, room, *more)
RoomActor.read = counted
"""


def test_a_commit_in_one_room_has_no_other_room_read_for_the_list_of_sessions(world):
    with probed(world, COUNTED_READS) as daemon:
        for name in ("north", "south", "west"):
            world.join("ada", world.new_client(name)).close()
        world.invite("busy", world.gate().wait)
        listing = ListSessions(fresh=False, watching=True)
        assert len(world.client.call(listing)) == 4
        daemon("read.clear()")
        world.client.say("work")
        assert [each.title for each in world.client.call(listing) if each.in_turn] == ["busy"]
        assert set(daemon("read")) == {"project"}
