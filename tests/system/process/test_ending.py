"""Ending a tree of real processes lets none of them start its next command."""

import contextlib
import itertools
import os
import shlex
import signal
import subprocess
import sys

import psutil
import pytest

from cosd.system.process import ending, tree
from support.world import eventually

linux_only = pytest.mark.skipif(not psutil.LINUX, reason="Only Linux tells which signals a process handles.")

PYTHON = shlex.join([sys.executable, "-IS", "-c"])
GOES_ON = """import signal, subprocess
signal.signal(signal.SIGTERM, lambda *_: None)
subprocess.run(["sleep", "900"])
open("ran", "w")"""

SCRIPTS = {
    "a list": "sleep 900; echo > ran",
    "an alternative": "sleep 900 || echo > ran",
    "nested shells": """sh -c 'sh -c "sleep 900; echo > ran"; echo > ran'; echo > ran""",
    "a loop": "while :; do sleep 900; echo > ran; done",
    "a pipeline": "sh -c 'sleep 900; :' | { read line; echo > ran; }",
    "a substitution": "x=$(sleep 900); echo > ran",
    "a background job": "(sleep 900; echo > ran) & wait; echo > ran",
    "another session": "setsid sh -c 'sleep 900; echo > ran' & wait",
    "job control": "exec bash -c 'set -m; sleep 900; echo > ran'",
    "an ignored TERM": "trap '' TERM; sleep 900; echo > ran",
}
HANDLING_TERM = {
    "a trap": "trap : TERM; sleep 900; echo > ran",
    "nested traps": """trap : TERM; sh -c 'trap : TERM; sleep 900; echo > ran'; echo > ran""",
    "a trap with job control": "exec bash -c 'set -m; trap : TERM; sleep 900; echo > ran'",
    "a handler": f"exec {PYTHON} {shlex.quote(GOES_ON)}",
}


class Script:
    """A shell script in a session of its own, whose processes are all marked."""

    def __init__(self, script, folder):
        self.mark = ("MARK", os.urandom(8).hex())
        self.child = subprocess.Popen(
            ["sh", "-c", script], cwd=folder, env=os.environ | dict([self.mark]), start_new_session=True
        )
        self.root = tree.identify(self.child.pid)
        self.tree = tree.ProcessTree(self.root, self.mark, lambda _: False)

    def asleep(self):
        """Wait for its `sleep 900`, and return all its processes."""

        def found():
            below = self.tree.living()
            return any(tree.arguments(each) == ["sleep", "900"] for each in below) and below

        return eventually(found, "the script's sleep")

    def close(self):
        self.tree.end()
        self.child.wait()


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda script: stack.enter_context(contextlib.closing(Script(script, tmp_path)))


def is_stopped(process):
    return psutil.Process(process.pid).status() == psutil.STATUS_STOPPED


def test_no_further_command_runs_in_200_tries(tmp_path):
    for name in itertools.islice(itertools.cycle(SCRIPTS), 200):
        with contextlib.closing(Script(SCRIPTS[name], tmp_path)) as script:
            processes = script.asleep()
        assert not any(map(tree.is_alive, processes)), name
        assert not (tmp_path / "ran").exists(), name


@pytest.mark.parametrize("text", HANDLING_TERM.values(), ids=HANDLING_TERM)
def test_a_parent_that_outlasts_term_never_sees_its_child_end(start, tmp_path, monkeypatch, text):
    monkeypatch.setattr(ending, "TERM_SECONDS", 0.2)
    script = start(text)
    processes = script.asleep()
    assert script.tree.end() == []
    assert not any(map(tree.is_alive, processes)) and not (tmp_path / "ran").exists()


def test_a_job_is_not_frozen_until_its_shell_has_stopped(start, monkeypatch):
    """Otherwise the shell learns that its job has stopped, and goes on as soon as it is continued."""
    monkeypatch.setattr(ending, "TERM_SECONDS", 0.2)
    monkeypatch.setattr(ending, "STOP_SECONDS", 300)
    script = start(HANDLING_TERM["a trap with job control"])
    shell, job = script.asleep()
    send, status = psutil.Process.send_signal, psutil.Process.status
    postponed, shell_had_stopped = [], []

    def send_late(process, number):
        if (process.pid, number) == (shell.pid, signal.SIGSTOP) and not shell_had_stopped:
            postponed.append(process)  # On a busy machine, the shell has to wait for a processor.
            return
        if (process.pid, number) == (job.pid, signal.SIGSTOP):
            shell_had_stopped.append(status(psutil.Process(shell.pid)) == psutil.STATUS_STOPPED)
        send(process, number)

    def status_after_sending(process):
        if postponed:
            send(postponed.pop(), signal.SIGSTOP)
        return status(process)

    monkeypatch.setattr(psutil.Process, "send_signal", send_late)
    monkeypatch.setattr(psutil.Process, "status", status_after_sending)
    assert script.tree.end() == []
    assert shell_had_stopped and all(shell_had_stopped)


@pytest.fixture
def patient(monkeypatch):
    """Nothing is killed for being slow, so a wait that should not happen shows as a hang."""
    monkeypatch.setattr(ending, "TERM_SECONDS", 300)
    monkeypatch.setattr(ending, "TREE_SECONDS", 600)


def test_each_process_that_handles_term_may_tidy_up_with_commands_of_its_own(start, tmp_path, patient):
    inner = "trap 'touch inner; exit' TERM; sleep 900 & wait"
    script = start(f"trap 'touch outer; exit' TERM; sh -c {shlex.quote(inner)} & wait")
    script.asleep()
    assert script.tree.end() == []
    assert (tmp_path / "outer").exists() and (tmp_path / "inner").exists()


@linux_only
def test_a_wrapper_that_passes_term_on_gets_to_see_its_child_end(start, tmp_path, patient):
    script = start("trap 'kill $!; wait; touch waited; exit' TERM; sleep 900 & wait")
    script.asleep()
    assert script.tree.end() == []
    assert (tmp_path / "waited").exists()


def test_processes_that_fork_meanwhile_are_ended_too(start, tmp_path):
    forks = 'i=0; while [ $((i += 1)) -lt 150 ]; do sh -c "sleep 900; echo > ran" & done; wait'
    hops = "hop() { if [ $1 -gt 0 ]; then hop $(($1 - 1)) & else sleep 900; fi; }; hop 500"
    script = start(f"{hops}; {forks}")
    script.asleep()
    assert script.tree.end() == []
    assert script.tree.living() == [] and not (tmp_path / "ran").exists()


def test_a_tree_is_ended_and_not_left_frozen_if_whoever_ends_it_is_killed_half_way(start, tmp_path):
    script = start(HANDLING_TERM["a trap"])
    sleep = script.asleep()[-1]
    ends = f"""from cosd.system.process import ending, tree
ending.TERM_SECONDS = ending.TREE_SECONDS = 600
tree.ProcessTree(tree.identify({script.root.pid}), {script.mark}, lambda _: False).end()"""
    with subprocess.Popen([sys.executable, "-P", "-c", ends]) as ender:
        try:
            eventually(lambda: is_stopped(sleep) and not is_stopped(script.root), "the trap's turn")
        finally:
            ender.kill()
    eventually(lambda: not script.tree.living(), "the tree's end")
    assert not (tmp_path / "ran").exists()


def test_an_independent_process_in_the_roots_group_is_not_even_frozen(start):
    script = start("OWN=1 sleep 900 & wait")
    other = script.asleep()[-1]
    assert tree.ProcessTree(script.root, script.mark, lambda variables: "OWN" in variables).end() == []
    assert not tree.is_alive(script.root) and tree.is_alive(other) and not is_stopped(other)


def test_a_root_of_cosds_own_dies_last_so_that_its_children_get_term_and_no_hangup(start, tmp_path, patient):
    child = "trap 'touch tidied; exit' TERM; sleep 900 & wait"
    root = f"import subprocess; subprocess.run(['sh', '-c', {child!r}], process_group=0)"
    script = start(f"exec {PYTHON} {shlex.quote(root)}")
    script.asleep()
    assert script.tree.end(root_last=True) == []
    assert (tmp_path / "tidied").exists() and script.child.wait() == -signal.SIGKILL
