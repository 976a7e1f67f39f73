"""This module completes a file's path in the REPL, escaped as the REPL's command lines need it."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator

from click.shell_completion import split_arg_string
from prompt_toolkit.completion import Completion

from cosd.frontends.display import plain

MOST_OFFERED = 500

_WORD = re.compile(r"""(?:\\.|"[^"]*"?|(?<!\w)'[^']*'?|[^\s\\"])+""")
_SPECIAL = re.compile(r"""[\s'"\\]""")


def escaped(path: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", path)


def complete(line: str) -> Iterator[Completion]:
    """Complete the last word of a line. A hidden file is offered only once its dot has been typed."""
    word = next((each[0] for each in _WORD.finditer(line) if each.end() == len(line)), "")
    word = word.removeprefix("--file=")
    folder, slash, start = "".join(split_arg_string(word)).rpartition("/")
    folder += slash
    with contextlib.suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        fitting = (e for e in entries if e.name.startswith(start) and (start or not e.name.startswith(".")))
        for entry in sorted(itertools.islice(fitting, MOST_OFFERED), key=lambda each: each.name):
            if plain.safe(entry.name) == entry.name:
                path = escaped(folder + entry.name)
                ending = "/" if entry.is_dir() else " "
                yield Completion(path + ending, -len(word), display=plain.line(entry.name + ending))
