import os
from pathlib import Path

import pytest

from cosd.system.isolation import warnings
from support.checkouts import Linked, commit, on_path, write


def program(word):
    return f"#!/bin/sh\necho {word}\n"


@pytest.fixture
def ada(world):
    ignored = ".tools\ntarget\nkey.json\ngo.work\n.go\n"
    commit(world, {".gitignore": ignored, "src/a": "", "Gemfile": "", "scripts/app": program("main")})
    untracked = {".tools/lint": program("lint"), "target/debug/built": program("stale"), "key.json": ""}
    write(world.project, untracked | {"go.work": "", ".go/a": ""})
    return Linked(world)


def test_paths_into_other_checkouts_point_into_the_worktree(world, ada):
    bill = Linked(world, "bill")
    write(world.folder, {"link": world.project, "source": world.project / "src"})
    expected = {
        "NODE_PATH": ("{main}/src:/usr/lib:{bill}/src/", "{own}/src:/usr/lib:{own}/src/"),
        "PYTHONPATH": ("{outside}/link/src:{outside}/source:src", "{own}/src:{own}/src:src"),
        "PROJECT_ROOT": ("{main}", "{own}"),
        "BUNDLE_GEMFILE": ("{main}/Gemfile", "{own}/Gemfile"),
        "GOPATH": ("{main}/.go", "{own}/.go"),
        "GOWORK": ("{main}/go.work", "off"),
        "CARGO_TARGET_DIR": ("{main}/target", "{own}/target"),
        "UV_PROJECT_ENVIRONMENT": ("{main}/.venv", "{own}/.venv"),
        "APP": ("{main}/target/debug/built", "{own}/target/debug/built"),
        "CFLAGS": ("-I{main}/src --with={main}/src/a -O2", "-I{own}/src --with={own}/src/a -O2"),
        "SOURCE_URL": ("file://{main}/src/a", "file://{own}/src/a"),
        "SIBLING": ("{main}-old/src:/backup{main}", "{main}-old/src:/backup{main}"),
        "CREDENTIALS": ("{main}/key.json", "{main}/key.json"),
        "JAVA_HOME": ("{main}/.tools", "{main}/.tools"),
        "COSD_REPOSITORY": ("{main}", "{main}"),
    }
    places = {"main": world.project, "own": ada.path, "bill": bill.path, "outside": world.folder}
    env = ada.isolate({name: given.format(**places) for name, (given, _) in expected.items()}).env
    assert {name: env[name] for name in expected} == {
        name: wanted.format(**places) for name, (_, wanted) in expected.items()
    }


def test_git_and_direnv_forget_the_inviting_checkout(world, ada):
    git = world.project / ".git"
    env = {"GIT_DIR": str(git), "GIT_WORK_TREE": str(world.project), "GIT_INDEX_FILE": str(git / "index")}
    line = 'git branch --show-current; echo "${DIRENV_DIFF-none} $GIT_AUTHOR_NAME"'
    assert ada.run(line, env | {"DIRENV_DIFF": "x", "GIT_AUTHOR_NAME": "kept"}) == "ada\nnone kept"


def test_worktrees_do_not_share_a_folder_of_build_results(world, ada):
    shared = dict.fromkeys(("CARGO_TARGET_DIR", "UV_PROJECT_ENVIRONMENT"), str(world.user / "shared"))
    envs = [shared, ada.isolate(shared).env, Linked(world, "bill").isolate(shared).env]
    assert [len({env[name] for env in envs}) for name in shared] == [3, 3]


def test_a_search_path_above_the_repository_finds_the_worktree_under_its_name(world, ada):
    first = ada.isolate({"PYTHONPATH": str(world.folder)}).env["PYTHONPATH"].split(os.pathsep)[0]
    assert Path(first, "project").resolve() == ada.path


def test_tools_stay_on_the_path_but_the_main_checkouts_programs_do_not(world, ada):
    env = on_path(*(world.project / name for name in ("scripts", ".tools", "target/debug")))
    write(world.tools, {"linked": world.project / "scripts/app"})
    write(world.project, {"scripts/local_tool": program("local")})
    write(ada.path, {"scripts/app": program("ada")})
    assert ada.run("local_tool", env) == "local"
    assert ada.run("app; linked; lint; command -v built", env).split() == ["ada", "ada", "lint", "failed"]
    (ada.path / "scripts/app").unlink()
    assert "main" not in ada.run("app; linked", env).split()


def test_what_cannot_be_pointed_into_the_worktree_is_named_with_a_set_up_command(world, ada):
    write(world.project, {"Cargo.toml": ""})
    env = on_path(world.project / "scripts", world.project / "target/debug")
    env["LD_LIBRARY_PATH"] = str(world.project / "target")
    said = warnings.for_worktree(str(world.project), env, "")
    assert [each.split()[0] for each in said] == ["PATH", "LD_LIBRARY_PATH"]
    assert all("cos set setup_command 'cargo build'" in each for each in said)
    assert ada.isolate(env).caveats == warnings.for_worktree(str(ada.path), env, "") == said
    write(ada.path, {"target/debug/built": ""})
    assert ada.isolate(env).caveats == warnings.for_worktree(str(world.project), env, "cargo build") == []


def test_the_generated_files_of_a_worktree_that_is_gone_are_deleted(world, ada):
    bill = Linked(world, "bill")
    bill.isolate()
    world.git("worktree", "remove", str(bill.path))
    ada.isolate()
    assert [each.name.partition("-")[0] for each in (world.home.path / "environments").iterdir()] == ["ada"]
