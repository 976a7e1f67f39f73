"""Fixtures for forges. A conftest.py imports all four: `forge`, `gitea`, `gitea_server` and `github`."""

import pytest

from support.services import github_description
from support.services.gitea import Gitea, server
from support.services.github import GitHub


@pytest.fixture(scope="session")
def gitea_server(tmp_path_factory):
    with server(tmp_path_factory.mktemp("gitea")) as started:
        yield started


@pytest.fixture
def gitea(gitea_server):
    """An empty repository on a real Gitea. Its tests must be marked `heavy` or `wrapped`."""
    return Gitea(gitea_server)


@pytest.fixture
def github(request, tmp_path):
    """An empty repository on the stand-in. The quick tests need only Python, so they may run unvalidated."""
    is_required = request.config.getoption("--all")
    assert github_description.is_installed() or not is_required, (
        "Run `bin/test --all`, which fills .openapi/."
    )
    with GitHub(tmp_path / "github") as made:
        yield made


@pytest.fixture(params=[pytest.param("gitea", marks=pytest.mark.heavy), "github"])
def forge(request):
    """An empty repository on each forge."""
    return request.getfixturevalue(request.param)
