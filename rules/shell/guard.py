"""Parses a shell command and judges everything that it would run.

Released bridges import `judge` from this module after an upgrade, so its path and signature must not change.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from . import inline, programs, words
from .inputs import Inputs
from .steps import UNREADABLE, Ends, InlineCode, Runs, Script, TooMuchError, WorkBudget

COMMAND_CHARS = 100_000
DEPTH = 12
STEPS = 20_000
WORK = 4_000_000
"""The guard reads this many characters at most, counting inner scripts and expansions each time."""

_PARSER_COST = 100
_VISIT_COST = 4
_READ_BYTES = 1024
_READ_COST = 64
_COPIED_CHARS = 100
"""Merely copying this many characters counts as much as reading one."""
_BASH = Language(tree_sitter_bash.language())
_DECODERS = frozenset("base64 base32 basenc xxd rev tr openssl gunzip zcat gzip uudecode".split())


class ShellVerdict(NamedTuple):
    allowed: bool
    reason: str

    @property
    def advice(self) -> str:
        return (
            f"cosd denied this command: {self.reason} To stop a session, the Chief uses cos_act; else "
            "ask the owner."
        )


class _DeniedError(Exception):
    pass


def judge(command: str) -> ShellVerdict:
    """Say whether a command is allowed, without running any of it. What cannot be judged is denied."""
    try:
        if len(command) > COMMAND_CHARS:
            raise _DeniedError(f"It is longer than the {COMMAND_CHARS:,} characters that can be judged.")
        _Judge().script(command.replace("\r\n", "\n").removeprefix("\ufeff"), 0)
    except _DeniedError as denial:
        return ShellVerdict(False, str(denial))
    except RecursionError:
        return ShellVerdict(False, "It is nested too deeply to be judged.")
    except TooMuchError:
        return ShellVerdict(False, "It expands to more than can be judged. Split it into shorter commands.")
    return ShellVerdict(True, "Nothing in it ends or freezes a process or a session.")


def _parse(script: bytes, budget: WorkBudget) -> Node:
    """Parse a script. The grammar reads some texts again from each word on, so a trial counts its reads."""

    def read(offset: int, point: object) -> bytes:
        try:
            budget.spend(_READ_COST)
        except TooMuchError:
            return b""  # The parser is C code, which stops only at the end of its input.
        return script[offset : offset + _READ_BYTES]

    if len(script) > _READ_BYTES:
        Parser(_BASH).parse(read)
    budget.spend(_PARSER_COST + len(script))
    return Parser(_BASH).parse(script).root_node


class _Judge:
    """Walks a script and the scripts within it, and raises `_DeniedError` at the first thing to deny."""

    def __init__(self) -> None:
        self._budget = WorkBudget(WORK)
        self._scope = words.ShellScope({}, self._budget)
        self._steps = 0

    def script(self, text: str, depth: int, stdin: str = "", *, lenient: bool = False) -> None:
        """Judge a script.

        With `lenient`, a syntax error is tolerated, as the text may be no command at all.
        """
        if depth > DEPTH:
            raise RecursionError
        root = _parse(words.prepared(text).encode(errors="replace"), self._budget)
        if (root.has_error or "\0" in text) and not lenient:
            raise _DeniedError("It does not parse as a shell command, so what it would run cannot be told.")
        inputs = Inputs(root, self._budget)
        outputs: dict[Node, str] = {}
        used = set(re.findall(r"\$\{?(\w+)", text))
        for node in inputs.nodes:
            if node.type == "variable_assignment":
                if (
                    self._assign(node.child_by_field_name("name"), node.children_by_field_name("value"))
                    in used
                ):
                    outputs.clear()
            elif node.type == "for_statement":
                values = node.children_by_field_name("value")
                suspects = [each for each in values if programs.mentions_an_ender(words.source(each))]
                if self._assign(node.child_by_field_name("variable"), suspects[:1] or values[:1]) in used:
                    outputs.clear()
            elif node.type == "command":
                self.run(self._argv(node, inputs), depth, self._stdin(node, inputs, outputs) or stdin)
            elif node.type == "heredoc_body" and node in inputs.expanded_heredocs:
                for inner in re.findall(r"(?<!\\)`([^`]*)`", words.source(node)):
                    self.script(inner, depth + 1)

    def run(self, argv: Sequence[str], depth: int, stdin: str = "") -> None:
        self._steps += 1
        if self._steps > STEPS or depth > DEPTH:
            raise RecursionError
        self._budget.spend(sum(map(len, argv)) + len(argv))
        if not argv:
            return
        for step in programs.steps(argv, stdin):
            if isinstance(step, Ends):
                raise _DeniedError(step.reason)
            if isinstance(step, Runs):
                self.run(step.argv, depth + 1, stdin)
            elif isinstance(step, Script):
                self.script(step.text, depth + 1, "" if step.text == stdin else stdin)
            else:
                self._code(step, depth + 1)

    def _code(self, code: InlineCode, depth: int) -> None:
        self._budget.spend(_PARSER_COST + len(code.text))
        if call := inline.ending_call(code.language, code.text):
            raise _DeniedError(f"Its inline code calls `{call}`, which ends or freezes a process.")
        for command in inline.commands(code.language, code.text, self._budget):
            if len(command) == 1:
                self.script(command[0], depth, lenient=True)
            else:
                self.run(command, depth)

    def _assign(self, name: Node | None, values: Sequence[Node]) -> str:
        """Set a variable, and return its name if its value has changed."""
        if name is None:
            return ""
        variables, variable = self._scope.variables, words.source(name)
        before = variables.get(variable)
        value = " ".join(part for each in values for part in words.expand(each, self._scope))
        variables[variable] = value[:COMMAND_CHARS]
        return "" if variables[variable] == before else variable

    def _argv(self, command: Node, inputs: Inputs) -> list[str]:
        parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
        # The grammar takes the words that follow a redirection for more of its targets.
        for redirect in inputs.redirects[command]:
            parts += redirect.children_by_field_name("destination")[1:]
            parts += redirect.children_by_field_name("argument")
        return [word for part in parts for word in words.expand(part, self._scope)]

    def _stdin(self, command: Node, inputs: Inputs, outputs: dict[Node, str]) -> str:
        """Return the text that a command reads, as far as the command line shows it."""
        for redirect in inputs.redirects[command]:
            if redirect.type == "heredoc_redirect":
                return next((words.source(c) for c in redirect.children if c.type == "heredoc_body"), "")
            if redirect.type == "herestring_redirect":
                return " ".join(words.expand(redirect.named_children[-1], self._scope))
            if target := next((c for c in redirect.children if c.type == "process_substitution"), None):
                return self._output(target, inputs, outputs)
        substituted = (
            c for c in command.children_by_field_name("argument") if c.type == "process_substitution"
        )
        written = [self._output(each, inputs, outputs) for each in (*inputs.upstream[command], *substituted)]
        text = "\n".join(filter(None, written))
        self._budget.spend(len(text) // _COPIED_CHARS)
        return text

    def _output(self, stage: Node, inputs: Inputs, outputs: dict[Node, str]) -> str:
        """Return the text that a stage of a pipeline writes, as far as the command line shows it.

        `outputs` remembers the results, since every later stage asks, and a stage may hold earlier stages.
        """
        if stage in outputs:
            return outputs[stage]
        lines = []
        stack = [stage]
        while stack:
            node = stack.pop()
            self._budget.spend(_VISIT_COST)
            if node in outputs:
                lines.append(outputs[node])
            else:
                lines.append(self._own_output(node, inputs))
                stack += reversed(node.children)
        outputs[stage] = "\n".join(filter(None, lines))
        self._budget.spend(len(outputs[stage]) // _COPIED_CHARS)
        return outputs[stage]

    def _own_output(self, node: Node, inputs: Inputs) -> str:
        if node.type == "heredoc_body":
            return words.source(node)
        if node.type == "herestring_redirect":
            return " ".join(words.expand(node.named_children[-1], self._scope))
        if node.type != "command" or not (argv := self._argv(node, inputs)):
            return ""
        name = programs.name_of(argv[0])
        if name in ("echo", "printf"):
            return words.printed(name, argv[1:], self._budget)
        edits = name.endswith(("sed", "awk", "xargs")) and programs.mentions_an_ender(" ".join(argv))
        return UNREADABLE if name in _DECODERS or edits else ""
