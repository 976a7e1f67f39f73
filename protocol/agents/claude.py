"""Claude Code. The handling of its ACP adapter is in `bridges/acp/agents/claude.py`."""

import os
import re
from collections.abc import Mapping
from typing import Any

from .description import AgentDescription, HookFormat, Json, SettingsEditor, SetupRecipe, TerminalTraits

_TASK_ID_KEYS = {
    "Bash": "backgroundTaskId",
    "PowerShell": "backgroundTaskId",
    "Agent": "agentId",
    "Monitor": "taskId",
    "Workflow": "taskId",
}
"""The key under which each tool's result names a task that the tool has left running."""
_MOST_TASKS = 200

_BYPASS = "bypassPermissions"
"""In this mode a session holds messages from other programs for the owner's approval."""

_LONG_WAIT_SECONDS = 7 * 86_400
"""The timeout of a hook that waits for the owner or for a message, and blocks nothing meanwhile."""

_RECORD_SESSION = r'{"type": "command", "command": "cat > \"$COSD_UI_SESSION\""}'
"""This hook runs whenever the UI opens a conversation, as after /clear. It needs no `cos setup`."""

_LOGIN_REMEDY = "Run /login in its terminal, or correct its API key and start it again."
_ACCOUNT_REMEDY = "See to the account's credit and standing in Anthropic's console."

_CHIEF_SKILL = """\
---
name: chief
description: Make this session cosd's Chief, which watches all your agents and acts for you
argument-hint: "[status | stop | take]"
disable-model-invocation: true
---
If cosd's hook has just told you that you are the Chief, look at the sessions and say what needs the
owner. If it has not, say that cosd's hooks did not run, and that `cos doctor` may say why.
"""


class ClaudeTerminal(TerminalTraits):
    has_wake_hook = True
    reports_background_tasks = True
    hook_answers_dialogs = True
    runs_tools_during_dialogs = True
    has_permission_rules = True
    inbox_holding_arguments = ("--dangerously-skip-permissions", _BYPASS, f"--permission-mode={_BYPASS}")
    faults = {
        "overloaded": ("transient", ""),
        "server_error": ("transient", ""),
        "authentication_failed": ("login", _LOGIN_REMEDY),
        "oauth_org_not_allowed": ("login", _LOGIN_REMEDY),
        "cloud_credential_error": ("login", "Renew the cloud provider's credentials that it uses."),
        "billing_error": ("account", _ACCOUNT_REMEDY),
        "account_on_hold": ("account", _ACCOUNT_REMEDY),
        "verification_required": ("account", _ACCOUNT_REMEDY),
    }


class ClaudeHooks(HookFormat):
    events = HookFormat.events | {"PostToolUseFailure": "tool", "StopFailure": "fail"}
    text_keys = HookFormat.text_keys | {"fail": ("last_assistant_message", "error_details", "error")}

    def mode(self, environ: Mapping[str, str]) -> str:
        if "CLAUDE_JOB_DIR" in environ:
            return "background"
        return "headless" if environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk") else "terminal"

    def inbox(self, environ: Mapping[str, str]) -> str:
        return environ.get("CLAUDE_CODE_MESSAGING_SOCKET", "")

    def details(self, event: Json) -> Json:
        name = event["hook_event_name"]
        details: Json = {"subagent": str(event.get("agent_id") or "")}
        if mode := event.get("permission_mode"):
            details["holds_inbox"] = mode == _BYPASS
        if name == "UserPromptSubmit":
            prompt = str(event.get("prompt"))
            if prompt.startswith("<task-notification>"):
                details["ended"] = re.findall(r"<task-notification>\s*<task-id>([^<]+)<", prompt)[
                    :_MOST_TASKS
                ]
        elif name == "PostToolUse":
            details |= _task_change(event)
        elif name == "Stop":
            listed = event.get("background_tasks")
            tasks = listed[:_MOST_TASKS] if isinstance(listed, list) else []
            details["running"] = [_task(task) for task in tasks if _as_object(task).get("id")]
        elif name == "StopFailure":
            details["error"] = str(event.get("error") or "")
        return details


class ClaudeSetup(SetupRecipe):
    """The hooks and tools go in as a plugin, which Claude Code loads from among the user's skills."""

    afterwards = "Sessions that you start from now on join in."

    def folder(self, environ: Mapping[str, str], user_home: str) -> str:
        return environ.get("CLAUDE_CONFIG_DIR") or os.path.join(user_home, ".claude")

    def edit(self, settings: SettingsEditor) -> None:
        plugin = {
            "name": "cosd",
            "version": settings.version,
            "description": (
                "Lets this session work with your other coding agents. `cos setup --undo` removes it."
            ),
        }
        hooks = {"description": "cosd's hooks", "hooks": self._hooks(settings)}
        tools = {"mcpServers": {"cosd": settings.tool_server()}}
        settings.add_json_entries(
            "settings.json",
            "leave to use cosd's own tools",
            items={("permissions", "allow"): "mcp__plugin_cosd_cosd"},
            keys={},
        )
        settings.add_file("skills/chief/SKILL.md", "the command /chief", _CHIEF_SKILL)
        settings.add_file("skills/cosd/.claude-plugin/plugin.json", "a plugin", plugin)
        settings.add_file("skills/cosd/hooks/hooks.json", "its hooks", hooks)
        settings.add_file("skills/cosd/.mcp.json", "its tools", tools)

    def _hooks(self, settings: SettingsEditor) -> dict[str, list[Json]]:
        import shlex

        events = "SessionStart UserPromptSubmit PostToolUse PostToolUseFailure Stop StopFailure SessionEnd"
        hooks: dict[str, list[Json]] = {event: [{"hooks": [settings.hook()]}] for event in events.split()}
        hooks["PermissionRequest"] = [{"hooks": [settings.hook(timeout=_LONG_WAIT_SECONDS)]}]
        hooks["UserPromptExpansion"] = [{"matcher": "chief", "hooks": [settings.hook(timeout=30)]}]
        markers = shlex.quote(settings.guard_markers)
        only_if_guarded = f"[ -e {markers}/$PPID ] || exit 0; COSD_AGENT=$PPID "
        hooks["PreToolUse"] = [guard_hook(settings.cos, prefix=only_if_guarded)]
        wake = settings.hook("--wake", timeout=_LONG_WAIT_SECONDS, asyncRewake=True)
        for event in ("SessionStart", "Stop"):
            hooks[event][0]["hooks"].append(wake)
        return hooks


class Claude(AgentDescription):
    name = "claude"
    title = "Claude Code"
    keeps_its_name = True

    program = "claude-agent-acp"
    package = "@agentclientprotocol/claude-agent-acp@0.117.1"
    oldest_node = "22"
    is_adapter = True
    acp_quirks = "cosd.bridges.acp.agents.claude:ClaudeQuirks"
    resume = ("claude", "--resume")
    modes = ("plan", "dontAsk", "default", "acceptEdits", "auto", "bypassPermissions")
    ui_options = {
        "model": ("--model={}",),
        "effort": ("--effort={}",),
        "effort=default": (),
        "mode": ("--permission-mode={}",),
        "session": ('--settings={"hooks": {"SessionStart": [{"hooks": [' + _RECORD_SESSION + "]}]}}",),
    }
    saved_grants = ".claude/settings.local.json"
    unasking_modes = ("bypasspermissions", "auto")
    reported_usage = ("usd", "tokens")
    has_guard_hook = True

    login = "run `claude` and use /login, or set ANTHROPIC_API_KEY"
    key_variables = (
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "CLAUDE_CODE_OAUTH_TOKEN",
        "CLAUDE_CODE_USE_BEDROCK",
        "CLAUDE_CODE_USE_VERTEX",
    )
    login_folder = ("CLAUDE_CONFIG_DIR", ".claude")
    credential_files = {".credentials.json": ""}

    session_id_variable = "CLAUDE_CODE_SESSION_ID"
    session_variables = (
        "CLAUDECODE",
        "CLAUDE_PID",
        "CLAUDE_JOB_DIR",
        r"CLAUDE_CODE_(ENTRYPOINT|SESSION_\w+|CHILD_\w+|MESSAGING_\w+|SSE_PORT)",
    )

    terminal = ClaudeTerminal()
    hooks = ClaudeHooks()
    setup = ClaudeSetup()


AGENT = Claude()


def guard_hook(cos: str, *flags: str, prefix: str = "") -> Json:
    """Return the settings entry of the hook that checks a tool call. `prefix` is shell code to run first.

    Exit code 2 blocks the tool, so a `cos` that cannot run fails closed.
    """
    import shlex

    line = f"{prefix}{shlex.join([cos, 'hook', AGENT.name, *flags])} || exit 2"
    matcher = "^(Bash|PowerShell|Monitor|SendMessage|mcp__ccd_session.*)$"
    return {"matcher": matcher, "hooks": [{"type": "command", "command": line, "timeout": 60}]}


def _task_change(event: Json) -> Json:
    """Return the background task that a finished tool call has started or ended, if there is one."""
    tool = event.get("tool_name")
    result = _as_object(event.get("tool_response"))
    task_id = result.get(_TASK_ID_KEYS.get(str(tool), ""))
    if task_id and result.get("status") != "completed":  # a completed subagent ran in the foreground
        return {"started": _task(_as_object(event.get("tool_input")) | {"id": task_id})}
    if tool == "TaskStop" and result.get("task_id"):
        return {"ended": [str(result["task_id"])]}
    return {}


def _task(task: Json) -> Json:
    description = task.get("description") or task.get("command") or task.get("name") or ""
    return {"id": str(task["id"]), "description": str(description)[:200], "kind": str(task.get("type") or "")}


def _as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
