"""Rewrites the parts of the docs that derive from declarations. A test fails while they are out of date.

Run it as `.venv/bin/python docs/generate.py`. In every page, it replaces the text between
`<!-- generated: NAME ARGUMENT -->` and `<!-- end -->` with the result of the function NAME in `WRITERS`.
"""

import inspect
import re
import runpy
import sys
from pathlib import Path

import click
import msgspec
from msgspec import inspect as shapes

from cosd.frontends.cli.main import cos
from cosd.protocol import limits
from cosd.protocol.agents import builtin
from cosd.protocol.errors import MEANINGS
from cosd.protocol.operation import Audience, Role
from cosd.protocol.ops.catalogue import PUBLIC
from cosd.protocol.orders import Orders
from cosd.protocol.plans import StepSpec
from cosd.protocol.values import Settings
from cosd.rules import lifecycle
from cosd.system.channel_kinds import BUILT_IN

DOCS = Path(__file__).parent
_SECTION = re.compile(r"(<!-- generated: (\w+) ?([\w-]*) -->\n).*?(<!-- end -->)", re.DOTALL)
_PLAIN = {
    shapes.StrType: "string",
    shapes.IntType: "integer",
    shapes.FloatType: "number",
    shapes.BoolType: "boolean",
    shapes.NoneType: "null",
}
_AUDIENCES = {
    Audience.MEMBERS: "every member",
    Audience.WORKTREE: "members with a worktree",
    Audience.COORDINATOR: "the coordinator",
    Audience.CHIEF: "the Chief",
}


def audience(offered):
    return " and ".join(_AUDIENCES[each] for each in offered)


def type_of(shape, named):
    """Describe a type in words, and add each struct that the description links to `named`."""
    match shape:
        case shapes.Metadata():
            return type_of(shape.type, named)
        case shapes.UnionType():
            return " or ".join(type_of(each, named) for each in shape.types)
        case shapes.IntType(ge=low, le=high) if high and high < limits.LARGEST_NUMBER:
            return f"integer from {low:,} to {high:,}"
        case shapes.VarTupleType() | shapes.ListType():
            return f"list of {type_of(shape.item_type, named)}"
        case shapes.DictType():
            return f"map to {type_of(shape.value_type, named)}"
        case shapes.LiteralType():
            return ", ".join(f"`{value}`" for value in shape.values)
        case shapes.EnumType():
            return ", ".join(f"`{member.value}`" for member in shape.cls)
        case shapes.StructType():
            named[shape.cls.__name__] = shape
            return f"[{shape.cls.__name__}](#{shape.cls.__name__.lower()})"
    return _PLAIN.get(type(shape), "any")


def default_of(field):
    if field.required:
        return ""
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"`{msgspec.json.encode(default).decode()}`"


def fields(struct, named):
    """Return a table of the struct's fields, described by their annotations or else their docstrings."""
    if not struct.fields:
        return ""
    notes = dict(
        re.findall(r'^ +(\w+): [^\n]*\n +"""([^\n]*)"""', inspect.getsource(struct.cls), re.MULTILINE)
    )
    rows = ["| Field | Type | Default | |", "|---|---|---|---|"]
    for field in struct.fields:
        about = (getattr(field.type, "extra_json_schema", None) or {}).get("description") or notes.get(
            field.name, ""
        )
        if offered := (getattr(field.type, "extra", None) or {}).get("offered"):
            about += f" Offered to {audience(offered)}."
        rows.append(
            f"| `{field.encode_name}` | {type_of(field.type, named)} | {default_of(field)} | {about} |"
        )
    return "\n".join(rows)


def about(cls):
    return inspect.cleandoc(cls.__doc__ or "")


def operations():
    named, parts = {"Orders": shapes.type_info(Orders)}, []
    for name, op in sorted(PUBLIC.items()):
        callers = ", ".join(role for role in op.spec.callers if role is not Role.ACTOR)
        facts = f"Callers: {callers}. Result: {type_of(shapes.type_info(op.spec.result), named)}."
        if op.spec.tool:
            facts += f" MCP tool: `{op.spec.tool}`, offered to {audience(op.spec.offered)}."
        parts += [f"### `{name}`", about(op), facts, fields(shapes.type_info(op), named)]
    described = {}
    while todo := [name for name in named if name not in described]:
        described |= {
            name: [f"### {name}", about(named[name].cls), fields(named[name], named)] for name in todo
        }
    parts += ["## Types", *(part for name in sorted(described) for part in described[name])]
    return "\n\n".join(filter(None, parts))


def commands(command=cos, context=None):
    context = context or click.Context(cos, info_name="cos")
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)]).replace(" [OPTIONS]", "")
    records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
    shared = ("--json", "--room NAME") if context.parent else ()
    options = [f"- `{flags}` {text}".rstrip() for flags, text in filter(None, records) if flags not in shared]
    parts = [f"## `{usage}`", inspect.cleandoc(command.help or ""), "\n".join(options)]
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            inner = command.get_command(context, name)
            if not inner.hidden:
                parts.append(commands(inner, click.Context(inner, context, name)))
    return "\n\n".join(filter(None, parts))


def settings():
    return fields(shapes.type_info(Settings), {})


def step():
    return fields(shapes.type_info(StepSpec), {})


def guide(kind):
    return f"```text\n{BUILT_IN[kind].guide}\n```"


def agents():
    rows = [
        "| Name | Agent | Program that cosd runs | Tested with | Oldest Node.js |",
        "|---|---|---|---|---|",
    ]
    for agent in builtin.BUILT_IN:
        program = " ".join([agent.program, *agent.arguments])
        node = agent.oldest_node or ""
        rows.append(f"| `{agent.name}` | {agent.title} | `{program}` | `{agent.package}` | {node} |")
    return "\n".join(rows)


def abilities():
    """Return the table that the tests with real agents take their parameters from, and the reasons."""
    if (tests := str(DOCS.parent / "tests")) not in sys.path:
        sys.path.append(tests)
    rows = runpy.run_path(f"{tests}/agents/abilities.py")["rows"]

    names = [agent.name for agent in builtin.BUILT_IN]
    table = [f"| | {' | '.join(names)} |", "|---" * (len(names) + 1) + "|"]
    reasons = []
    for row in rows():
        cells = []
        for name in names:
            if reason := row.no.get(name):
                if reason not in reasons:
                    reasons.append(reason)
                cells.append(f"no ({reasons.index(reason) + 1})")
            else:
                cells.append("yes" if name in row.agents else "not tested")
        table.append(f"| {row.title} | {' | '.join(cells)} |")
    return "\n".join([*table, "", *(f"{number}. {reason}" for number, reason in enumerate(reasons, 1))])


def errors():
    return "\n".join(
        ["| Code | Meaning |", "|---|---|", *(f"| `{code}` | {text} |" for code, text in MEANINGS.items())]
    )


def diagram(name):
    table, moves = getattr(lifecycle, name).table, {}
    for state, happenings in table.items():
        for happening, after in happenings.items():
            labels = moves.setdefault(f"    {state} --> {after}", [])
            if happening != after:
                labels.append(happening)
    arrows = [arrow + (f": {', '.join(labels)}" if labels else "") for arrow, labels in moves.items()]
    return "\n".join(["```mermaid", "stateDiagram-v2", "    direction LR", *arrows, "```"])


WRITERS = {
    writer.__name__: writer
    for writer in (operations, commands, settings, step, guide, agents, abilities, errors, diagram)
}


def regenerated(text):
    """Return a page's text with every generated part up to date."""

    def section(match):
        start, name, argument, end = match.groups()
        body = WRITERS[name](argument) if argument else WRITERS[name]()
        return f"{start}{body}\n{end}"

    return _SECTION.sub(section, text)


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        page.write_text(regenerated(page.read_text()))
