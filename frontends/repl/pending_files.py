"""`/file` attaches files to the next message that is typed in the REPL."""

import os
from collections.abc import Sequence

from cosd.frontends.display import plain
from cosd.protocol import transfers
from cosd.protocol.attachments import Upload, check_count, size_in_words
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import Say
from cosd.protocol.views import Receipt


class PendingFiles:
    def __init__(self) -> None:
        self._uploads: list[Upload] = []

    @property
    def label(self) -> str:
        """Return what the prompt shows after the room's name."""
        return f" +{plain.count(len(self._uploads), 'file')}" if self._uploads else ""

    def add(self, client: Client, paths: Sequence[str]) -> str:
        """Copy the files now, and say what was attached. With no paths, drop the files that wait."""
        if not paths and not self._uploads:
            raise CosdError(Code.USAGE, "Give a path, as in /file shot.png. Tab completes it.")
        if not paths:
            self._uploads = []
            return "The next message has no files."
        check_count(len(self._uploads) + len(paths))
        added = transfers.upload(client, [os.path.expanduser(path) for path in paths], None)
        self._uploads += added
        return "\n".join(
            plain.line(
                f"{file.name} ({size_in_words(file.size)}) goes with your next message."
                + (f" It {file.note}." if file.note else "")
            )
            for file in (each.file for each in added)
        )

    def send(self, client: Client, text: str) -> Receipt:
        """Send a message with the files. If the message is refused, the files wait for the next one."""
        receipt = client.call(Say(text, files=tuple(each.key for each in self._uploads)))
        self._uploads = []
        return receipt
