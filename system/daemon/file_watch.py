"""This module has the operating system report when the files that a daemon depends on come or go."""

import logging
import os
from collections.abc import Callable, Collection

from watchdog import events
from watchdog.observers import Observer

log = logging.getLogger(__name__)

_COMINGS_AND_GOINGS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
]
"""Writes are left out, so that a commit wakes no thread."""


class FileWatch(events.FileSystemEventHandler):
    def __init__(self, paths: Collection[str], changed: Callable[[], None]) -> None:
        """`changed` is called on a thread of the watcher. A move of a whole folder is not reported."""
        self._names = {os.path.basename(path) for path in paths}
        self._changed = changed
        self._observer = Observer()
        self._observer.start()
        for folder in {os.path.dirname(path) for path in paths}:
            try:
                self._observer.schedule(self, folder, event_filter=_COMINGS_AND_GOINGS)
            except OSError as error:
                log.warning("%s cannot be watched, so a change there is noticed later: %s", folder, error)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if {os.path.basename(os.fsdecode(path)) for path in (event.src_path, event.dest_path)} & self._names:
            self._changed()

    def close(self) -> None:
        self._observer.stop()
