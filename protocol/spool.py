"""What hooks leave on disk while no daemon answers, so that their sessions are known when one does."""

import contextlib
import os
import time

FILE_BYTES = 4 * 1024 * 1024
KEPT_SECONDS = 3 * 86_400
UNANSWERED_SECONDS = 15
"""How long hooks spare themselves the wait, once the daemon has let one of them time out."""


class Spool:
    """A file of JSON lines for each session."""

    def __init__(self, home: str) -> None:
        self.folder = os.path.join(home, "spool")
        self._unanswered = os.path.join(self.folder, "unanswered")

    def add(self, session: str, line: bytes) -> None:
        """A full file begins again: the latest signals say how the session stands."""
        os.makedirs(self.folder, mode=0o700, exist_ok=True)
        with open(self._path(session), "ab", buffering=0) as file:
            if file.tell() > FILE_BYTES:
                file.truncate(0)
            elif not file.tell():
                self._drop_old()
            file.write(line + b"\n")

    def has(self, session: str | None) -> bool:
        """Of this session, or of any."""
        return any((".jsonl" if session is None else _stem(session)) in name for name in self._names())

    def take(self) -> list[str]:
        """The files to read, oldest first. Each is set aside, and comes again until it is removed."""
        for name in self._names():
            path = os.path.join(self.folder, name)
            with contextlib.suppress(OSError):
                if path == self._unanswered:
                    os.unlink(path)
                elif name.endswith(".jsonl"):
                    os.rename(path, f"{path}.{time.time_ns()}.taken")
        return [os.path.join(self.folder, name) for name in sorted(self._names()) if name.endswith(".taken")]

    def note_unanswered(self) -> None:
        os.makedirs(self.folder, mode=0o700, exist_ok=True)
        open(self._unanswered, "wb").close()

    def was_unanswered(self) -> bool:
        try:
            return abs(time.time() - os.stat(self._unanswered).st_mtime) < UNANSWERED_SECONDS
        except OSError:
            return False

    def _path(self, session: str) -> str:
        return os.path.join(self.folder, _stem(session))

    def _names(self) -> list[str]:
        try:
            return os.listdir(self.folder)
        except OSError:
            return []

    def _drop_old(self) -> None:
        for entry in os.scandir(self.folder):
            with contextlib.suppress(OSError):
                if time.time() - entry.stat().st_mtime > KEPT_SECONDS:
                    os.unlink(entry.path)


def _stem(session: str) -> str:
    return f"{session.encode(errors='replace')[:80].hex()}.jsonl"
