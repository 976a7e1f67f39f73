"""This module lists a message's attached files in a terminal."""

from collections.abc import Iterable

from rich.text import Text

from cosd.protocol.attachments import Attachment, size_in_words

from . import plain


def lines(files: Iterable[Attachment]) -> list[Text]:
    """Give each file's name and where it is stored, and say what cosd did to it."""
    shown = []
    for file in files:
        where = (
            "gone: it has expired or was removed"
            if file.gone
            else f"{size_in_words(file.size)} · {file.path}"
        )
        kind = "image" if file.image else "file"
        shown.append(
            Text.assemble((f"  {kind} ", "dim"), plain.line(file.name), (f" · {plain.safe(where)}", "dim"))
        )
        if file.note and not file.gone:
            shown.append(Text(f"    It {plain.line(file.note)}.", "dim"))
    return shown
