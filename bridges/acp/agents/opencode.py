"""The quirks of OpenCode in ACP mode. The agent is described in `protocol/agents/opencode.py`."""

import json
import re

from cosd.bridges.acp.failure_readers import AgentRetry, FailureReader
from cosd.bridges.acp.failures import classify
from cosd.bridges.acp.quirks import AgentQuirks


class OpenCodeFailureReader(FailureReader):
    _STREAM_ERROR = re.compile(
        r'(?>.*?"stream error")(?>.*? small=false ).*?error\.error="AI_APICallError: (.*?)(?<!\\)"'
    )

    def retry_logged(self, line: str) -> AgentRetry | None:
        """The line has no status. Apart from a limit, OpenCode retries only a passing error."""
        found = self._STREAM_ERROR.match(line)
        return AgentRetry(classify(found[1]) or "transient", found[1], certain=False) if found else None


class OpenCodeQuirks(AgentQuirks):
    failures = OpenCodeFailureReader()
    permission_variable = "OPENCODE_PERMISSION"

    def env(self) -> dict[str, str]:
        """A permission's name is a pattern. Under the plain name, this rule would replace the owner's own."""
        permission = json.loads(self._env.get(self.permission_variable) or "{}")
        permission["external_directory*"] = {f"{self._files}/*": "allow"}
        return self._env | {self.permission_variable: json.dumps(permission)}

    def argv(self) -> tuple[str, ...]:
        """When a request fails, OpenCode waits and tries again, and says so only in its log."""
        return (*self._launch.argv, "--print-logs", "--log-level", "ERROR")
