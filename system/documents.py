"""This module reads the TOML and JSON files that people write, in the forms in which editors save them.

Errors are `ShapeError`s whose text completes a sentence such as "FILE cannot be used: ...".
"""

import re
import unicodedata
from pathlib import Path
from typing import Any

from cosd.protocol import limits
from cosd.protocol.shapes import ShapeError

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
"""Only these byte order marks count. UTF-7's mark is plain ASCII, so honouring it would be a guess."""


def to_text(data: bytes) -> str:
    """Decode a user's bytes as their byte order mark says, or as UTF-8 if they have none.

    Raises UnicodeDecodeError for anything else: no encoding is ever guessed.
    """
    import sniffbom  # Like the parsers, it is imported late because most commands read no file.

    return sniffbom.decode(data, among=_ENCODINGS)


def read_text(path: Path) -> str:
    """Return a file's text as `decode` does. Only plain files are read, since a pipe would block."""
    if path.exists() and not path.is_file():
        raise ShapeError("it is not a plain file")
    with path.open("rb") as file:
        return decode(file.read(limits.TEXT_BYTES + 1))


def decode(data: bytes) -> str:
    """Return a document's text with LF line ends. Raises ShapeError if it is too large or is not text."""
    if len(data) > limits.TEXT_BYTES:
        raise ShapeError("it is larger than the limit of 1 MiB")
    try:
        return re.sub(r"\r\n?", "\n", to_text(data))
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(error.encoding, errors="replace")
        line = len(re.findall(r"\r\n?|\n", before)) + 1
        if error.encoding == "utf-8":
            raise ShapeError(f"line {line} is not UTF-8; save the file as UTF-8") from None
        raise ShapeError(
            f"it begins as {error.encoding[:6].upper()}, but is damaged at line {line} ({error.reason}); "
            "mend that line, and save the file again"
        ) from None


def encode_like(text: str, original: bytes) -> bytes:
    """Encode an edited document with the byte order mark, encoding and line ends of the original."""
    import sniffbom

    encoding = "utf-8"
    if mark := sniffbom.detect(original, among=_ENCODINGS):
        encoding = mark.encoding
        text = "\ufeff" + text
    if "\r\n".encode(encoding) in original:
        text = text.replace("\n", "\r\n")
    return text.encode(encoding)


def parse_toml(text: str) -> dict[str, Any]:
    import tomli  # Unlike tomllib before Python 3.15, it reads TOML 1.1, which Codex allows.

    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        last_line = text.rstrip().count("\n") + 1
        complaint = str(error).replace("at end of document", f"at line {last_line}")
        raise ShapeError(f"it is not TOML: {complaint}{_look_alike(text, complaint)}") from None
    except (RecursionError, ValueError):
        raise ShapeError("it is nested too deeply, or has a number that is too long") from None


def _look_alike(text: str, complaint: str) -> str:
    """Name the non-ASCII character at the error, such as a curly quote that was pasted from a page."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not found.isascii():
            return f", where there is a {unicodedata.name(found, 'stray character').lower()}"
    return ""


def parse_json(text: str) -> Any:
    import json

    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ShapeError(
            f"it is not JSON: {error.msg} (at line {error.lineno}, column {error.colno})"
        ) from None
    except (RecursionError, ValueError):
        raise ShapeError("it is nested too deeply, or has a number that is too long") from None


def parse(text: str, suffix: str = "") -> Any:
    """Parse JSON or TOML, whichever the text is.

    A Markdown code fence, which agents often add, is ignored.
    """
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]  # This keeps the line numbers of errors right.
    is_json = text.lstrip().startswith("{") or suffix.lower() == ".json"
    return parse_json(text) if is_json else parse_toml(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ShapeError(f"the key {key[:80]!r} is given twice in one object")
        table[key] = value
    return table
