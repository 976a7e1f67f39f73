"""Works out the steps of programs that need a rule of their own, such as ssh, find and tmux."""

import re
from collections.abc import Callable

from .steps import Ends, InlineCode, Runs, Script, Steps, after_options

_SUBCOMMAND_RUNS = frozenset(
    "uv poetry pipenv pdm hatch rye pipx conda mamba micromamba bundle npm pnpm yarn mise direnv "
    "docker podman kubectl".split()
)
_SCRIPT_BY_FLAG = frozenset("su runuser script flock sg nix-shell".split())
_TMUX_CLOSING = "kill-server kill-session kill-window kill-pane killw killp".split()
_TMUX_WITH_K = (
    "respawn-pane respawn-window respawnp respawnw unlink-window unlinkw "
    "new-window neww link-window linkw move-window movew"
).split()
_TMUX_RUNNING = (
    "run-shell run if-shell if new-session new new-window neww "
    "split-window splitw display-popup popup send-keys send"
).split()
_ENDING_KEYS = frozenset("C-c C-d C-z C-\\ ^C ^D ^Z exit /exit /quit".split())


def _joined(name: str, rest: list[str], stdin: str) -> Steps:
    """Everything after the program's own options is joined into one script."""
    valued = {
        "watch": "-n --interval",
        "parallel": "-j -N -n -S -I --jobs",
        "ssh": "-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w",
    }
    operands = rest if name == "eval" else after_options(rest, valued.get(name, ""))
    if name == "ssh":
        operands = after_options(operands[1:], valued[name])
    if ":::" in operands:
        operands = operands[: operands.index(":::")] or operands[1:]
    yield Script(" ".join(operands) or stdin)


def _by_flag(name: str, rest: list[str], stdin: str) -> Steps:
    for index, word in enumerate(rest):
        if match := re.match(r"(-[a-z]*c|--command|--run)(=|$)", word):
            yield Script(word[match.end() :] or " ".join(rest[index + 1 : index + 2]))
            return
    yield Runs(rest[rest.index("--") + 1 :] if "--" in rest else after_options(rest, "-w -E --timeout")[1:])
    if name == "su":
        yield Script(stdin)


def _first_is_script(name: str, rest: list[str], stdin: str) -> Steps:
    operands = after_options(rest, "") if name == "trap" else [word.partition("=")[2] for word in rest]
    yield from map(Script, operands[:1] if name == "trap" else operands)


def _scheduled(name: str, rest: list[str], stdin: str) -> Steps:
    yield Script(stdin)


def _find(name: str, rest: list[str], stdin: str) -> Steps:
    starts = (
        ("-exec", "-execdir", "-ok", "-okdir") if name == "find" else ("-x", "-X", "--exec", "--exec-batch")
    )
    for start in (index + 1 for index, word in enumerate(rest) if word in starts):
        yield Runs(rest[start : next((n for n in range(start, len(rest)) if rest[n] in (";", "+")), None)])


def _runs_after(name: str, rest: list[str], stdin: str) -> Steps:
    if rest[:1] and rest[0] in ("run", "exec", "x", "dlx"):
        valued = "-n -p -e -u -w -v -c --name --with --python --project --env --user --workdir --namespace"
        inner = rest[rest.index("--") + 1 :] if "--" in rest else after_options(rest[1:], valued)
        names_a_place = name in ("docker", "podman", "kubectl", "direnv") and "--" not in rest
        if not (name in ("npm", "pnpm", "yarn") and rest[0] == "run"):
            yield Runs(inner[1:] if names_a_place else inner)


def _fuser(name: str, rest: list[str], stdin: str) -> Steps:
    if any(re.fullmatch(r"-(?=[a-zA-Z]*k)[a-zA-Z0-9]+|--kill", word) for word in rest) and "-0" not in rest:
        yield Ends("`fuser -k` ends the processes that hold a file or a port.")


def _tmux(name: str, rest: list[str], stdin: str) -> Steps:
    commands: list[list[str]] = [[]]
    for word in after_options(rest, "-c -f -L -S -T"):
        if word != ";":
            commands[-1].append(word.removesuffix(";"))
        if word.endswith(";"):
            commands.append([])
    for command, *arguments in filter(None, commands):
        with_k = any(re.fullmatch(r"-(?=.*k)[a-z]+", word) for word in arguments)
        closing = _TMUX_CLOSING + _TMUX_WITH_K if with_k else _TMUX_CLOSING
        abbreviated = len(command) > 4 and any(each.startswith(command) for each in closing)
        if abbreviated or (with_k and command in _TMUX_WITH_K):
            yield Ends(f"`tmux {command}` closes what runs there.")
        elif command in _TMUX_RUNNING:
            valued = "-t -s -n -c -e -F -x -y -N"
            if "split" in command:
                valued += " -l -p"
            operands = after_options(arguments, valued)
            if command.startswith("send") and _ENDING_KEYS & set(operands):
                yield Ends("Those keys end or freeze what runs in the pane.")
            yield InlineCode(
                "keys", " ".join("\n" if word in ("Enter", "C-m") else word for word in operands)
            )
            if command.startswith("if"):
                yield from (Runs(["tmux", *operand.split()]) for operand in operands[1:])


def _screen(name: str, rest: list[str], stdin: str) -> Steps:
    sent = next(
        (rest[n + 1 :] for n, word in enumerate(rest) if re.fullmatch(r"-(?=.*X)[a-zA-Z]+", word)), None
    )
    if sent is None:
        yield Runs(after_options(rest, "-S -c -e -h -p -t -T -r -x"))
    elif {"quit", "kill", "pow_detach"} & set(sent[: sent.index("stuff")] if "stuff" in sent else sent):
        yield Ends("That `screen` command closes what runs there.")
    elif "stuff" in sent:
        yield InlineCode("keys", " ".join(sent[sent.index("stuff") + 1 :]).replace("\\n", "\n"))


def _windows(name: str, rest: list[str], stdin: str) -> Steps:
    if name != "cmd" and any(re.fullmatch(r"-(e|ec|enc\w*)", word.lower()) for word in rest):
        yield Ends("Its script is encoded, so what it would run cannot be told.")
    start = next(
        (n + 1 for n, w in enumerate(rest) if re.fullmatch(r"-c(om\w*)?|/{1,2}[ck]", w.lower())), None
    )
    if not any(word.lower() in ("-file", "-f") for word in rest[:start]):
        text = " ".join(after_options(rest, "-ExecutionPolicy") if start is None else rest[start:])
        yield InlineCode("powershell", stdin if text in ("", "-") else text)


def _awk(name: str, rest: list[str], stdin: str) -> Steps:
    yield InlineCode("awk", " ".join(after_options(rest, "-F -v -f")[:1]))


def _debugger(name: str, rest: list[str], stdin: str) -> Steps:
    if any(re.fullmatch(r"-p\d*|--pid(=.*)?|--attach-(pid|name)", word) for word in rest):
        yield Ends(f"`{name}` freezes the process that it attaches to.")


BY_PROGRAM: dict[str, Callable[[str, list[str], str], Steps]] = {
    **dict.fromkeys(("eval", "watch", "parallel", "ssh"), _joined),
    **dict.fromkeys(_SCRIPT_BY_FLAG, _by_flag),
    **dict.fromkeys(("trap", "alias"), _first_is_script),
    **dict.fromkeys(("at", "batch"), _scheduled),
    **dict.fromkeys(("find", "fd", "fdfind"), _find),
    **dict.fromkeys(_SUBCOMMAND_RUNS, _runs_after),
    **dict.fromkeys(("pwsh", "powershell", "cmd"), _windows),
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), _awk),
    **dict.fromkeys(("gdb", "lldb"), _debugger),
    "fuser": _fuser,
    "tmux": _tmux,
    "screen": _screen,
}
