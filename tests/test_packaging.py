import json
import os
import shutil
import subprocess
import sys
import zipfile

import httpx
import pytest

from support.wrapper import CHECKOUT

SOURCE = (
    "__init__.py",
    "__main__.py",
    "py.typed",
    "actors",
    "bridges",
    "frontends",
    "protocol",
    "rules",
    "system",
)


def run(*argv, **options):
    ran = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "copy"
    shutil.copytree(
        CHECKOUT, folder, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    return folder


def build_wheel(copy):
    run(sys.executable, "-P", "-m", "build", "--wheel", "--no-isolation", copy)
    return next(copy.glob("dist/*.whl"))


def test_the_wheel_holds_every_source_file_under_one_name(copy):
    files = [path for part in SOURCE for path in (copy / part, *(copy / part).rglob("*")) if path.is_file()]
    with zipfile.ZipFile(build_wheel(copy)) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {f"cosd/{path.relative_to(copy)}" for path in files}


@pytest.mark.heavy
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_outside_the_checkout_the_demo_and_the_console_run(
    copy, tmp_path, machine_environment, origin
):
    if origin == "git":
        git = ["git", "-C", copy, "-c", "user.name=t", "-c", "user.email=t@example.org"]
        for step in (["init"], ["add", "."], ["commit", "-m", "all"]):
            run(*git, *step)
    source = f"git+file://{copy}" if origin == "git" else build_wheel(copy)
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "-c", copy / "constraints.txt", source, env=machine_environment)
    shutil.rmtree(copy)
    assert "the typo is **fixed**" in run(venv / "bin/cos", "demo", cwd=os.environ["HOME"])
    assert "foreground" in run(venv / "bin/cosd", "--help")
    opened = json.loads(run(venv / "bin/cos", "console", "--json", cwd=os.environ["HOME"]))
    try:
        with httpx.Client(follow_redirects=True) as browser:
            page = browser.get(opened["url"])
            assert "app.js" in page.text
            assert browser.get(page.url.join("vendor/preact-htm.js")).status_code == 200
    finally:
        run(venv / "bin/cos", "daemon", "stop")
