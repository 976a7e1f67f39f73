"""Reads which changes to files a tool call asks for, from its arguments or from ACP's diff blocks."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_PATH_KEYS = ("file_path", "filePath", "filepath", "fileName", "path")
_CONTENT_KEYS = ("content", "file_text", "newContent")
_REPLACEMENT_KEYS = (("old_string", "new_string"), ("oldString", "newString"), ("old_str", "new_str"))
_EVERYWHERE_KEYS = ("replace_all", "replaceAll", "allow_multiple")
_PATCH_KEYS = ("patchText", "command", "input", "patch")

_PATCH_FILE = re.compile(r"\*\*\* (Add|Update|Delete) File: (.+)")
_HUNK_HEADER = re.compile(r"^@@ -\d.*\n", re.MULTILINE)
_PATCH_MOVE = "*** Move to: "


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


@dataclass
class ProposedEdit:
    """This gives a file a whole new `content`, makes `replacements` in it, or deletes it."""

    path: str
    content: str | None = None
    replacements: list[Replacement] = field(default_factory=list)
    deletes: bool = False
    moved_from: str = ""
    are_hunks: bool = False
    """The replacements are whole lines, and come in the order of the file."""


class RequestedEdits(NamedTuple):
    edits: list[ProposedEdit]
    covered: set[str]
    """The edits hold all that these arguments say."""


def from_arguments(arguments: dict[str, Any]) -> RequestedEdits:
    """Read the arguments of a tool that is known to edit files. Any that are not understood give no edit."""
    for key in _PATCH_KEYS:
        if isinstance(patch := arguments.get(key), str) and (edits := _from_patch(patch)):
            return RequestedEdits(edits, {key})
    path = next((value for key in _PATH_KEYS if isinstance(value := arguments.get(key), str)), "")
    covered = {key for key in _PATH_KEYS if arguments.get(key) == path}
    content_key = next((key for key in _CONTENT_KEYS if isinstance(arguments.get(key), str)), None)
    list_key = "edits" if "edits" in arguments else "changes"
    several = arguments.get(list_key)
    if path and (found := _replacement(arguments)):
        unset = {key for key in _EVERYWHERE_KEYS if arguments.get(key) is False}
        return RequestedEdits([ProposedEdit(path, replacements=[found[0]])], covered | found[1] | unset)
    if path and content_key:
        return RequestedEdits([ProposedEdit(path, arguments[content_key])], covered | {content_key})
    if path and isinstance(several, list) and several:
        read = [found for each in several if isinstance(each, dict) and (found := _replacement(each))]
        if len(read) == len(several):
            pairs = zip(several, read, strict=True)
            is_whole = all(each.keys() <= {*keys, *_EVERYWHERE_KEYS} for each, (_, keys) in pairs)
            edit = ProposedEdit(path, replacements=[replacement for replacement, _ in read])
            return RequestedEdits([edit], covered | ({list_key} if is_whole else set()))
    return RequestedEdits([], set())


def from_blocks(blocks: list[dict[str, Any]]) -> list[ProposedEdit]:
    """Read ACP's diff blocks. A block should hold a whole file, but some programs send one for each hunk."""
    edits: list[ProposedEdit] = []
    for block in blocks:
        path, old, new = (
            value if isinstance(value := block.get(key), str) else None
            for key in ("path", "oldText", "newText")
        )
        if not path or (old is None and new is None):
            continue
        is_hunk = block.get("_meta") == {"kind": "update"}
        if new is None:
            edits.append(ProposedEdit(path, deletes=True))
        elif old is None or not (old or is_hunk):
            edits.append(ProposedEdit(path, new))
        elif edits and edits[-1].path == path and edits[-1].replacements:
            edits[-1].replacements.append(Replacement(old, new))
        else:
            edits.append(ProposedEdit(path, replacements=[Replacement(old, new)], are_hunks=is_hunk))
    return edits


def from_unified_diff(arguments: dict[str, Any]) -> RequestedEdits:
    """Read a request that has only a path and the program's own diff of that one file."""
    path = next((value for key in _PATH_KEYS if isinstance(value := arguments.get(key), str)), "")
    diff = arguments.get("diff")
    hunks = _HUNK_HEADER.split(diff)[1:] if isinstance(diff, str) and path else []
    replacements = []
    for hunk in hunks:
        lines = re.findall(r"([ +-])([^\n]*)(?:\n\\[^\n]*\n?|(\n)|$)", hunk)
        if re.search(r"^[^ +\\\n-]", hunk, re.MULTILINE):  # This is another file's header.
            return RequestedEdits([], set())
        old, new = ("".join(text + end for sign, text, end in lines if sign != other) for other in "+-")
        replacements.append(Replacement(old, new))
    if not replacements:
        return RequestedEdits([], set())
    is_new_file = len(replacements) == 1 and not replacements[0].old
    edit = ProposedEdit(path, replacements=replacements, are_hunks=not is_new_file)
    return RequestedEdits([edit], {"diff", *(key for key in _PATH_KEYS if arguments.get(key) == path)})


def _replacement(arguments: dict[str, Any]) -> tuple[Replacement, set[str]] | None:
    """Return the replacement that some arguments ask for, with the names of its old and its new text."""
    for old, new in _REPLACEMENT_KEYS:
        if isinstance(arguments.get(old), str) and isinstance(arguments.get(new), str):
            everywhere = any(arguments.get(key) not in (None, False, "false") for key in _EVERYWHERE_KEYS)
            return Replacement(arguments[old], arguments[new], everywhere), {old, new}
    return None


def _from_patch(patch: str) -> list[ProposedEdit]:
    """Read a patch in the format of OpenAI's `apply_patch`. One with an unclear line gives no edit."""
    lines = patch.strip().split("\n")
    if (lines[0], lines[-1]) != ("*** Begin Patch", "*** End Patch"):
        return []
    sections: list[tuple[str, str, list[str]]] = []
    for line in lines[1:-1]:
        if header := _PATCH_FILE.fullmatch(line):
            sections.append((header[1], header[2].strip(), []))
        elif not sections or (line.lstrip().startswith("*** ") and line[0].isspace()):
            return []
        else:
            sections[-1][2].append(line)
    edits = [_from_section(*section) for section in sections]
    return [edit for edit in edits if edit] if all(edits) else []


def _from_section(verb: str, path: str, lines: list[str]) -> ProposedEdit | None:
    if verb == "Delete":
        return None if lines else ProposedEdit(path, deletes=True)
    if verb == "Add":
        is_clear = all(line.startswith("+") for line in lines)
        return ProposedEdit(path, "".join(f"{line[1:]}\n" for line in lines)) if is_clear else None
    edit = ProposedEdit(path, are_hunks=True)
    if lines and lines[0].startswith(_PATCH_MOVE):
        edit.path, edit.moved_from = lines.pop(0).removeprefix(_PATCH_MOVE).strip(), path
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):  # The line that this names comes before the hunk, and places it.
            hunks += [[f" {line[3:]}"], []] if line[3:] else [[]]
        elif line[:1] in ("", " ", "+", "-"):
            hunks[-1].append(line)
        elif line != "*** End of File":
            return None
    for hunk in filter(None, hunks):
        old, new = ("".join(f"{line[1:]}\n" for line in hunk if line[:1] != other) for other in "+-")
        edit.replacements.append(Replacement(old, new))
    return edit
