"""The quirks of Gemini CLI in ACP mode. The agent is described in `protocol/agents/gemini.py`."""

import contextlib
import re
from pathlib import Path
from typing import Any

from acp import RequestError

from cosd.bridges.acp import wire
from cosd.bridges.acp.conclusion import AnswerCheck
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import FailureKind, classify, readable
from cosd.bridges.acp.quirks import SERVER, AgentQuirks
from cosd.bridges.acp.work.results import ResultReader

from .gemini_results import GeminiResultReader

_LOGIN_VARIABLES = (
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_GENAI_USE_GCA",
    "GOOGLE_GENAI_USE_VERTEXAI",
    "GEMINI_CLI_USE_COMPUTE_ADC",
    "CLOUD_SHELL",
)
"""Each of these selects another way to log in than the API key."""

_MODE_UPDATE = re.compile(r"\[MODE_UPDATE\] (default|autoEdit|yolo|plan)")

_BAD_ANSWERS = {
    "SAFETY_BLOCKED": "was blocked by the safety settings",
    "RECITATION_BLOCKED": "was blocked as a recitation of other material",
    "OTHER_BLOCKED": "was blocked",
    "MAX_TOKENS_EXCEEDED": "reached the limit of tokens before it had any text",
    "THINKING_ONLY_RESPONSE": "had only thoughts",
    "NO_RESPONSE_TEXT": "was empty",
    "NO_FINISH_REASON": "broke off",
    "MALFORMED_FUNCTION_CALL": "ended in a malformed tool call",
    "UNEXPECTED_TOOL_CALL": "ended in a tool call that was not offered",
}
"""Gemini asks the model again after such an answer, and names the cause only in its notice of the retry."""


class GeminiAnswerCheck(AnswerCheck):
    """When its retries of a bad answer are used up, Gemini ends the prompt with `end_turn`."""

    def __init__(self) -> None:
        super().__init__()
        self._cause = ""
        """Why the latest request was repeated."""
        self._restarted = False
        self._has_text = False
        self._finished = False
        """The model's stream has reached its end, at which Gemini reports its usage."""
        self._reports_usage = False

    def on_retry(self, reason: str) -> None:
        self._cause = reason

    def on_update(self, update: Any) -> None:
        super().on_update(update)
        kind = wire.text(update, "sessionUpdate")
        if kind == "agent_thought_chunk" and wire.dig(update, "_meta", "retry") is True:
            self._restarted = True
            self._has_text = self._finished = False
        elif kind == "agent_message_chunk":
            self._has_text |= bool(wire.text(update, "content", "text").strip())
            self._finished = False
        elif kind == "usage_update":
            self._finished = self._reports_usage = True
        elif kind in ("tool_call", "tool_call_update"):
            self._cause = ""
            self._restarted = self._has_text = False

    def why_unfinished(self, stop: str, *, empty: bool) -> str | None:
        if stop != "end_turn" or not (cause := self._bad_answer()):
            return super().why_unfinished(stop, empty=empty)
        return f"Gemini CLI gave up, because the model's answer {cause}; any output is partial."

    def _bad_answer(self) -> str | None:
        named = f"{_BAD_ANSWERS[self._cause]} ({self._cause})" if self._cause in _BAD_ANSWERS else None
        if not self._has_text:
            return named or ("broke off" if self._restarted else None)
        # A gateway may report no usage at all, so its absence alone proves nothing.
        if not self._finished and (self._reports_usage or self._cause == "NO_FINISH_REASON"):
            return "broke off"
        return None


class GeminiFailureReader(FailureReader):
    answer_check = GeminiAnswerCheck

    _RETRY = re.compile(r"\[Retry \d+/\d+\] (.*)\. Retrying in \d+s\.\.\.", re.DOTALL)
    """The notice of a retry comes as a thought. The model's own thoughts start with a subject in bold."""

    def kind_of(self, error: RequestError) -> FailureKind | None:
        """The code is the HTTP status, but 500 is also the code of any error that has no status."""
        if error.code == 500:
            return super().kind_of(RequestError(0, str(error), error.data))
        return super().kind_of(error)

    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        update = wire.dig(params, "update")
        if wire.text(update, "sessionUpdate") != "agent_thought_chunk":
            return None
        found = self._RETRY.fullmatch(wire.text(update, "content", "text"))
        if found is None:
            return None
        kind = None if found[1] in _BAD_ANSWERS else classify(found[1]) or "transient"
        return AgentRetry(kind, readable(found[1]), interruptible=kind != "limit")

    def asks_for_login(self, line: str) -> bool:
        return "visit the following URL to authorize" in line


class GeminiQuirks(AgentQuirks):
    failures = GeminiFailureReader()
    missing_tools_advice = (
        "It starts no MCP server in a folder that it does not trust. Run `gemini` there once and trust the "
        "folder, then restart this member with `cos update NAME --env`."
    )

    def result_reader(self) -> ResultReader:
        home = self._env.get("GEMINI_CLI_HOME") or self._env.get("HOME", "/")
        return GeminiResultReader(Path(home, ".gemini"))

    def argv(self) -> tuple[str, ...]:
        return (*self._launch.argv, f"--include-directories={self._files}")

    def mode_in_text(self, update: Any) -> str:
        is_text = wire.text(update, "sessionUpdate") == "agent_message_chunk"
        found = _MODE_UPDATE.fullmatch(wire.text(update, "content", "text")) if is_text else None
        return found[1] if found else ""

    def switches_mode(self, call: wire.ToolCallUpdate) -> bool:
        """A call's id begins with the name of its tool."""
        return call.call_id.startswith(("enter_plan_mode__", "exit_plan_mode__"))

    def is_kept_otherwise(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> bool:
        return option.id == "proceed_always_and_save"

    def grant_subject(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """These two labels name an MCP server or a tool. The server tells tools of one name apart."""
        is_named = option.id in ("proceed_always_server", "proceed_always_tool")
        return wire.text(call.meta, "gemini-cli", "mcp", "server_name") if is_named else ""

    def env(self) -> dict[str, str]:
        """Without NO_BROWSER, a Google login that has run out opens a browser.

        With only an API key, Gemini begins a session but refuses to load one. `authenticate` would mend
        that, but it writes the choice into the owner's settings. The override is for this process only.
        """
        override = {} if self._has_chosen_login() else {"GEMINI_CLI_AUTH_OVERRIDE": "gemini-api-key"}
        return override | self._env | {"NO_BROWSER": "true"}

    def _has_chosen_login(self) -> bool:
        """The settings may have comments, so they are searched and not parsed."""
        if any(self._env.get(name) for name in _LOGIN_VARIABLES):
            return True
        home = self._env.get("GEMINI_CLI_HOME") or self._env.get("HOME", "/")
        with contextlib.suppress(OSError):
            return b'"selectedType"' in Path(home, ".gemini/settings.json").read_bytes()
        return False

    def is_room_tool(self, call: wire.ToolCallUpdate) -> bool:
        return bool(wire.dig(call.meta, "gemini-cli", "mcp", "server_name") == SERVER)
