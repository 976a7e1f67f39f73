"""This module offers to install an agent's ACP adapter, and shows the progress."""

import click

from cosd.protocol.agents.builtin import BUILT_IN
from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.errors import Code, CosdError
from cosd.system.agents import adapters, resolve
from cosd.system.settings import config

from .command import Invocation


def offer_adapter(cos: Invocation, name: str, *, agreed: bool) -> bool:
    """Install an agent's adapter if the owner agrees, and return whether it was installed.

    Without a terminal nobody can be asked, so the adapter is then installed only if `agreed` is set.
    """
    from cosd.frontends.keys import at_terminal

    agent = resolve.find_agent(config.load(cos.home), name).base
    if agent is None or not agent.is_adapter:
        with_adapters = " and ".join(each.name for each in BUILT_IN if each.is_adapter)
        advice = f" Install {agent.title} with `{agent.installer} {agent.package}`." if agent else ""
        raise CosdError(Code.INVALID, f"Only {with_adapters} need an adapter.{advice}")
    if not agreed and (cos.as_json or not at_terminal()):
        return False
    adapters.find_npm(agent)  # so that the owner is not asked in vain
    question = f"{agent.title} needs its ACP adapter, {agent.package} (about 450 MB).\n"
    question += f"Install it in {cos.home.adapters}?"
    if not agreed and not click.confirm(question, default=True, err=True):
        return False
    _install(cos, agent)
    return True


def _install(cos: Invocation, agent: AgentDescription) -> None:
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    from cosd.frontends.display import terminal

    out = terminal.console(stderr=True)
    out.print(f"Installing {agent.package} with npm.")
    columns = (SpinnerColumn(), TextColumn("{task.completed:.0f} downloads"), TimeElapsedColumn())
    with Progress(*columns, console=out, transient=True, disable=not out.is_terminal) as progress:
        bar = progress.add_task("", total=None)
        adapters.install(cos.home, agent, lambda count: progress.update(bar, completed=count))
    out.print(f"Installed in {cos.home.adapters / agent.name}.")
