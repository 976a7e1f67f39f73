"""The variables of a profile, read from real shells."""

import os
import shutil
from pathlib import Path

import pytest

from cosd.system.process import login_shell

pytestmark = pytest.mark.heavy

INTERACTIVE = "case $- in *i*) {};; esac\n"
PROFILES = {
    "bash": ("bash", {".bash_profile": "export A=1\n" + INTERACTIVE.format("export B=2")}),
    "zsh": ("zsh", {".zprofile": "export A=1\n", ".zshrc": "export B=2\n"}),
    "fish": ("fish", {".config/fish/config.fish": "set -x A 1\nstatus is-interactive; and set -x B 2\n"}),
    "tcsh": ("tcsh", {".login": "setenv A 1\n", ".tcshrc": "if (! $?prompt) exit\nsetenv B 2\n"}),
    "execs-sh": ("bash", {".bash_profile": "export A=1\n" + INTERACTIVE.format("B=2 exec /bin/sh")}),
    "execs-fish": (
        "bash",
        {".bash_profile": "export A=1\nexec $BIN/fish\n", ".config/fish/config.fish": "set -x B 2\n"},
    ),
    "asks-a-question": ("bash", {".bash_profile": 'read answer\nexport A=1 B="2$answer"\n'}),
}


@pytest.fixture
def shell_with(machine_environment, monkeypatch):
    def set_up(name, files):
        program = shutil.which(name, path=machine_environment["PATH"])
        if program is None:
            pytest.skip(f"{name} is not installed")
        monkeypatch.setenv("SHELL", program)
        for file, text in files.items():
            path = Path(os.environ["HOME"], file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace("$BIN", os.path.dirname(program)))

    return set_up


@pytest.mark.parametrize("case", PROFILES)
def test_the_login_and_the_interactive_part_of_a_profile_are_read(shell_with, case):
    shell_with(*PROFILES[case])
    variables, problem = login_shell.read()
    assert (variables.get("A"), variables.get("B"), problem) == ("1", "2", "")
    assert not [name for name in variables if name.startswith("COSD_")]


def test_a_profile_that_starts_a_program_that_needs_a_terminal_is_read_up_to_there(shell_with):
    shell_with("bash", {".bash_profile": "export A=1\n" + INTERACTIVE.format("exec /bin/false")})
    variables, problem = login_shell.read()
    assert variables["A"] == "1" and "only part of its profile was read" in problem


def test_a_shell_that_is_gone_is_named(monkeypatch):
    monkeypatch.setenv("SHELL", "/nowhere/zsh")
    assert login_shell.read().problem == "/nowhere/zsh could not be started (No such file or directory)"
