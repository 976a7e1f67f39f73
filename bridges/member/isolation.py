"""Wraps another driver: it gives the agent an environment that points into the member's worktree."""

import dataclasses
import threading
from collections.abc import Callable

from msgspec.structs import replace

from cosd.bridges.common.driver import AgentDriver, BridgeContext
from cosd.protocol.orders import Orders, RoundOrder, SettingsOrder
from cosd.protocol.values import Worktree
from cosd.system.home import Home
from cosd.system.isolation.isolating import isolate


class IsolationDriver(AgentDriver):
    """This goes inside a `WorktreeDriver`, which starts it on a thread once the worktree is set up.

    The inner driver is made only then, since a driver copies its environment as it is made.
    """

    def __init__(
        self, context: BridgeContext, home: Home, tree: Worktree, make: Callable[[BridgeContext], AgentDriver]
    ) -> None:
        super().__init__(context)
        self._home = home
        self._tree = tree
        self._make = make
        self._lock = threading.Lock()
        self._inner: AgentDriver | None = None
        self._settings: SettingsOrder | None = None
        self._news: tuple[str, ...] = ()

    def start(self) -> None:
        try:
            isolation = isolate(self._home, self._tree, self.context.env)
            inner = self._make(dataclasses.replace(self.context, env=isolation.env))
        except OSError as error:
            self.context.give_up(
                f"Its environment could not be made: {error}. Check the disk of cosd's home."
            )
        except Exception:
            self.context.give_up_on_bug()
        else:
            self._news = tuple(filter(None, ["\n".join([*isolation.caveats, *isolation.for_member])]))
            with self._lock:
                self._inner = inner
                if self._settings:
                    inner.adjust(self._settings)
            inner.start()

    def begin(self, order: RoundOrder) -> None:
        assert self._inner, "No round is ordered before the inner driver has attached the link."
        if not order.command:  # One of the agent's own commands is passed bare.
            order, self._news = replace(order, news=(*order.news, *self._news)), ()
        self._inner.begin(order)

    def cancel(self) -> None:
        if self._inner:
            self._inner.cancel()

    def follow(self, orders: Orders) -> None:
        if self._inner:
            self._inner.follow(orders)

    def adjust(self, order: SettingsOrder) -> None:
        with self._lock:
            self._settings = order
            if self._inner:
                self._inner.adjust(order)

    def park(self) -> None:
        if self._inner:
            self._inner.park()

    def abandon(self) -> None:
        if self._inner:
            self._inner.abandon()
