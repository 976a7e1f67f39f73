"""Reading what Copilot, Qwen Code and Mistral Vibe really send, in cases that are slow to bring about."""

import json

import pytest

from cosd.bridges.acp.quirks import quirks_for
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.values import Launch, MemberKind
from cosd.system.launchers.member_dir import Assignment
from cosd.system.settings.config import ToolServer

VARIABLES = {"COSD_HOME": "home", "COSD_ROOM": "room", "COSD_TOKEN": "secret-token", "COSD_LAUNCH": "mark"}


def quirks(agent, folder, servers=(), **env):
    launch = Launch(MemberKind.ACP, str(folder), (agent,))
    assignment = Assignment(str(folder), "room", "ada", 1, launch, agent, {}, {}, "", "", dict(servers))
    return quirks_for(built_in(agent), assignment, VARIABLES | {"HOME": str(folder)} | env)


@pytest.mark.parametrize(
    ("agent", "error", "kind"),
    [
        ("qwen", RequestError(-32603, "Internal error", {"details": "429 Slow down."}), "limit"),
        ("qwen", RequestError(-32603, "Internal error", {"details": "503 Try later."}), "transient"),
        ("qwen", RequestError(-32603, "Internal error", {"details": "400 The quota field is bad."}), None),
        ("vibe", RequestError(-31001, "Rate limits exceeded."), "limit"),
        ("vibe", RequestError(-31002, "The mistral credential was rejected. Update the API key."), "login"),
        ("vibe", RequestError(-31002, "The model is not configured."), None),
    ],
)
def test_the_error_that_ends_a_prompt_is_classified(tmp_path, agent, error, kind):
    assert quirks(agent, tmp_path).failures.kind_of(error) == kind


def test_copilots_own_messages_are_told_from_the_models_text_by_their_events(tmp_path):
    copilot = quirks("copilot", tmp_path)

    def text_after(event, text, **more):
        if event:
            data = {"type": event, "data": {"message": "It broke."}, **more}
            copilot.translate("github.com/copilot/sessionEvent", data)
        chunk = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}
        update = copilot.translate("session/update", {"update": chunk})["update"]
        return update["sessionUpdate"], copilot.failures.has_failed(update)

    assert text_after("session.error", "Error: It broke.") == ("agent_message_chunk", True)
    assert text_after(None, "Error: It broke.") == ("agent_message_chunk", False)
    assert text_after("session.warning", "Warning: It broke.") == ("notice", False)
    assert text_after("session.error", "Error: It broke.", agentId="helper") == ("notice", False)
    assert text_after("session.info", "The model's text.") == ("agent_message_chunk", False)


@pytest.mark.parametrize(("message", "kind"), [("7f3c", "notice"), ("assistant-7f3c", "agent_message_chunk")])
def test_vibes_warning_of_a_broken_server_is_no_part_of_the_reply(tmp_path, message, kind):
    content = {"type": "text", "text": "The following MCP servers failed to connect:\n- docs: failed"}
    chunk = {"sessionUpdate": "agent_message_chunk", "messageId": message, "content": content}
    assert (
        quirks("vibe", tmp_path).translate("session/update", {"update": chunk})["update"]["sessionUpdate"]
        == kind
    )


@pytest.mark.parametrize("agent", ["copilot", "qwen", "kilo", "vibe"])
def test_a_presets_server_gets_its_secret_by_another_way_than_the_command_line(tmp_path, agent):
    made = quirks(agent, tmp_path, {"docs": ToolServer(("docs",), env={"KEY": "secret-key"})})
    assert "secret-" not in str(made.argv())
    assert "secret-key" in json.dumps([made.env(), made.session_arguments()])


@pytest.mark.parametrize(
    ("agent", "file", "text", "own", "asking"),
    [
        ("qwen", ".qwen/settings.json", '{"tools": {"approvalMode": "auto"}}', "auto", "default"),
        ("vibe", ".vibe/config.toml", 'default_agent = "accept-edits"', "accept-edits", "ask"),
    ],
)
def test_a_default_mode_that_does_not_ask_holds_only_if_the_owner_chose_it(
    tmp_path, agent, file, text, own, asking
):
    assert quirks(agent, tmp_path).usual_mode(own) == asking
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(text)
    assert quirks(agent, tmp_path).usual_mode(own) is None
