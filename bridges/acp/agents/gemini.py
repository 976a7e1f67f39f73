"""The quirks of Gemini CLI in ACP mode. The agent is described in `protocol/agents/gemini.py`."""

import contextlib
import dataclasses
import re
from pathlib import Path
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader, CallOrigin
from cosd.bridges.acp.conclusion import AnswerCheck
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import FailureKind, classify, readable
from cosd.bridges.acp.quirks import SERVER, AgentQuirks, read_settings
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.acp.usage.readers import UsageReader
from cosd.bridges.acp.work.results import ResultReader
from cosd.bridges.previews.diffs import read_text
from cosd.bridges.previews.options import CONVERSATION, FOR_GOOD, MODE, OptionMeaning

from .gemini_records import recorded_call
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

_SIMPLE_COMMAND = re.compile(r"([\w./-]+)( [\w./=:@,+-]+)*", re.ASCII)
"""Such a command runs one program. Any other is allowed again only if it is exactly the same."""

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


class GeminiApprovalReader(ApprovalReader):
    _PLAN_TITLE = "Requesting plan approval for: "
    meanings = (
        OptionMeaning("proceed_always", f"{MODE}: edit files without asking", call_kind="edit"),
        OptionMeaning(
            "proceed_always", f"{CONVERSATION}: allow these programs with any arguments", call_kind="execute"
        ),
        OptionMeaning("proceed_always(_tool)?", f"{CONVERSATION}: allow further calls of this tool"),
        OptionMeaning("proceed_always_server", f"{CONVERSATION}: allow every tool of this MCP server"),
        OptionMeaning(
            "proceed_always_and_save", f"{FOR_GOOD}, in .gemini/policies/auto-saved.toml: allow such calls"
        ),
        OptionMeaning(
            "proceed_once", f"{MODE}: leave plan mode, and carry out the plan", call_kind="switch_mode"
        ),
    )

    def complete(self, call: wire.ToolCallUpdate, origin: CallOrigin) -> wire.ToolCallUpdate:
        """A request has no arguments, only a title and a note that may lack some. The record has all."""
        title = call.title
        if server := wire.text(call.meta, "gemini-cli", "mcp", "server_name"):
            title = f"{server}: {wire.text(call.meta, 'gemini-cli', 'mcp', 'tool_name')}"
        elif call.kind == "edit":  # It has the whole file, before and after.
            return call
        elif call.kind == "other" and title.startswith(self._PLAN_TITLE):
            path = title.removeprefix(self._PLAN_TITLE)
            if plan := read_text(path):
                return dataclasses.replace(call, kind="switch_mode", raw_input={"plan": plan, "file": path})
        recorded = recorded_call(origin.env, origin.session_id, call.call_id)
        arguments = wire.dig(recorded, "args")
        if call.raw_input or not (isinstance(arguments, dict) and self._agree(call, arguments)):
            said = [{"content": {"text": call.title}}] if server and not call.raw_input else []
            return dataclasses.replace(call, title=title, content=[*said, *call.content])
        name = "" if server else wire.text(recorded, "name")
        return dataclasses.replace(call, title=title, name=name, raw_input=arguments, content=[])

    def _agree(self, call: wire.ToolCallUpdate, arguments: dict[str, Any]) -> bool:
        """A model may give two calls one id, so the record counts only if it fits the request's title."""
        if "command" in arguments or call.kind == "execute":
            return bool(arguments.get("command") == call.title)
        said = " ".join([call.title, *(wire.block_text(part.get("content")) for part in call.content)])
        return all(value in said for value in arguments.values() if isinstance(value, str))

    def cautions(self, call: wire.ToolCallUpdate) -> tuple[str, ...]:
        if call.raw_input is None and call.kind != "edit":
            return ("Gemini gives only this description, which may lack some of the arguments.",)
        return ()


class GeminiUsageReader(UsageReader):
    answers = "prompt"
    thinking_is_apart = True
    counts_compactions = False

    def is_uncounted(self, update: Any) -> bool:
        """A subagent has the kind `think`. A model also reads each page that is fetched or searched for."""
        is_web_search = wire.text(update, "title").startswith("Searching the web")
        return is_web_search or wire.text(update, "kind") in ("think", "fetch")


class GeminiQuirks(AgentQuirks):
    approvals = GeminiApprovalReader()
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

    def grant_subject(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """A label names a program, an MCP server or a tool. The server tells tools of one name apart."""
        if call.kind == "execute" and option.id == "proceed_always":
            return simple[1] if (simple := _SIMPLE_COMMAND.fullmatch(call.title)) else ""
        is_named = option.id in ("proceed_always_server", "proceed_always_tool")
        return wire.text(call.meta, "gemini-cli", "mcp", "server_name") if is_named else ""

    def describe_grant(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        program = self.grant_subject(call, option) if call.kind == "execute" else ""
        return f"{program}, with any arguments" if program else ""

    def env(self) -> dict[str, str]:
        """Without NO_BROWSER, a Google login that has run out opens a browser.

        With only an API key, Gemini begins a session but refuses to load one. `authenticate` would mend
        that, but it writes the choice into the owner's settings. The override is for this process only.
        """
        override = {} if self._has_chosen_login() else {"GEMINI_CLI_AUTH_OVERRIDE": "gemini-api-key"}
        return override | self._env | {"NO_BROWSER": "true"}

    def usage_reader(self) -> UsageReader:
        """Unless a model is named, a smaller model is asked in every round which model should answer."""
        home = self._env.get("GEMINI_CLI_HOME") or self._env.get("HOME", "/")
        files = (Path(folder, ".gemini/settings.json") for folder in (self._launch.cwd, home))
        named = (wire.text(read_settings(path), "model", "name") for path in files)
        model = self._launch.model or self._env.get("GEMINI_MODEL") or next(filter(None, named), "auto")
        return GeminiUsageReader(has_side_requests=model.startswith("auto"))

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
