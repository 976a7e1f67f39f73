"""The interface between a member's bridge and the driver of each kind of agent."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from cosd.bridges.work.recorder import WorkRecorder
from cosd.protocol.link import Link
from cosd.protocol.orders import Orders, RoundOrder, SettingsOrder
from cosd.protocol.values import RoundResult
from cosd.system.launchers.member_dir import Assignment, MemberDir

from .children import Children

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BridgeContext:
    """What the bridge gives to its driver."""

    assignment: Assignment
    env: dict[str, str]
    """The agent's whole environment."""
    member_dir: MemberDir
    link: Link
    children: Children
    finish: Callable[[RoundResult], None]
    """Ends the current round. Any thread may call it."""
    give_up: Callable[[str], None]
    """Says why the agent cannot run at all, and ends the bridge. Any thread may call it."""
    work: WorkRecorder

    def give_up_on_bug(self) -> None:
        """Log the exception that is being handled, and end the bridge."""
        log.exception("Bug in the bridge")
        self.give_up(f"Its bridge hit a bug. The details are in {self.member_dir.log}.")


class AgentDriver(ABC):
    """Runs one kind of agent. The bridge calls these methods on its main thread, so they must not block."""

    def __init__(self, context: BridgeContext) -> None:
        self.context = context

    @abstractmethod
    def start(self) -> None:
        """Get ready, then attach the link."""

    @abstractmethod
    def begin(self, order: RoundOrder) -> None:
        """Run a round, then `finish` it exactly once."""

    @abstractmethod
    def cancel(self) -> None:
        """End the current round soon. This may be called more than once."""

    def follow(self, orders: Orders) -> None:  # noqa: B027
        """Take the steers and verdicts for the current round. They may be repeats."""

    def adjust(self, order: SettingsOrder) -> None:  # noqa: B027
        """Take the settings and grants of the latest orders, in a round or not. They may be repeats."""

    def park(self) -> None:  # noqa: B027
        """Free what can be brought back for the next round."""

    def abandon(self) -> None:  # noqa: B027
        """Clean up after the driver has given up and its processes are gone. Only this method may block."""
