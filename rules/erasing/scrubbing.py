"""Replaces the copies of a text in a JSON document, and leaves the document's structure as it is.

A string is told from structure by the name of its field. A field that is not listed here counts as free text,
so a text is also removed from fields that a later release adds.
"""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from cosd.protocol.values import Settings

from .matching import Finder, replaced

FORGOTTEN = "[forgotten]"

_STRUCTURE = frozenset(
    # These identify something.
    "id key code room prefix session native run boot channel agent preset variables subject "
    # These are places on a disk or a network.
    "cwd path folder repository branch base commit transcript inbox tmux address "
    # These take one of a few fixed words.
    "type kind topic outcome status state ending cause hold trust option verb choice turn happening route "
    "model effort mode".split()
)
_FIXED_SETTINGS = frozenset(name for name in Settings.__struct_fields__ if not name.endswith("_command"))
_FREE_KEYS = frozenset({"answers", "buttons", "choices"})
"""The keys of these tables can be free text, such as the labels of buttons."""
_NESTED_JSON = frozenset({"arguments", "template"})
_MESSAGE_OR_ROUND = re.compile(r"[mr][0-9]+")


class CollisionError(Exception):
    """The text is part of a document's structure. The argument says which part, without the text."""


class Scrubber:
    """`count` says how many copies have been replaced so far."""

    def __init__(self, finder: Finder, essential: Finder | None = None, mark: str = FORGOTTEN) -> None:
        """A copy within the structure stays. If `essential` finds it too, `CollisionError` is raised."""
        self._finder = finder
        self._mark = mark
        self._essential = essential
        self.count = 0

    def encoded(self, body: bytes) -> bytes:
        """Scrub a JSON document. It is returned as it is if it holds no copy."""
        if not self._finder.may_be_in(body.decode(errors="replace")):
            return body
        before = self.count
        scrubbed = self.value(msgspec.json.decode(body))
        return msgspec.json.encode(scrubbed) if self.count > before else body

    def value(self, value: Any, field: str = "", *, is_structure: bool = False) -> Any:
        if isinstance(value, dict):
            return {
                self._key(key, field): self.value(item, key, is_structure=_is_structure(key, value))
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.value(item, field, is_structure=is_structure) for item in value]
        if not isinstance(value, str) or not (spans := self._finder.spans(value)):
            return value
        if is_structure or _MESSAGE_OR_ROUND.fullmatch(value):
            self._check_structure(value, f'the field "{field}"')
            return value
        self.count += len(spans)
        scrubbed = replaced(value, spans, lambda _: self._mark)
        if field in _NESTED_JSON and _is_json(value) and not _is_json(scrubbed):
            return "{}"
        return scrubbed

    def _key(self, key: str, field: str) -> str:
        if field in _FREE_KEYS:
            return str(self.value(key))
        self._check_structure(key, "the name of a field")
        return key

    def _check_structure(self, text: str, where: str) -> None:
        if self._essential and self._essential.spans(text):
            raise CollisionError(where)


def _is_structure(field: str, table: dict[str, Any]) -> bool:
    if field == "options":  # A card's options are free text, and any other ask's are fixed words.
        return "code" in table and not table.get("questions")
    if field == "subject":  # These two kinds of ask repeat an error or a title there.
        return not table.get("topic") and table.get("kind") != "link-hint"
    if field == "name":  # This holds for a member and a room. A chat's name may repeat its question.
        return table.keys() == {"id", "name"} or "prefix" in table
    return field in _STRUCTURE or field in _FIXED_SETTINGS


def _is_json(text: str) -> bool:
    try:
        msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def blank(value: Any, fields: frozenset[str], change: Callable[[str], str]) -> Any:
    """Return a JSON value with `change` applied to the texts of these fields, at any depth."""

    def visit(item: Any, field: str) -> Any:
        if isinstance(item, dict):
            return {
                key: visit(each, field if field == "facts" else _field(key, item))
                for key, each in item.items()
            }
        if isinstance(item, list):
            return [visit(each, field) for each in item]
        is_text = isinstance(item, str) and item and not _MESSAGE_OR_ROUND.fullmatch(item)
        return change(item) if field in fields and is_text else item

    return visit(value, "")


def _field(key: str, table: dict[str, Any]) -> str:
    """An attached file's name is one of its sender's words, unlike the name of a member or a room."""
    return "file_name" if key == "name" and "size" in table else key
