"""`cos usage` shows what is spent, `cos cap` limits it, and `cos move` gives a member's work to another."""

import re
from typing import Any

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command
from cosd.frontends.cli.common.options import Duration
from cosd.protocol.chief import ROOM
from cosd.protocol.fleet import Cap
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.fleet import GetUsage, MoveWork, SetCap
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.ops.sessions import GetRoomsUsage


class _Amount(click.ParamType[float]):
    """This type takes an amount above 0, such as `7.50`, `$20`, `200k` or `2M`."""

    name = "amount"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = r"(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,4}|[0-9]{0,15})(?:\.[0-9]{1,9})?"
        found = re.fullmatch(rf"\$?({number})([km]?)", str(value).strip().lower())
        amount = 0.0
        if found:
            digits = re.sub("[,_]", "", found[1])
            amount = float(digits or 0) * {"": 1, "k": 1e3, "m": 1e6}[found[2]]
        if not amount:
            self.fail(f"{value!r} is no amount above 0, as 7.50, 200k or 2M are.", param, ctx)
        return amount


@command()
@click.option("--rounds", is_flag=True, help="List the latest rounds instead of the tasks.")
@click.option("--all", "everywhere", is_flag=True, help="Show every room, including closed rooms.")
@click.option(
    "--period",
    help="Count only today, yesterday, 'this week', 'this month', a date, or a duration such as 8h.",
)
@click.option("--task", type=click.IntRange(min=1), metavar="N", help="Show only this task, of any age.")
def usage(cos: Invocation, rounds: bool, everywhere: bool, period: str | None, task: int | None) -> None:
    """Show tokens, cost and time, as the agents report them.

    In the Chief's shell and in `cos chief`, this shows every room, unless --room names one.
    """
    from cosd.frontends.display import fleet, sessions

    if everywhere and cos.chosen_room:
        raise click.UsageError("Give only one of --all and --room.")
    if task and (rounds or everywhere or period):
        raise click.UsageError("--task shows one task's total. Leave out --rounds, --all and --period.")
    if task:
        of_task = cos.client.call(GetUsage(0, task))
        cos.show(of_task, lambda: fleet.tasks(of_task.tasks))
        return
    by_chief = cos.client.call(WhoAmI()).room == ROOM
    everywhere = everywhere or (not cos.chosen_room and (by_chief or cos.named_room == ROOM))
    if everywhere or period or (by_chief and cos.chosen_room != ROOM):
        if everywhere:
            room = None
        elif by_chief:
            room = cos.chosen_room
        else:
            room = cos.client.call(GetStatus()).room
        summed = cos.client.call(GetRoomsUsage(period or "all", room))
        cos.show(summed, lambda: sessions.usage(summed, room, rounds=rounds))
        return
    used = cos.client.call(GetUsage())
    cos.show(used, lambda: fleet.usage(used, rounds=rounds))


@command()
@click.option("--usd", type=_Amount(), help="Cap the cost, in US dollars.")
@click.option("--tokens", type=_Amount(), help="Cap the sum of input and output tokens, such as 500k or 2M.")
@click.option("--time", "seconds", type=Duration(), help="Cap the total time of all rounds, such as 8h.")
@click.option(
    "--task", type=click.IntRange(min=1), metavar="N", help="Cap this task instead of the whole room."
)
@click.option("--more", is_flag=True, help="Add the amounts to what has been used so far.")
@click.option("--clear", is_flag=True, help="Remove the limits that this command does not set.")
def cap(
    cos: Invocation,
    usd: float | None,
    tokens: float | None,
    seconds: float | None,
    task: int | None,
    more: bool,
    clear: bool,
) -> None:
    """Cap what the room or a task may use, or list the caps.

    When a cap is reached, running rounds are interrupted with their work kept, new rounds wait, and you get
    an ask.
    """
    from rich.console import Group

    from cosd.frontends.display import fleet

    if not (usd or tokens or seconds or clear):
        caps = [each for each in cos.client.call(GetUsage(0)).caps if task in (None, each.task)]
        cos.show(
            caps,
            lambda: Group(*map(fleet.cap, caps)) if caps else "No cap. `cos cap --usd 20` sets one.",
        )
        return
    minutes = seconds / 60 if seconds else None
    made = cos.change(SetCap(task, usd, round(tokens) if tokens else None, minutes, more, clear))
    cos.show(made, lambda: "The cap is lifted." if made.cap == Cap() else fleet.cap(made))


@command()
@click.argument("source", metavar="FROM", shell_complete=completions.members)
@click.argument("target", metavar="TO", shell_complete=completions.members)
def move(cos: Invocation, source: str, target: str) -> None:
    """Give a member's open work to another member.

    A running round is stopped first, so nothing runs twice.
    """
    moved = cos.change(MoveWork(source, target))
    work = ", ".join([*moved.messages, *(f"step {step}" for step in moved.steps)])
    when = "" if moved.done else f", once {moved.source}'s round has stopped"
    cos.tell(moved, f"{moved.target} takes {work}{when}.")
