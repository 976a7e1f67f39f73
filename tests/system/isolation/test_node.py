"""Real Node runs a workspace whose node_modules is laid out as npm does it."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support.checkouts import Linked, commit, on_path, write
from support.world import FAKE_ACP

RUNNER = "#!/usr/bin/env node\nconsole.log(require('word'))\n"


@pytest.fixture(autouse=True)
def workspace(world):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed.")
    files = {".gitignore": "/node_modules/\n", "package.json": "{}", "package-lock.json": "{}"}
    commit(world, files | {"packages/word/index.js": "module.exports = 'main'"})
    links = {"word": Path("../packages/word"), ".bin/runner": Path("../runner/cli.js")}
    write(world.project / "node_modules", links | {"runner/cli.js": RUNNER})


def test_a_third_party_tool_requires_the_worktrees_workspace_package(world):
    ada = Linked(world)
    commit(world, {"packages/word/index.js": "module.exports = 'ada'"}, ada.path)
    env = on_path(world.project / "node_modules/.bin")
    assert ada.run("runner; node -p 'require(\"word\")'; git status --short", env) == "ada\nada"
    assert ada.isolate().caveats == []
    write(ada.path, {"package-lock.json": '{"lockfileVersion": 3}'})
    (caveat,) = ada.isolate().caveats
    assert "package-lock.json" in caveat and "cos set setup_command 'npm ci'" in caveat


@pytest.mark.parametrize("name", ["word", "@shop/word"])
def test_a_renamed_workspace_package_loses_its_old_link_and_gets_a_caveat(world, name):
    manifest = "packages/word/package.json"
    commit(world, {manifest: json.dumps({"name": name})})
    write(world.project, {"node_modules/@shop/word": Path("../../packages/word")})
    ada = Linked(world)
    link = ada.path / "node_modules" / name
    assert ada.isolate().caveats == [] and link.exists()
    commit(world, {manifest: '\ufeff{"name": "other"}'}, ada.path)
    (caveat,) = ada.isolate().caveats
    assert manifest in caveat and not link.exists()
    commit(world, {"package.json": json.dumps({"dependencies": {name: "file:packages/word"}})}, ada.path)
    ada.isolate()
    assert link.resolve() == ada.path / "packages/word"
    world.git("reset", "-q", "--hard", "main", cwd=ada.path)
    world.git("rm", "-q", manifest, cwd=ada.path)
    assert manifest in ada.isolate().caveats[0]


def test_patching_a_package_leaves_the_owners_file_alone(world):
    assert Linked(world).run("echo patched > node_modules/runner/cli.js") == ""
    assert (world.project / "node_modules/runner/cli.js").read_text() == RUNNER


def test_the_copy_follows_the_owners_installs_until_the_worktree_has_its_own(world):
    ada = Linked(world)
    ada.isolate()
    write(world.project, {"node_modules/later/index.js": ""})
    ada.isolate()
    assert (ada.path / "node_modules/later").exists()
    write(ada.path, {"node_modules/own/index.js": ""})
    write(world.project, {"node_modules/last/index.js": ""})
    ada.isolate()
    assert (ada.path / "node_modules/own").exists() and not (ada.path / "node_modules/last").exists()


def test_an_install_never_starts_from_files_that_the_owner_shares(world):
    ada = Linked(world)
    ada.isolate()
    ada.isolate(command="npm install", setup="npm install")
    assert not (ada.path / "node_modules").exists()
    assert (world.project / "node_modules/runner/cli.js").read_text() == RUNNER


def test_a_member_is_told_of_the_parent_folder_and_a_landing_does_not_search_it(world):
    world.cos("set", "check_command", "node_modules/.bin/runner")
    world.cos("set", "setup_command", 'node -p "require.resolve(\'word\')" > "$HOME/found"')
    world.invite("ada", 'echo "$COSD_NEWS"', worktree=True)
    folder = Path(world.member("ada").cwd)
    assert Path((world.user / "found").read_text()).is_relative_to(folder)
    assert f"may find {world.project}/node_modules" in world.ask("@ada go").text
    world.cos("set", "setup_command", "true")
    world.git("rm", "-rq", "packages", cwd=folder)
    commit(world, {}, folder)
    returned = world.cos("land", "ada", "--wait", status=1)
    said = returned.stdout + returned.stderr
    assert "Cannot find module 'word'" in said and "cos set setup_command 'npm ci'" in said


def test_an_acp_agent_starts_with_the_worktrees_paths_and_reads_of_the_parent_folder_once(world):
    agent = ("sh", "-c", 'echo "$NODE_PATH" > "$HOME/seen"; exec "$@"', "sh", *FAKE_ACP)
    env = os.environ | {"NODE_PATH": str(world.project / "packages")}
    world.invite("ada", acp=agent, worktree=True, env=env)
    assert (world.user / "seen").read_text().strip() == f"{world.member('ada').cwd}/packages"
    assert ["Node searches parent folders" in world.ask("@ada go").text for _ in range(2)] == [True, False]
