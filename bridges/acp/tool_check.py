"""Tells the owner if an agent has not loaded the room's tools. Agents leave an MCP server out in silence."""

import contextlib

from cosd.bridges.common.driver import BridgeContext
from cosd.protocol.ops.bridges import Remark
from cosd.protocol.orders import RoundOrder
from cosd.protocol.values import RoundResult


class ToolCheck:
    """The check is made once for each launch. Some agents start a server only for their first request."""

    def __init__(self, context: BridgeContext, title: str, advice: str) -> None:
        self._link = context.link
        self._listed = context.member_dir.tools_listed
        self._warning = (
            f"[cosd] {title} has not loaded the room's tools, so it can answer but not delegate. {advice}"
        )
        self._is_due = True
        self._asks_the_model = False
        with contextlib.suppress(OSError):
            self._listed.unlink()

    def before_round(self, order: RoundOrder) -> None:
        self._asks_the_model = not order.command

    def after_round(self, result: RoundResult) -> None:
        if self._is_due and self._asks_the_model and result.outcome == "done":
            self._is_due = False
            if not self._listed.exists():
                self._link.send(Remark(self._warning))
