"""The REPL's next message takes the files given to `/file`, and the images whose paths are in its text."""

import os
from collections.abc import Sequence

from cosd.frontends.display import plain
from cosd.protocol import transfers
from cosd.protocol.attachments import Upload, check_count, size_in_words
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import Say
from cosd.protocol.views import Receipt

from . import dragged_images


class PendingFiles:
    def __init__(self) -> None:
        self._uploads: list[Upload] = []
        self._dragged: dict[str, Upload] = {}
        """These images were copied as their paths were pasted. Each goes only if its path is still there."""

    def label(self, text: str) -> str:
        """Return what the prompt shows after the room's name, while this message is being typed."""
        count = len(self._uploads) + len(self._images(text))
        return f" +{plain.count(count, 'file')}" if count else ""

    def copy_dragged(self, client: Client, pasted: str) -> str:
        """Copy the images now, since a screenshot's temporary file may be gone before the message is sent."""
        paths = list(filter(os.path.isfile, dragged_images.named_in(pasted)))
        check_count(len(paths))
        added = {path: transfers.upload(client, [path], None)[0] for path in paths}
        self._dragged |= added
        return _described(list(added.values()))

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
        return _described(added)

    def send(self, client: Client, text: str, *, with_images: bool) -> Receipt:
        """Send a message with the files. If the message is refused, the files wait for the next one."""
        uploads = [*self._uploads, *(self._upload_images(client, text) if with_images else ())]
        receipt = client.call(Say(text, files=tuple(each.key for each in uploads)))
        self._uploads, self._dragged = [], {}
        return receipt

    def _images(self, text: str) -> list[str]:
        return [
            path for path in dragged_images.named_in(text) if path in self._dragged or os.path.isfile(path)
        ]

    def _upload_images(self, client: Client, text: str) -> list[Upload]:
        paths = self._images(text)
        try:
            check_count(len(self._uploads) + len(paths))
            return [self._dragged.get(path) or transfers.upload(client, [path], None)[0] for path in paths]
        except CosdError as refusal:
            advice = "To send an image's path as text only, put it between backticks."
            raise CosdError(refusal.code, f"{refusal.message} {advice}") from None


def _described(uploads: Sequence[Upload]) -> str:
    return "\n".join(
        plain.line(
            f"{file.name} ({size_in_words(file.size)}) goes with your next message."
            + (f" It {file.note}." if file.note else "")
        )
        for file in (each.file for each in uploads)
    )
