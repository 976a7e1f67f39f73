"""Finds the calls that end a process, and the commands that are run, in inline code of another language."""

import re
from collections.abc import Iterator

from .steps import UNREADABLE, WorkBudget

_STRINGS = {
    '"""': r'""".*?"""',
    "'" * 3: r"'{3}.*?'{3}",
    '"': r'"(?:\\.|[^"\\]|(?!))*+"',
    "'": r"'(?:\\.|[^'\\]|(?!))*+'",
    "`": "`[^`]*`",
}
"""This maps what opens a string to the pattern of the whole string."""
_COMMENTS = {
    "javascript": {"//": r"//[^\n]*", "/*": r"/\*.*?\*/"},
    "lua": {"--": r"--[^\n]*"},
    "osascript": {"--": r"--[^\n]*"},
}
_HASH_COMMENTS = {"#": r"(?<![$\w])#[^\n]*"}
_ENDING = r"(?:pthread_|posix_|ps)?kill|killpg|(?:pidfd_)?send_signal|(?:proc_)?terminate|suspend"
_ENDING += "|TerminateProcess"
_CALLS = {
    "perl": r"(?<![\w$@%{>])kill\b(?!\s*=>)",
    "ruby": r"(?<![\w:$@])kill\b(?![:?])",
    "osascript": r"\b(quit|log out|shut down)\b",
    "powershell": r"(?i)(?<![\w$-])(?<!get-help )(?<!get-command )"
    r"(stop-process|stop-service|spps|taskkill|tskill|kill|terminate|closemainwindow)(?![\w-])",
    "awk": "(?!)",
    "keys": "(?!)",
}
_ANY_CALL = rf"(?<!def )(?<!function )\b({_ENDING})\s*\(|\.(kill|killpg)\b|\bimport\s+(kill|killpg)\s+as\b"
_SIGNAL_FIRST = r"\s*\(?\s*(0|\0(0|ZERO)\0)\s*(,|=>)"
_SIGNAL_LAST = r"\s*\(?(?:(?:[^(),]|\([^()]*\))*,)?\s*0\s*\)"
_SPAWNS = re.compile(
    r"\b(system|popen|Popen|run|call|check_call|check_output|getoutput|getstatusoutput|exec\w*|spawn\w*|execute"
    r"|shell_exec|passthru|create_subprocess_\w+|Command|do shell script)\b\s*(?=[(\0$])"
)


def ending_call(language: str, code: str) -> str | None:
    """Return the first call that would end a process, if any. Sending a literal signal 0 is harmless."""
    if UNREADABLE in code:
        return "text that another program makes"
    bare, strings = _without_strings(language, code)
    shown = re.sub(
        r"\0(\d+)\0", lambda n: f"\0{s}\0" if (s := strings[int(n[1])][1:-1]) in ("0", "ZERO") else '""', bare
    )
    for call in re.finditer(_CALLS.get(language, _ANY_CALL), shown):
        probe = _SIGNAL_FIRST if language in ("perl", "ruby") else _SIGNAL_LAST
        has_a_pid = (
            language in ("perl", "ruby")
            or "send_signal" in call[0]
            or "," in shown[call.end() : call.end() + 300].partition(";")[0]
        )
        if not (has_a_pid and re.match(probe, shown[call.end() : call.end() + 300])):
            return call[0].strip(" .(")
    for arguments in re.findall(r"getattr\(([^)]*)", code):
        if by_name := re.search(r"['\"](kill|killpg|terminate)['\"]", arguments):
            return by_name[1]
    return "kill" if re.search(r"\[['\"]kill['\"]\]\s*\(", code) else None


def commands(language: str, code: str, budget: WorkBudget) -> Iterator[list[str]]:
    """Yield the commands that the code would run: a script as a list of one item, or else an argv."""
    if language == "keys":
        yield [code]
        return
    bare, strings = _without_strings(language, code)
    texts = [
        re.sub(r"\\(['\"\\])", r"\1", each[3:-3] if each[:3] in ('"""', "'''") else each[1:-1])
        for each in strings
    ]
    if language in ("perl", "ruby", "php"):
        yield from ([text] for text, written in zip(texts, strings, strict=True) if written[0] == "`")
        yield from ([found[1]] for found in re.finditer(r"(?:\bqx|%x)[({/]([^)}/]*)", bare))
    for spawn in list(_SPAWNS.finditer(bare))[:200]:
        arguments = re.split(r"[;\n]|\b\w++\s*+=|\]|\)\s*[.,]", bare[spawn.end() :], maxsplit=1)[0]
        budget.spend(len(arguments))
        given = [texts[int(number)] for number in re.findall(r"\0(\d+)\0", arguments)]
        if given and "," in arguments and " " not in given[0]:
            yield [*given, "$rest"]
        elif given:
            yield ["$rest ".join(given) + " $rest"]
        else:  # The command may be in a variable, so any string could be it.
            yield from ([text] for text in texts[:200])
    if language == "awk" and re.search(r"\|\s*\0", bare):
        yield from ([text] for text in texts)


def _without_strings(language: str, code: str) -> tuple[str, list[str]]:
    """Remove comments, and replace each string by its index between two NULs. Also return the strings."""
    kinds = _STRINGS | _COMMENTS.get(language, _HASH_COMMENTS)
    patterns = {opener: re.compile(pattern, re.DOTALL) for opener, pattern in kinds.items()}
    openers = re.compile("|".join(map(re.escape, kinds)))
    strings: list[str] = []
    kept = []
    copied = position = 0
    while start := openers.search(code, position):
        position = start.start() + 1
        for opener in [each for each in patterns if code.startswith(each, start.start())]:
            if found := patterns[opener].match(code, start.start()):
                kept.append(code[copied : found.start()])
                copied = position = found.end()
                if opener in _STRINGS:
                    kept.append(f"\0{len(strings)}\0{_calls_inside(found[0])}")
                    strings.append(found[0])
                break
            if opener not in _HASH_COMMENTS:
                # No later one is closed either, and to read the rest again for each takes quadratic time.
                del patterns[opener]
    return "".join(kept) + code[copied:], strings


def _calls_inside(string: str) -> str:
    """Return the calls that end a process between a string's braces, which an f-string or a template runs."""
    inside = re.findall(r"\{([^{}]*+)\}", string)
    return "".join(f" {each}" for each in inside if re.search(rf"\.({_ENDING})\(", each))
