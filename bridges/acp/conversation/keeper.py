"""Keeps track of a member's conversation through every process of its agent."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from cosd.bridges.acp.usage.meter import UsageMeter
from cosd.bridges.acp.usage.readers import UsageReader
from cosd.bridges.acp.usage.totals import NO_TOKENS
from cosd.bridges.common import fields
from cosd.bridges.common.driver import BridgeContext
from cosd.protocol.offers import AgentCommand
from cosd.protocol.ops.bridges import Remark
from cosd.protocol.orders import RoundOrder
from cosd.system.launchers.member_dir import ConversationNotes

from . import commands
from .compaction import CompactionSigns, CompactionWatch


class ConversationKeeper:
    def __init__(
        self,
        context: BridgeContext,
        signs: CompactionSigns,
        usage: UsageReader,
        announced: Callable[[], Sequence[AgentCommand]],
    ) -> None:
        self._folder = context.member_dir
        with contextlib.suppress(OSError):
            self._folder.follow_ui()
        self._link = context.link
        self._signs = signs
        self._announced = announced
        self._notes = self._folder.notes.read() or ConversationNotes()
        self.compaction = CompactionWatch(signs, self._notes.context_peak, self._on_compaction)
        self.meter = UsageMeter(context.link, usage, self._notes.reports_totals, self._save_total)
        self._opened_at = 0.0
        self._has_announced = False
        """The running program has announced its commands."""
        self._announcement = asyncio.Event()

    def apply_resets(self, resets: int) -> bool:
        """Give the conversation up if the owner has reset it since it began, and return whether so."""
        is_reset = resets > self._notes.resets  # The count is lower after a backup has been restored.
        if is_reset:
            self.discard()  # This comes first, so that a crash in between leaves the reset still to be done.
        self._note(resets=resets)
        return is_reset

    def discard(self) -> None:
        """Make the next process of the agent begin a new conversation."""
        self._folder.conversation.clear()

    def on_open(self, session: str) -> None:
        self._opened_at = time.monotonic()
        if session != self._notes.session:
            earlier = self._folder.conversation.read()
            has_history = earlier is not None and earlier.session == session and earlier.briefing is not None
            self._notes = ConversationNotes(
                self._notes.resets,
                session,
                total=None if has_history else NO_TOKENS,
                reports_totals=self._notes.reports_totals,
            )
            self.compaction = CompactionWatch(self._signs, 0, self._on_compaction)
        self.meter.on_open(self._notes.total)

    def on_close(self) -> None:
        self._has_announced = False
        self._note(context_peak=self.compaction.peak)

    def on_notification(self, method: str, params: Any, *, is_live: bool) -> None:
        """A notification is not live while a session opens, when a program may replay its history."""
        update = fields.dig(params, "update")
        if fields.text(update, "sessionUpdate") == "available_commands_update":
            self._has_announced = True
            self._announcement.set()
        elif is_live:
            self.compaction.on_update(update)
            self.meter.on_notification(method, params)

    def take_compaction(self) -> bool:
        """Return whether the conversation has been compacted since this was last called."""
        compacted = self._notes.compacted
        self._note(compacted=False)
        return compacted

    async def command_in(self, order: RoundOrder) -> commands.OwnCommand | None:
        """Return the command that a round is for. A program that has just started may yet announce it."""
        if not order.command:
            return None
        self.compaction.failure = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._opened_at + commands.ANNOUNCEMENT_SECONDS - time.monotonic()):
                while not (self._has_announced and commands.command_in(order, self._announced())):
                    self._announcement.clear()
                    await self._announcement.wait()
        command = commands.command_in(order, self._announced())
        if command is None:
            self._link.send(Remark(commands.describe_miss(order, self._announced())))
        elif command.compacts:
            self.compaction.note_compaction()
        elif command.forgets:
            self._note(compacted=True)
        return command

    def _on_compaction(self) -> None:
        self._note(compacted=True, context_peak=0)
        self.meter.on_compaction()

    def _save_total(self) -> None:
        total = self._notes.total if self.meter.lacks_total else self.meter.total
        self._note(total=total, reports_totals=self.meter.reports_totals)

    def _note(self, **changes: Any) -> None:
        if (notes := replace(self._notes, **changes)) != self._notes:
            self._notes = notes
            with contextlib.suppress(OSError):
                self._folder.notes.write(notes)
