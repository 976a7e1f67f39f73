"""The quirks of OpenCode in ACP mode. The agent is described in `protocol/agents/opencode.py`."""

import asyncio
import json
import re
from collections.abc import Callable

from cosd.bridges.acp.calls import ApprovalReader
from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import classify
from cosd.bridges.acp.quirks import AgentQuirks, Decide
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


class OpenCodeQuirks(AgentQuirks):
    approvals = OpenCodeApprovalReader()
    failures = OpenCodeFailureReader()
    mid_round_settings = ()
    server_prefix = "OPENCODE"
    """The variables with its HTTP server's login begin with this, and its default user name is the same."""
    _server: OpenCodeServer | None = None
    permission_variable = "OPENCODE_PERMISSION"

    def env(self) -> dict[str, str]:
        """A permission's name is a pattern. Under the plain name, this rule would replace the owner's own."""
        permission = json.loads(self._env.get(self.permission_variable) or "{}")
        permission["external_directory*"] = {f"{self._files}/*": "allow"}
        return self._env | {self.permission_variable: json.dumps(permission)}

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

    def argv(self) -> tuple[str, ...]:
        """When a request fails, OpenCode waits and tries again, and says so only in its log."""
        return (*self._launch.argv, "--print-logs", "--log-level", "ERROR")
