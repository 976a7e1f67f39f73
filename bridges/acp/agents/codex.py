"""The quirks of Codex's ACP adapter. The agent is described in `protocol/agents/codex.py`."""

import contextlib
import dataclasses
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader, CallOrigin
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader, error_message
from cosd.bridges.acp.failures import TOO_MANY_REQUESTS, FailureKind, classify, readable
from cosd.bridges.acp.quirks import SERVER, AgentQuirks, read_settings
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.acp.usage.readers import UsageReader
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.bridges.previews.options import CONVERSATION, FOR_GOOD, MODE, OptionMeaning
from cosd.system.git.repository import room_folder

_THREAD_CALLS = ("spawnAgent", "sendInput", "resumeAgent", "Guardian Review")


class CodexFailureReader(FailureReader):
    _QUOTA_EXCEEDED = -32003
    """From version 2.14, the adapter gives this code in place of `codexErrorInfo`."""

    def kind_of(self, error: RequestError) -> FailureKind | None:
        if error.code == self._QUOTA_EXCEEDED:
            return classify(error_message(error), TOO_MANY_REQUESTS)
        return self._kind(error.data, error_message(error)) or super().kind_of(error)

    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        error = wire.dig(params, "update", "_meta", "codex", "error")
        if wire.dig(error, "willRetry") is not True:
            return None
        said = wire.text(error, "additionalDetails") or wire.text(error, "message")
        return AgentRetry(self._kind(error, said), readable(said))

    def has_failed(self, update: Any) -> bool:
        return wire.text(update, "_meta", "codex", "threadStatus", "type") == "systemError"

    def _kind(self, error: Any, said: str) -> FailureKind | None:
        """`codexErrorInfo` is a name, or an object that has the HTTP status under a name."""
        info = wire.dig(error, "codexErrorInfo")
        if info in ("usageLimitExceeded", "rateLimitExceeded"):
            # Codex also says `usageLimitExceeded` when the account has no credit, so the text decides.
            return classify(said, TOO_MANY_REQUESTS)
        if info in ("serverOverloaded", "internalServerError"):
            return "transient"
        if not isinstance(info, dict) or not info:
            return None
        status = wire.number(next(iter(info.values())), "httpStatusCode")
        return classify(said, status) or (None if status else "transient")


class CodexResultReader(ResultReader):
    cut_signs = (r"\n\.\.\. \d+ bytes omitted \.\.\.\n", r"…\d+ (?:tokens|chars) truncated…")

    def correct(self, update: Any) -> None:
        """The adapter takes the `sh` of `sh build.sh` for its own shell, and leaves it out of the title."""
        command = wire.text(update, "rawInput", "command")
        title = wire.text(update, "title")
        if title and title in command and re.match(r"(?:/\S*/)?(?:ba|z)?sh\s+[^-\s]", command):
            update["title"] = command

    def read(self, update: Any) -> ToolResult:
        """A subagent's result is among the arguments of the call that waited for the subagent."""
        result = super().read(update)
        states = wire.dig(update, "rawInput", "agentsStates")
        said = [wire.text(each, "message") for each in states.values()] if isinstance(states, dict) else []
        if any(said):
            result.whole, result.is_from_subagent = "\n\n".join(filter(None, said)), True
        return result


class CodexApprovalReader(ApprovalReader):
    _RULES = f"{FOR_GOOD}, in Codex's rules/default.rules for all projects"
    meanings = (
        OptionMeaning("accept_execpolicy_amendment", f"{_RULES}: allow such commands, outside the sandbox"),
        OptionMeaning("apply_network_policy_amendment:.*", f"{_RULES}: allow this host", "Yes.*"),
        OptionMeaning("apply_network_policy_amendment:.*", f"{_RULES}: block this host", "No.*"),
        OptionMeaning(
            "allow_for_session", f"{CONVERSATION}: allow any edit of these files", call_kind="edit"
        ),
        OptionMeaning("allow_for_session", f"{CONVERSATION}: allow this again"),
        OptionMeaning("allow_session", f"{CONVERSATION}: allow this tool with any arguments"),
        OptionMeaning(
            "allow_always",
            f"{FOR_GOOD}, if Codex can save it in its config.toml: allow this tool with any arguments",
        ),
        OptionMeaning(
            "allow_permissions_turn.*", "Until this turn ends: grant these permissions to all its calls"
        ),
        OptionMeaning(
            "allow_permissions_session", f"{CONVERSATION}: grant these permissions to all its calls"
        ),
        OptionMeaning("implement_plan", f"{MODE}: leave plan mode, and carry out the plan"),
    )

    def complete(self, call: wire.ToolCallUpdate, origin: CallOrigin) -> wire.ToolCallUpdate:
        """A deleted file looks like an emptied one, apart from its `_meta`."""
        content = [
            part | {"newText": None} if wire.text(part, "_meta", "kind") == "delete" else part
            for part in call.content
        ]
        return dataclasses.replace(call, content=content)

    def cautions(self, call: wire.ToolCallUpdate) -> tuple[str, ...]:
        """The adapter leaves out the argument with which the model asks to leave the sandbox."""
        if wire.dig(call.raw_input, "command") and not wire.dig(call.raw_input, "additionalPermissions"):
            return ("Once you allow it, Codex may run this outside its sandbox.",)
        return ()


class CodexUsageReader(UsageReader):
    answers = "prompt"

    def is_uncounted(self, update: Any) -> bool:
        """A subagent and the model that reviews approvals each run in a thread of their own."""
        is_thread = wire.text(update, "kind") in ("other", "think")
        return is_thread and wire.text(update, "title") in _THREAD_CALLS


class CodexQuirks(AgentQuirks):
    approvals = CodexApprovalReader()
    failures = CodexFailureReader()
    mid_round_settings = ()

    def result_reader(self) -> ResultReader:
        return CodexResultReader()

    def env(self) -> dict[str, str]:
        """A server given in the session may miss the first turn, so each is configured as required."""
        servers = {
            name: {
                "command": server.argv[0],
                "args": server.argv[1:],
                "env": server.env,
                "required": True,
                "startup_timeout_sec": 60,
            }
            for name, server in self._servers.items()
        }
        servers[SERVER]["default_tools_approval_mode"] = "approve"
        config = json.loads(self._env.get("CODEX_CONFIG") or "{}")
        config["mcp_servers"] = config.get("mcp_servers", {}) | servers
        return self._env | {"CODEX_CONFIG": json.dumps(config), "NO_BROWSER": "1"}

    def folder_arguments(self, hello: Any) -> dict[str, Any]:
        """Its sandbox lets it read any folder, and an additional folder would become writable."""
        return {}

    def session_arguments(self) -> dict[str, Any]:
        return super().session_arguments() | {"mcpServers": []}

    def grant_subject(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """Codex remembers this answer for an MCP tool, whatever the arguments."""
        server, tool = wire.text(call.raw_input, "server"), wire.text(call.raw_input, "tool")
        return json.dumps([server, tool]) if option.id == "allow_session" and server and tool else ""

    async def prepare(self, request: Callable[..., Awaitable[Any]], session: str) -> None:
        """The adapter has a hidden thread write the title of a conversation that has none.

        That thread has tools, and is not bound by the member's mode. An older adapter lacks the method.
        """
        with contextlib.suppress(RequestError):
            await request("session/set_title", sessionId=session, title=f"cosd: {self._assignment.member}")

    def usual_mode(self, initial: str | None) -> str | None:
        """The adapter ignores the owner's settings, and has a reviewer model give the approvals."""
        if self._env.get("INITIAL_AGENT_MODE"):
            return None
        settings = read_settings(self._settings_folder("CODEX_HOME", ".codex") / "config.toml")
        folders = (self._launch.cwd, room_folder(self._launch.cwd))
        trusted = any(
            wire.dig(settings, "projects", folder, "trust_level") == "trusted" for folder in folders
        )
        sandbox = wire.dig(settings, "sandbox_mode") or ("workspace-write" if trusted else "read-only")
        if sandbox == "read-only":
            return "read-only"
        if sandbox == "danger-full-access" and wire.dig(settings, "approval_policy") == "never":
            return "agent-full-access"
        return "agent" if wire.dig(settings, "approvals_reviewer") == "auto_review" else "workspace-write"

    def usage_reader(self) -> UsageReader:
        return CodexUsageReader()
