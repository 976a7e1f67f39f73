"""The quirks of Mistral Vibe's ACP program. The agent is described in `protocol/agents/vibe.py`."""

import asyncio
import json
from typing import Any

from cosd.bridges.acp import wire
from cosd.bridges.acp.calls import ApprovalReader
from cosd.bridges.acp.conversation.compaction import CompactionSigns
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import TOO_MANY_REQUESTS, FailureKind, classify
from cosd.bridges.acp.quirks import SERVER, AgentQuirks, Request, read_settings
from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.acp.usage.readers import TokenReading, UsageReader, counted, without_cache
from cosd.bridges.acp.work.results import ResultReader, ToolResult
from cosd.bridges.previews.options import CONVERSATION, FOR_GOOD, OptionMeaning
from cosd.protocol.ops.catalogue import TOOLS

_RATE_LIMITED = -31001
_START_SECONDS = 60
_NOTICES = ("The following MCP servers failed to connect:", "MCP OAuth login is required for:")


class VibeFailureReader(FailureReader):
    def kind_of(self, error: RequestError) -> FailureKind | None:
        if error.code == _RATE_LIMITED:
            return classify(str(error), TOO_MANY_REQUESTS)
        return "login" if "credential was rejected" in str(error) else super().kind_of(error)

    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        """The notification has the HTTP status or the name of an exception, and never the vendor's words."""
        if method != "_session/retrying":
            return None
        detail = wire.text(params, "detail")
        if wire.text(params, "category") == "connection":
            detail = f"The connection to the vendor failed ({detail})"
        return AgentRetry(classify(detail) or "transient", detail)


class VibeApprovalReader(ApprovalReader):
    meanings = (
        OptionMeaning("allow_always|allow_session_.*", f"{CONVERSATION}: allow such calls"),
        OptionMeaning("allow_(always_)?permanent.*", f"{FOR_GOOD}, in Vibe's config.toml: allow such calls"),
    )


class VibeCompactionSigns(CompactionSigns):
    def is_in(self, update: Any) -> bool:
        is_compaction = wire.text(update, "_meta", "checkpoint_kind") == "compaction"
        return is_compaction and wire.text(update, "status") == "completed"


class VibeUsageReader(UsageReader):
    answers = "total"
    _last: tuple[Any, Any] | None = None
    _has_repeated = False
    _is_command = False

    def is_uncounted(self, update: Any) -> bool:
        """Vibe loses the tokens of a request that only runs a script, which is how it calls MCP tools.

        It then repeats its last figures. Otherwise it does so only once, as a prompt ends.
        """
        if wire.text(update, "sessionUpdate") == "user_message_chunk":
            self._last, self._has_repeated = None, False
            self._is_command = wire.text(update, "content", "text").startswith("/")
        if (total := wire.number(update, "_meta", "totalTokens")) is None:
            return False
        figures = (wire.number(update, "_meta", "steps"), total)
        had_repeated, self._has_repeated = self._has_repeated, figures == self._last
        self._last = figures
        return had_repeated and not (self._is_command and self._has_repeated)

    def in_notification(self, method: str, params: Any) -> TokenReading | None:
        totals = wire.dig(params, "update", "_meta")
        if wire.number(totals, "promptTokens") is None:
            return None
        tokens = counted(totals, "promptTokens", "completionTokens", "cachedTokens")
        return TokenReading(without_cache(tokens), is_total=True)


class VibeResultReader(ResultReader):
    cut_signs = (r"\A<system>The tool output is large", r"\n\.\.\. \[truncated\]", r'"was_truncated": true')

    def read(self, update: Any) -> ToolResult:
        result = super().read(update)
        result.is_cut |= wire.dig(update, "rawOutput", "was_truncated") is True
        return result


class VibeQuirks(AgentQuirks):
    compaction = VibeCompactionSigns()
    _total_came: asyncio.Event | None = None
    approvals = VibeApprovalReader()
    failures = VibeFailureReader()
    takes_model_option = False
    """Vibe would write a model that is chosen over ACP into the owner's config.toml."""

    def result_reader(self) -> ResultReader:
        return VibeResultReader()

    def env(self) -> dict[str, str]:
        """Vibe merges these into the owner's settings. A server given over ACP gets only 10 s to start."""
        servers = [
            {
                "name": name,
                "transport": "stdio",
                "command": server.argv[:1],
                "args": server.argv[1:],
                "env": server.env,
                "startup_timeout_sec": _START_SECONDS,
            }
            for name, server in self._servers.items()
        ]
        others = json.loads(self._env.get("VIBE_MCP_SERVERS") or "[]")
        servers += [each for each in others if wire.text(each, "name") not in self._servers]
        tools = json.loads(self._env.get("VIBE_TOOLS") or "{}")
        tools |= {f"{SERVER}_{name}": {"permission": "always"} for name in TOOLS}
        untitled = {"VIBE_SESSION_LOGGING__GENERATE_TITLES": "false"}  # It does not count those requests.
        model = {"VIBE_ACTIVE_MODEL": self._launch.model} if self._launch.model else {}
        return (
            untitled
            | self._env
            | model
            | {"VIBE_MCP_SERVERS": json.dumps(servers), "VIBE_TOOLS": json.dumps(tools)}
        )

    def folder_arguments(self, hello: Any) -> dict[str, Any]:
        """Vibe takes additional folders without saying so."""
        return {"additionalDirectories": [self._files]}

    def session_arguments(self) -> dict[str, Any]:
        return super().session_arguments() | {"mcpServers": []}

    def usual_mode(self, initial: str | None) -> str | None:
        """With no setting, Vibe starts in `accept-edits`, which changes files without asking."""
        settings = read_settings(self._settings_folder("VIBE_HOME", ".vibe") / "config.toml")
        chosen = self._env.get("VIBE_DEFAULT_AGENT") or wire.text(settings, "default_agent")
        return "ask" if initial == "accept-edits" and not chosen else None

    def translate(self, method: str, params: Any) -> Any:
        """Vibe sends its warnings about MCP servers as text. Only the model's text has ids with a prefix."""
        update = wire.dig(params, "update")
        if self._total_came and wire.text(update, "sessionUpdate") == "usage_update":
            self._total_came.set()
        said = wire.text(update, "content", "text")
        is_text = wire.text(update, "sessionUpdate") == "agent_message_chunk"
        if (
            is_text
            and said.startswith(_NOTICES)
            and not wire.text(update, "messageId").startswith("assistant-")
        ):
            return params | {"update": {"sessionUpdate": "notice", "severity": "warning", "title": said}}
        return params

    def prompt_text(self, text: str) -> str:
        """Vibe attaches the file that an @ names even after a backslash, but not after an underscore.

        The briefing's sentence that explains the escape is changed in the same way, so it stays true.
        """
        return text.replace("\\@", "\\_@")

    async def ask_for_usage(
        self, request: Request, session: str, *, after_command: bool
    ) -> TokenReading | None:
        """Vibe sends no total after `/compact`. It does when an open session is resumed."""
        if after_command:
            self._total_came = asyncio.Event()
            await request("session/resume", sessionId=session, **self.session_arguments())
            await self._total_came.wait()
        return None

    def usage_reader(self) -> UsageReader:
        return VibeUsageReader()
