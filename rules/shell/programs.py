"""Works out what a program would do with its arguments: end a process, run a command, or run code.

This module knows the families of programs: signallers, wrappers, shells and interpreters. `special.py` knows
the programs that need a rule of their own.
"""

import re
from collections.abc import Sequence

from .special import BY_PROGRAM
from .steps import Ends, InlineCode, Runs, Script, Steps, WorkBudget, after_options

SIGNALLERS = frozenset("kill pkill killall killall5 skill killproc".split())
ENDERS = frozenset(
    "xkill taskkill tskill pskill pssuspend slay fkill kill-port killport stop-process spps logoff".split()
)
ENDERS |= frozenset("shutdown reboot halt poweroff".split())

WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir",
    "doas": "-u -C",
    "pkexec": "--user",
    "env": "-u -C -P --unset --chdir",
    "timeout": "-s -k --signal --kill-after",
    "xargs": "-a -d -E -I -J -L -n -P -R -s --arg-file "
    "--delimiter --max-args --max-procs --max-lines --max-chars",
    "nice": "-n --adjustment",
    "ionice": "-c -n --class --classdata",
    "stdbuf": "-i -o -e",
    "time": "-f -o --format --output",
    "exec": "-a",
    "strace": "-e -o -p -s -u -E -P",
    "ltrace": "-e -o -p -s -u",
    "caffeinate": "-t -w",
    "nsenter": "-t -S -G --target",
    "systemd-run": "-u -p -E -M --unit --property",
    "npx": "-p --package",
    "uvx": "--from --with --python -p",
    "wsl": "-d -u --distribution --user",
    **dict.fromkeys(
        "nohup setsid command builtin coproc busybox toybox unbuffer chronic unshare".split(), ""
    ),
    **dict.fromkeys("fakeroot taskset chrt chroot arch bunx noglob nocorrect prlimit setpriv".split(), ""),
}
"""These programs run the rest of their arguments. Each maps to its options that take a value."""
_OPERAND_FIRST = frozenset("timeout taskset chrt chroot".split())
SHELLS = frozenset("sh bash zsh dash ksh ash mksh csh tcsh fish".split())
_LANGUAGES = {"python": "python", "pypy": "python", "py": "python", "ipython": "python"}
_LANGUAGES |= dict.fromkeys(("node", "nodejs", "bun", "deno", "tsx", "ts-node", "zx"), "javascript")
_LANGUAGES |= {
    name: name for name in ("perl", "ruby", "php", "lua", "osascript", "rscript", "expect", "tclsh")
}
_CODE_FLAG = {
    "python": r"-[A-Za-z]*?c",
    "javascript": r"-[ep]+|--eval=?|--print=?|eval$",
    "php": "-r",
    "expect": "-c",
}

_CLOSING = {
    "claude": "stop kill rm respawn",
    "systemctl": "kill stop restart try-restart reload-or-restart freeze poweroff reboot halt suspend",
    "service": "stop restart",
    "launchctl": "kill stop bootout unload remove",
    "loginctl": "kill-session kill-user terminate-session terminate-user terminate-seat",
    "zellij": "kill-session kill-all-sessions k ka delete-session delete-all-sessions",
    "wmic": "delete terminate",
    "pm2": "stop kill delete restart",
    "supervisorctl": "stop restart shutdown signal",
    **dict.fromkeys(("docker", "podman", "docker-compose"), "kill stop pause restart down"),
}
_INSERTED_CHARS = 1_000_000
_GROUPS = frozenset("daemon container compose process call".split())
_MENTION = re.compile(rf"(?<![\w-])({'|'.join(SIGNALLERS | ENDERS)})(?![\w-])", re.IGNORECASE)


def name_of(word: str) -> str:
    return re.sub(r"\.(exe|com|cmd|bat)$|(?<=.)@[\w.]++$", "", re.split(r"[/\\]", word)[-1].lower())


def mentions_an_ender(text: str) -> bool:
    return bool(_MENTION.search(text))


def steps(argv: Sequence[str], stdin: str) -> Steps:
    """Yield what a command would do, for the guard to judge in turn."""
    name = name_of(argv[0])
    rest = list(argv[1:])
    if name in ("gtimeout", "gxargs", "genv", "gkill", "gfind", "gnice", "gnohup"):
        name = name[1:]
    if re.search(r"\$\(|`|\$\{?\w+\}?$", argv[0]):
        yield from _unknown(argv)
    elif name in SIGNALLERS or name in ENDERS:
        if not _is_harmless(name, rest):
            yield Ends(f"`{name}` ends or freezes processes.")
    elif name in WRAPPERS:
        yield from _wrapped(name, rest, stdin)
    elif name in SHELLS or name in ("source", "."):
        yield from _shell(rest, stdin)
    elif language := _LANGUAGES.get(name.rstrip("0123456789.")):
        yield from _interpreted(language, rest, stdin)
    elif special := BY_PROGRAM.get(name):
        yield from special(name, rest, stdin)
    if (
        name in _CLOSING
        and (word := _subcommand(name, rest)) in _CLOSING[name].split()
        and not _asks_for_help(rest)
    ):
        yield Ends(f"`{name} {word}` ends a session or a process.")


def _unknown(argv: Sequence[str]) -> Steps:
    """Judge a command whose program comes from a variable or a substitution."""
    if mentions_an_ender(argv[0]) and not _is_harmless("kill", list(argv[1:])):
        yield Ends(f"`{argv[0][:80]}` could name a program that ends processes.")
    elif "SHELL" in argv[0] or "BASH" in argv[0]:
        yield from _shell(list(argv[1:]), "")
    elif argv[1:2] in (["-c"], ["-e"]):
        yield InlineCode("python", " ".join(argv[2:3]))


def _asks_for_help(rest: list[str]) -> bool:
    return bool({"--help", "--version", "--usage", "/?", "-?"} & set(rest[:3])) or (
        rest[-1:] == ["-h"] and len(rest) <= 2
    )


def _is_harmless(name: str, rest: list[str]) -> bool:
    """Say whether a call only asks for help, lists the signals, or sends signal 0 and no other."""
    if (
        _asks_for_help(rest) and name not in ("shutdown", "halt") and not any(map(str.isdigit, rest))
    ) or "-whatif" in map(str.lower, rest):
        return True
    if name not in SIGNALLERS:
        return False
    if (
        rest[:1]
        and re.fullmatch(r"-[lLV]|--list(=.*)?|--table", rest[0])
        and (name != "pkill" or rest[0] == "-V")
    ):
        return name == "kill" or len(rest) == 1
    by_option = {"pkill": "--signal", "kill": "-s|-n|--signal"}.get(name, "-s|--signal")
    options = " ".join(rest[: rest.index("--")] if "--" in rest else rest)
    named = re.findall(
        rf"(?:^| )(?:(?:{by_option})[ =]?|-(?=\d|[A-Z]{{3}}|sig|kill|term|stop))(\S+)", options
    )
    return (
        bool(named) and all(signal.upper() in ("0", "SIG0") for signal in named) and "--timeout" not in rest
    )


def _wrapped(name: str, rest: list[str], stdin: str) -> Steps:
    if (
        name == "env"
        and (split := next((n for n, w in enumerate(rest) if re.match("-S|--split-string", w)), None))
        is not None
    ):
        yield Script(re.sub(r"^(-S|--split-string=?)", "", " ".join(rest[split:])))
        return
    inner = after_options(rest, WRAPPERS[name])
    own = rest[: len(rest) - len(inner)]
    if (name == "command" and any(re.fullmatch("-p?[vV]p?", w) for w in own)) or (
        name == "sudo" and "-l" in own
    ):
        return
    if name == "sudo" and {"-s", "-i"} & set(own):
        yield Script(" ".join(inner) or stdin)
    if name in _OPERAND_FIRST:
        inner = inner[1:]
    if (
        name == "xargs"
        and inner
        and name_of(inner[0]) in {*SHELLS, *WRAPPERS}
        and inner[-1] in ("-c", "{}", inner[0])
        and mentions_an_ender(stdin)
    ):
        yield Script(stdin)
    yield Runs(inner)


def _shell(rest: list[str], stdin: str) -> Steps:
    operands = after_options(
        [f"-{w[1:]}" if re.fullmatch(r"\+\w", w) else w for w in rest], "-o -O --rcfile --init-file"
    )
    flags = rest[: len(rest) - len(operands)]
    if any(re.fullmatch(r"-(?=.*n)[a-zA-Z]+", flag) for flag in flags):
        return
    if operands and any(re.fullmatch(r"-(?=.*c)[a-zA-Z]+|--command", flag) for flag in flags):
        yield Script(_with_arguments(operands[0], operands[1:]))
    elif not operands or "-s" in flags or operands[0].startswith(("/dev/stdin", "/dev/fd/", "<(")):
        yield Script(stdin)


def _with_arguments(script: str, given: list[str]) -> str:
    """Put into the script of `sh -c` those of its arguments that name a program which ends processes."""
    if not mentions_an_ender(" ".join(given)):
        return script
    suspects = {str(number): word for number, word in enumerate(given[:10]) if mentions_an_ender(word)}
    budget = WorkBudget(_INSERTED_CHARS)

    def inserted(text: str) -> str:
        budget.spend(len(text))
        return text

    script = re.sub(r'"?\$\{?[@*]\}?"?', lambda _: inserted(" ".join(given[1:]) or "$@"), script)
    return re.sub(r"\$(\d)", lambda found: inserted(suspects.get(found[1], found[0])), script)


def _interpreted(language: str, rest: list[str], stdin: str) -> Steps:
    flag = re.compile(_CODE_FLAG.get(language, r"-[A-Za-z0-9]*?[eE]"))
    found = list[str]()
    for index, word in enumerate(rest):
        if language == "python" and (word == "-m" or word.endswith(".py")) and not found:
            return
        if (match := flag.match(word)) and not re.match(
            "-[MI]", word[:2] if language in ("perl", "ruby") else ""
        ):
            found.append(word[match.end() :] or " ".join(rest[index + 1 : index + 2]))
    if found or not [word for word in rest if not word.startswith(("-", "<(", "/dev/stdin"))] or "-" in rest:
        yield InlineCode(language, "\n".join(found) or stdin)


def _subcommand(name: str, rest: list[str]) -> str:
    if name == "wmic":
        return next((word.lower() for word in rest if word.lower() in _CLOSING[name].split()), "")
    valued = (
        "-H -M -f --file --host --context --model --settings --permission-mode --add-dir --session -s "
        "--signal"
    )
    operands = after_options(rest, f"{valued} -p --print" if name == "claude" else valued)
    if operands and (operands[0] in _GROUPS or name == "service"):
        operands = after_options(operands[1:], valued)
    return operands[0] if operands else ""
