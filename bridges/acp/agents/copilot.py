"""The quirks of GitHub Copilot CLI in ACP mode. The agent is described in `protocol/agents/copilot.py`."""

import contextlib
import json
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import classify
from cosd.bridges.acp.quirks import SERVER, AgentQuirks
from cosd.bridges.acp.usage.readers import TokenReading, UsageReader, counted, without_cache
from cosd.bridges.acp.work.results import ResultReader, ToolResult, as_exit_status
from cosd.bridges.acp.work.saved_output import SavedOutput

_EXTENSION = "github.com/copilot"
_EVENT = f"{_EXTENSION}/sessionEvent"
_USED = "assistant.usage"
_COMPACTED = "session.compaction_complete"
_FAILED_CALL = "model.call_failure"
_PREFIXES = {"session.error": "Error", "session.warning": "Warning", "session.info": "Info"}
"""Copilot repeats each of these events as text with this prefix, as if the model had said it."""
_SHOWN_ELSEWHERE = ("model_retry", "file_created")
_LATE_REPORTS = {
    **dict.fromkeys(("/allow-all", "/yolo", "/permissions", "/autopilot"), "config_option_update"),
    "/plan": "current_mode_update",
}


class CopilotFailureReader(FailureReader):
    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        """The event comes for every failed request, whether or not Copilot will try it again."""
        if method != _EVENT or wire.text(params, "type") != _FAILED_CALL:
            return None
        if wire.text(params, "data", "source") not in ("top_level", ""):
            return None
        said = wire.text(params, "data", "errorMessage")
        with contextlib.suppress(ValueError, RecursionError):
            body = json.loads(said)
            said = body if isinstance(body, str) else wire.text(body, "message") or said
        status = wire.number(params, "data", "statusCode")
        kind = classify(f"{said} {wire.text(params, 'data', 'errorCode')}", status)
        if status:
            said = f"{status} {said}"
        return AgentRetry(kind if status else kind or "transient", said, certain=False)

    def has_failed(self, update: Any) -> bool:
        return wire.dig(update, "_meta", _EXTENSION, "failed") is True


class CopilotResultReader(ResultReader):
    marks_subagent_text = False
    cut_signs = (r"\AOutput too large to read at once",)

    def read(self, update: Any) -> ToolResult:
        result = super().read(update)
        raw = wire.dig(update, "rawOutput")
        result.is_from_subagent = bool(wire.text(update, "rawInput", "agent_type"))
        # A call stays pending while it runs, and each update without a status has all its output so far.
        result.is_running = bool(result.whole) and not wire.text(update, "status")
        for part in wire.objects(raw, "contents"):
            if wire.text(part, "type") == "shell_exit":
                result.exit_status = as_exit_status(part.get("exitCode"))
                if "-copilot-tool-output-" in (saved := wire.text(part, "outputFilePath")).rpartition("/")[2]:
                    result.saved = SavedOutput(saved)
        for image in wire.objects(raw, "binaryResultsForLlm"):
            path = wire.text(image, "description").partition("Image file at path ")[2]
            result.blocks.append(
                {"type": "resource_link", "uri": path} if path and "data" not in image else image
            )
        return result


class CopilotUsageReader(UsageReader):
    answers = "total"
    totals_outlive_process = False

    def in_notification(self, method: str, params: Any) -> TokenReading | None:
        """The totals in its answers lack compactions, so the events are counted."""
        kind = wire.text(params, "type") if method == _EVENT else ""
        path = {_USED: ("data",), _COMPACTED: ("data", "compactionTokensUsed")}.get(kind)
        if path is None:
            return None
        tokens = counted(wire.dig(params, *path), "inputTokens", "outputTokens", "cacheReadTokens")
        return TokenReading(without_cache(tokens))


class CopilotQuirks(AgentQuirks):
    failures = CopilotFailureReader()
    takes_model_option = False
    client_meta = {_EXTENSION: {"events": [*_PREFIXES, _USED, _COMPACTED, _FAILED_CALL]}}

    _announced: Any = None
    """The last event, until its text has come."""

    def result_reader(self) -> ResultReader:
        return CopilotResultReader()

    def argv(self) -> tuple[str, ...]:
        """Copilot ignores stdio servers that come over ACP. Variables hold secrets, so they go by name."""
        servers: dict[str, dict[str, Any]] = {
            name: {
                "type": "local",
                "command": server.argv[0],
                "args": server.argv[1:],
                "tools": ["*"],
                "env": {key: f"${{{_carrier(number, key)}}}" for key in server.env},
            }
            for number, (name, server) in enumerate(self._servers.items())
        }
        # With its cache, the first round would get the tools of whichever member started last.
        servers[SERVER] |= {"disableToolCache": True, "deferTools": "never"}
        model = [f"--model={self._launch.model}"] if self._launch.model else []
        config = json.dumps({"mcpServers": servers})
        return (*self._launch.argv, f"--additional-mcp-config={config}", f"--allow-tool={SERVER}", *model)

    def options_of_mode(self, mode: str) -> dict[str, str]:
        return {"allow_all": "on"} if mode.endswith("#autopilot") else {}

    def late_report(self, command: str) -> str:
        name, *arguments = command.split()
        if arguments in (["show"], ["status"]) or (name == "/permissions" and not arguments):
            return ""
        return _LATE_REPORTS.get(name, "")

    def usual_model(self) -> str | None:
        return self._env.get("COPILOT_MODEL") or None

    def env(self) -> dict[str, str]:
        return self._env | {
            _carrier(number, key): value
            for number, server in enumerate(self._servers.values())
            for key, value in server.env.items()
        }

    def session_arguments(self) -> dict[str, Any]:
        return super().session_arguments() | {"mcpServers": []}

    def translate(self, method: str, params: Any) -> Any:
        """Tell Copilot's own messages from the model's text, by the event that comes just before each."""
        if method == _EVENT and wire.text(params, "type") == _COMPACTED and not wire.dig(params, "agentId"):
            status = "completed" if wire.dig(params, "data", "success") else "failed"
            error = wire.text(params, "data", "error")
            return params | {
                "update": {"sessionUpdate": "compaction_update", "status": status, "error": error}
            }
        if method == _EVENT and wire.text(params, "type") in _PREFIXES:
            self._announced = params
        update = wire.dig(params, "update")
        if self._announced is None or wire.text(update, "sessionUpdate") != "agent_message_chunk":
            return params
        event, self._announced = self._announced, None
        prefix, message = _PREFIXES[event["type"]], wire.text(event, "data", "message")
        if not wire.block_text(update.get("content")).startswith(f"{prefix}: {message}"):
            return params
        if prefix == "Error" and not wire.dig(event, "agentId"):  # a subagent's error ends no prompt
            update = update | {"content": {"text": message}, "_meta": {_EXTENSION: {"failed": True}}}
        elif wire.text(event, "data", "infoType") in _SHOWN_ELSEWHERE:
            update = {}
        else:
            update = {"sessionUpdate": "notice", "severity": prefix.lower(), "title": message}
        return params | {"update": update}

    def usage_reader(self) -> UsageReader:
        return CopilotUsageReader()


def _carrier(server_number: int, key: str) -> str:
    """Name the variable of Copilot's that carries a server's variable. Two servers may use one key."""
    return f"COSD_MCP_{server_number}_{key}"
