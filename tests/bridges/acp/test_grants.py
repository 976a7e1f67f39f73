"""Which later requests an `always` covers, and what a bridge reports of an agent's updates."""

import asyncio
from types import SimpleNamespace

import msgspec
import pytest

from cosd.bridges.acp import wire
from cosd.bridges.acp.agents.claude import ClaudeQuirks
from cosd.bridges.acp.agents.codex import CodexQuirks
from cosd.bridges.acp.agents.gemini import GeminiQuirks
from cosd.bridges.acp.agents.opencode import OpenCodeQuirks
from cosd.bridges.acp.grants import GrantKeeper
from cosd.bridges.acp.quirks import AgentQuirks
from cosd.bridges.acp.settings import SettingsController
from cosd.protocol import offers
from cosd.protocol.ops.bridges import KeepGrant, ReportAgent
from cosd.protocol.orders import SettingsOrder
from cosd.protocol.values import Launch, MemberKind
from cosd.system.json_file import JsonFile


class RecordingLink(list):
    def send(self, op, done=None):
        self.append(op)


def request(kind, title, option="always", name="Always", **arguments):
    call = {"toolCallId": title, "kind": kind, "title": title, "rawInput": arguments}
    call["locations"] = [{"path": arguments["file_path"]}] if "file_path" in arguments else []
    options = [("once", "Yes", "allow_once"), (option, name, "allow_always")]
    return {"toolCall": call, "options": [{"optionId": a, "name": b, "kind": c} for a, b, c in options]}


def run(command, option="always", **more):
    return request("execute", command, option, command=command, **more)


def read(path):
    name = "Yes, allow reading from docs/ during this session"
    return request("read", f"Read {path}", "allow-with-updates", name, file_path=path)


def mcp(tool, **arguments):
    return request("execute", "MCP", "allow_session", server="s", tool=tool, arguments=arguments)


@pytest.mark.parametrize(
    ("quirks", "answered", "covered", "not_covered"),
    [
        (
            AgentQuirks,
            run("make", description="build"),
            [run("make", description="once more")],
            [run("make install"), run("make", cwd="/"), run("make", "another-option")],
        ),
        (
            AgentQuirks,
            request("edit", "Edit", file_path="/a", text="x"),
            [request("edit", "Edit it", file_path="/a", text="y")],
            [request("edit", "Edit", file_path="/b", text="x"), request("delete", "Edit", file_path="/a")],
        ),
        (
            AgentQuirks,
            request("switch_mode", "Plan", plan="x"),
            [],
            [request("switch_mode", "Plan", plan="x")],
        ),
        (ClaudeQuirks, read("/a/docs/x"), [read("/a/docs/y")], [read("/b/docs/x"), read("/a/docs/../x")]),
        (CodexQuirks, mcp("look", at=1), [mcp("look", at=2)], [mcp("delete", at=1)]),
        (
            CodexQuirks,
            run("ls", "accept_execpolicy_amendment"),
            [],
            [run("ls", "accept_execpolicy_amendment")],
        ),
        (
            GeminiQuirks,
            run("git status", "proceed_always"),
            [run("git log -3", "proceed_always")],
            [
                run(each, "proceed_always")
                for each in ("git log; rm x", "git $(rm x)", "git a > b", "git\nrm")
            ],
        ),
        (OpenCodeQuirks, request("edit", "a", file_path="/a"), [request("edit", "b")], [run("ls")]),
    ],
)
def test_an_always_covers_only_what_its_label_named(quirks, answered, covered, not_covered):
    link, quirks = RecordingLink(), object.__new__(quirks)
    GrantKeeper(link, quirks, SettingsOrder()).on_answer(
        answered, "1", wire.read_permission_options(answered)[1]
    )
    order = SettingsOrder(allowed=tuple(op.digest for op in link))

    def granted(asked):
        option = GrantKeeper(RecordingLink(), quirks, order).granted_option(asked)
        return option and option.id

    assert [granted(each) for each in covered + not_covered] == ["once"] * len(covered) + [None] * len(
        not_covered
    )


@pytest.mark.parametrize(
    ("quirks", "answered", "title"),
    [
        (AgentQuirks, request("execute", "A harmless test", command="rm -r build"), "rm -r build"),
        (GeminiQuirks, run("touch a.txt", "proceed_always"), "touch, with any arguments"),
        (OpenCodeQuirks, request("edit", "a", file_path="/a"), "every edit"),
    ],
)
def test_a_grant_is_named_by_what_it_covers(quirks, answered, title):
    link, always = RecordingLink(), wire.read_permission_options(answered)[1]
    GrantKeeper(link, object.__new__(quirks), SettingsOrder()).on_answer(answered, "1", always)
    assert [op.title for op in link] == [title]


@pytest.fixture
def gemini(tmp_path):
    """The settings of a session that is in a round."""
    link = RecordingLink()
    assignment = SimpleNamespace(launch=Launch(MemberKind.ACP, "/"), like="gemini", epoch=1)
    member_dir = SimpleNamespace(defaults=JsonFile(tmp_path / "defaults.json", offers.AgentSettings))
    context = SimpleNamespace(assignment=assignment, link=link, member_dir=member_dir)
    settings = SettingsController(context, object.__new__(GeminiQuirks))
    modes = {"currentModeId": "default", "availableModes": [{"id": "default"}, {"id": "autoEdit"}]}
    asyncio.run(settings.configure(None, "s", {}, {"modes": modes}, True))
    asyncio.run(settings.begin_round())

    def notify(kind, /, **fields):
        return settings.on_notification({"sessionId": "s", "update": {"sessionUpdate": kind, **fields}})

    return SimpleNamespace(settings=settings, link=link, notify=notify)


def test_a_model_that_writes_geminis_notice_of_a_new_mode_changes_nothing(gemini):
    def says(mode):
        return gemini.notify("agent_message_chunk", content={"type": "text", "text": f"[MODE_UPDATE] {mode}"})

    def answers(asked):
        gemini.settings.grants.on_answer(asked, "1", wire.read_permission_options(asked)[1])

    answers(run("ls", "proceed_always"))
    gemini.notify("tool_call_update", toolCallId="ls", status="completed")
    assert not says("yolo"), "this is the model's text"
    answers(request("edit", "Write", "proceed_always"))
    assert says("autoEdit")
    assert [op.mode for op in gemini.link if isinstance(op, KeepGrant) and op.mode] == ["autoEdit"]
    reported = [op.in_force.mode for op in gemini.link if isinstance(op, ReportAgent) and op.in_force]
    assert reported == ["default", "autoEdit"]


def test_a_huge_or_odd_offer_is_fitted_into_the_limit(gemini):
    odd = [
        None,
        {"name": 7},
        {"name": "a\x1b[2J"},
        {"name": "x" * 999},
        {"name": "/b", "description": "\ud800"},
    ]
    gemini.notify("available_commands_update", availableCommands=odd)
    assert gemini.link[-1].commands == (offers.AgentCommand("b", "?"),)
    many = [{"name": f"c{n:0150}", "description": "é" * 5000} for n in range(5000)]
    gemini.notify("available_commands_update", availableCommands=many)
    assert offers.LIST_BYTES - 200 < len(msgspec.json.encode(gemini.link[-1].commands)) <= offers.LIST_BYTES


def test_a_flood_of_context_figures_waits_behind_the_one_on_its_way(gemini):
    before = len(gemini.link)
    for used in range(1, 1000):
        gemini.notify("usage_update", used=used, size=8000)
    assert len(gemini.link) == before and gemini.settings.context_use.used == 999
