"""Words the ask for a tool call's permission, and takes such a text apart again for a frontend.

The text is the whole of what the owner consents to, so a phone and a released client need nothing else:

    ada wants to edit app.py (+1 -1)        the headline
        | -old                              the body: a diff, a plan, or a command of several lines
        | +new
      replace_all: true                     each argument that the headline and the body do not show
    Note: app.py is a link to /etc/app.py.  remarks
    in /project                             the folder

Only cosd's own words begin a line, and the headline's last words, which say what the body is, are cosd's too.
"""

import re
import shlex
from typing import Any, Literal, NamedTuple, TypeGuard

from .previews import CallPreview
from .tool_arguments import CONTINUATION, describe, parse_arguments

BodyKind = Literal["command", "diff", "plan", ""]

ONE_CALL = "Allow this call only"
REFUSAL = "Refuse this call"
"""These begin the labels of the options that last for no longer than their call."""

_SHELL_TOOLS = frozenset({"bash", "shell", "powershell", "terminal", "run_shell_command", "exec_command"})
_PLAN_TOOLS = frozenset({"ExitPlanMode", "exit_plan_mode"})
_COMMAND_KEYS = ("command", "cmd")
_FOLDER_KEYS = ("cwd", "workdir", "dir_path", "directory")
_EDITING_KINDS = ("edit", "delete", "move")
_RUN = " wants to run: "
_SCRIPT_ENDING = re.compile(r" wants to run a command of \d+ lines:$")
_PLAN_ENDING = " wants to go ahead with this plan:"
_DIFF_ENDING = re.compile(r" \((?:\+\d+ -\d+|shown in part)\)$")


class ApprovalParts(NamedTuple):
    headline: str
    kind: BodyKind
    body: str
    rest: list[str]


def write(who: str, title: str, arguments: str, preview: CallPreview, cwd: str, host: str = "") -> str:
    """Return the text of an approval. Every argument is in it, as itself or as a part of the diff."""
    given = parse_arguments(arguments)
    left = {key: value for key, value in given.items() if key not in preview.covered}
    if left.get("call") == title:  # This stands for the arguments of a program that gives none.
        del left["call"]
        if preview.kind == "execute" and not left:
            left["command"] = title
    notes = list(preview.notes)
    body = ""
    if preview.files:
        headline, body = f"{who} wants to {_change(preview)}", preview.diff.removesuffix("\n")
        if preview.kind not in _EDITING_KINDS:
            notes.append(f"The tool is {title}")
    elif (command := _take_command(title, left, preview.kind)) is not None:
        cwd = _take_folder(left, preview.folder or cwd)
        headline = f"{who}{_RUN}{command}"
        if lines := command.count("\n"):
            headline, body = f"{who} wants to run a command of {lines + 1} lines:", command
        if _says_more(title, command, given):
            notes.append(f"The agent calls it: {title.replace(command, '…')}")
    elif (preview.kind == "switch_mode" or title in _PLAN_TOOLS) and _is_text(left.get("plan")):
        headline, body = who + _PLAN_ENDING, left.pop("plan")
    else:
        if "ExitPlanMode" in title:
            notes.append("The request has no plan. The agent's last message may have it.")
        # Any other white space stays, so that it can be spelled out for the owner.
        headline = f"{who} wants to use a tool: " + re.sub(r"[ \t\r\n]+", " ", title).strip(" ")
    return "\n".join(
        [
            _one_line(headline) + (f"\n{body}".replace("\n", f"\n{CONTINUATION}") if body else ""),
            *describe(left),
            *(f"The agent adds: {note}".replace("\n", f"\n{CONTINUATION}") for note in preview.agent_notes),
            *(_one_line(f"Note: {note}") for note in notes),
            _one_line(f"in {cwd} on {host}" if host else f"in {cwd}"),
        ]
    )


def read(text: str) -> ApprovalParts:
    """Take apart what `write` made. Any other text comes back as its first line and its other lines."""
    headline, *lines = text.split("\n")
    size = next((n for n, line in enumerate(lines) if not line.startswith(CONTINUATION)), len(lines))
    kind = _body_kind(headline) if size else ""
    if not kind:
        return ApprovalParts(headline, "", "", lines)
    body = "\n".join(line.removeprefix(CONTINUATION) for line in lines[:size])
    return ApprovalParts(headline, kind, body, lines[size:])


def is_approval(text: str) -> bool:
    """Say whether a text looks like one that `write` made. The log does not keep an ask's kind."""
    return " wants to " in text.partition("\n")[0] and "\nin " in text


def command_in(text: str) -> str:
    """Return the command that an approval is for, or an empty string."""
    headline, kind, body, _ = read(text)
    if kind:
        return body if kind == "command" else ""
    wish = headline[headline.find(" wants to ") :]
    return wish.removeprefix(_RUN) if wish.startswith(_RUN) else ""


def joined(text: str) -> str:
    """Put an approval on one line. A diff is left out, and so is all of a plan but its first line."""
    headline, kind, body, rest = read(text)
    if kind == "command":
        headline = _SCRIPT_ENDING.sub(_RUN, headline) + _one_line(body)
    elif kind == "plan":
        headline += " " + body.lstrip("# \n").partition("\n")[0] + " …"
    return headline + "\n".join(["", *rest]).replace(f"\n{CONTINUATION}", "\\n").replace("\n", " · ")


def unknown_grant(allows: bool, name: str) -> str:
    """Return the label of an option that may outlast its call, if cosd knows only the agent's name for it."""
    verb = "allow" if allows else "refuse"
    return f'For a time that cosd does not know: {verb} this and perhaps more ("{name}")'


def _body_kind(headline: str) -> BodyKind:
    if headline.endswith(_PLAN_ENDING):
        return "plan"
    if _SCRIPT_ENDING.search(headline):
        return "command"
    return "diff" if _DIFF_ENDING.search(headline) else ""


def _change(preview: CallPreview) -> str:
    actions = {file.action for file in preview.files}
    verb = actions.pop() if len(actions) == 1 else "change"
    what = preview.files[0].name if len(preview.files) == 1 else f"{len(preview.files)} files"
    size = "shown in part" if preview.cut else f"+{preview.added} -{preview.removed}"
    return f"{verb} {what} ({size})"


def _take_command(title: str, left: dict[str, Any], kind: str) -> str | None:
    """Remove a shell's command from its arguments. Another tool may have an argument of that name too."""
    for key in _COMMAND_KEYS:
        value = left.get(key)
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            value = shlex.join(value)
        is_shell = kind == "execute" if kind else title.lower() in _SHELL_TOOLS or title == value
        if is_shell and _is_text(value):
            del left[key]
            if left.get("commands") == [value]:  # Copilot lists the parts of a command.
                del left["commands"]
            return value
    return None


def _take_folder(left: dict[str, Any], cwd: str) -> str:
    """Remove the argument that names a command's folder. Of two such arguments, neither is trusted."""
    keys = [key for key in _FOLDER_KEYS if _is_text(left.get(key))]
    if len(keys) != 1:
        return cwd
    folder: str = left.pop(keys[0])
    return folder if folder.startswith("/") else f"{cwd.rstrip('/')}/{folder}"


def _says_more(title: str, command: str, given: dict[str, Any]) -> bool:
    """Say whether a title adds anything to a command and its other arguments."""
    rest = title.replace(command, "").strip(" `$:()")
    return bool(rest) and rest.lower() not in _SHELL_TOOLS and rest not in given.values()


def _is_text(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and bool(value.strip())


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n")
