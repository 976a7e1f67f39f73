"""This module makes what a tool wrote readable and harmless. It needs no Rich, so the console uses it too."""

import contextlib
import json
import re
from pathlib import PurePath

from cosd.protocol import limits, work
from cosd.protocol.tool_arguments import describe_arguments
from cosd.protocol.work import WorkItem
from cosd.rules.names import ESCAPE_SEQUENCE, TO_LINE_START, exact, printable

from . import plain

GIST_CHARS = 160
SAFE_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
"""An image of another type, such as SVG, may hold a script."""

_MAIN_ARGUMENTS = (
    "command",
    "cmd",
    "pattern",
    "query",
    "url",
    "file_path",
    "filePath",
    "path",
    "description",
    "plan",
)
_SHOWN_ELSEWHERE = {"call", "todos"}
"""The bridge puts the title into `call` if there are no arguments, and a to-do list has its own item."""
_OVERSTRIKE = re.compile(r"[^\n\x08]\x08")
_CUT_MARK = re.compile(re.escape(work.cut_mark(0)).replace("0", "[0-9,]+"))

_SIGNS_OF_FAILURE = (
    r"Traceback \(most recent call last\):",
    r"[\w.]{0,80}(?:Error|Exception)(?: \[\w+\])?: ",  # Python, JavaScript and Java
    r"(?:--- )?FAIL(?:ED|URE)?\b",  # pytest, unittest, Go and Jest
    r"(?:=+ |Tests: +| +Tests +)?[1-9]\d* (?:failed|errors? in)\b| +[1-9]\d* failing\b|[#ℹ] fail [1-9]",
    r"error(?:\[\w+\])?: |fatal: |panic: |npm (?:ERR!|error) |make(?:\[\d+\])?: \*\*\* ",
    r"Command exited with code: [1-9]",
)
_SIGN_OF_FAILURE = re.compile(f"^(?:{'|'.join(_SIGNS_OF_FAILURE)})", re.MULTILINE)
_JUDGED_LINES = 25


def readable(output: str) -> str:
    """Return the text that a terminal would be left showing, with no colours.

    A progress bar keeps its last state. Any other control character is spelled out.
    """
    text = _OVERSTRIKE.sub("", ESCAPE_SEQUENCE.sub("", TO_LINE_START.sub("\r", output)))
    if "\r" in text:
        text = "\n".join(map(_last_state, text.split("\n")))
    return printable(text)


def _last_state(line: str) -> str:
    return next((state for state in reversed(line.split("\r")) if state.strip()), "")


def ending(item: WorkItem) -> str:
    """Return as much of the end of an item's text as its preview has, made readable."""
    end = item.preview if item.is_preview_whole else _CUT_MARK.split(item.preview)[-1]
    return readable(end).rstrip().lstrip("\n")


def looks_failed(item: WorkItem) -> bool:
    """Guess from its last lines whether a call has failed, if the agent gave no exit status.

    Gemini CLI, for one, reports every command as completed.
    """
    if (item.kind, item.status, item.exit_status) != (work.OUTPUT, work.COMPLETED, None):
        return False
    return bool(_SIGN_OF_FAILURE.search("\n".join(ending(item).split("\n")[-_JUDGED_LINES:])))


def start(item: WorkItem) -> str:
    """Return the first words of an item's text, on one line."""
    words = plain.line(readable(item.preview[: 2 * GIST_CHARS]))
    return words if len(words) <= GIST_CHARS else f"{words[:GIST_CHARS]}…"


def last_line(item: WorkItem) -> str:
    return plain.line(ending(item).rpartition("\n")[2][-GIST_CHARS:])


def title_of(title: str, arguments_json: str) -> str:
    """Return a call's title on one line, with its main argument if the title lacks that."""
    gist = arguments_json
    with contextlib.suppress(ValueError, RecursionError):  # Long arguments were cut, and are no JSON.
        arguments = json.loads(arguments_json)
        if isinstance(arguments, dict):
            main = (value for name in _MAIN_ARGUMENTS if isinstance(value := arguments.get(name), str))
            gist = next(main, "" if not arguments or arguments.keys() & _SHOWN_ELSEWHERE else gist)
    is_path = gist.startswith("/") and " " not in gist
    if (PurePath(gist).name if is_path else gist[:GIST_CHARS].strip()) in title:
        return plain.line(exact(title))
    gist = short_path(gist) if is_path else gist
    return plain.line(exact(f"{title}: {gist[:GIST_CHARS]}{'…' if gist[GIST_CHARS:] else ''}"))


def short_path(path: str) -> str:
    """Keep the end of a long path, since a line that is too long loses its end."""
    parts = PurePath(path).parts
    return path if len(path) <= 40 or len(parts) <= 3 else f"…/{'/'.join(parts[-2:])}"


def arguments(title: str, arguments_json: str) -> str:
    """Return a call's arguments, one below the other. A call that had none has its title in their place."""
    if arguments_json in ("", json.dumps({"call": title}, ensure_ascii=False)):
        return ""
    return exact("\n".join(each.removeprefix("  ") for each in describe_arguments(arguments_json)))


def amount(item: WorkItem) -> str:
    """Say how much content there is, as in `340 lines, 21 KiB`, and whether it was cut or is gone."""
    if item.gone:
        return f"not kept: {work.WHY_GONE.get(item.gone, plain.line(item.gone))}"
    total = item.size + item.omitted
    if not work.is_text(item.media_type):
        return size(total) if not item.omitted else f"{size(total)}, not received yet"
    if not total:
        return "no output"
    facts = [f"{item.lines:,} line{'' if item.lines == 1 else 's'}"]
    if total >= 10 * limits.KIB:
        facts.append(size(total))
    if item.omitted and total > limits.WORK_ITEM_BYTES:  # A smaller item is still on its way.
        facts.append("cut in the middle")
    if item.is_cut_by_agent:
        facts.append("cut by the agent")
    return ", ".join(facts)


def size(count: int) -> str:
    if count >= limits.MIB:
        return f"{count / limits.MIB:,.1f} MiB"
    return f"{round(count / limits.KIB)} KiB" if count >= limits.KIB else plain.count(count, "byte")
