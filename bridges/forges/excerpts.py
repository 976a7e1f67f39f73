"""This module cuts a check's log and a comment's hunk down to what an author needs."""

import re

NO_LOG = "[The log could not be fetched.]"
LOG_CHARACTERS = 6000
LOG_BYTES = 2**19
"""This much of a log's end is searched for its last error."""

_DESCRIPTION_CHARACTERS = 2000
_CODE_LINES = 8
_MOST_CODE_LINES = 40
_CODE_LINE_CHARACTERS = 400
_CUT = "[The start is left out.]\n"
_TERMINAL_CODES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()].|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]"
)
_TIMESTAMP = re.compile(r"^\d{4}-\d\d-\d\dT[\d:.]+Z ", re.MULTILINE)


def check_report(description: str, log: str = "") -> str:
    """Return a failed check's description and the end of its log, in at most `LOG_CHARACTERS`."""
    description = _plain(description)
    room = _DESCRIPTION_CHARACTERS if log else LOG_CHARACTERS
    if len(description) > room:
        description = description[: room - 1] + "…"
    log = _TIMESTAMP.sub("", _plain(log))
    # After the step that failed, GitHub Actions logs its clean-up, which would crowd the failure out.
    before, error, after = log.rpartition("##[error]")
    if error:
        log = before + error + after.partition("\nPost job cleanup.")[0]
    room = LOG_CHARACTERS - len(description) - 2
    if log and len(log) > room:
        log = _CUT + log[len(_CUT) - room :]
    return "\n\n".join(filter(None, [description, log]))


def end_of_hunk(hunk: str, lines_meant: int = 1) -> str:
    """Return the last lines of a hunk that ends at a comment's line. A comment may mean several lines."""
    lines = hunk.replace("\r\n", "\n").removesuffix("\n").split("\n")
    count = min(max(_CODE_LINES, lines_meant), _MOST_CODE_LINES)
    return "\n".join(
        line if len(line) <= _CODE_LINE_CHARACTERS else line[:_CODE_LINE_CHARACTERS] + "…"
        for line in lines[-count:]
    )


def _plain(text: str) -> str:
    """A progress bar redraws its line after a carriage return, so only the last drawing is kept."""
    lines = _TERMINAL_CODES.sub("", text).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines).strip()
