"""The quirks of Kilo, which is a fork of OpenCode. The agent is described in `protocol/agents/kilo.py`."""

import json

from cosd.bridges.acp.quirks import SERVER
from cosd.bridges.acp.usage.readers import UsageReader
from cosd.bridges.previews.options import FOR_GOOD

from .opencode import OpenCodeApprovalReader, OpenCodeQuirks, OpenCodeUsageReader, lasting_options


class KiloApprovalReader(OpenCodeApprovalReader):
    meanings = lasting_options(f"{FOR_GOOD}, in Kilo's settings for all projects")


class KiloUsageReader(OpenCodeUsageReader):
    counts_compactions = False


class KiloQuirks(OpenCodeQuirks):
    approvals = KiloApprovalReader()
    permission_variable = "KILO_PERMISSION"
    server_prefix = "KILO"

    def usage_reader(self) -> UsageReader:
        return KiloUsageReader(has_side_requests=not self._without_titles())

    def env(self) -> dict[str, str]:
        """`question` and `suggest` wait for ever for an answer from Kilo's own terminal UI."""
        env = super().env()
        permission = json.loads(env.get("KILO_PERMISSION") or "{}")
        permission |= {"question": "deny", "suggest": "deny", f"{SERVER}_*": "allow"}
        return env | {"KILO_PERMISSION": json.dumps(permission)}
