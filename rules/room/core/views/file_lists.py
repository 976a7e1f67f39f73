"""Tells an agent which files come with a message, and where it can read them."""

from collections.abc import Iterable

from msgspec.structs import replace

from cosd.protocol.attachments import Attachment, size_in_words
from cosd.protocol.orders import Letter
from cosd.rules.quoting import quoted


def render(letter: Letter) -> str:
    """List a letter's files, or return an empty string. The list is quoted, as anyone may name a file."""
    if not letter.files:
        return ""
    heading = f"[cosd] These files come with {letter.id}. They lie outside your project:"
    return f"{heading}\n{quoted(chr(10).join(map(_line, letter.files)))}"


def in_text(letter: Letter) -> Letter:
    """Add the list to the text, for a program that may read nothing but the text."""
    if not letter.files:
        return letter
    return replace(letter, text="\n\n".join(filter(None, [letter.text, render(letter)])))


def for_a_terminal(letters: Iterable[Letter]) -> str:
    """Say how to get the files without the approval that a path outside the project would need."""
    calls = [f'room_read(message="{file.id}")' for letter in letters for file in letter.files]
    if not calls:
        return ""
    return f"[cosd] For an image or a text among the files below, call in their order: {', '.join(calls)}\n"


def _line(file: Attachment) -> str:
    if file.gone:
        return f"{file.name} is gone: it has expired or was removed. Say so if you need it."
    where = f"{file.name} ({size_in_words(file.size)}): {file.path}"
    if file.image and file.note:
        return (
            f"{where} is the original, which you must not open as an image. It {file.note}: {file.image_path}"
        )
    return f"{where} (it {file.note})" if file.note else where
