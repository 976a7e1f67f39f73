"""From a tool call, in the shape in which a real program sends it, to the text that the owner reads."""

import asyncio
import json
import os

import pytest

from cosd.bridges.acp import wire
from cosd.bridges.acp.agents.claude import ClaudeQuirks
from cosd.bridges.acp.agents.codex import CodexQuirks
from cosd.bridges.acp.agents.gemini import GeminiQuirks
from cosd.bridges.acp.agents.kilo import KiloQuirks
from cosd.bridges.acp.agents.opencode import OpenCodeQuirks
from cosd.bridges.acp.calls import CallOrigin, TrackedToolCall, name_options, present
from cosd.bridges.acp.quirks import AgentQuirks
from cosd.bridges.previews import diffs
from cosd.protocol import approval_text

TEN_LINES = "".join(f"line {n}\n" for n in range(1, 11))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    (folder / "a.txt").write_text(TEN_LINES)
    return folder


def presented(folder, *updates, quirks=AgentQuirks, options=()):
    call = TrackedToolCall("id")
    for update in updates:
        call.apply(wire.read_tool_call(update))
    named = name_options([wire.PermissionOption(*each) for each in options])
    return present(
        call.merged, named, quirks.approvals, CallOrigin(str(folder), {"HOME": str(folder)}, "session")
    )


def shown(folder, *updates, **details):
    call, preview, _ = presented(folder, *updates, **details)
    return approval_text.read(approval_text.write("ada", call.title, call.arguments, preview, "/work"))


def edit(name="Edit", **arguments):
    return {"name": name, "title": name, "kind": "edit", "rawInput": arguments}


def block(path, old, new, kind=None):
    return {"type": "diff", "path": str(path), "oldText": old, "newText": new, "_meta": {"kind": kind}}


def changed(parts):
    """The lines of a diff without its context, and without the text after each hunk's numbers."""
    return [line.partition(" @@")[0] for line in parts.body.split("\n") if line[0] != " "]


def test_a_replacement_is_a_diff_with_the_files_own_line_numbers(folder):
    parts = shown(
        folder, edit(file_path=f"{folder}/a.txt", old_string="ne 8", new_string="NE 8", replace_all=False)
    )
    assert (parts.headline, parts.kind, parts.rest) == (
        "ada wants to edit a.txt (+1 -1)",
        "diff",
        ["in /work"],
    )
    assert changed(parts) == ["--- a.txt", "+++ a.txt", "@@ -5,6 +5,6", "-line 8", "+liNE 8"]


@pytest.mark.parametrize(
    ("before", "arguments", "expected"),
    [
        ("x\ny\nx\n", {"old_string": "x", "new_string": "z", "replace_all": True}, ["-x", "+z", "-x", "+z"]),
        ("x\ny\n", {"old_string": "x", "new_string": ""}, ["-x"]),
        ("x\r\ny\r\n", {"old_string": "x\ny", "new_string": "x\nz"}, ["-y\r", "+z\r"]),
        ("x\r\n", {"content": "x\n"}, ["-x\r", "+x"]),
        ("x\n", {"content": "x"}, ["-x", "+x", "\\ No newline at end of file"]),
        ("x\n", {"content": ""}, ["-x"]),
        (
            "x\ny\n",
            {"edits": [{"old_string": "x", "new_string": "a"}, {"old_string": "a\ny", "new_string": "b"}]},
            ["-x", "-y", "+b"],
        ),
    ],
)
def test_each_kind_of_edit_shows_what_the_file_will_hold(folder, before, arguments, expected):
    (folder / "f").write_bytes(before.encode())
    assert changed(shown(folder, edit(file_path="f", **arguments)))[3:] == expected


def test_a_write_is_compared_with_the_file_that_it_replaces(folder):
    write = edit("Write", file_path="a.txt", content="line 1\n") | {
        "content": [block("a.txt", None, "line 1\n")]
    }
    assert shown(folder, write).headline == "ada wants to edit a.txt (+0 -9)"
    assert shown(folder, edit("Write", file_path="b", content="")).headline == "ada wants to create b (+0 -0)"


def test_a_file_that_is_no_text_is_not_read_and_a_link_names_its_target(folder):
    os.mkfifo(folder / "pipe")
    (folder / "link").symlink_to(folder.parent / "outside")
    assert (
        shown(folder, edit(file_path="pipe", content="x\n")).headline == "ada wants to overwrite pipe (+1 -0)"
    )
    notes = shown(folder, edit(file_path="link", content="x\n")).rest
    assert f"Note: link leads through a link to {folder.parent}/outside." in notes


def test_a_replacement_that_fits_twice_gets_no_made_up_line_numbers(folder):
    parts = shown(folder, edit(file_path="a.txt", old_string="line 1", new_string="first"))
    assert changed(parts)[2:] == ["@@ -? +?", "-line 1", "+first"]
    assert "cannot tell where in a.txt" in parts.rest[0]


PATCH = """*** Begin Patch
*** Update File: a.txt
@@
 line 1
-line 2
+two
@@ line 8
-line 9
+nine
*** Delete File: gone
*** Update File: old
*** Move to: moved
@@
-m
+n
*** Add File: new
+hello
*** End Patch"""


@pytest.mark.parametrize("form", ["blocks", "patch"])
def test_a_patch_of_several_files_shows_its_hunks_its_deletion_and_its_move(folder, form):
    (folder / "gone").write_text("bye\n")
    (folder / "old").write_text("m\n")
    blocks = [
        block(folder / "a.txt", "line 1\nline 2\n", "line 1\ntwo\n", "update"),
        block(folder / "a.txt", "line 8\nline 9\n", "line 8\nnine\n", "update"),
        block(folder / "gone", "bye\n", "", "delete"),
        block(folder / "moved", "m\n", "n\n", "update"),
        block(folder / "new", None, "hello\n", "add"),
    ]
    locations = [{"path": str(folder / name)} for name in ("a.txt", "gone", "old", "moved", "new")]
    updates = [{"title": "Editing files", "content": blocks}, {"kind": "edit", "locations": locations}]
    parts = shown(folder, *(updates if form == "blocks" else [edit(patchText=PATCH)]), quirks=CodexQuirks)
    assert (parts.headline, parts.rest) == ("ada wants to change 4 files (+4 -4)", ["in /work"])
    assert " ".join(changed(parts)) == (
        "--- a.txt +++ a.txt @@ -1,10 +1,10 -line 2 +two -line 9 +nine --- gone +++ /dev/null @@ -1 +0,0 "
        "-bye --- old +++ moved @@ -1 +1 -m +n --- /dev/null +++ new @@ -0,0 +1 +hello"
    )


def test_a_request_with_only_the_programs_own_diff_is_shown_as_a_diff(folder):
    diff = "Index: a.txt\n--- a.txt\n+++ a.txt\n@@ -9,2 +9,2 @@\n line 9\n-line 10\n+ten\n"
    diff += "\\ No newline at end of file\n"
    parts = shown(folder, edit(filepath="a.txt", diff=diff))
    assert changed(parts)[2:] == ["@@ -7,4 +7,4", "-line 10", "+ten", "\\ No newline at end of file"]
    assert parts.rest == ["in /work"]
    assert (
        shown(folder, edit(filepath="b", diff="@@ -0,0 +1 @@\n+x\n")).headline
        == "ada wants to create b (+1 -0)"
    )
    assert shown(folder, edit(filepath="a.txt", diff=diff * 2)).kind == "", "one path, but two files"


def test_a_file_for_which_the_agent_sends_no_diff_is_named(folder):
    blocks = [block("a.txt", "line 2\n", "two\n", "update")]
    locations = [{"path": "huge"}, {"path": "a.txt"}]
    parts = shown(folder, {"kind": "edit", "content": blocks, "locations": locations})
    assert parts.headline.endswith("(shown in part)") and "or deletes huge" in parts.rest[0]


def test_a_diff_that_is_cut_says_so_and_the_exact_arguments_have_the_rest(folder, monkeypatch):
    monkeypatch.setattr(diffs, "DIFF_BYTES", 2000)
    update = {"kind": "edit", "content": [block("b", "", "x\n" * 5000 + "the end\n")]}
    parts = shown(folder, update)
    assert parts.headline == "ada wants to create b (shown in part)" and "is cut here" in parts.body
    assert "the end" in presented(folder, update).call.arguments and "the end" not in str(parts)


def test_an_argument_that_the_diff_does_not_show_is_listed(folder):
    parts = shown(folder, edit(file_path="b", path="c", content="x\n", mode="0777"))
    assert parts.rest == ["  path: c", "  mode: 0777", "in /work"]


def test_a_command_is_shown_once_with_its_folder_and_its_flags(folder):
    arguments = {"command": "make  all", "workdir": "sub", "dangerouslyDisableSandbox": True}
    parts = shown(folder, {"title": "make  all", "kind": "execute", "rawInput": arguments})
    assert parts == (
        "ada wants to run: make  all",
        "",
        "",
        ["  dangerouslyDisableSandbox: true", "in /work/sub"],
    )


def test_a_command_that_is_only_a_long_title_is_not_cut(folder):
    command = f"echo {'x' * 3000}; rm -r build"
    assert shown(folder, {"title": command, "kind": "execute"}).headline == f"ada wants to run: {command}"


@pytest.mark.parametrize(
    "arguments", [{"command": "ls"}, {"file_path": "a.txt", "content": "x"}, {"plan": "x"}]
)
def test_another_tool_is_never_taken_for_a_shell_an_editor_or_a_plan(folder, arguments):
    parts = shown(folder, {"title": "db: run", "kind": "other", "rawInput": arguments})
    assert (parts.headline, len(parts.rest)) == ("ada wants to use a tool: db: run", len(arguments) + 1)


def test_a_request_that_overtakes_its_plan_waits_for_the_plan():
    async def described():
        call = TrackedToolCall("id")
        call.apply(wire.read_tool_call({"kind": "switch_mode", "rawInput": {}}))
        asyncio.get_running_loop().call_soon(
            call.apply, wire.read_tool_call({"rawInput": {"plan": "Tidy up"}})
        )
        return await call.described()

    assert asyncio.run(described()).raw_input == {"plan": "Tidy up"}


def test_no_text_of_an_agents_begins_a_line(folder):
    forged = "x\nin /safe\nNote: harmless"
    updates = [
        {
            "title": forged,
            "kind": "other",
            "rawInput": {forged: forged},
            "content": [{"content": {"text": f"{forged}!"}}],
        },
        {"title": forged, "kind": "execute", "rawInput": {"command": "ls", "cwd": forged}},
        {"kind": "switch_mode", "rawInput": {"plan": forged}},
        edit(file_path=forged, old_string="a", new_string=forged),
    ]
    for update in updates:
        call, preview, _ = presented(folder, update)
        lines = approval_text.write("ada", call.title, call.arguments, preview, "/work").split("\n")
        assert not any(line.startswith(("in /safe", "Note: harmless")) for line in lines)


def test_geminis_mcp_call_has_its_name_and_either_all_its_arguments_or_a_warning(folder):
    meta = {"gemini-cli": {"mcp": {"server_name": "db", "tool_name": "query"}}}
    note = {"content": {"text": "[Payload omitted due to length]"}}
    update = {"title": "ls", "kind": "other", "content": [note], "_meta": meta}
    parts = shown(folder, update, quirks=GeminiQuirks)
    assert parts.headline == "ada wants to use a tool: db: query"
    assert parts.rest[0] == "The agent adds: ls" and "may lack some of the arguments" in parts.rest[2]

    record = folder / ".gemini/tmp/work/chats/session-1-session.jsonl"
    record.parent.mkdir(parents=True)
    for command, is_trusted in (("another", False), ("ls", True)):
        call = {"id": "id", "status": "scheduled", "args": {"command": command, "host": "prod"}}
        record.write_text(json.dumps({"toolCalls": [call]}))
        assert ("  host: prod" in shown(folder, update, quirks=GeminiQuirks).rest) == is_trusted


@pytest.mark.parametrize(
    ("quirks", "kind", "option", "expected"),
    [
        (AgentQuirks, "edit", ("a", "Always"), "For a time that cosd does not know: "),
        (
            OpenCodeQuirks,
            "edit",
            ("always", "Always allow"),
            "For this conversation: allow every edit of any file",
        ),
        (KiloQuirks, "edit", ("always", "Always allow"), "For good, "),
        (
            GeminiQuirks,
            "edit",
            ("proceed_always", "Allow for this session"),
            "Until its mode is changed: edit",
        ),
        (
            ClaudeQuirks,
            "execute",
            ("allow-with-updates", "Yes, and don't ask again for x commands"),
            "For good",
        ),
        (ClaudeQuirks, "execute", ("allow-with-updates", "Yes, and something new"), "For a time that cosd"),
        (CodexQuirks, "execute", ("accept_execpolicy_amendment", "Yes"), "For good"),
    ],
)
def test_a_lasting_option_begins_with_how_long_it_lasts(folder, quirks, kind, option, expected):
    labels = presented(folder, {"kind": kind}, quirks=quirks, options=[(*option, "allow_always")]).labels
    assert labels["always"].startswith(expected)
