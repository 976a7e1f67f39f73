"""Real pip and setuptools install a project, in a venv that borrows them and pytest from the tests' own."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from cosd.system.isolation import warnings
from support.checkouts import Linked, commit, on_path, write

PIP = "pip install -q --no-index --no-build-isolation --no-deps --no-cache-dir --disable-pip-version-check"
PYPROJECT = '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop:main"\n'
IGNORED = ".venv\n*.egg-info\nbuild\n__pycache__\n"


def code(word):
    return f"WORD = {word!r}\ndef main():\n    print(WORD)\n"


def project(world, package, more=""):
    test = "import shop\ndef test_word():\n    assert shop.WORD != 'broken'\n"
    files = {"pyproject.toml": PYPROJECT + more, ".gitignore": IGNORED, "tests/test_shop.py": test}
    commit(world, files | {f"{package}/__init__.py": code("main")})


def activate(folder):
    """Make a venv, and return the variables of a shell in which it is active."""
    venv.create(folder, symlinks=True)
    write(site_of(folder), {"tools.pth": sysconfig.get_path("purelib")})
    for name, call in (
        ("pytest", "pytest import console_main as"),
        ("pip", "pip._internal.cli.main import main as"),
    ):
        write(folder, {f"bin/{name}": f"#!{folder}/bin/python\nfrom {call} main\nraise SystemExit(main())\n"})
    return on_path(folder / "bin") | {"VIRTUAL_ENV": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def site_of(folder):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))


def shell(world, env, command):
    ran = subprocess.run(
        command, shell=True, cwd=world.project, env=os.environ | env, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.strip()


def test_a_broken_commit_is_returned_and_a_good_one_lands_with_an_editable_install_active(world):
    project(world, "src/shop")
    env = activate(world.project / ".venv")
    shell(world, env, f"{PIP} -e .")
    world.cos("set", "check_command", "pytest -q")
    world.invite("ada", "shop", worktree=True, env=os.environ | env)
    folder = Path(world.member("ada").cwd)
    broken = commit(world, {"src/shop/__init__.py": code("broken")}, folder)
    assert world.ask("@ada go").text.strip() == "broken"
    returned = world.cos("land", "ada", "--wait", status=1)
    assert f"on commit {broken[:12]}" in returned.stdout + returned.stderr
    assert "1 failed" in returned.stdout + returned.stderr

    world.git("reset", "-q", "--hard", "main", cwd=folder)
    good = commit(world, {"src/shop/__init__.py": code("mended")}, folder)
    assert f"The check passed on commit {good[:12]}." in world.cos("land", "ada", "--wait").stdout
    assert shell(world, env, "shop") == "mended"


def test_an_import_finder_in_a_venv_outside_the_repository_is_pointed_at_the_worktree(world):
    project(world, "shop", '[tool.setuptools]\npackages = ["shop"]\n')
    outside = world.folder / "venv"
    env = activate(outside)
    shell(world, env, f"{PIP} -e .")
    assert list(site_of(outside).glob("__editable__*finder.py"))
    ada, bill = Linked(world), Linked(world, "bill")
    commit(world, {"shop/__init__.py": code("ada")}, ada.path)
    commit(world, {"shop/__init__.py": code("bill")}, bill.path)
    assert ada.run("shop; cd tests; python -c 'import shop; shop.main()'", env) == "ada\nada"
    assert ada.run('. "$VIRTUAL_ENV/bin/activate"; shop', env) == "ada"
    assert bill.run("shop", ada.isolate(env).env) == "bill"  # This is how ada would invite bill.

    write(world.tools, {"shop": outside / "bin/shop"})  # pipx installs a program with such a link.
    assert ada.run("shop") == "ada"


def test_a_set_up_command_installs_for_the_worktree_and_leaves_the_owners_venv_alone(world):
    project(world, "src/shop")
    outside = world.folder / "venv"
    env = activate(outside)
    shell(world, env, f"{PIP} -e .")
    before = {path: path.read_bytes() for path in outside.rglob("*") if path.is_file()}
    world.cos("set", "setup_command", f"{PIP} -e .")
    world.invite("ada", "shop", worktree=True, env=os.environ | env)
    write(world.member("ada").cwd, {"src/shop/__init__.py": code("ada")})
    assert world.ask("@ada go").text.strip() == "ada"
    assert {path: path.read_bytes() for path in outside.rglob("*") if path.is_file()} == before


def test_a_copy_that_was_installed_from_the_main_checkout_is_never_imported(world):
    project(world, "src/shop")
    env = activate(world.project / ".venv")
    shell(world, env, f"{PIP} .")
    ada = Linked(world)
    write(ada.path, {"src/shop/__init__.py": code("ada")})
    assert ada.run("shop", env) == "ada"
    assert warnings.for_worktree(str(world.project), os.environ | env, "") == []

    (world.project / "src").rename(world.project / "elsewhere")
    assert "cos set setup_command 'pip install .'" in ada.run("shop", env)
    (warning,) = warnings.for_worktree(str(world.project), os.environ | env, "")
    assert "a copy of the module shop" in warning and "pip install ." in warning


@pytest.mark.parametrize("folder", ["plain", "with a space"])
def test_the_worktrees_own_venv_comes_first_once_it_exists(world, folder):
    commit(world, {".gitignore": IGNORED, "lib/shop.py": code("main")})
    env = activate(world.project / ".venv")
    write(site_of(world.project / ".venv"), {"shop.pth": "../../../../lib\n"})
    world.home = type(world.home)(world.folder / folder)
    ada = Linked(world)
    write(ada.path, {"lib/shop.py": code("ada")})
    assert ada.run("python -c 'import shop; shop.main()'; pip --version >/dev/null", env) == "ada"
    assert "VIRTUAL_ENV" not in ada.isolate(env, "uv venv && uv pip install -e .").env
    venv.create(ada.path / ".venv", symlinks=True)
    own = str(ada.path / ".venv")
    assert ada.run("python -c 'import sys; print(sys.prefix)'; echo $VIRTUAL_ENV", env).split() == [own, own]


def test_a_venv_that_is_named_by_a_relative_path_runs_the_worktrees_code(world):
    commit(world, {".gitignore": ".venv/\n", "lib/shop.py": code("main")})
    own = world.project / ".venv"
    activate(own)
    write(site_of(own), {"shop.pth": f"{world.project}/lib\n"})
    write(own, {"bin/shop": f"#!{own}/bin/python\nimport shop\nshop.main()\n"})
    ada, bill = Linked(world), Linked(world, "bill")
    commit(world, {"lib/shop.py": code("ada")}, ada.path)
    for command in (". .venv/bin/activate && shop", "./.venv/bin/shop", ".venv/bin/python .venv/bin/shop"):
        assert ada.run(f"{command}; git status --short") == "ada"
    commit(world, {"lib/shop.py": code("bill")}, bill.path)
    assert bill.run("shop", ada.isolate(on_path(own / "bin")).env) == "bill"
    ada.isolate(command="python3 -m venv .venv && .venv/bin/pip install -e .")
    assert not (ada.path / ".venv").exists() and (own / "bin/shop").exists()


def test_a_script_finds_the_metadata_that_setup_py_develop_left_beside_the_source(world):
    commit(world, {".gitignore": IGNORED, "src/shop.py": code("main")})
    env = activate(world.project / ".venv")
    write(site_of(world.project / ".venv"), {"easy-install.pth": f"{world.project}/src\n"})
    metadata = {
        "PKG-INFO": "Name: shop\nVersion: 1\n",
        "entry_points.txt": "[console_scripts]\nshop = shop:main",
    }
    write(world.project / "src/shop.egg-info", metadata)
    ada = Linked(world)
    write(ada.path, {"src/shop.py": code("ada")})
    script = "import importlib.metadata as m; m.distribution('shop').entry_points['shop'].load()()"
    assert ada.run(f'python -c "{script}"', env) == "ada"


def test_an_editable_install_for_the_user_needs_no_venv(world):
    commit(world, {"lib/shop.py": code("main")})
    write(world.tools, {"python3": Path(os.path.realpath(sys.executable))})
    site = shell(world, {}, "python3 -m site --user-site")
    write(site, {"shop.pth": f"{world.project}/lib\n"})
    write(world.user, {".local/bin/shop": f"#!{world.tools}/python3\nimport shop\nshop.main()\n"})
    env = on_path(world.user / ".local/bin")
    assert shell(world, env, "shop") == "main"
    ada = Linked(world)
    write(ada.path, {"lib/shop.py": code("ada")})
    assert ada.run("shop", env) == "ada"
