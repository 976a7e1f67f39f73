"""Finds the images that a message names by their full paths, as a terminal writes a dragged file.

A terminal may quote the path, escape it with backslashes, or write a file: URL. Other kinds of file are never
attached this way, since a message often names a file that it does not mean to send.
"""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from . import paths

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif")
_PATH = re.compile(
    r"""`[^`]*`  # A path between backticks is only text.
    | (?<![^\s(]) (?:
        '(?P<single>~?/(?:'\\''|[^'\n]|(?!))*+)'
        | "(?P<double>~?/[^"\n]*+)"
        | file://(?:localhost)?(?P<url>/\S++)
        | (?P<bare>~?/(?:\\.|[^ \t\n\\]|(?!))++)  # The name of a macOS screenshot has a bare no-break space.
    )""",
    re.VERBOSE,
)
_PUNCTUATION = ".,;:!?)"


def named_in(text: str) -> list[str]:
    """Return each path that has an image's suffix, once. The file may not exist."""
    return list(dict.fromkeys(filter(_has_image_suffix, _paths(text))))


def as_words(pasted: str) -> str | None:
    """If a paste has only paths, with an image among them, return it in a form that `named_in` reads."""
    text = pasted.strip()
    if text.startswith(("/", "~/")) and _has_image_suffix(text) and os.path.isfile(os.path.expanduser(text)):
        return paths.escaped(text)
    return text if any(map(os.path.isfile, named_in(text))) and not _PATH.sub("", text).strip() else None


def _paths(text: str) -> Iterator[str]:
    for found in _PATH.finditer(text):
        if found["url"]:
            yield unquote(found["url"].rstrip(_PUNCTUATION))
        elif found["bare"]:
            yield os.path.expanduser(re.sub(r"\\(.)", r"\1", found["bare"]).rstrip(_PUNCTUATION))
        elif quoted := found["single"] or found["double"]:
            yield os.path.expanduser(quoted.replace("'\\''", "'"))


def _has_image_suffix(path: str) -> bool:
    return path.lower().endswith(_SUFFIXES)
