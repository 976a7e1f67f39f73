"""This module finds a folder's repository and branch, and asks `gh` for that branch's pull request."""

import contextlib
import time
from collections.abc import Iterable
from concurrent import futures

import orjson

from cosd.protocol.errors import CosdError
from cosd.protocol.sessions import BranchInfo
from cosd.system.process import programs

from . import repository

FRESH_SECONDS = 120
FIRST_WAIT_SECONDS = 2
"""A scan waits this long for `gh`'s first answer about a branch. Later answers show in the next scan."""

Pull = tuple[int | None, str | None]


class Checkouts:
    def __init__(self) -> None:
        self._pulls: dict[tuple[str, str], Pull] = {}
        self._asked: dict[tuple[str, str], float] = {}
        self._workers = futures.ThreadPoolExecutor(4, "gh")

    def branches(self, folders: Iterable[str], *, with_gh: bool) -> dict[str, BranchInfo]:
        branches = {cwd: found for cwd in set(folders) if cwd and (found := repository.branch_of(cwd))}
        self._drop_unused(set(branches.values()))
        asked = [self._ask(cwd, key) for cwd, key in branches.items() if with_gh and key[1]]
        futures.wait(filter(None, asked), FIRST_WAIT_SECONDS)
        return {
            cwd: BranchInfo(key[0], key[1] or None, *self._pulls.get(key, (None, None)))
            for cwd, key in branches.items()
        }

    def close(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)

    def _drop_unused(self, in_use: set[tuple[str, str]]) -> None:
        """Forget the branches on which no session works any more, once their answers are stale."""
        now = time.monotonic()
        for key, asked_at in list(self._asked.items()):
            if key not in in_use and now - asked_at >= FRESH_SECONDS:
                self._asked.pop(key, None)
                self._pulls.pop(key, None)

    def _ask(self, cwd: str, key: tuple[str, str]) -> futures.Future[None] | None:
        """Refresh a branch's pull request if it is stale. Return a future only for the first request."""
        before = self._asked.get(key)
        now = time.monotonic()
        if before is not None and now - before < FRESH_SECONDS:
            return None
        try:
            asked = self._workers.submit(self._fetch, cwd, key)
        except RuntimeError:  # The pool was closed while a last scan was under way.
            return None
        self._asked[key] = now
        return asked if before is None else None

    def _fetch(self, cwd: str, key: tuple[str, str]) -> None:
        with contextlib.suppress(CosdError, ValueError, LookupError, TypeError, AttributeError):
            pull = orjson.loads(programs.run(["gh", "pr", "view", "--json", "number,state"], 5, cwd=cwd))
            self._pulls[key] = int(pull["number"]), pull["state"].lower()
