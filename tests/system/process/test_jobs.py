"""A helper program ends, with all that it started, when the wait for it does."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cosd.protocol import agents
from cosd.system.agents import adapters
from cosd.system.process import jobs, login_shell, programs, tree
from support.refusals import refused
from support.stuck import Stuck
from support.world import eventually


@pytest.fixture
def stuck(tmp_path):
    with Stuck(tmp_path) as made:
        yield made


def test_a_large_input_and_both_outputs_pass_whole():
    given = os.urandom(1_000_000)
    ran = jobs.run(["sh", "-c", "cat; echo oops >&2; exit 3"], 60, env=os.environ, stdin=given)
    assert (ran.returncode, ran.stdout, ran.stderr) == (3, given, b"oops\n")


def test_a_program_whose_time_runs_out_is_ended_with_its_children(stuck):
    with refused("timeout", "did not end"):
        programs.run(["sh", "-c", f"{stuck.path}; :"], 2)
    assert stuck.has_ended()


def test_a_cancel_also_ends_a_helper_that_has_detached_itself(stuck):
    def check():
        if stuck.has_begun():
            raise InterruptedError

    argv = ["sh", "-c", f"(setsid {stuck.path} &); sleep 900"]
    with pytest.raises(InterruptedError), jobs.start(argv, 600, env=os.environ, check=check) as job:
        job.finish()
    assert stuck.has_ended()


def test_a_helper_that_keeps_the_pipes_open_delays_nothing_and_is_ended(stuck):
    ran = jobs.run(["sh", "-c", f"{stuck.path} & {stuck.wait}; echo done"], 600, env=os.environ)
    assert ran.stdout == b"done\n" and stuck.has_ended()


def test_a_service_that_a_program_leaves_running_is_the_owners(stuck):
    assert programs.run(["sh", "-c", f"setsid {stuck.path} & {stuck.wait}; echo up"], 60) == "up\n"
    assert tree.is_alive(stuck.process())


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["killed", "exits"])
def test_a_job_ends_with_the_process_that_started_it(stuck, number):
    runs = f"""import os, signal, threading
from cosd.system.process import jobs
signal.signal(signal.SIGINT, signal.default_int_handler)
argv = ["sh", "-c", "{stuck.path}; :"]
threading.Thread(target=lambda: jobs.run(argv, 600, env=os.environ), daemon=True).start()
threading.Event().wait()"""
    with subprocess.Popen([sys.executable, "-P", "-c", runs], stderr=subprocess.DEVNULL) as owner:
        stuck.process()
        owner.send_signal(number)
    if number == signal.SIGKILL:
        eventually(stuck.has_ended, "the job's end")
    assert stuck.has_ended()


def test_a_login_shell_that_hangs_is_ended(stuck, monkeypatch):
    monkeypatch.setattr(login_shell, "SECONDS", 2)
    Path(os.environ["SHELL"]).write_text(f"#!/bin/sh\nbash -c 'set -m; {stuck.path}; :'\n")
    variables, problem = login_shell.read()
    assert variables["PATH"] == os.environ["PATH"] and problem.endswith("within 2 seconds")
    assert stuck.has_ended()


def test_an_npm_that_hangs_is_ended(world, stuck, monkeypatch):
    monkeypatch.setattr(adapters, "INSTALL_SECONDS", 2)
    world.program("npm", f"echo npm http fetch GET 200 >&2; {stuck.path}")
    world.program("node", "echo v24.0.0")
    downloads = []
    with refused("failed", "did not install"):
        adapters.install(world.home, agents.load("claude"), downloads.append)
    assert downloads == [1] and stuck.has_ended()
