"""Compares the edits that a tool call asks for with the files on disk, and makes the call's preview.

Everything here reads files or runs git, so a coroutine calls it through `asyncio.to_thread`.
"""

import contextlib
import os
import re
import stat
from collections.abc import Sequence
from typing import Any

from cosd.protocol import limits
from cosd.protocol.errors import CosdError
from cosd.protocol.previews import CallPreview, EditedFile
from cosd.system.git import text_diff

from .edits import ProposedEdit, Replacement, RequestedEdits, from_arguments, from_blocks, from_unified_diff

FILE_BYTES = 16 * limits.MIB
"""A larger file is not read."""
DIFF_BYTES = 200 * limits.KIB
"""The files of one call share this much. Even a diff of empty lines then fits in an ask."""

_LEAST_FILE_DIFF_BYTES = limits.KIB
_EDITING_KINDS = ("edit", "delete", "move")
_LINE_REMOVING_TOOLS = ("Edit", "MultiEdit")
"""When these tools of Claude Code's replace a text with nothing, they remove the line break after it too."""
_OWN_DIFF_KEYS = ("diff", "fileDiff", "filediff", "files", "filepath", "fileName", "originalContent")
"""Under these names, a program adds its own summary of an edit to the model's arguments."""
_LINE_NUMBERS = re.compile(r"^@@ -\d+(,\d+|) \+\d+(,\d+|) @@.*", re.MULTILINE)


def preview_of(
    kind: str,
    arguments: Any,
    cwd: str,
    *,
    tool: str = "",
    blocks: Sequence[dict[str, Any]] = (),
    locations: Sequence[str] = (),
) -> CallPreview:
    """Return a call's preview. `blocks` are its ACP diffs, and `locations` the files that it touches."""
    given = arguments if isinstance(arguments, dict) else {}
    comparison = _Comparison(cwd, removes_lines=tool in _LINE_REMOVING_TOOLS)
    edits, covered = comparison.choose(
        from_arguments(given) if kind in _EDITING_KINDS else RequestedEdits([], set()), from_blocks([*blocks])
    )
    if not edits and kind == "edit":
        edits, covered = from_unified_diff(given)
    if not edits:
        return CallPreview(kind)
    if kind in _EDITING_KINDS:
        texts = {
            block.get(key)
            for block in blocks
            for key in ("path", "oldText", "newText")
            if isinstance(block.get(key), str)
        }
        covered |= {
            key for key, value in given.items() if isinstance(value, str) and value and value in texts
        }
        if covered and any(_is_a_diff(given.get(key)) for key in ("diff", "fileDiff")):
            covered |= given.keys() & _OWN_DIFF_KEYS
    comparison.place(locations, edits)
    try:
        return comparison.preview(kind, edits, covered)
    except (CosdError, OSError) as error:
        return CallPreview(kind, cut=True, notes=(f"cosd could not make a diff. {error}",))


def read_text(path: str) -> str | None:
    """Return a text file's content, or None. A pipe or a device is never opened."""
    with contextlib.suppress(OSError, ValueError):
        facts = os.stat(path)
        if stat.S_ISREG(facts.st_mode) and facts.st_size <= FILE_BYTES:
            with open(path, "rb") as file:
                data = file.read(FILE_BYTES)
            return None if b"\0" in data else data.decode(errors="replace")
    return None


class _Comparison:
    def __init__(self, cwd: str, *, removes_lines: bool) -> None:
        self._cwd = cwd
        self._removes_lines = removes_lines
        self._notes: list[str] = []
        self._lacks_a_file = False
        self._edited: dict[str, str | None] = {}
        """An earlier edit of the same call has given these files a new text, or deleted them."""

    def choose(self, requested: RequestedEdits, stated: list[ProposedEdit]) -> RequestedEdits:
        """Prefer the program's own result for a whole file, since it may match a text loosely."""
        if not requested.edits:
            return RequestedEdits(stated, set())
        if len(requested.edits) == len(stated) == 1 and not requested.edits[0].are_hunks:
            path = self._full(stated[0].path)
            is_whole = [each.old for each in stated[0].replacements] == [read_text(path)]
            if is_whole and path == self._full(requested.edits[0].path):
                return RequestedEdits(stated, requested.covered)
        return requested

    def place(self, locations: Sequence[str], edits: list[ProposedEdit]) -> None:
        """Account for each file that the call touches. Codex lists a moved file just before its new name."""
        by_path = {self._full(path): edit for edit in edits for path in (edit.moved_from, edit.path) if path}
        for location, following in zip(locations, [*locations[1:], ""], strict=False):
            if self._full(location) in by_path:
                continue
            edit = by_path.get(self._full(following))
            if edit and edit.are_hunks and not self._exists(edit.path):
                edit.moved_from = location
            else:
                self._lacks_a_file = True
                self._notes.append(
                    f"It also changes, moves or deletes {self._name(location)}. The agent does not say how."
                )

    def preview(self, kind: str, edits: list[ProposedEdit], covered: set[str]) -> CallPreview:
        limit = max(DIFF_BYTES // len(edits), _LEAST_FILE_DIFF_BYTES)
        files, headers, bodies = zip(*(self._compare(edit, limit) for edit in edits), strict=True)
        signs = [line[:1] for body in bodies for line in body.split("\n")]
        is_cut = "[" in signs
        if is_cut:
            self._notes.append("The diff is too long to show whole. The exact arguments have the rest.")
        return CallPreview(
            kind,
            "".join(header + body for header, body in zip(headers, bodies, strict=True)),
            tuple(dict.fromkeys(files)),
            signs.count("+"),
            signs.count("-"),
            is_cut or self._lacks_a_file,
            tuple(sorted(covered)),
            tuple(dict.fromkeys(self._notes)),
        )

    def _compare(self, edit: ProposedEdit, limit: int) -> tuple[EditedFile, str, str]:
        """Return what happens to a file, with the header and the hunks of its diff."""
        source = edit.moved_from or edit.path
        name = self._name(edit.path)
        existed, old = self._exists(source), self._text(source)
        self._note_link(edit.path)
        content = edit.content
        if not old and [each.old for each in edit.replacements] == [""] and not edit.are_hunks:
            content = edit.replacements[0].new  # This is how an editing tool makes a file.
        action = "edit"
        if edit.deletes or content is not None:
            action = "delete" if edit.deletes else "edit" if existed else "create"
            if existed and old is None:
                action = "delete" if edit.deletes else "overwrite"
                self._notes.append(f"What {name} holds now is not shown, since cosd cannot read it as text.")
            body = text_diff.hunks(old or "", content or "", limit)
        elif old is not None and (content := self._apply(old, edit)) is not None:
            body = text_diff.hunks(old, content, limit)
        else:
            body = self._unplaced(edit, limit)
        header = text_diff.file_header(name, is_new=action == "create", is_deleted=edit.deletes)
        if edit.moved_from:
            action, header = "move", text_diff.file_header(self._name(source), new_path=name)
            if self._exists(edit.path):
                self._notes.append(f"The move replaces {name}, which exists.")
            name = f"{self._name(source)} to {name}"
            self._edited[self._full(source)] = None
        elif action == "edit" and not body:
            self._notes.append(f"This leaves {name} as it is.")
        if edit.deletes or content is not None:
            self._edited[self._full(edit.path)] = content
        return EditedFile(_printable(name), action), _printable(header), body

    def _apply(self, text: str, edit: ProposedEdit) -> str | None:
        """Return the file's new text, or None unless each replacement has exactly one meaning."""
        start = 0
        for old, new, everywhere in edit.replacements:
            if edit.are_hunks and old == new == "":  # A move changes no line.
                continue
            if old not in text and "\r\n" in text:  # The programs match lines whatever their ends are.
                old, new = (re.sub(r"\r?\n", "\r\n", each) for each in (old, new))
            if self._removes_lines and not new and not old.endswith("\n"):
                old = next((old + end for end in ("\n", "\r\n") if old + end in text), old)
            if old and everywhere and old in text:
                text = text.replace(old, new)
                continue
            # A hunk begins at the start of a line.
            within, wanted = (f"\n{text}", f"\n{old}") if edit.are_hunks else (text, old)
            at = within.find(wanted, start)
            if not old or at < 0 or within.find(wanted, at + 1) >= 0:
                return None
            text = text[:at] + new + text[at + len(old) :]
            # A hunk's last line may be the next hunk's first.
            start = text.rfind("\n", 0, max(at + len(new) - 1, 0)) + 1 if edit.are_hunks else 0
        return text

    def _unplaced(self, edit: ProposedEdit, limit: int) -> str:
        """Return hunks without line numbers, for replacements whose place in the file is unclear."""
        name = self._name(edit.path)
        self._notes.append(f"cosd cannot tell where in {name} this applies, so the lines have no numbers.")
        if any(each.everywhere for each in edit.replacements):
            self._notes.append(f"It applies wherever it matches in {name}.")
        share = max(limit // max(len(edit.replacements), 1), _LEAST_FILE_DIFF_BYTES)
        return "".join(hunks_without_numbers(each, share) for each in edit.replacements)

    def _note_link(self, path: str) -> None:
        name = self._name(path)
        with contextlib.suppress(ValueError):
            real = os.path.realpath(self._full(path))
            if real != os.path.normpath(os.path.join(os.path.realpath(self._cwd), name)):
                self._notes.append(_printable(f"{name} leads through a link to {real}."))

    def _text(self, path: str) -> str | None:
        full = self._full(path)
        return self._edited[full] if full in self._edited else read_text(full)

    def _exists(self, path: str) -> bool:
        full = self._full(path)
        return self._edited[full] is not None if full in self._edited else os.path.lexists(full)

    def _full(self, path: str) -> str:
        return os.path.join(self._cwd, os.path.expanduser(path) if path.startswith("~/") else path)

    def _name(self, path: str) -> str:
        """A file in the agent's folder is named from there, and any other by its full path."""
        return _printable(self._full(path).removeprefix(self._cwd.rstrip("/") + "/"))


def _is_a_diff(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(("Index: ", "diff --git ", "--- "))


def hunks_without_numbers(replacement: Replacement, limit: int) -> str:
    old, new, _ = replacement
    if not any(
        text.endswith("\n") for text in (old, new)
    ):  # These are pieces of lines, and not a file's end.
        old, new = (f"{text}\n" if text else "" for text in (old, new))
    if old == new:
        return "".join(f" {line}\n" for line in old.removesuffix("\n").split("\n") if old)
    return _LINE_NUMBERS.sub(r"@@ -?\1 +?\2 @@", text_diff.hunks(old, new, limit))


def _printable(text: str) -> str:
    """Replace lone surrogates, which a path can have and a request cannot carry."""
    return text.encode(errors="replace").decode()
