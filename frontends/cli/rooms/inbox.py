"""`cos inbox` shows the asks that wait for the owner, and `cos answer` answers them."""

import contextlib
import sys
from collections.abc import Iterable

import click
from msgspec.structs import replace

from cosd.frontends.cli.common import completions, relay
from cosd.frontends.cli.common.command import Invocation, command, note, print_json
from cosd.frontends.cli.common.options import here_option
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.values import TOPICS, Ask, AskKind
from cosd.protocol.views import RoomStatus
from cosd.rules.asks import by_urgency, choose, make_code, parse_code

OUTCOME_SECONDS = 5


@command()
@click.option(
    "--list",
    "only_list",
    is_flag=True,
    help="List the asks without prompting for answers, even on a terminal.",
)
@here_option
@click.option("--arguments", "code", metavar="CODE", help="Show the exact arguments of this ask's tool call.")
def inbox(cos: Invocation, only_list: bool, here: bool, code: str | None) -> int:
    """Show the open asks, and answer each with a key press.

    The list covers all rooms and added hosts, unless --room names one. The most urgent ask comes first.
    """
    if code is not None:
        return _show_arguments(cos, code)
    own = _open_asks(cos)
    hosts = {} if here or cos.chosen_room else relay.gather(cos.home, ["inbox"], Ask)
    theirs = [replace(ask, code=f"{host}:{ask.code}") for host, asks in hosts.items() for ask in asks]
    waiting = by_urgency([*own, *theirs])
    if cos.as_json or not waiting:
        cos.tell(waiting, "Nothing waits for you.")
        return 0
    from cosd.frontends import keys
    from cosd.frontends.display import terminal, timeline

    if only_list or not (keys.at_terminal() and sys.stdout.isatty()):
        for ask in waiting:
            terminal.console().print(timeline.ask(ask), crop=False)
        return 0
    seen: set[str] = set()
    while next_ask := next((ask for ask in _open_asks(cos) if ask.code not in seen), None):
        seen.add(next_ask.code)
        if not keys.put_to_owner(cos.client, next_ask):
            return 0
    for host in [host for host, asks in hosts.items() if asks]:
        note(f"On {host}:")
        relay.run(host, ["inbox", "--here"])
    return 0


@command()
@click.argument("said", metavar="CODE ANSWER...", nargs=-1, required=True, shell_complete=completions.answers)
@click.option(
    "--kind",
    type=click.Choice([*(kind.value for kind in AskKind), *TOPICS], case_sensitive=False),
    help="Answer every open ask of this kind, instead of one CODE.",
)
def answer(cos: Invocation, said: tuple[str, ...], kind: str | None) -> int:
    """Answer an ask.

    Any ask with two options takes yes or no. Words after a no are passed to the agent as your reason. A
    question card takes `q1=A q2=B,C`, or your own words. A failure takes retry, `give NAME` or dismiss.
    """
    if kind:
        _answer_all(cos, [ask for ask in _open_asks(cos) if ask.label == kind], " ".join(said))
    elif len(said) < 2:
        raise click.UsageError("Give the ask's code and an answer, as in `cos answer a17 yes`.")
    elif elsewhere := relay.host_of(cos.home, said[0]):
        host, code = elsewhere
        options = ["--json"] if cos.as_json else []
        return relay.run(host, ["answer", *options, "--", code, *said[1:]])
    else:
        _answer_one(cos, said[0], " ".join(said[1:]))
    return 0


def note_other_asks(cos: Invocation, rooms: Iterable[RoomStatus]) -> None:
    """Mention the open asks outside `rooms`, so that a view of those never implies that nothing waits."""
    shown = {ask.code for room in rooms for ask in room.asks}
    with contextlib.suppress(CosdError):  # a member may not list the asks
        if others := [ask.code for ask in cos.client.asks() if ask.code not in shown]:
            click.echo(
                f"\nWaiting for you elsewhere: {', '.join(others[:20])}. `cos inbox` shows what is asked."
            )


def _show_arguments(cos: Invocation, typed: str) -> int:
    if elsewhere := relay.host_of(cos.home, typed):
        host, code = elsewhere
        return relay.run(host, ["inbox", f"--arguments={code}", *(["--json"] if cos.as_json else [])])
    code = make_code(*parse_code(typed))
    ask = next((each for each in cos.client.asks() if each.code == code), None)
    if ask is None:
        raise CosdError(
            Code.NOT_FOUND, f"No open ask has the code {code}. `cos log --all` has the calls of the past."
        )
    if not ask.arguments:
        raise CosdError(Code.NOT_FOUND, f"Ask {code} has no arguments. `cos inbox --list` shows all it has.")
    from cosd.frontends.display import approvals

    cos.show({"code": code, "arguments": ask.arguments}, lambda: approvals.arguments(ask.arguments))
    return 0


def _open_asks(cos: Invocation) -> list[Ask]:
    everywhere = cos.client.asks()  # always called, because it is what refuses a member
    return list(cos.client.call(GetStatus()).asks if cos.chosen_room else everywhere)


def _answer_one(cos: Invocation, code: str, said: str) -> None:
    actions: dict[str, str] = {}
    with contextlib.suppress(CosdError):  # the answer itself gives a member the better refusal
        actions = {ask.code: ask.subject for ask in cos.client.asks() if ask.kind is AskKind.CONFIRM}
    answered = cos.client.answer(code, said)
    cos.tell(answered, f"{answered.code} {answered.ending}")
    if answered.code in actions and answered.ending == "approved":
        _note_if_not_done(cos, actions[answered.code])


def _note_if_not_done(cos: Invocation, action: str) -> None:
    """After a yes the guard makes its checks again, so an approved action may still be refused."""
    from cosd.protocol.ops.chief import GetAction

    cos.client.timeout = OUTCOME_SECONDS
    try:
        result = cos.client.call(GetAction(action))
    except CosdError:
        note("It has not been carried out yet. `cos audit` will say how it ends.")
        return
    if not result.ok:
        note(f"But it was not done. {result.outcome}: {result.detail}")


def _answer_all(cos: Invocation, asks: list[Ask], said: str) -> None:
    """Give one answer to all the asks. If the answer does not fit every ask, none is answered."""
    for ask in asks:
        choose(ask, said)
    codes = []
    for ask in asks:
        try:
            answered = cos.client.answer(ask.code, said)
        except CosdError as refusal:
            if refusal.code != Code.ASK_CLOSED:
                raise
            note(refusal.message)
        else:
            codes.append(answered.code)
            if not cos.as_json:
                click.echo(f"{answered.code} {answered.ending}")
    if cos.as_json:
        print_json({"code": codes[0] if codes else None, "codes": codes})
    elif not asks:
        click.echo("No ask of that kind is open.")
