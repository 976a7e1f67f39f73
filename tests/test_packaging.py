import json
import os
import shutil
import zipfile

import pytest

from support.packaging import build_wheel, copy_checkout, git_url, install, run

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


@pytest.fixture
def copy(tmp_path):
    return copy_checkout(tmp_path / "copy")


def test_the_wheel_holds_every_source_file_under_one_name(copy):
    files = [path for part in SOURCE for path in (copy / part, *(copy / part).rglob("*")) if path.is_file()]
    with zipfile.ZipFile(build_wheel(copy)) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {f"cosd/{path.relative_to(copy)}" for path in files}


@pytest.mark.heavy
def test_installed_by_pipx_from_a_git_url_it_passes_the_doctor(copy, tmp_path, machine_environment):
    cos = install("pipx", git_url(copy), tmp_path / "installed", machine_environment)
    shutil.rmtree(copy)
    assert "foreground" in run(cos.with_name("cosd"), "--help")
    try:
        assert json.loads(run(cos, "doctor", "--json", cwd=os.environ["HOME"]))["ok"]
    finally:
        run(cos, "daemon", "stop")
