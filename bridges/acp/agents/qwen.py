"""The quirks of Qwen Code in ACP mode. The agent is described in `protocol/agents/qwen.py`."""

import dataclasses
import json
import re
from collections.abc import Sequence
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader, CallOrigin
from cosd.bridges.acp.conversation.compaction import CompactionSigns
from cosd.bridges.acp.failure_readers import FailureReader
from cosd.bridges.acp.failures import FailureKind, classify
from cosd.bridges.acp.quirks import SERVER, AgentQuirks, read_settings
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.acp.usage.readers import TokenReading, UsageReader, read_tokens
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.bridges.acp.work.saved_output import SavedOutput
from cosd.bridges.previews.options import FOR_GOOD, MODE, OptionMeaning


class QwenFailureReader(FailureReader):
    def kind_of(self, error: RequestError) -> FailureKind | None:
        """The HTTP status comes only as the first word of the details."""
        details = wire.text(error.data, "details")
        if status := re.match(r"[45]\d\d\b", details):
            return classify(details, int(status[0]))
        return super().kind_of(error)


class QwenApprovalReader(ApprovalReader):
    meanings = (
        OptionMeaning("proceed_always", f"{MODE}: edit files without asking"),
        OptionMeaning(
            "proceed_always_project", f"{FOR_GOOD}, in the project's .qwen/settings.json: allow such calls"
        ),
        OptionMeaning(
            "proceed_always_user", f"{FOR_GOOD}, in Qwen Code's settings for all projects: allow such calls"
        ),
        OptionMeaning("restore_previous", f"{MODE}: leave plan mode, and carry out the plan"),
        OptionMeaning(
            "proceed_once", f"{MODE}: leave plan mode, and carry out the plan", call_kind="switch_mode"
        ),
    )

    def complete(self, call: wire.ToolCallUpdate, origin: CallOrigin) -> wire.ToolCallUpdate:
        """A title only repeats the arguments, and the tool's name is in `_meta`."""
        name = wire.text(call.meta, "toolName")
        if not (name and isinstance(call.raw_input, dict)):
            return call
        kind = "switch_mode" if name == "exit_plan_mode" else call.kind
        return dataclasses.replace(call, title=name, name=name, kind=kind)


class QwenCompactionSigns(CompactionSigns):
    phrases = ("A compressed context will be sent for future messages",)


class QwenUsageReader(UsageReader):
    answers = "prompt"
    counts_compactions = False

    def in_notification(self, method: str, params: Any) -> TokenReading | None:
        """An empty chunk of text follows each request, a subagent's too."""
        usage = wire.dig(params, "update", "_meta", "usage")
        is_chunk = wire.text(params, "update", "sessionUpdate") == "agent_message_chunk"
        return TokenReading(read_tokens(usage, input_includes_cache=True)) if usage and is_chunk else None

    def is_uncounted(self, update: Any) -> bool:
        return wire.text(update, "kind") == "fetch"


class QwenResultReader(ResultReader):
    cut_signs = (r"\.\.\. \[CONTENT TRUNCATED\] \.\.\.", r"\[\.\.\. truncated for ", r"\A<persisted-output>")
    _SCROLLBACK_LINES = 10_000
    """A command runs in a terminal, and the saved file has only what that terminal still held."""

    def read(self, update: Any) -> ToolResult:
        result = super().read(update)
        raw = wire.dig(update, "rawOutput")
        if (
            wire.text(update, "_meta", "toolName") == "run_shell_command"
            and wire.dig(raw, "truncated") is True
        ):
            result.is_cut = True
            files = wire.dig(raw, "outputFiles")
            if isinstance(files, list) and files and isinstance(files[0], str):
                result.saved = SavedOutput(files[0], line_limit=self._SCROLLBACK_LINES)
        return result


class QwenQuirks(AgentQuirks):
    compaction = QwenCompactionSigns()
    approvals = QwenApprovalReader()
    failures = QwenFailureReader()
    server_variables = ()
    """Its MCP servers inherit its variables, so none of cosd's has to go on its command line."""

    def result_reader(self) -> ResultReader:
        return QwenResultReader()

    def argv(self) -> tuple[str, ...]:
        """The tools of a server that comes over ACP are hidden until the model searches for them."""
        program, *arguments = self._servers[SERVER].argv
        config = {"mcpServers": {SERVER: {"command": program, "args": arguments, "alwaysLoadTools": True}}}
        allowed = (f"--allowed-tools=mcp__{SERVER}", f"--include-directories={self._files}")
        return (*self._launch.argv, f"--mcp-config={json.dumps(config)}", *allowed)

    def env(self) -> dict[str, str]:
        """Without this, the first round may start before the servers have listed their tools."""
        return self._env | {"QWEN_CODE_LEGACY_MCP_BLOCKING": "1"}

    def session_arguments(self) -> dict[str, Any]:
        arguments = super().session_arguments()
        return arguments | {
            "mcpServers": [each for each in arguments["mcpServers"] if each["name"] != SERVER]
        }

    def translate(self, method: str, params: Any) -> Any:
        """Each chunk of a command's output is a message of its own, with no line break at its end."""
        content = wire.dig(params, "update", "content")
        is_output = wire.text(params, "update", "_meta", "source") == "slash_command"
        if is_output and (text := wire.text(content, "text")) and not text.endswith("\n"):
            content["text"] = f"{text}\n"
        return params

    def command_aliases(self, name: str, announced: Any) -> Sequence[str]:
        names = wire.dig(announced, "_meta", "altNames")
        return [each for each in names if isinstance(each, str)] if isinstance(names, list) else ()

    def usual_mode(self, initial: str | None) -> str | None:
        """With no setting, Qwen Code starts in `auto`, in which a model gives the approvals."""
        settings = read_settings(self._settings_folder("QWEN_HOME", ".qwen") / "settings.json")
        chosen = wire.text(settings, "tools", "approvalMode")
        return "default" if initial == "auto" and chosen != "auto" else None

    def usage_reader(self) -> UsageReader:
        """By default, a model looks for memories and suggests a next prompt after every round."""
        settings = read_settings(self._settings_folder("QWEN_HOME", ".qwen") / "settings.json")
        switches = (("memory", "enableManagedAutoMemory"), ("ui", "enableFollowupSuggestions"))
        is_on = any(wire.dig(settings, *switch) is not False for switch in switches)
        is_reviewed = (self._launch.mode or wire.text(settings, "tools", "approvalMode")) == "auto"
        return QwenUsageReader(
            has_side_requests=is_on or is_reviewed or bool(wire.dig(settings, "fastModel"))
        )
