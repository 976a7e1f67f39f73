"""Finding, installing and checking the agent programs. The programs here are shell scripts."""

import json
import os
import sys

import pytest

from cosd.protocol.agents.builtin import BUILT_IN, built_in
from cosd.system.agents import readiness, resolve, versions
from cosd.system.home import Home
from cosd.system.settings import config
from support.world import FAKE_ACP

CODEX = built_in("codex")
TESTED = {agent.name: versions.tested_version(agent) for agent in BUILT_IN}


def node(world, version):
    """It runs every script as an adapter that speaks ACP, or that is too new for it."""
    runs = f"exec {' '.join(FAKE_ACP)}"
    crashes = "echo 'SyntaxError: no export named createZstdDecompress' >&2; exit 1"
    too_old = versions.is_older(version, CODEX.oldest_node)
    new_adapter = f'grep -q {TESTED["codex"]} "$1" && {{ {crashes}; }}' if too_old else ""
    world.program("node", f'[ "$1" = --version ] && exec echo v{version}\n{new_adapter}\n{runs}')


def npm(world):
    """It lays out the adapter as the real one does, at the version in its last argument."""
    world.program(
        "npm",
        """prefix=$3; for package; do :; done; name=${package%@*}; folder=$prefix/node_modules/$name
        mkdir -p $folder/dist $prefix/node_modules/.bin
        printf '{"name": "%s", "version": "%s"}' $name ${package##*@} > $folder/package.json
        printf '#!/usr/bin/env node\\n// %s\\n' $package > $folder/dist/index.js
        chmod +x $folder/dist/index.js
        PYTHON -c 'import os, sys; os.symlink(*sys.argv[1:])' \\
            ../$name/dist/index.js $prefix/node_modules/.bin/codex-acp""".replace("PYTHON", sys.executable),
    )


def install_codex(world, version):
    npm(world)
    world.home.prepare()
    package = CODEX.package.replace(TESTED["codex"], version)
    assert os.system(f"npm install --prefix {world.home.adapters / 'codex'} {package}") == 0


def examined(name):
    found = readiness.examine_agents(Home.find(), config.Config(), os.environ)
    return next(each for each in found if each.name == name)


def test_doctor_says_which_versions_are_not_the_tested_ones(world):
    world.program("gemini", "echo 0.1.0-preview.2")
    world.program("copilot", f"echo GitHub Copilot CLI {TESTED['copilot']}.")
    world.program("vibe-acp", "echo vibe-acp 99.0.0")
    install_codex(world, TESTED["codex"])
    node(world, "20.20.2")
    said = world.cos("doctor", env=os.environ | {"COLUMNS": "400"}).stdout
    rows = {line.split()[1]: line for line in said.splitlines() if len(line.split()) > 1}
    assert rows["gemini"].startswith("untested") and "It is version 0.1.0-preview.2," in rows["gemini"]
    assert f"`uv tool install mistral-vibe=={TESTED['vibe']}` installs" in rows["vibe"]
    assert rows["copilot"].startswith("ok") and f"version {TESTED['copilot']}" in rows["copilot"]
    assert rows["codex"].startswith("unusable") and "needs Node.js 22.15 or later" in rows["codex"]
    assert rows["qwen"].startswith("missing") and "needs Node.js 22 or later" in rows["qwen"]


def test_a_program_that_hangs_or_fails_at_its_version_is_ended_and_reported(world, monkeypatch):
    monkeypatch.setattr(versions, "VERSION_SECONDS", 1)
    world.program("kilo", "sleep 1000")
    world.program("opencode", "echo error in line 1.2.3; exit 1")
    for name in ("kilo", "opencode"):
        found = examined(name)
        assert found.installed and found.version is None and "did not tell its version" in found.fix


def test_an_earlier_adapter_keeps_working_and_is_updated_only_where_the_new_one_can_run(world):
    install_codex(world, "2.13.0")
    node(world, "22.14.0")
    world.cos("invite", "codex", "--mode", "careful")
    found = examined("codex")
    assert (found.version, found.runnable) == ("2.13.0", None)
    assert "`cos agents --install codex` installs" in found.fix and "needs Node.js 22.15" in found.fix

    refusal = world.cos("agents", "--install", "codex", status=1).stderr
    assert "needs Node.js 22.15 or later" in refusal and "is 22.14.0" in refusal
    assert examined("codex").version == "2.13.0"

    node(world, "22.15.0")
    world.cos("agents", "--install", "codex")
    assert examined("codex").version == TESTED["codex"]

    node(world, "20.20.2")
    said = world.json("invite", "second", "--agent", "codex", status=1)["error"]["message"]
    assert "needs Node.js 22.15 or later" in said and "is 20.20.2" in said


@pytest.mark.parametrize(
    ("name", "variable", "usual", "file", "text"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", ".claude", ".credentials.json", "{}"),
        ("codex", "CODEX_HOME", ".codex", "auth.json", "{}"),
        ("gemini", "GEMINI_CLI_HOME", "", ".gemini/oauth_creds.json", "{}"),
        ("opencode", "XDG_DATA_HOME", ".local/share", "opencode/auth.json", "{}"),
        ("kilo", "XDG_DATA_HOME", ".local/share", "kilo/auth.json", "{}"),
        ("copilot", "COPILOT_HOME", ".copilot", "config.json", json.dumps({"lastLoggedInUser": {}})),
        ("qwen", "QWEN_HOME", ".qwen", "settings.json", json.dumps({"env": {"DASHSCOPE_API_KEY": "x"}})),
        ("vibe", "VIBE_HOME", ".vibe", ".env", "MISTRAL_API_KEY=x"),
    ],
)
def test_a_login_is_looked_for_where_the_agent_keeps_it(tmp_path, name, variable, usual, file, text):
    agent, path = built_in(name), tmp_path / "user" / usual / file
    path.parent.mkdir(parents=True)
    path.write_text(text)
    user, other = str(tmp_path / "user"), str(tmp_path / "other")
    assert resolve.has_login(agent, {"HOME": user})
    assert resolve.has_login(agent, {"HOME": other, variable: str(tmp_path / "user" / usual)})
    assert not resolve.has_login(agent, {"HOME": user, variable: other})
    path.write_text("{}")
    assert resolve.has_login(agent, {"HOME": user}) == (text == "{}"), "settings alone are no login"


def test_an_entry_that_had_a_name_before_it_was_built_in_keeps_its_meaning():
    settings = config.parse("""
        agents.qwen = { like = "claude", model = "qwen3" }
        agents.Copilot = { command = "gh copilot" }
        agents.mistral-vibe = { acp = "my-vibe" }
        agents.kilo = { model = "cheap" }
        agents.gemini = { acp = "my-gemini --acp" }
    """)

    def found(name):
        agent = resolve.find_agent(settings, name)
        return agent.name, agent.base and agent.base.name, agent.config.argv or agent.config.model

    assert found("qwen") == ("qwen", "claude", "qwen3")
    assert found("copilot") == ("Copilot", None, ("gh", "copilot"))
    assert found("mistral-vibe") == ("mistral-vibe", None, ("my-vibe",))
    assert found("vibe") == ("vibe", "vibe", None)
    assert found("kilo") == ("kilo", "kilo", "cheap")
    assert found("Gemini CLI") == ("gemini", "gemini", ("my-gemini", "--acp"))
    assert len(resolve.all_agents(settings)) == len(BUILT_IN) + 1
