"""`cos agents` lists the agents and presets, and installs an agent's ACP adapter."""

import os

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.adapter_install import offer_adapter
from cosd.frontends.cli.common.command import Invocation, command
from cosd.rules.names import one_line
from cosd.system.agents import readiness
from cosd.system.settings import config


@command(in_room=False)
@click.option(
    "--install",
    metavar="AGENT",
    shell_complete=completions.agents,
    help="Install this agent's ACP adapter, or update it, at the tested version.",
)
def agents(cos: Invocation, install: str | None) -> None:
    """List the agents and presets that you can invite."""
    from cosd.frontends.display import terminal, widgets

    if install:
        offer_adapter(cos, install, agreed=True)
    settings = config.load(cos.home)
    found = readiness.list_agents(cos.home, settings, os.environ)
    rows = [
        (each.name, each.title, "yes" if each.installed else "no", "yes" if each.logged_in else "?", each.fix)
        for each in found
    ]
    presets = [{"name": name, "mode": p.mode, "mcp": list(p.mcp)} for name, p in settings.presets.items()]
    header = ("AGENT", "", "INSTALLED", "LOGGED IN", "")
    cos.show({"agents": found, "presets": presets}, lambda: widgets.table(*rows, header=header))
    if presets and not cos.as_json:
        described = (
            (name, p.mode or "", ", ".join(p.mcp), one_line(p.instructions))
            for name, p in settings.presets.items()
        )
        terminal.console().print(
            "", widgets.table(*described, header=("PRESET", "MODE", "MCP", "INSTRUCTIONS"))
        )
