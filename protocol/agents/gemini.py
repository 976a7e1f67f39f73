"""Gemini CLI. The handling of its ACP mode is in `bridges/acp/agents/gemini.py`."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from .description import (
    HOOK_SECONDS,
    AgentDescription,
    HookFormat,
    Json,
    SettingsEditor,
    SetupRecipe,
    TerminalTraits,
)


class GeminiTerminal(TerminalTraits):
    # At any earlier hook it would escape every < and >, and might give the text to a subagent.
    delivery_events = ("stop",)
    headless_arguments = ("-p", "--prompt", "--acp", "--experimental-acp")
    is_headless_when_redirected = True


class GeminiHooks(HookFormat):
    events = HookFormat.events | {
        "BeforeAgent": "prompt",
        "AfterTool": "tool",
        "Notification": "permission",
        "AfterAgent": "stop",
        "PreCompress": "compact",
    }
    listening_events = (*HookFormat.listening_events, "BeforeAgent", "AfterTool", "AfterAgent")
    text_keys = {"prompt": ("prompt",), "stop": ("last_assistant_message", "prompt_response")}
    continue_decision = "deny"

    def is_noise(self, event: Json) -> bool:
        name = event["hook_event_name"]
        if name == "Notification":
            return event.get("notification_type") != "ToolPermission"
        if name == "PreCompress":  # it fires before every turn, whether or not anything is compressed
            return event.get("trigger") != "manual"
        return super().is_noise(event)

    def tool_call(self, event: Json) -> tuple[str | None, Any]:
        if event["hook_event_name"] != "Notification":
            return super().tool_call(event)
        details = event.get("details") or {}
        given = {key: value for key, value in details.items() if key not in ("type", "title")}
        if details.get("type") == "exec":
            return "run_shell_command", {key: value for key, value in given.items() if key != "rootCommand"}
        if details.get("type") == "edit":
            return "edit", {
                key: value for key, value in given.items() if (key, value) != ("isModifying", False)
            }
        return details.get("toolName") or details.get("rootCommand") or details.get("title"), details

    def mode(self, environ: Mapping[str, str]) -> str:
        return "headless" if "true" in (environ.get("CI"), environ.get("GITHUB_ACTIONS")) else "terminal"

    def turn_ending(self, text: str, last_reply: Callable[[], str]) -> tuple[str, str]:
        """It reports a failed turn like any other, and its text repeats all that the turn has said."""
        if text == "[no response text]":
            return "fail", "Its turn ended with no reply. Its terminal may say why."
        reply = last_reply()
        return "stop", reply if reply and reply in text else text


class GeminiSetup(SetupRecipe):
    afterwards = "Sessions that you start from now on join in, in folders that it trusts."

    def folder(self, environ: Mapping[str, str], user_home: str) -> str:
        return os.path.join(environ.get("GEMINI_CLI_HOME") or user_home, ".gemini")

    def edit(self, settings: SettingsEditor) -> None:
        events = "SessionStart BeforeAgent AfterTool Notification AfterAgent PreCompress SessionEnd".split()
        hook = settings.hook(timeout=HOOK_SECONDS * 1000, name="cosd")  # it counts in milliseconds
        settings.add_json_entries(
            "settings.json",
            "hooks, cosd's tools, and leave to use them",
            items={("hooks", event): {"hooks": [hook]} for event in events},
            keys={("mcpServers", "cosd"): settings.tool_server() | {"trust": True}},
        )


class Gemini(AgentDescription):
    name = "gemini"
    title = "Gemini CLI"
    keeps_its_name = True

    program = "gemini"
    arguments = ("--acp",)
    package = "@google/gemini-cli@0.72.0"
    oldest_node = "20"
    acp_quirks = "cosd.bridges.acp.agents.gemini:GeminiQuirks"
    resume = ("gemini", "--resume")
    modes = ("plan", "default", "autoEdit", "yolo")
    ui_options = {
        "model": ("--model={}",),
        "mode": ("--approval-mode={}",),
        "mode=autoEdit": ("--approval-mode=auto_edit",),
    }
    saved_grants = "~/.gemini/policies/"
    unasking_modes = ("yolo",)
    reported_usage = ("tokens",)

    login = "run `gemini` and sign in, or set GEMINI_API_KEY"
    key_variables = ("GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_USE_VERTEXAI")
    login_folder = ("GEMINI_CLI_HOME", "")
    credential_files = {".gemini/oauth_creds.json": ""}

    session_id_variable = "GEMINI_SESSION_ID"
    session_variables = ("GEMINI_CLI", "GEMINI_SESSION_ID")

    terminal = GeminiTerminal()
    hooks = GeminiHooks()
    setup = GeminiSetup()


AGENT = Gemini()
