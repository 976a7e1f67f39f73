"""The quirks of Claude Code's ACP adapter. The agent is described in `protocol/agents/claude.py`."""

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader, CallOrigin
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import FailureKind, classify
from cosd.bridges.acp.quirks import SERVER, AgentQuirks, read_settings
from cosd.bridges.acp.stdio.errors import AUTH_REQUIRED, RequestError
from cosd.bridges.acp.usage.readers import TokenReading, UsageReader, counted
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.bridges.acp.work.saved_output import SavedOutput
from cosd.bridges.previews.options import CONVERSATION, FOR_GOOD, MODE, OptionMeaning
from cosd.protocol.agents.claude import guard_hook
from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.chief import ROOM
from cosd.protocol.values import Usage
from cosd.system.home import Home
from cosd.system.process.polling import wait_until
from cosd.system.sessions import transcripts


class ClaudeFailureReader(FailureReader):
    FORWARDED = ({"type": "system", "subtype": "api_retry"}, {"type": "result"})
    """The adapter is asked to pass on these messages of the SDK's."""

    _KINDS: dict[str, FailureKind] = {
        "authentication_failed": "login",
        "oauth_org_not_allowed": "login",
        "verification_required": "login",
        "cloud_credential_error": "login",
        "billing_error": "account",
        "account_on_hold": "account",
        "rate_limit": "limit",
        "overloaded": "transient",
        "server_error": "transient",
    }

    def kind_of(self, error: RequestError) -> FailureKind | None:
        """Without an error kind, the message may be the model's last text."""
        named = wire.text(error.data, "errorKind")
        if error.code == AUTH_REQUIRED:
            return "login"
        if named == "unknown":
            return super().kind_of(error)
        return self._KINDS.get(named)

    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        message = self._forwarded(method, params)
        if wire.text(message, "subtype") != "api_retry":
            return None
        status = wire.number(message, "error_status")
        named = wire.text(message, "error")
        kind = self._KINDS.get(named) or (classify("", status) if status else "transient")
        reason = f"{status or ''} {named.replace('_', ' ')}".strip()
        if status is None and kind == "transient":
            reason = "The connection to the vendor failed"
        return AgentRetry(kind, reason, interruptible=kind != "limit")

    def cause_in(self, method: str, params: Any) -> str:
        message = self._forwarded(method, params)
        return wire.text(message, "result") if wire.dig(message, "is_error") is True else ""

    def reset_in(self, update: Any) -> float | None:
        limit = wire.dig(update, "_meta", "_claude/rateLimit")
        return wire.number(limit, "resetsAt") if wire.text(limit, "status") == "rejected" else None

    def _forwarded(self, method: str, params: Any) -> Any:
        return wire.dig(params, "message") if method == "_claude/sdkMessage" else None


class ClaudeResultReader(ResultReader):
    streams_subagent_text = False
    cut_signs = (
        r"\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.",
        r"\n\[(?:Output|File) truncated[^\n]*\]\s*\Z",
        r"\A<persisted-output>",
    )

    def read(self, update: Any) -> ToolResult:
        """Only the response of Bash is Claude Code's own. An MCP server could put any path into its own."""
        result = super().read(update)
        own = wire.dig(update, "_meta", "claudeCode")
        result.is_cancelled = wire.text(own, "nonExecutionKind") in (
            "interrupted",
            "cancelled",
            "user-rejected",
        )
        path = wire.text(own, "toolResponse", "persistedOutputPath")
        if path and wire.text(own, "toolName") == "Bash":
            result.saved = SavedOutput(path, wire.number(own, "toolResponse", "persistedOutputSize") or 0)
        return result

    def parent_call(self, update: Any) -> str:
        return wire.text(update, "_meta", "claudeCode", "parentToolUseId")


class ClaudeApprovalReader(ApprovalReader):
    _RECORD_SECONDS = 1
    """Claude Code writes a call into its transcript a moment after it has asked for permission."""
    _SAVED = f"{FOR_GOOD}, in the project's .claude/settings.local.json"
    _PLAN = f"{MODE}: carry out the plan"
    meanings = (
        OptionMeaning("exit-plan-default", f"{_PLAN}, and ask before edits and commands"),
        OptionMeaning("exit-plan-accept-edits", f"{_PLAN}, and edit files without asking"),
        OptionMeaning("exit-plan-auto", f"{_PLAN} in auto mode, where a model approves in your place"),
        OptionMeaning("exit-plan-bypass", f"{_PLAN}, and do anything without asking"),
        # Earlier adapters offer these.
        OptionMeaning("exit-plan-clear-auto", f"{_PLAN} in auto mode, and forget the conversation so far"),
        OptionMeaning(
            "exit-plan-clear-.*", f"{_PLAN} with fewer approvals, and forget the conversation so far"
        ),
        OptionMeaning("allow-skill-.*", f"{_SAVED}: allow this skill"),
        OptionMeaning("allow-with-updates", f"{_SAVED}: allow such calls", "Yes, and don't ask again for .*"),
        OptionMeaning("allow-with-updates", f"{_SAVED}: allow such commands", "Yes, and allow .* commands"),
        OptionMeaning(
            "allow-with-updates", f"{MODE}: edit its folders without asking", "Yes, allow all edits .*"
        ),
        OptionMeaning("allow-with-updates", f"{CONVERSATION}: allow such calls", ".* this session"),
    )

    def shell_folder(self, call: wire.ToolCallUpdate, origin: CallOrigin) -> str:
        """A `cd` lasts for later commands, and only the transcript says so. A subagent has its own shell."""
        if wire.text(call.meta, "claudeCode", "parentToolUseId"):
            return ""
        settings = Path(origin.env.get("CLAUDE_CONFIG_DIR") or Path(origin.env.get("HOME", "/"), ".claude"))
        pattern = f"projects/*/{glob.escape(origin.session_id)}.jsonl"

        def recorded() -> str:
            path = next(settings.glob(pattern), None)
            return transcripts.folder_of_call(str(path), call.call_id) if path else ""

        wait_until(lambda: bool(recorded()), self._RECORD_SECONDS)
        return recorded()


class ClaudeUsageReader(UsageReader):
    answers = "prompt"

    def in_notification(self, method: str, params: Any) -> TokenReading | None:
        """Only the SDK's result has subagents and compactions in its totals, and comes after an error too."""
        result = wire.dig(params, "message") if method == "_claude/sdkMessage" else None
        by_model = wire.dig(result, "modelUsage")
        if wire.text(result, "type") != "result" or not isinstance(by_model, dict):
            return None
        names = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
        total = sum((counted(each, *names) for each in by_model.values()), Usage(0, 0, 0))
        names = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        return TokenReading(total, is_total=True, own=counted(wire.dig(result, "usage"), *names))

    def cost_in(self, method: str, params: Any) -> float | None:
        """After a command, the adapter sends no update with the cost."""
        return wire.number(params, "message", "total_cost_usd") or super().cost_in(method, params)


class ClaudeQuirks(AgentQuirks):
    approvals = ClaudeApprovalReader()
    failures = ClaudeFailureReader()
    client_meta = {"subagent-transcript": True}
    """Without this, the adapter never sends the result of a subagent that ran in the background."""
    server_variables = ()
    """Its MCP servers inherit its variables, and the adapter would put any given here on a command line."""

    def result_reader(self) -> ResultReader:
        return ClaudeResultReader()

    def session_arguments(self) -> dict[str, Any]:
        options: dict[str, Any] = {"allowedTools": [f"mcp__{SERVER}"]}
        options["title"] = f"cosd: {self._assignment.room}"  # or a model would write one after the round
        if self._assignment.guarded:
            cos = str(Home(Path(self._assignment.home)).bin / "cos")
            options["settings"] = {"hooks": {"PreToolUse": [guard_hook(cos, "--guard")]}}
        if self._assignment.room == ROOM:  # or a peer could write into a turn that counts as the owner's
            options["settings"]["crossSessionInbound"] = "refuse"
        own = {"options": options, "emitRawSDKMessages": ClaudeFailureReader.FORWARDED}
        return super().session_arguments() | {"_meta": {"claudeCode": own}}

    def command_aliases(self, name: str, announced: Any) -> Sequence[str]:
        """The adapter announces no aliases, though Claude Code obeys them."""
        return ("cost", "stats") if name == "usage" else ()

    def usual_mode(self, initial: str | None) -> str | None:
        """The adapter follows the owner's settings, but with none it picks `auto`, which asks nobody."""
        if any(wire.dig(settings, "permissions", "defaultMode") == "auto" for settings in self._settings()):
            return None
        return "default" if initial == "auto" else None

    def grant_subject(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """Such a label names the file's folder, but only by the last part of its path."""
        path = Path(wire.text(call.raw_input, "file_path"))
        names_folder = option.name.endswith(f" {path.parent.name}/ during this session")
        return str(path.parent) if path.is_absolute() and names_folder else ""

    def may_be_logged_in(self, agent: AgentDescription) -> bool:
        """The adapter does not count a token as a login, and a token may come from the settings."""
        variables = (
            wire.dig(settings, "env", name) for settings in self._settings() for name in agent.key_variables
        )
        return super().may_be_logged_in(agent) or any(variables)

    def usage_reader(self) -> UsageReader:
        return ClaudeUsageReader()

    def _settings(self) -> list[Any]:
        own = self._settings_folder("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"
        return [read_settings(own), read_settings(Path(self._launch.cwd, ".claude/settings.local.json"))]
