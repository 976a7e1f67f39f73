"""`cos attach` takes the owner to a session, wherever that session runs."""

import os
import shlex
import signal
import subprocess
import sys

from cosd.frontends.cli.common.command import Invocation, command, note
from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.roster import GetMember
from cosd.protocol.sessions import SessionKind, SessionView
from cosd.protocol.views import MemberView, Presence

from .lookup import find_session, session_argument


@command()
@session_argument
def attach(cos: Invocation, name: str) -> int:
    """Open a session, so that you can type in it yourself.

    This opens the session's tmux pane, `claude attach`, or the desktop app. A member's conversation opens
    in its agent's own UI, and the member's queue waits until you leave.
    """
    from cosd.system.sessions import claude_code, desktop

    detail = find_session(cos, name)
    session = detail.session
    if session.actions["open"] == "no":
        raise CosdError(
            Code.CONFLICT,
            f"{session.title} cannot be opened. {session.action_notes['open']} It is in {session.cwd}.",
        )
    if session.kind is SessionKind.MEMBER:
        return _attach_member(cos, session)
    if session.kind is SessionKind.BACKGROUND:
        return _run_in_terminal(["claude", "attach", session.id.removeprefix("bg_")], os.getcwd())
    if session.kind is SessionKind.DESKTOP:
        desktop.open_link(claude_code.deep_link(session.id))
    elif (
        os.environ.get("TMUX", "").rsplit(",", 2)[0] != detail.tmux and sys.stdin.isatty() and not cos.as_json
    ):
        desktop.select_pane(detail.tmux, detail.pane)
        os.environ.pop("TMUX", None)
        return _run_in_terminal(["tmux", "-S", detail.tmux, "attach", "-t", detail.pane], "/")
    else:
        desktop.show_pane(detail.tmux, detail.pane)
    cos.tell({"id": session.id, "pane": detail.pane or None}, "")
    return 0


def _attach_member(cos: Invocation, session: SessionView) -> int:
    """Open a member's conversation in its agent's own UI. The room lends it out until that UI exits."""
    from cosd.system.agents import resolve
    from cosd.system.launchers.member_dir import UI_SESSION, MemberDir
    from cosd.system.settings import config

    if not sys.stdin.isatty():
        raise CosdError(Code.USAGE, f"This opens {session.title}'s own UI, so run it in a terminal.")
    settings = config.load(cos.home)
    argv = resolve.resume_argv(settings, session.agent, os.environ, session.cwd)
    agent = next(each.base for each in resolve.all_agents(settings) if each.name == session.agent)
    assert agent
    folder = MemberDir(cos.home, session.id)
    said = ""
    with cos.client.twin(room=session.room) as client:
        loan = client.call(ops.Lend(session.id))
        try:
            if session.in_turn:
                note(f"Waiting for {session.title}'s round to end. Ctrl-C gives up.")
            member = client.until(GetMember(session.id), lambda view: view.presence is Presence.DOWN)
            os.environ[UI_SESSION] = str(folder.ui_session_path)
            options = [*_ui_options(agent, member), *agent.ui_options.get("session", ())]
            status = _run_in_terminal([*argv, loan.conversation, *options], session.cwd)
            left = folder.ui_session.read()
            said = _which_conversation(member, loan.conversation, left.session_id if left else None)
            return status
        finally:
            client.call(ops.Reclaim(session.id))
            note(f"{session.title} is back in the room {session.room}. {said}".rstrip())


def _which_conversation(member: MemberView, opened: str, left: str | None) -> str:
    """Say which conversation the member goes on with. `left` is None if the UI has not reported any."""
    if left is None:
        return (
            "It goes on with the conversation that was opened. cosd cannot follow another that you began "
            f"there, but `cos reset {shlex.quote(member.name)}` begins a fresh one."
        )
    return "" if left == opened else "It goes on with the conversation that you switched to there."


def _ui_options(agent: AgentDescription, member: MemberView) -> list[str]:
    """Return the arguments that give the agent's own UI the member's settings."""
    reported = member.in_force.mode if member.in_force else None
    granted = next((grant.mode for grant in member.grants if grant.mode), None)
    # A mode that was just cleared may still be the reported one, so the narrowest stands in for it.
    mode = granted or member.mode or (next(iter(agent.modes), None) if member.settings_due else reported)
    options = []
    for setting, value in (("model", member.model), ("effort", member.effort), ("mode", mode)):
        words = agent.ui_options.get(f"{setting}={value}", agent.ui_options.get(setting))
        if value and words is None and getattr(member, setting):
            note(f"{agent.title}'s own UI cannot be given the {setting} {value}, so it uses its own.")
        elif value and words:
            options += [word.replace("{}", value) for word in words]
    return options


def _run_in_terminal(argv: list[str], cwd: str) -> int:
    """Give the terminal to another program until it ends, and return 1 if it failed."""
    from cosd.system.agents import resolve

    with subprocess.Popen(resolve.locate(argv, os.environ, cwd), cwd=cwd) as program:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return int(program.wait() != 0)
