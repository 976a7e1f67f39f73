"""Codex. The handling of its ACP adapter is in `bridges/acp/agents/codex.py`."""

import os
from collections.abc import Mapping

from .description import (
    HOOK_SECONDS,
    AgentDescription,
    HookFormat,
    Json,
    JsonPaths,
    SettingsEditor,
    SetupRecipe,
    TerminalTraits,
)

_ASKS_THE_OWNER = ("--ask-for-approval=on-request", "--config=approvals_reviewer=user")


class CodexTerminal(TerminalTraits):
    has_queue_command = True
    hook_answers_dialogs = True
    hook_hides_dialogs = True
    headless_arguments = ("exec", "e", "review", "app-server")
    shared_server_argument = "app-server"


class CodexHooks(HookFormat):
    events = HookFormat.events | {"Interrupt": "interrupt"}

    def is_noise(self, event: Json) -> bool:
        """Every SessionEnd counts, whatever reason it gives."""
        return False


class CodexSetup(SetupRecipe):
    afterwards = "At its next start it asks you to trust the hooks. A session joins with its first prompt."

    def folder(self, environ: Mapping[str, str], user_home: str) -> str:
        return environ.get("CODEX_HOME") or os.path.join(user_home, ".codex")

    def edit(self, settings: SettingsEditor) -> None:
        timeouts = dict.fromkeys(("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"), HOOK_SECONDS)
        timeouts |= {"PermissionRequest": 660, "Interrupt": 3, "SessionEnd": 3}
        hooks: JsonPaths = {
            ("hooks", event): {"hooks": [settings.hook(timeout=timeout)]}
            for event, timeout in timeouts.items()
        }
        server = settings.tool_server() | {
            "default_tools_approval_mode": "approve",
            "startup_timeout_sec": 60,
        }
        settings.add_json_entries("hooks.json", "hooks", items=hooks, keys={})
        settings.add_toml_table("config.toml", "cosd's tools, and leave to use them", "mcp_servers", server)


class Codex(AgentDescription):
    name = "codex"
    title = "Codex"
    keeps_its_name = True

    program = "codex-acp"
    package = "@agentclientprotocol/codex-acp@2.14.1"
    oldest_node = "22.15"  # it imports zlib's Zstandard functions
    is_adapter = True
    acp_quirks = "cosd.bridges.acp.agents.codex:CodexQuirks"
    resume = ("codex", "resume")
    modes = ("read-only", "workspace-write", "agent", "agent-full-access")
    ui_options = {
        "model": ("--model={}",),
        "effort": ("--config=model_reasoning_effort={}",),
        "mode=read-only": ("--sandbox=read-only", *_ASKS_THE_OWNER),
        "mode=workspace-write": ("--sandbox=workspace-write", *_ASKS_THE_OWNER),
        "mode=agent": ("--approve-for-me",),
        "mode=agent-full-access": ("--sandbox=danger-full-access", "--ask-for-approval=never"),
    }
    saved_grants = "~/.codex/rules/"
    unasking_modes = ("agent", "agent-full-access")
    reported_usage = ("tokens",)

    login = "run `codex login`"
    key_variables = ("OPENAI_API_KEY", "CODEX_API_KEY")
    login_folder = ("CODEX_HOME", ".codex")
    credential_files = {"auth.json": ""}

    session_id_variable = "CODEX_THREAD_ID"
    session_variables = ("CODEX_THREAD_ID", r"CODEX_SANDBOX\w*")

    terminal = CodexTerminal()
    hooks = CodexHooks()
    setup = CodexSetup()


AGENT = Codex()
