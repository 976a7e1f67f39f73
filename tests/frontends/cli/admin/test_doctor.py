"""`cos doctor` tries a round through the installed ACP bridge."""

import contextlib
import importlib.metadata
import os
import signal
from pathlib import Path

import psutil
import pytest

from cosd.frontends.cli.admin import doctor, trial
from cosd.protocol.errors import CosdError
from support.world import WAIT_SECONDS, eventually

HANG = "import os, pathlib, signal; pathlib.Path({marker!r}).write_text(str(os.getpid())); signal.pause()"


@pytest.fixture
def break_program(world, monkeypatch):
    """Runs some Python at the start of one of cosd's programs, as a faulty library would."""

    def sabotage(program, code):
        site = world.folder / "site"
        site.mkdir()
        (site / "sitecustomize.py").write_text(f"import sys\nif {program!r} in sys.orig_argv:\n    {code}\n")
        monkeypatch.setenv("PYTHONPATH", str(site))

    return sabotage


def bridge_check(world, status):
    return next(each for each in world.json("doctor", status=status)["checks"] if each["name"] == "bridge")


def assert_nothing_is_left():
    """Of the trial, whose folder and whose processes' TMPDIR are inside the test's TMPDIR."""
    temporary = Path(os.environ["TMPDIR"])
    assert list(temporary.iterdir()) == []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            assert temporary not in Path(process.environ().get("TMPDIR", "/")).parents, process.cmdline()


def test_a_working_bridge_passes_and_leaves_nothing_behind_even_if_the_daemon_starts_slowly(
    world, break_program
):
    break_program("--detach", f"import time; time.sleep({doctor.ANSWER_SECONDS})")
    check = bridge_check(world, status=0)
    assert check["ok"] and importlib.metadata.version("mcp") in check["detail"]
    assert world.json("rooms") == [] and not world.home.members.exists()
    assert list(world.user.iterdir()) == []
    assert_nothing_is_left()


@pytest.mark.parametrize(
    ("program", "fault", "cause"),
    [
        (
            "run-bridge",
            "from cosd.bridges.acp.stdio.connection import AcpConnection; del AcpConnection.send_request",
            "AttributeError: 'AcpConnection' object has no attribute 'send_request'",
        ),
        (
            "run-bridge",
            "from cosd.bridges.acp.usage.meter import UsageMeter; UsageMeter._add = lambda *args: None",
            "The tokens that the agent reported were not counted",
        ),
        ("mcp", "sys.modules['mcp'] = None", "ModuleNotFoundError: No module named 'mcp.server'"),
    ],
    ids=["the ACP connection", "usage", "the MCP server"],
)
def test_a_broken_part_fails_with_the_cause_and_the_next_step(world, break_program, program, fault, cause):
    break_program(program, fault)
    check = bridge_check(world, status=1)
    assert not check["ok"] and cause in check["detail"] and "pipx reinstall cosd" in check["detail"]
    assert f"mcp {importlib.metadata.version('mcp')}" in check["detail"]
    assert_nothing_is_left()


@pytest.mark.parametrize("program", ["run-daemon", "run-bridge"])
def test_a_part_that_hangs_is_ended_at_the_time_limit(world, break_program, monkeypatch, program):
    break_program(program, HANG.format(marker=str(world.folder / "hung")))
    monkeypatch.setattr(trial, "LIMIT_SECONDS", 3)
    with pytest.raises(CosdError, match="did not end within 3 s"):
        trial.try_round()
    assert_nothing_is_left()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "TERM"])
def test_an_interrupted_doctor_leaves_nothing_behind(world, break_program, number):
    hung = world.folder / "hung"
    break_program("run-bridge", HANG.format(marker=str(hung)))
    running = world.spawn("doctor")
    eventually(hung.exists, "the bridge's start")
    running.send_signal(number)
    assert running.wait(WAIT_SECONDS) == 128 + number
    assert_nothing_is_left()


def test_the_default_channel_is_tried_although_it_has_no_table_of_its_own(world):
    world.configure('[chats]\nchannel = "lark-cli"\n')
    failed = [check["name"] for check in world.json("doctor", status=1)["checks"] if not check["ok"]]
    assert failed == ["channel lark-cli"]
