"""Wraps another driver: it makes the worktree before the agent starts, and updates it between rounds."""

import contextlib
import logging
import os
import threading

from cosd.bridges.common.driver import AgentDriver
from cosd.bridges.common.shell import run_shell
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.orders import Orders, RoundOrder, SettingsOrder
from cosd.protocol.values import BranchSummary, RoundResult, Worktree
from cosd.system.git import changes, ignored_files
from cosd.system.git.upkeep import removal
from cosd.system.git.worktrees import Checkout, folder_is_gone
from cosd.system.home import Home
from cosd.system.isolation.isolating import isolate

log = logging.getLogger(__name__)

SUMMARY_SECONDS = 10
"""The longest that a round's result waits for git to say what the worktree holds."""


class WorktreeDriver(AgentDriver):
    def __init__(self, inner: AgentDriver, home: Home, tree: Worktree) -> None:
        super().__init__(inner.context)
        self._inner = inner
        self._home = home
        self._tree = tree
        self._checkout = Checkout(tree, inner.context.env)
        self._is_unused = False
        self._lock = threading.Lock()
        self._updating = False
        """A round has begun, but waits for its worktree, so the inner driver does not know of it yet."""
        self._cancelled = False
        self._orders: Orders | None = None

    def start(self) -> None:
        threading.Thread(target=self._start, daemon=True).start()

    def begin(self, order: RoundOrder) -> None:
        self._is_unused = False
        with self._lock:
            self._updating = True
            self._cancelled = False
            self._orders = None
        threading.Thread(target=self._begin, args=[order], daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            if not self._updating:
                self._inner.cancel()

    def follow(self, orders: Orders) -> None:
        with self._lock:
            self._orders = orders
            if not self._updating:
                self._inner.follow(orders)

    def adjust(self, order: SettingsOrder) -> None:
        self._inner.adjust(order)

    def park(self) -> None:
        self._inner.park()

    def abandon(self) -> None:
        """An invitation that never worked leaves nothing behind."""
        if self._is_unused:
            with contextlib.suppress(CosdError, OSError):
                removal.discard(self._checkout)

    def summary(self) -> BranchSummary | None:
        """Summarize the branch, or return None if git fails or is slow. This blocks, so it needs a thread."""
        try:
            return Checkout(self._tree, self.context.env, seconds=SUMMARY_SECONDS).summary()
        except (CosdError, OSError) as error:
            log.warning("The round's result will not name its changes: %s", error)
            return None

    def _begin(self, order: RoundOrder) -> None:
        try:
            self._tree = order.briefing.worktree or self._tree
            if not self._checkout.exists:
                # The agent's process is in the deleted folder, so only a new launch mends this.
                self.context.give_up(folder_is_gone(self._tree))
                self.context.finish(RoundResult(order.id, "cancelled"))
                return
            problem = self._update()
            with self._lock:
                self._updating = False
                if self._cancelled:
                    self.context.finish(RoundResult(order.id, "cancelled"))
                    return
                if problem:
                    self.context.finish(RoundResult(order.id, "failed", error=problem))
                    return
                self._inner.begin(order)
                if self._orders:
                    self._inner.follow(self._orders)
        except Exception:
            self.context.give_up_on_bug()

    def _update(self) -> str:
        """Put the worktree on the round's branch, and up to date. Return why the round cannot run, or ""."""

        def stop_if_cancelled() -> None:
            if self._cancelled:
                raise CosdError(Code.FAILED, "The round was cancelled.")

        checkout = Checkout(self._tree, self.context.env, check=stop_if_cancelled)
        try:
            checkout.enter()
        except (CosdError, OSError) as error:
            return f"Its worktree cannot change to the branch {self._tree.branch}. {error}"
        try:
            checkout.catch_up()
            self._make_own_folder()
        except (CosdError, OSError) as error:
            log.warning("The worktree stays behind its base: %s", error)
        return ""

    def _start(self) -> None:
        try:
            self._is_unused = self._checkout.is_new
            self._checkout.make()
            ready = self._checkout.ready
            if not ready.exists():
                self._set_up()
                ready.touch()
            self._make_own_folder()
        except (CosdError, OSError) as error:
            self.context.give_up(f"Its worktree cannot be used. {error}")
        else:
            self._inner.start()

    def _make_own_folder(self) -> None:
        """The member may work in a subfolder, in which its branch has no file."""
        os.makedirs(self.context.assignment.launch.cwd, exist_ok=True)

    def _set_up(self) -> None:
        tree = self._tree
        env = self.context.env
        try:
            self._checkout.fill_submodules()
        except CosdError as error:  # The set-up command may still get them from their origin.
            log.warning("The submodules stay empty: %s", error)
        ignored_files.copy_in(
            tree.repository, tree.path, tree.files, env, origin=tree.origin, overwrite=False
        )
        if not tree.setup:
            return
        isolated = isolate(self._home, tree, env, tree.setup).env
        with changes.noting_setup(self._checkout.git):
            ran = run_shell(self.context.children, tree.setup, tree.path, isolated, tree.setup_minutes)
        if not ran.passed:
            raise CosdError(Code.FAILED, f"The set-up command, `{tree.setup}`, failed:\n{ran.output}")
