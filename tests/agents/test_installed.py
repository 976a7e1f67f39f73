"""cosd as a user gets it: installed from its wheel or git, without constraints.txt, and run with real agents.

The install needs the network, which the wrapper lacks. So it happens here, and the checks in
installed_checks.py then run inside the wrapper.
"""

import shutil
import sys

import pytest

from support import packaging, wrapper

pytestmark = pytest.mark.heavy


@pytest.fixture
def copy(tmp_path):
    if obstacle := wrapper.obstacle():
        pytest.skip(obstacle)
    return packaging.copy_checkout(tmp_path / "copy")


@pytest.fixture
def wheel(copy):
    return packaging.build_wheel(copy)


def run_checks(cos, tmp_path):
    shutil.rmtree(tmp_path / "copy")
    assert "foreground" in packaging.run(cos.with_name("cosd"), "--help")
    checks = [*wrapper.PYTEST, "--basetemp=/tmp/checks", "--timeout=480", "tests/agents/installed_checks.py"]
    command = wrapper.command("env", f"INSTALLED_COS={cos}", *checks, visible=[tmp_path / "installed"])
    assert "1 passed" in packaging.run(*command)


def test_the_readme_runs_with_the_newest_dependencies(wheel, tmp_path, machine_environment):
    run_checks(packaging.install("uv", wheel, tmp_path / "installed", machine_environment), tmp_path)


def test_the_readme_runs_when_pipx_installs_from_a_git_url(copy, tmp_path, machine_environment):
    url = packaging.git_url(copy)
    run_checks(packaging.install("pipx", url, tmp_path / "installed", machine_environment), tmp_path)


@pytest.mark.skipif(
    sys.version_info >= (3, 12), reason="some of these versions have no wheel for this Python"
)
def test_the_readme_runs_with_the_lowest_dependencies(wheel, tmp_path, machine_environment):
    pins = tmp_path / "lowest.txt"
    pins.write_text("\n".join(packaging.lowest_versions()))
    cos = packaging.install("uv", wheel, tmp_path / "installed", machine_environment, "--constraints", pins)
    run_checks(cos, tmp_path)
