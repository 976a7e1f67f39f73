"""The quirks of OpenCode in ACP mode. The agent is described in `protocol/agents/opencode.py`."""

import asyncio
import contextlib
import json
import re
from collections.abc import Callable
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader
from cosd.bridges.acp.conversation.compaction import CompactionSigns
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import classify
from cosd.bridges.acp.quirks import AgentQuirks, Decide, Request
from cosd.bridges.acp.usage.readers import TokenReading, UsageReader
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.bridges.acp.work.saved_output import SavedOutput
from cosd.bridges.previews.options import CONVERSATION, OptionMeaning
from cosd.protocol.values import Process

from .opencode_server import OpenCodeServer, find_url


class OpenCodeFailureReader(FailureReader):
    _STREAM_ERROR = re.compile(
        r'(?>.*?"stream error")(?>.*? small=false ).*?error\.error="AI_APICallError: (.*?)(?<!\\)"'
    )

    def retry_logged(self, line: str) -> AgentRetry | None:
        """The line has no status. Apart from a limit, OpenCode retries only a passing error."""
        found = self._STREAM_ERROR.match(line)
        return AgentRetry(classify(found[1]) or "transient", found[1], certain=False) if found else None


def lasting_options(duration: str) -> tuple[OptionMeaning, ...]:
    """Return what `always` grants for each kind of call. A request lacks the pattern that it allows."""
    return (
        OptionMeaning("always", f"{duration}: allow every edit of any file", call_kind="edit"),
        OptionMeaning(
            "always", f"{duration}: allow commands that start with the same words", call_kind="execute"
        ),
        OptionMeaning("always", f"{duration}: allow reading any file, even .env", call_kind="read"),
        OptionMeaning("always", f"{duration}: allow fetching any address", call_kind="fetch"),
        OptionMeaning("always", f"{duration}: allow this tool or folder, with any arguments"),
    )


class OpenCodeApprovalReader(ApprovalReader):
    meanings = lasting_options(CONVERSATION)


class OpenCodeCompactionSigns(CompactionSigns):
    phrases = ("\n## Next Move\n",)
    """It streams the summary as text, and this is a heading of the summary's template."""


class OpenCodeUsageReader(UsageReader):
    answers = "last request"
    counts_interrupted_calls = False


class OpenCodeResultReader(ResultReader):
    def read(self, update: Any) -> ToolResult:
        result = super().read(update)
        facts = wire.dig(update, "rawOutput", "metadata")
        result.is_cut = wire.dig(facts, "truncated") is True
        if result.is_cut and (path := wire.text(facts, "outputPath")).split("/")[-2:-1] == ["tool-output"]:
            result.saved = SavedOutput(path)
        return result


class OpenCodeQuirks(AgentQuirks):
    compaction = OpenCodeCompactionSigns()
    approvals = OpenCodeApprovalReader()
    failures = OpenCodeFailureReader()
    mid_round_settings = ()
    server_prefix = "OPENCODE"
    """The variables with its settings and its HTTP server's login begin with this, and its default user
    name is the same."""
    _server: OpenCodeServer | None = None
    permission_variable = "OPENCODE_PERMISSION"

    def result_reader(self) -> ResultReader:
        return OpenCodeResultReader()

    def env(self) -> dict[str, str]:
        """A permission's name is a pattern. Under the plain name, this rule would replace the owner's own."""
        permission = json.loads(self._env.get(self.permission_variable) or "{}")
        permission["external_directory*"] = {f"{self._files}/*": "allow"}
        return self._env | {self.permission_variable: json.dumps(permission)} | self._without_titles()

    def translate(self, method: str, params: Any) -> Any:
        """It carries out `/compact`, but does not announce it."""
        update = wire.dig(params, "update")
        if wire.text(update, "sessionUpdate") != "available_commands_update":
            return params
        compact = {"name": "compact", "description": "Replace the conversation with a summary"}
        commands = [compact, *wire.objects(update, "availableCommands")]
        return params | {"update": update | {"availableCommands": commands}}

    def usage_reader(self) -> UsageReader:
        return OpenCodeUsageReader(has_side_requests=not self._without_titles())

    async def ask_for_usage(
        self, request: Request, session: str, *, after_command: bool
    ) -> TokenReading | None:
        total = await self._server.tokens_used() if self._server else None
        return TokenReading(total, is_total=True) if total else None

    def _without_titles(self) -> dict[str, str]:
        """Return the variable that stops the requests for a title, which are counted nowhere.

        If the owner's own value of the variable is no plain JSON, it is left as it is.
        """
        variable = f"{self.server_prefix}_CONFIG_CONTENT"
        with contextlib.suppress(ValueError, AttributeError):
            config = json.loads(self._env.get(variable) or "{}")
            config.setdefault("agent", {}).setdefault("title", {}).setdefault("disable", True)
            return {variable: json.dumps(config)} if config["agent"]["title"]["disable"] else {}
        return {}

    async def relay_requests(
        self, processes: Callable[[], list[Process]], session: str, decide: Decide
    ) -> None:
        user = self._env.get(f"{self.server_prefix}_SERVER_USERNAME") or self.server_prefix.lower()
        password = self._env.get(f"{self.server_prefix}_SERVER_PASSWORD")
        url = await asyncio.to_thread(lambda: find_url(processes()))
        self._server = OpenCodeServer(url, self._launch.cwd, (user, password) if password else None, session)
        await self._server.relay_requests(decide)

    async def hidden_stop_reason(self) -> str:
        return "max_tokens" if self._server and await self._server.ran_out_of_tokens() else ""

    def grant_subject(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """For these kinds of call, `lasting_options` tells the owner that every such call is allowed."""
        return call.kind if call.kind in ("edit", "read", "fetch") else ""

    def describe_grant(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        return f"every {call.kind}" if self.grant_subject(call, option) else ""

    def argv(self) -> tuple[str, ...]:
        """When a request fails, OpenCode waits and tries again, and says so only in its log."""
        return (*self._launch.argv, "--print-logs", "--log-level", "ERROR")
