"""The shapes in which ACP programs send their work, played into the capture with a link that only records."""

import base64

import pytest

from cosd.bridges.acp.agents.claude import ClaudeResultReader
from cosd.bridges.acp.agents.codex import CodexResultReader
from cosd.bridges.acp.agents.copilot import CopilotResultReader
from cosd.bridges.acp.agents.gemini_results import GeminiResultReader
from cosd.bridges.acp.work import saved_output
from cosd.bridges.acp.work.capture import WorkCapture
from cosd.bridges.acp.work.diffs import diff_of
from cosd.bridges.acp.work.results import ResultReader
from cosd.bridges.work import recorder
from cosd.bridges.work.recorder import WorkRecorder
from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from support.acp_scripts import ends, prints, runs, says, starts, text, thinks, update


class RecordingLink:
    alone_since = None

    def __init__(self):
        self.in_order = []
        self.when_idle = []

    def send(self, op, done):
        self.in_order.append((op, done))

    def send_when_idle(self, op, done):
        self.when_idle.append((op, done))


class Player:
    def __init__(self, folder, reader):
        self.link = RecordingLink()
        self.recorder = WorkRecorder(folder / "work", self.link)
        self.capture = WorkCapture(self.recorder, reader)

    def play(self, *updates):
        """Return the updates that the round gets to see."""
        seen = []
        for each in updates:
            with self.capture.following(each) as is_for_the_round:
                seen += [each] * is_for_the_round
        return seen

    def kept(self):
        """Return the kind, the status and the content or title of each item's latest short form."""
        self.recorder.flush()
        latest = {op.header.key: op for op, _ in self.link.in_order}.values()
        return [(op.header.kind, op.header.status, op.data.decode() or op.header.title) for op in latest]


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, ResultReader())


def shows(call, words, **fields):
    return ends(call, text(words), **{"status": "in_progress"} | fields)


@pytest.mark.parametrize(
    "updates",
    [
        [prints("c", "one\n"), prints("c", "two"), ends("c", text("a shortened copy"))],
        [shows("c", "one\n"), shows("c", "one\ntwo"), ends("c")],
        [prints("c", "stale"), ends("c", _meta={"terminal_output": {"data": "one\ntwo"}})],
        [ends("c", text("```console\none\ntwo\n```"))],
        [ends("c", rawOutput="one\ntwo")],
        [ends("c", rawOutput={"stdout": "one", "stderr": "two"})],
        [ends("c", rawOutput={"result": {"content": [text("one"), text("two")]}})],
        [ends("c", {"type": "resource", "resource": {"text": "one\ntwo"}})] * 2,
    ],
)
def test_output_is_kept_once_whether_it_is_added_to_or_replaced(player, updates):
    player.play(starts("c", content=[{"type": "content", "content": text("A description")}]), *updates)
    assert player.kept() == [("output", "completed", "one\ntwo")]


@pytest.mark.parametrize(
    "fields",
    [
        {"_meta": {"terminal_exit": {"exit_code": 2}}},
        {"rawOutput": {"exit_code": 2}},
        {"rawOutput": {"exitCode": 2}},
        {"rawOutput": {"metadata": {"exit": 2}}},
    ],
)
def test_a_command_that_exits_non_zero_has_failed_whatever_its_agent_says(player, fields):
    seen = player.play(starts("c"), update("tool_call_update", toolCallId="c", **fields), ends("c"))
    assert [each["status"] for each in seen] == ["in_progress", "failed", "failed"]
    assert player.kept() == [("output", "failed", "Shell")]
    assert player.link.in_order[-1][0].header.exit_status == 2


def test_what_a_call_prints_after_its_round_is_kept_and_only_its_failure_reaches_a_later_round(player):
    player.play(starts("c", "make"), ends("c", text("Started.")))
    player.capture.end_round()
    assert player.play(prints("c", "late\n"), update("tool_call_update", toolCallId="c")) == []
    assert player.kept()[1:] == [("output", "running", "late\n")]
    (seen,) = player.play(
        update("tool_call_update", toolCallId="c", _meta={"terminal_exit": {"exit_code": 1}})
    )
    assert (seen["title"], seen["status"]) == ("make", "failed")
    assert player.kept() == [("output", "completed", "Started."), ("output", "failed", "late\n")]


def test_a_subagents_words_are_kept_and_are_no_part_of_the_reply(player, tmp_path):
    inner = says("Found ") | {"_meta": {"parentToolCallId": "s"}}
    assert len(player.play(starts("s", rawInput={"subagent_type": "general"}), inner)) == 1
    assert player.kept() == [("subagent", "running", "Found ")]
    assert len(player.play(ends("s", text("Found it.")), inner, says("Done."))) == 2
    assert player.kept() == [("subagent", "completed", "Found it."), ("subagent", "completed", "Found ")]

    copilot = Player(tmp_path, CopilotResultReader())
    seen = copilot.play(starts("s", rawInput={"agent_type": "task"}), says("Inner"), ends("s"), says("Outer"))
    assert (seen[-1], len(seen), copilot.kept()) == (says("Outer"), 3, [("subagent", "completed", "Inner")])


def test_a_to_do_tool_counts_once_it_has_succeeded_and_a_repeated_list_does_not(player):
    todos = [{"content": "Fix", "status": "new"}, 7, {"content": None}]
    player.play(starts("no", rawInput={"todos": [{"content": "Refused"}]}), ends("no", status="failed"))
    player.play(starts("t", rawInput={"todos": todos}), ends("t", text("[]")), update("plan", entries=todos))
    player.play(update("plan", entries="broken"), update("plan", entries=[]))
    assert player.kept() == [("todo", "completed", "[ ] Fix\n"), ("todo", "completed", "")]


def test_what_is_not_kept_leaves_a_mark(player, tmp_path):
    (tmp_path / "a b.png").write_bytes(b"linked")
    too_large = base64.b64encode(bytes(limits.WORK_IMAGE_BYTES + 3)).decode()
    blocks = [
        {"type": "image", "mimeType": "image/png", "data": base64.b64encode(b"embedded").decode()},
        {"type": "resource_link", "uri": (tmp_path / "a b.png").as_uri()},
        {"type": "resource_link", "uri": str(tmp_path / "missing.png")},
        {"type": "image", "data": "?"},
        {"type": "image", "data": too_large},
        {"type": "hologram"},
    ]
    player.play(*(update("agent_message_chunk", content=block) for block in blocks))
    assert [(kind, content) for kind, _, content in player.kept()] == [
        ("image", "embedded"),
        ("image", "linked"),
        ("mark", "cosd did not keep an image whose file could not be read."),
        ("mark", "cosd did not keep an image whose data was missing, damaged or too long."),
        ("mark", "cosd did not keep an image of more than 10 MiB."),
        ("mark", 'cosd did not keep content of the kind "hologram".'),
    ]


def test_the_halves_of_a_character_are_joined_and_a_lone_half_does_no_harm(player):
    player.play(thinks("a\ud83d"), thinks("\ude00b\ud83d"), thinks("c"), says("."))
    assert player.kept() == [("thinking", "completed", "a😀b\ufffdc")]


def test_a_flood_puts_little_ahead_of_the_rounds_result_and_a_failure_still_has_its_text(player):
    player.play(starts("long"), *[prints("long", "x" * 1000)] * 3000, ends("long"))
    assert len(player.link.in_order) == 2, "a running call is not sent again until the daemon has answered"
    for number in range(100):
        player.play(starts(number), ends(number, text("x" * 50_000)))
    player.play(*runs("bad", "x" * 50_000 + "KeyError", exit_code=1))
    assert sum(len(op.data) for op, _ in player.link.in_order) < 2 * recorder.QUEUED_BYTES
    assert player.kept()[-1][2].endswith("KeyError")
    assert [len(op.data) for op, _ in player.link.when_idle] == [limits.WORK_PART_BYTES]


def test_the_agent_is_held_back_by_a_busy_daemon_but_not_by_one_that_is_away_or_stalled(player, monkeypatch):
    for number in range(recorder.AHEAD_ITEMS + 1):
        assert not player.recorder.is_ahead
        player.play(starts(number), ends(number, text("x")))
    assert player.recorder.is_ahead
    monkeypatch.setattr(player.link, "alone_since", 1.0)
    assert not player.recorder.is_ahead
    monkeypatch.setattr(player.link, "alone_since", None)
    monkeypatch.setattr(recorder, "STALL_SECONDS", 0)
    player.recorder.wait_for_daemon()
    assert not player.recorder.is_ahead


def test_work_that_the_daemon_refused_leaves_a_mark_once_it_keeps_work_again(player):
    player.play(thinks("Lost"), says("."), thinks("Kept"))
    full = CosdError(Code.STORAGE, "The disk is nearly full.")
    for (_, done), error in zip(player.link.in_order[:], [full, full, None], strict=True):
        done(error)
    assert player.kept()[2:] == [
        ("mark", "completed", "Some work before this point was not kept. The disk is nearly full.")
    ]


@pytest.mark.parametrize(
    ("now", "old", "new", "hunks"),
    [
        ("a\nb\nc\nd\nx = 2\n", "= 1", "= 2", "@@ -2,4 +2,4 @@ a\n b\n c\n d\n-x = 1\n+x = 2\n"),
        ("x = 2\ny = 2\n", "1", "2", "@@ -? +? @@\n-1\n+2\n"),
        ("z\n", "a\n", "b", "@@ -?,2 +? @@\n-a\n-\n+b\n"),
        (None, "a\nb", "a\nc", "@@ -?,2 +?,2 @@\n a\n-b\n+c\n"),
        ("new\n", None, "new", "@@ -0,0 +1 @@\n+new\n"),
        ("new\n", None, "new\n", "@@ -0,0 +1 @@\n+new\n"),
        (None, "old\n", "", "@@ -1 +0,0 @@\n-old\n"),
    ],
)
def test_a_diff_has_true_line_numbers_or_none(tmp_path, now, old, new, hunks):
    path = tmp_path / "file"
    if now:
        path.write_text(now)
    *header, body = diff_of(str(path), [{"oldText": old, "newText": new}]).split("\n", 2)
    assert header == [f"--- {path if old else '/dev/null'}", f"+++ {path if new else '/dev/null'}"]
    assert body == hunks


def claude_saves(path, tool="Bash"):
    own = {"toolName": tool, "toolResponse": {"persistedOutputPath": str(path)}}
    return update("tool_call_update", toolCallId="c", _meta={"claudeCode": own})


@pytest.mark.parametrize("position", [1, 2, 3])
def test_the_file_that_an_agent_has_saved_replaces_its_cut_output_whenever_it_is_named(tmp_path, position):
    (saved := tmp_path / "saved").write_text("1\n2\n3\n")
    updates = list(runs("c", f"1\n[Output truncated: full output saved to {saved}]"))
    updates.insert(position, claude_saves(saved))
    claude = Player(tmp_path, ClaudeResultReader())
    claude.play(*updates, ends("c"))
    assert claude.kept() == [("output", "completed", "1\n2\n3\n")]
    assert not claude.link.in_order[-1][0].header.is_cut_by_agent


@pytest.mark.parametrize(
    "naming",
    [
        lambda saved: [],
        lambda saved: [claude_saves(saved, "mcp__other__tool")],
        lambda saved: [claude_saves(saved.with_name("missing"))],
        lambda saved: [claude_saves(saved.with_name("link"))],
        lambda saved: [claude_saves(saved.parent)],
    ],
)
def test_a_cut_stays_marked_unless_the_agent_itself_names_a_regular_file(tmp_path, naming):
    (saved := tmp_path / "saved").write_text("private")
    (tmp_path / "link").symlink_to(saved)
    sent = f"1\n[Output truncated: full output saved to {saved}]"
    claude = Player(tmp_path, ClaudeResultReader())
    claude.play(*runs("c", sent), *naming(saved))
    assert claude.kept() == [("output", "completed", sent)]
    assert claude.link.in_order[-1][0].header.is_cut_by_agent


def test_a_saved_file_that_is_huge_or_incomplete_is_still_cut(tmp_path, monkeypatch):
    (saved := tmp_path / "saved").write_text(f"first{'x' * limits.MIB}last")
    assert saved_output.SavedOutput(str(saved), size=2 * limits.MIB).read()[1]
    monkeypatch.setattr(saved_output, "WHOLE_BYTES", limits.MIB)
    kept, is_cut = saved_output.SavedOutput(str(saved)).read()
    assert is_cut and (kept[:5], kept[-4:]) == ("first", "last") and "524,297 bytes are left out" in kept


def test_geminis_thoughts_lose_an_empty_subject_and_codexs_titles_keep_their_shell(tmp_path):
    gemini = Player(tmp_path, GeminiResultReader(tmp_path))
    gemini.play(thinks("****\nRun it."), thinks("**Next**\nRead it."))
    assert gemini.kept() == [("thinking", "running", "Run it.\n**Next**\nRead it.\n")]
    codex = Player(tmp_path, CodexResultReader())
    (seen,) = codex.play(starts("c", "big.sh", kind="execute", rawInput={"command": "sh big.sh"}))
    assert seen["title"] == "sh big.sh"
