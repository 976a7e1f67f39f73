"""The fixtures of all tests.

Each wrapped test loads this file again, so a fixture imports what only some tests need.
"""

import contextlib
import functools
import gc
import os
import shutil
import signal
import sqlite3
import subprocess

import pytest

from support import wrapper
from support.world import World

KEEPING_JOURNALS = bool(os.environ.get("COSD_KEEP_JOURNALS"))
STRICT = bool(os.environ.get("CI"))
MACHINE_PATH = os.environ.get("PATH", os.defpath)
TOOLS = """sh bash env git node cat echo printf true false sleep touch tr head tail wc ls mkdir rm mv chmod
    sed grep setsid uname ps id dirname basename readlink which yes kill test tmux date git-lfs git-crypt"""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the heavy tests")


def pytest_configure(config):
    gc.disable()  # Collecting tests makes many objects that stay, and next to no garbage.
    if config.pluginmanager.has_plugin("hypothesispytest"):
        from hypothesis import HealthCheck, settings

        settings.register_profile(
            "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
        )
        settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop():
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def pytest_collection_modifyitems(config, items):
    heavy = [item for item in items if {"heavy", "wrapped"} & {mark.name for mark in item.iter_markers()}]
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=heavy)
        items[:] = [item for item in items if item not in heavy]
    for item in heavy:
        item.add_marker(pytest.mark.timeout(720 if not wrapper.is_inside() else 600))
        if item.get_closest_marker("wrapped") and not wrapper.is_inside():
            item.setup = lambda: None  # its fixtures belong inside
            item.runtest = functools.partial(_run_in_wrapper, item)


def _run_in_wrapper(item):
    if obstacle := wrapper.obstacle():
        pytest.skip(obstacle)
    again = wrapper.command(*wrapper.PYTEST, "--all", item.nodeid)
    ran = subprocess.run(again, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if ran.returncode or "1 passed" not in ran.stdout:
        pytest.fail(ran.stdout + ran.stderr, pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if STRICT and report.skipped:
        report.outcome, report.longrepr = "failed", f"In CI a skipped test fails: {report.longrepr}"
    world = getattr(item, "funcargs", None) and item.funcargs.get("world")
    if report.failed and world:
        report.sections.append(("cosd's logs", world.logs()))
    if report.failed and world and (tmux := item.funcargs.get("tmux")):
        report.sections.append(("the terminals", tmux.screens()))
    return report


@pytest.fixture(scope="session", autouse=True)
def default_signals_in_children():
    """`nohup` and `&` ignore these signals. A child inherits an ignored signal, but not a handler."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def plain_tools(tmp_path_factory):
    """A folder of ordinary programs, to be the whole PATH. So no agent program of this machine's is found."""
    folder = tmp_path_factory.mktemp("tools")
    for name in TOOLS.split():
        if found := shutil.which(name, path=MACHINE_PATH):
            (folder / name).symlink_to(found)
    return folder


@pytest.fixture(autouse=True)
def machine_environment(tmp_path, plain_tools, monkeypatch):
    """Clears the environment. Its value is the one from before, for a test that needs a package registry."""
    before = dict(os.environ)
    for name in before.keys() - {wrapper.MARK, "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    for name in ("user", "tmp", "tools"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("COSD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'tools'}{os.pathsep}{plain_tools}")
    monkeypatch.setenv("LANG", "C.UTF-8")
    # A real login shell would put the machine's own PATH back.
    shell = tmp_path / "login-shell"
    shell.write_text('#!/bin/sh\nfor line; do :; done\nexec /bin/sh -c "$line"\n')
    shell.chmod(0o755)
    monkeypatch.setenv("SHELL", str(shell))
    yield before
    os.environ.clear()  # of what the test itself has set
    os.environ.update(before)


@pytest.fixture
def world(tmp_path, machine_environment, monkeypatch):
    """A git repository and a home. The daemon starts on first use, and is stopped afterwards."""
    made = World(tmp_path)
    monkeypatch.chdir(made.project)
    yield made
    made.close()
    if KEEPING_JOURNALS and made.home.journal.is_file() and not made.expects_bugs:
        from promises import journals

        with contextlib.suppress(sqlite3.Error):
            journals.keep_file(made.home.journal)


@pytest.fixture
def repo(tmp_path, machine_environment):
    """A git repository with one commit, and no daemon."""
    from support.repository import OwnersRepository

    return OwnersRepository(tmp_path / "shop")


@pytest.fixture(autouse=KEEPING_JOURNALS)
def kept_streams(machine_environment, monkeypatch):
    from promises import journals
    from support import streams

    made, begin = [], streams.Streams.__init__
    monkeypatch.setattr(streams.Streams, "__init__", lambda self: (made.append(self), begin(self))[1])
    yield
    for each in made[:50]:
        journals.keep_streams(each)


@pytest.fixture(scope="session")
def homeserver(tmp_path_factory):
    from support.services import matrix

    with matrix.synapse(tmp_path_factory.mktemp("synapse")) as url:
        yield url


@pytest.fixture
def service(request, world):
    """The chat service that the test's parameter names, set up as the world's channel."""
    from support.services import feishu, matrix, slack

    makers = {
        "slack": slack.Slack,
        "feishu": feishu.Feishu,
        "lark-cli": lambda: feishu.LarkCli(world.tools),
        "matrix": lambda: matrix.Matrix(request.getfixturevalue("homeserver")),
    }
    with contextlib.closing(makers[getattr(request, "param", "slack")]()) as made:
        world.use(made)
        yield made
        world.close()


@pytest.fixture
def room():
    """A room's rules alone, with the coordinator ada and the members bill and cleo."""
    from support.simulation import Simulation

    simulation = Simulation()
    for name in ("ada", "bill", "cleo"):
        simulation.invite(name)
    yield simulation
    simulation.check_replay()
